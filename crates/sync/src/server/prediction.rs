//! A client's own ship: stepped ahead of the server, and put right when the server disagrees.

use std::collections::VecDeque;

use beltfire_game::view::OwnShip;
use beltfire_game::{Command, Launch, Life, Moment, Rules, Ship, Tick};
use beltfire_net::Forecast;
use glam::{Quat, Vec3};

use crate::Arena;
use crate::picture::Own;

/// The ticks that can be replayed, which bounds the round trip at about four seconds.
const HISTORY: usize = 256;
/// What is left of a visible error after each tick: half is gone in 70 ms.
const FADE: f32 = 0.85;
/// A larger error, in metres, is not worth hiding.
const MAX_BLEND: f32 = 60.0;

#[derive(Debug)]
pub(super) struct Prediction {
    pub(super) own: Own,
    /// Each tick's command and the checksum after it, newest first.
    history: VecDeque<(Command, u16)>,
    /// What other ships have done to its velocity in those ticks, each before that tick, oldest first.
    knocks: VecDeque<(Tick, Vec3)>,
    /// The server's word on this tick, and on any before, has been taken or is no longer wanted.
    corrected: Tick,
    /// From the predicted ship to the one that is shown.
    error: (Vec3, Quat),
    /// The server's last word on the health of a life.
    health: (Life, f32),
    /// Under a shared delay: the ship as of the ticks before the newest, latest first, which is what the pilot sees.
    delayed: VecDeque<OwnShip>,
    /// How often a living ship was not as predicted.
    pub(super) corrections: u64,
}

impl Prediction {
    pub(super) fn new(ship: Ship, tick: Tick, arena: &Arena) -> Self {
        let (own, history) = (Own::new(ship, tick, arena), VecDeque::new());
        Self {
            own,
            history,
            knocks: VecDeque::new(),
            corrected: tick,
            error: Default::default(),
            health: (ship.life, ship.health),
            delayed: VecDeque::new(),
            corrections: 0,
        }
    }

    /// Whether another step is due. Ticks that are skipped after a stall count as idle, as on the server.
    pub(super) fn is_due(&mut self, clock: Moment) -> bool {
        let before = self.own.tick;
        let is_due = self.own.is_due(clock);
        (0..(self.own.tick - before).min(HISTORY as i64)).for_each(|_| self.remember(Command::default()));
        is_due
    }

    /// Bounces the ship off others, before the next tick.
    pub(super) fn knock(&mut self, change: Vec3, rules: &Rules) {
        if change != Vec3::ZERO {
            self.knocks.retain(|&(tick, _)| self.own.tick - tick < HISTORY as i64);
            self.knocks.push_back((self.own.tick + 1, change));
            self.own.ship.knock(change, rules);
        }
    }

    /// Runs a tick. The pilot sees its ship `delay` parts of a tick late.
    pub(super) fn step(&mut self, command: Command, rules: &Rules, delay: i64) -> Option<Launch> {
        if delay > 0 || !self.delayed.is_empty() {
            self.delayed.push_front(self.predicted(self.own.tick.into(), rules));
            self.delayed.truncate(if delay > 0 { (delay / Moment::PER_TICK) as usize + 3 } else { 0 });
        }
        let launch = self.own.step(&command, rules);
        self.remember(command);
        if self.error.0 != Vec3::ZERO || self.error.1 != Quat::IDENTITY {
            let (offset, turn) = (self.error.0 * FADE, Quat::IDENTITY.lerp(self.error.1, FADE));
            let is_gone = offset.length_squared() < 1e-6 && turn.xyz().length_squared() < 1e-10;
            self.error = if is_gone { Default::default() } else { (offset, turn) };
        }
        launch
    }

    pub(super) fn prefetch(&self) {
        [0, 4, 7].into_iter().filter_map(|age| self.history.get(age)).for_each(Forecast::fetch);
        Forecast::fetch(self.own.around.working_set());
    }

    /// The latest commands, newest first.
    pub(super) fn commands(&self) -> impl Iterator<Item = Command> {
        self.history.iter().map(|&(command, _)| command)
    }

    pub(super) fn checksum(&self) -> u16 {
        self.history.front().map_or(0, |&(_, checksum)| checksum)
    }

    /// Takes no correction as of `tick` or earlier from now on, and forgets those ticks, but for the `least` newest.
    pub(super) fn settle(&mut self, tick: Tick, least: usize) {
        self.corrected = self.corrected.max(tick);
        self.history.truncate(usize::try_from(self.own.tick - tick).unwrap_or(0).max(least));
    }

    pub(super) fn set_health(&mut self, life: Life, health: f32) {
        self.health = (life, health);
    }

    /// Takes the server's ship as of `tick` and replays the commands since, unless it is what was predicted.
    pub(super) fn correct(&mut self, tick: Tick, ship: Ship, rules: &Rules) {
        if tick <= self.corrected {
            return;
        }
        self.corrected = tick;
        let (was, age) = (self.own.ship, usize::try_from(self.own.tick - tick).unwrap_or(0));
        if self.own.tick >= tick && self.history.get(age).is_some_and(|&(_, sum)| sum == ship.checksum()) {
            return;
        }
        if self.own.tick < tick {
            self.history.clear();
        }
        let replayed = age.min(self.history.len());
        self.own.tick = self.own.tick.max(tick) + -(replayed as i64);
        self.own.place(ship);
        for (command, checksum) in self.history.range_mut(..replayed).rev() {
            let knock = self.knocks.iter().find(|&&(tick, _)| tick == self.own.tick + 1);
            knock.into_iter().for_each(|&(_, change)| self.own.ship.knock(change, rules));
            self.own.step(command, rules);
            *checksum = self.own.ship.checksum();
        }
        let now = &self.own.ship;
        let offset = self.error.0 + (was.body.position - now.body.position);
        let turn = (self.error.1 * was.body.attitude * now.body.attitude.conjugate()).normalize();
        self.corrections += u64::from(was.life == now.life);
        self.delayed.retain(|shown| shown.life == now.life);
        let can_blend = was.life == now.life && offset.length() < MAX_BLEND;
        self.error = if can_blend { (offset, turn) } else { Default::default() };
    }

    pub(super) fn view(&self, present: Moment, rules: &Rules) -> OwnShip {
        let ago = usize::try_from(self.own.tick - present.tick() - 1).unwrap_or(0);
        let mut own = match self.delayed.len().checked_sub(1).filter(|_| ago > 0) {
            Some(oldest) => {
                let [from, to] = [ago, ago - 1].map(|index| self.delayed[index.min(oldest)]);
                let mut own = to;
                own.body = from.body.toward(&to.body, present.fraction());
                own
            }
            None => self.predicted(present, rules),
        };
        own.health = if self.health.0 == own.life { self.health.1.min(own.full) } else { own.full };
        own
    }

    fn predicted(&self, present: Moment, rules: &Rules) -> OwnShip {
        let mut own = self.own.view(present, rules);
        // Part of the way to what is left after the next step, so that the error fades smoothly.
        let share =
            1.0 + (FADE - 1.0) * (1.0 - Moment::from(self.own.tick).seconds_since(present) * 60.0).max(0.0);
        if self.error.0 != Vec3::ZERO || self.error.1 != Quat::IDENTITY {
            own.body.position += self.error.0 * share;
            own.body.attitude = Quat::IDENTITY.lerp(self.error.1, share) * own.body.attitude;
        }
        own
    }

    fn remember(&mut self, command: Command) {
        self.history.truncate(HISTORY - 1);
        self.history.push_front((command, self.own.ship.checksum()));
    }
}
