//! The state of an upgrade point's object. It says who is there, so that watchers can run a capture on by
//! themselves, and it need only be written when they would go wrong.

use beltfire_game::belt::{PointState, Teams};
use beltfire_game::{Rules, TICK_RATE, Tick};
use serde::{Deserialize, Serialize};

/// Those who were there are taken to stay for so many ticks, and then to have gone.
const FORECAST: i64 = 10 * TICK_RATE;
/// A forecast that is in use is renewed with so many ticks left.
const RENEWAL: i64 = 2 * TICK_RATE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::owner) struct StoredPoint {
    /// A state from an earlier match stands for a neutral point.
    pub(super) epoch: u32,
    pub(in crate::owner) state: PointState,
    /// The tick that the state is as of.
    tick: Tick,
    present: Teams,
    /// For how many more ticks they are taken to stay.
    staying: u16,
}

impl StoredPoint {
    pub(super) fn new(epoch: u32, tick: Tick, state: PointState, present: Teams) -> Self {
        Self { epoch, state, tick, present, staying: FORECAST as u16 }
    }

    /// Runs on to a tick of a match.
    pub(in crate::owner) fn advance(&mut self, epoch: u32, tick: Tick, rules: &Rules) {
        if self.epoch < epoch {
            *self = Self { epoch, tick, ..Self::default() };
        }
        let ticks = (tick - self.tick).max(0);
        let attended = ticks.min(self.staying.into());
        self.state.foresee(self.present, attended, rules);
        self.state.foresee(Teams::default(), ticks - attended, rules);
        (self.tick, self.staying) = (self.tick.max(tick), self.staying - attended as u16);
    }

    /// Whether time alone may change it.
    pub(in crate::owner) fn is_in_play(&self) -> bool {
        self.state.contested || self.state.claimant.is_some()
    }

    pub(super) fn needs_renewal(&self) -> bool {
        self.is_in_play() && self.present != Teams::default() && i64::from(self.staying) < RENEWAL
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::Team;

    use super::*;

    #[test]
    fn a_claim_runs_on_but_never_captures_and_lapses_when_its_coordinator_falls_silent() {
        let (rules, azure) = (Rules::default(), Teams::from_iter([Team::from(0)]));
        let at = |epoch, seconds: i64| {
            let mut stored = StoredPoint::new(3, Tick(600), PointState::default(), azure);
            stored.advance(epoch, Tick(600 + 60 * seconds), &rules);
            assert_eq!(stored.state.owner, None);
            (stored.state.progress(&rules) * 100.0).round()
        };
        assert_eq!([-1, 2, 9, 14, 1 << 40].map(|seconds| at(3, seconds)), [0.0, 25.0, 100.0, 50.0, 0.0]);
        assert_eq!(at(4, 2), 0.0);
    }
}
