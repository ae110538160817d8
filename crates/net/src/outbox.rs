//! What a node asks of its driver.

use std::ops::Range;

use crate::{Contact, Link, Tally};

/// The most bytes that one datagram carries. With every header added it still fits the smallest IPv6 path.
pub const MAX_PAYLOAD: usize = 1_100;

/// One request in an [`Outbox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<'a> {
    /// See [`Outbox::connect`].
    Connect(Contact),
    /// See [`Outbox::close`].
    Close(Link),
    /// See [`Outbox::send`].
    Send {
        /// Where to.
        link: Link,
        /// The payload.
        bytes: &'a [u8],
        /// What the payload is for.
        tally: Tally,
    },
}

#[derive(Debug)]
enum Stored {
    Connect(Contact),
    Close(Link),
    Send(Link, Range<usize>, Tally),
}

/// Collects a node's requests during one call. The driver carries them out in order and reuses the memory.
#[derive(Debug, Default)]
pub struct Outbox {
    actions: Vec<Stored>,
    bytes: Vec<u8>,
}

impl Outbox {
    /// Asks for a link, which ends in `Connected` or `Failed`. It does nothing if a link to that key is
    /// already open or being opened.
    pub fn connect(&mut self, contact: Contact) {
        self.actions.push(Stored::Connect(contact));
    }

    /// Closes a link, after sending what is already in the outbox. `Closed` follows.
    pub fn close(&mut self, link: Link) {
        self.actions.push(Stored::Close(link));
    }

    /// Sends a datagram. The driver shares its size on the wire among kinds in the proportions of `tally`,
    /// and drops it if it exceeds [`MAX_PAYLOAD`] or the link is closed.
    #[inline]
    pub fn send(&mut self, link: Link, bytes: &[u8], tally: Tally) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        self.send_written(link, start, tally);
    }

    /// Moves all of another outbox's requests to the end of this one, as when several threads have each filled one.
    pub fn append(&mut self, other: &mut Self) {
        let shift = self.bytes.len();
        self.bytes.append(&mut other.bytes);
        self.actions.extend(other.actions.drain(..).map(|action| match action {
            Stored::Send(link, range, tally) => {
                Stored::Send(link, range.start + shift..range.end + shift, tally)
            }
            other => other,
        }));
    }

    /// The payloads so far, for writing a datagram in place.
    pub(crate) fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    /// Sends what was written to the buffer from `start` on.
    #[inline]
    pub(crate) fn send_written(&mut self, link: Link, start: usize, tally: Tally) {
        self.actions.push(Stored::Send(link, start..self.bytes.len(), tally));
    }

    /// The requests, oldest first. For drivers.
    #[inline]
    pub fn actions(&self) -> impl Iterator<Item = Action<'_>> {
        self.actions.iter().map(|stored| match stored {
            Stored::Connect(contact) => Action::Connect(*contact),
            Stored::Close(link) => Action::Close(*link),
            Stored::Send(link, range, tally) => {
                Action::Send { link: *link, bytes: &self.bytes[range.clone()], tally: *tally }
            }
        })
    }

    /// Whether nothing has been asked for.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// Forgets the requests. For drivers.
    #[inline]
    pub fn clear(&mut self) {
        self.actions.clear();
        self.bytes.clear();
    }
}
