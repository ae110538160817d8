//! The relay itself.

use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use iroh::EndpointId;
use iroh_relay::server::{
    Access, AccessControl, ClientRateLimit, ClientRequest, ConnectionId, QuicConfig, RelayConfig, Server,
    ServerConfig,
};

use super::worker::Worker;
use crate::tls::Credentials;
use crate::{Error, Identity, socket};

/// It is under the usual limit on open files.
const MAX_CLIENTS: usize = 900;
/// Enough for a server with some 250 relayed players.
const BYTES_PER_S: NonZeroU32 = NonZeroU32::new(4_000_000).unwrap();
/// A port that is free for TCP is seldom taken for UDP.
const TRIES: usize = 8;

/// Where hosts behind routers find each other. It tells each its public address, over UDP, and carries the packets of
/// those between whom no hole can be punched, over TCP. It can read none of them.
///
/// Anyone who knows its address may use it: up to 900 hosts, each sending up to 4 MB a second. It runs on a thread of
/// its own until it is dropped.
pub struct Relay {
    address: SocketAddr,
    clients: Arc<Clients>,
    _worker: Worker,
}

#[derive(Debug, Default)]
struct Clients(AtomicUsize);

impl AccessControl for Clients {
    async fn on_connect(&self, _: &ClientRequest) -> Access {
        let admit = |count| (count < MAX_CLIENTS).then_some(count + 1);
        match self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, admit) {
            Ok(_) => Access::Allow,
            Err(_) => Access::Deny { reason: Some("the relay is full".to_owned()) },
        }
    }

    fn on_disconnect(&self, _: EndpointId, _: ConnectionId) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Relay {
    /// Listens there, on both TCP and UDP; port 0 picks a free one.
    pub fn start(listen: SocketAddr) -> Result<Self, Error> {
        let tries = if listen.port() == 0 { TRIES } else { 1 };
        let address = (1..tries).fold(free(listen), |found, _| found.or_else(|_| free(listen)))?;
        let clients = Arc::<Clients>::default();
        let mut relay = RelayConfig::new(address);
        (relay.access, relay.key_cache_capacity) = (clients.clone(), Some(MAX_CLIENTS));
        relay.limits.client_rx = Some(ClientRateLimit::new(BYTES_PER_S));
        let (mut quic, mut config) = (QuicConfig::new(address), ServerConfig::default());
        quic.server_config = Some(Credentials::new(&Identity::generate(), 0).for_anyone());
        (config.relay, config.quic) = (Some(relay), Some(quic));
        let (worker, ()) = Worker::start("relay", async move |stop| {
            let server = Server::spawn(config).await.map_err(|cause| Error::Relay(format!("{cause:#}")))?;
            let work = async move {
                stop.wait().await;
                drop(server);
            };
            Ok(((), work))
        })?;
        Ok(Self { address, clients, _worker: worker })
    }

    /// Where it listens, which may be a wildcard.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// How many hosts are linked to it.
    pub fn hosts(&self) -> usize {
        self.clients.0.load(Ordering::Relaxed)
    }
}

/// The address with a port that both protocols have free, or why they have not.
fn free(listen: SocketAddr) -> Result<SocketAddr, Error> {
    let address = UdpSocket::bind(listen).and_then(|socket| socket.local_addr());
    let address = address.map_err(|source| socket::refusal(listen, source))?;
    TcpListener::bind(address).map(|_| address).map_err(|source| Error::Listen { address, source })
}
