//! The little that differs between pipelines, and all that doesn't.

use wgpu::{BlendComponent, BlendFactor, BlendState};

use crate::quality::Preset;
use crate::{Gpu, shaders};

/// Linear light, with room above white.
pub(crate) const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// Display values, in the order that a software driver stretches fastest.
pub(crate) const DISPLAY_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SUM: BlendComponent = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
pub(crate) const ADD: BlendState = BlendState { color: SUM, alpha: SUM };

/// For display values: it eases into white, as added light would.
const SCREEN: BlendState =
    BlendState { color: BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..SUM }, alpha: SUM };

/// How fragments join the scene.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    /// Replaces what is behind.
    Solid,
    /// Covers what is behind by its alpha.
    Fading,
    /// Fills what nothing solid has covered.
    Backdrop,
    /// Dims what is behind by its alpha, and adds its own light.
    Cloud,
    /// Adds light.
    Light,
}

/// What every part of the renderer is built from.
pub(crate) struct Workshop<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) preset: Preset,
    /// What the scene's shaders are given besides the frame's bindings.
    pub(crate) second_group: Option<&'a wgpu::BindGroupLayout>,
}

/// A pipeline. Its shader's vertex stage is called `vertex`.
pub(crate) struct Recipe<'a> {
    pub(crate) module: &'a wgpu::ShaderModule,
    pub(crate) fragment: &'a str,
    pub(crate) layout: Option<&'a wgpu::BindGroupLayout>,
    pub(crate) target: wgpu::ColorTargetState,
}

impl Workshop<'_> {
    pub(crate) fn shader(&self, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(shaders::with_constants(source, &self.preset).into());
        self.gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    /// A pipeline with no vertex buffer and no depth, for working on whole textures.
    pub(crate) fn filter(&self, recipe: Recipe<'_>) -> wgpu::RenderPipeline {
        self.build(recipe, &[], None)
    }

    /// A pipeline for the scene's pass, from a shader whose entry points are `vertex` and `fragment`.
    pub(crate) fn pipeline(
        &self,
        source: &str,
        layer: Layer,
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    ) -> wgpu::RenderPipeline {
        let blend = match layer {
            Layer::Solid | Layer::Backdrop => None,
            Layer::Fading => Some(BlendState::ALPHA_BLENDING),
            Layer::Cloud => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Layer::Light => Some(if self.preset.is_fine { ADD } else { SCREEN }),
        };
        let recipe = Recipe {
            module: &self.shader(source),
            fragment: "fragment",
            layout: Some(&crate::bindings::layout(self.gpu)),
            target: wgpu::ColorTargetState { blend, ..self.preset.format().into() },
        };
        self.build(recipe, buffers, Some(layer))
    }

    fn build(
        &self,
        Recipe { module, fragment, layout, target }: Recipe<'_>,
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
        layer: Option<Layer>,
    ) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let layout = layout.map(|layout| {
            let bind_group_layouts = &[Some(layout), self.second_group];
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        });
        let is_body = matches!(layer, Some(Layer::Solid | Layer::Fading));
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: layout.as_ref(),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: is_body.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: layer.map(|_| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(is_body),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: layer.map_or(1, |_| self.preset.samples),
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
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
