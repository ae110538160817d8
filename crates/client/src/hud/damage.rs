//! Where hits come from: a brief red arc, well away from the middle, on the side to turn toward.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Pos2};
use glam::{Quat, Vec2, Vec3};

use super::pen::{FOE, Pen, clock};
use crate::situation::Situation;

const SECONDS: f32 = 0.8;
/// In halves of the picture's height.
const RADIUS: f32 = 0.4;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let (centre, radius) = (pen.page.center(), pen.length(RADIUS));
    for blow in &now.news.blows {
        if let Some(left) = now.fading(blow.at, SECONDS) {
            let turns = side(now.eye.camera.orientation, blow.from);
            crescent(pen, centre, radius + 14.0 * left.powi(4), turns, FOE.gamma_multiply(left.sqrt()));
        }
    }
}

/// An arc that is thick and pointed in the middle, and fades outward and toward its ends.
fn crescent(pen: &Pen, centre: Pos2, radius: f32, turns: f32, colour: Color32) {
    let mut glow = Mesh::default();
    for step in 0..=12 {
        let along = step as f32 / 6.0 - 1.0;
        let (way, weight) = (clock(turns + along * 0.07), 1.0 - along * along);
        glow.colored_vertex(centre + way * radius, colour.gamma_multiply(0.85 * weight));
        glow.colored_vertex(centre + way * (radius + 24.0 * weight), Color32::TRANSPARENT);
        if step > 0 {
            glow.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
            glow.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
        }
    }
    pen.add(glow);
    pen.arc(centre, radius, turns - 0.045..turns + 0.045, (2.5, colour));
    pen.pointer(centre + clock(turns) * radius, clock(turns), 20.0, colour);
}

/// Turns clockwise from the top of the screen.
fn side(orientation: Quat, from: Vec3) -> f32 {
    let across = (orientation.inverse() * from).truncate().normalize_or(Vec2::NEG_Y);
    (across.x.atan2(across.y) / TAU).rem_euclid(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arc_is_on_the_attackers_side() {
        assert_eq!(side(Quat::IDENTITY, Vec3::new(0.0, 10.0, -90.0)), 0.0);
        assert_eq!(side(Quat::IDENTITY, Vec3::new(10.0, 0.0, 90.0)), 0.25);
        // After a quarter turn to the right, what was ahead is on the left.
        assert!((side(Quat::from_rotation_y(-TAU / 4.0), Vec3::NEG_Z) - 0.75).abs() < 1e-4);
    }
}
