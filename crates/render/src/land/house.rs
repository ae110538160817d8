//! What players build.

use std::collections::HashSet;
use std::f32::consts::PI;

use glam::{Affine3A, IVec3, Quat, Vec3};

use super::clay::{Clay, Coat, coat, moved, paint, posed, v};
use super::grain::Grain;
use super::scene::stance;
use super::town::{AMBER, IRON, TIMBER};
use super::{Piece, PieceKind, roofs};

/// Half a cell's side, a storey's height, and the thickness of a floor or a wall.
pub(super) const HALF: f32 = 2.0;
const STOREY: f32 = 3.2;
pub(super) const SLAB: f32 = 0.3;
/// Half the width of an opening, and the heights of its sill and its lintel.
const DOORWAY: [f32; 3] = [0.85, 0.0, 2.4];
const WINDOW: [f32; 3] = [1.0, 1.0, 2.3];
/// Where a light's flame is, in its piece's frame, and how far it lights the building.
pub(super) const FLAME: Vec3 = v(1.55, 2.1, -1.55);
const REACH: f32 = 7.5;
/// The most lights that are baked into a building.
const MOST_LIGHTS: usize = 48;

/// The same for places that are the same but for rounding.
pub(super) fn key(place: Vec3) -> IVec3 {
    (place * 20.0).round().as_ivec3()
}

pub(super) fn flames(pieces: &[Piece]) -> impl Iterator<Item = Vec3> {
    let lights = pieces.iter().filter(|piece| piece.kind == PieceKind::Light);
    lights.map(|piece| stance(piece.at, piece.turns).transform_point3(FLAME))
}

/// The glass in the windows, as a veil.
pub(super) fn panes(clay: &mut Clay, pieces: &[Piece]) {
    let [wide, sill, lintel] = WINDOW;
    for piece in pieces.iter().filter(|piece| piece.kind == PieceKind::Window) {
        clay.within(stance(piece.at, piece.turns), |clay| {
            clay.panel(
                Vec3::Y * (sill + lintel) / 2.0,
                [wide, (lintel - sill) / 2.0],
                coat(0x90c8e8).glowing(0.25),
            );
        });
    }
}

pub(super) fn model(clay: &mut Clay, pieces: &[Piece], is_near: bool) {
    let mut posts = HashSet::new();
    let vertices = clay.within(Affine3A::IDENTITY, |clay| {
        roofs::model(clay, pieces, is_near);
        for piece in pieces {
            clay.within(stance(piece.at, piece.turns), |clay| match is_near {
                true => near(clay, piece, &mut posts),
                false => far(clay, piece),
            });
        }
    });
    for flame in flames(pieces).take(MOST_LIGHTS).filter(|_| is_near) {
        for vertex in vertices.iter_mut().filter(|vertex| (vertex.position.y - flame.y + 0.6).abs() < 2.0) {
            let offset = flame - vertex.position;
            if offset.length_squared() < REACH * REACH && offset.dot(vertex.normal()) > 0.0 {
                vertex.warmth = vertex.warmth.saturating_add((170.0 * (1.0 - offset.length() / REACH)) as u8);
            }
        }
    }
}

fn floor_of(piece: &Piece) -> Coat {
    match piece.kind {
        PieceKind::Foundation => paint(piece.colour.lerp(Vec3::splat(0.58), 0.55)).of(Grain::Paving),
        _ => paint(piece.colour.lerp(v(0.6, 0.45, 0.3), 0.4)).of(Grain::Planks),
    }
}

fn near(clay: &mut Clay, piece: &Piece, posts: &mut HashSet<IVec3>) {
    let boards = paint(piece.colour).of(Grain::Planks);
    match piece.kind {
        PieceKind::Foundation => clay.post(Vec3::NEG_Y * SLAB, v(HALF, SLAB, HALF), floor_of(piece)),
        PieceKind::Floor => clay.block(Vec3::NEG_Y * SLAB / 2.0, v(HALF, SLAB / 2.0, HALF), floor_of(piece)),
        PieceKind::Roof => {}
        PieceKind::Wall | PieceKind::Window | PieceKind::Door | PieceKind::OpenDoor => {
            wall(clay, piece.kind, boards);
            clay.block(Vec3::Y * (STOREY - SLAB / 2.0), v(HALF, SLAB / 2.0 + 0.02, 0.19), TIMBER);
            for end in [-HALF, HALF] {
                if posts.insert(key(clay.locate(Vec3::X * end))) {
                    clay.post(
                        v(end, (STOREY - SLAB) / 2.0, 0.0),
                        v(0.22, (STOREY + SLAB) / 2.0 + 0.04, 0.22),
                        TIMBER,
                    );
                }
            }
        }
        PieceKind::Stairs => {
            for step in (0..10u8).map(|step| (f32::from(step) + 0.5) / 10.0) {
                let top = STOREY * (step + 0.03);
                clay.post(
                    v(0.0, top / 2.0, HALF * (1.0 - 2.0 * step)),
                    v(1.2, top / 2.0, HALF / 10.0),
                    floor_of(piece),
                );
            }
        }
        PieceKind::Light => {
            clay.lathe(FLAME.with_y(0.0), 4, &[(0.2, 0.0), (0.06, 0.25), (0.05, 1.8), (0.17, 1.9)], IRON);
            clay.lathe(
                FLAME,
                4,
                &[(0.13, -0.2), (0.2, 0.12)],
                paint(AMBER.colour.lerp(piece.colour, 0.3)).glowing(0.9),
            );
            clay.lathe(FLAME, 4, &[(0.0, 0.12), (0.3, 0.12), (0.0, 0.32)], paint(piece.colour));
        }
        PieceKind::Chest => {
            clay.within(moved(Vec3::NEG_Z * 1.3), |clay| {
                clay.post(Vec3::Y * 0.27, v(0.68, 0.27, 0.38), boards.times(0.85));
                let lid = [(0.0, 0.0), (0.38, 0.0), (0.38, 1.0), (0.0, 1.0)];
                clay.along([v(-0.67, 0.46, 0.0), v(0.67, 0.46, 0.0)], 8, &lid, boards);
                [-0.45, 0.45].into_iter().for_each(|x| clay.post(v(x, 0.41, 0.0), v(0.06, 0.41, 0.4), IRON));
                clay.block(v(0.0, 0.5, 0.4), v(0.09, 0.11, 0.03), coat(0xf0c050).glowing(0.3));
            });
        }
    }
}

fn wall(clay: &mut Clay, kind: PieceKind, boards: Coat) {
    let top = STOREY - SLAB;
    let mut span = |[left, right]: [f32; 2], [low, high]: [f32; 2]| {
        let (centre, half) =
            (v(left + right, low + high, 0.0) / 2.0, [(right - left) / 2.0, (high - low) / 2.0]);
        both_sides(clay, |clay| clay.panel(centre - Vec3::Z * SLAB / 2.0, half, boards));
    };
    if kind == PieceKind::Wall {
        return span([-HALF, HALF], [-SLAB, top]);
    }
    let [wide, sill, lintel] = if kind == PieceKind::Window { WINDOW } else { DOORWAY };
    span([-HALF, -wide], [-SLAB, top]);
    span([wide, HALF], [-SLAB, top]);
    span([-wide, wide], [lintel, top]);
    span([-wide, wide], [-SLAB, sill]);
    let (middle, high, frame) = ((sill + lintel) / 2.0, (lintel - sill) / 2.0, coat(0xe8e0d0));
    for side in [-1.0, 1.0] {
        clay.post(v(side * (wide + 0.05), middle, 0.0), v(0.07, high, 0.18), frame);
        clay.block(v(0.0, middle + side * (high + 0.05), 0.0), v(wide + 0.18, 0.075, 0.21), frame);
    }
    if kind == PieceKind::Window {
        both_sides(clay, |clay| {
            [[0.035, high], [wide, 0.035]]
                .into_iter()
                .for_each(|bar| clay.panel(v(0.0, middle, -0.02), bar, frame))
        });
        return;
    }
    // Open, it lies back against the wall, where it is in nobody's way.
    let swing = if kind == PieceKind::OpenDoor { 0.94 * PI } else { 0.0 };
    clay.within(posed(v(-wide, middle, -0.16), Quat::from_rotation_y(swing)), |clay| {
        clay.block(
            Vec3::X * wide,
            v(wide, high, 0.04),
            paint(boards.colour.lerp(TIMBER.colour, 0.65)).of(Grain::Planks),
        );
        clay.block(v(wide, 0.55, 0.0), v(0.3, 0.25, 0.05), AMBER.glowing(0.3));
        clay.block(v(1.7 * wide, -0.15, 0.0), v(0.05, 0.1, 0.09), coat(0xe0b048));
    });
}

fn both_sides(clay: &mut Clay, model: impl Fn(&mut Clay)) {
    model(clay);
    clay.within(Affine3A::from_scale(v(-1.0, 1.0, -1.0)), model);
}

fn far(clay: &mut Clay, piece: &Piece) {
    match piece.kind {
        PieceKind::Foundation => clay.mat(Vec3::ZERO, [HALF; 2], floor_of(piece)),
        PieceKind::Floor => {
            clay.sheet(
                [v(-HALF, 0.0, HALF), v(HALF, 0.0, HALF), v(HALF, 0.0, -HALF), v(-HALF, 0.0, -HALF)],
                floor_of(piece),
            );
        }
        PieceKind::Stairs => {
            let ramp = [v(-1.2, 0.0, HALF), v(1.2, 0.0, HALF), v(1.2, STOREY, -HALF), v(-1.2, STOREY, -HALF)];
            clay.sheet(ramp, floor_of(piece));
        }
        PieceKind::Roof | PieceKind::Light | PieceKind::Chest => {}
        kind => both_sides(clay, |clay| {
            let high = (STOREY + SLAB) / 2.0;
            clay.panel(
                v(0.0, high - SLAB, -0.05),
                [HALF + 0.05, high],
                paint(piece.colour * 0.94).of(Grain::Planks),
            );
            let ([wide, sill, lintel], filling) = match kind {
                PieceKind::Wall => return,
                PieceKind::Window => (WINDOW, coat(0x54789c)),
                _ => (DOORWAY, TIMBER),
            };
            clay.panel(v(0.0, (sill + lintel) / 2.0, -0.1), [wide, (lintel - sill) / 2.0], filling);
        }),
    }
}
