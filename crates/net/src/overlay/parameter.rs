//! The numbers by which an overlay is tuned.

use std::ops::RangeInclusive;

/// What a [`Parameter`]'s number means, and so how a person writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Any number.
    Number,
    /// A whole number.
    Count,
    /// A time, in seconds.
    Seconds,
    /// 1 for on and 0 for off.
    Switch,
}

/// A setting that an overlay declares in its [`Design`](super::Design) and reads from its
/// [`OverlayConfig`](super::OverlayConfig). The laboratory makes each a scenario key.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its key, such as `psense.sectors`. Overlays that declare the same name share the value.
    pub name: &'static str,
    /// What it means.
    pub quantity: Quantity,
    /// Its value unless another is given.
    pub default: f64,
    /// The values that it may have.
    pub range: RangeInclusive<f64>,
    /// A sentence for the people who set it.
    pub help: &'static str,
}

impl Parameter {
    /// Any number in a range.
    pub const fn number(
        name: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        Self { name, quantity: Quantity::Number, default, range, help }
    }

    /// A whole number in a range.
    pub const fn count(
        name: &'static str,
        default: u32,
        range: RangeInclusive<u32>,
        help: &'static str,
    ) -> Self {
        let range = *range.start() as f64..=*range.end() as f64;
        Self { name, quantity: Quantity::Count, default: default as f64, range, help }
    }

    /// A time in a range, in seconds.
    pub const fn seconds(
        name: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        Self { name, quantity: Quantity::Seconds, default, range, help }
    }

    /// Something that is on or off.
    pub const fn switch(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { name, quantity: Quantity::Switch, default: default as u8 as f64, range: 0.0..=1.0, help }
    }
}
