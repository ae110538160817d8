//! From the scene to a picture.
//!
//! Bloom, sun shafts and the blur of speed are all worked out at a fraction of the size, into one *veil*. A fine preset
//! lays that over the scene's linear light and maps the tones, in one step. The other's scene is in display values
//! already, so the veil is just stretched over it, and it over the picture.

mod stretch;
mod targets;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use self::stretch::Stretch;
pub(crate) use self::targets::Targets;
use crate::bindings::{self, FLAT, SAMPLER, UNIFORM};
use crate::pass::{Pass, Tally, onto};
use crate::pipeline::{ADD, HDR_FORMAT, Recipe, Workshop};
use crate::quality::Preset;
use crate::sky::SUN;
use crate::{Gpu, Scene, land, shaders};

/// Mirrors `Lens` in `post.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Lens {
    sun_uv: Vec2,
    shafts: f32,
    blur: f32,
    /// 1 under a bright sky, where only what is brighter still may bloom.
    daylight: f32,
    padding: [f32; 3],
}

pub(crate) struct Post {
    preset: Preset,
    lens: Lens,
    uniform: wgpu::Buffer,
    sampler: wgpu::Sampler,
    layout: wgpu::BindGroupLayout,
    targets: Option<Arc<Targets>>,
    gather: wgpu::RenderPipeline,
    brights: wgpu::RenderPipeline,
    shrink: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    shafts: wgpu::RenderPipeline,
    veil: wgpu::RenderPipeline,
    veil_and_blur: wgpu::RenderPipeline,
    finish: wgpu::RenderPipeline,
    overlay: Stretch,
    enlarge: Stretch,
}

impl Post {
    pub(crate) fn new(workshop: &Workshop<'_>, format: wgpu::TextureFormat) -> Self {
        let (gpu, preset, module) = (workshop.gpu, workshop.preset, &workshop.shader(shaders::POST));
        let layout = bindings::layout_of(gpu, &[UNIFORM, SAMPLER, FLAT, FLAT]);
        let target = |format: wgpu::TextureFormat, blend| wgpu::ColorTargetState { blend, ..format.into() };
        let step =
            |fragment, target| workshop.filter(Recipe { module, fragment, layout: Some(&layout), target });
        let over = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        Self {
            preset,
            lens: Lens::default(),
            uniform: gpu.uniform::<Lens>(),
            sampler: gpu.device.create_sampler(&bindings::smooth()),
            targets: None,
            gather: step("gather", HDR_FORMAT.into()),
            brights: step("brights", HDR_FORMAT.into()),
            shrink: step("shrink", HDR_FORMAT.into()),
            spread: step("shrink", target(HDR_FORMAT, Some(ADD))),
            shafts: step("shafts", target(HDR_FORMAT, Some(ADD))),
            veil: step("veil", preset.format().into()),
            veil_and_blur: step("veil_and_blur", preset.format().into()),
            finish: step(if preset.is_fine { "develop" } else { "smooth_edges" }, format.into()),
            overlay: Stretch::new(workshop, target(preset.format(), Some(over))),
            enlarge: Stretch::new(workshop, format.into()),
            layout,
        }
    }

    /// Gets ready for a picture of this size, and gives the textures to draw its scene into, at `scale` times
    /// the most that the preset allows.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, wanted: [u32; 2], scale: f32) -> Arc<Targets> {
        let (sun, daylight) = if scene.land.is_some() { (land::sun(), 1.0) } else { (SUN, 0.0) };
        let sun = scene.camera.project(sun).filter(|_| scene.cave.is_none()).unwrap_or(Vec2::splat(9.0));
        self.lens = Lens {
            sun_uv: sun * Vec2::new(0.5, -0.5) + 0.5,
            shafts: ((1.25 - sun.abs().max_element()) * 2.5).clamp(0.0, 1.0) * (1.0 - 0.85 * daylight),
            daylight,
            padding: [0.0; 3],
            blur: scene.blur.clamp(0.0, 1.0),
        };
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&self.lens));
        let size = targets::reduced(wanted, self.preset.most_pixels, scale);
        let kept = self.targets.take().filter(|kept| kept.size == size);
        let targets = kept.unwrap_or_else(|| Arc::new(Targets::new(gpu, self, size)));
        self.targets.insert(targets).clone()
    }

    /// Where the preset is not fine, edges are smoothed only in the part of the picture that is `jagged`.
    pub(crate) fn draw(
        &self,
        targets: &Targets,
        jagged: Option<Area>,
        encoder: &mut wgpu::CommandEncoder,
        tally: &mut Tally,
        picture: &wgpu::TextureView,
    ) {
        let area = if self.preset.is_fine { Some(Area::WHOLE) } else { jagged };
        if self.preset.is_fine {
            self.make_veil(targets, encoder, tally);
        } else if self.lens.daylight == 0.0 {
            // By day it would add little, and take a sixth of the frame.
            self.make_veil(targets, encoder, tally);
            self.overlay.draw(encoder, tally, &targets.veil.0, &targets.scene.view);
        }
        if area != Some(Area::WHOLE) {
            self.enlarge.draw(encoder, tally, &targets.scene.view, picture);
        }
        if let Some([left, top, width, height]) = area.and_then(|area| area.pixels(picture.texture())) {
            let mut pass = Pass::begin(encoder, tally, onto(picture), None);
            pass.state().set_bind_group(0, &targets.both, &[]);
            pass.state().set_scissor_rect(left, top, width, height);
            pass.draw(&self.finish, 0..3);
        }
    }

    fn make_veil(&self, targets: &Targets, encoder: &mut wgpu::CommandEncoder, tally: &mut Tally) {
        let mut step = |pipeline, from: &wgpu::BindGroup, to| {
            let mut pass = Pass::begin(encoder, tally, onto(to), None);
            pass.state().set_bind_group(0, from, &[]);
            pass.draw(pipeline, 0..3);
        };
        let (levels, (veil, sources)) = (&targets.levels, &targets.veil);
        step(&self.gather, &targets.scene.read, &levels[0].view);
        step(&self.brights, &levels[0].read, &levels[1].view);
        levels[1..].windows(2).for_each(|pair| step(&self.shrink, &pair[0].read, &pair[1].view));
        levels[1..].windows(2).rev().for_each(|pair| step(&self.spread, &pair[1].read, &pair[0].view));
        if self.lens.shafts > 0.0 {
            step(&self.shafts, &levels[0].read, &levels[1].view);
        }
        step(if self.lens.blur > 0.0 { &self.veil_and_blur } else { &self.veil }, sources, veil);
    }
}

/// A rectangle of a picture, between two screen positions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Area(pub(crate) [Vec2; 2]);

impl Area {
    pub(crate) const WHOLE: Self = Self([Vec2::NEG_ONE, Vec2::ONE]);

    /// The left, top, width and height of what is in the picture, if anything is.
    fn pixels(self, picture: &wgpu::Texture) -> Option<[u32; 4]> {
        let size = Vec2::new(picture.width() as f32, picture.height() as f32);
        let [a, b] = self.0.map(|at| ((at * Vec2::new(0.5, -0.5) + 0.5) * size).min(size).as_uvec2());
        let (corner, extent) = (a.min(b), a.max(b) - a.min(b));
        (extent.min_element() > 0).then_some([corner.x, corner.y, extent.x, extent.y])
    }
}
