//! Draws a frame, scene and HUD, into a window's texture or a canvas.

use std::sync::Arc;

use beltfire_render::{Gpu, Renderer, Scene};
use egui::{LayerId, RawInput, Rect, ViewportId};
use egui_wgpu::{RendererOptions, ScreenDescriptor};

use crate::flight::Frame;
use crate::hud;
use crate::text::SystemFonts;

pub(crate) struct Screen {
    gpu: Gpu,
    renderer: Renderer,
    scene: Scene,
    ui: egui::Context,
    ui_renderer: egui_wgpu::Renderer,
}

/// Validation stays off in debug builds, where it would slow the game. wgpu's `WGPU_*` variables still apply.
pub(crate) fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    wgpu::Instance::new(
        wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env(),
    )
}

impl Screen {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: beltfire_render::Quality) -> Self {
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let ui = egui::Context::default();
        ui.add_font_provider(Arc::new(SystemFonts::default()));
        Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu, format, quality),
            scene: Scene::default(),
            ui,
            ui_renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
        }
    }

    /// Until the pilot has a seat, it shows the empty sky.
    pub(crate) fn draw(&mut self, frame: &Frame<'_>, target: &wgpu::TextureView) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        frame.fill(&mut self.scene);
        self.renderer.draw(&self.scene, &mut encoder, target);
        self.overlay(encoder, target, |painter| hud::draw(painter, frame));
    }

    fn overlay(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        paint: impl Fn(egui::Painter),
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let pixels = egui::Vec2::from(size_in_pixels.map(|side| side as f32));
        let pixels_per_point = hud::scale(pixels);
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, pixels / pixels_per_point)),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut output = self.ui.run_pass(input, |ui| paint(ui.layer_painter(LayerId::background())));

        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.ui_renderer.update_texture(device, queue, id, delta));
        }
        let meshes = self.ui.tessellate(output.shapes, pixels_per_point);
        let descriptor = ScreenDescriptor { size_in_pixels, pixels_per_point };
        let uploads = self.ui_renderer.update_buffers(device, queue, &mut encoder, &meshes, &descriptor);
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
        self.ui_renderer.render(&mut pass.forget_lifetime(), &meshes, &descriptor);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.ui_renderer.free_texture(&id));
    }
}
