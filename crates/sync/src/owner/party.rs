//! A pilot's party and score. Members tell each other both once a second, so the match's coordinator need only hear
//! from the best pilots.
//!
//! Nobody runs a party. Each member ranks the guests by when they joined, and those beyond the limit go home.

use std::collections::BTreeMap;

use beltfire_game::belt::{Outcome, Row, Score};
use beltfire_game::view::{Event, Party};
use beltfire_game::{Denial, PlayerId, Squad, TICK_RATE, Tick};
use beltfire_net::Key;

use super::flight::Flight;
use super::io::Io;
use super::names::{Object, party_channel};
use super::objects::REPEAT;
use super::protocol::{MateReport, Published, ToReferee};
use crate::picture::When;
use crate::whereabouts::Whereabouts;

const MAX_HEARD: usize = 32;
/// A member is forgotten after missing three reports.
const KEPT: i64 = 7 * TICK_RATE / 2;

#[derive(Clone, Copy, Debug)]
struct Member {
    heard: Tick,
    joined: Option<Tick>,
    score: Score,
}

#[derive(Debug, Default)]
pub(super) struct Fellowship {
    /// The last row of the scoreboard, if that is full.
    pub(super) cutoff: Option<Row>,
    /// When the pilot joined its party, if it is a guest there.
    joined: Option<Tick>,
    members: BTreeMap<PlayerId, Member>,
    /// The party's scores at the end of the last match.
    last: Vec<Row>,
    /// What the match's coordinator was last told, who that was, and when.
    reported: Option<(Row, Option<Key>, Tick)>,
}

impl Fellowship {
    /// Whether a member that joined then, if it is a guest, is within the limit.
    fn has_room(&self, (player, joined): (PlayerId, Option<Tick>), me: PlayerId) -> bool {
        let all =
            self.members.iter().map(|(&other, member)| (member.joined, other)).chain([(self.joined, me)]);
        all.filter(|guest| guest.0.is_some() && *guest < (joined, player)).count() < Party::MAX_GUESTS
    }
}

impl Flight {
    /// The squad whose number the pilot's party has.
    pub(super) fn party(&self) -> Squad {
        Squad { team: self.picture.arena.rules.team_of(self.player()), number: self.picture.briefing.party() }
    }

    pub(super) fn join_party(&mut self, number: u32, io: &mut Io) {
        if number != self.party().number {
            io.overlay.unsubscribe(party_channel(self.party()));
            self.enter_party(number, io);
        }
    }

    pub(super) fn enter_party(&mut self, number: u32, io: &mut Io) {
        self.picture.briefing.join(number);
        self.fellowship.members.clear();
        self.fellowship.joined = self.is_guest(self.player()).then_some(self.own.tick);
        _ = io.overlay.subscribe(party_channel(self.party()));
    }

    /// Takes in the report of another member.
    pub(super) fn meet(&mut self, when: When, report: MateReport, io: &mut Io) {
        let (me, player, (epoch, score)) = (self.player(), report.whereabouts.player, report.score);
        let joined = self.is_guest(player).then_some(report.joined.unwrap_or(Tick(i64::MAX)));
        let (members, heard) = (&mut self.fellowship.members, self.own.tick);
        if members.len() < MAX_HEARD || members.contains_key(&player) {
            let known = members.get(&player).map(|member| member.score).unwrap_or_default();
            let score = if epoch == self.picture.standings.epoch { score } else { known };
            members.insert(player, Member { heard, joined, score });
        }
        if !self.fellowship.has_room((me, self.fellowship.joined), me) {
            self.join_party(self.picture.arena.rules.squad_of(me).number, io);
            self.picture.tell(when.present, Event::Denied(Denial::PartyFull));
        } else if self.fellowship.has_room((player, joined), me) {
            self.picture.briefing.meet(when.present, report.whereabouts.mate());
        }
    }

    /// Tells the party where the ship is, and the match's coordinator the score if that is among the best.
    pub(super) fn report(&mut self, io: &mut Io) {
        let (row, tick, epoch) = (self.row(), self.own.tick, self.picture.standings.epoch);
        let (whereabouts, joined) =
            (Whereabouts::of(&self.own.ship, &self.picture.arena.rules), self.fellowship.joined);
        let report = MateReport { whereabouts, score: (epoch, row.score), joined };
        io.publish(party_channel(self.party()), &Published::Mate(report));

        let (Fellowship { members, reported, cutoff, .. }, referee) = (&mut self.fellowship, io.referee());
        members.retain(|_, member| tick - member.heard < KEPT);
        let is_listed = |row: &Row| cutoff.is_none_or(|cutoff| row.is_as_good_as(&cutoff));
        let is_due = reported.is_none_or(|(was, to, at)| (was, to) != (row, referee) || tick - at >= REPEAT);
        if is_due
            && (is_listed(&row) || reported.is_some_and(|(was, ..)| is_listed(&was)))
            && io.request(Object::Match, &ToReferee::Score(epoch, row))
        {
            *reported = Some((row, referee, tick));
        }
    }

    /// Shows the best pilots, and the party beside them.
    pub(super) fn show_board(&mut self, mut best: Vec<Row>) {
        add_missing(&mut best, self.party_rows());
        self.picture.briefing.rank(best);
    }

    /// The same for the end of a match, which may come just before the next one's start or just after.
    pub(super) fn show_outcome(&mut self, mut outcome: Outcome) {
        let is_current = outcome.epoch == self.picture.standings.epoch;
        add_missing(
            &mut outcome.rows,
            if is_current { self.party_rows() } else { self.fellowship.last.clone() },
        );
        self.picture.briefing.conclude(outcome);
    }

    /// Starts every score afresh, for a new match.
    pub(super) fn close_scores(&mut self) {
        (self.fellowship.last, self.fellowship.reported) = (self.party_rows(), None);
        self.fellowship.members.values_mut().for_each(|member| member.score = Score::default());
        self.career.score = Score::default();
    }

    fn is_guest(&self, player: PlayerId) -> bool {
        self.picture.arena.rules.squad_of(player) != self.party()
    }

    fn row(&self) -> Row {
        Row::new(self.player(), self.party().number, self.career.score)
    }

    fn party_rows(&self) -> Vec<Row> {
        let members = self.fellowship.members.iter();
        let rows = members.map(|(&player, member)| Row::new(player, self.party().number, member.score));
        rows.chain([self.row()]).collect()
    }
}

fn add_missing(rows: &mut Vec<Row>, mut more: Vec<Row>) {
    rows.truncate(Row::BEST);
    more.retain(|new| rows.iter().all(|row| row.player != new.player));
    rows.append(&mut more);
}
