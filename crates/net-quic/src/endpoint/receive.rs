//! What follows from a packet.

use std::time::Instant;

use beltfire_net::{CloseReason, Event, Link, MAX_PAYLOAD};
use quinn_proto::{ConnectionError, ConnectionEvent, DatagramEvent};

use super::{Endpoint, Handle, Notice};
use crate::session::{Farewell, Stage};
use crate::socket::{self, Packet};
use crate::tls::{self, Purpose};
use crate::transport::MAX_PACKET;

/// The bit of a packet's first byte that marks a long header.
const LONG_HEADER: u8 = 0x80;

impl Endpoint {
    pub(crate) fn receive(&mut self, now: Instant, Packet { from, to, bytes }: Packet<'_>) {
        self.counters.down += (socket::header_bytes(from) + bytes.len()) as u64;
        self.counters.datagrams_received += 1;
        let first = bytes.first().copied().unwrap_or(0);
        if bytes.len() > MAX_PACKET {
            self.counters.dropped.oversized += 1;
            return;
        }
        if socket::is_initial(bytes) && self.wary.is_some() && !self.gate.reads(now, self.gate.source(from)) {
            self.counters.dropped.flood += 1;
            return;
        }
        self.buffer.clear();
        match self.quic.handle(now, from, to, None, bytes.into(), &mut self.buffer) {
            Some(DatagramEvent::ConnectionEvent(handle, event)) => {
                self.receive_on(now, handle, event, first & LONG_HEADER != 0);
            }
            Some(DatagramEvent::NewConnection(incoming)) => {
                if let Some(transmit) = self.greet(now, incoming) {
                    self.reply(&transmit);
                }
            }
            Some(DatagramEvent::Response(transmit)) => {
                self.counters.dropped.garbage += 1;
                // A long header of another QUIC version gets no answer: no dialler sends one, and garbage often
                // looks like one.
                if first & LONG_HEADER == 0
                    || socket::is_initial(bytes) && bytes.get(1..5) == Some(&[0, 0, 0, 1])
                {
                    self.reply(&transmit);
                }
            }
            None => self.counters.dropped.garbage += 1,
        }
    }

    fn receive_on(&mut self, now: Instant, handle: Handle, event: ConnectionEvent, is_handshake: bool) {
        let Some(session) = self.sessions.get(handle) else { return };
        if !session.inbound.take(now, self.gate.limits.datagrams_per_s) {
            self.counters.dropped.flood += 1;
            return;
        }
        let arrival = session.receive(now, event);
        if let Stage::Open(link) = session.stage {
            let is_garbage = !arrival.is_genuine && !is_handshake && !session.connection.is_closed();
            self.counters.dropped.garbage += u64::from(is_garbage);
            self.notices
                .extend(arrival.budget.map(|bytes_per_s| Notice::Event(Event::Budget { link, bytes_per_s })));
        }
        if arrival.needs_reply {
            self.flush_soon(handle);
        }
        self.advance(now, handle);
    }

    /// Acts on whatever has happened to a session.
    pub(super) fn advance(&mut self, now: Instant, handle: Handle) {
        let mut end = None;
        while let Some(event) = self.sessions.get(handle).and_then(|session| session.connection.poll()) {
            match event {
                quinn_proto::Event::Connected => self.finish_handshake(now, handle),
                quinn_proto::Event::ConnectionLost { reason } => end = Some(reason),
                _ => {}
            }
        }
        if let Some(session) = self.sessions.get(handle)
            && let (Stage::Waiting(key), Some(_)) = (session.stage, session.confirmed)
        {
            self.complete_dial(now, key);
        }
        self.deliver(now, handle);
        if let Some(error) = end {
            self.lose(now, handle, &error);
        }
        while let Some(session) = self.sessions.get(handle)
            && let Some(event) = session.connection.poll_endpoint_events()
        {
            if event.is_drained() {
                return self.forget(handle);
            }
            if let Some(reply) = self.quic.handle_event(handle, event) {
                session.connection.handle_event(reply);
            }
        }
        self.rearm(handle);
    }

    fn finish_handshake(&mut self, now: Instant, handle: Handle) {
        let Some(session) = self.sessions.get(handle) else { return };
        match (session.stage, tls::outcome(&session.connection)) {
            (Stage::Accepting(source), _) => self.admit(now, handle, source),
            (Stage::Dialling(key), Some((_, Purpose::Link))) => self.complete_dial(now, key),
            (Stage::Dialling(key), _) => session.stage = Stage::Waiting(key),
            _ => {}
        }
    }

    fn deliver(&mut self, now: Instant, handle: Handle) {
        let Some(session) = self.sessions.get(handle) else { return };
        // The packet has paid for its first datagram.
        let mut is_paid = true;
        while let Some(bytes) = session.connection.datagrams().recv() {
            let (Stage::Open(link) | Stage::Spare(link)) = session.stage else { continue };
            if !std::mem::take(&mut is_paid) && !session.inbound.take(now, self.gate.limits.datagrams_per_s) {
                self.counters.dropped.flood += 1;
            } else if bytes.len() > MAX_PAYLOAD {
                self.counters.dropped.oversized += 1;
            } else {
                self.notices.push_back(Notice::Datagram(link, bytes));
            }
        }
    }

    /// Takes in the end of a session that this host did not ask for.
    pub(super) fn lose(&mut self, now: Instant, handle: Handle, error: &ConnectionError) {
        let Some(session) = self.sessions.get(handle) else { return };
        match (session.stage, Farewell::of(error)) {
            (Stage::Dialling(_) | Stage::Waiting(_) | Stage::Asking, _) => self.lose_dial(now, handle, error),
            (Stage::Accepting(source), _) => {
                self.gate.pending.remove(source);
                self.counters.dropped.handshake += 1;
                self.dismiss(now, handle, Farewell::Closed);
            }
            (Stage::Spare(link), None | Some(Farewell::Crossed)) => self.drop_spare(now, link),
            (Stage::Open(link) | Stage::Spare(link), farewell) => {
                self.failure = farewell.and_then(Farewell::failure).or(self.failure);
                if matches!(error, ConnectionError::TimedOut) || farewell == Some(Farewell::Silence) {
                    self.close(now, link, CloseReason::TimedOut, Farewell::Silence);
                } else {
                    self.close(now, link, CloseReason::Remote, Farewell::Closed);
                }
            }
            (Stage::Closing(..) | Stage::Closed(_), _) => {}
        }
    }

    fn drop_spare(&mut self, now: Instant, link: Link) {
        if let Some(spare) = self.links.get(link).and_then(|open| open.spare.take()) {
            self.dismiss(now, spare, Farewell::Crossed);
        }
    }
}
