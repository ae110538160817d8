//! Flight without a pilot: where a ship expects to be, and how a stand-in gets there.

use beltfire_world::{Position, Vicinity};
use glam::{Quat, Vec3};

use crate::{Axis, Class, Command, Rules, Ship, TICK_SECONDS, Tick};

/// A pilot is expected to hold a turn for so many ticks, and then to fly straight.
const TURN_HELD: i64 = 24;
/// Below this speed, a velocity says nothing of where the nose points.
const CRAWL: f32 = 10.0;

impl Ship {
    /// Where it will be `ticks` after `tick`, if its pilot keeps the throttle and finishes the turn.
    pub fn foresee(
        &self,
        (tick, ticks): (Tick, i64),
        command: &Command,
        rules: &Rules,
        around: &Vicinity,
    ) -> Position {
        let (mut body, handling) = (self.body, self.handling(rules));
        let straight = Command { yaw: Axis(0), pitch: Axis(0), ..*command };
        for ahead in (self.released - tick).max(1)..=ticks {
            body.step(if ahead <= TURN_HELD { command } else { &straight }, handling, rules, around);
        }
        body.position
    }
}

/// The steady thrust and turn that bring a ship to a place on time, as nearly as the rules' acceleration, top speed
/// and turn rate allow. It sums the ticks of flight in closed form, so any instant costs the same. It knows no
/// rock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    /// The velocity that the thrust tends to.
    wanted: Vec3,
    turn: Quat,
    seconds: f32,
    /// The seconds by which the velocity trails the thrust, and the exponent of that per second.
    lag: f32,
    decay: f32,
}

impl Course {
    /// For a ship with this velocity, that is to move by `offset` in so many ticks.
    pub fn new(class: Class, velocity: Vec3, offset: Vec3, ticks: u16, rules: &Rules) -> Self {
        let seconds = f32::from(ticks.max(1)) * TICK_SECONDS;
        let lag = rules.thrust_time - TICK_SECONDS;
        let decay = libm::logf(lag / rules.thrust_time) / TICK_SECONDS;
        let drift = lag * (1.0 - libm::expf(decay * seconds));
        let wanted = ((offset - velocity * drift) / (seconds - drift)).clamp_length_max(rules.top_speed());
        let mut turn = Quat::IDENTITY;
        if velocity.length() > CRAWL && wanted.length() > CRAWL {
            let (from, to) = (velocity.normalize(), wanted.normalize());
            let most = (rules.turn_rate * class.hull().turn).to_radians() * seconds;
            let share = most / libm::acosf(from.dot(to).clamp(-1.0, 1.0)).max(most);
            turn = turn.lerp(Quat::from_rotation_arc(from, to), share);
        }
        Self { wanted, turn, seconds, lag, decay }
    }

    /// How long it takes to get there.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// How far the ship has moved after so many seconds, its velocity, and how it has turned. Past the end it keeps
    /// its thrust.
    #[inline]
    pub fn after(&self, velocity: Vec3, seconds: f32) -> (Vec3, Vec3, Quat) {
        let (left, excess) = (libm::expf(self.decay * seconds), velocity - self.wanted);
        (
            self.wanted * seconds + excess * (self.lag * (1.0 - left)),
            self.wanted + excess * left,
            Quat::IDENTITY.lerp(self.turn, (seconds / self.seconds).min(1.0)),
        )
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::belt::Belt;

    use super::*;
    use crate::{Life, PlayerId};

    /// The greatest distance between a ship above the belt and its stand-in, and that at the end.
    fn errors(before: Command, command: Command) -> [f32; 2] {
        let (rules, belt) = (Rules::default(), Belt::new(1, 1));
        let mut around = Vicinity::new(&belt.clone().into());
        let mut ship = Ship::spawn(PlayerId(0), Life(0), Tick(0), 0, &rules, &belt);
        ship.body.position += Vec3::Y * 5000.0;
        (1..=30).for_each(|tick| _ = ship.step(Tick(tick), &before, &rules, &mut around));
        let (start, goal) = (ship.body, ship.foresee((Tick(30), 60), &command, &rules, &around));
        let course = Course::new(Class::Fighter, start.velocity, goal - start.position, 60, &rules);
        (1..=60).fold([0.0; 2], |[worst, _], ticks| {
            let held = if ticks <= TURN_HELD { command } else { Command { yaw: Axis(0), ..command } };
            ship.step(Tick(30 + ticks), &held, &rules, &mut around);
            let (moved, ..) = course.after(start.velocity, ticks as f32 * TICK_SECONDS);
            let error = ship.body.position.distance(start.position + moved);
            [error.max(worst), error]
        })
    }

    #[test]
    fn a_stand_in_flies_as_the_ship_does() {
        let cruise = Command { thrust: Axis::new(1.0), ..Command::default() };
        let [worst, _] = errors(cruise, Command { boost: true, ..cruise });
        assert!(worst < 0.1, "{worst}");
        let [worst, last] = errors(cruise, Command { yaw: Axis::new(1.0), ..cruise });
        assert!(worst < 4.0 && last < 0.1, "{worst} {last}");
        assert_eq!(errors(Command::default(), Command::default()), [0.0; 2]);
    }

    #[test]
    fn a_stand_in_keeps_to_the_top_speed_and_the_turn_rate() {
        let (rules, velocity) = (Rules::default(), Vec3::X * 80.0);
        let course = Course::new(Class::Fighter, velocity, Vec3::new(-5000.0, 900.0, 0.0), 60, &rules);
        let (_, velocity, turn) = course.after(velocity, 2.0);
        assert!((400.0..=rules.top_speed()).contains(&velocity.length()));
        assert!((70.0..81.0).contains(&turn.angle_between(Quat::IDENTITY).to_degrees()));
    }
}
