//! Links: opened when a layer has something for a peer, and closed when neither end has needed one for a while.
//!
//! There are no keepalives. A layer that depends on a peer *holds* it at every tick, and a held peer is pinged when
//! it has been quiet.

mod peer;
mod sending;
mod uplink;

use std::collections::{BTreeMap, VecDeque};

pub(super) use self::peer::Ending;
use self::peer::{Need, Peer};
pub(in crate::overlay) use self::peer::{PeerId, Watch};
use self::uplink::Uplink;
use super::wire::{Landmark, Message, Violation};
use crate::overlay::{ByteCounts, OverlayConfig};
use crate::{CloseReason, Contact, Forecast, Inbox, Key, Link, Messages, Outbox, Time};

/// The most links, open or being opened. Only a hub or a dense crowd comes near.
pub(in crate::overlay) const MAX_LINKS: usize = 16_384;
/// The most links that are being opened.
const MAX_DIALS: usize = 1_024;

const UDP_HEADER: usize = 28;

/// What has happened to a link, for the layers above.
#[derive(Clone, Copy, Debug)]
pub(in crate::overlay) enum Change {
    Opened(PeerId),
    /// The peer has said that it is a member, or is no longer silent.
    Heard(PeerId),
    Silent(PeerId),
    Ended {
        peer: PeerId,
        contact: Contact,
        ending: Ending,
        was_member: bool,
    },
}

#[derive(Debug, Default)]
pub(in crate::overlay) struct Links {
    pub(super) now: Time,
    /// Since when this peer has run without a stall. It can blame others only for silence after that.
    pub(super) listening_since: Time,
    pub(super) changes: VecDeque<Change>,
    pub(super) bytes: ByteCounts,
    pub(super) dialled: u64,
    own_place: u64,
    header_bytes: usize,
    datagrams: u64,
    uplink: Uplink,
    slots: Vec<Option<Box<Peer>>>,
    free: Vec<u32>,
    serial: u32,
    by_place: BTreeMap<u64, PeerId>,
    by_link: Vec<Option<PeerId>>,
    dials: usize,
    to_dial: VecDeque<PeerId>,
    next_burst: Time,
    to_close: Vec<Link>,
    busy: Vec<PeerId>,
    urgent: Vec<PeerId>,
    /// No busy link needs a flush before this.
    next_sweep: Time,
    scratch: Vec<u8>,
}

impl Links {
    pub(super) fn new(config: &OverlayConfig) -> Self {
        let (own_place, header_bytes) = (config.contact.key.digest(), config.header_bytes);
        let uplink = Uplink::new(config.uplink);
        Self { own_place, header_bytes, uplink, next_sweep: Time::MAX, ..Self::default() }
    }

    pub(in crate::overlay) fn get(&self, id: PeerId) -> Option<&Peer> {
        self.slots.get(id.slot as usize)?.as_deref().filter(|peer| peer.id == id)
    }

    pub(super) fn get_mut(&mut self, id: PeerId) -> Option<&mut Peer> {
        self.slots.get_mut(id.slot as usize)?.as_deref_mut().filter(|peer| peer.id == id)
    }

    /// Asks for a peer's memory.
    #[inline]
    pub(in crate::overlay) fn prefetch(&self, id: PeerId) {
        self.prefetch_slot(id.slot as usize);
    }

    #[inline]
    fn prefetch_slot(&self, slot: usize) {
        self.slots.get(slot).into_iter().flatten().for_each(|peer| Forecast::fetch::<Peer>(peer));
    }

    /// Takes one more step towards the peer on a link, and gives it once it has been fetched.
    pub(super) fn foresee(&self, step: u8, link: Link) -> Option<&Peer> {
        let id = self.by_link.get(link.index())?;
        match step {
            0 => Forecast::fetch(id),
            1 => Forecast::fetch(self.slots.get((*id)?.slot as usize)?),
            2 => self.prefetch((*id)?),
            _ => return self.get((*id)?),
        }
        None
    }

    pub(in crate::overlay) fn find(&self, key: &Key) -> Option<PeerId> {
        self.by_place
            .get(&key.digest())
            .copied()
            .filter(|&id| self.get(id).is_some_and(|peer| peer.contact.key == *key))
    }

    /// The live peer that has that place in the ring.
    pub(super) fn at_place(&self, place: u64) -> Option<PeerId> {
        self.by_place.get(&place).copied().filter(|&id| self.is_live(id))
    }

    pub(in crate::overlay) fn is_live(&self, id: PeerId) -> bool {
        self.get(id).is_some_and(Peer::is_live)
    }

    pub(in crate::overlay) fn live(&self) -> impl Iterator<Item = &Peer> {
        self.slots.iter().flatten().map(Box::as_ref).filter(|peer| peer.is_live())
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Peer> {
        self.slots.iter_mut().flatten().map(Box::as_mut)
    }

    /// The peer with that key, which is dialled if it has no link. Messages that must arrive wait for it to answer.
    pub(in crate::overlay) fn open(&mut self, contact: Contact) -> Option<PeerId> {
        if let Some(known) = self.find(&contact.key).and_then(|id| self.get(id)) {
            if !known.is_silent || known.contact.address == contact.address {
                return Some(known.id);
            }
            self.end(known.id, Ending::Idle);
        }
        let id = (self.dials < MAX_DIALS).then(|| self.add(contact))??;
        self.to_dial.push_back(id);
        Some(id)
    }

    /// Keeps a link open and watched until the next tick.
    pub(in crate::overlay) fn hold(&mut self, id: PeerId, watch: Watch) {
        let now = self.now;
        self.get_mut(id).into_iter().for_each(|peer| peer.hold(now, watch));
    }

    /// The bytes that this peer has put on the wire, with the driver's headers.
    pub(in crate::overlay) fn wire_bytes(&self) -> u64 {
        self.bytes.sent + self.datagrams * self.header_bytes as u64
    }

    /// Whether this peer has lately sent more than its uplink carries, so that upkeep which can wait should.
    pub(in crate::overlay) fn is_crowded(&self) -> bool {
        self.uplink.is_crowded(self.now)
    }

    /// Whether the uplink can take a burst of upkeep with no harm to play.
    pub(super) fn has_room_to_spare(&self) -> bool {
        self.uplink.is_wide() && !self.is_crowded()
    }

    /// Whether a datagram for a peer is still waiting for this one's uplink, and so will soon show that it is alive.
    pub(super) fn is_answering(&self, id: PeerId) -> bool {
        let waits = |peer: &Peer| self.now - peer.connection.last_sent() < self.uplink.delay(self.now);
        self.is_crowded() && self.get(id).is_some_and(waits)
    }

    /// What a datagram costs on the wire beyond its messages: the driver's header, the connection's and a frame's.
    pub(in crate::overlay) fn overhead(&self) -> usize {
        self.header_bytes + 7
    }

    /// Whether the transport is bare UDP, with no handshakes and no acknowledgements of its own.
    pub(in crate::overlay) fn is_plain(&self) -> bool {
        self.header_bytes <= UDP_HEADER
    }

    fn add(&mut self, contact: Contact) -> Option<PeerId> {
        let place = contact.key.digest();
        if place == self.own_place || self.by_place.len() >= MAX_LINKS || self.by_place.contains_key(&place) {
            return None;
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.serial = self.serial.wrapping_add(1);
        let id = PeerId { slot, serial: self.serial };
        self.slots[slot as usize] = Some(Box::new(Peer::new(id, contact, self.now)));
        self.by_place.insert(place, id);
        self.dials += 1;
        Some(id)
    }

    pub(super) fn connected(&mut self, link: Link, contact: Contact, out: &mut Outbox) {
        let (now, id) = (self.now, self.find(&contact.key).or_else(|| self.add(contact)));
        let Some(peer) = id.and_then(|id| self.get_mut(id)).filter(|peer| !peer.is_open()) else {
            return out.close(link);
        };
        peer.attach(link, contact, now);
        let id = peer.id;
        self.dials -= 1;
        if self.by_link.len() <= link.index() {
            self.by_link.resize(link.index() + 1, None);
        }
        self.by_link[link.index()] = Some(id);
        self.changes.push_back(Change::Opened(id));
        self.hurry(id);
    }

    pub(super) fn closed(&mut self, link: Link, reason: CloseReason) {
        self.to_close.retain(|&other| other != link);
        if let Some(id) = self.by_link.get(link.index()).copied().flatten() {
            // The other end closes a link that is needed here only if it has lost this peer.
            let was_needed = self.get(id).is_some_and(|peer| self.now - peer.needed < super::TICK * 2);
            let is_lost = reason == CloseReason::TimedOut || reason == CloseReason::Remote && was_needed;
            self.remove(id, if is_lost { Ending::Lost } else { Ending::Idle });
        }
    }

    pub(super) fn failed(&mut self, contact: Contact) {
        if let Some(id) =
            self.find(&contact.key).filter(|&id| self.get(id).is_some_and(|peer| !peer.is_open()))
        {
            self.remove(id, Ending::Unanswered);
        }
    }

    /// Closes a link from this end.
    pub(super) fn end(&mut self, id: PeerId, ending: Ending) {
        let link = self.remove(id, ending);
        self.to_close.extend(link);
    }

    fn remove(&mut self, id: PeerId, ending: Ending) -> Option<Link> {
        let peer = self.slots.get_mut(id.slot as usize)?.take_if(|peer| peer.id == id)?;
        self.free.push(id.slot);
        self.by_place.remove(&peer.place);
        match peer.link() {
            Some(link) => self.by_link[link.index()] = None,
            None => self.dials -= 1,
        }
        self.changes.push_back(Change::Ended {
            peer: id,
            contact: peer.contact,
            ending,
            was_member: peer.is_member,
        });
        peer.link()
    }

    /// Counts a datagram, and says whose it is.
    pub(super) fn received(&mut self, link: Link, datagram: &[u8]) -> Option<PeerId> {
        self.bytes.received += datagram.len() as u64;
        *self.by_link.get(link.index())?
    }

    pub(super) fn unpack<'a>(
        &mut self,
        id: PeerId,
        datagram: &[u8],
        inbox: &'a mut Inbox,
    ) -> Result<Messages<'a>, Violation> {
        let now = self.now;
        let peer = self.get_mut(id).ok_or(Violation)?;
        let messages = peer.connection.receive(now, datagram, inbox).map_err(|_| Violation)?;
        peer.pings = None;
        let (was_silent, due) = (std::mem::take(&mut peer.is_silent), peer.connection.next_flush());
        if was_silent {
            self.changes.push_back(Change::Heard(id));
        }
        self.flush_by(id, due);
        Ok(messages)
    }

    pub(super) fn note_use(&mut self, id: PeerId) {
        let now = self.now;
        self.get_mut(id).into_iter().for_each(|peer| peer.used = now);
    }

    pub(super) fn locate(&mut self, id: PeerId, landmark: Landmark) {
        let landmark = (landmark, self.now);
        self.get_mut(id).into_iter().for_each(|peer| peer.landmark = landmark);
    }

    pub(super) fn set_member(&mut self, id: PeerId) {
        if self.get_mut(id).is_some_and(|peer| !std::mem::replace(&mut peer.is_member, true)) {
            self.changes.push_back(Change::Heard(id));
        }
    }

    /// Pings the quiet, notices the silent and closes the idle.
    pub(super) fn tend(&mut self, landmark: Landmark) {
        let (now, listening_since, delay) = (self.now, self.listening_since, self.uplink.delay(self.now));
        for slot in 0..self.slots.len() {
            self.prefetch_slot(slot + 4);
            let Some(peer) = self.slots[slot].as_mut().filter(|peer| peer.is_open()) else { continue };
            let id = peer.id;
            if now - peer.connection.last_sent() > 2 * super::TICK {
                peer.connection.trim();
            }
            match peer.need(now, listening_since, delay) {
                Need::Nothing => {}
                Need::Ping => {
                    peer.pings = Some((peer.pings.map_or(now, |(first, _)| first), now));
                    self.tell(id, &Message::Ping(landmark), &[]);
                }
                Need::Silence => {
                    peer.is_silent = true;
                    self.changes.push_back(Change::Silent(id));
                }
                Need::End(ending) => self.end(id, ending),
            }
        }
    }
}
