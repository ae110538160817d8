//! Numbers as bytes. Each is stored as its difference from a guess, in one of a few columns that are deflated apart,
//! since like differences compress best together.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::ops::RangeInclusive;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::MAX_RECORDS;
use crate::Error;
use crate::block::MAX_BODY;

const MAX_TEXT: usize = 128;
const COLUMNS: usize = 9;

/// Their order is part of the format.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Layout,
    Status,
    Position,
    Velocity,
    Pose,
    Events,
    Members,
    Ages,
    Errors,
}

/// Either direction of the codec. Every method is given the value to write, which a reader ignores, and returns the value
/// as a reader gets it. So one function both writes and reads a record, and the two cannot disagree.
pub(crate) trait Tape {
    /// Any number.
    fn raw(&mut self, column: Column, value: i64, guess: i64) -> i64;

    /// Whether so many more records may be made.
    fn spend(&mut self, records: usize) -> bool;
}

/// What is built on [`Tape::raw`].
pub(super) trait Code: Tape {
    /// A number, which is held to a range on both sides.
    #[inline]
    fn int(&mut self, column: Column, value: i64, guess: i64, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        self.raw(column, value.clamp(low, high), guess).clamp(low, high)
    }

    /// Several numbers, of at most that size.
    #[inline]
    fn ints<const N: usize>(
        &mut self,
        column: Column,
        value: [i64; N],
        guess: [i64; N],
        most: i64,
    ) -> [i64; N] {
        std::array::from_fn(|index| self.int(column, value[index], guess[index], -most..=most))
    }

    fn flag(&mut self, column: Column, value: bool) -> bool {
        self.raw(column, value.into(), 0) != 0
    }

    /// The length of a list of records.
    fn count(&mut self, column: Column, length: usize) -> usize {
        let length = self.int(column, length as i64, 0, 0..=MAX_RECORDS as i64) as usize;
        if self.spend(length) { length } else { 0 }
    }

    /// The ids of a list of records, as those that have come or gone.
    fn ids(
        &mut self,
        column: Column,
        now: impl Iterator<Item = u64>,
        before: impl Iterator<Item = u64>,
    ) -> Vec<u64> {
        let (now, before) = (BTreeSet::from_iter(now), BTreeSet::from_iter(before));
        let (changed, mut last) = (Vec::from_iter(now.symmetric_difference(&before)), 0);
        let (mut ids, count) =
            (before.clone(), self.int(column, changed.len() as i64, 0, 0..=MAX_RECORDS as i64));
        for index in 0..count as usize {
            last = self.raw(column, changed.get(index).map_or(0, |&&id| id as i64), last);
            if !self.spend(0) {
                break;
            } else if !ids.remove(&(last as u64)) {
                ids.insert(last as u64);
            }
        }
        if self.spend(ids.len()) { ids.into_iter().collect() } else { Vec::new() }
    }

    /// A line of text that is safe to print.
    fn text(&mut self, text: &str) -> String {
        let bytes = &text.as_bytes()[..text.floor_char_boundary(MAX_TEXT)];
        let length = self.int(Column::Layout, bytes.len() as i64, 0, 0..=MAX_TEXT as i64) as usize;
        let byte =
            |index: usize| self.raw(Column::Layout, bytes.get(index).map_or(0, |&it| it.into()), 64) as u8;
        String::from_utf8_lossy(&Vec::from_iter((0..length).map(byte))).replace(char::is_control, " ")
    }
}

impl<T: Tape> Code for T {}

/// The tape that writes.
#[derive(Default)]
pub(crate) struct Pen([Vec<u8>; COLUMNS]);

impl Pen {
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// A block's body: each column's length in four bytes, and then the column as raw deflate.
    pub(crate) fn deflate(&self) -> Result<Vec<u8>, Error> {
        let mut body = Vec::new();
        for column in &self.0 {
            // Longer searches find only chance matches in differences, which cost more than they save.
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(3));
            encoder.write_all(column)?;
            let deflated = encoder.finish()?;
            body.extend((deflated.len() as u32).to_le_bytes());
            body.extend(deflated);
        }
        if self.len().max(body.len()) > MAX_BODY { Err(Error::TooLarge) } else { Ok(body) }
    }
}

impl Tape for Pen {
    #[inline]
    fn raw(&mut self, column: Column, value: i64, guess: i64) -> i64 {
        let (bytes, difference) = (&mut self.0[column as usize], value.wrapping_sub(guess));
        let mut rest = (difference << 1 ^ difference >> 63) as u64;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
        value
    }

    /// The writer has counted them beforehand.
    fn spend(&mut self, _: usize) -> bool {
        true
    }
}

/// The tape that reads. Past the end of a column, or of its allowance of records, it is spoilt and allows no more.
pub(crate) struct Scanner {
    columns: [std::vec::IntoIter<u8>; COLUMNS],
    allowance: Option<usize>,
}

impl Scanner {
    pub(crate) fn inflate(mut body: &[u8]) -> Option<Self> {
        let (mut columns, mut room) = (<[std::vec::IntoIter<u8>; COLUMNS]>::default(), MAX_BODY);
        for column in &mut columns {
            let (length, rest) = body.split_first_chunk()?;
            let (deflated, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            let mut bytes = Vec::new();
            DeflateDecoder::new(deflated).take(room as u64 + 1).read_to_end(&mut bytes).ok()?;
            (room, body) = (room.checked_sub(bytes.len())?, rest);
            *column = bytes.into_iter();
        }
        body.is_empty().then_some(Self { columns, allowance: Some(MAX_RECORDS) })
    }

    pub(crate) fn is_spoilt(&self) -> bool {
        self.allowance.is_none()
    }

    /// Whether it has been read exactly to its end.
    pub(crate) fn is_done(&self) -> bool {
        !self.is_spoilt() && self.columns.iter().all(|column| column.len() == 0)
    }
}

impl Tape for Scanner {
    #[inline]
    fn raw(&mut self, column: Column, _: i64, guess: i64) -> i64 {
        let mut zigzag = 0;
        for (shift, byte) in (0..64).step_by(7).zip(&mut self.columns[column as usize]) {
            zigzag |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return guess.wrapping_add((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64));
            }
        }
        self.allowance = None;
        0
    }

    fn spend(&mut self, records: usize) -> bool {
        self.allowance = self.allowance.and_then(|left| left.checked_sub(records));
        !self.is_spoilt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_body_cannot_ask_for_much_memory() {
        let mut pen = Pen::default();
        pen.0[0] = vec![0; MAX_BODY / 8];
        let body = pen.deflate().unwrap();
        let first = &body[..4 + u32::from_le_bytes(*body.first_chunk().unwrap()) as usize];
        assert!(Scanner::inflate(&body).is_some() && Scanner::inflate(&first.repeat(COLUMNS)).is_none());

        let mut pen = Pen::default();
        [MAX_RECORDS - 1, 1, 1].into_iter().for_each(|length| _ = pen.count(Column::Events, length));
        let mut scanner = Scanner::inflate(&pen.deflate().unwrap()).unwrap();
        assert_eq!([(); 3].map(|()| scanner.count(Column::Events, 0)), [MAX_RECORDS - 1, 1, 0]);
        assert!(scanner.is_spoilt());
    }
}
