//! The lights that are fixed in a cave.

use glam::{IVec2, Vec3};

use super::plan::{Plan, around, level};
use crate::Colour;
use crate::scene::linear;

/// As many as fit the smallest uniform buffer that a driver may have.
pub(crate) const MOST_LIGHTS: usize = 1024;
/// Metres at which a light ends.
pub(crate) const LIGHT_REACH: f32 = 74.0;
/// Tiles along the side of a region.
const REGION: i32 = 5;
/// None is the red or the yellow of a bolt.
const HUES: [[f32; 3]; 7] = [
    [0.3, 0.85, 1.0],
    [1.0, 0.7, 0.4],
    [0.7, 0.5, 1.0],
    [0.5, 1.0, 0.52],
    [1.0, 0.5, 0.85],
    [0.42, 0.6, 1.0],
    [0.32, 1.0, 0.82],
];
const WORK_LIGHT: Vec3 = Vec3::new(1.0, 0.86, 0.66);
/// A light is a few metres wide, which softens its shadows. These are the places on it that are looked for.
const SPREAD: [[f32; 3]; 4] = [[5.3, 0.0, 1.7], [-1.9, 0.0, 5.1], [-5.2, 0.0, -1.6], [1.8, 0.0, -5.4]];

/// The colour of a tile's region, which none of the eight regions around it has.
pub(super) fn hue(seed: u32, tile: IVec2) -> Colour {
    let region = tile / REGION;
    HUES[(region.x + 3 * region.y + (seed % 7) as i32).rem_euclid(7) as usize].into()
}

/// What a light shines from. A way is toward the wall that it is on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Sconce(IVec2),
    Crystals(IVec2),
    /// On the ceiling, in its region's colour.
    Lantern,
    /// On the ceiling, and nearly white.
    Flood,
}

#[derive(Clone, Copy)]
pub(super) struct Light {
    pub(super) tile: IVec2,
    pub(super) source: Source,
    /// What glows, on the tile's face.
    pub(super) bulb: Vec3,
    /// Where it shines from, which is clear of that face so as to light it too.
    pub(super) place: Vec3,
    /// Linear, and at most 1.
    pub(super) colour: Vec3,
    pub(super) power: f32,
}

impl Light {
    /// The maze's junctions are lit, and the middles of its chambers.
    fn new(plan: &Plan, tile: IVec2) -> Option<Self> {
        let (mut dice, walls) = (plan.dice(tile, 0), plan.walls(tile).collect::<Vec<_>>());
        let (pick, wall) = (dice.unit(), walls.get((dice.unit() * walls.len() as f32) as usize));
        let source = match (tile.x & 1, tile.y & 1, wall) {
            (0, 0, None) => Source::Flood,
            (1, 1, _) if pick < 0.16 && !plan.is_chamber(tile) => Source::Flood,
            (1, 1, Some(&way)) if pick > 0.66 => Source::Crystals(way),
            (1, 1, Some(&way)) => Source::Sconce(way),
            (1, 1, None) => Source::Lantern,
            _ => return None,
        };
        let on_wall = |way, up: f32| (level(way) * plan.tile / 2.0 + Vec3::Y * plan.height * up, -level(way));
        let (offset, out) = match source {
            Source::Sconce(way) => on_wall(way, 0.6),
            Source::Crystals(way) => on_wall(way, 0.33),
            Source::Lantern | Source::Flood => (Vec3::Y * plan.height, Vec3::NEG_Y * 1.7),
        };
        let (bulb, hue) = (plan.middle(tile) + offset, linear(hue(plan.seed, tile)));
        let colour = if source == Source::Flood { WORK_LIGHT.lerp(hue, 0.1) } else { hue };
        // Blue needs more power than green to look as bright.
        let power = dice.between(2.4, 3.4) / (0.35 + colour.dot(Vec3::new(0.25, 0.65, 0.1)));
        Some(Self {
            tile,
            source,
            bulb,
            place: bulb.with_y(bulb.y.max(plan.height / 2.0)) + out * 6.5,
            colour,
            power,
        })
    }

    /// Its light at a place, were no wall in the way. It mirrors `shine` in `lamps.wgsl`.
    pub(super) fn at(&self, place: Vec3) -> Vec3 {
        let reached = self.place.distance_squared(place) / (LIGHT_REACH * LIGHT_REACH);
        self.colour * self.power * (1.0 - reached).max(0.0).powi(2) / (1.0 + 6.0 * reached)
    }

    /// The share of it that walls do not hide from a place.
    pub(super) fn seen_from(&self, plan: &Plan, place: Vec3) -> f32 {
        if self.place.distance(place) > LIGHT_REACH + 8.0 {
            return 0.0;
        }
        let seen = SPREAD.iter().filter(|&&offset| plan.is_clear(self.place + Vec3::from(offset), place));
        seen.count() as f32 / SPREAD.len() as f32
    }
}

/// In the order of their tiles.
pub(super) struct Lights(pub(super) Vec<Light>);

impl Lights {
    pub(super) fn new(plan: &Plan) -> Self {
        Self(plan.tiles().filter_map(|tile| Light::new(plan, tile)).take(MOST_LIGHTS).collect())
    }

    /// A tile's own light, with its index.
    pub(super) fn of(&self, tile: IVec2) -> Option<(usize, &Light)> {
        let index =
            self.0.binary_search_by_key(&(tile.y, tile.x), |light| (light.tile.y, light.tile.x)).ok()?;
        Some((index, &self.0[index]))
    }

    /// Those that are near enough to reach a tile.
    pub(super) fn near(&self, plan: &Plan, tile: IVec2) -> impl Iterator<Item = (usize, &Light)> {
        around(tile, (LIGHT_REACH / plan.tile).round().min(4.0) as i32).filter_map(|tile| self.of(tile))
    }

    /// All the light at a place, and the mean of the ways to it, which is short where it comes from all around.
    pub(super) fn probe(&self, plan: &Plan, place: Vec3) -> (Vec3, Vec3) {
        let (mut sum, mut toward) = (Vec3::ZERO, Vec3::ZERO);
        for (_, light) in self.near(plan, plan.tile_at(place)) {
            let arrives = light.at(place) * light.seen_from(plan, place);
            sum += arrives;
            toward += (light.place - place).normalize_or_zero() * arrives.element_sum();
        }
        (sum, toward / (sum.element_sum() + 1e-3))
    }
}

/// The colour of the fog at a place, which passes smoothly from one region's to the next.
pub(super) fn mist(plan: &Plan, place: Vec3) -> Vec3 {
    let middle = plan.tile_at(place);
    let (sum, weights) = around(middle, 1).fold((Vec3::ZERO, 1e-6), |(sum, weights), tile| {
        let near = (1.5 - (plan.middle(tile) - place).abs() / plan.tile).max(Vec3::ZERO);
        (sum + linear(hue(plan.seed, tile)) * near.x * near.z, weights + near.x * near.z)
    });
    sum / weights * 0.058 + Vec3::new(0.004, 0.007, 0.013)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cave::plan::tests::plan;

    #[test]
    fn a_light_fills_its_own_corridor_and_none_reaches_the_next() {
        let plan = plan();
        let light = Light::new(&plan, IVec2::new(3, 1)).unwrap();
        let (along, beyond) = (plan.middle(IVec2::new(4, 1)), plan.middle(IVec2::new(3, 3)) - Vec3::Z * 17.0);
        let [along, beyond] = [along, beyond].map(|place| place.with_y(light.place.y));
        assert!(light.at(beyond).max_element() > 0.0);
        assert_eq!([along, beyond].map(|place| light.seen_from(&plan, place)), [1.0, 0.0]);
    }
}
