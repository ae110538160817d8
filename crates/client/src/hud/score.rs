//! The time left, with each team's score and points on either side.

use beltfire_game::belt::Standings;
use beltfire_game::{Moment, Rules};
use egui::{Align2, Rect, Stroke, pos2, vec2};

use super::pen::{DIM, MARGIN, NOTE, Pen, TEXT, polygon, team_colour};
use crate::situation::Situation;

const CELL: egui::Vec2 = vec2(100.0, 44.0);
const GAP: f32 = 4.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let (standings, teams) = (&now.view.standings, now.rules.teams);
    let cell = |column: u8| {
        let x = pen.page.center().x + (f32::from(column) - f32::from(teams) / 2.0) * (CELL.x + GAP);
        Rect::from_center_size(pos2(x, MARGIN + CELL.y / 2.0), CELL)
    };
    let middle = teams / 2;
    let seconds = clock_seconds(standings, now.rules, now.view.now);
    let closing = now.rules.match_length.is_some() && seconds <= 60;
    pen.panel(cell(middle), Stroke::NONE);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    pen.text(cell(middle).center(), Align2::CENTER_CENTER, &time, 20.0, if closing { NOTE } else { TEXT });

    for (place, team) in (0..).zip(now.rules.all_teams()) {
        let (frame, colour) = (cell(place + u8::from(place >= middle)), team_colour(team));
        pen.panel(frame, if team == now.view.own.team { Stroke::new(1.5, colour) } else { Stroke::NONE });
        pen.text(
            frame.left_top() + vec2(10.0, 13.0),
            Align2::LEFT_CENTER,
            &team.name().to_uppercase(),
            12.0,
            colour,
        );
        let held = standings.held[team.index()].to_string();
        let count = pen.text(frame.right_top() + vec2(-8.0, 13.0), Align2::RIGHT_CENTER, &held, 12.0, TEXT);
        pen.shape(polygon(count.left_center() - vec2(7.0, 0.0), 4.5, 6), colour, Stroke::NONE);
        let shade = if standings.leader().is_none_or(|leader| leader == team) { TEXT } else { DIM };
        pen.text(
            frame.left_top() + vec2(10.0, 31.0),
            Align2::LEFT_CENTER,
            &standings.score(team).to_string(),
            17.0,
            shade,
        );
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
    fn the_clock_counts_down_to_zero_or_else_up() {
        let (standings, mut rules) = (Standings::new(Tick(600), 3), Rules::default());
        let shown = [10.5, 909.5, 911.0].map(|seconds| clock_seconds(&standings, &rules, moment(seconds)));
        assert_eq!(shown, [900, 1, 0]);
        rules.match_length = None;
        assert_eq!(clock_seconds(&standings, &rules, moment(75.5)), 65);
    }
}
