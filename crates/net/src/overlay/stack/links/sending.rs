//! Queueing messages, and when they leave: with the game's next flush, or at once if they are *hurried*.

use std::time::Duration;

use super::{Ending, Links, PeerId};
use crate::overlay::OverlayError;
use crate::overlay::stack::wire::{Care, Message, encode};
use crate::{Outbox, Time, Traffic};

/// Handshakes are padded, so dialling a crowd at once would overflow a home's uplink.
const BURST: usize = 12;
const BURST_GAP: Duration = Duration::from_millis(25);
/// Links that need a flush of their own are looked for at most this often, since that takes a pass over the busy.
const SWEEP_GAP: Duration = Duration::from_millis(20);

impl Links {
    /// Sends one of the protocol's own messages at once.
    pub(in crate::overlay::stack) fn tell(&mut self, id: PeerId, message: &Message, payload: &[u8]) {
        if self.post(id, message.carriage(), message, payload) {
            self.hurry(id);
        }
    }

    /// Sends another peer's message on at once, unless the link is silent or far behind.
    pub(in crate::overlay::stack) fn pass(&mut self, id: PeerId, message: &Message, payload: &[u8]) {
        if self.takes_more(id) {
            self.tell(id, message, payload);
        }
    }

    /// Whether a link has room for reliable messages of others. Its last quarter is kept for the protocol's own.
    pub(in crate::overlay) fn takes_more(&self, id: PeerId) -> bool {
        self.get(id).is_some_and(|peer| peer.connection.quarters_taken() < if peer.is_silent { 1 } else { 3 })
    }

    /// Refuses a reliable message of the game's if one of its hearers is too far behind. The silent hold nothing up.
    pub(in crate::overlay) fn check_room(
        &self,
        peers: impl IntoIterator<Item = PeerId>,
        care: Care,
    ) -> Result<(), OverlayError> {
        let is_behind =
            |id| self.get(id).is_some_and(|peer| !peer.is_silent && peer.connection.quarters_taken() >= 2);
        if care == Care::SURELY && peers.into_iter().any(is_behind) {
            Err(OverlayError::Full)
        } else {
            Ok(())
        }
    }

    /// Queues a message for the next flush, and says whether it could.
    pub(in crate::overlay::stack) fn post(
        &mut self,
        id: PeerId,
        carriage: (Traffic, Care),
        message: &Message,
        payload: &[u8],
    ) -> bool {
        let is_a_use = !matches!(message, Message::Ping(_) | Message::Pong(_));
        let size = self.queue(id, carriage, is_a_use, |bytes| {
            encode(message, bytes);
            bytes.extend_from_slice(payload);
        });
        size.is_some()
    }

    /// Queues what `write` writes, and gives its size. Unreliable messages do not wait for a link to open.
    pub(in crate::overlay::stack) fn queue(
        &mut self,
        id: PeerId,
        (traffic, care): (Traffic, Care),
        is_a_use: bool,
        write: impl FnOnce(&mut Vec<u8>),
    ) -> Option<usize> {
        let peer = self.slots.get_mut(id.slot as usize)?.as_mut().filter(|peer| peer.id == id)?;
        if is_a_use {
            peer.needed = self.now;
        }
        if !peer.is_open() && care == Care::ONCE {
            return None;
        }
        self.scratch.clear();
        write(&mut self.scratch);
        if peer.connection.send(traffic, care.delivery(self.now), &self.scratch).is_err() {
            // The two ends would disagree for good if a reliable message went missing.
            if care == Care::SURELY {
                self.end(id, Ending::Lost);
            }
            return None;
        }
        if !std::mem::replace(&mut peer.is_busy, true) {
            self.busy.push(id);
        }
        Some(self.scratch.len())
    }

    /// Has what is queued for a peer leave without waiting for the game's flush.
    pub(in crate::overlay) fn hurry(&mut self, id: PeerId) {
        if self.get_mut(id).is_some_and(|peer| !std::mem::replace(&mut peer.is_urgent, true)) {
            self.urgent.push(id);
        }
    }

    /// Gives a peer its turn at the next flush, from 0 to 1, since a narrow uplink delays each datagram by those before
    /// it.
    pub(in crate::overlay) fn set_turn(&mut self, id: PeerId, turn: f64) {
        self.get_mut(id).into_iter().for_each(|peer| peer.turn = (turn * 255.0) as u8);
    }

    pub(super) fn flush_by(&mut self, id: PeerId, due: Time) {
        if due <= self.now {
            self.hurry(id);
        } else if due != Time::MAX {
            self.list_busy(id, due);
        }
    }

    fn list_busy(&mut self, id: PeerId, due: Time) {
        self.next_sweep = self.next_sweep.min(due.max(self.now + SWEEP_GAP));
        if self.get_mut(id).is_some_and(|peer| !std::mem::replace(&mut peer.is_busy, true)) {
            self.busy.push(id);
        }
    }

    pub(in crate::overlay::stack) fn next_due(&self) -> Time {
        if self.to_dial.is_empty() { self.next_sweep } else { self.next_sweep.min(self.next_burst) }
    }

    /// Sends what cannot wait.
    pub(in crate::overlay::stack) fn send_due(&mut self, out: &mut Outbox) {
        self.to_close.drain(..).for_each(|link| out.close(link));
        if !self.to_dial.is_empty() && self.now >= self.next_burst {
            self.dial(out);
        }
        while let Some(id) = self.urgent.pop() {
            self.get_mut(id).into_iter().for_each(|peer| peer.is_urgent = false);
            if let Some(due) = self.flush_one(id, out).filter(|&due| due != Time::MAX) {
                self.list_busy(id, due);
            }
        }
        if self.now >= self.next_sweep {
            self.busy.iter().for_each(|&id| self.prefetch(id));
            self.sweep(self.now, out);
        }
    }

    /// Sends everything.
    pub(in crate::overlay::stack) fn flush(&mut self, out: &mut Outbox) {
        let mut busy = std::mem::take(&mut self.busy);
        busy.iter().for_each(|&id| self.prefetch(id));
        // Turns are used up only when there is a choice.
        if busy.len() > 1 {
            busy.sort_by_key(|&id| self.get(id).map_or(0, |peer| peer.turn));
            busy.iter().for_each(|&id| self.get_mut(id).into_iter().for_each(|peer| peer.turn = 0));
        }
        self.busy = busy;
        self.sweep(Time::MAX, out);
        self.send_due(out);
    }

    /// Says farewell on every link, and closes it.
    pub(in crate::overlay::stack) fn part(&mut self, out: &mut Outbox) {
        let all: Vec<_> = self.by_place.values().copied().collect();
        for id in all {
            self.tell(id, &Message::Farewell, &[]);
            self.flush_one(id, out);
            self.end(id, Ending::ForGood);
        }
        self.send_due(out);
    }

    fn dial(&mut self, out: &mut Outbox) {
        self.next_burst = self.now + BURST_GAP;
        for _ in 0..BURST {
            let Some(id) = self.to_dial.pop_front() else { return };
            if let Some(peer) = self.get(id).filter(|peer| !peer.is_open()) {
                out.connect(peer.contact);
                self.dialled += 1;
            }
        }
    }

    /// Flushes the busy links that need it by `horizon`.
    fn sweep(&mut self, horizon: Time, out: &mut Outbox) {
        let (mut busy, mut soonest) = (std::mem::take(&mut self.busy), Time::MAX);
        busy.retain(|&id| {
            let Some(due) = self.get(id).map(|peer| peer.connection.next_flush()) else { return false };
            if due > horizon {
                soonest = soonest.min(due);
                return true;
            }
            let due = self.flush_one(id, out).unwrap_or(Time::MAX);
            soonest = soonest.min(due);
            self.get_mut(id).into_iter().for_each(|peer| peer.is_busy = due != Time::MAX);
            due != Time::MAX
        });
        (self.busy, self.next_sweep) = (busy, soonest.max(self.now + SWEEP_GAP));
    }

    /// Flushes an open link, and says when it next needs that.
    fn flush_one(&mut self, id: PeerId, out: &mut Outbox) -> Option<Time> {
        let (now, delay) = (self.now, self.uplink.delay(self.now));
        let connection = &mut self.get_mut(id).filter(|peer| peer.is_open())?.connection;
        connection.expect_delay(delay);
        let before = connection.sent();
        connection.flush(now, out);
        let (after, due) = (connection.sent(), connection.next_flush());
        let (datagrams, bytes) = (after.0 - before.0, after.1 - before.1);
        (self.datagrams, self.bytes.sent) = (self.datagrams + datagrams, self.bytes.sent + bytes);
        self.uplink.take(now, bytes + datagrams * self.header_bytes as u64);
        Some(due)
    }
}
