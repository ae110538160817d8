//! People and creatures, and the motions that they share.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec3};

use super::clay::{Clay, moved, posed, v};
use super::palette::ease;
use super::{beasts, person};

/// A weapon in someone's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arms {
    /// A short gun.
    Pistol,
    /// A long gun with a sight.
    Rifle,
    /// A fat gun with a flared muzzle.
    Scattergun,
    /// A sword with a glowing edge.
    Blade,
}

/// Someone of the town.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A hovering robot.
    Steward,
    /// In a turban, under a huge pack.
    Trader,
    /// In a long coat and a peaked cap, with a slate.
    Registrar,
    /// In an apron, with a hammer.
    Smith,
    /// In a cloak and a broad hat, with a staff.
    Ranger,
}

/// A kind of creature. Each has the middle of its bulk 0.9 m above its feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Beast {
    /// Large and long-necked.
    Grazer,
    /// A runner on two legs.
    Strider,
    /// Large and horned.
    Tusker,
    /// On six legs.
    Skitter,
    /// A lean hunter.
    Prowler,
    /// A floating bladder.
    Drifter,
}

/// What a [`Figure`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Body {
    /// Someone in a suit, 1.8 m tall.
    Person {
        /// Picks the suit's colours.
        colours: u8,
        /// What it holds.
        arms: Option<Arms>,
        /// Whether it wears plates.
        is_armoured: bool,
    },
    /// Someone of the town.
    Townsfolk(Role),
    /// A creature.
    Beast(Beast),
}

/// A person or a creature, at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// What it is.
    pub body: Body,
    /// Where its feet are.
    pub feet: Vec3,
    /// The unit direction that it looks in.
    pub gaze: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// The pairs of steps that it has taken. It may wrap at any multiple of 10.
    pub strides: f32,
    /// How far its legs are drawn up for a jump, from 0 to 1.
    pub leap: f32,
    /// How far its gun is raised, from 0 to 1.
    pub aim: f32,
    /// Seconds since it last shot or struck.
    pub attacked: f32,
    /// How brightly it flashes from a hit, from 0 to 1.
    pub hurt: f32,
    /// Seconds since it died, if it has.
    pub died: Option<f32>,
}

impl Figure {
    /// The seconds after which nothing is left of the dead.
    pub const LIES_FOR: f32 = 3.0;
    /// From the feet to a raised gun's muzzle, for someone who looks along -Z.
    pub const MUZZLE: Vec3 = v(0.2, 1.42, -0.95);

    /// One that stands still.
    pub fn new(body: Body, feet: Vec3, gaze: Vec3) -> Self {
        let (velocity, strides, leap, aim, hurt, died) = Default::default();
        Self { body, feet, gaze, velocity, strides, leap, aim, attacked: f32::INFINITY, hurt, died }
    }

    /// The radius of the shadow under it.
    pub(super) fn girth(&self) -> f32 {
        match self.body {
            Body::Beast(Beast::Grazer | Beast::Tusker) => 1.25,
            Body::Beast(_) => 0.65,
            _ => 0.45,
        }
    }
}

/// A figure's motion in its own frame, where it faces -Z.
pub(super) struct Motion<'a> {
    pub(super) figure: &'a Figure,
    /// For what it does while idle.
    pub(super) time: f32,
    pub(super) pitch: f32,
    /// The way that it goes. It is 1 long at a walk, and longer at a run.
    pub(super) going: Vec3,
    /// Whether it is large enough in the picture for its small parts.
    pub(super) is_near: bool,
}

impl Motion<'_> {
    /// From a foot's place of rest to where it is. `tempo` is a multiple of 0.1, and `lag` a share of a stride.
    pub(super) fn step(&self, tempo: f32, lag: f32) -> Vec3 {
        let phase = (self.figure.strides * tempo + lag) * TAU;
        // A foot is highest soon after it leaves the ground behind.
        self.going * phase.sin() + Vec3::Y * ((phase + 0.6).cos() + 0.3).max(0.0) * self.going.length() * 0.5
    }

    /// From 0 up to 1 and back, over the seconds after an attack.
    pub(super) fn lunge(&self, seconds: f32) -> f32 {
        let share = self.figure.attacked / seconds;
        ease(0.0, 0.25, share) * ease(1.0, 0.3, share)
    }

    /// A number of sides, or fewer from afar.
    pub(super) fn sides(&self, near: usize) -> usize {
        if self.is_near { near } else { (near / 2).max(3) }
    }
}

/// The knee or elbow between two ends, for bones of a length, which bends toward a side.
pub(super) fn joint([from, to]: [Vec3; 2], bone: f32, bend: Vec3) -> Vec3 {
    let slack = (bone * bone - from.distance_squared(to) / 4.0).max(0.0).sqrt();
    from.midpoint(to) + bend.reject_from(to - from).normalize_or_zero() * slack
}

/// Returns where its muzzle is, if it holds a gun.
pub(super) fn model(clay: &mut Clay, figure: &Figure, time: f32, is_near: bool) -> Option<Vec3> {
    let heading = Quat::from_rotation_y((-figure.gaze.x).atan2(-figure.gaze.z));
    let velocity = heading.inverse() * figure.velocity.with_y(0.0);
    let pace = (velocity.length() / 2.5).min(0.8 + velocity.length() * 0.045) * (1.0 - figure.leap);
    let (pitch, going) = (figure.gaze.y.clamp(-1.0, 1.0).asin(), velocity.normalize_or_zero() * pace);
    let motion = &Motion { figure, time, pitch, going, is_near };
    let mut frame = posed(figure.feet, heading);
    if let Some(since) = figure.died {
        let (fallen, left) =
            ((since / 0.5).min(1.0).powi(2), ease(Figure::LIES_FOR, Figure::LIES_FOR - 0.5, since));
        let topple = match figure.body {
            Body::Beast(_) => {
                posed(v(0.8, 0.4 * figure.girth(), 0.0) * fallen, Quat::from_rotation_z(fallen * FRAC_PI_2))
            }
            _ => moved(v(0.0, 0.22, -0.6) * fallen) * Affine3A::from_rotation_x(fallen * FRAC_PI_2),
        };
        frame = frame * Affine3A::from_scale(Vec3::splat(left.max(0.01))) * topple;
    }
    let mut muzzle = None;
    let vertices = clay.within(frame, |clay| match figure.body {
        Body::Person { colours, arms, is_armoured } => {
            muzzle = person::colonist(clay, motion, colours, arms, is_armoured)
        }
        Body::Townsfolk(role) => super::townsfolk::model(clay, motion, role),
        Body::Beast(beast) => beasts::model(clay, motion, beast),
    });
    for vertex in vertices.iter_mut().filter(|_| figure.hurt > 0.0) {
        vertex.recolour(|colour| colour.lerp(v(1.0, 0.35, 0.25), 0.7 * figure.hurt));
        vertex.glow = vertex.glow.max((110.0 * figure.hurt) as u8);
    }
    muzzle
}
