//! Movement only: players walk between random waypoints on a plane, and tell the others where they are.
//!
//! It is the workload of the published comparisons of overlays. There are no rules, channels or objects, so a run
//! costs little more than its network. A [`Walker`] gives ordinary views, and the one oracle judges them.

mod hub;
mod line;
mod rounds;
mod tracker;
mod walk;
mod walker;

use beltfire_game::{PlayerId, Tick};
use beltfire_world::Position;
pub(crate) use hub::Hub;
pub(crate) use line::Line;
use serde::{Deserialize, Serialize};
pub(crate) use tracker::Tracker;
pub(crate) use walk::Walk;
pub(crate) use walker::Walker;

/// Where a player was at a tick of its own clock. A datagram holds any number, end to end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Report {
    player: PlayerId,
    tick: Tick,
    position: Position,
}

impl Report {
    /// The most bytes that one takes.
    const LONGEST: usize = 5 + 4 * 10;

    fn write(&self, bytes: &mut Vec<u8>) {
        let mut buffer = [0; Self::LONGEST];
        bytes.extend_from_slice(postcard::to_slice(self, &mut buffer).expect("the buffer fits any report"));
    }

    fn read(mut bytes: &[u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let report;
            (report, bytes) = postcard::take_from_bytes(bytes).ok()?;
            Some(report)
        })
    }
}
