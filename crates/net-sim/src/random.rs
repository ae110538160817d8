//! Seeded random streams.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// What a stream is for. No two purposes share numbers.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Sites,
    Host(u32),
    Tests,
}

#[derive(Debug)]
pub(crate) struct Random(Box<ChaCha8Rng>);

impl Random {
    pub(crate) fn new(seed: u64, purpose: Purpose) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        // Games that seed the same generator with the same number tend to use the low streams.
        generator.set_stream(match purpose {
            Purpose::Sites => u64::MAX,
            Purpose::Host(index) => u64::MAX - 1 - u64::from(index),
            Purpose::Tests => u64::MAX / 2,
        });
        Self(Box::new(generator))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, 1.
    pub(crate) fn unit(&mut self) -> f64 {
        self.0.random()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    #[inline]
    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        probability > 0.0 && self.unit() < probability
    }

    #[inline]
    pub(crate) fn up_to(&mut self, most: Duration) -> Duration {
        Duration::from_micros(self.micros_up_to(most))
    }

    #[inline]
    pub(crate) fn micros_up_to(&mut self, most: Duration) -> u64 {
        if most.is_zero() { 0 } else { self.0.random_range(0..=most.as_micros() as u64) }
    }
}

/// A short stream that a few numbers name (SplitMix64). Unlike a [`Random`], it costs next to nothing to start.
pub(crate) struct Hashed(u64);

impl Hashed {
    pub(crate) fn new<const N: usize>(names: [u64; N]) -> Self {
        names.into_iter().fold(Self(0), |mut hashed, name| Self(Self(hashed.bits() ^ name).bits()))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to, but not including, 1.
    pub(crate) fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }
}
