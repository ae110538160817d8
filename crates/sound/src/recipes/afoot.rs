//! Life on a planet: boots, hand weapons, creatures, work and the open air.

use crate::synth::{
    Dice, JOIN, Signal, Stereo, bell, clank, glide, mix, pluck, snap, sway, sweep, thump, tune,
};

/// Noise about a pitch, which flutters as grit or leaves do.
fn grit(dice: &mut Dice, pitch: f32, attack: f32, decay: f32) -> Signal {
    let noise = Signal::noise(attack + 6.0 * decay, dice).bandpass(1.2, |_| pitch).roughen(dice, 160.0, 0.8);
    noise.lowpass(0.7, |_| 2.0 * pitch).strike(attack, decay)
}

/// A heel, and then a sole.
pub(crate) fn step(dice: &mut Dice) -> Signal {
    let pitch = dice.between(800.0, 1300.0);
    mix([
        (0.0, thump(190.0, 90.0, 0.018)),
        (-2.0, grit(dice, pitch, 0.004, 0.02)),
        (-5.0, grit(dice, 1.3 * pitch, 0.02, 0.03).after(0.04)),
    ])
}

pub(crate) fn swing(dice: &mut Dice) -> Signal {
    let top = dice.between(1500.0, 1900.0);
    Signal::noise(0.42, dice)
        .bandpass(3.0, sweep(top, 380.0, 0.24))
        .lowpass(0.7, |_| 3500.0)
        .strike(0.06, 0.06)
}

pub(crate) fn pistol(dice: &mut Dice) -> Signal {
    let zap =
        Signal::fm(0.25, glide(dice.between(1500.0, 1800.0), 420.0, 0.022), 0.5, |_| 1.2).strike(0.001, 0.04);
    mix([(0.0, zap), (-2.0, thump(300.0, 110.0, 0.022)), (-3.0, snap(dice, 2200.0, 0.01))])
}

/// A crack that the hills throw back, and then the bolt.
pub(crate) fn rifle(dice: &mut Dice) -> Signal {
    let crack =
        Signal::noise(0.9, dice).lowpass(0.9, glide(4200.0, 500.0, 0.04)).strike(0.001, 0.09).drive(2.0);
    let coil = Signal::fm(0.5, glide(2300.0, 620.0, 0.05), 1.41, glide(1.4, 0.2, 0.06)).strike(0.001, 0.08);
    let echo = crack.clone().lowpass(0.7, |_| 900.0).after(0.24);
    mix([
        (0.0, crack),
        (-4.0, coil),
        (-2.0, thump(210.0, 70.0, 0.05)),
        (-15.0, echo),
        (-19.0, clank(880.0, 0.015).after(0.45)),
    ])
}

pub(crate) fn scattergun(dice: &mut Dice) -> Signal {
    let blast =
        Signal::noise(0.6, dice).lowpass(0.8, glide(2600.0, 380.0, 0.07)).strike(0.001, 0.09).drive(3.0);
    let pump = [0.3, 0.41].map(|at| (-15.0, snap(dice, 1300.0, 0.012).after(at)));
    mix([(0.0, blast), (-1.0, thump(190.0, 62.0, 0.06))].into_iter().chain(pump))
}

pub(crate) fn spit(dice: &mut Dice) -> Signal {
    let gulp =
        Signal::fm(0.35, sweep(dice.between(220.0, 260.0), 760.0, 0.12), 0.5, |_| 1.5).strike(0.01, 0.055);
    mix([(0.0, gulp), (-5.0, grit(dice, 1800.0, 0.02, 0.05).after(0.05))])
}

/// A blow lands on a body.
pub(crate) fn thud(dice: &mut Dice) -> Signal {
    let top = dice.between(260.0, 320.0);
    mix([
        (0.0, thump(top, 95.0, 0.035)),
        (-2.0, snap(dice, 900.0, 0.018)),
        (-9.0, grit(dice, 1600.0, 0.003, 0.03)),
    ])
}

/// A last breath, and a body on the ground.
pub(crate) fn fall(dice: &mut Dice) -> Signal {
    let sigh = throat(dice, 0.45, sweep(210.0, 90.0, 0.45), 620.0);
    mix([
        (-3.0, sigh),
        (0.0, thump(170.0, 70.0, 0.06).after(0.45)),
        (-4.0, grit(dice, 700.0, 0.005, 0.07).after(0.45)),
    ])
}

/// A voice at a pitch, through a mouth that rings at another.
fn throat(dice: &mut Dice, seconds: f32, pitch: impl Fn(f32) -> f32, mouth: f32) -> Signal {
    let cords = Signal::saw(seconds, pitch).roughen(dice, 45.0, 0.5);
    cords
        .bandpass(2.5, sway(mouth, 0.3 * mouth, 0.5 / seconds))
        .lowpass(0.7, |_| 3.0 * mouth)
        .swell(0.2 * seconds, 0.6 * seconds)
}

pub(crate) fn bleat(dice: &mut Dice) -> Signal {
    let (fall, quaver) = (sweep(dice.between(250.0, 290.0), 196.0, 0.8), sway(1.0, 0.03, 8.0));
    throat(dice, 0.8, |t| fall(t) * quaver(t), 640.0)
}

pub(crate) fn growl(dice: &mut Dice) -> Signal {
    let pitch = sway(dice.between(68.0, 84.0), 14.0, 0.7);
    mix([(0.0, throat(dice, 0.8, pitch, 420.0).drive(2.0)), (-9.0, grit(dice, 800.0, 0.15, 0.11))])
}

pub(crate) fn chitter(dice: &mut Dice) -> Signal {
    let mut clicks = Signal::default();
    for click in 0..7u8 {
        let pitch = dice.between(1300.0, 2100.0);
        clicks.add(
            0.045 * f32::from(click),
            1.0,
            &Signal::fm(0.07, glide(pitch, 0.6 * pitch, 0.02), 0.5, |_| 1.0).strike(0.002, 0.011),
        );
    }
    clicks
}

/// An axe in wood.
pub(crate) fn chop(dice: &mut Dice) -> Signal {
    let knock = clank(dice.between(260.0, 310.0), 0.025);
    mix([(0.0, knock), (-2.0, snap(dice, 1400.0, 0.012)), (-4.0, thump(220.0, 110.0, 0.025))])
}

/// A pick on stone.
pub(crate) fn chip(dice: &mut Dice) -> Signal {
    let ring = clank(dice.between(900.0, 1050.0), 0.04);
    mix([
        (0.0, ring),
        (-2.0, snap(dice, 2000.0, 0.01)),
        (-5.0, thump(260.0, 120.0, 0.02)),
        (-11.0, grit(dice, 1500.0, 0.03, 0.06)),
    ])
}

pub(crate) fn rustle(dice: &mut Dice) -> Signal {
    mix([(0.0, grit(dice, 1900.0, 0.04, 0.05)), (-2.0, grit(dice, 1400.0, 0.03, 0.05).after(0.13))])
}

/// Two taps of a mallet, and a piece drops home.
pub(crate) fn build(dice: &mut Dice) -> Signal {
    mix([
        (-4.0, chop(dice)),
        (-3.0, chop(dice).after(0.11)),
        (0.0, thump(200.0, 73.0, 0.05).after(0.22)),
        (-7.0, pluck(62, 0.08).after(0.22)),
    ])
}

pub(crate) fn demolish(dice: &mut Dice) -> Signal {
    let planks = [0.0, 0.09, 0.2, 0.27].map(|at| (-3.0 - 25.0 * at, chop(dice).after(at)));
    mix([(0.0, thump(170.0, 60.0, 0.07)), (-3.0, grit(dice, 750.0, 0.02, 0.13))].into_iter().chain(planks))
}

pub(crate) fn gain(_: &mut Dice) -> Stereo {
    tune(&[(0.0, 74), (0.07, 81)], |note| pluck(note, 0.07)).echo(0.1, 0.15)
}

pub(crate) fn loss(_: &mut Dice) -> Stereo {
    tune(&[(0.0, 69), (0.08, 62)], |note| pluck(note, 0.07)).echo(0.1, 0.15)
}

pub(crate) fn reveal(_: &mut Dice) -> Stereo {
    tune(&[(0.0, 86), (0.06, 88), (0.12, 93)], |note| bell(note, 0.14).swell(0.02, 0.05)).echo(0.15, 0.3)
}

pub(crate) fn wind(dice: &mut Dice) -> Stereo {
    const SECONDS: f32 = 13.0;
    let mut band = |q, middle: f32, turns: f32| {
        let air =
            Signal::noise(SECONDS + JOIN, dice).bandpass(q, sway(middle, 0.35 * middle, turns / SECONDS));
        air.lowpass(0.6, |_| 2.0 * middle).shape(sway(0.65, 0.35, turns / SECONDS))
    };
    mix([(0.0, band(0.9, 330.0, 2.0)), (-6.0, band(1.4, 900.0, 3.0)), (-13.0, band(14.0, 620.0, 1.0))])
        .blend_ends()
        .widen(0.6)
}

/// Birds, over leaves.
pub(crate) fn birds(dice: &mut Dice) -> Stereo {
    const SECONDS: f32 = 21.0;
    let mut song = Signal::default();
    for at in [1.0, 3.4, 7.7, 9.1, 13.0, 17.2] {
        let (pitch, bend, gap) =
            (dice.between(1900.0, 3000.0), dice.between(0.7, 1.35), dice.between(0.11, 0.2));
        let chirp = Signal::sine(0.1, sweep(pitch, pitch * bend, 0.1)).swell(0.02, 0.05);
        (0..2 + dice.below(4))
            .for_each(|note| song.add(at + gap * note as f32, dice.between(0.4, 1.0), &chirp));
    }
    let leaves = Signal::noise(SECONDS + JOIN, dice).bandpass(1.0, |_| 1500.0).lowpass(0.6, |_| 2500.0);
    song.echo(0.23, 0.3).each(|side| side.wrap(SECONDS)).with(0.03, &leaves.blend_ends())
}
