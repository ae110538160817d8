//! In a universe's belt: the nearest station and cavern mouth, and the key that uses one.

use beltfire_game::planets::Exit;
use beltfire_world::belt::GateKind;
use egui::{Color32, Rect, Vec2};

use super::pen::{ENERGY, INK, Pen, polygon};
use super::points::{caption, seek};
use crate::afoot::Outing;
use crate::desk::Desk;
use crate::input::Action;
use crate::situation::Situation;

/// An arrow to the station lies on this ellipse, outside those to points.
const ORBIT: glam::Vec2 = glam::Vec2::new(0.68, 0.56);
const MOUTH: Color32 = Color32::from_rgb(214, 150, 255);

pub(super) fn prompt(outing: &Outing, desk: &Desk) -> Option<String> {
    let does = match outing.exit? {
        Exit::Mouth => "enter the caverns, to duel",
        Exit::Station => "land on a planet",
        _ => return None,
    };
    Some(format!("Press [{}] to {does}", desk.label(Action::Dock)))
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, outing: &Outing, taken: &mut Vec<Rect>) {
    for gate in &outing.gates {
        let (at, toward) = seek(pen, gate.position, ORBIT, now);
        let (name, colour, sides) =
            if gate.kind == GateKind::Station { ("Station", ENERGY, 8) } else { ("Caverns", MOUTH, 5) };
        let pen = &pen.faded(if toward.is_some() { 0.65 } else { 1.0 });
        pen.shape(polygon(at, 9.0, sides), INK.gamma_multiply(0.6), (2.0, colour));
        pen.disc(at, 2.5, colour, egui::Stroke::NONE);
        toward.into_iter().for_each(|toward| pen.pointer(at + toward * 14.0, toward, 8.0, colour));
        taken.push(Rect::from_center_size(at, Vec2::splat(20.0)));
        caption(pen, at, toward, Some((name, colour)), now.distance(gate.position), taken);
    }
}
