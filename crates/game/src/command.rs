//! What a pilot asks for. Commands are quantised where they are made, so every copy steps to the same bits.

use beltfire_world::Position;
use beltfire_world::belt::{Cell, PointId};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::cavern::{Challenge, Vote};
use crate::planets::{Action, Destination};
use crate::{Outfit, Scope, Team, Ware, Words, ZoneId};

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
    /// Up in a cavern, and a jump on a planet.
    pub lift: Axis,
    /// Right wing down.
    pub roll: Axis,
    /// Nose to the right.
    pub yaw: Axis,
    /// Nose up.
    pub pitch: Axis,
    /// Full boost ahead, whatever the thrust. On a planet it is a run, and a cavern has none.
    pub boost: bool,
    /// The trigger.
    pub fire: bool,
    /// A cavern's second trigger. The first comes before it.
    pub alt_fire: bool,
    /// Where the guns point, in the world's frame. The rules keep it within the guns' arc. A walker faces it.
    pub aim: Direction,
}

/// Something that must happen exactly once, so it travels reliably, unlike a [`Command`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Tell the party something.
    Signal(Signal),
    /// Leave for another zone of the same server. The reply is an arrival or a refusal, as an event.
    MoveTo(ZoneId),
    /// Change sides on a server, which gives a new player id and a new ship. The reply is as for a move.
    JoinTeam(Team),
    /// Chat. The line comes back in the speaker's own view once it has gone out.
    Say(Scope, Words),
    /// Change the ship: at once if it is new or inside an open point, and else from the next one.
    Refit(Outfit),
    /// Start ships at this point while it is open, or with `None` at the base. It also moves one that is waiting.
    RespawnAt(Option<PointId>),
    /// Keep the new ship waiting after the death camera, for up to a minute.
    Hold,
    /// End a hold.
    Launch,
    /// Go from the open point that the ship is inside to this one.
    Teleport(PointId),
    /// Buy a ware. The reply is an event: bought or denied.
    Buy(Ware),
    /// Join the team's party of this number.
    JoinParty(u32),
    /// Fetch the upgrade points around a cell into the view's atlas, once.
    Chart(Cell),
    /// Fetch the scoreboard into the view, once.
    Scores,
    /// In a duel server's lobby: find a match.
    Enter(Challenge),
    /// Leave the queue, or go back to the lobby. That forfeits a duel that is not over.
    Withdraw,
    /// Once a bout is over: ask for another.
    Vote(Vote),
    /// In a universe: do something with items, people or land.
    Act(Action),
    /// In a universe: leave by the [exit](crate::planets::Exit) that the player is at. The reply is as for a move.
    Travel(Destination),
}

/// A message to one's party about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signal {
    /// What is asked.
    pub kind: SignalKind,
    /// Where.
    pub at: Position,
}

/// What a [`Signal`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SignalKind {
    /// Enemies are there.
    Enemy,
    /// The sender needs help there.
    Help,
    /// Help to capture the point there.
    Capture,
    /// Hold the point there.
    Defend,
}

impl SignalKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Enemy, Self::Help, Self::Capture, Self::Defend];

    /// What it says.
    pub const fn name(self) -> &'static str {
        ["Enemy nearby", "Help needed", "Assist capture", "Defend"][self as usize]
    }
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
