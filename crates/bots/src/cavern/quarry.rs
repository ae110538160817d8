//! Which enemy a bot is after, and what it believes of it.
//!
//! A view may hold ships that are behind walls. A bot ignores them, as a person must.

use beltfire_game::view::{Event, ShipView};
use beltfire_game::{Body, Moment, PlayerId};
use beltfire_world::Position;
use glam::Vec3;

use super::Scene;
use crate::THINK_SECONDS;
use crate::skill::Reflexes;

/// An enemy that has been out of sight for so many seconds takes a bot by surprise again.
const SURPRISE: f32 = 1.5;
/// It is given up after so many.
const LOST: f32 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Quarry {
    player: PlayerId,
    /// Where it was last seen.
    pub(super) position: Position,
    /// Its velocity as the bot believes it, which trails the real one by the reaction time.
    pub(super) velocity: Vec3,
    pub(super) is_invulnerable: bool,
    noticed: Moment,
    seen: Moment,
}

impl Quarry {
    /// Seconds since it was in sight.
    pub(super) fn age(&self, scene: Scene<'_>) -> f32 {
        scene.view.now.seconds_since(self.seen)
    }

    /// Whether the bot has had time to react to it.
    pub(super) fn is_noticed(&self, scene: Scene<'_>) -> bool {
        scene.view.now.seconds_since(self.noticed) >= scene.skill.reaction()
    }

    pub(super) fn is_engaged(&self, scene: Scene<'_>) -> bool {
        self.age(scene) == 0.0 && self.is_noticed(scene)
    }

    /// Where it is now, if it has flown on for up to a second and a half.
    pub(super) fn expected(&self, scene: Scene<'_>) -> Position {
        self.after(self.age(scene).min(1.5), scene)
    }

    /// Where it is so many seconds after it was last seen, if it flies straight and slides along any wall.
    pub(super) fn after(&self, seconds: f32, scene: Scene<'_>) -> Position {
        let (mut at, mut motion) = (self.position, self.velocity * seconds);
        for _ in 0..3 {
            // It may be shown a little way into a wall's margin.
            let Some(contact) = scene.cavern.sweep(at, motion, Body::RADIUS - 1.0) else {
                return at + motion;
            };
            at += motion * contact.fraction;
            motion = motion.reject_from_normalized(contact.normal) * (1.0 - contact.fraction);
        }
        at
    }
}

#[derive(Debug, Default)]
pub(super) struct Senses {
    quarry: Option<Quarry>,
    /// Who last hit the bot, and when.
    attacker: Option<(PlayerId, Moment)>,
    events_seen: u64,
}

impl Senses {
    pub(super) fn forget(&mut self) {
        (self.quarry, self.attacker) = (None, None);
    }

    /// Takes in a view, and gives the enemy to go after.
    pub(super) fn follow(&mut self, scene: Scene<'_>) -> Option<Quarry> {
        let (view, body) = (scene.view, &scene.view.own.body);
        for happening in view.events_after(&mut self.events_seen) {
            match happening.event {
                Event::Hit { shooter, victim, .. } if victim == view.own.player => {
                    self.attacker = Some((shooter, view.now))
                }
                Event::Destroyed { victim, .. } => _ = self.quarry.take_if(|quarry| quarry.player == victim),
                _ => {}
            }
        }
        self.quarry.take_if(|quarry| quarry.age(scene) > LOST);
        let fresh = self.quarry.filter(|quarry| quarry.age(scene) < SURPRISE);
        let is_known = |ship: &ShipView| fresh.is_some_and(|quarry| quarry.player == ship.player);
        let is_attacker = |ship: &ShipView| {
            self.attacker
                .is_some_and(|(player, at)| player == ship.player && view.now.seconds_since(at) < SURPRISE)
        };
        let cost = |ship: &ShipView| {
            let (distance, is_sensed) = (
                ship.position.distance(body.position),
                scene.heeds(ship.position) || is_known(ship) || is_attacker(ship),
            );
            let favour = 60.0 * f32::from(u8::from(is_known(ship)) + u8::from(is_attacker(ship)));
            (is_sensed && scene.sees(ship.position)).then_some(distance + 60.0 * ship.health - favour)
        };
        let in_sight = view.ships.iter().filter_map(|ship| Some((cost(ship)?, ship)));
        if let Some((_, ship)) = in_sight.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let known = fresh.filter(|_| is_known(ship));
            let trailing =
                |known: Quarry| known.velocity.lerp(ship.velocity, THINK_SECONDS / scene.skill.reaction());
            self.quarry = Some(Quarry {
                player: ship.player,
                position: ship.position,
                velocity: known.map_or(ship.velocity, trailing),
                is_invulnerable: ship.invulnerable,
                noticed: known.map_or(view.now, |known| known.noticed),
                seen: view.now,
            });
        }
        self.quarry
    }
}
