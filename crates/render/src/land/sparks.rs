//! Light on a planet: gunfire, hits, lamps and the weather. A sketch's places are from the eye.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::clay::{Clay, around, paint, v};
use super::palette::ease;
use super::scene::stance;
use super::town::BERTH;
use super::{Arms, Body, Burst, BurstKind, Climate, Figure, Land, Loot, Shot, Structure, StructureKind};
use crate::Scene;
use crate::dice::Dice;
use crate::hulls::{Form, Hull};
use crate::scene::linear;
use crate::sketch::{Puff, Sketch, knot};

const LAMPLIGHT: Vec3 = v(1.0, 0.6, 0.22);
/// The side of the cube of weather around the eye, in metres.
const WEATHER: f32 = 28.0;

pub(super) fn shot(sketch: &mut Sketch, shot: &Shot, eye: Vec3) {
    let (head, tail, colour) = (shot.head - eye, shot.tail - eye, linear(shot.colour));
    // Wider with distance, so that far gunfire shows, and faint where it passes the eye.
    let at = |at: Vec3, radius: f32, light: Vec3| {
        knot(at, radius + at.length() * 0.003, light * ease(0.5, 2.0, at.length()))
    };
    sketch.streak(at(head, shot.radius, colour * 9.0).hot(4.0), at(tail, shot.radius * 0.4, colour * 1.5));
    sketch.lamp(head, 5.0, colour * 3.0);
}

/// The flash of a gun, or the arc of a blow.
pub(super) fn attack(sketch: &mut Sketch, figure: &Figure, muzzle: Option<Vec3>, eye: Vec3) {
    if let Some(muzzle) = muzzle.filter(|_| figure.attacked < 0.08) {
        let (at, light) = (muzzle - eye, v(1.0, 0.62, 0.25) * 9.0);
        sketch.streak(knot(at, 0.2, light).hot(6.0), knot(at + figure.gaze * 0.55, 0.06, light));
        sketch.lamp(at, 6.0, light * 0.5);
    } else if let Body::Person { arms: arms @ (None | Some(Arms::Blade)), .. } = figure.body
        && figure.attacked < 0.3
    {
        let heading =
            Quat::from_rotation_y((-figure.gaze.x).atan2(-figure.gaze.z)) * Quat::from_rotation_z(0.4);
        let (lead, left) = (ease(0.0, 0.19, figure.attacked), ease(0.3, 0.12, figure.attacked));
        let (reach, light) = if arms.is_some() { (1.5, v(1.6, 3.6, 5.0)) } else { (0.8, Vec3::splat(0.8)) };
        sketch.ribbon((0..=10u8).map(|step| {
            let share = f32::from(step) / 10.0;
            let out = heading * Quat::from_rotation_y(-1.7 + 3.1 * lead * share) * Vec3::NEG_Z;
            knot(figure.feet + Vec3::Y * 1.3 + out * reach - eye, 0.02 + 0.1 * share, light * share * left)
        }));
    }
}

pub(super) fn burst(sketch: &mut Sketch, clay: &mut Clay, burst: &Burst, eye: Vec3) {
    let (at, age, colour) = (burst.at - eye, burst.age, linear(burst.colour));
    let left = |seconds: f32| (1.0 - age / seconds).max(0.0);
    if burst.kind == BurstKind::Sparks {
        sketch.ball(knot(at, 0.45, colour * 6.0 * left(0.14)).hot(5.0 * left(0.1)));
        sketch.lamp(at, 4.0, colour * 4.0 * left(0.2));
    }
    for part in 0..12 {
        let dice = &mut Dice::new(burst.seed, part);
        let thrown = dice.direction() * dice.between(1.5, 4.5) + Vec3::Y * 1.8;
        let flown = |age: f32| thrown * age - Vec3::Y * 6.0 * age * age;
        match burst.kind {
            BurstKind::Sparks => {
                let light = (colour + 0.3) * 6.0 * left(0.4);
                sketch.streak(
                    knot(at + flown(age), 0.03, light),
                    knot(at + flown(age * 0.7), 0.015, light * 0.3),
                );
            }
            BurstKind::Chips => {
                let (size, tint) = (0.09 * left(0.8).sqrt(), paint(burst.colour * dice.between(0.7, 1.2)));
                let (centre, spin) = (
                    burst.at + flown(age * 0.8),
                    Quat::from_scaled_axis(thrown * age * 3.0) * Vec3::Y * size,
                );
                clay.along(
                    [centre - spin, centre + spin],
                    3,
                    &[(0.0, 0.0), (size * 0.7, 0.4), (0.0, 1.0)],
                    tint,
                );
            }
            BurstKind::Motes => {
                let at = at + dice.scatter() * v(0.6, 0.5, 0.6) + Vec3::Y * age * dice.between(0.6, 2.0);
                sketch.streak(
                    knot(at, 0.06, colour * 6.0 * left(1.0)),
                    knot(at - Vec3::Y * 0.3, 0.02, Vec3::ZERO),
                );
            }
        }
    }
}

pub(super) fn loot(sketch: &mut Sketch, loot: &Loot, eye: Vec3) {
    let (at, light) = (loot.at - eye, linear(loot.colour) + 0.1);
    sketch.ball(knot(at + Vec3::Y * 0.5, 0.6, light * 0.5));
    let top = at + Vec3::Y * if loot.is_item { 3.0 } else { 1.6 };
    sketch.streak(knot(at + Vec3::Y * 0.8, 0.07, light * 2.2), knot(top, 0.03, Vec3::ZERO));
}

pub(super) fn flame(sketch: &mut Sketch, at: Vec3) {
    sketch.ball(knot(at, 0.75, LAMPLIGHT * 0.9));
    sketch.lamp(at, 6.0, LAMPLIGHT * 1.2);
}

/// What moves or shines on a structure.
pub(super) fn structure(sketch: &mut Sketch, structure: &Structure, eye: Vec3) {
    let (frame, size, time) = (stance(structure.at - eye, structure.turns), structure.size, sketch.time);
    let (at, distance) = (|point| frame.transform_point3(point), structure.at.distance(eye));
    match structure.kind {
        StructureKind::Pad if distance < 350.0 => {
            sketch.hull(Form::Fighter, Hull::new(at(BERTH), Quat::IDENTITY, v(0.05, 0.45, 0.9)));
        }
        StructureKind::Lamp if distance < 120.0 => flame(sketch, at(Vec3::Y * (size.y - 0.35))),
        StructureKind::Ruin => {
            sketch.ball(knot(at(Vec3::Y * (size.y + 3.7)), 1.5 + 0.006 * distance, v(0.3, 1.6, 1.1)))
        }
        StructureKind::Fountain if distance < 70.0 => {
            sketch.ball(knot(at(Vec3::Y * 4.5), 1.3, v(0.1, 0.5, 0.8)));
            for jet in 0..8u8 {
                sketch.ribbon((0..=6u8).map(|step| {
                    let share = f32::from(step) / 6.0;
                    let point = around(f32::from(jet) / 8.0) * (1.45 + share)
                        + Vec3::Y * (2.55 + share * (0.9 - 2.65 * share));
                    let pulse = 1.0 + 0.5 * (share * 9.0 - time * 8.0 + f32::from(jet) * 2.0).sin();
                    knot(at(point), 0.05 + 0.05 * share, v(0.3, 0.5, 0.65) * pulse)
                }));
            }
        }
        StructureKind::Workshop if distance < 200.0 => {
            for puff in 0..6u8 {
                let age = (time / TAU + f32::from(puff) / 6.0).fract();
                let position = at(v(size.x / 2.0 - 1.6, size.y + 5.7, 0.0)) + v(2.5 * age, 6.0, 0.0) * age;
                let opacity = 0.5 * (age * 8.0).min(1.0) * (1.0 - age);
                sketch.puff(Puff {
                    position,
                    radius: 0.7 + 1.8 * age,
                    heat: 0.0,
                    opacity,
                    roll: age,
                    seed: puff.into(),
                });
            }
        }
        _ => {}
    }
}

/// Pollen, spores, sand, snow or embers.
pub(super) fn weather(sketch: &mut Sketch, land: &Land) {
    // The drift is in cubes for each of the scene's periods, so that it wraps with the time.
    let (count, drift, radius, light) = match land.island.climate {
        Climate::Meadow => (30, v(12.0, 2.0, 5.0), 0.025, v(1.2, 1.1, 0.6)),
        Climate::Forest => (90, v(3.0, 4.0, 2.0), 0.05, v(1.2, 3.0, 1.2)),
        Climate::Desert => (50, v(90.0, 2.0, 30.0), 0.025, v(1.0, 0.7, 0.35)),
        Climate::Tundra => (260, v(22.0, -30.0, 8.0), 0.045, v(1.3, 1.4, 1.6)),
        Climate::Volcanic => (130, v(14.0, 22.0, 5.0), 0.04, v(5.0, 1.2, 0.15)),
    };
    let carried = drift * (sketch.time / Scene::PERIOD) - land.eye / WEATHER;
    for mote in 0..count {
        let dice = &mut Dice::new(mote, 7);
        let wobble = around(sketch.time / TAU + dice.unit()) * 0.012;
        let at = ((dice.scatter() + carried + wobble).rem_euclid(Vec3::ONE) - 0.5) * WEATHER;
        sketch.ball(knot(
            at,
            radius,
            light * ease(WEATHER / 2.0, WEATHER / 3.0, at.length()) * ease(1.0, 3.0, at.length()),
        ));
    }
}
