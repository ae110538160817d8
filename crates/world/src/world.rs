//! Any kind of world, for what plays the same in all.

use glam::Vec3;

use crate::Position;
use crate::belt::{Belt, PointId, Surroundings};
use crate::cavern::Cavern;
use crate::planet::{Buildings, Land, Planet};

/// Where a match is played. Clones are cheap, and two are equal if they follow from the same numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum World {
    /// Among asteroids.
    Belt(Belt),
    /// Inside one.
    Cavern(Cavern),
    /// On foot.
    Planet(Planet),
}

impl World {
    /// The belt, if it is one.
    pub fn belt(&self) -> Option<&Belt> {
        if let Self::Belt(belt) = self { Some(belt) } else { None }
    }

    /// The cavern, if it is one.
    pub fn cavern(&self) -> Option<&Cavern> {
        if let Self::Cavern(cavern) = self { Some(cavern) } else { None }
    }

    /// The planet, if it is one.
    pub fn planet(&self) -> Option<&Planet> {
        if let Self::Planet(planet) = self { Some(planet) } else { None }
    }

    /// The seed that it follows from.
    pub fn seed(&self) -> u64 {
        match self {
            Self::Belt(belt) => belt.seed(),
            Self::Cavern(cavern) => cavern.seed(),
            Self::Planet(planet) => planet.seed(),
        }
    }

    /// How many upgrade points it has.
    pub fn upgrade_points(&self) -> u32 {
        self.belt().map_or(0, Belt::upgrade_points)
    }

    /// Whether a wall stands between two places. Asteroids hide nothing.
    #[inline]
    pub fn hides(&self, from: Position, to: Position) -> bool {
        self.cavern().is_some_and(|cavern| !cavern.sees(from, to))
    }
}

impl From<Belt> for World {
    fn from(belt: Belt) -> Self {
        Self::Belt(belt)
    }
}

impl From<Cavern> for World {
    fn from(cavern: Cavern) -> Self {
        Self::Cavern(cavern)
    }
}

impl From<Planet> for World {
    fn from(planet: Planet) -> Self {
        Self::Planet(planet)
    }
}

/// Where a moving sphere first touches something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// How much of the motion is done by then, from 0 to 1.
    pub fraction: f32,
    /// The unit vector out of the surface.
    pub normal: Vec3,
}

/// One viewer's part of a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Vicinity {
    /// The cells of a belt that are around it.
    Belt(Surroundings),
    /// A whole cavern.
    Cavern(Cavern),
    /// A planet, with the buildings that the viewer knows of.
    Planet(Land),
}

impl Vicinity {
    /// One that has followed no viewer yet.
    pub fn new(world: &World) -> Self {
        match world {
            World::Belt(belt) => Self::Belt(Surroundings::new(belt)),
            World::Cavern(cavern) => Self::Cavern(cavern.clone()),
            World::Planet(planet) => Self::Planet(Land::new(planet)),
        }
    }

    /// The memory that the next tick's flight will read, beyond this value's own, for a caller to fetch early.
    #[inline]
    pub fn working_set(&self) -> &[impl Sized + use<>] {
        if let Self::Belt(around) = self { around.close() } else { &[] }
    }

    /// Keeps what can be seen from `viewer` at hand.
    #[inline]
    pub fn follow(&mut self, viewer: Position) {
        if let Self::Belt(around) = self {
            around.follow(viewer);
        }
    }

    /// Replaces the buildings, if it is on a planet.
    #[inline]
    pub fn furnish(&mut self, buildings: &Buildings) {
        if let Self::Planet(land) = self {
            land.furnish(buildings);
        }
    }

    /// The belt's point that a ship at this position is inside.
    pub fn point_at(&self, position: Position) -> Option<PointId> {
        if let Self::Belt(around) = self { around.point_at(position) } else { None }
    }

    /// The first thing that a sphere touches on a straight move. On a planet it counts as a point.
    #[inline]
    pub fn sweep(&self, from: Position, motion: Vec3, radius: f32) -> Option<Contact> {
        match self {
            Self::Belt(around) => around.sweep(from, motion, radius).map(|impact| Contact {
                fraction: impact.fraction,
                normal: (from + motion * impact.fraction - impact.asteroid.position).normalize_or(Vec3::Y),
            }),
            Self::Cavern(cavern) => cavern.sweep(from, motion, radius),
            Self::Planet(land) => land
                .trace(from.place(), motion)
                .map(|touch| Contact { fraction: touch.fraction, normal: touch.normal }),
        }
    }
}
