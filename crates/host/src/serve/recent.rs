//! A table about strangers, which they cannot make grow.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_net::Time;

/// Entries in each of the two generations.
const MAX_ENTRIES: usize = 4_096;
/// An entry that goes untouched is forgotten after one to two of these.
const GENERATION: Duration = Duration::from_secs(600);

/// What is known of those seen lately. When it is full, the half that was touched longest ago is forgotten.
pub(super) struct Recent<K, V> {
    young: BTreeMap<K, V>,
    old: BTreeMap<K, V>,
    since: Time,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { young: BTreeMap::new(), old: BTreeMap::new(), since: Time::ZERO }
    }
}

impl<K: Ord, V: Default> Recent<K, V> {
    pub(super) fn touch(&mut self, now: Time, key: K) -> &mut V {
        if now - self.since >= 2 * GENERATION {
            self.young.clear();
        }
        if now - self.since >= GENERATION || self.young.len() >= MAX_ENTRIES {
            (self.old, self.since) = (std::mem::take(&mut self.young), now);
        }
        self.young.entry(key).or_insert_with_key(|key| self.old.remove(key).unwrap_or_default())
    }

    pub(super) fn forget(&mut self, key: &K) {
        self.young.remove(key);
        self.old.remove(key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_busy_and_forgets_the_quiet_within_its_bound() {
        let mut counts = Recent::<u32, u32>::default();
        for stranger in 1..=50_000 {
            *counts.touch(Time::ZERO, stranger) += 1;
            *counts.touch(Time::ZERO, 0) += 1;
            assert!(counts.young.len() + counts.old.len() <= 2 * MAX_ENTRIES);
        }
        assert_eq!(*counts.touch(Time::ZERO + GENERATION, 0), 50_000);
        assert_eq!(*counts.touch(Time::ZERO + 3 * GENERATION, 0), 0);
    }
}
