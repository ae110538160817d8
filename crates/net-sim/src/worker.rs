//! One thread's part in a window: it takes the hosts one at a time, and runs each to the window's end.

use std::collections::VecDeque;

use beltfire_net::{Event, Forecast, Link, Node, Outbox, Time};

use crate::HostId;
use crate::calendar::Calendar;
use crate::endpoint::Context;
use crate::host::Host;
use crate::internet::Internet;
use crate::packet::{Kind, Packet, Turn};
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
    /// Whether the node will hear of it.
    is_for_node: bool,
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

    pub(crate) fn run<N: Node>(&mut self, batch: Batch<'_, N>, window: &Window, internet: &Internet) {
        let mut calls = std::mem::take(&mut self.calls);
        list_calls(&batch, window, &mut calls);
        let Batch { hosts, timers, .. } = batch;
        (0..HORIZON).for_each(|furthest| foresee(&calls, furthest, hosts, window));
        for (index, call) in calls.iter().enumerate() {
            foresee(&calls, index + HORIZON, hosts, window);
            let (host, timer) = (&mut hosts[call.host as usize], &mut timers[call.host as usize]);
            if call.packet != TIMER {
                self.catch_up(host, timer, call.turn, window, internet);
                self.arrive(host, timer, call, window, internet);
            }
            if calls.get(index + 1).is_none_or(|next| next.host != call.host) {
                self.catch_up(host, timer, (window.last, HostId(u32::MAX), u64::MAX), window, internet);
            }
        }
        self.calls = calls;
    }

    /// Runs a host's timers and deliveries that come before `turn`.
    #[inline]
    fn catch_up<N: Node>(
        &mut self,
        host: &mut Host<N>,
        timer: &mut Time,
        turn: Turn,
        window: &Window,
        internet: &Internet,
    ) {
        loop {
            let timer_turn = (*timer, host.endpoint.port.host, 0);
            if let Some((at, packet)) = self.admitted.pop_front_if(|next| next.0 < turn.min(timer_turn)) {
                self.deliver(host, timer, (at, packet), window, internet);
            } else if timer_turn < turn {
                self.act(host, timer, timer_turn.0, internet, |host, cx, out| {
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
    fn arrive<N: Node>(
        &mut self,
        host: &mut Host<N>,
        timer: &mut Time,
        call: &Call,
        window: &Window,
        internet: &Internet,
    ) {
        let (packet, _) = window.packet(call.packet);
        let passed = match () {
            () if packet.is_admitted => Some(packet.time),
            () if host.is_alive => host.endpoint.port.admit(packet.time, internet, packet),
            () => None,
        };
        match passed {
            Some(time) if time == packet.time => {
                self.deliver(host, timer, (call.turn, call.packet), window, internet)
            }
            Some(time) => self.postpone(call.packet, time, window),
            None => {}
        }
    }

    fn postpone(&mut self, index: u32, time: Time, window: &Window) {
        let (packet, bytes) = window.packet(index);
        let packet = Packet { time, is_admitted: true, ..*packet };
        if time > window.last {
            return self.calendar.post(&packet, bytes);
        }
        let place = self.admitted.partition_point(|other| other.0 < packet.turn());
        self.admitted.insert(place, (packet.turn(), index));
    }

    #[inline]
    fn deliver<N: Node>(
        &mut self,
        host: &mut Host<N>,
        timer: &mut Time,
        ((now, ..), index): (Turn, u32),
        window: &Window,
        internet: &Internet,
    ) {
        if now < host.frozen_until {
            if host.held < MAX_HELD {
                host.held += 1;
                return self.postpone(index, host.frozen_until, window);
            }
            host.endpoint.port.counters.dropped_down += 1;
        } else if host.is_alive {
            let (packet, bytes) = window.packet(index);
            self.act(host, timer, now, internet, |host, cx, out| host.receive(cx, out, packet, bytes));
        }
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

/// Lists a batch's events, by host and then in their order. A timer may yet move, and is listed only to be foreseen.
fn list_calls<N>(batch: &Batch<'_, N>, window: &Window, calls: &mut Vec<Call>) {
    calls.clear();
    let mut ahead = batch.visits.first().map_or(&[][..], |first| window.packets_from(first)).iter();
    ahead.by_ref().take(PACKETS_AHEAD).for_each(|&index| window.prefetch(index));
    for visit in batch.visits {
        let (host, start) = (visit.host - batch.first, calls.len());
        calls.extend(window.packets_of(visit).iter().map(|&index| {
            ahead.next().into_iter().for_each(|&later| window.prefetch(later));
            let (packet, _) = window.packet(index);
            let (link, is_for_node) = (packet.links[1], packet.kind == Kind::Data);
            Call { turn: packet.turn(), host, packet: index, link, is_for_node }
        }));
        let timer = batch.timers[host as usize];
        if timer <= window.last {
            let turn = (timer, HostId(visit.host), 0);
            calls.push(Call { turn, host, packet: TIMER, link: Link::new(0), is_for_node: true });
        }
        calls[start..].sort_unstable_by_key(|call| call.turn);
    }
}

/// Asks for the memory of the calls to come, one step further for each that is nearer than the `furthest`.
#[inline]
fn foresee<N: Node>(calls: &[Call], furthest: usize, hosts: &[Host<N>], window: &Window) {
    let at = |distance: usize| calls.get((furthest + distance).checked_sub(HORIZON)?);
    if let Some(call) = at(HORIZON) {
        if at(HORIZON - 1).is_none_or(|before| before.host != call.host) {
            hosts[call.host as usize].prefetch();
        }
        if call.packet != TIMER {
            Forecast::fetch(window.packet(call.packet).1);
        }
    }
    if let Some(call) = at(HORIZON - 4).filter(|call| call.packet != TIMER) {
        hosts[call.host as usize].endpoint.prefetch(call.link);
    }
    for step in 0..Forecast::STEPS {
        let distance = usize::from(Forecast::STEPS - step);
        let is_new = |call: &Call| at(distance - 1).is_none_or(|it| it.host != call.host || !it.is_for_node);
        if let Some(call) = at(distance).filter(|call| call.is_for_node && (step > 0 || is_new(call))) {
            let link = (call.packet != TIMER).then_some(call.link);
            hosts[call.host as usize].node.prefetch(Forecast::new(step, link));
        }
    }
}
