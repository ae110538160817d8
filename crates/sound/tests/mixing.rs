//! What comes out of the mixer, measured on a tape.

use std::f32::consts::PI;

use beltfire_sound::{Cue, Delivery, Held, Listener, Loop, Mixer, Place, Recording, Volumes};
use glam::{DVec3, Quat, Vec3};

fn at(x: f64, y: f64, z: f64) -> Delivery {
    Delivery::from(Place::At { position: DVec3::new(x, y, z), velocity: None })
}

fn record(seconds: f32, play: impl FnOnce(&mut Mixer)) -> Recording {
    let (mut mixer, mut tape) = Mixer::taped();
    play(&mut mixer);
    tape.record(seconds)
}

fn shot(listener: Listener, delivery: Delivery) -> Recording {
    record(0.3, |mixer| {
        mixer.update(listener, &[]);
        mixer.play(Cue::Pulse, delivery);
    })
}

fn held(sound: Loop, delivery: Delivery) -> Held {
    Held { sound, key: 0, delivery }
}

fn decibels(samples: impl Iterator<Item = f32>) -> f32 {
    10.0 * samples.map(|sample| sample * sample).sum::<f32>().log10()
}

/// By how many decibels the right is louder than the left.
fn lean(sound: &Recording) -> f32 {
    let side = |side: usize| decibels(sound.frames().iter().map(|frame| frame[side]));
    side(1) - side(0)
}

fn slopes(sound: &Recording) -> impl Iterator<Item = f32> {
    sound.frames().windows(2).map(|pair| pair[1][0] - pair[0][0])
}

/// It rises by 6 dB for each octave that a sound does.
fn sharpness(sound: &Recording) -> f32 {
    decibels(slopes(sound)) - decibels(sound.frames().iter().map(|frame| frame[0]))
}

#[test]
fn a_sound_is_on_its_own_side_however_the_listener_is_turned_and_wherever() {
    let ahead = Listener::default();
    assert!(lean(&shot(ahead, at(50.0, 0.0, 0.0))) > 10.0 && lean(&shot(ahead, at(-50.0, 0.0, 0.0))) < -10.0);
    assert!(lean(&shot(ahead, at(0.0, 20.0, -50.0))).abs() < 0.5);
    assert!(lean(&shot(ahead, Delivery::from(Place::Toward(Vec3::X * 900.0)))) > 6.0);
    let upside_down = Listener { orientation: Quat::from_rotation_z(PI), ..ahead };
    assert!(lean(&shot(upside_down, at(50.0, 0.0, 0.0))) < -10.0);
    let facing_left = Listener { orientation: Quat::from_rotation_y(PI / 2.0), ..ahead };
    assert!(lean(&shot(facing_left, at(0.0, 0.0, -50.0))) > 10.0);
    let far_out = Listener { position: DVec3::X * 1e7, ..ahead };
    assert_eq!(shot(far_out, at(1e7 + 3.5, 0.0, 0.0)).frames(), shot(ahead, at(3.5, 0.0, 0.0)).frames());
}

#[test]
fn a_sound_that_is_playing_follows_the_listeners_turn() {
    let (mut mixer, mut tape) = Mixer::taped();
    mixer.play(Cue::Explosion, at(100.0, 0.0, 0.0));
    assert!(lean(&tape.record(0.1)) > 8.0);
    mixer.update(Listener { orientation: Quat::from_rotation_y(PI), ..Listener::default() }, &[]);
    tape.record(0.15);
    assert!(lean(&tape.record(0.2)) < -6.0);
}

#[test]
fn distance_makes_a_sound_quieter_and_duller_and_at_last_silent() {
    let from = |metres: f64| shot(Listener::default(), at(0.0, 0.0, -metres));
    for pair in [20.0, 100.0, 200.0, 400.0, 800.0].map(from).windows(2) {
        assert!(pair[1].loudest() < pair[0].loudest() - 3.0 && sharpness(&pair[1]) < sharpness(&pair[0]));
    }
    assert!(from(1000.0).peak() < -120.0);
    assert!(sharpness(&from(-100.0)) < sharpness(&from(100.0)) - 0.5, "behind is duller than ahead");
}

#[test]
fn muffling_shuts_out_only_the_world() {
    let (open, shut) = (Listener::default(), Listener { muffled: 1.0, ..Listener::default() });
    assert!(shot(shut, at(0.0, 0.0, -50.0)).loudest() < shot(open, at(0.0, 0.0, -50.0)).loudest() - 10.0);
    assert_eq!(shot(shut, Delivery::HERE).frames(), shot(open, Delivery::HERE).frames());
}

#[test]
fn motion_shifts_pitch_as_doppler_says() {
    // A higher note is over sooner, by the same factor.
    let length = |own: f32, other: f32| {
        let (mut mixer, mut tape) = Mixer::taped();
        mixer.update(Listener { velocity: Vec3::NEG_Z * own, ..Listener::default() }, &[]);
        let place = Place::At { position: DVec3::NEG_Z * 200.0, velocity: Some(Vec3::NEG_Z * other) };
        mixer.play(Cue::Lance, Delivery::from(place));
        std::iter::from_fn(|| (mixer.voices() > 0).then(|| tape.record(0.005))).count() as f32
    };
    for (own, other, factor) in
        [(0.0, -180.0, 900.0 / 720.0), (0.0, 180.0, 900.0 / 1080.0), (90.0, 0.0, 1.1), (200.0, 200.0, 1.0)]
    {
        assert!((length(0.0, 0.0) / length(own, other) - factor).abs() < 0.02, "{own} and {other}");
    }
}

#[test]
fn a_din_has_few_voices_stays_under_full_scale_and_lets_a_warning_through() {
    let (mut mixer, mut tape) = Mixer::taped();
    let engines: Vec<_> = (0..100).map(|key| Held { key, ..held(Loop::Boost, Delivery::HERE) }).collect();
    mixer.update(Listener::default(), &engines);
    let mut din = tape.record(0.0);
    for _ in 0..20 {
        for cue in [Cue::Explosion, Cue::Crash, Cue::Flak, Cue::Lance, Cue::Pulse, Cue::Hit].repeat(20) {
            mixer.play(cue, at(5.0, 0.0, 0.0).gain(3.0));
        }
        assert!(mixer.voices() <= 24 + 16);
        din.append(&tape.record(0.04));
    }
    assert!((-3.0..-0.2).contains(&din.peak()), "{}", din.peak());
    [Cue::Whiz, Cue::Ignite, Cue::Vent, Cue::HitTaken]
        .into_iter()
        .for_each(|cue| mixer.play(cue, at(1.0, 0.0, 0.0)));
    assert_eq!(mixer.voices(), 24 + 16);
    mixer.play(Cue::LowHealth, Delivery::HERE);
    mixer.update(Listener::default(), &[]);
    mixer.hush();
    assert_eq!(mixer.voices(), 1);
}

#[test]
fn cues_at_one_instant_are_played_once_and_never_twice_alike_in_a_row() {
    let volley = record(0.3, |mixer| (0..5).for_each(|_| mixer.play(Cue::Pulse, Delivery::HERE)));
    assert_eq!(volley.frames(), shot(Listener::default(), Delivery::HERE).frames());
    let (mut mixer, mut tape) = Mixer::taped();
    let mut next = || {
        mixer.play(Cue::Pulse, Delivery::HERE);
        let start = tape.record(0.02);
        tape.record(1.5);
        start
    };
    let starts: Vec<_> = (0..8).map(|_| next()).collect();
    for pair in starts.windows(2) {
        let gap = decibels(slopes(&pair[0]).zip(slopes(&pair[1])).map(|(a, b)| a - b));
        assert!(gap > decibels(slopes(&pair[0])) - 6.0);
    }
}

#[test]
fn a_delayed_cue_waits() {
    let sound = record(0.5, |mixer| mixer.play(Cue::Click, Delivery::HERE.after(0.25)));
    let start = sound.frames().iter().position(|frame| frame[0].abs() > 1e-3).unwrap() as f32 / 48_000.0;
    assert!((0.25..0.265).contains(&start), "{start}");
}

#[test]
fn a_loop_starts_moves_and_stops_with_no_click() {
    let (mut mixer, mut tape) = Mixer::taped();
    let steepest = |sound: &Recording| slopes(sound).fold(0.0, |most, slope| slope.abs().max(most));
    let dull = |x| [held(Loop::HeavyEngine, at(x, 0.0, 0.0).brightness(0.0))];
    mixer.update(Listener::default(), &dull(-10.0));
    let steady = steepest(&tape.record(4.0));
    let mut changing = tape.record(0.01);
    for loops in [&dull(10.0)[..], &dull(-10.0), &[]].repeat(10) {
        mixer.update(Listener::default(), loops);
        changing.append(&tape.record(0.1));
    }
    assert!(steepest(&changing) < 1.3 * steady, "{} against {steady}", steepest(&changing));
    tape.record(3.0);
    assert!(tape.record(0.1).peak() < -90.0);
}

#[test]
fn each_slider_rules_its_own_sounds() {
    let all = Volumes::default();
    let levels = |volumes| {
        [Ok(Cue::Pulse), Err(Loop::Boost), Err(Loop::Tension), Ok(Cue::Click)].map(|sound| {
            let (mut mixer, mut tape) = Mixer::taped();
            mixer.set_volumes(volumes);
            tape.record(0.1);
            match sound {
                Ok(cue) => mixer.play(cue, Delivery::HERE),
                Err(sound) => mixer.update(Listener::default(), &[held(sound, Delivery::HERE)]),
            }
            tape.record(0.5).peak().max(-120.0)
        })
    };
    let [effects, engines, ambience, menus] = levels(all);
    assert_eq!(levels(Volumes { effects: 0.0, ..all }), [-120.0, engines, ambience, menus]);
    assert_eq!(levels(Volumes { engines: 0.0, ..all }), [effects, -120.0, ambience, menus]);
    assert_eq!(levels(Volumes { ambience: 0.0, ..all }), [effects, engines, -120.0, menus]);
    assert_eq!(levels(Volumes { menus: f32::NAN, ..all }), [effects, engines, ambience, -120.0]);
    for (half, full) in levels(Volumes { master: 0.5, ..all }).into_iter().zip(levels(all)) {
        assert!((full - half - 12.04).abs() < 0.1);
    }
}

#[test]
fn numbers_that_are_not_numbers_do_no_harm() {
    let sound = record(0.3, |mixer| {
        for bad in [f32::NAN, f32::INFINITY, -1.0] {
            let here = Delivery::HERE;
            let odd = [
                here.gain(bad),
                here.pitch(bad),
                here.brightness(bad),
                here.after(bad),
                at(bad.into(), 0.0, 0.0),
            ];
            odd.into_iter().zip(Cue::ALL).for_each(|(delivery, &cue)| mixer.play(cue, delivery));
            mixer.update(
                Listener { muffled: bad, ..Listener::default() },
                &odd.map(|odd| held(Loop::Beam, odd)),
            );
        }
    });
    assert!(sound.frames().as_flattened().iter().all(|sample| sample.is_finite()) && sound.peak() > -40.0);
}

#[test]
fn a_sound_comes_out_at_about_its_stated_loudness() {
    for (cue, loudness) in [(Cue::Hover, -36.0), (Cue::Pulse, -22.0), (Cue::Explosion, -11.0)] {
        let heard = record(1.0, |mixer| mixer.play(cue, Delivery::HERE)).loudest();
        assert!((heard - loudness).abs() < 1.5, "{cue:?} is at {heard}");
    }
}
