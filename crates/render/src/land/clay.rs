//! Flat-shaded shapes, which everything on a planet is modelled from.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec3};

use super::grain::Grain;
use super::palette::hex;
use crate::Colour;
use crate::dice::Dice;

/// The most sides that a round shape has.
const MOST_SIDES: usize = 24;

/// Mirrors `Corner` in `day.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    normal: [i8; 3],
    /// How far the wind moves it, or for ground cover its height, in 127ths of a metre.
    pub(super) sway: i8,
    colour: [u8; 3],
    /// How much it glows. For a veil, its opacity.
    pub(super) glow: u8,
    /// Its grain, and the metres after which that repeats.
    grain: [u8; 2],
    /// The lamplight that falls on it.
    pub(super) warmth: u8,
    /// 255 for ground cover, which sinks with distance.
    pub(super) sinks: u8,
}

impl Vertex {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Unorm8x4];

    #[inline]
    pub(super) fn new(position: Vec3, normal: Vec3, coat: Coat) -> Self {
        Self {
            position,
            normal: [(normal.x * 127.0) as i8, (normal.y * 127.0) as i8, (normal.z * 127.0) as i8],
            sway: 0,
            colour: bytes(coat.colour),
            glow: (coat.glow * 255.0) as u8,
            grain: [coat.grain as u8, coat.grain.metres()],
            warmth: 0,
            sinks: 0,
        }
    }

    pub(super) fn normal(&self) -> Vec3 {
        Vec3::from(self.normal.map(f32::from)) / 127.0
    }

    #[inline]
    pub(super) fn recolour(&mut self, change: impl Fn(Colour) -> Colour) {
        let [red, green, blue] = self.colour;
        self.colour = bytes(change(Vec3::new(red.into(), green.into(), blue.into()) / 255.0));
    }
}

#[inline]
fn bytes(colour: Colour) -> [u8; 3] {
    [(colour.x * 255.0) as u8, (colour.y * 255.0) as u8, (colour.z * 255.0) as u8]
}

/// What a surface looks like.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub(super) colour: Colour,
    /// From 0 to 1, which blooms.
    glow: f32,
    grain: Grain,
    /// Whether a round shape shares its corners between its faces, which is smoother and cheaper.
    is_smooth: bool,
}

pub(super) const fn coat(rgb: u32) -> Coat {
    paint(hex(rgb))
}

pub(super) const fn paint(colour: Colour) -> Coat {
    Coat { colour, glow: 0.0, grain: Grain::Plain, is_smooth: false }
}

impl Coat {
    pub(super) const fn of(self, grain: Grain) -> Self {
        Self { grain, ..self }
    }

    pub(super) const fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub(super) const fn smooth(self) -> Self {
        Self { is_smooth: true, ..self }
    }

    pub(super) fn times(self, brightness: f32) -> Self {
        Self { colour: self.colour * brightness, ..self }
    }
}

pub(super) const fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub(super) fn moved(to: Vec3) -> Affine3A {
    Affine3A::from_translation(to)
}

pub(super) fn posed(at: Vec3, turn: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(turn, at)
}

/// The level unit vector so many turns round, anticlockwise from above.
pub(super) fn around(turns: f32) -> Vec3 {
    let (sin, cos) = (turns * TAU).sin_cos();
    v(cos, 0.0, -sin)
}

/// A mesh that is being modelled.
#[derive(Default)]
pub(super) struct Clay {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    frame: Affine3A,
}

impl Clay {
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    /// Models in a frame within the present one, and gives the vertices that were added.
    pub(super) fn within(&mut self, frame: Affine3A, model: impl FnOnce(&mut Self)) -> &mut [Vertex] {
        let (outer, first) = (self.frame, self.vertices.len());
        self.frame = outer * frame;
        model(self);
        self.frame = outer;
        &mut self.vertices[first..]
    }

    /// Where a point of the present frame is on the island.
    pub(super) fn locate(&self, point: Vec3) -> Vec3 {
        self.frame.transform_point3(point)
    }

    /// A convex face, anticlockwise from the side that shows.
    pub(super) fn face(&mut self, corners: &[Vec3], coat: Coat) {
        let mut placed = [Vec3::ZERO; MOST_SIDES];
        placed.iter_mut().zip(corners).for_each(|(placed, &corner)| *placed = self.locate(corner));
        self.placed_face(&placed[..corners.len()], coat);
    }

    /// A face that shows from both sides.
    pub(super) fn sheet<const N: usize>(&mut self, mut corners: [Vec3; N], coat: Coat) {
        self.face(&corners, coat);
        corners.reverse();
        self.face(&corners, coat);
    }

    /// A rectangle that looks toward -Z.
    pub(super) fn panel(&mut self, centre: Vec3, [wide, high]: [f32; 2], coat: Coat) {
        let corners = [v(wide, -high, 0.0), v(-wide, -high, 0.0), v(-wide, high, 0.0), v(wide, high, 0.0)];
        self.face(&corners.map(|corner| centre + corner), coat);
    }

    /// A rectangle that looks up.
    pub(super) fn mat(&mut self, centre: Vec3, [wide, deep]: [f32; 2], coat: Coat) {
        let corners = [v(-wide, 0.0, deep), v(wide, 0.0, deep), v(wide, 0.0, -deep), v(-wide, 0.0, -deep)];
        self.face(&corners.map(|corner| centre + corner), coat);
    }

    fn placed_face(&mut self, corners: &[Vec3], coat: Coat) {
        let (first, count) = (self.vertices.len() as u32, corners.len());
        let normal = (corners[2] - corners[0]).cross(corners[count - 1] - corners[1]).normalize_or(Vec3::Y);
        let vertex = Vertex::new(Vec3::ZERO, normal, coat);
        self.vertices.extend(corners.iter().map(|&position| Vertex { position, ..vertex }));
        for next in first + 2..first + count as u32 {
            self.indices.extend_from_slice(&[first, next - 1, next]);
        }
    }

    pub(super) fn block(&mut self, centre: Vec3, half: Vec3, coat: Coat) {
        self.faces_of_block(centre, half, coat, 6);
    }

    /// A block with no underside.
    pub(super) fn post(&mut self, centre: Vec3, half: Vec3, coat: Coat) {
        self.faces_of_block(centre, half, coat, 5);
    }

    fn faces_of_block(&mut self, centre: Vec3, half: Vec3, coat: Coat, count: usize) {
        const FACES: [[usize; 4]; 6] =
            [[1, 0, 2, 3], [4, 5, 7, 6], [0, 4, 6, 2], [5, 1, 3, 7], [6, 7, 3, 2], [0, 1, 5, 4]];
        let corners: [Vec3; 8] = std::array::from_fn(|bits| {
            let side = |bit: usize| if bits & bit == 0 { -1.0 } else { 1.0 };
            self.locate(centre + half * v(side(1), side(2), side(4)))
        });
        for &[a, b, c, d] in &FACES[..count] {
            self.placed_face(&[corners[a], corners[b], corners[c], corners[d]], coat);
        }
    }

    /// A shape turned about Y, from pairs of a radius and a height, the lowest first. Its ends are open unless their
    /// radius is 0.
    pub(super) fn lathe(&mut self, foot: Vec3, sides: usize, profile: &[(f32, f32)], coat: Coat) {
        self.rough_lathe(moved(foot), sides, profile, coat, None);
    }

    /// The same in any frame. With dice, its corners stray by up to a share of their radius.
    pub(super) fn rough_lathe(
        &mut self,
        frame: Affine3A,
        sides: usize,
        profile: &[(f32, f32)],
        coat: Coat,
        mut rough: Option<(&mut Dice, f32)>,
    ) {
        let (frame, step) = (self.frame * frame, around(1.0 / sides as f32));
        let (mut below, mut ring) = ([Vec3::ZERO; MOST_SIDES], [Vec3::ZERO; MOST_SIDES]);
        let start = around(0.5 / sides as f32);
        for (level, &(radius, height)) in profile.iter().enumerate() {
            let (before, after) = (profile[level.max(1) - 1], profile[(level + 1).min(profile.len() - 1)]);
            let (mut out, first) = (start, self.vertices.len());
            for corner in &mut ring[..sides] {
                let stray = rough.as_mut().map_or(Vec3::ZERO, |(dice, share)| dice.scatter() * *share);
                *corner = frame.transform_point3((out + stray) * radius + Vec3::Y * height);
                if coat.is_smooth {
                    let normal = out * (after.1 - before.1) + Vec3::Y * (before.0 - after.0);
                    let normal = frame.transform_vector3(normal).normalize_or(Vec3::Y);
                    self.vertices.push(Vertex::new(*corner, normal, coat));
                }
                out = v(out.x * step.x - out.z * step.z, 0.0, out.x * step.z + out.z * step.x);
            }
            for (this, next) in (0..sides).map(|side| (side, (side + 1) % sides)).filter(|_| level > 0) {
                if coat.is_smooth {
                    let [a, b, c, d] =
                        [this, next, next + sides, this + sides].map(|at| (first + at - sides) as u32);
                    self.indices.extend_from_slice(
                        &[a, b, c, a, c, d]
                            [if before.0 > 0.0 { 0 } else { 3 }..if radius > 0.0 { 6 } else { 3 }],
                    );
                } else if before.0 == 0.0 {
                    self.placed_face(&[below[this], ring[next], ring[this]], coat);
                } else {
                    let corners = [below[this], below[next], ring[next], ring[this]];
                    self.placed_face(&corners[..if radius > 0.0 { 4 } else { 3 }], coat);
                }
            }
            below = ring;
        }
    }

    /// An ellipsoid.
    pub(super) fn ball(&mut self, centre: Vec3, radii: Vec3, sides: usize, coat: Coat) {
        self.lump(centre, radii, sides, coat, None);
    }

    /// One whose corners may stray.
    pub(super) fn lump(
        &mut self,
        centre: Vec3,
        radii: Vec3,
        sides: usize,
        coat: Coat,
        rough: Option<(&mut Dice, f32)>,
    ) {
        let (bands, mut profile) = (sides.div_ceil(2).clamp(2, 7), [(0.0, -1.0); 8]);
        for (band, point) in profile.iter_mut().enumerate().take(bands + 1).skip(1) {
            let (sin, cos) = (band as f32 / bands as f32 * PI).sin_cos();
            *point = if band < bands {
                (sin * 1.06, -cos * if bands == 3 { 1.1 } else { 1.0 })
            } else {
                (0.0, 1.0)
            };
        }
        self.rough_lathe(moved(centre) * Affine3A::from_scale(radii), sides, &profile[..=bands], coat, rough);
    }

    /// A tapering tube with open ends.
    pub(super) fn limb(&mut self, [from, to]: [Vec3; 2], radii: [f32; 2], sides: usize, coat: Coat) {
        self.along([from, to], sides, &[(radii[0], 0.0), (radii[1], 1.0)], coat);
    }

    /// A shape turned about a line, whose heights are shares of the line.
    pub(super) fn along(&mut self, [from, to]: [Vec3; 2], sides: usize, profile: &[(f32, f32)], coat: Coat) {
        let axis = (to - from).normalize_or(Vec3::Y);
        let across = if axis.x.abs() < 0.9 { Vec3::X } else { Vec3::Z }
            .reject_from_normalized(axis)
            .normalize_or(Vec3::X);
        let frame =
            Affine3A::from_cols(across.into(), (to - from).into(), across.cross(axis).into(), from.into());
        self.rough_lathe(frame, sides, profile, coat, None);
    }
}

/// Darkens vertices toward a height, as if less of the sky reached them there.
pub(super) fn shade_toward(vertices: &mut [Vertex], [low, high]: [f32; 2], darkest: f32) {
    for vertex in vertices {
        let share = ((vertex.position.y - low) / (high - low)).clamp(0.0, 1.0);
        vertex.recolour(|colour| colour * (darkest + (1.0 - darkest) * share));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is negative for a shape that is inside out.
    fn volume(model: impl FnOnce(&mut Clay)) -> f32 {
        let mut clay = Clay::default();
        clay.within(posed(v(3.0, 1.0, -2.0), Quat::from_rotation_x(0.7)), model);
        let corners = |triangle: &[u32]| [0, 1, 2].map(|at| clay.vertices[triangle[at] as usize]);
        let volumes = clay.indices.chunks(3).map(corners).map(|[a, b, c]| {
            assert!((b.position - a.position).cross(c.position - a.position).dot(a.normal()) > 0.0);
            a.position.dot(b.position.cross(c.position)) / 6.0
        });
        volumes.sum()
    }

    #[test]
    fn shapes_are_closed_and_face_outward() {
        let (grey, spindle) = (coat(0x808080), [(0.0, 0.0), (1.0, 0.5), (0.0, 1.0)]);
        assert!((volume(|clay| clay.block(Vec3::X, v(1.0, 2.0, 3.0), grey)) - 48.0).abs() < 0.01);
        for grey in [grey, grey.smooth()] {
            let ball = volume(|clay| clay.ball(Vec3::Y, Vec3::ONE, 14, grey));
            assert!((ball / (4.0 / 3.0 * PI) - 1.0).abs() < 0.1, "{ball}");
            assert!(
                (volume(|clay| clay.along([Vec3::ZERO, Vec3::X * 3.0], 4, &spindle, grey)) - 2.0).abs()
                    < 0.01
            );
        }
    }
}
