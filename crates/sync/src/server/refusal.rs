//! Why a server gives no seat, or takes one away.

use std::fmt;

use beltfire_game::{Words, ZoneId};
use serde::{Deserialize, Serialize};

use super::PROTOCOL;

/// Why a server gave no seat, or took one away. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The server speaks this other version of the protocol.
    Version(u16),
    /// It has no such zone.
    NoSuchZone(ZoneId),
    /// The zone has no free seat.
    Full(ZoneId),
    /// The password is wrong or missing.
    Password,
    /// The host sent the pilot away, who may come back.
    Kicked(Option<Words>),
    /// The pilot may not play here.
    Banned {
        /// Why.
        reason: Option<Words>,
        /// For how much longer; `None` for good.
        seconds_left: Option<u64>,
    },
    /// The server is shutting down. A client goes on trying, in case it comes back.
    Closing,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let because =
            |reason: &Option<Words>| reason.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        match self {
            Self::Version(theirs) => {
                let advice = if *theirs > PROTOCOL { "update Beltfire" } else { "ask its host to update" };
                write!(f, "the server speaks protocol version {theirs} and this game {PROTOCOL}; {advice}")
            }
            Self::NoSuchZone(zone) => write!(f, "the server has no zone {}", zone.0),
            Self::Full(_) => write!(f, "the server is full"),
            Self::Password => write!(f, "the password is wrong or missing"),
            Self::Kicked(reason) => write!(f, "you were kicked from the server{}", because(reason)),
            Self::Banned { reason, seconds_left } => {
                let term = seconds_left.map(|seconds| format!(" for another {}", span(seconds)));
                write!(f, "you are banned from this server{}{}", term.unwrap_or_default(), because(reason))
            }
            Self::Closing => write!(f, "the server has shut down"),
        }
    }
}

/// Rounded up, so that whoever waits that long gets in.
fn span(seconds: u64) -> String {
    let units = [(86_400, "days"), (3_600, "hours"), (60, "minutes")];
    let (length, unit) =
        units.into_iter().find(|&(length, _)| seconds > 2 * length).unwrap_or((1, "seconds"));
    format!("{} {unit}", seconds.max(2).div_ceil(length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_says_why_and_for_how_long() {
        let ban =
            |seconds_left| Refusal::Banned { reason: Words::new("flooding").ok(), seconds_left }.to_string();
        assert_eq!(ban(Some(541)), "you are banned from this server for another 10 minutes: flooding");
        assert_eq!(ban(Some(3 * 86_400)), "you are banned from this server for another 3 days: flooding");
        assert_eq!(ban(None), "you are banned from this server: flooding");
    }
}
