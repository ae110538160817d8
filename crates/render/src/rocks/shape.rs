//! An asteroid's outline: a ball that is stretched, dented, cut and cratered.

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec3;

use crate::dice::Dice;

/// Ships and bolts collide with the unit sphere, so the surface may not stray far from it.
pub(crate) const MAX_RADIUS: f32 = 1.2;
pub(crate) const MIN_RADIUS: f32 = 0.7;

pub(super) struct Shape {
    long_axis: Vec3,
    lumps: FastNoiseLite,
    /// Planes, as a normal and a distance from the centre.
    cuts: Vec<(Vec3, f32)>,
    /// Bowls, as a direction and a radius.
    craters: Vec<(Vec3, f32)>,
}

impl Shape {
    pub(super) fn new(seed: u32) -> Self {
        let mut dice = Dice::new(seed, 0);
        let mut scatter = |count, least, most| -> Vec<_> {
            (0..count).map(|_| (dice.direction(), dice.between(least, most))).collect()
        };
        let (cuts, craters) = (scatter(18, 0.78, 1.0), scatter(8, 0.18, 0.48));
        let mut lumps = FastNoiseLite::with_seed(seed as i32);
        lumps.set_frequency(Some(0.75));
        lumps.set_fractal_type(Some(FractalType::FBm));
        lumps.set_fractal_octaves(Some(4));
        Self { long_axis: cuts[0].0.any_orthonormal_vector(), lumps, cuts, craters }
    }

    /// The surface in a unit direction.
    pub(super) fn point(&self, direction: Vec3) -> Vec3 {
        let lump = self.lumps.get_noise_3d(direction.x, direction.y, direction.z);
        let mut radius = 1.08 + 0.1 * lump;
        for &(normal, distance) in &self.cuts {
            radius = smooth_min(radius, distance / normal.dot(direction).max(0.1), 0.05);
        }
        radius *= 0.95 + 0.2 * self.long_axis.dot(direction).powi(2) + 0.07 * lump;
        for &(centre, size) in &self.craters {
            let across = centre.distance(direction) / size;
            let bowl = (across * across - 1.0).min(0.0);
            let rim = (1.0 - (across - 1.0).abs() * 2.5).max(0.0);
            radius += size * (0.22 * bowl + 0.05 * rim * rim);
        }
        direction * radius.clamp(MIN_RADIUS, MAX_RADIUS)
    }

    /// The surface's normal, averaged over `span` radians so that a coarse mesh is shaded smoothly.
    pub(super) fn normal(&self, direction: Vec3, span: f32) -> Vec3 {
        // The same tangents on both sides of a fold, or the seam would show.
        let u = direction.cross(Vec3::new(0.31, 0.87, 0.38)).normalize();
        let v = direction.cross(u);
        let at = |offset: Vec3| self.point((direction + offset * span).normalize());
        (at(u) - at(-u)).cross(at(v) - at(-v)).normalize()
    }
}

fn smooth_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_fill_their_collision_sphere_and_face_outward() {
        let directions = crate::cube::sphere(8, |direction, _| direction).vertices;
        for shape in (0..crate::rocks::SHAPES as u32).map(Shape::new) {
            let mean =
                directions.iter().map(|&d| shape.point(d).length()).sum::<f32>() / directions.len() as f32;
            assert!((0.9..1.05).contains(&mean), "mean radius {mean}");
            assert!(directions.iter().all(|&d| shape.normal(d, 0.05).dot(d) > 0.3));
        }
    }
}
