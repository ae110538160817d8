//! What sets one overlay apart from the others.

use std::time::Duration;

use super::{Core, Heard, PeerId, Shape, SightingId, Speech, Violation};
use crate::overlay::{Neighbour, OverlayConfig, OverlayError, Subject};

/// Decides who hears this peer's presences, and finds the presences that it should hear.
pub(in crate::overlay) trait Topology: Send + 'static {
    const SHAPE: Shape = Shape::Ring;
    /// Whether multicasts that must arrive reach their hearers through others, and so need a signature.
    const SIGNS: bool = false;

    fn new(config: &OverlayConfig, core: &mut Core) -> Self;

    /// Sends what one of this peer's presences says towards all that have it in range.
    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError>;

    /// See [`Spatial::update`](crate::overlay::Spatial::update).
    fn update(
        &mut self,
        core: &mut Core,
        speech: Speech<'_>,
        _guide: &mut dyn FnMut(Duration, &mut Vec<u8>),
    ) -> Result<(), OverlayError> {
        self.speak(core, speech)
    }

    /// See [`Spatial::paces`](crate::overlay::Spatial::paces).
    fn paces(&self) -> bool {
        false
    }

    /// See [`Spatial::offer`](crate::overlay::Spatial::offer). It is only called if the topology paces.
    fn offer(&mut self, _core: &mut Core, _own: SightingId, _: &mut dyn Subject) -> Result<(), OverlayError> {
        Ok(())
    }

    /// See [`Spatial::detail`](crate::overlay::Spatial::detail).
    fn detail(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        self.speak(core, speech)
    }

    /// See [`Spatial::attend`](crate::overlay::Spatial::attend).
    fn attend(&mut self, _core: &mut Core, _own: SightingId, _weigh: &mut dyn FnMut(&Neighbour) -> f32) {}

    /// One of this peer's presences is new, or has jumped from `origin`. It announces itself next.
    fn arrived(&mut self, _core: &mut Core, _own: SightingId, _origin: Option<[i64; 3]>) {}

    /// Speech has come in, and the game has been given it if it should be.
    fn heard(&mut self, _core: &mut Core, _heard: Heard, _speech: Speech<'_>) {}

    /// A peer has sent one of this topology's own messages, with [`Core::confide`].
    fn obey(&mut self, _core: &mut Core, _from: PeerId, _message: &[u8]) -> Result<(), Violation> {
        Err(Violation)
    }

    /// A member has come within reach.
    fn met(&mut self, _core: &mut Core, _peer: PeerId) {}

    /// Called every [`TICK`](super::TICK).
    fn tick(&mut self, core: &mut Core);

    fn counters(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }
}
