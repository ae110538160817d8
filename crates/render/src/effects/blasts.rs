//! Brief flashes: a bolt's sparks and bounces, a ship's arrival, and a point that changes hands.

use glam::{Quat, Vec3};

use super::{FLAME, clear_of_eye, coasted, left, star};
use crate::Blast;
use crate::dice::Dice;
use crate::scene::linear;
use crate::shells::Shell;
use crate::sketch::{Sketch, knot};

/// Metres that a capture's wave spreads.
const WAVE: f32 = 330.0;

/// Hot streaks that fly out from a place, at up to `speed`.
pub(super) fn shower(sketch: &mut Sketch, blast: &Blast, centre: Vec3, count: u32, speed: f32, seconds: f32) {
    for spark in 0..count {
        let mut dice = Dice::new(blast.seed, spark);
        let (flight, left) = (
            dice.direction() * speed * dice.between(0.35, 1.0),
            left(blast.age, seconds * dice.between(0.5, 1.0)),
        );
        let at = |age: f32| centre + flight * coasted(age.max(0.0), seconds * 0.5);
        let (radius, light) = (0.05 + speed * 0.0022, (FLAME + 0.25 * left) * 9.0 * left);
        sketch.streak(
            knot(at(blast.age), radius, light),
            knot(at(blast.age - seconds * 0.09), radius, light * 0.05),
        );
    }
}

pub(super) fn sparks(sketch: &mut Sketch, blast: &Blast) {
    let centre = blast.position + blast.velocity * coasted(blast.age, 0.4);
    let Some(size) = sketch.size(centre, 12.0) else { return };
    let (flash, colour) = (left(blast.age, 0.16), linear(blast.colour) + FLAME);
    // One on the pilot's own ship must not hide the fight.
    let scale = 0.25 + 0.75 * clear_of_eye(centre, 25.0, 130.0);
    sketch.ball(knot(centre, 4.5 * scale, colour * 3.0 * flash).hot(6.0 * flash));
    sketch.lamp(centre, 34.0, colour * 5.0 * flash * scale);
    shower(sketch, blast, centre, size.min(10.0) as u32, 75.0 * scale, blast.kind.seconds());
}

/// A flash, and a spray that follows the bolt out.
pub(super) fn bounce(sketch: &mut Sketch, blast: &Blast) {
    let (way, left) = (blast.velocity.normalize_or_zero(), left(blast.age, blast.kind.seconds()));
    let (centre, colour) = (blast.position + way, linear(blast.colour));
    star(sketch, centre, 1.0 + 1.6 * left, colour * 6.0 * left.powi(3));
    sketch.lamp(centre + way * 3.0, 30.0, colour * 6.0 * left * left);
    for spark in 0..9 {
        let flight = (way + Dice::new(blast.seed, spark).scatter() * 0.9) * 50.0;
        let at = |age: f32| centre + flight * coasted(age.max(0.0), 0.15);
        let light = (colour + 0.15 * left) * 8.0 * left;
        sketch.streak(knot(at(blast.age), 0.16, light), knot(at(blast.age - 0.06), 0.1, light * 0.05));
    }
}

/// A flash, a hoop that runs out from it, and rays that fall into it.
pub(super) fn warp(sketch: &mut Sketch, blast: &Blast) {
    let (centre, left) = (blast.position, left(blast.age, blast.kind.seconds()));
    let Some(size) = sketch.size(centre, 40.0) else { return };
    let colour = (linear(blast.colour) + 0.2) * (0.35 + 0.65 * clear_of_eye(centre, 30.0, 120.0));
    star(sketch, centre, 3.0 + 7.0 * left * left, colour * 7.0 * left.powi(4));
    sketch.lamp(centre + Vec3::Y * 6.0, 80.0, colour * 9.0 * left * left);
    let facing = Quat::from_rotation_arc(Vec3::Y, centre.normalize_or(Vec3::Y));
    let radius = 7.0 + 70.0 * coasted(blast.age, 0.3);
    sketch.arc(centre, facing, radius, [0.0, 1.0], |at| knot(at, 0.7, colour * 5.0 * left * left));
    for ray in 0..size.min(14.0) as u32 {
        let out = Dice::new(blast.seed, ray).direction() * (5.0 + 30.0 * left * left);
        sketch.streak(
            knot(centre + out * 0.6, 0.25, colour * 6.0 * left),
            knot(centre + out, 0.15, Vec3::ZERO),
        );
    }
}

pub(super) fn capture(sketch: &mut Sketch, blast: &Blast) {
    let (position, left) = (blast.position, left(blast.age, blast.kind.seconds()));
    let (colour, radius) = (linear(blast.colour) * left * left, WAVE * (1.02 - left * left * left));
    let lit = |at| knot(at, 4.0, colour * 6.0 * clear_of_eye(at, 20.0, 90.0)).hot(left * left);
    sketch.arc(position, Quat::IDENTITY, radius, [0.0, 1.0], lit);
    sketch.shell(Shell {
        position,
        radius: radius * 0.6,
        colour,
        hole: 0.8,
        steady: 1.0,
        cells: 26.0,
        ..Shell::default()
    });
    // The pilot who made the capture is close by, and must still see.
    let clear = 0.1 + 0.9 * clear_of_eye(position, 60.0, 250.0);
    star(sketch, position, 22.0 * clear, colour * 6.0 * left);
    sketch.lamp(position, WAVE, colour * 10.0 * clear);
}
