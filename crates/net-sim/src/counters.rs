//! What a host has sent and received.

use beltfire_net::Tally;

/// One host's totals since it was added. Bytes are on the wire: headers, acknowledgements and handshakes count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Bytes that left over the uplink, by kind.
    pub up: Tally,
    /// Bytes that came in over the downlink, by kind.
    pub down: Tally,
    /// Packets that left, the transport's own included.
    pub datagrams_sent: u64,
    /// Packets that came in, likewise.
    pub datagrams_received: u64,
    /// Packets that did not fit the uplink's queue. They are not counted as sent.
    pub dropped_up: u64,
    /// Packets that did not fit the downlink's queue, or a frozen host's buffer.
    pub dropped_down: u64,
    /// Packets that left and were lost on the way, by chance or to a partition.
    pub lost: u64,
    /// Datagrams that the node offered on a closed link, or that were over the size limit.
    pub refused: u64,
}
