//! Lets a software renderer draw a large window's scene at a size that it can keep up with.

use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use crate::Gpu;

/// The pixels of scene that are drawn for a large target.
const BUDGET: f32 = 1280.0 * 720.0;
/// Stretching has its own cost, which a target must exceed the budget by this factor to repay.
const WORTHWHILE: f32 = 1.5;

pub(crate) struct Upscale {
    blitter: TextureBlitter,
    small: Option<wgpu::TextureView>,
}

impl Upscale {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let blitter = TextureBlitterBuilder::new(&gpu.device, format).sample_type(wgpu::FilterMode::Linear);
        Self { blitter: blitter.build(), small: None }
    }

    /// What to draw into in place of `target`, if that is too large.
    pub(crate) fn stand_in(&mut self, gpu: &Gpu, target: &wgpu::TextureView) -> Option<wgpu::TextureView> {
        let size = reduced(dimensions(target))?;
        let kept = self.small.take().filter(|small| dimensions(small) == size);
        let make =
            || gpu.attachment(size, target.texture().format(), 1, wgpu::TextureUsages::TEXTURE_BINDING);
        Some(self.small.insert(kept.unwrap_or_else(make)).clone())
    }

    pub(crate) fn stretch(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        stand_in: &wgpu::TextureView,
        target: &wgpu::TextureView,
    ) {
        self.blitter.copy(&gpu.device, encoder, stand_in, target);
    }
}

pub(crate) fn dimensions(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

fn reduced(size: [u32; 2]) -> Option<[u32; 2]> {
    let excess = size[0] as f32 * size[1] as f32 / BUDGET;
    (excess > WORTHWHILE).then(|| size.map(|side| (side as f32 / excess.sqrt()).round() as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_large_targets_are_reduced_and_they_keep_their_shape() {
        assert_eq!(reduced([1366, 768]), None);
        assert_eq!(reduced([3840, 2160]), Some([1280, 720]));
        assert_eq!(reduced([2000, 2000]), Some([960, 960]));
    }
}
