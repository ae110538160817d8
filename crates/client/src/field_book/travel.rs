//! Where a launch pad, a station or a cavern's mouth leads.

use beltfire_game::Request;
use beltfire_game::planets::{Destination, Exit, Marker};
use beltfire_world::belt::GateKind;
use beltfire_world::planet::Biome;
use egui::{Align2, Color32, Rect, Stroke, Vec2, vec2};

use super::{GAP, Table};
use crate::afoot::planet_of;
use crate::desk::Orders;
use crate::hud::pen::{DIM, FRIEND, INK, TEXT, distance_text};
use crate::hud::planet::pictures;
use crate::ui::{Ui, cut_left, cut_right, cut_top, rows};

/// Says whether the player has set out.
pub(super) fn show(ui: &mut Ui<'_>, room: Rect, table: &Table<'_>, orders: &mut Orders) -> bool {
    let Some(exit) = table.outing.exit else {
        directions(ui, room, table);
        return false;
    };
    let marker = table.outing.quest(table.dossier).and_then(|quest| quest.marker);
    let wanted = marker
        .and_then(planet_of)
        .map(Destination::Planet)
        .or((marker == Some(Marker::Belt)).then_some(Destination::Belt));
    let height = ((room.height() + GAP) / 5.0 - GAP).min(72.0);
    let mut chosen = None;
    for (to, row) in Exit::destinations(exit).zip(rows(room, height, GAP)) {
        chosen = chosen.or(ui.card(row, to.name(), false, true).clicked.then_some(to));
        ui.suggest(wanted == Some(to));
        let (mut inside, (about, [red, green, blue])) = (row.shrink2(vec2(16.0, 0.0)), describe(to));
        let (globe, colour) =
            (cut_left(&mut inside, 44.0, 14.0).center(), Color32::from_rgb(red, green, blue));
        ui.disc(globe, 20.0, colour.lerp_to_gamma(INK, 0.55), (1.0, colour));
        ui.disc(globe - Vec2::splat(2.5), 16.0, colour, Stroke::NONE);
        if wanted == Some(to) {
            pictures::goal(ui, cut_right(&mut inside, 22.0, 10.0).center(), 10.0);
        }
        if table.dossier.titles.iter().any(|title| Destination::Planet(title.planet) == to) {
            ui.label(inside.right_center() - Vec2::Y * 10.0, Align2::RIGHT_CENTER, "Your land", 11.0, FRIEND);
        }
        ui.line_in(inside.translate(Vec2::Y * -10.0), to.name(), 18.0, TEXT);
        ui.line_in(inside.translate(Vec2::Y * 12.0), about, 13.0, DIM);
    }
    orders.requests.extend(chosen.map(Request::Travel));
    chosen.is_some()
}

fn describe(to: Destination) -> (&'static str, [u8; 3]) {
    match to {
        Destination::Planet(planet) => match planet.biome() {
            Biome::Meadow => (
                "The capital: quests, the trader and the land office. Nobody builds or duels here.",
                [120, 196, 110],
            ),
            Biome::Forest => ("A colony of thick woods, rich in timber and fibre.", [56, 168, 150]),
            Biome::Desert => ("A colony of dunes and mesas, rich in stone and ore.", [226, 178, 104]),
            Biome::Tundra => ("A colony of snowy ridges, rich in crystal.", [206, 226, 244]),
            Biome::Volcanic => ("A colony of black crags and lava, rich in ore and crystal.", [226, 92, 52]),
        },
        Destination::Belt => ("Fly in the war for credits. Any station lands you again.", [140, 146, 164]),
        _ => ("The lobby of the caverns, with its duels and its ladder.", [170, 120, 220]),
    }
}

fn directions(ui: &Ui<'_>, mut room: Rect, table: &Table<'_>) {
    for gate in &table.outing.gates {
        let (name, does) = match gate.kind {
            GateKind::Station => ("Station", "Fly to the blue ring to land on any planet."),
            _ => ("Cavern mouth", "Fly to the violet mark on a large asteroid to queue for duels."),
        };
        let head = format!("{name}, {} away", distance_text(table.now.distance(gate.position)));
        ui.line_in(cut_top(&mut room, 28.0, 0.0), &head, 18.0, TEXT);
        ui.line_in(cut_top(&mut room, 22.0, 20.0), does, 14.0, DIM);
    }
}
