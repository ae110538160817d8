//! Taking in others' dials.
//!
//! If two hosts dial each other at once, both handshakes may finish. Each host then has a link that it dialled,
//! and gets a second connection from the same key. They keep the one that the lesser key dialled, and the node
//! sees nothing. That case differs from a restart in that the second connection began before the other end had
//! confirmed the first.

use std::time::Instant;

use beltfire_net::{Contact, Key, Link, Tally, is_behind_relay};
use quinn_proto::{Incoming, Transmit};

use super::{Endpoint, Handle};
use crate::Failure;
use crate::gate::{Source, Verdict};
use crate::session::{Farewell, Session, Stage};
use crate::tls::{self, Purpose};

impl Endpoint {
    /// Decides on a dialler's first packet, and returns any reply that needs no session.
    pub(super) fn greet(&mut self, now: Instant, incoming: Incoming) -> Option<Transmit> {
        let source = self.gate.source(incoming.remote_address());
        let verdict = if self.is_stopping {
            Verdict::Refuse
        } else {
            self.gate.judge(now, source, incoming.remote_address_validated(), self.links.len())
        };
        let config = match verdict {
            Verdict::Accept => None,
            Verdict::AcceptWarily => self.wary.clone(),
            Verdict::Retry => {
                self.counters.retries += 1;
                let retry = self.quic.retry(incoming, &mut self.buffer);
                return retry.map_err(|error| self.quic.ignore(error.into_incoming())).ok();
            }
            Verdict::Refuse => {
                self.counters.dropped.busy += 1;
                return Some(self.quic.refuse(incoming, &mut self.buffer));
            }
        };
        self.counters.handshakes += 1;
        match self.quic.accept(incoming, now, &mut self.buffer, config) {
            Ok((handle, connection)) => {
                self.gate.pending.add(source);
                self.sessions.insert(handle, Session::new(now, connection, Stage::Accepting(source)));
                self.flush_soon(handle);
                self.advance(now, handle);
                None
            }
            Err(error) => {
                self.counters.dropped.handshake += 1;
                error.response
            }
        }
    }

    pub(super) fn reply(&mut self, transmit: &Transmit) {
        self.socket.send(transmit, &self.buffer, Tally::default(), &mut self.counters).ok();
    }

    /// Decides on a dialler that has proven its address and its key.
    pub(super) fn admit(&mut self, now: Instant, handle: Handle, source: Source) {
        self.gate.pending.remove(source);
        let Some(session) = self.sessions.get(handle) else { return };
        let (address, born) = (session.connection.remote_address(), session.born);
        let key = match tls::outcome(&session.connection) {
            Some((_, Purpose::Status)) => {
                self.counters.queries += 1;
                return session.close_now(now, Farewell::Status, self.status.clone());
            }
            // A key behind a relay comes by its own tunnel, so that its address names it.
            Some((key, _))
                if is_behind_relay(address.ip()) && address != Contact::behind_relay(key).address =>
            {
                return self.dismiss(now, handle, Farewell::Closed);
            }
            Some((key, _)) if key != self.key && !self.is_stopping => key,
            _ => return self.dismiss(now, handle, Farewell::Closed),
        };
        let dialled = self.dials.get(&key).and_then(|dial| self.sessions.get(dial.handle?));
        if dialled.is_some_and(|session| session.stage == Stage::Waiting(key)) {
            self.complete_dial(now, key);
        }
        if let Some(link) = self.crossed_link(key, born) {
            return self.uncross(now, link, handle, key);
        }
        let replaces = self.links.to(key).map(|(_, open)| open.source);
        match self.gate.objection(source, self.links.len(), replaces) {
            None => self.open(now, handle, Contact { key, address }, Some(source)),
            Some(Failure::Full) => {
                self.counters.dropped.full += 1;
                self.dismiss(now, handle, Farewell::Full);
            }
            Some(_) => {
                self.counters.dropped.crowded += 1;
                self.dismiss(now, handle, Farewell::Crowded);
            }
        }
    }

    /// The link that this host dialled while the other end was dialling the connection that began at `born`.
    fn crossed_link(&mut self, key: Key, born: Instant) -> Option<Link> {
        let (link, open) = self.links.to(key).filter(|(_, open)| open.spare.is_none())?;
        let session = self.sessions.get(open.handle)?;
        (session.connection.side().is_client() && session.confirmed.is_none_or(|at| born <= at))
            .then_some(link)
    }

    fn uncross(&mut self, now: Instant, link: Link, incoming: Handle, key: Key) {
        let (Some(open), Some(session)) = (self.links.get(link), self.sessions.get(incoming)) else { return };
        if self.key < key {
            (session.stage, open.spare) = (Stage::Spare(link), Some(incoming));
        } else {
            session.stage = Stage::Open(link);
            let dialled = std::mem::replace(&mut open.handle, incoming);
            self.dismiss(now, dialled, Farewell::Crossed);
        }
    }
}
