//! A real match, heard from a bot's seat. With `BELTFIRE_WAV` set to a file's name, the recording is written there.

use std::time::Duration;

use beltfire_assembly::{Game, Offline, Pilot, Settings};
use beltfire_sound::Recording;
use glam::Vec3;

use super::*;

const FRAME: f32 = 1.0 / 30.0;

/// The recording, and the cues that were asked for.
fn listen(seconds: u32) -> (Recording, Vec<Cue>) {
    let mut settings = Settings::default();
    settings.players = 24;
    let mut game = Offline::new(&settings, &Default::default(), Pilot::Bot).unwrap();
    let ((mixer, mut tape), mut view) = (Mixer::taped(), View::default());
    let (mut audio, mut score) = (Audio::new(mixer), None);
    let (mut recording, mut cues) = (tape.record(0.0), Vec::new());
    for _ in 0..30 * seconds {
        game.advance(Duration::from_secs_f32(FRAME));
        let Some(arena) = game.view(&mut view) else { continue };
        let (body, mut eye) = (view.own.body, square_eye());
        eye.position = body.position + body.attitude * Vec3::new(0.0, 8.0, 26.0);
        (eye.camera.orientation, eye.velocity) = (body.attitude, body.velocity);
        let earshot = Earshot {
            view: &view,
            rules: &arena.rules,
            world: &arena.world,
            eye,
            is_pilot: true,
            lock: None,
        };
        cues.extend(Score::hear(&mut score, earshot).cues.iter().map(|&(cue, _)| cue));
        audio.step(Mood::Playing, Some(earshot), FRAME);
        recording.append(&tape.record(FRAME));
    }
    (recording, cues)
}

#[test]
fn a_fight_is_loud_enough_has_room_for_its_peaks_and_leans_to_no_side() {
    let (sound, cues) = listen(90);
    let count = |cue: &Cue| cues.iter().filter(|heard| *heard == cue).count();
    if let Some(file) = std::env::var_os("BELTFIRE_WAV") {
        sound.save(file.as_ref()).unwrap();
        println!(
            "{:.1} LUFS, loudest {:.1}, peak {:.1} dBFS",
            sound.loudness(),
            sound.loudest(),
            sound.peak()
        );
        Cue::ALL.iter().filter(|cue| count(cue) > 0).for_each(|cue| println!("{:5} {cue:?}", count(cue)));
    }
    for cue in [Cue::Pulse, Cue::Hit, Cue::Explosion] {
        assert!(count(&cue) > 0, "no {cue:?}");
    }
    assert!((-27.0..-16.0).contains(&sound.loudness()), "{} LUFS", sound.loudness());
    assert!(sound.loudest() > sound.loudness() + 4.0 && sound.peak() < -0.2);
    let [left, right] =
        [0, 1].map(|side| sound.frames().iter().map(|frame| f64::from(frame[side]).powi(2)).sum::<f64>());
    assert!((0.6..1.6).contains(&(left / right)));
}
