//! The quick bar: weapons and medicine, or in build mode the pieces, with the cost and why one cannot go there.

use beltfire_game::planets::{Category, Dossier, cost_of};
use beltfire_world::planet::PieceKind;
use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use super::pictures;
use crate::afoot::{Mason, SLOTS, quick};
use crate::desk::Desk;
use crate::hud::pen::{DIM, FOE, FRIEND, MARGIN, NOTE, PANEL, Pen, TEXT};
use crate::hud::status;
use crate::input::Action;
use crate::ui::{columns, cut_top};

const SLOT: f32 = 46.0;
const GAP: f32 = 4.0;

fn slot(pen: &Pen, rect: Rect, key: Option<String>, is_chosen: bool) {
    let edge = if is_chosen { (2.0, NOTE) } else { (1.0, DIM.gamma_multiply(0.35)) };
    pen.plate(rect, PANEL, edge);
    if let Some(key) = key {
        let key = pen.shortened(key.trim_start_matches("D-pad "), 10.0, rect.width() - 8.0);
        pen.text(
            rect.left_bottom() + vec2(4.0, -2.0),
            Align2::LEFT_BOTTOM,
            &key,
            10.0,
            if is_chosen { NOTE } else { DIM },
        );
    }
}

/// Gives the room that it takes.
pub(super) fn weapons(pen: &Pen, dossier: &Dossier, desk: &Desk) -> Rect {
    let size = vec2(5.0 * (SLOT + GAP) - GAP, SLOT);
    let left = (pen.page.center().x - size.x / 2.0).max(status::area(pen.page).right() + 8.0);
    let room = Align2::LEFT_BOTTOM.anchor_size(pos2(left, pen.page.bottom() - MARGIN), size);
    let kinds = quick::WEAPONS.into_iter().zip(SLOTS).chain([(Category::Medicine, Action::Heal)]);
    for ((kind, key), rect) in kinds.zip(columns(room, 5, GAP)) {
        let held = quick::wielded(dossier).filter(|(_, card)| card.category == kind);
        let (card, count) =
            (held.or(quick::usable(dossier, kind).next()), quick::usable(dossier, kind).count());
        let pen = &pen.faded(if card.is_some() { 1.0 } else { 0.4 });
        slot(pen, rect, (!desk.uses_gamepad || key == Action::Heal).then(|| desk.label(key)), held.is_some());
        let colour = card.map_or(DIM.gamma_multiply(0.6), |(_, card)| pictures::tint(card));
        pictures::category(pen, rect.center() - Vec2::Y * 2.0, 14.0, kind, colour);
        if count > 1 || count == 1 && kind == Category::Medicine {
            pen.text(rect.right_top() + vec2(-4.0, 2.0), Align2::RIGHT_TOP, &count.to_string(), 10.0, TEXT);
        }
    }
    room
}

/// Gives the room that it takes. On a narrow page it stands above the gauges.
pub(super) fn pieces(pen: &Pen, mason: &Mason, dossier: &Dossier, desk: &Desk) -> Rect {
    let (count, is_wide) = (PieceKind::ALL.len(), pen.page.width() >= 980.0);
    let foot = pen.page.center_bottom() - Vec2::Y * if is_wide { 12.0 } else { 120.0 };
    let size = vec2(count as f32 * (SLOT + GAP) - GAP, 134.0);
    let clear = if is_wide { status::area(pen.page).right() + 2.0 + size.x / 2.0 } else { 0.0 };
    let whole = Align2::CENTER_BOTTOM.anchor_size(pos2(foot.x.max(clear), foot.y), size);
    let mut room = whole;
    let (words, colour) = match mason.plan.map(|plan| plan.verdict) {
        None => ("Build on your own plot. The land office in the capital grants one.".into(), NOTE),
        Some(Err(refusal)) => (refusal.to_string(), FOE.lerp_to_gamma(TEXT, 0.35)),
        Some(Ok(())) => (format!("[{}] Set it down", desk.label(Action::Fire)), FRIEND),
    };
    line(pen, cut_top(&mut room, 26.0, 2.0), &words, 15.0, colour);

    let head = cut_top(&mut room, 28.0, GAP);
    pen.wash(head, &[PANEL; 2]);
    pen.heading(head.left_center() + Vec2::X * 10.0, Align2::LEFT_CENTER, mason.kind().name(), 15.0, TEXT);
    pictures::cost(pen, head.left_center() + Vec2::X * 116.0, cost_of(mason.kind()), dossier.stock);
    let paint = pictures::paint(mason.paint);
    pen.plate(
        Rect::from_center_size(head.right_center() - Vec2::X * 22.0, vec2(26.0, 16.0)),
        paint,
        (1.0, TEXT),
    );

    for (index, rect) in columns(cut_top(&mut room, SLOT, GAP), count, GAP).enumerate() {
        let kind = PieceKind::ALL[index];
        let key = SLOTS.get(index).filter(|_| !desk.uses_gamepad).map(|&key| desk.label(key));
        slot(pen, rect, key, index == mason.chosen);
        let strength = if dossier.stock.lacks(cost_of(kind)).is_some() { 0.35 } else { 1.0 };
        pictures::piece(pen, rect.center() - Vec2::Y * 2.0, 13.0, kind, TEXT.gamma_multiply(strength));
    }
    let razed =
        mason.aimed_at.map_or("Demolish".into(), |it| format!("Demolish {}", it.2.name().to_lowercase()));
    let keys = [
        (Action::Next, "Piece"),
        (Action::TurnPiece, "Turn"),
        (Action::Paint, "Paint"),
        (Action::Demolish, &razed),
        (Action::Build, "Done"),
    ];
    let keys = keys.map(|(key, does)| format!("[{}] {does}", desk.label(key)));
    line(pen, room, &keys[usize::from(!desk.uses_gamepad)..].join("   "), 12.0, TEXT);
    whole
}

fn line(pen: &Pen, row: Rect, words: &str, size: f32, colour: Color32) {
    let room = Rect::from_center_size(row.center(), vec2(pen.keyed_width(words, size), row.height()));
    pen.ribbon(room);
    pen.keyed(room.left_center(), words, size, colour);
}
