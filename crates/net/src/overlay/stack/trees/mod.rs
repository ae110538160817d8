//! Scribe: a topic's tree is the union of its members' routes to the topic's key.
//!
//! A peer keeps its parent for as long as that lives or, in a region's tree, until it is doubted. A parent is always
//! nearer the key than its child.

mod shedding;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::store::Item;
use super::wire::Message;
use super::{Core, Hop, PeerId, Watch};
use crate::identity::mix;
use crate::overlay::{ChannelId, ObjectId, OverlayError, Version};
use crate::{Contact, Time, Traffic};

/// The most trees that a peer joins itself, and that it is in at all.
const MAX_JOINED: usize = 4_096;
const MAX_TREES: usize = 32_768;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(in crate::overlay) enum Topic {
    Channel(ChannelId),
    /// An object's watchers.
    Object(ObjectId),
    /// Those who see into a square of the world.
    Region([i64; 2]),
}

impl Topic {
    pub(in crate::overlay) fn key(self) -> u64 {
        match self {
            Self::Channel(channel) => mix(mix(channel.0) ^ 1),
            Self::Object(object) => mix(mix(object.0) ^ 2),
            Self::Region([x, y]) => mix(mix(mix(x.cast_unsigned()) ^ y.cast_unsigned()) ^ 3),
        }
    }

    pub(super) fn traffic(self) -> Traffic {
        match self {
            Self::Channel(_) => Traffic::Team,
            Self::Object(_) => Traffic::Object,
            Self::Region(_) => Traffic::Upkeep,
        }
    }

    fn item(self) -> Option<Item> {
        if let Self::Object(object) = self { Some(Item::Object(object)) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
struct Child {
    peer: PeerId,
    /// When it was asked to move under a sibling.
    shed: Option<Time>,
}

#[derive(Debug, Default)]
struct Tree {
    is_joined: bool,
    is_root: bool,
    parent: Option<PeerId>,
    /// The parent that it is moving to, and since when.
    next: Option<(PeerId, Time)>,
    children: Vec<Child>,
    /// The root, once word of it has come down. Channels do without.
    head: Option<Contact>,
}

#[derive(Debug, Default)]
pub(in crate::overlay) struct Trees {
    all: BTreeMap<Topic, Tree>,
    joined: usize,
    /// The most children that a peer keeps in a region's tree.
    pub fan_out: Option<usize>,
    pub shed: u64,
}

impl Trees {
    pub(super) fn has(&self, topic: Topic) -> bool {
        self.all.contains_key(&topic)
    }

    pub(super) fn is_joined(&self, topic: Topic) -> bool {
        self.all.get(&topic).is_some_and(|tree| tree.is_joined)
    }

    pub(in crate::overlay) fn head(&self, topic: Topic) -> Option<Contact> {
        self.all.get(&topic)?.head
    }

    pub(super) fn parent(&self, topic: Topic) -> Option<PeerId> {
        self.all.get(&topic)?.parent
    }

    /// Whether what a peer sends down the tree should be passed on.
    pub(in crate::overlay) fn is_above(&self, peer: PeerId, topic: Topic) -> bool {
        let is_above =
            |tree: &Tree| tree.parent == Some(peer) || tree.next.is_some_and(|next| next.0 == peer);
        self.all.get(&topic).is_some_and(is_above)
    }

    pub(in crate::overlay) fn children(&self, topic: Topic) -> impl Iterator<Item = PeerId> {
        self.all.get(&topic).into_iter().flat_map(|tree| &tree.children).map(|child| child.peer)
    }
}

impl Core {
    pub(in crate::overlay) fn join_tree(&mut self, topic: Topic) -> Result<(), OverlayError> {
        if self.trees.is_joined(topic) {
            return Ok(());
        }
        if self.trees.joined >= MAX_JOINED {
            return Err(OverlayError::Full);
        }
        self.trees.joined += 1;
        self.trees.all.entry(topic).or_default().is_joined = true;
        self.review_tree(topic);
        Ok(())
    }

    pub(in crate::overlay) fn leave_tree(&mut self, topic: Topic) {
        if self.trees.all.get_mut(&topic).is_some_and(|tree| std::mem::take(&mut tree.is_joined)) {
            self.trees.joined -= 1;
            self.review_tree(topic);
        }
    }

    pub(super) fn graft(&mut self, from: PeerId, topic: Topic, version: Option<Version>) {
        if self.trees.all.len() >= MAX_TREES && !self.trees.has(topic) {
            return;
        }
        let tree = self.trees.all.entry(topic).or_default();
        tree.children.retain(|child| child.peer != from);
        tree.children.push(Child { peer: from, shed: None });
        if let Some(root) = tree.head {
            let promised = topic.item().and_then(|item| self.store.promised(item));
            self.links.tell(from, &Message::Head(topic, root, promised), &[]);
        }
        topic.item().into_iter().for_each(|item| self.store.reconcile(from, item, version));
        self.review_tree(topic);
        self.shed_children(topic);
    }

    pub(super) fn prune(&mut self, from: PeerId, topic: Topic) {
        if let Some(tree) = self.trees.all.get_mut(&topic) {
            tree.children.retain(|child| child.peer != from);
            self.review_tree(topic);
        }
    }

    pub(super) fn forget_child(&mut self, peer: PeerId) {
        for tree in self.trees.all.values_mut() {
            tree.children.retain(|child| child.peer != peer);
        }
    }

    pub(super) fn follow_head(
        &mut self,
        from: PeerId,
        topic: Topic,
        root: Contact,
        version: Option<Version>,
    ) {
        self.finish_descent(from, topic);
        if self.trees.parent(topic) == Some(from) {
            if let Some(item) = topic.item() {
                self.store.promise(item, version);
                self.store.reconcile(from, item, version);
            }
            self.set_head(topic, root);
        }
    }

    /// Notes the root, and tells the children if that is news.
    pub(super) fn set_head(&mut self, topic: Topic, root: Contact) {
        let Some(tree) = self.trees.all.get_mut(&topic) else { return };
        if tree.head.replace(root) != Some(root) {
            let head = Message::Head(topic, root, topic.item().and_then(|item| self.store.promised(item)));
            tree.children.iter().for_each(|child| self.links.tell(child.peer, &head, &[]));
        }
        topic.item().into_iter().for_each(|item| self.announce(item));
    }

    pub(super) fn tend_trees(&mut self) {
        self.review_trees();
        for tree in self.trees.all.values_mut() {
            tree.parent.into_iter().for_each(|parent| self.links.hold(parent, Watch::Close));
            tree.children.iter().for_each(|child| self.links.hold(child.peer, Watch::Loose));
        }
        self.tend_descents();
    }

    pub(super) fn review_trees(&mut self) {
        let topics: Vec<_> = self.trees.all.keys().copied().collect();
        topics.into_iter().for_each(|topic| self.review_tree(topic));
    }

    /// Whether a tree should go round a peer. A region's does so at the first doubt: its members lose sight of each
    /// other while they wait, and a second root for a moment does no harm.
    fn avoids(&self, topic: Topic, peer: PeerId) -> bool {
        let is_region = matches!(topic, Topic::Region(_));
        self.links.get(peer).is_none_or(|peer| !peer.is_live() || is_region && peer.is_doubted())
    }

    /// The next hop towards a tree's root.
    pub(in crate::overlay) fn hop_up(&self, topic: Topic) -> Hop {
        self.hop_past(topic.key(), |member| self.avoids(topic, member.1))
    }

    /// Gives a tree the parent that it needs, or none.
    fn review_tree(&mut self, topic: Topic) {
        let hop = self.hop_up(topic);
        let has_parent = self.trees.parent(topic).is_some_and(|parent| !self.avoids(topic, parent));
        let Some(tree) = self.trees.all.get_mut(&topic) else { return };
        let is_needed = tree.is_joined || !tree.children.is_empty();
        let is_root = hop == Hop::Here;
        if is_needed && is_root == tree.is_root && is_root != has_parent {
            return;
        }
        for old in [tree.parent.take(), tree.next.take().map(|next| next.0)].into_iter().flatten() {
            self.links.tell(old, &Message::Prune(topic), &[]);
        }
        (tree.is_root, tree.head) = (is_root, None);
        match hop {
            _ if !is_needed => drop(self.trees.all.remove(&topic)),
            Hop::Via(parent) => {
                tree.parent = Some(parent);
                let version = topic.item().and_then(|item| self.store.version(item));
                self.links.tell(parent, &Message::Graft(topic, version), &[]);
            }
            Hop::Here if matches!(topic, Topic::Region(_)) => self.set_head(topic, self.me),
            Hop::Here | Hop::Nowhere => {}
        }
        topic.item().into_iter().for_each(|item| self.review_role(item));
    }
}
