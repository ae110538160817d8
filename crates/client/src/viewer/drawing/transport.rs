//! The timeline, and the buttons under it.

use beltfire_game::TICK_RATE;
use egui::{Align2, Color32, Mesh, Pos2, Rect, Stroke, Vec2, pos2, vec2};

use super::panels::EDGE;
use crate::hud::pen::{DIM, NOTE, Pen, TEXT, polygon, team_colour};
use crate::viewer::controls::{Order, Targets};
use crate::viewer::{Camera, SPEEDS, Viewer};

const FACE: Color32 = Color32::from_rgba_premultiplied(17, 27, 43, 205);
const HOT_FACE: Color32 = Color32::from_rgba_premultiplied(36, 54, 80, 235);
const DEATH: Color32 = Color32::from_rgb(232, 112, 100);
/// Deaths are counted in columns so many points wide.
const COLUMN: f32 = 3.0;

pub(super) fn room(pen: &Pen) -> Rect {
    pen.page.with_min_y(pen.page.bottom() - 72.0)
}

/// Minutes, seconds and hundredths.
fn clock(tick: f64) -> String {
    let hundredths = (tick * 100.0 / TICK_RATE as f64).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6_000, hundredths / 100 % 60, hundredths % 100)
}

pub(super) fn draw(pen: &Pen, viewer: &Viewer, targets: &mut Targets) {
    let room = room(pen);
    pen.rect_filled(room, 0.0, Color32::from_rgba_premultiplied(4, 9, 17, 215));
    pen.hline(room.x_range(), room.top(), (1.0, EDGE));
    targets.timeline = Rect::from_min_size(room.min + vec2(16.0, 8.0), vec2(room.width() - 32.0, 24.0));
    timeline(pen, viewer, targets.timeline);

    let y = room.bottom() - 19.0;
    let mut button = |left: f32, width: f32, (label, is_on): (&str, bool), order: Order| {
        let rect = Rect::from_min_size(pos2(left, y - 12.0), vec2(width, 24.0));
        let is_hot = viewer.hands.pointer().is_some_and(|at| rect.contains(at));
        pen.plate(rect, if is_hot { HOT_FACE } else { FACE }, (1.0, if is_on { NOTE } else { EDGE }));
        pen.text(rect.center(), Align2::CENTER_CENTER, label, 12.5, if is_on { NOTE } else { TEXT });
        targets.buttons.push((rect, order));
        rect.center()
    };
    let left = room.left() + 16.0;
    play_or_pause(pen, button(left, 38.0, ("", false), Order::Pause), viewer.is_paused);
    button(left + 46.0, 26.0, ("−", false), Order::Speed(-1));
    let speed = match SPEEDS[viewer.speed] {
        _ if viewer.is_flat_out() => "max".to_owned(),
        slow @ ..1.0 => format!("1/{}×", slow.recip()),
        speed => format!("{speed}×"),
    };
    button(left + 74.0, 50.0, (&speed, SPEEDS[viewer.speed] != 1.0), Order::RealTime);
    button(left + 126.0, 26.0, ("+", false), Order::Speed(1));
    let whole = clock(viewer.reel.span()[1]);
    pen.text(pos2(left + 164.0, y), Align2::LEFT_CENTER, &clock(viewer.tick), 14.0, TEXT);
    let state = match viewer.reel.is_growing() {
        true if viewer.is_paused => ", held",
        true => ", live",
        false => "",
    };
    let rest = format!("of {}{state}", &whole[..whole.len() - 3]);
    pen.text(pos2(left + 188.0 + 8.5 * (whole.len() - 2) as f32, y), Align2::LEFT_CENTER, &rest, 12.5, DIM);

    let camera = |label, camera| (label, viewer.rig.camera == camera, Order::Use(camera), 2.0);
    let buttons = [
        ("‹", false, Order::Player(-1), 2.0),
        ("›", false, Order::Player(1), 10.0),
        camera("Follow", Camera::Follow),
        camera("Free", Camera::Free),
        ("Overview", viewer.rig.camera == Camera::Overview, Order::Use(Camera::Overview), 10.0),
        ("Inspect", viewer.is_inspecting, Order::Inspect, 10.0),
        ("Keys: F1", viewer.shows_help, Order::Help, 0.0),
    ];
    let mut left = room.right() - 16.0;
    for (label, is_on, order, gap) in buttons.into_iter().rev() {
        let width = (pen.text_width(label, 12.5) + 20.0).round();
        left -= width + gap;
        button(left, width, (label, is_on), order);
    }
}

fn play_or_pause(pen: &Pen, at: Pos2, is_paused: bool) {
    if is_paused {
        return pen.pointer(at - Vec2::X * 5.0, Vec2::X, 13.0, NOTE);
    }
    for side in [-3.0, 3.0] {
        pen.rect_filled(Rect::from_center_size(at + Vec2::X * side, vec2(3.0, 11.0)), 0.0, TEXT);
    }
}

/// Deaths stand on the bar as columns, and captures lie on it as diamonds.
fn timeline(pen: &Pen, viewer: &Viewer, room: Rect) {
    let ([first, last], bar) = (viewer.reel.span(), room.with_min_y(room.bottom() - 6.0));
    let x = |tick: f64| {
        room.left() + room.width() * ((tick - first) / (last - first).max(1.0)).clamp(0.0, 1.0) as f32
    };
    let part = |[from, to]: [f64; 2], colour| {
        pen.rect_filled(bar.with_min_x(x(from)).with_max_x(x(to)), 0.0, colour)
    };
    part([first, last], FACE);
    part(viewer.reel.held(), DIM.gamma_multiply(0.35));
    part([viewer.reel.held()[0], viewer.tick], DIM);

    let marks = || viewer.reel.marks().iter().filter(|mark| mark.zone == viewer.zone.id);
    let column = |tick: i64| ((x(tick as f64) - room.left()) / COLUMN) as usize;
    let mut columns = vec![(0.0f32, None); (room.width() / COLUMN) as usize + 1];
    for mark in marks() {
        let Some((deaths, captor)) = columns.get_mut(column(mark.tick)) else { continue };
        (*deaths, *captor) = (*deaths + f32::from(mark.captor.is_none()), mark.captor.or(*captor));
    }
    let (most, mut mesh) = (columns.iter().map(|it| it.0).fold(2.0, f32::max), Mesh::default());
    let placed = || (0u16..).map(|index| room.left() + f32::from(index) * COLUMN).zip(&columns);
    for (left, &(deaths, _)) in placed().filter(|it| it.1.0 > 0.0) {
        let top = pos2(left, bar.top() - 3.0 - 13.0 * deaths / most);
        mesh.add_colored_rect(Rect::from_min_max(top, pos2(left + COLUMN - 1.0, bar.top() - 1.0)), DEATH);
    }
    pen.add(mesh);
    for (left, team) in placed().filter_map(|(left, column)| Some((left, column.1?))) {
        pen.shape(
            polygon(pos2(left + 1.0, bar.center().y), 5.5, 4),
            team_colour(team),
            (1.0, Color32::BLACK),
        );
    }
    let warmup = x(viewer.reel.header.warmup as f64);
    if warmup > room.left() + 1.0 {
        pen.vline(warmup, room.y_range(), (1.0, DIM));
    }
    if warmup > room.left() + 60.0 {
        pen.text(pos2(warmup - 4.0, room.top() + 6.0), Align2::RIGHT_CENTER, "warm-up", 10.5, DIM);
    }
    pen.vline(x(viewer.tick), room.y_range(), (1.5, NOTE));
    pen.disc(pos2(x(viewer.tick), bar.center().y), 6.0, NOTE, Stroke::NONE);
    if let Some(at) = viewer.hands.pointer().filter(|&at| room.expand(6.0).contains(at)) {
        let tick = first + (last - first) * f64::from(((at.x - room.left()) / room.width()).clamp(0.0, 1.0));
        let above = pos2(at.x.clamp(room.left() + 20.0, room.right() - 20.0), room.top() - 12.0);
        pen.text(above, Align2::CENTER_BOTTOM, &clock(tick), 12.5, TEXT);
    }
}
