//! The simulation: hosts, faults, and the loop that runs them.

use std::time::Duration;

use beltfire_net::{Contact, Forecast, Key, Node, Outbox, Time};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::clock::Clock;
use crate::crew;
use crate::endpoint::{Endpoint, Port};
use crate::host::Host;
use crate::internet::Internet;
use crate::random::{Purpose, Random};
use crate::watch::{Glance, Watch};
use crate::windows::Schedule;
use crate::{Access, Conditions, Config, Counters, HostConfig, HostId, Latency, Site, Transport};

const MAX_CLOCK_OFFSET: Duration = Duration::from_secs(60 * 24 * 3_600);
/// So many hosts are surveyed at a time.
const SURVEY_BATCH: usize = 32;
/// With fewer hosts, most windows are not shared among threads.
const CROWD: usize = 256;

/// Runs nodes of type `N` in virtual time, which starts at [`Time::ZERO`].
///
/// Between calls to [`run_until`](Self::run_until), nodes can be read and changed, hosts added and faults made.
/// Methods panic if given a [`HostId`] from another simulation.
pub struct Simulation<N> {
    seed: u64,
    now: Time,
    internet: Internet,
    schedule: Schedule<N>,
    /// `None` on one thread.
    pool: Option<ThreadPool>,
    /// Hosts whose timers have to be set again.
    touched: Vec<HostId>,
    partitions: u32,
}

impl<N: Node> Simulation<N> {
    /// A simulation with no hosts. If the system refuses to start threads, it runs on the caller's.
    pub fn new(config: Config) -> Self {
        let pool = crew::pool(config.threads);
        let threads = pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        Self {
            seed: config.seed,
            now: Time::ZERO,
            schedule: Schedule::new(config.latency.least_delay(), threads),
            internet: Internet::new(config),
            pool,
            touched: Vec::new(),
            partitions: 0,
        }
    }

    /// Adds a host, whose node `build` makes from the host's own contact. It is woken as the next run begins.
    pub fn add_host(&mut self, config: HostConfig, build: impl FnOnce(Contact) -> N) -> HostId {
        let mut random = Random::new(self.seed, Purpose::Host(self.internet.listings.len() as u32));
        let (key, offset) = (Key::from_seed(random.bits()), random.up_to(MAX_CLOCK_OFFSET));

        let offset = Time::ZERO + config.clock_offset.unwrap_or(offset);
        let clock = Clock::new(offset.as_micros(), config.drift_ppm);
        let id = self.internet.add(config.key.unwrap_or(key), config, self.seed);
        let host = Host::new(build(self.internet.contact(id)), clock, Endpoint::new(Port::new(id, random)));
        self.schedule.add(host, &self.internet);
        self.touched.push(id);
        id
    }

    /// Runs every event up to and including the true time `end`. How a run is cut into calls changes nothing.
    pub fn run_until(&mut self, end: Time) {
        self.run_watched(end, &[], &mut [(); 0], |(), _| {});
    }

    /// The same, and looks at each node at each of these true times, which are in order, from now to the end. `look` gets
    /// the host's place in `notes`; hosts beyond their end are left out.
    ///
    /// It panics if the times are not so.
    ///
    /// It sees what a [survey](Self::survey) at each time would, but hosts do not wait for each other, so it is faster.
    pub fn run_watched<T: Send>(
        &mut self,
        end: Time,
        times: &[Time],
        notes: &mut [T],
        look: impl Fn(&mut T, Glance<'_, N>) + Sync,
    ) {
        let all = [&[self.now], times, &[end]];
        assert!(
            times.is_empty() || all.into_iter().flatten().is_sorted(),
            "the times are in order, from now to the end"
        );
        let (Self { schedule, internet, pool, now, touched, .. }, watch) =
            (&mut *self, Watch { times, look: &look });
        for host in touched.drain(..).map(HostId::index) {
            schedule.timers[host] = schedule.hosts[host].next_timer().max(*now);
            schedule.review(host);
        }
        let (has_work, is_crowded) = (schedule.has_work(*now, end), schedule.hosts.len() >= CROWD);
        let mut run = || schedule.run(internet, [*now, end], (&watch, notes));
        match pool {
            _ if !has_work => {}
            None => run(),
            Some(pool) if is_crowded => crew::keep_awake(pool, run),
            Some(pool) => pool.install(run),
        }
        self.now = self.now.max(end);
        if !times.is_empty() {
            let is_owed = |host: &Host<N>| host.looks < times.len();
            self.tour(notes, is_owed, |host, note| watch.before(Time::MAX, host, &mut Some(note)));
            self.schedule.hosts.iter_mut().for_each(|host| host.looks = 0);
        }
    }

    /// Runs on for that long.
    pub fn run_for(&mut self, duration: Duration) {
        self.run_until(self.now + duration);
    }

    /// The true time, which no node knows.
    pub fn now(&self) -> Time {
        self.now
    }

    /// What a host's clock reads now.
    pub fn local_time(&self, host: HostId) -> Time {
        self.host(host).clock.read(self.now)
    }

    /// The true time at which a host's clock first reads `local`.
    pub fn true_time(&self, host: HostId, local: Time) -> Time {
        self.host(host).clock.when(local)
    }

    /// Every host, the crashed ones too.
    pub fn hosts(&self) -> impl ExactSizeIterator<Item = HostId> + use<N> {
        (0..self.internet.listings.len() as u32).map(HostId)
    }

    /// A host's node.
    pub fn node(&self, host: HostId) -> &N {
        &self.host(host).node
    }

    /// A host's node, to change. It is asked for its next wake-up again before the run goes on.
    pub fn node_mut(&mut self, host: HostId) -> &mut N {
        &mut self.touch(host).node
    }

    /// Calls `action` with a host's node, its local time and an outbox, and carries out what it asks.
    pub fn with_node<R>(&mut self, host: HostId, action: impl FnOnce(&mut N, Time, &mut Outbox) -> R) -> R {
        let Schedule { hosts, timers, workers, .. } = &mut self.schedule;
        let (state, timer) = (&mut hosts[host.index()], &mut timers[host.index()]);
        let result = workers[0].act(state, timer, self.now, &self.internet, |host, cx, out| {
            action(&mut host.node, host.clock.read(cx.now), out)
        });
        self.schedule.review(host.index());
        result
    }

    /// Reads the nodes on all of the simulation's threads. `look` gets each host's place in `notes`, the host, its node
    /// and its local time. Hosts beyond the end of `notes` are left out.
    pub fn survey<T: Send>(&mut self, notes: &mut [T], look: impl Fn(&mut T, HostId, &N, Time) + Sync) {
        let now = self.now;
        self.tour(
            notes,
            |_| true,
            |host, note| look(note, host.endpoint.port.host, &host.node, host.clock.read(now)),
        );
    }

    /// Calls on each host that has a note, on all threads. The nodes that it `will_read` are fetched early.
    fn tour<T: Send>(
        &mut self,
        notes: &mut [T],
        will_read: impl Fn(&Host<N>) -> bool + Sync,
        call: impl Fn(&mut Host<N>, &mut T) + Sync,
    ) {
        let tour = |(hosts, notes): (&mut [Host<N>], &mut [T])| {
            for (index, note) in notes.iter_mut().enumerate().take(hosts.len()) {
                hosts.get(index + 6).into_iter().for_each(Host::prefetch);
                let soon = hosts.get(index + 3).filter(|host| will_read(host));
                soon.into_iter().for_each(|host| host.node.prefetch(Forecast::new(0, None)));
                call(&mut hosts[index], note);
            }
        };
        let hosts = &mut self.schedule.hosts;
        match self.pool.as_ref().filter(|_| notes.len() > SURVEY_BATCH) {
            None => tour((hosts, notes)),
            Some(pool) => pool.install(|| {
                let batches = hosts.par_chunks_mut(SURVEY_BATCH).zip(notes.par_chunks_mut(SURVEY_BATCH));
                batches.with_max_len(1).for_each(tour);
            }),
        }
    }

    /// How to connect to a host.
    pub fn contact(&self, host: HostId) -> Contact {
        self.internet.contact(host)
    }

    /// The newest host with that key.
    pub fn host_of(&self, key: &Key) -> Option<HostId> {
        self.internet.newest_holder(key)
    }

    /// Where a host is.
    pub fn site(&self, host: HostId) -> Site {
        self.internet.listing(host).site
    }

    /// The latency model.
    pub fn latency(&self) -> &Latency {
        &self.internet.latency
    }

    pub(crate) fn transport(&self) -> Transport {
        self.internet.transport
    }

    /// What a host has sent and received so far.
    pub fn counters(&self, host: HostId) -> &Counters {
        &self.host(host).endpoint.port.counters
    }

    /// The other end of each link that a host has open.
    pub fn links(&self, host: HostId) -> impl Iterator<Item = HostId> {
        self.host(host).endpoint.peers()
    }

    /// Whether a host has not crashed.
    pub fn is_alive(&self, host: HostId) -> bool {
        self.host(host).is_alive
    }

    /// Whether a host is alive and not frozen.
    pub(crate) fn is_running(&self, host: HostId) -> bool {
        self.is_alive(host) && self.host(host).frozen_until <= self.now
    }

    /// Changes what happens to packets that are sent from now on.
    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.internet.conditions = conditions;
    }

    /// Changes a host's access link, whose rates take the place of any traces. Both ends of its links hear of their new budgets.
    pub fn set_access(&mut self, host: HostId, access: Access) {
        self.internet.listings[host.index()].set_access(access);
        for affected in self.links(host).chain([host]).collect::<Vec<_>>() {
            self.touch(affected).endpoint.sweep_soon();
        }
    }

    /// Stops a host without a word to its peers. Its node and counters can still be read.
    pub fn crash(&mut self, host: HostId) {
        let host = self.touch(host);
        host.is_alive = false;
        host.endpoint.crash();
    }

    /// Crashes a host if it is alive, and starts a new node there under the same key and address.
    pub fn restart(&mut self, host: HostId, build: impl FnOnce(Contact) -> N) {
        let node = build(self.contact(host));
        self.touch(host).restart(node);
    }

    /// Stops a host for a while. Its clock runs on, and the first 256 packets wait for it.
    pub fn freeze(&mut self, host: HostId, duration: Duration) {
        let until = self.now + duration;
        let host = self.touch(host);
        host.frozen_until = host.frozen_until.max(until);
        host.held = 0;
    }

    /// Cuts these hosts off from all others, those added later too. Packets in flight still arrive.
    pub fn partition(&mut self, hosts: &[HostId]) {
        self.partitions += 1;
        for host in hosts {
            (self.internet.listings[host.index()].side, self.internet.is_uniform) = (self.partitions, false);
        }
    }

    /// Ends every partition.
    pub fn heal(&mut self) {
        self.internet.listings.iter_mut().for_each(|listing| listing.side = 0);
        self.internet.is_uniform = self.internet.listings.iter().all(|listing| listing.line.is_none());
    }

    fn host(&self, host: HostId) -> &Host<N> {
        &self.schedule.hosts[host.index()]
    }

    fn touch(&mut self, host: HostId) -> &mut Host<N> {
        if self.touched.last() != Some(&host) {
            self.touched.push(host);
        }
        &mut self.schedule.hosts[host.index()]
    }
}
