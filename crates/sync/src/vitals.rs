//! How a seat's connection is doing.

use std::time::Duration;

/// What IPv4, UDP and QUIC add to a datagram.
pub(crate) const HEADER_BYTES: u64 = 62;

/// What so many datagrams, with so many bytes of payload, take on the wire.
pub(crate) fn wire_bytes((datagrams, payload): (u64, u64)) -> u64 {
    datagrams * HEADER_BYTES + payload
}

/// How a seat's connection is doing, for a network graph. What a network does not measure stays at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Vitals {
    /// The smoothed round trip to the server.
    pub rtt: Option<Duration>,
    /// The share of the latest datagrams to the server that were lost.
    pub loss_up: f32,
    /// The share of the latest datagrams from it that were lost.
    pub loss_down: f32,
    /// How long nothing has arrived for.
    pub silence: Duration,
    /// Seconds from the ships on screen to the newest snapshot. Below zero, their places are guessed.
    pub buffer: f32,
    /// Seconds by which the least punctual of the latest commands beat their tick. Below zero, they were late.
    pub lead: f32,
    /// How often the server has corrected the pilot's own ship, in all.
    pub corrections: u64,
    /// How many peers it has a link to, if it is one.
    pub links: Option<u32>,
    /// Whether states come only when a guess has gone wrong, so that `buffer` is mostly below zero and says nothing.
    pub is_paced: bool,
    /// How many of its links go through a relay. Only a driver on real sockets fills this in.
    pub relayed: Option<u32>,
    /// Bytes sent in all. To a server, that includes the headers that QUIC over IPv4 adds to each datagram.
    pub bytes_up: u64,
    /// Bytes received in all, counted likewise.
    pub bytes_down: u64,
}
