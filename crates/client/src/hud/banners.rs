//! Words across the screen: prompts, the capture in progress, notices, rewards and a death.

use beltfire_game::Team;
use beltfire_game::view::Wreck;
use beltfire_world::belt::PointKind;
use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::emblems;
use super::pen::{DIM, FOE, FRIEND, NOTE, Pen, TEXT, arrival, presence, team_colour};
use crate::news::{Loss, Notice};
use crate::situation::{Situation, point_name};

/// Seconds for which each is shown.
const NOTICE: f32 = 3.0;
const REWARD: f32 = 2.5;
/// Where the first line is, under the score.
const TOP: f32 = 108.0;

/// The lines stack downward, and the room that each takes is added to `taken`.
pub(super) fn draw(pen: &Pen, now: &Situation<'_>, prompt: Option<&str>, taken: &mut Vec<Rect>) {
    if let Some(wreck) = now.view.own.wreck {
        return death(pen, &wreck, now);
    }
    let mut at = pos2(pen.page.center().x, TOP);
    let mut stack = |line: &dyn Fn(Pos2) -> Option<Rect>| {
        taken.extend(line(at).inspect(|room| at.y = room.bottom() + 20.0));
    };
    stack(&|at| prompt.map(|prompt| advice(pen, at, prompt)));
    stack(&|at| stay(pen, at, now));
    stack(&|at| notice(pen, at, now));
    reward(pen, pos2(pen.page.center().x, pen.page.bottom() - 62.0), now, taken);
}

pub(super) fn advice(pen: &Pen, centre: Pos2, line: &str) -> Rect {
    let size = if pen.keyed_width(line, 16.0) < pen.page.width() - 400.0 { 16.0 } else { 14.0 };
    let room = Rect::from_center_size(centre, vec2(pen.keyed_width(line, size), 32.0));
    pen.ribbon(room);
    let rule = Rect::from_center_size(room.center_bottom(), vec2(room.width(), 1.0));
    pen.wash(rule, &[Color32::TRANSPARENT, NOTE, Color32::TRANSPARENT]);
    pen.keyed(room.left_center(), line, size, TEXT);
    room
}

/// What the point that the ship is in is doing.
fn stay(pen: &Pen, at: Pos2, now: &Situation<'_>) -> Option<Rect> {
    let point = now.inside()?;
    let (state, own) = (&point.state, &now.view.own);
    let (words, colour) = match point.id.kind() {
        PointKind::Upgrade if state.contested => ("Contested", FOE),
        PointKind::Upgrade if now.is_secure(point) => ("Held", team_colour(own.team)),
        PointKind::Upgrade if state.claimant.is_some_and(|team| team != own.team) => {
            ("Undoing their claim", TEXT)
        }
        PointKind::Upgrade => ("Capturing", TEXT),
        _ if own.health < own.full => ("Repairing", FRIEND),
        _ => ("Repaired", FRIEND),
    };
    let room = Rect::from_center_size(at + Vec2::Y * 2.0, vec2(pen.label_width(words, 14.0) + 44.0, 38.0));
    pen.ribbon(room);
    emblems::point(pen, room.left_center() + Vec2::X * 16.0, 12.0, point.id, state, now);
    let lift = if state.claimant.is_some() { 5.0 } else { 0.0 };
    let words = pen.label(room.left_center() + vec2(42.0, -lift), Align2::LEFT_CENTER, words, 14.0, colour);
    if let Some(claimant) = state.claimant {
        let gauge = Rect::from_min_size(words.left_bottom() + Vec2::Y * 3.0, vec2(words.width(), 4.0));
        pen.bar(gauge, state.progress(now.rules), team_colour(claimant));
    }
    Some(room)
}

pub(super) fn notice(pen: &Pen, at: Pos2, now: &Situation<'_>) -> Option<Rect> {
    let (since, notice) = now.news.notice.as_ref()?;
    let age = Some(now.view.now.seconds_since(*since)).filter(|&age| age < NOTICE)?;
    let (pen, at) = (pen.faded(presence(age, NOTICE)), at - Vec2::Y * 10.0 * arrival(age));
    let (words, colour) = wording(notice, now.view.own.team);
    let room = Rect::from_center_size(at, vec2(pen.text_width(&words, 18.0), 32.0));
    pen.ribbon(room);
    pen.text(at, Align2::CENTER_CENTER, &words, 18.0, colour);
    Some(room)
}

pub(crate) fn wording(notice: &Notice, own: Team) -> (String, Color32) {
    match notice {
        Notice::Joined => (format!("You fly for {}", own.name()), team_colour(own)),
        Notice::MoveRefused => ("You cannot change sides just now".into(), FOE),
        Notice::TravelRefused => ("You cannot go there just now".into(), FOE),
        Notice::TeamKill => ("You shot a team-mate down".into(), FOE),
        Notice::Capture(point) => (format!("You captured point {}", point_name(*point)), NOTE),
        Notice::PointWon(point) => {
            (format!("{} took point {}", own.name(), point_name(*point)), team_colour(own))
        }
        Notice::PointLost(point, team) => {
            (format!("Point {} lost to {}", point_name(*point), team.name()), FOE)
        }
        Notice::Sent(kind) => (format!("To your party: {}", kind.name()), emblems::signal_colour(*kind)),
        Notice::PlatformLost => ("Friendly platform shot down".into(), FOE),
        Notice::Bought(ware) => (format!("{} bought", ware.name()), FRIEND),
        Notice::Denied(denial) => (denial.to_string(), FOE),
    }
}

/// Whom the pilot has just shot down, and what it has just been paid.
fn reward(pen: &Pen, at: Pos2, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let age = |since| Some(now.view.now.seconds_since(since)).filter(|&age| age < REWARD);
    if let Some(age) = now.news.killed.and_then(age) {
        let pen = pen.faded(presence(age, REWARD));
        let victim = pen.shortened(&now.news.victim, 17.0, 150.0);
        let room = Rect::from_center_size(
            at + Vec2::Y * 10.0,
            vec2(pen.words_width(&victim, 17.0).max(100.0), 44.0),
        );
        pen.ribbon(room);
        taken.push(room);
        pen.label(at - Vec2::Y * 8.0 * arrival(age), Align2::CENTER_CENTER, "Shot down", 11.0, FOE);
        pen.words(at + Vec2::Y * 18.0, Align2::CENTER_CENTER, &victim, 17.0, TEXT);
    }
    if let Some((pay, age)) = now.news.pay.and_then(|pay| Some((pay, age(pay.at)?))) {
        let (pen, at) = (
            pen.faded(presence(age, REWARD)),
            pen.page
                .shrink2(vec2(90.0, 20.0))
                .clamp(pen.place(now.cursor) + vec2(48.0, 30.0 + 16.0 * arrival(age) - 5.0 * age)),
        );
        let figure = pen.heading(at, Align2::LEFT_CENTER, &format!("+{}", pay.credits), 20.0, NOTE);
        emblems::coin(&pen, figure.right_center() + Vec2::X * 12.0, 6.5);
        taken.push(figure);
    }
}

fn death(pen: &Pen, wreck: &Wreck, now: &Situation<'_>) {
    // Word of the cause may come a moment after the wreck.
    let (cause, who) = match now.news.death.as_ref().filter(|_| now.news.is_death_fresh) {
        Some(Loss { killer: Some(killer), .. }) => ("Shot down by", pen.shortened(&killer.name, 26.0, 260.0)),
        Some(_) => ("Ship lost", "Crashed".into()),
        None => ("Ship lost", String::new()),
    };
    let at = pos2(pen.page.center().x.min(pen.page.right() - 520.0), pen.page.bottom() - 84.0);
    pen.ribbon(Rect::from_center_size(at, vec2(280.0, 84.0)));
    pen.label(at - Vec2::Y * 26.0, Align2::CENTER_CENTER, cause, 12.0, FOE);
    pen.words(at - Vec2::Y * 2.0, Align2::CENTER_CENTER, &who, 26.0, TEXT);
    let wait = match wreck.seconds_left > now.rules.death_camera.max(5.0) {
        true => "Your new ship is waiting".to_owned(),
        false => format!("New ship in {:.0}", wreck.seconds_left.ceil().max(1.0)),
    };
    pen.text(at + Vec2::Y * 26.0, Align2::CENTER_CENTER, &wait, 13.0, DIM);
}

/// The head of the screen that ends a match, `age` seconds after it came up. `is_won` is `None` for a draw.
pub(crate) fn verdict(pen: &Pen, room: Rect, is_won: Option<bool>, line: &str, age: f32) {
    let (word, colour) = match is_won {
        Some(true) => ("Victory", NOTE),
        Some(false) => ("Defeat", FOE),
        None => ("Draw", TEXT),
    };
    let (band, clear) =
        (room.shrink2(Vec2::X * room.width() * 0.4 * arrival(age / 3.0)), Color32::TRANSPARENT);
    pen.wash(band, &[clear, colour.gamma_multiply(0.2), clear]);
    for edge in [band.with_max_y(band.top() + 1.5), band.with_min_y(band.bottom() - 1.5)] {
        pen.wash(edge, &[clear, colour, clear]);
    }
    pen.label(room.center() - Vec2::Y * 12.0, Align2::CENTER_CENTER, word, 54.0, colour);
    pen.words(room.center() + Vec2::Y * 32.0, Align2::CENTER_CENTER, line, 16.0, TEXT);
}
