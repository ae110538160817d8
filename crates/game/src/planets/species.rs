//! The kinds of creature, and how people and creatures look to others.

use beltfire_world::planet::Biome;
use serde::{Deserialize, Serialize};

use super::Category;
use crate::{Class, PlayerId, Weapon};

/// How a creature takes to people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Temper {
    /// It wanders, and runs when it is hurt.
    Placid,
    /// It runs from anyone who comes near.
    Shy,
    /// It wanders, and turns on whoever hurts it.
    Proud,
    /// It hunts anyone that it sees.
    Fierce,
}

/// A kind of creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Species {
    /// A long-necked browser on four legs.
    Grazer,
    /// A small, quick, two-legged runner.
    Strider,
    /// A huge horned beast.
    Tusker,
    /// A small six-legged biter.
    Skitter,
    /// A lean hunter on four legs.
    Prowler,
    /// A floating bladder that spits from afar.
    Drifter,
}

impl Species {
    /// Every species.
    pub const ALL: &[Self] =
        &[Self::Grazer, Self::Strider, Self::Tusker, Self::Skitter, Self::Prowler, Self::Drifter];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Grazer", "Strider", "Tusker", "Skitter", "Prowler", "Drifter"][self as usize]
    }

    /// How it takes to people.
    pub const fn temper(self) -> Temper {
        [Temper::Placid, Temper::Shy, Temper::Proud, Temper::Fierce, Temper::Fierce, Temper::Fierce]
            [self as usize]
    }

    /// Its health; a person has 100.
    pub const fn health(self) -> f32 {
        [50.0, 25.0, 220.0, 28.0, 80.0, 55.0][self as usize]
    }

    /// The health that its blow takes.
    pub const fn damage(self) -> f32 {
        [0.0, 0.0, 20.0, 4.0, 9.0, 8.0][self as usize]
    }

    /// Its top speed, as a share of a person's run.
    pub const fn pace(self) -> f32 {
        [0.5, 0.95, 0.7, 0.65, 0.88, 0.35][self as usize]
    }

    /// The least distance from a planet's middle at which it appears, in metres.
    pub const fn remoteness(self) -> f32 {
        [0.0, 0.0, 150.0, 0.0, 260.0, 380.0][self as usize]
    }

    /// How common it is in a kind of country, against the others there.
    pub const fn weight(self, biome: Biome) -> u8 {
        [[5, 3, 1, 3, 2, 1], [4, 3, 2, 2, 3, 2], [1, 4, 1, 5, 2, 1], [3, 2, 3, 0, 4, 1], [0, 1, 2, 4, 2, 4]]
            [biome as usize][self as usize]
    }

    /// Its size, as a target: a scout is small, and a gunship large. A person is a fighter.
    pub const fn class(self) -> Class {
        match self {
            Self::Strider | Self::Skitter | Self::Prowler | Self::Drifter => Class::Scout,
            Self::Grazer | Self::Tusker => Class::Gunship,
        }
    }

    /// What it attacks with.
    pub const fn weapon(self) -> Weapon {
        if matches!(self, Self::Drifter) { Weapon::Scattergun } else { Weapon::Melee }
    }

    /// Whether an id on a planet is a creature's, as the odd ones are.
    #[inline]
    pub const fn owns(player: PlayerId) -> bool {
        player.0 % 2 == 1
    }
}

/// What can be seen of someone, or something, on a planet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Look {
    /// A person.
    Person {
        /// Chooses the colours of its suit, and stays the same.
        colours: u8,
        /// The weapon in its hands.
        holds: Option<Category>,
        /// Whether it wears armour.
        is_armoured: bool,
    },
    /// A creature.
    Creature(Species),
}
