//! A bullet's whole flight, which follows from its launch and the world.
//!
//! In a belt and on a planet it is one straight line. In a cavern the bullet follows its weapon's shape, a line or a corkscrew, in short
//! straight pieces, and each wall that it meets mirrors the rest. Distances are metres along the shape's axis, so they
//! grow evenly with time.

use std::f32::consts::TAU;

use beltfire_world::cavern::Cavern;
use beltfire_world::{Position, World, sweep_sphere};
use glam::Vec3;

use crate::{Class, Launch, Rules, Weapon};

/// A bullet expires at this bounce, if it has not by its range.
const MAX_BOUNCES: u8 = 48;
/// Metres along the axis for one turn of a corkscrew, and for one of its pieces.
const PITCH: f32 = 36.0;
const PIECE: f32 = 3.0;

/// The start of a straight piece.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bend {
    metres: f32,
    position: Position,
    /// −1 for each of the world's axes that walls have turned the bullet back along.
    mirror: Vec3,
    bounces: u8,
    bounced: f32,
}

/// A bullet at one place in its flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// Where it is.
    pub position: Position,
    /// The unit vector along which it is moving.
    pub direction: Vec3,
    /// The same without a corkscrew's twist.
    pub axis: Vec3,
    /// How often it has bounced.
    pub bounces: u8,
    /// Metres since the last bounce, or since the muzzle.
    pub straight: f32,
}

/// The flight of one shot.
#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    /// What it follows from, with the reach that it really has.
    pub launch: Launch,
    direction: Vec3,
    /// Empty for a straight line. The last is where the flight ends.
    bends: Vec<Bend>,
}

impl Trajectory {
    /// The flight of any launch, even one that the rules could not have made.
    pub fn new(launch: Launch, rules: &Rules, world: &World) -> Self {
        let mut path = Self { launch, direction: launch.direction.vector(), bends: Vec::new() };
        if let Some(cavern) = world.cavern() {
            path.launch.reach =
                path.trace(cavern, f32::from(launch.reach).min(launch.weapon.gun(rules).range)) as u16;
        }
        path
    }

    /// Where the bullet is after so many metres.
    #[inline]
    pub fn point_at(&self, metres: f32) -> Position {
        match self.piece_at(metres) {
            Some([from, to]) => from.position + (to.position - from.position) * share(from, to, metres),
            None => self.launch.origin + self.direction * metres,
        }
    }

    /// How the bullet is flying after so many metres.
    pub fn at(&self, metres: f32) -> Passage {
        let (position, axis) = (self.point_at(metres), self.direction);
        let Some([from, to]) = self.piece_at(metres) else {
            return Passage { position, direction: axis, axis, bounces: 0, straight: metres };
        };
        let (axis, straight) = (axis * from.mirror, metres - from.bounced);
        let direction = (to.position - from.position).normalize_or(axis);
        Passage { position, direction, axis, bounces: from.bounces, straight }
    }

    /// Whether the bullet hits a ship that moves straight through `path` while the bullet ages through `ages`
    /// (seconds). Gives the metres that the bullet has flown by then.
    pub fn strikes(&self, ages: [f32; 2], path: [Position; 2], class: Class, rules: &Rules) -> Option<f32> {
        let [start, end] = ages.map(|age| age * self.launch.speed(rules));
        let (radius, moved) = (self.launch.hit_radius(class, rules), path[1] - path[0]);
        let metres = if self.bends.is_empty() {
            let to_ship = (path[0] - self.launch.origin) - self.direction * start;
            // A person is taller than it is wide.
            let is_person = rules.planets.is_some() && class == Class::Fighter;
            let squash = Vec3::ONE.with_y(if is_person { radius / (radius + 0.45) } else { 1.0 });
            start
                + (end - start)
                    * sweep_sphere(
                        to_ship * squash,
                        (self.direction * (end - start) - moved) * squash,
                        radius,
                    )?
        } else {
            let apart = |metres: f32| {
                (path[0] - self.point_at(metres)) + moved * ((metres - start) / (end - start).max(1e-6))
            };
            let later = &self.bends[self.bends.partition_point(|bend| bend.metres <= start)..];
            let turns = later.iter().map(|bend| bend.metres).take_while(|&metres| metres < end);
            let mut from = start;
            turns.chain([end]).find_map(|to| {
                let from = std::mem::replace(&mut from, to);
                Some(from + (to - from) * sweep_sphere(apart(from), apart(from) - apart(to), radius)?)
            })?
        };
        (metres < f32::from(self.launch.reach)).then_some(metres)
    }

    /// Ends the flight where it comes nearest to a place, such as that of a hit.
    pub fn end_at(&mut self, place: Position) {
        let miss = |&metres: &u16| (self.point_at(metres.into()).distance(place) * 16.0) as u32;
        self.launch.reach = match self.bends.is_empty() {
            true => self.launch.reach.min(self.launch.origin.distance(place) as u16),
            false => (0..=self.launch.reach).min_by_key(miss).unwrap_or(0),
        };
    }

    #[inline]
    fn piece_at(&self, metres: f32) -> Option<[&Bend; 2]> {
        let last = self.bends.len().checked_sub(1)?;
        let next = self.bends.partition_point(|bend| bend.metres <= metres).min(last);
        Some([&self.bends[next.saturating_sub(1)], &self.bends[next]])
    }

    /// Finds the bends of a flight of up to that length, and gives its real length.
    fn trace(&mut self, cavern: &Cavern, length: f32) -> f32 {
        let mut bend =
            Bend { metres: 0.0, position: self.launch.origin, mirror: Vec3::ONE, bounces: 0, bounced: 0.0 };
        self.bends.push(bend);
        while bend.metres < length && bend.bounces < MAX_BOUNCES {
            let end = if self.launch.weapon == Weapon::Corkscrew {
                length.min(bend.metres + PIECE)
            } else {
                length
            };
            let motion = (self.shape(end) - self.shape(bend.metres)) * bend.mirror;
            if let Some(contact) = cavern.sweep(bend.position, motion, 0.0) {
                bend.position += motion * contact.fraction;
                bend.metres += (end - bend.metres) * contact.fraction;
                bend.mirror *= Vec3::ONE - 2.0 * contact.normal.abs();
                (bend.bounces, bend.bounced) = (bend.bounces + 1, bend.metres);
            } else {
                (bend.position, bend.metres) = (bend.position + motion, end);
            }
            self.bends.push(bend);
        }
        bend.metres
    }

    /// From the muzzle to where the bullet would be with no walls. A corkscrew widens, so it is for close fights.
    fn shape(&self, metres: f32) -> Vec3 {
        if self.launch.weapon != Weapon::Corkscrew {
            return self.direction * metres;
        }
        let (across, other) = self.direction.any_orthonormal_pair();
        // Each shot starts at another angle, so that a burst fills the tube.
        let start = self.launch.tick.0.rem_euclid(37) as f32 / 37.0;
        let (sin, cos) = libm::sincosf((start + metres / PITCH) * TAU);
        self.direction * metres + (across * cos + other * sin) * (0.25 * metres).min(2.5 + 0.045 * metres)
    }
}

fn share(from: &Bend, to: &Bend, metres: f32) -> f32 {
    ((metres - from.metres) / (to.metres - from.metres).max(1e-6)).clamp(0.0, 1.0)
}
