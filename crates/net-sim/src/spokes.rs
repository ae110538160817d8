//! A *spoke* is a host that has links with one other alone, its [hub](crate::HostConfig::hub).
//!
//! It need not keep step with the windows. It can fall behind until what it sends is due at the hub, and then run ahead
//! as far as the hub's next packet could arrive. So it is visited once in a round trip.

use beltfire_net::Time;
use smallvec::SmallVec;

use crate::HostId;
use crate::internet::Internet;

#[derive(Debug)]
pub(crate) struct Spoke {
    /// In microseconds: how long an event can wait, and how far it can run beyond the hub's next event.
    slack: u64,
    lead: u64,
    /// The packets that wait for it, each with its time and its index in the depot.
    mail: SmallVec<[(Time, u32); 6]>,
}

impl Spoke {
    pub(crate) fn new(internet: &Internet, [host, hub]: [HostId; 2], window_us: u64) -> Self {
        let micros = |from, to| internet.delay(from, to).as_micros().min(u32::MAX.into()) as u64;
        Self { slack: micros(host, hub) - window_us, lead: micros(hub, host) - 1, mail: SmallVec::new() }
    }

    /// When the next thing happens to it, given its timer.
    #[inline]
    pub(crate) fn next_event(&self, timer: Time) -> Time {
        self.mail.iter().fold(timer, |first, &(time, _)| first.min(time))
    }

    /// An event has to be run in the window that holds this time, or sooner.
    #[inline]
    pub(crate) fn due(&self, event: Time) -> Time {
        Time::from_micros(event.as_micros().saturating_add(self.slack))
    }

    /// How far it can run, if the hub does nothing before `first`.
    #[inline]
    pub(crate) fn horizon(&self, first: Time) -> Time {
        Time::from_micros(first.as_micros().saturating_add(self.lead))
    }

    #[inline]
    pub(crate) fn post(&mut self, time: Time, index: u32) {
        self.mail.push((time, index));
    }

    /// Moves the packets that arrive by `until` to the end of a list.
    #[inline]
    pub(crate) fn collect(&mut self, until: Time, packets: &mut Vec<u32>) {
        self.mail.retain(|&mut (time, index)| {
            packets.extend((time <= until).then_some(index));
            time > until
        });
    }
}
