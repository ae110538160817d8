//! The asteroids' shapes as a row of square tiles. A tile is a sphere, unfolded as an octahedron, with the normal in
//! red, green and blue and the radius in alpha. `shape_at` in `stone.wgsl` reads it.

use glam::{Vec2, Vec3};

use super::shape::{MAX_RADIUS, MIN_RADIUS, Shape};
use crate::Gpu;
use crate::bake::BYTES;

pub(crate) const SHAPES: usize = 12;
/// Texels along a tile's side.
pub(crate) const TILE: usize = 64;

pub(crate) fn shapes(gpu: &Gpu) -> wgpu::TextureView {
    let shapes: Vec<_> = (0..SHAPES as u32).map(Shape::new).collect();
    let texels: Vec<_> = (0..TILE)
        .flat_map(|y| shapes.iter().flat_map(move |shape| (0..TILE).map(move |x| texel(shape, x, y))))
        .collect();
    let size = [(SHAPES * TILE) as u32, TILE as u32];
    let view =
        gpu.attachment(size, BYTES, 1, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size[0] * 4), ..Default::default() };
    gpu.queue.write_texture(
        view.texture().as_image_copy(),
        texels.as_flattened(),
        layout,
        view.texture().size(),
    );
    view
}

fn texel(shape: &Shape, x: usize, y: usize) -> [u8; 4] {
    // The outermost texels lie exactly on the folds, so that both sides of one agree.
    let at = Vec2::new(x as f32, y as f32) / (TILE - 1) as f32 * 2.0 - 1.0;
    let z = 1.0 - at.x.abs() - at.y.abs();
    let direction: Vec3 = (at + at.signum() * z.min(0.0)).extend(z).normalize();
    let radius = (shape.point(direction).length() - MIN_RADIUS) / (MAX_RADIUS - MIN_RADIUS);
    (shape.normal(direction, 0.04) * 0.5 + 0.5)
        .extend(radius)
        .to_array()
        .map(|part| (part * 255.0).round() as u8)
}
