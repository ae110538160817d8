//! Meshes, and the instances of them that a frame draws.

use std::ops::Range;

use bytemuck::Pod;

use crate::Gpu;
use crate::pass::Pass;

/// Triangles, anticlockwise when seen from the side that is drawn.
pub(crate) struct Mesh<V> {
    pub(crate) vertices: Vec<V>,
    pub(crate) indices: Vec<u16>,
}

/// A mesh on the device.
#[derive(Clone)]
pub(crate) struct Model {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    count: u32,
}

impl Model {
    pub(crate) fn new<V: Pod>(gpu: &Gpu, mesh: &Mesh<V>) -> Self {
        Self {
            vertices: gpu.buffer_of(&mesh.vertices, wgpu::BufferUsages::VERTEX),
            indices: gpu.buffer_of(&mesh.indices, wgpu::BufferUsages::INDEX),
            count: mesh.indices.len() as u32,
        }
    }

    /// With its vertices in slot 0.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, instances: Range<u32>) {
        pass.state().set_vertex_buffer(0, self.vertices.slice(..));
        pass.state().set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(self.count, instances);
    }
}

/// A buffer that is filled afresh for each frame, and grows to fit.
pub(crate) struct Stream(wgpu::Buffer);

impl Stream {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self::of_size(gpu, 1 << 16, wgpu::BufferUsages::VERTEX)
    }

    pub(crate) fn of_indices(gpu: &Gpu) -> Self {
        Self::of_size(gpu, 1 << 16, wgpu::BufferUsages::INDEX)
    }

    fn of_size(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> Self {
        Self(gpu.buffer(size, usage | wgpu::BufferUsages::COPY_DST))
    }

    pub(crate) fn fill<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let bytes = bytemuck::cast_slice(items);
        if bytes.len() as u64 > self.0.size() {
            *self = Self::of_size(gpu, bytes.len().next_power_of_two() as u64, self.0.usage());
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }

    pub(crate) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.0.slice(..)
    }
}

/// Instances of several models, drawn with one call for each model.
pub(crate) struct Batch {
    pipeline: wgpu::RenderPipeline,
    models: Vec<(Model, Range<u32>)>,
    instances: Stream,
}

impl Batch {
    pub(crate) fn new(gpu: &Gpu, pipeline: wgpu::RenderPipeline, models: Vec<Model>) -> Self {
        let models = models.into_iter().map(|model| (model, 0..0)).collect();
        Self { pipeline, models, instances: Stream::new(gpu) }
    }

    /// Takes what to draw, each with the index of its model. Those of one model keep their order.
    pub(crate) fn upload<T: Pod>(&mut self, gpu: &Gpu, things: &[(usize, T)]) {
        let mut sorted = Vec::with_capacity(things.len());
        for (index, (_, range)) in self.models.iter_mut().enumerate() {
            let start = sorted.len() as u32;
            sorted.extend(things.iter().filter(|(model, _)| *model == index).map(|&(_, instance)| instance));
            *range = start..sorted.len() as u32;
        }
        self.instances.fill(gpu, &sorted);
    }

    /// Draws in the order of the models, with vertices in slot 0 and instances in slot 1.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        pass.state().set_pipeline(&self.pipeline);
        pass.state().set_vertex_buffer(1, self.instances.slice());
        for (model, instances) in self.models.iter().filter(|(_, instances)| !instances.is_empty()) {
            model.draw(pass, instances.clone());
        }
    }
}
