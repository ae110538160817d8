//! A ship's whole state, and one tick of its life.

use beltfire_world::belt::{Belt, PointId, PointKind};
use beltfire_world::{Draw, Position, Vicinity};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::belt::spawn_site;
use crate::flight::Handling;
use crate::{
    Body, Command, Gun, Launch, Life, Moment, Outfit, Perks, PlayerId, Purse, Rules, Spread, TICK_SECONDS,
    Tick, Upgrade, Ware, Weapon,
};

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

/// Everything that the rules know of one player's ship, or on a planet of a walker.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ship {
    /// Whose it is.
    pub player: PlayerId,
    /// Which of the player's ships it is. Being moved to another place changes it too.
    pub life: Life,
    /// Its motion.
    pub body: Body,
    /// 100 is full for a fighter at level 0. In a cavern these are hit points.
    pub health: f32,
    /// 100 is full for a fighter at level 0.
    pub energy: f32,
    /// The team's level when the ship spawned.
    pub level: u8,
    /// Whether the last command boosted.
    pub boosting: bool,
    /// The tick from which it takes commands. Before it, the pilot watches the wreck.
    pub released: Tick,
    /// Where the player's last ship blew up.
    pub wreck: Option<Position>,
    /// What it has.
    pub outfit: Outfit,
    /// What the player's next ship gets.
    pub next_outfit: Outfit,
    /// The wares that it has.
    pub perks: Perks,
    /// Where the player's ships start, while that point is open; `None` for the base.
    pub respawn_at: Option<PointId>,
    /// The tick from which it may teleport.
    pub teleports_from: Tick,
    /// The point that it was last put at.
    pub(crate) berth: Option<PointId>,
    /// When it is released if the pilot does not hold it.
    pub(crate) ready: Tick,
    /// They follow from the level, the outfit and the perks.
    marks: Spread,
    pub(crate) reloaded: Moment,
    /// Whether a script has it.
    #[serde(skip)]
    pub(crate) is_on_cue: bool,
}

impl Ship {
    /// A player's first ship, at its squad's site.
    pub fn spawn(player: PlayerId, life: Life, tick: Tick, level: u8, rules: &Rules, belt: &Belt) -> Self {
        Self::new(player, life, spawn_site(player, life, rules, belt), tick, level, rules)
    }

    /// A ship with that body, which takes commands from `tick` on.
    pub fn new(player: PlayerId, life: Life, body: Body, tick: Tick, level: u8, rules: &Rules) -> Self {
        let (outfit, perks) = (Outfit::default(), Perks::default());
        let mut ship = Self {
            player,
            life,
            body,
            health: base_health(outfit, rules),
            energy: 100.0,
            level: if rules.upgrades { level } else { 0 },
            boosting: false,
            released: tick,
            wreck: None,
            outfit,
            next_outfit: outfit,
            perks,
            respawn_at: None,
            teleports_from: Tick(0),
            berth: None,
            ready: tick,
            marks: Spread::NONE,
            reloaded: tick.into(),
            is_on_cue: false,
        };
        ship.refit(outfit, perks, rules);
        ship
    }

    /// Replaces it with the player's next ship, at the base. The pilot's choices and timed wares carry over.
    pub fn renew(&mut self, released: Tick, level: u8, rules: &Rules, belt: &Belt) {
        self.succeed(spawn_site(self.player, self.life.next(), rules, belt), released, level, rules);
    }

    pub(crate) fn succeed(&mut self, body: Body, released: Tick, level: u8, rules: &Rules) {
        let Self { player, life, next_outfit, perks, respawn_at, .. } = *self;
        *self =
            Self { next_outfit, respawn_at, ..Self::new(player, life.next(), body, released, level, rules) };
        self.refit(next_outfit, perks.lasting(), rules);
    }

    /// Changes what it has. It keeps the same shares of its health and its energy.
    pub(crate) fn refit(&mut self, outfit: Outfit, perks: Perks, rules: &Rules) {
        let (health, energy) = (self.health / self.full(rules), self.energy / self.full_energy());
        (self.outfit, self.perks) = (outfit, perks);
        self.marks = perks.add_to(outfit.spread.marks(self.level));
        (self.health, self.energy) = (health * self.full(rules), energy * self.full_energy());
    }

    /// Gives it a ware that has been paid for.
    pub fn grant(&mut self, ware: Ware, rules: &Rules) {
        self.refit(self.outfit, self.perks.with(ware), rules);
    }

    /// Gives it the timed wares that its pilot's purse has, and takes away the others. Only a belt allows any.
    pub fn follow(&mut self, purse: &Purse, rules: &Rules) {
        let perks = self.perks.timed_by(purse);
        if perks != self.perks && rules.is_belt() {
            self.refit(self.outfit, perks, rules);
        }
    }

    /// Its marks in each upgrade.
    pub fn marks(&self) -> Spread {
        self.marks
    }

    /// Its health when whole.
    #[inline]
    pub fn full(&self, rules: &Rules) -> f32 {
        base_health(self.outfit, rules) * self.marks.factor(Upgrade::Health)
    }

    /// Its energy when whole.
    #[inline]
    pub fn full_energy(&self) -> f32 {
        100.0 * self.outfit.class.hull().energy * self.marks.factor(Upgrade::Energy)
    }

    /// The numbers of its first trigger's weapon, upgrades included.
    pub fn gun(&self, rules: &Rules) -> Gun {
        self.upgraded(self.weapon(rules), rules)
    }

    /// When its guns can fire again. Its weapons share the wait.
    pub fn reloaded(&self) -> Moment {
        self.reloaded
    }

    /// Changes its velocity, as another ship does by a [rebound](Body::rebound). It is never made faster than it can fly.
    pub fn knock(&mut self, change: Vec3, rules: &Rules) {
        if change != Vec3::ZERO {
            self.body.velocity =
                (self.body.velocity + change).clamp_length_max(self.handling(rules).cruise_speed);
        }
    }

    /// Its first trigger's weapon.
    pub fn weapon(&self, rules: &Rules) -> Weapon {
        if rules.cavern.is_some() { Weapon::Ricochet } else { self.outfit.weapon }
    }

    /// A faster gun uses no more energy in a second.
    fn upgraded(&self, weapon: Weapon, rules: &Rules) -> Gun {
        let (gun, faster) = (weapon.gun(rules), self.marks.factor(Upgrade::FireRate));
        let damage = gun.damage * self.marks.factor(Upgrade::Damage);
        Gun { damage, rate: gun.rate * faster, energy: gun.energy / faster, ..gun }
    }

    /// Whether damage passes it by at this tick.
    #[inline]
    pub fn is_invulnerable(&self, tick: Tick, rules: &Rules) -> bool {
        tick - self.released < Tick::count(rules.spawn_shield)
    }

    /// Runs one tick, and gives the shot if one was fired. A crash in a belt may leave the ship with no health.
    pub fn step(
        &mut self,
        tick: Tick,
        command: &Command,
        rules: &Rules,
        around: &mut Vicinity,
    ) -> Option<Launch> {
        self.is_on_cue = false;
        around.follow(self.body.position);
        if tick < self.released {
            return None;
        }
        self.boosting = command.boost && rules.cavern.is_none();
        if let (Some(tuning), Vicinity::Planet(land)) = (&rules.planets, &mut *around) {
            self.body.walk(command, tuning, land);
        } else {
            let crash = self.body.step(command, self.handling(rules), rules, around);
            if crash > SAFE_SPEED && rules.cavern.is_none() {
                self.damage((crash - SAFE_SPEED) * CRASH_DAMAGE, tick, rules, around);
            }
        }
        self.heal(rules, around);
        self.recharge(rules);
        self.fire(tick, command, rules, around)
    }

    /// Takes health away.
    pub fn damage(&mut self, amount: f32, tick: Tick, rules: &Rules, around: &Vicinity) -> Harm {
        if self.is_invulnerable(tick, rules) {
            return Harm::None;
        } else if self.is_on_cue {
            return Harm::Hurt;
        }
        self.health -= if self.is_sheltered(around) { amount * SHELTERED } else { amount };
        if self.is_destroyed() { Harm::Killed } else { Harm::Hurt }
    }

    /// Whether its health is gone.
    pub fn is_destroyed(&self) -> bool {
        self.health <= 0.0
    }

    /// Whether it is inside a regenerator.
    pub fn is_sheltered(&self, around: &Vicinity) -> bool {
        around.point_at(self.body.position).is_some_and(|point| point.kind() == PointKind::Regenerator)
    }

    /// A digest of all that a client predicts, which is everything but health.
    pub fn checksum(&self) -> u16 {
        let Body { position, velocity, attitude, spin, bank } = self.body;
        let floats =
            [velocity.extend(bank), spin.extend(self.energy), attitude.into()].map(|four| four.to_array());
        let words = (floats.into_iter().flatten().map(|float| u64::from(float.to_bits())))
            .chain(position.units().map(|units| units as u64))
            .chain([self.released.0, self.reloaded.0, self.teleports_from.0].map(|time| time as u64))
            .chain([u64::from_le_bytes([self.life.0, self.level, self.perks.bits(), 0, 0, 0, 0, 0])])
            .chain([self.outfit, self.next_outfit].into_iter().flat_map(Outfit::words))
            .chain([self.respawn_at.map_or(u64::MAX, PointId::bits)]);
        let folded =
            words.fold(0u64, |sum, word| (sum.rotate_left(23) ^ word).wrapping_mul(0x2545_f491_4f6c_dd1d));
        Draw::new(&[folded]).bits() as u16
    }

    /// Whether the rules could have made this. A ship from the network is used only if so.
    pub fn is_valid(&self, rules: &Rules) -> bool {
        self.body.is_valid()
            && self.marks == self.perks.add_to(self.outfit.spread.marks(self.level))
            && (0.0..=self.full(rules)).contains(&self.health)
            && (0.0..=self.full_energy()).contains(&self.energy)
    }

    #[inline]
    pub(crate) fn handling(&self, rules: &Rules) -> Handling {
        let (hull, agility) = (self.outfit.class.hull(), self.marks.factor(Upgrade::Agility));
        Handling {
            cruise_speed: rules.cruise_speed * hull.speed * agility,
            boost_speed: rules.boost_speed * hull.speed * self.marks.factor(Upgrade::Boost),
            turn_rate: rules.turn_rate * hull.turn * agility,
        }
    }

    fn heal(&mut self, rules: &Rules, around: &Vicinity) {
        if self.health < self.full(rules) && !self.is_destroyed() {
            let own = Upgrade::HEALING * f32::from(self.marks[Upgrade::Regeneration]);
            let rate = if self.is_sheltered(around) { own + rules.healing } else { own };
            self.health = (self.health + rate * TICK_SECONDS).min(self.full(rules));
        }
    }

    fn recharge(&mut self, rules: &Rules) {
        if !self.boosting {
            let full = self.full_energy();
            self.energy = (self.energy + rules.recharge * TICK_SECONDS * (full / 100.0)).min(full);
        }
    }

    fn fire(&mut self, tick: Tick, command: &Command, rules: &Rules, around: &Vicinity) -> Option<Launch> {
        let now = Moment::from(tick);
        let weapon = match (command.fire, command.alt_fire) {
            _ if now < self.reloaded => return None,
            (true, _) => self.weapon(rules),
            (false, true) if rules.cavern.is_some() => Weapon::Corkscrew,
            _ => return None,
        };
        let gun = Some(self.upgraded(weapon, rules)).filter(|gun| gun.energy <= self.energy)?;
        self.energy -= gun.energy;
        // The part of a tick that a held trigger waited counts, so any rate is kept to on average.
        let fired = if now - self.reloaded < Moment::PER_TICK { self.reloaded } else { now };
        self.reloaded = fired + (Moment::PER_SECOND as f32 / gun.rate) as i64;
        Some(Launch::new(self, tick, (weapon, command.aim), rules, around))
    }
}

/// Health when whole, before upgrades.
#[inline]
fn base_health(outfit: Outfit, rules: &Rules) -> f32 {
    let share = if rules.planets.is_some() { 1.0 } else { outfit.class.hull().health };
    rules.cavern.as_ref().map_or(100.0 * share, |tuning| tuning.health(outfit.class))
}
