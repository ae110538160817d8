//! Builds plated hulls by stretching a skin over a row of ribs.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

use crate::buffers::Mesh;

/// What a plate is made of.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Finish {
    albedo: Vec3,
    /// How far the instance's colour replaces the albedo.
    tinted: f32,
    glow: f32,
    gloss: f32,
}

const fn finish(albedo: [f32; 3], tinted: f32, glow: f32, gloss: f32) -> Finish {
    Finish { albedo: Vec3::from_array(albedo), tinted, glow, gloss }
}

pub(super) const PLATE: Finish = finish([0.4, 0.42, 0.46], 0.0, 0.0, 0.6);
pub(super) const STEEL: Finish = finish([0.13, 0.145, 0.175], 0.0, 0.0, 0.8);
pub(super) const DARK: Finish = finish([0.035, 0.038, 0.048], 0.0, 0.0, 0.5);
pub(super) const GLASS: Finish = finish([0.01, 0.04, 0.08], 0.0, 0.4, 3.0);
pub(super) const PAINT: Finish = finish([0.02; 3], 0.7, 0.12, 0.6);
pub(super) const LAMP: Finish = finish([1.0; 3], 0.93, 2.0, 0.0);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// From 0 to 1 across the plate, for drawing its seams.
    across: Vec2,
    finish: Finish,
}

/// A closed outline, and the finish of the skin from it to the next rib.
pub(super) type Rib = (Vec<Vec3>, Finish);

pub(super) struct Hull(pub(super) Mesh<Vertex>);

impl Hull {
    pub(super) fn new() -> Self {
        Self(Mesh { vertices: Vec::new(), indices: Vec::new() })
    }

    /// Adds a solid through ribs with equally many corners, closed at both ends.
    pub(super) fn loft(&mut self, place: Affine3A, ribs: &[Rib]) {
        let shrunk = |(outline, finish): &Rib| {
            (vec![outline.iter().sum::<Vec3>() / outline.len() as f32; outline.len()], *finish)
        };
        let (first, last) = (shrunk(&ribs[0]), shrunk(&ribs[ribs.len() - 1]));
        let ribs: Vec<_> = [&first].into_iter().chain(ribs).chain([&last]).collect();
        let mut plates = Vec::new();
        for pair in ribs.windows(2) {
            let ((from, finish), (to, _)) = (pair[0], pair[1]);
            for i in 0..from.len() {
                let next = (i + 1) % from.len();
                let corners = [from[i], from[next], to[next], to[i]];
                plates.push((corners.map(|corner| place.transform_point3(corner)), *finish));
            }
        }
        // Ribs may run either way round and `place` may mirror them; the volume's sign says which.
        let volume: f32 = plates.iter().map(|([a, b, c, d], _)| a.dot(b.cross(*c) + c.cross(*d))).sum();
        for (mut corners, finish) in plates {
            if volume < 0.0 {
                corners.reverse();
            }
            self.plate(corners, finish);
        }
    }

    /// Adds a solid and its mirror image across the ship's centre line.
    pub(super) fn pair(&mut self, place: Affine3A, ribs: &[Rib]) {
        self.loft(place, ribs);
        self.loft(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * place, ribs);
    }

    fn plate(&mut self, corners: [Vec3; 4], mut finish: Finish) {
        let [a, b, c, d] = corners;
        let Some(normal) = (c - a).cross(d - b).try_normalize() else { return };
        // No two plates have weathered alike.
        finish.albedo *= 0.9 + 0.14 * (a + b + c + d).abs().dot(Vec3::new(12.9, 78.2, 37.7)).sin();
        let first = self.0.vertices.len() as u16;
        for (position, across) in corners.into_iter().zip([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]) {
            self.0.vertices.push(Vertex { position, normal, across, finish });
        }
        self.0.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}

/// A regular polygon around the Z axis.
pub(super) fn ring(sides: u8, z: f32, radius: f32) -> Vec<Vec3> {
    let corner = |i| Vec2::from_angle((f32::from(i) + 0.5) / f32::from(sides) * std::f32::consts::TAU);
    (0..sides).map(|i| (corner(i) * radius).extend(z)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plates_face_outward_on_both_sides_of_the_mirror() {
        let centre = Vec3::new(5.0, 0.0, 0.0);
        let mut hull = Hull::new();
        hull.pair(
            Affine3A::from_translation(centre),
            &[(ring(6, -1.0, 1.0), PLATE), (ring(6, 1.0, 1.0), PLATE)],
        );
        assert_eq!(hull.0.vertices.len(), 2 * 3 * 6 * 4);
        for vertex in &hull.0.vertices {
            assert!(vertex.normal.dot(vertex.position - centre * vertex.position.x.signum()) > 0.0);
        }
    }
}
