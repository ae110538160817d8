//! The people of the capital.

use beltfire_world::planet::{Facing, FixtureKind, Planet};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Someone to talk to. Each stands before a building of the town.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Character {
    /// The computer that governs, as a robot. It gives the opening quests, and work after them.
    Steward,
    /// Buys and sells.
    Trader,
    /// Runs the land office.
    Registrar,
    /// Notices which weapons one favours.
    Smith,
    /// Notices how one treats the wild and other people, and knows of the ruins.
    Ranger,
}

impl Character {
    /// Everyone.
    pub const ALL: &[Self] = &[Self::Steward, Self::Trader, Self::Registrar, Self::Smith, Self::Ranger];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["The Steward", "Trader", "Land Registrar", "Smith", "Ranger"][self as usize]
    }

    /// Where its feet are and which way it looks, if it is on this planet.
    pub fn post(self, planet: &Planet) -> Option<(Vec3, Facing)> {
        use FixtureKind::{Fountain, Lodge, Market, Office, Workshop};
        let kind = [Fountain, Market, Office, Workshop, Lodge][self as usize];
        let home = planet.fixtures().iter().find(|fixture| fixture.kind == kind)?;
        Some((home.before(2.0), home.facing))
    }
}
