//! One page of the roll.

use std::time::Duration;

use beltfire_game::{Name, PlayerId};
use beltfire_net::Key;
use serde::{Deserialize, Serialize};

/// With the longest names, a page is 2.6 kB.
pub(super) const SEATS: usize = 16;
/// A pilot says this often that it is still there.
pub(super) const RENEWAL: Duration = Duration::from_secs(10);
/// A seat is kept for this long for a pilot who has gone.
pub(super) const KEPT: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::owner) struct Holder {
    pub(in crate::owner) key: Key,
    pub(in crate::owner) name: Option<Name>,
    pub(super) is_bot: bool,
    /// Whether it has gone, and the seat is only kept for it.
    pub(super) is_away: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::owner) struct Page(pub(super) [Option<Holder>; SEATS]);

impl Page {
    /// The number of the page that a player is on, and its place there.
    pub(super) fn place(player: PlayerId) -> (u32, usize) {
        (player.0 / SEATS as u32, player.0 as usize % SEATS)
    }

    /// Its seats, given its number.
    pub(in crate::owner) fn seats(&self, number: u32) -> impl Iterator<Item = (PlayerId, Option<&Holder>)> {
        let first = number.wrapping_mul(SEATS as u32);
        self.0.iter().zip(0..).map(move |(seat, place)| (PlayerId(first + place), seat.as_ref()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}
