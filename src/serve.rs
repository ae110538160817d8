//! `beltfire serve`.

use std::io::stderr;
use std::net::SocketAddr;
use std::path::PathBuf;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::printable;
use beltfire_host::{Dedicated, Invite, ServeError, ServerConfig};
use clap::Args;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::failure::{Failure, print};
use crate::overrides::apply;
use crate::stopping::stop_flag;

/// Lines that wait for a slow reader of the log. Any more are dropped, and the tick goes on.
const MAX_LOG_LINES: usize = 8_192;

#[derive(Args)]
pub(crate) struct Serve {
    /// A TOML file of settings; --print-config gives one to start from
    config: Option<PathBuf>,
    /// The game: belt, cavern for a lobby with many duels and a ladder, or planets for a lasting universe with both [default: belt]
    #[arg(long, value_name = "MODE")]
    mode: Option<String>,
    /// The UDP address or port; port 0 picks a free one [default: [::]:23580, which is IPv4 and IPv6]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// The folder for the key, profiles, bans, world and backups [default: in your user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Bots fill the belt or a free-for-all up to this many ships [default: 24 in a belt, 6 in caverns]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    bots: Option<String>,
    /// Fixes the belt, the map or a new world of planets [default: random]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Be found at this relay, so that players get past home routers
    #[arg(long, value_name = "ADDR")]
    via: Option<String>,
    /// Ask the router to forward the UDP port, by UPnP, NAT-PMP or PCP
    #[arg(long)]
    port_mapping: bool,
    /// Announce the server on the local network
    #[arg(long)]
    lan: bool,
    /// Record the match for `beltfire replay`, to a new file or to one named for the time in a folder
    #[arg(long, value_name = "FILE|DIR")]
    record: Option<PathBuf>,
    /// Set any key; --print-config lists them
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print the settings as commented TOML, and exit
    #[arg(long)]
    print_config: bool,
}

impl Serve {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let config = self.config()?;
        if self.print_config {
            let toml = ServerConfig::keys().write_toml(&config);
            return print(&format!(
                "# Save this, change what you like, and run it with: beltfire serve FILE\n{toml}"
            ));
        }
        let (stop, _flushes_log) = (stop_flag()?, start_log(config.log_level));
        let mut server = Dedicated::open(config)?;
        let replay = self.record.map(|path| server.record(&path)).transpose()?;
        let replay = replay.map(|path| format!("recording: {}\n", printable(&path.to_string_lossy())));
        let metrics = server.metrics_address().map(|address| format!("metrics: http://{address}/metrics\n"));
        let map = server.map().map(ToString::to_string).unwrap_or_default();
        let extras = metrics.unwrap_or_default() + &replay.unwrap_or_default();
        print(&(announcement(server.address(), server.invites()) + &extras + &map))?;
        Ok(server.run(&stop)?)
    }

    fn config(&self) -> Result<ServerConfig, InputError> {
        let mut config =
            self.config.as_deref().map_or_else(|| Ok(ServerConfig::default()), ServerConfig::load)?;
        config.data = self.data.clone().or(config.data);
        config.lan |= self.lan;
        config.port_mapping |= self.port_mapping;
        let flags = [
            ("mode", &self.mode),
            ("listen", &self.listen),
            ("bots", &self.bots),
            ("seed", &self.seed),
            ("via", &self.via),
        ];
        apply(&ServerConfig::keys(), &mut config, &flags, &self.set)?;
        Ok(config)
    }
}

/// The lines that scripts wait for.
pub(crate) fn announcement(address: SocketAddr, invites: &[Invite]) -> String {
    invites
        .iter()
        .fold(format!("listening on {address}\n"), |lines, invite| format!("{lines}invite: {invite}\n"))
}

/// Logs to standard error. Dropping the guard writes what is left.
pub(crate) fn start_log(level: LevelFilter) -> WorkerGuard {
    let (log, guard) = NonBlockingBuilder::default().buffered_lines_limit(MAX_LOG_LINES).finish(stderr());
    // Libraries log what strangers send them, and at no bounded rate.
    let own = Targets::new().with_target("beltfire", level);
    tracing_subscriber::fmt()
        .with_writer(log)
        .with_max_level(level)
        .with_target(false)
        .with_ansi(false)
        .finish()
        .with(own)
        .init();
    guard
}

impl From<ServeError> for Failure {
    fn from(error: ServeError) -> Self {
        if error.is_bad_input() { Self::input(error) } else { Self::other(error) }
    }
}
