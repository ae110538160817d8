//! A seat on real sockets, at a server or among peers.

use std::ops::{Deref, DerefMut};

use beltfire_sync::{Client, Peer, Seat};

pub(crate) enum Berth {
    Client(Box<Client>),
    Peer(Box<Peer>),
}

impl Berth {
    pub(crate) fn client(&self) -> Option<&Client> {
        if let Self::Client(client) = self { Some(client) } else { None }
    }

    pub(crate) fn peer(&self) -> Option<&Peer> {
        if let Self::Peer(peer) = self { Some(peer) } else { None }
    }
}

impl Deref for Berth {
    type Target = dyn Seat;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Client(client) => client.as_ref(),
            Self::Peer(peer) => peer.as_ref(),
        }
    }
}

impl DerefMut for Berth {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Client(client) => client.as_mut(),
            Self::Peer(peer) => peer.as_mut(),
        }
    }
}
