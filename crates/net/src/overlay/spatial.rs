//! Spatial multicast: messages to whoever is near.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Form, OverlayError, Subject};
use crate::{Delivery, Key, Traffic};

/// The game's name for a presence. It is unique within a peer; two peers may use the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PresenceId(pub u64);

/// A place from which a peer sees and is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// The game's name for it.
    pub id: PresenceId,
    /// Its side. The overlay only passes this on.
    pub team: u8,
    /// Where it is, in the game's units.
    pub position: [i64; 3],
    /// How far it sees, in the same units.
    pub range: u64,
}

impl Presence {
    /// Whether `position` is within this presence's range.
    pub fn sees(&self, position: [i64; 3]) -> bool {
        within(self.position, position, self.range)
    }
}

pub(super) fn within(a: [i64; 3], b: [i64; 3], distance: u64) -> bool {
    let square = |length: u64| u128::from(length) * u128::from(length);
    (0..3)
        .try_fold(square(distance), |left, axis| left.checked_sub(square(a[axis].abs_diff(b[axis]))))
        .is_some()
}

pub(super) fn offer_as_update(
    overlay: &mut (impl Spatial + ?Sized),
    from: PresenceId,
    subject: &mut dyn Subject,
) -> Result<(), OverlayError> {
    let mut state = Vec::new();
    subject.write(Form::Exact, &mut state);
    overlay.update(from, &state, &mut |horizon, bytes| subject.write(Form::Guidance(horizon), bytes))
}

/// A presence and the peer that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour {
    /// The peer.
    pub peer: Key,
    /// What that peer last said of the presence. The position may lag by a few percent of its range.
    pub presence: Presence,
}

/// Messages by position.
///
/// A peer's oldest presence is its *main* one, usually the player. Others stand for objects that it runs
/// elsewhere. A peer's own presences see and hear each other like any others.
pub trait Spatial {
    /// Adds a presence, or updates the one with that id. It is cheap enough to call on every tick.
    fn place(&mut self, presence: Presence) -> Result<(), OverlayError>;

    /// Removes a presence, if it exists. No `Left` events follow for its own interest set.
    fn withdraw(&mut self, id: PresenceId);

    /// The interest set of one of this peer's presences: those that have `Entered` its range and not `Left`.
    fn neighbours(&self, observer: PresenceId) -> Vec<Neighbour>;

    /// Sends to every other presence that has `from` in its range. It counts as [`Traffic::Area`].
    ///
    /// What counts is where `from` is at this call, wherever it goes next and even if it is withdrawn. So a
    /// message that is delayed or resent can be heard after its sender has `Left`.
    fn multicast(&mut self, from: PresenceId, delivery: Delivery, payload: &[u8])
    -> Result<(), OverlayError>;

    /// Multicasts the state of `from`, which the next one replaces. Call it at the game's send rate.
    ///
    /// An overlay with attention sets gives `state` only to those that attend to `from`. The others now and then
    /// get *guidance* in its place: `guide` is told how long it has to last, and writes it. If it writes nothing,
    /// they get `state`.
    fn update(
        &mut self,
        from: PresenceId,
        state: &[u8],
        _guide: &mut dyn FnMut(Duration, &mut Vec<u8>),
    ) -> Result<(), OverlayError> {
        self.multicast(from, Delivery::Unreliable, state)
    }

    /// Whether the overlay decides when each hearer needs a state. If so, call [`offer`](Self::offer) on every tick,
    /// and not only at the send rate.
    fn paces(&self) -> bool {
        false
    }

    /// An [`update`](Self::update) that the overlay may leave unsent to each hearer who can guess it well enough.
    ///
    /// An overlay that [`paces`](Self::paces) goes by the time of its latest call, and sends what is due at its next.
    /// So wake it just before and just after.
    fn offer(&mut self, from: PresenceId, subject: &mut dyn Subject) -> Result<(), OverlayError> {
        offer_as_update(self, from, subject)
    }

    /// Multicasts something that only matters to those that get every [`update`](Self::update) of `from`, and
    /// that proves nothing: if it is forwarded, it is not signed.
    fn detail(&mut self, from: PresenceId, delivery: Delivery, payload: &[u8]) -> Result<(), OverlayError> {
        self.multicast(from, delivery, payload)
    }

    /// The hook for attention: call it several times a second. An overlay with attention sets asks `weigh` about
    /// each neighbour of `observer`, and subscribes to those that weigh most. The others ask nothing.
    fn attend(&mut self, _observer: PresenceId, _weigh: &mut dyn FnMut(&Neighbour) -> f32) {}

    /// Sends to one peer, which may be this one: a neighbour's, or one that has made a request or published.
    ///
    /// With no link to it, the message is signed and goes through others. It is then lost if one of them fails.
    fn send(
        &mut self,
        to: Key,
        traffic: Traffic,
        delivery: Delivery,
        payload: &[u8],
    ) -> Result<(), OverlayError>;
}
