//! The little that differs between pipelines, and all that doesn't.

use crate::{Gpu, Quality};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// How fragments join the picture.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    /// Replaces what is behind.
    Solid,
    /// Covers what is behind by its alpha.
    Fading,
    /// Fills what nothing solid has covered.
    Backdrop,
    /// Adds light, easing into white rather than clipping.
    Light,
}

/// What every part of the renderer is built from.
pub(crate) struct Workshop<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) quality: Quality,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) layout: wgpu::PipelineLayout,
}

impl Workshop<'_> {
    /// A pipeline from a shader whose entry points are `vertex` and `fragment`.
    pub(crate) fn pipeline(
        &self,
        label: &str,
        source: &str,
        layer: Layer,
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    ) -> wgpu::RenderPipeline {
        let module = shader(self.gpu, label, source);
        let screen = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::OneMinusSrc,
            operation: wgpu::BlendOperation::Add,
        };
        let blend = match layer {
            Layer::Solid | Layer::Backdrop => None,
            Layer::Fading => Some(wgpu::BlendState::ALPHA_BLENDING),
            Layer::Light => Some(wgpu::BlendState { color: screen, alpha: screen }),
        };
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(matches!(layer, Layer::Solid | Layer::Fading)),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some("fragment"),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(crate) fn shader(gpu: &Gpu, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// The layout of a buffer of `T`, one for each vertex.
pub(crate) fn per_vertex<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let array_stride = size_of::<T>() as u64;
    Some(wgpu::VertexBufferLayout { array_stride, step_mode: wgpu::VertexStepMode::Vertex, attributes })
}

/// The layout of a buffer of `T`, one for each instance.
pub(crate) fn per_instance<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let array_stride = size_of::<T>() as u64;
    Some(wgpu::VertexBufferLayout { array_stride, step_mode: wgpu::VertexStepMode::Instance, attributes })
}
