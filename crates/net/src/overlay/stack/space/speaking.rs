//! Sends speech, this peer's own or forwarded, as its topology directs.

use std::time::Duration;

use super::speech::{Name, rounded};
use super::{Kind, SightingId, Speech};
use crate::Traffic;
use crate::overlay::OverlayError;
use crate::overlay::stack::wire::Care;
use crate::overlay::stack::{Core, Few, PeerId};

const LATELY: Duration = Duration::from_millis(300);

impl Core {
    /// The next message of one of this peer's presences. One that must arrive gives its position exactly.
    pub(in crate::overlay) fn utter(
        &mut self,
        own: SightingId,
        kind: Kind,
        care: Care,
    ) -> Option<Speech<'static>> {
        let sighting = self.space.get_mut(own)?;
        sighting.sequence = sighting.sequence.wrapping_add(1);
        let (presence, sequence, is_exact) = (sighting.presence, sighting.sequence, care != Care::ONCE);
        let position = if is_exact { presence.position } else { rounded(presence.position, presence.range) };
        Some(Speech {
            speaker: own,
            kind,
            care,
            position,
            flag: false,
            note: &[],
            words: &[],
            sequence,
            is_exact,
        })
    }

    /// The peer that holds a presence, which is dialled if it has no link.
    pub(in crate::overlay) fn reach(&mut self, id: SightingId) -> Option<PeerId> {
        let sighting = self.space.get_mut(id)?;
        if sighting.peer.is_none_or(|peer| !self.links.is_live(peer)) {
            sighting.peer = self.links.open(sighting.contact);
        }
        sighting.peer
    }

    /// The peers that hold some presences, each once.
    pub(in crate::overlay) fn reach_all(&mut self, ids: impl IntoIterator<Item = SightingId>) -> Few<PeerId> {
        let ids = Few::from_iter(ids);
        ids.iter().filter_map(|&id| self.space.get(id)?.peer).for_each(|peer| self.links.prefetch(peer));
        let mut peers: Few<_> = ids.into_iter().filter_map(|id| self.reach(id)).collect();
        peers.sort_unstable();
        peers.dedup();
        peers
    }

    /// Queues speech for one peer, and gives its cost on the wire if it has a datagram to itself.
    pub(in crate::overlay) fn say(&mut self, to: PeerId, speech: &Speech<'_>) -> Option<usize> {
        let name = self.name(to, speech, speech.care != Care::ONCE)?;
        self.queue_speech(to, speech, &name)
    }

    /// What a peer is to call the speaker, unless it cannot be sent that speech now.
    pub(super) fn name(&mut self, to: PeerId, speech: &Speech<'_>, has_card: bool) -> Option<Name> {
        let (now, sighting) = (self.links.now, self.space.get(speech.speaker)?);
        if speech.care == Care::SURELY && !self.links.takes_more(to) {
            return None;
        }
        let peer = self.links.get_mut(to).filter(|peer| speech.care != Care::ONCE || peer.is_open())?;
        let needs_card = peer.aliases.tell(sighting, now) || has_card;
        let card = needs_card.then(|| sighting.card(sighting.contact.key == self.me.key));
        Some(Name { handle: sighting.id.slot, edition: sighting.edition, card, is_bundled: false })
    }

    pub(super) fn queue_speech(&mut self, to: PeerId, speech: &Speech<'_>, name: &Name) -> Option<usize> {
        let range = self.space.get(speech.speaker)?.presence.range;
        let write = |bytes: &mut Vec<u8>| speech.write(name, range, bytes);
        Some(self.links.queue(to, (Traffic::Area, speech.care), true, write)? + self.links.overhead())
    }

    /// Queues speech of this peer's own for several. If it is reliable, it goes to all or to none.
    pub(in crate::overlay) fn say_to_all(
        &mut self,
        peers: &[PeerId],
        speech: &Speech<'_>,
    ) -> Result<(), OverlayError> {
        self.links.check_room(peers.iter().copied(), speech.care)?;
        peers.iter().for_each(|&peer| _ = self.say(peer, speech));
        Ok(())
    }

    /// Tells a peer at once where one of this peer's presences is, unless it has lately been told.
    pub(in crate::overlay) fn greet(&mut self, own: SightingId, to: PeerId, note: &[u8]) {
        if !self.has_told(own, to, LATELY)
            && let Some(speech) = self.utter(own, Kind::Move, Care::AWHILE)
        {
            self.say(to, &speech.noted(note));
            self.links.hurry(to);
        }
    }

    /// Tells those who knew where one of this peer's presences was that it is somewhere else.
    pub(in crate::overlay) fn take_leave(&mut self, own: SightingId) {
        if let Some(speech) = self.utter(own, Kind::Move, Care::ONCE) {
            self.aware_of(own).into_iter().for_each(|peer| _ = self.say(peer, &speech));
        }
    }

    /// Has each of this peer's presences greet a peer.
    pub(in crate::overlay) fn greet_with_all(&mut self, to: PeerId) {
        for own in self.space.own().map(|own| own.id).collect::<Vec<_>>() {
            self.greet(own, to, &[]);
        }
    }

    /// Whether a peer has been told of a presence within that time.
    pub(in crate::overlay) fn has_told(&self, id: SightingId, to: PeerId, within: Duration) -> bool {
        let told = self.links.get(to).and_then(|peer| peer.aliases.last_told(id, self.now()));
        told.is_some_and(|at| self.now() - at <= within)
    }

    /// The peers that have been told of a presence, and still remember it.
    pub(in crate::overlay) fn aware_of(&self, id: SightingId) -> Vec<PeerId> {
        let aware = self.links.live().filter(|peer| peer.aliases.last_told(id, self.now()).is_some());
        aware.map(|peer| peer.id).collect()
    }
}
