//! Which trigger to pull, and where to aim.

use beltfire_game::{Command, Gun, Skill, Weapon};
use beltfire_world::{Draw, Position};
use glam::Vec3;

use super::quarry::Quarry;
use super::{Scene, bank};
use crate::THINK_SECONDS;
use crate::skill::Tremor;

/// A bot fires at what is within about 30° of its nose.
const ON_SCREEN: f32 = 0.87;
/// It uses the corkscrew within this share of that weapon's range.
const CLOSE: f32 = 0.45;
/// A hard bot shoots round a corner at an enemy that it lost sight of up to so many seconds ago.
const BANK_FOR: f32 = 1.2;

#[derive(Debug, Default)]
pub(super) struct Guns {
    tremor: Tremor,
    /// Whether it is saving energy for a burst.
    is_resting: bool,
}

impl Guns {
    /// Works the guns, and gives the direction for the nose if there is something to aim at.
    pub(super) fn work(
        &mut self,
        command: &mut Command,
        scene: Scene<'_>,
        quarry: &Quarry,
        draw: &mut Draw,
    ) -> Option<Vec3> {
        let (own, corkscrew) = (&scene.view.own, Weapon::Corkscrew.gun(scene.rules));
        self.is_resting = own.energy < if self.is_resting { 0.6 * own.full_energy } else { corkscrew.energy };
        let is_in_sight = quarry.is_engaged(scene);
        let is_close = is_in_sight
            && !self.is_resting
            && quarry.position.within(own.body.position, CLOSE * corkscrew.range);
        let gun = if is_close { corkscrew } else { own.gun };
        // The command stands until the next thought, so it is aimed for when the gun will be ready.
        let wait = own.reload.min(THINK_SECONDS) + scene.view.delay;
        let muzzle = own.body.position + own.body.velocity * wait;
        let target = |flight: f32| quarry.after(quarry.age(scene) + wait + flight, scene);
        let direct = lead(muzzle, &gun, target);
        let shot = match direct {
            _ if !quarry.is_noticed(scene) => return None,
            lead if is_in_sight && scene.cavern.sees(muzzle, muzzle + lead) => lead,
            _ if scene.skill == Skill::Hard && quarry.age(scene) < BANK_FOR => {
                bank::shot(scene, muzzle, target).or(is_in_sight.then(|| quarry.position - muzzle))?
            }
            _ => is_in_sight.then(|| quarry.position - muzzle)?,
        };
        let toward = shot.normalize_or(own.body.forward());
        command.aim = self.tremor.aim(toward, scene.skill, draw);
        let is_worth_it = own.body.forward().dot(toward) > ON_SCREEN
            && shot.length() < gun.range
            && !quarry.is_invulnerable;
        (command.fire, command.alt_fire) = (is_worth_it && !is_close, is_worth_it && is_close);
        Some(toward)
    }
}

/// From the muzzle to where a bolt meets a target, which is at `target` of the bolt's seconds in flight.
pub(super) fn lead(muzzle: Position, gun: &Gun, target: impl Fn(f32) -> Position) -> Vec3 {
    // A bolt is faster than a ship, so each round comes nearer. Walls bend the target's way, so no formula would do.
    (0..4).fold(Vec3::ZERO, |offset, _| target(offset.length() / gun.speed) - muzzle)
}
