//! The ship's state: health, energy, speed, what it is fitted with, and the perks that it has.

use beltfire_game::view::OwnShip;
use beltfire_game::{Moment, Ware};
use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::icons;
use super::pen::{DIM, ENERGY, FOE, MARGIN, NOTE, PANEL, Pen, TEXT, TRACK, team_colour, time_text};
use crate::situation::{LOW, Situation};

pub(super) const SIZE: Vec2 = vec2(272.0, 92.0);
const SEGMENTS: u8 = 10;
pub(super) const LEAN: f32 = 0.4;

pub(super) fn area(page: Rect) -> Rect {
    Align2::LEFT_BOTTOM.anchor_size(page.left_bottom() + vec2(MARGIN, -MARGIN), SIZE)
}

/// Writes the figure for the pilot's health, and gives its colour.
pub(super) fn health(pen: &Pen, centre: Pos2, own: &OwnShip) -> Color32 {
    let colour = match own.health / own.full {
        share if share < LOW => FOE,
        share if share < 2.0 * LOW => NOTE,
        _ => TEXT,
    };
    pen.heading(centre, Align2::CENTER_CENTER, &format!("{:.0}", own.health.max(0.0).ceil()), 26.0, colour);
    colour
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let (own, frame) = (&now.view.own, area(pen.page));
    let plate = frame.with_min_y(frame.top() + 26.0);
    let at = |x: f32, y: f32| plate.left_top() + vec2(x, y);
    pen.wash(plate, &[PANEL, PANEL, PANEL.gamma_multiply(0.7), Color32::TRANSPARENT]);
    pen.rect_filled(plate.with_max_x(plate.left() + 3.0), 0.0, team_colour(own.team));

    let share = own.health / own.full;
    let colour = health(pen, at(38.0, 26.0), own);
    let (word, shade) = if warns(share, now.view.now) { ("Low", FOE) } else { ("Health", DIM) };
    pen.label(at(38.0, 52.0), Align2::CENTER_CENTER, word, 10.0, shade);
    let hull = Rect::from_min_max(at(76.0, 13.0), at(SIZE.x - 8.0, 27.0));
    segments(pen, hull, SEGMENTS, [share, now.news.recent_health / own.full], colour);

    let energy = own.energy / own.full_energy;
    let track = Rect::from_min_max(at(71.5, 32.0), at(SIZE.x - 14.0, 37.0));
    pen.slab(track, LEAN, TRACK);
    let filled = track.with_max_x(track.left() + track.width() * energy.clamp(0.0, 1.0));
    pen.slab(filled, LEAN, if energy < LOW { FOE } else { ENERGY });

    let fit = format!("{} · {}", own.outfit.class.name(), own.outfit.weapon.name());
    pen.label(at(72.0, 52.0), Align2::LEFT_CENTER, &fit, 10.0, DIM);
    let speed = format!("{:.0} m/s", own.body.velocity.length());
    pen.text(
        at(SIZE.x - 16.0, 52.0),
        Align2::RIGHT_CENTER,
        &speed,
        12.0,
        if own.boosting { NOTE } else { TEXT },
    );
    perks(pen, frame.left_top() + Vec2::Y * 11.0, now);
}

/// The bar, in which what was lost a moment ago lingers in red.
pub(super) fn segments(pen: &Pen, bar: Rect, count: u8, [share, before]: [f32; 2], colour: Color32) {
    let width = bar.width() / f32::from(count);
    for place in (0..count).map(f32::from) {
        let part = |share: f32| (share * f32::from(count) - place).clamp(0.0, 1.0) * (width - 2.5);
        let left = bar.left() + width * place;
        let stops = [0.0, part(share), part(before.max(share)), part(1.0)];
        for (ends, fill) in stops.windows(2).zip([colour, FOE.gamma_multiply(0.4), TRACK]) {
            pen.slab(Rect::from_x_y_ranges(left + ends[0]..=left + ends[1], bar.y_range()), LEAN, fill);
        }
    }
}

/// A chip for the ship's level, and one for each ware that works on it.
fn perks(pen: &Pen, mut left: Pos2, now: &Situation<'_>) {
    let mut chip = |width: f32| {
        let chip = Align2::LEFT_CENTER.anchor_size(left, vec2(width, 20.0));
        pen.rect_filled(chip, 0.0, PANEL);
        left.x += width + 3.0;
        chip
    };
    if now.view.own.level > 0 {
        pen.label(
            chip(50.0).center(),
            Align2::CENTER_CENTER,
            &format!("Lv {}", now.view.own.level),
            11.0,
            TEXT,
        );
    }
    for &ware in Ware::ALL.iter().filter(|&&ware| now.view.own.perks.has(ware)) {
        let seconds = Some(u32::from(now.view.purse.seconds_left(ware))).filter(|&left| left > 0);
        let chip = chip(if seconds.is_some() { 62.0 } else { 24.0 });
        icons::ware(pen, chip.left_center() + Vec2::X * 12.0, 7.0, ware, NOTE);
        if let Some(seconds) = seconds {
            pen.text(
                chip.left_center() + Vec2::X * 24.0,
                Align2::LEFT_CENTER,
                &time_text(seconds),
                12.0,
                TEXT,
            );
        }
    }
}

/// Flashes twice a second, which is under the rate that can bring on a seizure.
pub(super) fn warns(share: f32, now: Moment) -> bool {
    share < LOW && now.0.rem_euclid(Moment::PER_SECOND / 2) < Moment::PER_SECOND / 3
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::moment;

    #[test]
    fn low_flashes_only_under_a_quarter() {
        let lit = |share| (0..100u8).filter(|&i| warns(share, moment(f32::from(i) / 100.0))).count();
        assert_eq!(lit(0.25), 0);
        assert!((40..80).contains(&lit(0.24)));
    }
}
