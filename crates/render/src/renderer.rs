//! The order of a frame.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2};

use crate::camera::Frustum;
use crate::glows::Glows;
use crate::hulls::Hulls;
use crate::pipeline::{DEPTH_FORMAT, Workshop};
use crate::rocks::Rocks;
use crate::shells::Shells;
use crate::sky::Sky;
use crate::upscale::{Upscale, dimensions};
use crate::{Gpu, Quality, Scene};

/// Mirrors `Frame` in `frame.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    clip_from_world: Mat4,
    half_size_px: Vec2,
    focal_px: f32,
    time: f32,
}

/// The buffers that go with a target of one size.
struct Attachments {
    size: [u32; 2],
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

/// What a frame drew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Draw calls, of all passes.
    pub draw_calls: u32,
    /// Triangles, of all draw calls.
    pub triangles: u32,
    /// Ships in the picture.
    pub ships: u32,
    /// Asteroids in the picture.
    pub rocks: u32,
}

/// Holds the meshes, textures and pipelines, and draws scenes with them.
pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    tally: Tally,
    format: wgpu::TextureFormat,
    samples: u32,
    frame: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    attachments: Option<Attachments>,
    upscale: Option<Upscale>,
    sky: Sky,
    rocks: Rocks,
    hulls: Hulls,
    shells: Shells,
    glows: Glows,
}

impl Renderer {
    /// Makes all the art. Shaders write display values, so `format` should not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let frame = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: size_of::<Frame>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let (layout, bindings) = bind(gpu, quality, &frame);
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let samples = quality.pick([1, 4, 4]);
        let workshop = Workshop { gpu, quality, format, samples, layout };
        Self {
            gpu: gpu.clone(),
            quality,
            tally: Tally::default(),
            format,
            samples,
            frame,
            bindings,
            attachments: None,
            upscale: quality.pick([true, false, false]).then(|| Upscale::new(gpu, format)),
            sky: Sky::new(&workshop),
            rocks: Rocks::new(&workshop),
            hulls: Hulls::new(&workshop),
            shells: Shells::new(&workshop),
            glows: Glows::new(&workshop),
        }
    }

    /// The preset that it was made with.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// What the last frame drew.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Records the drawing of `scene` over the whole of `target`. Submit it before the next call.
    pub fn draw(&mut self, scene: &Scene, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let stand_in = self.upscale.as_mut().and_then(|upscale| upscale.stand_in(&self.gpu, target));
        self.draw_pass(scene, encoder, stand_in.as_ref().unwrap_or(target));
        if let Some((upscale, stand_in)) = self.upscale.as_ref().zip(stand_in) {
            upscale.stretch(&self.gpu, encoder, &stand_in, target);
        }
    }

    fn draw_pass(&mut self, scene: &Scene, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let size = dimensions(target);
        self.prepare(scene, size);
        let kept = self.attachments.take().filter(|attachments| attachments.size == size);
        let attachments = kept.unwrap_or_else(|| self.attachments(size));
        let mut pass = begin(encoder, target, &attachments);
        pass.set_bind_group(0, &self.bindings, &[]);
        // Near and solid first, so that the depth test spares the shading of what they hide.
        self.hulls.draw(&mut pass, &mut self.tally);
        self.rocks.draw_solid(&mut pass, &mut self.tally);
        self.sky.draw(&mut pass, &mut self.tally);
        self.rocks.draw_fading(&mut pass, &mut self.tally);
        self.shells.draw(&mut pass, &mut self.tally);
        self.glows.draw(&mut pass, &mut self.tally);
        drop(pass);
        self.attachments = Some(attachments);
    }

    fn prepare(&mut self, scene: &Scene, size: [u32; 2]) {
        let frustum = Frustum::new(&scene.camera, size[1]);
        let frame = Frame {
            clip_from_world: scene.camera.clip_from_world(),
            half_size_px: Vec2::new(size[0] as f32, size[1] as f32) / 2.0,
            focal_px: frustum.focal_px,
            time: scene.time,
        };
        self.gpu.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));
        let seen = |position, radius| frustum.radius_px(position, radius).is_some();
        self.tally = Tally {
            ships: scene.ships.iter().filter(|ship| seen(ship.position, 7.5)).count() as u32,
            rocks: scene.rocks.iter().filter(|rock| seen(rock.position, rock.radius)).count() as u32,
            ..Tally::default()
        };
        self.rocks.prepare(&self.gpu, scene, &frustum);
        self.hulls.prepare(&self.gpu, scene, &frustum);
        self.shells.prepare(&self.gpu, scene, &frustum);
        self.glows.prepare(&self.gpu, scene, &frustum);
    }

    fn attachments(&self, size: [u32; 2]) -> Attachments {
        let make = |format| self.gpu.attachment(size, format, self.samples, wgpu::TextureUsages::empty());
        let multisampled = (self.samples > 1).then(|| make(self.format));
        Attachments { size, depth: make(DEPTH_FORMAT), multisampled }
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    attachments: &Attachments,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("scene"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: attachments.multisampled.as_ref().unwrap_or(target),
            depth_slice: None,
            resolve_target: attachments.multisampled.as_ref().map(|_| target),
            ops: Default::default(),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &attachments.depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// The one bind group, as `frame.wgsl` declares it.
fn bind(gpu: &Gpu, quality: Quality, frame: &wgpu::Buffer) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: quality.pick([
            wgpu::MipmapFilterMode::Nearest,
            wgpu::MipmapFilterMode::Linear,
            wgpu::MipmapFilterMode::Linear,
        ]),
        ..Default::default()
    });
    let (sky, rock) = (Sky::texture(gpu, quality), Rocks::texture(gpu, quality));
    let faces = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2Array,
        multisampled: false,
    };
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let filtering = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let slots = [
        (uniform, frame.as_entire_binding()),
        (filtering, wgpu::BindingResource::Sampler(&sampler)),
        (faces, wgpu::BindingResource::TextureView(&sky)),
        (faces, wgpu::BindingResource::TextureView(&rock)),
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let (kinds, entries): (Vec<_>, Vec<_>) = (0..)
        .zip(slots)
        .map(|(binding, (ty, resource))| {
            let kind = wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            (kind, wgpu::BindGroupEntry { binding, resource })
        })
        .unzip();
    let layout = gpu
        .device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &kinds });
    let group = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
    let group = gpu.device.create_bind_group(&group);
    (layout, group)
}
