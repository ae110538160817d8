//! The end of a match: who won, by how much, the best pilots, and what the pilot did.

use beltfire_game::belt::{Outcome, Score};
use egui::{Align2, Rect, Vec2, vec2};

use super::{Table, board};
use crate::desk::Orders;
use crate::hud::pen::{DIM, INK, NOTE, Pen, TEXT, TRACK, arrival, team_colour};
use crate::hud::verdict;
use crate::situation::Situation;
use crate::ui::{Ui, columns, cut_bottom, cut_left, cut_top, rows};

/// Seconds before the buttons come, so that the fight's last presses miss them. The rows arrive meanwhile.
const GRACE: f32 = 1.2;
/// Online the next match has begun, so the screen goes by itself after so many seconds.
const ONLINE: f32 = 20.0;

#[derive(Default)]
pub(super) struct Ending {
    /// The epoch of the last match whose end was shown.
    seen: Option<u32>,
    /// Seconds for which the screen has been up, while it is.
    age: Option<f32>,
}

impl Ending {
    pub(super) fn is_open(&self) -> bool {
        self.age.is_some()
    }

    pub(super) fn holds_match(&self) -> bool {
        self.age.is_some_and(|age| age > GRACE)
    }

    /// Says whether it is up.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &Table<'_>,
        is_online: bool,
        orders: &mut Orders,
    ) -> bool {
        let (now, outcome) = (&table.now, table.now.view.outcome.as_deref());
        let epoch = outcome.map(|outcome| outcome.epoch);
        if std::mem::replace(&mut self.seen, epoch) != epoch {
            self.age = epoch.map(|_| 0.0);
            ui.refocus();
        }
        self.age = self.age.map(|age| age + ui.seconds()).filter(|&age| !is_online || age < ONLINE);
        let Some((outcome, age)) = outcome.zip(self.age) else { return false };

        let pen = &ui.faded(age / 0.3);
        pen.rect_filled(ui.page, 0.0, INK.gamma_multiply(0.86));
        let mut room = Rect::from_center_size(
            ui.page.center(),
            vec2(960.0, 600.0).min(ui.page.size() - Vec2::splat(40.0)),
        );
        title(pen, cut_top(&mut room, 104.0, 20.0), outcome, now, age);
        let (foot, width) = (cut_bottom(&mut room, 44.0, 16.0), room.width() * 0.44);
        let mut left = cut_left(&mut room, width, 32.0);
        deeds(pen, cut_bottom(&mut left, 96.0, 8.0), outcome, now);
        if left.height() > 140.0 + 30.0 * f32::from(now.rules.teams) {
            honours(pen, cut_bottom(&mut left, 80.0, 8.0).translate(-Vec2::Y * 14.0), outcome, now);
        }
        teams(pen, left, outcome, now, age);
        pen.label(cut_top(&mut room, 14.0, 2.0).left_center(), Align2::LEFT_CENTER, "Best pilots", 11.0, DIM);
        board::table(pen, room, &outcome.rows, now);
        if age > GRACE {
            let [next, leave] = [-1.0, 1.0].map(|side| {
                Rect::from_center_size(foot.center() + Vec2::X * side * 118.0, vec2(220.0, 44.0))
            });
            if is_online {
                ui.bar(
                    Rect::from_min_size(next.left_bottom() + Vec2::Y * 5.0, vec2(next.width(), 2.0)),
                    age / ONLINE,
                    NOTE,
                );
            }
            orders.leave |= ui.button(leave, "Main menu");
            self.age.take_if(|_| ui.primary(next, "Next match") || ui.back());
        }
        true
    }
}

fn title(pen: &Pen, room: Rect, outcome: &Outcome, now: &Situation<'_>, age: f32) {
    let line = outcome
        .winner
        .map_or("Neither side held more".into(), |team| format!("{} holds the belt", team.name()));
    verdict(pen, room, outcome.winner.map(|team| team == now.view.own.team), &line, age);
}

/// Their bars grow as the screen comes up.
fn teams(pen: &Pen, mut room: Rect, outcome: &Outcome, now: &Situation<'_>, age: f32) {
    pen.label(cut_top(&mut room, 14.0, 8.0).left_center(), Align2::LEFT_CENTER, "Final score", 11.0, DIM);
    let mut teams: Vec<_> = now.rules.all_teams().map(|team| (outcome.scores[team.index()], team)).collect();
    teams.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    let (best, height) = (teams[0].0.max(1) as f32, (room.height() / teams.len() as f32).min(58.0));
    for (&(score, team), row) in teams.iter().zip(rows(room, height * 0.8, height * 0.2)) {
        let (colour, size) = (team_colour(team), if height > 36.0 { 18.0 } else { 12.0 });
        pen.bar(row, score as f32 / best * (1.0 - arrival(age / 4.0)), colour.gamma_multiply(0.45));
        pen.rect_filled(row.with_max_x(row.left() + 3.0), 0.0, colour);
        pen.label(row.left_center() + Vec2::X * 14.0, Align2::LEFT_CENTER, team.name(), size - 2.0, TEXT);
        pen.heading(
            row.right_center() - Vec2::X * 12.0,
            Align2::RIGHT_CENTER,
            &score.to_string(),
            size,
            TEXT,
        );
    }
}

/// Of the best pilots, those with the most kills and the most captures.
fn honours(pen: &Pen, room: Rect, outcome: &Outcome, now: &Situation<'_>) {
    let counts: [fn(&Score) -> u32; 2] = [|score| score.kills, |score| score.captures];
    for ((title, count), tile) in
        ["Most kills", "Most captures"].into_iter().zip(counts).zip(columns(room, 2, 6.0))
    {
        let best = outcome.rows.iter().rev().max_by_key(|row| count(&row.score));
        let Some(row) = best.filter(|row| count(&row.score) > 0) else { continue };
        pen.plate(tile, TRACK, (1.0, NOTE.gamma_multiply(0.35)));
        let title = format!("{title} · {}", count(&row.score));
        pen.label(tile.center() - Vec2::Y * 17.0, Align2::CENTER_CENTER, &title, 10.0, NOTE);
        let name = pen.shortened(&now.name(row.player), 20.0, tile.width() - 20.0);
        pen.words(
            tile.center() + Vec2::Y * 9.0,
            Align2::CENTER_CENTER,
            &name,
            20.0,
            team_colour(now.rules.team_of(row.player)),
        );
    }
}

fn deeds(pen: &Pen, mut room: Rect, outcome: &Outcome, now: &Situation<'_>) {
    pen.label(cut_top(&mut room, 14.0, 8.0).left_center(), Align2::LEFT_CENTER, "Your match", 11.0, DIM);
    let score = outcome.rows.iter().find(|row| row.player == now.view.own.player).map(|row| row.score);
    let figures = [
        ("Kills", score.map(|score| score.kills)),
        ("Captures", score.map(|score| score.captures)),
        ("Lost", score.map(|score| score.deaths)),
        ("Earned", Some(now.news.earned[1])),
    ];
    for ((name, figure), tile) in figures.into_iter().zip(columns(room, figures.len(), 6.0)) {
        pen.plate(tile, TRACK, egui::Stroke::NONE);
        let figure = figure.map_or("–".into(), |figure| figure.to_string());
        pen.heading(tile.center() - Vec2::Y * 9.0, Align2::CENTER_CENTER, &figure, 26.0, TEXT);
        pen.label(tile.center() + Vec2::Y * 21.0, Align2::CENTER_CENTER, name, 10.0, DIM);
    }
}
