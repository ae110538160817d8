//! The rules of the belt war: where ships start, how points change hands, and who wins.

mod capture;
mod spawn;
mod standings;

pub use capture::{PointState, Teams};
pub use spawn::{home_point, spawn_site};
pub use standings::Standings;

/// How far away a pilot is told who holds an upgrade point, in metres: to the next point in each direction.
pub const SURVEY_RANGE: f32 = 3200.0;
