//! Warnings. Each has a rhythm of its own, and none is shrill.

use crate::synth::{Dice, Signal, Stereo, blip, brass, clank, glide, hz, mix, snap, thump, tune};

/// Two falling notes, twice.
pub(crate) fn low_health(_: &mut Dice) -> Signal {
    let horn = |note| {
        let tone = Signal::fm(0.16, glide(1.04 * hz(note), hz(note), 0.02), 1.0, |_| 1.3);
        tone.swell(0.008, 0.07)
    };
    tune(&[(0.0, 77), (0.15, 71), (0.42, 77), (0.57, 71)], horn)
}

/// What follows that alarm, for as long as the danger lasts.
pub(crate) fn heartbeat(_: &mut Dice) -> Signal {
    let beat = |pitch: f32| thump(pitch, 0.45 * pitch, 0.05).drive(1.6).lowpass(0.7, |_| 700.0);
    mix([(0.0, beat(170.0)), (-3.0, beat(200.0).after(0.19)), (-15.0, blip(71, 0.12))])
}

/// A cell runs down.
pub(crate) fn low_energy(_: &mut Dice) -> Signal {
    let droop =
        |note| Signal::fm(0.13, glide(hz(note), 0.8 * hz(note), 0.12), 2.0, |_| 0.6).strike(0.005, 0.07);
    tune(&[(0.0, 72), (0.1, 67), (0.2, 62)], droop)
}

/// Two calls of a far horn.
pub(crate) fn point_threatened(_: &mut Dice) -> Stereo {
    let call = |notes: &[u8]| brass(notes, 0.42, 2000.0);
    mix([(0.0, call(&[57, 62])), (0.0, call(&[58, 65]).after(0.36))]).echo(0.24, 0.3)
}

/// Two notes that grind.
pub(crate) fn contested(_: &mut Dice) -> Signal {
    tune(&[(0.0, 62), (0.0, 63), (0.16, 62), (0.16, 63)], |note| blip(note, 0.14))
}

/// One second of a match's last few.
pub(crate) fn countdown(dice: &mut Dice) -> Signal {
    mix([(0.0, blip(81, 0.16)), (-4.0, thump(220.0, 110.0, 0.04)), (-12.0, snap(dice, 2400.0, 0.004))])
}

/// The countdown's note an octave up, over a horn.
pub(crate) fn fight(dice: &mut Dice) -> Stereo {
    let horn = brass(&[50, 57, 62, 69], 0.8, 2800.0);
    mix([
        (0.0, horn),
        (-3.0, blip(93, 0.3)),
        (-2.0, thump(160.0, 60.0, 0.1)),
        (-12.0, snap(dice, 2400.0, 0.006)),
    ])
    .echo(0.19, 0.25)
}

/// A sight that catches.
pub(crate) fn lock(_: &mut Dice) -> Signal {
    mix([(0.0, tune(&[(0.0, 86), (0.045, 93)], |note| blip(note, 0.04))), (-10.0, clank(900.0, 0.008))])
}
