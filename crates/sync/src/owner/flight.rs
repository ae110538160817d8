//! A peer's own ship and its picture of the rest, from when it knows the match.

use std::collections::BTreeSet;

use beltfire_game::belt::Standings;
use beltfire_game::view::ShipView;
use beltfire_game::{Command, Harm, Life, Moment, PlayerId, Ship, ZoneId};
use beltfire_net::overlay::ObjectId;
use beltfire_net::{Delivery, Time, Traffic};
use beltfire_world::belt::{PointId, PointKind};

use super::combat::{self, Shots};
use super::io::Io;
use super::protocol::{Claim, Direct, Nearby, Role, ToKeeper};
use super::strategy::Career;
use crate::notice::Notice;
use crate::picture::{Own, Picture, When};
use crate::state::{Anchor, Entry};
use crate::trail::Trail;
use crate::{Arena, Fact, Smoothing};

#[derive(Debug)]
pub(super) struct Flight {
    pub(super) own: Own,
    pub(super) picture: Picture,
    pub(super) career: Career,
    trail: Trail,
    shots: Shots,
    on_screen: Vec<ShipView>,
    watched: BTreeSet<PointId>,
    is_watching_wreck: bool,
}

impl Flight {
    pub(super) fn new(
        player: PlayerId,
        moment: Moment,
        arena: &Arena,
        standings: Standings,
        smoothing: Smoothing,
    ) -> Self {
        let (tick, level) = (moment.tick(), standings.level(arena.rules.team_of(player)));
        // A pilot who comes back is unlikely to start with the life that others last saw.
        let life = Life((tick.0 / 60) as u8);
        let ship = Ship::spawn(player, life, tick, level, &arena.rules, &arena.belt);
        let (shots, on_screen, watched) = Default::default();
        let mut picture = Picture::new(arena.clone(), ZoneId(0), standings, smoothing);
        picture.briefing.join(arena.rules.squad_of(player).number);
        Self {
            own: Own::new(ship, tick, arena),
            picture,
            career: Career::default(),
            trail: Trail::new(tick, ship.body.position),
            shots,
            on_screen,
            watched,
            is_watching_wreck: false,
        }
    }

    pub(super) fn when(&self, now: Time, clock: Moment) -> When {
        When { now, present: self.own.present(clock) }
    }

    /// Runs one tick.
    pub(super) fn step(&mut self, when: When, command: &Command, io: &mut Io) {
        let launch = self.own.step(command, &self.picture.arena.rules);
        self.trail.record(self.own.tick, self.own.ship.body.position);
        self.place(io);
        if let Some(mut launch) = launch {
            let mark = self.picture.fired(when, &mut launch);
            self.shots.add(launch, mark);
            io.journal.note(when.now, Fact::Fired(launch));
            self.multicast(Notice::delivery(when.now), Nearby::Notice(Notice::Launched(launch, 0)), io);
        }
        if self.own.ship.is_destroyed() {
            self.explode(when, None, io);
        }
        self.claim_hits(when, io);
        self.campaign(when, io);
    }

    pub(super) fn send_state(&self, io: &mut Io) {
        let Own { ship, tick, .. } = &self.own;
        let entry = Entry::new(ship, *tick, &self.picture.arena.rules);
        self.multicast(
            Delivery::Unreliable,
            Nearby::State(*tick, Anchor::near(ship.body.position), entry),
            io,
        );
    }

    /// Clears out what has expired, and watches the upgrade points that are now around.
    pub(super) fn follow(&mut self, when: When, io: &mut Io) {
        self.picture.follow(when, self.own.ship.body.position);
        let around = || {
            self.picture.survey.all().map(|point| point.id).filter(|point| point.kind() == PointKind::Upgrade)
        };
        self.watched.retain(|point| {
            around().any(|other| other == *point) || {
                io.overlay.unwatch(ObjectId(point.bits()));
                false
            }
        });
        for point in around() {
            if !self.watched.contains(&point) && io.overlay.watch(ObjectId(point.bits())).is_ok() {
                self.watched.insert(point);
            }
        }
    }

    /// Applies a shooter's claim, if it was possible.
    pub(super) fn suffer(&mut self, when: When, claim: &Claim, io: &mut Io) {
        let (Own { ship, tick, around, .. }, rules) = (&mut self.own, &self.picture.arena.rules);
        if !combat::is_possible(claim, ship, *tick, &self.trail, rules) {
            return;
        }
        let (harm, victim) = (ship.damage(claim.launch.damage(rules), *tick, rules, around), ship.player);
        let (shooter, shot) = (claim.launch.shooter, claim.launch.tick);
        if harm != Harm::None {
            io.journal.note(when.now, Fact::Hit { shooter, shot, victim });
            let position = claim.launch.point_at(claim.metres.into());
            self.announce(when, Notice::Hit { shooter, shot, victim, position }, io);
        }
        if harm == Harm::Killed {
            self.explode(when, Some(shooter), io);
        }
    }

    /// Takes in the standings. A new match puts the ship back at its base.
    pub(super) fn score(&mut self, when: When, standings: Standings, io: &mut Io) {
        if self.picture.score(when.present, standings) {
            let (Arena { rules, belt }, mut ship) = (&self.picture.arena, self.own.ship);
            ship.renew(self.own.tick, 0, rules, belt);
            self.board(when, ship, io);
            self.career.begin_match();
            self.ask_scores(standings.epoch.wrapping_sub(1), io);
        }
    }

    fn claim_hits(&mut self, when: When, io: &mut Io) {
        if self.shots.is_empty() {
            return;
        }
        let (rules, me) = (&self.picture.arena.rules, Role::Ship(self.own.ship.player).id());
        self.on_screen.clear();
        self.on_screen.extend(self.picture.ships.views(when.now, when.present, rules));
        let spent = self.shots.fly(when.present, &self.on_screen, rules, |victim, claim| {
            let neighbours = io.overlay.neighbours(me);
            if let Some(owner) = neighbours.iter().find(|other| other.presence.id == Role::Ship(victim).id())
            {
                io.send(owner.peer, Traffic::Area, Notice::delivery(when.now), &Direct::Claim(claim));
            }
        });
        for ((point, platform), launch) in spent {
            io.request(ObjectId(point.bits()), &ToKeeper::Strike(platform, launch));
        }
    }

    pub(super) fn explode(&mut self, when: When, killer: Option<PlayerId>, io: &mut Io) {
        let mut ship = self.own.ship;
        io.journal.note(when.now, Fact::Destroyed { victim: ship.player, killer });
        self.announce(when, Notice::destroyed(&ship, killer), io);
        self.career.score.deaths += 1;
        self.with_theatre(|theatre| ship.respawn(theatre));
        self.board(when, ship, io);
    }

    pub(super) fn board(&mut self, when: When, ship: Ship, io: &mut Io) {
        self.own.place(ship);
        self.trail = Trail::new(self.own.tick, ship.body.position);
        self.place(io);
        self.follow(when, io);
    }

    /// Tells the overlay where the ship is, and where the pilot is looking during the death camera.
    fn place(&mut self, io: &mut Io) {
        let (arena, ship) = (&self.picture.arena, &self.own.ship);
        let (range, team) = (arena.interest_range(), arena.rules.team_of(ship.player));
        _ = io.overlay.place(Role::Ship(ship.player).at(ship.body.position, range, team));
        match ship.wreck.filter(|_| self.own.tick < ship.released) {
            Some(wreck) => {
                self.is_watching_wreck = io.overlay.place(Role::Wreck.at(wreck, range, team)).is_ok()
            }
            None if std::mem::take(&mut self.is_watching_wreck) => io.overlay.withdraw(Role::Wreck.id()),
            None => {}
        }
    }

    pub(super) fn announce(&mut self, when: When, notice: Notice, io: &mut Io) {
        self.picture.notice(when, notice);
        self.multicast(Notice::delivery(when.now), Nearby::Notice(notice), io);
    }

    fn multicast(&self, delivery: Delivery, message: Nearby, io: &mut Io) {
        io.multicast(Role::Ship(self.own.ship.player), delivery, &message);
    }
}
