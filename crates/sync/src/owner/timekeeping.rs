//! Match time among peers.
//!
//! Each peer follows the match's coordinator, by asking it the time and halving the round trip. The coordinator
//! in turn moves forward to any later time that it is told, so one that has only just joined, or that was on the
//! slower side of a partition, holds nobody back.

use std::time::Duration;

use beltfire_game::Moment;
use beltfire_net::Time;

use super::protocol::TimeRequest;
use crate::clock::{Clock, local};

/// The first few questions come quickly, and later ones only have drift to correct.
const FIRST_ANSWERS: u32 = 4;
const FIRST_GAP: Duration = Duration::from_millis(400);
const LATER_GAP: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct MatchTime {
    pub(super) clock: Option<Clock>,
    pub(super) ask_at: Time,
    answers: u32,
    /// An answer that takes longer has waited somewhere, and is not used. Each such answer raises it.
    patience: Option<Duration>,
}

impl MatchTime {
    pub(super) fn read(&self, now: Time) -> Option<Moment> {
        self.clock.map(|clock| clock.read(now))
    }

    /// The question, if one is due.
    pub(super) fn ask(&mut self, now: Time) -> Option<TimeRequest> {
        (self.ask_at <= now).then(|| {
            self.ask_at = now + if self.answers < FIRST_ANSWERS { FIRST_GAP } else { LATER_GAP };
            TimeRequest { asked: now, moment: self.read(now) }
        })
    }

    pub(super) fn answered(&mut self, now: Time, asked: Time, moment: Moment) {
        let round_trip = now - asked;
        if let Some(patience) = self.patience.as_mut().filter(|patience| round_trip > **patience) {
            *patience *= 2;
            return;
        }
        (self.answers, self.patience) =
            (self.answers.saturating_add(1), Some(round_trip + Duration::from_millis(20)));
        self.aim(now, moment + Moment::parts(round_trip / 2));
    }

    /// Moves forward, if the match is known to have reached `moment`.
    pub(super) fn at_least(&mut self, now: Time, moment: Moment) {
        if self.read(now).is_none_or(|own| own < moment) {
            self.aim(now, moment);
        }
    }

    fn aim(&mut self, now: Time, moment: Moment) {
        let offset = moment - local(now);
        self.clock.get_or_insert_with(|| Clock::new(now, offset)).aim(now, offset);
    }
}
