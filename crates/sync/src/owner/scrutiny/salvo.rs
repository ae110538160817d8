//! One ship's recent shots, which must be as far apart as its gun needs.

use beltfire_game::{Launch, Rules, TICK_RATE, Tick};

use super::MAX_LEAD;

/// News of a shot may come so many ticks after the longest flight of a bullet.
const LATENESS: i64 = 3 * TICK_RATE;

/// Each shot's tick, and the first at which the gun could fire again. Only those that are still news are kept, and no
/// two share a tick.
#[derive(Debug, Default)]
pub(super) struct Salvo(Vec<(Tick, Tick)>);

impl Salvo {
    pub(super) fn has(&self, tick: Tick) -> bool {
        self.0.iter().any(|&(fired, _)| fired == tick)
    }

    /// Takes in a shot, in whatever order it comes, if it is of about now and the gun can have fired it.
    pub(super) fn admit(&mut self, launch: &Launch, present: Tick, rules: &Rules) -> bool {
        let flights = rules.weapons().iter().map(|weapon| weapon.gun(rules)).map(|gun| gun.range / gun.speed);
        let oldest = present + -(Tick::count(flights.fold(0.0, f32::max)) + LATENESS);
        self.0.retain(|&(_, ready)| ready > oldest);
        let (fired, ready) = (launch.tick, launch.tick + launch.weapon.least_gap(rules));
        let is_possible = rules.weapons().contains(&launch.weapon)
            && (oldest..=present + MAX_LEAD).contains(&fired)
            && self.0.iter().all(|other| other.1 <= fired || ready <= other.0);
        self.0.extend(is_possible.then_some((fired, ready)));
        is_possible
    }
}
