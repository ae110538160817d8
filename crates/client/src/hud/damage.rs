//! Where hits come from: a brief red arc, well away from the middle, on the side to turn toward.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::pen::{FOE, Pen, clock};
use crate::situation::Situation;

const SECONDS: f32 = 0.8;
/// In halves of the picture's height.
const RADIUS: f32 = 0.52;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let (centre, radius) = (pen.page.center(), pen.length(RADIUS));
    for blow in &now.news.blows {
        if let Some(left) = now.fading(blow.at, SECONDS) {
            let (turns, colour) =
                (side(now.eye.camera.orientation, blow.from), FOE.gamma_multiply(left.sqrt()));
            pen.arc(centre, radius, turns - 0.055..turns + 0.055, (2.0, colour));
            pen.arc(centre, radius + 3.0, turns - 0.03..turns + 0.03, (6.0, colour));
            pen.pointer(centre + clock(turns) * (radius + 5.0), clock(turns), 18.0, colour);
        }
    }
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
