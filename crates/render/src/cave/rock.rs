//! The rock: a tile's faces, hollowed and roughened.
//!
//! How a point moves depends only on where it is, so faces that meet still meet, whichever tiles they belong to.

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::piece::{Piece, Vertex};
use super::plan::{Plan, level};
use super::stuff::{GROUND, ROOF, Stuff, WALL};

/// Metres by which the middle of a wall is cut back, and by which it strays from that.
const HOLLOW: f32 = 3.4;
const ROUGH: f32 = 3.2;
/// The most that rock stands out from a face.
const PROUD: f32 = 1.3;
/// The ceiling is a vault, and the floor is nearly level.
const VAULT: f32 = 1.6;
const FLOOR: f32 = 0.35;
/// The most that a wall is cut back, and that any rock is.
pub(super) const DEEPEST_WALL: f32 = HOLLOW * 1.1 + ROUGH * 1.3;
pub(super) const DEEPEST: f32 = DEEPEST_WALL * VAULT;

pub(super) struct Rock<'a> {
    plan: &'a Plan,
    noise: FastNoiseLite,
}

impl<'a> Rock<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let mut noise = FastNoiseLite::with_seed(plan.seed as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(1.0));
        Self { plan, noise }
    }

    /// Adds a tile's floor, ceiling and walls, each of `steps` squared quads.
    pub(super) fn build(&self, piece: &mut Piece<'_>, steps: u16) {
        let (middle, tile, height) = (self.plan.middle(piece.tile), self.plan.tile, self.plan.height);
        self.face(piece, steps, middle, [Vec3::Z * tile, Vec3::X * tile], GROUND);
        self.face(piece, steps, middle + Vec3::Y * height, [Vec3::X * tile, Vec3::Z * tile], ROOF);
        for way in self.plan.walls(piece.tile) {
            let centre = middle + (level(way) * tile + Vec3::Y * height) / 2.0;
            self.face(piece, steps, centre, [level(way.perp()) * tile, Vec3::Y * height], WALL);
        }
    }

    fn face(&self, piece: &mut Piece<'_>, steps: u16, centre: Vec3, [right, up]: [Vec3; 2], stuff: Stuff) {
        // There is a border of one more step all round, for the normals.
        let (count, along) = (usize::from(steps) + 3, |i: usize| (i as f32 - 1.0) / f32::from(steps) - 0.5);
        let flat = |i: usize| centre + right * along(i % count) + up * along(i / count);
        let moved: Vec<_> = (0..count * count).map(|i| self.surface(flat(i))).collect();
        let inner = (1..count - 1).flat_map(|row| (1..count - 1).map(move |column| row * count + column));
        let corners = inner.map(|i| {
            let (flat, across) = (flat(i), moved[i + 1] - moved[i - 1]);
            let normal = across.cross(moved[i + count] - moved[i - count]).normalize_or(Vec3::Y);
            // Strata rise and fall, which also hides that the texture repeats.
            let drift = Vec2::new(self.noise(flat * 0.011 + 9.0), self.noise(flat * 0.013 - 9.0)) * 5.0;
            let uv =
                (Vec2::new(flat.dot(right.normalize()), flat.dot(up.normalize())) + drift) / stuff.span();
            let vertex =
                Vertex::new(moved[i], normal, across.normalize_or(Vec3::X), uv, self.weathered(stuff, flat));
            let exposure =
                (1.0 - 0.45 * self.relief(flat)) * (self.openness(flat) * 3.0 - 0.45).clamp(0.2, 1.0);
            (vertex.exposed(exposure), flat)
        });
        piece.sheet(steps + 1, corners);
    }

    /// Ice gathers in patches, and higher up.
    fn weathered(&self, mut stuff: Stuff, flat: Vec3) -> Stuff {
        stuff.cover += 0.2 * self.noise(flat * 0.017 + 40.0) + 0.12 * (flat.y / self.plan.height - 0.5);
        stuff
    }

    /// Where a point of a tile's face ends up.
    pub(super) fn surface(&self, flat: Vec3) -> Vec3 {
        let (open, change) =
            (self.openness(flat), |axis| self.openness(flat - axis) - self.openness(flat + axis));
        let outward = Vec3::from(Vec3::AXES.map(change)).normalize_or_zero();
        let depth = HOLLOW * (open * 4.0 - 1.0).min(1.1) + ROUGH * self.relief(flat);
        let upright = if outward.y > 0.0 && depth > 0.0 {
            VAULT
        } else if outward.y > 0.0 {
            1.0
        } else {
            FLOOR
        };
        flat + outward * Vec3::new(1.0, upright, 1.0) * depth.max(-PROUD)
    }

    /// Swells and sharp ledges, from about -1 to 1.
    fn relief(&self, flat: Vec3) -> f32 {
        let ledges = self.noise(flat * Vec3::new(0.03, 0.06, 0.03) + 20.0).abs() * 2.0 - 0.8;
        0.55 * self.noise(flat * 0.028) + 0.45 * ledges + 0.2 * self.noise(flat * 0.13)
    }

    /// The share of the space around a point that is hollow: a half on a face, and a quarter where two meet.
    fn openness(&self, at: Vec3) -> f32 {
        let ramp = |metres: f32| {
            let share = (metres / self.plan.tile * 1.1 + 0.5).clamp(0.0, 1.0);
            share * share * (3.0 - 2.0 * share)
        };
        let joint = (at.xz() / self.plan.tile).round();
        let past = (at.xz() - joint * self.plan.tile).map(ramp);
        let open = |x, z| f32::from(self.plan.is_open(joint.as_ivec2().saturating_sub(IVec2::new(x, z))));
        let row = |z| open(1, z) + (open(0, z) - open(1, z)) * past.x;
        (row(1) + (row(0) - row(1)) * past.y) * ramp(at.y) * ramp(self.plan.height - at.y)
    }

    fn noise(&self, at: Vec3) -> f32 {
        self.noise.get_noise_3d(at.x, at.y, at.z)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::cave::plan::tests::plan;

    #[test]
    fn the_rock_has_no_gap() {
        let plan = plan();
        let (rock, mut places, mut edges) = (Rock::new(&plan), Vec::<Vec3>::new(), BTreeSet::new());
        for tile in plan.tiles() {
            let mut piece = Piece::new(&plan, tile);
            rock.build(&mut piece, 6);
            let mut name = |at: Vec3| {
                places.iter().position(|known| known.distance(at) < 1e-3).unwrap_or_else(|| {
                    places.push(at);
                    places.len() - 1
                })
            };
            let names: Vec<_> = piece.mesh.vertices.iter().map(|vertex| name(vertex.position)).collect();
            for triangle in piece.mesh.indices.chunks(3) {
                let corner = |i: usize| names[usize::from(triangle[i % 3])];
                edges.extend((0..3).map(|i| (corner(i), corner(i + 1))));
            }
        }
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
    }
}
