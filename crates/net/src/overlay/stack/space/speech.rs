//! What a presence says, and its layout. It is most of an overlay's traffic, and so is packed by hand.
//!
//! ```text
//! u8      1 kk c r x n f: kind, has a card, has a care, exact, has a note, the topology's flag
//! varint  handle: the sender's name for the presence
//! u8      edition of its card
//! u16     sequence number
//! [card]  [care]
//! varint  three times: the position, exactly or in steps of at most 1/128 of the range
//! [note]  [signature]  the game's payload
//! ```

use serde::{Deserialize, Serialize};

use super::SightingId;
use crate::Contact;
use crate::overlay::stack::seal::Stamp;
use crate::overlay::stack::wire::{Care, Violation, encode, take};
use crate::overlay::{MAX_RELIABLE_MESSAGE, PresenceId};

const MARK: u8 = 0x80;
const HAS_CARD: u8 = 0x10;
const HAS_CARE: u8 = 0x08;
const IS_EXACT: u8 = 0x04;
const HAS_NOTE: u8 = 0x02;
const FLAG: u8 = 0x01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::overlay) enum Kind {
    /// Only where it is.
    Move,
    /// A payload of the game's.
    Words,
    /// The same, signed.
    Sealed(Stamp),
    /// It has been withdrawn.
    Gone,
}

/// What does not change from one message of a presence to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Card {
    /// `None` for the sender itself.
    pub owner: Option<Contact>,
    /// Differs each time that the owner starts.
    #[serde(with = "postcard::fixint::le")]
    pub session: u16,
    pub id: PresenceId,
    pub team: u8,
    pub range: u64,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::overlay) struct Speech<'a> {
    pub speaker: SightingId,
    pub kind: Kind,
    pub care: Care,
    pub position: [i64; 3],
    /// For the topology, which may change both at each hop.
    pub flag: bool,
    pub note: &'a [u8],
    pub words: &'a [u8],
    pub(super) sequence: u16,
    pub(super) is_exact: bool,
}

/// How a sender names a presence to one peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::overlay::stack) struct Name {
    pub handle: u32,
    pub edition: u8,
    pub(super) card: Option<Card>,
    /// Whether it came in a bundle, with only the end of its sequence number.
    pub is_bundled: bool,
}

fn step_bits(range: u64) -> u32 {
    (range / 128).max(1).ilog2()
}

/// Which step a position is in.
pub(super) fn cell(position: [i64; 3], range: u64) -> [i64; 3] {
    position.map(|axis| axis >> step_bits(range))
}

/// The middle of the step that a position is in.
pub(super) fn rounded(position: [i64; 3], range: u64) -> [i64; 3] {
    middle(cell(position, range), range)
}

pub(super) fn middle(cell: [i64; 3], range: u64) -> [i64; 3] {
    let bits = step_bits(range);
    cell.map(|cell| cell << bits | (1 << bits) >> 1)
}

impl<'a> Speech<'a> {
    /// About the most that is added to the words and the note, with a card and without.
    pub(in crate::overlay) const LONG_HEADER: usize = 130;
    pub(in crate::overlay) const HEADER: usize = 12;

    pub(in crate::overlay::stack) fn is_in(message: &[u8]) -> bool {
        message.first().is_some_and(|tag| tag & MARK != 0)
    }

    /// The same without the game's payload, for a peer that only needs the position.
    pub(in crate::overlay) fn bare(self) -> Self {
        Self { kind: if self.kind == Kind::Gone { Kind::Gone } else { Kind::Move }, words: &[], ..self }
    }

    /// The same with neither a payload nor a note.
    pub(in crate::overlay) fn header(self) -> Speech<'static> {
        let Self { speaker, kind, care, position, flag, sequence, is_exact, .. } = self;
        Speech { speaker, kind, care, position, flag, note: &[], words: &[], sequence, is_exact }
    }

    /// The same without a signature, for when every copy goes directly.
    pub(in crate::overlay) fn unsealed(self) -> Self {
        Self { kind: if matches!(self.kind, Kind::Sealed(_)) { Kind::Words } else { self.kind }, ..self }
    }

    /// The same with a note of the topology's.
    pub(in crate::overlay) fn noted(self, note: &'a [u8]) -> Self {
        Self { note, ..self }
    }

    pub(in crate::overlay) fn flagged(self, flag: bool) -> Self {
        Self { flag, ..self }
    }

    /// The same with another payload.
    pub(in crate::overlay) fn saying(self, words: &'a [u8]) -> Self {
        Self { words, ..self }
    }

    pub(super) fn write(&self, name: &Name, range: u64, bytes: &mut Vec<u8>) {
        let kind = match self.kind {
            Kind::Move => 0,
            Kind::Words => 1,
            Kind::Sealed(_) => 2,
            Kind::Gone => 3,
        };
        let options = [
            (HAS_CARD, name.card.is_some()),
            (HAS_CARE, self.care != Care::ONCE),
            (IS_EXACT, self.is_exact),
            (HAS_NOTE, !self.note.is_empty()),
            (FLAG, self.flag),
        ];
        let tag =
            options.into_iter().fold(MARK | kind << 5, |tag, (bit, is_set)| tag | (bit * u8::from(is_set)));
        encode(&(tag, name.handle, name.edition, self.sequence.to_le_bytes()), bytes);
        name.card.iter().for_each(|card| encode(card, bytes));
        if tag & HAS_CARE != 0 {
            encode(&self.care, bytes);
        }
        encode(&self.position.map(|axis| axis >> if self.is_exact { 0 } else { step_bits(range) }), bytes);
        if tag & HAS_NOTE != 0 {
            encode(&self.note.len(), bytes);
            bytes.extend_from_slice(self.note);
        }
        if let Kind::Sealed(stamp) = &self.kind {
            encode(stamp, bytes);
        }
        bytes.extend_from_slice(self.words);
    }

    /// Reads a message. Its speaker is still to be found, and unless it is exact its position is still in steps.
    pub(in crate::overlay::stack) fn read(mut bytes: &'a [u8]) -> Result<(Name, Self), Violation> {
        let bytes = &mut bytes;
        let (tag, handle, edition, sequence): (u8, _, _, _) = take(bytes)?;
        let has = |bit| tag & bit != 0;
        let card = has(HAS_CARD).then(|| take(bytes)).transpose()?;
        let care = if has(HAS_CARE) { take(bytes)? } else { Care::ONCE };
        let position = take(bytes)?;
        let length: usize = if has(HAS_NOTE) { take(bytes)? } else { 0 };
        let note = bytes.split_off(..length).ok_or(Violation)?;
        let (kind, most) = match tag >> 5 & 3 {
            0 => (Kind::Move, 0),
            1 => (Kind::Words, MAX_RELIABLE_MESSAGE),
            2 => (Kind::Sealed(take(bytes)?), MAX_RELIABLE_MESSAGE),
            _ => (Kind::Gone, 0),
        };
        let (speaker, sequence) = (SightingId::default(), u16::from_le_bytes(sequence));
        let (flag, is_exact, words) = (has(FLAG), has(IS_EXACT), *bytes);
        let speech = Self { speaker, kind, care, position, flag, note, words, sequence, is_exact };
        (words.len() <= most)
            .then_some((Name { handle, edition, card, is_bundled: false }, speech))
            .ok_or(Violation)
    }
}
