//! Gunfire.

use glam::Vec3;

use super::{FLAME, clear_of_eye};
use crate::dice::Dice;
use crate::scene::linear;
use crate::sketch::{Knot, Sketch, knot};
use crate::{Bolt, BoltKind};

/// The lengths of the tails, in metres.
const PULSE: f32 = 26.0;
const LANCE: f32 = 130.0;
const FLAK: f32 = 16.0;
const RICOCHET: f32 = 15.0;
const CORKSCREW: f32 = 9.0;

pub(super) fn bolt(sketch: &mut Sketch, bolt: &Bolt) {
    match bolt.kind {
        BoltKind::Pulse => shot(sketch, bolt, pulse),
        BoltKind::Lance => shot(sketch, bolt, lance),
        BoltKind::Flak => shot(sketch, bolt, flak),
        BoltKind::Ricochet => ricochet(sketch, bolt),
        BoltKind::Corkscrew => corkscrew(sketch, bolt),
    }
}

/// A bolt that never bounces. Its `look` is given its light, and whether it is near.
fn shot(sketch: &mut Sketch, bolt: &Bolt, look: fn(&mut Sketch, &Bolt, Vec3, bool)) {
    // A bolt starts at the ship's centre, and shows once it is past the nose.
    let shown = Bolt { flown: bolt.flown - 7.0, ..*bolt };
    let Some(size) = sketch.size(bolt.head, LANCE).filter(|_| shown.flown > 0.0) else { return };
    let (colour, is_near) = (linear(bolt.colour), size > 0.9 * LANCE);
    look(sketch, &shown, colour, is_near);
    sketch.lamp(bolt.head, 42.0, colour * 3.5);
}

/// A knot so many metres behind the head. It is wider with distance, so that far gunfire shows where a fight is.
fn along(bolt: &Bolt, behind: f32, radius: f32, light: Vec3) -> Knot {
    let position = bolt.head - bolt.direction * behind.min(bolt.flown);
    knot(position, radius * (1.0 + position.length() * 0.0035), light * clear_of_eye(position, 6.0, 24.0))
}

fn pulse(sketch: &mut Sketch, bolt: &Bolt, colour: Vec3, _: bool) {
    sketch.streak(along(bolt, 0.0, 0.7, colour * 7.0).hot(3.0), along(bolt, PULSE, 0.4, colour));
}

fn lance(sketch: &mut Sketch, bolt: &Bolt, colour: Vec3, is_near: bool) {
    sketch.streak(along(bolt, 0.0, 0.42, colour * 7.0).hot(3.5), along(bolt, LANCE, 0.2, colour * 0.1));
    if is_near {
        let (u, v) = bolt.direction.any_orthonormal_pair();
        let length = bolt.flown.min(LANCE * 0.7);
        sketch.ribbon((0..=48u8).map(|step| {
            let share = f32::from(step) / 48.0;
            // The spiral stands still in space, and widens as it fades.
            let (sin, cos) = ((bolt.flown - share * length) * 0.3).sin_cos();
            let at = bolt.head - bolt.direction * share * length + (u * cos + v * sin) * (0.7 + 1.7 * share);
            knot(at, 0.28, colour * 4.0 * (1.0 - share) * clear_of_eye(at, 15.0, 45.0))
        }));
    }
}

fn flak(sketch: &mut Sketch, bolt: &Bolt, colour: Vec3, is_near: bool) {
    let throb = 1.0 + 0.15 * (bolt.flown * 0.35).sin();
    sketch.ball(along(bolt, 0.0, 2.3 * throb, colour * 4.0).hot(6.0));
    sketch.streak(along(bolt, 1.0, 1.3, colour.lerp(FLAME, 0.5) * 2.5), along(bolt, FLAK, 0.5, FLAME * 0.2));
    for spark in (0..6u8).filter(|_| is_near) {
        let turns = bolt.flown / 45.0 + f32::from(spark) / 6.0;
        let (age, mut dice) = (turns.fract(), Dice::new(turns as u32, spark.into()));
        let at = bolt.head + (dice.scatter() * 5.0 - bolt.direction * bolt.flown.min(22.0)) * age;
        sketch.ball(knot(at, 0.4, (colour + FLAME) * 6.0 * (1.0 - age)));
    }
}

/// A knot of a bolt that is dodged at close quarters, and so shows until it is almost at the eye.
fn close(position: Vec3, radius: f32, light: Vec3) -> Knot {
    knot(position, radius * (1.0 + position.length() * 0.005), light * clear_of_eye(position, 1.0, 9.0))
}

fn ricochet(sketch: &mut Sketch, bolt: &Bolt) {
    let colour = linear(bolt.colour);
    let behind = |metres: f32| bolt.head - bolt.direction * metres.min(bolt.flown);
    sketch.streak(close(bolt.head, 1.0, colour * 9.0).hot(4.0), close(behind(RICOCHET), 0.4, colour * 0.6));
    // The halo and the barbs are what shows of one that comes straight at the eye.
    sketch.ball(close(bolt.head, 2.4, colour * 1.6));
    let (u, v) = bolt.direction.any_orthonormal_pair();
    for barb in [u, v, -u, -v] {
        sketch.streak(close(bolt.head, 0.25, colour * 6.0), close(behind(3.5) + barb * 1.7, 0.12, colour));
    }
    sketch.lamp(bolt.head, 42.0, colour * 6.0);
}

fn corkscrew(sketch: &mut Sketch, bolt: &Bolt) {
    let (colour, throb) = (linear(bolt.colour), 1.0 + 0.12 * (bolt.flown * 0.9).sin());
    sketch.ball(close(bolt.head, 1.25, colour * 6.0).hot(5.0));
    sketch.ball(close(bolt.head, 2.6 * throb, colour * 0.9));
    let ((u, v), length) = (bolt.direction.any_orthonormal_pair(), bolt.flown.min(CORKSCREW));
    for side in [-1.0, 1.0] {
        sketch.ribbon((0..=14u8).map(|step| {
            let share = f32::from(step) / 14.0;
            let (sin, cos) = ((bolt.flown - share * length) * 0.8).sin_cos();
            let out = (u * cos + v * sin) * side * (1.5 - 0.9 * share);
            close(bolt.head - bolt.direction * share * length + out, 0.26, colour * 5.0 * (1.0 - share))
        }));
    }
    sketch.lamp(bolt.head, 42.0, colour * 3.2);
}
