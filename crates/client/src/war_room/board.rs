//! The scoreboard: the pilot's team on the left, and all others on the right.

use beltfire_game::belt::Row;
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::party::party_text;
use crate::hud::emblems;
use crate::hud::pen::{DIM, FOE, INK, NOTE, PARTY, Pen, TEXT, TRACK, team_colour};
use crate::situation::{Side, Situation};
use crate::ui::{columns, cut_right, cut_top, rows};

const ROW: f32 = 24.0;
const HEAD: f32 = 54.0;

/// Over the flight, which goes on.
pub(super) fn overlay(pen: &Pen, now: &Situation<'_>) {
    let longest = sides(&now.view.board, now).iter().map(Vec::len).max().unwrap_or(0).max(4);
    let size = vec2(900.0, HEAD + 36.0 + ROW * longest as f32).min(pen.page.size() - vec2(32.0, 104.0));
    let frame = Align2::CENTER_TOP.anchor_size(pen.page.center_top() + Vec2::Y * 90.0, size);
    pen.plate(frame, INK.gamma_multiply(0.95), (1.0, DIM.gamma_multiply(0.3)));
    draw(pen, frame.shrink(17.0), &now.view.board, now);
}

pub(super) fn draw(pen: &Pen, room: Rect, board: &[Row], now: &Situation<'_>) {
    let own = now.view.own.team;
    let rival = now.rules.all_teams().find(|&team| team != own).filter(|_| now.rules.teams == 2);
    for ((side, team), mut column) in
        sides(board, now).into_iter().zip([Some(own), rival]).zip(columns(room, 2, 24.0))
    {
        let (head, colour) = (cut_top(&mut column, 28.0, 0.0), team.map_or(FOE, team_colour));
        pen.wash(head, &[colour.gamma_multiply(0.4), colour.gamma_multiply(0.05)]);
        pen.label(
            head.left_center() + Vec2::X * 10.0,
            Align2::LEFT_CENTER,
            team.map_or("Enemies", |team| team.name()),
            14.0,
            TEXT,
        );
        if let Some(team) = team {
            let standings = &now.view.standings;
            let words = format!(
                "Holds {} of {}   ·   Score {}",
                standings.held[team.index()],
                standings.total,
                standings.score(team)
            );
            pen.text(head.right_center() - Vec2::X * 10.0, Align2::RIGHT_CENTER, &words, 12.0, TEXT);
        }
        table(pen, column, &side, now);
    }
}

fn sides(board: &[Row], now: &Situation<'_>) -> [Vec<Row>; 2] {
    board.iter().partition(|row| now.rules.team_of(row.player) == now.view.own.team).into()
}

/// As many rows as fit, from the best. The pilot's own, if it is among them, always shows.
pub(super) fn table(pen: &Pen, mut room: Rect, all: &[Row], now: &Situation<'_>) {
    let head = cut_top(&mut room, HEAD - 28.0, 0.0);
    pen.label(head.left_center() + Vec2::X * 10.0, Align2::LEFT_CENTER, "Pilot", 10.0, DIM);
    cells(head, ["Party", "Kills", "Caps", "Lost"], |at, name| {
        _ = pen.label(at, Align2::RIGHT_CENTER, name, 10.0, DIM)
    });
    let mut shown: Vec<_> = (1..).zip(all).collect();
    let fitting = (room.height() / ROW) as usize;
    if let Some(own) =
        all.iter().position(|row| row.player == now.view.own.player).filter(|&own| own >= fitting)
    {
        shown.swap(own, fitting.saturating_sub(1));
    }
    for ((rank, row), line) in shown.into_iter().take(fitting).zip(rows(room, ROW, 0.0)) {
        entry(pen, line, rank, row, now);
    }
}

fn entry(pen: &Pen, line: Rect, rank: u32, row: &Row, now: &Situation<'_>) {
    let (is_own, is_mate) = (row.player == now.view.own.player, now.is_mate(row.player));
    let stripe = if rank % 2 == 1 { TRACK.gamma_multiply(0.6) } else { Color32::TRANSPARENT };
    pen.rect_filled(line, 0.0, if is_own { NOTE.gamma_multiply(0.18) } else { stripe });
    pen.text(line.left_center() + Vec2::X * 24.0, Align2::RIGHT_CENTER, &rank.to_string(), 12.0, DIM);
    let team = now.rules.team_of(row.player);
    let side = if team != now.view.own.team {
        Side::Foe
    } else if is_mate || is_own {
        Side::Mate
    } else {
        Side::Friend
    };
    emblems::ship(pen, line.left_center() + Vec2::X * 37.0, 4.0, side);
    let figures = [
        party_text(row.party),
        row.score.kills.to_string(),
        row.score.captures.to_string(),
        row.score.deaths.to_string(),
    ];
    let rest = cells(line, figures, |at, figure| _ = pen.text(at, Align2::RIGHT_CENTER, &figure, 13.0, TEXT));
    let colour = if is_own {
        NOTE
    } else if is_mate {
        PARTY
    } else {
        team_colour(team).lerp_to_gamma(TEXT, 0.6)
    };
    let name = pen.shortened(&now.name(row.player), 13.0, rest.width() - 40.0);
    pen.words(line.left_center() + Vec2::X * 49.0, Align2::LEFT_CENTER, &name, 13.0, colour);
}

/// Writes the four columns at the right, and gives what is left.
fn cells<T>(mut line: Rect, words: [T; 4], write: impl Fn(egui::Pos2, T)) -> Rect {
    line.max.x -= 10.0;
    words.into_iter().rev().for_each(|word| write(cut_right(&mut line, 47.0, 0.0).right_center(), word));
    line
}
