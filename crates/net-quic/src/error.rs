//! What can go wrong.

use std::io;
use std::net::SocketAddr;

use beltfire_net::Key;

use crate::MAX_STATUS;

/// Why a host could not be added, or a query got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another socket has the port.
    #[error("cannot listen on {0}: another program is using UDP port {port}", port = .0.port())]
    PortTaken(SocketAddr),
    /// The address is not one of this machine's.
    #[error("cannot listen on {0}: this machine has no such address")]
    NoSuchAddress(SocketAddr),
    /// The address is IPv6, and the machine has none.
    #[error("cannot use {0}: this machine has no IPv6")]
    NoIpv6(SocketAddr),
    /// The socket could not be opened for another reason, such as a privileged port or too many open files.
    #[error("cannot listen on {address}: {source}")]
    Listen {
        /// Where.
        address: SocketAddr,
        /// Why.
        source: io::Error,
    },
    /// The operating system gave no way to wait for sockets.
    #[error("cannot wait for the network: {0}")]
    Poll(#[source] io::Error),
    /// A status was longer than [`MAX_STATUS`].
    #[error("a status of {0} bytes is over the limit of {MAX_STATUS}")]
    StatusTooLong(usize),
    /// A relay could not be started or used.
    #[error("cannot set up the relay: {0}")]
    Relay(String),
    /// No router agreed to forward this port.
    #[error("the router did not agree to forward UDP port {0}; it may have UPnP and NAT-PMP turned off")]
    NoMapping(u16),
    /// A query failed.
    #[error("cannot reach {address}: {failure}")]
    Query {
        /// Who was asked.
        address: SocketAddr,
        /// Why.
        failure: Failure,
    },
}

/// Why an attempt to connect came to nothing, or the other end's transport closed a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// Nothing came back in time.
    #[error("nothing answered; check the address, that the host is running, and that its UDP port is open")]
    NoAnswer,
    /// The holder of this other key answered.
    #[error("a different key answered: {0}")]
    WrongKey(Key),
    /// The host has all the links that it allows.
    #[error("the host has all the connections that it allows")]
    Full,
    /// The host has all the links that it allows from this address.
    #[error("the host allows no more connections from this address")]
    Crowded,
    /// The host is over its rate of handshakes, or is shutting down.
    #[error("the host is too busy to take a new connection; try again shortly")]
    Busy,
    /// The same key connected from somewhere else, and took the link over.
    #[error("the same key has connected from somewhere else")]
    Elsewhere,
    /// The host has another [`Config::realm`](crate::Config::realm), or is no host of this transport.
    #[error(
        "what answered is in another match, or is a relay or another program; ask its host for an invite"
    )]
    OtherRealm,
    /// One end has only IPv4 and the other only IPv6.
    #[error("one end is on IPv4 and the other on IPv6")]
    Family,
    /// The operating system would not send to the address.
    #[error("this machine cannot send to that address ({0})")]
    Unreachable(io::ErrorKind),
    /// The key is this host's own, or the port is 0.
    #[error("that is this host's own key, or an address with no port")]
    BadContact,
    /// The other end is behind a relay, and this host has no [`Config::relay`](crate::Config::relay).
    #[error("the host is behind a relay, and none was named")]
    NoRelay,
    /// The relay could not be reached, or is full.
    #[error("the relay did not answer; check its address, that it is running, and that its TCP port is open")]
    RelayDown,
    /// The relay answered, but nobody with that key did.
    #[error("the relay answered, but the host is not there; it may have left, or its invite may be old")]
    NotAtRelay,
    /// What answered speaks another protocol, or broke this one.
    #[error("what answered does not speak this protocol")]
    Protocol,
}
