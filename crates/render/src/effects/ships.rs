//! A ship: its hull, flames, guns, shield and fire, and the trails and smoke behind it.

use glam::Vec3;

use super::{FLAME, clear_of_eye, fire, star};
use crate::dice::Dice;
use crate::hulls::{Form, Hull};
use crate::scene::linear;
use crate::shells::Shell;
use crate::sketch::{Puff, Sketch, knot};
use crate::sky::SUN;
use crate::{Joint, Rock, Ship};

const SHIELD_RADIUS: f32 = 8.0;
/// The size under which a ship's lights are drawn as one.
const NEAR_SIZE: f32 = 9.0;
/// Where a damaged ship burns.
const WOUND: Vec3 = Vec3::new(-1.7, 0.9, 1.2);

pub(super) fn ship(sketch: &mut Sketch, ship: &Ship, rocks: &[Rock]) {
    // Flames and the shield reach past the hull.
    let Some(size) = sketch.size(ship.position, 16.0).map(|size| size / 2.0) else { return };
    let (colour, is_near) = (linear(ship.colour), size > NEAR_SIZE);
    let shade =
        if is_near { shade(ship.position, rocks) * ((size - NEAR_SIZE) / NEAR_SIZE).min(1.0) } else { 0.0 };
    let hull =
        Hull { shade, scorch: ship.burning * 0.7, ..Hull::new(ship.position, ship.orientation, colour) };
    sketch.ships += u32::from(sketch.hull(Form::from(ship.kind), hull));
    if is_near {
        lights(sketch, ship, colour);
    } else {
        let flame = knot(place(ship, Vec3::Z * (7.0 + 5.0 * ship.thrust)), 1.0, colour);
        let radius = 1.8 + ship.position.length() * 0.004;
        sketch.streak(knot(place(ship, Vec3::Z * 5.0), radius, colour * (2.5 + ship.thrust)).hot(1.5), flame);
    }
    if sketch.is_in_cave {
        // Its own light on the fog shows whose it is from afar, even from the front.
        sketch.ball(knot(ship.position, 8.0, colour * 0.6 * clear_of_eye(ship.position, 80.0, 200.0)));
    }
    guns(sketch, ship, colour);
    shield(sketch, ship, colour);
    if ship.burning > 0.0 {
        let draught = ship.orientation * Vec3::new(-0.5, 1.5, 3.0 + 3.5 * ship.thrust);
        fire(sketch, place(ship, WOUND), draught, 0.6 + 1.1 * ship.burning);
    }
}

fn place(ship: &Ship, local: Vec3) -> Vec3 {
    ship.position + ship.orientation * local
}

/// A point, and its mirror image unless it is on the centre line.
fn both_sides(local: Vec3) -> impl Iterator<Item = Vec3> {
    [local, local.with_x(-local.x)].into_iter().take(if local.x == 0.0 { 1 } else { 2 })
}

/// How much of the sun the asteroids hide from here.
fn shade(position: Vec3, rocks: &[Rock]) -> f32 {
    let cast = |rock: &Rock| {
        let offset = rock.position - position;
        let along = offset.dot(SUN);
        let miss_squared = offset.length_squared() - along * along;
        let is_between = along > 0.0 && miss_squared < rock.radius * rock.radius;
        if is_between { (rock.radius - miss_squared.max(0.0).sqrt()) / 10.0 } else { 0.0 }
    };
    rocks.iter().map(cast).fold(0.0, f32::max).min(0.85)
}

fn lights(sketch: &mut Sketch, ship: &Ship, colour: Vec3) {
    let fittings = ship.kind.fittings();
    let power = ship.thrust * (1.0 + 0.06 * (sketch.time * 47.0).sin() + 0.04 * (sketch.time * 83.0).sin());
    for &(nozzle, radius) in fittings.nozzles {
        for nozzle in both_sides(nozzle) {
            let along = |share: f32| place(ship, nozzle + Vec3::Z * radius * (0.6 + 4.2 * power) * share);
            let root = knot(along(0.0), radius * 1.05, colour * (1.6 + 1.4 * power)).hot(0.8 + 1.6 * power);
            sketch.streak(root, knot(along(1.0), radius * 0.4, colour * 0.25));
            // Shock diamonds.
            for (share, width) in [(0.28, 0.5), (0.52, 0.38), (0.74, 0.27)] {
                sketch
                    .ball(knot(along(share), radius * width, colour * power * 1.2).hot(power * width * 2.0));
            }
        }
    }
    sketch.lamp(place(ship, Vec3::new(0.0, 1.5, 7.5)), 8.0 + 4.0 * power, colour * (0.5 + 0.7 * power));
    for tip in both_sides(fittings.wing_tip) {
        sketch.ball(knot(place(ship, tip), 0.4, colour * 3.0).hot(3.0));
    }
}

fn guns(sketch: &mut Sketch, ship: &Ship, colour: Vec3) {
    if ship.firing > 0.0 {
        let light = (colour + 0.25) * 5.0 * ship.firing;
        for muzzle in both_sides(ship.kind.fittings().muzzle) {
            let tip = knot(place(ship, muzzle - Vec3::Z * 7.0), 0.3, light * 0.2);
            sketch.streak(knot(place(ship, muzzle), 0.6, light), tip);
            star(sketch, place(ship, muzzle), 0.5 + 0.7 * ship.firing, light * 0.6);
        }
        // In a cave it has walls to reach.
        let (reach, share) = if sketch.is_in_cave { (50.0, 0.6) } else { (22.0, 0.3) };
        sketch.lamp(place(ship, Vec3::new(0.0, 3.0, -6.0)), reach, light * share);
    }
}

fn shield(sketch: &mut Sketch, ship: &Ship, colour: Vec3) {
    let (struck, ripple) = ship.hit.map_or((Vec3::ZERO, 1.0), |hit| (hit.toward, hit.age));
    // The pilot has to see past their own.
    let far = clear_of_eye(ship.position, 30.0, 120.0);
    let steady = ship.shield.max((1.0 - ripple).powi(2) * (0.15 + 0.45 * far));
    if steady > 0.0 {
        let colour = (colour + 0.06) * (0.3 + 0.6 * far);
        let (position, radius) = (ship.position, SHIELD_RADIUS);
        let hole = if ship.hit.is_some() { 0.0 } else { 0.6 };
        sketch.shell(Shell { position, radius, colour, hole, struck, ripple, steady, cells: 11.0 });
        sketch.lamp(position + struck * radius, 20.0, colour * 5.0 * (1.0 - ripple));
    }
}

pub(super) fn wake(sketch: &mut Sketch, ship: &Ship) {
    let Some(oldest) = ship.wake.last() else { return };
    let reach = ship.position.distance(oldest.position) + 16.0;
    let Some(size) = sketch.size(ship.position, reach).map(|size| size * 8.0 / reach) else { return };
    let (position, orientation, thrust, burning) =
        (ship.position, ship.orientation, ship.thrust, ship.burning);
    let newest = Joint { position, orientation, thrust, burning, age: 0.0, serial: 0 };
    // From afar it needs fewer joints. Picking them by serial keeps the same ones from frame to frame.
    let stride = if size > NEAR_SIZE { 1 } else { 4 };
    let joints = || [&newest].into_iter().chain(ship.wake.iter().filter(|joint| joint.serial % stride == 0));
    let (colour, fittings) = (linear(ship.colour), ship.kind.fittings());
    sketch.ribbon(joints().map(|joint| {
        let at = joint.position + joint.orientation * Vec3::Z * 6.0;
        let strength = (1.0 - joint.age).powi(2) * (0.2 + 0.5 * joint.thrust) * clear_of_eye(at, 25.0, 90.0);
        knot(at, 0.5 + 0.7 * joint.age + at.length() * 0.0012, colour * strength)
    }));
    for tip in both_sides(fittings.wing_tip).filter(|_| size > 2.0 * NEAR_SIZE) {
        sketch.ribbon(joints().take(9).map(|joint| {
            let at = joint.position + joint.orientation * tip;
            let strength =
                (1.0 - joint.age * 2.2).max(0.0) * 0.5 * joint.thrust * clear_of_eye(at, 8.0, 30.0);
            knot(at, 0.08, (colour + 0.15) * strength)
        }));
    }
    smoke(sketch, &ship.wake, size > NEAR_SIZE);
}

fn smoke(sketch: &mut Sketch, wake: &[Joint], is_near: bool) {
    for pair in wake.windows(2).filter(|pair| pair[0].burning > 0.0) {
        let between = if is_near {
            (pair[0].position.distance(pair[1].position) / 2.2).clamp(1.0, 6.0) as u32
        } else {
            1
        };
        for step in 0..between {
            let (share, seed) =
                (step as f32 / between as f32, pair[0].serial.wrapping_mul(6).wrapping_add(step));
            let age = pair[0].age + (pair[1].age - pair[0].age) * share;
            let source = pair[0].position.lerp(pair[1].position, share) + pair[0].orientation * WOUND;
            let position = source + Dice::new(seed, 2).scatter() * 5.0 * age;
            let thin = clear_of_eye(position, 14.0, 45.0) * (1.0 - age) * (age * 12.0).min(1.0);
            let radius = (2.0 + 5.5 * age) * if is_near { 1.0 } else { 2.0 };
            let heat = (0.95 - age * 4.5).max(0.0) * pair[0].burning;
            sketch.puff(Puff {
                position,
                radius,
                heat,
                opacity: thin * (0.4 + 0.5 * pair[0].burning),
                roll: age,
                seed,
            });
            if is_near && step == 0 {
                let ember = source + Dice::new(seed, 3).scatter() * 9.0 * age;
                sketch.ball(knot(ember, 0.22, FLAME * 8.0 * thin));
            }
        }
    }
}
