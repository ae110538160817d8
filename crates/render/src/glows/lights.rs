//! The lights of ships, guns and stations.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::{Glow, end};
use crate::hulls::{NOZZLES, SPIRE, WING_TIPS};
use crate::{Beacon, Bolt, Bubble, Ship, Trail};

const RING_SEGMENTS: u8 = 96;

pub(super) fn bolt(bolt: &Bolt, add: &mut impl FnMut(Glow)) {
    // Wider with distance, so that far gunfire still shows where a fight is.
    let radius = 0.9 + bolt.head.length() * 0.003;
    add(Glow::streak(end(bolt.head, radius, 1.7), end(bolt.tail, radius * 0.6, 0.1), bolt.colour, 1.0));
}

pub(super) fn trail(trail: &Trail) -> Glow {
    let [from, to] = [0, 1].map(|i| {
        // A trail that passes the eye would otherwise wash over the picture.
        let clear = ((trail.ends[i].length() - 25.0) / 60.0).clamp(0.0, 1.0);
        end(trail.ends[i], 0.6 + trail.strength[i], trail.strength[i] * clear * 0.85)
    });
    Glow::ribbon(from, to, trail.colour, 0.15)
}

pub(super) fn ship(ship: &Ship, time: f32, add: &mut impl FnMut(Glow)) {
    let place = |local: Vec3| ship.position + ship.orientation * local;
    let power = ship.thrust * (1.0 + 0.07 * (time * 47.0).sin());
    for nozzle in NOZZLES {
        let tip = end(place(nozzle + Vec3::Z * (0.8 + 3.6 * power)), 0.3, 0.15);
        add(Glow::streak(end(place(nozzle), 0.85, 1.1), tip, ship.colour, 1.0));
        add(Glow::ball(end(place(nozzle), 1.7 + 0.6 * power, 0.3 + 0.15 * power), ship.colour, 0.2));
    }
    for tip in WING_TIPS {
        add(Glow::ball(end(place(tip), 0.6, 0.9), ship.colour, 0.8));
    }
    // A halo that takes over as the hull shrinks to a few pixels.
    let distance = ship.position.length();
    let halo = ((distance - 120.0) / 400.0).clamp(0.0, 0.6);
    add(Glow::ball(end(place(Vec3::Z * 4.0), 4.0 + distance * 0.008, halo), ship.colour, 0.6));
}

pub(super) fn beacon(beacon: &Beacon, time: f32, add: &mut impl FnMut(Glow)) {
    let Beacon { position, radius, colour, progress, progress_colour } = *beacon;
    let clear = (position.length() / 90.0).min(1.0).powi(2);
    add(Glow::ball(end(position, 8.0, 1.6 * clear), colour, 1.2));
    add(Glow::ball(end(position, 42.0, (0.45 + 0.08 * (time * 2.0).sin()) * clear.powi(2)), colour, 0.0));
    for up in [Vec3::Y, Vec3::NEG_Y] {
        let (foot, top) = (position + up * SPIRE, position + up * radius * 2.6);
        add(Glow::streak(end(foot, 1.8, 1.0), end(top, 1.6, 0.0), colour, 0.7));
    }
    let around = |i: u8| {
        let angle = f32::from(i) / f32::from(RING_SEGMENTS) * TAU;
        position + Vec3::new(angle.cos(), 0.0, angle.sin()) * radius
    };
    for i in 0..RING_SEGMENTS {
        let taken = f32::from(i) < progress * f32::from(RING_SEGMENTS);
        let (colour, width, strength) = if taken { (progress_colour, 2.4, 1.2) } else { (colour, 1.1, 0.8) };
        if taken || i % 4 != 0 {
            let [from, to] =
                [i, i + 1].map(around).map(|at| end(at, width, strength * (at.length() / 60.0).min(1.0)));
            add(Glow::ribbon(from, to, colour, 0.4));
        }
    }
}

pub(super) fn bubble(bubble: &Bubble, time: f32, add: &mut impl FnMut(Glow)) {
    let Bubble { position, radius, colour } = *bubble;
    let clear = (position.length() / radius).min(1.0).powi(2);
    add(Glow::ball(end(position, radius * 0.3, 0.8 * clear), colour, 0.8));
    // A cross along all three axes, which reads as one from any side.
    for axis in Vec3::AXES {
        let arm = Quat::from_rotation_y(time * 0.5) * axis * radius * 0.2;
        add(Glow::streak(end(position - arm, 2.2, clear), end(position + arm, 2.2, clear), colour, 0.7));
    }
    for i in 0..18u8 {
        let i = f32::from(i);
        let orbit = Quat::from_rotation_x(i * 2.4) * Quat::from_rotation_z(i);
        let at = |lag: f32| {
            position + orbit * Quat::from_rotation_y(time * 0.6 + i - lag) * Vec3::X * radius * 0.8
        };
        add(Glow::streak(end(at(0.0), 1.0, 1.0), end(at(0.16), 0.5, 0.0), colour, 0.6));
    }
}
