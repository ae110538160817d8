//! What the realm has told the player: small notes at the right, and great news across the top.

use beltfire_game::planets::Cue;
use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use super::pictures;
use crate::afoot::{Toast, Toasts};
use crate::hud::emblems;
use crate::hud::pen::{DIM, ENERGY, FOE, FRIEND, MARGIN, NOTE, PANEL, Pen, TEXT, arrival, presence};
use crate::text;

const WIDTH: f32 = 290.0;
const LINE: f32 = 19.0;

pub(crate) fn colour(cue: Cue) -> Color32 {
    match cue {
        Cue::Refused(_) => FOE,
        Cue::Lost | Cue::Demolished => DIM,
        Cue::Paid | Cue::QuestStep | Cue::QuestDone => NOTE,
        Cue::Revealed | Cue::Unlocked => ENERGY,
        _ => FRIEND,
    }
}

pub(crate) fn draw(pen: &Pen, toasts: &Toasts, taken: &mut Vec<Rect>) {
    let mut foot = pen.page.right_bottom() - vec2(MARGIN, 212.0);
    for toast in toasts.small.iter().rev() {
        let (pen, words) = (&pen.faded(presence(toast.age, toast.life())), toast.text());
        let lines = wrapped(pen, &words, 14.0, WIDTH - 40.0);
        let width = lines.iter().map(|line| pen.words_width(line, 14.0)).fold(0.0, f32::max);
        let size = vec2(width + 44.0, LINE * lines.len() as f32 + 8.0);
        let room = Align2::RIGHT_BOTTOM.anchor_size(foot + Vec2::X * MARGIN * arrival(toast.age), size);
        if room.top() < 110.0 {
            break;
        }
        pen.wash(room, &[PANEL.gamma_multiply(0.6), PANEL, PANEL]);
        pen.rect_filled(room.with_min_x(room.right() - 3.0), 0.0, colour(toast.note.cue));
        let first = room.left_top() + vec2(32.0, 4.0 + LINE / 2.0);
        match toast.note.cue {
            Cue::Gathered(resource) => pictures::resource(pen, first - Vec2::X * 16.0, 8.0, resource),
            Cue::Paid => emblems::coin(pen, first - Vec2::X * 16.0, 6.5),
            cue => pen.pointer(first - Vec2::X * 20.0, Vec2::X, 9.0, colour(cue)),
        }
        for (row, line) in (0u8..).zip(lines) {
            pen.words(first + Vec2::Y * LINE * f32::from(row), Align2::LEFT_CENTER, line, 14.0, TEXT);
        }
        foot.y = room.top() - 3.0;
        taken.push(room);
    }
    toasts.banners.front().into_iter().for_each(|toast| banner(pen, toast, taken));
}

fn banner(pen: &Pen, toast: &Toast, taken: &mut Vec<Rect>) {
    let (pen, colour) = (&pen.faded(presence(toast.age, toast.life())), colour(toast.note.cue));
    let head = match toast.note.cue {
        Cue::QuestDone => "Quest done",
        Cue::Unlocked => "Blueprint unlocked",
        _ => "Land",
    };
    let words = toast.note.text.strip_prefix(head).and_then(|rest| rest.strip_prefix(": "));
    let lines = wrapped(pen, words.unwrap_or(&toast.note.text), 16.0, 400.0);
    let size = vec2(420.0 - 160.0 * arrival(toast.age / 2.0), 46.0 + 22.0 * lines.len() as f32);
    // It goes under any prompt or notice, and over marks, which move.
    let lines_above =
        taken.iter().filter(|room| (room.center().x - pen.page.center().x).abs() < 0.5 && room.top() < 170.0);
    let top = lines_above.map(|room| room.bottom() + 6.0).fold(130.0, f32::max);
    let room = Align2::CENTER_TOP.anchor_size(pos2(pen.page.center().x, top), size);
    pen.ribbon(room);
    for edge in [room.with_max_y(room.top() + 1.5), room.with_min_y(room.bottom() - 1.5)] {
        pen.wash(edge, &[Color32::TRANSPARENT, colour, Color32::TRANSPARENT]);
    }
    pen.label(room.center_top() + Vec2::Y * 21.0, Align2::CENTER_CENTER, head, 20.0, colour);
    for (row, line) in (0u8..).zip(lines) {
        pen.words(
            room.center_top() + Vec2::Y * (48.0 + 22.0 * f32::from(row)),
            Align2::CENTER_CENTER,
            line,
            16.0,
            TEXT,
        );
    }
    taken.push(room);
}

fn wrapped<'a>(pen: &Pen, words: &'a str, size: f32, width: f32) -> Vec<&'a str> {
    text::wrap(words, 0.0, width, |piece| pen.text_width(piece, size)).into_iter().take(5).collect()
}
