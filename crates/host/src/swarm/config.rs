//! The settings of a swarm.

use std::time::Duration;

use beltfire_assembly::key;
use beltfire_assembly::keys::Keys;
use beltfire_assembly::keys::units::{duration, whole};

/// Each bot has a port, of which a machine hands out about 28,000.
const MAX_PLAYERS: u32 = 10_000;
const LONGEST: Duration = Duration::from_secs(30 * 24 * 3_600);

/// The settings of a [`Swarm`](super::Swarm). Start from the default, and set fields or [`keys`](Self::keys).
#[derive(Clone)]
#[non_exhaustive]
pub struct SwarmConfig {
    /// How many bots join.
    pub players: u32,
    /// How long they play, once all have joined, before measuring.
    pub warmup: Duration,
    /// How long to measure.
    pub duration: Duration,
    /// Fixes the bots' choices, as far as real time allows.
    pub seed: u64,
    /// The server's password. It is sent only if the server has one.
    pub password: Option<String>,
}

impl Default for SwarmConfig {
    fn default() -> Self {
        let (warmup, duration) = (Duration::from_secs(2), Duration::from_secs(60));
        Self { players: 100, warmup, duration, seed: 1, password: None }
    }
}

impl SwarmConfig {
    /// The settings that can be given as text, which is all but the password.
    pub fn keys() -> Keys<Self> {
        let span = |least| duration().within(Duration::from_secs(least)..=LONGEST);
        Keys(vec![
            key!(Self, "players", players, whole(1..=MAX_PLAYERS), "How many bots join."),
            key!(Self, "warmup", warmup, span(0), "How long they play before measuring."),
            key!(Self, "duration", duration, span(1), "How long to measure."),
            key!(Self, "seed", seed, whole(0..=u64::MAX), "Fixes the bots' choices."),
        ])
    }
}
