//! What a server tells whoever hosts it.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_game::belt::Score;
use beltfire_game::{Name, PlayerId, Purse, Scope, Team, Words, ZoneId};
use beltfire_net::{CloseReason, Contact, Key};

use super::{Offence, Refusal, Whereabouts};

/// A host that polls every tick never sees this many. Any more are dropped.
const MAX_REPORTS: usize = 1 << 16;

/// A pilot with a seat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guest {
    /// Its key, and the address that it connected from.
    pub contact: Contact,
    /// Its name, numbered if another pilot had it first.
    pub name: Name,
    /// Whether it says that it is a bot.
    pub is_bot: bool,
    /// Whether it was admitted beyond the limit.
    pub is_beyond_limit: bool,
    /// Its match.
    pub zone: ZoneId,
    /// What that is, on a duel server.
    pub whereabouts: Option<Whereabouts>,
    /// Its seat.
    pub player: PlayerId,
    /// Its team.
    pub team: Team,
    /// The round trip to it.
    pub rtt: Option<Duration>,
    /// The share of datagrams to it that are lost.
    pub loss: f32,
    /// What it has done since it connected.
    pub tally: Score,
    /// What is its own if it leaves now.
    pub purse: Purse,
}

/// Something that a [hosted](super::Server::hosted) server's host should know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Report {
    /// A pilot asks for a seat, and waits up to 30 s to be admitted or dismissed.
    #[non_exhaustive]
    Knocked {
        /// Who.
        contact: Contact,
        /// The name that it asks for.
        name: Name,
        /// What it gives as the password.
        password: Option<String>,
        /// Whether it says that it is a bot.
        is_bot: bool,
    },
    /// An admitted pilot has a seat.
    Seated(Guest),
    /// A seated pilot has asked for another team or zone, and got it.
    Moved(Guest),
    /// A seated pilot has gone, or has been dismissed.
    #[non_exhaustive]
    Left {
        /// Who, as it last was.
        guest: Guest,
        /// How its link ended; `Local` if the server ended it.
        reason: CloseReason,
    },
    /// The server turned a pilot away by itself.
    #[non_exhaustive]
    Refused {
        /// Who.
        contact: Contact,
        /// Why.
        refusal: Refusal,
        /// The version of the protocol that the pilot speaks.
        version: u16,
    },
    /// A client did what no honest one does. Each is reported once a second at most.
    #[non_exhaustive]
    Offended {
        /// Who.
        contact: Contact,
        /// Its name, if it has given one.
        name: Option<Name>,
        /// What it did.
        offence: Offence,
    },
    /// A line of chat was passed on.
    #[non_exhaustive]
    Said {
        /// By whom.
        guest: Guest,
        /// For whom.
        scope: Scope,
        /// The line.
        words: Words,
    },
    /// A pilot's purse has changed. The pilot is told once the host says that it is [saved](super::Server::saved).
    #[non_exhaustive]
    Saving {
        /// Whose.
        key: Key,
        /// What to save.
        purse: Purse,
    },
    /// A rated duel has ended. The pilots learn their new ratings from [`set_rank`](super::Server::set_rank).
    #[non_exhaustive]
    Duelled {
        /// The winner, and then the loser.
        pilots: [(Key, Name); 2],
        /// Whether neither won after all.
        is_draw: bool,
        /// Whether the loser quit.
        is_forfeit: bool,
    },
    /// A match ran its length, and the next has begun.
    #[non_exhaustive]
    MatchEnded {
        /// Where.
        zone: ZoneId,
        /// `None` for a draw.
        winner: Option<Team>,
    },
}

/// The reports that wait for a host, if there is one.
#[derive(Debug, Default)]
pub(super) struct Reports(pub(super) Option<VecDeque<Report>>);

impl Reports {
    pub(super) fn add(&mut self, report: Report) {
        if let Some(queue) = self.0.as_mut().filter(|queue| queue.len() < MAX_REPORTS) {
            queue.push_back(report);
        }
    }
}
