//! The party's roll: each mate's name and health, and its latest quick message.

use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::emblems;
use super::pen::{FOE, MARGIN, PANEL, PARTY, Pen, TEXT};
use crate::situation::{LOW, Side, Situation};

const WIDTH: f32 = 130.0;
const ROW: f32 = 24.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let mut frame = Rect::from_min_size(pen.page.left_top() + Vec2::splat(MARGIN), vec2(WIDTH, ROW));
    for mate in &now.view.party.mates {
        frame = super::claim(frame, taken);
        pen.wash(frame, &[PANEL, PANEL.gamma_multiply(0.7), Color32::TRANSPARENT]);
        match now.waypoints().find(|&(waypoint, age)| waypoint.from == mate.player && age < 6.0) {
            Some((waypoint, _)) => {
                emblems::signal(pen, frame.left_center() + Vec2::X * 12.0, 7.5, waypoint.signal.kind)
            }
            None => emblems::ship(pen, frame.left_center() + Vec2::X * 12.0, 4.5, Side::Mate),
        }
        let name = pen.shortened(&now.name(mate.player), 12.0, WIDTH - 28.0);
        pen.words(frame.left_top() + vec2(25.0, 10.0), Align2::LEFT_CENTER, &name, 12.0, TEXT);
        let health = now.view.ship(mate.player).map_or(mate.health, |ship| ship.health);
        let bar = Rect::from_min_size(frame.left_top() + vec2(25.0, 19.0), vec2(80.0, 2.0));
        pen.bar(bar, health, if health < LOW { FOE } else { PARTY });
    }
}
