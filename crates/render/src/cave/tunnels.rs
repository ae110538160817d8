//! Draws caves. Its art is made when the first is seen, so the belt never waits for it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wgpu::BindingResource;

use super::Cave;
use super::lights::{Light, MOST_LIGHTS};
use super::piece::Vertex;
use super::plan::Plan;
use super::site::Site;
use super::stuff::GRAINS;
use crate::bake::Bake;
use crate::bindings::{self, FACES, SAMPLER, UNIFORM};
use crate::buffers::Model;
use crate::hulls::Hulls;
use crate::pass::Pass;
use crate::pipeline::{Layer, Workshop, per_vertex};
use crate::sketch::Sketch;
use crate::{Quality, shaders};

/// Mirrors `Air` in `cave.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Air {
    corner: Vec4,
    /// The way that the headlight points.
    ahead: Vec4,
}

/// Mirrors `Fixed` in `cave.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fixed {
    place: Vec3,
    /// Its colour, and a sixteenth of its power.
    light: [u8; 4],
}

impl From<&Light> for Fixed {
    fn from(light: &Light) -> Self {
        let parts = light.colour.extend(light.power / 16.0).to_array();
        Self { place: light.place, light: parts.map(|part| (part * 255.0).round() as u8) }
    }
}

pub(crate) struct Tunnels {
    air: wgpu::Buffer,
    fixed: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    walls: wgpu::RenderPipeline,
    hulls: Hulls,
    site: Option<Site>,
    shown: Vec<Model>,
}

impl Tunnels {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let Workshop { gpu, preset, .. } = *workshop;
        let layout = bindings::layout_of(gpu, &[UNIFORM, UNIFORM, SAMPLER, FACES]);
        let (air, fixed) = (gpu.uniform::<Air>(), gpu.uniform::<[Fixed; MOST_LIGHTS]>());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mipmap_filter: preset.mipmap_filter(),
            // A software driver takes minutes over a frame with it.
            anisotropy_clamp: if preset.is_fine && gpu.quality() > Quality::Low { 8 } else { 1 },
            ..bindings::smooth()
        });
        let grains = Bake::layers(workshop, preset.wall_size, preset.wall_size.ilog2() - 2, GRAINS);
        let grains = grains.paint(shaders::BAKE_CAVE, None, None).view();
        let resources = [
            air.as_entire_binding(),
            fixed.as_entire_binding(),
            BindingResource::Sampler(&sampler),
            BindingResource::TextureView(&grains),
        ];
        let workshop = &Workshop { gpu, preset, second_group: Some(&layout) };
        let walls = if preset.is_fine { shaders::WALL } else { shaders::PLAIN_WALL };
        Self {
            bindings: bindings::group(gpu, &layout, resources),
            walls: workshop.pipeline(walls, Layer::Solid, &[per_vertex::<Vertex>(&Vertex::ATTRIBUTES)]),
            hulls: Hulls::new(workshop, shaders::CAVE_HULLS),
            site: None,
            shown: Vec::new(),
            air,
            fixed,
        }
    }

    /// Lights what is in the sketch, and adds the cave's own glows to it. The camera looks `ahead`.
    pub(crate) fn prepare(&mut self, workshop: &Workshop<'_>, cave: &Cave, ahead: Vec3, sketch: &mut Sketch) {
        let (gpu, plan, eye) = (workshop.gpu, Plan::new(cave), -cave.corner);
        let site = self.site.take().filter(|site| site.plan == plan).unwrap_or_else(|| {
            let site = Site::new(plan);
            let fixed: Vec<_> = site.lights.0.iter().map(Fixed::from).collect();
            gpu.queue.write_buffer(&self.fixed, 0, bytemuck::cast_slice(&fixed));
            site
        });
        let site = self.site.insert(site);
        site.visit(gpu, &workshop.preset, eye);
        site.light(cave.corner, sketch);
        self.shown = site.in_picture(cave.corner, sketch);
        self.hulls.upload(gpu, &sketch.hulls);
        let [corner, ahead] = [cave.corner, ahead].map(|part| part.extend(0.0));
        gpu.queue.write_buffer(&self.air, 0, bytemuck::bytes_of(&Air { corner, ahead }));
    }

    /// Draws all that is solid.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        pass.state().set_bind_group(1, &self.bindings, &[]);
        self.hulls.draw(pass);
        pass.state().set_pipeline(&self.walls);
        self.shown.iter().for_each(|model| model.draw(pass, 0..1));
    }
}
