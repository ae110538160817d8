//! Finding a way through the maze: to where an enemy was, or else to what has gone longest unseen.

use beltfire_game::Body;
use beltfire_world::cavern::{Cavern, Routes, Tile};
use beltfire_world::{Draw, Position};
use glam::Vec3;

use super::Scene;
use crate::THINK_SECONDS;

/// A bot cuts straight to the furthest of so many tiles ahead that it fits through to.
const LOOK_AHEAD: usize = 4;
/// A step toward a place takes as much from its worth as so many seconds unseen add, and chance adds up to the second.
const STEP: f32 = 1.5;
const WHIM: f32 = 8.0;

#[derive(Debug)]
pub(super) struct Hunt {
    /// Seconds since each open tile was in sight.
    unseen: Vec<(Tile, f32)>,
    goal: Option<(Tile, Routes)>,
    /// The last place that it went to for an enemy, and found nobody at.
    searched: Option<Tile>,
}

impl Hunt {
    pub(super) fn new(cavern: &Cavern, draw: &mut Draw) -> Self {
        let unseen = cavern.open_tiles().map(|tile| (tile, draw.between(WHIM, 2.0 * WHIM))).collect();
        Self { unseen, goal: None, searched: None }
    }

    /// The unit direction to fly in.
    pub(super) fn way(&mut self, scene: Scene<'_>, enemy: Option<Position>, draw: &mut Draw) -> Vec3 {
        let (cavern, body) = (scene.cavern, &scene.view.own.body);
        let here = cavern.tile_at(body.position);
        for (tile, seconds) in &mut self.unseen {
            let centre = cavern.centre(*tile);
            *seconds = if scene.heeds(centre) && scene.sees(centre) { 0.0 } else { *seconds + THINK_SECONDS };
        }
        let trace = enemy.map(|enemy| cavern.tile_at(enemy)).filter(|&tile| cavern.is_open(tile));
        self.searched = trace.filter(|&tile| tile == here || Some(tile) == self.searched);
        let is_unseen =
            |goal: &Tile| self.unseen.iter().any(|&(tile, seconds)| tile == *goal && seconds > 0.0);
        let kept = self.goal.as_ref().map(|&(goal, _)| goal);
        let goal = (trace.filter(|_| self.searched.is_none()).or(kept.filter(is_unseen)))
            .unwrap_or_else(|| self.choose(scene, here, draw));
        self.goal.take_if(|_| kept != Some(goal));
        let (_, routes) = self.goal.get_or_insert_with(|| (goal, Routes::to(cavern, [goal])));
        let ahead = routes.way(here).take(LOOK_AHEAD).map(|tile| cavern.centre(tile) - body.position);
        let clear =
            ahead.take_while(|&offset| cavern.sweep(body.position, offset, Body::RADIUS - 0.5).is_none());
        clear.last().unwrap_or(cavern.centre(here) - body.position).normalize_or(body.forward())
    }

    /// Chance has a part in it, or two bots could follow each other round for ever.
    fn choose(&self, scene: Scene<'_>, here: Tile, draw: &mut Draw) -> Tile {
        let routes = Routes::to(scene.cavern, [here]);
        let mut worth = |tile, seconds: f32| {
            (seconds - STEP * f32::from(routes.steps(tile).unwrap_or(0))) + draw.between(0.0, WHIM)
        };
        let unseen = self.unseen.iter().filter(|&&(_, seconds)| seconds > 0.0);
        let worths = unseen.map(|&(tile, seconds)| (worth(tile, seconds), tile));
        worths.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(here, |(_, tile)| tile)
    }
}
