//! Star dust: one box of motes, repeated through all space.

use glam::Vec3;

use crate::Dust;
use crate::dice::Dice;
use crate::sketch::{Sketch, knot};

const MOTES: u32 = 1400;
/// The seconds of motion that a streak spans.
const EXPOSURE_S: f32 = 0.045;
const LIGHT: Vec3 = Vec3::new(0.7, 0.9, 1.3);

pub(super) fn dust(sketch: &mut Sketch, dust: &Dust) {
    // In a cave nearly all of the box would be behind walls, so it is smaller. Bright motes would pass for gunfire.
    let (count, closer, light) =
        if sketch.is_in_cave { (MOTES / 4, 4.0, LIGHT * 0.4) } else { (MOTES, 1.0, LIGHT) };
    for (position, strength) in (0..count).map(|index| mote(index, dust.offset * closer)) {
        let position = position / closer;
        if strength > 0.03 && sketch.size(position, 1.0).is_some() {
            let radius = 0.03 + position.length() * 0.0014;
            let tail = position + dust.velocity * EXPOSURE_S;
            sketch
                .streak(knot(position, radius, light * strength), knot(tail, radius, light * strength * 0.1));
        }
    }
}

/// The nearest copy of a mote, and its strength, which is nothing where the next copy takes over.
fn mote(index: u32, offset: Vec3) -> (Vec3, f32) {
    let half = Dust::PERIOD / 2.0;
    let turns = Dice::new(index, 0).scatter() - offset / Dust::PERIOD;
    let position = (turns - turns.floor()) * Dust::PERIOD - half;
    let distance = position.length();
    (position, (1.0 - distance / half).max(0.0) * (distance / 15.0).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn visible_motes_stand_still_while_the_offset_wraps() {
        let seen = |index, x| mote(index, Vec3::new(x, 7.0, 9.0));
        let lit: Vec<_> = (0..MOTES).filter(|&index| seen(index, Dust::PERIOD - 1.0).1 > 0.02).collect();
        assert!(lit.len() as u32 > MOTES / 3);
        for index in lit {
            assert!(
                (seen(index, Dust::PERIOD - 1.0).0 - Vec3::X * 2.0).abs_diff_eq(seen(index, 1.0).0, 1e-3)
            );
        }
    }
}
