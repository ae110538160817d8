//! Draws the HUD and the menus over the scene.
//!
//! egui's renderer keeps the atlas of glyphs, but does not draw. Its shader has optional branches, all of which a
//! software device runs for every pixel, and that costs several times what this one does.

use beltfire_render::Gpu;
use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Rect, TextureId, TexturesDelta, Vec2, vec2};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Corner {
    position: [f32; 2],
    /// In texels.
    uv: [f32; 2],
    colour: [u8; 4],
}

pub(crate) struct Overlay {
    gpu: Gpu,
    textures: egui_wgpu::Renderer,
    pipeline: wgpu::RenderPipeline,
    primitives: Vec<ClippedPrimitive>,
    pixels_per_point: f32,
}

impl Overlay {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("overlay.wgsl"));
        let corners = wgpu::VertexBufferLayout {
            array_stride: size_of::<Corner>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..format.into()
        };
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("overlay"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                buffers: &[Some(corners)],
                compilation_options: Default::default(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                targets: &[Some(target)],
                compilation_options: Default::default(),
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let textures = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
        Self { gpu: gpu.clone(), textures, pipeline, primitives: Vec::new(), pixels_per_point: 1.0 }
    }

    /// Takes the next frame's shapes. The atlas is the only texture, so none is ever freed.
    pub(crate) fn set(
        &mut self,
        changes: &mut TexturesDelta,
        primitives: Vec<ClippedPrimitive>,
        pixels_per_point: f32,
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, deltas) in changes.set.drain() {
            deltas.iter().for_each(|delta| self.textures.update_texture(device, queue, id, delta));
        }
        (self.primitives, self.pixels_per_point) = (primitives, pixels_per_point);
    }

    pub(crate) fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let size = |texture: &wgpu::Texture| vec2(texture.width() as f32, texture.height() as f32);
        let Some(atlas) = self.textures.texture(&TextureId::default()).and_then(|it| it.texture.as_ref())
        else {
            return;
        };
        let Batch { corners, indices, runs } = self.batch(size(target.texture()), size(atlas));
        if runs.is_empty() {
            return;
        }
        let device = &self.gpu.device;
        let buffer = |contents, usage| {
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let resource = wgpu::BindingResource::TextureView(&atlas.create_view(&Default::default()));
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let colour =
            wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("overlay"),
            color_attachments: &[Some(colour)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_vertex_buffer(
            0,
            buffer(bytemuck::cast_slice(&corners), wgpu::BufferUsages::VERTEX).slice(..),
        );
        let indices = buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (clip, range) in runs {
            pass.set_scissor_rect(
                clip.left() as u32,
                clip.top() as u32,
                clip.width() as u32,
                clip.height() as u32,
            );
            pass.draw_indexed(range, 0, 0..1);
        }
    }

    fn batch(&self, pixels: Vec2, texels: Vec2) -> Batch {
        let (mut batch, screen) = (Batch::default(), Rect::from_min_size(egui::Pos2::ZERO, pixels));
        let stretch = vec2(2.0, -2.0) * self.pixels_per_point / pixels;
        for ClippedPrimitive { clip_rect, primitive } in &self.primitives {
            let clip = *clip_rect * self.pixels_per_point;
            let clip = Rect::from_min_max(clip.min.round(), clip.max.round()).intersect(screen);
            if let Primitive::Mesh(mesh) = primitive
                && clip.is_positive()
                && !mesh.indices.is_empty()
            {
                let (base, first) = (batch.corners.len() as u32, batch.indices.len() as u32);
                batch.indices.extend(mesh.indices.iter().map(|index| base + index));
                batch.runs.push((clip, first..batch.indices.len() as u32));
                batch.corners.extend(mesh.vertices.iter().map(|vertex| Corner {
                    position: (vertex.pos.to_vec2() * stretch + vec2(-1.0, 1.0)).into(),
                    uv: (vertex.uv.to_vec2() * texels).into(),
                    colour: vertex.color.to_array(),
                }));
            }
        }
        batch
    }
}

#[derive(Default)]
struct Batch {
    corners: Vec<Corner>,
    indices: Vec<u32>,
    /// Each draw call's clip in pixels, and its indices.
    runs: Vec<(Rect, std::ops::Range<u32>)>,
}
