//! One machine: a node, its clock and its transport.

use std::time::Duration;

use beltfire_net::{Event, Forecast, Node, Outbox, Time};

use crate::clock::Clock;
use crate::endpoint::{Context, Endpoint};
use crate::packet::Packet;

pub(crate) struct Host<N> {
    pub node: N,
    pub clock: Clock,
    pub endpoint: Endpoint,
    pub is_alive: bool,
    pub frozen_until: Time,
    /// The packets that wait for the end of a freeze.
    pub held: usize,
    /// How many of a watched run's looks it has had.
    pub looks: usize,
    last_woken: Option<Time>,
}

impl<N: Node> Host<N> {
    pub(crate) fn new(node: N, clock: Clock, endpoint: Endpoint) -> Self {
        Self {
            node,
            clock,
            endpoint,
            is_alive: true,
            frozen_until: Time::ZERO,
            held: 0,
            looks: 0,
            last_woken: None,
        }
    }

    pub(crate) fn restart(&mut self, node: N) {
        self.endpoint.crash();
        (self.node, self.is_alive, self.last_woken) = (node, true, None);
        self.frozen_until = Time::ZERO;
    }

    fn next_wake(&self) -> Time {
        let Some(last_woken) = self.last_woken else { return Time::ZERO };
        // Time moves on even if a node always asks to be woken at once.
        let earliest = last_woken + Duration::from_micros(1);
        self.node.next_wake().map_or(Time::MAX, |local| self.clock.when(local).max(earliest))
    }

    pub(crate) fn next_timer(&mut self) -> Time {
        if self.is_alive {
            self.endpoint.next_timer(self.next_wake()).max(self.frozen_until)
        } else {
            Time::MAX
        }
    }

    #[inline]
    pub(crate) fn prefetch(&self) {
        Forecast::fetch(self);
    }

    pub(crate) fn run_timers(&mut self, cx: &mut Context<'_>, out: &mut Outbox) {
        self.endpoint.run_timers(cx);
        self.settle(cx, out);
        if self.next_wake() <= cx.now {
            self.last_woken = Some(cx.now);
            self.node.wake(self.clock.read(cx.now), out);
        }
    }

    #[inline]
    pub(crate) fn receive(&mut self, cx: &mut Context<'_>, out: &mut Outbox, packet: &Packet, bytes: &[u8]) {
        let link = self.endpoint.receive(cx, packet);
        self.settle(cx, out);
        if let Some(link) = link.filter(|&link| self.endpoint.is_open(link)) {
            self.node.handle(self.clock.read(cx.now), Event::Datagram { link, bytes }, out);
        }
    }

    /// Carries out the node's requests and tells it what follows, until neither has more to say.
    #[inline]
    pub(crate) fn settle(&mut self, cx: &mut Context<'_>, out: &mut Outbox) {
        if !out.is_empty() || !cx.notices.is_empty() {
            self.converse(cx, out);
        }
    }

    fn converse(&mut self, cx: &mut Context<'_>, out: &mut Outbox) {
        loop {
            if !out.is_empty() {
                self.endpoint.perform_all(cx, out);
                out.clear();
            }
            let Some(notice) = cx.notices.pop_front() else { return };
            self.node.handle(self.clock.read(cx.now), notice, out);
        }
    }
}
