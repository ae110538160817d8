//! Bullets on a server.
//!
//! A rewound shot starts at the moment that its shooter saw, is advanced through the ships' trails to the
//! present, and flies on from there. So it meets each ship where the shooter saw it do so.

use beltfire_game::{Class, Moment, PlayerId, Rules, Tick, Trajectory};
use beltfire_world::{Grid, Position};

use super::seats::{Pilot, Seats};
use crate::garrison::Mark;

/// No ship is faster, in metres a second, so none that is further from a bullet now was ever in its way.
const TOP_SPEED: f32 = 500.0;
/// Likewise for a walker, even one that is falling.
const FOOT_SPEED: f32 = 50.0;

#[derive(Debug)]
pub(super) struct Bullet {
    pub(super) path: Trajectory,
    pub(super) mark: Option<Mark>,
    start: Moment,
    flown_to: Moment,
    /// If the shooter extrapolates: its lead, and the further ticks by which it may be rewound. It sees a ship with
    /// less of a lead that much further in the past.
    lead: Option<(u8, i64)>,
}

impl Bullet {
    pub(super) fn new(path: Trajectory, mark: Option<Mark>, shooter: &Pilot) -> Self {
        let rewind = shooter.inputs.lag.parts().clamp(0, shooter.max_rewind);
        let (start, spare) =
            (Moment::from(path.launch.tick) + -rewind, (shooter.max_rewind - rewind) / Moment::PER_TICK);
        Self {
            path,
            mark,
            start,
            flown_to: start,
            lead: shooter.inputs.extrapolates.then_some((shooter.lead, spare)),
        }
    }

    /// The whole ticks by which it was rewound.
    pub(super) fn head_start(&self) -> u8 {
        ((Moment::from(self.path.launch.tick) - self.start) / Moment::PER_TICK) as u8
    }

    /// How much further in the past the shooter saw a ship with this lead, in parts of a tick.
    fn behind(&self, other: u8) -> i64 {
        self.lead
            .map_or(0, |(lead, spare)| i64::from(lead.saturating_sub(other)).min(spare) * Moment::PER_TICK)
    }

    /// Flies on to `tick`, and gives the first vulnerable ship that it hits, with the metres flown by then. It passes
    /// through one that `admits` refuses, given where the bullet and the ship then are.
    pub(super) fn fly(
        &mut self,
        tick: Tick,
        ships: &Grid<PlayerId>,
        seats: &Seats,
        rules: &Rules,
        admits: impl Fn(&Pilot, [Position; 2]) -> bool,
    ) -> Option<(PlayerId, f32)> {
        let (from, to) = (self.flown_to, Moment::from(tick));
        self.flown_to = to;
        let (seconds, speed) = (to.seconds_since(from), self.path.launch.speed(rules));
        let middle = self.path.point_at((self.age(from) + seconds / 2.0) * speed);
        let past = to.seconds_since(from + -self.behind(0));
        let reach = seconds * speed / 2.0
            + past * rules.planets.map_or(TOP_SPEED, |_| FOOT_SPEED)
            + self.path.launch.hit_radius(Class::Gunship, rules);

        let strike = |player: PlayerId| {
            let pilot = seats.get(player).filter(|pilot| !pilot.ship.is_invulnerable(tick, rules))?;
            let metres = (from.tick().0..tick.0).find_map(|earlier| {
                let ends = [from.max(Tick(earlier).into()), Tick(earlier + 1).into()];
                let seen = ends.map(|end| end + -self.behind(pilot.lead));
                let path = [pilot.trail.at(seen[0])?, pilot.trail.at(seen[1])?];
                let metres =
                    self.path.strikes(ends.map(|end| self.age(end)), path, pilot.ship.outfit.class, rules)?;
                admits(pilot, [self.path.point_at(metres), path[0]]).then_some(metres)
            })?;
            Some((player, metres))
        };
        (ships.within(middle, reach))
            .filter(|&(_, &player)| rules.can_hit(self.path.launch.shooter, player))
            .filter_map(|(_, &player)| strike(player))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub(super) fn is_spent(&self, rules: &Rules) -> bool {
        self.age(self.flown_to) >= self.path.launch.lifetime(rules)
    }

    pub(super) fn age(&self, moment: Moment) -> f32 {
        moment.seconds_since(self.start)
    }
}
