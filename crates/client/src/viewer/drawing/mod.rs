//! All that a viewer draws over the scene.

mod chart;
mod ghosts;
mod glass;
mod panels;
mod transport;

use beltfire_replay::Place;
use egui::{Color32, Rect};

use self::glass::Glass;
use super::controls::Targets;
use super::{Camera, Viewer};
use crate::hud::pen::Pen;

/// The inspector's colours. They are no team's first two, and each goes with a shape or a word of its own.
const GHOST: Color32 = Color32::from_rgb(190, 255, 244);
const ERROR: Color32 = Color32::from_rgb(255, 232, 110);
const MISSING: Color32 = Color32::from_rgb(255, 92, 80);
const PHANTOM: Color32 = Color32::from_rgb(255, 130, 255);
const LINK: Color32 = Color32::from_rgb(120, 232, 150);

/// Gives what can be clicked.
pub(super) fn draw(pen: &Pen, viewer: &Viewer) -> Targets {
    let is_from_above = viewer.rig.camera == Camera::Overview;
    let shade = match (viewer.zone.setting.place, is_from_above) {
        (Place::Cavern { .. }, true) => 235,

        (_, true) => 130,
        _ => 70 * u8::from(viewer.is_inspecting),
    };
    if shade > 0 {
        pen.rect_filled(pen.page, 0.0, Color32::from_black_alpha(shade));
    }
    let taken: Vec<Rect> = panels::rooms(pen, viewer).into_iter().chain([transport::room(pen)]).collect();
    let mut glass = Glass::new(pen, viewer.rig.eye, taken);
    chart::ground(&glass, viewer);
    ghosts::range_and_links(&glass, viewer);
    ghosts::findings(&mut glass, viewer);
    let ships = chart::ships(&mut glass, viewer);
    glass.write_labels();

    let mut targets = Targets { page: pen.page, ships, ..Targets::default() };
    panels::draw(pen, viewer);
    transport::draw(pen, viewer, &mut targets);
    if viewer.shows_help {
        panels::help(pen, viewer);
    }
    targets
}
