//! Who has lately shot whom down, of the ships in sight.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::emblems;
use super::pen::{DIM, MARGIN, NOTE, PANEL, Pen, TEXT, arrival, clock, presence, team_colour};
use crate::news::{Loss, Who};
use crate::situation::{Side, Situation};

const SECONDS: f32 = 7.0;
const SIZE: f32 = 12.0;
const ROW: f32 = 22.0;
/// The room for the sign between two names.
const SIGN: f32 = 28.0;
/// At both ends together. The right has the mark of whose ship was lost.
const PADDING: f32 = 36.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let width = (pen.page.width() / 4.0).min(310.0);
    let mut room =
        Align2::RIGHT_TOP.anchor_size(pen.page.right_top() + vec2(-MARGIN, MARGIN), vec2(width, ROW));
    for loss in &now.news.losses {
        let age = now.view.now.seconds_since(loss.at);
        if age < SECONDS {
            room = super::claim(room, taken);
            let corner = room.right_top() + Vec2::X * MARGIN * arrival(age);
            row(&pen.faded(presence(age, SECONDS)), corner, (width - SIGN - PADDING) / 2.0, loss, now);
        }
    }
}

fn row(pen: &Pen, corner: Pos2, longest: f32, loss: &Loss, now: &Situation<'_>) {
    let is_own = |who: &Who| now.is_player(who.player);
    let name = |who: &Who| match is_own(who) {
        true => ("You".to_owned(), NOTE),
        false => (pen.shortened(&who.name, SIZE, longest), team_colour(who.team).lerp_to_gamma(TEXT, 0.25)),
    };
    let (victim, killer) = (name(&loss.victim), loss.killer.as_ref().map_or(("Crash".into(), DIM), name));
    let width = pen.words_width(&victim.0, SIZE) + pen.words_width(&killer.0, SIZE) + SIGN + PADDING;
    let frame = Align2::RIGHT_TOP.anchor_size(corner, vec2(width, ROW));
    pen.wash(frame, &[PANEL.gamma_multiply(0.5), PANEL, PANEL]);
    if loss.killer.iter().chain([&loss.victim]).any(is_own) {
        pen.rect_filled(frame.with_min_x(frame.right() - 2.5), 0.0, NOTE);
    }
    let first =
        pen.words(frame.left_center() + Vec2::X * 10.0, Align2::LEFT_CENTER, &killer.0, SIZE, killer.1);
    let side =
        if now.rules.are_foes(loss.victim.player, now.view.own.player) { Side::Foe } else { Side::Friend };
    emblems::ship(pen, frame.right_center() - Vec2::X * 14.0, 4.0, side);
    burst(pen, first.right_center() + Vec2::X * SIGN / 2.0, TEXT);
    pen.words(first.right_center() + Vec2::X * SIGN, Align2::LEFT_CENTER, &victim.0, SIZE, victim.1);
}

/// A shot that flies to the right and bursts.
fn burst(pen: &Pen, at: Pos2, colour: Color32) {
    pen.pointer(at + Vec2::X * 2.0, -Vec2::X, 4.0, colour);
    pen.line_segment([at - Vec2::X * 9.0, at + Vec2::X * 8.0], (1.3, colour));
    for turns in [0.1, 0.4] {
        pen.line_segment([-5.0, 5.0].map(|reach| at + Vec2::X * 3.0 + clock(turns) * reach), (1.3, colour));
    }
}
