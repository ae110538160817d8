//! The upright shapes that everything on a planet is made of, for the rules.

use glam::{Vec2, Vec3};

use super::{Facing, flat};

/// How a [`Solid`] fills its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Wholly.
    Block,
    /// As an upright cylinder.
    Round,
    /// As a wedge that rises this way.
    Ramp(Facing),
}

/// Something that stops walkers and bullets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// The corner of its box with the least coordinates.
    pub low: Vec3,
    /// The opposite corner.
    pub high: Vec3,
    /// Its shape.
    pub shape: Shape,
}

impl Solid {
    /// A block that stands on `foot`, and reaches `half` to each side and `height` up.
    pub(super) fn block(foot: Vec3, half: Vec2, height: f32) -> Self {
        let half = Vec3::new(half.x, 0.0, half.y);
        Self { low: foot - half, high: foot + half.with_y(height), shape: Shape::Block }
    }

    /// The height of its top at the point of it that is nearest a place.
    #[inline]
    pub fn top(&self, place: Vec3) -> f32 {
        let Shape::Ramp(facing) = self.shape else { return self.high.y };
        let (up, size) = (facing.vector(), self.high - self.low);
        let share = 0.5 + (place - self.centre()).dot(up) / size.dot(up).abs();
        self.low.y + size.y * share.clamp(0.0, 1.0)
    }

    /// The shortest level move that takes a circle clear of it, if the circle overlaps it on a map.
    #[inline]
    pub fn push(&self, place: Vec3, radius: f32) -> Option<Vec2> {
        let (offset, half) = (flat(place - self.centre()), flat(self.high - self.low) / 2.0);
        let (out, depth) = if self.shape == Shape::Round {
            (offset.normalize_or(Vec2::X), half.x + radius - offset.length())
        } else {
            let beyond = offset.abs() - half;
            let corner = beyond.max(Vec2::ZERO);
            let side = if beyond.x > beyond.y { Vec2::X } else { Vec2::Y };
            (
                corner.normalize_or(side) * offset.signum(),
                radius - corner.length() - beyond.max_element().min(0.0),
            )
        };
        (depth > 0.0).then(|| out * depth)
    }

    /// The fraction of `motion` after which a point first touches it, and the normal there. One inside touches at 0.
    pub fn meet(&self, from: Vec3, motion: Vec3) -> Option<(f32, Vec3)> {
        let mut span = Span { enter: 0.0, leave: 1.0, normal: -motion.normalize_or(Vec3::NEG_Y) };
        for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
            span.clip(axis, (from - self.high).dot(axis), motion)?;
            span.clip(-axis, (self.low - from).dot(axis), motion)?;
        }
        match self.shape {
            Shape::Block => {}
            Shape::Ramp(facing) => {
                let size = self.high - self.low;
                let normal =
                    (Vec3::Y * size.dot(facing.vector()).abs() - facing.vector() * size.y).normalize();
                span.clip(normal, (from - self.centre()).dot(normal), motion)?;
            }
            Shape::Round => {
                let (offset, along) = (flat(from - self.centre()), flat(motion));
                let (square, radius) = (along.length_squared().max(1e-12), (self.high.x - self.low.x) / 2.0);
                let nearest = -offset.dot(along) / square;
                let spare = radius * radius - (offset + along * nearest).length_squared();
                let half = (Some(spare).filter(|&spare| spare >= 0.0)? / square).sqrt();
                if nearest - half > span.enter {
                    let out = (offset + along * (nearest - half)).normalize_or(Vec2::X);
                    (span.enter, span.normal) = (nearest - half, Vec3::new(out.x, 0.0, out.y));
                }
                span.leave = span.leave.min(nearest + half);
            }
        }
        (span.enter <= span.leave).then_some((span.enter, span.normal))
    }

    /// The middle of its box.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.low + self.high) / 2.0
    }
}

/// The part of a motion that is behind every plane so far.
struct Span {
    enter: f32,
    leave: f32,
    normal: Vec3,
}

impl Span {
    /// The motion starts `clearance` in front of a plane with that normal.
    #[inline]
    fn clip(&mut self, normal: Vec3, clearance: f32, motion: Vec3) -> Option<()> {
        let closing = -motion.dot(normal);
        if closing > 0.0 && clearance / closing > self.enter {
            (self.enter, self.normal) = (clearance / closing, normal);
        } else if closing < 0.0 {
            self.leave = self.leave.min(clearance / closing);
        }
        (self.enter <= self.leave && (closing != 0.0 || clearance <= 0.0)).then_some(())
    }
}
