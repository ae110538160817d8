//! One match on a server, and the order of its tick.

use beltfire_game::belt::{Outcome, PointState, Row, Score, Standings};
use beltfire_game::cavern::{Bout, MAX_PILOTS, Stakes};
use beltfire_game::planets::{Realm, Species};
use beltfire_game::{PlayerId, Purse, Ship, TICK_RATE, Tick};
use beltfire_net::{Key, Link, Time};
use beltfire_world::belt::{PointId, PointKind};
use beltfire_world::{Grid, World};

use super::bullets::Bullet;
use super::compensation::SharedDelay;
use super::ghost::Ghost;
use super::parties::Guests;
use super::planet::Surface;
use super::points::Points;
use super::protocol::Wish;
use super::seats::{Applicant, Pilot, Seats};
use crate::notice::Notice;
use crate::{Arena, Fact, Journal, Witness};

const UNDER_FIRE: i64 = 3 * TICK_RATE;

#[derive(Debug)]
pub(super) struct Zone {
    pub(super) arena: Arena,
    pub(super) seats: Seats,
    pub(super) points: Points,
    pub(super) standings: Standings,
    /// When a point last changed hands, or the match began.
    pub(super) standings_changed: Tick,
    /// The match in a cavern, and what its pilots were last told of it.
    pub(super) bout: Option<Bout>,
    pub(super) announced: Option<Bout>,
    /// What has happened since the server last woke.
    pub(super) notices: Vec<Notice>,
    /// Deaths, each with a player who was in the fight and should not wait for a snapshot to stop shooting.
    pub(super) urgent: Vec<(PlayerId, Notice)>,
    pub(super) shared_delay: SharedDelay,
    pub(super) guests: Guests,
    /// The best pilots, and when they were found.
    pub(super) best: Option<(Tick, Vec<Row>)>,
    /// Credits that have not been paid yet.
    pub(super) earnings: Vec<(Link, u32)>,
    pub(super) ships: Grid<PlayerId>,
    pub(super) bullets: Vec<Bullet>,
    pub(super) journal: Journal,
    /// On a planet.
    pub(super) surface: Option<Box<Surface>>,
}

impl Zone {
    pub(super) fn new(arena: Arena, bout: Option<Bout>) -> Self {
        let standings = Standings::new(Tick(0), arena.world.upgrade_points());
        let (seats, points, notices, urgent, shared_delay, bullets, ships, journal) = Default::default();
        Self {
            surface: arena.world.planet().map(|planet| Box::new(Surface::new(planet))),
            arena,
            seats,
            points,
            standings,
            standings_changed: Tick(0),
            bout,
            announced: None,
            notices,
            urgent,
            shared_delay,
            guests: Guests::new(),
            best: None,
            earnings: Vec::new(),
            bullets,
            ships,
            journal,
        }
    }

    /// Starts another match, once the seats have been emptied. Those that are kept stay so.
    pub(super) fn restart(&mut self, arena: Arena, bout: Option<Bout>, tick: Tick) {
        let mut standings = Standings::new(tick, arena.world.upgrade_points());
        standings.epoch = self.standings.epoch.wrapping_add(1);
        let (seats, journal) = (std::mem::take(&mut self.seats), std::mem::take(&mut self.journal));
        let shared_delay = self.shared_delay;
        *self = Self {
            seats,
            journal,
            shared_delay,
            standings,
            standings_changed: tick,
            ..Self::new(arena, bout)
        };
    }

    /// Gives a new player a ship. One whose link broke gets its party and its score back.
    pub(super) fn join(&mut self, mut who: Applicant, tick: Tick) -> Ship {
        let is_human = matches!(who.wish, Wish::Player(id) | Wish::Same(id) if !Species::owns(id));
        who.wish = if self.surface.is_none() || is_human { who.wish } else { Wish::Any };
        let (Arena { rules, world, .. }, kept) = (&self.arena, self.seats.kept_for(who.key, tick));
        let (player, life) = self.seats.find(&who, tick, rules);
        let mut ship = match world {
            World::Belt(belt) => {
                Ship::spawn(player, life, tick, self.standings.level(rules.team_of(player)), rules, belt)
            }
            World::Cavern(cavern) => self.cavern_ship(cavern, (player, life), tick),
            World::Planet(planet) => self.walker(planet, &who, (player, life), tick),
        };
        let kept = kept.filter(|kept| kept.row.player == player);
        let of_this_match = kept.filter(|kept| kept.epoch == self.standings.epoch);
        // Nothing heals in a cavern, so connecting again must not.
        ship.health *= of_this_match.filter(|_| self.bout.is_some()).map_or(1.0, |kept| kept.health);
        self.seats.take(who, ship, tick, &self.arena);
        let earlier = of_this_match.map(|kept| kept.row.score).unwrap_or_default();
        self.seats.get_mut(player).into_iter().for_each(|pilot| pilot.earlier = earlier);
        if let Some(bout) = &mut self.bout {
            bout.enter(player, (earlier.kills, earlier.deaths), tick);
            bout.set_away(player, false);
            self.announced = None;
        } else if let Some(kept) = kept {
            _ = self.join_party(tick, player, kept.row.party);
        } else if self.arena.rules.is_belt() {
            self.find_company(tick, player);
        }
        ship
    }

    /// Frees a seat, keeping it until some tick if a key is given, and gives what its pilot has done. A duellist stays on
    /// the scoreboard.
    pub(super) fn leave(&mut self, player: PlayerId, keep_for: Option<(Key, Tick)>) -> Score {
        self.leave_party(player);
        match &mut self.bout {
            Some(bout) if bout.stakes == Stakes::Open => bout.leave(player),
            Some(bout) => bout.set_away(player, true),
            None => {}
        }
        // The hall says when a rated duel's pilot has been away for too long.
        let is_rated = self.bout.as_ref().is_some_and(|bout| bout.stakes == Stakes::Rated);
        let keep_for = keep_for
            .filter(|_| !self.is_lobby() && self.surface.is_none())
            .map(|(key, until)| (key, if is_rated { Tick(i64::MAX) } else { until }));
        self.seats.leave(player, (self.standings.epoch, &self.arena.rules), keep_for)
    }

    /// Whether it is a cavern with as many ships as one holds.
    pub(super) fn is_crowded(&self) -> bool {
        self.bout.as_ref().is_some_and(|bout| bout.entrants.len() >= MAX_PILOTS)
    }

    /// A pilot who gives up its seat while under fire is shot down, so that leaving is no way out of a fight.
    pub(super) fn forfeit(&mut self, now: Time, tick: Tick, player: PlayerId) {
        let last_hit = self.seats.get(player).and_then(|pilot| pilot.last_hit);
        if let Some((_, shooter)) = last_hit.filter(|&(at, _)| tick - at < UNDER_FIRE) {
            self.destroy(now, tick, player, Some(shooter));
        }
    }

    /// Runs a tick, and gives the outcome if that ended the match.
    pub(super) fn step(&mut self, now: Time, tick: Tick, realm: Option<&mut Realm>) -> Option<Outcome> {
        if self.surface.is_some() {
            self.step_on_foot(now, tick, realm?);
            return None;
        }
        // Ship parts count for nothing in a duel.
        let realm = realm.filter(|_| self.arena.rules.is_belt());
        realm.is_some().then(|| self.mend());
        if self.bout.is_some() {
            self.knock_ships(tick);
        }
        self.fly_ships(now, tick);
        self.fly_bullets(now, tick, realm);
        self.arena.world.belt()?;
        self.guard_points(now, tick);
        let outcome = self.keep_score(tick);
        let waiting = self.visit_points(tick);
        self.contest_points(now, tick);
        self.keep_berths(tick, waiting);
        outcome
    }

    pub(super) fn destroy(&mut self, now: Time, tick: Tick, victim: PlayerId, killer: Option<PlayerId>) {
        self.wreck(now, tick, victim, killer);
        let rules = &self.arena.rules;
        let is_game = rules.planets.is_some() && Species::owns(victim);
        let enemy = killer.filter(|&killer| !is_game && rules.are_foes(killer, victim));
        if let Some(pilot) = enemy.and_then(|killer| self.seats.get_mut(killer)) {
            pilot.tally.kills += 1;
            self.earnings.extend(rules.is_belt().then_some((pilot.link, Purse::KILL)));
        }
    }

    /// Destroys a ship, and pays nobody.
    pub(super) fn wreck(&mut self, now: Time, tick: Tick, victim: PlayerId, killer: Option<PlayerId>) {
        let Some(mut ship) = self.seats.get(victim).map(|pilot| pilot.ship) else { return };
        let notice = Notice::destroyed(&ship, killer);
        match &self.arena.world {
            World::Belt(_) => _ = self.with_theatre(tick, victim, |theatre| ship.respawn(theatre)),
            World::Cavern(cavern) => {
                ship.respawn_in(cavern, &self.enemies_of(victim), tick, &self.arena.rules)
            }
            World::Planet(_) => match self.fell(tick, victim, killer) {
                Some(risen) => ship = risen,
                None => return,
            },
        }
        self.bout.iter_mut().for_each(|bout| bout.count(victim, killer));
        let Some(pilot) = self.seats.get_mut(victim) else { return };
        let ghost = Ghost::of(pilot, tick, &self.arena.rules);
        self.notices.push(notice);
        self.urgent.extend(pilot.foes.at(tick).map(|foe| (foe, notice)));
        // A journal is of players, so to it a creature is like a rock.
        let killer = killer.filter(|&killer| self.surface.is_none() || !Species::owns(killer));
        self.journal.note(now, Fact::Destroyed { victim, killer });
        pilot.board(ship, tick);
        (pilot.ghost, pilot.tally.deaths) = (Some(Box::new(ghost)), pilot.tally.deaths + 1);
    }

    /// When a match ends, the next starts with neutral points and every ship back at its base.
    fn keep_score(&mut self, tick: Tick) -> Option<Outcome> {
        let (rules, belt) = (&self.arena.rules, self.arena.world.belt()?);
        let outcome = self.standings.advance(tick, rules)?;
        (self.points, self.standings_changed) = (Points::default(), tick);
        self.bullets.clear();
        for pilot in self.seats.iter_mut() {
            let mut ship = pilot.ship;
            ship.renew(tick, 0, rules, belt);
            pilot.board(ship, tick);
        }
        Some(outcome)
    }

    /// Notes who is at which point, and gives the players whose ships have not been released.
    fn visit_points(&mut self, tick: Tick) -> Vec<PlayerId> {
        let Arena { rules, world: World::Belt(belt), .. } = &self.arena else { return Vec::new() };
        let found = self.seats.pick(|Pilot { ship, born, around, .. }| {
            let is_active = !ship.is_invulnerable(tick, rules) && *born < tick;
            let point = is_active.then(|| around.point_at(ship.body.position)).flatten();
            let point = point.filter(|point| point.kind() == PointKind::Upgrade);
            (point.is_some() || tick < ship.released).then_some((ship.player, point))
        });
        let mut waiting = Vec::new();
        for (player, point) in found {
            match point {
                Some(point) => self.points.visit(point, rules.team_of(player), tick, belt),
                None => waiting.push(player),
            }
        }
        waiting
    }

    fn contest_points(&mut self, now: Time, tick: Tick) {
        let rules = &self.arena.rules;
        self.points.step(tick, rules, |point, from, team| {
            self.standings.transfer(from, team);
            self.standings_changed = tick;
            let of_team = self.seats.iter_mut().filter(|pilot| rules.team_of(pilot.ship.player) == team);
            for pilot in
                of_team.filter(|pilot| pilot.around.point_at(pilot.ship.body.position) == Some(point))
            {
                pilot.tally.captures += 1;
                self.earnings.push((pilot.link, Purse::CAPTURE));
            }
            self.journal.note(now, Fact::Captured { epoch: self.standings.epoch, point, from, team });
        });
    }
}

impl Witness for Zone {
    fn journal(&self) -> &Journal {
        &self.journal
    }

    fn runs_point(&self, point: PointId) -> Option<PointState> {
        Some(self.points.state(point))
    }

    fn keeps_score(&self) -> Option<Standings> {
        Some(self.standings)
    }
}
