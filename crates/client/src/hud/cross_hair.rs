//! The cross-hair, the lead circle and the mark of the dead zone.

use egui::{Color32, Pos2};

use super::pen::{FOE, NOTE, Pen, TEXT, TRACK, clock};
use crate::input::DEAD_ZONE;
use crate::situation::{LOW, Situation};

/// Seconds for which a hit is marked.
const HIT_MARK: f32 = 0.25;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let cursor = pen.place(now.cursor);
    if !now.is_flying() {
        return spokes(pen, cursor, 0.0, [5.0, 13.0], TEXT.gamma_multiply(0.4));
    }
    for quarter in [0.125, 0.375, 0.625, 0.875] {
        let turns = quarter - 0.05..quarter + 0.05;
        pen.arc(pen.page.center(), pen.length(DEAD_ZONE), turns, (1.2, TEXT.gamma_multiply(0.35)));
    }
    if let Some(target) = now.target {
        let (circle, hull) = (pen.place(target.circle), pen.place(now.eye.spot(target.ship.position).at));
        let colour = if target.locked { NOTE } else { TEXT };
        if circle.distance(hull) > 20.0 {
            let along = (circle - hull).normalized();
            pen.line_segment([hull + along * 12.0, circle - along * 8.0], (1.0, colour.gamma_multiply(0.5)));
        }
        let fill = colour.gamma_multiply(if target.locked { 0.35 } else { 0.0 });
        pen.circle(circle, 7.0, fill, (1.8, colour));
    }

    let locked = now.target.is_some_and(|target| target.locked);
    let colour = if locked { NOTE } else { TEXT };
    spokes(pen, cursor, 0.0, if locked { [10.0, 18.0] } else { [5.0, 14.0] }, colour);
    pen.circle_filled(cursor, 1.4, colour);
    if let Some(left) = now.news.scored.and_then(|at| now.fading(at, HIT_MARK)) {
        spokes(pen, cursor, 0.125, [13.0, 21.0], Color32::WHITE.gamma_multiply(left));
    }
    // In a fight the pilot looks here and not at the status box.
    let energy = now.view.own.energy / now.view.own.full;
    if energy < 0.99 {
        pen.arc(cursor, 27.0, 0.15..0.35, (2.5, TRACK));
        pen.arc(cursor, 27.0, 0.35 - 0.2 * energy..0.35, (2.5, if energy < LOW { FOE } else { NOTE }));
    }
}

fn spokes(pen: &Pen, centre: Pos2, turned: f32, radii: [f32; 2], colour: Color32) {
    for quarter in [0.0, 0.25, 0.5, 0.75] {
        let ends = radii.map(|radius| centre + clock(turned + quarter) * radius);
        pen.line_segment(ends, (3.6, Color32::from_black_alpha(colour.a() / 2)));
        pen.line_segment(ends, (1.8, colour));
    }
}
