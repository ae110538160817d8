//! Messages to one peer: over its link if there is one, and otherwise signed and routed.

use super::seal::{Seal, Subject};
use super::wire::{Care, Errand, Message};
use super::{Core, Shape};
use crate::overlay::{OverlayError, OverlayEvent, Presence};
use crate::{Key, Traffic};

impl Core {
    pub(super) fn send_direct(
        &mut self,
        to: Key,
        (traffic, care): (Traffic, Care),
        payload: &[u8],
    ) -> Result<(), OverlayError> {
        let presence = self.space.observers.first().copied();
        if to == self.me.key {
            self.events.push(OverlayEvent::Direct { peer: to, presence, payload });
            return Ok(());
        }
        let neighbour = || self.space.contact_of(&to).filter(|_| self.ring.shape == Shape::Ring);
        let peer = self
            .links
            .find(&to)
            .filter(|&peer| self.ring.may_use(peer))
            .or_else(|| self.links.open(neighbour()?));
        // A reliable message waits for the link, since one that went round could be overtaken.
        match peer.filter(|&peer| care == Care::SURELY || self.links.is_live(peer)) {
            Some(peer) => {
                self.links.check_room([peer], care)?;
                let fitted = self.links.post(peer, (traffic, care), &Message::Direct(presence), payload);
                if fitted { Ok(()) } else { Err(OverlayError::Full) }
            }
            None => {
                let seal = self.seals.seal(Subject::Direct(to, presence), payload);
                self.dispatch(to.digest(), Errand::Direct { traffic, care, presence, seal }, payload)
            }
        }
    }

    pub(super) fn take_direct(&mut self, presence: Option<Presence>, seal: &Seal, payload: &[u8]) {
        if self.seals.accept(seal, Subject::Direct(self.me.key, presence), payload) {
            self.events.push(OverlayEvent::Direct { peer: seal.origin, presence, payload });
        }
    }
}
