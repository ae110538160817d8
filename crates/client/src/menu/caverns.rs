//! The caverns' page, at the left of a fight in one: the briefing, the ship, and an offline match.

use beltfire_assembly::Pilot;
use beltfire_game::cavern::Tuning;
use egui::{Align2, Rect, vec2};

use super::{Choice, GAP, ROW, Step, front, set_up, way_back};
use crate::desk::Desk;
use crate::hud::pen::{DIM, NOTE, TEXT};
use crate::ready_room::ships;
use crate::ui::{Ui, cut_bottom, cut_right, cut_top};

const WIDTH: f32 = 520.0;
const BRIEFING: &str = "Out here, ice is fuel, and every faction wants it. The miners hollow an asteroid and move on; \
                        then the pilots come to settle who owns the water that is left. Most fly the Manticore, a cheap, \
                        tough fighter that turns inside a tunnel. One is waiting for you. So is the other side.";
const ONLINE: &str = "For rated duels and a ladder, join or host a cavern server.";

pub(super) fn show(ui: &mut Ui<'_>, desk: &mut Desk) -> Option<Step> {
    let (left, height) = ((ui.page.width() * 0.055).min(90.0), (ui.page.height() - 24.0).min(650.0));
    front::shade(ui, left + WIDTH - 40.0, left + WIDTH + 200.0);
    let mut room =
        Align2::LEFT_CENTER.anchor_size(ui.page.left_center() + vec2(left, 0.0), vec2(WIDTH, height));
    let head = cut_top(&mut room, 40.0, 6.0);
    ui.label(head.left_center(), Align2::LEFT_CENTER, "Caverns", 34.0, TEXT);
    ui.label(
        head.right_center() + vec2(0.0, 6.0),
        Align2::RIGHT_CENTER,
        "Ten kills take the rock",
        12.0,
        NOTE,
    );
    room.min.y += ui.paragraph(room, BRIEFING, 15.0, TEXT.lerp_to_gamma(DIM, 0.4)) + 14.0;

    ui.line_in(cut_bottom(&mut room, 20.0, 6.0), ONLINE, 13.0, DIM);
    let (mut buttons, is_back) = way_back(ui, &mut room, "Back");
    let (preferences, mut form): (_, Rect) =
        (&mut desk.preferences, cut_bottom(&mut room, 4.0 * (ROW + GAP) - GAP, 12.0));
    let class = ships::cards(ui, room, preferences.cavern_class, &Tuning::default());
    preferences.cavern_class = class.unwrap_or(preferences.cavern_class);
    set_up::sides(ui, &mut form, &mut preferences.cavern, 1);
    set_up::network(ui, form, &mut preferences.cavern.net);
    let play = ui.primary(cut_right(&mut buttons, 190.0, 10.0), "Fight").then_some(Pilot::Person);
    let watch = ui.button(cut_right(&mut buttons, 130.0, 10.0), "Watch").then_some(Pilot::Bot);
    play.or(watch).map(|pilot| Step::Choose(Choice::Cavern(pilot))).or(is_back.then_some(Step::Back))
}
