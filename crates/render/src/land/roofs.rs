//! Roofs. Those that touch make one hipped roof, whose height at a point follows from how far it is from the eaves.

use std::collections::HashSet;

use glam::{IVec3, Vec3};

use super::clay::{Clay, paint, v};
use super::grain::Grain;
use super::house::{HALF, SLAB, key};
use super::town::TIMBER;
use super::{Piece, PieceKind};

/// The heights of the eaves, and of points that are half a cell and a whole cell or more from them.
const HEIGHTS: [f32; 3] = [-0.12, 1.3, 2.3];
const OVERHANG: f32 = 0.55;

/// The middles of cells.
struct Roofs {
    roofed: HashSet<IVec3>,
    /// No eaves reach into these, which are rooms.
    floored: HashSet<IVec3>,
}

impl Roofs {
    /// The roof over a point of the grid of half cells, whose offset from the middle of a roofed cell is `halves`.
    fn over(&self, cell: Vec3, halves: IVec3) -> Vec3 {
        let holder = |quarter: IVec3| {
            key(cell + (halves + quarter + 1).div_euclid(IVec3::splat(2)).with_y(0).as_vec3() * 2.0 * HALF)
        };
        // The ways to the open quarters of cells that are so many half cells away.
        let gaps = |ring: i32| {
            let quarters = (-ring..ring).flat_map(move |x| (-ring..ring).map(move |z| IVec3::new(x, 0, z)));
            quarters.filter(move |&quarter| !self.roofed.contains(&holder(quarter)))
        };
        let ways = gaps(1).filter(|&quarter| !self.floored.contains(&holder(quarter)));
        let outward = ways.map(|quarter| (quarter * 2 + 1).with_y(0)).sum::<IVec3>().signum().as_vec3();
        let depth = (1..=2).take_while(|&ring| gaps(ring).next().is_none()).count();
        cell + halves.as_vec3() * HALF + outward * OVERHANG + Vec3::Y * HEIGHTS[depth]
    }
}

pub(super) fn model(clay: &mut Clay, pieces: &[Piece], is_near: bool) {
    let all = |kind| pieces.iter().filter(move |piece| piece.kind == kind);
    let [roofed, floored] =
        [PieceKind::Roof, PieceKind::Floor].map(|kind| all(kind).map(|piece| key(piece.at)).collect());
    let roofs = Roofs { roofed, floored };
    for piece in all(PieceKind::Roof) {
        let tiles = paint(piece.colour * 0.9).of(Grain::Shingles);
        let points = [-1, 0, 1].map(|x| [-1, 0, 1].map(|z| roofs.over(piece.at, IVec3::new(x, 0, z))));
        for (x, z) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mut quad = [points[x][z], points[x][z + 1], points[x + 1][z + 1], points[x + 1][z]];
            let [a, b, c, d] = quad.map(|corner| corner.y);
            if (a + c - b - d).abs() < 0.01 {
                clay.face(&quad, tiles);
            } else {
                // A hip or a valley runs from the one corner that is unlike the rest.
                quad.rotate_left(usize::from((a - c).abs() < (b - d).abs()));
                clay.face(&quad[..3], tiles);
                clay.face(&[quad[0], quad[2], quad[3]], tiles);
            }
            for [from, to] in [0, 1, 2, 3].map(|side| [quad[side], quad[(side + 1) % 4]]) {
                if is_near && from.y.max(to.y) < piece.at.y {
                    clay.face(&[from - Vec3::Y * 0.17, to - Vec3::Y * 0.17, to, from], TIMBER);
                }
            }
        }
        let ceiling = [points[0][0], points[2][0], points[2][2], points[0][2]];
        clay.face(
            &ceiling.map(|corner| corner.with_y(piece.at.y - SLAB + 0.01)),
            paint(v(0.62, 0.5, 0.38)).of(Grain::Planks),
        );
        if is_near {
            clay.mat(piece.at, [HALF; 2], TIMBER);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roofs_that_touch_meet_along_their_edge_and_overhang_elsewhere() {
        let cells = [v(0.0, 3.5, 0.0), v(4.0, 3.5, 0.0), v(0.0, 3.5, 4.0)];
        let roofs = Roofs { roofed: cells.map(key).into(), floored: HashSet::new() };
        for z in -1..=1 {
            assert_eq!(roofs.over(cells[0], IVec3::new(1, 0, z)), roofs.over(cells[1], IVec3::new(-1, 0, z)));
        }
        assert_eq!(roofs.over(cells[0], IVec3::X), v(HALF, 3.5 + HEIGHTS[1], 0.0));
        assert_eq!(roofs.over(cells[0], IVec3::NEG_X), v(-HALF - OVERHANG, 3.5 + HEIGHTS[0], 0.0));
    }
}
