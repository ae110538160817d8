//! Weapons and their bullets. Each bullet is described by its launch, from which its whole flight follows.

use beltfire_world::{Position, Vicinity};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::cavern::Tuning;
use crate::planets::EYES;
use crate::{Body, Class, Direction, PlayerId, Rules, Ship, Tick, Upgrade};

/// The cosine and sine of the guns' arc, 70° off the nose, which covers a wide screen to its corners.
const ARC: (f32, f32) = (0.342_020_14, 0.939_692_6);

/// The most marks of damage that levels and wares give.
const MAX_POWER: u8 = 14;

/// A kind of gun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Weapon {
    /// The one that the rules' numbers describe.
    #[default]
    Pulse,
    /// Few shots, which are fast, far-reaching and heavy.
    Lance,
    /// Slow shells of short range, which burst beside a ship.
    Flak,
    /// A cavern's red bolt: fast, straight and slow to reload. It bounces.
    Ricochet,
    /// A cavern's yellow bolt: slow, rapid and twisting. It bounces.
    Corkscrew,
    /// On foot: fists, a blade or claws. A blow is a bullet that flies an arm's length.
    Melee,
    /// On foot: quick shots.
    Pistol,
    /// On foot: slow, far-reaching shots.
    Rifle,
    /// On foot: a broad, slow ball of short range.
    Scattergun,
}

/// A weapon's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gun {
    /// A bullet's speed, in metres a second.
    pub speed: f32,
    /// How far it flies, in metres.
    pub range: f32,
    /// Shots a second.
    pub rate: f32,
    /// The health that a hit takes.
    pub damage: f32,
    /// The energy that a shot uses.
    pub energy: f32,
    /// The metres by which a bullet may miss and still hit.
    pub burst: f32,
}

impl Weapon {
    /// Those that a pilot chooses among in a belt.
    pub const BELT: &[Self] = &[Self::Pulse, Self::Lance, Self::Flak];
    /// Those that every ship has in a cavern, by trigger.
    pub const CAVERN: &[Self] = &[Self::Ricochet, Self::Corkscrew];
    /// Those of a planet.
    pub const PLANET: &[Self] = &[Self::Melee, Self::Pistol, Self::Rifle, Self::Scattergun];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Pulse", "Lance", "Flak", "Ricochet", "Corkscrew", "Melee", "Pistol", "Rifle", "Scattergun"]
            [self as usize]
    }

    /// How it plays, in a line.
    pub const fn blurb(self) -> &'static str {
        match self {
            Self::Pulse => "A steady stream of bolts, good at any range.",
            Self::Lance => "One heavy, very fast shot at a time. Keep your distance.",
            Self::Flak => "Shells that burst beside the target. Deadly up close, useless from afar.",
            Self::Ricochet => "Fast and straight. Bank it off a wall to shoot round a corner.",
            Self::Corkscrew => "A slow, rapid spiral that fills a corridor. It runs on energy.",
            Self::Melee => "Hits hard, needs no energy, and reaches no further than an arm.",
            Self::Pistol => "Quick shots, for middling range.",
            Self::Rifle => "One fast, far-reaching shot at a time.",
            Self::Scattergun => "A broad ball that is hard to miss with, up close.",
        }
    }

    /// Its numbers, before upgrades.
    #[inline]
    pub fn gun(self, rules: &Rules) -> Gun {
        let [speed, range, rate, damage, energy, burst] = match self {
            Self::Pulse => [1.0, 1.0, 1.0, 1.0, 1.0, 0.0],
            Self::Lance => [2.0, 1.35, 0.2, 3.4, 5.5, 0.0],
            Self::Flak => [0.75, 0.45, 0.5, 1.85, 2.0, 0.5],
            Self::Ricochet | Self::Corkscrew => return self.cavern_gun(&rules.cavern.unwrap_or_default()),
            // On foot, the damage is that of the item, which only the server knows.
            Self::Melee => {
                return Gun { speed: 30.0, range: 3.0, rate: 1.8, damage: 0.0, energy: 0.0, burst: 0.5 };
            }
            Self::Pistol => {
                return Gun { speed: 110.0, range: 70.0, rate: 3.5, damage: 0.0, energy: 9.0, burst: 0.05 };
            }
            Self::Rifle => {
                return Gun { speed: 220.0, range: 130.0, rate: 1.1, damage: 0.0, energy: 26.0, burst: 0.0 };
            }
            Self::Scattergun => {
                return Gun { speed: 42.0, range: 22.0, rate: 1.3, damage: 0.0, energy: 22.0, burst: 0.45 };
            }
        };
        Gun {
            speed: speed * rules.bullet_speed,
            range: range * rules.weapon_range,
            rate: rate * rules.fire_rate,
            damage: damage * rules.shot_damage,
            energy: energy * rules.shot_energy,
            burst: burst * rules.hit_radius,
        }
    }

    /// Its place in [`Rules::weapons`], which is what messages call it by.
    pub fn slot(self) -> u8 {
        [0, 1, 2, 0, 1, 0, 1, 2, 3][self as usize]
    }

    fn cavern_gun(self, tuning: &Tuning) -> Gun {
        let (speed, range, rate, energy) = match self {
            Self::Corkscrew => (
                tuning.corkscrew_speed,
                tuning.corkscrew_range,
                tuning.corkscrew_rate,
                tuning.corkscrew_energy,
            ),
            _ => (tuning.ricochet_speed, tuning.ricochet_range, tuning.ricochet_rate, 0.0),
        };
        Gun { speed, range, rate, damage: tuning.damage, energy, burst: 0.0 }
    }
}

/// One shot, whose flight is a [`Trajectory`](crate::Trajectory). A bullet takes none of the ship's velocity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// Who fired.
    pub shooter: PlayerId,
    /// When. With the shooter, it names the shot.
    pub tick: Tick,
    /// Where the ship was.
    pub origin: Position,
    /// Which way the bullet leaves.
    pub direction: Direction,
    /// Metres after which something solid stops it or it expires.
    pub reach: u16,
    /// What fired it.
    pub weapon: Weapon,
    /// The ship's marks of damage. Only an authority is told them.
    pub power: u8,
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
        ship: &Ship,
        tick: Tick,
        (weapon, aim): (Weapon, Direction),
        rules: &Rules,
        around: &Vicinity,
    ) -> Self {
        let (direction, range) = (aim.within_arc(&ship.body), weapon.gun(rules).range);
        let eyes = Vec3::Y * rules.planets.map_or(0.0, |_| EYES);
        let (mut origin, mut share) = (ship.body.position + eyes, 1.0);
        if rules.cavern.is_some() {
            // Messages round a place to 1/32 m, and a copy that began anywhere else could bounce another way.
            origin = Position::from_units(origin.units().map(|units| units & !31));
        } else if let Some(contact) = around.sweep(origin, direction.vector() * range, 0.0) {
            share = contact.fraction;
        }
        // On foot a metre matters, so the reach is rounded up, and the server checks that no wall was in the way.
        let slack = rules.planets.map_or(0.0, |_| 0.99);
        let (reach, power) = ((share * range + slack) as u16, ship.marks()[Upgrade::Damage]);
        Self { shooter: ship.player, tick, origin, direction, reach, weapon, power }
    }

    /// The bullet's speed, in metres a second.
    #[inline]
    pub fn speed(&self, rules: &Rules) -> f32 {
        self.weapon.gun(rules).speed
    }

    /// The health that a hit takes.
    pub fn damage(&self, rules: &Rules) -> f32 {
        let power = if rules.cavern.is_some() { 0 } else { self.power.min(MAX_POWER) };
        self.weapon.gun(rules).damage * (1.0 + Upgrade::STEP * f32::from(power))
    }

    /// How near the centre of such a ship the bullet must pass to hit.
    #[inline]
    pub fn hit_radius(&self, class: Class, rules: &Rules) -> f32 {
        let size =
            rules.planets.map_or(rules.hit_radius * class.hull().size, |_| [0.85, 0.55, 1.3][class as usize]);
        size + self.weapon.gun(rules).burst
    }

    /// How many seconds the bullet flies, unless it hits a ship.
    #[inline]
    pub fn lifetime(&self, rules: &Rules) -> f32 {
        f32::from(self.reach) / self.speed(rules)
    }
}
