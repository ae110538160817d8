//! Meshes, and the instances of them that a frame draws.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::util::DeviceExt;

use crate::Gpu;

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
        let upload = |contents, usage| {
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        Self {
            vertices: upload(bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
            indices: upload(bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX),
            count: mesh.indices.len() as u32,
        }
    }
}

/// Instances of several models, drawn with one call for each model.
pub(crate) struct Batch<T> {
    models: Vec<Model>,
    queued: Vec<Vec<T>>,
    uploaded: Vec<Range<u32>>,
    staging: Vec<T>,
    buffer: wgpu::Buffer,
}

impl<T: Pod> Batch<T> {
    /// The most instances in a frame. Any more are not drawn.
    const CAPACITY: usize = 16_384;

    pub(crate) fn new(gpu: &Gpu, models: Vec<Model>) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("instances"),
            size: (Self::CAPACITY * size_of::<T>()) as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let queued = vec![Vec::new(); models.len()];
        Self { models, queued, uploaded: Vec::new(), staging: Vec::new(), buffer }
    }

    pub(crate) fn push(&mut self, model: usize, instance: T) {
        self.queued[model].push(instance);
    }

    /// Makes what was pushed since the last upload the instances to draw.
    pub(crate) fn upload(&mut self, gpu: &Gpu) {
        self.staging.clear();
        self.uploaded.clear();
        for instances in &mut self.queued {
            let start = self.staging.len();
            self.staging.extend(instances.drain(..).take(Self::CAPACITY - start));
            self.uploaded.push(start as u32..self.staging.len() as u32);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.staging));
    }

    /// Draws in the order of the models, with vertices in slot 0 and instances in slot 1.
    pub(crate) fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        tally: &mut crate::Tally,
        pipeline: &wgpu::RenderPipeline,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(1, self.buffer.slice(..));
        for (model, instances) in self.models.iter().zip(&self.uploaded).filter(|(_, r)| !r.is_empty()) {
            pass.set_vertex_buffer(0, model.vertices.slice(..));
            pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..model.count, 0, instances.clone());
            tally.draw_calls += 1;
            tally.triangles += model.count / 3 * instances.len() as u32;
        }
    }
}
