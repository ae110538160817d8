//! The dedicated server.
//!
//! One thread runs the network and the `house` (the game's server with its own bots), and after each tick the
//! `warden` (policy). That thread never waits for a disk or an admin: the `scribe` has the store, the `recorder`
//! any replay, and `orders` and `metrics` have their own sockets and threads.

mod crew;
mod door;
mod error;
mod homeworld;
mod house;
mod ledger;
mod metrics;
mod offenders;
mod orders;
mod overview;
mod posts;
mod ranks;
mod recent;
mod recorder;
mod scribe;
#[cfg(test)]
mod tests;
mod ticks;
mod warden;
mod world;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use beltfire_game::{TICK_RATE, Tick};
use beltfire_net::Node;
use beltfire_net_quic::{Config, HostId, Identity, Network};
use beltfire_replay::{Header, Setting, Source};
use beltfire_world::cavern::Cavern;
pub use error::ServeError;
pub use homeworld::Homeworld;
use house::House;
use orders::Errand;
use recorder::Recorder;
use scribe::{Scribe, Shelf};
use ticks::Ticks;
use tracing::{info, warn};
use warden::Warden;

use crate::admin::{Answer, Order, Socket};
use crate::config::forms;
use crate::frontage::Frontage;
use crate::lan::Announcement;
use crate::listener::Listener;
use crate::log::{Plain, Text};
use crate::store::{Lock, Store};
use crate::{Date, Invite, KeyFile, ServerConfig, invites, server_folder};

const KEY_FILE: &str = "server.key";
/// Room for those who are not seated yet, and for those who are being told that the server is full.
const SPARE_CONNECTIONS: usize = 1_024;
/// How often, in ticks, the answer to status queries is renewed.
const PUBLISH_GAP: i64 = TICK_RATE / 10;
/// How long clients get to acknowledge that the server is shutting down.
const FAREWELL: Duration = Duration::from_secs(1);

/// A server that has its folder and its sockets. It logs through `tracing`, whose subscriber must not block.
pub struct Dedicated {
    config: ServerConfig,
    network: Network<House>,
    host: HostId,
    frontage: Frontage,
    /// What the log last said is amiss with that.
    trouble: Option<String>,
    warden: Warden,
    ticks: Ticks,
    /// The last tick that was measured, and the network's busy time then.
    measured: (Tick, Duration),
    /// It comes before the socket, so that dropping both frees the socket's threads first.
    errands: Receiver<Errand>,
    _admin: Option<Socket>,
    scribe: Scribe,
    metrics: Option<(Listener, SocketAddr)>,
    announcement: Option<Announcement>,
    recorder: Option<Recorder>,
}

impl Dedicated {
    /// Takes the data folder, checks the store and starts listening. Nobody is answered until [`run`](Self::run).
    pub fn open(mut config: ServerConfig) -> Result<Self, ServeError> {
        let folder = config.data.clone().map_or_else(server_folder, Ok)?;
        let (lock, is_used) = (Lock::take(&folder, "a server")?, Store::is_in(&folder));
        // The key is made first, so a store with no key beside it has lost it.
        let key = KeyFile::open(&folder.join(KEY_FILE))?;
        if key.is_new() && is_used {
            warn!("{KEY_FILE} was missing, so the server has a new key, and earlier invites will not work");
        }
        let mut store = Store::open(lock)?;
        let realm = world::open(&mut store, &mut config.game)?;
        let warden = Warden::new(&config, store.bans()?);

        let mut network = Network::new()?;
        let host = network.add_host(transport(&config, &key)?, |_| House::new(&config, realm))?;
        let publish =
            |address| warden.metrics.publish(address).map_err(|why| ServeError::Metrics(address, why));
        let metrics = config.metrics.map(publish).transpose()?;

        let shelf = Shelf::new(store, &config);
        let (admin, errands) = orders::listen(&shelf);
        let admin =
            admin.inspect_err(|cause| warn!("`admin` will not work: cannot open its socket: {cause}"));
        let (relay, public_address) = (config.via.as_slice(), config.public_address.as_deref());
        let frontage = Frontage::open((&network, host), relay, public_address, config.port_mapping);
        let announcement = config.lan.then(|| Announcement::start(frontage.own)).transpose();
        let announcement = announcement.inspect_err(|cause| warn!("{cause}"));
        let mut server = Self {
            frontage,
            trouble: None,
            scribe: Scribe::start(shelf, config.backup_every).map_err(ServeError::Thread)?,
            config,
            network,
            host,
            warden,
            ticks: Ticks::default(),
            measured: Default::default(),
            errands,
            _admin: admin.ok(),
            metrics,
            announcement: announcement.ok().flatten(),
            recorder: None,
        };
        server.publish();
        server.introduce(&folder);
        Ok(server)
    }

    /// Records the match to a new file: that one, or one in that folder. Gives the file.
    pub fn record(&mut self, path: &Path) -> Result<PathBuf, ServeError> {
        let (path, file) = recorder::create(path, Date::now())?;
        let header = Header {
            program: env!("CARGO_PKG_VERSION").to_owned(),
            source: Source::Server,
            title: self.config.name.to_string(),
            network: "server".to_owned(),
            setting: (self.network.node(self.host).server.arena(house::ZONE))
                .map_or_else(Setting::default, |arena| Setting::of(&arena.rules, &arena.world)),
            warmup: 0,
        };
        self.recorder = Some(Recorder::start(file, header).map_err(ServeError::Thread)?);
        Ok(path)
    }

    /// The address of its UDP socket.
    pub fn address(&self) -> SocketAddr {
        self.frontage.own.address
    }

    /// What to give to players: one for each of its addresses.
    pub fn invites(&self) -> &[Invite] {
        &self.frontage.invites
    }

    /// The map that duels begin on, if it is a duel server.
    pub fn map(&self) -> Option<&Cavern> {
        self.network.node(self.host).map()
    }

    /// Where its metrics are, if it has any.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics.as_ref().map(|metrics| metrics.1)
    }

    /// Serves until `stop` is set. Then it tells the players, saves, and frees the folder.
    pub fn run(mut self, stop: &AtomicBool) -> Result<(), ServeError> {
        while !stop.load(Ordering::Relaxed) {
            self.tick();
        }
        info!("shutting down");
        let started = Instant::now();
        self.warden.close(self.network.node_mut(self.host));
        while self.network.links(self.host).next().is_some() && started.elapsed() < FAREWELL {
            self.tick();
        }
        self.network.shutdown();
        self.finish()
    }

    fn tick(&mut self) {
        let (host, (before, busy)) = (self.host, self.measured);
        while self.network.node(host).server.tick() == before {
            let due = self.network.node(host).next_wake().unwrap_or_default();
            self.network.run_for(due - self.network.local_time(host));
        }
        let (started, tick) = (Instant::now(), self.network.node(host).server.tick());
        let now = (self.network.local_time(host), Date::now());
        self.warden.tend(now, self.network.node_mut(host), self.scribe.poll());
        match self.errands.try_recv() {
            Ok(Errand { order: Order::Status, admin, .. }) => {
                _ = admin.try_send(Ok(Answer::Status(Box::new(self.overview()))));
            }
            Ok(errand) => self.warden.obey(errand, self.network.node_mut(host)),
            Err(_) => {}
        }
        self.warden
            .poll_batch(self.network.node_mut(host))
            .into_iter()
            .for_each(|batch| self.scribe.save(batch));
        self.recorder.iter_mut().for_each(|recorder| recorder.look(&self.network.node(host).server));
        if tick.0 / PUBLISH_GAP != before.0 / PUBLISH_GAP {
            self.publish();
            self.watch_frontage();
        }
        self.measured = (tick, self.network.busy());
        self.ticks.record(self.measured.1 - busy + started.elapsed(), tick - before, &self.warden.metrics);
    }

    fn watch_frontage(&mut self) {
        self.frontage.tend(self.network.is_at_relay(self.host));
        match (std::mem::replace(&mut self.trouble, self.frontage.trouble()), &self.trouble) {
            (None, Some(trouble)) => warn!("{}", Plain(trouble)),
            (Some(_), None) => info!("the relay answers again"),
            _ => {}
        }
    }

    fn finish(mut self) -> Result<(), ServeError> {
        let saved = self.warden.save_all(self.network.node_mut(self.host), &self.scribe);
        drop((self.warden, self.errands, self._admin, self.announcement));
        self.scribe.stop();
        self.recorder.into_iter().for_each(Recorder::stop);
        saved?;
        info!("saved and stopped");
        Ok(())
    }

    fn introduce(&self, folder: &Path) {
        let (config, house, port) = (&self.config, self.network.node(self.host), self.address().port());
        info!(
            "Beltfire {} serves {}: mode={} seed={} bots={} max_players={} password={} lan={}",
            env!("CARGO_PKG_VERSION"),
            Text(&config.name),
            house.mode(),
            house.seed(),
            config.game.bots(),
            config.max_players,
            if config.password.is_some() { "yes" } else { "no" },
            if self.announcement.is_some() { "yes" } else { "no" },
        );
        info!("the data folder is {}", Plain(&folder.to_string_lossy()));
        if self.frontage.is_shut_in() && self.frontage.is_via() {
            info!("the invite works only on this machine; for others, give --via the relay's public address");
        } else if self.frontage.is_shut_in() {
            info!("only this machine can join, with: beltfire join INVITE");
        } else if self.frontage.is_via() {
            info!(
                "players join with: beltfire join INVITE; they find this server at its relay, so no port need be open"
            );
        } else {
            info!("players join with: beltfire join INVITE; a firewall must let in UDP port {port}");
            if invites::are_private(self.invites()) {
                let ask = if config.port_mapping { "" } else { ", or --port-mapping" };
                info!(
                    "for players outside your network, use a relay with --via{ask}, or forward that port and set public_address"
                );
            }
        }
    }
}

fn transport(config: &ServerConfig, key: &KeyFile) -> Result<Config, ServeError> {
    let mut transport = Config::new(Identity::from_secret(key.secret()), config.listen);
    (transport.relay, transport.maps_port) = (forms::resolve_via(config.via.as_ref())?, config.port_mapping);
    let limits = &mut transport.limits;
    limits.connections = config.max_players as usize + SPARE_CONNECTIONS;
    (limits.per_address, limits.handshakes_per_s) =
        (config.max_per_address as usize, config.handshakes_per_s);
    // The game has to see a flood to count it as an offence.
    limits.datagrams_per_s = limits.datagrams_per_s.max(4 * config.messages_per_s);
    Ok(transport)
}
