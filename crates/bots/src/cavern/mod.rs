//! A bot in a cavern: it searches the maze, fights what it sees, and goes after what it has lost sight of.

mod bank;
mod dodge;
mod guns;
mod hunt;
mod quarry;

use beltfire_game::cavern::{Challenge, Vote};
use beltfire_game::{Axis, Body, Class, Command, Life, Moment, Request, Rules, Skill, View, aim};
use beltfire_world::cavern::Cavern;
use beltfire_world::{Draw, Position};
use dodge::Dodge;
use glam::Vec3;
use guns::Guns;
use hunt::Hunt;
use quarry::{Quarry, Senses};

use crate::{Decision, THINK_SECONDS};

/// A bot fights from between these distances, in metres.
const RANGE: (f32, f32) = (45.0, 110.0);
/// It weaves to one side for a time in this range, in seconds.
const WEAVE: (f32, f32) = (0.4, 1.1);

/// It sees within about 70° of its nose, and hears engines within so many metres.
const FIELD: f32 = 0.35;
const EARSHOT: f32 = 60.0;

/// What a bot knows at one thought, beyond its memory.
#[derive(Clone, Copy)]
struct Scene<'a> {
    view: &'a View,
    rules: &'a Rules,
    cavern: &'a Cavern,
    skill: Skill,
}

impl Scene<'_> {
    /// Whether no wall hides a place.
    fn sees(&self, place: Position) -> bool {
        self.cavern.sees(self.view.own.body.position, place)
    }

    /// Whether the bot would notice a ship there that it knew nothing of, if no wall hid it.
    fn heeds(&self, place: Position) -> bool {
        let body = &self.view.own.body;
        let (toward, distance) = (place - body.position).normalize_and_length();
        toward.dot(body.forward()) > FIELD || distance < EARSHOT
    }
}

#[derive(Debug)]
pub(crate) struct Duellist {
    rules: Rules,
    cavern: Cavern,
    skill: Skill,
    draw: Draw,
    /// What it flies in a free-for-all. A duel is between Manticores.
    class: Class,
    life: Option<Life>,
    senses: Senses,
    hunt: Hunt,
    guns: Guns,
    dodge: Dodge,
    /// Which way it is weaving, and for how many more seconds.
    weave: (Vec3, f32),
    asked: Moment,
}

impl Duellist {
    pub(crate) fn new(skill: Skill, seed: u64, rules: &Rules, cavern: &Cavern) -> Self {
        let mut draw = Draw::new(&[seed, cavern.seed()]);
        let class =
            [Class::Scout, Class::Fighter, Class::Fighter, Class::Gunship][Draw::new(&[seed]).below(4)];
        let (life, senses, guns, dodge, weave, asked) = Default::default();
        let (rules, hunt) = (rules.clone(), Hunt::new(cavern, &mut draw));
        Self {
            rules,
            cavern: cavern.clone(),
            skill,
            draw,
            class,
            life,
            senses,
            hunt,
            guns,
            dodge,
            weave,
            asked,
        }
    }

    pub(crate) fn think(&mut self, view: &View) -> Decision {
        let requests = Vec::from_iter(self.errand(view));
        if self.life.replace(view.own.life) != Some(view.own.life) {
            self.senses.forget();
        }
        let is_on =
            view.bout.as_ref().is_some_and(|bout| bout.verdict.is_none() && view.now.tick() >= bout.starts);
        let command = if is_on && view.own.wreck.is_none() { self.fly(view) } else { Command::default() };
        Decision { command, requests }
    }

    /// It asks for one thing a second at most, and again if that was not done.
    fn errand(&mut self, view: &View) -> Option<Request> {
        let request = match (&view.bout, view.hall.as_ref().and_then(|hall| hall.search)) {
            (None, None) => Request::Enter(Challenge::Rated),
            (None, Some(search)) => Request::Enter(Challenge::Bot(search.offer?)),
            (Some(bout), _) if bout.verdict.is_some() => {
                bout.entrant(view.own.player)?.vote.is_none().then_some(Request::Vote(Vote::Either))?
            }
            (Some(bout), _) => {
                let mut outfit = view.own.next_outfit;
                outfit.class = if bout.entrants.len() > 2 { self.class } else { Class::Fighter };
                (outfit != view.own.next_outfit).then_some(Request::Refit(outfit))?
            }
        };
        (view.now.seconds_since(self.asked).abs() >= 1.0).then(|| {
            self.asked = view.now;
            request
        })
    }

    fn fly(&mut self, view: &View) -> Command {
        let scene = Scene { view, rules: &self.rules, cavern: &self.cavern, skill: self.skill };
        let (body, mut command) = (&view.own.body, Command::default());
        let quarry = self.senses.follow(scene);
        let way = self.hunt.way(scene, quarry.map(|quarry| quarry.expected(scene)), &mut self.draw);
        let aimed = quarry.and_then(|quarry| self.guns.work(&mut command, scene, &quarry, &mut self.draw));
        let thrust = match quarry.filter(|quarry| quarry.is_engaged(scene)) {
            Some(quarry) => circle(&mut self.weave, scene, &quarry, &mut self.draw),
            // Thrust that is left over from the way itself goes to cancelling drift.
            None => (way * 2.0 - body.velocity / self.rules.cruise_speed).normalize_or_zero(),
        };
        let local = body.attitude.conjugate() * self.dodge.around_bolts(scene, thrust);
        [command.strafe, command.lift, command.thrust] = [local.x, local.y, -local.z].map(Axis::new);
        aim::steer(&mut command, body.attitude, aimed.unwrap_or(way));
        command
    }
}

/// The thrust that keeps its distance from an enemy, and weaves from side to side. A better bot weaves harder.
fn circle((side, left): &mut (Vec3, f32), scene: Scene<'_>, quarry: &Quarry, draw: &mut Draw) -> Vec3 {
    let here = scene.view.own.body.position;
    let (toward, distance) = (quarry.position - here).normalize_and_length();
    let is_clear = |side: Vec3| {
        scene.cavern.sweep(here, side * 5.0, Body::RADIUS).is_none()
            && scene.cavern.sees(here + side * 8.0, quarry.position)
    };
    *left -= THINK_SECONDS;
    if *left <= 0.0 || !is_clear(*side) {
        let tries = (0..6).map(|_| draw.direction().reject_from_normalized(toward).normalize_or_zero());
        *side = { tries }.find(|&side| is_clear(side)).unwrap_or_default();
        *left = draw.between(WEAVE.0, WEAVE.1);
    }
    let closing = ((distance - distance.clamp(RANGE.0, RANGE.1)) / 30.0).clamp(-0.8, 0.8);
    (toward * closing + *side * [0.25, 0.6, 1.0][scene.skill as usize]).clamp_length_max(1.0)
}
