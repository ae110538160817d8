//! Random waypoint movement, without pause, on a square around the origin.

use beltfire_game::{Moment, PlayerId, Tick};
use beltfire_world::{Draw, Position};
use glam::Vec3;

use crate::Settings;

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    side: f32,
    speed: f32,
    draw: Draw,
    /// The present leg, and when it began.
    ends: [Position; 2],
    began: Moment,
}

impl Walk {
    /// One player's, from the start of the match, and the phase of its rounds.
    pub(crate) fn of(settings: &Settings, player: PlayerId) -> (Self, f32) {
        let mut draw = Draw::new(&[settings.seed_of(player)]);
        let phase = draw.unit();
        (Self::new(settings.plane_side() as f32, settings.rules.cruise_speed, draw), phase)
    }

    /// Its waypoints, until one that is after `end`.
    pub(crate) fn legs(mut self, end: Tick) -> Vec<(Tick, Position)> {
        let mut route = vec![(self.began.tick(), self.ends[0])];
        while self.began.tick() <= end {
            self.advance(self.began + (self.parts() + 1));
            route.push((self.began.tick(), self.ends[0]));
        }
        route
    }

    /// It starts as if it had been walking for ever: on a leg chosen in proportion to its length. Starting anywhere
    /// with equal chance, walkers would take a minute to drift to the density that they keep.
    fn new(side: f32, speed: f32, draw: Draw) -> Self {
        let mut walk = Self { side: side.max(1.0), speed, draw, ends: Default::default(), began: Moment(0) };
        while walk.length() <= walk.draw.between(0.0, walk.side * std::f32::consts::SQRT_2) {
            walk.ends = [walk.waypoint(), walk.waypoint()];
        }
        walk.began = Moment(-(walk.parts() as f32 * walk.draw.unit()) as i64);
        walk
    }

    /// Forgets the legs that are over by `now`.
    pub(super) fn advance(&mut self, now: Moment) {
        while now - self.began > self.parts() {
            self.began = self.began + self.parts();
            self.ends = [self.ends[1], self.waypoint()];
        }
    }

    /// The position and the velocity, at a time no earlier than the last [`advance`](Self::advance).
    pub(super) fn at(&self, now: Moment) -> (Position, Vec3) {
        let mut walk = self.clone();
        walk.advance(now);
        let velocity = (walk.ends[1] - walk.ends[0]).normalize_or_zero() * walk.speed;
        (walk.ends[0] + velocity * now.seconds_since(walk.began), velocity)
    }

    fn waypoint(&mut self) -> Position {
        let [x, z] = [(); 2].map(|()| self.draw.between(-0.5, 0.5) * self.side);
        Position::ORIGIN + Vec3::new(x, 0.0, z)
    }

    fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// How long the present leg takes.
    fn parts(&self) -> i64 {
        (self.length() / self.speed * Moment::PER_SECOND as f32) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn second(second: i64) -> Moment {
        Moment(second * Moment::PER_SECOND)
    }

    #[test]
    fn a_walker_keeps_its_speed_and_its_square_and_looking_changes_nothing() {
        let untouched = Walk::new(1200.0, 16.0, Draw::new(&[1]));
        let (mut walk, mut turns) = (untouched.clone(), 0);
        for time in 0..2000 {
            walk.advance(second(time));
            let [(here, velocity), (next, later)] = [time, time + 1].map(|time| walk.at(second(time)));
            assert_eq!(here, untouched.at(second(time)).0);
            assert!((here - Position::ORIGIN).abs().max_element() <= 600.01 && here.units()[1] == 0);
            assert!(here.distance(next) < 16.01 && (velocity != later || here.distance(next) > 15.99));
            turns += u32::from(velocity != later);
        }
        // The mean distance between two places on a square is 0.52 of its side.
        assert!((44..60).contains(&turns), "{turns}");
    }

    #[test]
    fn walkers_start_at_the_density_that_they_keep() {
        let walks: Vec<_> = (0..4000).map(|seed| Walk::new(1200.0, 16.0, Draw::new(&[seed]))).collect();
        let [first, later] = [0, 600].map(|time| {
            let is_central = |walk: &&Walk| walk.at(second(time)).0.within(Position::ORIGIN, 300.0);
            walks.iter().filter(is_central).count() as f32 / 4000.0
        });
        // That circle is a fifth of the square.
        assert!(first > 0.33 && (first - later).abs() < 0.03, "{first} and {later}");
    }
}
