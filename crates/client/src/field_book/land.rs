//! A site's owners and its rating, and the capital's list of the best.

use beltfire_game::Request;
use beltfire_game::planets::{Action, Deed, Destination};
use beltfire_world::planet::Tile;
use egui::{Align2, Pos2, Rect, Vec2, vec2};

use super::{GAP, ROW, Table};
use crate::desk::Orders;
use crate::hud::pen::{DIM, NOTE, TEXT, TRACK};
use crate::hud::planet::{pictures, whereabouts};
use crate::ui::{Ui, columns, cut_bottom, cut_left, cut_right, cut_top};

/// Someone this near, in metres, is offered as a co-owner.
const EARSHOT: f32 = 40.0;

pub(super) fn title(table: &Table<'_>) -> String {
    table.outing.planet().map_or(String::new(), |planet| whereabouts(table.now.view, planet).0)
}

fn stars(ui: &Ui<'_>, left: Pos2, mean: f32, ratings: u32) {
    (0..5u8).for_each(|star| {
        pictures::star(
            ui,
            left + Vec2::X * (8.0 + 18.0 * f32::from(star)),
            8.0,
            mean > f32::from(star) + 0.49,
        )
    });
    let words = if ratings == 0 { "Not rated yet".into() } else { format!("{mean:.1} from {ratings}") };
    ui.text(left + Vec2::X * 98.0, Align2::LEFT_CENTER, &words, 13.0, DIM);
}

/// Says whether it is done with.
pub(super) fn site(
    ui: &mut Ui<'_>,
    mut room: Rect,
    table: &Table<'_>,
    (tile, [first, _]): (Tile, &mut [usize; 2]),
    orders: &mut Orders,
) -> bool {
    let deed = table.now.view.scenery.parcels.get(&tile).and_then(|parcel| parcel.deed.as_ref());
    let Some((deed, planet)) = deed.zip(table.outing.planet()) else { return true };
    stars(ui, cut_top(&mut room, 24.0, 12.0).left_center(), deed.stars, deed.ratings);
    let mut foot = cut_bottom(&mut room, ROW, 12.0);
    let is_rated = if deed.admits(table.dossier.citizen) {
        owners(ui, room, table, (tile, deed), first, orders);
        false
    } else {
        rate(ui, room, tile, orders)
    };
    let leaves = ui.button(cut_left(&mut foot, 200.0, 12.0), "Return to the pad");
    ui.line_in(foot, "A lift, should you be in a hurry or walled in", 13.0, DIM);
    orders.requests.extend(leaves.then_some(Request::Travel(Destination::Planet(planet.id()))));
    leaves || is_rated
}

fn rate(ui: &mut Ui<'_>, mut room: Rect, tile: Tile, orders: &mut Orders) -> bool {
    let words = "What do you make of this build? The best are listed in the capital, and earn credits.";
    ui.paragraph(cut_top(&mut room, 50.0, GAP), words, 15.0, TEXT);
    let mut given = None;
    for (count, place) in (1..=5u8).zip(columns(cut_top(&mut room, 80.0, 0.0), 5, GAP)) {
        let label = format!("{count} {}", if count == 1 { "star" } else { "stars" });
        given = given.or(ui.card(place, &label, false, true).clicked.then_some(count));
        for star in 0..count {
            let along = 19.0 * (f32::from(star) - f32::from(count - 1) / 2.0);
            pictures::star(ui, place.center() + vec2(along, -10.0), 9.0, true);
        }
        ui.text(place.center() + Vec2::Y * 20.0, Align2::CENTER_CENTER, &label, 13.0, DIM);
    }
    orders.act(given.map(|count| Action::Rate(tile, count)));
    given.is_some()
}

fn owners(
    ui: &mut Ui<'_>,
    mut room: Rect,
    table: &Table<'_>,
    (tile, deed): (Tile, &Deed),
    first: &mut usize,
    orders: &mut Orders,
) {
    let (now, is_owner) = (&table.now, deed.owner.0 == table.dossier.citizen);
    let words = "Co-owners can build, demolish, mine and open doors and chests here. Anyone who comes near is listed.";
    ui.paragraph(cut_top(&mut room, 40.0, GAP), words, 13.0, DIM);
    let mut lines = vec![(deed.owner.1.clone(), "Owner", None)];
    for (citizen, name) in &deed.sharers {
        lines.push((
            name.clone(),
            "Co-owner",
            is_owner.then_some(("Remove", Action::Unshare(tile, *citizen))),
        ));
    }
    for other in now.view.ships.iter().filter(|other| is_owner && now.distance(other.position) < EARSHOT) {
        let name = now.name(other.player);
        if deed.sharers.iter().all(|sharer| sharer.1 != name) {
            lines.push((name, "Visitor", Some(("Make co-owner", Action::Share(tile, other.player)))));
        }
    }
    ui.list(room, 34.0, lines.len(), first, |ui, index, mut row| {
        let ((name, part, offer), button) = (&lines[index], cut_right(&mut row, 150.0, GAP));
        ui.rect_filled(row, 0.0, TRACK);
        ui.line_in(cut_right(&mut row, 90.0, 0.0), part, 13.0, DIM);
        ui.line_in(row.shrink2(vec2(12.0, 0.0)), name, 15.0, TEXT);
        orders.act(offer.clone().filter(|(label, _)| ui.button(button, label)).map(|(_, action)| action));
    });
}

pub(super) fn honours(ui: &mut Ui<'_>, mut room: Rect, table: &Table<'_>, first: &mut usize) {
    let words =
        "Visit a colony, stand on someone's land and rate what is built there. The best earn credits.";
    let honours = &table.dossier.honours;
    ui.paragraph(cut_top(&mut room, 24.0, GAP), words, 13.0, DIM);
    if honours.is_empty() {
        ui.text(room.center(), Align2::CENTER_CENTER, "No build has been rated yet", 16.0, DIM);
    }
    ui.list(room, 36.0, honours.len(), first, |ui, index, row| {
        let (honour, mut inside) = (&honours[index], row.shrink2(vec2(12.0, 0.0)));
        ui.card(row, &format!("Place {}", index + 1), false, true);
        ui.tell(&honour.owner);
        ui.line_in(cut_left(&mut inside, 28.0, 0.0), &(index + 1).to_string(), 16.0, NOTE);
        ui.line_in(cut_right(&mut inside, 50.0, 0.0), &format!("+{}", honour.prize), 14.0, NOTE);
        stars(ui, cut_right(&mut inside, 190.0, 0.0).left_center(), honour.stars, honour.ratings);
        let place = format!("{} {}", honour.planet.name(), super::chart::square(honour.tile));
        ui.line_in(cut_right(&mut inside, 170.0, 0.0), &place, 13.0, DIM);
        ui.line_in(inside, &honour.owner, 15.0, TEXT);
    });
}
