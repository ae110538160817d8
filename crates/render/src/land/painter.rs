//! Draws a planet's surface.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec3Swizzles, Vec4};
use wgpu::{BindingResource, BindingType};

use super::clay::{Clay, Vertex};
use super::shadow::Shadow;
use super::store::{Baked, Ranges, Store};
use super::{Burst, Land, figure, grain, house, loot, marks, sky_turn, sparks, sun};
use crate::bindings::{self, FACES, FLAT, SAMPLER, UNIFORM};
use crate::buffers::Stream;
use crate::pass::{Pass, Tally};
use crate::pipeline::{Layer, Workshop, per_vertex};
use crate::sketch::Sketch;
use crate::{Gpu, Quality, shaders};

/// The most figures that are drawn, the nearest first, and of those the most with their small parts.
const MOST_FIGURES: [usize; 2] = [128, 24];
/// The most loot, and the most flames of one building.
const MOST_TRIFLES: usize = 64;

/// Mirrors `Day` in `day.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Day {
    shadow_from_island: Mat4,
    sky_turn: Vec4,
    /// Each has a direction, a place or a light, and then an unrelated number.
    rows: [Vec4; 9],
}

/// A mesh that is modelled afresh for each frame.
struct Fleeting {
    clay: Clay,
    vertices: Stream,
    indices: Stream,
}

impl Fleeting {
    fn new(gpu: &Gpu) -> Self {
        Self { clay: Clay::default(), vertices: Stream::new(gpu), indices: Stream::of_indices(gpu) }
    }

    fn upload(&mut self, gpu: &Gpu) {
        self.vertices.fill(gpu, &self.clay.vertices);
        self.indices.fill(gpu, &self.clay.indices);
    }

    fn draw(&self, pass: &mut Pass<'_>) {
        pass.state().set_vertex_buffer(0, self.vertices.slice());
        pass.state().set_index_buffer(self.indices.slice(), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(self.clay.indices.len() as u32, 0..1);
    }
}

pub(crate) struct Painter {
    day: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    solid: wgpu::RenderPipeline,
    veil: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    shadow: Shadow,
    store: Option<Store>,
    /// How many meshes have been baked.
    baked: u64,
    seen: Vec<Arc<Baked>>,
    moving: Fleeting,
    veils: Fleeting,
}

impl Painter {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let (gpu, preset) = (workshop.gpu, workshop.preset);
        let day = gpu.uniform::<Day>();
        let shadow = Shadow::new(workshop, &day);
        let depths = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let layout = bindings::layout_of(gpu, &[UNIFORM, SAMPLER, comparison, FACES, FLAT, depths]);
        let repeating = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mipmap_filter: preset.mipmap_filter(),
            anisotropy_clamp: if preset.is_fine && gpu.quality() > Quality::Low { 8 } else { 1 },
            ..bindings::smooth()
        });
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        let comparing = gpu.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..bindings::smooth() });
        let textures = [&grain::grains(gpu), &grain::clouds(gpu, sun().xz().normalize()), &shadow.map];
        let first = [
            day.as_entire_binding(),
            BindingResource::Sampler(&repeating),
            BindingResource::Sampler(&comparing),
        ];
        let bindings = bindings::group(
            gpu,
            &layout,
            first.into_iter().chain(textures.map(BindingResource::TextureView)),
        );
        let (workshop, buffers) = (
            Workshop { gpu, preset, second_group: Some(&layout) },
            [per_vertex::<Vertex>(&Vertex::ATTRIBUTES)],
        );
        Self {
            solid: workshop.pipeline(shaders::LAND, Layer::Solid, &buffers),
            veil: workshop.pipeline(shaders::LAND_VEIL, Layer::Cloud, &buffers),
            sky: workshop.pipeline(shaders::LAND_SKY, Layer::Backdrop, &[]),
            day,
            bindings,
            shadow,
            store: None,
            baked: 0,
            seen: Vec::new(),
            moving: Fleeting::new(gpu),
            veils: Fleeting::new(gpu),
        }
    }

    /// Models what moves, adds its lights to the sketch, and draws the shadows.
    pub(crate) fn prepare(
        &mut self,
        workshop: &Workshop<'_>,
        land: &Land,
        sketch: &mut Sketch,
        encoder: &mut wgpu::CommandEncoder,
        tally: &mut Tally,
    ) {
        let (gpu, preset) = (workshop.gpu, workshop.preset);
        self.shadow.follow(land.eye);
        let ranges = Ranges { detail: preset.detail, cover: 16.0 + 16.0 * preset.detail };
        self.store.take_if(|store| !Arc::ptr_eq(&store.island, &land.island));
        let store = self.store.get_or_insert_with(|| Store::new(&land.island));
        self.seen = store.gather(gpu, land, ranges, &mut self.baked);
        self.model(land, sketch, preset.is_fine);
        self.moving.upload(gpu);
        self.veils.upload(gpu);
        gpu.queue.write_buffer(&self.day, 0, bytemuck::bytes_of(&self.light(land, ranges)));
        let casting: Vec<_> =
            self.seen.iter().map(|baked| &**baked).filter(|baked| self.shadow.takes(baked)).collect();
        let moving = preset.is_fine.then_some(|pass: &mut Pass<'_>| self.moving.draw(pass));
        self.shadow.draw(encoder, tally, &casting, moving);
        self.seen.retain(|baked| sketch.frustum.touches_box(baked.centre - land.eye, baked.half));
    }

    fn light(&self, land: &Land, ranges: Ranges) -> Day {
        let air = &land.island.climate.palette().air;
        let row = |light: [f32; 3], number: f32| Vec3::from(light).extend(number);
        let rows = [
            land.eye.extend(air.clearness),
            sun().extend(self.shadow.texel()),
            row(air.zenith, self.shadow.reach),
            row(air.horizon, air.overcast),
            row(air.glare, ranges.cover),
            row(air.sunlight, 1.0 / self.shadow.map.texture().width() as f32),
            row(air.skylight, 0.0),
            row(air.bounce, 0.0),
            row(air.cloud, 0.0),
        ];
        Day { shadow_from_island: self.shadow.matrix(), sky_turn: sky_turn().into(), rows }
    }

    fn model(&mut self, land: &Land, sketch: &mut Sketch, casts_shadows: bool) {
        let (moving, veils, eye, time) = (&mut self.moving.clay, &mut self.veils.clay, land.eye, sketch.time);
        moving.clear();
        veils.clear();
        land.shots.iter().for_each(|shot| sparks::shot(sketch, shot, eye));
        let sized = land
            .figures
            .iter()
            .filter_map(|figure| Some((sketch.size(figure.feet + Vec3::Y - eye, 3.0)?, figure)));
        let mut figures: Vec<_> = sized.filter(|&(size, _)| size > 3.0).collect();
        figures.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (rank, (size, figure)) in figures.into_iter().take(MOST_FIGURES[0]).enumerate() {
            let muzzle = figure::model(moving, figure, time, size > 30.0 && rank < MOST_FIGURES[1]);
            sparks::attack(sketch, figure, muzzle, eye);
            if !casts_shadows && size > 12.0 && figure.died.is_none() {
                marks::blot(veils, land, figure);
            }
        }
        for burst in land.bursts.iter().filter(|burst| (0.0..Burst::SECONDS).contains(&burst.age)) {
            sparks::burst(sketch, moving, burst, eye);
        }
        let is_seen = |at: Vec3, radius: f32, least: f32| {
            sketch.size(at - eye, radius).is_some_and(|size| size > least)
        };
        let mut seen: Vec<_> = land.loot.iter().filter(|loot| is_seen(loot.at, 2.0, 5.0)).collect();
        seen.sort_by(|a, b| a.at.distance_squared(eye).total_cmp(&b.at.distance_squared(eye)));
        for border in land.borders.iter().filter(|border| is_seen(border.centre, 1.5 * border.half, 0.0)) {
            marks::border(veils, border, border.centre.distance(eye));
            marks::stakes(moving, border);
        }
        for loot in seen.into_iter().take(MOST_TRIFLES) {
            loot::model(moving, loot, time);
            sparks::loot(sketch, loot, eye);
        }
        land.preview.inspect(|&preview| marks::preview(veils, preview, time));
        land.highlight.inspect(|&corners| marks::highlight(veils, corners, time));
        for pieces in land
            .houses
            .iter()
            .filter(|pieces| pieces.first().is_some_and(|first| first.at.distance(eye) < 130.0))
        {
            house::flames(pieces).take(MOST_TRIFLES).for_each(|flame| sparks::flame(sketch, flame - eye));
        }
        land.island.structures.iter().for_each(|structure| sparks::structure(sketch, structure, eye));
        sparks::weather(sketch, land);
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        pass.state().set_pipeline(&self.solid);
        pass.state().set_bind_group(1, &self.bindings, &[]);
        self.moving.draw(pass);
        for baked in &self.seen {
            baked.draw(pass, if baked.is_glazed { baked.casting.start } else { 0 }..baked.casting.end);
        }
        pass.draw(&self.sky, 0..36);
        pass.state().set_pipeline(&self.veil);
        self.seen
            .iter()
            .filter(|baked| baked.is_glazed)
            .for_each(|baked| baked.draw(pass, baked.shadowless.clone()));
        self.veils.draw(pass);
    }
}
