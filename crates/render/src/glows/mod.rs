//! Everything that is made of light: one kind of sprite, stretched between two points.

mod blast;
mod dust;
mod lights;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::buffers::{Batch, Mesh, Model};
use crate::camera::Frustum;
use crate::pipeline::{Layer, Workshop, per_instance, per_vertex};
use crate::{Colour, Gpu, Scene, shaders};

/// One end of a glow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct End {
    position: Vec3,
    radius: f32,
    strength: f32,
}

fn end(position: Vec3, radius: f32, strength: f32) -> End {
    End { position, radius, strength }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Glow {
    ends: [End; 2],
    colour: Colour,
    /// How white its core is.
    heat: f32,
    /// 1 for round ends; 0 for square ones, which join without a bright spot.
    capped: f32,
    /// 1 for a ring; 0 for a filled shape.
    hollow: f32,
}

impl Glow {
    fn streak(from: End, to: End, colour: Colour, heat: f32) -> Self {
        Self { ends: [from, to], colour, heat, capped: 1.0, hollow: 0.0 }
    }

    fn ball(at: End, colour: Colour, heat: f32) -> Self {
        Self::streak(at, at, colour, heat)
    }

    fn ribbon(from: End, to: End, colour: Colour, heat: f32) -> Self {
        Self { capped: 0.0, ..Self::streak(from, to, colour, heat) }
    }

    fn ring(at: End, colour: Colour) -> Self {
        Self { hollow: 1.0, ..Self::ball(at, colour, 0.0) }
    }
}

/// How much of a light's brightness reaches the eye: all, until near the limit of sight.
pub(crate) fn visibility(scene: &Scene, position: Vec3) -> f32 {
    ((1.0 - position.length() / scene.sight) * 4.0).clamp(0.0, 1.0)
}

pub(crate) struct Glows {
    motes: Vec<Vec3>,
    batch: Batch<Glow>,
    pipeline: wgpu::RenderPipeline,
}

impl Glows {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from);
        let quad = Mesh { vertices: corners.to_vec(), indices: vec![0, 1, 2, 0, 2, 3] };
        let vertex = wgpu::vertex_attr_array![0 => Float32x2];
        let instance = wgpu::vertex_attr_array![
            1 => Float32x4, 2 => Float32, 3 => Float32x4, 4 => Float32, 5 => Float32x4, 6 => Float32x2
        ];
        let buffers = [per_vertex::<Vec2>(&vertex), per_instance::<Glow>(&instance)];
        Self {
            motes: dust::motes(),
            batch: Batch::new(workshop.gpu, vec![Model::new(workshop.gpu, &quad)]),
            pipeline: workshop.pipeline("glows", shaders::GLOW, Layer::Light, &buffers),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, frustum: &Frustum) {
        let add = &mut |mut glow: Glow| {
            let [from, to] = glow.ends;
            let centre = from.position.midpoint(to.position);
            let reach = centre.distance(to.position) + from.radius.max(to.radius);
            glow.ends.iter_mut().for_each(|end| end.strength *= visibility(scene, centre));
            if glow.ends.iter().any(|end| end.strength > 0.004) && frustum.radius_px(centre, reach).is_some()
            {
                self.batch.push(0, glow);
            }
        };
        scene.bolts.iter().for_each(|bolt| lights::bolt(bolt, add));
        scene.ships.iter().for_each(|ship| lights::ship(ship, scene.time, add));
        scene.blasts.iter().for_each(|blast| blast::glows(blast, add));
        scene.beacons.iter().for_each(|beacon| lights::beacon(beacon, scene.time, add));
        scene.bubbles.iter().for_each(|bubble| lights::bubble(bubble, scene.time, add));
        self.motes.iter().for_each(|&mote| add(dust::glow(mote, &scene.dust)));
        scene.trails.iter().for_each(|trail| add(lights::trail(trail)));
        self.batch.upload(gpu);
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, tally: &mut crate::Tally) {
        self.batch.draw(pass, tally, &self.pipeline);
    }
}
