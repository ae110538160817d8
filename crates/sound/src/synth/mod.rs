//! Builds sounds ahead of time, a whole buffer at a step. Whatever varies is a function of the time in seconds.

mod instruments;
mod signal;
mod stereo;

use std::f32::consts::TAU;

use fundsp::math::{midi_hz, rnd1};

pub(crate) use self::instruments::{bell, blip, brass, clank, pad, pluck, snap, thump, tune};
pub(crate) use self::signal::{Signal, mix};
pub(crate) use self::stereo::Stereo;

/// Samples a second. Nothing here needs more than 16 kHz.
pub(crate) const RATE: f32 = 32_000.0;
/// The seconds by which a loop is made too long, to be blended into its start.
pub(crate) const JOIN: f32 = 0.5;

/// Seeded chance.
#[derive(Debug, Default)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn seed(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        rnd1(self.0).to_bits()
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(1);
        low + (high - low) * rnd1(self.0) as f32
    }

    /// A whole number under `bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.between(0.0, bound as f32) as usize).min(bound.saturating_sub(1))
    }
}

/// The pitch of a MIDI note: 62 is the D above middle C.
pub(crate) fn hz(note: u8) -> f32 {
    midi_hz(f32::from(note))
}

/// Goes from one value toward another, with a time constant.
pub(crate) fn glide(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |t| to + (from - to) * (-t / seconds).exp()
}

/// Goes from one pitch to another in so many seconds, evenly to the ear, and stays there.
pub(crate) fn sweep(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |t| from * (to / from).powf((t / seconds).min(1.0))
}

/// Swings by `depth` about `middle`, so many times a second.
pub(crate) fn sway(middle: f32, depth: f32, rate: f32) -> impl Fn(f32) -> f32 + Copy {
    move |t| middle + depth * (TAU * rate * t).sin()
}

fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}
