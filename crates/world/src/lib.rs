//! Seeded geometry and its collision queries.
//!
//! Everything here follows from a seed, so it never crosses the network. Y is up and lengths are metres.

pub mod belt;
pub mod cavern;
mod grid;
mod hash;
pub mod planet;
mod position;
mod sphere;
mod world;

pub use grid::Grid;
pub use hash::Draw;
pub use position::Position;
pub use sphere::sweep_sphere;
pub use world::{Contact, Vicinity, World};
