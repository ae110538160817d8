//! Two connections over a path that misbehaves.

mod delivery;
mod garbage;
mod limits;
mod pair;
