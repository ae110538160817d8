//! Whom a presence speaks through when it has too many hearers to tell each itself.
//!
//! Its hearers are split into columns, by their places in the ring, and one member of each column carries for the
//! rest. The sender alone picks the columns and the carriers, so no two peers have to agree on who is there.

use std::time::Duration;

use super::note::{Column, Haste, Note};
use crate::Time;
use crate::overlay::spatial::within;
use crate::overlay::stack::{Core, PeerId, Sighting, SightingId, Speech};

/// A carrier is trusted to know those within this share of its range.
const KNOWN: f64 = 0.95;
/// The most carriers in a column. A crowd that is wider than a range needs more than one.
const MAX_PER_COLUMN: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Carrier {
    pub column: Column,
    pub peer: PeerId,
    /// When it is next due a state in a crowd, and how often, once it has said.
    pub due: Time,
    pub period: Option<Duration>,
}

impl Carrier {
    /// Says whether it could be sent.
    pub(super) fn give(&self, core: &mut Core, speech: Speech<'_>, haste: Haste) -> bool {
        let is_sent =
            core.say(self.peer, &speech.noted(Note::Carry(self.column, haste).write(&mut [0; 2]))).is_some();
        core.links.hurry(self.peer);
        is_sent
    }
}

/// A near presence, and whether its peer is fit to carry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub place: u64,
    pub id: SightingId,
    pub is_fit: bool,
}

/// Why a presence needs carriers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// It is in a crowd, whose columns have so many bits.
    Crowd(u32),
    /// Its uplink is too narrow.
    Help,
}

/// The bits that make the columns about as many as each is long. It keeps `before` until that is well off.
pub(super) fn column_bits(crowd: usize, before: Option<u32>) -> u32 {
    let ideal = libm::log2f(crowd.max(1) as f32) / 2.0;
    let kept = before.filter(|&bits| (bits as f32 - ideal).abs() < 0.65);
    kept.unwrap_or(libm::roundf(ideal) as u32).min(Column::MAX_BITS)
}

/// Picks carriers for `members`, which are in order of place, and gives the members that none of them covers.
pub(super) fn plan(
    core: &mut Core,
    need: Need,
    members: &[Member],
    carriers: &mut Vec<Carrier>,
) -> Vec<SightingId> {
    let bits = if let Need::Crowd(bits) = need { bits } else { 0 };
    let (before, mut left_over) = (std::mem::take(carriers), Vec::new());
    for members in members.chunk_by(|a, b| Column::of(a.place, bits) == Column::of(b.place, bits)) {
        let (column, mut rest) = (Column::of(members[0].place, bits), members.to_vec());
        for _ in 0..MAX_PER_COLUMN {
            let Some((id, peer)) = pick(core, (need, column), &rest, &before) else { break };
            let Some(carrier) = core.space.get(id) else { break };
            let known = (carrier.presence.range as f64 * KNOWN) as u64;
            let is_covered = |other: &Sighting| {
                other.place == carrier.place
                    || within(carrier.presence.position, other.presence.position, known)
            };
            rest.retain(|member| !core.space.get(member.id).is_none_or(is_covered));
            let old = before.iter().find(|old| (old.column, old.peer) == (column, peer));
            carriers.push(old.copied().unwrap_or(Carrier { column, peer, due: Time::ZERO, period: None }));
        }
        left_over.extend(rest.iter().map(|member| member.id));
    }
    left_over
}

/// The best carrier among some members that has a live link. A better one is dialled, to take over when it answers.
fn pick(
    core: &mut Core,
    (need, column): (Need, Column),
    members: &[Member],
    before: &[Carrier],
) -> Option<(SightingId, PeerId)> {
    if members.len() < 2 {
        return None;
    }
    let (own_place, own_range) = (core.me.key.digest(), core.space.own().next()?.presence.range);
    let rank = |member: &Member| {
        let sighting = core.space.get(member.id)?;
        // A presence that sees little would cover few.
        let is_fit = member.is_fit && sighting.presence.range >= own_range / 2;
        let cost = match need {
            // That is the peer which the ring's table holds, and most likely one that picks this peer in turn.
            Need::Crowd(_) => member.place.abs_diff(column.across_from(own_place)),
            Need::Help => {
                let peer = core.links.get(core.links.find(&sighting.contact.key).filter(|_| is_fit)?)?;
                let loyalty = if before.iter().any(|old| old.peer == peer.id) { 2 } else { 1 };
                (peer.least_round_trip().unwrap_or(Duration::from_secs(1)) / loyalty).as_micros() as u64
            }
        };
        Some((!is_fit, cost, member.id))
    };
    let mut ranked: Vec<_> = members.iter().filter_map(rank).collect();
    ranked.sort_unstable();
    core.reach(ranked.first()?.2);
    let live = |&(_, _, id): &(bool, u64, SightingId)| {
        let peer = core.links.find(&core.space.get(id)?.contact.key)?;
        core.links.get(peer).filter(|peer| peer.is_responsive()).map(|_| (id, peer))
    };
    let first = ranked[0].2;
    // In a crowd it is better to wait for the dial than to dial the whole column.
    let awaited = || core.links.find(&core.space.get(first)?.contact.key).map(|peer| (first, peer));
    ranked.iter().find_map(live).or_else(|| awaited().filter(|_| need != Need::Help))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_number_about_the_root_of_the_crowd_and_do_not_flap() {
        assert_eq!([100, 256, 1_000, 4_000, 1 << 30].map(|crowd| column_bits(crowd, None)), [3, 4, 5, 6, 7]);
        assert_eq!([480, 560, 700].map(|crowd| column_bits(crowd, Some(4))), [4, 4, 5]);
        assert_eq!([560, 480, 400].map(|crowd| column_bits(crowd, Some(5))), [5, 5, 4]);
    }
}
