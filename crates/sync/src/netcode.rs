//! The settings of the netcode.

use std::time::Duration;

use beltfire_game::{TICK_RATE, Tick};

/// How other ships are shown between updates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Smoothing {
    /// Between two known states, from a buffer whose delay follows the measured jitter and loss.
    #[default]
    Interpolate,
    /// Ahead of the newest state by that state's age, so about where the ship's own pilot has it.
    Extrapolate,
    /// At the newest state.
    Off,
}

/// What a server tests a shot against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LagCompensation {
    /// The recorded positions that the shooter saw.
    #[default]
    Rewind,
    /// The positions at the time that the server runs the command.
    None,
    /// The same, but every screen shows a command one delay after it was given, so that all screens agree. The delay
    /// is the root mean square of the players' round trips, up to 200 ms. A slower player's shots are rewound.
    SharedDelay,
}

/// How often state is sent, and how delay is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Netcode {
    /// State updates a second, from 1 to 60.
    pub send_rate: u8,
    /// Datagrams of commands a second, from 1 to 60. A client takes its server's.
    pub command_rate: u8,
    /// How other ships are shown.
    pub smoothing: Smoothing,
    /// What a server tests a shot against.
    pub lag_compensation: LagCompensation,
    /// The most that a server rewinds. History goes back a second.
    pub max_rewind: Duration,
    /// The most bytes a second that a server sends one client, headers included.
    pub max_rate: u64,
}

impl Default for Netcode {
    fn default() -> Self {
        Self {
            send_rate: 20,
            command_rate: 30,
            smoothing: Smoothing::default(),
            lag_compensation: LagCompensation::default(),
            max_rewind: Duration::from_millis(400),
            max_rate: 125_000,
        }
    }
}

/// Whether something that happens `rate` times a second, as evenly as ticks allow, happens at this tick.
pub(crate) fn is_due(tick: Tick, rate: u8) -> bool {
    let rate = i64::from(rate.max(1));
    tick.0.rem_euclid(TICK_RATE) * rate % TICK_RATE < rate
}

/// The most ticks between two such happenings.
pub(crate) fn interval(rate: u8) -> i64 {
    (TICK_RATE as u64).div_ceil(rate.max(1).into()) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rate_is_met_exactly_and_evenly() {
        for rate in 1..=60 {
            let due: Vec<_> = (-60..60).filter(|&tick| is_due(Tick(tick), rate)).collect();
            assert_eq!(due.len(), 2 * usize::from(rate));
            assert_eq!(due.windows(2).map(|pair| pair[1] - pair[0]).max(), Some(interval(rate)));
        }
    }
}
