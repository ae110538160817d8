//! The recent states of one other ship, and where they put it at a given moment.

use std::collections::VecDeque;

use beltfire_game::{Life, Moment, PlayerId, Tick};
use beltfire_net::Time;

use crate::clock::Playout;
use crate::state::ShipState;

const MAX_STATES: usize = 32;
/// Seconds that a ship is flown on beyond what is known of it. Then it waits for news.
const MAX_GUESS: f32 = 1.0;

#[derive(Debug)]
pub(super) struct Track {
    pub(super) player: PlayerId,
    pub(super) life: Life,
    /// When the newest state, or the news of the ship's end, arrived.
    pub(super) heard: Time,
    /// Between peers, each ship has its own delay.
    pub(super) playout: Option<Box<Playout>>,
    newest: Tick,
    /// Oldest first. It is empty once the ship is destroyed, when the track only keeps late states out.
    states: VecDeque<(Tick, ShipState)>,
    destroyed: bool,
}

impl Track {
    pub(super) fn new(now: Time, player: PlayerId, life: Life) -> Self {
        let (newest, states) = (Tick(i64::MIN), VecDeque::new());
        Self { player, life, heard: now, playout: None, newest, states, destroyed: false }
    }

    /// Takes in a state, in whatever order it comes.
    pub(super) fn add(&mut self, now: Time, tick: Tick, life: Life, state: ShipState) {
        if life != self.life && tick > self.newest {
            (self.life, self.destroyed) = (life, false);
            self.states.clear();
        }
        if life != self.life || self.destroyed {
            return;
        }
        if tick > self.newest {
            (self.newest, self.heard) = (tick, now);
            self.states.push_back((tick, state));
        } else if let Err(index) = self.states.binary_search_by_key(&tick, |&(at, _)| at) {
            self.states.insert(index, (tick, state));
        }
        if self.states.len() > MAX_STATES {
            self.states.pop_front();
        }
    }

    /// Ends a life. News of an earlier one leaves the present ship alone.
    pub(super) fn destroy(&mut self, now: Time, life: Life) {
        if life == self.life {
            (self.destroyed, self.heard) = (true, now);
            self.states.clear();
        }
    }

    /// Forgets the states that are no longer needed to show `moment` or anything later.
    pub(super) fn forget_before(&mut self, moment: Moment) {
        while self.states.get(1).is_some_and(|&(tick, _)| Moment::from(tick) <= moment) {
            self.states.pop_front();
        }
    }

    pub(super) fn newest(&self) -> Option<&(Tick, ShipState)> {
        self.states.back()
    }

    /// The ship at a moment: on a curve between two states, or in a straight line from the nearest.
    pub(super) fn at(&self, moment: Moment) -> Option<ShipState> {
        let next = self.states.iter().position(|&(tick, _)| Moment::from(tick) > moment);
        let &(from_tick, from) = self.states.get(next.unwrap_or(self.states.len()).saturating_sub(1))?;
        let seconds = moment.seconds_since(from_tick);
        let Some(&(to_tick, to)) = next.filter(|&next| next > 0).map(|next| &self.states[next]) else {
            let position = from.position + from.velocity * seconds.clamp(-MAX_GUESS, MAX_GUESS);
            return Some(ShipState { position, ..from });
        };
        // A cubic Hermite curve, which meets both positions at both velocities.
        let span = Moment::from(to_tick).seconds_since(from_tick);
        let t = seconds / span;
        let bend = (from.velocity * (1.0 - t) - to.velocity * t) * (t * (1.0 - t) * span.min(MAX_GUESS));
        Some(ShipState {
            position: from.position + ((to.position - from.position) * (t * t * (3.0 - 2.0 * t)) + bend),
            velocity: from.velocity.lerp(to.velocity, t),
            pose: from.pose.lerp(to.pose, t),
            ..from
        })
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::Position;
    use glam::{Quat, Vec3};

    use super::*;

    /// A ship that accelerates from rest at 200 m/s², at a tick.
    fn falling(tick: i64) -> ShipState {
        let seconds = tick as f32 / 60.0;
        ShipState {
            position: Position::ORIGIN + Vec3::X * (100.0 * seconds * seconds),
            velocity: Vec3::X * (200.0 * seconds),
            pose: Quat::IDENTITY,
            health: 1.0,
            boosting: false,
            invulnerable: false,
        }
    }

    fn track(states: &[(i64, u8)]) -> Track {
        let mut track = Track::new(Time::ZERO, PlayerId(1), Life(states[0].1));
        states.iter().for_each(|&(tick, life)| track.add(Time::ZERO, Tick(tick), Life(life), falling(tick)));
        track
    }

    fn x(track: &Track, tick: i64) -> Option<f64> {
        track.at(Tick(tick).into()).map(|state| (state.position.metres()[0] * 100.0).round() / 100.0)
    }

    #[test]
    fn follows_constant_acceleration_exactly_in_any_order_of_arrival() {
        let track = track(&[(60, 0), (0, 0), (30, 0), (30, 0)]);
        assert_eq!([15, 30, 45].map(|tick| x(&track, tick)), [Some(6.25), Some(25.0), Some(56.25)]);
    }

    #[test]
    fn flies_on_for_a_second_and_then_waits() {
        let track = track(&[(60, 0)]);
        assert_eq!([90, 120, 600].map(|tick| x(&track, tick)), [Some(200.0), Some(300.0), Some(300.0)]);
    }

    #[test]
    fn a_late_state_leaves_no_ghost_and_a_late_death_spares_the_new_ship() {
        let mut track = track(&[(30, 255)]);
        track.destroy(Time::ZERO, Life(255));
        track.add(Time::ZERO, Tick(33), Life(255), falling(33));
        assert_eq!(x(&track, 33), None);

        track.add(Time::ZERO, Tick(60), Life(0), falling(60));
        track.add(Time::ZERO, Tick(36), Life(255), falling(36));
        track.destroy(Time::ZERO, Life(255));
        assert_eq!((track.life, x(&track, 60)), (Life(0), Some(100.0)));
    }
}
