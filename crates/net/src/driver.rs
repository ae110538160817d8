//! Peers for a game loop: the same few calls in a simulator and on sockets.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use thiserror::Error;

use crate::overlay::{Design, Overlay, OverlayConfig};
use crate::{Contact, Event, Key, Node, Outbox, Signer, Time};

/// Runs [`Peer`]s. `Simulation<Peer>` in `beltfire-net-sim` is one, and so is `Network<Peer>` in
/// `beltfire-net-quic`, so a game that is written against this trait runs on both.
///
/// Methods panic if given the key of a peer that this driver has not started, or that has left.
pub trait Driver {
    /// Starts a peer, which founds an overlay or joins one.
    ///
    /// On sockets, joining first asks the bootstrap address for its key. That takes two round trips, or 5 s if
    /// nothing answers, during which the other peers run on.
    fn start(&mut self, config: &PeerConfig) -> Result<Contact, StartError>;

    /// A peer, to poll and to call.
    fn peer(&mut self, key: Key) -> &mut Peer;

    /// What a peer's clock reads, as for the deadline of [`Delivery::Until`](crate::Delivery::Until).
    fn clock(&self, key: Key) -> Time;

    /// Sends what every peer has queued, and runs the network for that long: at once in a simulator, and in real
    /// time on sockets. There, a loop that keeps its own pace passes zero.
    fn run_frame(&mut self, duration: Duration);

    /// Has a peer hand over its objects and say goodbye, which takes at most [`Peer::FAREWELL`], and removes it.
    fn leave(&mut self, key: Key);
}

/// The settings of a [`Peer`]. Start from [`PeerConfig::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PeerConfig {
    /// The kind of overlay.
    pub design: Design,
    /// The address of any member of the overlay to join, or `None` to found one or to join by a relay.
    pub bootstrap: Option<SocketAddr>,
    /// The key of the member to join by. With a `relay`, that finds it; with a `bootstrap` address, no other key will do.
    pub bootstrap_key: Option<Key>,
    /// A relay, by which peers behind routers find each other. All peers of an overlay name the same one, or none. A
    /// simulator has no routers, and ignores it.
    pub relay: Option<SocketAddr>,
    /// Where its socket is bound. By default that is a free port: on the loopback, unless `bootstrap` or `relay` is
    /// on another machine. A simulator makes up an address.
    pub listen: Option<SocketAddr>,
    /// The secret from which its key follows, for a player that returns. By default it has a new key.
    pub secret: Option<[u8; 32]>,
    /// See [`OverlayConfig::scale`].
    pub scale: u64,
    /// See [`OverlayConfig::vertical`].
    pub vertical: usize,
    /// See [`OverlayConfig::uplink`].
    pub uplink: Option<u64>,
    /// Values for the design's parameters, by name.
    pub parameters: BTreeMap<String, f64>,
}

impl PeerConfig {
    /// A founder, in a world where a presence usually sees as far as `scale` and the y axis points up.
    pub fn new(design: &Design, scale: u64) -> Self {
        let (bootstrap, bootstrap_key, relay, listen, secret, uplink, parameters) = Default::default();
        let (design, vertical) = (design.clone(), 1);
        Self { design, bootstrap, bootstrap_key, relay, listen, secret, scale, vertical, uplink, parameters }
    }

    /// What all peers of an overlay must have in common, in words. For drivers.
    pub fn terms(&self) -> String {
        let (Self { design, scale, vertical, .. }, relay) =
            (self, self.relay.map_or("", |_| ", behind a relay"));
        format!("{} at scale {scale} with vertical axis {vertical}{relay}", design.name)
    }

    /// Checks the settings, and that they suit the bootstrap peer's [`terms`](Self::terms). For drivers.
    pub fn check(&self, bootstrap_terms: Option<&str>) -> Result<(), StartError> {
        let Self { design, scale, vertical, .. } = self;
        let refuse = |cause: String| Err(StartError::Config(cause));
        if *scale == 0 || *vertical > 2 {
            return refuse(format!("{}: the scale must be positive, and the axis 0, 1 or 2", self.terms()));
        }
        match (self.relay, self.bootstrap, self.bootstrap_key) {
            (Some(_), Some(_), None) => return refuse("with a relay, join by `bootstrap_key`".to_owned()),
            (None, None, Some(_)) => {
                return refuse("`bootstrap_key` needs a `relay` or a `bootstrap` address".to_owned());
            }
            _ => {}
        }
        for (name, value) in &self.parameters {
            let Some(parameter) = design.parameters.iter().find(|parameter| parameter.name == name) else {
                let known = Vec::from_iter(design.parameters.iter().map(|parameter| parameter.name));
                return refuse(format!("`{}` has no parameter `{name}`; it has {known:?}", design.name));
            };
            if !parameter.range.contains(value) {
                return refuse(format!("`{name}` is {value}, which is outside {:?}", parameter.range));
            }
        }
        match bootstrap_terms.filter(|&theirs| theirs != self.terms()) {
            Some(theirs) => Err(StartError::Mismatch { ours: self.terms(), theirs: theirs.to_owned() }),
            None => Ok(()),
        }
    }
}

/// Why a [`Peer`] did not start.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum StartError {
    /// A setting is unknown or out of range.
    #[error("{0}")]
    Config(String),
    /// The bootstrap address belongs to another kind of overlay, or to something else.
    #[error("this peer runs {ours:?}, but its bootstrap address runs {theirs:?}")]
    Mismatch {
        /// This peer's [`PeerConfig::terms`].
        ours: String,
        /// The other's.
        theirs: String,
    },
    /// The socket could not be opened, or the bootstrap address did not answer.
    #[error(transparent)]
    Network(Box<dyn std::error::Error + Send + Sync>),
}

/// A ready-made [`Node`] around an [`Overlay`], whose methods it has.
pub struct Peer {
    overlay: Box<dyn Overlay>,
    signer: Signer,
    terms: String,
}

impl Peer {
    /// The longest that a peer takes to leave.
    pub const FAREWELL: Duration = Duration::from_secs(2);

    /// A peer with those settings, and with what its driver knows in `basis`. For drivers.
    pub fn new(config: &PeerConfig, mut basis: OverlayConfig) -> Self {
        (basis.scale, basis.vertical, basis.uplink) = (config.scale, config.vertical, config.uplink);
        basis.parameters.clone_from(&config.parameters);
        Self { overlay: config.design.create(&basis), signer: basis.signer, terms: config.terms() }
    }

    /// Who it is.
    pub fn key(&self) -> Key {
        self.signer.key()
    }

    /// What it signs and checks [`Record`](crate::overlay::Record)s with.
    pub fn signer(&self) -> &Signer {
        &self.signer
    }

    /// The [`PeerConfig::terms`] that it started with.
    pub fn terms(&self) -> &str {
        &self.terms
    }
}

impl Deref for Peer {
    type Target = dyn Overlay;

    fn deref(&self) -> &Self::Target {
        &*self.overlay
    }
}

impl DerefMut for Peer {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.overlay
    }
}

impl Node for Peer {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.overlay.handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.overlay.wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        self.overlay.next_wake()
    }
}
