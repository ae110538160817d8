//! One cave, as far as it has been built. Only the tiles near the eye are, so a large cave is ready at once.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};

use super::lights::{Lights, Source};
use super::piece::{Piece, Vertex};
use super::plan::{Plan, WAYS, around, level};
use super::rock::{DEEPEST, Rock};
use super::{SIGHT, fixtures, works};
use crate::Gpu;
use crate::buffers::{Mesh, Model};
use crate::quality::Preset;
use crate::sketch::{Sketch, knot};

/// How many tiles from the eye are built before they are needed.
const AHEAD: i32 = 7;

pub(super) struct Site {
    pub(super) plan: Plan,
    pub(super) lights: Lights,
    models: BTreeMap<[i32; 2], Model>,
    /// The eye's tile, and those that may show from it, the nearest first.
    view: Option<IVec2>,
    seen: Vec<IVec2>,
}

impl Site {
    pub(super) fn new(plan: Plan) -> Self {
        Self { lights: Lights::new(&plan), plan, models: BTreeMap::new(), view: None, seen: Vec::new() }
    }

    /// Builds what may show from a place, and forgets what is far from it. One more tile nearby is built each time,
    /// so that turning a corner seldom has to wait for many.
    pub(super) fn visit(&mut self, gpu: &Gpu, preset: &Preset, eye: Vec3) {
        let here = self.plan.tile_at(eye);
        if self.view.replace(here) != Some(here) {
            self.seen = self.plan.seen_from(here, SIGHT);
            self.models.retain(|&tile, _| self.plan.middle(tile.into()).distance(eye) < SIGHT * 1.3);
        }
        let is_missing =
            |tile: &IVec2| self.plan.is_open(*tile) && !self.models.contains_key(&tile.to_array());
        let next = around(here, AHEAD).filter(is_missing).min_by_key(|tile| tile.distance_squared(here));
        for &tile in self.seen.iter().chain(&next) {
            let build = || Model::new(gpu, &mesh(&self.plan, &self.lights, tile, preset));
            self.models.entry(tile.into()).or_insert_with(build);
        }
    }

    /// The models of the tiles that are in the picture, the nearest first.
    pub(super) fn in_picture(&self, corner: Vec3, sketch: &Sketch) -> Vec<Model> {
        let Plan { tile, height, .. } = self.plan;
        let half = Vec3::new(tile, height, tile) / 2.0 + DEEPEST * Vec3::new(0.7, 1.0, 0.7);
        let shows = |tile: &&IVec2| {
            sketch.frustum.touches_box(corner + self.plan.middle(**tile) + Vec3::Y * height / 2.0, half)
        };
        self.seen.iter().filter(shows).map(|tile| self.models[&tile.to_array()].clone()).collect()
    }

    /// Adds the fixed lights' haloes, lights the hulls with them, and puts out the lamps that are behind walls.
    pub(super) fn light(&self, corner: Vec3, sketch: &mut Sketch) {
        for (_, light) in self.seen.iter().filter_map(|&tile| self.lights.of(tile)) {
            let (radius, strength) =
                if matches!(light.source, Source::Crystals(_)) { (9.0, 0.25) } else { (7.0, 0.5) };
            sketch.ball(knot(corner + light.bulb.lerp(light.place, 0.3), radius, light.colour * strength));
        }
        for (_, hull) in &mut sketch.hulls {
            (hull.cave_light, hull.toward_light) = self.lights.probe(&self.plan, hull.position - corner);
        }
        // One that is on a wall, as a bounce is, may be just inside it.
        let nudged = |position: Vec3| WAYS.map(|way| self.plan.tile_at(position - corner + level(way) * 4.0));
        sketch.keep_lamps(|position| nudged(position).iter().any(|tile| self.seen.contains(tile)));
    }
}

fn mesh(plan: &Plan, lights: &Lights, tile: IVec2, preset: &Preset) -> Mesh<Vertex> {
    let (rock, mut piece) = (Rock::new(plan), Piece::new(plan, tile));
    // What stands before the rock comes first, and spares its shading.
    works::build(&mut piece);
    if let Some((_, light)) = lights.of(tile) {
        fixtures::light(&mut piece, &rock, light);
    }
    fixtures::icicles(&mut piece, &rock, preset.wall_steps / 3 + 1);
    rock.build(&mut piece, preset.wall_steps);
    piece.lit(lights, preset.is_fine)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Quality;
    use crate::cave::plan::tests::plan;

    #[test]
    fn nothing_stands_where_the_camera_may_go() {
        for seed in 0..8 {
            let mut plan = plan();
            plan.seed = seed;
            let is_hollow = |at: Vec3| plan.is_open(plan.tile_at(at)) && (0.0..plan.height).contains(&at.y);
            let lights = Lights::new(&plan);
            for tile in plan.tiles() {
                for Vertex { position, .. } in mesh(&plan, &lights, tile, &Quality::Low.preset()).vertices {
                    let mut corners =
                        WAYS.iter().flat_map(|&way| [-1.0, 1.0].map(|up| level(way + way.perp()).with_y(up)));
                    assert!(
                        !corners.all(|corner| is_hollow(position + corner * 1.51)),
                        "{position} stands out"
                    );
                }
            }
        }
    }
}
