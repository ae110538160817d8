//! What each thing in a scene looks like. An effect keeps no state: it follows from its seed and age.
//!
//! Colours here are linear light, where 1 is about white and anything over that blooms.

mod blasts;
mod bolts;
mod dust;
mod explosion;
mod gates;
mod places;
mod ships;

use glam::Vec3;

use crate::dice::Dice;
use crate::sketch::{Puff, Sketch, knot};
use crate::{BlastKind, Scene};

const FLAME: Vec3 = Vec3::new(1.0, 0.36, 0.07);

/// What matters most comes first, in case there is not room for all.
pub(crate) fn sketch(scene: &Scene, sketch: &mut Sketch) {
    scene.bolts.iter().for_each(|bolt| bolts::bolt(sketch, bolt));
    scene.beacons.iter().for_each(|beacon| places::beacon(sketch, beacon));
    scene.gates.iter().for_each(|gate| gates::gate(sketch, gate));
    scene.bubbles.iter().for_each(|bubble| places::bubble(sketch, bubble));
    scene.platforms.iter().for_each(|platform| places::platform(sketch, platform));
    scene.ships.iter().for_each(|ship| ships::ship(sketch, ship, &scene.rocks));
    for blast in scene.blasts.iter().filter(|blast| (0.0..blast.kind.seconds()).contains(&blast.age)) {
        match blast.kind {
            BlastKind::Explosion => {
                sketch.cramped(blast.position, 0.4, |sketch| explosion::explosion(sketch, blast))
            }
            BlastKind::Sparks => blasts::sparks(sketch, blast),
            BlastKind::Warp => sketch.cramped(blast.position, 0.55, |sketch| blasts::warp(sketch, blast)),
            BlastKind::Capture => blasts::capture(sketch, blast),
            BlastKind::Bounce => blasts::bounce(sketch, blast),
        }
    }
    scene.ships.iter().for_each(|ship| ships::wake(sketch, ship));
    if scene.land.is_none() {
        dust::dust(sketch, &scene.dust);
    }
}

/// What is left, from 1 down to 0, of something that lasts so many seconds.
fn left(age: f32, seconds: f32) -> f32 {
    (1.0 - age / seconds).max(0.0)
}

/// How far something has gone that starts at a speed of 1 and slows with this time constant.
fn coasted(age: f32, seconds: f32) -> f32 {
    seconds * (1.0 - (-age / seconds).exp())
}

/// 0 within `near` metres of the eye, and 1 from `far`. It keeps a light that passes close from filling the picture.
fn clear_of_eye(position: Vec3, near: f32, far: f32) -> f32 {
    ((position.length() - near) / (far - near)).clamp(0.0, 1.0)
}

/// A bright point with two crossed rays, which lie flat to the eye.
fn star(sketch: &mut Sketch, position: Vec3, radius: f32, light: Vec3) {
    let right = position.cross(Vec3::Y).normalize_or(Vec3::X);
    sketch.ball(knot(position, radius, light).hot(light.max_element()));
    for ray in [right * 3.2, right.cross(position).normalize_or_zero() * 1.8] {
        let knots = [(-1.0, 0.0), (0.0, 1.0), (1.0, 0.0)];
        sketch.ribbon(
            knots.map(|(along, lit)| knot(position + ray * along * radius, radius * 0.13, light * lit)),
        );
    }
}

/// Flames that well up from a place and drift along `draught`.
fn fire(sketch: &mut Sketch, position: Vec3, draught: Vec3, radius: f32) {
    for tongue in 0..5u8 {
        // A whole number of turns in the scene's period.
        let turns = sketch.time * (7.0 / std::f32::consts::PI) + f32::from(tongue) / 5.0;
        let (age, seed) = (turns.fract(), turns as u32 * 5 + u32::from(tongue));
        sketch.puff(Puff {
            position: position + (draught + Dice::new(seed, 1).scatter() * radius * 0.6) * age,
            radius: radius * (0.55 + age),
            heat: 1.15 - age * 0.85,
            opacity: (age * 8.0).min(1.0) * (1.0 - age * age),
            roll: age * 2.0,
            seed,
        });
    }
    let flicker = 1.0 + 0.25 * (sketch.time * 31.0).sin() * (sketch.time * 13.0).sin();
    sketch.lamp(position + draught * 0.3, radius * 8.0, FLAME * 3.0 * flicker);
}
