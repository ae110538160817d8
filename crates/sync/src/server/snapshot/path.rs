//! What acknowledgements show of the path to one client, a quarter of a second at a time.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_net::{Connection, Forecast, Time};

use crate::vitals::wire_bytes;

const PERIOD: Duration = Duration::from_millis(250);
const MAX_MARKS: usize = 256;

/// One period. Times are in seconds, and rates in bytes a second on the wire.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub(super) sent: f32,
    /// How fast the acknowledgements moved on through what had been sent, lost or not.
    pub(super) passed: f32,
    /// The bytes that they have not reached yet.
    pub(super) in_flight: f32,
    /// The least round trip, which leaves out jitter, and by how much the greatest exceeded it.
    pub(super) rtt: f32,
    pub(super) spread: f32,
    pub(super) loss: f32,
}

#[derive(Debug)]
pub(super) struct Path {
    /// The datagrams and bytes sent before each snapshot that has not been passed yet.
    marks: VecDeque<(u64, u64)>,
    passed: u64,
    /// When the period began, and the bytes sent and passed by then.
    start: (Time, u64, u64),
    least_and_greatest: Option<(f32, f32)>,
}

impl Path {
    pub(super) fn new(now: Time) -> Self {
        Self { marks: VecDeque::new(), passed: 0, start: (now, 0, 0), least_and_greatest: None }
    }

    pub(super) fn prefetch(&self) {
        self.marks.front().into_iter().chain(self.marks.back()).for_each(Forecast::fetch);
    }

    /// Looks at the connection before a snapshot, and gives a reading if a period has ended.
    pub(super) fn watch(&mut self, now: Time, connection: &Connection) -> Option<Reading> {
        let (sent, acknowledged) = (wire_bytes(connection.sent()), connection.newest_acknowledged());
        self.marks.truncate(MAX_MARKS - 1);
        self.marks.push_back((connection.sent().0, sent));
        while let Some((_, bytes)) = self.marks.pop_front_if(|&mut (datagrams, _)| datagrams <= acknowledged)
        {
            self.passed = bytes;
        }
        let rtt = connection.latest_rtt()?.as_secs_f32();
        let (least, greatest) = self.least_and_greatest.take().unwrap_or((rtt, rtt));
        let (least, greatest) = (least.min(rtt), greatest.max(rtt));
        if now - self.start.0 < PERIOD {
            self.least_and_greatest = Some((least, greatest));
            return None;
        }
        let (since, was_sent, had_passed) = std::mem::replace(&mut self.start, (now, sent, self.passed));
        let per_second = |bytes: u64| bytes as f32 / (now - since).as_secs_f32();
        Some(Reading {
            sent: per_second(sent - was_sent),
            passed: per_second(self.passed - had_passed),
            in_flight: (sent - self.passed) as f32,
            rtt: least,
            spread: greatest - least,
            loss: connection.loss(),
        })
    }
}
