//! Prompts that lead a newcomer to a first kill and a first capture. Each goes for good once it has been done.

use beltfire_game::{Rules, View};
use beltfire_world::belt::PointKind;

use crate::situation::Situation;

/// Seconds of doing something after which it counts as learned.
const PRACTICE: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    Thrust,
    Steer,
    Boost,
    Travel,
    Stay,
    Clear,
    Hunt,
    Aim,
    Fire,
    Repair,
}

impl Prompt {
    /// Keys are in square brackets.
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Thrust => "Hold [W] or the [UP ARROW] to fly",
            Self::Steer => "Move the [MOUSE] to steer: the ship turns toward the cross-hair",
            Self::Boost => "Hold [SHIFT] to boost",
            Self::Travel => "Fly to the point marked CAPTURE: holding points wins the match",
            Self::Stay => "Stay inside the ring to capture the point. [S] brakes",
            Self::Clear => "Enemies in the ring stop the capture: shoot them down",
            Self::Hunt => "Red diamonds are enemies: turn toward one and close in",
            Self::Aim => "Put the cross-hair on the small circle to lock on",
            Self::Fire => "Locked: hold the [LEFT BUTTON] to fire, and follow the circle",
            Self::Repair => "Fly to the green cross to repair",
        }
    }
}

/// Seconds spent on each skill.
#[derive(Debug, Default)]
pub(crate) struct Coach {
    thrusting: f32,
    steering: f32,
    boosting: f32,
    repairing: f32,
}

impl Coach {
    pub(crate) fn step(&mut self, view: &View, rules: &Rules, seconds: f32) {
        let own = &view.own;
        let practised = |doing: bool| if doing { seconds } else { 0.0 };
        self.thrusting += practised(own.body.velocity.length() > rules.cruise_speed / 2.0);
        self.steering += practised(own.body.spin.truncate().length() > 0.05);
        self.boosting += practised(own.boosting);
        self.repairing += practised(view.points.iter().any(|point| {
            let kind = point.id.kind();
            kind == PointKind::Regenerator && point.position.within(own.body.position, kind.radius())
        }));
    }

    /// The most pressing thing that the pilot has not yet done.
    pub(crate) fn prompt(&self, now: &Situation<'_>) -> Option<Prompt> {
        let (no_kill, no_capture) = (now.news.tally.kills == 0, now.news.tally.captures == 0);
        let taking = now.objective().filter(|&point| no_capture && now.inside() == Some(point));
        let prompts = [
            (Prompt::Thrust, self.thrusting < PRACTICE),
            (Prompt::Fire, no_kill && now.target.is_some_and(|target| target.locked)),
            (Prompt::Aim, no_kill && now.target.is_some()),
            (Prompt::Repair, self.repairing < PRACTICE && now.refuge().is_some()),
            (Prompt::Clear, taking.is_some_and(|point| point.state.contested)),
            (Prompt::Stay, taking.is_some()),
            (Prompt::Steer, self.steering < PRACTICE),
            (Prompt::Boost, self.boosting < PRACTICE),
            (Prompt::Hunt, no_kill && now.ships().any(|(_, enemy)| enemy)),
            (Prompt::Travel, (no_capture || no_kill) && now.objective().is_some()),
        ];
        prompts.into_iter().find(|&(_, due)| due && now.is_flying()).map(|(prompt, _)| prompt)
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3};

    use super::*;
    use crate::assist::Target;
    use crate::fixture::{around, at, point, ship, square_eye};
    use crate::news::News;

    #[derive(Default)]
    struct Newcomer {
        coach: Coach,
        view: View,
        news: News,
    }

    impl Newcomer {
        /// The prompt a second after a change.
        fn after(&mut self, change: impl FnOnce(&mut View, &mut News)) -> Option<Prompt> {
            change(&mut self.view, &mut self.news);
            let (rules, eye, cursor) = (&Rules::default(), square_eye(), Vec2::ZERO);
            let target = Target::choose(&self.view, &around(), &eye, cursor, None);
            let now = Situation { view: &self.view, rules, news: &self.news, eye, cursor, target };
            self.coach.step(&self.view, rules, 1.0);
            self.coach.prompt(&now)
        }
    }

    #[test]
    fn doing_as_told_leads_to_a_kill_and_a_capture_and_then_silence() {
        let mut pilot = Newcomer::default();
        let mut expect = |prompt, change: fn(&mut View, &mut News)| assert_eq!(pilot.after(change), prompt);
        expect(Some(Prompt::Thrust), |view, _| view.points.push(point(0, at(0.0, 0.0, -900.0))));
        expect(Some(Prompt::Steer), |view, _| view.own.body.velocity = Vec3::NEG_Z * 80.0);
        expect(Some(Prompt::Boost), |view, _| view.own.body.spin = Vec3::Y);
        expect(Some(Prompt::Travel), |view, _| view.own.boosting = true);
        expect(Some(Prompt::Hunt), |view, _| view.ships.push(ship(1, at(0.0, 0.0, 400.0), Vec3::ZERO)));
        expect(Some(Prompt::Aim), |view, _| view.ships[0].position = at(60.0, 0.0, -100.0));
        expect(Some(Prompt::Fire), |view, _| view.ships[0].position = at(0.0, 0.0, -100.0));
        expect(Some(Prompt::Travel), |_, news| news.tally.kills = 1);
        expect(Some(Prompt::Stay), |view, _| view.points[0].position = at(0.0, 0.0, -100.0));
        expect(Some(Prompt::Clear), |view, _| view.points[0].state.contested = true);
        expect(None, |_, news| news.tally.captures = 1);
    }
}
