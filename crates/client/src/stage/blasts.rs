//! Explosions, and the sparks of hits.

use std::collections::VecDeque;

use beltfire_game::view::{Event, Happening};
use beltfire_game::{Moment, PlayerId};
use beltfire_render::{Blast, Scene};
use beltfire_world::Position;
use glam::Vec3;

/// The most that are kept; the oldest make way.
const MOST: usize = 256;
/// A fireball's radius in metres, and the seconds that it lasts.
const EXPLOSION: (f32, f32) = (24.0, 2.8);
const SPARK: (f32, f32) = (2.6, 0.35);
/// A hit on one's own ship is right before the eye, and must not hide the fight.
const OWN_SPARK: (f32, f32) = (0.7, 0.25);
/// The time constant with which an explosion loses the ship's speed, in seconds.
const DRIFT: f32 = 0.3;

struct Burst {
    at: Moment,
    victim: PlayerId,
    position: Position,
    velocity: Vec3,
    radius: f32,
    seconds: f32,
    seed: u32,
}

#[derive(Default)]
pub(super) struct Blasts {
    bursts: VecDeque<Burst>,
}

impl Blasts {
    pub(super) fn step(&mut self, now: Moment, own: PlayerId, fresh: &[Happening]) {
        self.bursts.retain(|burst| now.seconds_since(burst.at) < burst.seconds);
        for &Happening { serial, at, event } in fresh {
            let (victim, position, velocity, (radius, seconds)) = match event {
                Event::Hit { victim, position, .. } if victim == own => {
                    (victim, position, Vec3::ZERO, OWN_SPARK)
                }
                Event::Hit { victim, position, .. } => (victim, position, Vec3::ZERO, SPARK),
                Event::Destroyed { victim, position, velocity, .. } => {
                    (victim, position, velocity, EXPLOSION)
                }
                _ => continue,
            };
            self.bursts.truncate(MOST - 1);
            self.bursts.push_front(Burst {
                at,
                victim,
                position,
                velocity,
                radius,
                seconds,
                seed: serial as u32,
            });
        }
    }

    pub(super) fn fill(&self, scene: &mut Scene, now: Moment, eye: Position) {
        scene.blasts.extend(self.bursts.iter().map(|burst| {
            let age = now.seconds_since(burst.at).max(0.0);
            let position = burst.position - eye + burst.velocity * DRIFT * (1.0 - (-age / DRIFT).exp());
            Blast { position, radius: burst.radius, age: (age / burst.seconds).min(1.0), seed: burst.seed }
        }));
    }

    /// When a ship was hit, if the sparks are still flying.
    pub(super) fn last_hit(&self, player: PlayerId) -> Option<Moment> {
        self.bursts.iter().find(|burst| burst.victim == player).map(|burst| burst.at)
    }
}
