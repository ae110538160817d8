//! A pilot flies and fires on until the news of its death reaches it. Under `rewind`, those last shots count.

use beltfire_game::{Command, Launch, Moment, Rules, Ship, Tick};
use beltfire_world::Vicinity;

use super::seats::Pilot;

/// A destroyed ship, as its pilot still has it. Nobody else sees it, and nothing can hit it.
#[derive(Debug)]
pub(super) struct Ghost {
    ship: Ship,
    around: Vicinity,
    until: Tick,
}

impl Ghost {
    /// It lasts for the pilot's round trip, as far as its shots may be rewound. In a cavern it lasts for half: a slow
    /// bolt that is rewound lands early, and with the whole the slower line would win most duels.
    pub(super) fn of(pilot: &Pilot, tick: Tick, rules: &Rules) -> Self {
        let trips = if rules.cavern.is_some() { 1 } else { 2 };
        let ticks = (trips * i64::from(pilot.lead) + 2).min(pilot.max_rewind / Moment::PER_TICK);
        Self { ship: pilot.ship, around: pilot.around.clone(), until: tick + ticks }
    }

    pub(super) fn is_over(&self, tick: Tick) -> bool {
        tick > self.until
    }

    pub(super) fn step(&mut self, tick: Tick, command: &Command, rules: &Rules) -> Option<Launch> {
        self.ship.step(tick, command, rules, &mut self.around)
    }
}
