//! The lessons of a cavern: flying, both guns, and then a tip at a time.

use beltfire_game::{Rules, View, Weapon};

use super::{Lesson, Prompt};
use crate::desk::Desk;
use crate::input::Action;
use crate::situation::Situation;

/// Each lesson that is learned by doing, and whether the pilot is doing it.
pub(super) fn practice(view: &View, rules: &Rules) -> [(Lesson, bool); 3] {
    let fires =
        |weapon| view.bolts.iter().any(|bolt| (bolt.shooter, bolt.weapon) == (view.own.player, weapon));
    [
        (Lesson::Slide, view.own.body.velocity.length() > rules.cruise_speed / 2.0),
        (Lesson::Ricochet, fires(Weapon::Ricochet)),
        (Lesson::Corkscrew, fires(Weapon::Corkscrew)),
    ]
}

pub(super) fn basics(now: &Situation<'_>, lacks: &dyn Fn(Lesson) -> bool) -> Option<Prompt> {
    let urgent = now.target.map(|_| Lesson::Ricochet);
    let mut lessons = urgent.into_iter().chain([Lesson::Slide, Lesson::Ricochet, Lesson::Corkscrew]);
    lessons.find(|&lesson| lacks(lesson)).map(Prompt::Of)
}

pub(super) fn tips(now: &Situation<'_>) -> [(Lesson, bool); 5] {
    let is_calm = now.ships().next().is_none();
    [
        (Lesson::Lift, true),
        (Lesson::Lead, now.target.is_some()),
        (Lesson::View, is_calm),
        (Lesson::Bank, is_calm),
        (Lesson::Class, is_calm && now.news.tally.deaths > 0),
    ]
}

pub(super) fn text(lesson: Lesson, desk: &Desk) -> String {
    use Action::*;
    let keys =
        |actions: &[Action]| String::from_iter(actions.iter().map(|&key| format!("[{}]", desk.label(key))));
    match lesson {
        Lesson::Slide if desk.uses_gamepad => "Look with the [R stick] and fly with the [L stick]".into(),
        Lesson::Slide => format!(
            "Look with the [Mouse] and fly with {}",
            keys(&[Thrust, StrafeLeft, Reverse, StrafeRight])
        ),
        Lesson::Ricochet => format!("{} fires a red bolt: fast, and it bounces", keys(&[Fire])),
        Lesson::Corkscrew => format!("Hold {} for yellow bolts, which fill a tunnel", keys(&[AltFire])),
        Lesson::Lift => format!(
            "Dodge up and down with {}, and roll with {}",
            keys(&[Rise, Sink]),
            keys(&[RollLeft, RollRight])
        ),
        Lesson::Lead => "Bolts take time: aim at the small circle ahead of the enemy".into(),
        Lesson::View => format!("{} changes between the cockpit and the view from behind", keys(&[View])),
        Lesson::Bank => "Bank shots off the walls to hit round corners. Your own never hurt you".into(),
        _ => format!("Press {} to try another ship", keys(&[Hangar])),
    }
}
