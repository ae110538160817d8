//! Movement that comes from a file.

mod mobility;

pub use mobility::{Mobility, MobilityError};
