//! A host's transport: its links, and the acknowledgements and timeouts that go with them.

mod handshake;
mod port;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use beltfire_net::{
    Action, CloseReason, Event, Forecast, IDLE_TIMEOUT, Key, Link, MAX_PAYLOAD, Outbox, Tally, Time,
};

use self::handshake::Dial;
use self::port::Path;
pub(crate) use self::port::Port;
use crate::calendar::Calendar;
use crate::internet::Internet;
use crate::packet::{Kind, Packet};
use crate::{HostId, Transport};

/// The real driver acknowledges in packets that it sends anyway. It sends one for the purpose only after this
/// long, or after this many packets.
const MAX_ACK_DELAY: Duration = Duration::from_millis(120);
const ACK_THRESHOLD: u8 = 10;
/// A link is asked of the memory so many sends before its own.
const SENDS_AHEAD: usize = 8;

/// What an endpoint acts on.
pub(crate) struct Context<'a> {
    pub now: Time,
    pub internet: &'a Internet,
    pub calendar: &'a mut Calendar,
    /// What the node is yet to be told.
    pub notices: &'a mut VecDeque<Event<'static>>,
}

/// It fills one line of the processor's cache.
#[derive(Debug)]
#[repr(align(64))]
struct OpenLink {
    path: Path,
    last_heard: Time,
    unacknowledged: u8,
    /// The low bits of when those must be acknowledged, in microseconds.
    ack_due: u32,
}

const _: () = assert!(size_of::<Option<OpenLink>>() == 64);

impl OpenLink {
    fn acknowledged(&mut self) {
        self.unacknowledged = 0;
    }
}

#[derive(Debug)]
pub(crate) struct Endpoint {
    pub port: Port,
    links: Vec<Option<OpenLink>>,
    /// By link: what the node was last told.
    budgets: Vec<Option<u64>>,
    free: BTreeSet<Link>,
    by_identity: BTreeMap<HostId, Link>,
    dials: BTreeMap<Key, Dial>,
    sessions: u32,
    /// The delay is constant, so these are in order. Those that no longer match their link are skipped.
    acks_due: VecDeque<(Time, Link)>,
    /// No link times out, and no dial needs attention, before this.
    next_sweep: Time,
}

impl Endpoint {
    pub(crate) fn new(port: Port) -> Self {
        let (links, budgets, free, by_identity, dials, acks_due) = Default::default();
        Self { port, links, budgets, free, by_identity, dials, sessions: 0, acks_due, next_sweep: Time::MAX }
    }

    /// Forgets every link without a word.
    pub(crate) fn crash(&mut self) {
        (self.links, self.free, self.by_identity, self.dials, self.acks_due) = Default::default();
    }

    pub(crate) fn peers(&self) -> impl Iterator<Item = HostId> {
        self.links.iter().flatten().map(|open| open.path.to)
    }

    #[inline]
    pub(crate) fn is_open(&self, link: Link) -> bool {
        self.get(link).is_some()
    }

    #[inline]
    fn get(&self, link: Link) -> Option<&OpenLink> {
        self.links.get(link.index())?.as_ref()
    }

    #[inline]
    pub(crate) fn prefetch(&self, link: Link) {
        self.links.get(link.index()).into_iter().for_each(Forecast::fetch);
    }

    pub(crate) fn perform_all(&mut self, cx: &mut Context<'_>, out: &Outbox) {
        let mut ahead = out.actions();
        let mut foresee = |endpoint: &Self| {
            if let Some(Action::Send { link, .. }) = ahead.next() {
                endpoint.prefetch(link);
            }
        };
        (0..SENDS_AHEAD).for_each(|_| foresee(self));
        for action in out.actions() {
            foresee(self);
            self.perform(cx, action);
        }
    }

    #[inline]
    fn perform(&mut self, cx: &mut Context<'_>, action: Action<'_>) {
        match action {
            Action::Connect(contact) => self.dial(cx, contact),
            Action::Close(link) => {
                if let Some(mut open) = self.remove(cx, link, CloseReason::Local) {
                    self.port.signal(cx, Some(&mut open.path), Kind::Close);
                }
            }
            Action::Send { link, bytes, tally } => self.send(cx, link, bytes, tally),
        }
    }

    #[inline]
    fn send(&mut self, cx: &mut Context<'_>, link: Link, bytes: &[u8], tally: Tally) {
        match self.links.get_mut(link.index()) {
            Some(Some(open)) if bytes.len() <= MAX_PAYLOAD => {
                open.acknowledged();
                let wire = tally.scaled_to(bytes.len() + cx.internet.transport.header_bytes());
                self.port.send(cx, Some(&mut open.path), Kind::Data, wire, bytes);
            }
            _ => self.port.counters.refused += 1,
        }
    }

    /// Takes in a packet. If it holds a datagram for the node, this returns the link.
    #[inline]
    pub(crate) fn receive(&mut self, cx: &mut Context<'_>, packet: &Packet) -> Option<Link> {
        packet.wire.add_to(&mut self.port.counters.down);
        self.port.counters.datagrams_received += u64::from(packet.wire.total() > 0);
        let [_, likely] = packet.links;
        let is_as_likely = self.get(likely).is_some_and(|open| open.path.session == packet.session);
        let link = if is_as_likely { likely } else { self.link_for(cx, packet)? };
        if packet.kind == Kind::Close {
            let mut open = self.remove(cx, link, CloseReason::Remote)?;
            self.port.signal(cx, Some(&mut open.path), Kind::Ack);
            return None;
        }
        let open = self.links[link.index()].as_mut()?;
        open.last_heard = cx.now;
        open.path.links[1] = packet.links[0];
        if cx.internet.transport == Transport::Quic && !matches!(packet.kind, Kind::Hello | Kind::Ack) {
            open.unacknowledged += 1;
            if open.unacknowledged == 1 {
                let due = cx.now + MAX_ACK_DELAY;
                open.ack_due = due.as_micros() as u32;
                self.acks_due.push_back((due, link));
            } else if open.unacknowledged == ACK_THRESHOLD {
                self.acknowledge(cx, link);
            }
        }
        (packet.kind == Kind::Data).then_some(link)
    }

    fn acknowledge(&mut self, cx: &mut Context<'_>, link: Link) {
        if let Some(open) = &mut self.links[link.index()] {
            open.acknowledged();
            self.port.signal(cx, Some(&mut open.path), Kind::Ack);
        }
    }

    fn remove(&mut self, cx: &mut Context<'_>, link: Link, reason: CloseReason) -> Option<OpenLink> {
        let open = self.links.get_mut(link.index())?.take()?;
        self.by_identity.remove(&cx.internet.listing(open.path.to).identity);
        self.free.insert(link);
        cx.notices.push_back(Event::Closed { link, reason });
        Some(open)
    }

    /// Has every link looked at again, because an access link has changed.
    pub(crate) fn sweep_soon(&mut self) {
        self.next_sweep = Time::ZERO;
    }

    /// Tells the node if a link's budget has changed.
    fn review_budget(&mut self, cx: &mut Context<'_>, link: Link) {
        let Some(open) = &self.links[link.index()] else { return };
        let budget = cx.internet.budget(self.port.host, open.path.to);
        if std::mem::replace(&mut self.budgets[link.index()], budget) != budget {
            cx.notices.push_back(Event::Budget { link, bytes_per_s: budget.unwrap_or(u64::MAX) });
        }
    }

    /// The first acknowledgement that is due by `limit`.
    #[inline]
    fn next_ack(&mut self, limit: Time) -> Option<(Time, Link)> {
        while let Some(&(due, link)) = self.acks_due.front().filter(|next| next.0 <= limit) {
            if self
                .get(link)
                .is_some_and(|open| open.unacknowledged > 0 && open.ack_due == due.as_micros() as u32)
            {
                return Some((due, link));
            }
            self.acks_due.pop_front();
        }
        None
    }

    /// When it has something to do, or `limit` if that is sooner.
    #[inline]
    pub(crate) fn next_timer(&mut self, limit: Time) -> Time {
        let limit = limit.min(self.next_sweep);
        self.next_ack(limit).map_or(limit, |(due, _)| due)
    }

    pub(crate) fn run_timers(&mut self, cx: &mut Context<'_>) {
        while let Some((_, link)) = self.next_ack(cx.now) {
            self.acknowledge(cx, link);
        }
        if self.next_sweep > cx.now {
            return;
        }
        self.next_sweep = self.sweep_dials(cx);
        for link in (0..self.links.len() as u32).map(Link::new) {
            match self.get(link).map(|open| open.last_heard + IDLE_TIMEOUT) {
                Some(deadline) if deadline <= cx.now => drop(self.remove(cx, link, CloseReason::TimedOut)),
                Some(deadline) => {
                    self.next_sweep = self.next_sweep.min(deadline);
                    self.review_budget(cx, link);
                }
                None => {}
            }
        }
    }
}
