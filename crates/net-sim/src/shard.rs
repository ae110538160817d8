//! A share of the hosts, with their events. One thread at a time runs it.

use std::collections::VecDeque;

use beltfire_net::{Event, Node, Outbox, Time};

use crate::HostId;
use crate::endpoint::Context;
use crate::host::Host;
use crate::internet::Internet;
use crate::packet::Mail;
use crate::queue::{Entry, Queue, What};

/// How many packets a frozen host's socket holds.
const MAX_HELD: usize = 256;

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(crate) struct Shard<N> {
    pub hosts: Vec<Host<N>>,
    pub queue: Queue,
    pub mail: Mail,
    /// There are `1 << shift` shards, and hosts are dealt to them in turn.
    shift: u32,
    outbox: Outbox,
    notices: VecDeque<Event<'static>>,
}

impl<N: Node> Shard<N> {
    pub(crate) fn new(shift: u32) -> Self {
        let (hosts, queue, mail, outbox, notices) = Default::default();
        Self { hosts, queue, mail, shift, outbox, notices }
    }

    pub(crate) fn host(&self, host: HostId) -> &Host<N> {
        &self.hosts[host.index() >> self.shift]
    }

    pub(crate) fn host_mut(&mut self, host: HostId) -> &mut Host<N> {
        &mut self.hosts[host.index() >> self.shift]
    }

    /// Runs the events up to and including `last`. What they send is left in the mail.
    pub(crate) fn run_through(&mut self, last: Time, internet: &Internet) {
        while let Some(entry) = self.queue.pop_through(last) {
            match entry.what {
                What::Timer => self.fire(entry, internet),
                What::Arrival(slot) => self.arrive(entry, slot, internet),
                What::Delivery(slot) => self.deliver(entry, slot, internet),
            }
        }
    }

    fn fire(&mut self, entry: Entry, internet: &Internet) {
        let host = self.host_mut(entry.receiver);
        if host.timer == entry.time && host.is_alive {
            host.timer = Time::MAX;
            self.act(entry.receiver, entry.time, internet, |host, cx, out| {
                if host.frozen_until <= cx.now {
                    host.run_timers(cx, out);
                }
            });
        }
    }

    fn arrive(&mut self, entry: Entry, slot: u32, internet: &Internet) {
        let host = &mut self.hosts[entry.receiver.index() >> self.shift];
        let (packet, _) = self.queue.packet(slot);
        match host.is_alive.then(|| host.endpoint.port.admit(entry.time, internet, packet)).flatten() {
            None => self.queue.release(slot),
            Some(time) if time == entry.time => self.deliver(entry, slot, internet),
            Some(time) => self.queue.postpone(entry, time, What::Delivery(slot)),
        }
    }

    fn deliver(&mut self, entry: Entry, slot: u32, internet: &Internet) {
        let host = &mut self.hosts[entry.receiver.index() >> self.shift];
        if entry.time < host.frozen_until {
            if host.held < MAX_HELD {
                host.held += 1;
                return self.queue.postpone(entry, host.frozen_until, What::Delivery(slot));
            }
            host.endpoint.port.counters.dropped_down += 1;
        } else if host.is_alive {
            let (packet, bytes) = self.queue.packet(slot);
            let mut cx =
                Context { now: entry.time, internet, mail: &mut self.mail, notices: &mut self.notices };
            host.receive(&mut cx, &mut self.outbox, packet, bytes);
            self.rearm(entry.receiver, entry.time);
        }
        self.queue.release(slot);
    }

    /// Lets `action` work on a host, then carries out what follows from it.
    pub(crate) fn act<R>(
        &mut self,
        id: HostId,
        now: Time,
        internet: &Internet,
        action: impl FnOnce(&mut Host<N>, &mut Context<'_>, &mut Outbox) -> R,
    ) -> R {
        let host = &mut self.hosts[id.index() >> self.shift];
        let mut cx = Context { now, internet, mail: &mut self.mail, notices: &mut self.notices };
        let result = action(host, &mut cx, &mut self.outbox);
        if host.is_alive {
            host.settle(&mut cx, &mut self.outbox);
            self.rearm(id, now);
        } else {
            self.outbox.clear();
        }
        result
    }

    /// Makes sure that a host's timer fires soon enough. If it fires too soon, it is simply set again.
    pub(crate) fn rearm(&mut self, id: HostId, now: Time) {
        let host = self.host_mut(id);
        let time = host.next_timer().max(now);
        if time < host.timer {
            host.timer = time;
            self.queue.set_timer(time, id);
        }
    }
}
