//! A person's seat at a real server, or among real peers. The network runs on a thread of its own, so no frame can hold it up.

mod cockpit;
mod find;
mod peers;

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use beltfire_assembly::{Autopilot, Game, Helm, Link, Peers, Pilot};
use beltfire_bots::Skill;
use beltfire_game::{Request, Team, View, ZoneId};
use beltfire_net::overlay::Registry;
use beltfire_net_quic::{Failure, HostId, Identity, Network, Waker};
use beltfire_sync::{Arena, Client, Detail, Netcode, Refusal, Standing, Vitals};
use thiserror::Error;

pub(crate) use self::cockpit::{Cockpit, Shared};
pub use self::find::{FindError, Found};
use crate::berth::Berth;
use crate::{PeerError, PilotFolder};

const ELSEWHERE: &str = "this pilot has joined the server from somewhere else";
/// How long a first seat may take.
const PATIENCE: Duration = Duration::from_secs(25);
/// How often the transport is asked whether to give up. It is well under a client's pause before it dials again.
const CHECK_GAP: Duration = Duration::from_millis(50);

/// What a pilot asks of a server or of peers.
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
    /// Where to listen among peers; `None` picks.
    pub listen: Option<SocketAddr>,
    /// The networks that peers may be on.
    pub registry: Registry,
}

impl Default for Boarding {
    fn default() -> Self {
        let (team, password, netcode, listen, registry) = Default::default();
        Self { pilot: Pilot::Person, team, password, netcode, listen, registry }
    }
}

impl Boarding {
    fn autopilot(&self) -> Option<Autopilot> {
        (self.pilot == Pilot::Bot).then(|| Autopilot::new(Skill::Normal, 1))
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
    #[error(transparent)]
    Peer(#[from] PeerError),
}

/// A match on a server or among peers. It rejoins by itself after a break, and dropping it tells the others at once.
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
        if server.status.peers.is_some() {
            return Self::among_peers(pilot, &boarding.peer_config(), Some(server), &boarding);
        }
        let autopilot = boarding.autopilot();
        let mut client = Client::new(server.contact, ZoneId(0), boarding.netcode).named(pilot.name().clone());
        client = boarding.team.into_iter().fold(client, Client::on_team);
        client = boarding.password.into_iter().fold(client, Client::with_password);
        if boarding.pilot == Pilot::Bot {
            client = client.as_bot();
        }
        let shared = Shared::new(Cockpit::new(Berth::Client(Box::new(client)), autopilot));
        let config = server.client(Identity::from_secret(pilot.key().secret()));
        let mut network = Network::new()?;
        let host = network.add_host(config, |_| shared.clone())?;
        shared.lock().set_clock(network.local_time(host));
        Self::start(shared, server.name(), network.waker(), move |is_leaving| run(network, host, is_leaving))
    }

    fn start(
        shared: Shared,
        server: String,
        waker: Waker,
        run: impl FnOnce(&AtomicBool) + Send + 'static,
    ) -> Result<Self, OnlineError> {
        let is_leaving = Arc::<AtomicBool>::default();
        let flag = is_leaving.clone();
        let thread = thread::Builder::new().name("network".into()).spawn(move || run(&flag));
        Ok(Self { shared, server, is_leaving, waker, thread: Some(thread.map_err(OnlineError::Thread)?) })
    }

    /// A flag that another thread or a signal can set, to leave the match.
    pub fn leave_flag(&self) -> Arc<AtomicBool> {
        self.is_leaving.clone()
    }

    /// Why the server gave no seat or took it away, if it did.
    pub fn refusal(&self) -> Option<Refusal> {
        match self.cockpit().berth.client()?.standing() {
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
        cockpit.relayed = network.relayed_links(host).count() as u32;
        let is_new = cockpit.berth.client().map(Client::standing) == Some(Standing::Connecting);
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
        cockpit.berth.view(cockpit.now(), Detail::All, view);
        cockpit.berth.arena().cloned()
    }

    fn request(&mut self, request: Request) {
        self.cockpit().berth.request(request);
    }

    fn vitals(&self) -> Vitals {
        let cockpit = self.cockpit();
        let mut vitals = cockpit.berth.vitals(cockpit.now());
        cockpit.peers.iter().for_each(|&(.., wire)| (vitals.bytes_up, vitals.bytes_down) = wire);
        vitals.relayed = Some(cockpit.relayed);
        vitals
    }

    fn link(&self) -> Link {
        let cockpit = self.cockpit();
        match (cockpit.berth.client().map(Client::standing), &cockpit.ending) {
            _ if self.is_leaving.load(Ordering::Relaxed) => Link::Left,
            (_, Some(ending)) => Link::Over(ending.clone()),
            _ if self.thread.as_ref().is_some_and(JoinHandle::is_finished) => {
                Link::Over("the network failed".into())
            }
            (None, _) => cockpit.peers.as_ref().map_or(Link::Connecting, |(_, link, _)| link.clone()),
            (Some(Standing::Refused(Refusal::Closing)), _) if cockpit.berth.arena().is_some() => Link::Closed,
            (Some(Standing::Refused(refusal)), _) => Link::Over(refusal.to_string()),
            (Some(Standing::Connecting), _) => Link::Connecting,
            (Some(Standing::Seated), _) => Link::Seated,
            _ => Link::Reconnecting,
        }
    }

    fn peers(&self) -> Option<Peers> {
        self.cockpit().peers.as_ref().map(|(peers, ..)| peers.clone())
    }

    fn server(&self) -> Option<&str> {
        Some(&self.server)
    }
}

#[cfg(test)]
mod tests;
