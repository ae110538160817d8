//! What each pilot is told of the hall, whenever it has changed.

use std::sync::Arc;

use beltfire_game::cavern::{Hall, Rank, Rung, Search};
use beltfire_game::{TICK_RATE, Tick};
use serde::{Deserialize, Serialize};

use super::queue;
use super::rooms::Room;
use crate::server::Server;
use crate::server::protocol::ToClient;
use crate::server::visitor::TALK_BACKLOG;

/// A pilot is sent the ladder no more often than once in so many ticks.
const LADDER_GAP: i64 = 2 * TICK_RATE;

/// A visitor's part in the hall.
#[derive(Debug, Default)]
pub(in crate::server) struct Member {
    pub(super) rank: Rank,
    /// When it joined the queue.
    pub(in crate::server) queued: Option<Tick>,
    told: Option<Notice>,
    shown: Option<(Tick, Arc<Vec<Rung>>)>,
}

impl Member {
    /// Has everything sent again, as after its client has dropped what it knew.
    pub(super) fn forget(&mut self) {
        *self = Self { rank: self.rank, ..Self::default() };
    }
}

/// All of a [`Hall`] but the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::server) struct Notice {
    rank: Rank,
    search: Option<Search>,
    /// People in all, in the queue, in duels, and in a free-for-all.
    counts: [u32; 4],
}

impl Notice {
    pub(in crate::server) fn apply(self, hall: &mut Hall) {
        (hall.rank, hall.search) = (self.rank, self.search);
        [hall.online, hall.queued, hall.duelling, hall.brawling] = self.counts;
    }
}

impl Server {
    pub(super) fn post_notices(&mut self) {
        let Some(hall) = &self.hall else { return };
        let mut counts = [0; 4];
        for visitor in self.people() {
            let room = visitor.seat().and_then(|(zone, _)| hall.rooms.get(&zone));
            let is_brawling = matches!(room, Some(Room::FreeForAll));
            let kinds = [true, visitor.member.queued.is_some(), room.is_some() && !is_brawling, is_brawling];
            counts.iter_mut().zip(kinds).for_each(|(count, is_one)| *count += u32::from(is_one));
        }
        for visitor in self.visitors.iter_mut().filter(|it| it.connection.backlog() < TALK_BACKLOG) {
            let Some((zone, _)) = visitor.seat().filter(|_| !visitor.is_beyond_limit) else { continue };
            if zone != hall.lobby && !hall.rooms.contains_key(&zone) {
                visitor.member.forget();
                continue;
            }
            let Member { rank, queued, told, ref shown } = visitor.member;
            let is_old = |(at, ladder): &(Tick, _)| {
                self.tick - *at >= LADDER_GAP && !Arc::ptr_eq(ladder, &hall.ladder)
            };
            if zone == hall.lobby && shown.as_ref().is_none_or(is_old) {
                visitor.answer(&ToClient::Ladder(hall.ladder.to_vec()));
                visitor.member.shown = Some((self.tick, hall.ladder.clone()));
            }
            let counts = told.filter(|_| zone != hall.lobby).map_or(counts, |told| told.counts);
            let notice = Notice {
                rank,
                search: queued.map(|since| queue::search(since, self.tick, rank.rating)),
                counts,
            };
            if visitor.member.told.replace(notice) != Some(notice) {
                visitor.answer(&ToClient::Hall(notice));
            }
        }
    }
}
