//! Why a movement file was refused.

use beltfire_net_sim::text::TextError;
use thiserror::Error;

use super::{MAX_METRES, MAX_SECONDS};

/// Why a movement file was refused. Lines count from 1; the caller adds the file's name.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum MobilityError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error(
        "the file holds no movement: neither BonnMotion's line of `t x y` triples for each node, nor ns-2's \
         `set X_` and `setdest` lines"
    )]
    Empty,
    #[error("line {line} has {found} {}, which is not a whole number of `{waypoint}` waypoints", if *found == 1 { "number" } else { "numbers" })]
    Incomplete { line: usize, found: usize, waypoint: &'static str },
    #[error(
        "line {line}: the time goes back from {from:?} to {to:?} s, taking each waypoint as `{waypoint}`"
    )]
    Backwards { line: usize, from: f64, to: f64, waypoint: &'static str },
    #[error(
        "the lines read both as `t x y` and as `t x y z` waypoints; put `#2D` or `#3D` on a line at the top to say which"
    )]
    Dimensions,
    #[error(
        "every line is one waypoint, and they have different times, but BonnMotion has all of a node's on one line"
    )]
    WaypointPerLine,
    #[error("line {line}: the time {time:?} is not from 0 to {MAX_SECONDS} s")]
    Time { line: usize, time: f64 },
    #[error("line {line}: the coordinate {metres:?} is over {} km from the origin", MAX_METRES / 1e3)]
    TooFar { line: usize, metres: f64 },
    #[error("line {line}: the speed {speed:?} is negative")]
    Speed { line: usize, speed: f64 },
    #[error(
        "line {line}: `{text}` is not like `$node_(0) set X_ 10` or `$ns_ at 2 \"$node_(0) setdest 30 40 1.5\"`"
    )]
    Command { line: usize, text: String },
    #[error("line {line}: node {node} has no starting place; give it `set X_` and `set Y_`")]
    Unplaced { line: usize, node: u32 },
}
