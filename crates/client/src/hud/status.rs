//! The status box: the team and its points, health, energy and speed.

use beltfire_game::Moment;
use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::pen::{DIM, FOE, FRIEND, MARGIN, NOTE, Pen, TEXT, team_colour};
use crate::situation::{LOW, Situation};

pub(super) const SIZE: Vec2 = vec2(250.0, 136.0);
const PADDING: f32 = 14.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let (own, standings) = (&now.view.own, &now.view.standings);
    let frame = Align2::LEFT_BOTTOM.anchor_size(pen.page.left_bottom() + vec2(MARGIN, -MARGIN), SIZE);
    pen.panel(frame, (2.0, team_colour(own.team)));
    let left = |y: f32| frame.left_top() + vec2(PADDING, y);
    let right = |y: f32| frame.right_top() + vec2(-PADDING, y);

    pen.text(left(19.0), Align2::LEFT_CENTER, &own.team.name().to_uppercase(), 16.0, team_colour(own.team));
    let points = format!("POINTS {}/{}", standings.held[own.team.index()], standings.total);
    pen.text(right(19.0), Align2::RIGHT_CENTER, &points, 13.0, TEXT);
    gauge(pen, [left(46.0), right(46.0)], "HEALTH", own.health, FRIEND, now);
    gauge(pen, [left(81.0), right(81.0)], "ENERGY", own.energy, NOTE, now);
    let speed = format!("{:.0} m/s", own.body.velocity.length());
    pen.text(left(118.0), Align2::LEFT_CENTER, &speed, 13.0, if own.boosting { TEXT } else { DIM });
    pen.text(right(118.0), Align2::RIGHT_CENTER, &format!("KILLS {}", now.news.tally.kills), 13.0, DIM);
}

fn gauge(
    pen: &Pen,
    [left, right]: [Pos2; 2],
    name: &str,
    percent: f32,
    colour: Color32,
    now: &Situation<'_>,
) {
    let share = percent / now.view.own.full;
    let colour = if share < LOW { FOE } else { colour };
    pen.text(left, Align2::LEFT_CENTER, name, 13.0, DIM);
    pen.text(right, Align2::RIGHT_CENTER, &format!("{:.0}%", percent.max(0.0).ceil()), 16.0, TEXT);
    pen.bar(Rect::from_min_max(left + Vec2::Y * 11.0, right + Vec2::Y * 18.0), share, colour);
    if warns(share, now.view.now) {
        pen.text(left.lerp(right, 0.5), Align2::CENTER_CENTER, "LOW", 17.0, FOE);
    }
}

/// Flashes twice a second, which is under the rate that can bring on a seizure.
fn warns(share: f32, now: Moment) -> bool {
    share < LOW && now.0.rem_euclid(Moment::PER_SECOND / 2) < Moment::PER_SECOND / 3
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::moment;

    #[test]
    fn low_flashes_only_under_a_quarter() {
        let lit = |share| (0..100u8).filter(|&i| warns(share, moment(f32::from(i) / 100.0))).count();
        assert_eq!(lit(0.25), 0);
        assert!((40..80).contains(&lit(0.24)));
    }
}
