//! A bot in the belt war: it takes and holds points with its party, and fights whoever is in the way.

mod fight;
mod navigate;
mod objective;
mod quartermaster;

mod rove;
mod travel;

use beltfire_game::belt::spawn_site;
use beltfire_game::view::Event;
use beltfire_game::{Command, Direction, Life, Request, Rules, View};
use beltfire_world::Draw;
use beltfire_world::belt::{Belt, PointKind, Surroundings};
use fight::Fight;
use navigate::Course;
use objective::Objective;
use quartermaster::Quartermaster;

use rove::Rove;
use travel::Travel;

use crate::{Decision, Goal, Skill};

/// A bot makes for a regenerator below this share of its health, and stays until above the second.
const RETREAT_BELOW: f32 = 0.45;
const RETURN_ABOVE: f32 = 0.95;

#[derive(Debug)]
pub(crate) struct Soldier {
    pub(crate) goal: Goal,
    rove: Rove,
    rules: Rules,
    around: Surroundings,
    draw: Draw,
    objective: Objective,
    fight: Fight,
    quartermaster: Quartermaster,
    travel: Travel,
    retreating: bool,
    life: Life,
    pub(crate) events_seen: u64,
}

impl Soldier {
    pub(crate) fn new(skill: Skill, seed: u64, rules: &Rules, belt: &Belt) -> Self {
        let mut draw = Draw::new(&[seed]);
        Self {
            goal: Goal::default(),
            rove: Rove::default(),
            rules: rules.clone(),
            around: Surroundings::new(belt),
            quartermaster: Quartermaster::new(&mut draw),
            travel: Travel::default(),
            draw,
            objective: Objective::default(),
            fight: Fight::new(skill),
            retreating: false,
            life: Life::default(),
            events_seen: 0,
        }
    }

    pub(crate) fn think(&mut self, view: &View) -> Decision {
        self.notice(view);
        let mut requests = Vec::from_iter(self.quartermaster.review(view, &mut self.draw));
        if let Some(wreck) = view.own.wreck {
            // It comes back near its party.
            let (belt, goal) =
                (self.around.belt(), view.party.mates.first().map_or(wreck.position, |mate| mate.position));
            let base = spawn_site(view.own.player, view.own.life, &self.rules, belt).position;
            if self.goal == Goal::Points {
                requests.extend(self.travel.respawn(view, goal, base, belt));
            }
            return Decision { requests, ..Decision::default() };
        }
        self.around.follow(view.own.body.position);
        let (errand, focus) = if self.goal == Goal::Points {
            let signal = self.objective.review(view, &self.rules, self.around.belt(), &mut self.draw);
            requests.extend(signal.map(Request::Signal));
            requests.extend(self.objective.goal().and_then(|goal| self.travel.fly(view, goal)));
            (self.retreat(view).unwrap_or_else(|| self.objective.course(view)), self.objective.post(view))
        } else {
            self.retreating = false;
            let belt = self.around.belt();
            let post = (self.goal == Goal::Centre).then(|| rove::centre(belt));
            (self.rove.course(self.goal, view, belt, &mut self.draw), post)
        };

        let mut command = Command::default();
        command.aim = Direction::new(view.own.body.forward());
        let attack = self.fight.engage(&mut command, view, focus, &self.rules, &self.around, &mut self.draw);
        attack.filter(|_| !self.retreating).unwrap_or(errand).fly(&mut command, &view.own.body, &self.around);
        self.fight.dodge(&mut command, view, &self.rules, &mut self.draw);
        Decision { command, requests }
    }

    fn notice(&mut self, view: &View) {
        if view.own.life != self.life {
            self.life = view.own.life;
            self.fight = Fight::new(self.fight.skill());
            // A teleport is on the way to the objective.
            if view.own.invulnerable {
                self.objective.start_over();
            }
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
