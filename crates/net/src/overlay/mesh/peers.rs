//! The table of linked peers, and the ways of sending to them.

use std::collections::BTreeMap;

use super::peer::Peer;
use super::wire::Message;
use crate::overlay::{MAX_MESSAGE, MAX_RELIABLE_MESSAGE, OverlayError};
use crate::{Delivery, Key, Link, Traffic};

/// The most links. A roster of that many fits one reliable message.
pub(super) const MAX_PEERS: usize = 1_024;

/// Who a message of the game's is for.
#[derive(Clone, Copy)]
pub(super) enum Audience<'a> {
    One(Link),
    Those(&'a dyn Fn(&Peer) -> bool),
    All,
}

#[derive(Debug, Default)]
pub(super) struct Peers {
    by_link: Vec<Option<Peer>>,
    by_key: BTreeMap<Key, Link>,
    scratch: Vec<u8>,
}

impl Peers {
    pub(super) fn insert(&mut self, peer: Peer) {
        let link = peer.link();
        if self.by_link.len() <= link.index() {
            self.by_link.resize_with(link.index() + 1, || None);
        }
        self.by_key.insert(peer.contact.key, link);
        self.by_link[link.index()] = Some(peer);
    }

    pub(super) fn remove(&mut self, link: Link) -> Option<Peer> {
        let peer = self.by_link.get_mut(link.index())?.take()?;
        self.by_key.remove(&peer.contact.key);
        Some(peer)
    }

    pub(super) fn len(&self) -> usize {
        self.by_key.len()
    }

    pub(super) fn get(&self, link: Link) -> Option<&Peer> {
        self.by_link.get(link.index())?.as_ref()
    }

    pub(super) fn get_mut(&mut self, link: Link) -> Option<&mut Peer> {
        self.by_link.get_mut(link.index())?.as_mut()
    }

    pub(super) fn link_to(&self, key: &Key) -> Option<Link> {
        self.by_key.get(key).copied()
    }

    /// Every link that may be in use. It borrows nothing, so peers can be removed on the way.
    pub(super) fn links(&self) -> impl Iterator<Item = Link> + use<> {
        (0..self.by_link.len() as u32).map(Link::new)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Peer> {
        self.by_link.iter().flatten()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Peer> {
        self.by_link.iter_mut().flatten()
    }

    /// The peers that are not silent.
    pub(super) fn heard(&self) -> impl Iterator<Item = &Peer> {
        self.iter().filter(|peer| !peer.is_silent)
    }

    /// Queues one of the protocol's own messages.
    pub(super) fn tell(&mut self, link: Link, message: &Message) {
        self.tell_with(link, message, &[]);
    }

    pub(super) fn tell_with(&mut self, link: Link, message: &Message, payload: &[u8]) {
        message.encode(payload, &mut self.scratch);
        if let Some(Some(peer)) = self.by_link.get_mut(link.index()) {
            let (traffic, delivery) = carriage(message);
            peer.queue(traffic, delivery, &self.scratch);
        }
    }

    pub(super) fn tell_all(&mut self, message: &Message) {
        message.encode(&[], &mut self.scratch);
        let (traffic, delivery) = carriage(message);
        for peer in self.by_link.iter_mut().flatten() {
            peer.queue(traffic, delivery, &self.scratch);
        }
    }

    /// Queues a message of the game's. A reliable one goes to its whole audience or, if one of them is too far
    /// behind, to none. Silent peers hold nothing up.
    pub(super) fn send(
        &mut self,
        audience: Audience<'_>,
        (traffic, delivery): (Traffic, Delivery),
        message: &Message,
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        check_size(delivery, payload)?;
        message.encode(payload, &mut self.scratch);
        let slots = match audience {
            Audience::One(link) => {
                self.by_link.get_mut(link.index()..=link.index()).ok_or(OverlayError::NoRoute)?
            }
            _ => &mut self.by_link[..],
        };
        let is_meant = |peer: &Peer| !matches!(audience, Audience::Those(test) if !test(peer));
        let is_behind = |peer: &Peer| !peer.is_silent && peer.connection.is_half_full();
        if delivery == Delivery::Reliable
            && slots.iter().flatten().any(|peer| is_meant(peer) && is_behind(peer))
        {
            return Err(OverlayError::Full);
        }
        let mut result = Ok(());
        for peer in slots.iter_mut().flatten().filter(|peer| is_meant(peer)) {
            if !peer.queue(traffic, delivery, &self.scratch) && !peer.is_silent {
                result = Err(OverlayError::Full);
            }
        }
        result
    }
}

pub(super) fn check_size(delivery: Delivery, payload: &[u8]) -> Result<(), OverlayError> {
    let limit = if delivery == Delivery::Reliable { MAX_RELIABLE_MESSAGE } else { MAX_MESSAGE };
    if payload.len() > limit { Err(OverlayError::TooLarge { size: payload.len(), limit }) } else { Ok(()) }
}

/// What a message counts as and how it is sent, unless the game chooses.
fn carriage(message: &Message) -> (Traffic, Delivery) {
    use Message as M;
    let traffic = match message {
        M::Multicast(_) | M::Move(_) | M::Place { .. } | M::Withdraw(_) | M::Direct => Traffic::Area,
        M::Subscribe(_) | M::Unsubscribe(_) | M::Publish(_) => Traffic::Team,
        M::Object { .. } | M::Request(_) | M::Offer(_) | M::Want(_) => Traffic::Object,
        _ => Traffic::Upkeep,
    };
    let is_perishable = matches!(message, M::Move(_) | M::Check { .. } | M::Farewell);
    (traffic, if is_perishable { Delivery::Unreliable } else { Delivery::Reliable })
}
