//! Offline matches: the one that a person plays or watches, and the one behind the main menu.

use std::time::{Duration, SystemTime};

use beltfire_assembly::{Game, InputError, LatencySource, Offline, Pilot, Settings};
use beltfire_game::{Purse, View};
use beltfire_net::overlay::Registry;

use crate::settings::{Folders, Store};

const ROUND_TRIP: Duration = Duration::from_millis(20);
/// The battle behind the menu is skipped to its first shots, in so many steps at most.
const SKIP: (Duration, u8) = (Duration::from_millis(500), 80);

/// What the menu lets a player choose of a match. Names are as the keys of [`Settings`] have them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Skirmish {
    pub(crate) bots: u32,
    pub(crate) skill: &'static str,
    pub(crate) teams: u8,
    pub(crate) net: String,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self {
            bots: 23,
            skill: Self::SKILLS[0],
            teams: Settings::default().rules.teams,
            net: "server".into(),
        }
    }
}

impl Skirmish {
    pub(crate) const SKILLS: [&str; 4] = ["easy", "normal", "hard", "mixed"];

    pub(crate) fn nets() -> Vec<String> {
        ["server"].into_iter().chain(Registry::default().names()).map(str::to_owned).collect()
    }

    /// What a network is, in a sentence.
    pub(crate) fn summary(net: &str) -> &'static str {
        Registry::default().design(net).map_or("One machine decides everything.", |design| design.summary)
    }

    pub(crate) fn start(&self, pilot: Pilot, purse: Purse) -> Result<Offline, InputError> {
        Ok(Offline::new(&self.settings(pilot)?, &Registry::default(), pilot)?.with_purse(purse))
    }

    /// A new belt each time. Those that are only watched are worth it, so their bots are mixed.
    fn settings(&self, pilot: Pilot) -> Result<Settings, InputError> {
        let (keys, mut settings) = (Settings::keys(&Registry::default()), Settings::default());
        (settings.players, settings.rules.teams) = (1 + self.bots, self.teams);
        (settings.net, settings.latency) = (self.net.clone(), LatencySource::Constant(ROUND_TRIP));
        settings.seed = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_secs() % 1_000_000);
        let skill = if pilot == Pilot::Person { self.skill } else { "mixed" };
        keys.set(&mut settings, "bot_skill", skill, "settings").map(|()| settings)
    }
}

/// The settings of an offline match that nothing has been chosen of. A person gets a new belt each time, and opponents
/// to learn against; a bot always gets the same.
pub fn offline_settings(pilot: Pilot) -> Result<Settings, InputError> {
    let mut settings = Skirmish::default().settings(pilot)?;
    if pilot == Pilot::Bot {
        settings.seed = Settings::default().seed;
    }
    Ok(settings)
}

/// What the user's pilot has earned offline. If that cannot be read, it is nothing, and the window says why.
pub fn offline_purse() -> Purse {
    *Store::open(&Folders { config: None, ..Folders::usual(None) }).purse.get()
}

/// Bots that fight without end over one point, and have just met.
pub(crate) fn backdrop() -> Result<Offline, InputError> {
    let mut settings = offline_settings(Pilot::Bot)?;
    (settings.players, settings.seed, settings.extent, settings.rules.match_length) =
        (20, 11, Some(2_000.0), None);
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
