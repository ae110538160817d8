//! A cave's tiles, and what can be seen from where. Places here count from the cave's corner.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Cave;
use super::rock::DEEPEST_WALL;
use crate::dice::Dice;

/// The steps to a tile's neighbours.
pub(super) const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Enough that no tile within sight fits between two.
const RAYS: u16 = 160;

#[derive(PartialEq)]
pub(super) struct Plan {
    pub(super) seed: u32,
    pub(super) tile: f32,
    pub(super) height: f32,
    side: i32,
    open: Arc<[bool]>,
}

/// A step between tiles as a direction in space.
pub(super) fn level(way: IVec2) -> Vec3 {
    Vec3::new(way.x as f32, 0.0, way.y as f32)
}

/// The tiles up to `reach` steps from one along each axis, with itself.
pub(super) fn around(tile: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| tile + IVec2::new(x, z)))
}

impl Plan {
    pub(super) fn new(cave: &Cave) -> Self {
        let seed = (cave.seed ^ cave.seed >> 32) as u32;
        Self { seed, tile: cave.tile, height: cave.height, side: cave.side as i32, open: cave.open.clone() }
    }

    /// The open tiles.
    pub(super) fn tiles(&self) -> impl Iterator<Item = IVec2> {
        let all = (0..self.side * self.side).zip(self.open.iter());
        all.filter(|(_, open)| **open).map(|(i, _)| IVec2::new(i % self.side, i / self.side))
    }

    pub(super) fn is_open(&self, tile: IVec2) -> bool {
        let is_inside = tile.min_element() >= 0 && tile.max_element() < self.side;
        is_inside && self.open.get((tile.y * self.side + tile.x) as usize) == Some(&true)
    }

    /// Whether a tile is part of a space more than one tile wide.
    pub(super) fn is_chamber(&self, tile: IVec2) -> bool {
        WAYS.iter()
            .any(|&way| [way, way.perp(), way + way.perp()].iter().all(|&step| self.is_open(tile + step)))
    }

    /// The ways from a tile that are barred.
    pub(super) fn walls(&self, tile: IVec2) -> impl Iterator<Item = IVec2> {
        WAYS.into_iter().filter(move |&way| !self.is_open(tile + way))
    }

    /// The middle of a tile's floor.
    pub(super) fn middle(&self, tile: IVec2) -> Vec3 {
        (level(tile) + Vec3::new(0.5, 0.0, 0.5)) * self.tile
    }

    /// A place far outside has a tile just outside.
    pub(super) fn tile_at(&self, place: Vec3) -> IVec2 {
        (place.xz() / self.tile).floor().as_ivec2().clamp(IVec2::splat(-2), IVec2::splat(self.side + 1))
    }

    /// The throws for one `part` of a tile.
    pub(super) fn dice(&self, tile: IVec2, part: u32) -> Dice {
        Dice::new(self.seed ^ (tile.y * self.side + tile.x) as u32, part)
    }

    /// Whether no wall stands between two places.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.crossed(from, to).all(|tile| self.is_open(tile))
    }

    /// The tiles that a line passes through, in order.
    fn crossed(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = IVec2> {
        let (mut tile, last) = (self.tile_at(from), self.tile_at(to));
        let (step, stride) = ((last - tile).signum(), (self.tile / (to - from).xz()).abs());
        let mut next = (tile.max(tile + step).as_vec2() - from.xz() / self.tile).abs() * stride;
        let later = (0..(last - tile).abs().element_sum()).map(move |_| {
            let axis = usize::from(tile.x == last.x || (tile.y != last.y && next.y < next.x));
            tile[axis] += step[axis];
            next[axis] += stride[axis];
            tile
        });
        [self.tile_at(from)].into_iter().chain(later)
    }

    /// Whether a line passes through no more of a solid tile than a jutting corner, which is cut away.
    fn grazes(&self, tile: IVec2, from: Vec3, way: Vec2) -> bool {
        let aside = (from - self.middle(tile)).xz().reject_from(way);
        let (corner, (outward, distance)) = (aside.signum().as_ivec2(), aside.normalize_and_length());
        outward.abs().element_sum() * self.tile / 2.0 - distance < DEEPEST_WALL
            && [corner.with_x(0), corner.with_y(0)].iter().all(|&step| self.is_open(tile + step))
    }

    /// The open tiles that may show from anywhere in one, within `sight` metres, the nearest first.
    pub(super) fn seen_from(&self, tile: IVec2, sight: f32) -> Vec<IVec2> {
        let mut seen = BTreeSet::new();
        // An eye that has strayed into the rock sees what its neighbours do.
        for start in around(tile, i32::from(!self.is_open(tile))) {
            for spot in around(IVec2::ZERO, 1).map(|spot| self.middle(start) + level(spot) * self.tile * 0.49)
            {
                for ray in 0..RAYS {
                    let way = Vec2::from_angle(f32::from(ray) / f32::from(RAYS) * TAU) * sight;
                    let line = self.crossed(spot, spot + Vec3::new(way.x, 0.0, way.y));
                    let line = line.take_while(|&tile| self.is_open(tile) || self.grazes(tile, spot, way));
                    seen.extend(line.filter(|&tile| self.is_open(tile)).map(<[i32; 2]>::from));
                }
            }
        }
        // Walls are cut back too, which shows a little more than the tiles do.
        let wider = seen.iter().flat_map(|&tile| WAYS.map(|way| IVec2::from(tile) + way));
        let wider: Vec<_> = wider.filter(|&tile| self.is_open(tile)).map(<[i32; 2]>::from).collect();
        seen.extend(wider);
        let mut seen: Vec<_> = seen.into_iter().map(IVec2::from).collect();
        seen.sort_by_key(|other| other.distance_squared(tile));
        seen
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Two corridors that join at their far ends, and a chamber with a pillar.
    pub(in crate::cave) fn plan() -> Plan {
        let rows = [
            "#########",
            "#.......#",
            "#######.#",
            "#.......#",
            "#.#######",
            "#.....###",
            "#..#..###",
            "#.....###",
            "#########",
        ];
        let open = rows.concat().chars().map(|tile| tile == '.').collect();
        Plan::new(&Cave { seed: 3, side: 9, open, tile: 36.0, height: 36.0, corner: Vec3::ZERO })
    }

    #[test]
    fn a_line_is_clear_just_when_every_point_of_it_is_open() {
        let plan = plan();
        for line in 0..2000 {
            let mut dice = Dice::new(line, 0);
            let from = (dice.scatter() + 1.0) * 162.0;
            let to = from + dice.scatter() * 90.0;
            let is_open = |step: u16| plan.is_open(plan.tile_at(from.lerp(to, f32::from(step) / 20_000.0)));
            assert_eq!(plan.is_clear(from, to), (0..=20_000).all(is_open), "{from} to {to}");
        }
    }

    #[test]
    fn what_shows_past_two_cut_corners_is_seen() {
        let rows = ["#########", "#...#####", "###.#####", "###.....#", "#########"];
        let open = format!("{:#<81}", rows.concat()).chars().map(|tile| tile == '.').collect();
        let plan = Plan::new(&Cave { seed: 3, side: 9, open, tile: 36.0, height: 36.0, corner: Vec3::ZERO });
        // This line goes under 6 m deep through the corners of (2, 2) and (4, 2).
        let (from, to) = (Vec3::new(71.0, 0.0, 55.0), Vec3::new(181.0, 0.0, 125.0));
        assert!(!plan.is_clear(from, to) && plan.tile_at(to) == IVec2::new(5, 3));
        assert!(plan.seen_from(IVec2::new(1, 1), 400.0).contains(&IVec2::new(5, 3)));
    }

    #[test]
    fn a_corridor_is_seen_to_its_end_and_the_one_beside_it_is_not() {
        let seen = plan().seen_from(IVec2::ONE, 400.0);
        assert_eq!(seen[..7], [1, 2, 3, 4, 5, 6, 7].map(|x| IVec2::new(x, 1)));
        assert!(seen.contains(&IVec2::new(7, 2)) && !seen.contains(&IVec2::new(3, 3)));
    }
}
