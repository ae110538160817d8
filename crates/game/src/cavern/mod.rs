//! The rules of cavern duels: their numbers, where ships start, who wins, and how pilots find each other.

mod bout;
mod hall;
mod spawn;
mod tuning;

pub use bout::{Bout, Entrant, Stakes, Verdict, Vote};
pub use hall::{Challenge, Hall, Rank, Rung, Search};
pub use spawn::{opening_site, spawn_site};
pub use tuning::{DIALS, Tuning};

/// The most pilots in one cavern.
pub const MAX_PILOTS: usize = 16;
