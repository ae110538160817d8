//! The party's roll: each mate's name and health, and its latest quick message.

use beltfire_game::view::Waypoint;
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::emblems;
use super::pen::{FOE, MARGIN, PANEL, PARTY, Pen, TEXT};
use super::points::CALL;
use crate::situation::{LOW, Side, Situation};

const WIDTH: f32 = 130.0;
const ROW: f32 = 24.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let mut frame = Rect::from_min_size(pen.page.left_top() + Vec2::splat(MARGIN), vec2(WIDTH, ROW));
    for mate in &now.view.party.mates {
        frame = super::claim(frame, taken);
        pen.wash(frame, &[PANEL, PANEL.gamma_multiply(0.7), Color32::TRANSPARENT]);
        let emblem = frame.left_center() + Vec2::X * 12.0;
        let is_fresh = |call: &&Waypoint| call.from == mate.player && now.fading(call.at, CALL).is_some();
        if let Some(kind) = now.view.waypoints.iter().find(is_fresh).map(|call| call.signal.kind) {
            emblems::signal(pen, emblem, 7.5, kind);
            let room = Align2::LEFT_CENTER.anchor_size(
                frame.right_center() + Vec2::X * 2.0,
                vec2(pen.label_width(kind.name(), 10.0), 12.0),
            );
            if pen.is_free(room, taken) {
                taken.push(pen.label(
                    room.left_center(),
                    Align2::LEFT_CENTER,
                    kind.name(),
                    10.0,
                    emblems::signal_colour(kind),
                ));
            }
        } else {
            emblems::ship(pen, emblem, 4.0, Side::Mate);
        }
        let name = pen.shortened(&now.name(mate.player), 12.0, WIDTH - 28.0);
        pen.words(frame.left_top() + vec2(25.0, 10.0), Align2::LEFT_CENTER, &name, 12.0, TEXT);
        let health = now.view.ship(mate.player).map_or(mate.health, |ship| ship.health);
        let bar = Rect::from_min_size(frame.left_top() + vec2(25.0, 19.0), vec2(80.0, 2.0));
        pen.bar(bar, health, if health < LOW { FOE } else { PARTY });
    }
}
