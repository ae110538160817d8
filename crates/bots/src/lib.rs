//! Pilots that turn a view into a command.
//!
//! A bot knows what a person in its seat would: the [`View`], and the world that can be seen from it.

mod belt;
mod cavern;
mod planets;
mod skill;

pub use beltfire_game::Skill;
use beltfire_game::{Command, Request, Rules, View};
use beltfire_world::World;

/// How many ticks apart a bot expects to think. Its command stands in between.
pub const THINK_TICKS: i64 = 6;
const THINK_SECONDS: f32 = THINK_TICKS as f32 * beltfire_game::TICK_SECONDS;

/// What a bot wants after one thought.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The controls until the next thought.
    pub command: Command,
    /// What it asks for.
    pub requests: Vec<Request>,
}

/// Where a bot in a belt goes. It fights whoever it meets on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// To take and hold upgrade points, and to regenerators when it is hurt.
    #[default]
    Points,
    /// To the middle of the war.
    Centre,
    /// From one random place to another.
    Roam,
}

/// One computer pilot.
#[derive(Debug)]
pub struct Bot(Mind);

#[derive(Debug)]
enum Mind {
    Belt(Box<belt::Soldier>),
    Cavern(Box<cavern::Duellist>),
    Planet(Box<planets::Colonist>),
}

impl Bot {
    /// A bot for a match with these rules in this world. The seed fixes all its choices.
    pub fn new(skill: Skill, seed: u64, rules: &Rules, world: &World) -> Self {
        Self(match world {
            World::Belt(belt) => Mind::Belt(Box::new(belt::Soldier::new(skill, seed, rules, belt))),
            World::Planet(planet) => {
                Mind::Planet(Box::new(planets::Colonist::new(skill, seed, rules, planet)))
            }
            World::Cavern(cavern) => {
                Mind::Cavern(Box::new(cavern::Duellist::new(skill, seed, rules, cavern)))
            }
        })
    }

    /// Changes where it goes, if it is in a belt.
    pub fn pursue(&mut self, goal: Goal) {
        if let Mind::Belt(soldier) = &mut self.0 {
            soldier.goal = goal;
        }
    }

    /// The events up to this serial can be [skipped](beltfire_game::view::Skip::events) in its next view.
    pub fn events_seen(&self) -> u64 {
        if let Mind::Belt(soldier) = &self.0 { soldier.events_seen } else { 0 }
    }

    /// Decides what to do for the next [`THINK_TICKS`].
    pub fn think(&mut self, view: &View) -> Decision {
        match &mut self.0 {
            Mind::Belt(soldier) => soldier.think(view),
            Mind::Cavern(duellist) => duellist.think(view),
            Mind::Planet(colonist) => colonist.think(view),
        }
    }
}
