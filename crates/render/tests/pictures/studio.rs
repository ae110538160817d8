//! Takes pictures, and measures them.

use beltfire_render::{Canvas, Gpu, Quality, Renderer, Scene};
use glam::{Vec2, Vec3};

pub(crate) const SIZE: [u32; 2] = [480, 270];

pub(crate) struct Studio {
    gpu: Gpu,
    pub(crate) renderer: Renderer,
}

impl Studio {
    pub(crate) fn new(quality: Quality) -> Self {
        let flags = wgpu::InstanceFlags::empty();
        let instance =
            wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let gpu = Gpu::new(&wgpu::Instance::new(instance.with_env()), None).unwrap_or_else(|e| panic!("{e}"));
        Self { renderer: Renderer::new(&gpu, Canvas::FORMAT, quality), gpu }
    }

    pub(crate) fn take(&mut self, scene: &Scene) -> Picture {
        self.take_at(scene, SIZE)
    }

    pub(crate) fn take_at(&mut self, scene: &Scene, size: [u32; 2]) -> Picture {
        let canvas = Canvas::new(&self.gpu, size).unwrap();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(scene, &mut encoder, canvas.view());
        self.gpu.queue.submit([encoder.finish()]);
        let bytes = canvas.read(&self.gpu).unwrap();
        let pixels =
            bytes.chunks(3).map(|rgb| Vec3::new(rgb[0].into(), rgb[1].into(), rgb[2].into()) / 255.0);
        Picture { pixels: pixels.collect(), size: size.map(|side| side as usize) }
    }
}

/// Display values from 0 to 1.
pub(crate) struct Picture {
    pub(crate) pixels: Vec<Vec3>,
    size: [usize; 2],
}

pub(crate) fn grey(colour: Vec3) -> f32 {
    colour.element_sum() / 3.0
}

impl Picture {
    /// The rows of a square around a screen position. `reach` is a share of half the picture's height.
    fn rows(&self, at: Vec2, reach: f32) -> impl Iterator<Item = &[Vec3]> {
        let size = Vec2::from(self.size.map(|side| side as f32));
        let (centre, reach) = ((at * Vec2::new(0.5, -0.5) + 0.5) * size, reach * size.y / 2.0);
        let [from, to] = [centre - reach, centre + reach].map(|at| at.min(size).round().as_usizevec2());
        self.pixels.chunks(self.size[0]).take(to.y).skip(from.y).map(move |row| &row[from.x..to.x])
    }

    pub(crate) fn mean(&self, at: Vec2, reach: f32) -> Vec3 {
        self.rows(at, reach).flatten().sum::<Vec3>() / self.rows(at, reach).flatten().count() as f32
    }

    /// The mean step in brightness from a pixel to the next on its right.
    pub(crate) fn roughness(&self, at: Vec2, reach: f32) -> f32 {
        let steps =
            || self.rows(at, reach).flat_map(|row| row.windows(2)).map(|pair| grey(pair[1] - pair[0]).abs());
        steps().sum::<f32>() / steps().count() as f32
    }

    /// For each pixel, whether it plainly differs.
    pub(crate) fn changed(&self, other: &Self) -> Vec<bool> {
        self.pixels.iter().zip(&other.pixels).map(|(a, b)| (a - b).abs().max_element() > 0.1).collect()
    }

    pub(crate) fn share_changed(&self, other: &Self) -> f32 {
        self.changed(other).into_iter().filter(|&changed| changed).count() as f32 / self.pixels.len() as f32
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &[Vec3]> {
        self.pixels.chunks(self.size[0])
    }
}
