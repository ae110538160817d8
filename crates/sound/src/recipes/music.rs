//! The menu's theme, and the fanfares that end a match.

use std::collections::BTreeMap;

use crate::synth::{Dice, Signal, Stereo, bell, brass, hz, mix, pad, pluck, snap, sway, sweep, thump, tune};

/// Seconds, at 80 beats a minute.
const BEAT: f32 = 0.75;
/// Each chord lasts two bars.
const SPAN: f32 = 8.0 * BEAT;
/// The bass and the upper notes of Dm9, B♭maj7, Fadd9, Cadd9, Dm7, B♭, Gm7 and Asus4.
const CHORDS: [(u8, [u8; 4]); 8] = [
    (38, [53, 57, 60, 64]),
    (34, [53, 57, 62, 65]),
    (41, [57, 60, 65, 67]),
    (36, [55, 60, 62, 64]),
    (38, [57, 60, 62, 65]),
    (34, [53, 58, 62, 65]),
    (43, [53, 58, 62, 67]),
    (33, [57, 62, 64, 69]),
];
/// Beats and notes: a few hints in the first half, and the whole line in the second.
#[rustfmt::skip]
const MELODY: [(f32, u8); 24] = [
    (4.0, 81), (12.0, 77), (14.0, 74), (20.0, 79), (22.0, 81), (24.0, 76),
    (32.0, 74), (33.5, 77), (35.0, 81), (38.0, 84), (39.0, 81),
    (40.0, 82), (41.5, 81), (43.0, 77), (46.0, 74), (47.0, 77),
    (48.0, 79), (49.5, 81), (51.0, 82), (54.0, 86),
    (56.0, 81), (59.0, 79), (60.0, 76), (62.0, 69),
];

pub(crate) fn theme(dice: &mut Dice) -> Stereo {
    let melody = tune(&MELODY.map(|(beat, note)| (beat * BEAT, note)), |note| bell(note, 0.7));
    let mut piece = mix([(-4.0, arpeggio()), (0.0, melody)]).echo(0.75 * BEAT, 0.38);
    for (side, detune) in piece.0.iter_mut().zip([0.0022, 0.0034]) {
        side.add(0.0, 1.0, &mix([(-5.0, strings(detune))]));
    }
    let floor = mix([(-6.0, bass()), (-3.0, drums()), (-23.0, brushes(dice))]);
    piece.with(1.0, &floor).each(|side| side.wrap(SPAN * CHORDS.len() as f32))
}

/// Plays something for each chord, at its time.
fn part(play: impl Fn(u8, &[u8; 4]) -> Signal) -> Signal {
    let mut part = Signal::default();
    for (index, (bass, notes)) in CHORDS.iter().enumerate() {
        part.add(index as f32 * SPAN, 1.0, &play(*bass, notes));
    }
    part
}

fn strings(detune: f32) -> Signal {
    part(|_, notes| {
        pad(notes, SPAN + 1.4, detune).lowpass(0.7, sway(750.0, 550.0, 0.5 / SPAN)).swell(1.0, 1.8)
    })
}

fn bass() -> Signal {
    part(|note, _| Signal::fm(SPAN + 0.2, |_| hz(note), 1.0, |_| 1.4).strike(0.05, SPAN))
}

/// Sixteenths that run through each chord, louder toward the middle of the piece.
fn arpeggio() -> Signal {
    let (mut line, mut plucked) = (Signal::default(), BTreeMap::new());
    for step in 0..32 * CHORDS.len() {
        let (at, notes) = (step as f32 * BEAT / 4.0, CHORDS[step / 32].1);
        let (place, accent) =
            [(0, 1.0), (2, 0.4), (3, 0.55), (1, 0.9), (2, 0.4), (3, 0.5), (1, 0.8), (3, 0.45)][step % 8];
        let note = notes[place] + if step % 8 >= 3 && place < 2 { 12 } else { 0 };
        let arch = sway(0.55, 0.45, 0.5 / (SPAN * CHORDS.len() as f32))(at);
        line.add(at, accent * arch, plucked.entry(note).or_insert_with(|| pluck(note, 0.13)));
    }
    line
}

/// A slow heartbeat, from the third chord on.
fn drums() -> Signal {
    let (mut drums, drum) = (Signal::default(), thump(115.0, 48.0, 0.11));
    for bar in 4..15 {
        for (beat, gain) in [(0.0, 1.0), (1.5, 0.55), (3.0, if bar >= 8 { 0.7 } else { 0.0 })] {
            drums.add((4.0 * bar as f32 + beat) * BEAT, gain, &drum);
        }
    }
    drums
}

/// Off-beats under the whole melody, and a cymbal that leads into it.
fn brushes(dice: &mut Dice) -> Signal {
    let mut brushes = mix([(3.0, cymbal(dice, 4.0 * BEAT, 1.5))]).after(28.0 * BEAT);
    for beat in 32..60 {
        brushes.add((beat as f32 + 0.5) * BEAT, dice.between(0.6, 1.0), &snap(dice, 5000.0, 0.02));
    }
    brushes
}

fn cymbal(dice: &mut Dice, rise: f32, fall: f32) -> Signal {
    Signal::noise(rise + fall, dice).bandpass(1.2, sweep(2000.0, 6000.0, rise)).swell(rise, fall)
}

/// Chords, each with its start and length in seconds, and a drum under each.
fn fanfare(chords: &[(f32, f32, &[u8])], brightness: f32) -> Signal {
    let (mut horns, mut drums) = <(Signal, Signal)>::default();
    for &(at, seconds, notes) in chords {
        horns.add(at, 1.0, &brass(notes, seconds, brightness));
        drums.add(at, 1.0, &thump(140.0, 55.0, 0.08 + 0.05 * seconds));
    }
    mix([(0.0, horns), (-3.0, drums)])
}

/// B♭, C, and up to D major.
pub(crate) fn victory(dice: &mut Dice) -> Stereo {
    let chords: [(_, _, &[u8]); 4] = [
        (0.0, 0.6, &[46, 58, 62, 65]),
        (0.45, 0.3, &[48, 60, 64, 67]),
        (0.68, 0.35, &[48, 60, 64, 67]),
        (0.95, 3.0, &[38, 50, 62, 66, 69, 74]),
    ];
    let bells = tune(&[(0.95, 81), (1.1, 86), (1.25, 90), (1.4, 93)], |note| bell(note, 0.5));
    mix([(0.0, fanfare(&chords, 3400.0)), (-8.0, bells), (-22.0, cymbal(dice, 0.95, 2.0))]).echo(0.23, 0.25)
}

/// G minor, A, and down to D minor.
pub(crate) fn defeat(_: &mut Dice) -> Stereo {
    let chords: [(_, _, &[u8]); 3] =
        [(0.0, 1.1, &[43, 58, 62, 67]), (0.75, 1.1, &[45, 57, 61, 64]), (1.5, 3.0, &[38, 50, 53, 57, 62])];
    mix([(0.0, fanfare(&chords, 1300.0)), (-9.0, bell(62, 0.6).after(1.5))]).echo(0.3, 0.25)
}

/// Two chords that settle nothing.
pub(crate) fn draw(_: &mut Dice) -> Stereo {
    fanfare(&[(0.0, 0.9, &[48, 55, 62, 67]), (0.6, 2.6, &[38, 50, 57, 64, 69])], 2000.0).echo(0.26, 0.25)
}
