//! Prompts that give a newcomer the keys, each when it first matters. The opening quests teach the rest.

use beltfire_game::View;
use beltfire_game::planets::Category;
use beltfire_world::planet::{Planet, flat};

use super::{Goal, quick};
use crate::desk::Desk;
use crate::input::Action;

/// The names that the settings keep them by.
const LESSONS: [&str; 3] = ["walk", "run", "attack"];

#[derive(Debug, Default)]
pub(crate) struct Tutor {
    /// How far each lesson has come, from 0 to 1.
    progress: [f32; LESSONS.len()],
}

impl Tutor {
    pub(super) fn step(&mut self, view: &View, desk: &Desk, seconds: f32) {
        let is_moving = flat(view.own.body.velocity).length() > 1.0;
        let is_firing =
            view.bolts.iter().any(|bolt| bolt.shooter == view.own.player) || view.own.reload > 0.0;
        // Someone who prefers to walk is not told to run for ever.
        self.progress[1] += f32::from(is_moving) * seconds / 25.0;
        let doing = [is_moving, is_moving && view.own.boosting, is_firing];
        for ((progress, is_doing), name) in self.progress.iter_mut().zip(doing).zip(LESSONS) {
            *progress += f32::from(is_doing) * seconds / 1.5;
            // From here on the settings have it, and they can be told to forget.
            *progress *= f32::from(!desk.preferences.learned.contains(name));
        }
    }

    /// The lessons that are learned, and not yet in the settings.
    pub(crate) fn learned(&self) -> impl Iterator<Item = &'static str> {
        LESSONS.into_iter().zip(self.progress).filter(|&(_, progress)| progress >= 1.0).map(|(name, _)| name)
    }

    /// The player's own keys are in square brackets.
    pub(super) fn advice(
        &self,
        view: &View,
        planet: &Planet,
        goal: Option<&Goal>,
        desk: &Desk,
    ) -> Option<String> {
        let key = |action| format!("[{}]", desk.label(action));
        let [walk, run, attack] = LESSONS.map(|name| !desk.preferences.learned.contains(name));
        let (feet, own) = (view.own.body.feet(), &view.own);
        let has_medicine =
            view.dossier.iter().any(|it| quick::usable(it, Category::Medicine).next().is_some());
        let has_prey = !view.scenery.shelters(planet, feet)
            && view.creatures.iter().any(|it| it.position.within(own.body.position, 30.0));
        let ways = [Action::Thrust, Action::StrafeLeft, Action::Reverse, Action::StrafeRight];
        let (legs, head) = match desk.uses_gamepad {
            true => ("[L stick]".to_owned(), "[R stick]"),
            false => (ways.map(key).concat(), "[Mouse]"),
        };
        match goal {
            _ if has_medicine && own.health < 0.4 * own.full => {
                Some(format!("You are hurt: press {} to take medicine", key(Action::Heal)))
            }
            Some(Goal::Place(..)) if walk => {
                Some(format!("Walk to the yellow marker with {legs} and look with {head}"))
            }
            _ if walk => Some(format!("Walk with {legs} and look with {head}")),
            _ if attack && has_prey => {
                Some(format!("Aim at a creature and hold {} to attack", key(Action::Fire)))
            }
            Some(Goal::Key(action, does)) if *action != Action::Interact => {
                Some(format!("Press {} to {does}", key(*action)))
            }
            _ => run.then(|| format!("Hold {} to run. {} jumps", key(Action::Run), key(Action::Jump))),
        }
    }
}
