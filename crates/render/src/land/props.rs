//! Bushes, rocks and deposits, and what every prop has in common.

use glam::{Affine3A, Quat, Vec3};

use super::clay::{Clay, Coat, around, coat, paint, shade_toward, v};
use super::grain::Grain;
use super::{Climate, Prop, PropKind, trees};
use crate::dice::Dice;

/// How finely a prop is modelled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub(super) enum Detail {
    Near,
    Middling,
    Far,
}

/// All that one prop's look follows from.
pub(super) struct Sprout {
    pub(super) climate: Climate,
    pub(super) detail: Detail,
    pub(super) is_bare: bool,
    /// Its first throws are the same at any detail.
    pub(super) dice: Dice,
    pub(super) leaf: Coat,
}

pub(super) fn model(clay: &mut Clay, prop: &Prop, climate: Climate, detail: Detail, is_bare: bool) {
    let (mut dice, palette) = (Dice::new(prop.seed, 0), climate.palette());
    let turn = Quat::from_rotation_y(dice.between(0.0, 6.3));
    let frame = Affine3A::from_scale_rotation_translation(Vec3::splat(prop.size), turn, prop.at);
    let leaf = palette.leaves[[0, 0, 0, 0, 1, 1, 1, 2][(dice.unit() * 8.0) as usize]];
    let leaf = paint(leaf * dice.between(0.88, 1.12) + dice.scatter() * 0.025);
    let sprout = &mut Sprout { climate, detail, is_bare, dice, leaf };
    let vertices = clay.within(frame, |clay| match prop.kind {
        PropKind::Tree => trees::model(clay, sprout),
        _ if detail == Detail::Far => {}
        PropKind::Bush => bush(clay, sprout),
        PropKind::Rock => rock(clay, sprout),
        PropKind::Ore => ore(clay, sprout),
        PropKind::Crystal => crystal(clay, sprout),
    });
    shade_toward(vertices, [prop.at.y - 0.2, prop.at.y + 0.9], 0.7);
    let is_stiff = matches!(climate, Climate::Desert | Climate::Volcanic);
    if matches!(prop.kind, PropKind::Tree | PropKind::Bush) && !is_stiff {
        vertices.iter_mut().for_each(|vertex| vertex.sway = ((vertex.position.y - prop.at.y) * 2.0) as i8);
    }
}

fn bush(clay: &mut Clay, sprout: &mut Sprout) {
    let Sprout { climate, detail, is_bare, ref mut dice, leaf } = *sprout;
    let (palette, is_near) = (climate.palette(), detail == Detail::Near);
    let berry = paint(palette.flowers[if climate == Climate::Meadow { 2 } else { 0 }]);
    if is_bare {
        for twig in 0..6u8 {
            let tip = around(f32::from(twig) / 6.0) * 0.45 + Vec3::Y * dice.between(0.35, 0.7);
            clay.limb([Vec3::ZERO, tip], [0.05, 0.0], 3, paint(palette.bark));
        }
    } else if matches!(climate, Climate::Meadow | Climate::Tundra) {
        let leaf = leaf.of(Grain::Leaves);
        clay.lump(
            v(0.0, 0.45, 0.0),
            v(0.75, 0.65, 0.75),
            if is_near { 6 } else { 4 },
            leaf,
            Some((dice, 0.15)),
        );
        for side in (0..5u8).filter(|_| is_near) {
            let out = around(f32::from(side) / 5.0);
            clay.ball(
                out * 0.66 + Vec3::Y * dice.between(0.55, 0.9),
                Vec3::splat(0.09),
                3,
                berry.glowing(0.15).smooth(),
            );
        }
    } else {
        // A rosette: a fern, an agave or an ember weed.
        let (count, tint) =
            (if is_near { 9u8 } else { 4 }, if climate == Climate::Forest { coat(0x48b890) } else { leaf });
        for frond in 0..count {
            let (out, rise) =
                (around(f32::from(frond) * 0.382), 0.45 + 0.7 * f32::from(frond) / f32::from(count));
            let (middle, across) =
                (out * 0.4 * (1.5 - rise) + Vec3::Y * rise * 0.65, out.cross(Vec3::Y) * 0.17);
            let tip = out * 1.05 * (1.5 - rise) + Vec3::Y * rise;
            clay.sheet(
                [Vec3::ZERO, middle + across, tip, middle - across],
                tint.times(dice.between(0.8, 1.1)),
            );
        }
        clay.along(
            [Vec3::ZERO, v(0.05, 1.4, 0.0)],
            3,
            &[(0.03, 0.0), (0.03, 0.75), (0.13, 0.85), (0.0, 1.0)],
            berry.glowing(0.4).smooth(),
        );
    }
}

fn rock(clay: &mut Clay, sprout: &mut Sprout) {
    let (palette, dice) = (sprout.climate.palette(), &mut sprout.dice);
    let stone = paint(palette.rock * dice.between(1.0, 1.25)).of(Grain::Rock);
    // Picked, it is quarried flat and pale on top. It is as solid as ever.
    let profile = match sprout.is_bare {
        true => [(1.0, -0.6), (1.1, 0.3), (0.95, 0.75), (0.0, 0.7)],
        false => [(0.95, -0.6), (1.15, 0.4), (0.72, 1.15), (0.0, 1.4)],
    };
    let sides = if sprout.detail == Detail::Near { 7 } else { 4 };
    let vertices = clay.within(Affine3A::IDENTITY, |clay| {
        clay.rough_lathe(Affine3A::IDENTITY, sides, &profile, stone, Some((dice, 0.17)));
    });
    let cap = if sprout.is_bare { palette.rock * 1.45 } else { palette.turf[1].lerp(stone.colour, 0.3) };
    vertices.iter_mut().filter(|vertex| vertex.normal().y > 0.88).for_each(|vertex| vertex.recolour(|_| cap));
    for _ in (0..2).filter(|_| sprout.detail == Detail::Near) {
        clay.lump(around(dice.unit()) * 1.25, v(0.36, 0.3, 0.3), 4, stone, Some((dice, 0.25)));
    }
}

fn ore(clay: &mut Clay, sprout: &mut Sprout) {
    let (dice, is_near) = (&mut sprout.dice, sprout.detail == Detail::Near);
    let profile = [(1.05, -0.6), (1.0, 0.45), (0.55, 1.2), (0.0, 1.45)];
    let stone = coat(0x584c52).of(Grain::Rock);
    clay.rough_lathe(Affine3A::IDENTITY, if is_near { 6 } else { 4 }, &profile, stone, Some((dice, 0.14)));
    for nugget in (0..if is_near { 9u8 } else { 3 }).filter(|_| !sprout.is_bare) {
        let height = 0.3 + 0.33 * f32::from(nugget % 4);
        let at = around(f32::from(nugget) * 0.382) * (1.08 - 0.42 * height * height) + Vec3::Y * height;
        clay.lump(
            at,
            Vec3::splat(dice.between(0.2, 0.3)),
            4,
            coat(0xf0a038).glowing(0.25),
            Some((dice, 0.3)),
        );
    }
}

fn crystal(clay: &mut Clay, sprout: &mut Sprout) {
    let (dice, is_near) = (&mut sprout.dice, sprout.detail == Detail::Near);
    let tint = if sprout.climate == Climate::Tundra { coat(0xb060f0) } else { coat(0x48c8f0) };
    let base = paint(sprout.climate.palette().rock * 0.8).of(Grain::Rock);
    clay.rough_lathe(
        Affine3A::IDENTITY,
        5,
        &[(0.95, -0.5), (0.7, 0.25), (0.0, 0.45)],
        base,
        Some((dice, 0.15)),
    );
    for shard in 0..if is_near { 6u8 } else { 2 } {
        let (out, length) = match shard {
            0 => (Vec3::X * 0.1, 2.1),
            _ => (around(f32::from(shard) / 5.0), dice.between(0.8, 1.45)),
        };
        let (length, tint) = if sprout.is_bare {
            (0.3 * length + 0.2, tint.times(0.55))
        } else {
            (length, tint.glowing(0.42))
        };
        let (foot, width) = (out * 0.25, 0.12 + 0.08 * length);
        let profile = [(0.7 * width, 0.0), (width, 0.75), (0.0, if sprout.is_bare { 0.8 } else { 1.0 })];
        clay.along(
            [foot, foot + (out * 0.42 + Vec3::Y) * length],
            if is_near { 5 } else { 3 },
            &profile,
            tint.times(dice.between(0.8, 1.1)),
        );
    }
}
