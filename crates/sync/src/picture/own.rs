//! The pilot's own ship, stepped a tick ahead of the clock so that any instant lies between two states.

use std::sync::Arc;

use beltfire_game::belt::Script;
use beltfire_game::view::{OwnShip, Wreck};
use beltfire_game::{Body, Command, Launch, Moment, Rules, Ship, Tick};
use beltfire_world::Vicinity;

use crate::Arena;

/// After a longer stall, the missed ticks are skipped, so that play resumes with no fast-forward.
pub(crate) const MAX_CATCH_UP: i64 = 30;

#[derive(Debug)]
pub(crate) struct Own {
    pub(crate) ship: Ship,
    /// The tick that `ship` is the state after.
    pub(crate) tick: Tick,
    /// The body one tick earlier.
    pub(crate) before: Body,
    pub(crate) around: Vicinity,
    pub(crate) script: Option<Arc<Script>>,
}

impl Own {
    pub(crate) fn new(mut ship: Ship, tick: Tick, arena: &Arena) -> Self {
        let script = arena.script(ship.player, tick).cloned();
        script.iter().for_each(|script| ship.take_cue(script, tick, &arena.rules));
        Self { ship, tick, before: ship.body, around: Vicinity::new(&arena.world), script }
    }

    /// Replaces the ship, as at a respawn.
    pub(crate) fn place(&mut self, ship: Ship) {
        (self.ship, self.before) = (ship, ship.body);
    }

    /// Whether the clock has reached the newest state, so that another step is due.
    pub(crate) fn is_due(&mut self, clock: Moment) -> bool {
        if clock.tick() - self.tick > MAX_CATCH_UP {
            self.tick = clock.tick();
        }
        self.tick <= clock.tick()
    }

    pub(crate) fn step(&mut self, command: &Command, rules: &Rules) -> Option<Launch> {
        (self.tick, self.before) = (self.tick + 1, self.ship.body);
        let Some(script) = self.script.as_ref().filter(|script| script.governs(self.tick)) else {
            return self.ship.step(self.tick, command, rules, &mut self.around);
        };
        let life = self.ship.life;
        let launch = self.ship.act(script, self.tick, rules, &mut self.around);
        if self.ship.life != life {
            self.before = self.ship.body;
        }
        launch
    }

    /// The pilot's present: the clock, as far as the ship has been stepped.
    pub(crate) fn present(&self, clock: Moment) -> Moment {
        clock.min(self.tick.into())
    }

    pub(crate) fn view(&self, present: Moment, rules: &Rules) -> OwnShip {
        let ship = &self.ship;
        let fraction = (present - Moment::from(self.tick + -1)) as f32 / Moment::PER_TICK as f32;
        let seconds_left = -present.seconds_since(ship.released);
        let mut own = OwnShip::default();
        (own.player, own.team, own.life) = (ship.player, rules.team_of(ship.player), ship.life);
        own.body = self.before.toward(&ship.body, fraction.clamp(0.0, 1.0));
        (own.health, own.energy, own.full) = (ship.health, ship.energy, ship.full(rules));
        (own.full_energy, own.gun, own.level) = (ship.full_energy(), ship.gun(rules), ship.level);
        (own.outfit, own.next_outfit, own.respawn_at) = (ship.outfit, ship.next_outfit, ship.respawn_at);
        (own.marks, own.perks, own.weapon) = (ship.marks(), ship.perks, ship.weapon(rules));
        own.reload = (-present.seconds_since(ship.reloaded())).max(0.0);
        own.teleport_wait = (-present.seconds_since(ship.teleports_from)).max(0.0);
        (own.boosting, own.invulnerable) = (ship.boosting, ship.is_invulnerable(self.tick, rules));
        own.wreck =
            ship.wreck.filter(|_| seconds_left > 0.0).map(|position| Wreck { position, seconds_left });
        own
    }
}
