//! The match, on the peer that coordinates it: the score, the end, and how many points each team holds.
//!
//! Captures are published to it. A publication can fall into a change of coordinator, so it also keeps
//! retrieving the points in turn, and counts what they really say.

use std::collections::BTreeMap;

use beltfire_game::belt::Standings;
use beltfire_game::{MAX_TEAMS, TICK_RATE, Team, Tick};
use beltfire_net::overlay::ObjectId;
use beltfire_world::belt::PointId;

use super::board::Board;
use super::io::Io;
use super::protocol::{COUNTS, MATCH, Published, StoredPoint};
use crate::Arena;

/// The points nearest the centre, up to this many, are checked. Players start among them.
const AUDITED: u32 = 4_096;
/// The first round retrieves this many points a tick, and later ones one in `AUDIT_GAP` ticks.
const FIRST_ROUND_BATCH: u32 = 16;
const AUDIT_GAP: i64 = 15;
/// An answer is taken to have come within this many ticks.
const SETTLE: i64 = 2 * TICK_RATE;
const WRITE_GAP: i64 = 2 * TICK_RATE;

#[derive(Debug)]
pub(super) struct Referee {
    pub(super) standings: Standings,
    pub(super) board: Board,
    /// Each held point's owner, and the tick of the publication that said so.
    ledger: BTreeMap<PointId, (Team, Option<Tick>)>,
    retrieved: u32,
    /// From when the ledger is whole. Until then the counts are those that were handed over.
    trusted: Option<Tick>,
    published: [u32; MAX_TEAMS],
    written: Option<Tick>,
}

impl Referee {
    pub(super) fn new(standings: Standings) -> Self {
        Self {
            standings,
            board: Board::default(),
            ledger: BTreeMap::new(),
            retrieved: 0,
            trusted: None,
            published: standings.held,
            written: None,
        }
    }

    /// Goes on from standings that were written elsewhere.
    pub(super) fn supersede(&mut self, standings: Standings) {
        if standings.epoch > self.standings.epoch {
            *self = Self::new(standings);
        } else if standings.epoch == self.standings.epoch {
            self.standings = standings;
        }
    }

    pub(super) fn captured(
        &mut self,
        epoch: u32,
        point: PointId,
        from: Option<Team>,
        team: Team,
        arena: &Arena,
    ) {
        if epoch == self.standings.epoch && arena.belt.has(point) {
            self.standings.transfer(from, team);
            self.ledger.insert(point, (team, Some(self.standings.counted)));
            self.recount();
        }
    }

    pub(super) fn retrieved(&mut self, point: PointId, stored: StoredPoint) {
        let is_fresher = |&(_, told): &(Team, Option<Tick>)| {
            told.is_some_and(|told| self.standings.counted - told < SETTLE)
        };
        if !self.ledger.get(&point).is_some_and(is_fresher) {
            match stored.state.owner.filter(|_| stored.epoch == self.standings.epoch) {
                Some(team) => self.ledger.insert(point, (team, None)),
                None => self.ledger.remove(&point),
            };
        }
    }

    /// Runs one tick, and gives the standings if it wrote them.
    pub(super) fn step(&mut self, tick: Tick, arena: &Arena, io: &mut Io) -> Option<Standings> {
        let outcome = self.standings.advance(tick, &arena.rules);
        let has_ended = outcome.is_some();
        if let Some(outcome) = outcome {
            self.ledger.clear();
            self.board.conclude(outcome);
        }
        self.audit(tick, arena, io);
        let Standings { epoch, held, .. } = self.standings;
        if std::mem::replace(&mut self.published, held) != held {
            io.publish(COUNTS, &Published::Counts { epoch, tick, held });
        }
        (has_ended || self.written.is_none_or(|written| tick - written >= WRITE_GAP)).then(|| {
            self.written = Some(tick);
            self.board.tidy(tick);
            io.write(MATCH, &self.standings);
            self.standings
        })
    }

    fn audit(&mut self, tick: Tick, arena: &Arena, io: &mut Io) {
        let round = arena.belt.upgrade_points().min(AUDITED);
        let batch = if self.trusted.is_none() {
            FIRST_ROUND_BATCH.min(round - self.retrieved)
        } else {
            u32::from(tick.0 % AUDIT_GAP == 0)
        };
        for _ in 0..batch {
            if io.overlay.retrieve(ObjectId(arena.belt.upgrade_point(self.retrieved).bits())).is_ok() {
                self.retrieved += 1;
            }
        }
        if self.retrieved >= round {
            self.retrieved = 0;
            self.trusted.get_or_insert(tick + SETTLE);
        }
        if batch > 0 {
            self.recount();
        }
    }

    fn recount(&mut self) {
        if self.trusted.is_some_and(|trusted| trusted <= self.standings.counted) {
            self.standings.held = [0; MAX_TEAMS];
            self.ledger.values().for_each(|&(team, _)| self.standings.transfer(None, team));
        }
    }
}
