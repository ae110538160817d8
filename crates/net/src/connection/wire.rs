//! The layout of a datagram.
//!
//! ```text
//! u16     sequence << 1 | has_ack
//! if has_ack:
//!   u16     newest sequence received << 1 | has_gaps
//!   varint  milliseconds since it arrived
//!   u32     if has_gaps: bit i is set when sequence newest - 1 - i is missing
//! frames, to the end:
//!   varint  length << 2 | kind
//!   u16     id, for all kinds but unreliable
//!   bytes
//! ```
//!
//! Integers are little-endian. A varint is one byte below 128; otherwise it is two, the first holding the low
//! seven bits under a set top bit. The usual header is thus 5 bytes. Acknowledgements name datagrams, not
//! messages, so one covers every kind of frame.

use super::Malformed;

pub(super) const MAX_HEADER: usize = 10;
pub(super) const MAX_FRAME_OVERHEAD: usize = 4;
pub(super) const SEQUENCE_BITS: u32 = 15;
pub(super) const MAX_VARINT: u16 = 0x7fff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Unreliable,
    Deadline,
    /// A reliable message, or the last part of one.
    Reliable,
    /// Any other part of a reliable message.
    ReliablePart,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ack {
    pub newest: u16,
    /// [`MAX_VARINT`] means too long to tell.
    pub delay_ms: u16,
    pub missing: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub sequence: u16,
    pub ack: Option<Ack>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame<'a> {
    pub kind: Kind,
    pub id: u16,
    pub bytes: &'a [u8],
}

impl Header {
    pub(super) fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&(self.sequence << 1 | u16::from(self.ack.is_some())).to_le_bytes());
        if let Some(ack) = self.ack {
            out.extend_from_slice(&(ack.newest << 1 | u16::from(ack.missing != 0)).to_le_bytes());
            write_varint(ack.delay_ms, out);
            if ack.missing != 0 {
                out.extend_from_slice(&ack.missing.to_le_bytes());
            }
        }
    }

    pub(super) fn read(input: &mut &[u8]) -> Result<Self, Malformed> {
        let first = u16::from_le_bytes(take(input)?);
        let mut ack = None;
        if first & 1 == 1 {
            let second = u16::from_le_bytes(take(input)?);
            let delay_ms = read_varint(input)?;
            let missing = if second & 1 == 1 { u32::from_le_bytes(take(input)?) } else { 0 };
            ack = Some(Ack { newest: second >> 1, delay_ms, missing });
        }
        Ok(Self { sequence: first >> 1, ack })
    }
}

impl<'a> Frame<'a> {
    pub(super) fn size(kind: Kind, length: usize) -> usize {
        length + if length < 32 { 1 } else { 2 } + if kind == Kind::Unreliable { 0 } else { 2 }
    }

    pub(super) fn write(self, out: &mut Vec<u8>) {
        write_varint((self.bytes.len() as u16) << 2 | self.kind as u16, out);
        if self.kind != Kind::Unreliable {
            out.extend_from_slice(&self.id.to_le_bytes());
        }
        out.extend_from_slice(self.bytes);
    }

    pub(super) fn read(input: &mut &'a [u8]) -> Result<Self, Malformed> {
        let tag = usize::from(read_varint(input)?);
        let kind = [Kind::Unreliable, Kind::Deadline, Kind::Reliable, Kind::ReliablePart][tag & 3];
        let id = if kind == Kind::Unreliable { 0 } else { u16::from_le_bytes(take(input)?) };
        let bytes = input.split_off(..tag >> 2).ok_or(Malformed::Truncated)?;
        Ok(Self { kind, id, bytes })
    }
}

/// The first number from `floor` up whose low `bits` bits are `low`.
pub(super) fn expand(low: u16, bits: u32, floor: u64) -> u64 {
    floor + (u64::from(low).wrapping_sub(floor) & ((1 << bits) - 1))
}

/// The number nearest to `near` whose low `bits` bits are `low`.
pub(super) fn expand_near(low: u16, bits: u32, near: u64) -> u64 {
    expand(low, bits, near.saturating_sub(1 << (bits - 1)))
}

fn take<const N: usize>(input: &mut &[u8]) -> Result<[u8; N], Malformed> {
    let (head, rest) = input.split_first_chunk().ok_or(Malformed::Truncated)?;
    *input = rest;
    Ok(*head)
}

fn write_varint(value: u16, out: &mut Vec<u8>) {
    if value < 0x80 {
        out.push(value as u8);
    } else {
        out.extend_from_slice(&[value as u8 | 0x80, (value >> 7) as u8]);
    }
}

fn read_varint(input: &mut &[u8]) -> Result<u16, Malformed> {
    let [low] = take(input)?;
    if low < 0x80 {
        return Ok(low.into());
    }
    let [high] = take(input)?;
    Ok(u16::from(low & 0x7f) | u16::from(high) << 7)
}
