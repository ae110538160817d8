//! Builds plated hulls by stretching a skin over a row of ribs.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

use super::parts::{Finish, Rib};
use super::simplify::simplify;
use crate::buffers::Mesh;

/// The cosine of the sharpest angle between two plates that is shaded as a curve.
const CREASE: f32 = 0.8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// Its place on the plating, in metres.
    metres: Vec2,
    finish: Finish,
}

/// Where one hull is put together.
pub(super) struct Yard {
    pub(super) mesh: Mesh<Vertex>,
    /// The metres by which the mesh may stray from the design.
    tolerance: f32,
}

impl Yard {
    pub(super) fn new(tolerance: f32) -> Self {
        Self { mesh: Mesh { vertices: Vec::new(), indices: Vec::new() }, tolerance }
    }

    /// Adds a solid through ribs with equally many corners, closed at both ends.
    pub(super) fn loft(&mut self, place: Affine3A, ribs: &[Rib]) {
        let placed = |(outline, finish): &Rib| {
            (outline.iter().map(|&at| place.transform_point3(at)).collect(), *finish)
        };
        let Some(ribs) = simplify(ribs.iter().map(placed).collect(), self.tolerance) else { return };
        let sides = ribs[0].0.len();
        let mut plates: Vec<_> = (ribs.windows(2))
            .flat_map(|pair| (0..sides).map(move |i| (pair, i, (i + 1) % sides)))
            .map(|(pair, i, next)| {
                (vec![pair[0].0[i], pair[0].0[next], pair[1].0[next], pair[1].0[i]], pair[0].1)
            })
            .collect();
        plates.push((ribs[0].0.iter().rev().copied().collect(), ribs[0].1));
        plates.push(ribs[ribs.len() - 1].clone());
        // Ribs may run either way round and `place` may mirror them; the volume's sign says which.
        if plates.iter().map(|(corners, _)| area(corners).dot(corners[0])).sum::<f32>() < 0.0 {
            plates.iter_mut().for_each(|(corners, _)| corners.reverse());
        }
        let normals: Vec<_> = plates.iter().map(|(corners, _)| area(corners).normalize_or_zero()).collect();
        for ((corners, finish), &flat) in plates.iter().zip(&normals).filter(|(_, flat)| **flat != Vec3::ZERO)
        {
            self.plate(corners, *finish, flat, |corner| {
                let around = plates.iter().zip(&normals).filter(|(_, other)| other.dot(flat) > CREASE);
                let meeting = around.filter(|((others, _), _)| others.contains(&corner));
                (meeting.map(|(_, other)| *other).sum::<Vec3>() + flat).normalize()
            });
        }
    }

    /// Adds a solid and its mirror image across the ship's centre line.
    pub(super) fn pair(&mut self, place: Affine3A, ribs: &[Rib]) {
        self.loft(place, ribs);
        self.loft(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * place, ribs);
    }

    fn plate(&mut self, corners: &[Vec3], finish: Finish, flat: Vec3, normal: impl Fn(Vec3) -> Vec3) {
        let first = self.mesh.vertices.len() as u16;
        self.mesh.vertices.extend(corners.iter().map(|&position| {
            // The plating is projected along whichever axis the plate faces most.
            let Vec3 { x, y, z } = position;
            let metres =
                [Vec2::new(y + 3.0, z), Vec2::new(x, z), Vec2::new(x, y + 2.0)][flat.abs().max_position()];
            Vertex { position, normal: normal(position), metres, finish }
        }));
        self.mesh.indices.extend((2..corners.len() as u16).flat_map(|i| [first, first + i - 1, first + i]));
    }
}

/// Twice a polygon's area, along its normal.
fn area(corners: &[Vec3]) -> Vec3 {
    corners.windows(2).map(|side| (side[0] - corners[0]).cross(side[1] - corners[0])).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hulls::parts::{PLATE, tube};

    #[test]
    fn plates_face_outward_on_both_sides_of_the_mirror() {
        let centre = Vec3::new(5.0, 0.0, 0.0);
        let mut yard = Yard::new(0.0);
        yard.pair(Affine3A::from_translation(centre), &tube(6, &[(-1.0, 1.0, PLATE), (1.0, 1.0, PLATE)]));
        assert_eq!(yard.mesh.indices.len() / 3, 2 * (6 * 2 + 2 * 4));
        for vertex in &yard.mesh.vertices {
            assert!(vertex.normal.dot(vertex.position - centre * vertex.position.x.signum()) > 0.0);
        }
    }
}
