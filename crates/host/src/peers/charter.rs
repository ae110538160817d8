//! The description of a match that any of its peers gives to a newcomer, as part of its status.

use std::net::SocketAddr;

use beltfire_net::Contact;
use serde::{Deserialize, Serialize};

/// What is left of a status after the longest name.
pub(super) const MAX_CHANGES_BYTES: usize = 600;
const MAX_NET_BYTES: usize = 32;
pub(super) const SEPARATOR: &str = ";";

/// What a peer says of its match. Nothing vouches for it: [`Terms`](super::Terms) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Charter {
    /// The name of the network.
    pub net: String,
    /// `KEY=VALUE` for each setting that is not at its default, with semicolons between them.
    pub changes: String,
    /// A hash of every setting, the defaults too. Peers link only to those with the same one.
    pub fingerprint: u64,
    /// The hub, if the network has one and it is another peer.
    pub hub: Option<Contact>,
    /// Whether the peer listens only on the loopback.
    pub is_local: bool,
    /// How many links the peer has.
    pub links: u32,
    /// The relay by which its peers link, if they do. A wildcard or the loopback means the peer's own machine.
    pub relay: Option<SocketAddr>,
}

impl Charter {
    /// Whether its text is short and safe to print.
    pub(crate) fn is_plain(&self) -> bool {
        let is_plain = |text: &str, most| {
            text.len() <= most && text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic())
        };
        is_plain(&self.net, MAX_NET_BYTES) && is_plain(&self.changes, MAX_CHANGES_BYTES)
    }
}
