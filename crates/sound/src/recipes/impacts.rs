//! Hits, crashes and explosions.

use crate::synth::{Dice, Signal, Stereo, clank, glide, mix, snap, sweep, thump};

/// A shield that takes a blow.
fn fizz(dice: &mut Dice, decay: f32) -> Signal {
    let sparks = Signal::noise(5.0 * decay, dice).bandpass(2.2, glide(3600.0, 1100.0, decay));
    sparks.roughen(dice, 140.0, 0.9).strike(0.002, decay)
}

/// Pieces that scatter, fewer and fewer.
fn debris(dice: &mut Dice, pitch: f32, decay: f32) -> Signal {
    let pieces = Signal::crackle(4.5 * decay, dice, glide(420.0, 30.0, 0.8 * decay));
    pieces.bandpass(1.6, glide(pitch, 0.5 * pitch, decay)).lowpass(0.7, |_| 2.0 * pitch).strike(0.04, decay)
}

fn fireball(dice: &mut Dice, decay: f32) -> Signal {
    let flame = Signal::noise(5.5 * decay, dice).lowpass(0.8, glide(3800.0, 300.0, 0.55 * decay));
    flame.roughen(dice, 32.0, 0.55).strike(0.004, decay).drive(2.2)
}

/// From inside: the hull booms.
pub(crate) fn hit_taken(dice: &mut Dice) -> Signal {
    mix([
        (0.0, thump(170.0, 62.0, 0.05)),
        (-1.0, clank(dice.between(185.0, 235.0), 0.085).drive(1.8)),
        (-6.0, fizz(dice, 0.06)),
        (-7.0, snap(dice, 1400.0, 0.012)),
    ])
}

/// A dry tick, high above the guns.
pub(crate) fn hit_dealt(dice: &mut Dice) -> Signal {
    let tick = Signal::fm(0.12, glide(2050.0, 1760.0, 0.006), 1.5, glide(1.0, 0.0, 0.012));
    let knock = Signal::sine(0.06, glide(1100.0, 880.0, 0.01));
    mix([
        (0.0, tick.strike(0.001, 0.022)),
        (-5.0, knock.strike(0.001, 0.014)),
        (-12.0, snap(dice, 4200.0, 0.004)),
    ])
}

pub(crate) fn hit(dice: &mut Dice) -> Signal {
    mix([
        (0.0, fizz(dice, 0.045)),
        (-2.0, clank(dice.between(430.0, 620.0), 0.05)),
        (-4.0, thump(260.0, 120.0, 0.025)),
    ])
}

/// Metal on rock, and gravel after.
pub(crate) fn crash(dice: &mut Dice) -> Signal {
    let scrape = Signal::noise(0.8, dice).bandpass(1.5, glide(1100.0, 350.0, 0.2)).roughen(dice, 55.0, 1.0);
    mix([
        (0.0, thump(130.0, 44.0, 0.11)),
        (-1.0, clank(dice.between(120.0, 150.0), 0.2).drive(2.5)),
        (-2.0, scrape.strike(0.003, 0.14).drive(2.0)),
        (-5.0, snap(dice, 1100.0, 0.02)),
        (-12.0, debris(dice, 1500.0, 0.25)),
    ])
}

/// Metal on metal.
pub(crate) fn bump(dice: &mut Dice) -> Signal {
    mix([
        (0.0, clank(dice.between(150.0, 180.0), 0.16).drive(2.0)),
        (-2.0, thump(150.0, 55.0, 0.07)),
        (-4.0, clank(dice.between(310.0, 370.0), 0.1).after(0.015)),
        (-8.0, snap(dice, 1600.0, 0.012)),
    ])
}

/// A crack, a fireball, two tanks that go up after it, and a long rumble.
pub(crate) fn explosion(dice: &mut Dice) -> Signal {
    let rumble = Signal::noise(3.0, dice).lowpass(1.0, glide(340.0, 130.0, 0.9)).roughen(dice, 9.0, 0.5);
    let wave = Signal::noise(1.6, dice).bandpass(2.0, sweep(1700.0, 220.0, 1.2));
    mix([
        (0.0, fireball(dice, 0.52)),
        (0.0, thump(125.0, 36.0, 0.22)),
        (-5.0, snap(dice, 2000.0, 0.02)),
        (-6.0, fireball(dice, 0.09).after(dice.between(0.13, 0.22))),
        (-10.0, fireball(dice, 0.12).after(dice.between(0.36, 0.55))),
        (-4.0, rumble.strike(0.2, 1.1)),
        (-10.0, wave.strike(0.1, 0.4)),
        (-17.0, clank(dice.between(240.0, 330.0), 0.3)),
        (-11.0, debris(dice, 2300.0, 0.7)),
    ])
}

/// An explosion on all sides, in which the ship's systems run down.
pub(crate) fn death(dice: &mut Dice) -> Stereo {
    let systems = Signal::saw(2.4, sweep(587.0, 37.0, 2.2)).lowpass(2.0, sweep(2600.0, 160.0, 2.2));
    let middle = mix([(0.0, thump(110.0, 30.0, 0.45)), (-7.0, systems.strike(0.15, 0.9))]);
    Stereo([explosion(dice), explosion(dice)]).with(0.9, &middle)
}
