//! Sensors: for each sector around a presence, the nearest one that is known outside its range.

use std::f64::consts::TAU;

use smallvec::SmallVec;

use crate::overlay::Presence;
use crate::overlay::stack::{Core, Sighting, SightingId};

/// By sector.
pub(super) type Sensors = SmallVec<[Option<SightingId>; 8]>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sectors {
    pub count: usize,
    /// How far, in ranges, a presence counts as near.
    pub reach: f64,
}

impl Sectors {
    /// The sector that an offset points into, counting from the first axis.
    fn of(self, [x, y]: [f64; 2]) -> usize {
        // Only near a border does the exact angle matter.
        let rough = rough_turn(x, y) * self.count as f64;
        let sector = rough as usize;
        if (0.01..0.99).contains(&(rough - sector as f64)) { sector } else { self.exactly([x, y]) }
    }

    fn exactly(self, [x, y]: [f64; 2]) -> usize {
        ((libm::atan2(y, x) / TAU).rem_euclid(1.0) * self.count as f64) as usize % self.count
    }

    /// The best sensor for each sector of `centre`, among some sightings.
    pub(super) fn pick<'a>(
        self,
        core: &Core,
        centre: &Presence,
        sightings: impl Iterator<Item = &'a Sighting>,
    ) -> Sensors {
        let mut best = SmallVec::<[_; 16]>::from_elem((f64::INFINITY, None), self.count);
        for other in
            sightings.filter(|other| !core.space.reaches(centre, other.presence.position, self.reach))
        {
            let [x, y] = core.space.offset(centre.position, other.presence.position);
            let sector = &mut best[self.of([x, y])];
            if x * x + y * y < sector.0 {
                *sector = (x * x + y * y, Some(other.id));
            }
        }
        best.into_iter().map(|(_, sensor)| sensor).collect()
    }

    /// Whom to ask about a sector that has no sensor: of some sightings, the one that points most nearly that way.
    pub(super) fn scout<'a>(
        self,
        core: &Core,
        (centre, sector): (&Presence, usize),
        sightings: impl Iterator<Item = &'a Sighting>,
    ) -> Option<SightingId> {
        let (across, along) = libm::sincos((sector as f64 + 0.5) / self.count as f64 * TAU);
        let cosine = |other: &Sighting| {
            let [x, y] = core.space.offset(centre.position, other.presence.position);
            (x * along + y * across) / (x * x + y * y).sqrt().max(1.0)
        };
        sightings.map(|other| (cosine(other), other.id)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }
}

/// The angle of an offset as a share of a turn, to within 0.0003. It is not a number at the origin.
fn rough_turn(x: f64, y: f64) -> f64 {
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs());
    let turn = slope / 8.0 + slope * (1.0 - slope) * (0.2447 + 0.0663 * slope) / TAU;
    let turn = if y.abs() > x.abs() { 0.25 - turn } else { turn };
    let turn = if x < 0.0 { 0.5 - turn } else { turn };
    if y < 0.0 { 1.0 - turn } else { turn }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sectors_go_once_round_and_the_last_ends_at_the_first() {
        let sectors = Sectors { count: 8, reach: 1.0 };
        let offsets = [[2, 1], [1, 2], [-1, 2], [-2, 1], [-2, -1], [-1, -2], [1, -2], [2, -1]];
        assert_eq!(offsets.map(|offset| sectors.of(offset.map(f64::from))), [0, 1, 2, 3, 4, 5, 6, 7]);
        assert_eq!([0.0, -1e-9, -1e-300].map(|y| sectors.of([1.0, y])), [0, 7, 0]);
    }

    #[test]
    fn the_rough_angle_never_changes_the_sector() {
        for sectors in [3, 8, 16].map(|count| Sectors { count, reach: 1.0 }) {
            for offset in (0..201 * 201).map(|index| [index % 201 - 100, index / 201 - 100].map(f64::from)) {
                assert_eq!(sectors.of(offset), sectors.exactly(offset), "{offset:?}");
            }
        }
    }
}
