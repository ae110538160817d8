//! A [`Notice`] as it travels in a snapshot: its times count back from the snapshot's, and its place is a [`Spot`].

use beltfire_game::{Direction, Launch, Life, PlayerId, Tick, Weapon};
use serde::{Deserialize, Serialize};

use crate::notice::Notice;
use crate::state::{Anchor, Spot};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::server) struct Brief(Spot, What);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum What {
    /// The low two bits of the reach are the weapon.
    Launched {
        shooter: PlayerId,
        ago: u16,
        direction: [u8; 4],
        reach: u16,
        head_start: u8,
    },
    Hit {
        shooter: PlayerId,
        ago: u16,
        victim: PlayerId,
    },
    Destroyed {
        victim: PlayerId,
        life: Life,
        killer: Option<PlayerId>,
        velocity: [i16; 3],
    },
    Jumped {
        player: PlayerId,
        life: Life,
    },
}

impl Brief {
    pub(super) fn new(notice: &Notice, tick: Tick) -> Self {
        let ago = |then: Tick| (tick - then) as u16;
        let what = match *notice {
            Notice::Launched(
                Launch { shooter, tick, direction: Direction([a, b]), reach, weapon, .. },
                head_start,
            ) => {
                let direction = (u32::from(a as u16) | u32::from(b as u16) << 16).to_le_bytes();
                What::Launched {
                    shooter,
                    ago: ago(tick),
                    direction,
                    reach: reach << 2 | u16::from(weapon.slot()),
                    head_start,
                }
            }
            Notice::Hit { shooter, shot, victim, .. } => What::Hit { shooter, ago: ago(shot), victim },
            Notice::Destroyed { victim, life, killer, velocity, .. } => {
                What::Destroyed { victim, life, killer, velocity }
            }
            Notice::Jumped { player, life, .. } => What::Jumped { player, life },
        };
        Self(Spot::new(notice.position()), what)
    }

    pub(in crate::server) fn notice(self, tick: Tick, anchor: Anchor, weapons: &[Weapon]) -> Notice {
        let (position, then) = (self.0.position(anchor), |ago: u16| tick + -i64::from(ago));
        match self.1 {
            What::Launched { shooter, ago, direction, reach, head_start } => {
                let both = u32::from_le_bytes(direction);
                let direction = Direction([both as i16, (both >> 16) as i16]);
                let weapon = weapons[usize::from(reach & 3) % weapons.len()];
                Notice::Launched(
                    Launch {
                        shooter,
                        tick: then(ago),
                        origin: position,
                        direction,
                        reach: reach >> 2,
                        weapon,
                        power: 0,
                    },
                    head_start,
                )
            }
            What::Hit { shooter, ago, victim } => Notice::Hit { shooter, shot: then(ago), victim, position },
            What::Destroyed { victim, life, killer, velocity } => {
                Notice::Destroyed { victim, life, killer, position, velocity }
            }
            What::Jumped { player, life } => Notice::Jumped { player, life, position },
        }
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::Position;

    use super::*;
    use crate::wire;

    #[test]
    fn a_launch_far_out_and_late_in_a_match_takes_18_bytes() {
        let (origin, tick) = (Position::from_metres(10_000_000, -3, -9_999_000), Tick(1 << 40));
        let launch = Launch {
            shooter: PlayerId(999),
            tick,
            origin,
            direction: Direction([-3, 32_000]),
            reach: 2700,
            weapon: Weapon::Lance,
            power: 0,
        };
        let (notice, mut bytes) = (Notice::Launched(launch, 14), Vec::new());
        let bytes = wire::encode(&mut bytes, &Brief::new(&notice, tick + 2));
        let anchor = Anchor::near(origin + glam::Vec3::splat(1_400.0));
        assert_eq!(
            (wire::decode::<Brief>(bytes).unwrap().notice(tick + 2, anchor, Weapon::BELT), bytes.len()),
            (notice, 18)
        );
    }
}
