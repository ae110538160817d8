//! Turns a view and a camera into sound.
//!
//! Each frame, the `score` has `engines`, `guns`, `crashes`, `events`, `points`, `bout`, `warnings` and `ambience` write
//! what they hear on a `sheet`, which then goes to the mixer. On a planet, `afoot` takes the place of those that
//! hear ships. `notes` are heard anywhere in a universe.

mod afoot;
mod ambience;
mod bout;
mod crashes;
mod engines;
mod events;
mod guns;
mod notes;
mod points;
mod score;
mod sheet;
#[cfg(test)]
mod tests;
mod warnings;

use beltfire_game::{PlayerId, Rules, View};
use beltfire_sound::{Cue, Delivery, Listener, Mixer, Volumes};
use beltfire_world::World;

use self::ambience::Ambience;
use self::score::Score;
use self::sheet::Sheet;
use crate::eye::Eye;

/// What is still heard while time is hurried. All else would be a din.
const WEIGHTY: [Cue; 7] =
    [Cue::Explosion, Cue::Death, Cue::PointGained, Cue::PointLost, Cue::Victory, Cue::Defeat, Cue::Draw];
/// The least seconds between the samples that a volume slider plays.
const SAMPLE_GAP: f32 = 0.2;

/// What the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    /// In the main menu, with a battle behind it.
    Menu,
    Playing,
    /// In a menu, while the match goes on.
    Aside,
    /// The match stands still.
    Paused,
    /// The match runs faster than time.
    Hurried,
}

/// A match, and where it is heard from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Earshot<'a> {
    pub(crate) view: &'a View,
    pub(crate) rules: &'a Rules,
    pub(crate) world: &'a World,
    pub(crate) eye: Eye,
    /// Whether the player is the pilot. If not, the pilot's ship is one like any other.
    pub(crate) is_pilot: bool,
    /// The ship that the guns are locked on.
    pub(crate) lock: Option<PlayerId>,
}

pub(crate) struct Audio {
    mixer: Mixer,
    /// `None` until a match is heard.
    score: Option<Score>,
    ambience: Ambience,
    was_in_menu: bool,
    volumes: Option<Volumes>,
    /// Seconds until a slider may play another sample.
    until_sample: f32,
}

impl Audio {
    pub(crate) fn new(mixer: Mixer) -> Self {
        let (score, ambience, was_in_menu, volumes, until_sample) = Default::default();
        Self { mixer, score, ambience, was_in_menu, volumes, until_sample }
    }

    /// A slider whose sounds are not heard in a menu plays a sample as it moves.
    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        self.mixer.set_volumes(volumes);
        let Some(was) = self.volumes.replace(volumes).filter(|_| self.until_sample == 0.0) else { return };
        let samples =
            [(was.effects != volumes.effects, Cue::Pulse), (was.engines != volumes.engines, Cue::Ignite)];
        for (_, sample) in samples.into_iter().filter(|&(has_moved, _)| has_moved) {
            self.until_sample = SAMPLE_GAP;
            self.play(sample);
        }
    }

    pub(crate) fn play(&mut self, cue: Cue) {
        self.mixer.play(cue, Delivery::HERE);
    }

    /// Sounds a frame that took so many seconds.
    pub(crate) fn step(&mut self, mood: Mood, earshot: Option<Earshot<'_>>, seconds: f32) {
        self.until_sample = (self.until_sample - seconds).max(0.0);
        let sheet = self.compose(mood, earshot, seconds);
        let listener = earshot.map_or_else(Listener::default, |earshot| listener(mood, &earshot));
        self.mixer.update(listener, &sheet.held);
        sheet.cues.into_iter().for_each(|(cue, delivery)| self.mixer.play(cue, delivery));
        if mood == Mood::Paused {
            self.mixer.hush();
        }
    }

    /// Fades every loop out, until the next step.
    pub(crate) fn rest(&mut self) {
        self.mixer.update(Listener::default(), &[]);
    }

    fn compose(&mut self, mood: Mood, earshot: Option<Earshot<'_>>, seconds: f32) -> Sheet {
        // The menu's battle is another match.
        let is_in_menu = mood == Mood::Menu;
        if std::mem::replace(&mut self.was_in_menu, is_in_menu) != is_in_menu || earshot.is_none() {
            self.score = None;
            self.mixer.hush();
        }
        let mut sheet = earshot.map_or_else(Sheet::default, |earshot| Score::hear(&mut self.score, earshot));
        match mood {
            Mood::Menu => sheet.keep_outside(),
            Mood::Paused => sheet.held.clear(),
            Mood::Hurried => sheet.cues.retain(|(cue, _)| WEIGHTY.contains(cue)),
            Mood::Playing | Mood::Aside => {}
        }
        self.ambience.step(mood, seconds, &mut sheet);
        sheet
    }
}

fn listener(mood: Mood, &Earshot { view, eye, is_pilot, .. }: &Earshot<'_>) -> Listener {
    let muffled = match mood {
        Mood::Menu | Mood::Hurried => 0.8,
        Mood::Aside | Mood::Paused => 0.6,
        Mood::Playing if is_pilot && view.own.wreck.is_some() => 0.5,
        Mood::Playing => 0.0,
    };
    let (position, orientation) = (eye.position.metres().into(), eye.camera.orientation);
    Listener { position, orientation, velocity: eye.velocity, muffled }
}
