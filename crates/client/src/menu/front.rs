//! The main menu's first page, at the left of the battle.

use beltfire_assembly::Pilot;
use egui::{Align2, Color32, Rect, Stroke, Vec2, pos2, vec2};

use super::{Choice, Context, Page, Step, logo};
use crate::hud::pen::{DIM, NOTE, TEXT};
use crate::ui::{Ui, cut_top};

const WIDTH: f32 = 330.0;
const SHADE: Color32 = Color32::from_rgba_premultiplied(2, 5, 11, 215);

pub(super) fn show(ui: &mut Ui<'_>, context: &Context<'_>) -> Option<Step> {
    let (page, skirmish) = (ui.page, &context.desk.preferences.skirmish);
    let left = (page.width() * 0.055).min(90.0);
    shade(ui, left + WIDTH / 2.0, left + WIDTH + 220.0);

    let pitch = (page.height() / 17.0).min(46.0);
    let top = (page.height() - 190.0 - 10.0 * pitch) / 2.0;
    logo::draw(ui, pos2(left, top), 52.0);
    ui.label(pos2(left, top + 76.0), Align2::LEFT_CENTER, "Take the points. Hold the belt.", 14.0, DIM);
    let mut column = Rect::from_min_size(pos2(left, top + 116.0), vec2(WIDTH, page.height()));

    let play =
        format!("Fly at once, with {} {} bots in {} teams", skirmish.bots, skirmish.skill, skirmish.teams);
    let (mut step, mut blurb) = (None, play.as_str());
    if play_now(ui, cut_top(&mut column, pitch + 12.0, 12.0)) {
        step = Some(Step::Choose(Choice::Offline(Pilot::Person)));
    }
    for (label, does, leads_to) in entries() {
        let row = cut_top(&mut column, pitch, 0.0);
        let response = ui.widget(row, label, true);
        if response.hot {
            blurb = does;
            ui.wash(row.shrink2(vec2(0.0, 2.0)), &[NOTE.gamma_multiply(0.22), Color32::TRANSPARENT]);
            ui.rect_filled(row.shrink2(vec2(0.0, 2.0)).with_max_x(row.left() + 3.0), 0.0, NOTE);
        }
        let at = row.left_center() + vec2(22.0, 0.0);
        ui.label(at, Align2::LEFT_CENTER, label, 18.0, if response.hot { NOTE } else { TEXT });
        step = step.or(response.clicked.then_some(leads_to));
    }
    ui.text(column.left_top() + vec2(0.0, 26.0), Align2::LEFT_CENTER, blurb, 14.0, DIM);
    corner(ui, context);
    step
}

/// Darkens the battle behind words, from the left of the page: fully up to one place, and less and less up to another.
pub(super) fn shade(ui: &Ui<'_>, dark: f32, clear: f32) {
    ui.wash(ui.page.with_max_x(dark), &[SHADE, SHADE.gamma_multiply(0.85)]);
    ui.wash(ui.page.with_min_x(dark).with_max_x(clear), &[SHADE.gamma_multiply(0.85), Color32::TRANSPARENT]);
}

fn entries() -> [(&'static str, &'static str, Step); 9] {
    [
        ("Match set-up", "Choose the bots, the teams and the network", Step::Open(Page::SetUp)),
        ("Caverns", "Duel in the tunnels of a mined-out asteroid", Step::Open(Page::Caverns)),
        ("Planets", "Explore, craft and build on foot, in a world that is saved", Step::Homeworld),
        ("Host", "Start a server or a peer-to-peer match, and invite friends", Step::Open(Page::Host)),
        ("Join", "Paste an invite, or type an address", Step::Open(Page::Join)),
        ("Servers", "Your saved servers, and those on the local network", Step::Open(Page::Servers)),
        (
            "Watch",
            "See the bots fight, from any ship or a free camera",
            Step::Choose(Choice::Offline(Pilot::Bot)),
        ),
        ("Settings", "Picture, sound, controls and your name", Step::Open(Page::Settings)),
        ("Quit", "Close the game", Step::Choose(Choice::Quit)),
    ]
}

fn play_now(ui: &mut Ui<'_>, rect: Rect) -> bool {
    let response = ui.primary_widget(rect, "Play now");
    let glow = if response.hot { 0.5 + 0.2 * (ui.clock() * 3.0).sin() } else { 0.0 };
    ui.plate(rect.expand(4.0), Color32::TRANSPARENT, Stroke::new(1.5, NOTE.gamma_multiply(glow)));
    ui.plate(rect, logo::FLAME.lerp_to_gamma(Color32::BLACK, 0.36 - 0.25 * glow), Stroke::new(1.5, NOTE));
    ui.heading(rect.left_center() + vec2(22.0, 0.0), Align2::LEFT_CENTER, "PLAY NOW", 24.0, Color32::WHITE);
    for (back, strength) in [(34.0, 1.0), (50.0, 0.55), (66.0, 0.25)] {
        ui.pointer(rect.right_center() - vec2(back, 0.0), Vec2::RIGHT, 14.0, NOTE.gamma_multiply(strength));
    }
    response.clicked
}

fn corner(ui: &Ui<'_>, context: &Context<'_>) {
    let credits =
        if context.credits > 0 { format!("{} credits    ", context.credits) } else { String::new() };
    let text = format!("{credits}Version {}", env!("CARGO_PKG_VERSION"));
    ui.text(ui.page.right_bottom() - vec2(24.0, 19.0), Align2::RIGHT_CENTER, &text, 13.0, DIM);
    if context.desk.uses_gamepad {
        ui.footer("[A] select");
    }
}
