//! The backdrop: nebula, stars, the sun and the ringed planet.

use crate::pipeline::{Layer, Workshop};
use crate::{Gpu, Quality, bake, shaders};

pub(crate) struct Sky {
    pipeline: wgpu::RenderPipeline,
}

impl Sky {
    pub(crate) fn texture(gpu: &Gpu, quality: Quality) -> wgpu::TextureView {
        bake::bake(gpu, "sky", shaders::BAKE_SKY, quality.pick([1024, 2048, 2048]), 1)
    }

    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        Self { pipeline: workshop.pipeline("sky", shaders::SKY, Layer::Backdrop, &[]) }
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, tally: &mut crate::Tally) {
        pass.set_pipeline(&self.pipeline);
        pass.draw(0..36, 0..1);
        tally.draw_calls += 1;
        tally.triangles += 12;
    }
}
