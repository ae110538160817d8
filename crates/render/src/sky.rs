//! The backdrop: nebula, stars, the sun and the ringed planet.

use glam::Vec3;
use wgpu::{BlendComponent, BlendFactor, BlendState};

use crate::bake::{BYTES, Bake};
use crate::pass::Pass;
use crate::pipeline::{HDR_FORMAT, Layer, Workshop};
use crate::shaders;

/// The unit direction to the sun.
pub(crate) const SUN: Vec3 = Vec3::new(-0.8192, 0.4226, -0.3877);

/// The nebula is costly and smooth, so it is baked small. The planet is costly and sharp, so it is drawn only where
/// it is.
pub(crate) fn texture(workshop: &Workshop<'_>) -> wgpu::TextureView {
    let size = workshop.preset.sky_size;
    let nebula =
        Bake::cube(workshop, size * 3 / 8, 1, HDR_FORMAT).paint(shaders::BAKE_NEBULA, None, None).view();
    let alpha = BlendComponent { src_factor: BlendFactor::Zero, ..BlendComponent::OVER };
    Bake::cube(workshop, size, 1, BYTES)
        .paint(shaders::BAKE_SKY, None, Some(&nebula))
        .paint(shaders::BAKE_PLANET, Some(BlendState { color: BlendComponent::OVER, alpha }), None)
        .view()
}

pub(crate) struct Sky(wgpu::RenderPipeline);

impl Sky {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        Self(workshop.pipeline(shaders::SKY, Layer::Backdrop, &[]))
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        pass.draw(&self.0, 0..36);
    }
}
