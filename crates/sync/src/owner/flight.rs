//! A peer's own ship and its picture of the rest, from when it has a seat.

use beltfire_game::cavern::Bout;
use beltfire_game::view::{ShipView, Speaker};
use beltfire_game::{
    Command, Harm, Moment, Name, PlayerId, Scope, Ship, TICK_RATE, Tick, Weapon, Words, ZoneId,
};
use beltfire_net::Time;
use std::sync::Arc;

use super::attention::Attention;

use super::combat::{self, Shots};
use super::io::Io;
use super::lookout::Lookout;
use super::names::{Object, Role, chat_channel};
use super::objects::Bulletin;
use super::party::Fellowship;
use super::portrait::Portrait;
use super::protocol::{Claim, Direct, Shot, Testimony, ToKeeper};
use super::seating::Page;
use super::strategy::Career;
use crate::journal::Rejection;
use crate::netcode::is_due;
use crate::notice::Notice;
use crate::picture::{Own, Picture, TIDY_RATE, When};

use crate::trail::Trail;
use crate::{Arena, Fact, Smoothing};

/// How many times a second the attention set is picked.
const ATTENTION_RATE: u8 = 4;
/// A ship that has fired within so many ticks says in its guidance that it is firing.
const FIRING: i64 = TICK_RATE / 2;

#[derive(Debug)]
pub(super) struct Flight {
    pub(super) own: Own,
    pub(super) picture: Picture,
    pub(super) career: Career,
    pub(super) fellowship: Fellowship,
    pub(super) lookout: Lookout,
    pub(super) testimony: Testimony,
    attention: Attention,
    trail: Trail,
    shots: Shots,
    fired: Option<(Tick, Weapon)>,
    on_screen: Vec<ShipView>,
    is_watching_wreck: bool,
}

impl Flight {
    pub(super) fn new(
        ship: Ship,
        tick: Tick,
        arena: &Arena,
        (bulletin, bout): (&Bulletin, Option<Arc<Bout>>),
        smoothing: Smoothing,
    ) -> Self {
        let (mut testimony, player) = (Testimony::default(), ship.player);
        if let Some(bout) = &bout {
            let deaths = bout.entrant(player).map_or(0, |entrant| entrant.deaths);
            testimony = Testimony { player, bout: bout.number, deaths, ..testimony };
        }
        let mut picture = Picture::new(arena.clone(), ZoneId(0), bulletin.standings, smoothing);
        picture.bout = bout;
        Self {
            own: Own::new(ship, tick, arena),
            picture,
            testimony,
            career: Career::default(),
            fellowship: Fellowship::default(),
            lookout: Lookout::default(),
            attention: Attention::default(),
            trail: Trail::new(tick, ship.body.position),
            shots: Shots::default(),
            fired: None,
            on_screen: Vec::new(),
            is_watching_wreck: false,
        }
    }

    /// Appears in the overlay.
    pub(super) fn take_off(&mut self, when: When, io: &mut Io) {
        self.picture.ships.is_paced = io.overlay.paces();
        self.enter_party(self.picture.arena.rules.squad_of(self.player()).number, io);
        _ = io.overlay.subscribe(chat_channel(Scope::Team, self.party()));
        self.own.ship.follow(&self.picture.briefing.purse, &self.picture.arena.rules);
        self.board(when, self.own.ship, io);
    }

    /// Undoes [`Self::take_off`].
    pub(super) fn land(self, io: &mut Io) {
        [Role::Ship(self.player()), Role::Wreck].into_iter().for_each(|role| io.overlay.withdraw(role.id()));
        for scope in [Scope::Team, Scope::Party] {
            io.overlay.unsubscribe(chat_channel(scope, self.party()));
        }
        self.lookout.close(io);
    }

    pub(super) fn player(&self) -> PlayerId {
        self.own.ship.player
    }

    pub(super) fn when(&self, now: Time, clock: Moment) -> When {
        When { now, present: self.own.present(clock) }
    }

    /// Whether what happens `rate` times a second is due at this tick. Peers take different ones.
    pub(super) fn is_due(&self, rate: u8) -> bool {
        is_due(self.own.tick + i64::from(self.player().0), rate)
    }

    /// Runs one tick.
    pub(super) fn step(&mut self, when: When, command: &Command, io: &mut Io) {
        let knock = self.picture.knock(when, &self.own);
        self.own.ship.knock(knock, &self.picture.arena.rules);
        let scripted = self.own.script.is_some().then_some(self.own.ship);
        let launch = self.own.step(command, &self.picture.arena.rules);
        if let Some(was) = scripted.filter(|was| was.life != self.own.ship.life)
            && let Some(script) = &self.own.script
        {
            let (notice, death) = Notice::scripted(&was, script, self.own.tick);
            death.inspect(|&death| io.journal.note(when.now, death));
            self.announce(when, notice, io);
            self.board(when, self.own.ship, io);
        }
        self.trail.record(self.own.tick, self.own.ship.body.position);
        self.place(io);
        if let Some(mut launch) = launch {
            let mark = self.picture.fired(when, &mut launch);
            self.shots.add(Shot { launch, life: self.own.ship.life }, self.picture.path(launch), mark);
            self.fired = Some((launch.tick, launch.weapon));
            io.journal.note(when.now, Fact::Fired(launch));
            io.announce(when.now, Notice::Launched(launch, 0));
        }
        if self.own.ship.is_destroyed() {
            self.explode(when, None, io);
        }
        self.claim_hits(when, io);
        if self.picture.bout.is_none() {
            self.campaign(when, io);
        } else if self.is_due(1) {
            self.testify(io);
        }
        if self.is_due(TIDY_RATE) {
            self.follow(when, io);
        }
        if self.attention.is_stirred() || self.is_due(ATTENTION_RATE) {
            self.attention.attend(when, (&self.own.ship, command.aim.vector()), &self.picture, io);
        }
    }

    pub(super) fn send_state(&self, when: When, command: &Command, io: &mut Io) {
        let firing = self.fired.filter(|&(at, _)| self.own.tick - at < FIRING).map(|(_, weapon)| weapon);
        let portrait = &mut Portrait::new(when, (&self.own, &self.picture), command, firing);
        _ = io.overlay.offer(Role::Ship(self.player()).id(), portrait);
    }

    /// Applies a shooter's claim, if it was possible, and tells the shooter.
    pub(super) fn suffer(&mut self, when: When, claim: &Claim, io: &mut Io) {
        let (launch, rules) = (&claim.shot.launch, &self.picture.arena.rules);
        if claim.life != self.own.ship.life {
            return;
        }
        let path = self.picture.path(*launch);
        if !combat::is_possible((claim, &path), &self.own, &self.trail, rules) {
            return io.journal.reject(Rejection::Hit);
        }
        let (Own { ship, tick, around, .. }, shooter, shot) = (&mut self.own, launch.shooter, launch.tick);
        let (harm, victim) = (ship.damage(launch.damage(rules), *tick, rules, around), ship.player);
        self.attention.note(when.present, shooter);
        if harm != Harm::None {
            io.journal.note(when.now, Fact::Hit { shooter, shot, victim });
            let position = path.point_at(claim.metres.into());
            self.announce(when, Notice::Hit { shooter, shot, victim, position }, io);
        }
        if harm == Harm::Killed {
            self.explode(when, Some(shooter), io);
        }
    }

    /// Takes in the match's bulletin. A new match puts the ship back at its base.
    pub(super) fn score(&mut self, when: When, bulletin: &Bulletin, io: &mut Io) {
        self.fellowship.cutoff = bulletin.cutoff;
        if self.picture.score(when.present, bulletin.standings)
            && let Some(belt) = self.picture.arena.world.belt()
        {
            let (rules, mut ship) = (&self.picture.arena.rules, self.own.ship);
            ship.renew(self.own.tick, 0, rules, belt);
            self.board(when, ship, io);
            self.close_scores();
        }
    }

    pub(super) fn learn_names(&mut self, number: u32, page: &Page) {
        for (player, holder) in page.seats(number) {
            self.picture.company.name(player, holder.and_then(|holder| holder.name.clone()));
        }
    }

    pub(super) fn show_chat(&mut self, when: When, player: PlayerId, scope: Scope, words: Words) {
        let Picture { company, arena, .. } = &mut self.picture;
        let name = company.name_of(player).cloned().unwrap_or_else(|| Name::call_sign(player));
        company.hear(
            when.present,
            Some(Speaker { player, team: arena.rules.team_of(player), name }),
            scope,
            words,
        );
    }

    /// Clears out what has expired, and watches the upgrade points that are now around.
    fn follow(&mut self, when: When, io: &mut Io) {
        self.picture.follow(when, self.own.ship.body.position);
        self.lookout.follow(when.present, &mut self.picture, io);
    }

    fn claim_hits(&mut self, when: When, io: &mut Io) {
        if self.shots.is_empty() {
            return;
        }
        let (rules, me) = (&self.picture.arena.rules, self.player());
        self.on_screen.clear();
        self.on_screen
            .extend(self.picture.ships.views_of::<false>(when, rules, |other| rules.can_hit(me, other)));
        let spent = self.shots.fly(when.present, &self.on_screen, rules, |victim, claim| {
            self.attention.note(when.present, victim);
            io.post(when.now, victim, Direct::Claim(claim));
        });
        for ((point, _), shot) in spent {
            io.request(Object::Point(point), &ToKeeper::Strike(shot));
        }
    }

    pub(super) fn explode(&mut self, when: When, killer: Option<PlayerId>, io: &mut Io) {
        let mut ship = self.own.ship;
        io.journal.note(when.now, Fact::Destroyed { victim: ship.player, killer });
        self.announce(when, Notice::destroyed(&ship, killer), io);
        self.career.score.deaths += 1;
        match self.picture.arena.world.cavern().cloned() {
            Some(cavern) => ship = self.respawn_in(&cavern, when, killer, io),
            None => _ = self.with_theatre(|theatre| ship.respawn(theatre)),
        }
        self.board(when, ship, io);
    }

    pub(super) fn board(&mut self, when: When, ship: Ship, io: &mut Io) {
        self.own.place(ship);
        self.trail = Trail::new(self.own.tick, ship.body.position).lasting(combat::MEMORY);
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

    /// Tells those around, and whoever caused it wherever that is.
    pub(super) fn announce(&mut self, when: When, notice: Notice, io: &mut Io) {
        self.picture.notice(when, notice);
        io.announce(when.now, notice);
        notice.cause().into_iter().for_each(|cause| io.post(when.now, cause, Direct::Notice(notice)));
    }
}
