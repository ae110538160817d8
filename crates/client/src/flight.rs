//! Runs a match for one pilot.
//!
//! Steering is a feedback loop, so commands are worked out in fixed steps between frames. The same hands then
//! give the same flight at any frame rate.

use std::time::Duration;

use beltfire_game::{Command, PlayerId, Rules, TICK_RATE, View};
use beltfire_render::Scene;
use beltfire_world::belt::{Belt, Surroundings};
use glam::Vec2;

use crate::assist::Target;
use crate::chase::Chase;
use crate::coach::{Coach, Prompt};
use crate::input::{self, Input};
use crate::news::News;
use crate::situation::Situation;
use crate::stage::Stage;

const STEP: Duration = Duration::from_micros(1_000_000u64.div_ceil(TICK_RATE as u64));

/// A running match with one seat for the window.
pub trait Match {
    /// Its settings.
    fn rules(&self) -> &Rules;
    /// Its world.
    fn belt(&self) -> &Belt;
    /// Sets the controls, until the next call.
    fn command(&mut self, command: Command);
    /// Lets time pass.
    fn advance(&mut self, time: Duration);
    /// Fills in what the pilot knows now, or returns false if it has no seat yet.
    fn view(&mut self, view: &mut View) -> bool;
}

pub(crate) struct Flight {
    game: Box<dyn Match>,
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
    pub(crate) fn new(game: impl Match + 'static) -> Self {
        Self {
            around: Surroundings::new(game.belt()),
            stage: Stage::new(game.belt()),
            game: Box::new(game),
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

        let mut coach = std::mem::take(&mut self.coach);
        if let Some(now) = self.situation(input.cursor, aspect) {
            coach.step(&now);
            let command = input::command(input, &now.view.own.body, &now.eye, now.target.as_ref(), now.rules);
            self.locked = now.target.filter(|target| target.locked).map(|target| target.ship.player);
            self.game.command(command);
        }
        self.coach = coach;
    }

    fn situation(&self, cursor: Vec2, aspect: f32) -> Option<Situation<'_>> {
        let (view, rules) = (self.joined.then_some(&self.view)?, self.game.rules());
        let eye = self.chase.eye(view, rules, &self.around, aspect);
        let target = Target::choose(view, rules, &self.around, &eye, cursor, self.locked);
        Some(Situation { view, rules, news: &self.news, eye, cursor, target })
    }
}
