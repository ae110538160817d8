//! The settings. Each takes effect, and is saved, as it is changed.

use std::ops::RangeInclusive;

use beltfire_render::Quality;
use egui::{Rect, vec2};

use super::controls::Controls;
use super::notices::Notices;
use super::pilot::PilotName;
use super::{GAP, ROW, Step, key_hints, set_up, way_back};
use crate::desk::Desk;
use crate::eye::Lens;
use crate::hud::pen::{DIM, FOE};
use crate::settings::{DEAD_ZONE, LOOK_SENSITIVITY, Preferences, SENSITIVITY, UI_SCALE};
use crate::ui::{Ui, cut_right, cut_top};

const TABS: [&str; 5] = ["Picture", "Sound", "Steering", "Buttons", "Pilot"];

/// What a setting does, where its label does not say it all.
const HELP: [(&str, &str); 10] = [
    ("Quality", "Auto picks High, or Low on a machine with no graphics card. Low is the fastest."),
    ("Field of view", "How much is seen from top to bottom. A wider view shows more, and makes it smaller."),
    ("UI scale", "The size of the HUD and the menus, which also grow with the screen."),
    ("Mouse sensitivity", "How hard the ship turns toward the cross-hair."),
    ("Mouse look in caverns", "How far the view turns as the mouse moves."),
    ("Invert the mouse", "Pushing the mouse away turns the nose down."),
    ("Stick sensitivity", "How hard a gamepad's stick turns the ship."),
    ("Invert the stick", "Pushing the stick away turns the nose down."),
    ("Stick dead zone", "Raise it if the ship drifts while the sticks are at rest."),
    ("Your name", "Others see it from the next server that you join."),
];

#[derive(Default)]
pub(super) struct Tabs {
    tab: usize,
    pub(super) controls: Controls,
    is_renamed: bool,
}

impl Tabs {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        desk: &mut Desk,
        pilot: &mut PilotName,
        notices: &mut Notices,
    ) -> Option<Step> {
        let mut inside = ui.sheet("SETTINGS", vec2(800.0, 540.0));
        let turn = if desk.uses_gamepad { "[LB] [RB]" } else { "[Page Up] [Page Down]" };
        ui.footer(&format!("{}    {turn} tabs", key_hints(desk)));
        inside.min.y -= 8.0;
        let is_turned = ui.tabs(cut_top(&mut inside, 36.0, 10.0), &TABS, &mut self.tab);
        let (mut buttons, is_back) = way_back(ui, &mut inside, "Back");
        let preferences = &mut desk.preferences;
        match self.tab {
            0 => picture(ui, &mut inside, preferences),
            1 => sound(ui, &mut inside, preferences),
            2 => steering(ui, &mut inside, preferences),
            3 => self.controls.show(ui, inside, buttons.with_max_x(buttons.right() - 140.0), desk),
            _ => self.is_renamed |= pilot.show(ui, cut_top(&mut inside, ROW, GAP)),
        }
        if self.tab == 4 {
            prompts(ui, &mut inside, &mut desk.preferences);
        } else if ui.button(cut_right(&mut buttons, 130.0, 10.0), "Defaults") {
            reset(self.tab, &mut desk.preferences);
        }
        if self.tab != 3 {
            advise(ui, inside.with_min_y(inside.top() + 4.0), notices.troubles());
        }
        if (is_back || is_turned) && std::mem::take(&mut self.is_renamed) {
            pilot.open().map_or_else(|error| notices.tell(error), drop);
        }
        is_back.then_some(Step::Back)
    }
}

/// A file that cannot be saved matters more than any help.
fn advise(ui: &Ui<'_>, rect: Rect, troubles: &str) {
    let help = HELP.iter().find(|help| help.0 == ui.focused()).map_or("", |help| help.1);
    let (words, colour) = if troubles.is_empty() { (help, DIM) } else { (troubles, FOE) };
    ui.paragraph(rect, words, 14.0, colour);
}

fn reset(tab: usize, now: &mut Preferences) {
    let Preferences {
        quality,
        full_screen,
        fov,
        ui_scale,
        blur,
        shake,
        volumes,
        feel,
        dead_zone,
        bindings,
        ..
    } = Preferences::default();
    match tab {
        0 => *now = Preferences { quality, full_screen, fov, ui_scale, blur, shake, ..now.clone() },
        1 => now.volumes = volumes,
        2 => (now.feel, now.dead_zone) = (feel, dead_zone),
        _ => now.bindings = bindings,
    }
}

fn picture(ui: &mut Ui<'_>, inside: &mut Rect, preferences: &mut Preferences) {
    let mut row = || cut_top(inside, ROW, GAP);
    let names: Vec<_> = ["auto"].into_iter().chain(Quality::ALL.map(Quality::name)).collect();
    if let Some(index) =
        set_up::choose(ui, row(), "Quality", &names, preferences.quality.map_or("auto", Quality::name))
    {
        preferences.quality = Quality::from_name(names[index]);
    }
    ui.toggle(row(), "Full screen", &mut preferences.full_screen);
    ui.slider(row(), "Field of view", &mut preferences.fov, Lens::FOV, 1.0, |degrees| format!("{degrees}°"));
    // Not a slider, which would move from under the pointer as it was dragged.
    let steps = (UI_SCALE.start() * 10.0).round() as u8..=(UI_SCALE.end() * 10.0).round() as u8;
    let scales: Vec<_> = steps.clone().map(|tenths| percent(f32::from(tenths) / 10.0)).collect();
    let scale = percent((preferences.ui_scale * 10.0).round() / 10.0);
    if let Some(index) = set_up::choose(ui, row(), "UI scale", &scales, &scale) {
        preferences.ui_scale = f32::from(steps.start() + index as u8) / 10.0;
    }
    ui.toggle(row(), "Blur when boosting", &mut preferences.blur);
    ui.toggle(row(), "Camera shake", &mut preferences.shake);
}

fn sound(ui: &mut Ui<'_>, inside: &mut Rect, Preferences { volumes, .. }: &mut Preferences) {
    share(ui, inside, "Volume", &mut volumes.master, 0.0..=1.0);
    share(ui, inside, "Guns and explosions", &mut volumes.effects, 0.0..=1.0);
    share(ui, inside, "Engines", &mut volumes.engines, 0.0..=1.0);
    share(ui, inside, "Music and ambience", &mut volumes.ambience, 0.0..=1.0);
    share(ui, inside, "Menus", &mut volumes.menus, 0.0..=1.0);
}

fn steering(ui: &mut Ui<'_>, inside: &mut Rect, Preferences { feel, dead_zone, .. }: &mut Preferences) {
    share(ui, inside, "Mouse sensitivity", &mut feel.mouse, SENSITIVITY);
    share(ui, inside, "Mouse look in caverns", &mut feel.look, LOOK_SENSITIVITY);
    ui.toggle(cut_top(inside, ROW, GAP), "Invert the mouse", &mut feel.inverts_mouse);
    share(ui, inside, "Stick sensitivity", &mut feel.stick, SENSITIVITY);
    ui.toggle(cut_top(inside, ROW, GAP), "Invert the stick", &mut feel.inverts_stick);
    share(ui, inside, "Stick dead zone", dead_zone, DEAD_ZONE);
}

fn prompts(ui: &mut Ui<'_>, inside: &mut Rect, preferences: &mut Preferences) {
    ui.toggle(cut_top(inside, ROW, GAP), "Prompts that teach the game", &mut preferences.prompts);
    if ui.button_if(!preferences.learned.is_empty(), cut_top(inside, ROW, 12.0), "Show all prompts again") {
        preferences.learned.clear();
        preferences.prompts = true;
    }
}

fn share(ui: &mut Ui<'_>, inside: &mut Rect, label: &str, value: &mut f32, range: RangeInclusive<f32>) {
    ui.slider(cut_top(inside, ROW, GAP), label, value, range, 0.05, percent);
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}
