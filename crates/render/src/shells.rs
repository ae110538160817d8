//! Spheres of force, seen mostly at their rim: capture zones, healing bubbles and ships' shields.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::buffers::{Batch, Model};
use crate::camera::Frustum;
use crate::pipeline::{Layer, Workshop, per_instance, per_vertex};
use crate::{Colour, Gpu, Scene, cube, glows, shaders};

const SHIELD_RADIUS: f32 = 8.0;
/// The radius in pixels from which a shell's outline needs the finer mesh.
const FINE_PX: f32 = 60.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    position: Vec3,
    radius: f32,
    colour: Colour,
    /// How strongly bands of light run over it.
    ripple: f32,
}

pub(crate) struct Shells {
    batch: Batch<Instance>,
    pipeline: wgpu::RenderPipeline,
}

impl Shells {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        // Negated, so that the far wall is drawn: it is there from inside too.
        let model = |steps| Model::new(workshop.gpu, &cube::sphere(steps, |direction, _| -direction));
        let vertex = wgpu::vertex_attr_array![0 => Float32x3];
        let instance = wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x4];
        let buffers = [per_vertex::<Vec3>(&vertex), per_instance::<Instance>(&instance)];
        let pipeline = workshop.pipeline("shells", shaders::SHELL, Layer::Light, &buffers);
        Self { batch: Batch::new(workshop.gpu, vec![model(5), model(14)]), pipeline }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, frustum: &Frustum) {
        let mut add = |position: Vec3, radius: f32, colour: Colour, ripple| {
            // There is no rim to see from inside, so it fades on entry and the fill is saved.
            let outside = ((position.length() / radius - 1.0) * 2.0).clamp(0.0, 1.0);
            let colour = colour * outside * glows::visibility(scene, position);
            if let Some(radius_px) = frustum.radius_px(position, radius).filter(|_| colour != Vec3::ZERO) {
                self.batch
                    .push(usize::from(radius_px > FINE_PX), Instance { position, radius, colour, ripple });
            }
        };
        for beacon in &scene.beacons {
            add(beacon.position, beacon.radius, beacon.colour * 0.3, 0.0);
        }
        for bubble in &scene.bubbles {
            add(bubble.position, bubble.radius, bubble.colour * 0.6, 0.6);
        }
        for ship in &scene.ships {
            add(ship.position, SHIELD_RADIUS, ship.colour.lerp(Vec3::ONE, 0.35) * ship.shield * 0.55, 1.0);
        }
        self.batch.upload(gpu);
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, tally: &mut crate::Tally) {
        self.batch.draw(pass, tally, &self.pipeline);
    }
}
