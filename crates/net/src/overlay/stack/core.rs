//! The layers under a topology, and how each follows a change in those below it.

use std::time::Duration;

use serde::Serialize;

use super::dice::Dice;
use super::links::{Change, Ending, Links, PeerId};
use super::ring::{Ring, Shape};
use super::seal::Seals;
use super::space::Space;
use super::store::Store;
use super::trees::Trees;
use super::wire::{Care, Message, encode};
use crate::overlay::{EventQueue, OverlayConfig, OverlayEvent, Status};
use crate::{Contact, Time, Traffic};

/// How often a peer looks after itself. If the game has not flushed for that long, the overlay does.
pub(in crate::overlay) const TICK: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(in crate::overlay) struct Core {
    pub me: Contact,
    pub status: Status,
    pub links: Links,
    pub ring: Ring,
    pub trees: Trees,
    pub space: Space,
    pub dice: Dice,
    pub(super) store: Store,
    pub(super) seals: Seals,
    pub(super) events: EventQueue,
}

impl Core {
    pub(super) fn new(config: &OverlayConfig, shape: Shape) -> Self {
        let mut dice = Dice::new(config.seed ^ config.contact.key.digest());
        let mut core = Self {
            me: config.contact,
            status: Status::Joining,
            links: Links::new(config),
            ring: Ring::new(config, shape),
            trees: Trees::default(),
            space: Space::new(config, dice.bits() as u16),
            store: Store::new(config),
            seals: Seals::new(config.signer.clone(), dice.bits() as u32),
            dice,
            events: EventQueue::default(),
        };
        core.found_if_alone();
        core
    }

    /// The time of the driver's latest call.
    pub(in crate::overlay) fn now(&self) -> Time {
        self.links.now
    }

    pub(in crate::overlay) fn has_joined(&self) -> bool {
        self.status == Status::Joined
    }

    pub(super) fn set_status(&mut self, status: Status) {
        if std::mem::replace(&mut self.status, status) != status {
            self.events.push(OverlayEvent::Status(status));
            self.ring.has_changed = true;
        }
    }

    /// Queues one of the topology's own messages, as upkeep.
    pub(in crate::overlay) fn confide(&mut self, peer: PeerId, care: Care, message: &impl Serialize) {
        self.links
            .queue(peer, (Traffic::Upkeep, care), true, |bytes| encode(&(Message::Topology, message), bytes));
    }

    pub(super) fn tend_links(&mut self) {
        self.links.tend(self.space.landmark());
    }

    /// Follows a change in one link, and gives the peer if it is a member that has come within reach.
    pub(super) fn follow(&mut self, change: Change) -> Option<PeerId> {
        match change {
            Change::Opened(peer) => self.open_to(peer),
            Change::Heard(peer) => return self.admit(peer).then_some(peer),
            Change::Silent(peer) => self.exclude(peer),
            Change::Ended { peer, contact, ending, was_member } => {
                self.exclude(peer);
                self.forget_child(peer);
                self.miss(contact, ending, was_member);
                if ending == Ending::ForGood {
                    self.space.bury(contact.key, self.links.now, &mut self.events);
                }
            }
        }
        None
    }

    /// Has trees and objects follow the ring, if that has changed.
    pub(super) fn settle(&mut self) {
        self.advance_entry();
        if std::mem::take(&mut self.ring.has_changed) {
            self.review_trees();
            self.review_roles();
        }
    }

    /// Ends this peer's part, once its links are closed.
    pub(super) fn retire(&mut self) {
        self.set_status(Status::Left);
        self.review_roles();
    }

    pub(super) fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("links.dialled", self.links.dialled),
            ("ring.forwarded", self.ring.forwarded),
            ("objects.taken_over", self.store.taken_over),
            ("signatures.made", self.seals.made),
            ("signatures.refused", self.seals.refused),
        ]
    }
}
