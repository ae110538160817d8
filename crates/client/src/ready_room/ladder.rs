//! The best pilots of a duel server, and the pilot's own record.

use beltfire_game::cavern::{Hall, Rank};
use egui::{Align2, Color32, Pos2, Rect, Vec2};

use crate::hud::pen::{DIM, FOE, FRIEND, NOTE, Pen, TEXT, TRACK};
use crate::ui::{Ui, cut_bottom, cut_right, cut_top};

const ROW: f32 = 24.0;
const EMPTY: &str = "Nobody has fought a rated duel yet";

/// The pilot's own line is at the foot, unless it is in sight in the list.
pub(super) fn show(ui: &mut Ui<'_>, mut room: Rect, hall: &Hall, name: &str, first: &mut usize) {
    let head = cut_top(&mut room, 16.0, 4.0);
    ui.label(head.left_center(), Align2::LEFT_CENTER, "Ladder", 11.0, DIM);
    cells(head, ["Won", "Lost", "Rating"], |at, name| {
        _ = ui.label(at, Align2::RIGHT_CENTER, name, 10.0, DIM)
    });
    let (foot, mut is_listed) = (cut_bottom(&mut room, ROW, 6.0), false);
    if hall.ladder.is_empty() {
        ui.text(room.center(), Align2::CENTER_CENTER, EMPTY, 14.0, DIM);
    }
    ui.list(room, ROW, hall.ladder.len(), first, |ui, index, row| {
        let (rung, place) = (&hall.ladder[index], Some(index as u32 + 1));
        let (mut rank, is_hot) = (rung.rank, ui.widget(row, &format!("Place {}", index + 1), true).hot);
        ui.tell(&format!("{}; {}", rung.name, rank.rating));
        ui.rect_filled(row, 0.0, TRACK.gamma_multiply(if is_hot { 1.6 } else { 0.6 }));
        rank.place = place;
        line(ui, row, rung.name.as_str(), &rank, place == hall.rank.place);
        is_listed |= place == hall.rank.place;
    });
    if !is_listed {
        line(ui, foot, name, &hall.rank, true);
    }
}

fn line(pen: &Pen, row: Rect, name: &str, rank: &Rank, is_own: bool) {
    let colour = if is_own { NOTE } else { TEXT };
    pen.rect_filled(row, 0.0, if is_own { NOTE.gamma_multiply(0.16) } else { Color32::TRANSPARENT });
    let place = rank.place.map_or("–".into(), |place| place.to_string());
    pen.text(row.left_center() + Vec2::X * 34.0, Align2::RIGHT_CENTER, &place, 13.0, DIM);
    let figures = [rank.wins.to_string(), rank.losses.to_string(), rank.rating.to_string()];
    let rest =
        cells(row, figures, |at, figure| _ = pen.text(at, Align2::RIGHT_CENTER, &figure, 14.0, colour));
    let name = pen.shortened(name, 14.0, rest.width() - 48.0);
    pen.words(row.left_center() + Vec2::X * 46.0, Align2::LEFT_CENTER, &name, 14.0, colour);
}

fn cells<T>(mut line: Rect, words: [T; 3], write: impl Fn(Pos2, T)) -> Rect {
    line.max.x -= 10.0;
    for (word, width) in words.into_iter().rev().zip([66.0, 48.0, 44.0]) {
        write(cut_right(&mut line, width, 0.0).right_center(), word);
    }
    line
}

/// A plate with the rating, what has just been added to it, and the place.
pub(super) fn record(pen: &Pen, plate: Rect, rank: &Rank, change: Option<i32>) {
    pen.plate(plate, TRACK, (1.0, NOTE.gamma_multiply(0.35)));
    let (left, right) = (plate.left_center() + Vec2::X * 16.0, plate.right_center() - Vec2::X * 16.0);
    pen.label(left - Vec2::Y * 17.0, Align2::LEFT_CENTER, "Your rating", 10.0, DIM);
    let rating = pen.heading(left + Vec2::Y * 8.0, Align2::LEFT_CENTER, &rank.rating.to_string(), 30.0, TEXT);
    if let Some(change) = change {
        let (words, colour) =
            (format!("{change:+}").replace('-', "−"), if change < 0 { FOE } else { FRIEND });
        pen.heading(rating.right_center() + Vec2::X * 10.0, Align2::LEFT_CENTER, &words, 20.0, colour);
    }
    let place = rank.place.map_or("Not yet placed".into(), |place| format!("Place {place}"));
    pen.text(right - Vec2::Y * 10.0, Align2::RIGHT_CENTER, &place, 15.0, NOTE);
    pen.text(
        right + Vec2::Y * 11.0,
        Align2::RIGHT_CENTER,
        &format!("{} won, {} lost", rank.wins, rank.losses),
        12.0,
        DIM,
    );
}
