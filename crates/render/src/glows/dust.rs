//! Star dust: one box of motes, repeated through all space.

use glam::Vec3;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Glow, end};
use crate::Dust;

const MOTES: usize = 1100;
/// The seconds of motion that a streak spans.
const EXPOSURE_S: f32 = 0.035;

pub(super) fn motes() -> Vec<Vec3> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    (0..MOTES).map(|_| Vec3::from_array([(); 3].map(|()| random.random_range(0.0..Dust::PERIOD)))).collect()
}

/// The nearest copy of a mote, faded to nothing where the next copy takes over.
pub(super) fn glow(mote: Vec3, dust: &Dust) -> Glow {
    let half = Dust::PERIOD / 2.0;
    let position = (mote - dust.offset).rem_euclid(Vec3::splat(Dust::PERIOD)) - half;
    let distance = position.length();
    let strength = (1.0 - distance / half).max(0.0) * (distance / 15.0).min(1.0);
    let tail = position + dust.velocity * EXPOSURE_S;
    Glow::streak(
        end(position, 0.11, strength),
        end(tail, 0.11, strength * 0.2),
        Vec3::new(0.7, 0.8, 1.0),
        0.0,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn visible_motes_stand_still_while_the_offset_wraps() {
        let step = Vec3::X * 2.0;
        let at = |x| Dust { offset: Vec3::new(x, 7.0, 9.0), velocity: Vec3::ZERO };
        let seen = |mote, x| glow(mote, &at(x)).ends[0];
        let lit: Vec<_> =
            motes().into_iter().filter(|&m| seen(m, Dust::PERIOD - 1.0).strength > 0.02).collect();
        assert!(lit.len() > MOTES / 3);
        for mote in lit {
            let (before, after) = (seen(mote, Dust::PERIOD - 1.0), seen(mote, 1.0));
            assert!((before.position - step).abs_diff_eq(after.position, 1e-3));
        }
    }
}
