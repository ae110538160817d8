//! Draws a frame, scene and HUD, into a window's texture or a canvas.

use std::time::Duration;

use beltfire_render::{Gpu, Quality, Renderer, Scene, Tally};
use egui::{ClippedPrimitive, LayerId, RawInput, Rect, TextureId, ViewportId};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use serde_json::Value;

use crate::hud;
use crate::shell::Shell;
use crate::text;

/// No UI scale makes the page smaller than this, in points.
const LEAST_PAGE: egui::Vec2 = egui::vec2(800.0, 540.0);

pub(crate) struct Screen {
    gpu: Gpu,
    renderer: Renderer,
    scene: Scene,
    ui: egui::Context,
    ui_renderer: egui_wgpu::Renderer,
    format: wgpu::TextureFormat,
    /// The overlay that was last composed, its pixels to a point, and the textures that it is the last to use.
    overlay: (Vec<ClippedPrimitive>, f32, Vec<TextureId>),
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
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let ui = egui::Context::default();
        text::install(&ui);
        Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu, format, quality),
            scene: Scene::default(),
            ui,
            ui_renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
            format,
            overlay: Default::default(),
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
        let pixels = glam::Vec2::from(size.map(|side| side as f32));
        let pixels_per_point = scale(pixels, shell.desk.preferences.ui_scale);
        let page = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(pixels.x, pixels.y) / pixels_per_point);
        let (mut input, mut line) = (RawInput { screen_rect: Some(page), ..RawInput::default() }, None);
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut output = self.ui.run_pass(input, |ui| {
            let painter = ui.layer_painter(LayerId::background());
            line = shell.show(&mut self.scene, painter, wants_telemetry.then_some(pixels));
        });
        let Gpu { device, queue, .. } = &self.gpu;
        self.overlay.2.iter().for_each(|id| self.ui_renderer.free_texture(id));
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.ui_renderer.update_texture(device, queue, id, delta));
        }
        let spent = output.textures_delta.free.drain().collect();
        self.overlay = (self.ui.tessellate(output.shapes, pixels_per_point), pixels_per_point, spent);
        line
    }

    /// Draws the frame that was last composed.
    pub(crate) fn draw(&mut self, target: &wgpu::TextureView) {
        let (Gpu { device, queue, .. }, (meshes, pixels_per_point, _)) = (&self.gpu, &self.overlay);
        let mut encoder = device.create_command_encoder(&Default::default());
        self.renderer.draw(&self.scene, &mut encoder, target);
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let descriptor = ScreenDescriptor { size_in_pixels, pixels_per_point: *pixels_per_point };
        let uploads = self.ui_renderer.update_buffers(device, queue, &mut encoder, meshes, &descriptor);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("hud"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.ui_renderer.render(&mut pass.forget_lifetime(), meshes, &descriptor);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
