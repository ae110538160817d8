//! Built things: fighters and beacons.

mod beacon;
mod fighter;
mod loft;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

pub(crate) use self::beacon::SPIRE;
pub(crate) use self::fighter::{NOZZLES, WING_TIPS};
use crate::buffers::{Batch, Model};
use crate::camera::Frustum;
use crate::pipeline::{Layer, Workshop, per_instance, per_vertex};
use crate::{Colour, Gpu, Scene, shaders};

const FIGHTER: usize = 0;
const FAR_FIGHTER: usize = 1;
const BEACON: usize = 2;
/// The radius in pixels under which a fighter's small parts can't be seen.
const FAR_PX: f32 = 14.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    orientation: Quat,
    position: Vec3,
    scale: f32,
    colour: Colour,
    /// 0 at the eye and 1 at the limit of sight.
    depth: f32,
}

pub(crate) struct Hulls {
    batch: Batch<Instance>,
    pipeline: wgpu::RenderPipeline,
}

impl Hulls {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let meshes = [fighter::near(), fighter::far(), beacon::mesh()];
        let models = meshes.iter().map(|mesh| Model::new(workshop.gpu, mesh)).collect();
        let vertex = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x3, 4 => Float32x3
        ];
        let instance = wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Float32x4];
        let buffers = [per_vertex::<loft::Vertex>(&vertex), per_instance::<Instance>(&instance)];
        let pipeline = workshop.pipeline("hulls", shaders::HULL, Layer::Solid, &buffers);
        Self { batch: Batch::new(workshop.gpu, models), pipeline }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, scene: &Scene, frustum: &Frustum) {
        let place = |position: Vec3, orientation, scale: f32, colour| {
            let depth = position.length() / scene.sight;
            // Shrinking the last few pixels away hides the limit of sight with no need to blend.
            let scale = scale * ((1.0 - depth) * 8.0).clamp(0.0, 1.0);
            Instance { orientation, position, scale, colour, depth }
        };
        for ship in &scene.ships {
            if let Some(radius_px) = frustum.radius_px(ship.position, fighter::RADIUS) {
                let model = if radius_px < FAR_PX { FAR_FIGHTER } else { FIGHTER };
                self.batch.push(model, place(ship.position, ship.orientation, 1.0, ship.colour));
            }
        }
        let spin = Quat::from_rotation_y(scene.time * 0.2);
        for beacon in &scene.beacons {
            if frustum.radius_px(beacon.position, beacon::RADIUS * beacon::SCALE).is_some() {
                self.batch.push(BEACON, place(beacon.position, spin, beacon::SCALE, beacon.colour));
            }
        }
        self.batch.upload(gpu);
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, tally: &mut crate::Tally) {
        self.batch.draw(pass, tally, &self.pipeline);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn meshes_fit_the_spheres_that_cull_them() {
        let meshes = [
            (fighter::near(), fighter::RADIUS),
            (fighter::far(), fighter::RADIUS),
            (beacon::mesh(), beacon::RADIUS),
        ];
        for (mesh, radius) in meshes {
            let reach = mesh.vertices.iter().map(|v| v.position.length()).fold(0.0, f32::max);
            assert!(reach <= radius && reach > 0.8 * radius, "{reach} in {radius}");
            assert!(mesh.vertices.iter().all(|v| v.normal.is_normalized()));
        }
    }
}
