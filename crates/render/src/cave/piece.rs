//! One tile's mesh, with the fixed lights baked into its corners.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3};

use super::lights::{Lights, mist};
use super::plan::Plan;
use super::stuff::Stuff;
use crate::buffers::Mesh;

/// How many of a tile's lights a fine preset works out for each pixel.
const PER_PIXEL: usize = 4;
/// The share of the light at a place that comes back from the other walls.
const BOUNCE: f32 = 0.045;

/// Mirrors `Corner` in `tunnel.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// The way of the texture's first axis. Its second is the normal crossed with that.
    tangent: Vec3,
    uv: Vec2,
    /// Below 1 in hollows and corners, which less light finds its way out of.
    exposure: f32,
    stuff: Stuff,
    /// The diffuse light that is not left to the shader.
    baked: Vec3,
    /// The sum of the ways to that light, each as long as it is strong.
    toward: Vec3,
    mist: Vec3,
    /// The lights that are left to the shader, and how much of each no wall hides.
    lights: [u16; PER_PIXEL],
    seen: [u8; PER_PIXEL],
}

impl Vertex {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 12] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x4, 5 => Float32x4,
        6 => Float32x4, 7 => Float32x3, 8 => Float32x3, 9 => Float32x3, 10 => Uint16x4, 11 => Unorm8x4,
    ];

    pub(super) fn new(position: Vec3, normal: Vec3, tangent: Vec3, uv: Vec2, stuff: Stuff) -> Self {
        Self { position, normal, tangent, uv, exposure: 1.0, stuff, ..Self::zeroed() }
    }

    pub(super) fn exposed(self, exposure: f32) -> Self {
        Self { exposure, ..self }
    }
}

pub(super) struct Piece<'a> {
    pub(super) plan: &'a Plan,
    pub(super) tile: IVec2,
    pub(super) mesh: Mesh<Vertex>,
    /// For each vertex, the place from which it looks for lights. The vertex itself may be beyond the tile's faces.
    lookouts: Vec<Vec3>,
}

impl<'a> Piece<'a> {
    pub(super) fn new(plan: &'a Plan, tile: IVec2) -> Self {
        Self { plan, tile, mesh: Mesh { vertices: Vec::new(), indices: Vec::new() }, lookouts: Vec::new() }
    }

    /// Adds a grid, row by row. Rows run to the right and follow one another upward. Each vertex has its lookout.
    pub(super) fn sheet(&mut self, columns: u16, corners: impl IntoIterator<Item = (Vertex, Vec3)>) {
        let first = self.mesh.vertices.len() as u16;
        let (middle, half) = (self.plan.middle(self.tile), Vec3::splat(self.plan.tile * 0.4999));
        for (vertex, lookout) in corners {
            let here = self.mesh.vertices.len() as u16;
            let (row, column) = ((here - first) / columns, (here - first) % columns);
            if row > 0 && column > 0 {
                let quad = [here - columns - 1, here - columns, here, here - 1];
                // Diagonals that alternate leave no grain in the light.
                let order = if (row + column) % 2 == 0 { [0, 1, 2, 0, 2, 3] } else { [0, 1, 3, 1, 2, 3] };
                self.mesh.indices.extend(order.map(|corner| quad[corner]));
            }
            self.mesh.vertices.push(vertex);
            self.lookouts.push((middle + (lookout - middle).min(half).max(-half)).with_y(lookout.y));
        }
    }

    /// Adds the sides of a solid through outlines with equally many corners. Its ends are open.
    pub(super) fn sweep<const N: usize>(&mut self, outlines: &[[Vec3; N]], stuff: Stuff) {
        for pair in outlines.windows(2) {
            let inside = pair.as_flattened().iter().sum::<Vec3>() / (2 * N) as f32;
            for (i, next) in (0..N).map(|i| (i, (i + 1) % N)) {
                let corners = [pair[0][i], pair[1][i], pair[0][next], pair[1][next]];
                self.plate(corners, corners.iter().sum::<Vec3>() / 4.0 - inside, stuff);
            }
        }
    }

    /// Adds a flat face that looks `outward`. Its corners are two along one side, and two the same way along the other.
    pub(super) fn plate(&mut self, [a, b, c, d]: [Vec3; 4], outward: Vec3, stuff: Stuff) {
        let normal = (d - a).cross(c - b).normalize_or(Vec3::Y);
        let (corners, normal) =
            if normal.dot(outward) < 0.0 { ([c, d, a, b], -normal) } else { ([a, b, c, d], normal) };
        let tangent = (b - a).normalize_or(Vec3::X);
        let uv =
            |at: Vec3| Vec2::new((at - a).dot(tangent), (at - a).dot(normal.cross(tangent))) / stuff.span();
        self.sheet(2, corners.map(|at| (Vertex::new(at, normal, tangent, uv(at), stuff), at)));
    }

    /// Bakes the lights, apart from the strongest if `is_fine`.
    pub(super) fn lit(mut self, lights: &Lights, is_fine: bool) -> Mesh<Vertex> {
        let (plan, vertices) = (self.plan, &mut self.mesh.vertices);
        let mut near: Vec<_> = (lights.near(plan, self.tile))
            .map(|(index, light)| {
                let seen: Vec<_> =
                    self.lookouts.iter().map(|&lookout| light.seen_from(plan, lookout)).collect();
                let arrives =
                    vertices.iter().zip(&seen).map(|(at, seen)| light.at(at.position).element_sum() * seen);
                (arrives.sum::<f32>(), index, light, seen)
            })
            .collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (i, vertex) in vertices.iter_mut().enumerate() {
            vertex.mist = mist(plan, vertex.position);
            vertex.baked = vertex.mist * (0.45 + 0.25 * vertex.normal.y) + Vec3::new(0.006, 0.01, 0.022);
            for (rank, (_, index, light, seen)) in near.iter().enumerate() {
                let arrives = light.at(vertex.position) * seen[i];
                vertex.baked += arrives * BOUNCE;
                if is_fine && rank < PER_PIXEL {
                    (vertex.lights[rank], vertex.seen[rank]) = (*index as u16, (seen[i] * 255.0) as u8);
                } else {
                    let way = (light.place - vertex.position).normalize_or_zero();
                    let facing = way.dot(vertex.normal).max(0.0);
                    vertex.baked += arrives * facing;
                    vertex.toward += way * arrives.element_sum() * (facing * 5.0).min(1.0);
                }
            }
        }
        self.mesh
    }
}
