//! A host's `iroh` endpoint, which runs on a thread of its own.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use beltfire_net::{Contact, IDLE_TIMEOUT, Key};
use bytes::Bytes;
use iroh::endpoint::Connection;
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayUrl, Watcher};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::halves::Joiner;
use super::mapping;
use super::settings::{self, PURPOSE};
use super::ways::{UNUSED, Ways};
use super::worker::{Stop, Worker};
use crate::bucket::Bucket;
use crate::tunnel::{Ring, Tunnel};
use crate::{Config, Error, Limits, socket};

/// Packets that wait for the host's thread. Any more are dropped, as by a socket.
const MAX_INBOX: usize = 4_096;
/// Closing a connection drops what it has yet to send, so the last packets get this long. The goodbyes then get as long.
const PARTING: Duration = Duration::from_millis(100);

pub(crate) struct IrohTunnel {
    shared: Arc<Shared>,
    runtime: Handle,
    worker: Worker,
}

struct Shared {
    endpoint: Endpoint,
    relay: RelayUrl,
    ways: Mutex<Ways>,
    inbox: Mutex<VecDeque<(SocketAddr, Bytes)>>,
    ring: Ring,
    is_online: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl IrohTunnel {
    pub(crate) fn open(config: &Config, relay: SocketAddr, ring: Ring) -> Result<Self, Error> {
        let (config, relay) = (config.clone(), socket::destination(relay));
        let (worker, (shared, runtime)) = Worker::start("tunnel", async move |stop| {
            let endpoint = settings::endpoint(&config, relay)?.bind().await;
            let shared = Arc::new(Shared {
                endpoint: endpoint.map_err(|cause| Error::Relay(format!("{cause:#}")))?,
                relay: settings::url(relay)?,
                ways: Mutex::new(Ways::new(config.identity.key())),
                inbox: Mutex::default(),
                ring,
                is_online: AtomicBool::new(false),
            });
            Ok(((shared.clone(), Handle::current()), shared.run(config, stop)))
        })?;
        Ok(Self { shared, runtime, worker })
    }
}

impl Shared {
    async fn run(self: Arc<Self>, config: Config, stop: Stop) {
        let mapping = config.maps_port.then(|| tokio::spawn(self.clone().map_port()));
        tokio::spawn(self.clone().accept(config.limits));
        tokio::spawn(self.clone().watch_relay());
        if stop.wait().await {
            if let Some(mapping) = mapping.filter(|mapping| mapping.is_finished()) {
                mapping.await.into_iter().flatten().for_each(|client| client.deactivate());
            }
            sleep(PARTING).await;
            _ = timeout(PARTING, self.endpoint.close()).await;
        }
    }

    async fn map_port(self: Arc<Self>) -> Option<portmapper::Client> {
        let socket =
            self.endpoint.bound_sockets().into_iter().find(|it| it.is_ipv4() && !it.ip().is_loopback())?;
        let (client, address) = mapping::map(socket.port()).await?;
        self.endpoint.add_external_addr(address).await;
        Some(client)
    }

    async fn watch_relay(self: Arc<Self>) {
        let mut watcher = self.endpoint.home_relay_status();
        let mut relays = Ok(watcher.get());
        while let Ok(now) = relays {
            self.is_online.store(now.iter().any(|relay| relay.is_connected()), Ordering::Relaxed);
            relays = watcher.updated().await;
        }
    }

    async fn accept(self: Arc<Self>, limits: Limits) {
        // A way can have a second connection, and a full host must still be able to say that it is.
        let most = limits.connections.saturating_mul(2).saturating_add(limits.handshakes_per_s as usize);
        let room = Arc::new(Semaphore::new(most.min(Semaphore::MAX_PERMITS)));
        let mut handshakes = Bucket::default();
        while let Some(incoming) = self.endpoint.accept().await {
            let place = room.clone().try_acquire_owned().ok();
            let Some(place) = place.filter(|_| handshakes.take(Instant::now(), limits.handshakes_per_s))
            else {
                incoming.ignore();
                continue;
            };
            let shared = self.clone();
            tokio::spawn(async move {
                if let Ok(Ok(connection)) = timeout(IDLE_TIMEOUT, incoming.into_future()).await {
                    shared.serve(connection).await;
                }
                drop(place);
            });
        }
    }

    async fn dial(self: Arc<Self>, key: Key) {
        let connect = async {
            let address = EndpointAddr::new(EndpointId::from_bytes(key.as_bytes()).ok()?);
            self.endpoint.connect(address.with_relay_url(self.relay.clone()), PURPOSE).await.ok()
        };
        match timeout(IDLE_TIMEOUT, connect).await {
            Ok(Some(connection)) => self.serve(connection).await,
            _ => lock(&self.ways).give_up(Contact::behind_relay(key).address),
        }
    }

    /// Takes in a connection's packets for as long as it is of use.
    async fn serve(&self, connection: Connection) {
        let key = Key::from_bytes(*connection.remote_id().as_bytes());
        let (address, mut joiner) = (Contact::behind_relay(key).address, Joiner::default());
        lock(&self.ways).open(Instant::now(), key, &connection);
        loop {
            match timeout(UNUSED, connection.read_datagram()).await {
                Ok(Ok(datagram)) => {
                    lock(&self.ways).hear(Instant::now(), key, &connection);
                    joiner.take(datagram).into_iter().for_each(|packet| self.deliver(address, packet));
                }
                Err(_) if lock(&self.ways).needs(Instant::now(), address, &connection) => {}
                _ => break,
            }
        }
        lock(&self.ways).lose(address, &connection);
        connection.close(0u8.into(), &[]);
    }

    fn deliver(&self, from: SocketAddr, packet: Bytes) {
        let mut inbox = lock(&self.inbox);
        if inbox.len() < MAX_INBOX {
            inbox.push_back((from, packet));
        }
        if inbox.len() == 1 {
            drop(inbox);
            (self.ring)();
        }
    }
}

impl Tunnel for IrohTunnel {
    fn expect(&self, key: Key) {
        lock(&self.shared.ways).expect(Instant::now(), key);
    }

    fn send(&self, to: SocketAddr, packet: &[u8]) {
        let unreached = lock(&self.shared.ways).send(Instant::now(), to, packet);
        if let Some(key) = unreached {
            self.runtime.spawn(self.shared.clone().dial(key));
        }
    }

    fn receive(&self) -> Option<(SocketAddr, Bytes)> {
        lock(&self.shared.inbox).pop_front()
    }

    fn is_online(&self) -> bool {
        self.shared.is_online.load(Ordering::Relaxed)
    }

    fn is_relayed(&self, to: SocketAddr) -> bool {
        let connection = lock(&self.shared.ways).connection(to).cloned();
        connection.is_none_or(|it| !it.paths().iter().any(|path| path.is_selected() && path.is_ip()))
    }

    fn finish(&self) {
        self.worker.finish();
    }
}
