//! Guns that differ in length, pitch and grain, so that they can be told apart in a fight.

use crate::synth::{Dice, Signal, clank, glide, mix, snap, sway, sweep, thump};

/// A short, round zap. It is heard most of all, so it has little in the band that tires the ear.
pub(crate) fn pulse(dice: &mut Dice) -> Signal {
    let (top, fall) = (dice.between(1100.0, 1350.0), dice.between(0.028, 0.036));
    let zap = Signal::saw(0.3, glide(top, 210.0, fall)).lowpass(1.4, glide(4200.0, 650.0, 0.045));
    let ring = Signal::fm(0.3, glide(0.7 * top, 390.0, 0.05), 1.5, glide(1.6, 0.2, 0.04));
    mix([
        (0.0, zap.strike(0.001, 0.055)),
        (-4.0, thump(240.0, 85.0, 0.035)),
        (-8.0, ring.strike(0.002, 0.06)),
        (-13.0, snap(dice, 3000.0, 0.005)),
    ])
}

/// A whip's crack, and the falling cry of a struck cable.
pub(crate) fn lance(dice: &mut Dice) -> Signal {
    let stretch = dice.between(26.0, 34.0);
    let cry = Signal::fm(0.6, |t| 420.0 + 5200.0 / (1.0 + stretch * t), 0.5, |_| 0.7).strike(0.001, 0.11);
    let coil = Signal::fm(1.0, glide(1250.0, 880.0, 0.2), 1.41, glide(2.2, 0.3, 0.12));
    let wake = Signal::noise(1.0, dice).bandpass(3.0, glide(5000.0, 900.0, 0.2)).roughen(dice, 70.0, 0.6);
    mix([
        (0.0, cry.clone()),
        (-9.0, cry.after(0.07)),
        (-2.0, snap(dice, 3400.0, 0.012)),
        (-2.0, thump(190.0, 58.0, 0.07)),
        (-8.0, coil.strike(0.004, 0.26)),
        (-8.0, wake.strike(0.01, 0.24)),
    ])
}

/// A cannon's cough, and then its breech.
pub(crate) fn flak(dice: &mut Dice) -> Signal {
    let blast = Signal::noise(0.6, dice).lowpass(0.9, glide(3200.0, 260.0, 0.045)).strike(0.001, 0.1);
    let bark = Signal::noise(0.35, dice).bandpass(2.5, glide(620.0, 260.0, 0.06)).strike(0.003, 0.06);
    let breech = dice.between(0.17, 0.2);
    mix([
        (0.0, thump(165.0, 52.0, 0.075)),
        (0.0, blast.drive(2.5)),
        (-3.0, bark),
        (-10.0, snap(dice, 1900.0, 0.008)),
        (-21.0, clank(610.0, 0.02).after(breech)),
        (-18.0, clank(430.0, 0.03).after(breech + 0.06)),
    ])
}

/// A heavy bark, which the tunnel throws back.
pub(crate) fn ricochet(dice: &mut Dice) -> Signal {
    let top = dice.between(1500.0, 1800.0);
    let bark = Signal::saw(0.6, glide(top, 130.0, 0.05)).lowpass(2.0, glide(5200.0, 480.0, 0.08));
    let bark = bark.strike(0.001, 0.1).drive(1.8);
    let coil = Signal::fm(0.8, glide(760.0, 520.0, 0.1), 1.41, glide(2.4, 0.3, 0.08));
    mix([
        (0.0, bark.clone()),
        (-13.0, bark.lowpass(0.7, |_| 1400.0).after(0.13)),
        (-1.0, thump(200.0, 56.0, 0.065)),
        (-9.0, coil.strike(0.002, 0.14)),
        (-7.0, snap(dice, 2600.0, 0.009)),
    ])
}

/// A warble that rises.
pub(crate) fn corkscrew(dice: &mut Dice) -> Signal {
    let (rise, twist) = (sweep(dice.between(400.0, 460.0), 980.0, 0.16), sway(1.0, 0.14, 34.0));
    let warble = Signal::fm(0.36, |t| rise(t) * twist(t), 2.0, glide(1.5, 0.3, 0.06));
    mix([
        (0.0, warble.strike(0.003, 0.065)),
        (-5.0, thump(280.0, 120.0, 0.025)),
        (-15.0, snap(dice, 2400.0, 0.004)),
    ])
}

/// A chip of rock, and the whine of what flies on.
pub(crate) fn bounce(dice: &mut Dice) -> Signal {
    let top = dice.between(1700.0, 2300.0);
    let whine = Signal::fm(0.45, glide(top, 0.4 * top, 0.12), 0.5, |_| 0.5).strike(0.004, 0.08);
    mix([(0.0, whine), (-3.0, snap(dice, 1800.0, 0.008)), (-4.0, thump(300.0, 140.0, 0.02))])
}

/// A shot that just misses.
pub(crate) fn whiz(dice: &mut Dice) -> Signal {
    let top = dice.between(2600.0, 3400.0);
    let air = Signal::noise(0.32, dice).bandpass(4.0, sweep(top, 600.0, 0.26));
    let tone = Signal::fm(0.32, sweep(0.5 * top, 330.0, 0.26), 0.25, |_| 0.8);
    mix([(0.0, air), (-7.0, tone)]).strike(0.06, 0.08)
}
