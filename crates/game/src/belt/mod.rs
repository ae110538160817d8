//! The rules of the belt war: where ships start, how points change hands, and who wins.

mod board;
mod capture;
mod platform;
mod script;
mod spawn;
mod standings;
mod travel;

pub use board::{Outcome, Row, Score};
pub use capture::{PointState, Teams};
pub use platform::Platform;
pub use script::{Cast, Cue, Script};
pub use spawn::{home_point, spawn_site};
pub use standings::Standings;
pub use travel::Theatre;
pub(crate) use travel::may_teleport;

/// A [chart](crate::Request::Chart) has the cells within so many of its middle one, each way.
pub const CHART_REACH: i32 = 2;

/// How far away a pilot is told who holds an upgrade point, in metres: to the next point in each direction.
pub const SURVEY_RANGE: f32 = 3200.0;
