//! What can be chosen about a peer, and the keys that set it.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use beltfire_assembly::keys::units::{flag, link_rate, whole};
use beltfire_assembly::keys::{Form, Keys};
use beltfire_assembly::{Settings, key};
use beltfire_net::overlay::Registry;
use tracing::level_filters::LevelFilter;

use super::terms::shared_keys;
use crate::config::forms;
use crate::{DEFAULT_PORT, DEFAULT_RELAY_PORT, Invite, MatchConfig};

/// The key of a scenario that each peer sets for itself, beside its uplink.
const OWN: &str = "bot_skill";
/// The keys that a peer gives another form.
const REFORMED: [&str; 2] = ["seed", "players"];

/// The settings of a peer, and of the match if it founds one. [`PeerConfig::keys`] explains each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the keys explain them")]
pub struct PeerConfig {
    pub net: Option<String>,
    pub name: String,
    pub listen: Option<SocketAddr>,
    pub public_address: Option<String>,
    pub via: Option<Invite>,
    pub port_mapping: bool,
    pub offer_relay: Option<SocketAddr>,
    pub lan: bool,
    pub max_per_address: u32,
    pub log_level: LevelFilter,
    pub game: MatchConfig,
}

impl Default for PeerConfig {
    fn default() -> Self {
        Self {
            net: None,
            name: "Beltfire match".to_owned(),
            listen: None,
            public_address: None,
            via: None,
            port_mapping: false,
            offer_relay: None,
            lan: false,
            max_per_address: 256,
            log_level: LevelFilter::INFO,
            game: MatchConfig { bots: Some(0), ..MatchConfig::default() },
        }
    }
}

impl PeerConfig {
    /// The keys: the peer's own, and then those of a match on any network in `registry`.
    pub fn keys(registry: &Registry) -> Keys<Self> {
        let own = Settings::keys(registry).0.into_iter().filter(|key| key.name() == OWN);
        // A real link follows no trace.
        let about = "The rate at which a player sends, or unlimited.";
        let own = own.chain([key!(Settings, "uplink", access.up_bytes_per_s, link_rate(), about)]);
        let shared = shared_keys(registry, registry.designs()).0.into_iter();
        let settings = own.chain(shared.filter(|key| !REFORMED.contains(&key.name())));
        let settings = settings.map(|key| key.inside(|it: &MatchConfig| &it.settings, |it| &mut it.settings));
        let game = settings.map(|key| key.inside(|it: &Self| &it.game, |it| &mut it.game));
        Keys(Self::own_keys(registry).0.into_iter().chain(game).collect())
    }

    fn own_keys(registry: &Registry) -> Keys<Self> {
        let nets = Form::choice(registry.names().map(|name| (name.to_owned(), name.to_owned()))).or("auto");
        let listen = forms::socket((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into()).or("auto");
        Keys(vec![
            key!(
                Self,
                "net",
                net,
                nets,
                "The network. auto is that of the match that is joined, or flock for a new one."
            ),
            key!(Self, "name", name, forms::name(), "What a match that is founded here is called in lists."),
            key!(
                Self,
                "listen",
                listen,
                listen,
                "The UDP address; port 0 picks a free one. auto is every address of this machine, and port 23580.\nA peer that joins takes another port if need be."
            ),
            key!(
                Self,
                "public_address",
                public_address,
                forms::public_address().or("auto"),
                "The host name or address to put in the invite. auto gives this machine's own addresses."
            ),
            key!(Self, "via", via, forms::relay_form(), forms::VIA),
            key!(Self, "port_mapping", port_mapping, flag(), forms::PORT_MAPPING),
            key!(
                Self,
                "offer_relay",
                offer_relay,
                forms::socket((Ipv4Addr::UNSPECIFIED, DEFAULT_RELAY_PORT).into()).or("off"),
                "The TCP and UDP address at which to run a relay that anyone may use, such as 0.0.0.0:23582; or off.\nA match that is founded here goes by it."
            ),
            key!(Self, "lan", lan, flag(), "Whether to announce this peer on the local network, by mDNS."),
            key!(
                Self,
                "max_per_address",
                max_per_address,
                whole(1..=10_000),
                "The most links from one IPv4 address or IPv6 /64. Loopback is exempt."
            ),
            key!(Self, "log_level", log_level, forms::log_level(), "off, error, warn, info or debug."),
            key!(
                Self,
                "bots",
                game.bots,
                whole(0..=999).map(|bots: &Option<u32>| bots.unwrap_or_default(), Some),
                "How many bots this process runs. Each is a peer with a port of its own, and leaves when this one does.\nA cavern holds 16 ships in all."
            ),
            key!(
                Self,
                "seed",
                game.seed,
                whole(0..=u64::MAX).or("random"),
                "Fixes the belt or the first map, or random."
            ),
            key!(
                Self,
                "players",
                game.players,
                whole(1..=100_000).or("auto"),
                "How many players the belt or the cavern is sized for when extent or cavern.size is auto. It is not a limit.\nauto takes the bots, but at least 24, in a belt; and the bots and one more, but at least 2, in a cavern."
            ),
        ])
    }
}
