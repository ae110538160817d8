//! The ways out of a belt that is part of a universe.

use glam::Vec3;

use super::{Belt, Cell};
use crate::Position;

/// A station is so far above the corner of its cell, inside the room that is kept clear there and beyond where ships start.
const ALTITUDE: f32 = 170.0;

/// Where a [`Gate`] leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GateKind {
    /// A station to land on a planet from. Ships fly through it.
    Station,
    /// The mouth of a cavern, which leads to the duel queue.
    Mouth,
}

/// A way out of the belt.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gate {
    /// Where it leads.
    pub kind: GateKind,
    /// A station's centre, or the middle of a mouth on its asteroid's sphere.
    pub position: Position,
    /// The unit vector along a station's axis, or out of a mouth.
    pub outward: Vec3,
    /// Its radius in metres.
    pub radius: f32,
}

impl Gate {
    /// A ship can use a gate from so many metres.
    pub const REACH: f32 = 160.0;
}

impl Belt {
    /// The gates within `range` metres of a place. Each cell has a station, and a mouth in its largest asteroid.
    ///
    /// It is quick where some viewer's [`Surroundings`](super::Surroundings) hold the cells.
    pub fn gates_near(&self, centre: Position, range: f32) -> impl Iterator<Item = Gate> {
        let stations = Cell::near(centre + Vec3::splat(-Cell::SIDE / 2.0), range).map(|cell| Gate {
            kind: GateKind::Station,
            position: cell.corner() + Vec3::Y * ALTITUDE,
            outward: Vec3::Y,
            radius: 45.0,
        });
        let mouths = Cell::near(centre, range).filter_map(|cell| {
            let field = self.field(cell);
            let rock = field.asteroids().iter().max_by(|a, b| a.radius.total_cmp(&b.radius))?;
            let outward = (cell.centre() - rock.position).with_y(0.0).normalize_or(Vec3::X);
            let position = rock.position + outward * rock.radius;
            Some(Gate { kind: GateKind::Mouth, position, outward, radius: 0.3 * rock.radius })
        });
        stations.chain(mouths).filter(move |gate| gate.position.within(centre, range))
    }
}
