//! The cross-hair with its hit marks, the lead circle and the mark of the dead zone.

use egui::{Color32, Pos2, Stroke};

use super::pen::{ENERGY, FOE, NOTE, Pen, TEXT, TRACK, clock};
use crate::input::DEAD_ZONE;
use crate::situation::{LOW, Situation};

/// Seconds for which a hit and a kill are marked.
const HIT_MARK: f32 = 0.25;
const KILL_MARK: f32 = 0.7;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let cursor = pen.place(now.cursor);
    for quarter in [0.125, 0.375, 0.625, 0.875] {
        let turns = quarter - 0.05..quarter + 0.05;
        pen.arc(pen.page.center(), pen.length(DEAD_ZONE), turns, (1.2, TEXT.gamma_multiply(0.35)));
    }
    marks(pen, now);
    // In a fight the pilot looks here and not at the corner: health is on the left, and energy on the right.
    let own = &now.view.own;
    for (side, share, colour) in
        [(-1.0, own.health / own.full, TEXT), (1.0, own.energy / own.full_energy, ENERGY)]
    {
        if share < 0.95 {
            gauge(pen, cursor, side, share, if share < LOW { FOE } else { colour.gamma_multiply(0.8) });
        }
    }
}

/// An arc that fills upward, at the left if `side` is −1 and at the right if it is 1.
pub(super) fn gauge(pen: &Pen, cursor: Pos2, side: f32, share: f32, colour: Color32) {
    pen.arc(cursor, 34.0, side * 0.17..side * 0.33, (2.5, TRACK));
    pen.arc(cursor, 34.0, side * (0.33 - 0.16 * share.max(0.0))..side * 0.33, (2.5, colour));
}

/// The lead circle, the cross-hair itself, and what it says of a hit or a kill.
pub(super) fn marks(pen: &Pen, now: &Situation<'_>) {
    let cursor = pen.place(now.cursor);
    if let Some(target) = now.target {
        let (circle, hull) = (pen.place(target.circle), pen.place(now.eye.spot(target.ship.position).at));
        let colour = if target.locked { NOTE } else { TEXT };
        if circle.distance(hull) > 20.0 {
            let along = (circle - hull).normalized();
            pen.line_segment([hull + along * 12.0, circle - along * 8.0], (1.0, colour.gamma_multiply(0.5)));
        }
        let fill = colour.gamma_multiply(if target.locked { 0.35 } else { 0.0 });
        pen.disc(circle, 6.0, fill, (1.6, colour));
    }

    let locked = now.target.is_some_and(|target| target.locked);
    let colour = if locked { NOTE } else { TEXT };
    spokes(pen, cursor, 0.0, if locked { [10.0, 18.0] } else { [5.0, 14.0] }, colour);
    pen.disc(cursor, 1.4, colour, Stroke::NONE);
    if let Some(left) = now.news.killed.and_then(|at| now.fading(at, KILL_MARK)) {
        let out = 12.0 * (1.0 - left.powi(3));
        spokes(pen, cursor, 0.125, [10.0 + out, 24.0 + out], FOE.gamma_multiply(left.sqrt()));
        pen.ring(cursor, 14.0 + 3.0 * out, (1.5, FOE.gamma_multiply(left * left)));
    } else if let Some(left) = now.news.scored.and_then(|at| now.fading(at, HIT_MARK)) {
        spokes(
            pen,
            cursor,
            0.125,
            [11.0 + 4.0 * left, 19.0 + 4.0 * left],
            Color32::WHITE.gamma_multiply(left.sqrt()),
        );
    }
}

fn spokes(pen: &Pen, centre: Pos2, turned: f32, radii: [f32; 2], colour: Color32) {
    for quarter in [0.0, 0.25, 0.5, 0.75] {
        let ends = radii.map(|radius| centre + clock(turned + quarter) * radius);
        pen.line_segment(ends, (4.2, Color32::from_black_alpha(colour.a() / 3 * 2)));
        pen.line_segment(ends, (1.8, colour));
    }
}
