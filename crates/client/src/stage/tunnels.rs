//! The cavern around the eye.

use beltfire_render::{BlastKind, Cave, Colour, Scene, Ship};
use beltfire_world::Position;
use beltfire_world::cavern::Cavern;
use glam::Vec3;

/// Metres from a ship's centre to the furthest of it that may show round a corner.
const WINGS: f32 = 10.0;

pub(super) struct Tunnels {
    pub(super) cavern: Cavern,
    cave: Cave,
    /// The colour of the lights in each tile, line by line.
    pub(super) tints: Vec<Colour>,
}

impl Tunnels {
    pub(super) fn new(cavern: &Cavern) -> Self {
        let (seed, side, open) = (cavern.seed(), cavern.side().into(), cavern.tiles().clone());
        let cave = Cave { seed, side, open, tile: Cavern::TILE, height: Cavern::HEIGHT, corner: Vec3::ZERO };
        let tints = (0..side * side).map(|index| cave.colour_at([index % side, index / side])).collect();
        Self { cavern: cavern.clone(), cave, tints }
    }

    pub(super) fn fill(&self, scene: &mut Scene, eye: Position) {
        scene.cave = Some(Cave { corner: self.cavern.corner() - eye, ..self.cave.clone() });
    }

    /// Takes out the ships and blasts that are behind rock. Their light, or a shake, would give them away.
    pub(super) fn hide(&self, scene: &mut Scene, eye: Position) {
        scene.ships.retain(|ship| self.shows(ship, eye));
        // A splash is on a wall, where a line of sight ends.
        scene
            .blasts
            .retain(|blast| blast.kind == BlastKind::Bounce || self.cavern.sees(eye, eye + blast.position));
    }

    /// Whether any of a ship or its trail may be seen.
    fn shows(&self, ship: &Ship, eye: Position) -> bool {
        let across = ship.position.cross(Vec3::Y).normalize_or_zero() * WINGS;
        let hull = [0.0, -1.0, -0.5, 0.5, 1.0].map(|side| ship.position + across * side);
        let mut parts = hull.into_iter().chain(ship.wake.iter().take(6).map(|joint| joint.position));
        parts.any(|part| self.cavern.sees(eye, eye + part))
    }
}
