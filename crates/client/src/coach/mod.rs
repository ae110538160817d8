//! Prompts that lead a newcomer to a first kill and a first capture, and then to each panel when it first matters.
//!
//! Each teaches a lesson, and goes for good once that is learned. The settings keep the lessons by name.

mod cavern;

use beltfire_game::{Rules, View, Ware};
use beltfire_world::belt::PointKind;

use crate::desk::{Desk, Mode};
use crate::input::Action;
use crate::news::Tally;
use crate::situation::Situation;

/// Seconds of doing something after which it counts as learned.
const PRACTICE: f32 = 0.8;
/// Seconds after which a tip that is not taken up goes, and before the next comes.
const TIP: f32 = 10.0;
const REST: f32 = 15.0;
/// Seconds for which the prompt to fire outlasts a lock, so that it can be read.
const LINGER: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lesson {
    Thrust,
    Steer,
    Boost,
    Repair,
    Kill,
    Capture,
    Slide,
    Ricochet,
    Corkscrew,
    Map,
    Teleport,
    Hangar,
    Shop,
    Signal,
    Lift,
    Lead,
    View,
    Bank,
    Class,
}

const LESSONS: [&str; 19] = [
    "thrust",
    "steer",
    "boost",
    "repair",
    "kill",
    "capture",
    "slide",
    "ricochet",
    "corkscrew",
    "map",
    "teleport",
    "hangar",
    "shop",
    "signal",
    "lift",
    "lead",
    "view",
    "bank",
    "class",
];

impl Lesson {
    pub(crate) fn name(self) -> &'static str {
        LESSONS[self as usize]
    }

    /// Whether a pilot can play without it.
    fn is_tip(self) -> bool {
        self as usize >= Self::Map as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    Travel,
    Seek,
    Defend,
    Stay,
    Clear,
    Hunt,
    Aim,
    Fire,
    /// The only one of its lesson.
    Of(Lesson),
}

impl Prompt {
    /// The pilot's own keys are in square brackets.
    pub(crate) fn text(self, desk: &Desk) -> String {
        let with = |line: &str, action| line.replace('#', &format!("[{}]", desk.label(action)));
        match self {
            Self::Of(Lesson::Thrust) => with("Hold # to fly", Action::Thrust),
            Self::Of(Lesson::Steer) if desk.uses_gamepad => {
                format!(
                    "Steer with [{}] and [{}]",
                    desk.label(Action::TurnLeft),
                    desk.label(Action::TurnRight)
                )
            }
            Self::Of(Lesson::Steer) => "Move the [Mouse] to steer toward the cross-hair".into(),
            Self::Of(Lesson::Boost) => with("Hold # to boost", Action::Boost),
            Self::Of(Lesson::Repair) => "Fly to the green cross to repair".into(),
            Self::Of(Lesson::Map) => with("Press # for the map of the whole war", Action::Map),
            Self::Of(Lesson::Teleport) => {
                with("From here you can teleport: press # and pick a point", Action::Map)
            }
            Self::Of(Lesson::Hangar) => {
                with("Press # to choose your ship, weapon and upgrades", Action::Hangar)
            }
            Self::Of(Lesson::Shop) => with("You have credits to spend: press # for the shop", Action::Shop),
            Self::Of(Lesson::Signal) => with("Outnumbered? Press # to call your party", Action::SignalHelp),
            Self::Travel | Self::Of(Lesson::Capture) => {
                "Fly to the point marked CAPTURE: holding points wins".into()
            }
            Self::Seek => "Look for a fight at the point marked CAPTURE".into(),
            Self::Defend => "Enemies are taking your point: fly to the one marked DEFEND".into(),
            Self::Stay => with("Stay inside the ring to capture it. # brakes", Action::Reverse),
            Self::Clear => "Enemies in the ring stop the capture: shoot them down".into(),
            Self::Hunt | Self::Of(Lesson::Kill) => {
                "Red diamonds are enemies: turn toward one and close in".into()
            }
            Self::Aim => "Put the cross-hair on the small circle to lock on".into(),
            Self::Fire => with("Hold # to fire, and keep the cross-hair on the circle", Action::Fire),
            Self::Of(lesson) => cavern::text(lesson, desk),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Coach {
    /// How far each lesson has come, from 0 to 1.
    progress: [f32; LESSONS.len()],
    /// Whether the pilot was at the controls in the last frame, and what it was told.
    is_attending: bool,
    shown: Option<Prompt>,
    /// Seconds until another tip may come.
    rest: f32,
    /// Seconds for which a lost lock is overlooked.
    linger: f32,
    tally: Tally,
}

impl Coach {
    pub(crate) fn step(&mut self, view: &View, rules: &Rules, tally: Tally, seconds: f32) {
        let (own, before) = (&view.own, std::mem::replace(&mut self.tally, tally));
        if !self.is_attending {
            return;
        }
        let is_repairing = view.points.iter().any(|point| {
            let kind = point.id.kind();
            kind == PointKind::Regenerator && point.position.within(own.body.position, kind.radius())
        });
        let practised = |doing: bool| if doing { seconds / PRACTICE } else { 0.0 };
        let in_belt = [
            (Lesson::Thrust, practised(own.body.velocity.length() > rules.cruise_speed / 2.0)),
            (Lesson::Steer, practised(own.body.spin.truncate().length() > 0.05)),
            (Lesson::Boost, practised(own.boosting)),
            (Lesson::Repair, practised(is_repairing)),
            (Lesson::Kill, f32::from(tally.kills > before.kills)),
            (Lesson::Capture, f32::from(tally.captures > before.captures)),
        ];
        let in_cavern = cavern::practice(view, rules).map(|(lesson, doing)| (lesson, practised(doing)));
        for &(lesson, gain) in if rules.cavern.is_some() { &in_cavern[..] } else { &in_belt } {
            self.progress[lesson as usize] += gain;
        }
        (self.rest, self.linger) = (self.rest - seconds, self.linger - seconds);
        if let Some(Prompt::Of(tip)) =
            self.shown.filter(|shown| matches!(shown, Prompt::Of(tip) if tip.is_tip()))
        {
            self.progress[tip as usize] += seconds / TIP;
            self.rest = if self.progress[tip as usize] >= 1.0 { REST } else { 0.0 };
        }
    }

    /// The names of the lessons that are learned, and not yet in the settings.
    pub(crate) fn learned(&self) -> impl Iterator<Item = &'static str> {
        LESSONS.into_iter().zip(self.progress).filter(|&(_, progress)| progress >= 1.0).map(|(name, _)| name)
    }

    /// The most pressing thing that the pilot has not yet learned.
    pub(crate) fn prompt(&mut self, now: &Situation<'_>, desk: &Desk) -> Option<Prompt> {
        self.is_attending = desk.mode == Mode::Flying;
        // From here on the settings have it, and they can be told to forget.
        for (name, progress) in LESSONS.into_iter().zip(&mut self.progress) {
            *progress *= f32::from(!desk.preferences.learned.contains(name));
        }
        let lacks = |lesson: Lesson| {
            self.progress[lesson as usize] < 1.0 && !desk.preferences.learned.contains(lesson.name())
        };
        let (basic, tips) = match now.cavern {
            Some(_) => (cavern::basics(now, &lacks), cavern::tips(now)),
            None => (basics(now, &lacks), tips(now)),
        };
        let tip = || tips.into_iter().find(|&(tip, due)| due && lacks(tip) && self.rest <= 0.0);
        let mut prompt = basic.or_else(|| tip().map(|(tip, _)| Prompt::Of(tip)));
        match prompt {
            Some(Prompt::Fire) => self.linger = LINGER,
            Some(Prompt::Aim) if self.linger > 0.0 => prompt = Some(Prompt::Fire),
            _ => {}
        }
        self.shown = prompt.filter(|_| self.is_attending && now.is_flying() && desk.preferences.prompts);
        self.shown
    }
}

fn basics(now: &Situation<'_>, lacks: &dyn Fn(Lesson) -> bool) -> Option<Prompt> {
    let (no_kill, no_capture) = (lacks(Lesson::Kill), lacks(Lesson::Capture));
    let taking = now.objective().filter(|&point| no_capture && now.inside() == Some(point));
    let is_ours = now.objective().is_some_and(|point| point.state.owner == Some(now.view.own.team));
    let plain = |lesson, due: bool| (Prompt::Of(lesson), due && lacks(lesson));
    let prompts = [
        plain(Lesson::Thrust, true),
        (Prompt::Fire, no_kill && now.target.is_some_and(|target| target.locked)),
        (Prompt::Aim, no_kill && now.target.is_some()),
        plain(Lesson::Repair, now.refuge().is_some()),
        (Prompt::Clear, taking.is_some_and(|point| point.state.contested)),
        (Prompt::Stay, taking.is_some()),
        plain(Lesson::Steer, true),
        plain(Lesson::Boost, true),
        (Prompt::Hunt, no_kill && now.ships().any(|(_, enemy)| enemy)),
        (
            if is_ours {
                Prompt::Defend
            } else if no_capture {
                Prompt::Travel
            } else {
                Prompt::Seek
            },
            (no_capture || no_kill) && now.objective().is_some(),
        ),
    ];
    prompts.into_iter().find(|&(_, due)| due).map(|(prompt, _)| prompt)
}

/// Each tip, and whether it matters now. One that leads to a panel waits for a lull.
fn tips(now: &Situation<'_>) -> [(Lesson, bool); 5] {
    let view = now.view;
    let near = |foe| {
        now.ships().filter(|&(ship, enemy)| enemy == foe && now.distance(ship.position) < 450.0).count()
    };
    let is_calm = near(true) == 0;
    [
        (Lesson::Signal, near(true) > near(false) + 1 && !view.party.mates.is_empty()),
        (Lesson::Teleport, is_calm && view.points.iter().any(|point| view.may_teleport(point.id).is_ok())),
        (Lesson::Shop, is_calm && Ware::ALL.iter().any(|&ware| view.may_buy(ware).is_ok())),
        (Lesson::Hangar, is_calm && view.standings.level(view.own.team) > 0),
        (Lesson::Map, is_calm),
    ]
}

#[cfg(test)]
mod tests;
