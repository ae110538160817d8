//! Turns a running match into the frames of a replay. Looking changes nothing in the match.

mod feed;
mod server;
mod war;

use beltfire_game::belt::{PointState, Standings};
use beltfire_game::{MAX_TEAMS, Rules, Team};
use beltfire_replay::{Deed, Platform, Point, Shot};
use beltfire_sync::Fact;
use beltfire_world::belt::{Belt, PointId};
pub use feed::{Feed, Tap, feed};
pub use server::ServerObserver;
pub use war::WarObserver;

/// Only the upgrade points nearest the middle of a belt are recorded, if it has more.
const MAX_POINTS: u32 = 4_096;

/// What a fact is to a replay.
fn deed(fact: Fact, rules: &Rules) -> Option<Deed> {
    Some(match fact {
        Fact::Fired(launch) | Fact::Launched(launch) => Deed::Fired(Shot {
            shooter: launch.shooter,
            serial: launch.tick.0,
            origin: launch.origin,
            direction: launch.direction,
            weapon: launch.weapon,
            speed: launch.speed(rules) as u16,
            reach: launch.reach,
        }),
        Fact::Hit { shooter, shot, victim, .. } => Deed::Hit { shooter, serial: shot.0, victim },
        Fact::Destroyed { victim, killer, .. } => Deed::Destroyed { victim, killer },
        Fact::Captured { point, team, .. } => Deed::Captured { point, team },
        _ => return None,
    })
}

/// The points that are not neutral, of those whose state is known.
fn points(belt: &Belt, rules: &Rules, mut state: impl FnMut(PointId) -> Option<PointState>) -> Vec<Point> {
    let ids = (0..belt.upgrade_points().min(MAX_POINTS)).map(|rank| belt.upgrade_point(rank));
    let states = ids.filter_map(|id| Some((id, state(id).filter(|it| *it != PointState::default())?)));
    let mut points = Vec::from_iter(states.map(|(id, state)| {
        let standing = state.platforms.iter().flatten();
        let platforms =
            standing.map(|it| Platform { owner: it.owner, offset: it.offset(), target: it.target });
        let (owner, claimant, progress) = (state.owner, state.claimant, state.progress(rules));
        Point { id, owner, claimant, progress, platforms: platforms.collect() }
    }));
    points.sort_by_key(|point| point.id);
    points
}

fn scores(standings: Option<Standings>) -> [u64; MAX_TEAMS] {
    std::array::from_fn(|team| standings.map_or(0, |it| it.score(Team::from(team as u8))))
}
