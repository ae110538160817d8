//! What hangs from the rock or grows out of it: lamps, glowing crystals and icicles.

use glam::{IVec2, Vec2, Vec3};

use super::lights::{Light, Source};
use super::piece::Piece;
use super::plan::level;
use super::rock::{DEEPEST, Rock};
use super::stuff::{HAZARD, ICE, IRON, STEEL, Stuff};
use super::works::block;

/// How much brighter a bulb is than white.
const GLARE: f32 = 7.0;

pub(super) fn light(piece: &mut Piece<'_>, rock: &Rock<'_>, light: &Light) {
    let lit = IRON.glowing((light.colour + 0.06) * GLARE);
    match light.source {
        Source::Sconce(wall) => sconce(piece, light.bulb, wall, lit),
        Source::Crystals(wall) => crystals(piece, rock, light, wall),
        Source::Lantern | Source::Flood => pendant(piece, light.bulb, lit),
    }
}

/// Three tubes in a housing.
fn sconce(piece: &mut Piece<'_>, bulb: Vec3, wall: IVec2, lit: Stuff) {
    let (out, along) = (level(wall), level(wall.perp()));
    block(piece, [bulb + out * DEEPEST, bulb + out * 1.6], [along * 2.2, Vec3::Y * 1.2], IRON);
    block(piece, [bulb + out * 1.6, bulb], [along * 4.6, Vec3::Y * 2.3], STEEL);
    for row in [-1.3, 0.0, 1.3].map(|up| bulb + Vec3::Y * up) {
        block(piece, [row, row - out * 0.7], [along * 3.8, Vec3::Y * 0.33], lit);
    }
}

/// Four panes under a striped hood.
fn pendant(piece: &mut Piece<'_>, bulb: Vec3, lit: Stuff) {
    let (top, face) = (bulb + Vec3::Y * 0.8, bulb - Vec3::Y * 1.25);
    block(piece, [bulb + Vec3::Y * DEEPEST, top], [Vec3::X, Vec3::Z], IRON);
    block(piece, [top, face], [Vec3::X * 3.8, Vec3::Z * 3.8], HAZARD);
    for pane in [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|step| face + level(step.into()) * 1.7) {
        block(piece, [pane, pane - Vec3::Y * 0.25], [Vec3::X * 1.35, Vec3::Z * 1.35], lit);
    }
}

/// A fan of them, which lies along the wall so as to stay out of the way.
fn crystals(piece: &mut Piece<'_>, rock: &Rock<'_>, light: &Light, wall: IVec2) {
    let (out, along, mut dice) = (level(wall), level(wall.perp()), piece.plan.dice(piece.tile, 1));
    for crystal in 0..13u8 {
        let spread = Vec2::from_angle(0.2 + (f32::from(crystal) * 0.618 + 0.5).fract() * 2.75);
        let (way, length) = (along * spread.x + Vec3::Y * spread.y, 11.0 - f32::from(crystal) * 0.75);
        let root = rock.surface(light.bulb + along * spread.x * 3.0) + out * 1.3;
        let tip = light.bulb + along * spread.x * 2.0 + way * length - out * dice.between(-1.0, 0.2);
        let glow = (light.colour + 0.03) * dice.between(0.25, 1.2);
        spike(piece, [root, tip], dice.between(0.9, 1.5), ICE, glow);
    }
}

/// A prism with a point. Its faces differ in how much they `glow`, which shows their edges.
fn spike(piece: &mut Piece<'_>, [root, tip]: [Vec3; 2], radius: f32, stuff: Stuff, glow: Vec3) {
    let (u, v) = (tip - root).normalize_or(Vec3::Y).any_orthonormal_pair();
    let out = |side: u8| Vec2::from_angle(f32::from(side) * std::f32::consts::TAU / 5.0);
    for (side, share) in (0..).zip([1.0, 0.3, 0.65, 0.15, 0.5]) {
        let [a, b] = [side, side + 1].map(out).map(|at| (u * at.x + v * at.y) * radius);
        let shoulder = root.lerp(tip, 0.78);
        piece.plate(
            [root + a * 0.7, shoulder + a, root + b * 0.7, shoulder + b],
            a + b,
            stuff.glowing(glow * share),
        );
        piece.plate([shoulder + a, tip, shoulder + b, tip], a + b, stuff.glowing(glow * (share + 0.7)));
    }
}

/// In clumps of so many. They say at a glance which way is down.
pub(super) fn icicles(piece: &mut Piece<'_>, rock: &Rock<'_>, count: u16) {
    let (plan, mut dice) = (piece.plan, piece.plan.dice(piece.tile, 2));
    let ceiling = plan.middle(piece.tile) + Vec3::Y * plan.height;
    for clump in [(); 2].map(|()| ceiling + dice.scatter().with_y(0.0) * plan.tile * 0.3) {
        for _ in 0..count {
            let root = rock.surface(clump + dice.scatter().with_y(0.0) * 5.0) + Vec3::Y * 1.5;
            let length = (root.y - plan.height + 1.4) * dice.between(0.55, 1.0);
            let ring = [0.0, 2.1, 4.2].map(Vec2::from_angle).map(|at| Vec3::new(at.x, 0.0, at.y));
            let outlines = [ring.map(|out| root + out * length * 0.14), [root - Vec3::Y * length; 3]];
            piece.sweep(&outlines, ICE.glowing(Vec3::new(0.008, 0.028, 0.06)));
        }
    }
}
