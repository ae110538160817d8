//! Marks over ships, with names and health bars. However many are in sight, only the nearest are marked.

use beltfire_game::view::ShipView;
use egui::{Align2, Pos2, Rect, Vec2, vec2};

use super::emblems::{self, side_colour};
use super::pen::{FOE, NOTE, Pen, TEXT, clock, distance_text};
use crate::situation::{Side, Situation};

/// The sphere that a mark stays clear of, in metres.
const HULL: f32 = 5.5;
/// How far inside the page's edge an unseen ship is marked.
const INSET: f32 = 11.0;
/// The most marks of each kind.
const FOES: usize = 20;
const FRIENDS: usize = 10;
const UNSEEN: usize = 6;
const BARS: usize = 8;
const NAMES: usize = 6;

/// Words go only where `taken` leaves room, and are added to it.
pub(super) fn draw(pen: &Pen, now: &Situation<'_>, taken: &mut Vec<Rect>) {
    let (mut foes, mut friends, mut unseen) = (0..FOES, 0..FRIENDS, 0..UNSEEN);
    let (mut bars, mut names) = (0..BARS, 0..NAMES);
    for (ship, side) in by_importance(now) {
        let (spot, distance) = (now.eye.spot(ship.position), now.distance(ship.position));
        let nearness = 1.0 - distance / now.rules.vision;
        if !spot.on_screen {
            if side == Side::Mate || side == Side::Foe && unseen.next().is_some() {
                let at = pen.page.shrink(INSET).clamp(pen.place(spot.at));
                emblems::ship(&pen.faded(0.5 + nearness), at, 3.5 + 3.5 * nearness, side);
            }
            continue;
        }
        if (if side == Side::Foe { &mut foes } else { &mut friends }).next().is_none() {
            continue;
        }
        let is_target = now.is_target(ship);
        let pen = &pen.faded(if is_target { 1.0 } else { (0.6 + nearness).min(1.0) });
        let at = pen.place(spot.at);
        let radius = radius(pen, ship, now);
        let mut top = at - Vec2::Y * radius;
        if is_target {
            top = bracket(pen, at, radius, distance, now);
            emblems::ship(pen, top - vec2(30.0, 4.0), 4.5, side);
        } else {
            emblems::ship(pen, top - Vec2::Y * 6.0, 3.8 + 2.0 * nearness, side);
            top.y -= 13.0;
        }
        if (is_target || ship.health < 0.99 && nearness > 0.3) && bars.next().is_some() {
            let size = if is_target { vec2(44.0, 4.0) } else { vec2(26.0, 2.5) };
            pen.bar(Rect::from_center_size(top - Vec2::Y * 4.0, size), ship.health, side_colour(side));
            top.y -= 7.0;
        }
        let is_in_the_way = top.distance(pen.place(now.cursor)) < 50.0;
        if (is_target || !is_in_the_way && (side == Side::Mate || nearness > 0.45)) && names.next().is_some()
        {
            name(pen, top, &now.name(ship.player), side, taken);
        }
    }
}

/// The room that the target's bracket and distance take, which other words should keep out of.
pub(super) fn target_area(pen: &Pen, now: &Situation<'_>) -> Option<Rect> {
    let ship = now.target?.ship;
    let (at, radius) = (pen.place(now.eye.spot(ship.position).at), radius(pen, &ship, now));
    Some(Rect::from_center_size(at + Vec2::Y * 9.0, vec2(2.0 * radius + 8.0, 2.0 * radius + 18.0)))
}

/// How far from a ship's middle its marks begin.
fn radius(pen: &Pen, ship: &ShipView, now: &Situation<'_>) -> f32 {
    let hull = now.eye.apparent_radius(ship.position, HULL * ship.class.hull().size);
    let clear = (pen.length(hull) + 2.0).clamp(5.0, 44.0);
    if now.is_target(ship) { clear.max(11.0) * 1.45 } else { clear }
}

/// The target, then the party, then the rest from the nearest.
fn by_importance<'a>(now: &Situation<'a>) -> Vec<(&'a ShipView, Side)> {
    let mut ships: Vec<_> = now.ships().map(|(ship, _)| (ship, now.side(ship))).collect();
    ships.sort_by_cached_key(|&(ship, side)| {
        (!now.is_target(ship), side != Side::Mate, now.distance(ship.position) as u32)
    });
    ships
}

/// The four corners of a diamond around the target. Gives its top.
fn bracket(pen: &Pen, at: Pos2, radius: f32, distance: f32, now: &Situation<'_>) -> Pos2 {
    let colour = if now.target.is_some_and(|target| target.locked) { NOTE } else { FOE };
    for turns in [0.0, 0.25, 0.5, 0.75] {
        let corner = at + clock(turns) * radius;
        let arm = |side: f32| corner + clock(turns + side) * (radius * 0.42).min(11.0);
        pen.line(vec![arm(0.375), corner, arm(-0.375)], (2.0, colour));
    }
    pen.text(at + Vec2::Y * (radius + 4.0), Align2::CENTER_TOP, &distance_text(distance), 11.0, TEXT);
    at - Vec2::Y * (radius + 3.0)
}

fn name(pen: &Pen, foot: Pos2, name: &str, side: Side, taken: &mut Vec<Rect>) {
    let name = pen.shortened(name, 12.0, 150.0);
    let room = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(pen.words_width(&name, 12.0), 14.0));
    if pen.is_free(room.expand(4.0), taken) {
        taken.push(pen.words(
            foot,
            Align2::CENTER_BOTTOM,
            &name,
            12.0,
            side_colour(side).lerp_to_gamma(TEXT, 0.45),
        ));
    }
}
