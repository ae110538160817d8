//! Tells the pilots who are here their records and the ladder, as the store has them.

use std::collections::{BTreeMap, VecDeque};

use beltfire_game::Name;
use beltfire_game::cavern::{Hall, Rank, Rung};
use beltfire_net::Key;

use super::house::House;
use crate::store::{Places, Rated, Store};

/// One duel can move everyone's place, so only this many are looked at in a tick.
const CHECKS_PER_TICK: usize = 32;

/// The ladder, as it was after a commit.
pub(super) struct Standings {
    places: Places,
    /// `None` if they could not be read.
    best: Option<Vec<Rung>>,
}

impl Standings {
    pub(super) fn read(store: &Store) -> Self {
        let rung =
            |(_, name, rank): (_, String, _)| Rung { name: Name::new(&name).unwrap_or_default(), rank };
        let best = store.ladder(Hall::RUNGS).ok().map(|best| best.into_iter().map(rung).collect());
        Self { places: store.places().clone(), best }
    }
}

#[derive(Default)]
pub(super) struct Ranks {
    /// What each connected pilot has been told.
    told: BTreeMap<Key, Rank>,
    places: Option<Places>,
    /// Those whose places may have moved.
    unchecked: VecDeque<Key>,
    /// Whether the places have changed since `unchecked` was filled.
    has_moved: bool,
}

impl Ranks {
    pub(super) fn of(&self, key: Key) -> Option<Rank> {
        self.told.get(&key).copied()
    }

    pub(super) fn tell(&mut self, key: Key, rank: Rank, house: &mut House) {
        self.told.insert(key, rank);
        house.server.set_rank(key, rank);
    }

    pub(super) fn forget(&mut self, key: Key) {
        self.told.remove(&key);
    }

    /// Takes in a commit. Pilots who have gone get their records when they are next admitted.
    pub(super) fn update(
        &mut self,
        rated: &[Rated],
        Standings { places, best }: Standings,
        house: &mut House,
    ) {
        for (&(key, _), rank) in rated.iter().flat_map(|it| it.duel.pilots.iter().zip(it.ranks)) {
            if self.told.contains_key(&key) {
                self.tell(key, rank, house);
            }
        }
        (self.places, self.has_moved) = (Some(places), true);
        best.into_iter().for_each(|best| house.post_ladder(best));
    }

    /// Brings some places up to date. Call it on every tick.
    pub(super) fn tend(&mut self, house: &mut House) {
        if self.unchecked.is_empty() && std::mem::take(&mut self.has_moved) {
            self.unchecked.extend(self.told.keys());
        }
        for key in self.unchecked.drain(..self.unchecked.len().min(CHECKS_PER_TICK)) {
            let Some((rank, places)) = self.told.get_mut(&key).zip(self.places.as_ref()) else { continue };
            let place = rank.place.map(|_| places.of(rank.rating));
            if std::mem::replace(&mut rank.place, place) != place {
                house.server.set_rank(key, *rank);
            }
        }
    }
}
