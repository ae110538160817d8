//! The part of a server's settings that it shares with the simulator.

use beltfire_assembly::keys::units::whole;
use beltfire_assembly::keys::{Keys, Quoted, plain};
use beltfire_assembly::{InputError, Settings, key};
use beltfire_bots::Skill;
use beltfire_net::overlay::Registry;
use beltfire_sync::Arena;

use super::ServerConfig;

/// Keys of a scenario that mean nothing to a real server, or that it gives another form. So do the
/// overlays' parameters, which have a dot in their names as a cavern's keys do.
const NOT_SERVED: &[&str] = &[
    "net",
    "players",
    "seed",
    "smoothing",
    "latency",
    "latency_unit",
    "jitter",
    "loss",
    "duplication",
    "reordering",
    "uplink",
    "downlink",
    "queue",
    "transport",
];

/// The settings of a served match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchConfig {
    /// The mode, the rules and the netcode. Its own seed and number of players are not used.
    pub settings: Settings,
    /// The most bots, and the number of ships that they fill the match up to.
    pub bots: u32,
    /// Fixes the belt; `None` draws a new one.
    pub seed: Option<u64>,
    /// How many players the belt is sized for; `None` takes the bots or those present, whichever are more.
    pub players: Option<u32>,
}

impl Default for MatchConfig {
    fn default() -> Self {
        let mut settings = Settings::default();
        settings.bot_skill = Some(Skill::Easy);
        Self { settings, bots: 24, seed: None, players: None }
    }
}

impl MatchConfig {
    pub(crate) fn keys() -> Keys<Self> {
        let own = [
            key!(
                Self,
                "bots",
                bots,
                whole(0..=999),
                "Bots fill the match up to this many ships, and keep the teams level. There are never more of them."
            ),
            key!(Self, "seed", seed, whole(0..=u64::MAX).or("random"), "Fixes the belt, or random."),
            key!(
                Self,
                "players",
                players,
                whole(1..=100_000).or("auto"),
                "How many players the belt is sized for when extent is auto. It is not a limit.\nauto takes the bots or the players present at a new match, whichever are more."
            ),
        ];
        let shared = Settings::keys(&Registry::default()).0.into_iter();
        let shared = shared.filter(|key| {
            !NOT_SERVED.contains(&key.name())
                && (!key.name().contains('.') || key.name().starts_with("cavern."))
        });
        let mut shared =
            shared.map(|key| key.inside(|whole: &Self| &whole.settings, |whole| &mut whole.settings));
        Keys(shared.next().into_iter().chain(own).chain(shared).collect())
    }

    /// The name of the mode.
    pub fn mode(&self) -> String {
        plain(Self::keys().values(self)["mode"].clone())
    }

    /// The rules and a belt, for a match that starts with that many people.
    pub fn arena(&self, people: u32) -> Arena {
        self.settled(people).arena()
    }

    /// The settings of such a match, with a seed and a size.
    pub(crate) fn settled(&self, people: u32) -> Settings {
        let mut settings = self.settings.clone();
        settings.seed = self.seed.unwrap_or_else(|| getrandom::u64().unwrap_or_default() % 1_000_000);
        settings.players = self.players.unwrap_or(self.bots.max(people));
        settings
    }

    /// The settings after each `KEY=VALUE`, if a running server can change them.
    pub(crate) fn changed(&self, assignments: &[String]) -> Result<Self, InputError> {
        let (keys, before) = (ServerConfig::keys(), ServerConfig::default());
        let mut after = ServerConfig { game: self.clone(), ..before };
        let per_match = Self::keys();
        for assignment in assignments {
            keys.assign(&mut after, assignment, "match")?;
            let name = assignment.split('=').next().unwrap_or_default().trim();
            let is_per_match = per_match.0.iter().any(|key| key.name() == name);
            if !is_per_match || after.game.settings.netcode != self.settings.netcode {
                let cause = format!("{} cannot change while the server runs; restart it", Quoted(name));
                return Err(InputError::new("match", cause));
            }
        }
        Ok(after.game)
    }
}
