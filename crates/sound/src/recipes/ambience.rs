//! The belt's own sound, and the caverns'. The loops differ in length, so that together they do not repeat for over an hour.

use crate::synth::{Dice, JOIN, Signal, Stereo, bell, clank, glide, hz, mix, pluck, snap, sway, thump};

/// Notes that swell and sink, each so many times in a loop, and at its level.
fn choir(dice: &mut Dice, seconds: f32, notes: &[(u8, f32, f32)]) -> Signal {
    mix(notes.iter().map(|&(note, swells, level)| {
        let (pitch, start) = ((hz(note) * seconds).round() / seconds, dice.between(0.0, seconds));
        let breath = sway(0.53, 0.47, swells / seconds);
        (
            level,
            Signal::fm(seconds + JOIN, |_| pitch, 1.0, |t| breath(t + start)).shape(|t| breath(t + start)),
        )
    }))
}

/// Open fifths, far down, and a wind.
pub(crate) fn deep(dice: &mut Dice) -> Stereo {
    const SECONDS: f32 = 19.0;
    let drone = choir(dice, SECONDS, &[(38, 1.0, -2.0), (45, 2.0, -4.0), (50, 3.0, 0.0), (57, 2.0, -6.0)]);
    let wind = Signal::noise(SECONDS + JOIN, dice).bandpass(2.5, sway(420.0, 190.0, 2.0 / SECONDS));
    let gusts = wind.lowpass(0.6, |_| 1500.0).shape(sway(0.65, 0.35, 3.0 / SECONDS));
    mix([(0.0, drone), (-7.0, gusts)]).blend_ends().widen(0.5)
}

/// Higher voices, and now and then a far chime.
pub(crate) fn high(dice: &mut Dice) -> Stereo {
    const SECONDS: f32 = 23.0;
    let voices = choir(dice, SECONDS, &[(62, 2.0, 0.0), (69, 3.0, -4.0), (76, 1.0, -9.0), (79, 2.0, -17.0)]);
    let mut chimes = Signal::default();
    for (at, note) in [(2.0, 81), (8.5, 86), (10.0, 79), (17.5, 88)] {
        chimes.add(at, 1.2, &bell(note, 0.8).swell(0.06, 0.1));
    }
    let chimes = chimes.echo(0.7, 0.45).each(|side| side.wrap(SECONDS));
    let mut air = voices.blend_ends().widen(0.35);
    air.0.iter_mut().zip(&chimes.0).for_each(|(side, chimes)| side.add(0.0, 1.0, chimes));
    air
}

/// Pumps that still run somewhere in the rock, meltwater, and a girder that settles.
pub(crate) fn mine(dice: &mut Dice) -> Stereo {
    const SECONDS: f32 = 17.0;
    let hum = choir(dice, SECONDS, &[(50, 13.0, 0.0), (57, 2.0, -5.0), (63, 1.0, -13.0)]);
    let draught = Signal::noise(SECONDS + JOIN, dice).bandpass(6.0, sway(640.0, 160.0, 3.0 / SECONDS));
    let mut drips = Signal::default();
    for at in [0.9, 2.6, 3.1, 6.2, 8.8, 9.2, 12.3, 14.9] {
        let pitch = dice.between(900.0, 1700.0);
        let drip = Signal::sine(0.2, glide(0.6 * pitch, pitch, 0.015)).strike(0.003, 0.035);
        drips.add(at, dice.between(0.8, 1.6), &drip);
    }
    for (at, pitch) in [(4.6, 147.0), (11.0, 110.0)] {
        drips.add(at, 0.4, &clank(pitch, 0.5).swell(0.05, 0.1));
    }
    let drips = drips.echo(0.31, 0.5).each(|side| side.wrap(SECONDS));
    let mut air = mix([(0.0, hum), (-8.0, draught.lowpass(0.6, |_| 1800.0))]).blend_ends().widen(0.5);
    air.0.iter_mut().zip(&drips.0).for_each(|(side, drips)| side.add(0.0, 1.0, drips));
    air
}

/// A pulse for when a fight is near: four bars at 120 beats a minute.
pub(crate) fn tension(dice: &mut Dice) -> Stereo {
    const EIGHTH: f32 = 0.25;
    let (mut bass, mut drums, mut ticks) = <(Signal, Signal, Signal)>::default();
    let drum = thump(130.0, 55.0, 0.09);
    for step in 0..32 {
        let (at, is_strong) = (step as f32 * EIGHTH, [0, 3, 6].contains(&(step % 8)));
        let note = match step {
            14 | 15 => 48,
            30 | 31 => 45,
            _ => 50,
        };
        bass.add(at, if is_strong { 1.0 } else { 0.5 }, &pluck(note, 0.11));
        drums.add(at, f32::from(is_strong), &drum);
        ticks.add(at, dice.between(0.4, 1.0), &snap(dice, 4500.0, 0.008));
    }
    let middle = mix([(0.0, drums), (-22.0, ticks)]);
    mix([(0.0, bass)]).echo(1.5 * EIGHTH, 0.3).with(0.8, &middle).each(|side| side.wrap(32.0 * EIGHTH))
}
