//! What travels between hosts.

use beltfire_net::{Link, Tally, Time};

use crate::HostId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Hello,
    Welcome,
    /// The dialler's last part of the handshake, which only costs bytes.
    Finished,
    Data,
    Ack,
    Close,
}

/// Names the two ends of one connection, so that packets of an earlier one are recognised. A key's later
/// connections have greater numbers, and zero means not yet known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Session {
    pub local: u64,
    pub remote: u64,
}

impl Session {
    /// The same session as the other end names it.
    pub(crate) fn reversed(self) -> Self {
        Self { local: self.remote, remote: self.local }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Packet {
    pub kind: Kind,
    pub from: HostId,
    /// As the receiver names it.
    pub session: Session,
    /// The sender's link, and where it last knew the receiver's to be, which saves the receiver a search.
    pub links: [Link; 2],
    /// Its size on the wire, which is zero for what the transport doesn't charge.
    pub wire: Tally,
}

/// A packet on its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub arrival: Time,
    pub to: HostId,
    pub sequence: u64,
    pub packet: Packet,
}

/// The packets that a shard has sent during one window.
#[derive(Debug, Default)]
pub(crate) struct Mail {
    envelopes: Vec<(Envelope, usize)>,
    bytes: Vec<u8>,
}

impl Mail {
    pub(crate) fn post(&mut self, envelope: Envelope, payload: &[u8]) {
        self.envelopes.push((envelope, payload.len()));
        self.bytes.extend_from_slice(payload);
    }

    pub(crate) fn drain(&mut self, mut deliver: impl FnMut(&Envelope, &[u8])) {
        let mut start = 0;
        for (envelope, length) in &self.envelopes {
            deliver(envelope, &self.bytes[start..start + length]);
            start += length;
        }
        self.envelopes.clear();
        self.bytes.clear();
    }
}
