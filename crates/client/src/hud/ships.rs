//! Boxes on ships: green and square on a friend, red and stood on a corner on a foe.

use egui::{Align2, Color32, Pos2, Rect, Stroke, Vec2, vec2};

use super::pen::{FOE, FRIEND, Pen, TEXT, distance_text, polygon};
use crate::situation::Situation;

/// The sphere that a box goes around, in metres.
const HULL: f32 = 5.5;
/// How far inside the page's edge an unseen ship is marked.
const INSET: f32 = 11.0;
/// The most ships that are named at once.
const NAMES: usize = 8;

/// A box's corners and colour. Friend and foe differ in shape, so that colour is never needed to tell them.
pub(super) fn emblem(at: Pos2, radius: f32, enemy: bool) -> (Vec<Pos2>, Color32) {
    if enemy {
        return (polygon(at, radius * 1.35, 4), FOE);
    }
    let square = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
    (vec![square.left_top(), square.right_top(), square.right_bottom(), square.left_bottom()], FRIEND)
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let mut labels = Vec::new();
    for (ship, enemy) in now.ships() {
        let (spot, distance) = (now.eye.spot(ship.position), now.distance(ship.position));
        let nearness = 1.0 - distance / now.rules.vision;
        let targeted = now.target.is_some_and(|target| target.ship.player == ship.player);
        let strength = if targeted { 1.0 } else { (0.5 + nearness).min(if enemy { 1.0 } else { 0.75 }) };
        if !spot.on_screen {
            let at = pen.page.shrink(INSET).clamp(pen.place(spot.at));
            let (corners, colour) = emblem(at, 3.0 + 4.0 * nearness, enemy);
            pen.shape(corners, colour.gamma_multiply(strength), Stroke::NONE);
            continue;
        }
        let at = pen.place(spot.at);
        let radius = (pen.length(now.eye.apparent_radius(ship.position, HULL)) + 3.0).clamp(8.0, 40.0);
        let (corners, colour) = emblem(at, radius, enemy);
        let colour = colour.gamma_multiply(strength);
        let reach = corners[0].y - at.y;
        pen.add(egui::Shape::closed_line(corners, (if targeted { 2.4 } else { 1.4 }, colour)));
        if targeted || enemy && ship.health < 0.99 {
            let gauge = Rect::from_center_size(at + vec2(0.0, reach - 7.0), vec2(30.0, 3.0));
            pen.bar(gauge, ship.health, colour);
        }
        if targeted {
            pen.text(at + vec2(0.0, 4.0 - reach), Align2::CENTER_TOP, &distance_text(distance), 12.0, TEXT);
        }
        if let Some(name) = now.view.name_of(ship.player) {
            let colour = if targeted { TEXT } else { emblem(at, radius, enemy).1.lerp_to_gamma(TEXT, 0.4) };
            let colour = colour.gamma_multiply(strength.max(0.85));
            labels.push((if targeted { 0.0 } else { distance }, at + vec2(0.0, reach - 10.0), name, colour));
        }
    }
    // In a crowd, the target and the nearest ships keep their names.
    labels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut taken = Vec::new();
    for (_, at, name, colour) in labels.into_iter().take(NAMES) {
        let name = pen.shortened(name.as_str(), 12.0, 170.0);
        let room = Align2::CENTER_BOTTOM.anchor_size(at, vec2(pen.words_width(&name, 12.0), 13.0));
        if !taken.iter().any(|other| room.expand(12.0).intersects(*other)) {
            taken.push(pen.words(at, Align2::CENTER_BOTTOM, &name, 12.0, colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn friend_and_foe_differ_in_shape() {
        let on_an_axis = |corner: &Pos2| corner.x.abs() < 1e-3 || corner.y.abs() < 1e-3;
        assert!(emblem(Pos2::ZERO, 10.0, true).0.iter().all(on_an_axis));
        assert!(!emblem(Pos2::ZERO, 10.0, false).0.iter().any(on_an_axis));
    }
}
