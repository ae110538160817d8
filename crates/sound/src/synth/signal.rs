//! One channel of sound: where it comes from, and what can be done to it.

use std::f32::consts::TAU;

use fundsp::audionode::AudioNode;
use fundsp::math::{db_amp, smooth3, spline_noise};
use fundsp::prelude32::{An, U1, U3, bandpass, highpass, lowpass, noise, poly_saw};

use super::{Dice, JOIN, RATE, samples};

/// A filter's setting is renewed after this many samples.
const STRIDE: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Signal(pub(crate) Vec<f32>);

/// Adds layers, each brought to its level in decibels at its loudest.
pub(crate) fn mix(layers: impl IntoIterator<Item = (f32, Signal)>) -> Signal {
    let mut sum = Signal::default();
    for (level, layer) in layers {
        sum.add(0.0, db_amp(level) / layer.strength(), &layer);
    }
    sum
}

impl Signal {
    fn of(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples(seconds)).map(|index| sample(index as f32 / RATE)).collect())
    }

    /// `wave` is given the time, and the number of turns made so far.
    fn oscillator(seconds: f32, hz: impl Fn(f32) -> f32, wave: impl Fn(f32, f64) -> f32) -> Self {
        let mut turns = 0.0;
        Self::of(seconds, |t| {
            turns += f64::from(hz(t) / RATE);
            wave(t, turns)
        })
    }

    pub(crate) fn sine(seconds: f32, hz: impl Fn(f32) -> f32) -> Self {
        Self::oscillator(seconds, hz, |_, turns| angle(turns).sin())
    }

    /// A sine whose phase is bent by another, `ratio` times as high. It rings like metal unless that is whole.
    pub(crate) fn fm(seconds: f32, hz: impl Fn(f32) -> f32, ratio: f64, depth: impl Fn(f32) -> f32) -> Self {
        Self::oscillator(seconds, hz, |t, turns| (angle(turns) + depth(t) * angle(turns * ratio).sin()).sin())
    }

    pub(crate) fn saw(seconds: f32, hz: impl Fn(f32) -> f32) -> Self {
        let mut saw = poly_saw().phase(hz(0.0).fract());
        saw.set_sample_rate(RATE.into());
        Self::of(seconds, |t| saw.filter_mono(hz(t)))
    }

    pub(crate) fn noise(seconds: f32, dice: &mut Dice) -> Self {
        let mut noise = noise().seed(dice.seed());
        Self::of(seconds, |_| noise.get_mono())
    }

    /// Clicks at random, about so many a second.
    pub(crate) fn crackle(seconds: f32, dice: &mut Dice, rate: impl Fn(f32) -> f32) -> Self {
        Self::of(seconds, |t| if dice.between(0.0, RATE) < rate(t) { dice.between(-1.0, 1.0) } else { 0.0 })
    }

    pub(crate) fn lowpass(self, q: f32, hz: impl Fn(f32) -> f32) -> Self {
        self.filter(lowpass(), q, hz)
    }

    pub(crate) fn bandpass(self, q: f32, hz: impl Fn(f32) -> f32) -> Self {
        self.filter(bandpass(), q, hz)
    }

    pub(crate) fn highpass(self, hz: f32) -> Self {
        self.filter(highpass(), 0.7, |_| hz)
    }

    fn filter<F>(mut self, mut filter: An<F>, q: f32, hz: impl Fn(f32) -> f32) -> Self
    where
        F: AudioNode<Inputs = U3, Outputs = U1>,
    {
        filter.set_sample_rate(RATE.into());
        for (index, stride) in self.0.chunks_mut(STRIDE).enumerate() {
            let hz = hz((index * STRIDE) as f32 / RATE).clamp(10.0, 0.45 * RATE);
            stride.iter_mut().for_each(|sample| *sample = filter.tick(&[*sample, hz, q].into())[0]);
        }
        self
    }

    pub(crate) fn shape(mut self, gain: impl Fn(f32) -> f32) -> Self {
        self.0.iter_mut().enumerate().for_each(|(index, sample)| *sample *= gain(index as f32 / RATE));
        self
    }

    /// Fades in from the start and out toward the end, over so many seconds each.
    pub(crate) fn swell(self, rise: f32, fall: f32) -> Self {
        let end = self.0.len() as f32 / RATE;
        self.shape(|t| smooth3((t / rise).min(1.0)) * smooth3(((end - t) / fall).min(1.0)))
    }

    /// Rises in `attack` seconds, and dies away with the time constant `decay`.
    pub(crate) fn strike(self, attack: f32, decay: f32) -> Self {
        let fall = 0.3 * self.0.len() as f32 / RATE;
        self.shape(|t| (-t / decay).exp()).swell(attack, fall)
    }

    /// Makes the level flutter at random, as flame does.
    pub(crate) fn roughen(self, dice: &mut Dice, rate: f32, depth: f32) -> Self {
        let seed = dice.seed();
        self.shape(|t| 1.0 + depth * spline_noise(seed, t * rate))
    }

    /// Rounds off the peaks. The overtones that this adds let a small speaker suggest a low note.
    pub(crate) fn drive(mut self, amount: f32) -> Self {
        let gain = amount / self.0.iter().fold(f32::MIN_POSITIVE, |peak, sample| sample.abs().max(peak));
        self.0.iter_mut().for_each(|sample| *sample = (*sample * gain).tanh());
        self
    }

    pub(crate) fn after(mut self, seconds: f32) -> Self {
        self.0.splice(..0, vec![0.0; samples(seconds)]);
        self
    }

    /// Adds another, from `at` seconds on.
    pub(crate) fn add(&mut self, at: f32, gain: f32, other: &Self) {
        let start = samples(at);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += gain * sample);
    }

    /// Makes a loop of a steady sound, by blending its last [`JOIN`] seconds into its first.
    ///
    /// Tones must make a whole number of turns in the loop. They then add up to more than noise does, so the blend
    /// is scaled by how alike the two ends are.
    pub(crate) fn blend_ends(self) -> Self {
        let mut body = self.highpass(28.0).0;
        let tail = body.split_off(body.len() - samples(JOIN));
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let likeness = (dot(&body, &tail) / dot(&tail, &tail)).clamp(0.0, 1.0);
        for (index, (head, old)) in body.iter_mut().zip(&tail).enumerate() {
            let new = smooth3(index as f32 / tail.len() as f32);
            let power = 1.0 - 2.0 * new * (1.0 - new) * (1.0 - likeness);
            *head = (*head * new + old * (1.0 - new)) / power.sqrt();
        }
        Self(body)
    }

    /// Makes a loop of a piece of music: whatever rings on past the end is heard at the start.
    pub(crate) fn wrap(self, seconds: f32) -> Self {
        let mut round = Self(vec![0.0; samples(seconds)]);
        for lap in self.highpass(28.0).0.chunks(samples(seconds)) {
            round.0.iter_mut().zip(lap).for_each(|(sum, sample)| *sum += sample);
        }
        round
    }

    /// The root mean square of the loudest 30 ms.
    fn strength(&self) -> f32 {
        let window = samples(0.03);
        let energies = self.0.chunks(window).map(|chunk| chunk.iter().map(|sample| sample * sample).sum());
        (energies.fold(f32::MIN_POSITIVE, f32::max) / window as f32).sqrt()
    }
}

fn angle(turns: f64) -> f32 {
    TAU * (turns - turns as i64 as f64) as f32
}
