//! The parts that several sounds share.

use super::{Dice, Signal, glide, hz, mix, sway};

/// Plays notes, each at its time in seconds.
pub(crate) fn tune(notes: &[(f32, u8)], instrument: impl Fn(u8) -> Signal) -> Signal {
    let mut tune = Signal::default();
    notes.iter().for_each(|&(at, note)| tune.add(at, 1.0, &instrument(note)));
    tune
}

/// A struck body. Each of its modes has a ratio to the pitch, and a gain; the higher die sooner.
fn ring(pitch: f32, attack: f32, decay: f32, modes: &[(f32, f32)]) -> Signal {
    let mut body = Signal::default();
    for &(ratio, gain) in modes {
        let decay = decay / ratio.sqrt();
        body.add(0.0, gain, &Signal::sine(5.5 * decay, |_| pitch * ratio).strike(attack, decay));
    }
    body
}

/// Glassy, with a slow shimmer.
pub(crate) fn bell(note: u8, decay: f32) -> Signal {
    ring(hz(note), 0.003, decay, &[(1.0, 1.0), (1.004, 0.3), (2.0, 0.32), (3.01, 0.11), (4.2, 0.04)])
}

/// A plate of metal.
pub(crate) fn clank(pitch: f32, decay: f32) -> Signal {
    let modes = [(1.0, 1.0), (1.59, 0.8), (2.14, 0.65), (2.65, 0.5), (3.5, 0.35), (4.83, 0.25), (6.3, 0.12)];
    ring(pitch, 0.001, decay, &modes)
}

/// A rounded electronic tone, most of which is over in so many seconds.
pub(crate) fn blip(note: u8, seconds: f32) -> Signal {
    Signal::fm(1.8 * seconds, |_| hz(note), 2.0, glide(0.9, 0.25, 0.03)).strike(0.004, 0.45 * seconds)
}

/// A string whose brightness dies sooner than it does.
pub(crate) fn pluck(note: u8, decay: f32) -> Signal {
    let pitch = hz(note);
    let string = Signal::saw(5.0 * decay, |_| pitch);
    string.lowpass(1.1, glide(9.0 * pitch, 1.5 * pitch, 0.4 * decay)).strike(0.004, decay)
}

/// A chord of saws, two to a note and slightly apart.
pub(crate) fn pad(notes: &[u8], seconds: f32, detune: f32) -> Signal {
    let mut chord = Signal::default();
    for pitch in notes.iter().flat_map(|&note| [1.0 - detune, 1.0 + 0.8 * detune].map(|off| hz(note) * off)) {
        chord.add(0.0, 1.0, &Signal::saw(seconds, |_| pitch));
    }
    chord
}

/// A chord that opens like a horn, up to `brightness` in hertz.
pub(crate) fn brass(notes: &[u8], seconds: f32, brightness: f32) -> Signal {
    let (opening, fading) = (glide(0.15, 1.0, 0.06), glide(1.0, 0.3, 0.6 * seconds));
    let chord = pad(notes, seconds, 0.003).lowpass(0.9, |t| brightness * opening(t) * fading(t));
    chord.shape(sway(1.0, 0.04, 5.0)).swell(0.03, 0.7 * seconds)
}

/// A drum: a low tone that falls from one pitch to another.
pub(crate) fn thump(from: f32, to: f32, decay: f32) -> Signal {
    Signal::sine(5.5 * decay, glide(from, to, 0.45 * decay)).strike(0.002, decay).drive(2.4)
}

/// The first instant of an impact: a burst of noise about a pitch.
pub(crate) fn snap(dice: &mut Dice, pitch: f32, decay: f32) -> Signal {
    let mut band = |q, pitch| Signal::noise(6.0 * decay, dice).bandpass(q, |_| pitch).strike(0.0006, decay);
    mix([(0.0, band(1.8, pitch)), (-7.0, band(1.0, 0.5 * pitch))]).lowpass(0.7, |_| 3.0 * pitch)
}
