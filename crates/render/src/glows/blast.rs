//! An explosion: a flash, a ring, a cluster of fireballs and flying sparks.

use glam::Vec3;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Glow, end};
use crate::Blast;

const FLAME: Vec3 = Vec3::new(1.0, 0.55, 0.16);
const EMBER: Vec3 = Vec3::new(0.85, 0.16, 0.05);

pub(super) fn glows(blast: &Blast, add: &mut impl FnMut(Glow)) {
    let Blast { position, radius, age, seed } = *blast;
    let left = (1.0 - age).clamp(0.0, 1.0);
    // Fast at first, then hanging in space.
    let spread = 1.0 - left.powi(4);
    let colour = EMBER.lerp(FLAME, left * left);
    add(Glow::ball(end(position, radius * 2.6, 1.3 * left.powi(5)), FLAME, 1.5));
    add(Glow::ring(end(position, radius * 2.8 * spread, 0.55 * left.powi(3)), Vec3::new(1.0, 0.8, 0.6)));

    let mut random = ChaCha8Rng::seed_from_u64(seed.into());
    let mut scatter = || Vec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)));
    for _ in 0..7 {
        let centre = position + scatter() * radius * 0.7 * spread;
        add(Glow::ball(end(centre, radius * (0.35 + 0.55 * spread), 1.2 * left * left), colour, left));
    }
    for _ in 0..22 {
        let flight = scatter() * radius * 2.8 * (1.0 - left * left);
        let head = end(position + flight, radius * 0.045, 1.6 * left);
        add(Glow::streak(head, end(position + flight * 0.55, radius * 0.02, 0.0), colour, left));
    }
}
