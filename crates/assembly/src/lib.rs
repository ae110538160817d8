//! Builds a match's nodes, seats and bots from settings, for the laboratory and offline play alike.

mod files;
mod game;
pub mod keys;
mod member;
mod offline;
mod settings;
mod war;

pub use files::{InputError, MatrixFile};
pub use game::{Game, Helm, Link};
pub use member::{Autopilot, Member};
pub use offline::{Offline, Pilot};
pub use settings::{LatencySource, Mode, Settings};
pub use war::War;
