//! What a creature does: it wanders near where it appeared, and flees or hunts by its temper.

use std::f32::consts::TAU;

use beltfire_world::Draw;
use beltfire_world::planet::flat;
use glam::{Vec2, Vec3};

use super::{EYES, HEIGHT, Species, Temper};
use crate::{Axis, Body, Command, Direction, Rules, TICK_RATE, Tick, Weapon};

/// It wanders so far from home, and gives up a chase so far from it, in metres.
const ROAM: f32 = 22.0;
const LEASH: f32 = 110.0;
/// A shy one flees, and a fierce one hunts, whoever is so near.
const NOTICE: [f32; 2] = [13.0, 22.0];
/// It stays afraid or angry for so many ticks.
const MEMORY: i64 = 8 * TICK_RATE;
/// It rears for so many ticks before each attack, which is time to get away.
const WIND_UP: i64 = 30;
const RECOVERY: i64 = 48;

/// The person whom a creature minds most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    /// Its feet.
    pub feet: Vec3,
    /// Whether it has just hurt the creature.
    pub is_attacker: bool,
}

/// One creature's mind.
#[derive(Clone, Debug)]
pub struct Wits {
    species: Species,
    home: Vec3,
    goal: Vec3,
    /// When it next picks somewhere to go.
    restless: Tick,
    roused_until: Tick,
    /// When the attack that it is rearing for lands, or the last one did.
    blow: Tick,
    /// Until when it goes round something, and on which side.
    detour: (Tick, f32),
    was_going: bool,
    draw: Draw,
}

impl Wits {
    /// How many ticks apart it thinks.
    pub const GAP: i64 = 6;
    /// It minds nobody who is further away, in metres.
    pub const SIGHT: f32 = 70.0;

    /// The mind of one that has just appeared with its feet there.
    pub fn new(species: Species, home: Vec3, tick: Tick, draw: Draw) -> Self {
        let long_ago = tick + -MEMORY;
        let (goal, restless, detour) = (home, tick, (long_ago, 1.0));
        Self {
            species,
            home,
            goal,
            restless,
            roused_until: long_ago,
            blow: long_ago,
            detour,
            was_going: false,
            draw,
        }
    }

    /// Its kind.
    pub fn species(&self) -> Species {
        self.species
    }

    /// The controls until its next thought. It keeps out of the places that `is_barred`.
    pub fn think(
        &mut self,
        tick: Tick,
        body: &Body,
        threat: Option<Threat>,
        rules: &Rules,
        is_barred: impl Fn(Vec3) -> bool,
    ) -> Command {
        let (feet, temper) = (body.feet(), self.species.temper());
        let notice = match temper {
            Temper::Shy => NOTICE[0],
            Temper::Fierce => NOTICE[1],
            _ => 0.0,
        };
        if threat.is_some_and(|threat| threat.is_attacker || threat.feet.distance(feet) < notice) {
            self.roused_until = tick + MEMORY;
        }
        let is_hunter = matches!(temper, Temper::Fierce | Temper::Proud);
        let is_roused = tick < self.roused_until && (!is_hunter || feet.distance(self.home) < LEASH);
        let (way, pace) = match threat.filter(|_| is_roused) {
            Some(threat) if is_hunter => match self.attack(tick, body, threat.feet, rules) {
                Some(command) => return command,
                None => (flat(threat.feet - feet), self.species.pace()),
            },
            Some(threat) => {
                (self.home, self.goal) = (feet, feet);
                (flat(feet - threat.feet), self.species.pace())
            }
            None => self.wander(tick, feet),
        };
        self.go(tick, body, (way.normalize_or_zero(), pace), is_barred)
    }

    /// It stands still to rear and to strike, if its prey is near enough.
    fn attack(&mut self, tick: Tick, body: &Body, prey: Vec3, rules: &Rules) -> Option<Command> {
        let weapon = self.species.weapon();
        let reach = weapon.gun(rules).range * if weapon == Weapon::Melee { 0.7 } else { 0.8 };
        let is_near = prey.distance(body.feet()) < reach;
        if is_near && tick - self.blow > RECOVERY {
            self.blow = tick + WIND_UP;
        }
        let eyes = body.position.place() + Vec3::Y * EYES;
        let aim = Direction::new(prey + Vec3::Y * (HEIGHT / 2.0) - eyes);
        let fire = (0..Self::GAP).contains(&(tick - self.blow));
        self.was_going = false;
        (is_near || tick < self.blow + Self::GAP).then(|| Command { aim, fire, ..Command::default() })
    }

    fn wander(&mut self, tick: Tick, feet: Vec3) -> (Vec2, f32) {
        if tick >= self.restless {
            let (sin, cos) = libm::sincosf(self.draw.between(0.0, TAU));
            self.goal = self.home + Vec3::new(cos, 0.0, sin) * self.draw.between(4.0, ROAM);
            self.restless = tick + Tick::count(self.draw.between(7.0, 18.0));
        }
        let way = flat(self.goal - feet);
        if way.length() < 1.0 { (Vec2::ZERO, 0.0) } else { (way, 0.2f32.min(self.species.pace())) }
    }

    fn go(
        &mut self,
        tick: Tick,
        body: &Body,
        (way, pace): (Vec2, f32),
        is_barred: impl Fn(Vec3) -> bool,
    ) -> Command {
        if self.was_going && flat(body.velocity).length() < 0.4 && tick >= self.detour.0 {
            self.detour = (tick + TICK_RATE, [-1.0, 1.0][self.draw.below(2)]);
        }
        let (side, lift) = (way.perp() * self.detour.1, |way: Vec2| Vec3::new(way.x, 0.0, way.y));
        let ways = [way, side, -side, -way].into_iter().skip((tick < self.detour.0).into());
        let is_inside = is_barred(body.feet());
        let open = ways
            .map(lift)
            .find(|&way| way != Vec3::ZERO && (is_inside || !is_barred(body.feet() + way * 3.0)));
        self.was_going = open.is_some();
        let Some(open) = open else { return Command::default() };
        // It turns in a few thoughts, and a little off the axis keeps the aim from being the idle one.
        let ahead = body.forward().with_y(0.0).normalize_or(open).lerp(open, 0.55).normalize_or(open);
        Command {
            aim: Direction::new(ahead + Vec3::Y * 1e-3),
            thrust: Axis::new(pace),
            boost: true,
            ..Command::default()
        }
    }
}
