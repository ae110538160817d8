//! The ship's state in a cavern: hit points, a segment to a hit, and both guns.

use beltfire_game::Weapon;
use egui::{Align2, Color32, Rect, vec2};

use crate::desk::Desk;
use crate::hud::pen::{BOLTS, DIM, FOE, NOTE, PANEL, Pen, TEXT, team_colour};
use crate::hud::status::{self, SIZE};
use crate::input::Action;
use crate::ready_room::class_name;
use crate::situation::Situation;

/// A bar has no more, whatever the rules.
const SEGMENTS: f32 = 12.0;

/// How far the red gun has reloaded and how much energy the yellow has, each from 0 to 1.
pub(super) fn charges(now: &Situation<'_>) -> [f32; 2] {
    let own = &now.view.own;
    // The guns wait for a countdown too, which is no reload.
    let is_held =
        own.wreck.is_some() || now.view.bout.as_ref().is_some_and(|bout| now.view.now.tick() < bout.starts);
    let wait = if is_held { 0.0 } else { own.reload * own.gun.rate };
    [(1.0 - wait).max(0.0), own.energy / own.full_energy]
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, desk: &Desk) {
    let (own, plate, yellow) = (&now.view.own, status::area(pen.page), Weapon::Corkscrew.gun(now.rules));
    let at = |x: f32, y: f32| plate.left_top() + vec2(x, y);
    pen.wash(plate, &[PANEL, PANEL, PANEL.gamma_multiply(0.7), Color32::TRANSPARENT]);
    pen.rect_filled(plate.with_max_x(plate.left() + 3.0), 0.0, team_colour(own.team));

    let is_last_hit = own.health <= own.gun.damage;
    let colour = match () {
        () if is_last_hit => FOE,
        () if own.health < own.full => NOTE,
        () => TEXT,
    };
    pen.heading(
        at(38.0, 24.0),
        Align2::CENTER_CENTER,
        &format!("{:.0}", own.health.max(0.0).ceil()),
        28.0,
        colour,
    );
    let count = |whole: f32, each: f32| (whole / each).round().clamp(1.0, SEGMENTS) as u8;
    let hull = Rect::from_min_max(at(78.0, 11.0), at(SIZE.x - 8.0, 27.0));
    let shares = [own.health, now.news.recent_health].map(|health| health / own.full);
    status::segments(pen, hull, count(own.full, own.gun.damage), shares, colour);
    let (word, shade) = match () {
        () if own.invulnerable => ("Shielded", TEXT),
        () if is_last_hit && status::warns(0.0, now.view.now) => ("One hit left", FOE),
        () => (class_name(own.outfit.class), DIM),
    };
    pen.label(at(75.0, 38.0), Align2::LEFT_CENTER, word, 10.0, shade);
    if own.next_outfit.class != own.outfit.class {
        let next = format!("Next: {}", class_name(own.next_outfit.class));
        pen.text(at(SIZE.x - 14.0, 38.0), Align2::RIGHT_CENTER, &next, 11.0, NOTE);
    }

    let guns = [(Action::Fire, 58.0, 1), (Action::AltFire, 77.0, count(own.full_energy, yellow.energy))];
    for (((trigger, y, segments), share), colour) in guns.into_iter().zip(charges(now)).zip(BOLTS) {
        let key = desk.label(trigger);
        let key = pen.shortened(key.trim_end_matches(" button"), 11.0, 56.0);
        pen.text(at(38.0, y), Align2::CENTER_CENTER, &key, 11.0, colour);
        let (track, is_ready) = (
            Rect::from_min_max(at(75.0, y - 4.0), at(SIZE.x - 12.0, y + 4.0)),
            share * f32::from(segments) >= 1.0,
        );
        status::segments(
            pen,
            track,
            segments,
            [share; 2],
            colour.gamma_multiply(if is_ready { 1.0 } else { 0.5 }),
        );
    }
}
