//! The chat, above the status box: the latest lines, and the one that is being written.

use std::time::Duration;

use beltfire_game::Scope;
use beltfire_game::view::Remark;
use egui::{Align2, Color32, Pos2, Rect, Stroke, Vec2, vec2};

use super::pen::{DIM, FRIEND, MARGIN, NOTE, PARTY, Pen, TEXT, team_colour};
use super::status;
use crate::chat::{Draft, Log};
use crate::desk::Desk;
use crate::input::{Action, Realm};
use crate::text;

const WIDTH: f32 = 400.0;
const PADDING: f32 = 10.0;
const SIZE: f32 = 14.0;
const LINE: f32 = 20.0;
/// The most rows that are shown in flight, and while writing.
const ROWS: [usize; 2] = [8, 14];
/// The most rows of one line. Only a line of freakishly wide characters has more.
const LONGEST: usize = 12;
const HINT: Duration = Duration::from_secs(15);
const CARET: &str = "|";
/// Darker than a panel, since small letters are read against it.
const PLATE: Color32 = Color32::from_rgba_premultiplied(4, 9, 17, 210);

/// The last row of the box that is written in.
pub(crate) fn typing_area(page: Rect) -> Rect {
    let corner = page.left_bottom() + vec2(MARGIN, -MARGIN - status::SIZE.y - 10.0);
    Align2::LEFT_BOTTOM.anchor_size(corner, vec2(WIDTH, LINE))
}

/// While there is a draft, lines that have faded show again.
pub(super) fn draw(pen: &Pen, log: &Log, draft: Option<&Draft>, has_teams: bool) {
    let (foot, is_open) = (typing_area(pen.page).left_bottom(), draft.is_some());
    let (foot, rows) = draft.map_or((foot, 0), |draft| write(pen, foot, draft, has_teams));
    lines(pen, foot, log, ROWS[usize::from(is_open)].saturating_sub(rows), is_open);
}

/// The latest lines however old, in a room at least as wide as the chat.
pub(crate) fn history(pen: &Pen, room: Rect, log: &Log) {
    lines(pen, room.left_bottom(), log, (room.height() / (LINE + 4.0)) as usize, true);
}

fn lines(pen: &Pen, mut foot: Pos2, log: &Log, mut rows_left: usize, is_open: bool) {
    let shown = log.lines().rev().filter(|&(_, left)| is_open || left > 0.0);
    for (index, (remark, left)) in shown.enumerate() {
        let strength = if is_open { 1.0 } else { left };
        let paragraph = Paragraph::new(pen, heading(remark), remark.words.as_str());
        let Some(fewer) = rows_left.checked_sub(paragraph.lines.len()) else {
            // The newest line always shows, however long it is.
            if index == 0 {
                heard(pen, foot, remark, &paragraph, strength);
            }
            break;
        };
        (foot, rows_left) = (heard(pen, foot, remark, &paragraph, strength), fewer);
    }
}

/// Tells a pilot who has just joined what the keys are, in the place of the first line.
pub(super) fn hint(pen: &Pen, age: Duration, desk: &Desk) {
    let pen = pen.faded((HINT.saturating_sub(age).as_secs_f32() / 2.0).min(1.0));
    let [all, team, party] =
        [Action::ChatAll, Action::ChatTeam, Action::ChatParty].map(|key| desk.label(key));
    let sides = if desk.realm() != Realm::Belt {
        String::new()
    } else {
        format!("   [{team}] Team   [{party}] Party")
    };
    let line = format!("[{all}] Chat{sides}");
    pen.keyed(typing_area(pen.page).left_center(), &line, 12.0, TEXT);
}

fn scope(scope: Scope) -> (&'static str, Color32) {
    match scope {
        Scope::Team => ("TEAM", FRIEND),
        Scope::Party => ("PARTY", PARTY),
        _ => ("ALL", TEXT),
    }
}

fn heading(remark: &Remark) -> Vec<(&str, Color32)> {
    let Some(speaker) = &remark.speaker else { return vec![("SERVER", TEXT), (" ", NOTE)] };
    let tag = (remark.scope != Scope::All).then(|| [scope(remark.scope), (" ", DIM)]);
    let name = [(speaker.name.as_str(), team_colour(speaker.team)), (": ", DIM)];
    tag.into_iter().flatten().chain(name).collect()
}

/// Draws a line upward from `foot`, and gives the foot of the one above. Only the server's has a yellow edge, so
/// no name can pass for it.
fn heard(pen: &Pen, foot: Pos2, remark: &Remark, paragraph: &Paragraph<'_>, strength: f32) -> Pos2 {
    let frame = Align2::LEFT_BOTTOM.anchor_size(foot, paragraph.size + vec2(2.0 * PADDING, 2.0));
    pen.rect_filled(frame, 0.0, PLATE.gamma_multiply(strength));
    if remark.speaker.is_none() {
        pen.rect_filled(frame.with_max_x(frame.left() + 3.0), 0.0, NOTE.gamma_multiply(strength));
    }
    let colour = if remark.speaker.is_none() { NOTE } else { scope(remark.scope).1 };
    paragraph.draw(pen, frame.left_top() + vec2(PADDING, 1.0), colour, strength);
    frame.left_top() - vec2(0.0, 2.0)
}

/// Gives the foot of the line above, and how many rows it took.
fn write(pen: &Pen, foot: Pos2, draft: &Draft, has_teams: bool) -> (Pos2, usize) {
    let ([before, composing, after], (tag, colour)) = (draft.parts(), scope(draft.scope));
    let composing = if composing.is_empty() { String::new() } else { format!("‹{composing}›") };
    let text = [before, &composing, CARET, after].concat();
    let paragraph = Paragraph::new(pen, vec![(tag, colour), (" › ", DIM)], &text);
    let frame = Align2::LEFT_BOTTOM.anchor_size(foot, vec2(WIDTH, paragraph.size.y + 32.0));
    pen.panel(frame, Stroke::new(1.5, colour));
    paragraph.draw(pen, frame.left_top() + vec2(PADDING, 7.0), TEXT, 1.0);
    let hint = if has_teams { "Enter sends   Tab: all, team, party   Esc" } else { "Enter sends   Esc" };
    pen.text(frame.left_bottom() + vec2(PADDING, -13.0), Align2::LEFT_CENTER, hint, 11.0, DIM);
    if draft.room() <= 30 {
        let room = format!("{} left", draft.room());
        pen.text(frame.right_bottom() - vec2(PADDING + 4.0, 13.0), Align2::RIGHT_CENTER, &room, 11.0, NOTE);
    }
    (frame.left_top() - vec2(0.0, 6.0), paragraph.lines.len())
}

/// Words that are wrapped after a heading.
struct Paragraph<'a> {
    heading: Vec<(String, Color32)>,
    lines: Vec<&'a str>,
    right_to_left: bool,
    size: Vec2,
}

impl<'a> Paragraph<'a> {
    fn new(pen: &Pen, heading: Vec<(&str, Color32)>, words: &'a str) -> Self {
        let shortened = |(part, colour)| (pen.shortened(part, SIZE, WIDTH * 0.6), colour);
        let heading: Vec<_> = heading.into_iter().map(shortened).collect();
        let indent: f32 = heading.iter().map(|(part, _)| pen.words_width(part, SIZE)).sum();
        let mut lines = text::wrap(words, indent, WIDTH - 2.0 * PADDING, |piece| pen.text_width(piece, SIZE));
        lines.truncate(LONGEST);
        let starts = [indent].into_iter().chain(std::iter::repeat(0.0));
        let ends = lines.iter().zip(starts).map(|(line, start)| start + pen.words_width(line, SIZE));
        let size = vec2(ends.fold(0.0, f32::max), LINE * lines.len() as f32);
        Self { heading, lines, right_to_left: text::is_right_to_left(words), size }
    }

    fn draw(&self, pen: &Pen, corner: Pos2, colour: Color32, strength: f32) {
        let mut at = corner + vec2(0.0, LINE / 2.0);
        for (part, colour) in &self.heading {
            at.x += pen.words(at, Align2::LEFT_CENTER, part, SIZE, colour.gamma_multiply(strength)).width();
        }
        for line in &self.lines {
            let galley = pen.set_line(line, self.right_to_left, SIZE);
            let left = if self.right_to_left { corner.x + self.size.x - galley.size().x } else { at.x };
            pen.shadowed(Pos2::new(left, at.y), Align2::LEFT_CENTER, galley, colour.gamma_multiply(strength));
            at = Pos2::new(corner.x, at.y + LINE);
        }
    }
}
