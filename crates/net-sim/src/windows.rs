//! Time passes in windows, each no longer than the least delay. Nothing that is sent in one arrives within it, so
//! the hosts can run it in any order and on any thread, and each has all its events at once while it is in the cache.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use beltfire_net::{Node, Time};
use rayon::Yield;
use rayon::prelude::*;

use crate::HostId;
use crate::calendar::{Calendar, Sack};
use crate::depot::Depot;
use crate::host::Host;
use crate::internet::Internet;
use crate::spokes::Spoke;
use crate::watch::Watch;
use crate::worker::Worker;

/// A run that stops inside a window posts the rest of its packets again, so long windows do not pay.
const LONGEST: Duration = Duration::from_millis(20);
/// A window with fewer hosts to visit is not worth waking a thread for.
const WORTH_SHARING: usize = 8;
/// The bounds on the visits of a batch.
const BATCH: (usize, usize) = (2, 256);
/// The most while a hub is woken, since any work that it shares out comes first.
const BATCH_BESIDE_A_HUB: usize = 16;
/// While a hub is woken, the spokes that are due this soon are run too, so that the other threads have work.
const BESIDE_A_HUB: Duration = Duration::from_millis(8);

/// A host that has something to do in a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub host: u32,
    /// How far it is run.
    pub until: Time,
    /// Its part of the window's `order`.
    packets: (u32, u32),
    is_hub: bool,
}

/// The packets of the open window.
#[derive(Debug, Default)]
pub(crate) struct Window {
    pub depot: Depot,
    /// Their indices in the depot, by receiver.
    order: Vec<u32>,
}

impl Window {
    /// Those of a visit and of all later ones.
    pub(crate) fn packets_from(&self, visit: &Visit) -> &[u32] {
        &self.order[visit.packets.0 as usize..]
    }

    #[inline]
    pub(crate) fn packets_of(&self, visit: &Visit) -> &[u32] {
        &self.order[visit.packets.0 as usize..visit.packets.1 as usize]
    }
}

/// Some visits, with the hosts from `first` on that they are to, and the notes on those that have any.
pub(crate) struct Batch<'a, N, T> {
    pub visits: &'a [Visit],
    pub first: u32,
    pub hosts: &'a mut [Host<N>],
    pub timers: &'a mut [Time],
    pub notes: &'a mut [T],
}

impl<N, T> Batch<'_, N, T> {
    /// Takes the next part for one of so many threads. The parts shrink, so that the threads finish together, and a hub
    /// has one to itself.
    fn split_off(&mut self, threads: usize, most: usize) -> Option<Self> {
        let share = if threads == 1 { most } else { self.visits.len() / (2 * threads) };
        let share = if self.visits.first()?.is_hub { 1 } else { share.clamp(BATCH.0, most) };
        let visits = self.visits.split_off(..share.min(self.visits.len()))?;
        let end = visits.last()?.host + 1;
        let first = std::mem::replace(&mut self.first, end);
        let span = ..(end - first) as usize;
        Some(Self {
            visits,
            first,
            hosts: self.hosts.split_off_mut(span)?,
            timers: self.timers.split_off_mut(span)?,
            notes: self.notes.split_off_mut(..span.end.min(self.notes.len()))?,
        })
    }
}

/// The hosts and their future.
pub(crate) struct Schedule<N> {
    pub hosts: Vec<Host<N>>,
    /// By host: when it is next to be woken. [`Self::review`] must follow a change.
    pub timers: Vec<Time>,
    pub workers: Vec<Worker>,
    /// By host. It ends at the last spoke.
    spokes: Vec<Option<Spoke>>,
    hubs: Vec<HostId>,
    /// By host: a time in the last window that can visit it, for its timer or a spoke's packets.
    dues: Vec<Time>,
    /// The spokes that are due by then have been run.
    soon: Time,
    window_us: u64,
    window: Window,
    visits: Vec<Visit>,
    sacks: Vec<Sack>,
    /// For sorting: each packet's receiver, and each host's place in the order.
    addressed: Vec<(u32, u32)>,
    places: Vec<u32>,
}

impl<N: Node> Schedule<N> {
    pub(crate) fn new(least_delay: Duration, threads: usize) -> Self {
        let window_us = least_delay.min(LONGEST).as_micros() as u64;
        let workers = (0..threads).map(|owner| Worker::new(Calendar::new(owner, window_us))).collect();
        let (hosts, timers, spokes, hubs, dues, window, visits, sacks, addressed, places) =
            Default::default();
        Self {
            hosts,
            timers,
            workers,
            spokes,
            hubs,
            dues,
            soon: Time::ZERO,
            window_us,
            window,
            visits,
            sacks,
            addressed,
            places,
        }
    }

    /// Adds the host that was listed last.
    pub(crate) fn add(&mut self, host: Host<N>, internet: &Internet) {
        let id = host.endpoint.port.host;
        if let Some(hub) = internet.listing(id).hub {
            self.spokes.resize_with(id.index(), || None);
            self.spokes.push(Some(Spoke::new(internet, [id, hub], self.window_us)));
            if let Err(place) = self.hubs.binary_search(&hub) {
                self.hubs.insert(place, hub);
            }
        }
        self.hosts.push(host);
        self.timers.push(Time::MAX);
        self.dues.push(Time::MAX);
        self.places.push(0);
    }

    #[inline]
    pub(crate) fn review(&mut self, host: usize) {
        let (timer, spoke) = (self.timers[host], self.spokes.get(host).and_then(Option::as_ref));
        self.dues[host] = spoke.map_or(timer, |spoke| spoke.due(spoke.next_event(timer)));
    }

    /// Runs every event from `now` up to and including `end`. With several workers, call it inside their pool.
    pub(crate) fn run<T: Send>(
        &mut self,
        internet: &Internet,
        [mut now, end]: [Time; 2],
        (watch, notes): (&Watch<'_, N, T>, &mut [T]),
    ) {
        let end = end.min(Time::from_micros(u64::MAX - 1));
        while let Some(first) = self.next_due(now).filter(|&first| first <= end) {
            let start = first.as_micros() - first.as_micros() % self.window_us;
            now = Time::from_micros(start.saturating_add(self.window_us - 1)).min(end);
            self.open([first, now], end);
            self.visit_all(internet, watch, notes);
        }
        // What is left for spokes to do can reach no hub by the end.
        self.visits.clear();
        (0..self.spokes.len()).for_each(|host| self.call_on_spoke(host, end));
        self.visit_all(internet, watch, notes);
    }

    /// Whether [`Self::run`] may have anything to do.
    pub(crate) fn has_work(&mut self, now: Time, end: Time) -> bool {
        !self.spokes.is_empty() || self.next_due(now).is_some_and(|first| first <= end)
    }

    /// Hands spokes their packets, and says when the next window has to start.
    fn next_due(&mut self, now: Time) -> Option<Time> {
        let Self { window, workers, spokes, dues, sacks, .. } = self;
        workers.iter_mut().for_each(|worker| worker.calendar.take_for_spokes(sacks));
        for sack in sacks.drain(..) {
            window.depot.shelve(sack, |index, packet, _| {
                let (spoke, due) = (&mut spokes[packet.to.index()], &mut dues[packet.to.index()]);
                let spoke = spoke.as_mut().expect("the packet is for a spoke");
                spoke.post(packet.time, index);
                *due = spoke.due(packet.time).min(*due);
                true
            });
        }
        let due = dues.iter().copied().min()?;
        Some(workers.iter().fold(due, |first, worker| worker.calendar.first_arrival(now, first)))
    }

    /// Sorts the packets that arrive by `last` by their receivers, and lists the hosts to visit.
    fn open(&mut self, [first, last]: [Time; 2], end: Time) {
        let Self { window, workers, addressed, places, sacks, .. } = self;
        workers.iter_mut().for_each(|worker| worker.calendar.take(last, sacks));
        addressed.clear();
        for sack in sacks.drain(..) {
            let calendar = &mut workers[sack.owner].calendar;
            let unwanted = window.depot.shelve(sack, |index, packet, bytes| {
                if packet.time <= last {
                    places[packet.to.index()] += 1;
                    addressed.push((packet.to.0, index));
                } else {
                    calendar.post(packet, bytes);
                }
                packet.time <= last
            });
            unwanted.into_iter().for_each(|sack| calendar.give_back(sack));
        }
        let is_shared =
            self.workers.len() > 1 && self.hubs.iter().any(|hub| self.timers[hub.index()] <= last);
        // Some spokes are always left to run beside a hub that only takes in packets.
        let creep = Duration::from_micros(self.window_us / 2);
        self.soon = (self.soon + creep).clamp(last + BESIDE_A_HUB * is_shared.into(), last + BESIDE_A_HUB);
        let soon = self.soon;
        self.visits.clear();
        for host in 0..self.hosts.len() {
            if self.places[host] == 0 && self.dues[host] > soon {
                continue;
            } else if let Some(Some(spoke)) = self.spokes.get(host) {
                self.call_on_spoke(host, spoke.horizon(first).min(end));
            } else if self.places[host] > 0 || self.dues[host] <= last {
                let start = self.window.order.len() as u32;
                let packets = (start, start + std::mem::replace(&mut self.places[host], start));
                self.window.order.resize(packets.1 as usize, 0);
                let is_hub = self.hubs.binary_search(&HostId(host as u32)).is_ok();
                self.visits.push(Visit { host: host as u32, until: last, packets, is_hub });
            }
        }
        for &(host, index) in &self.addressed {
            self.window.order[self.places[host as usize] as usize] = index;
            self.places[host as usize] += 1;
        }
    }

    /// Lists a visit, if the host is a spoke and has something to do by then.
    #[inline]
    fn call_on_spoke(&mut self, host: usize, until: Time) {
        let (order, timer) = (&mut self.window.order, self.timers[host]);
        if let Some(spoke) = self.spokes[host].as_mut().filter(|spoke| spoke.next_event(timer) <= until) {
            let start = order.len() as u32;
            spoke.collect(until, order);
            self.visits.push(Visit {
                host: host as u32,
                until,
                packets: (start, order.len() as u32),
                is_hub: false,
            });
        }
    }

    fn visit_all<T: Send>(&mut self, internet: &Internet, watch: &Watch<'_, N, T>, notes: &mut [T]) {
        let threads = if self.visits.len() < WORTH_SHARING { 1 } else { self.workers.len() };
        let is_waking = |visit: &Visit| visit.is_hub && self.timers[visit.host as usize] <= visit.until;
        let is_helping = threads > 1 && self.visits.first().is_some_and(is_waking);
        let rest = Mutex::new(Batch {
            visits: &self.visits,
            first: 0,
            hosts: &mut self.hosts,
            timers: &mut self.timers,
            notes,
        });
        let next = || {
            let most = if is_helping { BATCH_BESIDE_A_HUB } else { BATCH.1 };
            rest.lock().unwrap_or_else(PoisonError::into_inner).split_off(threads, most)
        };
        let window = &self.window;
        let work = |worker: &mut Worker| {
            while let Some(batch) = next() {
                worker.run(batch, window, internet, watch);
                while is_helping && rayon::yield_now() == Some(Yield::Executed) {}
            }
        };
        match &mut self.workers[..threads] {
            [alone] => work(alone),
            workers => workers.par_iter_mut().with_max_len(1).for_each(work),
        }
        for index in 0..self.visits.len() {
            let host = self.visits[index].host as usize;
            self.places[host] = 0;
            self.review(host);
        }
        let Window { depot, order } = &mut self.window;
        for sack in order.drain(..).filter_map(|index| depot.release(index)) {
            self.workers[sack.owner].calendar.give_back(sack);
        }
    }
}
