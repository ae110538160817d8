//! Which part of the belt a map shows, and the requests that keep that part known. North is −Z.

use std::collections::BTreeMap;

use beltfire_game::Request;
use beltfire_game::belt::CHART_REACH;
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell};
use egui::{Pos2, Rect, Vec2, vec2};
use glam::Vec3;

/// The least and the most metres to a point of the page. The second bounds what a map draws and fetches.
const SCALES: [f32; 2] = [1.5, 36.0];
/// Seconds between two requests, and between two for the same region.
const GAP: f32 = 0.34;
const REFRESH: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chart {
    pub(super) frame: Rect,
    pub(super) centre: Position,
    /// Metres to a point of the page.
    pub(super) scale: f32,
}

impl Chart {
    /// One that shows all these places, as far as it can without losing the first.
    pub(super) fn fitting(frame: Rect, first: Position, others: impl Iterator<Item = Position>) -> Self {
        let room = frame.size() - Vec2::splat(64.0);
        let mut bounds = Rect::from_center_size(Pos2::ZERO, Vec2::splat(600.0));
        for offset in others.map(|place| place - first) {
            let wider = bounds.union(Rect::from_pos(Pos2::new(offset.x, offset.z)));
            bounds = if (wider.size() / room).max_elem() <= SCALES[1] { wider } else { bounds };
        }
        let centre = first + Vec3::new(bounds.center().x, 0.0, bounds.center().y);
        Self { frame, centre, scale: (bounds.size() / room).max_elem().clamp(SCALES[0], SCALES[1]) }
    }

    /// Whether it has room for emblems only.
    pub(super) fn is_small(&self) -> bool {
        self.frame.width() < 320.0
    }

    pub(super) fn place(&self, position: Position) -> Pos2 {
        let offset = position - self.centre;
        self.frame.center() + vec2(offset.x, offset.z) / self.scale
    }

    /// The position in the plane of the belt that is shown there.
    pub(super) fn position(&self, at: Pos2) -> Position {
        let offset = (at - self.frame.center()) * self.scale;
        self.centre + Vec3::new(offset.x, (Position::ORIGIN - self.centre).y, offset.y)
    }

    pub(super) fn pan(&mut self, by: Vec2) {
        self.centre = self.position(self.frame.center() + by);
    }

    /// What is at `pivot` stays there.
    pub(super) fn zoom(&mut self, notches: f32, pivot: Pos2) {
        let held = self.position(pivot);
        self.scale = (self.scale * 0.8f32.powf(notches)).clamp(SCALES[0], SCALES[1]);
        self.pan(self.place(held) - pivot);
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [low, high] = [self.frame.min, self.frame.max].map(|corner| Cell::of(self.position(corner)));
        (low.z..=high.z).flat_map(move |z| (low.x..=high.x).map(move |x| Cell { x, z }))
    }
}

/// Asks for the regions in sight in turn, at a bounded rate.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// When each region, named by its middle cell, was last asked for.
    asked: BTreeMap<Cell, f32>,
    clock: f32,
}

impl Survey {
    pub(super) fn next(&mut self, chart: &Chart, belt: &Belt, seconds: f32) -> Option<Request> {
        self.clock += seconds;
        let clock = self.clock;
        self.asked.retain(|_, at| clock - *at < 30.0);
        if self.asked.values().any(|at| clock - at < GAP) {
            return None;
        }
        let side = 2 * CHART_REACH + 1;
        let middle = |index: i32| (index + CHART_REACH).div_euclid(side) * side;
        let regions = (belt.upgrade_points_in(chart.cells()))
            .map(|point| Cell { x: middle(point.cell().x), z: middle(point.cell().z) });
        let age = |region: &Cell| self.asked.get(region).map_or(f32::MAX, |at| clock - at);
        let stalest =
            regions.max_by(|a, b| age(a).total_cmp(&age(b))).filter(|region| age(region) >= REFRESH)?;
        self.asked.insert(stalest, clock);
        Some(Request::Chart(stalest))
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    fn chart(centre: Position, scale: f32) -> Chart {
        Chart { frame: Rect::from_min_size(pos2(50.0, 90.0), vec2(880.0, 570.0)), centre, scale }
    }

    #[test]
    fn zooming_keeps_what_is_under_the_pointer_however_far_out() {
        let (mut chart, pointer) =
            (chart(Position::from_metres(10_000_000, 300, -7000), 10.0), pos2(100.0, 600.0));
        let under = chart.position(pointer);
        for notches in [3.0, 50.0, -50.0] {
            chart.zoom(notches, pointer);
            assert!(
                chart.place(under).distance(pointer) < 0.01 && (SCALES[0]..=SCALES[1]).contains(&chart.scale)
            );
        }
        assert_eq!(under.units()[1], 0);
    }

    #[test]
    fn the_widest_map_is_fetched_whole_before_the_atlas_forgets() {
        let (chart, belt) =
            (chart(Position::from_metres(-33_000, 0, 8000), SCALES[1]), Belt::new(1, 100_000));
        let mut survey = Survey::default();
        let requests: Vec<_> = (0..300).filter_map(|_| survey.next(&chart, &belt, 1.0 / 30.0)).collect();
        let covers = |request: &Request, cell| matches!(request, Request::Chart(middle) if middle.around(CHART_REACH).any(|other| other == cell));
        assert!(
            requests.len() <= 30
                && chart.cells().all(|cell| requests.iter().any(|request| covers(request, cell)))
        );
    }

    #[test]
    fn empty_space_is_not_fetched() {
        let far = chart(Position::from_metres(90_000, 0, 0), 10.0);
        assert_eq!(Survey::default().next(&far, &Belt::new(1, 5), 1.0), None);
    }
}
