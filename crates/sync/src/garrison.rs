//! Shots at defence platforms. A platform stands still, so whether a bullet will reach it is known at the launch.

use beltfire_game::belt::{Platform, PointState};
use beltfire_game::{Launch, Rules};
use beltfire_world::Position;
use beltfire_world::belt::PointId;

/// The platform that a bullet hits unless it meets a ship first, and its point.
pub(crate) type Mark = (PointId, Platform);

/// Ends a launch's reach at the first enemy platform of these points, each given with its centre.
pub(crate) fn obstruct<'a>(
    launch: &mut Launch,
    points: impl Iterator<Item = (PointId, Position, &'a PointState)>,
    rules: &Rules,
) -> Option<Mark> {
    let guarded = points.filter(|(.., state)| state.platforms().next().is_some());
    let strikes =
        guarded.filter_map(|(id, centre, state)| Some((id, state.platform_struck(centre, launch, rules)?)));
    let (point, (platform, metres)) = strikes.min_by_key(|&(_, (_, metres))| metres)?;
    launch.reach = metres;
    Some((point, platform))
}
