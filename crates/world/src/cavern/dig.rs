//! Which tiles are open.
//!
//! Tiles with two odd indices are *junctions*. A random depth-first walk joins most of them into a maze, and then
//! chambers and loops are cut into it. Each cut starts from an open junction, so every open tile can be reached. Cuts
//! begin and end at junctions, so two open tiles never meet at a corner alone.

use super::Tile;
use crate::Draw;

/// The share of the junctions that the walk visits. The rest are left as rock, unless a chamber takes them.
const WALKED: f32 = 0.8;
/// There is a chamber for each so many junctions.
const JUNCTIONS_PER_CHAMBER: i32 = 14;
/// The chance that a junction cuts through to an open one beside it, and that for one at a dead end.
const LOOP: f32 = 0.2;
const LOOP_AT_DEAD_END: f32 = 0.75;

struct Dig {
    side: i32,
    /// Junctions along a side.
    span: i32,
    open: Vec<bool>,
    draw: Draw,
}

pub(super) fn dig(seed: u64, side: i32) -> Vec<bool> {
    let (open, draw) = (vec![false; (side * side) as usize], Draw::new(&[seed, side as u64]));
    let mut dig = Dig { side, span: (side - 1) / 2, open, draw };
    let walked = dig.walk();
    for _ in 0..(dig.span * dig.span / JUNCTIONS_PER_CHAMBER).max(1) {
        let at = walked[dig.draw.below(walked.len())];
        dig.chamber(at);
    }
    walked.into_iter().for_each(|junction| dig.loops(junction));
    dig.open
}

impl Dig {
    /// Gives the junctions that it visited.
    fn walk(&mut self) -> Vec<Tile> {
        let [x, z] = [(); 2].map(|()| 2 * self.draw.below(self.span as usize) as i32 + 1);
        let (mut trail, mut walked) = (vec![Tile { x, z }], vec![Tile { x, z }]);
        self.cut(Tile { x, z });
        while let Some(&here) = trail.last()
            && (walked.len() as f32) < WALKED * (self.span * self.span) as f32
        {
            let ways: Vec<_> = self.ways(here).filter(|&(_, next)| !self.is_open(next)).collect();
            if ways.is_empty() {
                trail.pop();
                continue;
            }
            let (wall, next) = ways[self.draw.below(ways.len())];
            self.cut(wall);
            self.cut(next);
            trail.push(next);
            walked.push(next);
        }
        walked
    }

    /// Hollows out 3 or 5 tiles each way, over a junction. The largest keep two pillars.
    fn chamber(&mut self, over: Tile) {
        let mut extent = |at: i32| {
            let length = if self.span > 4 && self.draw.unit() < 0.4 { 5 } else { 3 };
            let first =
                (at - 2 * self.draw.below(length as usize / 2 + 1) as i32).clamp(1, 2 * self.span - length);
            (first, length)
        };
        let ((left, width), (top, depth)) = (extent(over.x), extent(over.z));
        for (x, z) in (0..width).flat_map(|x| (0..depth).map(move |z| (x, z))) {
            if (width, depth) != (5, 5) || x != z || x % 2 == 0 {
                self.cut(Tile { x: left + x, z: top + z });
            }
        }
    }

    fn loops(&mut self, junction: Tile) {
        for (wall, next) in Vec::from_iter(self.ways(junction)) {
            let is_dead_end = junction.beside().into_iter().filter(|&tile| self.is_open(tile)).count() == 1;
            if self.is_open(next) && self.draw.unit() < if is_dead_end { LOOP_AT_DEAD_END } else { LOOP } {
                self.cut(wall);
            }
        }
    }

    /// The junctions next to one, each after the tile on the way to it.
    fn ways(&self, from: Tile) -> impl Iterator<Item = (Tile, Tile)> + use<> {
        let inside = 1..2 * self.span;
        let ways = from.beside().map(|wall| (wall, Tile { x: 2 * wall.x - from.x, z: 2 * wall.z - from.z }));
        ways.into_iter().filter(move |(_, next)| inside.contains(&next.x) && inside.contains(&next.z))
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.open[(tile.z * self.side + tile.x) as usize]
    }

    fn cut(&mut self, tile: Tile) {
        self.open[(tile.z * self.side + tile.x) as usize] = true;
    }
}
