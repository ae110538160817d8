//! What a party is told of each member, once a second.

use beltfire_game::view::Mate;
use beltfire_game::{PlayerId, Rules, Ship};
use beltfire_world::Position;
use serde::{Deserialize, Serialize};

/// A position is sent in steps of 4 m.
const SHIFT: u32 = 12;
const FULL_HEALTH: f32 = 100.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Whereabouts {
    pub(crate) player: PlayerId,
    place: [i64; 3],
    health: u8,
}

impl Whereabouts {
    pub(crate) fn of(ship: &Ship, rules: &Rules) -> Self {
        let place = ship.body.position.units().map(|units| units >> SHIFT);
        Self {
            player: ship.player,
            place,
            health: libm::ceilf(ship.health / ship.full(rules) * FULL_HEALTH) as u8,
        }
    }

    pub(crate) fn mate(self) -> Mate {
        let mut mate = Mate::default();
        (mate.player, mate.health) = (self.player, (f32::from(self.health) / FULL_HEALTH).min(1.0));
        mate.position = Position::from_units(self.place.map(|steps| steps << SHIFT));
        mate
    }
}
