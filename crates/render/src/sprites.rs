//! Flat shapes that face the eye. The processor lays them out, so that each layer of them is one draw call of one
//! instance: a software driver spends more on starting an instance than on four corners.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

use crate::Gpu;
use crate::buffers::Stream;
use crate::pass::Pass;
use crate::pipeline::{Layer, Workshop, per_vertex};

/// The most in a layer, which is what 16-bit indices reach. Any more are not drawn.
const MOST: usize = 16_383;

/// A corner. `glow.wgsl` and `puff.wgsl` each say what its `shape` and `colour` mean.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub(crate) shape: Vec4,
    pub(crate) colour: Vec4,
    /// On the screen, with its depth.
    pub(crate) place: Vec3,
}

/// Four corners, in order around the edge.
pub(crate) type Quad = [Corner; 4];

pub(crate) struct Sprites {
    pipeline: wgpu::RenderPipeline,
    corners: Stream,
    indices: wgpu::Buffer,
    count: u32,
}

impl Sprites {
    pub(crate) fn new(workshop: &Workshop<'_>, source: &str, layer: Layer) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x3];
        let indices: Vec<_> =
            (0..MOST as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|i| quad * 4 + i)).collect();
        Self {
            pipeline: workshop.pipeline(source, layer, &[per_vertex::<Corner>(&attributes)]),
            corners: Stream::new(workshop.gpu),
            indices: workshop.gpu.buffer_of(&indices, wgpu::BufferUsages::INDEX),
            count: 0,
        }
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, quads: &[Quad]) {
        let kept = &quads[..quads.len().min(MOST)];
        self.corners.fill(gpu, kept);
        self.count = kept.len() as u32;
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        pass.state().set_pipeline(&self.pipeline);
        pass.state().set_vertex_buffer(0, self.corners.slice());
        pass.state().set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(self.count * 6, 0..1);
    }
}
