//! Runs a match for one pilot.
//!
//! Steering is a feedback loop, so commands are worked out in fixed steps between frames. The same hands then
//! give the same flight at any frame rate.

use std::time::Duration;

use beltfire_assembly::Offline;
use beltfire_game::{PlayerId, TICK_RATE, View};
use beltfire_render::Scene;
use beltfire_world::belt::Surroundings;
use glam::Vec2;

use crate::assist::Target;
use crate::chase::Chase;
use crate::coach::{Coach, Prompt};
use crate::input::{self, Input};
use crate::news::News;
use crate::situation::Situation;
use crate::stage::Stage;

const STEP: Duration = Duration::from_micros(1_000_000u64.div_ceil(TICK_RATE as u64));

pub(crate) struct Flight {
    game: Offline,
    view: View,
    joined: bool,
    until_step: Duration,
    events_seen: u64,
    around: Surroundings,
    chase: Chase,
    locked: Option<PlayerId>,
    news: News,
    coach: Coach,
    stage: Stage,
}

/// What one picture shows.
pub(crate) struct Frame<'a> {
    pub(crate) now: Situation<'a>,
    pub(crate) prompt: Option<Prompt>,
    stage: &'a Stage,
}

impl Frame<'_> {
    pub(crate) fn fill(&self, scene: &mut Scene) {
        self.stage.fill(scene, &self.now);
    }
}

impl Flight {
    pub(crate) fn new(game: Offline) -> Self {
        Self {
            around: Surroundings::new(game.belt()),
            stage: Stage::new(game.belt()),
            game,
            view: View::default(),
            joined: false,
            until_step: STEP,
            events_seen: 0,
            chase: Chase::default(),
            locked: None,
            news: News::default(),
            coach: Coach::default(),
        }
    }

    /// Lets time pass, with the controls as they are, on a screen of this shape.
    pub(crate) fn advance(&mut self, mut time: Duration, input: &mut Input, aspect: f32) {
        while time >= self.until_step {
            time -= self.until_step;
            self.run(self.until_step);
            self.until_step = STEP;
            self.step(input, aspect);
            input.forget_taps();
        }
        self.run(time);
        self.until_step -= time;
    }

    /// The present, once the pilot has a seat.
    pub(crate) fn frame(&mut self, cursor: Vec2, aspect: f32) -> Option<Frame<'_>> {
        let eye = self.situation(cursor, aspect)?.eye;
        self.stage.follow(eye.position);
        let now = self.situation(cursor, aspect)?;
        Some(Frame { now, prompt: self.coach.prompt(&now), stage: &self.stage })
    }

    fn run(&mut self, time: Duration) {
        self.game.advance(time);
        self.joined = self.game.view(&mut self.view);
    }

    fn step(&mut self, input: &Input, aspect: f32) {
        if !self.joined {
            return;
        }
        let (view, rules) = (&self.view, self.game.rules());
        let fresh = view.events_after(&mut self.events_seen);
        self.around.follow(view.own.wreck.map_or(view.own.body.position, |wreck| wreck.position));
        self.chase.step(view, rules);
        self.news.step(view, fresh, rules);
        self.stage.step(view, fresh);
        self.coach.step(view, rules);
        if let Some(Situation { view, rules, eye, target, .. }) = self.situation(input.cursor, aspect) {
            let command = input::command(input, &view.own.body, &eye, target.as_ref(), rules);
            self.locked = target.filter(|target| target.locked).map(|target| target.ship.player);
            self.game.command(command);
        }
    }

    fn situation(&self, cursor: Vec2, aspect: f32) -> Option<Situation<'_>> {
        let (view, rules) = (self.joined.then_some(&self.view)?, self.game.rules());
        let eye = self.chase.eye(view, rules, &self.around, aspect);
        let target = Target::choose(view, rules, &self.around, &eye, cursor, self.locked);
        Some(Situation { view, rules, news: &self.news, eye, cursor, target })
    }
}

#[cfg(test)]
mod tests {
    use beltfire_assembly::{Pilot, Settings};
    use beltfire_world::Position;
    use winit::event::MouseButton;
    use winit::keyboard::KeyCode;

    use super::*;
    use crate::input::Button;

    /// Where the ship starts, and the pilot's view after twelve seconds of boosting into a fight, guns blazing.
    fn fly(frames_per_s: u32) -> (Position, View) {
        let mut settings = Settings::default();
        settings.players = 16;
        let mut flight = Flight::new(Offline::new(&settings, &Default::default(), Pilot::Person).unwrap());
        let mut input = Input::default();
        flight.advance(Duration::from_secs(2), &mut input, 2.0);
        let start = flight.view.own.body.position;
        input.set(Button::Key(KeyCode::ShiftLeft), true);
        input.set(Button::Mouse(MouseButton::Left), true);
        input.cursor = Vec2::new(0.03, 0.0);
        let time = |frame: u32| Duration::from_micros(u64::from(frame) * 1_000_000 / u64::from(frames_per_s));
        for frame in 0..12 * frames_per_s {
            flight.advance(time(frame + 1) - time(frame), &mut input, 2.0);
            assert!(flight.frame(input.cursor, 2.0).is_some());
        }
        (start, flight.view)
    }

    #[test]
    fn the_frame_rate_does_not_change_the_outcome() {
        let (start, slowest) = fly(5);
        assert!(slowest.own.body.position != start && !slowest.events.is_empty());
        for frames_per_s in [30, 59, 144, 240] {
            let (_, view) = fly(frames_per_s);
            assert_eq!((view.own, &view.ships), (slowest.own, &slowest.ships), "at {frames_per_s}");
        }
    }
}
