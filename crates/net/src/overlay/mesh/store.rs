//! Every peer keeps a copy of every object. This file keeps the copies alike.

use std::collections::BTreeMap;

use super::digest::Digest;
use super::object::Object;
use super::peer::Peer;
use super::peers::Peers;
use super::wire::Message;
use crate::Link;
use crate::identity::mix;
use crate::overlay::{EventQueue, ObjectId, OverlayError, OverlayEvent, Version};

pub(super) const MAX_OBJECTS: usize = 4_096;
/// That many versions fit one reliable message.
const OFFER_LENGTH: usize = 1_024;

#[derive(Debug, Default)]
pub(super) struct Store {
    pub objects: BTreeMap<ObjectId, Object>,
    /// The digest of this peer's key, while it is a member.
    pub member: Option<u64>,
    /// Calls to `retrieve` that wait for it to be one.
    pub retrievals: Vec<ObjectId>,
}

impl Store {
    /// Changes an object, which is made if need be, and acts on what follows for its coordinator.
    pub(super) fn change(
        &mut self,
        id: ObjectId,
        peers: &mut Peers,
        events: &mut EventQueue,
        change: impl FnOnce(&mut Object, &mut Peers, &mut EventQueue),
    ) -> Result<(), OverlayError> {
        if self.objects.len() >= MAX_OBJECTS && !self.objects.contains_key(&id) {
            return Err(OverlayError::Full);
        }
        let object = self.objects.entry(id).or_insert_with(|| Object::new(id, peers));
        change(object, peers, events);
        object.review(self.member, peers, events);
        if object.is_blank() {
            self.objects.remove(&id);
        }
        Ok(())
    }

    /// Acts on this peer's becoming a member, or leaving.
    pub(super) fn set_member(&mut self, member: Option<u64>, peers: &mut Peers, events: &mut EventQueue) {
        self.member = member;
        for object in std::mem::take(&mut self.retrievals) {
            self.answer(object, events);
        }
        self.objects.values_mut().for_each(|object| object.review(member, peers, events));
    }

    pub(super) fn answer(&self, object: ObjectId, events: &mut EventQueue) {
        events.push(OverlayEvent::Retrieved {
            object,
            state: self.objects.get(&object).and_then(Object::bytes),
        });
    }

    /// Acts on another peer's joining, falling silent, being heard again or going.
    pub(super) fn review_peer(&mut self, link: Link, peers: &mut Peers, events: &mut EventQueue) {
        let is_gone = peers.get(link).is_none();
        self.objects.retain(|_, object| {
            if is_gone {
                object.set_part(link, false, false);
            }
            object.reconsider(link, peers);
            object.review(self.member, peers, events);
            !object.is_blank()
        });
    }

    /// Owes a new link this peer's part in each object, and the states that it was the one to give out.
    pub(super) fn greet(&self, peer: &mut Peer) {
        for (&id, object) in &self.objects {
            let with_state =
                object.runs || object.version().is_some_and(|version| Some(version.writer) == self.member);
            if with_state || object.watches {
                peer.owe(id, with_state);
            }
        }
    }

    /// Owes a newcomer every state.
    pub(super) fn brief(&self, peer: &mut Peer) {
        self.versions().for_each(|(id, _)| peer.owe(id, true));
        peer.owed_end = Some(true);
    }

    /// Queues as much of what a peer is owed as its link has room for.
    pub(super) fn pay(&self, link: Link, peers: &mut Peers) {
        while let Some(peer) = peers.get_mut(link).filter(|peer| peer.has_room_for_bulk()) {
            let Some((&id, _)) = peer.owed.first_key_value() else {
                if let Some(briefing) = peer.owed_end.take() {
                    peers.tell(link, &Message::CaughtUp { briefing });
                }
                return;
            };
            self.pay_for(id, link, peers);
        }
    }

    /// Queues what a peer is owed of one object.
    pub(super) fn pay_for(&self, id: ObjectId, link: Link, peers: &mut Peers) {
        let Some(with_state) = peers.get_mut(link).and_then(|peer| peer.owed.remove(&id)) else { return };
        let blank = (Message::Object { id, watches: false, runs: false, version: None }, &[][..]);
        let (message, state) = self.objects.get(&id).map_or(blank, |object| object.describe(with_state));
        peers.tell_with(link, &message, state);
    }

    pub(super) fn digest(&self) -> Digest {
        Digest::of(
            self.versions()
                .map(|(id, version)| (mix(id.0), mix(mix(mix(id.0) ^ version.writes) ^ version.writer))),
        )
    }

    /// Answers a `Check` with the versions that its sender may lack.
    pub(super) fn offer(&self, link: Link, theirs: &Digest, peers: &mut Peers) {
        let ours = self.digest();
        let versions: Vec<_> = self.versions().filter(|(id, _)| ours.differs_at(theirs, mix(id.0))).collect();
        versions.chunks(OFFER_LENGTH).for_each(|part| peers.tell(link, &Message::Offer(part.to_vec())));
    }

    /// Answers an `Offer` by asking for what is newer.
    pub(super) fn want(&self, link: Link, offer: &[(ObjectId, Version)], peers: &mut Peers) {
        let is_newer = |(id, version): &&(ObjectId, Version)| match self.objects.get(id) {
            Some(object) => object.version() < Some(*version),
            None => self.objects.len() < MAX_OBJECTS,
        };
        let wanted: Vec<_> = offer.iter().take(OFFER_LENGTH).filter(is_newer).map(|&(id, _)| id).collect();
        if !wanted.is_empty() {
            peers.tell(link, &Message::Want(wanted));
        }
    }

    fn versions(&self) -> impl Iterator<Item = (ObjectId, Version)> {
        self.objects.iter().filter_map(|(&id, object)| Some((id, object.version()?)))
    }
}
