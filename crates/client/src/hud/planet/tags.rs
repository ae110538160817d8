//! Names and health over people and creatures, the characters' names, and marks on what has been dropped.

use beltfire_game::planets::{Character, Look, Temper};
use beltfire_game::view::ShipView;
use beltfire_game::{Class, View};
use beltfire_world::Position;
use beltfire_world::planet::{Land, Tile};
use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};
use glam::Vec3;

use super::pictures;
use crate::hud::pen::{ENERGY, FOE, FRIEND, NOTE, PANEL, Pen, TEXT};
use crate::situation::Situation;

/// Metres within which a creature that is whole, a person or a character, and loot are marked.
const WILD: f32 = 32.0;
const CIVIL: f32 = 60.0;
const LITTER: f32 = 30.0;
/// The most of a kind that are marked, from the nearest.
const MOST: usize = 12;

/// A person is blue. A creature is red if it hunts, yellow if it fights back, and white if it flees.
pub(super) fn colour(view: &View, other: &ShipView) -> Color32 {
    match view.scenery.looks.get(&other.player) {
        Some(Look::Creature(species)) if species.temper() == Temper::Fierce => FOE,
        Some(Look::Creature(species)) if species.temper() == Temper::Proud => NOTE,
        Some(Look::Creature(_)) => TEXT,
        _ => ENERGY,
    }
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, land: &Land, taken: &mut Vec<Rect>) {
    let (view, eye) = (now.view, now.eye.position.place());
    // Where the place so far above a thing is, unless the thing is hidden or out of the picture.
    let seen = |thing: Vec3, rise: f32| {
        let spot = now.eye.spot(Position::at(thing + Vec3::Y * rise));
        let is_clear = || land.trace(eye, thing - eye).is_none_or(|touch| touch.fraction > 0.97);
        (spot.on_screen && is_clear()).then(|| pen.place(spot.at))
    };
    for &character in Character::ALL {
        let post = character.post(land.planet()).filter(|post| post.0.distance(eye) < CIVIL);
        let at = post.and_then(|(feet, _)| seen(feet + Vec3::Y * 1.6, 0.75));
        at.into_iter().for_each(|at| name(pen, at, character.name(), FRIEND, taken));
    }
    let is_marked = |other: &&ShipView, range: f32| {
        view.scenery.looks.contains_key(&other.player)
            && (now.is_target(other)
                || now.distance(other.position) < if other.health < 1.0 { CIVIL } else { range })
    };
    let creatures = view.creatures.iter().filter(|it| is_marked(it, WILD));
    let mut others: Vec<_> = creatures.chain(view.ships.iter().filter(|it| is_marked(it, CIVIL))).collect();
    others.sort_by_key(|other| (!now.is_target(other), now.distance(other.position) as u32));
    for other in others.into_iter().take(MOST) {
        let rise = if other.class == Class::Gunship { 1.9 } else { 1.15 };
        let Some(at) = seen(other.position.place() + Vec3::Y * 0.2, rise - 0.2) else { continue };
        if other.health < 1.0 || now.is_target(other) {
            let bar = Rect::from_center_size(at, vec2(44.0, 4.0));
            pen.rect_filled(bar.expand(1.0), 0.0, PANEL);
            pen.bar(bar, other.health, colour(view, other));
        }
        name(pen, at - Vec2::Y * 4.0, &now.name(other.player), colour(view, other), taken);
    }
    let parcels = Tile::near(eye, LITTER).filter_map(|tile| view.scenery.parcels.get(&tile));
    let litter =
        parcels.flat_map(|parcel| parcel.loot.values()).filter(|loot| loot.at.distance(eye) < LITTER);
    for loot in litter.take(MOST) {
        let Some(at) = seen(loot.at + Vec3::Y * 0.4, 0.6) else { continue };
        pen.disc(at, 11.0, PANEL, (1.0, NOTE));
        loot.resource.into_iter().for_each(|(resource, _)| pictures::resource(pen, at, 6.5, resource));
        loot.item.iter().for_each(|&(_, category)| pictures::category(pen, at, 7.0, category, TEXT));
    }
}

fn name(pen: &Pen, foot: Pos2, name: &str, colour: Color32, taken: &mut Vec<Rect>) {
    let name = pen.shortened(name, 13.0, 150.0);
    let room = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(pen.words_width(&name, 13.0) + 10.0, 17.0));
    if pen.is_free(room, taken) {
        pen.rect_filled(room, 0.0, PANEL.gamma_multiply(0.7));
        pen.words(room.center(), Align2::CENTER_CENTER, &name, 13.0, colour);
        taken.push(room);
    }
}
