//! Asteroids: a few shapes at a few levels of detail, under one cratered surface.

mod shape;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

use self::shape::Shape;
use crate::buffers::{Batch, Model};
use crate::camera::Frustum;
use crate::pipeline::{Layer, Workshop, per_instance, per_vertex};
use crate::{Gpu, Quality, Scene, bake, cube, shaders};

const SHAPES: usize = 12;
/// Each level's quads along a cube face, and the least radius in pixels that it is used for.
const LEVELS: [(u16, f32); 5] = [(28, 150.0), (14, 50.0), (6, 15.0), (3, 5.0), (2, 0.0)];
/// The share of the sight distance at which asteroids begin to turn transparent.
const FADE_FROM: f32 = 0.75;
/// Linear albedos: basalt, grey, sandstone, rust, slate.
const TINTS: [[f32; 3]; 5] =
    [[0.2, 0.185, 0.175], [0.29, 0.27, 0.25], [0.36, 0.28, 0.2], [0.31, 0.2, 0.145], [0.21, 0.22, 0.245]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    texel: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    orientation: Quat,
    position: Vec3,
    radius: f32,
    tint: Vec3,
    /// 0 at the eye and 1 at the limit of sight.
    depth: f32,
}

pub(crate) struct Rocks {
    detail: f32,
    solid: (Batch<Instance>, wgpu::RenderPipeline),
    fading: (Batch<Instance>, wgpu::RenderPipeline),
}

impl Rocks {
    pub(crate) fn texture(gpu: &Gpu, quality: Quality) -> wgpu::TextureView {
        let size = quality.pick([512u32, 1024, 1024]);
        bake::bake(gpu, "rock", shaders::BAKE_ROCK, size, size.ilog2() - 1)
    }

    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let shapes: Vec<_> = (0..SHAPES as u64).map(Shape::new).collect();
        let models: Vec<_> = LEVELS
            .iter()
            .flat_map(|&(steps, _)| shapes.iter().map(move |shape| model(workshop.gpu, shape, steps)))
            .collect();
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3];
        let instance = wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x4, 5 => Float32x4];
        let buffers = [per_vertex::<Vertex>(&vertex), per_instance::<Instance>(&instance)];
        let layer = |layer| {
            let pipeline = workshop.pipeline("rocks", shaders::ROCK, layer, &buffers);
            (Batch::new(workshop.gpu, models.clone()), pipeline)
        };
        Self {
            detail: workshop.quality.pick([0.6, 1.5, 1.5]),
            solid: layer(Layer::Solid),
            fading: layer(Layer::Fading),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, frustum: &Frustum) {
        for rock in &scene.rocks {
            let depth = rock.position.length() / scene.sight;
            let radius_px = frustum.radius_px(rock.position, rock.radius * shape::MAX_RADIUS);
            let Some(radius_px) = radius_px.filter(|_| depth < 1.0) else { continue };
            let level = LEVELS.iter().take_while(|(_, least)| radius_px * self.detail < *least).count();
            let seed = rock.seed as usize;
            let instance = Instance {
                orientation: rock.orientation,
                position: rock.position,
                radius: rock.radius,
                tint: TINTS[seed / SHAPES % TINTS.len()].into(),
                depth,
            };
            let (batch, _) = if depth < FADE_FROM { &mut self.solid } else { &mut self.fading };
            batch.push(level * SHAPES + seed % SHAPES, instance);
        }
        self.solid.0.upload(gpu);
        self.fading.0.upload(gpu);
    }

    pub(crate) fn draw_solid(&self, pass: &mut wgpu::RenderPass<'_>, tally: &mut crate::Tally) {
        self.solid.0.draw(pass, tally, &self.solid.1);
    }

    pub(crate) fn draw_fading(&self, pass: &mut wgpu::RenderPass<'_>, tally: &mut crate::Tally) {
        self.fading.0.draw(pass, tally, &self.fading.1);
    }
}

fn model(gpu: &Gpu, shape: &Shape, steps: u16) -> Model {
    let mesh = cube::sphere(steps, |direction, texel| Vertex {
        position: shape.point(direction),
        normal: shape.normal(direction, 0.6 / f32::from(steps)),
        texel,
    });
    Model::new(gpu, &mesh)
}
