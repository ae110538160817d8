//! What a pilot asks for. Commands are quantised where they are made, so every copy steps to the same bits.

use beltfire_world::belt::PointId;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Scope, Team, Words, ZoneId};

/// A control that goes from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis(pub i8);

impl Axis {
    /// The nearest setting to `value`, which is clamped.
    pub fn new(value: f32) -> Self {
        Self(libm::roundf(value.clamp(-1.0, 1.0) * 127.0) as i8)
    }

    /// The setting, from −1 to 1.
    #[inline]
    pub fn value(self) -> f32 {
        f32::from(self.0.max(-127)) / 127.0
    }
}

/// A direction in the world, folded onto an octahedron: four bytes, good to about 0.005°.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Direction(pub [i16; 2]);

impl Direction {
    /// The direction of `vector`, of any length. A zero vector gives −Z.
    pub fn new(vector: Vec3) -> Self {
        let on_octahedron = vector / vector.abs().element_sum();
        let flat = on_octahedron.truncate();
        let folded = if on_octahedron.z > 0.0 { fold(flat) } else { flat };
        Self(folded.to_array().map(|part| libm::roundf(part * 32767.0) as i16))
    }

    /// The unit vector.
    pub fn vector(self) -> Vec3 {
        let flat = Vec2::from(self.0.map(|part| f32::from(part.max(-32767)) / 32767.0));
        let z = flat.abs().element_sum() - 1.0;
        if z > 0.0 { fold(flat) } else { flat }.extend(z).normalize()
    }
}

fn fold(flat: Vec2) -> Vec2 {
    Vec2::new(1.0 - flat.y.abs(), 1.0 - flat.x.abs()).copysign(flat)
}

/// The state of a pilot's controls for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command {
    /// Forward, or reverse when negative.
    pub thrust: Axis,
    /// To the right.
    pub strafe: Axis,
    /// Right wing down.
    pub roll: Axis,
    /// Nose to the right.
    pub yaw: Axis,
    /// Nose up.
    pub pitch: Axis,
    /// Full boost ahead, whatever the thrust.
    pub boost: bool,
    /// The trigger.
    pub fire: bool,
    /// Where the guns point, in the world's frame. The rules keep it within the guns' arc.
    pub aim: Direction,
}

/// Something that must happen exactly once, so it travels reliably, unlike a [`Command`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Tell the squad something.
    Signal(Signal),
    /// Leave for another zone of the same server. The reply is an arrival or a refusal, as an event.
    MoveTo(ZoneId),
    /// Change sides on a server, which gives a new player id and a new ship. The reply is as for a move.
    JoinTeam(Team),
    /// Chat. The line comes back in the speaker's own view once it has gone out.
    Say(Scope, Words),
}

/// A message to one's squad about a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signal {
    /// What is asked.
    pub kind: SignalKind,
    /// Where.
    pub point: PointId,
}

/// What a [`Signal`] asks of the squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SignalKind {
    /// Take the point.
    Attack,
    /// Hold the point.
    Defend,
    /// The sender is outnumbered there.
    Help,
}

#[cfg(test)]
mod tests {
    use beltfire_world::Draw;

    use super::*;

    #[test]
    fn a_direction_survives_to_a_few_centimetres_at_weapon_range() {
        let mut draw = Draw::new(&[1]);
        let axes = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
        for vector in (0..2000).map(|_| draw.direction()).chain(axes) {
            assert!(Direction::new(vector * 40.0).vector().distance(vector) * 700.0 < 0.06, "{vector}");
        }
    }

    #[test]
    fn nonsense_gives_a_usable_control() {
        assert_eq!(Direction::new(Vec3::ZERO).vector(), Vec3::NEG_Z);
        assert_eq!(Direction::new(Vec3::NAN).vector(), Vec3::NEG_Z);
        assert_eq!(Direction([i16::MIN; 2]).vector(), Vec3::Z);
        assert_eq!(
            (Axis::new(f32::NAN).value(), Axis::new(9.0).value(), Axis(-128).value()),
            (0.0, 1.0, -1.0)
        );
    }
}
