//! What a host has sent, received and dropped.

use beltfire_net::Tally;

/// One host's totals since it was added. Bytes are on the wire: IP, UDP and QUIC headers, acknowledgements and
/// handshakes count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Bytes sent, by kind. The transport's own packets are upkeep.
    pub up: Tally,
    /// Bytes received. Their kinds are known only to the sender.
    pub down: u64,
    /// Packets sent, the transport's own included.
    pub datagrams_sent: u64,
    /// Packets received, likewise.
    pub datagrams_received: u64,
    /// Incoming handshakes that were begun.
    pub handshakes: u64,
    /// Diallers that were first asked to prove their address.
    pub retries: u64,
    /// Status queries that were answered.
    pub queries: u64,
    /// What was not let through.
    pub dropped: Dropped,
}

/// What a host did not let through, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// Packets that belonged to no connection, or could not be read.
    pub garbage: u64,
    /// Packets and datagrams over the size limits.
    pub oversized: u64,
    /// Packets and datagrams over a link's rate, and first packets over an address's.
    pub flood: u64,
    /// Diallers refused for [`Limits::connections`](crate::Limits::connections).
    pub full: u64,
    /// Diallers refused for [`Limits::per_address`](crate::Limits::per_address).
    pub crowded: u64,
    /// Diallers refused for [`Limits::handshakes_per_s`](crate::Limits::handshakes_per_s).
    pub busy: u64,
    /// Incoming handshakes that failed or were left unfinished.
    pub handshake: u64,
    /// Datagrams that the node offered on a closed link, or that were over the size limit.
    pub refused: u64,
    /// Datagrams that waited too long in a link's queue, or were pushed out of it.
    pub stale: u64,
    /// Sends and receives that the operating system failed.
    pub socket: u64,
}

impl Dropped {
    /// Each count with the name of its field, for metrics.
    pub fn by_cause(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        let Self { garbage, oversized, flood, full, crowded, busy, handshake, refused, stale, socket } =
            *self;
        [
            ("garbage", garbage),
            ("oversized", oversized),
            ("flood", flood),
            ("full", full),
            ("crowded", crowded),
            ("busy", busy),
            ("handshake", handshake),
            ("refused", refused),
            ("stale", stale),
            ("socket", socket),
        ]
        .into_iter()
    }
}
