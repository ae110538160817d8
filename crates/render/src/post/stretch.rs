//! Copies one picture onto another of a different size.

use wgpu::BindingResource;

use crate::bindings::{self, FLAT, SAMPLER};
use crate::pass::{Pass, Tally, onto};
use crate::pipeline::{Recipe, Workshop};
use crate::{Gpu, shaders};

pub(super) struct Stretch {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

impl Stretch {
    pub(super) fn new(workshop: &Workshop<'_>, target: wgpu::ColorTargetState) -> Self {
        let (gpu, module) = (workshop.gpu.clone(), &workshop.shader(shaders::STRETCH));
        let layout = bindings::layout_of(&gpu, &[SAMPLER, FLAT]);
        let pipeline =
            workshop.filter(Recipe { module, fragment: "fragment", layout: Some(&layout), target });
        Self { sampler: gpu.device.create_sampler(&bindings::smooth()), gpu, pipeline, layout }
    }

    pub(super) fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        tally: &mut Tally,
        from: &wgpu::TextureView,
        to: &wgpu::TextureView,
    ) {
        let resources = [BindingResource::Sampler(&self.sampler), BindingResource::TextureView(from)];
        let mut pass = Pass::begin(encoder, tally, onto(to), None);
        pass.state().set_bind_group(0, &bindings::group(&self.gpu, &self.layout, resources), &[]);
        pass.draw(&self.pipeline, 0..6);
    }
}
