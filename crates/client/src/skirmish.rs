//! Offline matches: the one that a person plays or watches, and the one behind the main menu.

use std::time::{Duration, SystemTime};

use beltfire_assembly::{Game, InputError, LatencySource, Mode, Offline, Pilot, Settings};
use beltfire_game::cavern::MAX_PILOTS;
use beltfire_game::{Purse, View};
use beltfire_net::overlay::Registry;

use crate::settings::{Folders, Store};

const ROUND_TRIP: Duration = Duration::from_millis(20);
/// The battle behind the menu is skipped to its first shots, in so many steps at most.
const SKIP: (Duration, u8) = (Duration::from_millis(500), 80);

/// What the menu lets a player choose of a match. Names are as the keys of [`Settings`] have them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Skirmish {
    pub(crate) mode: Mode,
    pub(crate) bots: u32,
    pub(crate) skill: &'static str,
    pub(crate) teams: u8,
    /// Tiles along a cavern's side; `None` suits its pilots.
    pub(crate) size: Option<u8>,
    pub(crate) net: String,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self::of(Mode::Belt)
    }
}

impl Skirmish {
    pub(crate) const SKILLS: [&str; 4] = ["easy", "normal", "hard", "mixed"];
    /// The most that a cavern holds beside a person.
    pub(crate) const CAVERN_BOTS: u32 = MAX_PILOTS as u32 - 1;

    /// The usual one: a war in a belt, a duel in a cavern, and a few neighbours on the planets.
    pub(crate) fn of(mode: Mode) -> Self {
        let bots = match mode {
            Mode::Cavern => 1,
            Mode::Planets => 5,
            _ => 23,
        };
        let teams = Settings::default().rules.teams;
        Self { mode, bots, skill: Self::SKILLS[0], teams, size: None, net: "server".into() }
    }

    pub(crate) fn nets() -> Vec<String> {
        let registry = Registry::default();
        let others = registry.names().filter(|&name| name != Registry::USUAL);
        ["server", Registry::USUAL].into_iter().chain(others).map(str::to_owned).collect()
    }

    /// What a network is, in a sentence.
    pub(crate) fn summary(net: &str) -> &'static str {
        Registry::default().design(net).map_or("One machine decides everything.", |design| design.summary)
    }

    pub(crate) fn start(&self, pilot: Pilot, purse: Purse) -> Result<Offline, InputError> {
        Ok(Offline::new(&self.settings(pilot)?, &Registry::default(), pilot)?.with_purse(purse))
    }

    /// A new world each time. Those that are only watched are worth it, so their bots are mixed.
    fn settings(&self, pilot: Pilot) -> Result<Settings, InputError> {
        let (keys, mut settings) = (Settings::keys(&Registry::default()), Settings::default());
        (settings.players, settings.rules.teams) = (1 + self.bots, self.teams);
        (settings.mode, settings.cavern_size) = (self.mode, self.size);
        (settings.net, settings.latency) = (self.net.clone(), LatencySource::Constant(ROUND_TRIP));
        settings.seed = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_secs() % 1_000_000);
        let skill = if pilot == Pilot::Person { self.skill } else { "mixed" };
        keys.set(&mut settings, "bot_skill", skill, "settings").map(|()| settings)
    }
}

/// The settings of an offline match that nothing has been chosen of. A person gets a new world each time, and opponents
/// to learn against; a bot always gets the same.
pub fn offline_settings(mode: Mode, pilot: Pilot) -> Result<Settings, InputError> {
    let mut settings = Skirmish::of(mode).settings(pilot)?;
    if pilot == Pilot::Bot {
        settings.seed = Settings::default().seed;
    }
    Ok(settings)
}

/// What the user's pilot has earned offline. If that cannot be read, it is nothing, and the window says why.
pub fn offline_purse() -> Purse {
    *Store::open(&Folders { config: None, ..Folders::usual(None) }).purse.get()
}

/// Bots that fight without end, over one point or in one small cavern, and have just met.
pub(crate) fn backdrop(mode: Mode) -> Result<Offline, InputError> {
    let mut settings = offline_settings(mode, Pilot::Bot)?;
    (settings.players, settings.seed, settings.extent, settings.rules.match_length) =
        (if mode == Mode::Cavern { 5 } else { 20 }, 11, Some(2_000.0), None);
    (settings.cavern_size, settings.cavern.kills, settings.cavern.time_limit) = (Some(13), u8::MAX, None);
    let (mut battle, mut view) =
        (Offline::new(&settings, &Registry::default(), Pilot::Bot)?, View::default());
    for _ in 0..SKIP.1 {
        battle.advance(SKIP.0);
        if battle.view(&mut view).is_some() && !view.bolts.is_empty() {
            break;
        }
    }
    Ok(battle)
}
