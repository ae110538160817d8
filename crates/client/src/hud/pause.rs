//! The pause panel: the controls, the ways out and, online, the choice of team.

use beltfire_game::Team;
use egui::{Align2, Color32, Rect, Stroke, vec2};

use super::pen::{DIM, NOTE, Pen, TEXT, team_colour};
use crate::flight::Frame;

const CONTROLS: [(&str, &str); 8] = [
    ("Mouse", "steer and aim"),
    ("Left button", "fire"),
    ("W  S", "thrust, reverse"),
    ("A  D", "strafe"),
    ("Q  E", "roll"),
    ("Shift or Space", "boost"),
    ("F3", "network graph"),
    ("F11", "full screen"),
];
const CHAT: (&str, &str) = ("Enter  T  Y", "chat: all, team, party");
const EXITS: [(&str, &str); 3] = [("", ""), ("Click or Esc", "fly on"), ("Q", "quit")];
const ROW: f32 = 26.0;
const BUTTON: egui::Vec2 = vec2(108.0, 34.0);
const GAP: f32 = 8.0;
const PER_ROW: u8 = 4;

pub(super) fn draw(pen: &Pen, frame: &Frame<'_>) {
    pen.rect_filled(pen.page, 0.0, Color32::from_black_alpha(110));
    let Some(server) = frame.server else {
        let panel = Rect::from_center_size(pen.page.center(), vec2(420.0, 396.0));
        pen.panel(panel, (1.5, DIM));
        pen.text(panel.center_top() + vec2(0.0, 42.0), Align2::CENTER_CENTER, "PAUSED", 30.0, TEXT);
        return rows(pen, panel, CONTROLS.into_iter().chain(EXITS));
    };
    let teams = frame.now.map_or(0, |now| now.rules.teams);
    let panel = online_panel(pen.page, teams);
    let row = |y: f32| panel.center_top() + vec2(0.0, y);
    // Twice, so that the chat behind it does not show through.
    (0..2).for_each(|_| pen.panel(panel, (1.5, DIM)));
    pen.words(
        row(38.0),
        Align2::CENTER_CENTER,
        &pen.shortened(server, 24.0, panel.width() - 48.0),
        24.0,
        TEXT,
    );
    pen.text(row(68.0), Align2::CENTER_CENTER, "The match goes on, and you can be shot", 14.0, NOTE);
    rows(pen, panel, CONTROLS.into_iter().chain([CHAT]).chain(EXITS));
    let Some(now) = frame.now else { return };
    pen.text(
        row(102.0),
        Align2::CENTER_CENTER,
        "Click a team, or press its number, to change sides",
        13.0,
        DIM,
    );
    for (team, button) in buttons(pen.page, teams) {
        let (colour, is_own) = (team_colour(team), team == now.view.own.team);
        let is_under = !is_own && button.contains(pen.place(frame.desk.pointer));
        let fill = colour.gamma_multiply(if is_own { 1.0 } else { 0.08 + 0.25 * f32::from(is_under) });
        pen.plate(button, fill, Stroke::new(1.5, colour));
        let label = format!("{} {}", team.index() + 1, team.name().to_uppercase());
        let ink = if is_own { Color32::BLACK } else { colour };
        egui::Painter::text(
            pen,
            button.center(),
            Align2::CENTER_CENTER,
            label,
            egui::FontId::monospace(15.0),
            ink,
        );
    }
}

/// They end at the bottom of the panel.
fn rows(pen: &Pen, panel: Rect, rows: impl DoubleEndedIterator<Item = (&'static str, &'static str)>) {
    for (row, (button, action)) in (0u8..).zip(rows.rev()) {
        let middle = panel.center_bottom()
            - vec2(if panel.width() > 420.0 { 24.0 } else { 0.0 }, 38.0 + ROW * f32::from(row));
        pen.text(middle - vec2(12.0, 0.0), Align2::RIGHT_CENTER, button, 16.0, NOTE);
        pen.text(middle + vec2(12.0, 0.0), Align2::LEFT_CENTER, action, 16.0, TEXT);
    }
}

fn online_panel(page: Rect, teams: u8) -> Rect {
    let height = 464.0 + f32::from(teams.div_ceil(PER_ROW)) * (BUTTON.y + GAP);
    Rect::from_center_size(page.center(), vec2(500.0, height))
}

/// Each team's button, on the panel of an online match.
pub(super) fn buttons(page: Rect, teams: u8) -> impl Iterator<Item = (Team, Rect)> {
    let top = online_panel(page, teams).center_top() + vec2(0.0, 137.0);
    (0..teams).map(move |index| {
        let (row, column) = (index / PER_ROW, index % PER_ROW);
        let across = (teams - row * PER_ROW).min(PER_ROW);
        let place = vec2(f32::from(column) - f32::from(across - 1) / 2.0, f32::from(row));
        (index.into(), Rect::from_center_size(top + place * (BUTTON + egui::Vec2::splat(GAP)), BUTTON))
    })
}
