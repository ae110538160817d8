//! Why a request was not met.

use serde::{Deserialize, Serialize};

/// The answer to a request that the rules do not allow. It prints as a sentence for the pilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Denial {
    /// The place to go to is not open to the team.
    #[error("That point is not your team's, or is under attack.")]
    Closed,
    /// The ship is not inside an open point, or not near one that the team owns.
    #[error("Fly to one of your team's points first.")]
    Away,
    /// The ship is inside a point of its team's, which is being taken.
    #[error("This point is under attack.")]
    Besieged,
    /// The ship is at that point.
    #[error("You are already there.")]
    AlreadyThere,
    /// The last teleport was too recent.
    #[error("The teleporter is recharging.")]
    Recharging,
    /// The pilot has too few credits.
    #[error("You have too few credits.")]
    TooDear,
    /// The ship has that ware.
    #[error("You already have that.")]
    Owned,
    /// The point has all the platforms that it can, or one too near.
    #[error("There is no room for another platform here.")]
    NoRoom,
    /// The party has all the guests that it can.
    #[error("That party is full.")]
    PartyFull,
    /// The purchase could not be recorded, so it was not made.
    #[error("That could not be saved, so nothing was bought.")]
    Unsaved,
    /// The pilot has asked for too much at once.
    #[error("Too many requests; try again.")]
    TooFast,
}
