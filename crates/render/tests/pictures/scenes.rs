//! Things to take pictures of.

use beltfire_render::{Blast, BlastKind, Bolt, BoltKind, Colour, Rock, Scene, Ship, ShipKind};
use glam::{Quat, Vec3};

pub(crate) const BLUE: Colour = Colour::new(0.25, 0.64, 0.94);
pub(crate) const ORANGE: Colour = Colour::new(0.94, 0.55, 0.08);
pub(crate) const SHIP_KINDS: [ShipKind; 4] =
    [ShipKind::Scout, ShipKind::Fighter, ShipKind::Gunship, ShipKind::Manticore];
/// Where the sun and the planet's lit side are.
pub(crate) const SUN: Vec3 = Vec3::new(-0.8192, 0.4226, -0.3877);
pub(crate) const PLANET: Vec3 = Vec3::new(1.35, 1.15, -3.9);

/// The sky along -Z, which has the sun to its upper left, with whatever `add` puts before it.
pub(crate) fn with(add: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::default();
    scene.sight = 2000.0;
    add(&mut scene);
    scene
}

pub(crate) fn looking(way: Vec3) -> Scene {
    with(|scene| scene.camera.orientation = Quat::from_rotation_arc(Vec3::NEG_Z, way.normalize()))
}

pub(crate) fn ahead(metres: f32) -> Vec3 {
    Vec3::NEG_Z * metres
}

pub(crate) fn rock(position: Vec3, radius: f32) -> Rock {
    Rock { position, radius, orientation: Quat::IDENTITY, seed: 13 }
}

/// With its back to the eye and its nose up.
pub(crate) fn ship(kind: ShipKind, position: Vec3, colour: Colour) -> Ship {
    Ship { kind, position, colour, orientation: Quat::from_rotation_x(1.4), ..Ship::default() }
}

pub(crate) fn bolt(kind: BoltKind, head: Vec3) -> Bolt {
    Bolt { kind, head, direction: Vec3::X, flown: 200.0, colour: ORANGE }
}

pub(crate) fn blast(kind: BlastKind, position: Vec3, age: f32) -> Blast {
    Blast { kind, position, velocity: Vec3::ZERO, colour: BLUE, age, seed: 1 }
}

/// Ships of every kind, and asteroids, at distances that need every level of detail.
pub(crate) fn crowd(ships: usize, rocks: usize) -> Scene {
    let place = |i: usize, distances: [f32; 6]| {
        let across = Vec3::new((i * 37 % 101) as f32 - 50.0, (i * 53 % 59) as f32 - 29.0, 0.0) / 70.0;
        (across + Vec3::NEG_Z).normalize() * distances[if i < 18 { i / 3 } else { 5 }]
    };
    with(|scene| {
        let ship = |i| ship(SHIP_KINDS[i % 3], place(i, [20.0, 45.0, 90.0, 180.0, 400.0, 900.0]), BLUE);
        scene.ships.extend((0..ships).map(ship));
        let rock =
            |i| Rock { seed: i as u32, ..rock(place(i, [30.0, 70.0, 150.0, 350.0, 800.0, 1900.0]), 20.0) };
        scene.rocks.extend((0..rocks).map(rock));
    })
}
