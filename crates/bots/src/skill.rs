//! What a level of skill means for a bot's reflexes and its hand.

use beltfire_game::{Direction, Skill};
use beltfire_world::Draw;
use glam::Vec3;

/// The share of the aim's error that is left after one thought, so that it wanders smoothly.
const WANDER: f32 = 0.85;

pub(crate) trait Reflexes {
    /// Seconds to notice a new enemy, a threat, or a target's change of course.
    fn reaction(self) -> f32;
}

impl Reflexes for Skill {
    fn reaction(self) -> f32 {
        [0.7, 0.4, 0.2][self as usize]
    }
}

/// The error in a bot's aim.
#[derive(Debug, Default)]
pub(crate) struct Tremor(Vec3);

impl Tremor {
    /// Where the guns point in this thought, if they should point along a unit vector.
    pub(crate) fn aim(&mut self, toward: Vec3, skill: Skill, draw: &mut Draw) -> Direction {
        let root_mean_square = f32::to_radians([6.0, 3.0, 1.0][skill as usize]);
        // Two of the three axes of the error lie across the aim, hence the 3/2.
        self.0 =
            self.0 * WANDER + draw.direction() * (root_mean_square * (1.5 * (1.0 - WANDER * WANDER)).sqrt());
        Direction::new(toward + self.0)
    }
}
