//! Names for players, teams, squads, lives and zones.

use serde::{Deserialize, Serialize};

/// The most teams that a match can have.
pub const MAX_TEAMS: usize = 8;

/// A player in a match. Its team and squad follow from it: see [`Rules::team_of`](crate::Rules::team_of).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

/// One of the match's teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Team(u8);

impl Team {
    /// Its place in a list by team, always below [`MAX_TEAMS`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["Azure", "Ember", "Violet", "Gold", "Jade", "Rose", "Frost", "Rust"][self.index()]
    }

    /// Its colour in sRGB. The set is Okabe and Ito's where it can be, so colour-blind players can tell them apart.
    pub const fn colour(self) -> [u8; 3] {
        const COLOURS: [[u8; 3]; MAX_TEAMS] = [
            [64, 164, 240],
            [240, 140, 20],
            [160, 110, 240],
            [240, 228, 66],
            [0, 178, 130],
            [224, 121, 177],
            [200, 220, 230],
            [190, 74, 30],
        ];
        COLOURS[self.index()]
    }
}

impl From<u8> for Team {
    fn from(index: u8) -> Self {
        Self(index % MAX_TEAMS as u8)
    }
}

/// A few players of one team, who start together and hear each other's signals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Squad {
    /// The team that it is part of.
    pub team: Team,
    /// Its number within the team.
    pub number: u32,
}

impl Squad {
    /// Players in a full squad.
    pub const SIZE: u32 = 4;
}

/// Which of a player's successive ships this is. It wraps, so lives are compared only for equality.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Life(pub u8);

impl Life {
    /// The life after this one.
    pub const fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// One of the separate matches that a server runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ZoneId(pub u16);
