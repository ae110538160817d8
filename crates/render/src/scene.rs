//! What there is to draw. Every position is relative to the camera.

use glam::{Quat, Vec3};

use crate::camera::NEAR;
use crate::land::Land;
use crate::{Camera, Cave};

/// Red, green and blue as a display shows them, each from 0 to 1.
pub type Colour = Vec3;

/// A display's colour as an amount of light.
pub(crate) fn linear(colour: Colour) -> Vec3 {
    colour * colour
}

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
    /// How strongly speed blurs the picture outward from its middle, from 0 to 1.
    pub blur: f32,
    /// Star dust.
    pub dust: Dust,
    /// The tunnels that the camera is in, if it is not in the belt.
    pub cave: Option<Cave>,
    /// The planet that the camera is on, if it is on one.
    pub land: Option<Land>,
    /// Asteroids, in any order, visible or not.
    pub rocks: Vec<Rock>,
    /// Ships.
    pub ships: Vec<Ship>,
    /// Gunfire.
    pub bolts: Vec<Bolt>,
    /// Places to capture.
    pub beacons: Vec<Beacon>,
    /// Ways out of the belt.
    pub gates: Vec<Gate>,
    /// Places to heal.
    pub bubbles: Vec<Bubble>,
    /// Guns that guard a place.
    pub platforms: Vec<Platform>,
    /// Explosions, sparks and flashes.
    pub blasts: Vec<Blast>,
}

impl Scene {
    /// Seconds after which [`Scene::time`] may wrap to zero without a jump.
    pub const PERIOD: f32 = 100.0 * std::f32::consts::TAU;

    /// Metres from the eye to the near plane.
    pub(crate) fn near(&self) -> f32 {
        if self.land.is_some() { 0.1 } else { NEAR }
    }

    /// Leaves only the sky, keeping the lists' memory.
    pub fn clear(&mut self) {
        self.blur = 0.0;
        self.cave = None;
        self.land = None;
        self.gates.clear();
        self.rocks.clear();
        self.ships.clear();
        self.bolts.clear();
        self.beacons.clear();
        self.bubbles.clear();
        self.platforms.clear();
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

/// A ship's design. Each is 12 to 15 m long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShipKind {
    /// A dart with one engine, and wings that sweep forward.
    Scout,
    /// Two engines, two fins, and wings that sweep back.
    #[default]
    Fighter,
    /// A slab with four engines, a turret and a cannon on each side.
    Gunship,
    /// Two claws, and a tail that arches over its back.
    Manticore,
}

/// A ship.
#[derive(Clone, Debug, Default)]
pub struct Ship {
    /// Its design.
    pub kind: ShipKind,
    /// Its centre.
    pub position: Vec3,
    /// How it is turned; the nose is at -Z.
    pub orientation: Quat,
    /// The colour of its stripes and engines.
    pub colour: Colour,
    /// The engines' flame: 0 idle, 1 full thrust, 2 boost.
    pub thrust: f32,
    /// The strength of the shimmer all around it, from 0 to 1.
    pub shield: f32,
    /// The latest blow to its shield, while that shows.
    pub hit: Option<Hit>,
    /// The flash of its guns, from 0 to 1.
    pub firing: f32,
    /// How fiercely it burns, from 0 to 1.
    pub burning: f32,
    /// Where it has been, the newest first.
    pub wake: Vec<Joint>,
}

/// A blow to a shield.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The unit direction from the ship's centre to where it struck.
    pub toward: Vec3,
    /// How far through its life the flash is, from 0 to 1.
    pub age: f32,
}

/// A ship as it was a moment ago. Trails and smoke run through these.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// Where it was.
    pub position: Vec3,
    /// How it was turned.
    pub orientation: Quat,
    /// Its [`Ship::thrust`] then.
    pub thrust: f32,
    /// Its [`Ship::burning`] then.
    pub burning: f32,
    /// How far through its life the joint is, from 0 to 1.
    pub age: f32,
    /// Counts up from one joint to the next newer.
    pub serial: u32,
}

/// A projectile's look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoltKind {
    /// A short dash.
    Pulse,
    /// A long needle inside a spiral.
    Lance,
    /// A fat ball that sheds sparks.
    Flak,
    /// A barbed dart, for a bolt that is fast and bounces.
    Ricochet,
    /// A ball with a curling tail, for a slow bolt that flies a helix.
    Corkscrew,
}

/// A projectile.
#[derive(Clone, Copy, Debug)]
pub struct Bolt {
    /// Its look.
    pub kind: BoltKind,
    /// Its bright front end.
    pub head: Vec3,
    /// A unit vector along its flight.
    pub direction: Vec3,
    /// Metres since the muzzle or the last bounce, which its tail does not reach behind.
    pub flown: f32,
    /// The colour around its white core.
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

/// A ring-shaped station, or the mouth of a tunnel into an asteroid.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// Whether it is a station.
    pub is_station: bool,
    /// A station's centre, or the middle of a mouth on its asteroid's sphere.
    pub position: Vec3,
    /// The unit vector along a station's axis, or out of a mouth.
    pub outward: Vec3,
    /// Its radius.
    pub radius: f32,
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

/// A fixed gun, about 20 m across.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// Its centre.
    pub position: Vec3,
    /// The colour of its stripes and beam.
    pub colour: Colour,
    /// Where its beam ends, while it fires.
    pub target: Option<Vec3>,
    /// How fiercely it burns, from 0 to 1.
    pub burning: f32,
}

/// What a [`Blast`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlastKind {
    /// A fireball, a shock wave, six burning fragments and smoke.
    Explosion,
    /// Where a bolt struck.
    Sparks,
    /// Where a ship appeared or vanished.
    Warp,
    /// A wave that spreads from a beacon that has changed hands.
    Capture,
    /// Where a bolt bounced. Its velocity is the way that the bolt left.
    Bounce,
}

impl BlastKind {
    /// The seconds after which nothing is left of it.
    pub fn seconds(self) -> f32 {
        match self {
            Self::Explosion => 7.0,
            Self::Sparks => 0.45,
            Self::Warp => 0.9,
            Self::Capture => 2.0,
            Self::Bounce => 0.35,
        }
    }
}

/// Something sudden, at one moment of its life.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    /// What it is of.
    pub kind: BlastKind,
    /// Where it began.
    pub position: Vec3,
    /// How the thing that caused it was moving.
    pub velocity: Vec3,
    /// That thing's colour.
    pub colour: Colour,
    /// Seconds since it began.
    pub age: f32,
    /// Picks the ways that its parts fly.
    pub seed: u32,
}
