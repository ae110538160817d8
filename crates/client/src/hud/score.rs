//! The time left, each team's score on either side of it, and who holds the points nearby.

use std::collections::BTreeMap;

use beltfire_game::belt::Standings;
use beltfire_game::{Moment, Rules, Team};
use beltfire_world::belt::PointKind;
use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::emblems;
use super::pen::{DIM, NOTE, PANEL, Pen, TEXT, team_colour, time_text};
use crate::situation::Situation;

pub(super) const TOP: f32 = 16.0;
pub(super) const HEIGHT: f32 = 32.0;
pub(super) const CLOCK: f32 = 76.0;
/// The most points that are listed.
pub(crate) const LISTED_POINTS: usize = 7;

pub(super) fn area(page: Rect, teams: u8) -> Rect {
    let width = CLOCK + 2.0 * f32::from(teams.div_ceil(2)) * cell_width(teams);
    Align2::CENTER_TOP.anchor_size(page.center_top() + Vec2::Y * TOP, vec2(width.max(210.0), HEIGHT + 36.0))
}

fn cell_width(teams: u8) -> f32 {
    if teams == 2 { 128.0 } else { 76.0 }
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let (centre, own) = (pos2(pen.page.center().x, TOP + HEIGHT / 2.0), now.view.own.team);
    let seconds = clock_seconds(&now.view.standings, now.rules, now.view.now);
    clock(pen, centre, seconds, now.rules.match_length.is_some());

    // The pilot's team is always the first on the left.
    let teams = [own].into_iter().chain(now.rules.all_teams().filter(|&team| team != own));
    let width = cell_width(now.rules.teams);
    for (place, team) in (0u8..).zip(teams) {
        let side = if place % 2 == 0 { -1.0 } else { 1.0 };
        let middle = centre + Vec2::X * side * (CLOCK / 2.0 + width * (f32::from(place / 2) + 0.5));
        cell(pen, Rect::from_center_size(middle, vec2(width - 3.0, HEIGHT)), side, team, now);
    }
    points(pen, centre.y + 35.0, now);
}

pub(super) fn clock(pen: &Pen, centre: Pos2, seconds: u32, runs_out: bool) {
    let colour = if runs_out && seconds <= 60 { NOTE } else { TEXT };
    let (top, foot) = (vec2(CLOCK / 2.0 + 3.0, -HEIGHT / 2.0), vec2(CLOCK / 2.0 - 9.0, HEIGHT / 2.0));
    let corners = [top * vec2(-1.0, 1.0), top, foot, foot * vec2(-1.0, 1.0)];
    pen.shape(corners.map(|corner| centre + corner).into(), PANEL, egui::Stroke::NONE);
    pen.heading(centre, Align2::CENTER_CENTER, &time_text(seconds), 16.0, colour);
}

/// A team's name and score, over a bar that compares it with the leader's.
fn cell(pen: &Pen, frame: Rect, side: f32, team: Team, now: &Situation<'_>) {
    let (standings, colour, lean) = (&now.view.standings, team_colour(team), 0.375 * side);
    pen.slab(frame, lean, PANEL);
    let best = now.rules.all_teams().map(|team| standings.score(team)).max().unwrap_or(0);
    let share = (standings.score(team) + 1) as f32 / (best + 1) as f32;
    let track = frame.with_min_y(frame.bottom() - 3.0).translate(Vec2::X * -5.4 * side);
    let (inner, outer) = if side < 0.0 {
        (Align2::RIGHT_CENTER, Align2::LEFT_CENTER)
    } else {
        (Align2::LEFT_CENTER, Align2::RIGHT_CENTER)
    };
    pen.slab(track, lean, colour.gamma_multiply(0.3));
    pen.slab(inner.align_size_within_rect(vec2(track.width() * share, 3.0), track), lean, colour);

    let (room, score) =
        (frame.shrink2(vec2(12.0, 0.0)).translate(-Vec2::Y), score_text(standings.score(team)));
    let shade = if standings.score(team) == best { TEXT } else { DIM };
    if now.rules.teams == 2 {
        pen.heading(inner.pos_in_rect(&room), inner, &score, 17.0, shade);
        pen.label(outer.pos_in_rect(&room), outer, team.name(), 11.0, colour);
    } else {
        pen.label(room.center() - Vec2::Y * 7.0, Align2::CENTER_CENTER, team.name(), 10.0, colour);
        pen.heading(room.center() + Vec2::Y * 6.0, Align2::CENTER_CENTER, &score, 13.0, shade);
    }
}

/// At most five characters.
fn score_text(score: u64) -> String {
    match score {
        ..10_000 => score.to_string(),
        10_000..10_000_000 => format!("{}k", score / 1000),
        _ => format!("{}M", score / 1_000_000),
    }
}

/// All of a small war's, and the nearest of a large one's.
fn points(pen: &Pen, y: f32, now: &Situation<'_>) {
    let view = now.view;
    let mut near: Vec<_> = view.points.iter().filter(|point| point.id.kind() == PointKind::Upgrade).collect();
    near.sort_by_key(|point| now.distance(point.position) as u32);
    let far = view.atlas.keys().filter(|_| view.standings.total as usize <= LISTED_POINTS);
    let ids = near.iter().map(|point| &point.id).take(LISTED_POINTS).chain(far);
    let points: BTreeMap<_, _> = ids.map(|&id| (id.cell().rank(), id)).collect();
    for (place, &id) in (0u8..).zip(points.values().take(LISTED_POINTS)) {
        let x = pen.page.center().x + 30.0 * (f32::from(place) - (points.len() - 1) as f32 / 2.0);
        emblems::point(pen, pos2(x, y), 10.0, id, &view.point_state(id).unwrap_or_default(), now);
    }
}

/// Seconds to the end of the match, or since its start if it has no end.
fn clock_seconds(standings: &Standings, rules: &Rules, now: Moment) -> u32 {
    match standings.ends(rules) {
        Some(ends) => (-now.seconds_since(ends)).ceil() as u32,
        None => now.seconds_since(standings.started) as u32,
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::Tick;

    use super::*;
    use crate::fixture::moment;

    #[test]
    fn a_long_score_is_shortened() {
        assert_eq!([9999, 10_999, 25_000_000].map(score_text), ["9999", "10k", "25M"]);
    }

    #[test]
    fn the_clock_counts_down_to_zero_or_else_up() {
        let (standings, mut rules) = (Standings::new(Tick(600), 3), Rules::default());
        let shown = [10.5, 909.5, 911.0].map(|seconds| clock_seconds(&standings, &rules, moment(seconds)));
        assert_eq!(shown, [900, 1, 0]);
        rules.match_length = None;
        assert_eq!(clock_seconds(&standings, &rules, moment(75.5)), 65);
    }
}
