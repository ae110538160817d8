//! Stations, and the mouths of caverns.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::{clear_of_eye, star};
use crate::Gate;
use crate::hulls::{Form, Hull, MOUTH_LIP, MOUTH_RADIUS, STATION_RADIUS};
use crate::sketch::{Sketch, knot};

const STATION: Vec3 = Vec3::new(0.25, 0.9, 0.8);
const MOUTH: Vec3 = Vec3::new(0.75, 0.25, 1.0);

pub(super) fn gate(sketch: &mut Sketch, gate: &Gate) {
    let (Gate { position, outward, radius, .. }, time) = (*gate, sketch.time);
    let (form, scale, colour, spin) = match gate.is_station {
        true => (Form::Station, radius / STATION_RADIUS, STATION, time * 0.06),
        false => (Form::Mouth, radius / MOUTH_RADIUS, MOUTH, 0.0),
    };
    let turn = Quat::from_rotation_arc(Vec3::Z, outward.normalize_or(Vec3::Z));
    sketch.hull(form, Hull { scale, ..Hull::new(position, turn * Quat::from_rotation_z(spin), colour) });
    let middle = if gate.is_station { position } else { position + outward * MOUTH_LIP * scale };
    sketch.lamp(middle, radius * 3.0, colour * 3.0);
    star(sketch, middle, 2.0 + middle.length() * 0.005, colour * 3.0 * clear_of_eye(middle, 40.0, 200.0));
    // Hoops run into it, to show the way.
    let plane = turn * Quat::from_rotation_x(TAU / 4.0);
    for hoop in 0..4u8 {
        let left = 1.0 - (time / TAU + f32::from(hoop) / 4.0).fract();
        let light = colour * 8.0 * left * (1.0 - left);
        sketch.arc(
            middle + outward * radius * 2.0 * left,
            plane,
            radius * (0.45 + 0.4 * left),
            [0.0, 1.0],
            |at| knot(at, 0.35 + at.length() * 0.002, light * clear_of_eye(at, 12.0, 60.0)),
        );
    }
}
