//! The levels that a bot can be asked for at.

use serde::{Deserialize, Serialize};

/// One of three levels of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Skill {
    /// Reacts in 700 ms and aims about 6° off.
    Easy,
    /// Reacts in 400 ms and aims about 3° off.
    Normal,
    /// Reacts in 200 ms and aims about 1° off.
    Hard,
}

impl Skill {
    /// Every level, from the lowest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}
