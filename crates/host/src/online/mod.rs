//! A person's seat at a real server. The network runs on a thread of its own, so no frame can hold it up.

mod cockpit;
mod find;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use beltfire_assembly::{Game, Helm, Link, Pilot};
use beltfire_game::{Request, Team, View, ZoneId};
use beltfire_net_quic::{Config, Failure, HostId, Identity, Network, Waker};
use beltfire_sync::{Arena, Client, Detail, Netcode, Refusal, Seat, Standing, Vitals};
use thiserror::Error;

use self::cockpit::{Cockpit, Shared};
pub use self::find::{FindError, Found};
use crate::PilotFolder;

const ELSEWHERE: &str = "this pilot has joined the server from somewhere else";
/// How long a first seat may take.
const PATIENCE: Duration = Duration::from_secs(25);
/// How often the transport is asked whether to give up. It is well under a client's pause before it dials again.
const CHECK_GAP: Duration = Duration::from_millis(50);

/// What a pilot asks of a server.
#[derive(Clone)]
#[non_exhaustive]
pub struct Boarding {
    /// Who flies.
    pub pilot: Pilot,
    /// The side to join; `None` leaves it to the server.
    pub team: Option<Team>,
    /// The server's password.
    pub password: Option<String>,
    /// How commands are sent and other ships are shown.
    pub netcode: Netcode,
}

impl Default for Boarding {
    fn default() -> Self {
        Self { pilot: Pilot::Person, team: None, password: None, netcode: Netcode::default() }
    }
}

/// This machine could not begin to connect.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum OnlineError {
    #[error(transparent)]
    Network(#[from] beltfire_net_quic::Error),
    #[error("cannot start the network's thread: {0}")]
    Thread(io::Error),
}

/// A match on a server. It rejoins by itself after a break, and dropping it tells the server at once.
pub struct Online {
    shared: Shared,
    server: String,
    is_leaving: Arc<AtomicBool>,
    waker: Waker,
    thread: Option<JoinHandle<()>>,
}

impl Online {
    /// Starts to connect. Only the holder of the key that was found will be told the password.
    pub fn join(pilot: &PilotFolder, server: &Found, boarding: Boarding) -> Result<Self, OnlineError> {
        let mut client = Client::new(server.contact, ZoneId(0), boarding.netcode).named(pilot.name().clone());
        client = boarding.team.into_iter().fold(client, Client::on_team);
        client = boarding.password.into_iter().fold(client, Client::with_password);
        if boarding.pilot == Pilot::Bot {
            client = client.as_bot();
        }
        let shared = Shared::new(Cockpit::new(client, boarding.pilot));
        let config = Config::client(Identity::from_secret(pilot.key().secret()), server.contact.address);
        let mut network = Network::new()?;
        let host = network.add_host(config, |_| shared.clone())?;
        shared.lock().set_clock(network.local_time(host));
        let (is_leaving, waker) = (Arc::<AtomicBool>::default(), network.waker());
        let flag = is_leaving.clone();
        let thread = thread::Builder::new().name("network".into()).spawn(move || run(network, host, &flag));
        let thread = Some(thread.map_err(OnlineError::Thread)?);
        Ok(Self { shared, server: server.name().to_owned(), is_leaving, waker, thread })
    }

    /// A flag that another thread or a signal can set, to leave the match.
    pub fn leave_flag(&self) -> Arc<AtomicBool> {
        self.is_leaving.clone()
    }

    /// Why the server gave no seat or took it away, if it did.
    pub fn refusal(&self) -> Option<Refusal> {
        match self.cockpit().client.standing() {
            Standing::Refused(refusal) => Some(refusal.clone()),
            _ => None,
        }
    }

    fn cockpit(&self) -> MutexGuard<'_, Cockpit> {
        self.shared.lock()
    }
}

fn run(mut network: Network<Shared>, host: HostId, is_leaving: &AtomicBool) {
    let started = Instant::now();
    while !is_leaving.load(Ordering::Relaxed) {
        network.run_for(CHECK_GAP);
        let (failure, mut cockpit) = (network.last_failure(host), network.node(host).lock());
        let is_new = cockpit.client.standing() == Standing::Connecting;
        cockpit.ending = match failure {
            Some(Failure::Elsewhere) => Some(ELSEWHERE.into()),
            Some(Failure::WrongKey(_)) => {
                Some("the server now has another key; join again to see what that means".into())
            }
            Some(Failure::Full) if is_new => Some(Refusal::Full(ZoneId(0)).to_string()),
            Some(Failure::Crowded) if is_new => {
                Some("the server allows no more players from your address".into())
            }
            _ if is_new && started.elapsed() > PATIENCE => Some(match failure {
                None | Some(Failure::NoAnswer) => "the server stopped answering; try again".into(),
                Some(failure) => failure.to_string(),
            }),
            _ => None,
        };
        if cockpit.ending.is_some() {
            break;
        }
    }
    network.shutdown();
}

impl Drop for Online {
    fn drop(&mut self) {
        self.is_leaving.store(true, Ordering::Relaxed);
        self.waker.wake();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Game for Online {
    fn steer_with(&mut self, helm: Helm) {
        self.cockpit().helm = Some(helm);
    }

    fn advance(&mut self, _: Duration) {
        self.cockpit().attend();
    }

    fn view(&self, view: &mut View) -> Option<Arena> {
        let cockpit = self.cockpit();
        cockpit.client.view(cockpit.now(), Detail::All, view);
        cockpit.client.arena().cloned()
    }

    fn request(&mut self, request: Request) {
        self.cockpit().client.request(request);
    }

    fn vitals(&self) -> Vitals {
        let cockpit = self.cockpit();
        cockpit.client.vitals(cockpit.now())
    }

    fn link(&self) -> Link {
        let cockpit = self.cockpit();
        match (cockpit.client.standing(), &cockpit.ending) {
            _ if self.is_leaving.load(Ordering::Relaxed) => Link::Left,
            (_, Some(ending)) => Link::Over(ending.clone()),
            _ if self.thread.as_ref().is_some_and(JoinHandle::is_finished) => {
                Link::Over("the network failed".into())
            }
            (Standing::Refused(Refusal::Closing), _) if cockpit.client.arena().is_some() => Link::Closed,
            (Standing::Refused(refusal), _) => Link::Over(refusal.to_string()),
            (Standing::Connecting, _) => Link::Connecting,
            (Standing::Seated, _) => Link::Seated,
            _ => Link::Reconnecting,
        }
    }

    fn server(&self) -> Option<&str> {
        Some(&self.server)
    }
}

#[cfg(test)]
mod tests;
