//! What stands on a planet from the start: its launch pad, its ruins, and the capital's town.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::relief::Relief;
use super::{Facing, Planet, PlanetId, Shape, Solid, Tile};
use crate::Draw;

const RUINS: usize = 9;

/// A kind of [`Fixture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FixtureKind {
    /// A low round platform that ships leave from.
    Pad,
    /// The seat of the government.
    Hall,
    /// The trader's.
    Market,
    /// The land office.
    Office,
    /// The smith's.
    Workshop,
    /// The ranger's.
    Lodge,
    /// A home.
    House,
    /// The fountain in the square.
    Fountain,
    /// The board that lists the best buildings.
    Board,
    /// A street lamp.
    Lamp,
    /// An old monolith in the wild.
    Ruin,
}

/// Something built that nobody owns. None can be entered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fixture {
    /// What it is.
    pub kind: FixtureKind,
    /// The middle of its foot.
    pub at: Vec3,
    /// The way that its front looks.
    pub facing: Facing,
    /// Its width, its height up to the eaves, and its depth.
    pub size: Vec3,
}

impl Fixture {
    /// The room that it takes.
    #[inline]
    pub fn solid(&self) -> Solid {
        let half = Vec2::new(self.size.x, self.size.z) / 2.0;
        let half = if self.facing.vector().x == 0.0 { half } else { Vec2::new(half.y, half.x) };
        let is_round = matches!(self.kind, FixtureKind::Pad | FixtureKind::Fountain | FixtureKind::Lamp);
        let block = Solid::block(self.at - Vec3::Y * 2.0, half, self.size.y + 2.0);
        Solid { shape: if is_round { Shape::Round } else { Shape::Block }, ..block }
    }

    /// The place so many metres before its front.
    pub fn before(&self, metres: f32) -> Vec3 {
        self.at + self.facing.vector() * (self.size.z / 2.0 + metres)
    }
}

/// The pad comes first.
pub(super) fn fixtures(relief: &Relief, id: PlanetId, draw: &mut Draw) -> Vec<Fixture> {
    use Facing::{East, North, South, West};
    use FixtureKind::{Board, Fountain, Hall, House, Lamp, Lodge, Market, Office, Pad, Ruin, Workshop};

    let mut all = Vec::new();
    let mut add = |kind, x: f32, z: f32, facing, size: [f32; 3]| {
        all.push(Fixture {
            kind,
            at: Vec3::new(x, relief.height(Vec2::new(x, z)), z),
            facing,
            size: size.into(),
        });
    };
    let (pad, lamp) = (if id.is_capital() { 34.0 } else { 0.0 }, [0.3, 4.5, 0.3]);
    add(Pad, 0.0, pad, North, [2.0 * Planet::PAD_RADIUS, 0.25, 2.0 * Planet::PAD_RADIUS]);
    for (x, z) in [(-8.0, -8.0), (8.0, -8.0), (-8.0, 8.0), (8.0, 8.0)] {
        add(Lamp, x, pad + z, North, lamp);
        id.is_capital().then(|| add(Lamp, 1.4 * x, 1.4 * z - 4.0, North, lamp));
    }
    if id.is_capital() {
        add(Fountain, 0.0, -4.0, South, [7.0, 0.9, 7.0]);
        add(Hall, 0.0, -32.0, South, [24.0, 10.0, 14.0]);
        add(Market, -24.0, 5.0, East, [13.0, 4.5, 9.0]);
        add(Workshop, -25.0, -13.0, East, [11.0, 5.0, 10.0]);
        add(Office, 24.0, 5.0, West, [12.0, 6.5, 9.0]);
        add(Lodge, 25.0, -13.0, West, [11.0, 4.5, 10.0]);
        add(Board, 10.0, 17.0, West, [4.5, 3.2, 0.4]);
        for side in [-1.0, 1.0] {
            let inward = if side < 0.0 { East } else { West };
            for (x, z, facing) in [
                (23.0, 24.0, inward),
                (25.0, 40.0, inward),
                (43.0, 16.0, North),
                (44.0, -20.0, South),
                (24.0, -36.0, South),
            ] {
                add(House, side * x, z, facing, [draw.between(7.5, 10.0), [4.0, 6.5][draw.below(2)], 8.0]);
            }
        }
    }
    for ruin in 0..RUINS {
        let places = (0..40).map(|_| {
            let (sin, cos) = libm::sincosf((ruin as f32 * 0.382 + draw.between(0.0, 0.25)) * TAU);
            Tile::of(Vec3::new(cos, 0.0, sin) * (190.0 + 70.0 * ruin as f32 + draw.between(0.0, 60.0)))
                .centre()
        });
        let mut places = places.map(|place| Vec2::new(place.x, place.z));
        if let Some(place) = places.find(|&place| relief.level(place, 14.0).is_some()) {
            add(Ruin, place.x, place.y, Facing::ALL[ruin % 4], [2.4, 9.0, 1.4]);
        }
    }
    all
}
