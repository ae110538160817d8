//! What there is to draw. Every position is relative to the camera.

use glam::{Quat, Vec3};

use crate::Camera;

/// Red, green and blue as a display shows them, each from 0 to 1.
pub type Colour = Vec3;

/// One frame's worth of things to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// The eye, which is at the origin.
    pub camera: Camera,
    /// Seconds, for animation, which repeats every [`Scene::PERIOD`].
    pub time: f32,
    /// The distance by which asteroids have faded away. Give every one whose centre is nearer.
    pub sight: f32,
    /// Star dust.
    pub dust: Dust,
    /// Asteroids, in any order, visible or not.
    pub rocks: Vec<Rock>,
    /// Ships.
    pub ships: Vec<Ship>,
    /// Gunfire.
    pub bolts: Vec<Bolt>,
    /// Pieces of engine trail.
    pub trails: Vec<Trail>,
    /// Places to capture.
    pub beacons: Vec<Beacon>,
    /// Places to heal.
    pub bubbles: Vec<Bubble>,
    /// Explosions and sparks.
    pub blasts: Vec<Blast>,
}

impl Scene {
    /// Seconds after which [`Scene::time`] may wrap to zero without a jump.
    pub const PERIOD: f32 = 100.0 * std::f32::consts::TAU;

    /// Empties every list, keeping its memory.
    pub fn clear(&mut self) {
        self.rocks.clear();
        self.ships.clear();
        self.bolts.clear();
        self.trails.clear();
        self.beacons.clear();
        self.bubbles.clear();
        self.blasts.clear();
    }
}

/// Motes that hang still in space, and so show how the camera moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dust {
    /// The camera's place in the world, modulo [`Dust::PERIOD`].
    pub offset: Vec3,
    /// The camera's velocity, which draws motes out into streaks.
    pub velocity: Vec3,
}

impl Dust {
    /// Metres after which the pattern repeats along each axis.
    pub const PERIOD: f32 = 256.0;
}

/// An asteroid.
#[derive(Clone, Copy, Debug)]
pub struct Rock {
    /// Its centre.
    pub position: Vec3,
    /// The sphere that its surface stays close to.
    pub radius: f32,
    /// How it is turned.
    pub orientation: Quat,
    /// Picks its shape and tint.
    pub seed: u32,
}

/// A fighter, about 12 m long and wide.
#[derive(Clone, Copy, Debug)]
pub struct Ship {
    /// Its centre.
    pub position: Vec3,
    /// How it is turned; the nose is at -Z.
    pub orientation: Quat,
    /// The colour of its stripes and engines.
    pub colour: Colour,
    /// The engines' flame: 0 idle, 1 full thrust, 2 boost.
    pub thrust: f32,
    /// The strength of the shimmer around it, from 0 to 1.
    pub shield: f32,
}

/// A projectile.
#[derive(Clone, Copy, Debug)]
pub struct Bolt {
    /// Its bright front end.
    pub head: Vec3,
    /// Where it fades out.
    pub tail: Vec3,
    /// The colour around its white core.
    pub colour: Colour,
}

/// A straight piece of a ribbon.
#[derive(Clone, Copy, Debug)]
pub struct Trail {
    /// Its two ends.
    pub ends: [Vec3; 2],
    /// Its brightness at each end, from 0 to 1.
    pub strength: [f32; 2],
    /// Its colour.
    pub colour: Colour,
}

/// A station at the centre of a marked sphere.
#[derive(Clone, Copy, Debug)]
pub struct Beacon {
    /// Its centre.
    pub position: Vec3,
    /// The radius of the sphere.
    pub radius: f32,
    /// The colour of its lights.
    pub colour: Colour,
    /// The share of its ring, from 0 to 1, that is lit in `progress_colour`.
    pub progress: f32,
    /// The colour that is taking over.
    pub progress_colour: Colour,
}

/// A glowing sphere.
#[derive(Clone, Copy, Debug)]
pub struct Bubble {
    /// Its centre.
    pub position: Vec3,
    /// Its radius.
    pub radius: f32,
    /// Its colour.
    pub colour: Colour,
}

/// An explosion at one moment of its life.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    /// Its centre.
    pub position: Vec3,
    /// The radius of its fireball. Sparks fly further.
    pub radius: f32,
    /// How far through its life it is, from 0 to 1.
    pub age: f32,
    /// Picks the directions of its sparks.
    pub seed: u32,
}
