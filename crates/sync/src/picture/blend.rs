//! Hides the jump when a new state shows that a ship is not where it was guessed to be.

use beltfire_net::Time;
use glam::{Quat, Vec3};

use crate::state::ShipState;

/// An error is gone as soon as it can be without seeming to change the ship's speed by more than this share, but in no
/// less than so many seconds.
const SPEED_SHARE: f32 = 0.4;
const SHORTEST: f32 = 0.08;
/// A larger error, in metres, is not worth hiding.
const MAX_ERROR: f32 = 100.0;

/// From where a ship is known to be to where it is still shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    offset: Vec3,
    turn: Quat,
    since: Time,
    seconds: f32,
}

impl Blend {
    /// The longest that it takes.
    pub(super) const SECONDS: f32 = 0.5;
    /// A doppelgänger errs by more, and has a second until it is next corrected.
    pub(super) const GUIDED_SECONDS: f32 = 0.8;
    /// Where guidance is paced, it takes this share of the horizon, which is short for a ship that is attended to.
    pub(super) const PACED_SHARE: f32 = 0.3;

    pub(super) fn new(now: Time, shown: &ShipState, known: &ShipState, longest: f32) -> Option<Self> {
        let (offset, turn) =
            (shown.position - known.position, (shown.pose * known.pose.conjugate()).normalize());

        let seconds =
            (offset.length() / (SPEED_SHARE * known.velocity.length() + 1.0)).min(longest).max(SHORTEST);
        let is_error = offset != Vec3::ZERO || shown.pose != known.pose;
        (is_error && offset.length() < MAX_ERROR).then_some(Self { offset, turn, since: now, seconds })
    }

    /// The share of the error that is left, if any is.
    #[inline]
    pub(super) fn left(&self, now: Time) -> Option<f32> {
        Some(1.0 - (now - self.since).as_secs_f32() / self.seconds).filter(|&left| left > 0.0)
    }

    #[inline]
    pub(super) fn apply(&self, now: Time, state: &mut ShipState) {
        if let Some(left) = self.left(now) {
            state.position += self.offset * left;
            state.pose = Quat::IDENTITY.lerp(self.turn, left) * state.pose;
        }
    }
}
