//! The match, on the peer that coordinates it: the score, the end, and how many points and pilots each team has.
//!
//! It counts what the points themselves say. It retrieves one when told of a capture, and all of them in turn, since
//! that word can fall into a change of coordinator.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use beltfire_game::belt::{Row, Standings};
use beltfire_game::{MAX_TEAMS, Rules, TICK_RATE, Team, Tick};
use beltfire_net::Time;
use beltfire_net::overlay::Version;
use beltfire_world::belt::PointId;
use serde::{Deserialize, Serialize};

use super::StoredPoint;
use super::board::Board;
use crate::Arena;
use crate::owner::io::Io;
use crate::owner::names::{EVERYONE, Object};
use crate::owner::protocol::Published;
use crate::owner::seating::{Heads, Roster, Usher};

/// The points nearest the centre, up to this many, are checked. Players start among them.
const AUDITED: u32 = 4_096;
/// The first round has this many points unanswered at most, and later ones ask for one in `AUDIT_GAP` ticks.
const FIRST_ROUND_BATCH: usize = 32;
const AUDIT_GAP: i64 = 15;
/// The bulletin is written this often, and after the shorter gap if the points held have changed.
const WRITE_GAPS: (i64, i64) = (2 * TICK_RATE, TICK_RATE / 2);
/// How long a new coordinator takes to hear of every page of the roll.
const ROLL_CALL: Duration = Duration::from_secs(3);

/// The state of the match's object, which every peer watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::owner) struct Bulletin {
    pub(in crate::owner) standings: Standings,
    pub(in crate::owner) heads: Heads,
    /// The last row of the scoreboard, if that is full. Those below it need not send their scores.
    pub(in crate::owner) cutoff: Option<Row>,
}

#[derive(Debug)]
pub(in crate::owner) struct Referee {
    pub(in crate::owner) standings: Standings,
    pub(in crate::owner) board: Board,
    pub(in crate::owner) usher: Usher,
    /// When it took over, and whether there was no match before.
    pub(in crate::owner) since: Time,
    pub(in crate::owner) is_founder: bool,
    ledger: BTreeMap<PointId, Team>,
    /// How many points have been asked for.
    audited: u64,
    /// The first round's unanswered points. Until it is over, the counts are those that were handed over.
    awaited: Option<BTreeSet<PointId>>,
    written: (Bulletin, Option<Version>),
}

impl Referee {
    pub(in crate::owner) fn new(now: Time, bulletin: &Bulletin, is_founder: bool) -> Self {
        Self {
            standings: bulletin.standings,
            board: Board::default(),
            usher: Usher::default(),
            since: now,
            is_founder,
            ledger: BTreeMap::new(),
            audited: 0,
            awaited: Some(BTreeSet::new()),
            written: (*bulletin, None),
        }
    }

    /// Goes on from a bulletin that was written elsewhere, and counts the points afresh.
    pub(in crate::owner) fn supersede(&mut self, version: Version, bulletin: &Bulletin) {
        if self.written.1 >= Some(version) || bulletin.standings.epoch < self.standings.epoch {
            return;
        }
        if bulletin.standings.epoch > self.standings.epoch {
            (self.board, self.ledger) = Default::default();
        }
        (self.standings, self.written) = (bulletin.standings, (*bulletin, Some(version)));
        (self.audited, self.awaited) = (0, Some(BTreeSet::new()));
    }

    /// Takes in a pilot's score in a match.
    pub(in crate::owner) fn note(&mut self, epoch: u32, row: Row) {
        if epoch == self.standings.epoch {
            self.board.note(self.standings.counted, row);
        }
    }

    pub(in crate::owner) fn retrieved(&mut self, point: PointId, stored: &StoredPoint) {
        match stored.state.owner.filter(|_| stored.epoch == self.standings.epoch) {
            Some(team) => self.ledger.insert(point, team),
            None => self.ledger.remove(&point),
        };
        match &mut self.awaited {
            Some(awaited) => _ = awaited.remove(&point),
            None => self.recount(),
        }
    }

    /// Runs one tick, and gives the bulletin if it wrote one.
    pub(in crate::owner) fn step(
        &mut self,
        (now, tick): (Time, Tick),
        roster: &Roster,
        arena: &Arena,
        io: &mut Io,
    ) -> Option<Bulletin> {
        if let Some(mut outcome) = self.standings.advance(tick, &arena.rules) {
            outcome.rows = std::mem::take(&mut self.board).best();
            self.ledger.clear();
            io.publish(EVERYONE, &Published::Outcome(outcome));
        }
        self.audit(tick, arena, io);
        let (standings, (before, version)) = (self.standings, self.written);
        let gap = if standings.held == before.standings.held { WRITE_GAPS.0 } else { WRITE_GAPS.1 };
        if version.is_some()
            && standings.epoch == before.standings.epoch
            && tick - before.standings.counted < gap
        {
            return None;
        }
        self.board.tidy(tick);
        self.usher.tidy(now, roster, io);
        let heads = self.heads(now, roster, &arena.rules).unwrap_or(before.heads);
        let bulletin = Bulletin { standings, heads, cutoff: self.board.best().get(Row::BEST - 1).copied() };
        self.written = (bulletin, io.write(Object::Match, &bulletin).or(version));
        Some(bulletin)
    }

    /// The pilots, once it has heard of as many seats as its predecessor had pilots, or has waited long enough.
    pub(in crate::owner) fn heads(&self, now: Time, roster: &Roster, rules: &Rules) -> Option<Heads> {
        let expected: u64 = self.written.0.heads.0.map(u64::from).iter().sum();
        let is_known = self.usher.seated(roster).count() as u64 >= expected || now - self.since >= ROLL_CALL;
        is_known.then(|| self.usher.heads(roster, rules))
    }

    fn audit(&mut self, tick: Tick, arena: &Arena, io: &mut Io) {
        let Some(belt) = arena.world.belt() else { return };
        let round = u64::from(belt.upgrade_points().clamp(1, AUDITED));
        let next = |audited: u64| belt.upgrade_point((audited % round) as u32);
        let Some(awaited) = &mut self.awaited else {
            self.audited +=
                u64::from(tick.0 % AUDIT_GAP == 0 && io.retrieve(Object::Point(next(self.audited))));
            return;
        };
        while self.audited < round
            && awaited.len() < FIRST_ROUND_BATCH
            && io.retrieve(Object::Point(next(self.audited)))
        {
            awaited.insert(next(self.audited));
            self.audited += 1;
        }
        if self.audited == round && awaited.is_empty() {
            self.awaited = None;
            self.recount();
        }
    }

    fn recount(&mut self) {
        self.standings.held = [0; MAX_TEAMS];
        self.ledger.values().for_each(|&team| self.standings.transfer(None, team));
    }
}
