//! A peer's side of respawns, teleports and wares. It decides them for itself, by the same rules as a server and from
//! what it has been told of the points.

use beltfire_game::belt::{CHART_REACH, Platform, Score, Theatre};
use beltfire_game::view::Event;
use beltfire_game::{Denial, Harm, Purse, Request, Ship, TICK_RATE, TICK_SECONDS, Tick, Ware};
use beltfire_world::belt::PointKind;

use super::flight::Flight;
use super::io::Io;
use super::names::Object;
use super::protocol::{ToKeeper, ToReferee};
use crate::Arena;
use crate::garrison::Mark;
use crate::notice::Notice;
use crate::picture::When;

/// A platform that has not appeared after so many ticks is refunded.
const DEPLOY_TIME: i64 = Platform::DELIVERY + 4 * TICK_RATE;

/// What a peer keeps of its own part in the war.
#[derive(Debug, Default)]
pub(super) struct Career {
    pub(super) score: Score,
    /// A platform that has been paid for, and when.
    ordered: Option<(Mark, Tick)>,
    /// The serial of the last event that was looked at for pay.
    paid_to: u64,
}

impl Flight {
    /// Runs one of the rules that need to know who holds the points, if this is a belt.
    pub(super) fn with_theatre<T>(&self, rule: impl FnOnce(&Theatre<'_>) -> T) -> Option<T> {
        let (rules, belt, tick) =
            (&self.picture.arena.rules, self.picture.arena.world.belt()?, self.own.tick);
        let level = self.picture.standings.level(rules.team_of(self.own.ship.player));
        Some(rule(&Theatre {
            tick,
            rules,
            belt,
            level,
            state_of: &|point| self.picture.state_of(tick.into(), point),
        }))
    }

    pub(super) fn obey(&mut self, when: When, request: &Request, io: &mut Io) {
        let Some(belt) = self.picture.arena.world.belt() else { return self.obey_in_cavern(request, io) };
        let outcome = match *request {
            Request::Buy(ware) => self.buy(when, ware, io),
            Request::JoinParty(number) => return self.join_party(number, io),
            Request::Scores => {
                io.request(Object::Match, &ToReferee::Scores);
                Ok(())
            }
            Request::Chart(cell) => {
                let points = belt.upgrade_points_in(cell.around(CHART_REACH));
                return points.for_each(|point| self.lookout.ask(point, io));
            }
            _ => self.alter(when, io, |ship, theatre| ship.obey(request, theatre)).unwrap_or(Ok(())),
        };
        outcome.err().into_iter().for_each(|denial| self.picture.tell(when.present, Event::Denied(denial)));
    }

    /// The part of a belt's tick that is not flying and shooting.
    pub(super) fn campaign(&mut self, when: When, io: &mut Io) {
        if self.own.tick < self.own.ship.released {
            self.alter(when, io, Ship::keep_berth);
        }
        self.suffer_beams(when, io);
        self.collect_pay(when);
        self.await_platform(when);
        if self.is_due(1) {
            self.picture.briefing.purse.spend_second();
            self.own.ship.follow(&self.picture.briefing.purse, &self.picture.arena.rules);
            self.report(io);
            self.chart_afar(io);
        }
    }

    fn buy(&mut self, when: When, ware: Ware, io: &mut Io) -> Result<(), Denial> {
        let mark = self
            .with_theatre(|theatre| theatre.consider(&self.own.ship, ware))
            .unwrap_or(Err(Denial::Away))?;
        if mark.is_some() && self.career.ordered.is_some() {
            return Err(Denial::TooFast);
        }
        self.picture.briefing.purse.buy(ware)?;
        if let Some((point, platform)) = mark {
            io.request(Object::Point(point), &ToKeeper::Deploy(platform, self.own.ship.life));
            self.career.ordered = Some(((point, platform), self.own.tick));
        } else {
            self.own.ship.grant(ware, &self.picture.arena.rules);
            self.picture.tell(when.present, Event::Bought(ware));
        }
        Ok(())
    }

    fn await_platform(&mut self, when: When) {
        let Some(((point, platform), ordered)) = self.career.ordered else { return };
        let Some(state) = self.picture.state_of(when.present, point) else { return };
        let event = if state.platforms().any(|other| other.is(&platform)) {
            Event::Bought(Ware::Platform)
        } else if self.own.tick - ordered > DEPLOY_TIME {
            self.picture.briefing.purse.earn(Ware::Platform.price());
            Event::Denied(Denial::NoRoom)
        } else {
            return;
        };
        self.career.ordered = None;
        self.picture.tell(when.present, event);
    }

    fn suffer_beams(&mut self, when: When, io: &mut Io) {
        let (own, rules) = (&mut self.own, &self.picture.arena.rules);
        let platforms = self
            .picture
            .survey
            .all()
            .flat_map(|point| point.state.platforms().map(|platform| (point.position, platform)));
        let killer = { platforms }.find(|(centre, platform)| {
            platform.burns(*centre, &own.ship, own.tick)
                && own.ship.damage(Platform::BURN * TICK_SECONDS, own.tick, rules, &own.around)
                    == Harm::Killed
        });
        if let Some(owner) = killer.map(|(_, platform)| platform.owner) {
            self.explode(when, Some(owner), io);
        }
    }

    fn collect_pay(&mut self, when: When) {
        let (Arena { rules, world, .. }, ship) = (&self.picture.arena, &self.own.ship);
        let (mine, score, mut credits) = (rules.team_of(ship.player), &mut self.career.score, 0);
        for event in self.picture.events_after(&mut self.career.paid_to) {
            match event {
                Event::Destroyed { victim, killer, .. }
                    if killer == Some(ship.player) && rules.are_foes(victim, ship.player) =>
                {
                    (score.kills, credits) = (score.kills + 1, credits + Purse::KILL);
                }
                Event::Captured { point, team }
                    if team == mine
                        && world.belt().is_some_and(|belt| {
                            belt.position_of(point).within(ship.body.position, PointKind::Upgrade.radius())
                        }) =>
                {
                    (score.captures, credits) = (score.captures + 1, credits + Purse::CAPTURE);
                }
                _ => {}
            }
        }
        if credits > 0 {
            self.picture.briefing.purse.earn(credits);
            self.picture.tell(when.present, Event::Paid { credits });
        }
    }

    /// Keeps up with the points that matter to the pilot wherever it is: where it respawns, and where it has ordered.
    fn chart_afar(&mut self, io: &mut Io) {
        let ordered = self.career.ordered.map(|((point, _), _)| point);
        for point in [self.own.ship.respawn_at, ordered].into_iter().flatten() {
            if Some(point) == ordered || self.picture.survey.all().all(|near| near.id != point) {
                self.lookout.ask(point, io);
            }
        }
    }

    /// Changes the ship between ticks. If that moves it, those who saw it are told.
    fn alter<T>(
        &mut self,
        when: When,
        io: &mut Io,
        rule: impl FnOnce(&mut Ship, &Theatre<'_>) -> T,
    ) -> Option<T> {
        let mut ship = self.own.ship;
        let outcome = self.with_theatre(|theatre| rule(&mut ship, theatre));
        if ship.life == self.own.ship.life {
            self.own.ship = ship;
        } else {
            self.announce(when, Notice::jumped(&self.own.ship), io);
            self.board(when, ship, io);
        }
        outcome
    }
}
