//! The one collision test that ships, bullets and asteroids share.

use glam::Vec3;

/// The fraction of `motion` after which a point first touches a sphere, whose centre is `to_centre` from it.
///
/// A point that starts inside touches at 0.
#[inline]
pub fn sweep_sphere(to_centre: Vec3, motion: Vec3, radius: f32) -> Option<f32> {
    let clearance = to_centre.length_squared() - radius * radius;
    if clearance <= 0.0 {
        return Some(0.0);
    }
    let closing = to_centre.dot(motion);
    if closing <= 0.0 {
        return None;
    }
    let discriminant = closing * closing - motion.length_squared() * clearance;
    if discriminant < 0.0 {
        return None;
    }
    // This form of the nearer root loses no digits when the sphere is close.
    let fraction = clearance / (closing + discriminant.sqrt());
    (fraction <= 1.0).then_some(fraction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touches_where_geometry_says() {
        let motion = Vec3::X * 100.0;
        assert_eq!(sweep_sphere(Vec3::X * 50.0, motion, 10.0), Some(0.4));
        // A 3-4-5 triangle: passing 3 from the centre of a sphere of radius 5 touches 4 early.
        assert_eq!(sweep_sphere(Vec3::new(54.0, 3.0, 0.0), motion, 5.0), Some(0.5));
        assert_eq!(sweep_sphere(Vec3::X, motion, 5.0), Some(0.0));
    }

    #[test]
    fn misses_what_is_beside_behind_or_beyond() {
        let motion = Vec3::X * 100.0;
        for centre in [Vec3::new(50.0, 5.1, 0.0), Vec3::X * -6.0, Vec3::X * 105.1] {
            assert_eq!(sweep_sphere(centre, motion, 5.0), None, "{centre}");
        }
        assert_eq!(sweep_sphere(Vec3::X * 6.0, Vec3::ZERO, 5.0), None);
    }
}
