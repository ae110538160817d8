//! The asteroids around the eye.

use beltfire_game::view::Bolt;
use beltfire_render::{self as render, Rock, Scene};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell, Gate, GateKind, Surroundings};

/// The cells that are held reach at least this far, so nothing pops into sight.
pub(super) const SIGHT: f32 = Cell::SIDE;

/// The metres that a bolt may fly between two frames.
const STRIDE: f32 = 60.0;

pub(super) struct Rocks {
    belt: Belt,
    around: Surroundings,
    cell: Option<Cell>,
    /// Placed from the cell's centre. Working out how each is turned is too slow to do in every frame.
    rocks: Vec<Rock>,
    /// The ways out that can be seen from the cell, should the belt be part of a universe.
    gates: Vec<Gate>,
}

impl Rocks {
    pub(super) fn new(belt: &Belt) -> Self {
        Self {
            belt: belt.clone(),
            gates: Vec::new(),
            around: Surroundings::new(belt),
            cell: None,
            rocks: Vec::new(),
        }
    }

    pub(super) fn follow(&mut self, eye: Position) {
        let cell = Cell::of(eye);
        if self.cell.replace(cell) != Some(cell) {
            self.around.follow(eye);
            self.gates = self.belt.gates_near(cell.centre(), SIGHT + 0.4 * Cell::SIDE).collect();
            self.rocks.clear();
            self.rocks.extend(self.around.asteroids().map(|asteroid| Rock {
                position: asteroid.position - cell.centre(),
                radius: asteroid.radius,
                orientation: asteroid.orientation(),
                seed: asteroid.shape,
            }));
        }
    }

    pub(super) fn gates(&self, eye: Position) -> impl Iterator<Item = render::Gate> {
        self.gates.iter().map(move |gate| render::Gate {
            is_station: gate.kind == GateKind::Station,
            position: gate.position - eye,
            outward: gate.outward,
            radius: gate.radius,
        })
    }

    /// Where a bolt that has just ended struck an asteroid, if it did.
    pub(super) fn struck_by(&self, bolt: &Bolt) -> Option<Position> {
        let path = bolt.direction * STRIDE;
        self.around.sweep(bolt.position, path, 1.0).map(|impact| bolt.position + path * impact.fraction)
    }

    pub(super) fn fill(&self, scene: &mut Scene, eye: Position) {
        let shift = self.cell.map_or(eye, Cell::centre) - eye;
        let placed = self.rocks.iter().map(|rock| Rock { position: rock.position + shift, ..*rock });
        scene.sight = SIGHT;
        scene.rocks.extend(placed.filter(|rock| rock.position.length_squared() < SIGHT * SIGHT));
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn what_is_drawn_is_what_ships_collide_with() {
        let belt = Belt::new(3, 1);
        let (mut rocks, mut scene) = (Rocks::new(&belt), Scene::default());
        let eye = Position::from_metres(10_000_950, 0, -700);
        rocks.follow(Position::ORIGIN);
        rocks.follow(eye);
        rocks.fill(&mut scene, eye);
        assert!(scene.rocks.len() > 100);
        for rock in &scene.rocks {
            let above = eye + (rock.position + Vec3::Y * (rock.radius + 1.0));
            let impact = rocks.around.sweep(above, Vec3::NEG_Y * 2.0, 0.0).unwrap();
            assert!((impact.fraction - 0.5).abs() < 0.01);
        }
    }
}
