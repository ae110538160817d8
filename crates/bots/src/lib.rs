//! Pilots that turn a view into a command.
//!
//! A bot knows what a person in its seat would: the [`View`], and the belt that can be seen from it.

mod fight;
mod navigate;
mod objective;
mod skill;

use beltfire_game::view::Event;
use beltfire_game::{Command, Direction, Life, Request, Rules, View};
use beltfire_world::Draw;
use beltfire_world::belt::{Belt, PointKind, Surroundings};
use fight::Fight;
use navigate::Course;
use objective::Objective;
pub use skill::Skill;

/// How many ticks apart a bot expects to think. Its command stands in between.
pub const THINK_TICKS: i64 = 6;
const THINK_SECONDS: f32 = THINK_TICKS as f32 * beltfire_game::TICK_SECONDS;

/// A bot makes for a regenerator below this share of its health, and stays until above the second.
const RETREAT_BELOW: f32 = 0.45;
const RETURN_ABOVE: f32 = 0.95;

/// What a bot wants after one thought.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The controls until the next thought.
    pub command: Command,
    /// A message for the squad.
    pub request: Option<Request>,
}

/// One computer pilot.
#[derive(Debug)]
pub struct Bot {
    rules: Rules,
    around: Surroundings,
    draw: Draw,
    objective: Objective,
    fight: Fight,
    retreating: bool,
    life: Life,
    events_seen: u64,
}

impl Bot {
    /// A bot for a match with these rules in this belt. The seed fixes all its choices.
    pub fn new(skill: Skill, seed: u64, rules: &Rules, belt: &Belt) -> Self {
        Self {
            rules: rules.clone(),
            around: Surroundings::new(belt),
            draw: Draw::new(&[seed]),
            objective: Objective::default(),
            fight: Fight::new(skill),
            retreating: false,
            life: Life::default(),
            events_seen: 0,
        }
    }

    /// Decides what to do for the next [`THINK_TICKS`].
    pub fn think(&mut self, view: &View) -> Decision {
        self.notice(view);
        if view.own.wreck.is_some() {
            return Decision::default();
        }
        self.around.follow(view.own.body.position);
        let signal = self.objective.review(view, &self.rules, self.around.belt(), &mut self.draw);

        let mut command = Command::default();
        command.aim = Direction::new(view.own.body.forward());
        let errand = self.retreat(view).unwrap_or_else(|| self.objective.course(view));
        let focus = self.objective.post(view);
        let attack = self.fight.engage(&mut command, view, focus, &self.rules, &self.around, &mut self.draw);
        attack.filter(|_| !self.retreating).unwrap_or(errand).fly(&mut command, &view.own.body, &self.around);
        self.fight.dodge(&mut command, view, &self.rules, &mut self.draw);
        Decision { command, request: signal.map(Request::Signal) }
    }

    fn notice(&mut self, view: &View) {
        if view.own.life != self.life {
            self.life = view.own.life;
            self.fight = Fight::new(self.fight.skill());
            self.objective = Objective::default();
        }
        for happening in view.events_after(&mut self.events_seen) {
            match happening.event {
                Event::Hit { shooter, victim, .. } => self.fight.note_hit(shooter, victim, view),
                Event::Signalled { from, signal } => {
                    self.objective.hear(from, signal, view, self.around.belt())
                }
                _ => {}
            }
        }
    }

    fn retreat(&mut self, view: &View) -> Option<Course> {
        let health = view.own.health / view.own.full;
        self.retreating = health < if self.retreating { RETURN_ABOVE } else { RETREAT_BELOW };
        let here = view.own.body.position;
        let regenerators =
            view.points.iter().filter(|point| self.retreating && point.id.kind() == PointKind::Regenerator);
        let nearest = regenerators
            .map(|point| point.position - here)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        Some(Course::arrive(nearest, PointKind::Regenerator.radius() * 0.6, &view.own.body))
    }
}
