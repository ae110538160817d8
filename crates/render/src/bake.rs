//! Runs a costly shader once, over every direction, and keeps the result as six textures.
//!
//! The faces are layers of an array rather than a cube map, which software drivers sample several
//! times more slowly.

use crate::{Gpu, pipeline};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Bakes a shader that builds on `bake.wgsl`. Each of the `levels` is half the size of the last.
pub(crate) fn bake(gpu: &Gpu, label: &str, source: &str, size: u32, levels: u32) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        // The OpenGL backend would take exactly six square layers for a cube map.
        size: wgpu::Extent3d { width: size, height: size, depth_or_array_layers: 7 },
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let pipeline = baker(gpu, label, source);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    for (level, face) in (0..levels).flat_map(|level| (0..6).map(move |face| (level, face))) {
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_mip_level: level,
            mip_level_count: Some(1),
            base_array_layer: face,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.draw(face * 3..face * 3 + 3, 0..1);
    }
    gpu.queue.submit([encoder.finish()]);
    texture.create_view(&Default::default())
}

fn baker(gpu: &Gpu, label: &str, source: &str) -> wgpu::RenderPipeline {
    let module = pipeline::shader(gpu, label, source);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("fragment"),
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
