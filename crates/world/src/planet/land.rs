//! A planet with what is built on it: what a walker bumps into, and what a line meets.

use std::sync::Arc;

use glam::Vec3;

use super::building::pieces_in;
use super::{Buildings, Planet, PropId, Solid, Spot, Tile, flat};

/// The solids within this many metres of a walker are listed, and listed again once it has gone half as far.
const CLOSE: f32 = 4.0;
/// A line is followed in lengths of so many metres, and the ground under it is looked at four times in each.
const STRIDE: f32 = 4.0;

/// What a line met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touched {
    /// The ground.
    Ground,
    /// A plant, a rock or a deposit.
    Prop(PropId),
    /// The fixture at this place in the planet's list.
    Fixture(usize),
    /// A piece of the building on a tile.
    Piece(Tile, Spot),
}

/// Where a line first meets something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// How much of the line comes before, from 0 to 1.
    pub fraction: f32,
    /// The unit vector out of the surface; straight up for the ground.
    pub normal: Vec3,
    /// What it is.
    pub what: Touched,
}

/// One viewer's planet, with the buildings that it knows of.
#[derive(Clone, Debug)]
pub struct Land {
    planet: Planet,
    buildings: Buildings,
    /// A place near the viewer, and the solids close to it.
    close: (Option<Vec3>, Vec<Solid>),
}

impl Land {
    /// A planet with nothing built on it.
    pub fn new(planet: &Planet) -> Self {
        Self { planet: planet.clone(), buildings: Buildings::default(), close: Default::default() }
    }

    /// The planet.
    pub fn planet(&self) -> &Planet {
        &self.planet
    }

    /// Replaces the buildings. It costs nothing if they are the very same.
    #[inline]
    pub fn furnish(&mut self, buildings: &Buildings) {
        if !Arc::ptr_eq(&self.buildings, buildings) {
            let of = |all: &Buildings, place| all.get(&Tile::of(place)).map(Arc::as_ptr);
            self.close.0 = self.close.0.filter(|&place| of(&self.buildings, place) == of(buildings, place));
            self.buildings = buildings.clone();
        }
    }

    /// At least the solids within 2 m of a place on a map, in an order that does not depend on earlier calls.
    #[inline]
    pub fn close_to(&mut self, place: Vec3) -> &[Solid] {
        if self.close.0.is_none_or(|listed| listed.distance_squared(place) > CLOSE * CLOSE / 4.0) {
            let mut close = std::mem::take(&mut self.close.1);
            close.clear();
            self.visit([place - CLOSE - Vec3::Y, place + CLOSE + Vec3::Y], |solid, _| close.push(solid));
            self.close = (Some(place), close);
        }
        &self.close.1
    }

    /// The first thing on a straight line, of which at most 2 km are followed.
    pub fn trace(&self, from: Vec3, motion: Vec3) -> Option<Touch> {
        let strides = ((motion.length() / STRIDE) as u32).min(500) + 1;
        (0..strides).find_map(|stride| {
            let [start, end] = [stride, stride + 1].map(|strides_done| strides_done as f32 / strides as f32);
            let [near, far] = [start, end].map(|fraction| from + motion * fraction);
            let mut first = self.ground_between(from, motion, [start, end]);
            self.visit([near.min(far), near.max(far)], |solid, what| {
                let is_sooner = |fraction: f32| fraction <= first.map_or(end, |first| first.fraction);
                if let Some((fraction, normal)) = solid.meet(from, motion).filter(|met| is_sooner(met.0)) {
                    first = Some(Touch { fraction, normal, what });
                }
            });
            first
        })
    }

    fn ground_between(&self, from: Vec3, motion: Vec3, [start, end]: [f32; 2]) -> Option<Touch> {
        let clearance =
            |fraction: f32| from.y + motion.y * fraction - self.planet.height(from + motion * fraction);
        let gap = (end - start) / 4.0;
        let under = (1..=4).map(|step| start + gap * step as f32).find(|&at| clearance(at) < 0.0)?;
        let above = clearance(under - gap).max(0.0);
        let fraction = under - gap + gap * above / (above - clearance(under));
        Some(Touch { fraction, normal: Vec3::Y, what: Touched::Ground })
    }

    /// Visits at least the solids that reach into a box.
    fn visit(&self, [low, high]: [Vec3; 2], mut visitor: impl FnMut(Solid, Touched)) {
        let (centre, reach) = ((low + high) / 2.0, flat(high - low).length() / 2.0);
        for (index, fixture) in self.planet.fixtures().iter().enumerate() {
            if flat(fixture.at - centre).abs().max_element() < reach + fixture.size.max_element() {
                visitor(fixture.solid(), Touched::Fixture(index));
            }
        }
        for prop in self.planet.props_near(centre, reach + 1.6).filter(|prop| prop.is_solid()) {
            visitor(prop.bulk(), Touched::Prop(prop.id));
        }
        // A building keeps well inside its tile, so no box as small as these reaches one from another tile.
        let tile = Tile::of(centre);
        if let Some((building, site)) = self.buildings.get(&tile).zip(self.planet.site(tile)) {
            for (spot, piece) in pieces_in(building, &site, [low, high]) {
                piece.solids(spot, &site).for_each(|solid| visitor(solid, Touched::Piece(tile, spot)));
            }
        }
    }
}
