//! What the miners left: ribs, girders, pipes and walkways.

use glam::{IVec2, Vec2, Vec3};

use super::lights::hue;
use super::piece::Piece;
use super::plan::{WAYS, level};
use super::stuff::{DECK, HAZARD, IRON, RUST, STEEL, Stuff};
use crate::scene::linear;

/// The inner edge of half a rib, from the floor up: shares of the half width and the height, and what the next part is.
const ARCH: [(f32, f32, Stuff); 7] = [
    (0.0, -0.004, IRON),
    (0.92, -0.004, HAZARD),
    (1.06, 0.3, STEEL),
    (1.06, 0.7, STEEL),
    (0.95, 0.975, STEEL),
    (0.4, 1.07, STEEL),
    (0.0, 1.07, STEEL),
];
const GUIDE_LIGHT: Vec3 = Vec3::new(3.0, 1.5, 0.35);

pub(super) fn build(piece: &mut Piece<'_>) {
    let (plan, tile) = (piece.plan, piece.tile);
    let walls: Vec<_> = plan.walls(tile).collect();
    walls.iter().for_each(|&way| pipes(piece, way));
    let is_junction = tile.x & tile.y & 1 == 1;
    if plan.is_chamber(tile) {
        walls.iter().filter(|_| !is_junction).for_each(|&way| pilaster(piece, way));
        [IVec2::Y, IVec2::X]
            .into_iter()
            .filter(|way| tile.dot(way.perp()) & 1 == 0)
            .for_each(|way| girder(piece, way));
        if (tile.x | tile.y) & 1 == 0 {
            pad(piece, 11.0);
        }
    } else {
        let half = if is_junction { DECK.span() / 2.0 } else { 0.0 };
        if is_junction {
            pad(piece, half);
        }
        WAYS.into_iter().filter(|way| !walls.contains(way)).for_each(|way| walkway(piece, way, half));
        if let [one, other] = walls[..]
            && one == -other
            && !is_junction
        {
            [-0.28, 0.28].into_iter().for_each(|along| rib(piece, one, along * plan.tile));
        }
    }
}

/// A bar with a rectangular section, whose half sides are `u` and `v`.
pub(super) fn beam(piece: &mut Piece<'_>, [from, to]: [Vec3; 2], [u, v]: [Vec3; 2], stuff: Stuff) {
    let ends = [from, to].map(|end| [u + v, u - v, -u - v, v - u].map(|corner| end + corner));
    piece.sweep(&ends, stuff);
}

/// The same, with its far end closed.
pub(super) fn block(piece: &mut Piece<'_>, [from, to]: [Vec3; 2], [u, v]: [Vec3; 2], stuff: Stuff) {
    beam(piece, [from, to], [u, v], stuff);
    piece.plate([-u - v, u - v, v - u, u + v].map(|corner| to + corner), to - from, stuff);
}

/// A strip of light that lies on a face, which looks `outward`.
fn strip(piece: &mut Piece<'_>, [from, to]: [Vec3; 2], half: Vec3, outward: Vec3, glow: Vec3) {
    let corners = [from - half, to - half, from + half, to + half].map(|corner| corner + outward * 0.08);
    piece.plate(corners, outward, IRON.glowing(glow));
}

/// An arch that lines a corridor, so many metres `along` it, with lights in the region's colour.
fn rib(piece: &mut Piece<'_>, wall: IVec2, along: f32) {
    let (plan, ahead) = (piece.plan, level(wall.perp()));
    let (foot, glow) = (plan.middle(piece.tile) + ahead * along, linear(hue(plan.seed, piece.tile)) * 3.0);
    for side in [level(wall), -level(wall)] {
        let inner = ARCH.map(|(x, y, _)| foot + side * x * plan.tile / 2.0 + Vec3::Y * y * plan.height);
        let hub = foot + Vec3::Y * plan.height / 2.0;
        for (part, (.., stuff)) in inner.windows(2).zip(ARCH) {
            let (ends, half) = ([part[0], part[1]], ahead * 1.5);
            let outer = ends.map(|end| end + (end - hub).normalize() * 9.0);
            piece.plate(
                [ends[0] - half, ends[1] - half, ends[0] + half, ends[1] + half],
                hub - ends[0],
                stuff,
            );
            for half in [half, -half] {
                piece.plate([ends[0], ends[1], outer[0], outer[1]].map(|corner| corner + half), half, stuff);
            }
        }
        let lit = [0.25, 0.75].map(|share| inner[2].lerp(inner[3], share));
        block(
            piece,
            [lit[0].midpoint(lit[1]), lit[0].midpoint(lit[1]) - side * 0.35],
            [(lit[1] - lit[0]) / 2.0, ahead * 0.22],
            IRON.glowing(glow),
        );
    }
}

/// They run on the tile's face, so they meet at every corner, and show where a bolt will bounce.
fn pipes(piece: &mut Piece<'_>, wall: IVec2) {
    let (plan, out, along) = (piece.plan, level(wall), level(wall.perp()));
    let foot = plan.middle(piece.tile) + out * plan.tile / 2.0;
    for (up, radius, stuff) in [(5.0, 0.8, RUST), (6.9, 0.45, STEEL)] {
        let outline = |share: f32| {
            [0.0, 1.0, 2.0, 3.0, 4.0].map(|corner| {
                let at = Vec2::from_angle(corner * std::f32::consts::TAU / 5.0) * radius;
                foot + along * share * plan.tile + out * at.x + Vec3::Y * (up + at.y)
            })
        };
        piece.sweep(&[-0.5, 0.0, 0.5].map(outline), stuff);
    }
    // Every wall has one clamp at its start, which is therefore at the end of the last.
    let clamp = foot + along * plan.tile / 2.0;
    block(piece, [clamp - Vec3::Y * 3.0, clamp + Vec3::Y * 8.0], [out * 1.05, along * 1.05], IRON);
}

fn pilaster(piece: &mut Piece<'_>, wall: IVec2) {
    let (plan, out, along) = (piece.plan, level(wall), level(wall.perp()));
    let foot = plan.middle(piece.tile) + out * (plan.tile / 2.0 + 3.5);
    let up = |share: f32| foot + Vec3::Y * plan.height * share;
    for (from, to, stuff) in [(-0.1, 0.27, HAZARD), (0.27, 0.7, STEEL), (0.7, 1.2, STEEL)] {
        beam(piece, [up(from), up(to)], [out * 4.5, along * 2.2], stuff);
    }
    let glow = linear(hue(plan.seed, piece.tile)) * 3.0;
    strip(piece, [0.36, 0.8].map(|share| up(share) - out * 4.5), along * 0.3, -out, glow);
}

/// A truss under a chamber's vault.
fn girder(piece: &mut Piece<'_>, way: IVec2) {
    let (plan, along, across) = (piece.plan, level(way), level(way.perp()));
    let ceiling = plan.middle(piece.tile) + Vec3::Y * plan.height;
    let at = |share: f32, up: f32| ceiling + along * plan.tile * share + Vec3::Y * up;
    for half in [-0.5, 0.0] {
        beam(piece, [at(half, -0.6), at(half + 0.5, -0.6)], [across * 1.1, Vec3::Y * 0.6], RUST);
    }
    for (foot, head) in [(-0.25, -0.5), (-0.25, 0.0), (0.25, 0.0), (0.25, 0.5)] {
        beam(piece, [at(foot, -0.3), at(head, 9.0)], [across * 0.5, along * 0.7], RUST);
    }
}

/// A square of plates in the middle of the floor, so many metres from its centre to its edge.
fn pad(piece: &mut Piece<'_>, half: f32) {
    let middle = piece.plan.middle(piece.tile);
    let square = |half: f32, up: f32| WAYS.map(|way| middle + level(way + way.perp()) * half + Vec3::Y * up);
    let [a, b, c, d] = square(half - 1.3, 0.3);
    piece.plate([a, b, d, c], Vec3::Y, STEEL);
    let (inner, outer) = ([a, b, c, d], square(half, 0.3));
    for (i, next) in (0..4).map(|i| (i, (i + 1) % 4)) {
        piece.plate([outer[i], outer[next], inner[i], inner[next]], Vec3::Y, HAZARD);
    }
    piece.sweep(&[outer, square(half, -3.0)], IRON);
}

/// From so many metres off the middle of a corridor's tile, to its edge.
fn walkway(piece: &mut Piece<'_>, way: IVec2, start: f32) {
    let (plan, along, half) = (piece.plan, level(way), level(way.perp()) * DECK.span() / 2.0);
    let [from, to] =
        [start * 2.0, plan.tile].map(|span| plan.middle(piece.tile) + along * span / 2.0 + Vec3::Y * 0.3);
    piece.plate([from - half, to - half, from + half, to + half], Vec3::Y, DECK);
    for side in [half, -half] {
        let skirt = [from, to, from - Vec3::Y * 3.0, to - Vec3::Y * 3.0];
        piece.plate(skirt.map(|corner| corner + side), side, IRON);
        let lit = [0.25, 0.4].map(|share| from.lerp(to, share) + side * 0.62);
        strip(piece, lit, half * 0.06, Vec3::Y, GUIDE_LIGHT);
    }
    if plan.is_chamber(piece.tile + way) {
        piece.plate(
            [to - half, to + half, to - half - Vec3::Y * 3.0, to + half - Vec3::Y * 3.0],
            along,
            HAZARD,
        );
    }
}
