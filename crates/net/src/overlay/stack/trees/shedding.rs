//! Scribe's remedy for a peer with too many children: it has one move under a sibling.
//!
//! The child that is farthest from the key goes, so that its new parent is still nearer than it. It listens to its
//! old parent until the new one has answered.

use std::time::Duration;

use super::Topic;
use crate::Contact;
use crate::overlay::stack::ring::distance;
use crate::overlay::stack::wire::Message;
use crate::overlay::stack::{Core, PeerId};

/// How long a move may take before the child gives it up. Its parent waits twice as long.
const PATIENCE: Duration = Duration::from_secs(2);

impl Core {
    pub(super) fn shed_children(&mut self, topic: Topic) {
        let (Topic::Region(_), Some(most)) = (topic, self.trees.fan_out) else { return };
        let Some(tree) = self.trees.all.get_mut(&topic).filter(|tree| tree.children.len() > most) else {
            return;
        };
        let staying = tree.children.iter().filter(|child| child.shed.is_none());
        let mut staying: Vec<_> = (staying.filter_map(|child| self.links.get(child.peer)))
            .filter(|peer| peer.is_responsive())
            .map(|peer| (distance(peer.place, topic.key()), peer.id, peer.contact))
            .collect();
        staying.sort_unstable();
        for &(_, peer, _) in staying.get(most..).unwrap_or_default() {
            let (.., sibling) = staying[self.dice.below(most)];
            self.links.tell(peer, &Message::Descend(topic, sibling), &[]);
            let shed = tree.children.iter_mut().filter(|child| child.peer == peer);
            shed.for_each(|child| child.shed = Some(self.links.now));
            self.trees.shed += 1;
        }
    }

    pub(in crate::overlay::stack) fn descend(&mut self, from: PeerId, topic: Topic, sibling: Contact) {
        self.finish_descent(from, topic);
        let [theirs, mine] = [sibling, self.me].map(|contact| distance(contact.key.digest(), topic.key()));
        if let Some(tree) = self.trees.all.get_mut(&topic)
            && matches!(topic, Topic::Region(_))
            && tree.parent == Some(from)
            && tree.next.is_none()
            && theirs < mine
            && let Some(next) = self.links.open(sibling).filter(|&next| next != from)
        {
            tree.next = Some((next, self.links.now));
            self.links.tell(next, &Message::Graft(topic, None), &[]);
        }
    }

    /// Leaves the old parent, if it is the new one that has spoken.
    pub(super) fn finish_descent(&mut self, from: PeerId, topic: Topic) {
        if let Some(tree) = self.trees.all.get_mut(&topic)
            && tree.next.take_if(|next| next.0 == from).is_some()
            && let Some(old) = tree.parent.replace(from)
        {
            self.links.tell(old, &Message::Prune(topic), &[]);
        }
    }

    pub(super) fn tend_descents(&mut self) {
        let (now, mut crowded) = (self.now(), Vec::new());
        for (&topic, tree) in &mut self.trees.all {
            if let Some((next, _)) = tree.next.take_if(|next| now - next.1 > PATIENCE) {
                self.links.tell(next, &Message::Prune(topic), &[]);
            }
            for child in &mut tree.children {
                crowded.extend(child.shed.take_if(|since| now - *since > 2 * PATIENCE).map(|_| topic));
            }
        }
        crowded.into_iter().for_each(|topic| self.shed_children(topic));
    }
}
