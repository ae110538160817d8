//! The menus: small, soft and dry.

use crate::synth::{Dice, Signal, bell, blip, glide, mix, snap, thump, tune};

pub(crate) fn hover(dice: &mut Dice) -> Signal {
    let tick = Signal::sine(0.07, glide(1400.0, 1175.0, 0.005)).strike(0.002, 0.012);
    mix([(0.0, tick), (-15.0, snap(dice, 3500.0, 0.003))])
}

pub(crate) fn tick(dice: &mut Dice) -> Signal {
    mix([(0.0, blip(81, 0.035)), (-6.0, thump(400.0, 220.0, 0.012)), (-13.0, snap(dice, 2400.0, 0.003))])
}

/// A switch, and two notes.
fn press(dice: &mut Dice, first: u8, second: u8) -> Signal {
    mix([
        (-3.0, blip(first, 0.05)),
        (0.0, bell(second, 0.05).after(0.04)),
        (-7.0, thump(330.0, 160.0, 0.012)),
        (-14.0, snap(dice, 2800.0, 0.003)),
    ])
}

pub(crate) fn click(dice: &mut Dice) -> Signal {
    press(dice, 74, 81)
}

pub(crate) fn back(dice: &mut Dice) -> Signal {
    press(dice, 74, 69)
}

pub(crate) fn denied(_: &mut Dice) -> Signal {
    let buzz = |note| blip(note, 0.1).drive(3.0).lowpass(0.8, |_| 1400.0);
    tune(&[(0.0, 57), (0.0, 58), (0.12, 53), (0.12, 54)], buzz)
}
