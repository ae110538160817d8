//! Draws a frame, scene and HUD, into a window's texture or a canvas.

use std::time::Duration;

use beltfire_render::{Gpu, Quality, Renderer, Scene, Tally};
use egui::{LayerId, Painter, RawInput, Rect, ViewportId};
use serde_json::Value;

use crate::hud;
use crate::overlay::Overlay;
use crate::shell::Shell;
use crate::text;

/// No UI scale makes the page smaller than this, in points.
const LEAST_PAGE: egui::Vec2 = egui::vec2(800.0, 540.0);

pub(crate) struct Screen {
    gpu: Gpu,
    renderer: Renderer,
    scene: Scene,
    ui: egui::Context,
    format: wgpu::TextureFormat,
    overlay: Overlay,
}

/// Pixels to a point.
pub(crate) fn scale(pixels: glam::Vec2, ui_scale: f32) -> f32 {
    let pixels = egui::vec2(pixels.x, pixels.y);
    (hud::scale(pixels) * ui_scale).min((pixels / LEAST_PAGE).min_elem()).max(0.1)
}

/// Validation stays off in debug builds, where it would slow the game. wgpu's `WGPU_*` variables still apply.
pub(crate) fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    wgpu::Instance::new(
        wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env(),
    )
}

impl Screen {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let ui = egui::Context::default();
        text::install(&ui);
        // The overlay does not filter, so a disc must be a shape and not a picture.
        ui.tessellation_options_mut(|options| options.prerasterized_discs = false);
        Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu, format, quality),
            scene: Scene::default(),
            ui,
            format,
            overlay: Overlay::new(gpu, format),
        }
    }

    pub(crate) fn set_quality(&mut self, quality: Quality) {
        if quality != self.renderer.quality() {
            self.renderer = Renderer::new(&self.gpu, self.format, quality);
        }
    }

    /// Says how long the last frame took.
    pub(crate) fn pace(&mut self, frame: Duration) {
        self.renderer.pace(frame);
    }

    /// The preset, and what the last frame took to draw.
    pub(crate) fn tally(&self) -> (Quality, Tally) {
        (self.renderer.quality(), self.renderer.tally())
    }

    /// Works out the shell's next frame, and gives its telemetry if that is wanted.
    pub(crate) fn compose(
        &mut self,
        shell: &mut Shell,
        size: [u32; 2],
        wants_telemetry: bool,
    ) -> Option<Value> {
        let (pixels, mut line) = (glam::Vec2::from(size.map(|side| side as f32)), None);
        self.paint(size, shell.desk.preferences.ui_scale, |scene, painter| {
            line = shell.show(scene, painter, wants_telemetry.then_some(pixels));
        });
        line
    }

    /// Works out the next frame, from whatever fills a scene and paints over it.
    pub(crate) fn paint(&mut self, size: [u32; 2], ui_scale: f32, mut show: impl FnMut(&mut Scene, Painter)) {
        let pixels = glam::Vec2::from(size.map(|side| side as f32));
        let pixels_per_point = scale(pixels, ui_scale);
        let page = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(pixels.x, pixels.y) / pixels_per_point);
        let mut input = RawInput { screen_rect: Some(page), ..RawInput::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut output =
            self.ui.run_pass(input, |ui| show(&mut self.scene, ui.layer_painter(LayerId::background())));
        let primitives = self.ui.tessellate(output.shapes, pixels_per_point);
        self.overlay.set(&mut output.textures_delta, primitives, pixels_per_point);
    }

    /// Draws the frame that was last composed.
    pub(crate) fn draw(&mut self, target: &wgpu::TextureView) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&self.scene, &mut encoder, target);
        self.overlay.draw(&mut encoder, target);
        self.gpu.queue.submit([encoder.finish()]);
    }
}
