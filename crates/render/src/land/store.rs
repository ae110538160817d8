//! The meshes of what stands still. Each is baked when it is first needed, and dropped once the eye has left it behind.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::clay::Clay;
use super::cover::PATCH;
use super::ground::Chunk;
use super::props::Detail;
use super::town::Paving;
use super::{Island, Land, Piece, PropKind, StructureKind, cover, ground, house, props, town};
use crate::Gpu;

use crate::pass::Pass;

/// A mesh is dropped after so many frames in which it was not wanted.
const KEPT_FOR: u64 = 120;
/// The most buildings that are drawn, the nearest first.
const MOST_HOUSES: usize = 32;

/// A mesh on the device. Its first triangles cast no shadow.
pub(super) struct Baked {
    buffers: Option<[wgpu::Buffer; 2]>,
    pub(super) shadowless: Range<u32>,
    pub(super) casting: Range<u32>,
    pub(super) centre: Vec3,
    pub(super) half: Vec3,
    /// Whether the triangles that cast no shadow are a veil.
    pub(super) is_glazed: bool,
    /// No two have the same.
    pub(super) serial: u64,
}

impl Baked {
    pub(super) fn draw(&self, pass: &mut Pass<'_>, indices: Range<u32>) {
        if let Some([vertices, all]) = self.buffers.as_ref().filter(|_| !indices.is_empty()) {
            pass.state().set_vertex_buffer(0, vertices.slice(..));
            pass.state().set_index_buffer(all.slice(indices.start as u64 * 4..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(indices.len() as u32, 0..1);
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    /// With the detail of its props if it has any, and the indices of those that are picked.
    Chunk(Chunk, Option<Detail>, Vec<u8>),
    Cover(IVec2),
    /// The structures but for the ruins.
    Town,
    Ruin(usize),
    /// Its address, and whether it is near.
    House(usize, bool),
}

struct Entry {
    baked: Arc<Baked>,
    wanted: u64,
    /// While a building is held, no other can have its address.
    _pieces: Option<Arc<[Piece]>>,
}

pub(super) struct Store {
    pub(super) island: Arc<Island>,
    paving: Paving,
    entries: HashMap<Key, Entry>,
    frame: u64,
    clay: Clay,
}

/// How far things are drawn.
#[derive(Clone, Copy)]
pub(super) struct Ranges {
    pub(super) detail: f32,
    pub(super) cover: f32,
}

impl Store {
    pub(super) fn new(island: &Arc<Island>) -> Self {
        let (entries, frame, clay) = Default::default();
        Self { island: island.clone(), paving: Paving::new(&island.structures), entries, frame, clay }
    }

    /// What is around the eye, so that turning bakes nothing, and roughly the nearest first.
    /// `baked` counts the meshes ever made.
    pub(super) fn gather(
        &mut self,
        gpu: &Gpu,
        land: &Land,

        ranges: Ranges,
        baked: &mut u64,
    ) -> Vec<Arc<Baked>> {
        self.frame += 1;
        self.entries.retain(|_, entry| entry.wanted + KEPT_FOR > self.frame);
        let mut wanted = wanted(land, ranges);
        wanted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let meshes = wanted.into_iter().map(|(_, key, pieces)| {
            if !self.entries.contains_key(&key) {
                *baked += 1;
                let baked = Arc::new(self.bake(
                    gpu,
                    &key,
                    pieces.map_or(&[], |pieces| pieces),
                    ranges.detail,
                    *baked,
                ));
                self.entries.insert(key.clone(), Entry { baked, wanted: 0, _pieces: pieces.cloned() });
            }
            self.entries.get_mut(&key).map(|entry| {
                entry.wanted = self.frame;
                entry.baked.clone()
            })
        });
        meshes.flatten().collect()
    }

    fn bake(&mut self, gpu: &Gpu, key: &Key, pieces: &[Piece], detail: f32, serial: u64) -> Baked {
        let (clay, island) = (&mut self.clay, &*self.island);
        clay.clear();
        match *key {
            Key::Chunk(chunk, ..) => ground::model(clay, island, chunk),
            Key::Cover(patch) => cover::model(clay, island, &self.paving, patch, detail),
            Key::Town => self.paving.model(clay),
            Key::House(_, true) => house::panes(clay, pieces),
            Key::House(..) | Key::Ruin(_) => {}
        }
        let split = clay.indices.len() as u32;
        match *key {
            Key::Chunk(chunk, Some(props), ref bare) => furnish(clay, island, (chunk, props), bare, detail),
            Key::Chunk(..) | Key::Cover(_) => {}
            Key::Town => (island.structures.iter().filter(|it| it.kind != StructureKind::Ruin))
                .for_each(|it| town::model(clay, island, it)),
            Key::Ruin(index) => town::model(clay, island, &island.structures[index]),
            Key::House(_, is_near) => house::model(clay, pieces, is_near),
        }
        let places = clay.vertices.iter().map(|vertex| vertex.position);
        let (low, high) = places.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let buffers = (!clay.indices.is_empty()).then(|| {
            [
                gpu.buffer_of(&clay.vertices, wgpu::BufferUsages::VERTEX),
                gpu.buffer_of(&clay.indices, wgpu::BufferUsages::INDEX),
            ]
        });
        let (casting, is_glazed) = (split..clay.indices.len() as u32, matches!(key, Key::House(..)));
        Baked {
            buffers,
            shadowless: 0..split,
            casting,
            centre: low.midpoint(high),
            half: (high - low) / 2.0 + 0.5,
            is_glazed,
            serial,
        }
    }
}

fn furnish(
    clay: &mut Clay,
    island: &Island,
    (chunk, detail): (Chunk, Detail),
    bare: &[u8],
    preset_detail: f32,
) {
    for tile in chunk.tiles() {
        for (index, prop) in (0..=u8::MAX).zip(island.terrain.props(tile.into())) {
            // The cheapest preset thins far woods, and leaves out far bushes.
            let is_spared = match detail {
                Detail::Near => false,
                Detail::Middling => prop.kind == PropKind::Bush,
                Detail::Far => prop.size < 1.0,
            };
            if !is_spared || preset_detail >= 1.0 {
                props::model(clay, &prop, island.climate, detail, bare.contains(&index));
            }
        }
    }
}

/// A mesh's distance and key, and a building's pieces.
type Wanted<'a> = (f32, Key, Option<&'a Arc<[Piece]>>);

fn wanted<'a>(land: &'a Land, ranges: Ranges) -> Vec<Wanted<'a>> {
    let (eye, mut all) = (land.eye.xz(), Vec::new());
    for chunk in Chunk::all_around(eye, 0.2 + 0.3 * ranges.detail) {
        let distance = chunk.distance(eye);
        let bare = land.bare.iter().filter(|(tile, _)| chunk.level == 0 && chunk.tile == IVec2::from(*tile));
        let detail = match (chunk.level, distance / (0.5 + ranges.detail)) {
            (0, ..36.0) => Some(Detail::Near),
            (0, _) | (1, ..100.0) => Some(Detail::Middling),
            (level, _) => (level <= Chunk::FURNISHED).then_some(Detail::Far),
        };
        all.push((distance, Key::Chunk(chunk, detail, bare.map(|&(_, index)| index).collect()), None));
    }
    let (own, reach) =
        ((eye / PATCH).floor().clamp_length_max(1000.0).as_ivec2(), (ranges.cover / PATCH).ceil() as i32);
    for patch in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| own + IVec2::new(x, z))) {
        let distance = eye.distance(eye.max(patch.as_vec2() * PATCH).min((patch + 1).as_vec2() * PATCH));
        all.extend((distance < ranges.cover).then_some((distance - PATCH, Key::Cover(patch), None)));
    }
    let ruins = land.island.structures.iter().enumerate().filter(|(_, it)| it.kind == StructureKind::Ruin);
    all.extend(
        ruins
            .map(|(index, ruin)| (ruin.at.distance(land.eye), Key::Ruin(index), None))
            .filter(|ruin| ruin.0 < 700.0),
    );
    all.extend((eye.length() < 900.0).then_some((eye.length() - 80.0, Key::Town, None)));
    let mut houses: Vec<_> = land
        .houses
        .iter()
        .filter_map(|pieces| Some((pieces.get(pieces.len() / 2)?.at.distance(land.eye), pieces)))
        .collect();
    houses.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (distance, pieces) in houses.into_iter().take(MOST_HOUSES) {
        let is_near = distance < 45.0 + 45.0 * ranges.detail;
        all.push((distance - 40.0, Key::House(pieces.as_ptr() as usize, is_near), Some(pieces)));
    }
    all
}
