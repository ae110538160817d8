//! Movement that is settled before a match, mostly by a file.

mod choreography;
mod mobility;
mod recording;

pub use choreography::{Choreography, REPLAY_FILE, Stint};
pub use mobility::{Mobility, MobilityError};
