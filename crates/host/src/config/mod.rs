//! What a host can choose about a server, and the keys that set it.

pub(crate) mod forms;
mod game;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use beltfire_assembly::keys::units::{duration, flag, whole};
use beltfire_assembly::keys::{Key, Keys};
use beltfire_assembly::{InputError, key};
use beltfire_net_quic::Limits;
use beltfire_sync::Server;
pub use forms::Password;
pub use game::MatchConfig;
pub(crate) use game::mode_of;
use tracing::level_filters::LevelFilter;

use crate::{DEFAULT_PORT, Invite};

const METRICS_PORT: u16 = DEFAULT_PORT + 1;
const MINUTE: Duration = Duration::from_secs(60);
/// No automatic ban is longer.
pub(crate) const LONGEST_BAN: Duration = Duration::from_secs(30 * 24 * 3_600);

/// The settings of a dedicated server. [`ServerConfig::keys`] explains each and knows its limits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the keys explain them")]
pub struct ServerConfig {
    pub name: String,
    pub password: Option<Password>,
    pub listen: SocketAddr,
    pub public_address: Option<String>,
    pub via: Option<Invite>,
    pub port_mapping: bool,
    pub lan: bool,
    pub data: Option<PathBuf>,
    pub max_players: u32,
    pub max_per_address: u32,
    pub handshakes_per_s: u32,
    pub messages_per_s: u32,
    pub offences_before_ban: Option<u32>,
    pub first_ban: Duration,
    pub save_every: Duration,
    pub backup_every: Option<Duration>,
    pub backups_kept: u32,
    pub metrics: Option<SocketAddr>,
    pub log_level: LevelFilter,
    pub game: MatchConfig,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            name: "Beltfire server".to_owned(),
            password: None,
            listen: (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            public_address: None,
            via: None,
            port_mapping: false,
            lan: false,
            data: None,
            max_players: 512,
            max_per_address: Limits::default().per_address as u32,
            handshakes_per_s: Limits::default().handshakes_per_s,
            messages_per_s: Server::MESSAGES_PER_S,
            offences_before_ban: Some(5),
            first_ban: 5 * MINUTE,
            save_every: MINUTE / 2,
            backup_every: Some(60 * MINUTE),
            backups_kept: 24,
            metrics: None,
            log_level: LevelFilter::INFO,
            game: MatchConfig::default(),
        }
    }
}

impl ServerConfig {
    /// Reads a TOML file. Keys that it leaves out keep their defaults, and `data` starts from its own folder.
    pub fn load(path: &Path) -> Result<Self, InputError> {
        let mut config = Self::default();
        Self::keys().read_file(&mut config, path)?;
        config.data = config.data.map(|data| path.parent().unwrap_or(Path::new("")).join(data));
        Ok(config)
    }

    /// The keys: the server's own, and then those that it shares with the simulator.
    pub fn keys() -> Keys<Self> {
        let game = MatchConfig::keys().0.into_iter();
        let game = game.map(|key| key.inside(|whole: &Self| &whole.game, |whole| &mut whole.game));
        Keys([reach_keys(), limit_keys(), upkeep_keys()].into_iter().flatten().chain(game).collect())
    }
}

fn reach_keys() -> Vec<Key<ServerConfig>> {
    vec![
        key!(ServerConfig, "name", name, forms::name(), "What the server is called in lists."),
        key!(
            ServerConfig,
            "password",
            password,
            forms::password(),
            "What players must give; \"\" lets anyone in."
        )
        .secret(),
        key!(
            ServerConfig,
            "listen",
            listen,
            forms::socket((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into()),
            "The UDP address. [::] is every IPv4 and IPv6 address of this machine; port 0 picks a free one."
        ),
        key!(
            ServerConfig,
            "public_address",
            public_address,
            forms::public_address().or("auto"),
            "The host name or address to put in the invite, with its port if a router changes that.\nauto gives this machine's own addresses."
        ),
        key!(ServerConfig, "via", via, forms::relay_form(), forms::VIA),
        key!(ServerConfig, "port_mapping", port_mapping, flag(), forms::PORT_MAPPING),
        key!(
            ServerConfig,
            "lan",
            lan,
            flag(),
            "Whether to announce the server on the local network, by mDNS."
        ),
    ]
}

fn limit_keys() -> Vec<Key<ServerConfig>> {
    vec![
        key!(
            ServerConfig,
            "max_players",
            max_players,
            whole(1..=10_000),
            "The most players at once. The server's own bots do not count."
        ),
        key!(
            ServerConfig,
            "max_per_address",
            max_per_address,
            whole(1..=10_000),
            "The most connections from one IPv4 address or IPv6 /64. Loopback is exempt."
        ),
        key!(
            ServerConfig,
            "handshakes_per_s",
            handshakes_per_s,
            whole(1..=100_000),
            "The most new connections and status queries a second. One address gets an eighth of them."
        ),
        key!(
            ServerConfig,
            "messages_per_s",
            messages_per_s,
            whole(80..=10_000),
            "The most messages a second from one client. An honest one sends 30 to 70."
        ),
        key!(
            ServerConfig,
            "offences_before_ban",
            offences_before_ban,
            whole(1..=1_000).or("unlimited"),
            "How many offences (flooding, malformed messages, a fast clock) earn a timed ban, or unlimited."
        ),
        key!(
            ServerConfig,
            "first_ban",
            first_ban,
            duration().within(Duration::from_secs(1)..=LONGEST_BAN),
            "How long the first such ban lasts. Each later one is four times as long, up to 30 days."
        ),
    ]
}

fn upkeep_keys() -> Vec<Key<ServerConfig>> {
    let period = || duration().within(Duration::from_secs(1)..=LONGEST_BAN);
    vec![
        key!(
            ServerConfig,
            "data",
            data,
            forms::folder().or("auto"),
            "The folder for the key, profiles, bans and backups. auto is in your user's data folder."
        ),
        key!(
            ServerConfig,
            "save_every",
            save_every,
            period(),
            "How often the profiles of those who are playing are saved. Each is also saved on leaving."
        ),
        key!(
            ServerConfig,
            "backup_every",
            backup_every,
            period().or("off"),
            "How often a store that has changed is backed up, as it also is at shutdown; or off."
        ),
        key!(ServerConfig, "backups_kept", backups_kept, whole(1..=10_000), "How many backups are kept."),
        key!(
            ServerConfig,
            "metrics",
            metrics,
            forms::socket((Ipv4Addr::LOCALHOST, METRICS_PORT).into()).or("off"),
            "The TCP address for Prometheus, such as 127.0.0.1:23581, or off."
        ),
        key!(ServerConfig, "log_level", log_level, forms::log_level(), "off, error, warn, info or debug."),
    ]
}
