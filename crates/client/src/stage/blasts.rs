//! Explosions, sparks and flashes, from when they happen until nothing is left of them.

use beltfire_game::view::{Event, Happening, ShipView};
use beltfire_game::{Moment, PlayerId, View};
use beltfire_render::{Blast, BlastKind, Colour, Scene};
use beltfire_world::Position;
use glam::Vec3;

use super::{NEUTRAL, colour};

/// The most that are kept. Any more are not shown.
const MOST: usize = 512;

#[derive(Default)]
pub(super) struct Blasts {
    /// When and where each began.
    live: Vec<(Moment, Position, Blast)>,
    count: u32,
}

impl Blasts {
    /// `last_seen` knows a ship that the view has just lost.
    pub(super) fn step(
        &mut self,
        view: &View,
        fresh: &[Happening],
        last_seen: impl Fn(PlayerId) -> Option<ShipView>,
    ) {
        self.live.retain(|(at, _, blast)| view.now.seconds_since(*at) < blast.kind.seconds());
        let paint = |player| last_seen(player).map_or(NEUTRAL, |ship| colour(ship.team));
        for &Happening { at, event, .. } in fresh {
            let (kind, position, velocity, colour) = match event {
                Event::Hit { shooter, victim, position } => {
                    let velocity = last_seen(victim).map_or(Vec3::ZERO, |ship| ship.velocity);
                    (BlastKind::Sparks, position, velocity, paint(shooter))
                }
                Event::Destroyed { victim, position, velocity, .. } => {
                    (BlastKind::Explosion, position, velocity, paint(victim))
                }
                Event::Jumped { player, position } => (BlastKind::Warp, position, Vec3::ZERO, paint(player)),
                Event::PlatformHit { team, position } => {
                    (BlastKind::Sparks, position, Vec3::ZERO, colour(team))
                }
                Event::PlatformLost { team, position } => {
                    (BlastKind::Explosion, position, Vec3::ZERO, colour(team))
                }
                Event::Captured { point, team } => match view.points.iter().find(|seen| seen.id == point) {
                    Some(seen) => (BlastKind::Capture, seen.position, Vec3::ZERO, colour(team)),
                    None => continue,
                },
                _ => continue,
            };
            self.add(kind, at, position, velocity, colour);
        }
    }

    pub(super) fn add(
        &mut self,
        kind: BlastKind,
        at: Moment,
        place: Position,
        velocity: Vec3,
        colour: Colour,
    ) {
        // Sparks leave room for what matters more.
        if self.live.len()
            < if matches!(kind, BlastKind::Sparks | BlastKind::Bounce) { MOST / 2 } else { MOST }
        {
            self.count = self.count.wrapping_add(1);
            let blast = Blast { kind, position: Vec3::ZERO, velocity, colour, age: 0.0, seed: self.count };
            self.live.push((at, place, blast));
        }
    }

    pub(super) fn fill(&self, scene: &mut Scene, now: Moment, eye: Position) {
        scene.blasts.extend(self.live.iter().map(|&(at, place, blast)| Blast {
            position: place - eye,
            age: now.seconds_since(at).max(0.0),
            ..blast
        }));
    }
}
