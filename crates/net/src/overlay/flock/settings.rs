//! What can be tuned, and switched off.

use std::time::Duration;

use crate::overlay::{OverlayConfig, Parameter};

const MARGIN: Parameter = Parameter::number(
    "flock.margin",
    0.05,
    0.0..=1.0,
    "How far beyond the range, as a share of it, a presence counts as near.",
);
const WITNESSES: Parameter = Parameter::count(
    "flock.witnesses",
    2,
    0..=16,
    "How many of the peers between two presences introduce them. With 0, only searches find neighbours.",
);
const LINGER: Parameter = Parameter::seconds(
    "flock.linger",
    25.0,
    0.0..=600.0,
    "How long the link to a former neighbour is kept up, in case it comes back.",
);
const PACING: Parameter = Parameter::switch(
    "flock.pacing",
    true,
    "Whether an update is sent when its hearer's guess goes wrong. Otherwise all go at the send rate.",
);
const TOLERANCE: Parameter = Parameter::number(
    "flock.tolerance",
    0.6,
    0.0..=1_000.0,
    "The error that is worth an update, in thousandths of the range.",
);
const LEAD: Parameter = Parameter::switch(
    "flock.lead",
    true,
    "Whether a state is aimed at the time when its hearer will show it.",
);
const CONCERN: Parameter = Parameter::switch(
    "flock.concern",
    true,
    "Whether an error counts for more with those who are aiming, and less with those who cannot see it.",
);
const DISCOUNT: Parameter = Parameter::number(
    "flock.discount",
    0.3,
    0.0..=1.0,
    "The share of the tolerance that holds when a datagram is about to leave for that peer anyway.",
);
const CROWD: Parameter = Parameter::count(
    "flock.crowd",
    96,
    2..=100_000,
    "From how many near presences a presence speaks through carriers.",
);
const CROWD_RATE: Parameter = Parameter::count(
    "flock.crowd_rate",
    1_000,
    1..=1_000_000,
    "How many sketches a second a peer in a crowd should get. Each ship's come every 0.25 to 1.25 s.",
);
const CROWD_TOLERANCE: Parameter = Parameter::number(
    "flock.crowd_tolerance",
    6.0,
    0.0..=1_000.0,
    "The tolerance in a crowd, for those who attend.",
);
const ATTENTION: Parameter = Parameter::count(
    "flock.attention",
    3,
    0..=1_024,
    "How many of a crowd a presence asks to hear directly.",
);
const BUDGET: Parameter = Parameter::number(
    "flock.budget",
    0.8,
    0.0..=1.0,
    "The share of its uplink that a peer keeps within. 0 is no limit.",
);
const HELP: Parameter = Parameter::switch(
    "flock.help",
    true,
    "Whether a peer whose uplink is too narrow has a neighbour pass its updates on.",
);

pub(super) fn parameters() -> impl IntoIterator<Item = Parameter> {
    [
        MARGIN,
        WITNESSES,
        LINGER,
        PACING,
        TOLERANCE,
        LEAD,
        CONCERN,
        DISCOUNT,
        CROWD,
        CROWD_RATE,
        CROWD_TOLERANCE,
        ATTENTION,
        BUDGET,
        HELP,
    ]
}

#[derive(Debug)]
pub(super) struct Settings {
    /// How far, in ranges, a presence counts as near.
    pub reach: f64,
    pub witnesses: usize,
    pub linger: Duration,
    pub paces: bool,
    /// In ranges.
    pub tolerance: f32,
    pub has_lead: bool,
    pub has_concern: bool,
    pub discount: f32,
    pub crowd: usize,
    pub crowd_rate: f64,
    pub crowd_tolerance: f32,
    pub attention: usize,
    pub budget: f64,
    pub has_help: bool,
}

impl Settings {
    pub(super) fn new(config: &OverlayConfig) -> Self {
        Self {
            reach: 1.0 + config.number(&MARGIN),
            witnesses: config.count(&WITNESSES),
            linger: config.duration(&LINGER),
            paces: config.is_on(&PACING),
            tolerance: config.number(&TOLERANCE) as f32 / 1_000.0,
            has_lead: config.is_on(&LEAD),
            has_concern: config.is_on(&CONCERN),
            discount: config.number(&DISCOUNT) as f32,
            crowd: config.count(&CROWD),
            crowd_rate: config.number(&CROWD_RATE),
            crowd_tolerance: config.number(&CROWD_TOLERANCE) as f32 / 1_000.0,
            attention: config.count(&ATTENTION),
            budget: config.number(&BUDGET),
            has_help: config.is_on(&HELP),
        }
    }
}
