//! The world map: panning, zooming, and choosing a place.

use beltfire_world::Position;
use beltfire_world::belt::Cell;
use egui::{Align2, Pos2, Rect, Vec2, vec2};

use super::chart::{Chart, Survey};
use super::place::{self, Place};
use super::{Table, plot};
use crate::desk::Orders;
use crate::hud::emblems;
use crate::hud::pen::{DIM, Pen, TEXT, distance_text};
use crate::input::Action;
use crate::situation::Side;
use crate::ui::{Ui, cut_bottom, cut_right, rows};

/// Points of the page a second, by key or stick.
const PAN_SPEED: f32 = 480.0;
/// A press that moves further than this is a drag, and chooses nothing.
const SLIP: f32 = 6.0;

#[derive(Default)]
pub(super) struct Map {
    pub(super) chosen: Place,
    /// `None` until it is next shown, when it is fitted around the pilot.
    chart: Option<Chart>,
    survey: Survey,
    dragged: f32,
}

impl Map {
    /// Starts on where the pilot could teleport to or, failing that, should fly to.
    pub(super) fn reopen(&mut self, table: &Table<'_>) {
        let view = table.now.view;
        let reachable = view.points.iter().find(|point| view.may_teleport(point.id).is_ok());
        let wanted = reachable.or(table.now.objective()).filter(|_| table.now.is_flying());
        (self.chosen, self.chart) = (wanted.map(|point| point.id).or(view.own.respawn_at).into(), None);
    }

    /// Says whether it should stay open.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        mut frame: Rect,
        table: &Table<'_>,
        orders: &mut Orders,
    ) -> bool {
        let (side, key) = (cut_right(&mut frame, 216.0, 20.0), cut_bottom(&mut frame, 16.0, 8.0));
        let mut chart = Chart { frame, ..self.chart.unwrap_or_else(|| overview(frame, table)) };
        let stays = place::show(ui, side, self.chosen, table, orders);
        self.steer(ui, &mut chart, table);
        if let Some((place, _)) =
            plot::draw(ui, &chart, table, self.chosen, |_| true).filter(|(_, it)| it.clicked)
        {
            self.chosen = place;
            if !ui.is_by_mouse() {
                ui.refocus();
            }
        }
        buttons(ui, &mut chart, table);
        ruler(ui, &chart);
        legend(ui, key, table);
        orders.requests.extend(self.survey.next(&chart, table.belt, ui.seconds()));
        self.chart = Some(chart);
        stays
    }

    fn steer(&mut self, ui: &mut Ui<'_>, chart: &mut Chart, table: &Table<'_>) {
        let is_pointed = ui.is_by_mouse() && chart.frame.contains(ui.mouse());
        if ui.is_by_mouse() && ui.widget(chart.frame, "Open space", true).clicked && self.dragged < SLIP {
            self.chosen = Place::Spot(chart.position(ui.mouse()));
        }
        self.dragged = if ui.is_pressing() { self.dragged + ui.drag().length() } else { 0.0 };
        if is_pointed && self.dragged >= SLIP {
            chart.pan(-ui.drag());
        }
        let keys = f32::from(ui.shortcut("+") || ui.shortcut("=")) - f32::from(ui.shortcut("-"));
        chart.zoom(ui.wheel() + keys, if is_pointed { ui.mouse() } else { chart.frame.center() });

        let axis = |more, less| f32::from(table.desk.held(more)) - f32::from(table.desk.held(less));
        let keys = vec2(axis(Action::StrafeRight, Action::StrafeLeft), axis(Action::Reverse, Action::Thrust));
        let push = if table.desk.uses_gamepad { ui.stick() } else { keys };
        // With no pointer, the middle of the map is what points.
        if push.length() > 0.2 {
            chart.pan(push * PAN_SPEED * ui.seconds());
            let is_under =
                |id: &_| chart.place(table.belt.position_of(*id)).distance(chart.frame.center()) < 26.0;
            let point = table.belt.upgrade_points_in(chart.cells()).find(is_under);
            self.chosen = point.map_or(Place::Spot(chart.position(chart.frame.center())), Place::Point);
        }
    }
}

/// The pilot, the base, and the points within two cells.
pub(super) fn overview(frame: Rect, table: &Table<'_>) -> Chart {
    let own = &table.now.view.own;
    let here = own.wreck.map_or(own.body.position, |wreck| wreck.position);
    let points = table.belt.upgrade_points_in(Cell::of(here).around(2));
    let mut places: Vec<Position> =
        points.map(Place::Point).chain([Place::Base]).map(|place| place.position(table)).collect();
    places.sort_by_key(|place| place.distance(here) as u64);
    let mut chart = Chart::fitting(frame, here, places.into_iter());
    chart.zoom(if chart.is_small() { 0.0 } else { -1.0 }, frame.center());
    chart
}

fn buttons(ui: &mut Ui<'_>, chart: &mut Chart, table: &Table<'_>) {
    let corner = Rect::from_min_size(chart.frame.right_top() + vec2(-48.0, 10.0), vec2(38.0, 0.0));
    for (rect, (label, notches)) in rows(corner, 30.0, 4.0).zip([("+", 2.0), ("−", -2.0), ("Fit", 0.0)]) {
        match ui.button(rect, label) {
            true if notches == 0.0 => *chart = overview(chart.frame, table),
            true => chart.zoom(notches, chart.frame.center()),
            false => {}
        }
    }
}

fn ruler(pen: &Pen, chart: &Chart) {
    let metres =
        [2000.0, 1000.0, 500.0].into_iter().find(|metres| metres / chart.scale < 140.0).unwrap_or(200.0);
    let left = chart.frame.left_bottom() + vec2(14.0, -14.0);
    let right = left + Vec2::X * metres / chart.scale;
    pen.line(vec![left - Vec2::Y * 5.0, left, right, right - Vec2::Y * 5.0], (1.0, DIM));
    pen.text(left.lerp(right, 0.5) - Vec2::Y * 4.0, Align2::CENTER_BOTTOM, &distance_text(metres), 11.0, DIM);
}

fn legend(pen: &Pen, room: Rect, table: &Table<'_>) {
    let (now, team) = (&table.now, table.now.view.own.team);
    let signs: [(&str, &dyn Fn(Pos2)); 7] = [
        ("You", &|at| pen.pointer(at + Vec2::Y * 5.0, -Vec2::Y, 11.0, TEXT)),
        ("Party", &|at| emblems::ship(pen, at, 4.5, Side::Mate)),
        ("Friend", &|at| emblems::ship(pen, at, 4.5, Side::Friend)),
        ("Enemy", &|at| emblems::ship(pen, at, 4.5, Side::Foe)),
        ("Base", &|at| emblems::base(pen, at, 6.0, team)),
        ("Repair", &|at| pen.cross(at, 4.5, emblems::side_colour(Side::Friend))),
        ("Platform", &|at| emblems::platform(pen, at, 5.0, team, now)),
    ];
    let mut at = room.left_center() + Vec2::X * 7.0;
    for (name, sign) in signs {
        sign(at);
        at.x = pen.text(at + Vec2::X * 11.0, Align2::LEFT_CENTER, name, 11.0, DIM).right() + 20.0;
    }
}
