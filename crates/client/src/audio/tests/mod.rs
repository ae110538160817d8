//! What is put on the sheet for what happens. `fight` listens to a whole match.

mod caverns;
mod fight;
mod flying;
mod news;
mod planets;

use beltfire_game::Moment;
use beltfire_game::view::Event;
use beltfire_sound::{Loop, Place};
use beltfire_world::belt::Belt;

use super::*;
use crate::fixture::{square_eye, tell};

/// A pilot at the origin whose first frame has been heard.
struct Rig {
    audio: Audio,
    view: View,
    rules: Rules,
    world: World,
    mood: Mood,
    is_pilot: bool,
    lock: Option<PlayerId>,
}

impl Rig {
    fn new() -> Self {
        let (audio, (view, rules, lock)) = (Audio::new(Mixer::taped().0), Default::default());
        let mut rig = Self {
            audio,
            view,
            rules,
            world: Belt::new(1, 3).into(),
            mood: Mood::Playing,
            is_pilot: true,
            lock,
        };
        assert_eq!(rig.cues(), [Cue::Launch]);
        rig
    }

    /// A thirtieth of a second later.
    fn frame(&mut self) -> Sheet {
        self.view.now = Moment(self.view.now.0 + Moment::PER_SECOND / 30);
        let eye = Eye {
            position: self.view.own.body.position,
            velocity: self.view.own.body.velocity,
            ..square_eye()
        };
        let earshot = Earshot {
            view: &self.view,
            rules: &self.rules,
            world: &self.world,
            eye,
            is_pilot: self.is_pilot,
            lock: self.lock,
        };
        self.audio.compose(self.mood, Some(earshot), 1.0 / 30.0)
    }

    fn cues(&mut self) -> Vec<Cue> {
        self.frame().cues.iter().map(|&(cue, _)| cue).collect()
    }

    fn cues_for(&mut self, seconds: u32) -> Vec<Cue> {
        (0..30 * seconds).flat_map(|_| self.cues()).collect()
    }

    fn hear(&mut self, event: Event) -> Vec<Cue> {
        tell(&mut self.view, event);
        self.cues()
    }

    fn held(&mut self, sound: Loop) -> Vec<Delivery> {
        self.frame().held.iter().filter(|held| held.sound == sound).map(|held| held.delivery).collect()
    }
}

fn placed(x: f64, y: f64, z: f64) -> Place {
    Place::At { position: [x, y, z].into(), velocity: None }
}
