//! What all peers of a match must agree on, and how it gets into a charter and out of one.

use beltfire_assembly::keys::{Keys, Quoted, plain};
use beltfire_assembly::{InputError, Mode, Settings};
use beltfire_game::cavern::MAX_PILOTS;
use beltfire_game::rules::DIALS;
use beltfire_net::overlay::{Design, Registry};
use beltfire_sync::{Arena, PROTOCOL};
use sha2::{Digest, Sha256};
use thiserror::Error;

use super::charter::{Charter, MAX_CHANGES_BYTES, SEPARATOR};
use crate::{Status, VERSION};

/// With the rules' dials, a cavern's keys and the network's parameters, these are all the keys that a stranger can set.
const SHARED: [&str; 9] =
    ["mode", "seed", "players", "extent", "teams", "friendly_fire", "bases", "match_length", "send_rate"];

/// A match that this Beltfire can play.
#[derive(Clone, Debug)]
pub struct Terms {
    pub(crate) settings: Settings,
    pub(crate) arena: Arena,
    pub(crate) design: Design,
    pub(crate) charter: Charter,
}

/// Why a peer's match cannot be joined.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum TermsError {
    #[error("that is a server, not a peer; use `beltfire join` to play on it")]
    Server,
    #[error(
        "the match is played with Beltfire {version}, which speaks protocol version {protocol}, and this is \
         {VERSION}, which speaks {PROTOCOL}; {}",
        if *protocol > PROTOCOL { "update Beltfire" } else { "ask its players to update" }
    )]
    Version { protocol: u16, version: String },
    #[error("the match is on the network {}, and this Beltfire has only {known}", Quoted(net))]
    Network { net: String, known: String },
    #[error("the match cannot be played here: {0}")]
    Setting(InputError),
    #[error("the match is played with a build of Beltfire {0} whose default rules differ from this one's")]
    Defaults(String),
    #[error("the match is full: the {net} network holds {most} peers; try again later")]
    Full { net: String, most: usize },
    #[error("the match is full: a cavern holds {MAX_PILOTS} pilots; try again later")]
    CavernFull,
}

/// The keys that every peer of a match on one of these networks has the same values for.
pub(super) fn shared_keys<'a>(
    registry: &Registry,
    designs: impl IntoIterator<Item = &'a Design>,
) -> Keys<Settings> {
    let parameters = designs.into_iter().flat_map(|design| &design.parameters).map(|it| it.name);
    let names: Vec<_> =
        SHARED.into_iter().chain(DIALS.iter().map(|dial| dial.name)).chain(parameters).collect();
    let is_shared = |name: &str| names.contains(&name) || name.starts_with("cavern.");
    Keys(Settings::keys(registry).0.into_iter().filter(|key| is_shared(key.name())).collect())
}

/// `KEY=VALUE` for each key that is not at its default.
fn changes(keys: &Keys<Settings>, settings: &Settings) -> Vec<String> {
    let defaults = keys.values(&Settings::default());
    let changed = keys.values(settings).into_iter().filter(|(name, value)| defaults[name] != *value);
    changed.map(|(name, value)| format!("{name}={}", plain(value))).collect()
}

impl Terms {
    /// Checks what a peer said of its match, for a pilot who would join it.
    pub fn of(status: &Status, registry: &Registry) -> Result<Self, TermsError> {
        let terms = Self::offered(status, registry)?;
        if terms.free_seats(status) == 0 { Err(TermsError::CavernFull) } else { Ok(terms) }
    }

    /// Refuses more ships than the match has seats for. `flag` is what asked for them.
    pub(crate) fn fit(&self, ships: u32, status: &Status, flag: &str) -> Result<(), InputError> {
        let free = self.free_seats(status);
        let cause =
            format!("a cavern holds {MAX_PILOTS} pilots, so this one has room for {free} ships, not {ships}");
        if ships > free { Err(InputError::new(flag, cause)) } else { Ok(()) }
    }

    fn free_seats(&self, status: &Status) -> u32 {
        let taken = status.players.saturating_add(status.bots);
        self.seats().map_or(u32::MAX, |seats| seats.saturating_sub(taken))
    }

    /// The most ships that the mode allows, if it has a limit.
    pub(super) fn seats(&self) -> Option<u32> {
        (self.settings.mode == Mode::Cavern).then_some(MAX_PILOTS as u32)
    }

    /// How many teams there are to choose from. A cavern has none.
    pub(super) fn teams(&self) -> usize {
        if self.settings.mode == Mode::Cavern { 0 } else { self.arena.rules.teams.into() }
    }

    /// Like [`of`](Self::of), for a peer that may need no seat.
    pub(super) fn offered(status: &Status, registry: &Registry) -> Result<Self, TermsError> {
        let Charter { net, changes, fingerprint, links, .. } =
            status.peers.as_ref().ok_or(TermsError::Server)?;
        if status.protocol != PROTOCOL {
            return Err(TermsError::Version { protocol: status.protocol, version: status.version.clone() });
        }
        let design = registry.design(net);
        let design =
            design.map_err(|why| TermsError::Network { net: why.name, known: why.known.join(", ") })?;
        let terms = Self::read(design, changes, registry).map_err(TermsError::Setting)?;
        if terms.charter.fingerprint != *fingerprint {
            return Err(TermsError::Defaults(status.version.clone()));
        }
        let present = links.saturating_add(1).max(status.players.saturating_add(status.bots));
        match design.capacity.filter(|&most| present as usize >= most) {
            Some(most) => Err(TermsError::Full { net: net.clone(), most }),
            None => Ok(terms),
        }
    }

    /// The terms of a new match. They are read back from their text, so the founder has just what newcomers get.
    pub(super) fn found(settings: &Settings, registry: &Registry) -> Result<Self, InputError> {
        let design = registry.design(&settings.net).map_err(|why| InputError::new("--net", why))?;
        let changes = changes(&shared_keys(registry, [design]), settings).join(SEPARATOR);
        if changes.len() > MAX_CHANGES_BYTES {
            let cause = format!(
                "the changed keys and their values take {} characters, and a peer can tell a newcomer of \
                 {MAX_CHANGES_BYTES}; leave more at their defaults",
                changes.len()
            );
            return Err(InputError::new("--set", cause));
        }
        Self::read(design, &changes, registry)
    }

    fn read(design: &Design, changes: &str, registry: &Registry) -> Result<Self, InputError> {
        let (keys, mut settings) = (shared_keys(registry, [design]), Settings::default());
        design.name.clone_into(&mut settings.net);
        for change in changes.split_terminator(SEPARATOR) {
            keys.assign(&mut settings, change, "its description")?;
        }
        settings.check_network()?;
        let mut values = Vec::from_iter(keys.values(&settings).into_iter().map(|(a, b)| format!("{a}={b}")));
        values.sort();
        let hash = Sha256::digest(format!("{PROTOCOL} {} {}", design.name, values.join(SEPARATOR)));
        let fingerprint = hash.iter().take(8).fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let (net, changes) = (settings.net.clone(), changes.to_owned());
        Ok(Self {
            arena: settings.arena(),
            settings,
            design: design.clone(),
            charter: Charter { net, changes, fingerprint, ..Charter::default() },
        })
    }

    /// Refuses whatever a newcomer has set that the match has otherwise.
    pub(super) fn agree(&self, wished: &Settings, registry: &Registry) -> Result<(), InputError> {
        let keys = shared_keys(registry, [&self.design]);
        let (values, defaults) = (keys.values(&self.settings), keys.values(&Settings::default()));
        let mut wishes = keys.values(wished).into_iter();
        match wishes.find(|(name, wish)| *wish != defaults[name] && *wish != values[name]) {
            Some((name, _)) => {
                let value = plain(values[&name].clone());
                let cause = format!("the match has `{name}` at {value}, and only its founder could set that");
                Err(InputError::new("--set", cause))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(assignments: &[&str], registry: &Registry) -> (Terms, Status) {
        let (keys, mut settings) = (Settings::keys(registry), Settings::default());
        for assignment in ["net=mesh"].iter().chain(assignments) {
            keys.assign(&mut settings, assignment, "test").unwrap();
        }
        let terms = Terms::found(&settings, registry).unwrap();
        let status = Status { protocol: PROTOCOL, peers: Some(terms.charter.clone()), ..Status::default() };
        (terms, Status::decode(&status.encode()).unwrap())
    }

    #[test]
    fn a_newcomer_gets_the_founders_match_and_none_of_its_own_settings() {
        let registry = Registry::default();
        let shared = ["seed=77", "teams=5", "extent=9.5km", "capture_time=1234ms", "send_rate=30"];
        let (founder, status) =
            status(&[&shared[..], &["smoothing=off", "latency=secret.csv"]].concat(), &registry);
        let Terms { settings, arena, .. } = Terms::of(&status, &registry).unwrap();
        assert_eq!(settings, founder.settings);
        assert_eq!((arena.world.seed(), arena.rules.teams, settings.netcode.send_rate), (77, 5, 30));
        assert_eq!((arena.rules.capture_time, settings.latency), (1.234, Default::default()));
    }

    #[test]
    fn a_cavern_is_shared_with_its_rules_and_holds_sixteen() {
        let registry = Registry::default();
        let shared = ["mode=cavern", "seed=5", "cavern.size=11", "cavern.kills=3", "cavern.speed=80m/s"];
        let (founder, mut status) = status(&shared, &registry);
        (status.players, status.bots) = (5, 10);
        let terms = Terms::of(&status, &registry).unwrap();
        let (map, tuning) = (terms.arena.world.cavern().unwrap(), terms.arena.rules.cavern.unwrap());
        assert_eq!((map.seed(), map.side(), tuning.kills, tuning.speed), (5, 11, 3, 80.0));
        assert_eq!(terms.settings, founder.settings);
        assert_eq!([1, 2].map(|ships| terms.fit(ships, &status, "test").is_ok()), [true, false]);
        status.players += 1;
        assert_eq!(Terms::of(&status, &registry).unwrap_err(), TermsError::CavernFull);
    }

    #[test]
    fn every_rule_is_shared() {
        let (registry, usual) = (Registry::default(), Settings::default());
        let shared = shared_keys(&registry, []).values(&usual);
        let keys = Settings::keys(&registry);
        for name in keys.values(&usual).keys().filter(|&name| !shared.contains_key(name)) {
            for value in ["on", "off", "3", "3s", "3km"] {
                let mut settings = usual.clone();
                _ = keys.set(&mut settings, name, value, "test");
                assert_eq!(
                    (settings.rules, settings.cavern),
                    (usual.rules.clone(), usual.cavern),
                    "{name} is not in SHARED"
                );
            }
        }
    }

    #[test]
    fn a_match_that_cannot_be_played_is_refused_with_the_cause() {
        let registry = Registry::default();
        let (_, good) = status(&[], &registry);
        let refusal = |change: &dyn Fn(&mut Status, &mut Charter)| {
            let (mut status, mut charter) = (good.clone(), good.peers.clone().unwrap());
            change(&mut status, &mut charter);
            Terms::of(&Status { peers: Some(charter), ..status }, &registry).unwrap_err().to_string()
        };
        assert!(refusal(&|status, _| status.protocol += 1).ends_with("update Beltfire"));
        assert!(refusal(&|status, _| status.protocol -= 1).ends_with("ask its players to update"));
        assert!(
            refusal(&|_, charter| charter.net = "herd".into()).contains("`herd`, and this Beltfire has only")
        );
        assert!(refusal(&|_, charter| charter.fingerprint ^= 1).contains("default rules differ"));
        assert!(refusal(&|_, charter| charter.links = 1_023).contains("full: the mesh network holds 1024"));
        for (changes, told) in [
            ("teams=0", "`teams` cannot be"),
            ("latency=/etc/passwd", "no key `latency`"),
            ("mode=planets", "planets needs the server"),
        ] {
            assert!(refusal(&|_, charter| charter.changes = changes.into()).contains(told));
        }
    }
}
