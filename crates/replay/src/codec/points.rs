//! Upgrade points, which seldom change.

use std::collections::BTreeMap;

use beltfire_game::Team;
use beltfire_world::belt::PointId;
use glam::Vec3;

use super::tape::Column::Layout;
use super::tape::{Code, Tape};
use super::{by_id, maybe_player, player, whole};
use crate::{Platform, Point};

const PROGRESS_PARTS: f32 = 200.0;

/// Each point's owner, claimant and progress, and its platforms.
#[derive(Default)]
pub(super) struct Points(BTreeMap<u64, ([i64; 3], Vec<Platform>)>);

impl Points {
    pub(super) fn code(&mut self, tape: &mut impl Tape, points: &[Point]) -> Vec<Point> {
        let (given, mut before) = (by_id(points, |point| point.id.bits()), std::mem::take(&mut self.0));
        let ids = tape.ids(Layout, given.keys().copied(), before.keys().copied());
        let code = |id: u64| {
            let (mut state, mut platforms) = before.remove(&id).unwrap_or_default();
            let (new, standing) = given.get(&id).map_or(([0; 3], &[][..]), |it| (numbers(it), &it.platforms));
            if tape.flag(Layout, new != state || standing != platforms) {
                state = tape.ints(Layout, new, state, PROGRESS_PARTS as i64);
                let count = tape.int(Layout, standing.len() as i64, 0, 0..=3) as usize;
                let each = |index| platform(tape, standing.get(index).copied().unwrap_or_default());
                platforms = (0..count).map(each).collect();
            }
            self.0.insert(id, (state, platforms.clone()));
            let [owner, claimant] = [0, 1].map(|it| u8::try_from(state[it] - 1).ok().map(Team::from));
            let progress = state[2].max(0) as f32 / PROGRESS_PARTS;
            Point { id: PointId::from_bits(id), owner, claimant, progress, platforms }
        };
        ids.into_iter().map(code).collect()
    }
}

fn numbers(point: &Point) -> [i64; 3] {
    let team = |team: Option<Team>| team.map_or(0, |team| 1 + team.index() as i64);
    [team(point.owner), team(point.claimant), whole(point.progress, PROGRESS_PARTS)]
}

fn platform(tape: &mut impl Tape, platform: Platform) -> Platform {
    let offset =
        tape.ints(Layout, platform.offset.to_array().map(|metres| whole(metres, 1.0)), [0; 3], 1 << 15);
    Platform {
        offset: Vec3::from_array(offset.map(|metres| metres as f32)),
        owner: player(tape, Layout, platform.owner),
        target: maybe_player(tape, Layout, platform.target),
    }
}
