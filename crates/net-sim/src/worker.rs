//! One thread's part in a window: it takes the hosts one at a time, and runs each to the end of its visit.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_net::{Event, Forecast, Link, Node, Outbox, Time};

use crate::HostId;
use crate::calendar::Calendar;
use crate::depot::Depot;
use crate::endpoint::Context;
use crate::host::Host;
use crate::internet::Internet;
use crate::packet::{Kind, Packet, Turn};
use crate::watch::Watch;
use crate::windows::{Batch, Window};

/// How many packets a frozen host's socket holds.
const MAX_HELD: usize = 256;
/// So many events ahead, a host's own fields are asked for.
const HORIZON: usize = Forecast::STEPS as usize + 2;
/// While they are listed, so many packets ahead are.
const PACKETS_AHEAD: usize = 16;

/// Something that is due to happen to a host.
#[derive(Clone, Copy, Debug)]
struct Call {
    turn: Turn,
    /// The host's place in the batch.
    host: u32,
    /// Which of the window's packets arrives; [`TIMER`] for none.
    packet: u32,
    /// The receiver's link, as the sender knew it.
    link: Link,
    /// Whether the node will hear of it, and has not just heard of the like.
    is_news: bool,
}

const TIMER: u32 = u32::MAX;

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(crate) struct Worker {
    /// All that this worker's hosts have sent.
    pub calendar: Calendar,
    outbox: Outbox,
    notices: VecDeque<Event<'static>>,
    calls: Vec<Call>,
    /// The running host's packets that are in its downlink, or wait for a freeze to end, in order.
    admitted: VecDeque<(Turn, u32)>,
}

impl Worker {
    pub(crate) fn new(calendar: Calendar) -> Self {
        let (outbox, notices, calls, admitted) = Default::default();
        Self { calendar, outbox, notices, calls, admitted }
    }

    pub(crate) fn run<N: Node, T>(
        &mut self,
        batch: Batch<'_, N, T>,
        window: &Window,
        internet: &Internet,
        watch: &Watch<'_, N, T>,
    ) {
        let (mut calls, depot) = (std::mem::take(&mut self.calls), &window.depot);
        list_calls(&batch, window, &mut calls);
        let Batch { visits, hosts, timers, notes, first } = batch;
        (0..HORIZON).for_each(|furthest| foresee(&calls, furthest, (hosts, notes), depot));
        let mut next = calls.iter().zip(HORIZON..).peekable();
        for visit in visits {
            let (place, until) = ((visit.host - first) as usize, visit.until);
            while let Some((call, furthest)) = next.next_if(|(call, _)| call.host as usize == place) {
                foresee(&calls, furthest, (hosts, notes), depot);
                let (host, timer, note) = (&mut hosts[place], &mut timers[place], notes.get_mut(place));
                let mut stay = Stay { worker: self, host, timer, note, until, depot, internet, watch };
                if call.packet != TIMER {
                    stay.catch_up(call.turn);
                    stay.arrive(call);
                }
                if next.peek().is_none_or(|(next, _)| next.host != call.host) {
                    stay.catch_up((until, HostId(u32::MAX), u64::MAX));
                    watch.before(until + Duration::from_micros(1), stay.host, &mut stay.note);
                }
            }
        }
        self.calls = calls;
    }

    /// Lets `action` work on a host, carries out what follows from it, and sets the host's timer.
    #[inline]
    pub(crate) fn act<N: Node, R>(
        &mut self,
        host: &mut Host<N>,
        timer: &mut Time,
        now: Time,
        internet: &Internet,
        action: impl FnOnce(&mut Host<N>, &mut Context<'_>, &mut Outbox) -> R,
    ) -> R {
        let mut cx = Context { now, internet, calendar: &mut self.calendar, notices: &mut self.notices };
        let result = action(host, &mut cx, &mut self.outbox);
        if host.is_alive {
            host.settle(&mut cx, &mut self.outbox);
        } else {
            self.outbox.clear();
        }
        *timer = host.next_timer().max(now);
        result
    }
}

/// A worker at one host.
struct Stay<'a, N, T> {
    worker: &'a mut Worker,
    host: &'a mut Host<N>,
    timer: &'a mut Time,
    note: Option<&'a mut T>,
    until: Time,
    depot: &'a Depot,
    internet: &'a Internet,
    watch: &'a Watch<'a, N, T>,
}

impl<N: Node, T> Stay<'_, N, T> {
    /// Runs the timers and deliveries that come before `turn`.
    #[inline]
    fn catch_up(&mut self, turn: Turn) {
        loop {
            let timer_turn = (*self.timer, self.host.endpoint.port.host, 0);
            if let Some((at, packet)) =
                self.worker.admitted.pop_front_if(|next| next.0 < turn.min(timer_turn))
            {
                self.deliver(at.0, packet);
            } else if timer_turn < turn {
                self.act(timer_turn.0, |host, cx, out| {
                    if host.frozen_until <= cx.now {
                        host.run_timers(cx, out);
                    }
                });
            } else {
                return;
            }
        }
    }

    #[inline]
    fn arrive(&mut self, call: &Call) {
        let (packet, _) = self.depot.packet(call.packet);
        let passed = match () {
            () if packet.is_admitted => Some(packet.time),
            () if self.host.is_alive => self.host.endpoint.port.admit(packet.time, self.internet, packet),
            () => None,
        };
        match passed {
            Some(time) if time == packet.time => self.deliver(time, call.packet),
            Some(time) => self.postpone(call.packet, time),
            None => {}
        }
    }

    fn postpone(&mut self, index: u32, time: Time) {
        let (packet, bytes) = self.depot.packet(index);
        let packet = Packet { time, is_admitted: true, ..*packet };
        if time > self.until {
            return self.worker.calendar.post(&packet, bytes);
        }
        let place = self.worker.admitted.partition_point(|other| other.0 < packet.turn());
        self.worker.admitted.insert(place, (packet.turn(), index));
    }

    #[inline]
    fn deliver(&mut self, now: Time, index: u32) {
        if now < self.host.frozen_until {
            if self.host.held < MAX_HELD {
                self.host.held += 1;
                return self.postpone(index, self.host.frozen_until);
            }
            self.host.endpoint.port.counters.dropped_down += 1;
        } else if self.host.is_alive {
            let (packet, bytes) = self.depot.packet(index);
            self.act(now, |host, cx, out| host.receive(cx, out, packet, bytes));
        }
    }

    #[inline]
    fn act(&mut self, now: Time, action: impl FnOnce(&mut Host<N>, &mut Context<'_>, &mut Outbox)) {
        self.watch.before(now, self.host, &mut self.note);
        self.worker.act(self.host, self.timer, now, self.internet, action);
    }
}

/// Lists a batch's events, by host and then in their order. A timer may yet move, and is listed only to be foreseen.
fn list_calls<N, T>(batch: &Batch<'_, N, T>, window: &Window, calls: &mut Vec<Call>) {
    calls.clear();
    let mut ahead = batch.visits.first().map_or(&[][..], |first| window.packets_from(first)).iter();
    ahead.by_ref().take(PACKETS_AHEAD).for_each(|&index| window.depot.prefetch(index));
    for visit in batch.visits {
        let (host, start, mut heard) = (visit.host - batch.first, calls.len(), None);
        calls.extend(window.packets_of(visit).iter().map(|&index| {
            ahead.next().into_iter().for_each(|&later| window.depot.prefetch(later));
            let (packet, _) = window.depot.packet(index);
            let is_news = packet.kind == Kind::Data && heard.replace(packet.from) != Some(packet.from);
            Call { turn: packet.turn(), host, packet: index, link: packet.links[1], is_news }
        }));
        let timer = batch.timers[host as usize];
        if timer <= visit.until {
            let turn = (timer, HostId(visit.host), 0);
            calls.push(Call { turn, host, packet: TIMER, link: Link::new(0), is_news: true });
        }
        calls[start..].sort_unstable_by_key(|call| call.turn);
    }
}

/// Asks for the memory of the calls to come, one step further for each that is nearer than the `furthest`.
#[inline]
fn foresee<N: Node, T>(calls: &[Call], furthest: usize, (hosts, notes): (&[Host<N>], &[T]), depot: &Depot) {
    let at = |distance: usize| calls.get((furthest + distance).checked_sub(HORIZON)?);
    if let Some(call) = at(HORIZON) {
        if at(HORIZON - 1).is_none_or(|before| before.host != call.host) {
            hosts[call.host as usize].prefetch();
            notes.get(call.host as usize).into_iter().for_each(Forecast::fetch);
        }
        if call.packet != TIMER {
            Forecast::fetch(depot.packet(call.packet).1);
        }
    }
    if let Some(call) = at(HORIZON - 4) {
        hosts[call.host as usize].endpoint.prefetch(call.link);
    }
    for step in 0..Forecast::STEPS {
        let distance = usize::from(Forecast::STEPS - step);
        let is_new = |call: &Call| at(distance - 1).is_none_or(|it| it.host != call.host || !it.is_news);
        if let Some(call) = at(distance).filter(|call| call.is_news && (step > 0 || is_new(call))) {
            let link = (call.packet != TIMER).then_some(call.link);
            hosts[call.host as usize].node.prefetch(Forecast::new(step, link));
        }
    }
}
