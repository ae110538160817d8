//! Shapes made of light: balls, streaks and ribbons.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4};

use super::{Disc, Sketch, is_in_picture};

use crate::sprites::{Corner, Quad};

/// Thinner than this and a glow would flicker, so it is drawn this wide and dimmer.
const LEAST_RADIUS_PX: f32 = 1.6;
/// Light below this changes no pixel.
const FAINTEST: f32 = 0.004;

/// A place that a glow passes through.
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    position: Vec3,
    radius: f32,
    /// Linear light, and that of the white core.
    light: Vec4,
}

pub(crate) fn knot(position: Vec3, radius: f32, light: Vec3) -> Knot {
    Knot { position, radius, light: light.extend(0.0) }
}

impl Knot {
    /// With a narrow core of this much white light.
    pub(crate) fn hot(self, core: f32) -> Self {
        Self { light: self.light.with_w(core), ..self }
    }

    fn toward(self, other: Self, share: f32) -> Self {
        let (position, light) =
            (self.position.lerp(other.position, share), self.light.lerp(other.light, share));
        Self { position, radius: self.radius + (other.radius - self.radius) * share, light }
    }
}

/// A knot on the screen.
type End = (Disc, Vec4);

impl Sketch {
    pub(crate) fn ball(&mut self, at: Knot) {
        if let Some(end) = self.end(at) {
            self.capsule(end, end);
        }
    }

    /// A straight line with round ends.
    pub(crate) fn streak(&mut self, from: Knot, to: Knot) {
        // An end behind the eye slides along to just before it.
        let room = |knot: &Knot| -(self.eye_from_world * knot.position).z - self.near - 3.0 * knot.radius;
        let (a, b) = (room(&from), room(&to));
        if a.max(b) > 0.0 {
            let first = if a < 0.0 { from.toward(to, a / (a - b)) } else { from };
            let second = if b < 0.0 { to.toward(from, b / (b - a)) } else { to };
            if let Some((first, second)) = self.end(first).zip(self.end(second)) {
                self.capsule(first, second);
            }
        }
    }

    /// A band through many knots, with no gap or bright spot at the joins. It skips what is behind the eye.
    pub(crate) fn ribbon(&mut self, knots: impl IntoIterator<Item = Knot>) {
        let ends: Vec<_> = knots.into_iter().map(|knot| self.end(knot)).collect();
        let mut last: Option<[Corner; 2]> = None;
        for (i, end) in ends.iter().enumerate() {
            let rung = end.map(|(disc, colour)| {
                let centre =
                    |i: usize| ends.get(i).copied().flatten().map_or(disc.centre_px, |end| end.0.centre_px);
                let across = (centre(i + 1) - centre(i.wrapping_sub(1))).normalize_or(Vec2::X).perp();
                [-1.0, 1.0].map(|side| Corner {
                    place: self.place(disc.centre_px + across * side * disc.radius_px, disc.depth),
                    shape: Vec4::new(0.0, side, 0.0, 1.0) * disc.radius_px,
                    colour,
                })
            });
            if let Some(([a, b], [c, d])) = last.zip(rung) {
                self.glow([a, c, d, b]);
            }
            last = rung;
        }
    }

    /// Part of a circle about the `plane`'s Y, between two shares of a turn. `at` gives the knot for a point on it.
    pub(crate) fn arc(
        &mut self,
        centre: Vec3,
        plane: Quat,
        radius: f32,
        turns: [f32; 2],
        at: impl Fn(Vec3) -> Knot,
    ) {
        let Some(size) = self.size(centre, radius) else { return };
        let span = turns[1] - turns[0];
        let pieces = ((size.sqrt() * 5.0).clamp(12.0, 96.0) * span).ceil().max(1.0);
        let (x, z) = (plane * Vec3::X * radius, plane * Vec3::Z * radius);
        self.ribbon((0..=pieces as u8).map(|piece| {
            let (sin, cos) = ((turns[0] + span * f32::from(piece) / pieces) * TAU).sin_cos();
            at(centre + x * cos + z * sin)
        }));
    }

    fn end(&self, knot: Knot) -> Option<End> {
        let mut disc = self.disc(knot.position, knot.radius)?;
        let light = knot.light * disc.strength * (disc.radius_px / LEAST_RADIUS_PX).min(1.0);
        // A core of less than a pixel is spread over the whole width.
        let spread = ((4.5 - disc.radius_px) / 3.0).clamp(0.0, 1.0);
        disc.radius_px = disc.radius_px.max(LEAST_RADIUS_PX);
        Some((disc, (light.truncate() + light.w * spread * 0.25).extend(light.w * (1.0 - spread))))
    }

    fn capsule(&mut self, from: End, to: End) {
        let span = to.0.centre_px - from.0.centre_px;
        let (half, axis) = (span.length() / 2.0, span.normalize_or(Vec2::X));
        let (middle, widest) = (from.0.centre_px + span / 2.0, from.0.radius_px.max(to.0.radius_px));
        let corner = |(disc, colour): End, along: f32, across: f32| {
            let at = Vec2::new(along * (half + disc.radius_px), across * widest);
            let place = self.place(middle + axis.rotate(at), disc.depth);
            Corner { place, shape: Vec4::new(at.x, at.y, half, disc.radius_px), colour }
        };
        self.glow([
            corner(from, -1.0, -1.0),
            corner(to, 1.0, -1.0),
            corner(to, 1.0, 1.0),
            corner(from, -1.0, 1.0),
        ]);
    }

    fn glow(&mut self, quad: Quad) {
        if quad[0].colour.max(quad[1].colour).max_element() > FAINTEST && is_in_picture(&quad) {
            self.glows.push(quad);
        }
    }
}
