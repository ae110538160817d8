//! Connecting to others, for a link or for their status.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beltfire_net::{Contact, Event, IDLE_TIMEOUT, Key};
use quinn_proto::ConnectionError;

use super::{Endpoint, Handle, Notice, Timer};
use crate::session::{Farewell, Session, Stage, failure_of};
use crate::tls::{self, Purpose, Verifier};
use crate::{Answer, Failure, socket, transport};

/// A node may dial again as soon as it hears of a failure, so it hears no sooner than this.
const MIN_DIAL_TIME: Duration = Duration::from_secs(1);

pub(super) struct Dial {
    pub contact: Contact,
    /// `None` once it has failed.
    pub handle: Option<Handle>,
    verifier: Arc<Verifier>,
    started: Instant,
}

impl Endpoint {
    pub(super) fn dial(&mut self, now: Instant, contact: Contact) {
        let key = contact.key;
        if self.is_stopping || self.links.to(key).is_some() || self.dials.contains_key(&key) {
            return;
        }
        let verifier = Verifier::new(Some(key));
        let handle = if key == self.key {
            Err(Failure::BadContact)
        } else {
            self.connect(now, self.address_of(contact), verifier.clone(), Stage::Dialling(key))
        };
        self.dials.insert(key, Dial { contact, handle: handle.ok(), verifier, started: now });
        self.timers.set(Timer::Dial(key), Some(now + handle.map_or(MIN_DIAL_TIME, |_| IDLE_TIMEOUT)));
        self.failure = handle.err().or(self.failure);
    }

    /// Where to send for a contact. Behind a relay only its key counts, and the tunnel is told of that.
    pub(crate) fn address_of(&self, contact: Contact) -> SocketAddr {
        if !contact.is_behind_relay() {
            return contact.address;
        }
        self.socket.tunnel.iter().for_each(|tunnel| tunnel.expect(contact.key));
        Contact::behind_relay(contact.key).address
    }

    /// Asks whoever is at an address for its status. The outcome appears in `answer`.
    pub(crate) fn ask(&mut self, now: Instant, address: SocketAddr) {
        self.answer = self.connect(now, address, Verifier::new(None), Stage::Asking).err().map(Err);
    }

    fn connect(
        &mut self,
        now: Instant,
        address: SocketAddr,
        verifier: Arc<Verifier>,
        stage: Stage,
    ) -> Result<Handle, Failure> {
        let address = socket::destination(address);
        if let Some(failure) = self.socket.objection(address) {
            return Err(failure);
        }
        let purposes: &[_] = if stage == Stage::Asking {
            &[Purpose::Status]
        } else {
            &[Purpose::Link, Purpose::LinkIfConfirmed]
        };
        let config = transport::dialling(&self.credentials, verifier, purposes);
        // The name is neither sent nor checked: the key is.
        let (handle, connection) =
            self.quic.connect(now, config, address, "host").or(Err(Failure::BadContact))?;
        self.sessions.insert(handle, Session::new(now, connection, stage));
        self.flush_soon(handle);
        Ok(handle)
    }

    /// Opens the link that a dial was for.
    pub(super) fn complete_dial(&mut self, now: Instant, key: Key) {
        if let Some(&Dial { contact, handle: Some(handle), .. }) = self.dials.get(&key) {
            self.open(now, handle, contact, None);
        }
    }

    /// Takes in the end of a dialling or asking session.
    pub(super) fn lose_dial(&mut self, now: Instant, handle: Handle, error: &ConnectionError) {
        let Some(session) = self.sessions.get(handle) else { return };
        if let ConnectionError::ApplicationClosed(close) = error
            && let (Stage::Asking, Some(Farewell::Status)) = (session.stage, Farewell::of(error))
            && let Some((key, _)) = tls::outcome(&session.connection)
        {
            let (rtt, status) = (session.connection.min_rtt(), close.reason.to_vec());
            self.answer = Some(Ok(Answer { key, rtt, status }));
            return self.dismiss(now, handle, Farewell::Closed);
        }
        self.give_up(now, handle, failure_of(error));
    }

    pub(super) fn give_up(&mut self, now: Instant, handle: Handle, failure: Failure) {
        match self.sessions.get(handle).map(|session| session.stage) {
            Some(Stage::Dialling(key) | Stage::Waiting(key)) => {
                if let Some(dial) = self.dials.get_mut(&key) {
                    dial.handle = None;
                    self.failure = Some(dial.verifier.stranger().map_or(failure, Failure::WrongKey));
                    self.timers.set(Timer::Dial(key), Some(dial.started + MIN_DIAL_TIME));
                }
            }
            _ => self.answer = self.answer.take().or(Some(Err(failure))),
        }
        self.dismiss(now, handle, Farewell::Closed);
    }

    /// Tells the node that a dial has failed.
    pub(super) fn end_dial(&mut self, now: Instant, key: Key) {
        let Some(dial) = self.take_dial(key) else { return };
        if let Some(handle) = dial.handle {
            self.failure = Some(self.socket.silence(dial.contact.address));
            self.dismiss(now, handle, Farewell::Closed);
        }
        self.notices.push_back(Notice::Event(Event::Failed { contact: dial.contact }));
    }

    pub(super) fn take_dial(&mut self, key: Key) -> Option<Dial> {
        self.timers.set(Timer::Dial(key), None);
        self.dials.remove(&key)
    }
}
