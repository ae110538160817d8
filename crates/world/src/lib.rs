//! Seeded geometry and its collision queries.
//!
//! Everything here follows from a seed, so it never crosses the network. Y is up and lengths are metres.

pub mod belt;
mod grid;
mod hash;
mod position;
mod sphere;

pub use grid::Grid;
pub use hash::Draw;
pub use position::Position;
pub use sphere::sweep_sphere;
