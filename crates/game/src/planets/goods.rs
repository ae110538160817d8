//! What can be owned, and what it is called by.

use std::ops::{Index, IndexMut};

use beltfire_world::planet::PropKind;
use serde::{Deserialize, Serialize};

use crate::Weapon;

/// Someone whom a realm knows. Unlike a [`PlayerId`](crate::PlayerId), it is theirs for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CitizenId(pub u32);

/// One item. No two ever have the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemId(pub u64);

/// A kind of item, which a blueprint makes more of. It tells a client nothing of rarity or stats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DesignId(pub u64);

/// A raw material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Resource {
    /// From trees.
    Timber,
    /// From rocks.
    Stone,
    /// From bushes.
    Fibre,
    /// From deposits.
    Ore,
    /// From deposits.
    Crystal,
    /// From creatures.
    Hide,
}

impl Resource {
    /// Every resource.
    pub const ALL: &[Self] = &[Self::Timber, Self::Stone, Self::Fibre, Self::Ore, Self::Crystal, Self::Hide];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Timber", "Stone", "Fibre", "Ore", "Crystal", "Hide"][self as usize]
    }

    /// What a prop gives.
    pub const fn of(kind: PropKind) -> Self {
        [Self::Timber, Self::Fibre, Self::Stone, Self::Ore, Self::Crystal][kind as usize]
    }
}

/// An amount of each [`Resource`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock([u32; 6]);

impl Stock {
    /// These amounts, and none of the rest.
    pub fn of(amounts: &[(Resource, u32)]) -> Self {
        let mut stock = Self::default();
        amounts.iter().for_each(|&(resource, amount)| stock[resource] += amount);
        stock
    }

    /// The resources that it has any of.
    pub fn iter(self) -> impl Iterator<Item = (Resource, u32)> {
        Resource::ALL.iter().copied().zip(self.0).filter(|&(_, amount)| amount > 0)
    }

    /// The first resource of which it has less than a cost, and by how much.
    pub fn lacks(self, cost: Self) -> Option<(Resource, u32)> {
        cost.iter().find_map(|(resource, amount)| {
            (amount > self[resource]).then(|| (resource, amount - self[resource]))
        })
    }
}

impl Index<Resource> for Stock {
    type Output = u32;

    fn index(&self, resource: Resource) -> &u32 {
        &self.0[resource as usize]
    }
}

impl IndexMut<Resource> for Stock {
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        &mut self.0[resource as usize]
    }
}

/// Something that can change hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goods {
    /// An item.
    Item(ItemId),
    /// So much of a resource.
    Resource(Resource, u32),
    /// So many credits, which can only be given.
    Credits(u32),
}

/// What an item is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Category {
    /// A quick gun of middling range.
    Pistol,
    /// A slow gun of long range.
    Rifle,
    /// A gun for close quarters, which is hard to miss with.
    Scattergun,
    /// A melee weapon.
    Blade,
    /// It makes gathering give more.
    Tool,
    /// It takes some of the damage.
    Armour,
    /// It heals, and is used up.
    Medicine,
    /// A ship part that adds damage in the belt.
    Cannon,
    /// A ship part that takes some of the damage in the belt.
    Plating,
    /// A ship part that repairs in the belt.
    Drone,
}

impl Category {
    /// Every category.
    pub const ALL: &[Self] = &[
        Self::Pistol,
        Self::Rifle,
        Self::Scattergun,
        Self::Blade,
        Self::Tool,
        Self::Armour,
        Self::Medicine,
        Self::Cannon,
        Self::Plating,
        Self::Drone,
    ];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        [
            "Pistol",
            "Rifle",
            "Scattergun",
            "Blade",
            "Tool",
            "Armour",
            "Medicine",
            "Ship cannon",
            "Ship plating",
            "Repair drone",
        ][self as usize]
    }

    /// How it fires, if it is a weapon. All of a category handle alike, since a client must predict that.
    pub const fn weapon(self) -> Option<Weapon> {
        match self {
            Self::Pistol => Some(Weapon::Pistol),
            Self::Rifle => Some(Weapon::Rifle),
            Self::Scattergun => Some(Weapon::Scattergun),
            Self::Blade => Some(Weapon::Melee),
            _ => None,
        }
    }

    /// Whether it is fitted to a ship.
    pub const fn is_ship_part(self) -> bool {
        matches!(self, Self::Cannon | Self::Plating | Self::Drone)
    }
}

/// How seldom a design is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rarity {
    /// The simplest.
    Common,
    /// A little better.
    Uncommon,
    /// Worth keeping.
    Rare,
    /// Worth a journey.
    Epic,
    /// The best.
    Legendary,
}

impl Rarity {
    /// From the commonest.
    pub const ALL: &[Self] = &[Self::Common, Self::Uncommon, Self::Rare, Self::Epic, Self::Legendary];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Common", "Uncommon", "Rare", "Epic", "Legendary"][self as usize]
    }
}

/// A number that an item has. Only the server applies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stat {
    /// The health that a hit takes.
    Damage,
    /// The percentage of hits that take double.
    Critical,
    /// The percentage of the damage dealt that its wielder gets back as health.
    Leech,
    /// The percentage more that it does to creatures.
    Hunting,
    /// The percentage of damage that is stopped.
    Guard,
    /// The health regained each second.
    Mending,
    /// The health that a dose gives.
    Healing,
    /// The percentage more that is gathered.
    Yield,
    /// The percentage more damage that a ship does.
    Firepower,
    /// The uses from new to broken.
    Durability,
}

impl Stat {
    /// What it is called.
    pub const fn name(self) -> &'static str {
        [
            "Damage",
            "Critical",
            "Leech",
            "Hunting",
            "Guard",
            "Mending",
            "Healing",
            "Yield",
            "Firepower",
            "Durability",
        ][self as usize]
    }

    /// A value of it, with its unit.
    pub fn show(self, value: f32) -> String {
        match self {
            Self::Damage => format!("{value:.1}"),
            Self::Healing => format!("{value:.0}"),
            Self::Critical | Self::Leech | Self::Guard => format!("{value:.0}%"),
            Self::Hunting | Self::Yield | Self::Firepower => format!("+{value:.0}%"),
            Self::Mending => format!("{value:.1}/s"),
            Self::Durability => format!("{value:.0} uses"),
        }
    }
}
