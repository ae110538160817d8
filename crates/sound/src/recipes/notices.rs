//! News, good and bad, and word from other pilots.

use crate::synth::{
    Dice, Signal, Stereo, bell, blip, brass, clank, glide, hz, mix, pluck, snap, sweep, thump, tune,
};

pub(crate) fn kill(dice: &mut Dice) -> Stereo {
    let chime = tune(&[(0.0, 81), (0.075, 86), (0.075, 93)], |note| bell(note, 0.16));
    mix([(0.0, chime), (-5.0, pluck(62, 0.1)), (-9.0, snap(dice, 3000.0, 0.006))]).echo(0.14, 0.25)
}

/// One step of a capture, to be played up a scale.
pub(crate) fn capture_step(_: &mut Dice) -> Stereo {
    mix([(0.0, bell(74, 0.09)), (-5.0, pluck(62, 0.06))]).echo(0.12, 0.2)
}

pub(crate) fn point_gained(dice: &mut Dice) -> Stereo {
    let run = tune(&[(0.0, 74), (0.09, 78), (0.18, 81), (0.27, 86)], |note| bell(note, 0.35));
    let shimmer = Signal::noise(1.4, dice).bandpass(3.0, sweep(1800.0, 7000.0, 0.8)).strike(0.25, 0.3);
    let chord = brass(&[50, 57, 62, 66, 69], 1.6, 2600.0);
    mix([(0.0, run), (-2.0, chord.after(0.05)), (-3.0, thump(150.0, 73.0, 0.12)), (-20.0, shimmer)])
        .echo(0.21, 0.3)
}

pub(crate) fn point_lost(_: &mut Dice) -> Stereo {
    let run = tune(&[(0.0, 69), (0.17, 65), (0.34, 62)], |note| pluck(note, 0.25));
    let drain = Signal::saw(1.4, glide(147.0, 73.4, 0.4)).lowpass(1.5, sweep(1200.0, 180.0, 1.2));
    let chord = brass(&[50, 53, 57], 1.4, 1100.0);
    mix([(0.0, run), (-3.0, chord.after(0.3)), (-5.0, drain.strike(0.02, 0.5))]).echo(0.26, 0.28)
}

pub(crate) fn level_up(_: &mut Dice) -> Stereo {
    let run = [(0.0, 69), (0.06, 74), (0.12, 76), (0.18, 81), (0.24, 86), (0.3, 88)];
    mix([(0.0, tune(&run, |note| pluck(note, 0.09))), (-2.0, bell(93, 0.25).after(0.36))]).echo(0.18, 0.3)
}

pub(crate) fn repaired(_: &mut Dice) -> Stereo {
    tune(&[(0.0, 78), (0.12, 86)], |note| bell(note, 0.25).swell(0.03, 0.1)).echo(0.2, 0.25)
}

/// A call that carries to a pilot who has looked away.
pub(crate) fn match_found(_: &mut Dice) -> Stereo {
    let call = tune(&[(0.0, 74), (0.11, 81), (0.22, 86), (0.44, 86)], |note| bell(note, 0.22));
    mix([(0.0, call), (-4.0, brass(&[50, 57, 62], 0.9, 2200.0).after(0.2))]).echo(0.22, 0.25)
}

/// Coins.
pub(crate) fn pay(dice: &mut Dice) -> Stereo {
    let coins = tune(&[(0.0, 93), (0.06, 98)], |note| bell(note, 0.07));
    mix([(0.0, coins), (-12.0, clank(dice.between(1700.0, 1900.0), 0.025))]).echo(0.09, 0.2)
}

/// A part is bolted on.
pub(crate) fn purchase(dice: &mut Dice) -> Stereo {
    let servo = Signal::saw(0.14, sweep(180.0, 420.0, 0.14)).bandpass(2.0, |_| 1100.0).swell(0.02, 0.03);
    let latch = mix([
        (0.0, thump(200.0, 90.0, 0.035)),
        (-2.0, clank(520.0, 0.03)),
        (-6.0, snap(dice, 2600.0, 0.005)),
    ]);
    let chime = tune(&[(0.18, 81), (0.25, 86), (0.32, 90)], |note| bell(note, 0.15));
    mix([(-9.0, servo), (0.0, latch.after(0.12)), (-1.0, chime)]).echo(0.12, 0.2)
}

/// A radio opens, and plays a call sign.
fn radio(dice: &mut Dice, call: Signal) -> Stereo {
    let squelch =
        Signal::noise(0.05, dice).bandpass(2.0, |_| 2000.0).roughen(dice, 300.0, 0.8).swell(0.004, 0.02);
    mix([(-15.0, squelch), (0.0, call.after(0.04))]).echo(0.17, 0.25)
}

/// Three quick raps.
pub(crate) fn enemy(dice: &mut Dice) -> Stereo {
    radio(dice, tune(&[(0.0, 84), (0.085, 84), (0.17, 84)], |note| blip(note, 0.05).drive(1.5)))
}

/// Two rising cries.
pub(crate) fn help(dice: &mut Dice) -> Stereo {
    let cry = |note| Signal::fm(0.17, sweep(hz(note), hz(note + 7), 0.13), 1.0, |_| 0.8).swell(0.01, 0.06);
    radio(dice, tune(&[(0.0, 74), (0.2, 74)], cry))
}

/// Up, and onward.
pub(crate) fn capture(dice: &mut Dice) -> Stereo {
    radio(dice, tune(&[(0.0, 74), (0.1, 79), (0.2, 81)], |note| bell(note, 0.1)))
}

/// Down, to a firm note.
pub(crate) fn defend(dice: &mut Dice) -> Stereo {
    radio(dice, tune(&[(0.0, 69), (0.16, 62), (0.16, 74)], |note| pluck(note, 0.12)))
}

/// A drop of water.
pub(crate) fn chat(_: &mut Dice) -> Stereo {
    let drop = |note| Signal::sine(0.2, glide(0.75 * hz(note), hz(note), 0.012)).strike(0.004, 0.04);
    tune(&[(0.0, 81), (0.07, 86)], drop).echo(0.11, 0.15)
}
