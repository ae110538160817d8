//! Many bots that join a server or peers over real sockets, to load it and to measure what they cost.

mod colonist;
mod config;
mod drone;
mod report;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use beltfire_assembly::InputError;
use beltfire_assembly::spread::Samples;
use beltfire_game::ZoneId;
use beltfire_net::overlay::Registry;
use beltfire_net_quic::{self as quic, Failure, HostId, Identity, Network};
use beltfire_sync::{Client, Netcode, PROTOCOL, Peer, Refusal};
use sha2::{Digest, Sha256};
use thiserror::Error;

pub use self::colonist::Colonist;
pub use self::config::SwarmConfig;
use self::drone::Drone;
use self::report::Reading;
pub use self::report::SwarmReport;
use crate::berth::Berth;
use crate::peers::{Route, depart};
use crate::{Found, PeerConfig, Terms, TermsError, open_files};

/// The gaps between joins, which keep within a server's default limits on handshakes.
const LOOPBACK_GAP: Duration = Duration::from_millis(10);
const REMOTE_GAP: Duration = Duration::from_millis(40);
const STEP: Duration = Duration::from_millis(10);
const SAMPLE_GAP: Duration = Duration::from_millis(250);
/// How long a bot tries for its first seat, and how long a run goes on with no bot seated.
const PATIENCE: Duration = Duration::from_secs(15);

/// A swarm could not start.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum SwarmError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Network(#[from] quic::Error),
    #[error(transparent)]
    Terms(#[from] TermsError),
    #[error("the first bot got no seat: {0}")]
    NoSeat(String),
}

/// What a swarm is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says it")]
pub enum SwarmPhase {
    Joining,
    WarmingUp,
    Measuring,
}

/// How far a swarm has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwarmProgress {
    /// What it is doing.
    pub phase: SwarmPhase,
    /// How much of that is done, from 0 to 1.
    pub done: f64,
    /// How many bots have a seat now.
    pub seated: usize,
}

/// Bots with a socket and a key each, on the calling thread. They are real clients or peers, and see what a person would.
pub struct Swarm {
    config: SwarmConfig,
    server: Found,
    /// The match and the way into it, if it has no server.
    peers: Option<(Terms, Route)>,
    network: Network<Drone>,
    hosts: Vec<HostId>,
    rtt_ms: Samples,
}

impl Swarm {
    /// Checks what can be checked before any bot joins, and raises the process's limit on open files if need be.
    pub fn new(config: SwarmConfig, server: Found, registry: &Registry) -> Result<Self, SwarmError> {
        open_files::allow(config.players, server.relay.is_some(), "--players")?;
        let peers = match server.status.peers {
            Some(_) => Some((Terms::of(&server.status, registry)?, Route::to(&server, None)?.for_a_bot())),
            None => None,
        };
        if let Some((terms, _)) = &peers {
            terms.fit(config.players, &server.status, "--players")?;
        }
        if server.status.protocol != PROTOCOL {
            return Err(SwarmError::NoSeat(Refusal::Version(server.status.protocol).to_string()));
        }
        if server.status.has_password && config.password.is_none() {
            return Err(InputError::new("--password", "this server needs one").into());
        }
        let (network, (hosts, rtt_ms)) = (Network::new()?, Default::default());
        Ok(Self { config, server, peers, network, hosts, rtt_ms })
    }

    /// Joins, warms up, measures and leaves. Setting `stop` makes it leave early, with what it has measured.
    pub fn run(
        mut self,
        stop: &AtomicBool,
        mut progress: impl FnMut(SwarmProgress),
    ) -> Result<SwarmReport, SwarmError> {
        let report = self.join(stop, &mut progress).map(|()| {
            let is_warm = self.fly(SwarmPhase::WarmingUp, self.config.warmup, stop, &mut progress);
            let first = Reading::take(&self);
            let is_complete =
                is_warm && self.fly(SwarmPhase::Measuring, self.config.duration, stop, &mut progress);
            SwarmReport::new(&self, is_warm.then_some(&first), is_complete)
        });
        depart(&mut self.network, |drone| drone.berth.leave());
        report
    }

    fn drones(&self) -> impl Iterator<Item = &Drone> {
        self.hosts.iter().map(|&host| self.network.node(host))
    }

    fn seated(&self) -> usize {
        self.drones().filter(|drone| drone.is_seated()).count()
    }

    /// The first bot goes alone, so that a refusal is met once, and the rest share the belt that it is told of.
    fn join(
        &mut self,
        stop: &AtomicBool,
        progress: &mut impl FnMut(SwarmProgress),
    ) -> Result<(), SwarmError> {
        let is_near = self.server.contact.address.ip().is_loopback() && self.peers.is_none();
        let (players, gap) = (self.config.players as usize, if is_near { LOOPBACK_GAP } else { REMOTE_GAP });
        let mut next_join = Instant::now();
        while !stop.load(Ordering::Relaxed) {
            let first = self.drones().next();
            if let Some(cause) = first.and_then(|first| first.refusal.clone()) {
                if cause == Refusal::Password.to_string() {
                    return Err(InputError::new("--password", "it is wrong").into());
                }
                return Err(SwarmError::NoSeat(cause));
            }
            let settled = self.drones().filter(|drone| !drone.is_joining()).count();
            progress(SwarmProgress {
                phase: SwarmPhase::Joining,
                done: settled as f64 / players as f64,
                seated: self.seated(),
            });
            if settled == players {
                break;
            }
            if first.is_none_or(|first| first.has_joined)
                && self.hosts.len() < players
                && next_join <= Instant::now()
            {
                self.add()?;
                next_join = Instant::now() + gap;
            }
            self.network.run_for(STEP);
            self.give_up_on_stragglers();
        }
        Ok(())
    }

    /// Each has a new key, so that two swarms never take each other's seats. In a universe the key is the citizen, so there
    /// it follows from the seed, and a later swarm goes on with the same colony.
    fn identity(&self, index: usize) -> Identity {
        if self.server.status.mode != "planets" {
            return Identity::generate();
        }
        Identity::from_secret(Sha256::digest(format!("beltfire swarm {} {index}", self.config.seed)).into())
    }

    fn add(&mut self) -> Result<(), SwarmError> {
        let (index, identity, teams) =
            (self.hosts.len(), self.identity(self.hosts.len()), self.server.status.by_team.len());
        let (name, config) = (Drone::name(index), &self.config);
        let host = match &self.peers {
            Some((terms, route)) => {
                let berth = |peer: Peer| Berth::Peer(Box::new(peer.named(name.clone()).as_bot()));
                let most = PeerConfig::default().max_per_address.max(config.players);
                let outfit = |peer| Drone::new(berth(peer), index, teams, config);
                terms.launch(&mut self.network, (&identity, *route), most, outfit)?
            }
            None => {
                let berth = Berth::Client(Box::new(self.client().named(name).as_bot()));
                let drone = Drone::new(berth, index, teams, config);
                self.network.add_host(self.server.client(identity), |_| drone)?
            }
        };
        self.hosts.push(host);
        Ok(())
    }

    fn client(&self) -> Client {
        let mut client = Client::new(self.server.contact, ZoneId(0), Netcode::default());
        if let Some(arena) = self.drones().next().and_then(|first| first.berth.arena()) {
            client = arena.world.belt().into_iter().fold(client, Client::sharing);
        }
        let password = self.config.password.clone().filter(|_| self.server.status.has_password);
        password.into_iter().fold(client, Client::with_password)
    }

    fn give_up_on_stragglers(&mut self) {
        for &host in &self.hosts {
            if !self.network.node(host).is_joining() {
                continue;
            }
            let is_late = self.network.local_time(host).as_micros() > PATIENCE.as_micros() as u64;
            let cause = match self.network.last_failure(host) {
                // A peer's latest dial may have been to any other.
                Some(_) if self.peers.is_some() && !is_late => continue,
                Some(Failure::Crowded) => format!("{} (its max_per_address)", Failure::Crowded),
                Some(failure @ (Failure::Full | Failure::WrongKey(_))) => failure.to_string(),
                Some(failure) if is_late => failure.to_string(),
                None if is_late => "it got no seat in time".to_owned(),
                _ => continue,
            };
            self.network.node_mut(host).give_up(cause);
        }
    }

    /// Runs for that long, and says whether it did so to the end.
    fn fly(
        &mut self,
        phase: SwarmPhase,
        length: Duration,
        stop: &AtomicBool,
        progress: &mut impl FnMut(SwarmProgress),
    ) -> bool {
        let started = Instant::now();
        let mut last_seated = started;
        while !stop.load(Ordering::Relaxed) && last_seated.elapsed() < PATIENCE {
            let (elapsed, seated) = (started.elapsed(), self.seated());
            if elapsed >= length {
                return true;
            }
            progress(SwarmProgress { phase, done: elapsed.div_duration_f64(length), seated });
            if seated > 0 {
                last_seated = Instant::now();
            }
            self.network.run_for(SAMPLE_GAP.min(length - elapsed));
            for &host in &self.hosts {
                let (now, drone) = (self.network.local_time(host), self.network.node_mut(host));
                drone.check_company(now);
                let rtt = drone.berth.vitals(now).rtt.filter(|_| phase == SwarmPhase::Measuring);
                rtt.into_iter().for_each(|rtt| self.rtt_ms.add(rtt.as_secs_f64() * 1e3));
            }
        }
        false
    }
}
