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
    #[inline(always)]
    pub(crate) fn put(&mut self, value: i64, width: u32) {
        self.bits |= u128::from((value & mask(width)) as u64).unbounded_shl(self.length);
        self.length += width;
    }

    /// Adds three values of one width.
    #[inline(always)]
    pub(crate) fn put_three(&mut self, [x, y, z]: [i64; 3], width: u32) {
        self.put(x, width);
        self.put(y, width);
        self.put(z, width);
    }

    /// Removes three values of one width, in two's complement.
    #[inline(always)]
    pub(crate) fn take_signed(&mut self, width: u32) -> [i64; 3] {
        [signed(self.take(width), width), signed(self.take(width), width), signed(self.take(width), width)]
    }

    /// Removes the first bits.
    #[inline(always)]
    pub(crate) fn take(&mut self, width: u32) -> i64 {
        let value = self.bits as i64 & mask(width);
        self.bits >>= width;
        value
    }
}

#[inline(always)]
fn mask(width: u32) -> i64 {
    (1_i64 << width).wrapping_sub(1)
}

/// The low bits of `value`, read as two's complement.
#[inline(always)]
pub(crate) fn signed(value: i64, width: u32) -> i64 {
    value.unbounded_shl(64 - width).unbounded_shr(64 - width)
}

/// What a function gives for each axis. Unlike `array::from_fn`, it is always unrolled.
#[inline(always)]
pub(crate) fn each_axis<T>(mut of: impl FnMut(usize) -> T) -> [T; 3] {
    [of(0), of(1), of(2)]
}

/// The widest field that a [`Writer`] or a [`Reader`] takes at once.
pub(crate) const WIDEST: u32 = 56;

/// Up to [`WIDEST`] bits, with their number in the byte above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field(pub(crate) u64);

impl Field {
    /// The low bits of a value.
    #[inline(always)]
    pub(crate) fn new(value: i64, width: u32) -> Self {
        Self((value & mask(width)) as u64 | u64::from(width) << WIDEST)
    }

    /// The same with the low bits of another value after it.
    #[inline(always)]
    pub(crate) fn then(self, value: i64, width: u32) -> Self {
        Self(self.0 + (((value & mask(width)) as u64) << self.width()) + (u64::from(width) << WIDEST))
    }

    /// Both in a row, if they fit.
    #[inline(always)]
    pub(crate) fn join(self, next: Self) -> Option<Self> {
        (self.width() + next.width() <= WIDEST).then(|| self.then(next.0 as i64, next.width()))
    }

    #[inline(always)]
    pub(crate) fn width(self) -> u32 {
        (self.0 >> WIDEST) as u32
    }
}

#[derive(Debug, Default)]
pub(crate) struct Writer {
    /// What is beyond the bits so far means nothing, but for the rest of their last byte.
    bytes: Vec<u8>,
    bits: usize,
    /// That byte, if it is partly filled.
    tail: u64,
}

impl Writer {
    pub(crate) fn clear(&mut self) {
        (self.bits, self.tail) = (0, 0);
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, field: Field) {
        let (start, filled) = (self.bits / 8, self.bits as u32 % 8);
        if self.bytes.len() < start + 8 {
            self.bytes.resize(2 * start + 64, 0);
        }
        let word = self.tail | (field.0 & mask(WIDEST) as u64) << filled;
        self.bytes[start..start + 8].copy_from_slice(&word.to_le_bytes());
        (self.bits, self.tail) =
            (self.bits + field.width() as usize, word >> ((filled + field.width()) & !7));
    }

    pub(crate) fn put_u128(&mut self, bits: u128) {
        (0..4).for_each(|part| self.put(Field::new((bits >> (32 * part)) as i64, 32)));
    }

    /// An exponential Golomb code: two bits for 0 and 1, and two more each time the number doubles. Then a field of up to
    /// 24 bits.
    #[inline(always)]
    pub(crate) fn put_small(&mut self, value: u32, after: Field) {
        let shifted = i64::from(value) + 2;
        let width = shifted.ilog2();
        let (length, rest) = (
            Field::new(1 << (width - 1), width),
            Field::new(shifted, width).then(after.0 as i64, after.width()),
        );
        match length.join(rest) {
            Some(both) => self.put(both),
            None => [length, rest].into_iter().for_each(|field| self.put(field)),
        }
    }

    /// The bytes so far, counting one that is partly filled.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// The bytes so far, the last one padded.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len()]
    }
}

/// Reads what a [`Writer`] wrote. Past the end it gives zeros, so what it gave counts only if it [is whole](Self::is_whole).
#[derive(Debug)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    #[inline(always)]
    pub(crate) fn is_whole(&self) -> bool {
        self.bits <= 8 * self.bytes.len()
    }

    /// At least the next [`WIDEST`] bits.
    #[inline(always)]
    pub(crate) fn peek(&self) -> i64 {
        let start = self.bits / 8;
        let word = match self.bytes.get(start..start + 8).and_then(|eight| eight.try_into().ok()) {
            Some(eight) => u64::from_le_bytes(eight),
            None => last_bytes(self.bytes, start),
        };
        (word >> (self.bits % 8)) as i64
    }

    #[inline(always)]
    pub(crate) fn skip(&mut self, width: u32) {
        self.bits += width as usize;
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, width: u32) -> i64 {
        let value = self.peek() & mask(width);
        self.skip(width);
        value
    }

    pub(crate) fn take_u128(&mut self) -> u128 {
        (0..4).fold(0, |bits, part| bits | (self.take(32) as u128) << (32 * part))
    }

    #[inline(always)]
    pub(crate) fn take_small(&mut self) -> Option<u32> {
        let bits = self.peek();
        let width = bits.trailing_zeros() + 1;
        if 2 * width <= WIDEST {
            self.skip(2 * width);
            return Some((1 << width | bits >> width & mask(width)) as u32 - 2);
        }
        (width <= 32).then(|| self.skip(width))?;
        u32::try_from((1 << width | self.take(width)) - 2).ok()
    }
}

#[cold]
#[inline(never)]
fn last_bytes(bytes: &[u8], start: usize) -> u64 {
    bytes.iter().skip(start).rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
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
                let (width, wide) = (draw.bits() as u32 % (WIDEST + 1), u128::from(draw.bits()) << 64 | 5);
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
                writer.put(Field::new(value, width));
                writer.put_small(small, Field::new(5, 24));
                writer.put_u128(wide);
            }
            let mut reader = Reader::new(writer.bytes());
            for &(value, width, small, wide) in &fields {
                let read = (reader.take(width), reader.take_small(), reader.take(24), reader.take_u128());
                assert_eq!(read, (value, Some(small), 5, wide));
            }
            assert!(reader.is_whole());
            assert_eq!((reader.take(8), reader.is_whole(), reader.take_small()), (0, false, None));
        }
    }
}
