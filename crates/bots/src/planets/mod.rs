//! A colonist: it follows the opening chain as far as the belt, where it never goes, and then lives as the whim takes it.
//!
//! A bot is made anew on each planet, so all that matters for long is read from the dossier.

mod errands;
mod fight;
mod house;
mod legs;
mod pack;
mod town;
mod whims;

use beltfire_game::planets::{Action, Destination, Dossier, LootId, Tuning};
use beltfire_game::{Axis, Command, Direction, Request, Rules, View};
use beltfire_world::Draw;
use beltfire_world::planet::{Land, Planet, PropId, flat};
use fight::Fight;
use glam::{Vec2, Vec3};
use legs::Legs;
use whims::Whim;

use crate::{Decision, Skill, THINK_SECONDS};

/// The seconds between two requests: enough for a load, and for the last one's answer.
const PACE: f32 = Action::GATHER_SECONDS + 0.05;
/// How many things it remembers that it could not get to.
const GRUDGES: usize = 16;

/// What a bot has before it in one thought.
#[derive(Clone, Copy)]
struct Scene<'a> {
    view: &'a View,
    dossier: &'a Dossier,
    planet: &'a Planet,
    feet: Vec3,
}

/// Somewhere to go, and what to ask for there.
struct Errand {
    to: Vec3,
    within: f32,
    request: Option<Request>,
    /// Whether it is the last of its whim.
    is_last: bool,
}

impl Errand {
    fn go(to: Vec3, within: f32) -> Self {
        Self { to, within, request: None, is_last: false }
    }

    fn then(self, action: Action) -> Self {
        Self { request: Some(Request::Act(action)), ..self }
    }

    fn last(self) -> Self {
        Self { is_last: true, ..self }
    }
}

/// Something that a bot goes for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Object {
    Prop(PropId),
    Loot(LootId),
}

#[derive(Debug)]
pub(crate) struct Colonist {
    tuning: Tuning,
    land: Land,
    draw: Draw,
    legs: Legs,
    fight: Fight,
    whim: Option<Whim>,
    /// The seconds left for the whim, and until the next request.
    patience: f32,
    wait: f32,
    prop: Option<PropId>,
    /// What this thought's errand is for.
    object: Option<Object>,
    grudges: Vec<Object>,
    /// Where it is wandering to, for want of what it seeks.
    stroll: Option<Vec3>,
    /// How many calls it has paid in town since it landed.
    calls: usize,
}

impl Colonist {
    pub(crate) fn new(skill: Skill, seed: u64, rules: &Rules, planet: &Planet) -> Self {
        Self {
            tuning: rules.planets.unwrap_or_default(),
            land: Land::new(planet),
            draw: Draw::new(&[seed, planet.id().index() as u64]),
            legs: Legs::default(),
            fight: Fight::new(skill),
            whim: None,
            patience: 0.0,
            wait: PACE,
            prop: None,
            object: None,
            grudges: Vec::new(),
            stroll: None,
            calls: 0,
        }
    }

    pub(crate) fn think(&mut self, view: &View) -> Decision {
        self.fight.notice(view);
        let Some(dossier) = view.dossier.as_deref().filter(|_| view.own.wreck.is_none()) else {
            return Decision::default();
        };
        self.land.furnish(&view.scenery.buildings);
        (self.wait, self.patience, self.object) =
            (self.wait - THINK_SECONDS, self.patience - THINK_SECONDS, None);
        let planet = self.land.planet().clone();
        let scene = Scene { view, dossier, planet: &planet, feet: view.own.body.feet() };

        let errand =
            self.fight.defend(scene).or_else(|| self.scavenge(scene)).unwrap_or_else(|| self.plan(scene));
        let has_arrived = flat(errand.to - scene.feet).length() <= errand.within;
        let mut command = Command::default();
        let way = match has_arrived {
            true => self.legs.rest(),
            false => self.legs.steer(&mut command, &mut self.land, scene.feet, errand.to, &mut self.draw),
        };
        let ahead = if has_arrived { flat(errand.to - scene.feet) } else { way };
        let aim = self.fight.shoot(&mut command, scene, &self.land, &mut self.draw);
        // A little off the level keeps the aim from being the idle one.
        let aim = aim.unwrap_or(Direction::new(Vec3::new(ahead.x, -0.05 * ahead.length(), ahead.y)));
        let facing = flat(aim.vector()).normalize_or(Vec2::NEG_Y);
        (command.thrust, command.strafe) = (Axis::new(way.dot(facing)), Axis::new(way.dot(facing.perp())));
        // A gun does not recharge at a run.
        let is_spent = self.fight.has_target() && view.own.energy < 40.0;
        (command.aim, command.boost) =
            (aim, !has_arrived && !is_spent && flat(errand.to - scene.feet).length() > 6.0);

        let request = if self.wait > 0.0 {
            None
        } else if self.legs.is_lost() {
            self.give_up(scene)
        } else if let Some(chore) = pack::chore(scene) {
            Some(Request::Act(chore))
        } else {
            self.whim.take_if(|_| has_arrived && errand.is_last);
            errand.request.filter(|_| has_arrived)
        };
        if request.is_some() {
            self.wait = PACE;
        }
        Decision { command, requests: request.into_iter().collect() }
    }

    /// Forgets what it could not get to. One that has been walled in asks to be fetched.
    fn give_up(&mut self, scene: Scene<'_>) -> Option<Request> {
        self.fight.give_up();
        self.grudges.extend(self.object);
        self.grudges.drain(..self.grudges.len().saturating_sub(GRUDGES));
        (self.legs, self.whim, self.prop, self.stroll) = (Legs::default(), None, None, None);
        let site = scene.planet.site_at(scene.feet)?;
        scene.view.scenery.buildings.get(&site.tile)?;
        Some(Request::Travel(Destination::Planet(scene.planet.id())))
    }
}
