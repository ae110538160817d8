//! A host's way to the wire: its access link, and the fate of each packet that it sends.

use std::num::NonZeroU32;
use std::time::Duration;

use beltfire_net::{Link, Tally, Time, Traffic};

use super::Context;
use crate::internet::{Internet, Listing};
use crate::packet::{Kind, Packet, Session, Wire};
use crate::random::Random;
use crate::shaper::Shaper;
use crate::{Conditions, Counters, HostId, Transport, spells};

/// QUIC pads each of the three packets of a handshake to 1,200 bytes, under IP and UDP headers.
const HANDSHAKE_BYTES: usize = 1_228;
const MAX_REORDER_DELAY: Duration = Duration::from_millis(100);

/// The way to the other end of one connection.
#[derive(Debug)]
pub(super) struct Path {
    pub to: HostId,
    pub session: Session,
    /// This end's link and the other's, as far as they are known.
    pub links: [Link; 2],
    is_to_spoke: bool,
    /// It stops at 71 minutes, which is long after any link has timed out.
    delay_us: NonZeroU32,
    /// Jitter doesn't let a packet arrive before this.
    last_arrival: Time,
}

impl Path {
    pub(super) fn new(internet: &Internet, from: HostId, to: HostId, session: Session) -> Self {
        Self {
            to,
            session,
            links: [Link::new(0); 2],
            is_to_spoke: internet.listing(to).hub.is_some(),
            delay_us: u32::try_from(internet.delay(from, to).as_micros())
                .ok()
                .and_then(NonZeroU32::new)
                .unwrap_or(NonZeroU32::MAX),
            last_arrival: Time::ZERO,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Port {
    pub host: HostId,
    pub counters: Counters,
    random: Random,
    uplink: Shaper,
    downlink: Shaper,
    sequence: u64,
}

impl Port {
    pub(crate) fn new(host: HostId, random: Random) -> Self {
        let (counters, uplink, downlink) = Default::default();
        Self { host, counters, random, uplink, downlink, sequence: 0 }
    }

    /// Sends one of the transport's own packets. Without a path it goes to an address where nobody listens.
    pub(super) fn signal(&mut self, cx: &mut Context<'_>, path: Option<&mut Path>, kind: Kind) {
        let bytes = match (cx.internet.transport, kind) {
            (Transport::Udp, _) => 0,
            (Transport::Quic, Kind::Hello | Kind::Welcome | Kind::Finished) => HANDSHAKE_BYTES,
            (Transport::Quic, _) => Transport::Quic.header_bytes(),
        };
        self.send(cx, path, kind, Tally::of(Traffic::Upkeep, bytes), &[]);
    }

    #[inline]
    pub(super) fn send(
        &mut self,
        cx: &mut Context<'_>,
        path: Option<&mut Path>,
        kind: Kind,
        wire: Tally,
        payload: &[u8],
    ) {
        let (listing, conditions) = (cx.internet.listing(self.host), &cx.internet.conditions);
        // What costs nothing only stands for a change of state, so it is not counted and not lost by chance.
        let is_real = wire.total() > 0;
        let access = &listing.access;
        let departure = match listing.up_trace() {
            None => self.uplink.pass(cx.now, wire.total(), access.up_bytes_per_s, access.queue),
            Some(trace) => self.uplink.follow(cx.now, wire.total(), trace, access.queue),
        };
        let Some(departure) = departure else {
            self.counters.dropped_up += u64::from(is_real);
            return;
        };
        self.counters.up += wire;
        self.counters.datagrams_sent += u64::from(is_real);
        let Some(path) = path else { return };
        let is_uniform = cx.internet.is_uniform && conditions.loss_burst.is_zero();
        let receiver = if is_uniform { listing } else { cx.internet.listing(path.to) };
        let undisturbed = later(departure, path.delay_us.get().into()) + conditions.extra_delay;
        let is_lost = match is_uniform {
            true => is_real && self.random.chance(conditions.loss),
            false => {
                let ends = [(listing, departure), (receiver, undisturbed)];
                receiver.side != listing.side || is_real && self.is_lost(conditions, ends)
            }
        };
        if is_lost {
            self.counters.lost += u64::from(is_real);
            return;
        }

        let is_data = kind == Kind::Data;
        for _ in 0..1 + u8::from(is_data && self.random.chance(conditions.duplication)) {
            let mut time = later(undisturbed, self.random.micros_up_to(conditions.jitter));
            if !is_uniform {
                for line in [&listing.line, &receiver.line].into_iter().flatten() {
                    time += self.random.up_to(line.jitter);
                }
            }
            time = time.max(path.last_arrival);
            if is_data && self.random.chance(conditions.reordering) {
                time += self.random.up_to(MAX_REORDER_DELAY);
            } else {
                path.last_arrival = time;
            }
            self.sequence += 1;
            let packet = Packet {
                time,
                is_admitted: false,
                is_to_spoke: path.is_to_spoke,
                from: self.host,
                to: path.to,
                sequence: self.sequence,
                kind,
                session: path.session.reversed(),
                links: path.links,
                wire: Wire::new(wire),
                payload: (0, 0),
            };
            cx.calendar.post(&packet, payload);
        }
    }

    /// `ends` are the sender and the receiver, each with the time at which the packet crosses its link.
    fn is_lost(&mut self, conditions: &Conditions, ends: [(&Listing, Time); 2]) -> bool {
        let on_the_way = if conditions.loss_burst.is_zero() {
            self.random.chance(conditions.loss)
        } else {
            let (end, at) = ends[usize::from(ends[0].0.is_on_backbone)];
            spells::is_bad(end.spells, conditions.loss, conditions.loss_burst, at)
        };
        on_the_way
            || ends
                .iter()
                .any(|(end, at)| end.line.as_ref().is_some_and(|line| line.loses(*at, &mut self.random)))
    }

    /// When a packet that reaches the downlink now comes out of it, or `None` if it is dropped.
    #[inline]
    pub(crate) fn admit(&mut self, now: Time, internet: &Internet, packet: &Packet) -> Option<Time> {
        let (listing, bytes) = (internet.listing(self.host), packet.wire.total());
        let passed = match listing.down_trace() {
            None => self.downlink.pass(now, bytes, listing.access.down_bytes_per_s, listing.access.queue),
            Some(trace) => self.downlink.follow(now, bytes, trace, listing.access.queue),
        };
        self.counters.dropped_down += u64::from(passed.is_none() && bytes > 0);
        passed
    }
}

#[inline]
fn later(time: Time, micros: u64) -> Time {
    Time::from_micros(time.as_micros().saturating_add(micros))
}
