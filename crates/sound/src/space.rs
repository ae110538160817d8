//! How a sound reaches the listener: how loud in each ear, how dull, and how far off its pitch.

use std::f32::consts::FRAC_PI_4;

use glam::{DVec3, Quat, Vec3};

/// The speed of sound in metres a second. Two ships that pass at cruising speed drop by about half an octave.
const SOUND_SPEED: f32 = 900.0;
/// A sound is 3 dB down at this share of its reach, and falls by 6 dB for each doubling well beyond it.
const NEAR: f32 = 0.09;
/// How far to one side a sound can be. The far ear is never deaf.
const WIDEST: f32 = 0.8;
/// A source is about this large, in metres, so one that passes through the listener does not jump sides.
const SIZE: f32 = 6.0;
/// The cutoff of a sound at its brightest, and at its dullest, in hertz.
const CUTOFF: (f32, f32) = (20_000.0, 400.0);

/// The ears. Y is up, and they face along −Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Listener {
    /// In metres.
    pub position: DVec3,
    /// How the head is turned.
    pub orientation: Quat,
    /// In metres a second.
    pub velocity: Vec3,
    /// From 0 to 1: how much whatever is [`Place::At`] a position is shut out, as by a wall.
    pub muffled: f32,
}

/// Where a sound is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// With the listener.
    #[default]
    Here,
    /// With the listener, but on the side of this direction in the world.
    Toward(Vec3),
    /// Out in the world.
    At {
        /// In metres.
        position: DVec3,
        /// In metres a second, if its pitch is to shift with motion.
        velocity: Option<Vec3>,
    },
}

/// How a sound is played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Delivery {
    /// Where it is.
    pub place: Place,
    /// A factor on its amplitude.
    pub gain: f32,
    /// A factor on its pitch and speed.
    pub pitch: f32,
    /// From 0, which leaves only its lowest notes, to 1.
    pub brightness: f32,
    /// Seconds until it starts.
    pub delay: f32,
}

impl Delivery {
    /// As it was made, with the listener.
    pub const HERE: Self = Self::from(Place::Here);

    /// As it was made, from a place.
    pub const fn from(place: Place) -> Self {
        Self { place, gain: 1.0, pitch: 1.0, brightness: 1.0, delay: 0.0 }
    }

    /// With its amplitude multiplied by a factor.
    pub fn gain(self, factor: f32) -> Self {
        Self { gain: self.gain * factor, ..self }
    }

    /// With its pitch multiplied by a factor.
    pub fn pitch(self, factor: f32) -> Self {
        Self { pitch: self.pitch * factor, ..self }
    }

    /// With its brightness multiplied by a factor.
    pub fn brightness(self, factor: f32) -> Self {
        Self { brightness: self.brightness * factor, ..self }
    }

    /// So many seconds later.
    pub fn after(self, seconds: f32) -> Self {
        Self { delay: self.delay + seconds, ..self }
    }

    /// Whether it is out in the world, and not with the listener.
    pub fn is_outside(&self) -> bool {
        matches!(self.place, Place::At { .. })
    }
}

/// What a voice must do to a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    pub(crate) gains: [f32; 2],
    pub(crate) cutoff_hz: f32,
    pub(crate) pitch: f32,
}

impl Aim {
    pub(crate) fn strength(&self) -> f32 {
        self.gains[0].max(self.gains[1])
    }
}

impl Listener {
    pub(crate) fn aim(&self, delivery: &Delivery, reach: f32) -> Aim {
        let (heard, offset) = match delivery.place {
            Place::Here => (*delivery, Vec3::ZERO),
            Place::Toward(direction) => (*delivery, direction.normalize_or_zero() * SIZE),
            Place::At { position, velocity } => {
                let offset = (position - self.position).as_vec3();
                let shift = velocity.map_or(1.0, |velocity| self.doppler(offset, velocity));
                (self.carry(delivery, offset.length() / reach).pitch(shift), offset)
            }
        };
        let bearing = self.orientation.inverse() * offset / offset.length().hypot(SIZE);
        // Two speakers cannot put a sound behind, but the ear takes a duller one to be there.
        let behind = bearing.z.max(0.0);
        let heard = heard.gain(1.0 - 0.2 * behind).brightness(1.0 - 0.3 * behind);
        let (right, left) = (FRAC_PI_4 * (1.0 + WIDEST * bearing.x)).sin_cos();
        Aim {
            gains: [left, right].map(|share| within(share * 2f32.sqrt() * heard.gain, 0.0, 4.0)),
            cutoff_hz: CUTOFF.1 * (CUTOFF.0 / CUTOFF.1).powf(within(heard.brightness, 0.0, 1.0)),
            pitch: within(heard.pitch, 0.25, 4.0),
        }
    }

    /// What is left of a sound after a share of its reach.
    fn carry(&self, delivery: &Delivery, share: f32) -> Delivery {
        let gain = NEAR / NEAR.hypot(share) * (1.0 - share * share).max(0.0);
        let open = delivery.gain(gain).brightness(1.0 - 0.7 * share.min(1.0).powf(0.7));
        open.gain(1.0 - 0.7 * self.muffled).brightness(1.0 - 0.6 * self.muffled)
    }

    fn doppler(&self, offset: Vec3, velocity: Vec3) -> f32 {
        let away = offset / offset.length().hypot(SIZE);
        let speed = |velocity: Vec3| SOUND_SPEED + velocity.dot(away).max(-0.5 * SOUND_SPEED);
        speed(self.velocity) / speed(velocity)
    }
}

/// Unlike `clamp`, it turns what is not a number into `low`. One such sample would stay in the reverb for ever.
pub(crate) fn within(value: f32, low: f32, high: f32) -> f32 {
    if value >= low { value.min(high) } else { low }
}
