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
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64, purpose: Purpose) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        // Games that seed the same generator with the same number tend to use the low streams.
        generator.set_stream(match purpose {
            Purpose::Sites => u64::MAX,
            Purpose::Host(index) => u64::MAX - 1 - u64::from(index),
            Purpose::Tests => u64::MAX / 2,
        });
        Self(generator)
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

    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        probability > 0.0 && self.unit() < probability
    }

    pub(crate) fn up_to(&mut self, most: Duration) -> Duration {
        if most.is_zero() {
            return most;
        }
        Duration::from_micros(self.0.random_range(0..=most.as_micros() as u64))
    }
}
