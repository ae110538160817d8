//! The match and its upgrade points or its bout, on the peers that coordinate them.

mod board;
mod keepers;
mod point;
mod referee;
mod umpire;
mod visitors;

pub(super) use board::REPEAT;
pub(super) use keepers::Keepers;
pub(super) use point::StoredPoint;
pub(super) use referee::{Bulletin, Referee};
pub(super) use umpire::Umpire;
