//! What a pilot knows of the war beyond its sight: the map, its party, the scores and its purse.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_game::belt::{Outcome, PointState, Row};
use beltfire_game::view::{Mate, Party, Waypoint};
use beltfire_game::{Moment, PlayerId, Purse, Signal, Squad, View};
use beltfire_world::belt::PointId;

const MAX_CHARTED: usize = 1_024;
const CHART_KEPT: i64 = 15 * Moment::PER_SECOND;
/// A chart that is older than this is no ground for sending a ship anywhere.
const CHART_TRUSTED: i64 = 3 * Moment::PER_SECOND;
const MAX_MATES: usize = Squad::SIZE as usize + Party::MAX_GUESTS - 1;
/// A mate is dropped after missing three reports.
const MATE_KEPT: i64 = 7 * Moment::PER_SECOND / 2;
const MAX_ROWS: usize = Row::BEST + MAX_MATES + 1;

#[derive(Debug, Default)]
pub(crate) struct Briefing {
    pub(crate) purse: Purse,
    pub(super) outcome: Option<Arc<Outcome>>,
    party: u32,
    /// In order of player, each with when it was heard from.
    mates: Vec<(Mate, Moment)>,
    waypoints: Vec<Waypoint>,
    board: Vec<Row>,
    atlas: Arc<BTreeMap<PointId, PointState>>,
    charted: BTreeMap<PointId, Moment>,
}

impl Briefing {
    pub(crate) fn party(&self) -> u32 {
        self.party
    }

    pub(crate) fn join(&mut self, party: u32) {
        if std::mem::replace(&mut self.party, party) != party {
            self.mates.clear();
            self.waypoints.clear();
        }
    }

    pub(crate) fn meet(&mut self, at: Moment, mate: Mate) {
        match self.mates.binary_search_by_key(&mate.player, |(known, _)| known.player) {
            Ok(index) => self.mates[index] = (mate, at),
            Err(index) if self.mates.len() < MAX_MATES => self.mates.insert(index, (mate, at)),
            Err(_) => {}
        }
    }

    pub(crate) fn mark(&mut self, at: Moment, from: PlayerId, signal: Signal) {
        self.waypoints.retain(|waypoint| waypoint.from != from);
        if self.waypoints.len() > MAX_MATES {
            self.waypoints.remove(0);
        }
        self.waypoints.push(Waypoint { from, signal, at });
    }

    pub(crate) fn chart(&mut self, at: Moment, point: PointId, state: PointState) {
        if self.charted.len() < MAX_CHARTED || self.charted.contains_key(&point) {
            self.charted.insert(point, at);
            Arc::make_mut(&mut self.atlas).insert(point, state);
        }
    }

    /// A point's state, if it was charted just now.
    pub(super) fn charted(&self, now: Moment, point: PointId) -> Option<PointState> {
        self.atlas.get(&point).copied().filter(|_| now - self.charted[&point] < CHART_TRUSTED)
    }

    pub(crate) fn rank(&mut self, mut rows: Vec<Row>) {
        Row::rank(&mut rows, MAX_ROWS);
        self.board = rows;
    }

    /// Takes in an outcome, unless a later one or a fuller one is held.
    pub(crate) fn conclude(&mut self, mut outcome: Outcome) {
        let rank = |outcome: &Outcome| (outcome.epoch, !outcome.rows.is_empty());
        if self.outcome.as_deref().is_none_or(|held| rank(held) <= rank(&outcome)) {
            Row::rank(&mut outcome.rows, MAX_ROWS);
            self.outcome = Some(Arc::new(outcome));
        }
    }

    /// Forgets what was true only of the match that has ended.
    pub(super) fn reset(&mut self) {
        (self.waypoints, self.board, self.atlas, self.charted) = Default::default();
    }

    pub(super) fn tidy(&mut self, now: Moment) {
        self.mates.retain(|&(_, heard)| now - heard < MATE_KEPT);
        self.waypoints.retain(|waypoint| now.seconds_since(waypoint.at) < Waypoint::SECONDS);
        for (point, _) in self.charted.extract_if(.., |_, at| now - *at > CHART_KEPT) {
            Arc::make_mut(&mut self.atlas).remove(&point);
        }
    }

    pub(super) fn fill(&self, view: &mut View) {
        (view.purse, view.party.number) = (self.purse, self.party);
        (view.atlas, view.outcome) = (self.atlas.clone(), self.outcome.clone());
        view.party.mates.clear();
        view.party.mates.extend(self.mates.iter().map(|&(mate, _)| mate));
        view.waypoints.clone_from(&self.waypoints);
        view.board.clone_from(&self.board);
    }
}
