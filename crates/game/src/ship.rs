//! A ship's whole state, and one tick of its life.

use beltfire_world::belt::{Belt, PointKind, Surroundings};
use beltfire_world::{Draw, Position};
use serde::{Deserialize, Serialize};

use crate::belt::spawn_site;
use crate::{Body, Command, Launch, Life, PlayerId, Rules, TICK_SECONDS, Tick};

/// A ship can touch an asteroid at this speed unharmed; each m/s beyond it costs `CRASH_DAMAGE`.
const SAFE_SPEED: f32 = 15.0;
const CRASH_DAMAGE: f32 = 0.22;
/// The share of damage that gets through inside a regenerator.
const SHELTERED: f32 = 0.2;

/// What damage did to a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// Nothing: the ship is invulnerable.
    None,
    /// It lost health.
    Hurt,
    /// It has none left, and its authority must respawn it.
    Killed,
}

/// Everything that the rules know of one player's ship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ship {
    /// Whose it is.
    pub player: PlayerId,
    /// Which of the player's ships it is.
    pub life: Life,
    /// Its motion.
    pub body: Body,
    /// 100 is full at level 0.
    pub health: f32,
    /// 100 is full at level 0.
    pub energy: f32,
    /// The team's level when the ship spawned.
    pub level: u8,
    /// Whether the last command boosted.
    pub boosting: bool,
    /// The tick from which it takes commands. Before it, the pilot watches the wreck.
    pub released: Tick,
    /// Where the player's last ship blew up.
    pub wreck: Option<Position>,
    reloaded: Tick,
}

impl Ship {
    /// A player's first ship, at its squad's site.
    pub fn spawn(player: PlayerId, life: Life, tick: Tick, level: u8, rules: &Rules, belt: &Belt) -> Self {
        let full = 100.0 * Self::factor(level);
        let body = spawn_site(player, life, rules, belt);
        Self {
            player,
            life,
            body,
            health: full,
            energy: full,
            level,
            boosting: false,
            released: tick,
            wreck: None,
            reloaded: tick,
        }
    }

    /// Replaces a destroyed ship at once. The new one waits at its site while the pilot watches the explosion.
    pub fn respawn(&mut self, tick: Tick, level: u8, rules: &Rules, belt: &Belt) {
        let released = tick + Tick::count(rules.death_camera);
        *self = Self {
            wreck: Some(self.body.position),
            ..Self::spawn(self.player, self.life.next(), released, level, rules, belt)
        };
    }

    /// What a level multiplies health, energy and boost speed by.
    pub fn factor(level: u8) -> f32 {
        1.0 + 0.05 * f32::from(level.min(10))
    }

    /// Its health, and its energy, when whole.
    pub fn full(&self) -> f32 {
        100.0 * Self::factor(self.level)
    }

    /// Whether damage passes it by at this tick.
    #[inline]
    pub fn is_invulnerable(&self, tick: Tick, rules: &Rules) -> bool {
        tick - self.released < Tick::count(rules.spawn_shield)
    }

    /// Runs one tick, and gives the shot if one was fired. A crash may leave the ship with no health.
    pub fn step(
        &mut self,
        tick: Tick,
        command: &Command,
        rules: &Rules,
        around: &mut Surroundings,
    ) -> Option<Launch> {
        around.follow(self.body.position);
        if tick < self.released {
            return None;
        }
        self.boosting = command.boost;
        let crash = self.body.step(command, rules.boost_speed * Self::factor(self.level), rules, around);
        if crash > SAFE_SPEED {
            self.damage((crash - SAFE_SPEED) * CRASH_DAMAGE, tick, rules, around);
        }
        self.heal(rules, around);
        self.recharge(rules);
        self.fire(tick, command, rules, around)
    }

    /// Takes health away.
    pub fn damage(&mut self, amount: f32, tick: Tick, rules: &Rules, around: &Surroundings) -> Harm {
        if self.is_invulnerable(tick, rules) {
            return Harm::None;
        }
        self.health -= if self.is_sheltered(around) { amount * SHELTERED } else { amount };
        if self.is_destroyed() { Harm::Killed } else { Harm::Hurt }
    }

    /// Whether its health is gone.
    pub fn is_destroyed(&self) -> bool {
        self.health <= 0.0
    }

    /// Whether it is inside a regenerator.
    pub fn is_sheltered(&self, around: &Surroundings) -> bool {
        around.point_at(self.body.position).is_some_and(|point| point.kind() == PointKind::Regenerator)
    }

    /// A digest of all that a client predicts, which is everything but health.
    pub fn checksum(&self) -> u16 {
        let Body { position, velocity, attitude, spin, bank } = self.body;
        let floats =
            [velocity.extend(bank), spin.extend(self.energy), attitude.into()].map(|four| four.to_array());
        let words = (floats.into_iter().flatten().map(|float| u64::from(float.to_bits())))
            .chain(position.units().map(|units| units as u64))
            .chain([
                self.released.0 as u64,
                self.reloaded.0 as u64,
                u64::from(self.life.0),
                u64::from(self.level),
            ]);
        let folded =
            words.fold(0u64, |sum, word| (sum.rotate_left(23) ^ word).wrapping_mul(0x2545_f491_4f6c_dd1d));
        Draw::new(&[folded]).bits() as u16
    }

    /// Whether the rules could have made this. A ship from the network is used only if so.
    pub fn is_valid(&self) -> bool {
        self.body.is_valid()
            && [self.health, self.energy].iter().all(|amount| (0.0..=self.full()).contains(amount))
    }

    fn heal(&mut self, rules: &Rules, around: &Surroundings) {
        if self.health < self.full() && !self.is_destroyed() && self.is_sheltered(around) {
            self.health = (self.health + rules.healing * TICK_SECONDS).min(self.full());
        }
    }

    fn recharge(&mut self, rules: &Rules) {
        if !self.boosting {
            self.energy = (self.energy + rules.recharge * TICK_SECONDS).min(self.full());
        }
    }

    fn fire(
        &mut self,
        tick: Tick,
        command: &Command,
        rules: &Rules,
        around: &Surroundings,
    ) -> Option<Launch> {
        if !command.fire || tick < self.reloaded || self.energy < rules.shot_energy {
            return None;
        }
        self.energy -= rules.shot_energy;
        self.reloaded = tick + Tick::count(1.0 / rules.fire_rate);
        Some(Launch::new(self.player, tick, &self.body, command.aim, rules, around))
    }
}
