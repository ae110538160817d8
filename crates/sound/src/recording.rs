//! Sound that is kept and measured, and not played.

use std::io;
use std::path::Path;
use std::sync::Arc;

use fundsp::math::{amp_db, db_amp};
use fundsp::prelude32::{highpass_hz, highshelf_hz};
use fundsp::wave::Wave;

use crate::buses::Outlet;

/// Stands in for a device: time passes for its [`Mixer`](crate::Mixer) only while it records.
pub struct Tape(pub(crate) Arc<Outlet>);

impl Tape {
    /// The next so many seconds.
    pub fn record(&mut self, seconds: f32) -> Recording {
        let rate = Outlet::RATE as f32;
        let mut frames = vec![[0.0; 2]; (seconds * rate).round() as usize];
        self.0.fill(frames.as_flattened_mut(), 2);
        Recording::new(rate, frames)
    }
}

/// A stretch of stereo sound.
#[derive(Clone, Debug)]
pub struct Recording {
    rate: f32,
    frames: Vec<[f32; 2]>,
}

impl Recording {
    pub(crate) fn new(rate: f32, frames: Vec<[f32; 2]>) -> Self {
        Self { rate, frames }
    }

    /// Left and right.
    pub fn frames(&self) -> &[[f32; 2]] {
        &self.frames
    }

    /// Adds what was recorded next.
    pub fn append(&mut self, next: &Self) {
        self.frames.extend(&next.frames);
    }

    /// The highest sample, in decibels of full scale.
    pub fn peak(&self) -> f32 {
        amp_db(self.frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak)))
    }

    /// The loudness of the whole, in LUFS with no gate.
    pub fn loudness(&self) -> f32 {
        lufs(self.energies().iter().sum::<f32>() / self.frames.len().max(1) as f32)
    }

    /// The loudness of the loudest fifth of a second, which is about as long as the ear adds sound up.
    pub fn loudest(&self) -> f32 {
        const STEPS: usize = 20;
        let mut energies = self.energies();
        energies.resize(energies.len().max(STEPS), 0.0);
        let most = energies.windows(STEPS).map(|window| window.iter().sum()).fold(0.0, f32::max);
        lufs(most / (STEPS * self.step()) as f32)
    }

    /// Writes a WAV file.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let mut wave = Wave::new(2, self.rate.into());
        self.frames.iter().for_each(|&[left, right]| wave.push((left, right)));
        wave.save_wav16(path)
    }

    /// The frames in 10 ms.
    fn step(&self) -> usize {
        (self.rate / 100.0) as usize
    }

    /// The energy in each step, weighted by pitch as the ear does.
    fn energies(&self) -> Vec<f32> {
        let mut ear = highshelf_hz(1500.0, 0.707, db_amp(4.0)) >> highpass_hz(38.0, 0.5);
        ear.set_sample_rate(self.rate.into());
        let mut ears = [ear.clone(), ear];
        // The offset keeps the filters clear of subnormal numbers, which are slow.
        let mut energy = |frame: &[f32; 2]| -> f32 {
            ears.iter_mut().zip(frame).map(|(ear, sample)| ear.filter_mono(sample + 1e-10).powi(2)).sum()
        };
        self.frames.chunks(self.step()).map(|step| step.iter().map(&mut energy).sum()).collect()
    }
}

fn lufs(power: f32) -> f32 {
    10.0 * power.log10() - 0.691
}
