//! The order of a frame.

use std::time::Duration;

use glam::{Vec3, Vec4};

use crate::bindings::{self, Frame};
use crate::buffers::Batch;
use crate::cave::Tunnels;
use crate::hulls::Hulls;
use crate::land::Painter;
use crate::pace::Pace;
use crate::pass::{Pass, Tally};
use crate::pipeline::{Layer, Workshop};
use crate::post::{Area, Post};
use crate::rocks::Rocks;
use crate::sketch::Sketch;
use crate::sky::Sky;
use crate::sprites::Sprites;
use crate::{Gpu, Quality, Scene, effects, shaders, shells};

/// Holds the meshes, textures and pipelines, and draws scenes with them.
pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    pace: Pace,
    tally: Tally,
    frame: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    sketch: Sketch,
    sky: Sky,
    rocks: Rocks,
    hulls: Hulls,
    tunnels: Option<Tunnels>,
    land: Option<Painter>,
    shells: Batch,
    puffs: Sprites,
    glows: Sprites,
    post: Post,
}

impl Renderer {
    /// Makes all the art but a cave's and a planet's, which wait for the first one.
    /// It writes display values, so `format` should not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let workshop = &Workshop { gpu, preset: quality.preset(), second_group: None };
        let frame = gpu.uniform::<Frame>();
        Self {
            gpu: gpu.clone(),
            quality,
            pace: Pace::default(),
            tally: Tally::default(),
            bindings: bindings::bind(workshop, &frame),
            frame,
            sketch: Sketch::default(),
            sky: Sky::new(workshop),
            rocks: Rocks::new(workshop),
            hulls: Hulls::new(workshop, shaders::HULLS),
            tunnels: None,
            land: None,
            shells: shells::batch(workshop),
            puffs: Sprites::new(workshop, shaders::PUFF, Layer::Cloud),
            glows: Sprites::new(workshop, shaders::GLOW, Layer::Light),
            post: Post::new(workshop, format),
        }
    }

    /// The preset that it was made with.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// What the last frame drew.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Says how long the last frame took, with all else that was done in it. While frames come at under 30 a second,
    /// the low preset smooths fewer edges and draws its scene smaller, down to 60% of each side.
    pub fn pace(&mut self, frame: Duration) {
        if self.quality == Quality::Low {
            self.pace.note(frame);
        }
    }

    /// Records the drawing of `scene` over the whole of `target`. Submit it before the next call.
    pub fn draw(&mut self, scene: &Scene, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let size = [target.texture().width(), target.texture().height()];
        let targets = self.post.prepare(&self.gpu, scene, size, self.pace.scale());
        self.prepare(scene, targets.size, encoder);
        let tunnels = self.tunnels.as_ref().filter(|_| scene.cave.is_some());
        let colour = targets.colour(tunnels.is_none());
        let mut pass = Pass::begin(encoder, &mut self.tally, colour, Some(&targets.depth));
        pass.state().set_bind_group(0, &self.bindings, &[]);
        // Near and solid first, so that the depth test spares the shading of what they hide.
        if let Some(tunnels) = tunnels {
            tunnels.draw(&mut pass);
        } else if let Some(land) = self.land.as_ref().filter(|_| scene.land.is_some()) {
            self.hulls.draw(&mut pass);
            land.draw(&mut pass);
        } else {
            self.hulls.draw(&mut pass);
            self.rocks.draw_solid(&mut pass);
            self.sky.draw(&mut pass);
            self.rocks.draw_blended(&mut pass);
        }
        self.puffs.draw(&mut pass);
        self.shells.draw(&mut pass);
        self.glows.draw(&mut pass);
        drop(pass);
        let jagged = if self.pace.smooths_all() {
            Some(Area::WHOLE)
        } else {
            self.sketch.nearest_hull().filter(|_| scene.land.is_none())
        };
        self.post.draw(&targets, jagged, encoder, &mut self.tally, target);
    }

    fn prepare(&mut self, scene: &Scene, size: [u32; 2], encoder: &mut wgpu::CommandEncoder) {
        self.tally = Tally::default();
        let (gpu, sketch, preset) = (&self.gpu, &mut self.sketch, self.quality.preset());
        sketch.begin(scene, size, preset.detail);
        effects::sketch(scene, sketch);
        let rocks = if let Some(cave) = &scene.cave {
            let workshop = &Workshop { gpu, preset, second_group: None };
            let tunnels = self.tunnels.get_or_insert_with(|| Tunnels::new(workshop));
            tunnels.prepare(workshop, cave, scene.camera.orientation * Vec3::NEG_Z, sketch);
            0
        } else if let Some(land) = &scene.land {
            let workshop = &Workshop { gpu, preset, second_group: None };
            let painter = self.land.get_or_insert_with(|| Painter::new(workshop));
            painter.prepare(workshop, land, sketch, encoder, &mut self.tally);
            self.hulls.upload(gpu, &sketch.hulls);
            0
        } else {
            self.hulls.upload(gpu, &sketch.hulls);
            self.rocks.prepare(gpu, scene, sketch)
        };
        let frame = Frame {
            clip_from_world: scene.camera.clip_from_world(scene.near()),
            time_and_focal_px: Vec4::new(scene.time, sketch.frustum.focal_px, 0.0, 0.0),
            lamps: sketch.strongest_lamps(preset.lamps),
        };
        gpu.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));
        self.shells.upload(gpu, &sketch.shells);
        self.puffs.upload(gpu, &sketch.sorted_puffs());
        self.glows.upload(gpu, &sketch.glows);
        self.tally = Tally { ships: sketch.ships, rocks, size, ..self.tally };
    }
}
