//! `mesh`: every peer links to every other and sends it everything. Receivers filter by range.
//!
//! Peers learn of each other by comparing digests of their rosters: with the first member that they meet, and then
//! with a random one every second.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::stack::{self, Care, Core, PeerId, Speech, Topology, Violation, Watch, decode};
use super::{Design, OverlayConfig, OverlayError};
use crate::{Contact, Time};

/// A roster of that many fits one reliable message.
const CAPACITY: usize = 1_024;
const CHECK_GAP: Duration = Duration::from_secs(1);
const BUCKETS: usize = 16;

pub(super) fn design() -> Design {
    let summary =
        "Everyone sends everything to everyone: the best quality, at a cost that grows with the players.";
    let mut design = stack::design::<Mesh>("mesh", summary);
    design.capacity = Some(CAPACITY);
    design
}

/// For each sixteenth of the places in the ring, the sum of those that are in a roster.
type Digest = [[u8; 3]; BUCKETS];

#[derive(Debug, Serialize, Deserialize)]
enum Message {
    Check(Digest),
    /// The members in the sixteenths that differed.
    Roster(Vec<Contact>),
}

#[derive(Debug, Default)]
struct Mesh {
    next_check: Time,
}

fn bucket(place: u64) -> usize {
    place as usize % BUCKETS
}

fn digest(core: &Core) -> Digest {
    let mut sums = [0_u64; BUCKETS];
    for place in core.ring.members().iter().map(|member| member.0).chain([core.me.key.digest()]) {
        sums[bucket(place)] ^= place;
    }
    sums.map(|sum| [8, 16, 24].map(|shift| (sum >> shift) as u8))
}

impl Mesh {
    fn check(&mut self, core: &mut Core, peer: PeerId) {
        self.next_check = core.now() + CHECK_GAP;
        core.confide(peer, Care::ONCE, &Message::Check(digest(core)));
    }
}

impl Topology for Mesh {
    fn new(_: &OverlayConfig, _: &mut Core) -> Self {
        Self::default()
    }

    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        let peers: Vec<_> = core.links.live().map(|peer| peer.id).collect();
        core.say_to_all(&peers, &speech)
    }

    fn obey(&mut self, core: &mut Core, from: PeerId, message: &[u8]) -> Result<(), Violation> {
        match decode(message)? {
            Message::Check(theirs) => {
                let mine = digest(core);
                let members =
                    core.ring.members().iter().filter(|&&(place, peer)| {
                        peer != from && mine[bucket(place)] != theirs[bucket(place)]
                    });
                let members =
                    members.filter_map(|member| core.links.get(member.1)).filter(|peer| peer.is_responsive());
                let roster: Vec<_> = members.take(CAPACITY).map(|peer| peer.contact).collect();
                if !roster.is_empty() && core.links.check_room([from], Care::SURELY).is_ok() {
                    core.confide(from, Care::SURELY, &Message::Roster(roster));
                }
            }
            Message::Roster(contacts) => {
                let room = CAPACITY.saturating_sub(core.ring.members().len());
                let new: Vec<_> =
                    contacts.into_iter().filter(|contact| core.links.find(&contact.key).is_none()).collect();
                if !new.is_empty() {
                    self.next_check = self.next_check.min(core.now() + CHECK_GAP / 2);
                }
                new.into_iter().take(room).for_each(|contact| _ = core.links.open(contact));
            }
        }
        Ok(())
    }

    fn met(&mut self, core: &mut Core, peer: PeerId) {
        core.greet_with_all(peer);
        if core.ring.members().len() == 1 {
            self.check(core, peer);
        }
    }

    fn tick(&mut self, core: &mut Core) {
        for &(_, member) in core.ring.members() {
            core.links.hold(member, Watch::Close);
        }
        if core.now() >= self.next_check
            && let Some(&(_, member)) = core.dice.pick(core.ring.members().iter())
        {
            self.check(core, member);
        }
    }
}
