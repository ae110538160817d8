//! The scores of a bout, best first.

use beltfire_game::cavern::{Entrant, Vote};
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::{Table, terms};
use crate::hud::pen::{DIM, FRIEND, INK, NOTE, Pen, TEXT, TRACK, team_colour};
use crate::situation::Situation;
use crate::ui::{cut_right, cut_top, rows};

const HEAD: f32 = 24.0;
/// The least and the most height of a row.
const ROW: [f32; 2] = [20.0, 40.0];

/// Over the flight, which goes on.
pub(super) fn overlay(pen: &Pen, table: &Table<'_>) {
    let Some(bout) = &table.now.view.bout else { return };
    let size =
        vec2(540.0, 62.0 + HEAD + 30.0 * bout.entrants.len() as f32).min(pen.page.size() - vec2(32.0, 104.0));
    let frame = Align2::CENTER_TOP.anchor_size(pen.page.center_top() + Vec2::Y * 90.0, size);
    pen.plate(frame, INK.gamma_multiply(0.95), (1.0, DIM.gamma_multiply(0.3)));
    let mut room = frame.shrink(16.0);
    let head = cut_top(&mut room, 24.0, 4.0).shrink2(Vec2::X * 10.0);
    pen.label(
        head.left_center(),
        Align2::LEFT_CENTER,
        &terms(table.now.view, &table.venue.tuning),
        13.0,
        NOTE,
    );
    pen.text(head.right_center(), Align2::RIGHT_CENTER, &format!("Map {}", bout.map), 12.0, DIM);
    draw(pen, room, &bout.entrants, &table.now);
}

/// As many rows as fit. The pilot's own always shows.
pub(super) fn draw(pen: &Pen, mut room: Rect, entrants: &[Entrant], now: &Situation<'_>) {
    let head = cut_top(&mut room, HEAD, 0.0);
    pen.label(head.left_center() + Vec2::X * 10.0, Align2::LEFT_CENTER, "Pilot", 10.0, DIM);
    cells(head, ["Kills", "Lost"], |at, name| _ = pen.label(at, Align2::RIGHT_CENTER, name, 10.0, DIM));
    let height = (room.height() / entrants.len() as f32).clamp(ROW[0], ROW[1]);
    let (mut shown, fitting) =
        (Vec::from_iter((1..).zip(entrants)), (room.height() / height + 0.01) as usize);
    if let Some(own) =
        entrants.iter().position(|it| it.player == now.view.own.player).filter(|&own| own >= fitting)
    {
        shown.swap(own, fitting.saturating_sub(1));
    }
    for ((place, entrant), line) in shown.into_iter().take(fitting).zip(rows(room, height, 0.0)) {
        entry(pen, line, place, entrant, now);
    }
}

fn entry(pen: &Pen, line: Rect, place: u32, entrant: &Entrant, now: &Situation<'_>) {
    let (is_own, size) =
        (entrant.player == now.view.own.player, (line.height() * 0.5).floor().clamp(13.0, 18.0));
    let stripe = if place % 2 == 1 { TRACK.gamma_multiply(0.6) } else { Color32::TRANSPARENT };
    pen.rect_filled(line, 0.0, if is_own { NOTE.gamma_multiply(0.18) } else { stripe });
    pen.rect_filled(
        line.shrink2(Vec2::Y).with_max_x(line.left() + 3.0),
        0.0,
        team_colour(now.rules.team_of(entrant.player)),
    );
    pen.text(line.left_center() + Vec2::X * 26.0, Align2::RIGHT_CENTER, &place.to_string(), 12.0, DIM);
    let figures = [entrant.kills, entrant.deaths].map(|figure| figure.to_string());
    let rest = cells(line, figures, |at, figure| _ = pen.text(at, Align2::RIGHT_CENTER, &figure, size, TEXT));
    let (state, shade) = match entrant.vote {
        _ if entrant.is_away => ("Away", DIM),
        Some(Vote::Rematch) => ("Rematch", FRIEND),
        Some(Vote::NewMap) => ("New map", FRIEND),
        Some(_) => ("Ready", FRIEND),
        None => ("", DIM),
    };
    let state = pen.text(rest.right_center(), Align2::RIGHT_CENTER, state, 12.0, shade);
    let name = pen.shortened(&now.name(entrant.player), size, state.left() - line.left() - 46.0);
    pen.words(
        line.left_center() + Vec2::X * 38.0,
        Align2::LEFT_CENTER,
        &name,
        size,
        if is_own { NOTE } else { TEXT },
    );
}

/// Writes the columns at the right, and gives what is left.
fn cells<T>(mut line: Rect, words: [T; 2], write: impl Fn(egui::Pos2, T)) -> Rect {
    line.max.x -= 10.0;
    words.into_iter().rev().for_each(|word| write(cut_right(&mut line, 48.0, 0.0).right_center(), word));
    line
}
