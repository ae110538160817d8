//! How a ship moves: one function of state and command, shared by prediction and authority.

use beltfire_world::{Position, Vicinity};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Axis, Class, Command, Rules, TICK_SECONDS};

/// Reverse and strafe reach these shares of the cruising speed.
const REVERSE: f32 = 0.5;
const STRAFE: f32 = 0.65;
/// Time constants of the turn rate and of the bank, in seconds.
const TURN_TIME: f32 = 0.12;
const BANK_TIME: f32 = 0.3;
const MAX_BANK: f32 = 35.0f32.to_radians();
/// The roll keys turn this much faster than yaw and pitch.
const ROLL: f32 = 1.5;
/// Radians a second with which a ship on its side rolls back level.
const LEVELLING: f32 = 0.7;
/// The share of its speed into rock or another ship that a ship keeps, outward.
const BOUNCE: f32 = 0.55;
/// Ships that overlap part at so many metres a second for each metre of it.
const PARTING: f32 = 6.0;

/// No ship flies faster, whatever its rules and upgrades, since a velocity must fit the wire's field.
pub(crate) const TOP_SPEED: f32 = 490.0;

/// How well one ship flies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handling {
    pub(crate) cruise_speed: f32,
    pub(crate) boost_speed: f32,
    /// Degrees a second.
    pub(crate) turn_rate: f32,
}

/// A ship's motion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Its centre.
    pub position: Position,
    /// Metres a second.
    pub velocity: Vec3,
    /// From the ship's frame to the world's.
    pub attitude: Quat,
    /// Radians a second about the ship's own axes.
    pub spin: Vec3,
    /// The lean into a turn, in radians about the ship's Z. It is only for show.
    pub bank: f32,
}

impl Body {
    /// The sphere that touches rock, and in a cavern other ships, in metres.
    pub const RADIUS: f32 = 6.0;

    /// A body at rest.
    pub fn new(position: Position, attitude: Quat) -> Self {
        Self { position, velocity: Vec3::ZERO, attitude, spin: Vec3::ZERO, bank: 0.0 }
    }

    /// Where the nose points.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.attitude * Vec3::NEG_Z
    }

    /// The attitude with the bank: how the hull is drawn.
    pub fn pose(&self) -> Quat {
        self.attitude * Quat::from_rotation_z(self.bank)
    }

    /// The body a `fraction` of the way to `next`, for drawing between ticks.
    pub fn toward(&self, next: &Self, fraction: f32) -> Self {
        Self {
            position: self.position + (next.position - self.position) * fraction,
            velocity: self.velocity.lerp(next.velocity, fraction),
            attitude: self.attitude.lerp(next.attitude, fraction),
            spin: self.spin.lerp(next.spin, fraction),
            bank: self.bank + (next.bank - self.bank) * fraction,
        }
    }

    /// Whether the rules could have made this. A body from the network is used only if so.
    pub fn is_valid(&self) -> bool {
        self.velocity.length() < 1000.0
            && self.attitude.is_normalized()
            && self.spin.length() < 100.0
            && self.bank.abs() < 2.0
    }

    /// The change of velocity that it gets from touching a ship of the same mass, which gets the opposite.
    pub fn rebound(&self, position: Position, velocity: Vec3) -> Vec3 {
        let (outward, distance) = (self.position - position).normalize_and_length();
        let (overlap, parting) = (2.0 * Self::RADIUS - distance, (self.velocity - velocity).dot(outward));
        let wanted = (-parting * BOUNCE).max(overlap * PARTING);
        if overlap > 0.0 && parting < wanted { outward * ((wanted - parting) / 2.0) } else { Vec3::ZERO }
    }

    /// One tick of flight. Returns the speed with which the ship struck rock, or 0.
    pub(crate) fn step(
        &mut self,
        command: &Command,
        handling: Handling,
        rules: &Rules,
        around: &Vicinity,
    ) -> f32 {
        self.turn(command, handling.turn_rate.to_radians());
        self.accelerate(command, handling, rules);
        // In the corner of a cavern, a ship touches three faces at once.
        self.travel(around, if rules.cavern.is_some() { 3 } else { 1 })
    }

    /// Sets the controls that come nearest to giving it this velocity and attitude after so many ticks, in a belt.
    pub(crate) fn imitate(
        &self,
        (velocity, attitude): (Vec3, Quat),
        ticks: i64,
        (class, rules): (Class, &Rules),
        command: &mut Command,
    ) {
        let (seconds, hull, to_local) =
            (ticks as f32 * TICK_SECONDS, class.hull(), self.attitude.conjugate());
        let turn = to_local * attitude * Vec3::NEG_Z / (seconds * (rules.turn_rate * hull.turn).to_radians());
        let wanted = self.velocity + (velocity - self.velocity) * (rules.thrust_time / seconds);
        let wanted = to_local * wanted / (rules.cruise_speed * hull.speed);
        let thrust = if wanted.z > 0.0 { -wanted.z / REVERSE } else { -wanted.z };
        [command.yaw, command.pitch, command.thrust, command.strafe] =
            [turn.x, turn.y, thrust, wanted.x / STRAFE].map(Axis::new);
    }

    fn turn(&mut self, command: &Command, rate: f32) {
        let steering =
            Vec3::new(command.pitch.value(), -command.yaw.value(), 0.0).clamp_length_max(1.0) * rate;
        let roll = if command.roll.0 == 0 { self.levelling() } else { -command.roll.value() * ROLL * rate };
        self.spin = settle(self.spin, steering.with_z(roll), TURN_TIME);
        // At these small angles the half-angle stands in for its sine.
        let turned = self.spin * (TICK_SECONDS / 2.0);
        self.attitude = (self.attitude * Quat::from_xyzw(turned.x, turned.y, turned.z, 1.0)).normalize();
        let lean = (-command.yaw.value() - 0.4 * command.strafe.value()).clamp(-1.0, 1.0) * MAX_BANK;
        self.bank = settle(Vec3::X * self.bank, Vec3::X * lean, BANK_TIME).x;
    }

    /// The roll that brings the wings level. It fades out as the nose nears the vertical, where level means nothing.
    fn levelling(&self) -> f32 {
        let up = self.attitude.conjugate() * Vec3::Y;
        let tilt = if up.y >= 0.0 { up.x } else { up.truncate().length().copysign(up.x) };
        -tilt * LEVELLING
    }

    fn accelerate(&mut self, command: &Command, handling: Handling, rules: &Rules) {
        let (cruise_speed, boost_speed) = (handling.cruise_speed, handling.boost_speed.min(TOP_SPEED));
        let thrust = command.thrust.value();
        let ahead = if thrust < 0.0 { thrust * REVERSE } else { thrust };
        let wanted = if rules.cavern.is_some() {
            Vec3::new(command.strafe.value(), command.lift.value(), -thrust).clamp_length_max(1.0)
                * cruise_speed
        } else if command.boost {
            Vec3::new(command.strafe.value() * STRAFE * cruise_speed, 0.0, -boost_speed)
                .clamp_length_max(boost_speed)
        } else {
            Vec3::new(command.strafe.value() * STRAFE, 0.0, -ahead).clamp_length_max(1.0) * cruise_speed
        };
        let time = if wanted == Vec3::ZERO { rules.coast_time } else { rules.thrust_time };
        self.velocity = settle(self.velocity, self.attitude * wanted, time);
    }

    /// Moves by the velocity, bouncing so many times at most. The next thing in its way just stops the ship short.
    fn travel(&mut self, around: &Vicinity, bounces: u8) -> f32 {
        let (mut left, mut hardest) = (1.0, 0.0f32);
        for bounce in 0..=bounces {
            let motion = self.velocity * (TICK_SECONDS * left);
            let contact = around.sweep(self.position, motion, Self::RADIUS);
            self.position += motion * contact.map_or(1.0, |contact| contact.fraction);
            let Some(contact) = contact.filter(|_| bounce < bounces) else { break };
            let speed = (-self.velocity.dot(contact.normal)).max(0.0);
            self.velocity += contact.normal * (speed * (1.0 + BOUNCE));
            (left, hardest) = (left * (1.0 - contact.fraction), hardest.max(speed));
        }
        hardest
    }
}

/// One tick of approach to `wanted`. It lands exactly when close, so a ship comes to a real rest.
#[inline]
fn settle(value: Vec3, wanted: Vec3, time_constant: f32) -> Vec3 {
    let gap = wanted - value;
    if gap.length_squared() < 1e-8 { wanted } else { value + gap * (TICK_SECONDS / time_constant) }
}
