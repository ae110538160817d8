//! What the team's levels are spent on.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A group of upgrades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branch {
    /// Damage, fire rate and energy.
    Weapons,
    /// Boost and agility.
    Engine,
    /// Health and regeneration.
    Shields,
}

impl Branch {
    /// Every branch.
    pub const ALL: &[Self] = &[Self::Weapons, Self::Engine, Self::Shields];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Weapons", "Engine", "Shields"][self as usize]
    }
}

/// Something about a ship that marks improve, each by [`Self::STEP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Upgrade {
    /// What a hit takes.
    Damage,
    /// Shots a second.
    FireRate,
    /// Weapon energy, and how fast it comes back.
    Energy,
    /// The speed of a boost.
    Boost,
    /// The fastest turn, and the speed without boost.
    Agility,
    /// Health.
    Health,
    /// Each mark heals [`Self::HEALING`] a second, anywhere.
    Regeneration,
}

impl Upgrade {
    /// Every upgrade, branch by branch.
    pub const ALL: &[Self] = &[
        Self::Damage,
        Self::FireRate,
        Self::Energy,
        Self::Boost,
        Self::Agility,
        Self::Health,
        Self::Regeneration,
    ];
    /// The share that a mark adds.
    pub const STEP: f32 = 0.05;
    /// The health that a mark of regeneration gives each second.
    pub const HEALING: f32 = 0.3;

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Damage", "Fire rate", "Energy", "Boost", "Agility", "Health", "Regeneration"][self as usize]
    }

    /// The branch that it is in.
    pub const fn branch(self) -> Branch {
        match self {
            Self::Damage | Self::FireRate | Self::Energy => Branch::Weapons,
            Self::Boost | Self::Agility => Branch::Engine,
            Self::Health | Self::Regeneration => Branch::Shields,
        }
    }
}

/// A number for each [`Upgrade`]: a pilot's weights, or the marks that a ship has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread([u8; 7]);

impl Default for Spread {
    fn default() -> Self {
        Self::evenly(&[Upgrade::Energy, Upgrade::Boost, Upgrade::Health])
    }
}

impl Spread {
    /// Nothing for any upgrade.
    pub const NONE: Self = Self([0; 7]);
    /// The marks that each of the team's levels gives.
    pub const MARKS_PER_LEVEL: u8 = 3;
    /// The most marks that levels put in one upgrade.
    pub const MAX_MARKS: u8 = 10;

    /// Equal weights for these upgrades.
    pub fn evenly(upgrades: &[Upgrade]) -> Self {
        let mut spread = Self::NONE;
        upgrades.iter().for_each(|&upgrade| spread[upgrade] = 1);
        spread
    }

    /// The sum of its numbers.
    pub fn total(self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }

    /// Deals a level's marks in proportion to the weights, so that a plan outlasts a change of level. Those that
    /// the chosen upgrades have no room for go to the default ones.
    pub fn marks(self, level: u8) -> Self {
        let mut marks = Self::NONE;
        for _ in 0..level.min(10) * Self::MARKS_PER_LEVEL {
            // Sainte-Laguë's rule: the next goes to the greatest weight over twice its marks plus one.
            let claim = |weights: Self, upgrade| {
                (u32::from(weights[upgrade]) << 16) / u32::from(2 * marks[upgrade] + 1)
            };
            let open = Upgrade::ALL.iter().copied().filter(|&upgrade| marks[upgrade] < Self::MAX_MARKS);
            let next =
                open.rev().max_by_key(|&upgrade| (claim(self, upgrade), claim(Self::default(), upgrade)));
            next.into_iter().for_each(|upgrade| marks[upgrade] += 1);
        }
        marks
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0)))
    }

    /// What so many marks multiply an upgrade's number by.
    #[inline]
    pub fn factor(self, upgrade: Upgrade) -> f32 {
        1.0 + Upgrade::STEP * f32::from(self[upgrade])
    }
}

impl Index<Upgrade> for Spread {
    type Output = u8;

    #[inline]
    fn index(&self, upgrade: Upgrade) -> &u8 {
        &self.0[upgrade as usize]
    }
}

impl IndexMut<Upgrade> for Spread {
    fn index_mut(&mut self, upgrade: Upgrade) -> &mut u8 {
        &mut self.0[upgrade as usize]
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::Draw;

    use super::*;

    #[test]
    fn by_default_a_level_adds_five_percent_to_health_energy_and_boost() {
        for level in 0..=10 {
            assert_eq!(Spread::default().marks(level), Spread([0, 0, level, level, 0, level, 0]));
            assert_eq!(Spread::NONE.marks(level), Spread::default().marks(level));
        }
        assert_eq!(Spread::default().marks(3).factor(Upgrade::Health), 1.15);
    }

    #[test]
    fn what_one_upgrade_has_no_room_for_goes_to_the_default() {
        let damage = Spread::evenly(&[Upgrade::Damage]);
        assert_eq!(damage.marks(3), Spread([9, 0, 0, 0, 0, 0, 0]));
        assert_eq!(damage.marks(5), Spread([10, 0, 2, 2, 0, 1, 0]));
    }

    #[test]
    fn any_weights_give_the_levels_marks_and_those_as_weights_give_themselves() {
        let mut draw = Draw::new(&[5]);
        for round in 0..2000 {
            let (weights, level) =
                (Spread([(); 7].map(|()| (draw.bits() & draw.bits()) as u8)), (round % 11) as u8);
            let marks = weights.marks(level);
            assert!(marks.total() == 3 * u32::from(level) && marks.0.iter().all(|&count| count <= 10));
            assert_eq!(marks.marks(level), marks, "{weights:?}");
        }
    }
}
