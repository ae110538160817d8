//! What an overlay asks of a game in order to pace a presence's updates.

use std::time::Duration;

use super::Neighbour;

/// How much a state has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The state as it is now.
    Exact,
    /// The same, but bent so that a hearer who takes it straight on has it right this long from now.
    Aimed(Duration),
    /// The state, and where it is going, since the next may take this long.
    Guidance(Duration),
    /// Guidance that a whole crowd gets, in as few bytes as will do.
    Sketch(Duration),
}

/// The thing that a presence stands for, as it is now. See [`Spatial::offer`](super::Spatial::offer).
pub trait Subject {
    /// Adds its state to `bytes`, which is empty. A game with one form may ignore `form`.
    fn write(&mut self, form: Form, bytes: &mut Vec<u8>);

    /// How much nearer the truth a new state in that form would put a hearer who has only `sent`, at `ahead` from now
    /// and in the game's units. Infinity says that `sent` is void, as after a respawn, and that even a crowd should be
    /// told at once.
    fn drift(&mut self, sent: &[u8], form: Form, ahead: Duration) -> f32;

    /// How much it matters that a neighbour has it right, where 1 is usual. Errors are multiplied by this, and one
    /// below 0.2 gets guidance and no details.
    fn concern(&mut self, _neighbour: &Neighbour) -> f32 {
        1.0
    }
}
