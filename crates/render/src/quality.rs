//! The presets.

/// How much work to spend on a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quality {
    /// For software rendering.
    Low,
    /// For integrated graphics.
    Medium,
    /// For a graphics card.
    High,
}

impl Quality {
    /// Every preset, the cheapest first.
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.pick(["low", "medium", "high"])
    }

    /// The preset of this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|quality| quality.name().eq_ignore_ascii_case(name))
    }

    /// Picks from a setting's values, in the order of [`Self::ALL`].
    pub(crate) fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}
