//! Sockets as a game loop's [`Driver`].

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use beltfire_net::overlay::{ChannelId, OverlayConfig};
use beltfire_net::{Contact, Driver, Key, Peer, PeerConfig, StartError, Time};

use crate::identity::random;
use crate::{Answer, Config, Error, Failure, HostId, Identity, Network, query, query_via, socket};

const PATIENCE: Duration = Duration::from_secs(5);
const STEP: Duration = Duration::from_millis(5);

impl From<Error> for StartError {
    fn from(error: Error) -> Self {
        Self::Network(error.into())
    }
}

impl Network<Peer> {
    fn running(&self, key: Key) -> Option<HostId> {
        self.hosts().find(|&host| self.contact(host).key == key)
    }

    #[track_caller]
    fn peer_host(&self, key: Key) -> HostId {
        self.running(key).expect("a peer of this network")
    }

    fn find_bootstrap(&mut self, config: &PeerConfig) -> Result<Option<Contact>, StartError> {
        let (answer, contact) = match (config.relay, config.bootstrap, config.bootstrap_key) {
            (Some(relay), _, Some(key)) => {
                (self.ask(move || query_via(relay, key, PATIENCE))?, Contact::behind_relay(key))
            }
            (_, Some(address), expected) => {
                let answer = self.ask(move || query(address, PATIENCE))?;
                let key = answer.key;
                if expected.is_some_and(|expected| expected != key) {
                    return Err(Error::Query { address, failure: Failure::WrongKey(key) }.into());
                }
                (answer, Contact { key, address })
            }
            _ => return Ok(None),
        };
        config.check(Some(&String::from_utf8_lossy(&answer.status)))?;
        Ok(Some(contact))
    }

    /// Makes a query while the hosts run on, since it may be to one of them.
    fn ask(
        &mut self,
        query: impl FnOnce() -> Result<Answer, Error> + Send + 'static,
    ) -> Result<Answer, Error> {
        let asker = std::thread::Builder::new().spawn(query).map_err(Error::Poll)?;
        while !asker.is_finished() {
            self.run_frame(STEP);
        }
        asker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// Each peer has a socket of its own, and answers a [`query`] with its [`Peer::terms`].
impl Driver for Network<Peer> {
    fn start(&mut self, config: &PeerConfig) -> Result<Contact, StartError> {
        config.check(None)?;
        let identity = config.secret.map_or_else(Identity::generate, Identity::from_secret);
        if self.running(identity.key()).is_some() {
            return Err(StartError::Config(format!(
                "a peer with the key {} is already running",
                identity.key()
            )));
        }
        let bootstrap = self.find_bootstrap(config)?;
        let listen = config.listen.or(config.relay.or(config.bootstrap).map(socket::local_for));
        let (signer, terms) = (identity.signer(), config.terms());
        let mut settings = Config::new(identity, listen.unwrap_or((Ipv4Addr::LOCALHOST, 0).into()));
        (settings.realm, settings.relay) = (ChannelId::named(&terms).0, config.relay);
        let host = self.add_host(settings, |contact| {
            Peer::new(config, OverlayConfig::new(contact, signer, bootstrap, u64::from_le_bytes(random())))
        })?;
        self.set_status(host, terms.as_bytes()).inspect_err(|_| drop(self.crash(host)))?;
        Ok(self.contact(host))
    }

    fn peer(&mut self, key: Key) -> &mut Peer {
        self.node_mut(self.peer_host(key))
    }

    fn clock(&self, key: Key) -> Time {
        self.local_time(self.peer_host(key))
    }

    fn run_frame(&mut self, duration: Duration) {
        let started = Instant::now();
        // New peers are woken before they are asked to send, and the rest know what time it is.
        self.run_for(Duration::ZERO);
        for host in self.hosts() {
            self.with_node(host, |peer, now, out| peer.flush(now, out));
        }
        self.run_for(duration.saturating_sub(started.elapsed()));
    }

    fn leave(&mut self, key: Key) {
        let (host, started) = (self.peer_host(key), Instant::now());
        self.with_node(host, |peer, now, out| peer.leave(now, out));
        while self.links(host).next().is_some() && started.elapsed() < Peer::FAREWELL {
            self.run_frame(STEP);
        }
        self.remove_host(host);
    }
}
