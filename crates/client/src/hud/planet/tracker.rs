//! The quest that is followed: what to do next in a corner, and where to go in the world.

use std::f32::consts::TAU;

use beltfire_game::Moment;
use beltfire_game::planets::Quest;
use beltfire_world::Position;
use egui::{Align2, Rect, Vec2, vec2};
use glam::Vec3;

use super::pictures;
use crate::afoot::{Goal, bearing, shortest};
use crate::desk::Desk;
use crate::hud::pen::{MARGIN, NOTE, PANEL, Pen, TEXT, clock, distance_text};
use crate::situation::Situation;
use crate::text;

const WIDTH: f32 = 272.0;
const LINE: f32 = 19.0;
/// An arrow lies on this ellipse, as shares of the page.
const ORBIT: Vec2 = vec2(0.24, 0.16);

/// Gives the room that it takes.
pub(super) fn draw(pen: &Pen, quest: &Quest, goal: Option<&Goal>, desk: &Desk) -> Rect {
    let mut lines = text::wrap(&quest.step, 0.0, WIDTH - 28.0, |piece| pen.text_width(piece, 14.0));
    lines.truncate(5);
    let key = match goal {
        Some(Goal::Key(key, does)) => Some(format!("[{}] to {does}", desk.label(*key))),
        _ => None,
    };
    let (done, whole) = quest.progress;
    let height =
        38.0 + LINE * lines.len() as f32 + 16.0 * f32::from(whole > 1) + 24.0 * f32::from(key.is_some());
    let room = Rect::from_min_size(pen.page.left_top() + vec2(MARGIN, MARGIN - 8.0), vec2(WIDTH, height));
    pen.wash(room, &[PANEL, PANEL, PANEL, PANEL.gamma_multiply(0.4)]);
    pen.rect_filled(room.with_max_x(room.left() + 3.0), 0.0, NOTE);
    let mut at = room.left_top() + vec2(14.0, 17.0);
    pictures::goal(pen, at + Vec2::X * 5.0, 7.0);
    pen.heading(
        at + Vec2::X * 17.0,
        Align2::LEFT_CENTER,
        &pen.shortened(&quest.title, 14.0, WIDTH - 64.0),
        14.0,
        NOTE,
    );
    at.y += 2.0;
    for line in lines {
        at.y += LINE;
        pen.text(at, Align2::LEFT_CENTER, line, 14.0, TEXT);
    }
    if whole > 1 {
        at.y += 17.0;
        pen.bar(
            Align2::LEFT_CENTER.anchor_size(at, vec2(WIDTH - 90.0, 5.0)),
            done as f32 / whole as f32,
            NOTE,
        );
        pen.text(
            at + Vec2::X * (WIDTH - 82.0),
            Align2::LEFT_CENTER,
            &format!("{done} / {whole}"),
            12.0,
            NOTE,
        );
    }
    key.into_iter().for_each(|key| pen.keyed(at + Vec2::Y * 24.0, &key, 13.0, NOTE));
    room
}

/// Over the place if that is in the picture, and otherwise an arrow for the way to turn, with behind at the bottom.
pub(super) fn marker(pen: &Pen, now: &Situation<'_>, goal: &Goal, taken: &mut Vec<Rect>) {
    let Goal::Place(ground, rise, name) = goal else { return };
    let (offset, spot) =
        (*ground - now.view.own.body.feet(), now.eye.spot(Position::at(*ground + Vec3::Y * *rise)));
    let turn = shortest(bearing(offset) - bearing(now.eye.camera.orientation * Vec3::NEG_Z));
    let bob = now.view.now.0.rem_euclid(Moment::PER_SECOND) as f32 / Moment::PER_SECOND as f32 * TAU;
    let at = if spot.on_screen && spot.at.x.abs() < 0.9 && spot.at.y.abs() < 0.8 {
        pen.place(spot.at) + Vec2::Y * (2.0 * bob.sin() - 12.0)
    } else {
        let way = clock(turn / TAU);
        let at = pen.page.center() + way * ORBIT * pen.page.size();
        pen.pointer(at + way * 15.0, way, 13.0, NOTE);
        at
    };
    pictures::goal(pen, at, 11.0);
    taken.push(Rect::from_center_size(at, Vec2::splat(22.0)));
    if offset.length() > 6.0 {
        let metres = if offset.length() < 100.0 {
            format!("{:.0} m", offset.length())
        } else {
            distance_text(offset.length())
        };
        let words = [name.as_str(), &metres].join("  ");
        let room = Rect::from_center_size(
            at - Vec2::Y * 25.0,
            vec2(pen.text_width(words.trim(), 13.0) + 10.0, 18.0),
        );
        pen.rect_filled(room, 0.0, PANEL.gamma_multiply(0.8));
        taken.push(room);
        pen.text(room.center(), Align2::CENTER_CENTER, words.trim(), 13.0, NOTE);
    }
}
