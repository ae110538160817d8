//! Messages over one link: packed into few datagrams, acknowledged, and resent as their delivery mode asks.

mod acks;
mod backlog;
mod error;
mod inbox;
mod packer;
mod wire;

use std::time::Duration;

use self::acks::{Arrivals, Departures};
use self::backlog::{Backlog, RELIABLE_WINDOW_BYTES, WINDOW};
pub use self::error::{Malformed, SendError};
use self::inbox::{Deduplicator, Reassembler};
pub use self::inbox::{Inbox, Messages};
use self::packer::Packer;
use self::wire::{Frame, Header, Kind, MAX_FRAME_OVERHEAD, MAX_HEADER};
use crate::{Forecast, Link, MAX_PAYLOAD, Outbox, Time, Traffic};

/// How long an acknowledgement or a resend waits for a regular flush before it asks for its own. A node that
/// sends ten times a second or more never pays for an extra datagram.
const PATIENCE: Duration = Duration::from_millis(110);
const KEEPALIVE: Duration = Duration::from_secs(1);
/// The bound on queued unreliable bytes, and on deadline bytes.
const MAX_PERISHABLE_BYTES: usize = 64 * 1_024;
const MAX_RELIABLE_BYTES: usize = 256 * 1_024;
const MAX_RELIABLE_FRAMES: usize = 8_192;

/// How hard a connection tries to deliver a message. No mode delivers one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// Sent once, in no particular order. For state that the next message replaces.
    Unreliable,
    /// Sent in two flushes running, then again whenever it seems lost, until it is acknowledged or this time
    /// has passed; in no particular order. For events that soon stop mattering.
    Until(Time),
    /// Delivered in order with the other reliable messages, unless the link closes first.
    Reliable,
}

/// Names the datagrams of one flush, for [`Connection::is_acknowledged`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receipt {
    first: u64,
    last: u64,
}

/// One end of a link. The node makes one on `Connected`, feeds it that link's datagrams, and flushes it at its
/// own send rate and at [`next_flush`](Self::next_flush).
///
/// ```
/// use beltfire_net::{Action, Connection, Delivery, Inbox, Link, Outbox, Time, Traffic};
///
/// let (now, link) = (Time::ZERO, Link::new(0));
/// let (mut here, mut there) = (Connection::new(now, link), Connection::new(now, link));
/// let (mut out, mut inbox) = (Outbox::default(), Inbox::default());
///
/// here.send(Traffic::Team, Delivery::Reliable, b"regroup")?;
/// here.flush(now, &mut out);
///
/// let Some(Action::Send { bytes, .. }) = out.actions().next() else { panic!() };
/// assert_eq!(there.receive(now, bytes, &mut inbox)?.next(), Some(&b"regroup"[..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Connection {
    link: Link,
    has_keepalives: bool,
    last_sent: Time,
    last_heard: Time,
    bytes_sent: u64,
    arrivals: Arrivals,
    departures: Departures,
    /// Queued unreliable messages, each after its kind of traffic and its length in two bytes.
    unreliable: Vec<u8>,
    unreliable_size: u32,
    /// Most of a peer's links are idle, and have none.
    backlogs: Option<Box<Backlogs>>,
    /// Whether they hold any frame, so that most calls need not fetch them.
    has_frames: bool,
    /// While there are none: the ids at which the reliable one and the other go on.
    next_ids: [u16; 2],
    /// When the first of their frames needs a flush of its own.
    resend_due: Time,
    deduplicator: Deduplicator,
    reassembler: Reassembler,
    /// The id of the reliable frame that is due to come.
    awaited: u16,
}

#[derive(Debug)]
struct Backlogs {
    reliable: Backlog,
    deadline: Backlog,
}

impl Backlogs {
    /// A connection's `has_frames` and `resend_due`.
    #[inline]
    fn summary(&self) -> (bool, Time) {
        let Self { reliable, deadline } = self;
        (reliable.frames() + deadline.frames() > 0, reliable.next_due.min(deadline.next_due) + PATIENCE)
    }
}

impl Connection {
    /// The longest message that fits one datagram, and so the limit unless it is reliable.
    pub const MAX_MESSAGE: usize = MAX_PAYLOAD - MAX_HEADER - MAX_FRAME_OVERHEAD;
    /// The longest reliable message.
    pub const MAX_RELIABLE_MESSAGE: usize = 64 * 1_024;

    /// A connection over a link that has just opened.
    pub fn new(now: Time, link: Link) -> Self {
        Self {
            link,
            has_keepalives: true,
            last_sent: now,
            last_heard: now,
            bytes_sent: 0,
            arrivals: Arrivals::new(),
            departures: Departures::new(),
            unreliable: Vec::new(),
            unreliable_size: 0,
            backlogs: None,
            has_frames: false,
            next_ids: [0; 2],
            resend_due: Time::MAX,
            deduplicator: Deduplicator::default(),
            reassembler: Reassembler::default(),
            awaited: 0,
        }
    }

    /// A connection that sends no keepalives, and that queues messages until it is given a link.
    pub(crate) fn unattached() -> Self {
        Self { has_keepalives: false, ..Self::new(Time::ZERO, Link::new(0)) }
    }

    /// Puts resends off by the time that datagrams now wait for the uplink.
    pub(crate) fn expect_delay(&mut self, delay: Duration) {
        self.departures.expect_delay(delay);
    }

    pub(crate) fn last_sent(&self) -> Time {
        self.last_sent
    }

    pub(crate) fn attach(&mut self, now: Time, link: Link) {
        (self.link, self.last_sent, self.last_heard) = (link, now, now);
    }

    /// Asks for the memory of its queues, for [`Node::prefetch`](crate::Node::prefetch): at step 0 what its own fields
    /// lead to, and at step 1 what that does.
    #[inline]
    pub fn prefetch(&self, step: u8) {
        if step == 0 {
            Forecast::fetch_end(&self.unreliable);
            self.frames().into_iter().for_each(Forecast::fetch);
        } else if let Some(backlogs) = self.frames() {
            backlogs.deadline.prefetch();
            backlogs.reliable.prefetch();
        }
    }

    #[inline]
    fn frames(&self) -> Option<&Backlogs> {
        self.backlogs.as_deref().filter(|_| self.has_frames)
    }

    /// Gives up the memory of its empty queues.
    pub(crate) fn trim(&mut self) {
        self.unreliable.shrink_to_fit();
        let Some(Backlogs { reliable, deadline }) = self.backlogs.as_deref_mut() else { return };
        if !self.has_frames {
            self.next_ids = [reliable.first_id, deadline.first_id];
            self.backlogs = None;
        } else {
            [reliable, deadline].into_iter().for_each(Backlog::trim);
        }
    }

    /// Queues a message for the next flush.
    ///
    /// The queues hold 64 KiB of unreliable messages, 64 KiB or 1,024 with a deadline, and 256 KiB or 8,192
    /// reliable ones.
    pub fn send(&mut self, traffic: Traffic, delivery: Delivery, message: &[u8]) -> Result<(), SendError> {
        let size = message.len();
        let limit =
            if delivery == Delivery::Reliable { Self::MAX_RELIABLE_MESSAGE } else { Self::MAX_MESSAGE };
        if size > limit {
            return Err(SendError::TooLarge { size, limit });
        }
        if delivery == Delivery::Unreliable {
            if self.unreliable_size as usize + size >= MAX_PERISHABLE_BYTES {
                return Err(SendError::Full);
            }
            self.unreliable.reserve(3 + size);
            self.unreliable.extend_from_slice(&[traffic as u8, size as u8, (size >> 8) as u8]);
            self.unreliable.extend_from_slice(message);
            self.unreliable_size += Frame::size(Kind::Unreliable, size) as u32;
            return Ok(());
        }
        let Backlogs { reliable, deadline } = &mut **self.backlogs.get_or_insert_with(|| {
            let reliable = Backlog::new(RELIABLE_WINDOW_BYTES, self.next_ids[0]);
            Box::new(Backlogs { reliable, deadline: Backlog::new(MAX_PERISHABLE_BYTES, self.next_ids[1]) })
        });
        match delivery {
            Delivery::Until(time)
                if deadline.frames() < WINDOW && deadline.bytes() + size <= MAX_PERISHABLE_BYTES =>
            {
                deadline.push(Kind::Deadline, traffic, message, time);
            }
            Delivery::Reliable
                if reliable.frames() < MAX_RELIABLE_FRAMES
                    && reliable.bytes() + size <= MAX_RELIABLE_BYTES =>
            {
                let mut rest = message;
                while rest.len() > Self::MAX_MESSAGE {
                    let part;
                    (part, rest) = rest.split_at(Self::MAX_MESSAGE);
                    reliable.push(Kind::ReliablePart, traffic, part, Time::MAX);
                }
                reliable.push(Kind::Reliable, traffic, rest, Time::MAX);
            }
            _ => return Err(SendError::Full),
        }
        self.has_frames = true;
        Ok(())
    }

    /// The longest message that could be added without a flush at `now` needing a second datagram.
    pub fn room(&self, now: Time) -> usize {
        let due = self.frames().map_or(0, |it| it.reliable.due_bytes(now) + it.deadline.due_bytes(now));
        Self::MAX_MESSAGE.saturating_sub(due + self.unreliable_size as usize)
    }

    /// Sends everything that is queued or due, reliable messages first and unreliable ones last. If there is
    /// nothing, it sends nothing and returns `None`.
    pub fn flush(&mut self, now: Time, out: &mut Outbox) -> Option<Receipt> {
        let (first, written) = (self.departures.newest + 1, out.buffer().len());
        let must_send = now >= self.upkeep_due();
        let (arrivals, departures) = (&mut self.arrivals, &mut self.departures);
        let mut packer = Packer { now, link: self.link, out, arrivals, departures, open: None };
        if must_send {
            packer.start();
        }
        if let Some(backlogs) = self.backlogs.as_mut().filter(|_| self.has_frames) {
            backlogs.reliable.write_due(&mut packer);
            backlogs.deadline.write_due(&mut packer);
            (self.has_frames, self.resend_due) = backlogs.summary();
        }
        let mut rest = &self.unreliable[..];
        while let [traffic, low, high, tail @ ..] = rest {
            let bytes;
            (bytes, rest) = tail.split_at(u16::from_le_bytes([*low, *high]).into());
            packer.push(Frame { kind: Kind::Unreliable, id: 0, bytes }, Traffic::ALL[usize::from(*traffic)]);
        }
        packer.finish();
        self.bytes_sent += (out.buffer().len() - written) as u64;
        self.unreliable.clear();
        self.unreliable_size = 0;

        let last = self.departures.newest;
        (last >= first).then(|| {
            self.last_sent = now;
            Receipt { first, last }
        })
    }

    /// When the connection needs a flush for an acknowledgement, a resend or a keepalive, if none comes
    /// sooner. Newly queued messages don't count: when they leave is up to the caller.
    #[inline]
    pub fn next_flush(&self) -> Time {
        self.resend_due.min(self.upkeep_due())
    }

    /// When a datagram has to leave even with no message in it.
    #[inline]
    fn upkeep_due(&self) -> Time {
        self.arrivals.ack_due.min(if self.has_keepalives { self.last_sent + KEEPALIVE } else { Time::MAX })
    }

    /// Takes in a datagram and returns the messages that it completes. A duplicate brings none.
    pub fn receive<'a>(
        &mut self,
        now: Time,
        datagram: &[u8],
        inbox: &'a mut Inbox,
    ) -> Result<Messages<'a>, Malformed> {
        inbox.clear();
        if datagram.len() > MAX_PAYLOAD {
            return Err(Malformed::OverLimit);
        }
        // Parse it all first, so that a datagram that is cut short changes nothing.
        let mut frames = datagram;
        let header = Header::read(&mut frames)?;
        let (mut rest, mut wants_ack) = (frames, false);
        while !rest.is_empty() {
            wants_ack |= Frame::read(&mut rest)?.kind != Kind::Unreliable;
        }
        let covered = header.ack.map(|ack| self.departures.resolve(ack)).transpose()?;

        let Some(is_newest) = self.arrivals.admit(now, header.sequence, wants_ack) else {
            return Ok(inbox.messages());
        };
        self.last_heard = now;
        if let Some((ack, covered)) = header.ack.zip(covered) {
            self.departures.acknowledge(now, covered, ack.delay_ms);
            if let Some(backlogs) = self.backlogs.as_mut().filter(|_| self.has_frames) {
                backlogs.reliable.acknowledge(now, &covered);
                backlogs.deadline.acknowledge(now, &covered);
                (self.has_frames, self.resend_due) = backlogs.summary();
            }
        }
        while !frames.is_empty() {
            let frame = Frame::read(&mut frames)?;
            match frame.kind {
                Kind::Deadline if !self.deduplicator.is_new(frame.id, is_newest) => {}
                Kind::Unreliable | Kind::Deadline => inbox.push(frame.bytes),
                Kind::Reliable | Kind::ReliablePart => {
                    self.reassembler.accept(&mut self.awaited, frame, inbox)?
                }
            }
        }
        Ok(inbox.messages())
    }

    /// Whether every datagram of a flush, and so each unreliable message in it, is known to have arrived.
    /// The connection remembers the last 128 datagrams.
    #[inline]
    pub fn is_acknowledged(&self, receipt: Receipt) -> bool {
        (receipt.first..=receipt.last).all(|sequence| self.has_arrived(sequence))
    }

    /// The same for one of the datagrams that [`sent`](Self::sent) counts.
    #[inline]
    pub(crate) fn has_arrived(&self, datagram: u64) -> bool {
        self.departures.acknowledged.contains(datagram)
    }

    /// The link that this connection runs over.
    #[inline]
    pub fn link(&self) -> Link {
        self.link
    }

    /// The smoothed round trip, less the time that the other end held its acknowledgements.
    #[inline]
    pub fn rtt(&self) -> Option<Duration> {
        self.departures.rtt(|it| it.mean)
    }

    /// The newest measurement of the round trip, unsmoothed.
    #[inline]
    pub fn latest_rtt(&self) -> Option<Duration> {
        self.departures.rtt(|it| it.latest)
    }

    pub(crate) fn least_rtt(&self) -> Option<Duration> {
        self.departures.rtt(|it| it.least)
    }

    /// When the round trip was last measured.
    pub(crate) fn last_timed(&self) -> Time {
        self.departures.last_timed
    }

    /// Which of the datagrams that [`sent`](Self::sent) counts is the latest known to have arrived, from 1.
    #[inline]
    pub fn newest_acknowledged(&self) -> u64 {
        self.departures.acknowledged.newest
    }

    /// How many datagrams have been sent, and their payload bytes.
    #[inline]
    pub fn sent(&self) -> (u64, u64) {
        (self.departures.newest, self.bytes_sent)
    }

    /// The share of this end's datagrams that were lost, from 0 to 1, over about the last 64.
    #[inline]
    pub fn loss(&self) -> f32 {
        self.departures.loss
    }

    /// The share of the other end's datagrams that were lost, from 0 to 1, over the last 64.
    pub fn incoming_loss(&self) -> f32 {
        self.arrivals.loss()
    }

    /// When the last datagram arrived. A live peer sends one at least every second.
    pub fn last_heard(&self) -> Time {
        self.last_heard
    }

    /// The reliable bytes that are queued or in flight.
    #[inline]
    pub fn backlog(&self) -> usize {
        self.frames().map_or(0, |it| it.reliable.bytes())
    }

    /// How many quarters of the reliable queue are taken.
    pub(crate) fn quarters_taken(&self) -> usize {
        let frames = self.frames().map_or(0, |it| it.reliable.frames());
        (4 * self.backlog() / MAX_RELIABLE_BYTES).max(4 * frames / MAX_RELIABLE_FRAMES)
    }

    /// A count, which wraps, of the reliable frames that have been acknowledged in order.
    pub(crate) fn reliable_progress(&self) -> u16 {
        self.backlogs.as_ref().map_or(self.next_ids[0], |it| it.reliable.first_id)
    }
}
