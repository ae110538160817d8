//! Questions to an item's root. Each is asked again until it is answered.

use std::time::Duration;

use super::{Item, version_of};
use crate::Time;
use crate::overlay::stack::Core;
use crate::overlay::stack::wire::Errand;
use crate::overlay::{OverlayError, OverlayEvent, Record, Version};

const MAX_LOOKUPS: usize = 4_096;
const MAX_IN_FLIGHT: usize = 64;
const PATIENCE: Duration = Duration::from_millis(1_500);

#[derive(Debug, Default)]
pub(super) struct Lookup {
    /// How many events the game is waiting for.
    events: u16,
    /// Whether the question takes this peer's own copy along, to be stored.
    is_deposit: bool,
    asked: Option<Time>,
}

impl Core {
    pub(super) fn look_up(&mut self, item: Item, is_deposit: bool) -> Result<(), OverlayError> {
        let lookups = &mut self.store.lookups;
        if lookups.len() >= MAX_LOOKUPS && !lookups.contains_key(&item) {
            return Err(OverlayError::Full);
        }
        let lookup = lookups.entry(item).or_default();
        if is_deposit {
            (lookup.is_deposit, lookup.asked) = (true, None);
        } else {
            lookup.events = lookup.events.checked_add(1).ok_or(OverlayError::Full)?;
        }
        if lookup.asked.is_none() && lookups.len() <= MAX_IN_FLIGHT {
            self.ask_root(item);
        }
        Ok(())
    }

    pub(super) fn send_lookups(&mut self) {
        let now = self.now();
        let is_out = |lookup: &Lookup| lookup.asked.is_some_and(|at| now - at < PATIENCE);
        let room =
            MAX_IN_FLIGHT.saturating_sub(self.store.lookups.values().filter(|lookup| is_out(lookup)).count());
        let mut due: Vec<_> = self.store.lookups.iter().filter(|(_, lookup)| !is_out(lookup)).collect();
        due.sort_by_key(|(_, lookup)| lookup.asked);
        let due: Vec<_> = due.into_iter().take(room).map(|(&item, _)| item).collect();
        due.into_iter().for_each(|item| self.ask_root(item));
    }

    fn ask_root(&mut self, item: Item) {
        let (held, has_joined) = (self.store.version(item), self.has_joined());
        let Some(lookup) = self.store.lookups.get_mut(&item).filter(|_| has_joined) else { return };
        lookup.asked = Some(self.links.now);
        let is_deposit = lookup.is_deposit;
        let state = self.store.record(item).filter(|_| is_deposit).map(|record| record.as_bytes().to_vec());
        // The root's own copy, sent back, is what confirms a deposit.
        let get = Errand::Get { item, asker: self.me.key.digest(), held: held.filter(|_| !is_deposit) };
        self.route(item.key(), get, &state.unwrap_or_default());
    }

    pub(super) fn send_answer(&mut self, item: Item, asker: u64, held: Option<Version>) {
        let later = self.store.record(item).filter(|record| Some(version_of(record)) > held);
        let state = later.map(|record| record.as_bytes().to_vec()).unwrap_or_default();
        self.route(asker, Errand::Got(item), &state);
    }

    pub(in crate::overlay::stack) fn take_answer(&mut self, item: Item, state: &[u8]) {
        let Some(mut lookup) = self.store.lookups.remove(&item) else { return };
        self.take_state(None, item, state);
        let record = self.store.record(item);
        for _ in 0..std::mem::take(&mut lookup.events) {
            self.events.push(match item {
                Item::Object(object) => OverlayEvent::Retrieved { object, state: record.map(Record::state) },
                Item::Record(owner) => OverlayEvent::Fetched { owner, record: record.map(Record::as_bytes) },
            });
        }
        if lookup.is_deposit
            && item.read(state, &self.seals.signer).as_ref().map(version_of) < self.store.version(item)
        {
            self.store.lookups.insert(item, lookup);
        }
    }
}
