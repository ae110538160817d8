//! Asteroids: a few shapes under one cratered surface.
//!
//! The shapes are a texture, so one sphere at each level of detail draws them all. One that looks small is a
//! *pebble*: a single square, whose shader reads the outline and the normals from that texture.

mod atlas;
mod shape;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

pub(crate) use self::atlas::{SHAPES, TILE, shapes};
pub(crate) use self::shape::{MAX_RADIUS, MIN_RADIUS};
use crate::bake::{BYTES, Bake};
use crate::buffers::{Batch, Mesh, Model};
use crate::pass::Pass;
use crate::pipeline::{Layer, Workshop, per_instance, per_vertex};
use crate::sketch::Sketch;
use crate::{Gpu, Rock, Scene, cube, shaders};

/// Each level's quads along a cube face, and the least size that it is used for. Anything smaller is a pebble.
const LEVELS: [(u16, f32); 4] = [(30, 240.0), (14, 90.0), (8, 36.0), (5, 16.0)];
/// The level at which an asteroid fades, and the share of the sight distance from which it does.
const FADING_LEVEL: usize = 2;
const FADE_FROM: f32 = 0.8;
/// Linear albedos: basalt, grey, sandstone, rust, slate.
const TINTS: [[f32; 3]; 5] =
    [[0.17, 0.155, 0.15], [0.27, 0.25, 0.235], [0.33, 0.25, 0.18], [0.28, 0.175, 0.13], [0.18, 0.195, 0.23]];
/// One in this many has fire in its cracks.
const EMBER_ODDS: usize = 7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    orientation: Quat,
    position: Vec3,
    radius: f32,
    tint: Vec3,
    /// 0 at the eye and 1 at the limit of sight.
    depth: f32,
    shape: f32,
    embers: f32,
    opacity: f32,
}

impl Instance {
    fn new(rock: &Rock, depth: f32) -> Self {
        let seed = rock.seed as usize;
        let has_embers = seed / SHAPES / TINTS.len() % EMBER_ODDS == 1;
        Self {
            orientation: rock.orientation,
            position: rock.position,
            radius: rock.radius,
            tint: TINTS[if has_embers { 0 } else { seed / SHAPES % TINTS.len() }].into(),
            depth,
            shape: (seed % SHAPES) as f32,
            embers: has_embers.into(),
            opacity: ((1.0 - depth) / (1.0 - FADE_FROM)).min(1.0),
        }
    }
}

pub(crate) fn surface(workshop: &Workshop<'_>) -> wgpu::TextureView {
    let size = workshop.preset.rock_size;
    Bake::cube(workshop, size, size.ilog2() - 2, BYTES).paint(shaders::BAKE_ROCK, None, None).view()
}

pub(crate) struct Rocks {
    solid: Batch,
    fading: Batch,
    pebbles: Batch,
}

impl Rocks {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let gpu = workshop.gpu;
        let spheres = LEVELS
            .map(|(steps, _)| Model::new(gpu, &cube::sphere(steps, |direction, texel| [direction, texel])));
        let corners =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| [Vec3::new(x, y, 0.0); 2]);
        let square = Model::new(gpu, &Mesh { vertices: corners.to_vec(), indices: vec![0, 1, 2, 0, 2, 3] });
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let instance =
            wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x3];
        let buffers = [per_vertex::<[Vec3; 2]>(&vertex), per_instance::<Instance>(&instance)];
        let batch =
            |source, layer, models| Batch::new(gpu, workshop.pipeline(source, layer, &buffers), models);
        let near = if workshop.preset.is_fine { shaders::ROCK } else { shaders::PLAIN_ROCK };
        Self {
            solid: batch(near, Layer::Solid, spheres.to_vec()),
            fading: batch(near, Layer::Fading, vec![spheres[FADING_LEVEL].clone()]),
            pebbles: batch(shaders::PEBBLE, Layer::Fading, vec![square]),
        }
    }

    /// Returns how many are in the picture.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, sketch: &Sketch) -> u32 {
        let seen = scene.rocks.iter().filter_map(|rock| {
            let size = sketch.size(rock.position, rock.radius * MAX_RADIUS)?;
            let level = LEVELS.iter().take_while(|(_, least)| size < *least).count();
            Some((level, Instance::new(rock, rock.position.length() / scene.sight)))
        });
        let mut seen: Vec<_> = seen.filter(|(_, instance)| instance.depth < 1.0).collect();
        seen.sort_unstable_by(|a, b| b.1.depth.total_cmp(&a.1.depth));
        let (mut solid, mut fading, mut pebbles) = (Vec::new(), Vec::new(), Vec::new());
        for &(level, instance) in &seen {
            match level {
                _ if level == LEVELS.len() => pebbles.push((0, instance)),
                _ if instance.opacity < 1.0 => fading.push((0, instance)),
                _ => solid.push((level, instance)),
            }
        }
        // What is blended goes from far to near, and what is solid the other way.
        solid.reverse();
        self.solid.upload(gpu, &solid);
        self.fading.upload(gpu, &fading);
        self.pebbles.upload(gpu, &pebbles);
        seen.len() as u32
    }

    pub(crate) fn draw_solid(&self, pass: &mut Pass<'_>) {
        self.solid.draw(pass);
    }

    pub(crate) fn draw_blended(&self, pass: &mut Pass<'_>) {
        self.fading.draw(pass);
        self.pebbles.draw(pass);
    }
}
