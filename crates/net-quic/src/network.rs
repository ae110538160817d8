//! The hosts, and the loop that runs them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use beltfire_net::{Contact, Link, Node, Outbox, Time};
use bytes::Bytes;
use mio::{Events, Interest, Poll, Token};

use crate::agenda::Agenda;
use crate::bell::Bell;
use crate::endpoint::Endpoint;
use crate::host::Host;
use crate::socket::Batch;
use crate::{Config, Counters, Error, Failure, MAX_STATUS, Waker};

const WAKER: Token = Token(usize::MAX);
/// The operating system waits for sockets in whole milliseconds, so the rest of a wait is slept. No sleep is
/// shorter than this, which lets close timers share one.
const MIN_SLEEP: Duration = Duration::from_micros(200);
const MAX_WAIT: Duration = Duration::from_secs(3_600);
const KNOWN: &str = "the host is in this network";

/// Names a host of a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HostId(usize);

impl HostId {
    /// How many hosts were added before it.
    pub const fn index(self) -> usize {
        self.0
    }
}

/// Runs nodes of type `N` on real sockets, on the calling thread.
///
/// Nothing happens between calls to [`run_for`](Self::run_for), when nodes can be read and changed, and hosts added
/// and removed. Dropping it tells nobody, like a crash; [`shutdown`](Self::shutdown) does. Methods panic if given
/// a [`HostId`] that is not, or no longer, in this network.
pub struct Network<N> {
    poll: Poll,
    events: Events,
    waker: Waker,
    hosts: BTreeMap<HostId, Box<Host<N>>>,
    added: usize,
    timers: Agenda<HostId>,
    /// Hosts whose timers may have changed.
    touched: BTreeSet<HostId>,
    readable: Vec<HostId>,
    batch: Batch,
    out: Outbox,
    busy: Duration,
}

impl<N: Node> Network<N> {
    /// A network with no hosts.
    pub fn new() -> Result<Self, Error> {
        let poll = Poll::new().map_err(Error::Poll)?;
        let waker = Waker(Bell::new(mio::Waker::new(poll.registry(), WAKER).map_err(Error::Poll)?));
        let (hosts, added, touched, readable, out, busy) = Default::default();
        let (events, timers, batch) = (Events::with_capacity(1_024), Agenda::new(), Batch::new());
        Ok(Self { poll, events, waker, hosts, added, timers, touched, readable, batch, out, busy })
    }

    /// Binds a socket and adds a host, whose node `build` makes from the host's own contact. It is woken as the
    /// next run begins.
    pub fn add_host(&mut self, config: Config, build: impl FnOnce(Contact) -> N) -> Result<HostId, Error> {
        let (id, bell) = (HostId(self.added), self.waker.0.clone());
        let mut endpoint = Endpoint::new(&config, Box::new(move || bell.call(id)))?;
        self.poll
            .registry()
            .register(&mut endpoint.socket.io, Token(id.0), Interest::READABLE)
            .map_err(Error::Poll)?;
        let node = build(endpoint.contact());
        self.hosts.insert(id, Box::new(Host::new(node, endpoint)));
        self.touched.insert(id);
        self.added += 1;
        Ok(id)
    }

    /// Runs for that long, or until a [`Waker`] is used. Even in no time, it reads the sockets and does what is due.
    pub fn run_for(&mut self, duration: Duration) {
        let started = Instant::now();
        while !self.turn(duration.saturating_sub(started.elapsed())) && started.elapsed() < duration {}
    }

    /// Waits at most `limit` for something to happen, deals with it, and says whether the waker was used.
    pub(crate) fn turn(&mut self, limit: Duration) -> bool {
        self.rearm();
        let is_woken = self.wait(limit);
        let started = Instant::now();
        let mut ids = std::mem::take(&mut self.readable);
        for (index, &id) in ids.iter().enumerate() {
            self.foresee(&ids[index..], Some(Link::new(0)));
            let Some(host) = self.hosts.get_mut(&id) else { continue };
            host.is_readable = host.read(&mut self.batch, &mut self.out);
            self.timers.set(id, host.next_timer());
            self.readable.extend(host.is_readable.then_some(id));
        }
        let now = Instant::now();
        ids.clear();
        ids.extend(std::iter::from_fn(|| self.timers.pop_due(now)));
        for (index, &id) in ids.iter().enumerate() {
            self.foresee(&ids[index..], None);
            self.hosts.get_mut(&id).expect(KNOWN).run_timers(&mut self.out);
            self.touched.insert(id);
        }
        self.busy += started.elapsed();
        is_woken
    }

    /// In a swarm, each host is out of the cache by its turn.
    fn foresee(&self, next: &[HostId], link: Option<Link>) {
        for (before, id) in next.iter().enumerate().take(if self.hosts.len() > 1 { 3 } else { 0 }) {
            self.hosts.get(id).into_iter().for_each(|host| host.prefetch(before, link));
        }
    }

    fn rearm(&mut self) {
        while let Some(id) = self.touched.pop_first() {
            self.timers.set(id, self.hosts.get(&id).and_then(|host| host.next_timer()));
        }
    }

    fn wait(&mut self, limit: Duration) -> bool {
        let timer = self.timers.next().map_or(MAX_WAIT, |due| due.saturating_duration_since(Instant::now()));
        let wait = if self.readable.is_empty() { limit.min(timer).min(MAX_WAIT) } else { Duration::ZERO };
        let millis = Duration::from_millis(wait.as_millis() as u64);
        if millis.is_zero() && !wait.is_zero() {
            std::thread::sleep(wait.max(MIN_SLEEP));
        }
        // It fails when a signal interrupts it, and the next turn then waits again.
        self.poll.poll(&mut self.events, Some(millis)).ok();
        let has_rung = self.events.iter().any(|event| event.token() == WAKER);
        let (is_woken, called) = if has_rung { self.waker.0.answer() } else { Default::default() };
        for id in self.events.iter().map(|event| HostId(event.token().0)).chain(called) {
            if self.hosts.get_mut(&id).is_some_and(|host| !std::mem::replace(&mut host.is_readable, true)) {
                self.readable.push(id);
            }
        }
        is_woken
    }

    /// A handle that ends a run early.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// How long runs have so far spent not waiting: on receiving, in nodes, and on sending.
    pub fn busy(&self) -> Duration {
        self.busy
    }

    /// Every host.
    pub fn hosts(&self) -> impl ExactSizeIterator<Item = HostId> + use<N> {
        self.hosts.keys().copied().collect::<Vec<_>>().into_iter()
    }

    /// A host's key and the address that its socket is bound to, which may be a wildcard. If it has a
    /// [relay](Config::relay), this is its contact behind that.
    pub fn contact(&self, host: HostId) -> Contact {
        self.host(host).endpoint.contact()
    }

    /// The address that a host's socket is bound to, whether or not it has a relay.
    pub fn address(&self, host: HostId) -> SocketAddr {
        self.host(host).endpoint.socket.address
    }

    /// Whether a host is linked to its [relay](Config::relay), without which nobody new can find it there. It keeps trying.
    pub fn is_at_relay(&self, host: HostId) -> bool {
        self.host(host).endpoint.socket.tunnel.as_ref().is_some_and(|tunnel| tunnel.is_online())
    }

    /// Those of a host's [`links`](Self::links) whose packets now go through its relay, for want of a direct path.
    pub fn relayed_links(&self, host: HostId) -> impl Iterator<Item = (Link, Contact)> {
        self.host(host).endpoint.socket.tunnel.iter().flat_map(move |tunnel| {
            self.links(host)
                .filter(move |(_, other)| other.is_behind_relay() && tunnel.is_relayed(other.address))
        })
    }

    /// What a host's clock reads now. It started at zero when the host was added.
    pub fn local_time(&self, host: HostId) -> Time {
        self.host(host).time()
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
        self.touched.insert(host);
        let host = self.hosts.get_mut(&host).expect(KNOWN);
        let now = host.time();
        let result = action(&mut host.node, now, &mut self.out);
        host.settle(&mut self.out);
        result
    }

    /// What a host has sent, received and dropped so far.
    pub fn counters(&self, host: HostId) -> &Counters {
        &self.host(host).endpoint.counters
    }

    /// Each link that a host has open, and its other end.
    pub fn links(&self, host: HostId) -> impl Iterator<Item = (Link, Contact)> {
        self.host(host).endpoint.links.iter().map(|(link, open)| (link, open.contact))
    }

    /// Why a host's latest dial failed, or why the other end's transport closed a link. A dial that succeeds
    /// clears it.
    pub fn last_failure(&self, host: HostId) -> Option<Failure> {
        self.host(host).endpoint.failure
    }

    /// Sets what a host tells those who [`query`](crate::query()) it: at most [`MAX_STATUS`] bytes.
    pub fn set_status(&mut self, host: HostId, status: &[u8]) -> Result<(), Error> {
        if status.len() > MAX_STATUS {
            return Err(Error::StatusTooLong(status.len()));
        }
        self.touch(host).endpoint.status = Bytes::copy_from_slice(status);
        Ok(())
    }

    /// Closes every link, so that the other ends know at once, and opens no more. What nodes have already put in
    /// their outboxes is sent first, which takes at most half a second, and a fifth more with a relay. Nodes and counters can still be read.
    pub fn shutdown(&mut self) {
        self.stop(&self.hosts().collect::<Vec<_>>());
    }

    /// Does the same for one host, and then closes its socket and gives back its node.
    pub fn remove_host(&mut self, host: HostId) -> N {
        self.stop(&[host]);
        self.crash(host)
    }

    /// Closes a host's socket without a word to its peers, and gives back its node.
    pub fn crash(&mut self, host: HostId) -> N {
        self.timers.set(host, None);
        let mut host = self.hosts.remove(&host).expect(KNOWN);
        self.poll.registry().deregister(&mut host.endpoint.socket.io).ok();
        host.node
    }

    fn stop(&mut self, hosts: &[HostId]) {
        for &host in hosts {
            self.touch(host).endpoint.stop(Instant::now());
            self.with_node(host, |_, _, _| {});
        }
        let mut was_woken = false;
        while hosts.iter().any(|&host| self.host(host).endpoint.is_closing()) {
            was_woken |= self.turn(MAX_WAIT);
        }
        // All are told before any is waited for.
        let tunnels =
            Vec::from_iter(hosts.iter().filter_map(|&host| self.touch(host).endpoint.socket.tunnel.take()));
        tunnels.iter().for_each(|tunnel| tunnel.finish());
        drop(tunnels);
        if was_woken {
            self.waker.wake();
        }
    }

    fn host(&self, host: HostId) -> &Host<N> {
        self.hosts.get(&host).expect(KNOWN)
    }

    pub(crate) fn touch(&mut self, host: HostId) -> &mut Host<N> {
        self.touched.insert(host);
        self.hosts.get_mut(&host).expect(KNOWN)
    }
}
