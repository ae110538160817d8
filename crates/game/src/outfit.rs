//! What a pilot chooses of its ship: the class, the weapon, and where the team's upgrades go.

use serde::{Deserialize, Serialize};

use crate::{Spread, Weapon};

/// A kind of ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// Small, fast and frail.
    Scout,
    /// The one that the rules' numbers describe.
    #[default]
    Fighter,
    /// Large, slow and tough.
    Gunship,
}

/// A class's numbers, each as a multiple of a fighter's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hull {
    /// Health.
    pub health: f32,
    /// Weapon energy, and how fast it comes back.
    pub energy: f32,
    /// Cruising and boosting speed.
    pub speed: f32,
    /// The fastest turn.
    pub turn: f32,
    /// How near a bullet must pass to hit.
    pub size: f32,
}

impl Class {
    /// Every class.
    pub const ALL: &[Self] = &[Self::Scout, Self::Fighter, Self::Gunship];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Scout", "Fighter", "Gunship"][self as usize]
    }

    /// How it plays, in a line.
    pub const fn blurb(self) -> &'static str {
        match self {
            Self::Scout => "First to every point and hard to hit, but frail.",
            Self::Fighter => "At home in any fight.",
            Self::Gunship => "Soaks up fire and keeps shooting, but is slow and hard to miss.",
        }
    }

    /// Its numbers.
    #[inline]
    pub const fn hull(self) -> Hull {
        match self {
            Self::Scout => Hull { health: 0.72, energy: 0.9, speed: 1.2, turn: 1.25, size: 0.85 },
            Self::Fighter => Hull { health: 1.0, energy: 1.0, speed: 1.0, turn: 1.0, size: 1.0 },
            Self::Gunship => Hull { health: 1.5, energy: 1.2, speed: 0.88, turn: 0.85, size: 1.15 },
        }
    }
}

/// A pilot's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outfit {
    /// The ship.
    pub class: Class,
    /// Its guns.
    pub weapon: Weapon,
    /// Where its upgrades go.
    pub spread: Spread,
}

impl Outfit {
    /// That ship and weapon, with the default spread.
    pub fn new(class: Class, weapon: Weapon) -> Self {
        Self { class, weapon, spread: Spread::default() }
    }

    /// Its bits, for a checksum.
    pub(crate) fn words(self) -> [u64; 2] {
        [self.class as u64 | (self.weapon as u64) << 8, self.spread.bits()]
    }
}
