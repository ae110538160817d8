//! A host's transport: its socket, its sessions, and the links that they carry.

mod accept;
#[cfg(test)]
mod churn;
mod dial;
mod links;
mod receive;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Instant;

use beltfire_net::{Action, CloseReason, Contact, Event, Forecast, Key, Link, MAX_PAYLOAD, Tally};
use bytes::Bytes;
use quinn_proto::{ConnectionHandle as Handle, EndpointEvent, ServerConfig};

use self::dial::Dial;
use self::links::Links;
use crate::agenda::Agenda;
use crate::gate::Gate;
use crate::session::{Farewell, Session, Stage};
use crate::socket::Socket;
use crate::tls::{Credentials, Purpose};
use crate::tunnel::{self, Ring};
use crate::{Answer, Config, Counters, Error, Failure, transport};

/// What the node is yet to be told.
pub(crate) enum Notice {
    Event(Event<'static>),
    Datagram(Link, Bytes),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Timer {
    Session(Handle),
    Dial(Key),
}

pub(crate) struct Endpoint {
    pub socket: Socket,
    pub key: Key,
    pub counters: Counters,
    pub status: Bytes,
    pub notices: VecDeque<Notice>,
    pub links: Links,
    pub failure: Option<Failure>,
    /// The outcome of [`Endpoint::ask`].
    pub answer: Option<Result<Answer, Failure>>,
    quic: quinn_proto::Endpoint,
    credentials: Credentials,
    /// The settings for accepting a dialler near a limit.
    wary: Option<Arc<ServerConfig>>,
    gate: Gate,
    sessions: Sessions,
    dials: BTreeMap<Key, Dial>,
    timers: Agenda<Timer>,
    /// The sessions to flush.
    due: VecDeque<Handle>,
    buffer: Vec<u8>,
    has_relay: bool,
    is_stopping: bool,
}

/// Sessions by quinn's handle, which is a small index.
#[derive(Default)]
struct Sessions(Vec<Option<Box<Session>>>);

impl Sessions {
    fn get(&mut self, handle: Handle) -> Option<&mut Session> {
        self.0.get_mut(handle.0)?.as_deref_mut()
    }

    fn insert(&mut self, handle: Handle, session: Session) {
        self.0.resize_with(self.0.len().max(handle.0 + 1), || None);
        self.0[handle.0] = Some(Box::new(session));
    }
}

impl Endpoint {
    pub(crate) fn new(config: &Config, ring: Ring) -> Result<Self, Error> {
        let mut socket = Socket::bind(config.listen, config.accepts)?;
        socket.tunnel = config.relay.map(|relay| tunnel::open(config, relay, ring)).transpose()?;
        let credentials = Credentials::new(&config.identity, config.realm);
        let accepting = |purpose| config.accepts.then(|| transport::accepting(&credentials, purpose));
        let settings = Arc::new(transport::endpoint(&config.identity));
        Ok(Self {
            socket,
            key: config.identity.key(),
            counters: Counters::default(),
            status: Bytes::new(),
            notices: VecDeque::new(),
            links: Links::default(),
            failure: None,
            answer: None,
            quic: quinn_proto::Endpoint::new(settings, accepting(Purpose::Link), false, None),
            wary: accepting(Purpose::LinkIfConfirmed),
            credentials,
            gate: Gate::new(config.limits),
            sessions: Sessions::default(),
            dials: BTreeMap::new(),
            timers: Agenda::new(),
            due: VecDeque::new(),
            buffer: Vec::new(),
            has_relay: config.relay.is_some(),
            is_stopping: false,
        })
    }

    /// Where others dial it.
    pub(crate) fn contact(&self) -> Contact {
        match self.has_relay {
            true => Contact::behind_relay(self.key),
            false => Contact { key: self.key, address: self.socket.address },
        }
    }

    /// Asks for the memory of its first session, which is a client's only one.
    pub(crate) fn prefetch(&self) {
        self.sessions.0.first().into_iter().flatten().for_each(|session| Forecast::fetch::<Session>(session));
    }

    pub(crate) fn perform(&mut self, now: Instant, action: Action<'_>) {
        match action {
            Action::Connect(contact) => self.dial(now, contact),
            Action::Close(link) => self.close(now, link, CloseReason::Local, Farewell::Closed),
            Action::Send { link, bytes, tally } => self.send(now, link, bytes, tally),
        }
    }

    fn send(&mut self, now: Instant, link: Link, bytes: &[u8], tally: Tally) {
        let open = self.links.get(link).filter(|_| bytes.len() <= MAX_PAYLOAD);
        let Some((handle, session)) =
            open.and_then(|open| Some((open.handle, self.sessions.get(open.handle)?)))
        else {
            self.counters.dropped.refused += 1;
            return;
        };
        if session.is_full() {
            session.flush(now, &self.socket, &mut self.buffer, &mut self.counters);
        }
        session.push(now, bytes, tally, &mut self.counters);
        self.flush_soon(handle);
    }

    fn flush_soon(&mut self, handle: Handle) {
        if self.sessions.get(handle).is_some_and(|session| !std::mem::replace(&mut session.is_due, true)) {
            self.due.push_back(handle);
        }
    }

    /// Sends what the sessions have ready.
    pub(crate) fn flush(&mut self) {
        while let Some(handle) = self.due.pop_front() {
            let (Some(session), now) = (self.sessions.get(handle), Instant::now()) else { continue };
            session.is_due = false;
            let objection = session.flush(now, &self.socket, &mut self.buffer, &mut self.counters);
            if let Some(kind) = objection.filter(|&kind| kind != ErrorKind::WouldBlock)
                && matches!(session.stage, Stage::Dialling(_) | Stage::Asking)
            {
                self.give_up(now, handle, Failure::Unreachable(kind));
            }
            self.rearm(handle);
        }
    }

    fn rearm(&mut self, handle: Handle) {
        self.timers.set(Timer::Session(handle), self.sessions.get(handle).and_then(Session::next_timer));
    }

    pub(crate) fn next_timer(&self) -> Option<Instant> {
        self.timers.next()
    }

    /// Runs one timer that was due by `now`, and says whether there was one.
    pub(crate) fn run_timer(&mut self, now: Instant) -> bool {
        match self.timers.pop_due(now) {
            Some(Timer::Dial(key)) => self.end_dial(now, key),
            Some(Timer::Session(handle)) => self.run_session_timer(now, handle),
            None => return false,
        }
        true
    }

    fn run_session_timer(&mut self, now: Instant, handle: Handle) {
        let Some(session) = self.sessions.get(handle) else { return };
        session.connection.handle_timeout(now);
        if session.expiry().is_some_and(|expiry| expiry <= now) {
            match session.stage {
                Stage::Closed(_) => return self.forget(handle),
                Stage::Closing(..) => {}
                _ => self.lose(now, handle, &quinn_proto::ConnectionError::TimedOut),
            }
        }
        self.flush_soon(handle);
        self.advance(now, handle);
    }

    fn forget(&mut self, handle: Handle) {
        self.quic.handle_event(handle, EndpointEvent::drained());
        self.sessions.0[handle.0] = None;
        self.timers.set(Timer::Session(handle), None);
    }

    /// Ends a session after what it has queued.
    fn dismiss(&mut self, now: Instant, handle: Handle, farewell: Farewell) {
        if let Some(session) = self.sessions.get(handle) {
            session.close(now, farewell);
            self.flush_soon(handle);
        }
    }

    /// Closes every link, ends every dial, and takes no more.
    pub(crate) fn stop(&mut self, now: Instant) {
        self.is_stopping = true;
        for link in self.links.iter().map(|(link, _)| link).collect::<Vec<_>>() {
            self.close(now, link, CloseReason::Local, Farewell::Closed);
        }
        while let Some((&key, _)) = self.dials.first_key_value() {
            self.end_dial(now, key);
        }
    }

    /// Whether some session has yet to send its farewell.
    pub(crate) fn is_closing(&self) -> bool {
        self.sessions.0.iter().flatten().any(|session| matches!(session.stage, Stage::Closing(..)))
    }
}
