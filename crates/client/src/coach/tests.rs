use glam::{Vec2, Vec3};

use super::*;
use crate::assist::Target;
use crate::fixture::{around, at, point, ship, situation};
use crate::news::News;

#[derive(Default)]
struct Newcomer {
    coach: Coach,
    view: View,
    news: News,
    desk: Desk,
}

impl Newcomer {
    /// The prompt a second after a change.
    fn after(&mut self, change: impl FnOnce(&mut View, &mut News)) -> Option<Prompt> {
        change(&mut self.view, &mut self.news);
        let rules = &Rules::default();
        let mut now = situation(&self.view, rules, &self.news);
        now.target = Target::choose(&self.view, &around(), &now.eye, Vec2::ZERO, None);
        self.coach.step(&self.view, rules, self.news.tally, 1.0);
        self.coach.prompt(&now, &self.desk)
    }

    fn veteran() -> Self {
        let mut pilot = Self::default();
        pilot
            .desk
            .preferences
            .learned
            .extend(LESSONS[..Lesson::Map as usize].iter().map(|&name| name.into()));
        pilot
    }
}

#[test]
fn doing_as_told_leads_to_a_kill_and_a_capture_and_then_silence() {
    let mut pilot = Newcomer::default();
    let mut expect = |prompt, change: fn(&mut View, &mut News)| assert_eq!(pilot.after(change), prompt);
    expect(Some(Prompt::Of(Lesson::Thrust)), |view, _| view.points.push(point(0, at(0.0, 0.0, -900.0))));
    expect(Some(Prompt::Of(Lesson::Steer)), |view, _| view.own.body.velocity = Vec3::NEG_Z * 80.0);
    expect(Some(Prompt::Of(Lesson::Boost)), |view, _| view.own.body.spin = Vec3::Y);
    expect(Some(Prompt::Travel), |view, _| view.own.boosting = true);
    expect(Some(Prompt::Hunt), |view, _| view.ships.push(ship(1, at(0.0, 0.0, 400.0), Vec3::ZERO)));
    expect(Some(Prompt::Aim), |view, _| view.ships[0].position = at(60.0, 0.0, -100.0));
    expect(Some(Prompt::Fire), |view, _| view.ships[0].position = at(0.0, 0.0, -100.0));
    expect(Some(Prompt::Fire), |view, _| view.ships[0].position = at(60.0, 0.0, -100.0));
    expect(Some(Prompt::Aim), |_, _| {});
    expect(Some(Prompt::Travel), |_, news| news.tally.kills = 1);
    expect(Some(Prompt::Defend), |view, _| {
        (view.points[0].state.owner, view.points[0].state.claimant) = (Some(0.into()), Some(1.into()))
    });
    expect(Some(Prompt::Travel), |view, _| view.points[0].state = Default::default());
    expect(Some(Prompt::Stay), |view, _| view.points[0].position = at(0.0, 0.0, -100.0));
    expect(Some(Prompt::Clear), |view, _| view.points[0].state.contested = true);
    expect(None, |_, news| news.tally.captures = 1);
    assert!(pilot.coach.learned().eq(["thrust", "steer", "boost", "kill", "capture"]));
}

#[test]
fn a_tip_comes_when_it_matters_and_goes_by_itself() {
    let mut pilot = Newcomer::veteran();
    let mut shown: Vec<_> =
        (0..60).map(|second| pilot.after(|view, _| view.purse.credits = second)).collect();
    shown.dedup();
    assert_eq!(shown, [Some(Prompt::Of(Lesson::Map)), None, Some(Prompt::Of(Lesson::Shop))]);
    let under_fire = pilot.after(|view, _| view.ships.push(ship(1, at(0.0, 0.0, 400.0), Vec3::ZERO)));
    assert_eq!(under_fire, None);
}

#[test]
fn what_a_bot_does_for_a_spectator_teaches_nothing() {
    let mut pilot = Newcomer::default();
    pilot.desk.mode = Mode::Spectating;
    for kills in 0..3 {
        assert_eq!(pilot.after(|view, news| (view.own.boosting, news.tally.kills) = (true, kills)), None);
    }
    pilot.desk.mode = Mode::Flying;
    (0..2).for_each(|_| _ = pilot.after(|view, _| view.own.boosting = false));
    assert_eq!(pilot.coach.learned().count(), 0);
}

#[test]
fn a_prompt_names_the_button_of_the_device_in_use() {
    let mut desk = Desk::default();
    assert_eq!(Prompt::Of(Lesson::Thrust).text(&desk), "Hold [W] to fly");
    desk.uses_gamepad = true;
    assert_eq!(Prompt::Of(Lesson::Boost).text(&desk), "Hold [LT] to boost");
}
