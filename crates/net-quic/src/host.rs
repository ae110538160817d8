//! One host: a node, its clock and its transport.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use beltfire_net::{Event, Forecast, Link, Node, Outbox, Time};

use crate::endpoint::{Endpoint, Notice};
use crate::socket::{Batch, Packet};

/// Reading a socket may hold up a wake-up by as long as the last one took, within these bounds. So a flood cannot
/// starve the node, and a node that is always behind still hears its links.
const MIN_READING: Duration = Duration::from_millis(1);
const MAX_READING: Duration = Duration::from_millis(20);

pub(crate) struct Host<N> {
    pub node: N,
    pub endpoint: Endpoint,
    /// Whether it is listed as having packets to read.
    pub is_readable: bool,
    origin: Instant,
    /// When the node was last woken, and how long that took.
    last_wake: Option<(Instant, Duration)>,
}

impl<N: Node> Host<N> {
    pub(crate) fn new(node: N, endpoint: Endpoint) -> Self {
        Self { node, endpoint, is_readable: false, origin: Instant::now(), last_wake: None }
    }

    pub(crate) fn time(&self) -> Time {
        Time::ZERO + self.origin.elapsed()
    }

    fn next_wake(&self) -> Option<Instant> {
        let Some((woken, _)) = self.last_wake else { return Some(self.origin) };
        let due = self.origin.checked_add(self.node.next_wake()? - Time::ZERO)?;
        // A node that is always due takes its turn after the others.
        Some(due.max(woken + Duration::from_micros(1)))
    }

    pub(crate) fn next_timer(&self) -> Option<Instant> {
        self.next_wake().into_iter().chain(self.endpoint.next_timer()).min()
    }

    /// Wakes the node if it is due, and then runs the transport's timers, which its datagrams may have made needless.
    pub(crate) fn run_timers(&mut self, out: &mut Outbox) {
        let now = Instant::now();
        if self.next_wake().is_some_and(|due| due <= now) {
            self.wake(out);
        }
        let now = Instant::now();
        while self.endpoint.run_timer(now) {
            self.settle(out);
        }
    }

    fn wake(&mut self, out: &mut Outbox) {
        let started = Instant::now();
        self.node.wake(self.time(), out);
        self.settle(out);
        self.last_wake = Some((started, started.elapsed()));
    }

    /// Wakes a new node, which is the first thing that it must hear.
    pub(crate) fn start(&mut self, out: &mut Outbox) -> Duration {
        if self.last_wake.is_none() {
            self.wake(out);
        }
        self.last_wake.map_or(Duration::ZERO, |(_, took)| took)
    }

    /// Asks for the memory that a datagram or a wake-up will need: more of it the fewer hosts are `before` it.
    pub(crate) fn prefetch(&self, before: usize, link: Option<Link>) {
        match before {
            0 => (1..Forecast::STEPS).for_each(|step| self.node.prefetch(Forecast::new(step, link))),
            1 => {
                self.endpoint.prefetch();
                self.node.prefetch(Forecast::new(0, link));
            }
            _ => Forecast::fetch(self),
        }
    }

    /// Reads the socket and any tunnel for a while, and says whether they may hold more.
    pub(crate) fn read(&mut self, batch: &mut Batch, out: &mut Outbox) -> bool {
        let span = self.start(out).clamp(MIN_READING, MAX_READING);
        self.read_socket(Instant::now() + span, batch, out) | self.read_tunnel(span, out)
    }

    fn read_tunnel(&mut self, span: Duration, out: &mut Outbox) -> bool {
        let mut until = None;
        while let Some((from, bytes)) = self.endpoint.socket.tunnel.as_ref().and_then(|it| it.receive()) {
            let now = Instant::now();
            self.endpoint.receive(now, Packet { from, to: None, bytes: &bytes });
            self.settle(out);
            if now >= *until.get_or_insert(now + span) {
                return true;
            }
        }
        false
    }

    fn read_socket(&mut self, until: Instant, batch: &mut Batch, out: &mut Outbox) -> bool {
        loop {
            match self.endpoint.socket.receive(batch) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return false,
                // Such as a reset, by which some systems report that an earlier packet found no listener.
                Err(_) => self.endpoint.counters.dropped.socket += 1,
            }
            for packet in batch.packets() {
                self.endpoint.receive(Instant::now(), packet);
                self.settle(out);
            }
            if batch.is_last() {
                return false;
            } else if Instant::now() >= until {
                return true;
            }
        }
    }

    /// Carries out the node's requests and tells it what follows, until neither has more to say.
    pub(crate) fn settle(&mut self, out: &mut Outbox) {
        loop {
            if !out.is_empty() {
                let now = Instant::now();
                out.actions().for_each(|action| self.endpoint.perform(now, action));
                out.clear();
            }
            match self.endpoint.notices.pop_front() {
                Some(Notice::Event(event)) => self.node.handle(self.time(), event, out),
                Some(Notice::Datagram(link, bytes)) => {
                    self.node.handle(self.time(), Event::Datagram { link, bytes: &bytes }, out);
                }
                None => return self.endpoint.flush(),
            }
        }
    }
}
