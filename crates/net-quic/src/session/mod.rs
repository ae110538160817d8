//! One QUIC connection: what it is for, and when it sends.
//!
//! An open session sends only when it has a datagram, so acknowledgements ride on the game's own packets. It
//! sends one for the purpose after [`ACK_DELAY`] or [`ACK_THRESHOLD`] packets with none going back.

mod farewell;
mod governor;
mod queue;

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use beltfire_net::{IDLE_TIMEOUT, Key, Link, Tally};
use bytes::Bytes;
use quinn_proto::{Connection, ConnectionEvent, ConnectionStats};

pub(crate) use self::farewell::{Farewell, failure_of};
use self::governor::{Governor, Reading};
use self::queue::Queue;
use crate::Counters;
use crate::bucket::Bucket;
use crate::gate::Source;
use crate::socket::{self, Socket};
use crate::transport::ACK_DELAY;

const ACK_THRESHOLD: u8 = 10;
/// How late a quiet session's timers run. It stretches quinn's own delay of 25 ms to [`ACK_DELAY`].
const TIMER_SLACK: Duration = ACK_DELAY.saturating_sub(Duration::from_millis(25));
/// The longest that a closing session goes on sending its queue, and that a closed one repeats its farewell.
const CLOSING_TIME: Duration = Duration::from_millis(500);
const LINGER: Duration = Duration::from_secs(2);

/// What a session is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Dialling(Key),
    /// Its side of the handshake is done, but the other end may yet refuse it.
    Waiting(Key),
    Asking,
    Accepting(Source),
    Open(Link),
    /// Both ends dialled at once. It brings in datagrams until the other end has moved to the link's own session.
    Spare(Link),
    /// It is sending the rest of its queue.
    Closing(Farewell, Instant),
    Closed(Instant),
}

pub(crate) struct Session {
    pub connection: Connection,
    pub stage: Stage,
    pub born: Instant,
    /// When a dialler learnt that the other end had finished the handshake too.
    pub confirmed: Option<Instant>,
    pub inbound: Bucket,
    /// Whether it is listed for the next flush.
    pub is_due: bool,
    heard: Instant,
    frames: u64,
    /// How many packets have come in since one went out, and when the first did.
    unanswered: Option<(u8, Instant)>,
    queue: Queue,
    /// The kinds of the datagram that quinn holds but has not sent.
    held: Option<Tally>,
    governor: Governor,
}

/// What a packet did.
pub(crate) struct Arrival {
    pub is_genuine: bool,
    pub needs_reply: bool,
    pub budget: Option<u64>,
}

impl Session {
    pub(crate) fn new(now: Instant, connection: Connection, stage: Stage) -> Self {
        Self {
            connection,
            stage,
            born: now,
            confirmed: None,
            inbound: Bucket::default(),
            is_due: false,
            heard: now,
            frames: 0,
            unanswered: None,
            queue: Queue::default(),
            held: None,
            governor: Governor::new(now),
        }
    }

    pub(crate) fn receive(&mut self, now: Instant, event: ConnectionEvent) -> Arrival {
        let remote = self.connection.remote_address();
        self.connection.handle_event(event);
        let ConnectionStats { frame_rx: frames, frame_tx, path, udp_tx, .. } = self.connection.stats();
        // Only a packet that decrypts, and is not a repeat, has its frames counted.
        let count =
            frames.acks + frames.datagram + frames.ping + frames.immediate_ack + frames.path_challenge;
        let is_genuine = std::mem::replace(&mut self.frames, count) != count;
        if is_genuine {
            self.heard = now;
            self.unanswered.get_or_insert((0, now)).0 += 1;
        }
        if frames.handshake_done > 0 || frames.datagram > 0 {
            self.confirmed.get_or_insert(now);
        }
        let needs_reply = !self.is_quiet()
            || self.connection.remote_address() != remote
            || self.unanswered.is_some_and(|(packets, _)| packets >= ACK_THRESHOLD);
        let bytes = udp_tx.bytes + udp_tx.datagrams * socket::header_bytes(remote) as u64;
        let reading = Reading { packets: path.sent_packets, bytes, lost: path.lost_packets, rtt: path.rtt };
        let is_measured = frames.acks > 0 && frame_tx.datagram > 0;
        let budget = if is_measured { self.governor.review(now, reading) } else { None };
        Arrival { is_genuine, needs_reply, budget }
    }

    fn is_quiet(&self) -> bool {
        matches!(self.stage, Stage::Open(_)) && self.held.is_none()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.queue.is_full()
    }

    pub(crate) fn push(&mut self, now: Instant, bytes: &[u8], tally: Tally, counters: &mut Counters) {
        counters.dropped.stale += self.queue.push(now, bytes, tally);
    }

    /// Closes once the queue has been sent.
    pub(crate) fn close(&mut self, now: Instant, farewell: Farewell) {
        self.stage = Stage::Closing(farewell, now + CLOSING_TIME);
    }

    pub(crate) fn close_now(&mut self, now: Instant, farewell: Farewell, reason: Bytes) {
        self.connection.close(now, farewell.code(), reason);
        self.stage = Stage::Closed(now + LINGER);
        (self.queue, self.held) = Default::default();
    }

    /// Sends what may be sent, and returns the operating system's objection if it had one.
    pub(crate) fn flush(
        &mut self,
        now: Instant,
        socket: &Socket,
        buffer: &mut Vec<u8>,
        counters: &mut Counters,
    ) -> Option<ErrorKind> {
        counters.dropped.stale += self.queue.expire(now);
        let mut objection = None;
        loop {
            self.feed(now, counters);
            buffer.clear();
            let space = self.connection.datagrams().send_buffer_space();
            let Some(transmit) = self.connection.poll_transmit(now, 1, buffer) else { break };
            let has_datagram = self.connection.datagrams().send_buffer_space() > space;
            let tally = self.held.take_if(|_| has_datagram).unwrap_or_default();
            self.governor.spend(now, transmit.size + socket::header_bytes(transmit.destination));
            objection = socket.send(&transmit, buffer, tally, counters).err().map(|error| error.kind());
        }
        self.unanswered = None;
        objection
    }

    /// Hands quinn the next datagram, or the farewell after the last.
    fn feed(&mut self, now: Instant, counters: &mut Counters) {
        let is_closing = matches!(self.stage, Stage::Closing(..));
        while self.held.is_none()
            && (is_closing || self.governor.opens() <= now)
            && let Some((bytes, tally)) = self.queue.pop()
        {
            match self.connection.datagrams().send(bytes, true) {
                Ok(()) => self.held = Some(tally),
                Err(_) => counters.dropped.refused += 1,
            }
        }
        if let Stage::Closing(farewell, by) = self.stage
            && (self.held.is_none() || by <= now)
        {
            self.close_now(now, farewell, Bytes::new());
        }
    }

    /// When its stage has lasted too long. A dial's end is the dial's own business.
    pub(crate) fn expiry(&self) -> Option<Instant> {
        match self.stage {
            Stage::Dialling(_) | Stage::Waiting(_) | Stage::Asking => None,
            Stage::Accepting(_) => Some(self.born + IDLE_TIMEOUT),
            Stage::Open(_) | Stage::Spare(_) => Some(self.heard + IDLE_TIMEOUT),
            Stage::Closing(_, by) | Stage::Closed(by) => Some(by),
        }
    }

    pub(crate) fn next_timer(&mut self) -> Option<Instant> {
        let slack = if self.is_quiet() { TIMER_SLACK } else { Duration::ZERO };
        [
            self.connection.poll_timeout().map(|due| due + slack),
            self.unanswered.map(|(_, since)| since + ACK_DELAY),
            (self.held.is_none() && !self.queue.is_empty()).then(|| self.governor.opens()),
            self.expiry(),
        ]
        .into_iter()
        .flatten()
        .min()
    }
}
