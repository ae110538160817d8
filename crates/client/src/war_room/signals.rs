//! Quick messages: the place that each is about, and the wheel that offers them.

use beltfire_game::view::PointView;
use beltfire_game::{Request, Signal, SignalKind};
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use egui::{Align2, Rect, Stroke, Vec2, vec2};

use super::Table;
use crate::coach::Lesson;
use crate::desk::Orders;
use crate::hud::emblems;
use crate::hud::pen::{DIM, PANEL, TEXT, clock};
use crate::input::Action;
use crate::situation::Situation;
use crate::ui::Ui;

/// Clockwise from the top of the wheel, which is how the gamepad's direction keys have them.
pub(super) const KEYS: [(SignalKind, Action); 4] = [
    (SignalKind::Enemy, Action::SignalEnemy),
    (SignalKind::Defend, Action::SignalDefend),
    (SignalKind::Help, Action::SignalHelp),
    (SignalKind::Capture, Action::SignalCapture),
];
/// A point this near the cross-hair, in halves of the picture's height, is the one that is meant.
const POINTING: f32 = 0.35;
const RADIUS: f32 = 150.0;

pub(super) fn send(kind: SignalKind, at: Position, orders: &mut Orders) {
    orders.requests.push(Request::Signal(Signal { kind, at }));
    orders.learned.push(Lesson::Signal.name());
}

/// What a message that is sent in flight is about. With nothing better, that is where the ship is.
pub(super) fn place(kind: SignalKind, now: &Situation<'_>) -> Position {
    let own = &now.view.own;
    let nearest =
        |places: &mut dyn Iterator<Item = Position>| places.min_by_key(|&place| now.distance(place) as u32);
    let is_meant = |&place: &Position| {
        let spot = now.eye.spot(place);
        spot.on_screen && ((spot.at - now.cursor) * now.eye.stretch()).length() < POINTING
    };
    let point = |is_ours: bool| {
        let fits = |point: &&PointView| {
            point.id.kind() == PointKind::Upgrade && (point.state.owner == Some(own.team)) == is_ours
        };
        let places = || now.view.points.iter().filter(fits).map(|point| point.position);
        let here = places().find(|&place| now.distance(place) < 2.0 * PointKind::Upgrade.radius());
        here.or_else(|| nearest(&mut places().filter(is_meant))).or_else(|| nearest(&mut places()))
    };
    let mut enemies = now.ships().filter(|&(_, enemy)| enemy).map(|(ship, _)| ship.position);
    let place = match kind {
        SignalKind::Enemy => now.target.map(|target| target.ship.position).or_else(|| nearest(&mut enemies)),
        SignalKind::Capture => point(false),
        SignalKind::Defend => point(true),
        _ => None,
    };
    place.unwrap_or(own.wreck.map_or(own.body.position, |wreck| wreck.position))
}

pub(super) struct Wheel {
    /// What the cross-hair meant when the wheel came up, for each message.
    places: [Position; KEYS.len()],
    /// Seconds for which the key that opened it has been down, while it still is.
    held: Option<f32>,
    /// The pointer chooses nothing by lying where it was.
    start: Option<egui::Pos2>,
}

impl Wheel {
    pub(super) fn new(now: &Situation<'_>) -> Self {
        Self { places: KEYS.map(|(kind, _)| place(kind, now)), held: Some(0.0), start: None }
    }

    /// A press chooses, and so does letting go of a key that was held. Says whether the wheel is done.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, orders: &mut Orders) -> bool {
        let (centre, is_down) = (ui.page.center(), table.desk.held(Action::Signals));
        let is_released = !is_down && self.held.is_some_and(|seconds| seconds > 0.3);
        self.held = self.held.filter(|_| is_down).map(|seconds| seconds + ui.seconds());
        let has_moved = !ui.is_by_mouse() || self.start.get_or_insert(ui.mouse()).distance(ui.mouse()) > 8.0;

        ui.disc(centre, RADIUS, PANEL, (1.0, DIM.gamma_multiply(0.4)));
        let hub = ui.primary_widget(Rect::from_center_size(centre, Vec2::splat(72.0)), "Cancel");
        ui.ring(centre, 36.0, Stroke::new(1.0, if hub.hot { TEXT } else { DIM.gamma_multiply(0.4) }));
        ui.text(centre, Align2::CENTER_CENTER, "Cancel", 12.0, DIM);
        let mut is_done = is_released || hub.clicked || ui.back() || !table.now.is_flying();
        for ((quarter, (kind, action)), place) in (0u8..).zip(KEYS).zip(self.places) {
            let (turns, colour) = (f32::from(quarter) / 4.0, emblems::signal_colour(kind));
            let at = centre + clock(turns) * 94.0;
            let response = ui.widget(Rect::from_center_size(at, Vec2::splat(112.0)), kind.name(), true);
            ui.line_segment(
                [40.0, RADIUS].map(|reach| centre + clock(turns + 0.125) * reach),
                (1.0, DIM.gamma_multiply(0.25)),
            );
            if response.hot {
                ui.arc(centre, RADIUS - 2.0, turns - 0.12..turns + 0.12, (5.0, colour));
            }
            emblems::signal(ui, at - Vec2::Y * 20.0, if response.hot { 17.0 } else { 14.0 }, kind);
            ui.text(
                at + Vec2::Y * 9.0,
                Align2::CENTER_CENTER,
                kind.name(),
                13.0,
                if response.hot { colour } else { TEXT },
            );
            let key = format!("[{}]", table.desk.label(action));
            ui.faded(0.7).keyed(at + vec2(-ui.keyed_width(&key, 11.0) / 2.0, 29.0), &key, 11.0, TEXT);
            if response.clicked || response.hot && is_released && has_moved {
                send(kind, place, orders);
                is_done = true;
            }
        }
        is_done
    }
}
