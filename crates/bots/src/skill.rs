//! How good a bot is.

/// One of three levels of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Reacts in 700 ms and aims about 6° off.
    Easy,
    /// Reacts in 400 ms and aims about 3° off.
    Normal,
    /// Reacts in 200 ms and aims about 1° off.
    Hard,
}

impl Skill {
    /// Seconds to notice a new enemy, a threat, or a target's change of course.
    pub(crate) fn reaction(self) -> f32 {
        match self {
            Self::Easy => 0.7,
            Self::Normal => 0.4,
            Self::Hard => 0.2,
        }
    }

    /// The root mean square of the aim's error, in radians.
    pub(crate) fn aim_error(self) -> f32 {
        f32::to_radians(match self {
            Self::Easy => 6.0,
            Self::Normal => 3.0,
            Self::Hard => 1.0,
        })
    }
}
