//! Upgrade points, regenerators and defence platforms.

use glam::{Quat, Vec3};

use super::{FLAME, clear_of_eye, fire, star};
use crate::dice::Dice;
use crate::hulls::{Form, Hull, SPIRE};
use crate::scene::linear;
use crate::shells::Shell;
use crate::sketch::{Knot, Sketch, knot};
use crate::{Beacon, Bubble, Platform};

/// The dashes in a point's ring.
const DASHES: u8 = 24;

/// A knot of a thin line that is as easy to see from afar as from near, and fades where it passes the eye.
fn line(at: Vec3, width: f32, light: Vec3) -> Knot {
    knot(at, width * (0.4 + at.length() * 0.003), light * clear_of_eye(at, 12.0, 70.0))
}

pub(super) fn beacon(sketch: &mut Sketch, beacon: &Beacon) {
    let (position, radius, time, colour) =
        (beacon.position, beacon.radius, sketch.time, linear(beacon.colour));
    // Ships fly through stations and platforms, so one that would hide the pilot's own shrinks out of the way.
    let scale = clear_of_eye(position, 35.0, 95.0);
    sketch
        .hull(Form::Beacon, Hull { scale, ..Hull::new(position, Quat::from_rotation_y(time * 0.2), colour) });
    let throb = (1.0 + 0.15 * (time * 2.0).sin()) * clear_of_eye(position, 10.0, 90.0);
    star(sketch, position, 6.0 + position.length() * 0.008, colour * 5.0 * throb);
    sketch.lamp(position, radius * 2.2, colour * 4.0);
    sketch.shell(Shell {
        position,
        radius,
        colour,
        hole: 0.86,
        steady: 0.13,
        cells: 34.0,
        ..Shell::default()
    });
    for up in [Vec3::Y, Vec3::NEG_Y] {
        sketch.ribbon((0..=6u8).map(|step| {
            let share = f32::from(step) / 6.0;
            let fade = (1.0 - share).powi(2);
            line(position + up * (SPIRE + share * radius * 2.4), 1.3, colour * 2.4 * fade).hot(0.6 * fade)
        }));
    }
    for dash in 0..DASHES {
        let start = f32::from(dash) / f32::from(DASHES);
        let turns = [start, start + 0.7 / f32::from(DASHES)];
        sketch.arc(position, Quat::from_rotation_y(time * 0.03), radius, turns, |at| {
            line(at, 0.9, colour * 2.2)
        });
    }
    if beacon.progress > 0.0 {
        progress(sketch, beacon);
    }
}

/// The ring fills, and so does a dial that faces the eye, since the ring may be seen edge-on.
fn progress(sketch: &mut Sketch, beacon: &Beacon) {
    let (position, colour, turns) =
        (beacon.position, linear(beacon.progress_colour), [0.0, beacon.progress.min(1.0)]);
    sketch.arc(position, Quat::IDENTITY, beacon.radius * 0.96, turns, |at| {
        line(at, 1.3, colour * 3.0).hot(0.4)
    });
    let back = -position.normalize_or(Vec3::Z);
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    let dial = Quat::from_mat3(&glam::Mat3::from_cols(back.cross(right), back, right));
    let far = clear_of_eye(position, 70.0, 160.0);
    sketch.arc(position, dial, 42.0, turns, |at| line(at, 1.5, colour * 3.0 * far));
    sketch.arc(position, dial, 42.0, [turns[1], 1.0], |at| line(at, 0.7, colour * 0.3 * far));
}

pub(super) fn bubble(sketch: &mut Sketch, bubble: &Bubble) {
    let (position, radius, time, colour) =
        (bubble.position, bubble.radius, sketch.time, linear(bubble.colour));
    sketch.lamp(position, radius * 2.6, colour * 2.5);
    let Some(size) = sketch.size(position, radius) else { return };
    sketch.shell(Shell {
        position,
        radius,
        colour,
        hole: 0.68,
        steady: 0.3,
        cells: 16.0,
        ..Shell::default()
    });
    let clear = clear_of_eye(position, 15.0, radius * 1.5);
    sketch.ball(knot(position, radius * 0.26, colour * 0.7 * clear));
    // A cross along all three axes, which reads as one from any side.
    for axis in Vec3::AXES {
        let arm = Quat::from_rotation_y(time * 0.5) * axis * radius * 0.19;
        let end = |at| knot(at, 2.6, colour * 2.4 * clear).hot(0.5 * clear);
        sketch.streak(end(position - arm), end(position + arm));
    }
    for mote in 0..if size > 30.0 { 16u8 } else { 6 } {
        let phase = f32::from(mote);
        let orbit = Quat::from_rotation_x(phase * 2.4) * Quat::from_rotation_z(phase);
        sketch.ribbon([(0.0, 0.0), (0.02, 1.0), (0.17, 0.3), (0.34, 0.0)].map(|(lag, lit)| {
            let at =
                position + orbit * Quat::from_rotation_y(time * 0.6 + phase - lag) * Vec3::X * radius * 0.8;
            line(at, 0.7, colour * 3.0 * lit)
        }));
    }
}

pub(super) fn platform(sketch: &mut Sketch, platform: &Platform) {
    let (position, time, colour) = (platform.position, sketch.time, linear(platform.colour));
    let scan = Quat::from_rotation_y(time * 0.4) * Vec3::NEG_Z;
    let aim = platform.target.map_or(scan, |target| (target - position).normalize_or(scan));
    let turn = Quat::from_euler(
        glam::EulerRot::YXZ,
        (-aim.x).atan2(-aim.z),
        aim.y.clamp(-1.0, 1.0).asin(),
        time * 0.5,
    );
    let scale = clear_of_eye(position, 25.0, 60.0);
    sketch.hull(
        Form::Platform,
        Hull { scale, scorch: platform.burning * 0.7, ..Hull::new(position, turn, colour) },
    );
    let lens = position + aim * 6.5 * scale;
    sketch.ball(knot(lens, (2.6 + position.length() * 0.004) * scale, colour * 3.0).hot(1.5));
    if platform.burning > 0.0 && sketch.size(position, 20.0).is_some() {
        fire(sketch, position + Vec3::Y * 3.5, Vec3::Y * 11.0, 1.5 + 2.5 * platform.burning);
    }
    if let Some(target) = platform.target {
        beam(sketch, lens, target - aim * 6.0, colour);
    }
}

fn beam(sketch: &mut Sketch, from: Vec3, to: Vec3, colour: Vec3) {
    let light = colour * (4.0 + 1.2 * (sketch.time * 40.0).sin());
    sketch.ribbon((0..=12u8).map(|step| line(from.lerp(to, f32::from(step) / 12.0), 1.0, light).hot(2.0)));
    // Lightning winds around it.
    let strike = (sketch.time * 20.0) as u32;
    sketch.ribbon((0..=18u8).map(|step| {
        let stray = Dice::new(strike, step.into()).scatter() * if step % 18 == 0 { 0.0 } else { 2.4 };
        line(from.lerp(to, f32::from(step) / 18.0) + stray, 0.35, light + 0.6)
    }));
    star(sketch, from, 3.5, light);
    star(sketch, to, 0.8 + 2.2 * clear_of_eye(to, 25.0, 120.0), light + FLAME * 2.0);
    sketch.lamp(to, 40.0, light);
}
