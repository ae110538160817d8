//! A client's stay in one zone: its clock, its predicted ship and its picture of the rest.

use std::collections::VecDeque;

use beltfire_game::belt::PointState;
use beltfire_game::view::{Event, Speaker};
use beltfire_game::{Command, Moment, Name, PlayerId, Scope, Tick, View, Words};
use beltfire_net::Time;
use beltfire_world::belt::{Belt, PointId};

use super::commands;
use super::prediction::Prediction;
use super::protocol::{Arrival, Commands, Epoch, News, Span, ToServer, Welcome};
use crate::clock::{Clock, Delays, local};
use crate::netcode::{interval, is_due};
use crate::notice::Notice;
use crate::picture::{Picture, TIDY_RATE, When};
use crate::state::Entry;
use crate::{Arena, Detail, Fact, Journal, Netcode, Vitals, wire};

/// Each command goes out in this many datagrams.
const COPIES: usize = 4;
/// Datagrams of commands whose time of sending is remembered.
const REMEMBERED: usize = 100;

#[derive(Debug)]
pub(super) struct Session {
    pub(super) picture: Picture,
    epoch: Epoch,
    netcode: Netcode,
    prediction: Prediction,
    clock: Clock,
    /// For each report of an arrival, the clock offset at which those commands would have been just in time.
    needed: Delays,
    /// The newest tick in each datagram, and when it left.
    sent: VecDeque<(Tick, Time)>,
    newest_status: Tick,
    /// How early the server last said that commands were.
    lead: i64,
}

impl Session {
    /// Starts from the answer to a hello that left at `asked`, or else on the clock of the session `before`. A
    /// welcome that the rules could not have made gives none. If `known` is the zone's belt, its cells are shared.
    pub(super) fn new(
        now: Time,
        (asked, before): (Option<Time>, Option<&Self>),
        welcome: Welcome,
        known: Option<&Belt>,
        netcode: Netcode,
    ) -> Option<Self> {
        let Welcome { epoch, zone, name, rules, seed, standings, at, waited, ship, .. } = welcome;
        if !rules.is_valid() || !ship.is_valid() {
            return None;
        }
        let is_same = |belt: &&Belt| (belt.seed(), belt.upgrade_points()) == (seed, standings.total);
        let belt = known.filter(is_same).cloned().unwrap_or_else(|| Belt::new(seed, standings.total));
        let arena = Arena::new(rules, belt);
        let gap = (interval(netcode.command_rate) - 1) * Moment::PER_TICK;
        let offset = match (asked, before) {
            (Some(asked), _) => at + (gap - waited.parts()) - local(asked),
            (None, before) => before?.clock.read(now).max(at) - local(now),
        };
        let mut session = Self {
            epoch,
            netcode,
            prediction: Prediction::new(ship, at.tick(), &arena),
            picture: Picture::new(arena, zone, standings, netcode.smoothing),
            clock: Clock::new(now, offset),
            needed: Delays::new(now, offset),
            sent: VecDeque::new(),
            newest_status: at.tick(),
            lead: 0,
        };
        // The server runs the ticks until the first commands reach it with the controls at rest.
        while session.prediction.is_due(session.clock.read(now)) {
            session.prediction.step(Command::default(), &session.picture.arena.rules);
        }
        if let Some(before) = before {
            session.picture.succeed(&before.picture, session.when(now).present - before.when(now).present);
            session.prediction.corrections = before.prediction.corrections;
        }
        session.picture.company.name(ship.player, name);
        session.picture.ships.snapshot_arrived(now, at.tick());
        session.picture.follow(session.when(now), ship.body.position);
        Some(session)
    }

    pub(super) fn tell(&mut self, now: Time, event: Event) {
        self.picture.tell(self.when(now).present, event);
    }

    pub(super) fn overhear(&mut self, now: Time, speaker: Option<Speaker>, scope: Scope, words: Words) {
        let present = self.when(now).present;
        self.picture.company.hear(present, speaker, scope, words);
    }

    pub(super) fn learn_name(&mut self, epoch: Epoch, player: PlayerId, name: Option<Name>) {
        (epoch == self.epoch).then(|| self.picture.company.name(player, name));
    }

    pub(super) fn measure(&self, now: Time, vitals: &mut Vitals) {
        vitals.buffer = self.picture.ships.buffer(now, self.when(now).present);
        vitals.lead = self.lead as f32 / Moment::PER_SECOND as f32;
        vitals.corrections = self.prediction.corrections;
    }

    /// Runs the ticks that are due, and says whether commands should now be sent.
    pub(super) fn advance(&mut self, now: Time, command: Command, journal: &mut Journal) -> bool {
        let mut must_send = false;
        while self.prediction.is_due(self.clock.read(now)) {
            if let Some(launch) = self.prediction.step(command, &self.picture.arena.rules) {
                self.picture.fired(When { now, present: self.clock.read(now) }, launch);
                journal.note(now, Fact::Fired(launch));
            }
            let own = &self.prediction.own;
            must_send |= is_due(own.tick, self.netcode.command_rate);
            if is_due(own.tick, TIDY_RATE) {
                self.picture.follow(self.when(now), own.ship.body.position);
            }
        }
        must_send
    }

    pub(super) fn next_wake(&self, now: Time) -> Time {
        self.clock.when(now, self.prediction.own.tick)
    }

    /// The message with the latest commands, which are packed into `packed`.
    pub(super) fn commands<'a>(&mut self, now: Time, packed: &'a mut Vec<u8>) -> ToServer<'a> {
        let (newest, present) = (self.prediction.own.tick, self.when(now).present);
        self.sent.truncate(REMEMBERED - 1);
        self.sent.push_front((newest, now));
        packed.clear();
        let count = (COPIES * interval(self.netcode.command_rate) as usize).min(90);
        commands::write(packed, self.prediction.commands().take(count));
        let lag = Span::new(present - self.picture.ships.shown(now, present, None));
        ToServer::Commands(self.epoch, Commands { newest, lag, checksum: self.prediction.checksum(), packed })
    }

    /// Takes in part of a snapshot, which was a message of `size` bytes.
    pub(super) fn hear(
        &mut self,
        now: Time,
        (epoch, tick, news): (Epoch, Tick, News<'_>),
        size: usize,
        journal: &mut Journal,
    ) {
        if epoch != self.epoch {
            return;
        }
        let (when, me) = (self.when(now), self.prediction.own.ship.player);
        match news {
            News::Status { life, health, arrival } if tick > self.newest_status => {
                self.newest_status = tick;
                self.picture.ships.snapshot_arrived(now, tick);
                self.prediction.set_health(life, f32::from(health) / 256.0);
                arrival.inspect(|&arrival| self.pace(now, arrival));
            }
            News::Correction(ship) if ship.is_valid() && ship.player == me => {
                self.prediction.correct(tick, ship, &self.picture.arena.rules);
                self.picture.follow(when, self.prediction.own.ship.body.position);
            }
            News::Ships(anchor, run) => {
                let entries = wire::each::<Entry>(run).filter(|entry| entry.player != me);
                let (ships, moving) = entries.fold((0, 0), |(ships, moving), entry| {
                    (ships + 1, moving + usize::from(self.picture.ships.update(now, tick, anchor, &entry)))
                });
                journal.count_updates(size, ships, moving);
            }
            News::Notices(run) => {
                wire::each::<Notice>(run).for_each(|notice| self.picture.notice(when, notice))
            }
            News::Points(run) => {
                for (point, state) in wire::each::<(PointId, PointState)>(run) {
                    self.picture.report(when.present, tick, point, state);
                }
            }
            News::Standings(standings) => _ = self.picture.score(when.present, standings),
            News::Status { .. } | News::Correction(_) => {}
        }
    }

    pub(super) fn view(&self, now: Time, detail: Detail, view: &mut View) {
        let when = self.when(now);
        self.picture.fill(when, self.prediction.view(when.present, &self.picture.arena.rules), detail, view);
    }

    /// Steers the clock so that commands arrive just in time. A datagram leaves when the clock reads one tick
    /// less than its newest, which is the margin. The report does not depend on how the clock was set when the
    /// datagram left, so there is no feedback to oscillate.
    fn pace(&mut self, now: Time, arrival: Arrival) {
        self.lead = arrival.early.parts();
        if let Some(&(newest, left)) = self.sent.iter().find(|(tick, _)| tick.0 as u8 == arrival.datagram) {
            let needed = self.needed.add(now, Moment::from(newest) + -arrival.early.parts() - local(left));
            self.clock.aim(now, needed);
        }
    }

    fn when(&self, now: Time) -> When {
        When { now, present: self.prediction.own.present(self.clock.read(now)) }
    }
}
