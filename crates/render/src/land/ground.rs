//! The ground and the sea, in square chunks that are larger and coarser the further they are from the eye.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::clay::{Clay, Coat, Vertex, paint, v};
use super::grain::{Grain, noise};
use super::palette::{ease, hex};
use super::{Climate, Island};
use crate::Colour;

/// Squares along a chunk's side.
const SQUARES: usize = 16;
/// Ground that is steeper than this, as the upward part of its normal, is bare rock.
const STEEP: f32 = 0.84;
const DEEP: f32 = -14.0;

/// A square of 2 to the power of `level` tiles each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Chunk {
    pub(super) level: u8,
    /// Its north-west tile.
    pub(super) tile: IVec2,
}

impl Chunk {
    /// It holds the island, and sea as far as can be seen from there.
    const WHOLE: Self = Self { level: 7, tile: IVec2::splat(-64) };
    /// The coarsest level that has terraces and props.
    pub(super) const FURNISHED: u8 = 2;

    pub(super) fn side(self) -> f32 {
        Island::TILE * (1 << self.level) as f32
    }

    pub(super) fn corner(self) -> Vec2 {
        (self.tile.as_vec2() - 0.5) * Island::TILE
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = IVec2> {
        let side = 1 << self.level;
        (0..side * side).map(move |index| self.tile + IVec2::new(index % side, index / side))
    }

    /// On a map.
    pub(super) fn distance(self, place: Vec2) -> f32 {
        place.distance(place.clamp(self.corner(), self.corner() + self.side()))
    }

    fn is_open_sea(self) -> bool {
        self.distance(Vec2::ZERO) > Island::EXTENT
    }

    /// The chunks that cover everything once. One is split while the eye is within `keenness` times its side.
    pub(super) fn all_around(eye: Vec2, keenness: f32) -> Vec<Self> {
        let (mut all, mut left) = (Vec::new(), vec![Self::WHOLE]);
        while let Some(chunk) = left.pop() {
            let is_vast = chunk.level > 3 && !chunk.is_open_sea();
            if chunk.level > 0 && (is_vast || chunk.distance(eye) < keenness * chunk.side()) {
                let (level, quarters) = (chunk.level - 1, [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]);
                left.extend(
                    quarters.map(|quarter| Self { level, tile: chunk.tile + quarter * (1 << level) }),
                );
            } else {
                all.push(chunk);
            }
        }
        all
    }
}

/// Slow noise over the island, from -1 to 1, in patches of about so many metres.
pub(super) fn patches(place: Vec3, metres: u32) -> f32 {
    noise(place.xz() / 4096.0, [4096 / metres; 2])
}

/// The colour of gentle ground.
pub(super) fn turf(climate: Climate, place: Vec3) -> Colour {
    let (palette, fine) = (climate.palette(), patches(place, 11));
    let [usual, pale, dark] = palette.turf;
    let turf = (usual.lerp(pale, ease(0.0, 0.7, patches(place, 47) + 0.4 * fine)))
        .lerp(dark, ease(0.0, 0.7, patches(place, 83) - 0.35 * fine));
    palette.by_height(turf, place.y * (1.0 + 0.12 * patches(place, 31)))
}

fn gentle(climate: Climate, place: Vec3, normal: Vec3) -> Coat {
    let colour = turf(climate, place).lerp(climate.palette().rock, 0.55 * ease(0.94, STEEP - 0.04, normal.y));
    match climate {
        Climate::Desert | Climate::Tundra => paint(colour).of(Grain::Dunes),
        // The lava lights its shores.
        Climate::Volcanic => {
            let heat = ease(0.9, -0.5, place.y);
            paint(colour.lerp(hex(0x802814), heat)).glowing(0.25 * heat).of(Grain::Ash)
        }
        _ => paint(colour).of(Grain::Turf),
    }
}

/// Where no trees are drawn, patches of their colour stand in for them.
fn wooded(climate: Climate, place: Vec3, colour: Colour) -> Colour {
    let (palette, thickest) = (climate.palette(), [0.75, 0.6, 0.0, 0.5, 0.0][climate as usize]);
    let lowland = ease(2.0, 6.0, place.y) * ease(palette.lines[0], 0.6 * palette.lines[0], place.y);
    colour.lerp(palette.leaves[1] * 0.75, thickest * lowland * ease(-0.1, 0.3, patches(place, 90)))
}

fn cliff(climate: Climate, place: Vec3, normal: Vec3) -> Coat {
    let rock = climate.palette().rock;
    let band = (place.y * 0.55).sin() * if climate == Climate::Desert { 0.13 } else { 0.04 };
    let colour =
        (rock + band * v(0.8, 1.0, 0.9)).lerp(turf(climate, place), 0.6 * ease(0.7, STEEP, normal.y));
    paint(colour * (1.0 + 0.06 * patches(place, 3))).of(Grain::Rock)
}

fn sea(climate: Climate, bed: f32) -> Coat {
    let colour = climate.palette().sea_over(bed);
    match climate {
        Climate::Volcanic => paint(colour).glowing(0.52).of(Grain::Lava),
        _ => paint(colour.lerp(Vec3::splat(0.9), 0.75 * ease(-0.35, 0.25, bed))).of(Grain::Water),
    }
}

pub(super) fn model(clay: &mut Clay, island: &Island, chunk: Chunk) {
    let squares = if chunk.is_open_sea() { 4 } else { SQUARES };
    let (step, climate, row) = (chunk.side() / squares as f32, island.climate, squares + 3);
    // With a rim of one more all round, for the normals.
    let points: Vec<_> = (0..row * row)
        .map(|index| {
            let at = chunk.corner() + (Vec2::new((index % row) as f32, (index / row) as f32) - 1.0) * step;
            let place = v(at.x, DEEP, at.y);
            match chunk.level {
                _ if chunk.is_open_sea() => place,
                ..=Chunk::FURNISHED => place.with_y(island.terrain.height(place)),
                _ => place.with_y(island.terrain.rough_height(place)),
            }
        })
        .collect();
    let normal = |at: usize| {
        v(points[at - 1].y - points[at + 1].y, 2.0 * step, points[at - row].y - points[at + row].y)
            .normalize_or(Vec3::Y)
    };
    let on_land = |at: usize| {
        let mut vertex = Vertex::new(points[at], normal(at), gentle(climate, points[at], normal(at)));
        if chunk.level > Chunk::FURNISHED {
            vertex.recolour(|colour| wooded(climate, points[at], colour));
        }
        vertex
    };
    let on_sea = |at: usize| Vertex::new(points[at].with_y(0.0), Vec3::Y, sea(climate, points[at].y));
    let (mut land, mut water) = (vec![None; points.len()], vec![None; points.len()]);
    for at in (0..squares * squares).map(|square| (square / squares + 1) * row + square % squares + 1) {
        for triangle in [[at, at + row + 1, at + 1], [at, at + row, at + row + 1]] {
            let corners @ [a, b, c] = triangle.map(|at| points[at]);
            let facing = (b - a).cross(c - a).normalize_or(Vec3::Y);
            if a.y.min(b.y).min(c.y) < 0.0 {
                share(clay, &mut water, triangle, on_sea);
            }
            match a.y.max(b.y).max(c.y) > 0.0 {
                true if facing.y < STEEP => clay.face(&corners, cliff(climate, (a + b + c) / 3.0, facing)),
                true => share(clay, &mut land, triangle, on_land),
                false => {}
            }
        }
    }
    // A skirt hides the cracks beside a chunk of another level.
    let (first, last) = (row + 1, (squares + 1) * (row + 1));
    for along in 0..squares {
        let (north, west, south, east) =
            (first + along, first + along * row, last - along, last - along * row);
        for [from, to] in [[north, north + 1], [west + row, west], [south, south - 1], [east - row, east]] {
            if points[from].y.max(points[to].y) > 0.0 {
                let (top, start) = ([on_land(from), on_land(to)], clay.vertices.len() as u32);
                let mut hem = top;
                hem.iter_mut().for_each(|vertex| vertex.position.y -= 0.6 * step);
                clay.vertices.extend(top.into_iter().chain(hem));
                clay.indices.extend([0, 1, 3, 0, 3, 2].map(|index| start + index));
            }
        }
    }
}

/// Adds a triangle, making only those of its corners that no other has.
fn share(clay: &mut Clay, made: &mut [Option<u32>], triangle: [usize; 3], make: impl Fn(usize) -> Vertex) {
    for at in triangle {
        let index = *made[at].get_or_insert_with(|| {
            clay.vertices.push(make(at));
            clay.vertices.len() as u32 - 1
        });
        clay.indices.push(index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::land::{Prop, Terrain};

    /// Ridges and furrows that run from north-west to south-east, which squares parted the other way would cut off.
    #[derive(Debug)]
    struct Furrows;

    impl Terrain for Furrows {
        fn height(&self, place: Vec3) -> f32 {
            10.0 + ((place.x - place.z).rem_euclid(8.0) - 4.0).abs()
        }

        fn rough_height(&self, _: Vec3) -> f32 {
            0.0
        }

        fn props(&self, _: [i32; 2]) -> Vec<Prop> {
            Vec::new()
        }

        fn is_cleared(&self, _: Vec3) -> bool {
            false
        }
    }

    #[test]
    fn the_nearest_ground_is_drawn_where_it_is_walked_on() {
        let island = Island { climate: Climate::Meadow, terrain: Box::new(Furrows), structures: Vec::new() };
        let (mut clay, mut area) = (Clay::default(), 0.0);
        model(&mut clay, &island, Chunk { level: 0, tile: IVec2::new(3, 1) });
        for triangle in clay.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|at| clay.vertices[triangle[at] as usize].position);
            let (middle, seen_from_above) = ((a + b + c) / 3.0, (b - a).cross(c - a).y / 2.0);
            assert!(seen_from_above == 0.0 || (middle.y - Furrows.height(middle)).abs() < 0.01, "{middle}");
            area += seen_from_above;
        }
        assert_eq!(area, Island::TILE * Island::TILE);
    }

    #[test]
    fn chunks_cover_everything_once_and_are_finest_around_the_eye() {
        for eye in [Vec2::ZERO, Vec2::new(-32.0, 96.1), Vec2::new(1400.0, -300.0)] {
            let chunks = Chunk::all_around(eye, 0.4);
            assert_eq!(
                chunks.iter().map(|chunk| chunk.side().powi(2)).sum::<f32>(),
                Chunk::WHOLE.side().powi(2)
            );
            assert!(chunks.iter().all(|chunk| chunk.level == 0 || chunk.distance(eye) > 50.0));
            assert!(chunks.len() < 160, "{}", chunks.len());
        }
    }
}
