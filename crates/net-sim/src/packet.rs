//! What travels between hosts.

use std::ops::Range;

use beltfire_net::{Link, Tally, Time, Traffic};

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

/// A packet's size on the wire, by kind of traffic. It is zero for what the transport doesn't charge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wire([u16; 4]);

impl Wire {
    #[inline]
    pub(crate) fn new(tally: Tally) -> Self {
        Self(Traffic::ALL.map(|kind| tally[kind] as u16))
    }

    #[inline]
    pub(crate) fn total(self) -> u64 {
        self.0.into_iter().map(u64::from).sum()
    }

    #[inline]
    pub(crate) fn add_to(self, tally: &mut Tally) {
        Traffic::ALL.into_iter().zip(self.0).for_each(|(kind, bytes)| tally[kind] += u64::from(bytes));
    }
}

/// A packet on its way. It fills one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Packet {
    /// When it reaches the receiver's downlink, or once it `is_admitted`, when it comes out of that.
    pub time: Time,
    pub is_admitted: bool,
    pub is_to_spoke: bool,
    pub from: HostId,
    pub to: HostId,
    /// Counts the sender's packets.
    pub sequence: u64,
    pub kind: Kind,
    /// As the receiver names it.
    pub session: Session,
    /// The sender's link, and where it last knew the receiver's to be, which saves the receiver a search.
    pub links: [Link; 2],
    pub wire: Wire,
    /// Where its payload starts in its sack, and how long that is.
    pub payload: (u16, u16),
}

const _: () = assert!(size_of::<Packet>() == 64);

/// The order of one host's events. No two agree in it, so it does not depend on how the work is divided.
pub(crate) type Turn = (Time, HostId, u64);

impl Packet {
    #[inline]
    pub(crate) fn turn(&self) -> Turn {
        (self.time, self.from, self.sequence)
    }

    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        usize::from(self.payload.0)..usize::from(self.payload.0) + usize::from(self.payload.1)
    }
}
