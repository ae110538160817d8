//! Strings of bits, least significant first.

/// Up to 128 bits, built or taken apart in a register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Word {
    pub(crate) bits: u128,
    /// How many have been put. Those beyond 128 are lost.
    pub(crate) length: u32,
}

impl Word {
    /// Adds the low bits of a value, up to 63.
    #[inline]
    pub(crate) fn put(&mut self, value: i64, width: u32) {
        self.bits |= u128::from((value & mask(width)) as u64).unbounded_shl(self.length);
        self.length += width;
    }

    /// Removes the first bits.
    #[inline]
    pub(crate) fn take(&mut self, width: u32) -> i64 {
        let value = self.bits as i64 & mask(width);
        self.bits >>= width;
        value
    }
}

#[inline]
fn mask(width: u32) -> i64 {
    i64::MAX >> (63 - width)
}

/// The low bits of `value`, read as two's complement.
#[inline]
pub(crate) fn signed(value: i64, width: u32) -> i64 {
    value.unbounded_shl(64 - width).unbounded_shr(64 - width)
}

#[derive(Debug, Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// The bits that do not fill a byte yet.
    tail: Word,
}

impl Writer {
    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.tail = Word::default();
    }

    #[inline]
    pub(crate) fn put(&mut self, value: i64, width: u32) {
        self.tail.put(value, width);
        if self.tail.length >= 64 {
            self.bytes.extend((self.tail.bits as u64).to_le_bytes());
            self.tail = Word { bits: self.tail.bits >> 64, length: self.tail.length - 64 };
        }
    }

    #[inline]
    pub(crate) fn put_word(&mut self, mut word: Word) {
        for done in (0..word.length).step_by(63) {
            self.put(word.take(63), (word.length - done).min(63));
        }
    }

    /// An exponential Golomb code: two bits for 0 and 1, and two more each time the number doubles.
    #[inline]
    pub(crate) fn put_small(&mut self, value: u32) {
        let shifted = i64::from(value) + 2;
        let width = shifted.ilog2();
        self.put(1 << (width - 1), width);
        self.put(shifted, width);
    }

    /// The bytes so far, counting one that is partly filled.
    pub(crate) fn len(&self) -> usize {
        self.bytes.len() + self.tail.length.div_ceil(8) as usize
    }

    /// Pads the last byte, and gives them all.
    pub(crate) fn finish(&mut self) -> &[u8] {
        let Word { bits, length } = std::mem::take(&mut self.tail);
        self.bytes.extend(&bits.to_le_bytes()[..length.div_ceil(8) as usize]);
        &self.bytes
    }
}

/// Reads what a [`Writer`] wrote. Past the end it gives `None`.
#[derive(Debug)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    ahead: Word,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, ahead: Word::default() }
    }

    #[inline]
    pub(crate) fn take(&mut self, width: u32) -> Option<i64> {
        if self.ahead.length < width {
            self.refill();
        }
        self.ahead.length = self.ahead.length.checked_sub(width)?;
        Some(self.ahead.take(width))
    }

    #[inline]
    pub(crate) fn take_flag(&mut self) -> Option<bool> {
        Some(self.take(1)? == 1)
    }

    pub(crate) fn take_u128(&mut self) -> Option<u128> {
        (0..4).try_fold(0, |bits, part| Some(bits | (self.take(32)? as u128) << (32 * part)))
    }

    #[inline]
    pub(crate) fn take_small(&mut self) -> Option<u32> {
        if self.ahead.length < 32 {
            self.refill();
        }
        let width = Some(self.ahead.bits.trailing_zeros() + 1).filter(|&width| width <= 32)?;
        self.take(width)?;
        u32::try_from((1 << width | self.take(width)?) - 2).ok()
    }

    #[inline]
    fn refill(&mut self) {
        let (next, count) = match self.bytes.first_chunk() {
            Some(&eight) => (u64::from_le_bytes(eight), 8),
            None => (self.bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)), self.bytes.len()),
        };
        self.bytes = &self.bytes[count..];
        self.ahead.bits |= u128::from(next) << self.ahead.length;
        self.ahead.length += 8 * count as u32;
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::Draw;

    use super::*;

    #[test]
    fn whatever_is_written_is_read_back_and_then_no_more() {
        let mut draw = Draw::new(&[6]);
        for count in 0..200 {
            let mut field = |_| {
                let (width, wide) = (draw.bits() as u32 % 64, u128::from(draw.bits()) << 64 | 5);
                (
                    draw.bits() as i64 & mask(width),
                    width,
                    u32::MAX.unbounded_shr(draw.bits() as u32 % 33),
                    wide,
                )
            };
            let fields: Vec<_> = (0..count % 20).map(&mut field).collect();
            let mut writer = Writer::default();
            for &(value, width, small, wide) in &fields {
                writer.put(value, width);
                writer.put_small(small);
                writer.put_word(Word { bits: wide, length: 128 });
            }
            let length = writer.len();
            let bytes = writer.finish();
            let mut reader = Reader::new(bytes);
            for &(value, width, small, wide) in &fields {
                let read = (reader.take(width), reader.take_small(), reader.take_u128());
                assert_eq!(read, (Some(value), Some(small), Some(wide)));
            }
            assert_eq!((bytes.len(), reader.take(8), reader.take_small()), (length, None, None));
        }
    }
}
