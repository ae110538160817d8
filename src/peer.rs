//! `beltfire peer`.

use std::path::PathBuf;

use beltfire_assembly::InputError;
use beltfire_host::{Invite, Outpost, PeerConfig, PeerError};
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, print};
use crate::overrides::apply;
use crate::serve::{announcement, start_log};
use crate::stopping::stop_flag;

#[derive(Args)]
pub(crate) struct Peer {
    /// The network: flock, relay, mesh, psense, von, donnybrook or simmud [default: flock, or with --bootstrap the match's]
    #[arg(long, value_name = "NAME")]
    net: Option<String>,
    /// The game of a new match: belt, or cavern for up to 16 pilots [default: belt]
    #[arg(long, value_name = "MODE")]
    mode: Option<String>,
    /// The UDP address or port; port 0 picks a free one [default: [::]:23580, which is IPv4 and IPv6]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// The invite or address of any peer of a match to join. Without it, a new match is founded
    #[arg(long, value_name = "ADDR")]
    bootstrap: Option<String>,
    /// The folder for this peer's key and profile [default: a free one in your user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// How many bots to run besides, each a peer of its own [default: 0]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    bots: Option<String>,
    /// Give this peer a ship, which a bot flies
    #[arg(long)]
    fly: bool,
    /// Fixes the belt or the map of a new match, and the choices of --bots [default: random]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Be found at this relay, so that players get past home routers
    #[arg(long, value_name = "ADDR")]
    via: Option<String>,
    /// Ask the router to forward the UDP port, by UPnP, NAT-PMP or PCP
    #[arg(long)]
    port_mapping: bool,
    /// Run a relay that anyone may host through, on this TCP and UDP address. A new match goes by it [default: 0.0.0.0:23582]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    offer_relay: Option<String>,
    /// Announce this peer on the local network
    #[arg(long)]
    lan: bool,
    /// Set any key; --print-config lists them. Only a founder sets the match's
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print every key with its value and meaning, and exit
    #[arg(long)]
    print_config: bool,
}

impl Peer {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let (keys, mut config) = (PeerConfig::keys(registry), PeerConfig::default());
        (config.lan, config.port_mapping) = (self.lan, self.port_mapping);
        let flags = [
            ("net", &self.net),
            ("mode", &self.mode),
            ("listen", &self.listen),
            ("bots", &self.bots),
            ("seed", &self.seed),
            ("via", &self.via),
            ("offer_relay", &self.offer_relay),
        ];
        apply(&keys, &mut config, &flags, &self.set)?;
        if self.print_config {
            return print(&format!(
                "# Change any of these with --set KEY=VALUE.\n{}",
                keys.write_toml(&config)
            ));
        }
        let bootstrap = self.bootstrap.as_deref().map(str::parse::<Invite>).transpose();
        let bootstrap = bootstrap.map_err(|cause| InputError::new("--bootstrap", cause))?;
        let (stop, _flushes_log) = (stop_flag()?, start_log(config.log_level));
        let peer = Outpost::open(&config, self.data.as_deref(), bootstrap.as_ref(), self.fly, registry)
            .map_err(failure)?;
        let map = peer.map().map(ToString::to_string).unwrap_or_default();
        let relay =
            String::from_iter(peer.relay_addresses().iter().map(|address| format!("relay: {address}\n")));
        print(&(announcement(peer.address(), peer.invites()) + &relay + &map))?;
        peer.run(&stop).map_err(failure)
    }
}

pub(crate) fn failure(error: PeerError) -> Failure {
    let message = match &error {
        PeerError::Network(cause) => format!("{cause}; choose another address or port with --listen"),
        error => error.to_string(),
    };
    if error.is_bad_input() { Failure::input(message) } else { Failure::other(message) }
}
