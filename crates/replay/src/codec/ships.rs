//! Ships. Velocity and pose are expected to go on changing as they did, and position to follow from velocity.

use std::array::from_fn;
use std::collections::BTreeMap;

use beltfire_game::{Life, Name, PlayerId};
use glam::{Quat, Vec3, Vec4};

use super::codes::{self, CLASSES};
use super::tape::{Code, Column, Tape};
use super::{FAR, by_id, nearest, players, position, steps, whole};
use crate::Ship;

/// Parts in a metre a second, in a quaternion's unit, and in full health.
const SPEED_PARTS: f32 = 8.0;
const POSE_PARTS: f32 = 1024.0;
const HEALTH_PARTS: f32 = 200.0;
/// The greatest stored speed along an axis.
const FAST: i64 = 1 << 16;

/// A ship as it was last stored.
#[derive(Clone, Debug, Default)]
pub(super) struct Track {
    /// Its life, class, flags, health and look.
    status: [i64; 5],
    name: Option<Name>,
    pub(super) position: [i64; 3],
    velocity: [i64; 3],
    acceleration: [i64; 3],
    pose: [i64; 4],
    turn: [i64; 4],
    /// The serial less the tick, the direction, the weapon, the speed and the reach of its last shot.
    pub(super) shot: [i64; 6],
}

impl Track {
    pub(super) fn life(&self) -> i64 {
        self.status[0]
    }

    /// Where it is after so many parts of a second, going straight.
    pub(super) fn after(&self, parts: i64, per_second: i64) -> [i64; 3] {
        // A step is an eighth of a velocity's part.
        from_fn(|axis| self.position[axis] + nearest(self.velocity[axis] * 8 * parts, per_second))
    }

    fn code(&mut self, tape: &mut impl Tape, ship: &Ship, (gap, is_new): (i64, bool)) {
        let flags = [ship.boosting, ship.invulnerable, ship.is_waiting, ship.is_person];
        let status = [
            ship.life.0.into(),
            codes::code(&CLASSES, ship.class),
            flags.iter().rfold(0, |bits, &flag| bits << 1 | i64::from(flag)),
            whole(ship.health.clamp(0.0, 1.0), HEALTH_PARTS),
            codes::of_look(ship.look),
        ];
        let life = self.life();
        if tape.flag(Column::Status, status != self.status || ship.name != self.name) {
            self.status = tape.ints(Column::Status, status, self.status, 1 << 16);
            if tape.flag(Column::Status, ship.name != self.name) {
                self.name = Name::new(&tape.text(ship.name.as_ref().map_or("", Name::as_str))).ok();
            }
        }
        let carry = i64::from(!is_new && life == self.life());

        let (velocity, guess) = (ship.velocity.to_array(), sum(self.velocity, self.acceleration, 1));
        let velocity = tape.ints(Column::Velocity, velocity.map(|it| whole(it, SPEED_PARTS)), guess, FAST);
        self.acceleration = sum(velocity, self.velocity, -1).map(|change| change * carry);
        // At the mean of the two velocities.
        let moved = sum(velocity, self.velocity, 1).map(|twice| nearest(twice * 4 * gap * carry, 60));
        self.position = tape.ints(Column::Position, steps(ship.position), sum(self.position, moved, 1), FAR);
        self.velocity = velocity;

        // A quaternion and its negative are one pose, so the nearer is stored.
        let pose = ship.pose.to_array().map(|part| whole(part.clamp(-1.0, 1.0), POSE_PARTS));
        let sign = if pose.iter().zip(self.pose).map(|(is, was)| is * was).sum::<i64>() < 0 { -1 } else { 1 };
        let guess = sum(self.pose, self.turn, 1);
        let pose = tape.ints(Column::Pose, pose.map(|part| part * sign), guess, POSE_PARTS as i64);
        (self.turn, self.pose) = (sum(pose, self.pose, -1).map(|change| change * carry), pose);
    }

    fn ship(&self, player: PlayerId) -> Ship {
        let [life, class, flags, health, look] = self.status;
        let [boosting, invulnerable, is_waiting, is_person] = from_fn(|bit| flags >> bit & 1 == 1);
        Ship {
            player,
            life: Life(life as u8),
            class: codes::thing(&CLASSES, class),
            position: position(self.position),
            velocity: Vec3::from_array(self.velocity.map(|parts| parts as f32 / SPEED_PARTS)),
            pose: Quat::from_vec4(
                Vec4::from_array(self.pose.map(|parts| parts as f32)).normalize_or(Vec4::W),
            ),
            health: (health as f32 / HEALTH_PARTS).clamp(0.0, 1.0),
            boosting,
            invulnerable,
            is_waiting,
            is_person,
            name: self.name.clone(),
            look: codes::look(look),
        }
    }
}

#[derive(Default)]
pub(super) struct Tracks(pub(super) BTreeMap<PlayerId, Track>);

impl Tracks {
    /// `gap` is the ticks since the frame before.
    pub(super) fn code(&mut self, tape: &mut impl Tape, ships: &[Ship], gap: i64) -> Vec<Ship> {
        let (given, blank) = (by_id(ships, |ship| ship.player.0.into()), Ship::default());
        let ids =
            tape.ids(Column::Layout, given.keys().copied(), self.0.keys().map(|player| player.0.into()));
        self.0.retain(|player, _| ids.binary_search(&player.0.into()).is_ok());
        let code = |player: PlayerId| {
            let is_new = !self.0.contains_key(&player);
            let track = self.0.entry(player).or_default();
            track.code(tape, given.get(&player.0.into()).unwrap_or(&&blank), (gap, is_new));
            track.ship(player)
        };
        players(ids).map(code).collect()
    }
}

fn sum<const N: usize>(one: [i64; N], other: [i64; N], times: i64) -> [i64; N] {
    from_fn(|index| one[index] + other[index] * times)
}
