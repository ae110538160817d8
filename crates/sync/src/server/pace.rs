//! A client's clocks: when its commands must leave, and what time its screen shows.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_game::{Moment, Tick};
use beltfire_net::Time;

use super::protocol::{Arrival, Status};
use crate::clock::{Clock, Delays, local};

/// Datagrams of commands whose time of sending is remembered.
const REMEMBERED: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct Pace {
    /// The time that commands are stamped with, and that the pilot's ship is predicted to.
    pub(super) clock: Clock,
    /// How early the server last said that commands were.
    pub(super) early: i64,
    /// For each report of an arrival, the clock offset at which those commands would have been just in time.
    needed: Delays,
    wanted: i64,
    /// The newest tick in each datagram, and when it left.
    sent: VecDeque<(Tick, Time)>,
    /// Its offset is minus the shared delay. It slews, so that the screen's time never runs backward.
    delay: Clock,
    /// Under a shared delay: the mean offset of the server's clock, and the time that all screens show.
    shared: Option<(i64, Clock)>,
}

impl Pace {
    pub(super) fn new(now: Time, offset: i64) -> Self {
        let (clock, needed) = (Clock::new(now, offset), Delays::new(now, offset));
        Self {
            clock,
            early: 0,
            needed,
            wanted: offset,
            sent: VecDeque::new(),
            delay: Clock::new(now, 0),
            shared: None,
        }
    }

    /// Notes that commands up to this tick are leaving.
    pub(super) fn sending(&mut self, now: Time, newest: Tick) {
        self.sent.truncate(REMEMBERED - 1);
        self.sent.push_front((newest, now));
    }

    /// Steers the clocks by the start of a snapshot. Commands arrive just in time, or, under a shared delay D, are
    /// stamped D/2 ahead of the server if that is earlier, while the screen is D/2 behind it.
    pub(super) fn follow(&mut self, now: Time, tick: Tick, status: &Status, rtt: Option<Duration>) {
        status.arrival.inspect(|&arrival| self.note(now, arrival));
        let mut wanted = self.wanted;
        if let Some((delay_ms, rtt)) = status.shared_delay_ms.zip(rtt) {
            let half = Moment::parts(Duration::from_millis(delay_ms.into())) / 2;
            let seen = Moment::from(tick) + Moment::parts(rtt) / 2 - local(now);
            let (server, screen) =
                self.shared.get_or_insert((seen, Clock::new(now, seen.saturating_sub(half))));
            let is_close = seen.abs_diff(*server) < Moment::PER_SECOND as u64 / 4;
            *server = if is_close { *server + (seen - *server) / 16 } else { seen };
            screen.aim(now, server.saturating_sub(half));
            self.delay.aim(now, -2 * half);
            wanted = wanted.max(server.saturating_add(half));
        }
        self.clock.aim(now, wanted);
    }

    /// How far the pilot's own ship is shown behind the clock, in parts of a tick.
    #[inline]
    pub(super) fn delay(&self, now: Time) -> i64 {
        if self.shared.is_some() { local(now) - self.delay.read(now) } else { 0 }
    }

    /// The time that all screens show, under a shared delay.
    pub(super) fn screen(&self) -> Option<Clock> {
        self.shared.map(|(_, screen)| screen)
    }

    /// A datagram leaves when the clock reads one tick less than its newest, which is the margin. The report does not
    /// depend on how the clock was set when the datagram left, so there is no feedback to oscillate.
    fn note(&mut self, now: Time, arrival: Arrival) {
        self.early = arrival.early.parts();
        if let Some(age) = self.sent.iter().position(|&(tick, _)| Arrival::name(tick) == arrival.datagram) {
            let (newest, left) = self.sent[age];
            self.wanted = self.needed.add(now, Moment::from(newest) + -self.early - local(left));
            // No later report is of an earlier datagram.
            self.sent.truncate(age + 1);
        }
    }
}
