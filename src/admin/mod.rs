//! `beltfire admin`.

mod show;

use std::path::PathBuf;
use std::time::Duration;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::units::duration;
use beltfire_game::Words;
use beltfire_host::admin::{self, Answer, Denial, Order};
use beltfire_host::store::Source;
use beltfire_host::{SwarmReport, server_folder};
use clap::{Args, Subcommand};

use crate::failure::{Failure, print, print_json};

const WHO: &str = "A seat number, a name, or a key or its first digits, as `status` shows them";
const LONGEST_BAN: Duration = Duration::from_secs(36_525 * 24 * 3_600);

#[derive(Args)]
pub(crate) struct Admin {
    /// The server's data folder [default: the one that `serve` uses by default]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Show the running server, its players and how long its ticks take
    Status,
    /// Send a player away, who may come back
    Kick {
        #[arg(help = WHO)]
        who: String,
        /// What the player is told
        #[arg(long, value_name = "TEXT")]
        reason: Option<Words>,
    },
    /// Keep a player or an address out; this also works while the server is stopped
    Ban {
        #[arg(help = format!("{WHO}; or an IP address"))]
        who: String,
        /// For how long, such as 30min, 12h or 7d [default: for good]
        #[arg(long = "for", alias = "duration", value_name = "T", value_parser = length, allow_hyphen_values = true)]
        length: Option<Duration>,
        /// What the player is told
        #[arg(long, value_name = "TEXT")]
        reason: Option<Words>,
        /// Ban everyone from the player's address too
        #[arg(long)]
        address: bool,
    },
    /// Lift a ban; this also works while the server is stopped
    Unban {
        /// A name, a key or its first digits, or an address, as `bans` shows them
        who: String,
    },
    /// List the bans in force
    Bans,
    /// List the players who were here last, with what they have done
    Profiles {
        /// Only those with this name, or with a key that starts so
        who: Option<String>,
    },
    /// List the players with the best ratings in duels; this also works while the server is stopped
    Ladder,
    /// Say something to every player
    Announce {
        /// The words
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Start a new match; changes last until the server restarts
    Match {
        /// The game: belt or cavern
        #[arg(long, value_name = "MODE")]
        mode: Option<String>,
        /// Fixes the belt or the map, or random
        #[arg(long, value_name = "S", allow_hyphen_values = true)]
        seed: Option<String>,
        /// Bots fill the belt or a free-for-all up to this many ships
        #[arg(long, value_name = "N", allow_hyphen_values = true)]
        bots: Option<String>,
        /// Set a key of the match or its rules; `serve --print-config` lists them
        #[arg(long, value_name = "KEY=VALUE")]
        set: Vec<String>,
    },
    /// Write a backup of the profiles, ratings, bans and world; this also works while the server is stopped
    Backup,
    /// Count the stored world of planets, and fail if anything is lost or doubled; this also works while the server is stopped
    Audit {
        /// A swarm.json: check that the stopped server has kept all that those bots were told
        #[arg(long, value_name = "FILE")]
        swarm: Option<PathBuf>,
    },
    /// Go back to a backup, while the server is stopped; the present store is kept aside
    Restore {
        /// The backup [default: the newest that is sound]
        file: Option<PathBuf>,
        /// Start again with no profiles, bans or world
        #[arg(long, conflicts_with = "file")]
        empty: bool,
    },
}

impl Admin {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let folder = self.data.map_or_else(server_folder, Ok).map_err(Failure::input)?;
        let send = |order| admin::send(&folder, &order);
        let answer = match self.action {
            Action::Status => send(Order::Status),
            Action::Kick { who, reason } => send(Order::Kick { who, reason }),
            Action::Ban { who, length, reason, address } => send(Order::Ban {
                who,
                reason,
                seconds: length.map(|span| span.as_secs()),
                with_address: address,
            }),
            Action::Unban { who } => send(Order::Unban { who }),
            Action::Bans => send(Order::Bans),
            Action::Profiles { who } => send(Order::Profiles { who: who.unwrap_or_default() }),
            Action::Ladder => send(Order::Ladder),
            Action::Announce { text } => send(Order::Announce(
                Words::new(&text.join(" ")).map_err(|why| InputError::new("the text", why))?,
            )),
            Action::Match { mode, seed, bots, set } => {
                let flags = [("mode", mode), ("seed", seed), ("bots", bots)].into_iter();
                let flags = flags.filter_map(|(key, value)| Some(format!("{key}={}", value?)));
                send(Order::Match(flags.chain(set).collect()))
            }
            Action::Backup => send(Order::Backup),
            Action::Audit { swarm: None } => send(Order::Audit),
            Action::Audit { swarm: Some(file) } => {
                admin::audit_against(&folder, &SwarmReport::read_colonists(&file)?)
            }
            Action::Restore { empty: true, .. } => admin::restore(&folder, Source::Empty),
            Action::Restore { file, .. } => {
                admin::restore(&folder, file.map_or(Source::Newest, Source::File))
            }
        };
        let answer = answer.map_err(|denial| match denial {
            Denial::Input(cause) => Failure::input(cause),
            other => Failure::other(other),
        })?;
        if self.json { print_json(show::json(&answer)) } else { print(&show::text(&answer)) }?;
        match answer {
            Answer::Audit(audit) if !audit.faults.is_empty() => Err(Failure::other("the audit found faults")),
            _ => Ok(()),
        }
    }
}

fn length(text: &str) -> Result<Duration, String> {
    if text.parse::<u32>().is_ok() {
        return Err(format!("it needs a unit, as in `{text}min`, `{text}h` or `{text}d`"));
    }
    duration().within(Duration::from_secs(1)..=LONGEST_BAN).read(text)
}
