//! The instruments of a cavern. None tells of an enemy that a wall hides.

mod canopy;
mod gauges;
mod minimap;
mod tally;
#[cfg(test)]
mod tests;

use beltfire_game::Direction;
use beltfire_render::Colour;
use egui::Color32;
use glam::Vec3;

use super::pen::{BOLTS, Pen};
use super::{cross_hair, damage, ships, status, tidings};
use crate::desk::{Desk, Mode};
use crate::pulse::Pulse;
use crate::situation::Situation;

pub(super) fn instruments(
    pen: &Pen,
    now: &Situation<'_>,
    (desk, pulse): (&Desk, &Pulse),
    tints: &[Colour],
    prompt: Option<&str>,
) {
    let (is_watching, taken) = (desk.mode == Mode::Spectating, &mut vec![tally::area(pen.page)]);
    if now.is_in_cockpit {
        canopy::draw(pen, now, minimap::tint_at(now, tints).map_or(Color32::GRAY, paint));
    }
    tally::draw(pen, now, desk);
    tidings(pen, now, (desk, pulse), prompt, taken);
    if now.is_flying() && !is_watching {
        gauges::draw(pen, now, desk);
        minimap::draw(pen, now, tints);
        taken.extend([status::area(pen.page), minimap::area(pen.page)]);
        taken.extend(ships::target_area(pen, now));
        damage::draw(pen, now);
        ships::draw(pen, now, taken);
        sight(pen, now);
    } else if is_watching {
        ships::draw(pen, now, taken);
    }
}

/// It is faint while the guns cannot yet point there. An arc shows beside it for each gun that is not ready or full.
fn sight(pen: &Pen, now: &Situation<'_>) {
    let ahead = Direction::new(now.eye.camera.orientation * Vec3::NEG_Z);
    let pen = &pen.faded(if ahead.within_arc(&now.view.own.body) == ahead { 1.0 } else { 0.3 });
    cross_hair::marks(pen, now);
    for ((side, share), colour) in [-1.0, 1.0].into_iter().zip(gauges::charges(now)).zip(BOLTS) {
        if share < 1.0 {
            cross_hair::gauge(pen, pen.page.center(), side, share, colour);
        }
    }
}

fn paint(colour: Colour) -> Color32 {
    let [red, green, blue] = (colour * 255.0).to_array().map(|part| part as u8);
    Color32::from_rgb(red, green, blue)
}
