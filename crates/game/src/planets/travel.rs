//! The ways between the zones of a universe.

use beltfire_world::belt::{Gate, GateKind};
use beltfire_world::planet::{Planet, PlanetId};
use beltfire_world::{Position, World};
use serde::{Deserialize, Serialize};

use crate::{Rules, ZoneId};

/// A part of a universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Destination {
    /// A planet's launch pad.
    Planet(PlanetId),
    /// The belt war.
    Belt,
    /// The lobby of the caverns, with its duel queue.
    Caverns,
}

impl Destination {
    /// Its zone on a server that hosts a universe: the planets come first.
    pub const fn zone(self) -> ZoneId {
        ZoneId(match self {
            Self::Planet(planet) => planet.index(),
            Self::Belt => PlanetId::ALL.len(),
            Self::Caverns => PlanetId::ALL.len() + 1,
        } as u16)
    }

    /// What it is called.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Planet(planet) => planet.name(),
            Self::Belt => "The belt",
            Self::Caverns => "The caverns",
        }
    }
}

/// A way out that a player is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// That planet's launch pad.
    Pad(PlanetId),
    /// A station in the belt.
    Station,
    /// A cavern's mouth, from the belt.
    Mouth,
    /// The caverns' lobby, anywhere in it.
    Lobby,
}

impl Exit {
    /// The one that can be used from a place. A cavern that is no lobby has none, which the caller must see to.
    pub fn at(position: Position, rules: &Rules, world: &World) -> Option<Self> {
        match world {
            World::Planet(planet) => (position.place().distance(planet.pad()) <= Planet::PAD_RADIUS + 1.5)
                .then_some(Self::Pad(planet.id())),
            _ if !rules.gates => None,
            World::Belt(belt) => {
                let gate = belt.gates_near(position, Gate::REACH).next()?;
                Some(if gate.kind == GateKind::Station { Self::Station } else { Self::Mouth })
            }
            World::Cavern(_) => Some(Self::Lobby),
        }
    }

    /// Where it leads.
    pub fn destinations(self) -> impl Iterator<Item = Destination> {
        let all = PlanetId::ALL
            .into_iter()
            .map(Destination::Planet)
            .chain([Destination::Belt, Destination::Caverns]);
        all.filter(move |&to| match (self, to) {
            (Self::Pad(here), Destination::Planet(there)) => here != there,
            (Self::Station, Destination::Planet(_)) | (Self::Mouth, Destination::Caverns) => true,
            (Self::Pad(_) | Self::Lobby, Destination::Belt) => true,
            _ => false,
        })
    }
}
