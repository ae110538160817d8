//! Time passes in windows, each no longer than the least delay. Nothing that is sent in one arrives within it, so
//! the hosts can run it in any order and on any thread, and each has all its events at once while it is in the cache.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use beltfire_net::{Forecast, Node, Time};
use rayon::prelude::*;

use crate::calendar::{Calendar, Sack};
use crate::host::Host;
use crate::internet::Internet;
use crate::packet::Packet;
use crate::worker::Worker;

/// A run that stops inside a window posts the rest of its packets again, so long windows do not pay.
const LONGEST: Duration = Duration::from_millis(20);
/// A window with fewer hosts to visit is not worth waking a thread for.
const WORTH_SHARING: usize = 8;
/// The bounds on the visits of a batch.
const BATCH: (usize, usize) = (2, 256);

/// A host that has something to do in a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub host: u32,
    /// Its part of the window's `order`.
    packets: (u32, u32),
}

/// The packets of the open window.
#[derive(Debug, Default)]
pub(crate) struct Window {
    /// Its last microsecond.
    pub last: Time,
    sacks: Vec<Sack>,
    /// The packets by receiver. Each is a sack's number and a place in that sack.
    order: Vec<u32>,
}

impl Window {
    #[inline]
    pub(crate) fn packet(&self, index: u32) -> (&Packet, &[u8]) {
        let sack = &self.sacks[index as usize / Sack::PACKETS];
        let packet = &sack.packets[index as usize % Sack::PACKETS];
        (packet, &sack.bytes[packet.span()])
    }

    #[inline]
    pub(crate) fn prefetch(&self, index: u32) {
        Forecast::fetch(&self.sacks[index as usize / Sack::PACKETS].packets[index as usize % Sack::PACKETS]);
    }

    /// Those of a visit and of all later ones.
    pub(crate) fn packets_from(&self, visit: &Visit) -> &[u32] {
        &self.order[visit.packets.0 as usize..]
    }

    #[inline]
    pub(crate) fn packets_of(&self, visit: &Visit) -> &[u32] {
        &self.order[visit.packets.0 as usize..visit.packets.1 as usize]
    }
}

/// Some visits, with the hosts from `first` on that they are to.
pub(crate) struct Batch<'a, N> {
    pub visits: &'a [Visit],
    pub first: u32,
    pub hosts: &'a mut [Host<N>],
    pub timers: &'a mut [Time],
}

impl<N> Batch<'_, N> {
    /// Takes the next part for one of so many threads. The parts shrink, so that the threads finish together.
    fn split_off(&mut self, threads: usize) -> Option<Self> {
        let share = if threads == 1 { BATCH.1 } else { self.visits.len() / (2 * threads) };
        let visits = self.visits.split_off(..share.clamp(BATCH.0, BATCH.1).min(self.visits.len()))?;
        let end = visits.last()?.host + 1;
        let first = std::mem::replace(&mut self.first, end);
        let span = ..(end - first) as usize;
        Some(Self {
            visits,
            first,
            hosts: self.hosts.split_off_mut(span)?,
            timers: self.timers.split_off_mut(span)?,
        })
    }
}

/// The hosts and their future.
pub(crate) struct Schedule<N> {
    pub hosts: Vec<Host<N>>,
    /// By host: when it is next to be woken.
    pub timers: Vec<Time>,
    pub workers: Vec<Worker>,
    window_us: u64,
    window: Window,
    visits: Vec<Visit>,
    /// For sorting: each packet's receiver, and each host's place in the order.
    addressed: Vec<(u32, u32)>,
    places: Vec<u32>,
}

impl<N: Node> Schedule<N> {
    pub(crate) fn new(least_delay: Duration, threads: usize) -> Self {
        let window_us = least_delay.min(LONGEST).as_micros() as u64;
        let workers = (0..threads).map(|owner| Worker::new(Calendar::new(owner, window_us))).collect();
        let (hosts, timers, window, visits, addressed, places) = Default::default();
        Self { hosts, timers, workers, window_us, window, visits, addressed, places }
    }

    /// When the next thing happens, unless that is after `end`.
    pub(crate) fn next_event(&self, now: Time, end: Time) -> Option<Time> {
        let timer = self.timers.iter().copied().min().unwrap_or(Time::MAX);
        let first =
            self.workers.iter().fold(timer, |first, worker| worker.calendar.first_arrival(now, first));
        (first <= end && first < Time::MAX).then_some(first)
    }

    /// Runs every event from `first` up to and including `end`. With several workers, call it inside their pool.
    pub(crate) fn run(&mut self, internet: &Internet, first: Time, end: Time) {
        let mut next = Some(first);
        while let Some(first) = next {
            let last =
                (first.as_micros() - first.as_micros() % self.window_us).saturating_add(self.window_us - 1);
            self.open(Time::from_micros(last.min(u64::MAX - 1)).min(end));
            self.visit_all(internet);
            for sack in self.window.sacks.drain(..) {
                self.workers[sack.owner].calendar.give_back(sack);
            }
            next = self.next_event(self.window.last, end);
        }
    }

    /// Sorts the packets that arrive by `last` by their receivers, and lists the hosts to visit.
    fn open(&mut self, last: Time) {
        let Self { window, workers, addressed, places, visits, .. } = self;
        window.last = last;
        workers.iter_mut().for_each(|worker| worker.calendar.take(last, &mut window.sacks));
        addressed.clear();
        places.clear();
        places.resize(self.timers.len(), 0);
        for (sack, first) in window.sacks.iter().zip((0..).step_by(Sack::PACKETS)) {
            for (index, packet) in (first..).zip(&sack.packets) {
                if packet.time <= last {
                    places[packet.to.index()] += 1;
                    addressed.push((packet.to.0, index));
                } else {
                    workers[sack.owner].calendar.post(packet, &sack.bytes[packet.span()]);
                }
            }
        }
        visits.clear();
        let mut end = 0;
        for (host, (place, &timer)) in (0..).zip(places.iter_mut().zip(&self.timers)) {
            if *place > 0 || timer <= last {
                let count = std::mem::replace(place, end);
                end += count;
                visits.push(Visit { host, packets: (*place, end) });
            }
        }
        window.order.resize(addressed.len(), 0);
        for &(host, index) in addressed.iter() {
            window.order[places[host as usize] as usize] = index;
            places[host as usize] += 1;
        }
    }

    fn visit_all(&mut self, internet: &Internet) {
        let threads = if self.visits.len() < WORTH_SHARING { 1 } else { self.workers.len() };
        let rest = Mutex::new(Batch {
            visits: &self.visits,
            first: 0,
            hosts: &mut self.hosts,
            timers: &mut self.timers,
        });
        let next = || rest.lock().unwrap_or_else(PoisonError::into_inner).split_off(threads);
        let window = &self.window;
        let work = |worker: &mut Worker| {
            std::iter::from_fn(next).for_each(|batch| worker.run(batch, window, internet))
        };
        match &mut self.workers[..threads] {
            [alone] => work(alone),
            workers => workers.par_iter_mut().with_max_len(1).for_each(work),
        }
    }
}
