//! The part of a server's settings that it shares with the simulator.

use beltfire_assembly::keys::units::whole;
use beltfire_assembly::keys::{Keys, Quoted, plain};
use beltfire_assembly::{InputError, Mode, Settings, key};
use beltfire_bots::Skill;

use beltfire_net::overlay::Registry;
use beltfire_sync::{Arena, Venues};

use super::ServerConfig;

/// Keys of a scenario that mean nothing to a real server, or that it gives another form. So do the
/// overlays' parameters and the classes' keys, which have a dot in their names as a mode's keys do.
const NOT_SERVED: &[&str] = &[
    "net",
    "players",
    "seed",
    "smoothing",
    "latency",
    "latency_unit",
    "server_site",
    "jitter",
    "loss",
    "loss_burst",
    "duplication",
    "reordering",
    "uplink",
    "downlink",
    "queue",
    "classes",
    "transport",
];

/// How many ships bots fill a belt and a free-for-all up to, unless the host says.
const BELT_BOTS: u32 = 24;
const FREE_FOR_ALL_BOTS: u32 = 6;

/// The settings of a served match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchConfig {
    /// The mode, the rules and the netcode. Its own seed and number of players are not used.
    pub settings: Settings,
    /// The most bots, and the number of ships that they fill the belt or a free-for-all up to; `None` suits the mode.
    pub bots: Option<u32>,
    /// Fixes the belt or the map; `None` draws a new one.
    pub seed: Option<u64>,
    /// How many players the belt or a free-for-all is sized for; `None` follows the bots and those present.
    pub players: Option<u32>,
}

impl Default for MatchConfig {
    fn default() -> Self {
        let mut settings = Settings::default();
        settings.bot_skill = Some(Skill::Easy);
        Self { settings, bots: None, seed: None, players: None }
    }
}

/// The name of a match's mode.
pub(crate) fn mode_of(settings: &Settings) -> String {
    plain(Settings::keys(&Registry::default()).values(settings)["mode"].clone())
}

impl MatchConfig {
    pub(crate) fn keys() -> Keys<Self> {
        let own = [
            key!(
                Self,
                "bots",
                bots,
                whole(0..=999).or("auto"),
                "In a belt, bots fill the match up to this many ships and keep the teams level, and are never more.\nIn caverns they fill each free-for-all up to this many, 15 at most. auto is 24 in a belt and 6 in caverns.\nA player can always duel a bot, and chooses its skill; bot_skill is for the others.\nWith planets, they fill the belt while anyone is in it, and free-for-alls up to 6 ships at most."
            ),
            key!(
                Self,
                "seed",
                seed,
                whole(0..=u64::MAX).or("random"),
                "Fixes the belt, or the maps that duels and free-for-alls begin on; or random.\nA world of planets keeps the seed that it was founded with, and refuses another."
            ),
            key!(
                Self,
                "players",
                players,
                whole(1..=100_000).or("auto"),
                "How many players the belt is sized for when extent is auto. It is not a limit.\nauto takes the bots or the players present at a new match, whichever are more.\nIn caverns it sizes the map of a free-for-all when cavern.size is auto, and auto takes the bots, but at least 6."
            ),
        ];
        let shared = Settings::keys(&Registry::default()).0.into_iter();
        let shared = shared.filter(|key| {
            !NOT_SERVED.contains(&key.name())
                && (!key.name().contains('.')
                    || ["cavern.", "planets."].iter().any(|mode| key.name().starts_with(mode)))
        });
        let mut shared =
            shared.map(|key| key.inside(|whole: &Self| &whole.settings, |whole| &mut whole.settings));
        Keys(shared.next().into_iter().chain(own).chain(shared).collect())
    }

    /// The name of the mode.
    pub fn mode(&self) -> String {
        mode_of(&self.settings)
    }

    /// The number of ships that bots fill the belt or a free-for-all up to.
    pub fn bots(&self) -> u32 {
        self.bots.unwrap_or(if self.settings.mode == Mode::Cavern { FREE_FOR_ALL_BOTS } else { BELT_BOTS })
    }

    /// The rules and a belt for a match that starts with that many people in it, or the cavern that duels begin in.
    pub fn arena(&self, people: u32) -> Arena {
        let settings = self.settled(self.bots().max(people));
        match settings.mode {
            Mode::Cavern => settings.cavern_arena(2, settings.seed),
            Mode::Planets => settings.belt_above(),
            _ => settings.arena(),
        }
    }

    /// What duels are played in, if the mode has them. `seed` is that of the [`arena`](Self::arena).
    pub(crate) fn venues(&self, seed: u64) -> Option<Venues> {
        let (crowd, bots) = match self.settings.mode {
            Mode::Cavern => (self.players.unwrap_or(self.bots().max(FREE_FOR_ALL_BOTS)), self.bots()),
            Mode::Planets => (FREE_FOR_ALL_BOTS, self.bots().min(FREE_FOR_ALL_BOTS)),
            _ => return None,
        };
        let mut settings = self.settings.clone();
        settings.seed = seed;
        Some(settings.venues(crowd, bots))
    }

    /// The settings of a match with a seed, and with a size for so many players unless it has one.
    pub(crate) fn settled(&self, expected: u32) -> Settings {
        let mut settings = self.settings.clone();
        settings.seed = self.seed.unwrap_or_else(|| getrandom::u64().unwrap_or_default() % 1_000_000);
        settings.players = self.players.unwrap_or(expected);
        settings
    }

    /// What a running server cannot change.
    fn fixed(&self) -> impl PartialEq {
        let Settings { mode, netcode, planets, pieces, .. } = self.settings;
        (mode == Mode::Planets, netcode, planets, pieces)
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
            if self.settings.mode == Mode::Planets && after.game.seed != self.seed {
                return Err(InputError::new("match", "a world of planets keeps its seed for good"));
            }
            if !is_per_match || after.game.fixed() != self.fixed() {
                let cause = format!("{} cannot change while the server runs; restart it", Quoted(name));
                return Err(InputError::new("match", cause));
            }
        }
        Ok(after.game)
    }
}
