//! What is to be heard in one frame.

use beltfire_sound::{Cue, Delivery, Held, Loop, Place};
use beltfire_world::Position;
use beltfire_world::planet::Biome;
use glam::Vec3;

#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub(super) cues: Vec<(Cue, Delivery)>,
    pub(super) held: Vec<Held>,
    /// Whether the listener is in a fight.
    pub(super) is_tense: bool,
    pub(super) is_underground: bool,
    /// The country that the listener is in, if it is on a planet.
    pub(super) biome: Option<Biome>,
}

impl Sheet {
    pub(super) fn play(&mut self, cue: Cue, delivery: Delivery) {
        self.cues.push((cue, delivery));
    }

    /// `key` tells the loop from others of its kind.
    pub(super) fn hold(&mut self, sound: Loop, key: u64, delivery: Delivery) {
        self.held.push(Held { sound, key, delivery });
    }

    /// Leaves only what a bystander would hear.
    pub(super) fn keep_outside(&mut self) {
        self.cues.retain(|(_, delivery)| delivery.is_outside());
        self.held.retain(|held| held.delivery.is_outside());
    }
}

pub(super) fn at(position: Position) -> Delivery {
    Delivery::from(Place::At { position: position.metres().into(), velocity: None })
}

/// Its pitch falls as it goes by.
pub(super) fn passing(position: Position, velocity: Vec3) -> Delivery {
    Delivery::from(Place::At { position: position.metres().into(), velocity: Some(velocity) })
}

/// In the cockpit, but on that side.
pub(super) fn toward(direction: Vec3) -> Delivery {
    Delivery::from(Place::Toward(direction))
}
