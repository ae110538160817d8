//! A server that hosts planets, a belt and caverns together.
#![allow(unused_variables)]

use beltfire_game::Purse;
use beltfire_game::planets::{Realm, Record};
use beltfire_net::Key;

use super::{Server, Venues};
use crate::{Arena, Netcode};

/// All that has changed in a universe since the last cut. It must be saved in one transaction.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Cut {
    /// The realm's records.
    pub records: Vec<Record>,
    /// The purses that the realm has changed. They are newer than any that were reported before.
    pub purses: Vec<(Key, Purse)>,
}

impl Server {
    /// A server with a realm's planets, a belt and a duel lobby, in the zones that
    /// [`Destination::zone`](beltfire_game::planets::Destination::zone) gives. It seats `max_players` in all.
    pub fn universe(realm: Realm, belt: Arena, caverns: Venues, netcode: Netcode, max_players: u32) -> Self {
        todo!()
    }

    /// Has the host call [`cut`](Self::cut) and [`committed`](Self::committed). Otherwise nothing waits to be saved.
    pub fn saving(self) -> Self {
        todo!()
    }

    /// Its realm, if it hosts a universe.
    pub fn realm(&self) -> Option<&Realm> {
        todo!()
    }

    /// Whether a cut is due.
    pub fn is_unsaved(&self) -> bool {
        todo!()
    }

    /// What has changed. Take one for every transaction that saves any purse, once all reports have been polled.
    pub fn cut(&mut self) -> Cut {
        todo!()
    }

    /// Says whether every cut so far is now on the disk. If so, players are told of what was in them. If not, the host
    /// must keep them for its next transaction, and actions are refused meanwhile.
    pub fn committed(&mut self, is_saved: bool) {
        todo!()
    }
}
