//! Many hints in one message, with what they share said once.
//!
//! ```text
//! Message::Bundle   a cell in the middle of them, and the length of each payload
//! each hint:
//!   u24     12 bits of handle, the low 11 of the sequence number, and the topology's flag
//!   u8      edition of its card
//!   i8      three times: its cell, from the middle one
//!   the game's payload
//! ```

use super::speech::{Name, cell};
use super::{Kind, SightingId, Speech};
use crate::Traffic;
use crate::overlay::stack::wire::{Care, Message, Violation};
use crate::overlay::stack::{Core, PeerId};

const HEADER: usize = 7;
const HANDLE_BITS: u32 = 12;
const SEQUENCE_BITS: u32 = 11;
/// So many bytes of hints always fit a datagram.
const MAX_BYTES: usize = 1_040;

impl Core {
    /// Queues other peers' speech for one, and says how many it could. Each has a card only while its name is new on
    /// the link, or if it must arrive and the earlier cards may not have.
    pub(in crate::overlay) fn pass(&mut self, to: PeerId, speeches: &[Speech<'_>]) -> usize {
        let is_hint = |speech: &&Speech<'_>| speech.kind == Kind::Words && !speech.is_exact;
        let cell_of = |core: &Self, speech: &Speech<'_>| {
            Some(cell(speech.position, core.space.get(speech.speaker)?.presence.range))
        };
        let cells = speeches.iter().filter(is_hint).filter_map(|speech| cell_of(self, speech));
        let bounds = cells.fold([[i64::MAX; 3], [i64::MIN; 3]], |[least, most], cell| {
            [
                [0, 1, 2].map(|axis| least[axis].min(cell[axis])),
                [0, 1, 2].map(|axis| most[axis].max(cell[axis])),
            ]
        });
        let middle = [0, 1, 2].map(|axis| bounds[0][axis].midpoint(bounds[1][axis]));
        let mut hints = speeches.iter().filter(is_hint);
        // One alone is shorter as it is.
        let length =
            hints.next().zip(hints.next()).and_then(|(first, _)| u8::try_from(first.words.len()).ok());

        let is_lossy = self.links.get(to).is_some_and(|peer| peer.is_lossy());
        let (mut bytes, mut passed) = (Vec::new(), 0);
        for speech in speeches {
            let Some(name) = self.name(to, speech, is_lossy && speech.care != Care::ONCE) else { continue };
            let fits = is_hint(&speech)
                && name.card.is_none()
                && length.map(usize::from) == Some(speech.words.len());
            match cell_of(self, speech).filter(|_| fits).and_then(|cell| header(&name, speech, cell, middle))
            {
                Some(header) => bytes.extend(header.iter().chain(speech.words)),
                None if self.queue_speech(to, speech, &name).is_none() => continue,
                None => {}
            }
            passed += 1;
        }
        if let Some(length) = length {
            let each = HEADER + usize::from(length);
            for hints in bytes.chunks(MAX_BYTES / each * each) {
                self.links.post(to, (Traffic::Area, Care::ONCE), &Message::Bundle(middle, length), hints);
            }
        }
        passed
    }
}

fn header(name: &Name, speech: &Speech<'_>, cell: [i64; 3], middle: [i64; 3]) -> Option<[u8; HEADER]> {
    let sequence = u32::from(speech.sequence) % (1 << SEQUENCE_BITS);
    let head = Some(name.handle).filter(|handle| handle >> HANDLE_BITS == 0)? | sequence << HANDLE_BITS;
    let [a, b, c, _] = (head | u32::from(speech.flag) << (HANDLE_BITS + SEQUENCE_BITS)).to_le_bytes();
    let offset =
        |axis: usize| Some(i8::try_from(cell[axis].checked_sub(middle[axis])?).ok()?.cast_unsigned());
    Some([a, b, c, name.edition, offset(0)?, offset(1)?, offset(2)?])
}

/// The sequence number nearest to `newest` that ends as a bundled one does.
pub(super) fn sequence_near(newest: u16, low: u16) -> u16 {
    let spare = u16::BITS - SEQUENCE_BITS;
    newest.wrapping_add_signed((low.wrapping_sub(newest) << spare).cast_signed() >> spare)
}

/// The hints in a bundle, as [`Speech::read`] gives them.
pub(in crate::overlay::stack) fn read(
    middle: [i64; 3],
    length: u8,
    bytes: &[u8],
) -> Result<impl Iterator<Item = (Name, Speech<'_>)>, Violation> {
    let hints = bytes.chunks_exact(HEADER + usize::from(length));
    if !hints.remainder().is_empty() {
        return Err(Violation);
    }
    Ok(hints.filter_map(<[u8]>::split_first_chunk).map(move |(&[a, b, c, edition, x, y, z], words)| {
        let (head, offset) = (u32::from_le_bytes([a, b, c, 0]), [x, y, z]);
        let speech = Speech {
            speaker: SightingId::default(),
            kind: Kind::Words,
            care: Care::ONCE,
            position: [0, 1, 2].map(|axis| middle[axis].wrapping_add(offset[axis].cast_signed().into())),
            flag: head >> (HANDLE_BITS + SEQUENCE_BITS) == 1,
            note: &[],
            words,
            sequence: (head >> HANDLE_BITS) as u16,
            is_exact: false,
        };
        (Name { handle: head % (1 << HANDLE_BITS), edition, card: None, is_bundled: true }, speech)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identity::mix;

    #[test]
    fn a_hint_survives_across_every_wrap_and_one_that_does_not_fit_is_left_out() {
        for bits in (0..2_000).map(mix) {
            let (newest, middle) = (bits as u16, [bits.cast_signed() / 2, -5, 0]);
            let (_, mut speech) = read(middle, 0, &[0; HEADER]).unwrap().next().unwrap();
            speech.sequence = newest.wrapping_add((bits >> 16) as u16 % 2_000).wrapping_sub(1_000);
            speech.flag = bits >> 63 == 1;
            let cell = [0, 1, 2].map(|axis| middle[axis] + i64::from((bits >> (32 + 8 * axis)) as i8));
            let name = Name {
                handle: (bits >> 20) as u32 % 4_096,
                edition: bits as u8,
                card: None,
                is_bundled: true,
            };
            let bytes = [&header(&name, &speech, cell, middle).unwrap()[..], b"go"].concat();
            let (named, heard) = read(middle, 2, &bytes).unwrap().next().unwrap();
            assert_eq!(
                (named, heard.position, heard.flag, heard.words),
                (name, cell, speech.flag, &b"go"[..])
            );
            assert_eq!(sequence_near(newest, heard.sequence), speech.sequence);

            assert!(read(middle, 3, &bytes).is_err());
            assert_eq!(header(&Name { handle: 4_096, ..name }, &speech, cell, middle), None);
            assert_eq!(header(&name, &speech, [middle[0], 123, 0], middle), None);
        }
    }
}
