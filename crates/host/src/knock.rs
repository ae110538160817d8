//! One place to ask for a server's or a peer's status.

use std::net::SocketAddr;
use std::time::Duration;

use beltfire_net::{Contact, Key};
use beltfire_net_quic::{Answer, Error, query, query_via};

use crate::{Invite, ResolveError};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Knock {
    pub(crate) address: SocketAddr,
    /// Who is asked, if the address is that of a relay.
    pub(crate) behind: Option<Key>,
}

impl Knock {
    /// One for each of an invite's addresses.
    pub(crate) fn all(invite: &Invite) -> Result<Vec<Self>, ResolveError> {
        Ok(match invite.key_at_relay() {
            Some(key) => vec![Self { address: invite.resolve_relay()?, behind: Some(key) }],
            None => invite.resolve()?.into_iter().map(Self::from).collect(),
        })
    }

    /// For a peer of a match, which may have a relay.
    pub(crate) fn at(peer: Contact, relay: Option<SocketAddr>) -> Self {
        relay.map_or(peer.address.into(), |address| Self { address, behind: Some(peer.key) })
    }

    pub(crate) fn ask(self, timeout: Duration) -> Result<Answer, Error> {
        match self.behind {
            Some(key) => query_via(self.address, key, timeout),
            None => query(self.address, timeout),
        }
    }

    /// The invite to the key that answered.
    pub(crate) fn invite(self, key: Key) -> Invite {
        let invite = Invite::from(Contact { key, address: self.address });
        if self.behind.is_some() { invite.leading_to(key) } else { invite }
    }
}

impl From<SocketAddr> for Knock {
    fn from(address: SocketAddr) -> Self {
        Self { address, behind: None }
    }
}
