//! Runs a costly shader once, and keeps the result as a texture.
//!
//! A cube's faces are layers of an array rather than a cube map, which software drivers sample several
//! times more slowly.

use wgpu::BindingResource;

use crate::bindings;
use crate::pass::{Pass, Tally, onto};
use crate::pipeline::{Recipe, Workshop};

pub(crate) const BYTES: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A square texture that is being painted.
pub(crate) struct Bake<'a> {
    workshop: &'a Workshop<'a>,
    texture: wgpu::Texture,
}

impl<'a> Bake<'a> {
    /// Each of the `levels` is half the size of the last.
    pub(crate) fn flat(workshop: &'a Workshop<'a>, size: u32, levels: u32) -> Self {
        Self::new(workshop, [size, levels, 1], BYTES)
    }

    /// From two to five pictures, which a shader tells apart as it would a cube's faces.
    pub(crate) fn layers(workshop: &'a Workshop<'a>, size: u32, levels: u32, layers: u32) -> Self {
        Self::new(workshop, [size, levels, layers], BYTES)
    }

    pub(crate) fn cube(
        workshop: &'a Workshop<'a>,
        size: u32,
        levels: u32,
        format: wgpu::TextureFormat,
    ) -> Self {
        // The OpenGL backend would take exactly six square layers for a cube map.
        Self::new(workshop, [size, levels, 7], format)
    }

    fn new(
        workshop: &'a Workshop<'a>,
        [size, levels, layers]: [u32; 3],
        format: wgpu::TextureFormat,
    ) -> Self {
        let texture = workshop.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("baked"),
            size: wgpu::Extent3d { width: size, height: size, depth_or_array_layers: layers },
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        Self { workshop, texture }
    }

    /// Draws a shader that builds on `bake.wgsl` over every face and level. It may read an earlier bake.
    pub(crate) fn paint(
        self,
        source: &str,
        blend: Option<wgpu::BlendState>,
        input: Option<&wgpu::TextureView>,
    ) -> Self {
        let gpu = self.workshop.gpu;
        let target = wgpu::ColorTargetState { blend, ..self.texture.format().into() };
        let module = &self.workshop.shader(source);
        let pipeline = self.workshop.filter(Recipe { module, fragment: "fragment", layout: None, target });
        let input = input.map(|input| {
            let sampler = gpu.device.create_sampler(&bindings::smooth());
            let resources = [BindingResource::Sampler(&sampler), BindingResource::TextureView(input)];
            bindings::group(gpu, &pipeline.get_bind_group_layout(0), resources)
        });
        let (mut encoder, mut tally) =
            (gpu.device.create_command_encoder(&Default::default()), Tally::default());
        for level in 0..self.texture.mip_level_count() {
            for face in 0..self.texture.depth_or_array_layers().min(6) {
                let mut pass = Pass::begin(&mut encoder, &mut tally, onto(&self.part(level, face)), None);
                input.iter().for_each(|input| pass.state().set_bind_group(0, input, &[]));
                pass.draw(&pipeline, face * 6..face * 6 + 6);
            }
        }
        gpu.queue.submit([encoder.finish()]);
        self
    }

    pub(crate) fn view(self) -> wgpu::TextureView {
        self.texture.create_view(&Default::default())
    }

    fn part(&self, level: u32, face: u32) -> wgpu::TextureView {
        self.texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_mip_level: level,
            mip_level_count: Some(1),
            base_array_layer: face,
            array_layer_count: Some(1),
            ..Default::default()
        })
    }
}
