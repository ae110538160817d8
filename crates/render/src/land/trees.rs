//! Each climate's trees. A trunk is about 0.4 m in radius, and a picked tree has lost its leaves or its fruit.

use glam::{Affine3A, Vec3};

use super::Climate;
use super::clay::{Clay, Coat, around, coat, moved, paint, shade_toward, v};
use super::grain::Grain;
use super::props::{Detail, Sprout};

pub(super) fn model(clay: &mut Clay, sprout: &mut Sprout) {
    let (is_other, bark) = (sprout.dice.unit() < 0.3, paint(sprout.climate.palette().bark).smooth());
    match sprout.climate {
        Climate::Meadow | Climate::Tundra if sprout.is_bare => snag(clay, sprout, bark, None),
        Climate::Meadow => broadleaf(clay, sprout, bark, is_other),
        Climate::Forest => fungus(clay, sprout, bark, is_other),
        Climate::Desert => cactus(clay, sprout),
        Climate::Tundra => fir(clay, sprout, bark),
        Climate::Volcanic => snag(clay, sprout, bark, (!sprout.is_bare).then_some(sprout.leaf.glowing(0.7))),
    }
}

fn trunk(clay: &mut Clay, detail: Detail, top: Vec3, bark: Coat) {
    let foot = Vec3::NEG_Y * 0.6;
    match detail {
        Detail::Near => {
            clay.along([foot, top], 6, &[(0.66, 0.0), (0.37, 0.26), (0.24, 1.0)], bark.of(Grain::Plaster))
        }
        Detail::Middling => clay.limb([foot, top], [0.48, 0.26], 3, bark),
        Detail::Far => clay.limb([foot, top * 1.3], [0.7, 0.0], 3, bark),
    }
}

/// Models foliage, which is darker underneath.
fn crown(clay: &mut Clay, heights: [f32; 2], model: impl FnOnce(&mut Clay)) {
    let heights = heights.map(|height| clay.locate(Vec3::Y * height).y);
    shade_toward(clay.within(Affine3A::IDENTITY, model), heights, 0.68);
}

fn broadleaf(clay: &mut Clay, sprout: &mut Sprout, bark: Coat, is_poplar: bool) {
    let Sprout { detail, ref mut dice, leaf, .. } = *sprout;
    let leaf = leaf.of(Grain::Leaves);
    let (centre, radii) =
        if is_poplar { (v(0.0, 6.9, 0.0), v(1.6, 3.9, 1.6)) } else { (v(0.2, 6.5, 0.0), v(2.4, 2.0, 2.4)) };
    if detail < Detail::Far {
        trunk(clay, detail, centre.with_y(5.2), bark);
    }
    crown(clay, [3.6, 7.8], |clay| match detail {
        Detail::Near => {
            clay.lump(centre, radii, 7, leaf, Some((dice, 0.13)));
            for bough in (0..3u8).filter(|_| !is_poplar) {
                let at = around(f32::from(bough) / 3.0) * 1.9 + Vec3::Y * dice.between(4.9, 5.9);
                clay.lump(at, v(1.6, 1.25, 1.6), 6, leaf.times(dice.between(0.92, 1.12)), Some((dice, 0.15)));
            }
        }
        Detail::Middling => clay.ball(centre - Vec3::Y * 0.4, radii * v(1.25, 1.1, 1.25), 5, leaf.smooth()),
        Detail::Far => {
            let top = centre.y + radii.y;
            clay.lathe(
                Vec3::ZERO,
                4,
                &[(radii.x * 0.9, 0.8), (radii.x * 1.55, top * 0.72), (0.0, top * 1.02)],
                leaf.smooth(),
            );
        }
    });
}

fn fungus(clay: &mut Clay, sprout: &mut Sprout, bark: Coat, is_bell: bool) {
    let Sprout { detail, is_bare, ref mut dice, leaf, .. } = *sprout;
    let top = v(dice.between(0.0, 0.7), dice.between(5.5, 9.0), 0.0);
    let (wide, high) = if is_bell { (1.6, 2.8) } else { (dice.between(2.5, 3.5), 1.4) };
    let (wide, leaf) = if is_bare { (0.45 * wide, leaf.times(0.55)) } else { (wide, leaf.glowing(0.1)) };
    let gills = if is_bare { bark } else { coat(0x50e0c8).glowing(0.3).smooth() };
    if detail == Detail::Far {
        clay.lathe(top, 4, &[(0.0, -0.7 * top.y), (wide * 1.15, 0.0), (0.0, high * 1.2)], leaf.smooth());
        return;
    }
    trunk(clay, detail, top, bark);
    if detail == Detail::Middling {
        clay.lathe(top, 5, &[(0.0, -0.5), (wide * 1.05, -0.1)], gills);
        clay.lathe(top, 5, &[(wide * 1.05, -0.1), (wide * 0.65, high * 0.7), (0.0, high)], leaf.smooth());
        return;
    }
    crown(clay, [top.y + 0.1, top.y - 0.5], |clay| {
        clay.lathe(top, 9, &[(0.0, -0.5), (wide * 0.94, -0.25)], gills)
    });
    let dome = [(wide * 0.93, -0.27), (wide, 0.05), (wide * 0.66, high * 0.7), (0.0, high)];
    crown(clay, [top.y - 0.5, top.y + high], |clay| clay.lathe(top, 9, &dome, leaf.of(Grain::Leaves)));
    for _ in (0..2).filter(|_| !is_bare) {
        let at = top + around(dice.unit()) * wide * 0.75 - Vec3::Y * 0.2;
        let drip = [(0.0, 0.0), (0.13, 0.12), (0.0, 1.0)];
        clay.along(
            [at - Vec3::Y * dice.between(1.0, 2.2), at],
            3,
            &drip,
            coat(0xc8ff80).glowing(0.75).smooth(),
        );
    }
    let shelf = top * dice.between(0.3, 0.5) + around(dice.unit()) * 0.4;
    clay.lathe(shelf, 5, &[(0.0, -0.25), (0.7, 0.0), (0.0, 0.22)], leaf.smooth());
}

fn cactus(clay: &mut Clay, sprout: &mut Sprout) {
    let Sprout { detail, is_bare, ref mut dice, leaf, .. } = *sprout;
    let (height, bloom) = (dice.between(4.8, 6.2), paint(sprout.climate.palette().flowers[0]).glowing(0.15));
    let leaf = if is_bare { coat(0x94845c) } else { leaf };
    let (sides, column) = if detail == Detail::Near { (7, leaf) } else { (3, leaf.smooth()) };
    let stem = |radius: f32| [(radius * 0.85, 0.0), (radius, 0.88), (radius * 0.65, 0.97), (0.0, 1.0)];
    clay.along([Vec3::NEG_Y * 0.5, Vec3::Y * height], sides, &stem(0.5), column);
    for arm in (0..if detail == Detail::Near { 3u8 } else { 2 }).filter(|_| detail < Detail::Far) {
        let root = Vec3::Y * (1.9 + 0.6 * f32::from(arm));
        let elbow = root + around(f32::from(arm) * 0.42) * 1.15 + Vec3::Y * 0.35;
        let tip = elbow + Vec3::Y * if is_bare { 0.4 } else { dice.between(1.3, 2.1) };
        clay.along([root, elbow], sides.min(5), &[(0.26, 0.0), (0.3, 1.05), (0.0, 1.25)], column);
        clay.along([elbow - Vec3::Y * 0.1, tip], sides.min(6), &stem(0.33), column);
        if detail == Detail::Near && !is_bare {
            clay.ball(tip, v(0.2, 0.16, 0.2), 4, bloom);
        }
    }
}

fn fir(clay: &mut Clay, sprout: &mut Sprout, bark: Coat) {
    let Sprout { detail, ref mut dice, leaf, .. } = *sprout;
    let (snow, height) = (coat(0xe8f0f8), dice.between(8.0, 10.5));
    if detail == Detail::Far {
        clay.lathe(
            Vec3::ZERO,
            4,
            &[(2.5, 0.8), (0.0, height)],
            paint(leaf.colour.lerp(snow.colour, 0.25)).smooth(),
        );
        return;
    }
    trunk(clay, detail, Vec3::Y * 3.4, bark);
    let (tiers, sides) = if detail == Detail::Near { (4u8, 7) } else { (2, 4) };
    for share in (0..tiers).map(|tier| f32::from(tier) / f32::from(tiers)) {
        let (wide, high) = (2.4 - 1.8 * share, (height - 2.2) * (0.14 + 1.0 / f32::from(tiers)));
        let frame = moved(Vec3::Y * (2.2 + share * (height - 2.9))) * Affine3A::from_rotation_y(dice.unit());
        let skirt = [(0.0, 0.3), (wide, 0.0), (wide * 0.66, high * 0.3)];
        clay.rough_lathe(
            frame,
            sides,
            &skirt[usize::from(share > 0.3)..],
            leaf.of(Grain::Leaves).smooth(),
            None,
        );
        clay.rough_lathe(frame, sides, &[(wide * 0.74, high * 0.27), (0.0, high)], snow, Some((dice, 0.08)));
    }
}

/// A tree with no leaves, and maybe embers on its branches.
fn snag(clay: &mut Clay, sprout: &mut Sprout, bark: Coat, ember: Option<Coat>) {
    let Sprout { detail, ref mut dice, .. } = *sprout;
    let fork = v(0.25, 3.6, 0.0);
    trunk(clay, detail, fork, bark);
    for branch in 0..[5u8, 3, 0][detail as usize] {
        let (out, root) = (around(f32::from(branch) * 0.382), fork * (1.0 - 0.09 * f32::from(branch)));
        let elbow = root + out * (0.4 + 0.3 * f32::from(branch)) + Vec3::Y * dice.between(0.9, 1.6);
        let tip = elbow + dice.scatter() * 0.6 + Vec3::Y * 1.6;
        clay.limb([root - out * 0.1, elbow], [0.24, 0.14], 3, bark);
        clay.limb([elbow, tip], [0.15, 0.0], 3, bark);
        if let Some(ember) = ember {
            clay.ball(tip, v(0.22, 0.42, 0.22), 4, ember.smooth());
        }
    }
}
