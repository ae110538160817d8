//! The walker's state: health, energy, what it holds and carries, and where it is.

use beltfire_game::View;
use beltfire_game::planets::{Dossier, Resource};
use beltfire_world::planet::{Planet, SiteKind, flat};
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::pictures;
use crate::afoot::quick;
use crate::hud::pen::{DIM, ENERGY, FOE, FRIEND, MARGIN, NOTE, PANEL, Pen, TEXT, TRACK};
use crate::hud::status::{self, LEAN, SIZE};
use crate::situation::{LOW, Situation};
use crate::ui::columns;

/// Gives the room that it takes.
pub(super) fn draw(pen: &Pen, now: &Situation<'_>, dossier: &Dossier) -> Rect {
    let (own, frame) = (&now.view.own, status::area(pen.page));
    let plate = frame.with_min_y(frame.top() + 26.0);
    let at = |x: f32, y: f32| plate.left_top() + vec2(x, y);
    let share = own.health / own.full;
    pen.wash(plate, &[PANEL, PANEL, PANEL, PANEL.gamma_multiply(0.3)]);
    pen.rect_filled(plate.with_max_x(plate.left() + 3.0), 0.0, FRIEND);
    let colour = status::health(pen, at(38.0, 26.0), own);
    let (word, shade) = match () {
        () if own.invulnerable => ("Shield", ENERGY),
        () if status::warns(share, now.view.now) => ("Low", FOE),
        () => ("Health", DIM),
    };
    pen.label(at(38.0, 52.0), Align2::CENTER_CENTER, word, 10.0, shade);
    let bar = Rect::from_min_max(at(76.0, 13.0), at(SIZE.x - 8.0, 27.0));
    status::segments(pen, bar, 10, [share, now.news.recent_health / own.full], colour);
    let (track, energy) =
        (Rect::from_min_max(at(71.5, 32.0), at(SIZE.x - 14.0, 37.0)), own.energy / own.full_energy);
    pen.slab(track, LEAN, TRACK);
    let filled = track.with_max_x(track.left() + track.width() * energy.clamp(0.0, 1.0));
    pen.slab(filled, LEAN, if energy < LOW { FOE } else { ENERGY });
    let (held, tint) =
        quick::wielded(dossier).map_or(("Bare hands", DIM), |(_, card)| (&*card.name, pictures::tint(card)));
    pen.text(at(72.0, 52.0), Align2::LEFT_CENTER, &pen.shortened(held, 12.0, SIZE.x - 84.0), 12.0, tint);

    let chips = columns(frame.with_max_y(frame.top() + 22.0), Resource::ALL.len(), 2.0);
    for ((resource, amount), chip) in dossier.stock.iter().zip(chips) {
        pen.rect_filled(chip, 0.0, PANEL);
        pictures::resource(pen, chip.left_center() + Vec2::X * 10.0, 6.5, resource);
        let amount = if amount < 1000 { amount.to_string() } else { format!("{}k", (amount / 1000).min(99)) };
        pen.text(chip.left_center() + Vec2::X * 20.0, Align2::LEFT_CENTER, &amount, 11.0, TEXT);
    }
    frame
}

/// What the place is called, what can happen there, and the colour of that.
pub(crate) fn whereabouts(view: &View, planet: &Planet) -> (String, &'static str, Color32) {
    let (feet, name) = (view.own.body.feet(), planet.id().name());
    let place = match planet.site_at(feet) {
        Some(site) => {
            let kind = if site.kind == SiteKind::House { "plot" } else { "claim" };
            match view.scenery.parcels.get(&site.tile).and_then(|parcel| parcel.deed.as_ref()) {
                Some(deed) if view.dossier.as_ref().is_some_and(|own| deed.admits(own.citizen)) => {
                    format!("Your {kind}")
                }
                Some(deed) => format!("{}'s {kind}", deed.owner.1),
                None => format!("Free {kind}"),
            }
        }
        None if flat(feet).length() >= planet.haven() => format!("{name} wilds"),
        None => format!("{name} {}", if planet.id().is_capital() { "town" } else { "pad" }),
    };
    match () {
        () if view.scenery.shelters(planet, feet) => (place, "Safe", FRIEND),
        () if planet.id().is_capital() => (place, "Creatures roam", NOTE),
        () => (place, "Open to attack", FOE),
    }
}

/// At the top, in the middle. Gives the room that it takes.
pub(super) fn place(pen: &Pen, now: &Situation<'_>, planet: &Planet) -> Rect {
    let (place, safety, colour) = whereabouts(now.view, planet);
    let place = pen.shortened(&place, 15.0, 150.0);
    let size = vec2(pen.words_width(&place, 15.0).max(110.0), 40.0);
    let room = Align2::CENTER_TOP.anchor_size(pen.page.center_top() + Vec2::Y * (MARGIN - 8.0), size);
    pen.ribbon(room);
    pen.words(room.center() - Vec2::Y * 7.0, Align2::CENTER_CENTER, &place, 15.0, TEXT);
    pen.label(room.center() + Vec2::Y * 11.0, Align2::CENTER_CENTER, safety, 10.0, colour);
    room
}
