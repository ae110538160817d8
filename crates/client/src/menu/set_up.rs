//! Choosing an offline match. The choice lasts, and is what Play now starts.

use beltfire_assembly::{Mode, Pilot};
use beltfire_game::MAX_TEAMS;
use egui::{Rect, vec2};

use super::{Choice, GAP, ROW, Step, key_hints, sentence, way_back};
use crate::desk::Desk;
use crate::hud::pen::DIM;
use crate::skirmish::Skirmish;
use crate::ui::{Ui, cut_right, cut_top};

const MOST_BOTS: f32 = 99.0;
/// Tiles along a side. The usual size suits the pilots.
const SIZES: [(&str, Option<u8>); 5] =
    [("to suit", None), ("small", Some(11)), ("medium", Some(17)), ("large", Some(27)), ("huge", Some(41))];
const SIMULATED: &str = "The match runs on a simulated network, 20 ms across.";

pub(super) fn show(ui: &mut Ui<'_>, desk: &mut Desk) -> Option<Step> {
    let mut inside = ui.sheet("MATCH SET-UP", vec2(600.0, 384.0));
    ui.footer(key_hints(desk));
    let skirmish = &mut desk.preferences.skirmish;
    let (mut buttons, is_back) = way_back(ui, &mut inside, "Back");
    sides(ui, &mut inside, skirmish, 0);
    network(ui, cut_top(&mut inside, ROW, 10.0), &mut skirmish.net);
    ui.paragraph(inside, &format!("{} {SIMULATED}", Skirmish::summary(&skirmish.net)), 13.0, DIM);
    let play = ui.primary(cut_right(&mut buttons, 170.0, 10.0), "Play").then_some(Pilot::Person);
    let watch = ui.button(cut_right(&mut buttons, 130.0, 10.0), "Watch").then_some(Pilot::Bot);
    play.or(watch).map(|pilot| Step::Choose(Choice::Offline(pilot))).or(is_back.then_some(Step::Back))
}

pub(super) fn network(ui: &mut Ui<'_>, row: Rect, net: &mut String) {
    let nets = Skirmish::nets();
    if let Some(index) = choose(ui, row, "Network", &nets, net) {
        net.clone_from(&nets[index]);
    }
}

/// Three rows, from the top of `inside`.
pub(super) fn sides(ui: &mut Ui<'_>, inside: &mut Rect, skirmish: &mut Skirmish, least_bots: u8) {
    let is_cavern = skirmish.mode == Mode::Cavern;
    let most = if is_cavern { Skirmish::CAVERN_BOTS as f32 } else { MOST_BOTS.max(skirmish.bots as f32) };
    let (mut bots, mut teams) = (skirmish.bots as f32, f32::from(skirmish.teams));
    let whole = |number: f32| format!("{number:.0}");
    ui.slider(cut_top(inside, ROW, GAP), "Bots", &mut bots, least_bots.into()..=most, 1.0, whole);
    if let Some(index) =
        choose(ui, cut_top(inside, ROW, GAP), "Bots' skill", &Skirmish::SKILLS, skirmish.skill)
    {
        skirmish.skill = Skirmish::SKILLS[index];
    }
    if is_cavern {
        map_size(ui, cut_top(inside, ROW, GAP), &mut skirmish.size);
    } else {
        ui.slider(cut_top(inside, ROW, GAP), "Teams", &mut teams, 2.0..=MAX_TEAMS as f32, 1.0, whole);
    }
    (skirmish.bots, skirmish.teams) = (bots as u32, teams as u8);
}

/// A size from the settings file shows as the nearest.
fn map_size(ui: &mut Ui<'_>, row: Rect, size: &mut Option<u8>) {
    let nearest = SIZES.into_iter().min_by_key(|named| named.1.unwrap_or(0).abs_diff(size.unwrap_or(0)));
    if let Some(index) =
        choose(ui, row, "Map size", &SIZES.map(|named| named.0), nearest.unwrap_or_default().0)
    {
        *size = SIZES[index].1;
    }
}

/// Gives the place of the name that was changed to.
pub(super) fn choose(
    ui: &mut Ui<'_>,
    row: Rect,
    label: &str,
    names: &[impl AsRef<str>],
    chosen: &str,
) -> Option<usize> {
    let mut index = names.iter().position(|name| name.as_ref() == chosen).unwrap_or(0);
    let titles: Vec<_> = names.iter().map(|name| sentence(name.as_ref())).collect();
    ui.chooser(row, label, &titles.iter().map(String::as_str).collect::<Vec<_>>(), &mut index)
        .then_some(index)
}
