//! A client's stay in one zone: its clock, its predicted ship and its picture of the rest.

use std::sync::Arc;
use std::time::Duration;

use beltfire_game::belt::Cast;
use beltfire_game::belt::PointState;
use beltfire_game::cavern::Bout;
use beltfire_game::planets::Look;
use beltfire_game::view::{Event, Speaker};
use beltfire_game::{Command, Moment, Name, PlayerId, Scope, Signal, Tick, View, Words};
use beltfire_net::{Forecast, Time};
use beltfire_world::World;
use beltfire_world::belt::{Belt, PointId};
use beltfire_world::cavern::Cavern;
use beltfire_world::planet::Planet;

use super::commands;
use super::pace::Pace;
use super::prediction::Prediction;
use super::protocol::{Commands, Epoch, News, Span, ToServer, Welcome};
use super::snapshot::{Baselines, Brief};
use super::universe::Gazette;
use crate::clock::local;
use crate::netcode::{interval, is_due};
use crate::picture::{Picture, TIDY_RATE, When};
use crate::state::Entry;
use crate::whereabouts::Whereabouts;
use crate::{Arena, Detail, Fact, Journal, Smoothing, Vitals, wire};

/// Each command goes out in this many datagrams.
const COPIES: usize = 4;
/// A correction is of no use once a snapshot has come that is so many ticks newer, since the server repeats it.
const OVERTAKEN: i64 = 30;

#[derive(Debug)]
pub(super) struct Session {
    pub(super) picture: Picture,
    pub(super) epoch: Epoch,
    command_rate: u8,
    prediction: Prediction,
    pace: Pace,
    baselines: Baselines,
    newest_status: Tick,
    /// By how many ticks the server takes this client to be ahead of it.
    lead: u8,
}

impl Session {
    /// Starts from the answer to a hello that left at `asked`, or else on the clocks of the session `before`. A
    /// welcome that the rules could not have made gives none. If `known` is the zone's belt, its cells are shared.
    pub(super) fn new(
        now: Time,
        (asked, before): (Option<Time>, Option<&Self>),
        welcome: Welcome,
        (known, cast): (Option<&Belt>, Option<Arc<Cast>>),
        smoothing: Smoothing,
    ) -> Option<Self> {
        let Welcome {
            epoch,
            zone,
            name,
            rules,
            command_rate,
            seed,
            cavern,
            planet,
            standings,
            at,
            waited,
            ship,
        } = welcome;
        let (world, bout): (World, _) = match (cavern, planet) {
            (Some((side, bout)), _) => (Cavern::new(seed, side).into(), bout),
            (_, Some(id)) => (Planet::new(seed, id).into(), None),
            _ => {
                let belt = Belt::new(seed, standings.total);
                (known.filter(|&known| *known == belt).cloned().unwrap_or(belt).into(), None)
            }
        };
        let is_fitting = rules.cavern.is_some() == world.cavern().is_some()
            && rules.planets.is_some() == world.planet().is_some()
            && bout.iter().all(Bout::is_valid);
        if !is_fitting || !rules.is_valid() || !ship.is_valid(&rules) {
            return None;
        }
        let arena = Arena { cast, ..Arena::new(rules, world) };
        let gap = (interval(command_rate) - 1) * Moment::PER_TICK;
        let pace = match asked {
            Some(asked) => Pace::new(now, at + (gap - waited.parts()) - local(asked)),
            None => before?.pace.clone(),
        };
        let mut session = Self {
            epoch,
            command_rate,
            prediction: Prediction::new(ship, at.tick(), &arena),
            picture: Picture::new(arena, zone, standings, smoothing),
            pace,
            baselines: Baselines::default(),
            newest_status: at.tick(),
            lead: 0,
        };
        // The server runs the ticks until the first commands reach it with the controls at rest.
        while session.prediction.is_due(session.pace.clock.read(now)) {
            session.prediction.step(
                Command::default(),
                &session.picture.arena.rules,
                session.pace.delay(now),
            );
        }
        if let Some(before) = before {
            session.picture.succeed(&before.picture, session.when(now).present - before.when(now).present);
            session.prediction.corrections = before.prediction.corrections;
        }
        session.picture.company.name(ship.player, name);
        session.picture.bout = bout.map(Arc::new);
        session.picture.briefing.join(session.picture.arena.rules.squad_of(ship.player).number);
        session.picture.ships.snapshot_arrived(now, at.tick(), session.pace.screen());
        session.picture.follow(session.when(now), ship.body.position);
        Some(session)
    }

    pub(super) fn tell(&mut self, now: Time, event: Event) {
        self.picture.tell(self.when(now).present, event);
    }

    /// Shows a signal: another member's, or with `None` the pilot's own.
    pub(super) fn signal(&mut self, now: Time, from: Option<PlayerId>, signal: Signal) {
        let present = self.when(now).present;
        match from {
            Some(from) => self.picture.signalled(present, from, signal),
            None => self.picture.briefing.mark(present, self.prediction.own.ship.player, signal),
        }
    }

    pub(super) fn overhear(&mut self, now: Time, speaker: Option<Speaker>, scope: Scope, words: Words) {
        let present = self.when(now).present;
        self.picture.company.hear(present, speaker, scope, words);
    }

    pub(super) fn learn_name(&mut self, epoch: Epoch, player: PlayerId, name: Option<Name>) {
        (epoch == self.epoch).then(|| self.picture.company.name(player, name));
    }

    pub(super) fn learn_look(&mut self, epoch: Epoch, player: PlayerId, look: Look) {
        (epoch == self.epoch).then(|| self.picture.company.dress(player, look));
    }

    /// Has its walker bump into the buildings that the client knows of.
    pub(super) fn furnish(&mut self, gazette: &Gazette) {
        gazette
            .buildings(&self.picture.arena.world)
            .into_iter()
            .for_each(|all| self.prediction.own.around.furnish(all));
    }

    pub(super) fn learn_bout(&mut self, epoch: Epoch, bout: Bout) {
        if let Some(held) = self.picture.bout.as_mut().filter(|_| epoch == self.epoch && bout.is_valid()) {
            *held = Arc::new(bout);
        }
    }

    pub(super) fn measure(&self, now: Time, vitals: &mut Vitals) {
        vitals.buffer = self.picture.ships.buffer(now, self.when(now).present);
        vitals.lead = self.pace.early as f32 / Moment::PER_SECOND as f32;
        vitals.corrections = self.prediction.corrections;
    }

    /// Runs the ticks that are due, and says whether commands should now be sent.
    pub(super) fn advance(&mut self, now: Time, command: Command, journal: &mut Journal) -> bool {
        let (clock, delay, mut must_send) = (self.pace.clock.read(now), self.pace.delay(now), false);
        while self.prediction.is_due(clock) {
            if self.picture.bout.is_some() {
                let knock = self.picture.knock(self.when(now), &self.prediction.own);
                self.prediction.knock(knock, &self.picture.arena.rules);
            }
            if let Some(mut launch) = self.prediction.step(command, &self.picture.arena.rules, delay) {
                self.picture.fired(When { now, present: clock + -delay }, &mut launch);
                journal.note(now, Fact::Fired(launch));
            }
            let own = &self.prediction.own;
            must_send |= is_due(own.tick, self.command_rate);
            if is_due(own.tick, TIDY_RATE) {
                self.picture.follow(self.when(now), own.ship.body.position);
            }
        }
        must_send
    }

    /// Asks for what is behind its own fields, for a snapshot or for a tick.
    pub(super) fn prefetch(&self, forecast: Forecast) {
        match (forecast.step, forecast.link) {
            (0, None) => self.prediction.prefetch(),
            (0, Some(_)) => self.baselines.prefetch(0),
            (1, Some(_)) => {
                self.baselines.prefetch(1);
                self.picture.prefetch();
            }
            _ => {}
        }
    }

    pub(super) fn next_wake(&self, now: Time) -> Time {
        self.pace.clock.when(now, self.prediction.own.tick)
    }

    /// The message with the latest commands, which are packed into `packed`.
    pub(super) fn commands<'a>(&mut self, now: Time, packed: &'a mut Vec<u8>) -> ToServer<'a> {
        let (newest, present, ships) =
            (self.prediction.own.tick, self.when(now).present, &self.picture.ships);
        self.pace.sending(now, newest);
        packed.clear();
        commands::write(packed, self.prediction.commands().take(self.repeated()), &self.picture.arena.rules);
        let commands = Commands {
            newest,
            lag: Span::new(present - ships.shown(now, present, None)),
            extrapolates: ships.is_extrapolating(),
            lacks_baseline: self.baselines.is_lost,
            checksum: self.prediction.checksum(),
            packed,
        };
        ToServer::Commands(self.epoch, commands)
    }

    /// Takes in part of a snapshot, which was a message of `size` bytes on a link with that round trip.
    pub(super) fn hear(
        &mut self,
        now: Time,
        (epoch, tick, news): (Epoch, Tick, News<'_>),
        (size, rtt): (usize, Option<Duration>),
        journal: &mut Journal,
    ) {
        if epoch != self.epoch {
            return;
        }
        let (when, me) = (self.when(now), self.prediction.own.ship.player);
        match news {
            News::Status(status) if tick > self.newest_status => {
                (self.newest_status, self.lead) = (tick, status.lead);
                self.pace.follow(now, tick, &status, rtt);
                self.picture.ships.snapshot_arrived(now, tick, self.pace.screen());
                self.prediction.set_health(status.life, f32::from(status.health) / 64.0);
                self.prediction.settle(tick + -OVERTAKEN, self.repeated());
            }
            News::Correction(ship) if ship.is_valid(&self.picture.arena.rules) && ship.player == me => {
                self.prediction.correct(tick, ship, &self.picture.arena.rules);
                self.picture.follow(when, self.prediction.own.ship.body.position);
            }
            News::Ships(anchor, count, run) => {
                let (mut ships, mut moving, mut states) = (0, 0, self.picture.ships.run(when, tick, anchor));
                self.baselines.read(tick, (count, run), |player, sample, is_firing| {
                    if player == me {
                        return;
                    }
                    let entry = Entry { player, life: sample.life, packed: sample.packed };
                    let ahead = sample.lead.wrapping_sub(self.lead) as i8;
                    self.picture.ships.update(&mut states, &entry, ahead);
                    (ships, moving) = (ships + 1, moving + usize::from(entry.packed.is_moving()));
                    if is_firing && self.picture.arena.rules.planets.is_none() {
                        self.picture.suggest_fire(when, tick, anchor, &entry);
                    }
                });
                journal.count_updates(size, ships, moving);
            }
            News::Notices(anchor, run) => {
                let weapons = self.picture.arena.rules.weapons();
                wire::each::<Brief>(run)
                    .for_each(|brief| self.picture.notice(when, brief.notice(tick, anchor, weapons)));
            }
            News::Points(run) => {
                for (point, state) in wire::each::<(PointId, PointState)>(run) {
                    self.picture.report(when.present, tick, point, state);
                }
            }
            News::Standings(standings) => _ = self.picture.score(when.present, standings),
            News::Party(number, run) => {
                self.picture.briefing.join(number);
                wire::each::<Whereabouts>(run)
                    .for_each(|mate| self.picture.briefing.meet(when.present, mate.mate()));
            }
            News::Chart(run) if tick >= self.picture.standings.started => {
                wire::each(run)
                    .for_each(|(point, state)| self.picture.briefing.chart(when.present, point, state));
            }
            News::Chart(_) | News::Status(_) | News::Correction(_) => {}
        }
    }

    pub(super) fn view(&self, now: Time, detail: Detail, view: &mut View) {
        let when = self.when(now);
        self.picture.fill(when, self.prediction.view(when.present, &self.picture.arena.rules), detail, view);
        view.delay = self.pace.delay(now) as f32 / Moment::PER_SECOND as f32;
    }

    /// How many commands a datagram holds.
    fn repeated(&self) -> usize {
        (COPIES * interval(self.command_rate) as usize).min(90)
    }

    fn when(&self, now: Time) -> When {
        When { now, present: self.prediction.own.present(self.pace.clock.read(now) + -self.pace.delay(now)) }
    }
}
