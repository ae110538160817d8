//! Things that happen at a place, and are told to those near it until they acknowledge or it stops mattering.

use std::time::Duration;

use beltfire_game::belt::Script;
use beltfire_game::{Launch, Life, PlayerId, Ship, Tick};
use beltfire_net::{Delivery, Time};
use beltfire_world::Position;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Fact;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Notice {
    /// With the ticks by which a server rewound it.
    Launched(Launch, u8),
    Hit {
        shooter: PlayerId,
        shot: Tick,
        victim: PlayerId,
        position: Position,
    },
    Destroyed {
        victim: PlayerId,
        life: Life,
        killer: Option<PlayerId>,
        position: Position,
        velocity: [i16; 3],
    },
    /// The ship was moved from here, and has a new life elsewhere.
    Jumped {
        player: PlayerId,
        life: Life,
        position: Position,
    },
}

impl Notice {
    pub(crate) fn destroyed(ship: &Ship, killer: Option<PlayerId>) -> Self {
        let velocity = ship.body.velocity.to_array().map(|speed| speed as i16);
        Self::Destroyed {
            victim: ship.player,
            life: ship.life,
            killer,
            position: ship.body.position,
            velocity,
        }
    }

    pub(crate) fn jumped(ship: &Ship) -> Self {
        Self::Jumped { player: ship.player, life: ship.life, position: ship.body.position }
    }

    /// What became of a ship whose script gave it a new life at this tick, and the fact if that was a death.
    pub(crate) fn scripted(ship: &Ship, script: &Script, tick: Tick) -> (Self, Option<Fact>) {
        match script.death_at(tick) {
            Some(killer) => {
                (Self::destroyed(ship, killer), Some(Fact::Destroyed { victim: ship.player, killer }))
            }
            None => (Self::jumped(ship), None),
        }
    }

    pub(crate) fn velocity(rounded: [i16; 3]) -> Vec3 {
        Vec3::from_array(rounded.map(f32::from))
    }

    /// A bullet has expired after about a second, and an explosion is old news.
    pub(crate) fn delivery(now: Time) -> Delivery {
        Delivery::Until(now + Duration::from_secs(1))
    }

    pub(crate) fn position(&self) -> Position {
        match *self {
            Self::Launched(launch, _) => launch.origin,
            Self::Hit { position, .. } | Self::Destroyed { position, .. } | Self::Jumped { position, .. } => {
                position
            }
        }
    }

    /// The player who hit or killed the ship.
    pub(crate) fn cause(&self) -> Option<PlayerId> {
        match *self {
            Self::Hit { shooter, .. } => Some(shooter),
            Self::Destroyed { killer, .. } => killer,
            Self::Launched(..) | Self::Jumped { .. } => None,
        }
    }

    /// The player whose ship this is about.
    pub(crate) fn subject(&self) -> PlayerId {
        match *self {
            Self::Launched(launch, _) => launch.shooter,
            Self::Hit { victim, .. } | Self::Destroyed { victim, .. } => victim,
            Self::Jumped { player, .. } => player,
        }
    }
}
