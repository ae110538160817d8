//! Credits, and what they buy.

use serde::{Deserialize, Serialize};

use crate::{Denial, Spread, Upgrade};

/// Something that the shop sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ware {
    /// More health, for one life.
    Plating,
    /// More damage, for one life.
    Overcharge,
    /// More speed and agility, for a time.
    Afterburner,
    /// Regeneration, for a time.
    Nanites,
    /// A [defence platform](crate::belt::Platform).
    Platform,
}

impl Ware {
    /// Everything on sale.
    pub const ALL: &[Self] =
        &[Self::Plating, Self::Overcharge, Self::Afterburner, Self::Nanites, Self::Platform];
    /// The seconds of play that a timed ware lasts.
    pub const SECONDS: u16 = 300;

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Plating", "Overcharge", "Afterburner", "Nanites", "Defence platform"][self as usize]
    }

    /// What it does, in a line.
    pub const fn blurb(self) -> &'static str {
        match self {
            Self::Plating => "+30% health, until this ship is lost.",
            Self::Overcharge => "+20% damage, until this ship is lost.",
            Self::Afterburner => "+20% boost and +15% agility, for 5 minutes.",
            Self::Nanites => "Repairs 1.5 health a second, for 5 minutes.",
            Self::Platform => "Guards one of your team's points with a beam, for 3 minutes.",
        }
    }

    /// Its price in credits.
    pub const fn price(self) -> u32 {
        [50, 50, 100, 100, 150][self as usize]
    }

    /// The marks that it adds, beyond those of levels.
    const fn marks(self) -> &'static [(Upgrade, u8)] {
        match self {
            Self::Plating => &[(Upgrade::Health, 6)],
            Self::Overcharge => &[(Upgrade::Damage, 4)],
            Self::Afterburner => &[(Upgrade::Boost, 4), (Upgrade::Agility, 3)],
            Self::Nanites => &[(Upgrade::Regeneration, 5)],
            Self::Platform => &[],
        }
    }
}

/// The wares that a ship has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Perks(u8);

impl Perks {
    const TIMED: u8 = 1 << Ware::Afterburner as u8 | 1 << Ware::Nanites as u8;

    /// Whether it has this one.
    pub const fn has(self, ware: Ware) -> bool {
        self.0 & 1 << ware as u8 != 0
    }

    pub(crate) fn with(self, ware: Ware) -> Self {
        Self(self.0 | u8::from(ware != Ware::Platform) << ware as u8)
    }

    /// Those that outlast a ship.
    pub(crate) fn lasting(self) -> Self {
        Self(self.0 & Self::TIMED)
    }

    /// With the timed ones that a purse has, and no others.
    pub(crate) fn timed_by(self, purse: &Purse) -> Self {
        let running = Ware::ALL.iter().filter(|&&ware| purse.seconds_left(ware) > 0);
        running.fold(Self(self.0 & !Self::TIMED), |perks, &ware| perks.with(ware))
    }

    pub(crate) fn add_to(self, mut marks: Spread) -> Spread {
        let held = Ware::ALL.iter().filter(|&&ware| self.has(ware));
        held.flat_map(|ware| ware.marks()).for_each(|&(upgrade, count)| marks[upgrade] += count);
        marks
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }
}

/// What a pilot's profile keeps from match to match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Purse {
    /// Credits to spend.
    pub credits: u32,
    /// Seconds of play left of [`Ware::Afterburner`].
    pub afterburner_s: u16,
    /// Seconds of play left of [`Ware::Nanites`].
    pub nanites_s: u16,
}

impl Purse {
    /// The pay for shooting an enemy down.
    pub const KILL: u32 = 25;
    /// The pay for being at a point as one's team captures it.
    pub const CAPTURE: u32 = 50;

    /// What is left of a timed ware; 0 for any other.
    pub fn seconds_left(&self, ware: Ware) -> u16 {
        match ware {
            Ware::Afterburner => self.afterburner_s,
            Ware::Nanites => self.nanites_s,
            _ => 0,
        }
    }

    /// Adds credits.
    pub fn earn(&mut self, credits: u32) {
        self.credits = self.credits.saturating_add(credits);
    }

    /// Pays for a ware, and starts its time if it has one.
    pub fn buy(&mut self, ware: Ware) -> Result<(), Denial> {
        if self.seconds_left(ware) > 0 {
            return Err(Denial::Owned);
        }
        self.credits = self.credits.checked_sub(ware.price()).ok_or(Denial::TooDear)?;
        match ware {
            Ware::Afterburner => self.afterburner_s = Ware::SECONDS,
            Ware::Nanites => self.nanites_s = Ware::SECONDS,
            _ => {}
        }
        Ok(())
    }

    /// Lets a second of play pass, and says whether that changed anything.
    pub fn spend_second(&mut self) -> bool {
        let before = *self;
        self.afterburner_s = self.afterburner_s.saturating_sub(1);
        self.nanites_s = self.nanites_s.saturating_sub(1);
        *self != before
    }
}
