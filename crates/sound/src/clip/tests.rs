//! What must hold of every sound as it was made.

use fundsp::math::amp_db;

use super::*;

/// Each variant of each sound, without the padding.
fn all() -> impl Iterator<Item = (Name, Vec<[f32; 2]>)> {
    Name::all().flat_map(|name| name.make().iter().map(move |clip| (name, frames(clip))))
}

fn frames(clip: &Clip) -> Vec<[f32; 2]> {
    let played = &clip.frames[1..clip.frames.len() - 2];
    played.iter().map(|frame| frame.map(|sample| f32::from(sample) * clip.gain)).collect()
}

fn left(frames: &[[f32; 2]]) -> Signal {
    Signal(frames.iter().map(|frame| frame[0]).collect())
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The decibels of a sound that are above a pitch.
fn share_above(frames: &[[f32; 2]], hz: f32) -> f32 {
    amp_db(rms(&left(frames).highpass(hz).highpass(hz).0) / rms(&left(frames).0))
}

#[test]
fn every_sound_fits_under_full_scale_and_has_no_offset() {
    for (name, frames) in all() {
        let mean = frames.as_flattened().iter().sum::<f32>() / (2 * frames.len()) as f32;
        let peak = Recording::new(RATE, frames).peak();
        assert!((-30.0..0.0).contains(&peak), "{name:?} peaks at {peak} dB");
        assert!(amp_db(mean.abs()) < -65.0, "{name:?} is offset by {mean}");
    }
}

#[test]
fn a_cue_starts_from_silence_and_has_died_away_before_it_ends() {
    for (name, frames) in all().filter(|(name, _)| matches!(name, Name::Once(_))) {
        // The last 10 ms are faded in any case, so the look is at the 5 ms before.
        let ending = &frames[frames.len() - 480..][..160];
        let drop = amp_db(rms(ending.as_flattened())) - name.profile().loudness;
        assert!(frames[0] == [0.0; 2] && drop < -12.0, "{name:?} ends {drop} dB down");
    }
}

#[test]
fn a_loop_comes_round_with_no_click() {
    for (name, mut frames) in all().filter(|(name, _)| matches!(name, Name::Looped(_))) {
        frames.rotate_right(1600);
        let around = left(&frames[..3200]).0;
        let kinks: Vec<_> = around.windows(3).map(|near| (near[0] - 2.0 * near[1] + near[2]).abs()).collect();
        let worst = |kinks: &[f32]| kinks.iter().copied().fold(0.0, f32::max);
        let (at_join, elsewhere) =
            (worst(&kinks[1598..1600]), worst(&kinks[..1598]).max(worst(&kinks[1600..])));
        assert!(at_join <= elsewhere, "{name:?}: {at_join} against {elsewhere}");
    }
}

#[test]
fn a_blended_loop_keeps_its_level_whether_it_is_a_tone_or_noise() {
    let seconds = 1.0 + crate::synth::JOIN;
    for steady in [Signal::sine(seconds, |_| 200.0), Signal::noise(seconds, &mut Dice::default())] {
        let looped = steady.blend_ends().0;
        for stretch in looped.chunks(3200) {
            assert!(amp_db(rms(stretch) / rms(&looped)).abs() < 0.4);
        }
    }
}

#[test]
fn every_sound_carries_on_a_small_speaker_and_none_hisses() {
    for (name, frames) in all() {
        let (body, hiss) = (share_above(&frames, 180.0), share_above(&frames, 7000.0));
        assert!(body > -12.0 && hiss < -18.0, "{name:?}: {body} dB above 180 Hz, {hiss} dB above 7 kHz");
    }
}

#[test]
fn guns_and_engines_are_told_apart_by_their_brightness() {
    let brightness = |name: Name, hz| share_above(&frames(&name.make()[0]), hz);
    let guns = [Cue::Flak, Cue::Pulse, Cue::Lance].map(|gun| brightness(Name::Once(gun), 700.0));
    let engines = [Loop::HeavyEngine, Loop::MediumEngine, Loop::LightEngine];
    for [low, middle, high] in [guns, engines.map(|engine| brightness(Name::Looped(engine), 700.0))] {
        assert!(low + 1.5 < middle && middle + 1.5 < high, "{low}, {middle} and {high} dB above 700 Hz");
    }
}

#[test]
fn variants_differ_in_more_than_pitch() {
    for name in Name::all() {
        for pair in name.make().windows(2) {
            assert!(pair[0].frames != pair[1].frames && pair[0].rate != pair[1].rate, "{name:?}");
        }
    }
}
