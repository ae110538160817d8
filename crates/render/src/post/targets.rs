//! The textures that go with a picture of one size.

use wgpu::{BindingResource, TextureUsages, TextureView};

use super::Post;
use crate::pipeline::{DEPTH_FORMAT, HDR_FORMAT};
use crate::{Gpu, bindings, pass};

/// Stretching softens a picture, which a target must exceed the preset's pixels by this factor to repay.
const WORTHWHILE: f32 = 1.2;

/// A texture to draw into, and the bindings with which the next step reads it.
pub(super) struct Stage {
    pub(super) view: TextureView,
    pub(super) read: wgpu::BindGroup,
}

pub(crate) struct Targets {
    /// The scene's size.
    pub(crate) size: [u32; 2],
    pub(crate) depth: TextureView,
    multisampled: Option<TextureView>,
    pub(super) scene: Stage,
    /// The scene at ever smaller sizes.
    pub(super) levels: Vec<Stage>,
    /// What is laid over the scene, and the bindings that it is made with.
    pub(super) veil: (TextureView, wgpu::BindGroup),
    /// The scene and the veil.
    pub(super) both: wgpu::BindGroup,
}

impl Targets {
    pub(super) fn new(gpu: &Gpu, post: &Post, size: [u32; 2]) -> Self {
        let samples = post.preset.samples;
        let make = |divisor: u32, format| {
            gpu.attachment(size.map(|side| side.div_ceil(divisor)), format, 1, TextureUsages::TEXTURE_BINDING)
        };
        let bind = |first: &TextureView, second: &TextureView| {
            let [first, second] = [first, second].map(BindingResource::TextureView);
            bindings::group(
                gpu,
                &post.layout,
                [post.uniform.as_entire_binding(), BindingResource::Sampler(&post.sampler), first, second],
            )
        };
        let stage = |view: TextureView| Stage { read: bind(&view, &view), view };
        let (first, count) = if post.preset.is_fine && size[1] <= 1200 { (2, 6) } else { (4, 5) };
        let levels: Vec<_> = (0..count).map(|level| stage(make(first << level, HDR_FORMAT))).collect();
        let (scene, veil) = (stage(make(1, post.preset.format())), make(first, post.preset.format()));
        let sampled = |format| gpu.attachment(size, format, samples, TextureUsages::empty());
        Self {
            size,
            depth: sampled(DEPTH_FORMAT),
            multisampled: (samples > 1).then(|| sampled(post.preset.format())),
            both: bind(&scene.view, &veil),
            veil: (veil, bind(&levels[0].view, &levels[1].view)),
            scene,
            levels,
        }
    }

    /// Where the scene is drawn. A sky fills whatever is left, so with one sample a pixel it needs no clearing.
    pub(crate) fn colour(&self, has_sky: bool) -> wgpu::RenderPassColorAttachment<'_> {
        let mut single = pass::onto(&self.scene.view);
        if !has_sky {
            single.ops.load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        }
        self.multisampled.as_ref().map_or(single, |samples| wgpu::RenderPassColorAttachment {
            resolve_target: Some(&self.scene.view),
            ops: wgpu::Operations { store: wgpu::StoreOp::Discard, ..Default::default() },
            ..pass::onto(samples)
        })
    }
}

/// The size of the scene for a picture.
pub(super) fn reduced(size: [u32; 2], most_pixels: f32, scale: f32) -> [u32; 2] {
    let excess = size[0] as f32 * size[1] as f32 / most_pixels;
    let scale = if excess > WORTHWHILE { scale / excess.sqrt() } else { scale };
    size.map(|side| (side as f32 * scale).round().max(1.0) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_large_targets_are_reduced_and_they_keep_their_shape() {
        let reduced = |size| reduced(size, 1280.0 * 720.0, 1.0);
        assert_eq!(reduced([1366, 768]), [1366, 768]);
        assert_eq!(reduced([3840, 2160]), [1280, 720]);
        assert_eq!(reduced([2000, 2000]), [960, 960]);
        assert_eq!(super::reduced([1920, 1080], 1280.0 * 720.0, 0.75), [960, 540]);
    }
}
