//! One frame's sound.

use beltfire_sound::Cue;

use super::Shell;
use crate::audio::{Audio, Earshot, Mood};
use crate::desk::Mode;
use crate::ui;

impl Shell {
    /// Sounds the frame that was just shown.
    pub(crate) fn sound(&mut self, audio: &mut Audio) {
        audio.set_volumes(self.desk.preferences.volumes);
        self.kit.cues.iter().for_each(|&cue| audio.play(sound_of(cue)));
        let mood = self.mood();
        let is_pilot = self.session.as_ref().is_some_and(|session| session.mode() != Mode::Spectating);
        let flight =
            self.session.as_mut().map(|session| &mut session.flight).or(self.backdrop.flight.as_mut());
        let world = flight.as_ref().and_then(|flight| flight.world().cloned());
        let now = flight.and_then(|flight| flight.frame(&self.desk, self.desk.cursor()).now);
        let earshot = now.zip(world.as_ref()).map(|(now, world)| {
            let lock = now.target.filter(|target| target.locked).map(|target| target.ship.player);
            let lock = lock.filter(|_| self.desk.mode == Mode::Flying);
            Earshot { view: now.view, rules: now.rules, world, eye: now.eye, is_pilot, lock }
        });
        audio.step(mood, earshot, self.seconds);
    }

    fn mood(&self) -> Mood {
        let Some(session) = &self.session else { return Mood::Menu };
        match (session.pace(&self.desk), self.desk.mode) {
            (0, _) | (_, Mode::Over) => Mood::Paused,
            (2.., _) => Mood::Hurried,
            (_, Mode::Paused | Mode::Panel) => Mood::Aside,
            _ => Mood::Playing,
        }
    }
}

fn sound_of(cue: ui::Cue) -> Cue {
    match cue {
        ui::Cue::Hover => Cue::Hover,
        ui::Cue::Click => Cue::Click,
        ui::Cue::Back => Cue::Back,
        ui::Cue::Denied => Cue::Denied,
        ui::Cue::Tick => Cue::Tick,
    }
}
