//! An overlay's hub, where there is no match to run.

use beltfire_net::overlay::Overlay;
use beltfire_net::{Event, Node, Outbox, Time};
use beltfire_sync::Netcode;

use super::rounds::Rounds;

/// Flushes its overlay once a round.
pub(crate) struct Hub {
    pub(crate) overlay: Box<dyn Overlay>,
    rounds: Rounds,
}

impl Hub {
    pub(crate) fn new(overlay: Box<dyn Overlay>, netcode: Netcode) -> Self {
        Self { overlay, rounds: Rounds::new(netcode.send_rate, 0.0) }
    }
}

impl Node for Hub {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.overlay.handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if self.overlay.next_wake().is_some_and(|due| due <= now) {
            self.overlay.wake(now, out);
        }
        if self.rounds.take(now).is_some() {
            while self.overlay.poll(&mut Vec::new()).is_some() {}
            self.overlay.flush(now, out);
        }
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.rounds.next().min(self.overlay.next_wake().unwrap_or(Time::MAX)))
    }
}
