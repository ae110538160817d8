//! Engines and boost. The loops last four seconds, so their pitches are multiples of a quarter of a hertz.

use crate::synth::{Dice, JOIN, Signal, Stereo, glide, mix, sway, sweep, thump};

const SECONDS: f32 = 4.0 + JOIN;

/// A drone that beats slowly and throbs, under a turbine and the rush of the exhaust.
fn engine(dice: &mut Dice, pitch: f32, throb: impl Fn(f32) -> f32, turbine_level: f32) -> Signal {
    let mut drone = Signal::saw(SECONDS, |_| pitch);
    drone.add(0.0, 0.35, &Signal::saw(SECONDS, |_| pitch + 0.75));
    drone.add(0.0, 0.4, &Signal::saw(SECONDS, |_| 1.5 * pitch + 0.5));
    let turbine = Signal::fm(SECONDS, sway(8.0 * pitch, 0.03 * pitch, 0.75), 0.5, |_| 0.5);
    let exhaust = Signal::noise(SECONDS, dice).bandpass(0.9, |_| 9.0 * pitch).lowpass(0.6, |_| 3000.0);
    let rumble = Signal::noise(SECONDS, dice).lowpass(0.9, |_| 2.5 * pitch);
    let layers = [
        (0.0, drone.lowpass(0.9, |_| 250.0 + 3.5 * pitch).shape(throb)),
        (turbine_level, turbine),
        (-7.0, exhaust.roughen(dice, 18.0, 0.2)),
        (-6.0, rumble),
    ];
    mix(layers).blend_ends()
}

pub(crate) fn light(dice: &mut Dice) -> Signal {
    engine(dice, 110.0, sway(1.0, 0.08, 19.0), -12.0)
}

pub(crate) fn medium(dice: &mut Dice) -> Signal {
    engine(dice, 73.5, sway(1.0, 0.14, 12.0), -15.0)
}

pub(crate) fn heavy(dice: &mut Dice) -> Signal {
    engine(dice, 49.0, sway(1.0, 0.32, 6.5), -16.0)
}

/// A torch.
pub(crate) fn boost(dice: &mut Dice) -> Stereo {
    let roar = Signal::noise(SECONDS, dice).lowpass(0.8, |_| 620.0).roughen(dice, 38.0, 0.5).drive(2.0);
    let jet = Signal::noise(SECONDS, dice).bandpass(1.6, sway(1500.0, 180.0, 0.5)).lowpass(0.6, |_| 4500.0);
    let rumble = Signal::noise(SECONDS, dice).lowpass(1.2, |_| 120.0);
    let spit = Signal::crackle(SECONDS, dice, |_| 90.0).bandpass(1.2, |_| 900.0);
    mix([(0.0, roar), (-9.0, jet), (-2.0, rumble), (-13.0, spit)]).blend_ends().widen(0.45)
}

/// The flame catches, and the turbine winds up.
pub(crate) fn ignite(dice: &mut Dice) -> Signal {
    let rush = Signal::noise(1.0, dice).bandpass(1.4, glide(260.0, 2300.0, 0.3)).lowpass(0.6, |_| 5000.0);
    let turbine = Signal::fm(0.9, glide(180.0, 760.0, 0.3), 0.5, |_| 1.0);
    mix([(0.0, rush.strike(0.07, 0.28)), (-1.0, thump(120.0, 50.0, 0.08)), (-12.0, turbine.strike(0.1, 0.3))])
}

/// A valve lets the pressure go.
pub(crate) fn vent(dice: &mut Dice) -> Signal {
    let sigh = Signal::noise(0.7, dice).bandpass(1.8, sweep(1900.0, 380.0, 0.6));
    let turbine = Signal::sine(0.7, glide(700.0, 220.0, 0.25));
    mix([(0.0, sigh), (-11.0, turbine)]).strike(0.03, 0.2)
}
