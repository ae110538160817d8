//! All that a seat has been told, whoever told it, and the view that follows.

mod blend;
mod bolts;
mod briefing;
mod company;
mod own;
mod ships;
mod survey;
mod track;

use std::collections::VecDeque;
use std::sync::Arc;

use beltfire_game::belt::{PointState, Standings};
use beltfire_game::cavern::Bout;
use beltfire_game::planets::Species;
use beltfire_game::view::{Event, Happening, OwnShip, Skip};
use beltfire_game::{
    Direction, Launch, Moment, PlayerId, Signal, TICK_SECONDS, Tick, Trajectory, View, Weapon, ZoneId,
};
use beltfire_net::Time;
use beltfire_world::Position;
use beltfire_world::belt::PointId;
use bolts::Bolts;
use briefing::Briefing;
use company::Company;
use glam::Vec3;
pub(crate) use own::{MAX_CATCH_UP, Own};
use ships::Ships;
pub(crate) use survey::SURVEY_SLACK;
use survey::Survey;

use crate::garrison::{self, Mark};
use crate::notice::Notice;
use crate::state::{Anchor, Entry, ShipState};
use crate::{Arena, Detail, Smoothing, thrift};

/// How many times a second a seat calls [`Picture::follow`].
pub(crate) const TIDY_RATE: u8 = 10;
/// The most ticks that another ship or its bolt is taken to be ahead of where it is shown.
const MAX_LAG: i64 = 24;
const MAX_EVENTS: usize = 256;
const EVENTS_KEPT: i64 = 3 * Moment::PER_SECOND;

/// One instant, on the node's clock and in the pilot's match time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct When {
    pub(crate) now: Time,
    pub(crate) present: Moment,
}

#[derive(Debug)]
pub(crate) struct Picture {
    pub(crate) arena: Arena,
    pub(crate) zone: ZoneId,
    pub(crate) ships: Ships,
    pub(crate) survey: Survey,
    pub(crate) standings: Standings,
    pub(crate) bout: Option<Arc<Bout>>,
    pub(crate) company: Company,
    pub(crate) briefing: Briefing,
    bolts: Bolts,
    events: VecDeque<Happening>,
    /// The serial of the last event.
    serial: u64,
}

impl Picture {
    pub(crate) fn new(arena: Arena, zone: ZoneId, standings: Standings, smoothing: Smoothing) -> Self {
        let (ships, (survey, company, briefing, bolts, events)) =
            (Ships::new(smoothing, arena.world.cavern().cloned()), Default::default());
        Self {
            arena,
            zone,
            ships,
            survey,
            standings,
            bout: None,
            company,
            briefing,
            bolts,
            events,
            serial: 0,
        }
    }

    /// Takes over what outlasts a seat: the chat, the last outcome, and the count of events. `shift` is how far match time jumped.
    pub(crate) fn succeed(&mut self, before: &Self, shift: i64) {
        (self.serial, self.company) = (before.serial, before.company.carried_over(shift));
        self.briefing.purse = before.briefing.purse;
        self.briefing.outcome =
            before.briefing.outcome.clone().filter(|last| last.epoch < self.standings.epoch);
    }

    pub(crate) fn tell(&mut self, at: Moment, event: Event) {
        if self.events.len() == MAX_EVENTS {
            self.events.pop_front();
        }
        self.serial += 1;
        self.events.reserve_exact(thrift::growth(self.events.len(), self.events.capacity()));
        self.events.push_back(Happening { serial: self.serial, at, event });
    }

    /// The events whose serial is above `*seen`, which is then moved past them.
    pub(crate) fn events_after(&self, seen: &mut u64) -> impl Iterator<Item = Event> + use<'_> {
        self.happenings_after(std::mem::replace(seen, self.serial)).map(|happening| happening.event)
    }

    fn happenings_after(&self, serial: u64) -> impl Iterator<Item = &Happening> {
        self.events.range(self.events.len().saturating_sub(self.serial.saturating_sub(serial) as usize)..)
    }

    /// Shows the pilot's own shot at once, as far as the first platform in its way, which it gives.
    pub(crate) fn fired(&mut self, when: When, launch: &mut Launch) -> Option<Mark> {
        let points = self.survey.all().map(|point| (point.id, point.position, &point.state));
        let mark = garrison::obstruct(launch, points, &self.arena.rules);
        self.bolts.add(when.now, when.present, self.path(*launch), 0);
        mark
    }

    pub(crate) fn path(&self, launch: Launch) -> Trajectory {
        Trajectory::new(launch, &self.arena.rules, &self.arena.world)
    }

    /// What the pilot's ship gets from those that it touches in a cavern, going by where they should be by now.
    pub(crate) fn knock(&self, when: When, own: &Own) -> Vec3 {
        let rules = &self.arena.rules;
        if self.bout.is_none() || own.ship.is_invulnerable(own.tick + 1, rules) {
            return Vec3::ZERO;
        }
        let solid = self.ships.views(when.now, when.present, rules).filter(|other| !other.invulnerable);
        solid
            .map(|other| {
                let ahead = Moment::from(own.tick)
                    .seconds_since(other.shown)
                    .clamp(0.0, MAX_LAG as f32 * TICK_SECONDS);
                own.ship.body.rebound(other.position + other.velocity * ahead, other.velocity)
            })
            .sum()
    }

    /// Takes in another member's signal.
    pub(crate) fn signalled(&mut self, at: Moment, from: PlayerId, signal: Signal) {
        self.briefing.mark(at, from, signal);
        self.tell(at, Event::Signalled { from, signal });
    }

    /// A point's state, if it is known well enough to act on.
    pub(crate) fn state_of(&self, now: Moment, point: PointId) -> Option<PointState> {
        self.survey.reported(point).or_else(|| self.briefing.charted(now, point))
    }

    /// Shows a shot along the nose of a ship whose real ones were too far away to be worth sending.
    pub(crate) fn suggest_fire(&mut self, when: When, tick: Tick, anchor: Anchor, entry: &Entry) {
        self.suggest_shot(when, (entry.player, tick), &entry.packed.state(anchor), Weapon::default());
    }

    /// The same for a ship in a given state.
    pub(crate) fn suggest_shot(
        &mut self,
        when: When,
        (shooter, tick): (PlayerId, Tick),
        state: &ShipState,
        weapon: Weapon,
    ) {
        let direction = Direction::new(state.pose * Vec3::NEG_Z);
        let reach = (weapon.gun(&self.arena.rules).range / 2.0) as u16;
        let launch = Launch { shooter, tick, origin: state.position, direction, reach, weapon, power: 0 };
        self.notice(when, Notice::Launched(launch, 0));
    }

    /// How many bullets are in flight, or about to be.
    pub(crate) fn bolts(&self) -> usize {
        self.bolts.len()
    }

    pub(crate) fn notice(&mut self, when: When, notice: Notice) {
        match notice {
            Notice::Launched(launch, head_start) => {
                let shown = self.ships.shown(when.now, when.present, Some(launch.shooter));
                // A cavern's bolts are slow enough to dodge, so each is shown where it is for the pilot's own ship.
                let lag =
                    self.bout.as_ref().map_or(0, |_| (when.present.tick() - shown.tick()).clamp(0, MAX_LAG));
                self.bolts.add(when.now, shown, self.path(launch), i64::from(head_start) + lag);
            }
            Notice::Hit { shooter, shot, victim, position } => {
                self.bolts.stop(shooter, shot, position);
                self.tell(when.present, Event::Hit { shooter, victim, position });
            }
            Notice::Destroyed { victim, life, killer, position, velocity } => {
                self.ships.destroy(when.now, victim, life);
                let velocity = Notice::velocity(velocity);
                self.tell(when.present, Event::Destroyed { victim, killer, position, velocity });
            }
            Notice::Jumped { player, life, position } => {
                self.ships.destroy(when.now, player, life);
                self.tell(when.present, Event::Jumped { player, position });
            }
        }
    }

    /// Takes in a point's state as of a tick.
    pub(crate) fn report(&mut self, at: Moment, tick: Tick, point: PointId, state: PointState) {
        if tick >= self.standings.started {
            self.survey.report(tick, point, state).into_iter().for_each(|event| self.tell(at, event));
        }
    }

    /// Takes in the standings unless they are older than those held, and says whether a new match has begun.
    pub(crate) fn score(&mut self, at: Moment, standings: Standings) -> bool {
        let is_new_match = standings.epoch > self.standings.epoch;
        if is_new_match {
            let mut outcome = self.standings_at(standings.started).outcome();
            outcome.winner = standings.last_winner;
            self.briefing.conclude(outcome);
            self.briefing.reset();
        }
        if (standings.epoch, standings.counted) >= (self.standings.epoch, self.standings.counted) {
            self.standings = standings;
        }
        if is_new_match {
            self.survey.reset(standings.started);
            self.tell(at, Event::MatchEnded { winner: standings.last_winner });
        }
        is_new_match
    }

    /// Lists the points around the pilot, and forgets what has expired.
    pub(crate) fn follow(&mut self, when: When, viewer: Position) {
        self.arena.world.belt().into_iter().for_each(|belt| self.survey.follow(viewer, belt));
        self.ships.tidy(when.now, viewer, &self.arena.rules);
        self.briefing.tidy(when.present);
        self.bolts.tidy(when.now, &self.arena.rules);
        while self.events.front().is_some_and(|happening| when.present - happening.at > EVENTS_KEPT) {
            self.events.pop_front();
        }
        self.events.shrink_to(thrift::enough(self.events.len() + 8, self.events.capacity()));
    }

    /// Asks for the memory that news, and the next look at everything, will need.
    pub(crate) fn prefetch(&self) {
        self.ships.prefetch();
        self.bolts.prefetch();
        self.survey.prefetch();
    }

    pub(crate) fn fill(&self, when: When, own: OwnShip, detail: Detail, view: &mut View) {
        let rules = &self.arena.rules;
        (view.now, view.zone, view.own) = (when.present, self.zone, own);
        view.ships.clear();
        view.creatures.clear();
        view.bolts.clear();
        view.points.clear();
        view.events.clear();
        if detail >= Detail::All && !self.ships.has_server() {
            self.bolts.prefetch();
            self.survey.prefetch();
        }
        if detail >= Detail::Ships {
            let Skip { poses, friends, .. } = view.skip;
            let is_wanted = |other| !friends || rules.can_hit(own.player, other);
            match poses {
                true => self
                    .ships
                    .views_of::<false>(when, rules, is_wanted)
                    .for_each(|ship| view.ships.push(ship)),
                false => {
                    self.ships.views_of::<true>(when, rules, is_wanted).for_each(|ship| view.ships.push(ship))
                }
            }
            if rules.planets.is_some() {
                view.creatures.extend(view.ships.extract_if(.., |ship| Species::owns(ship.player)));
            }
        }
        if detail >= Detail::All {
            view.bolts.extend(self.bolts.views(when.now, rules));
            view.points.extend(self.survey.views(own.body.position));
            view.events.extend(self.happenings_after(view.skip.events));
            self.company.fill(view);
            self.briefing.fill(view);
            view.bout.clone_from(&self.bout);
            view.standings = self.standings_at(when.present.tick());
        }
    }

    /// The score runs on between reports, but only its keeper ends the match.
    pub(crate) fn standings_at(&self, tick: Tick) -> Standings {
        let (mut standings, rules) = (self.standings, &self.arena.rules);
        standings.advance(standings.ends(rules).map_or(tick, |ends| tick.min(ends + -1)), rules);
        standings
    }
}
