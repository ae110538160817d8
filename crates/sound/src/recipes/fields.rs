//! Fields of energy that a ship can be in, or pass through. The loops last four seconds.

use crate::synth::{Dice, JOIN, Signal, Stereo, bell, brass, glide, mix, snap, sway, sweep, thump, tune};

const SECONDS: f32 = 4.0 + JOIN;

/// An arc that buzzes and spits.
pub(crate) fn beam(dice: &mut Dice) -> Signal {
    let mut buzz = Signal::saw(SECONDS, |_| 110.0);
    buzz.add(0.0, 0.7, &Signal::saw(SECONDS, |_| 116.5));
    let scream = Signal::fm(SECONDS, sway(880.0, 30.0, 8.0), 0.25, |_| 1.2);
    let sparks = Signal::crackle(SECONDS, dice, |_| 260.0).bandpass(1.5, |_| 2600.0);
    mix([(0.0, buzz.bandpass(1.6, sway(900.0, 350.0, 4.0)).drive(2.5)), (-9.0, scream), (-10.0, sparks)])
        .lowpass(0.7, |_| 5000.0)
        .blend_ends()
}

/// A warm major chord whose notes come and go, with glints in it.
pub(crate) fn regenerator(dice: &mut Dice) -> Stereo {
    let notes = [
        (147.0, 0.25, -3.0),
        (293.5, 0.5, 0.0),
        (440.0, 0.75, -2.0),
        (740.0, 1.25, -8.0),
        (1174.5, 1.75, -15.0),
    ];
    let chord = notes.map(|(pitch, rate, level)| {
        (level, Signal::fm(SECONDS, |_| pitch, 2.0, |_| 0.25).shape(sway(1.0, 0.45, rate)))
    });
    let glints = [1760.0, 2349.0, 2960.0]
        .map(|pitch| (-10.0, Signal::crackle(SECONDS, dice, |_| 4.0).bandpass(350.0, |_| pitch)));
    mix(chord.into_iter().chain(glints)).blend_ends().widen(0.4)
}

/// A dynamo, to be played higher as it charges.
pub(crate) fn charge(dice: &mut Dice) -> Stereo {
    let mut coil = Signal::saw(SECONDS, |_| 147.0);
    coil.add(0.0, 0.6, &Signal::saw(SECONDS, |_| 220.25));
    let air = Signal::noise(SECONDS, dice).bandpass(14.0, |_| 1175.0);
    let hum = mix([(0.0, coil.lowpass(2.5, sway(620.0, 240.0, 4.0))), (-12.0, air)]);
    hum.shape(sway(1.0, 0.3, 4.0)).blend_ends().widen(0.3)
}

/// Space is drawn in, snaps, and rings.
pub(crate) fn teleport(dice: &mut Dice) -> Stereo {
    let draw = Signal::noise(0.24, dice).bandpass(4.0, sweep(300.0, 5000.0, 0.24));
    let rise = Signal::fm(0.24, sweep(147.0, 1760.0, 0.24), 1.5, |_| 1.5);
    let fall = Signal::noise(1.0, dice).bandpass(3.0, glide(4200.0, 350.0, 0.2)).strike(0.005, 0.22);
    let glints = tune(&[(0.0, 93), (0.05, 86), (0.1, 81), (0.15, 74)], |note| bell(note, 0.2));
    let arrival =
        mix([(0.0, thump(220.0, 55.0, 0.1)), (-3.0, fall), (-4.0, glints), (-8.0, snap(dice, 2500.0, 0.01))]);
    mix([(-4.0, draw.swell(0.2, 0.02)), (-6.0, rise.swell(0.2, 0.02)), (0.0, arrival.after(0.22))])
        .echo(0.13, 0.3)
}

/// A new ship's systems come up.
pub(crate) fn launch(dice: &mut Dice) -> Stereo {
    let spool = Signal::saw(1.0, glide(45.0, 147.0, 0.16)).lowpass(2.2, sweep(150.0, 2200.0, 0.6));
    let air = Signal::noise(1.0, dice).bandpass(2.0, sweep(300.0, 3200.0, 0.7));
    let ready = tune(&[(0.36, 74), (0.48, 81)], |note| bell(note, 0.22));
    mix([
        (0.0, spool.swell(0.25, 0.65)),
        (-9.0, air.swell(0.4, 0.55)),
        (-2.0, thump(110.0, 55.0, 0.08)),
        (-7.0, brass(&[62, 69], 0.9, 1800.0).after(0.34)),
        (-2.0, ready),
    ])
    .echo(0.15, 0.25)
}
