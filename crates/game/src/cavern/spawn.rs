//! Where ships start: at random, but away from enemies.

use beltfire_world::cavern::{Cavern, Routes, Tile};
use beltfire_world::{Draw, Position};
use glam::{Quat, Vec3};

use super::{Bout, MAX_PILOTS};
use crate::{Body, Outfit, PlayerId, Rules, Ship, Tick};

/// A ship starts at least so many tiles' flight from every enemy, where there is room for that.
const DISTANCE: u16 = 6;

/// A ship at rest in the middle of a random tile, which no enemy sees or is near. It faces the longest way out.
pub fn spawn_site(cavern: &Cavern, enemies: &[Position], draw: &mut Draw) -> Body {
    let routes = Routes::to(cavern, enemies.iter().map(|&enemy| cavern.tile_at(enemy)));
    let merit = |tile: Tile| {
        let steps = routes.steps(tile).map_or(DISTANCE, |steps| steps.min(DISTANCE));
        (steps > 1 && !enemies.iter().any(|&enemy| cavern.sees(enemy, cavern.centre(tile))), steps)
    };
    let best = cavern.open_tiles().max_by_key(|&tile| (merit(tile), draw.bits()));
    let position = cavern.centre(best.expect("a cavern has open tiles"));
    let room = |facing: &Quat| {
        let ahead = cavern.sweep(position, *facing * Vec3::NEG_Z * 2000.0, 0.0);
        ahead.map_or(1.0, |contact| contact.fraction)
    };
    let facings = (0..4).map(|turn| Quat::from_rotation_y(turn as f32 * std::f32::consts::FRAC_PI_2));
    Body::new(position, facings.max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default().normalize())
}

/// Where a player's ship is when a bout starts. Every peer works out the same places, with no word from the others.
pub fn opening_site(cavern: &Cavern, bout: &Bout, player: PlayerId) -> Body {
    let (mut draw, mut taken) = (Draw::new(&[cavern.seed(), bout.number.into()]), Vec::new());
    // Every other bout swaps the places, since the second is chosen for the first.
    for _ in 0..(player.0 ^ bout.number & 1) as usize % MAX_PILOTS {
        taken.push(spawn_site(cavern, &taken, &mut draw).position);
    }
    spawn_site(cavern, &taken, &mut draw)
}

impl Ship {
    /// Replaces a destroyed ship at once. The new one waits at its site while the pilot watches the explosion.
    pub fn respawn_in(&mut self, cavern: &Cavern, enemies: &[Position], tick: Tick, rules: &Rules) {
        let wreck = self.body.position;
        let [x, _, z] = wreck.units().map(|units| units as u64);
        let site = spawn_site(cavern, enemies, &mut Draw::new(&[tick.0 as u64, x, z]));
        self.succeed(site, tick + Tick::count(rules.death_camera), 0, rules);
        self.wreck = Some(wreck);
    }

    /// Changes the class: at once while the ship is invulnerable, and else from the next one.
    pub fn choose(&mut self, outfit: Outfit, tick: Tick, rules: &Rules) {
        self.next_outfit = outfit;
        if self.is_invulnerable(tick, rules) {
            self.refit(outfit, self.perks, rules);
        }
    }
}
