//! Bullets. Each is described by its launch, from which its whole flight follows.

use beltfire_world::belt::Surroundings;
use beltfire_world::{Position, sweep_sphere};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Body, Direction, PlayerId, Rules, Tick};

/// The cosine and sine of the guns' arc, 70° off the nose, which covers a wide screen to its corners.
const ARC: (f32, f32) = (0.342_020_14, 0.939_692_6);

/// One shot. A bullet flies straight, and takes none of the ship's velocity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// Who fired.
    pub shooter: PlayerId,
    /// When. With the shooter, it names the shot.
    pub tick: Tick,
    /// Where the ship was.
    pub origin: Position,
    /// Which way the bullet flies.
    pub direction: Direction,
    /// Metres after which an asteroid stops it or it expires.
    pub reach: u16,
}

impl Direction {
    /// Where a ship's guns point when they are aimed this way.
    pub fn within_arc(self, body: &Body) -> Self {
        let (nose, wanted) = (body.forward(), self.vector());
        if wanted.dot(nose) >= ARC.0 {
            return self;
        }
        // Straight behind, what is left across the nose is only rounding, which may point anywhere.
        let across = Some(wanted.reject_from_normalized(nose)).filter(|across| across.length() > 0.01);
        let sideways = across.map_or(body.attitude * Vec3::Y, Vec3::normalize);
        Self::new(nose * ARC.0 + sideways * ARC.1)
    }
}

impl Launch {
    pub(crate) fn new(
        shooter: PlayerId,
        tick: Tick,
        body: &Body,
        aim: Direction,
        rules: &Rules,
        around: &Surroundings,
    ) -> Self {
        let direction = aim.within_arc(body);
        let path = direction.vector() * rules.weapon_range;
        let share = around.sweep(body.position, path, 0.0).map_or(1.0, |impact| impact.fraction);
        Self { shooter, tick, origin: body.position, direction, reach: (share * rules.weapon_range) as u16 }
    }

    /// How many seconds the bullet flies, unless it hits a ship.
    #[inline]
    pub fn lifetime(&self, rules: &Rules) -> f32 {
        f32::from(self.reach) / rules.bullet_speed
    }

    /// Where the bullet is after so many metres.
    pub fn point_at(&self, metres: f32) -> Position {
        self.origin + self.direction.vector() * metres
    }

    /// Whether the bullet hits a ship that moves straight through `path` while the bullet ages through `ages`
    /// (seconds). Gives the metres that the bullet has flown by then.
    pub fn strikes(&self, ages: [f32; 2], path: [Position; 2], rules: &Rules) -> Option<f32> {
        let [start, end] = ages.map(|age| age * rules.bullet_speed);
        let along = self.direction.vector();
        let to_ship = (path[0] - self.origin) - along * start;
        let fraction = sweep_sphere(to_ship, along * (end - start) - (path[1] - path[0]), rules.hit_radius)?;
        Some(start + (end - start) * fraction).filter(|&metres| metres < f32::from(self.reach))
    }
}
