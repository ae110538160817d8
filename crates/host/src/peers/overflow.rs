//! Notices that a peer is one too many for its cavern.
//!
//! A newcomer is turned away by the count in a status, which lags by seconds. So several who come at once can all get
//! in, and those for whom the bout has no line must leave by themselves.

use std::time::Duration;

use beltfire_game::View;
use beltfire_game::cavern::MAX_PILOTS;
use beltfire_net::Time;
use beltfire_sync::{Detail, Seat};

/// A pilot reports to the bout's coordinator once a second, and a report can be lost.
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Default)]
pub(crate) struct Overflow {
    /// Since when the bout has been full without it.
    since: Option<Time>,
}

impl Overflow {
    /// Whether the peer should leave. Call it several times a second.
    pub(crate) fn is_over(&mut self, now: Time, seat: &dyn Seat) -> bool {
        self.since = is_left_out(now, seat).then(|| self.since.unwrap_or(now));
        self.since.is_some_and(|since| now - since > PATIENCE)
    }
}

/// The line of a pilot who is away will soon be free.
fn is_left_out(now: Time, seat: &dyn Seat) -> bool {
    let mut view = View::default();
    let is_in_cavern = seat.arena().is_some_and(|arena| arena.world.cavern().is_some());
    (is_in_cavern && seat.view(now, Detail::All, &mut view))
        && view.bout.is_some_and(|bout| {
            let others = bout.entrants.iter().filter(|it| it.player != view.own.player && !it.is_away);
            others.count() >= MAX_PILOTS
        })
}
