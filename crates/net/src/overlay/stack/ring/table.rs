//! Pastry's leaf set and routing table, over places of 16 hexadecimal digits.
//!
//! Neither is stored. Both follow from the members that this peer has live links to, for whatever reason: the
//! leaves are the nearest on each side, and a slot holds the one nearest to this peer's own place with one digit
//! changed. Every peer thus has different entries, and none is in more tables than another.

use crate::overlay::stack::PeerId;

const DIGIT_BITS: u32 = 4;
const DIGITS: u8 = 16;

/// How near a place is to a key. No two places are equally near.
pub(in crate::overlay::stack) fn distance(place: u64, key: u64) -> (u64, u64) {
    (place.wrapping_sub(key).min(key.wrapping_sub(place)), place)
}

pub(super) fn shared_digits(a: u64, b: u64) -> u8 {
    ((a ^ b).leading_zeros() / DIGIT_BITS) as u8
}

/// Of `places`, the `half` nearest to `centre` on each side.
pub(super) fn around(centre: u64, half: usize, mut places: Vec<u64>) -> Vec<u64> {
    places.retain(|&place| place != centre);
    places.sort_unstable_by_key(|place| place.wrapping_sub(centre));
    places.dedup();
    if places.len() > 2 * half {
        places.drain(half..places.len() - half);
    }
    places
}

/// One entry of the routing table: it is for the member nearest `point` that shares `digits` digits with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub point: u64,
    pub digits: u8,
}

#[derive(Debug)]
pub(super) struct Table<P = PeerId> {
    pub place: u64,
    /// How many leaves there are on each side.
    pub half: usize,
    /// In order of place.
    members: Vec<(u64, P)>,
}

impl<P: Copy + PartialEq> Table<P> {
    pub(super) fn new(place: u64, leaves: usize) -> Self {
        Self { place, half: leaves.div_ceil(2), members: Vec::new() }
    }

    pub(super) fn members(&self) -> &[(u64, P)] {
        &self.members
    }

    pub(super) fn insert(&mut self, place: u64, peer: P) {
        match self.members.binary_search_by_key(&place, |member| member.0) {
            Ok(index) => self.members[index].1 = peer,
            Err(index) => self.members.insert(index, (place, peer)),
        }
    }

    pub(super) fn remove(&mut self, peer: P) -> Option<u64> {
        let index = self.members.iter().position(|member| member.1 == peer)?;
        Some(self.members.remove(index).0)
    }

    /// Up to `half` members on each side of a place, going round from it: its successor is first, and its
    /// predecessor last.
    pub(super) fn beside(&self, place: u64, half: usize) -> impl Iterator<Item = (u64, P)> + Clone {
        let (all, start) = (self.members.len(), self.members.partition_point(|member| member.0 < place));
        let steps = (0..half.min(all)).chain(all.saturating_sub(half).max(half)..all);
        steps.map(move |step| self.members[(start + step) % all])
    }

    pub(super) fn leaves(&self) -> impl Iterator<Item = (u64, P)> + Clone {
        self.beside(self.place, self.half)
    }

    /// Whether a key lies between the outermost leaves.
    pub(super) fn covers(&self, key: u64) -> bool {
        let all = self.members.len();
        if all < 2 * self.half {
            return true;
        }
        let start = self.members.partition_point(|member| member.0 < self.place);
        let [first, last] = [all - self.half, self.half - 1].map(|step| self.members[(start + step) % all].0);
        key.wrapping_sub(first) <= last.wrapping_sub(first)
    }

    /// The slot that a key is routed by, or that a member could fill.
    pub(super) fn slot_for(&self, key: u64) -> Slot {
        let digits = (shared_digits(self.place, key) + 1).min(DIGITS);
        let rest = u64::MAX.checked_shr(DIGIT_BITS * u32::from(digits)).unwrap_or(0);
        Slot { point: key & !rest | self.place & rest, digits }
    }

    pub(super) fn occupant(&self, Slot { point, digits }: Slot) -> Option<(u64, P)> {
        let fitting = self.beside(point, 1).filter(|member| shared_digits(member.0, point) >= digits);
        fitting.min_by_key(|member| distance(member.0, point))
    }

    /// The slots for all keys that the leaves do not cover.
    pub(super) fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        for digits in 1..=DIGITS {
            let (shift, before) = (64 - DIGIT_BITS * u32::from(digits), slots.len());
            let rest = (1 << shift) - 1;
            for change in 1..1 << DIGIT_BITS {
                let point = self.place ^ change << shift;
                if !(self.covers(point & !rest) && self.covers(point | rest)) {
                    slots.push(Slot { point, digits });
                }
            }
            if slots.len() == before {
                break;
            }
        }
        slots
    }

    /// The next hop towards a key, passing over the members that are shunned. It is always nearer than this peer,
    /// so no route or tree has a loop.
    pub(super) fn next_hop(&self, key: u64, is_shunned: impl Fn(&(u64, P)) -> bool) -> Option<P> {
        let own = distance(self.place, key);
        let is_a_step = |member: &(u64, P)| distance(member.0, key) < own && !is_shunned(member);
        let by_prefix = (!self.covers(key)).then(|| self.occupant(self.slot_for(key))).flatten();
        let nearest = || self.beside(key, 4).filter(is_a_step).min_by_key(|member| distance(member.0, key));
        by_prefix.filter(is_a_step).or_else(nearest).map(|member| member.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identity::mix;

    /// Each peer's table, with only the members that it would hold.
    fn ring(size: usize) -> Vec<Table<usize>> {
        let places: Vec<_> = (0..size as u64).map(mix).collect();
        let table = |own: usize| {
            let (mut all, mut held) = (Table::new(places[own], 16), Table::new(places[own], 16));
            (0..size).filter(|&other| other != own).for_each(|other| all.insert(places[other], other));
            let entries = all.slots().into_iter().filter_map(|slot| all.occupant(slot));
            all.leaves().chain(entries).for_each(|(place, other)| held.insert(place, other));
            held
        };
        (0..size).map(table).collect()
    }

    #[test]
    fn every_route_ends_at_the_nearest_peer_in_few_hops() {
        for (size, most) in [(1, 0), (2, 1), (17, 2), (40, 2), (1_000, 4)] {
            let ring = ring(size);
            for key in (5_000..5_300).map(mix).chain([0, u64::MAX]) {
                let route: Vec<_> =
                    std::iter::successors(Some(key as usize % size), |&at| ring[at].next_hop(key, |_| false))
                        .collect();
                assert_eq!(
                    route.last().copied(),
                    (0..size).min_by_key(|&peer| distance(ring[peer].place, key))
                );
                assert!(route.len() - 1 <= most, "{} hops among {size}", route.len() - 1);
            }
        }
    }

    #[test]
    fn tables_are_small_and_no_peer_is_in_many() {
        let (ring, mut listed) = (ring(1_000), [0; 1_000]);
        ring.iter().flat_map(Table::members).for_each(|member| listed[member.1] += 1);
        assert!(ring.iter().all(|table| table.members().len() <= 60));
        assert!(listed.iter().all(|&count| count <= 150), "{:?}", listed.iter().max());
    }
}
