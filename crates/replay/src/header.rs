//! What a replay is of.

use beltfire_game::Rules;
use beltfire_world::World;
use beltfire_world::belt::Belt;
use beltfire_world::cavern::Cavern;
use beltfire_world::planet::Planet;

/// The start of a replay. Its texts are cut to 128 bytes, and hold no control characters when read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The version of Beltfire that recorded it.
    pub program: String,
    /// What recorded it.
    pub source: Source,
    /// The scenario's name, or the server's.
    pub title: String,
    /// The network, as `--net` calls it.
    pub network: String,
    /// Where the match began. Each [`Zone`](crate::Zone) has its own, which may change.
    pub setting: Setting,
    /// The ticks at the start that the laboratory did not measure.
    pub warmup: i64,
}

/// What made a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// A simulation, in which a ship is where its own pilot's view puts it.
    #[default]
    Laboratory,
    /// A dedicated server, which does not know what its clients believe.
    Server,
}

/// The little of a world and its rules that is needed to show a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// The kind of world.
    pub place: Place,
    /// The seed that it follows from.
    pub seed: u64,
    /// How many teams there are, from 2 to 8. Players are dealt to them in turn.
    pub teams: u8,
    /// How far a pilot sees, in metres.
    pub vision: f32,
}

/// A kind of world, with what besides the seed it follows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// An asteroid belt.
    Belt {
        /// As [`Belt::new`] takes it.
        upgrade_points: u32,
    },
    /// An open, level square around the origin, on which players only move.
    Plane {
        /// In metres; 0 if the movement came from a file, and has no edge.
        side: u32,
    },
    /// A cavern.
    Cavern {
        /// In tiles.
        side: u8,
    },
    /// A planet.
    Planet {
        /// Which of its universe's it is.
        index: u8,
    },
}

impl Place {
    /// The mode, as `--mode` calls it, or `waypoint` for a plane.
    pub const fn mode(self) -> &'static str {
        match self {
            Self::Belt { .. } => "belt",
            Self::Plane { .. } => "waypoint",
            Self::Cavern { .. } => "cavern",
            Self::Planet { .. } => "planets",
        }
    }
}

impl Setting {
    /// That of a match.
    pub fn of(rules: &Rules, world: &World) -> Self {
        let place = match world {
            World::Belt(belt) => Place::Belt { upgrade_points: belt.upgrade_points() },
            World::Cavern(cavern) => Place::Cavern { side: cavern.side() },
            World::Planet(planet) => Place::Planet { index: planet.id().into() },
        };
        Self { place, seed: world.seed(), teams: rules.teams, vision: rules.vision }
    }

    /// Makes the world again. A plane has none.
    pub fn world(&self) -> Option<World> {
        match self.place {
            Place::Belt { upgrade_points } => Some(Belt::new(self.seed, upgrade_points).into()),
            Place::Plane { .. } => None,
            Place::Cavern { side } => Some(Cavern::new(self.seed, side).into()),
            Place::Planet { index } => Some(Planet::new(self.seed, index.into()).into()),
        }
    }
}

impl Default for Setting {
    fn default() -> Self {
        Self { place: Place::Belt { upgrade_points: 1 }, seed: 0, teams: 2, vision: 1000.0 }
    }
}
