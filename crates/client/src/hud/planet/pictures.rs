//! Small pictures of items, resources and pieces. Each is a few convex parts, clockwise, within a unit square.

use beltfire_game::planets::{Card, Category, Rarity, Resource, Stock};
use beltfire_render::{Colour, PAINTS};
use beltfire_world::planet::PieceKind;
use egui::{Align2, Color32, Pos2, Stroke, Vec2};

use crate::hud::icons::{Pieces, draw};
use crate::hud::pen::{ENERGY, FOE, FRIEND, INK, NOTE, Pen, TEXT, clock, polygon};

macro_rules! block {
    ($left:expr, $top:expr, $right:expr, $bottom:expr) => {
        &[($left, $top), ($right, $top), ($right, $bottom), ($left, $bottom)]
    };
}

/// The colour of an item's rarity, which its card also spells out.
pub(crate) fn tint(card: &Card) -> Color32 {
    match card.rarity {
        Some(Rarity::Uncommon) => FRIEND,
        Some(Rarity::Rare) => ENERGY,
        Some(Rarity::Epic) => Color32::from_rgb(214, 150, 255),
        Some(Rarity::Legendary) => Color32::from_rgb(255, 160, 60),
        _ => TEXT,
    }
}

pub(crate) fn category(pen: &Pen, at: Pos2, radius: f32, category: Category, colour: Color32) {
    let parts: Pieces = match category {
        Category::Pistol => &[
            block!(-0.75, -0.55, 0.85, -0.12),
            &[(-0.58, -0.06), (-0.12, -0.06), (-0.32, 0.7), (-0.8, 0.7)],
            block!(-0.05, -0.06, 0.16, 0.18),
        ],
        Category::Rifle => &[
            &[(-1.1, -0.15), (-0.5, -0.2), (-0.5, 0.1), (-1.1, 0.42)],
            block!(-0.46, -0.22, 0.4, 0.1),
            block!(0.4, -0.16, 1.15, -0.02),
            block!(-0.3, -0.48, 0.25, -0.3),
            &[(-0.1, 0.14), (0.16, 0.14), (0.08, 0.52), (-0.18, 0.52)],
        ],
        Category::Scattergun => &[
            &[(-1.0, -0.1), (-0.4, -0.25), (-0.4, 0.15), (-1.0, 0.5)],
            block!(-0.35, -0.28, 0.5, 0.14),
            &[(0.55, -0.28), (1.0, -0.5), (1.0, 0.36), (0.55, 0.14)],
        ],
        Category::Blade => &[
            &[(0.9, -0.9), (0.72, -0.4), (-0.14, 0.42), (-0.42, 0.14), (0.4, -0.72)],
            &[(-0.62, 0.0), (0.0, 0.62), (-0.13, 0.75), (-0.75, 0.13)],
            &[(-0.56, 0.4), (-0.4, 0.56), (-0.76, 0.92), (-0.92, 0.76)],
        ],
        Category::Tool => &[
            &[(0.0, -0.9), (0.6, -0.7), (0.95, -0.35), (-0.95, -0.35), (-0.6, -0.7)],
            block!(-0.12, -0.3, 0.12, 0.95),
        ],
        Category::Armour => {
            &[&[(0.0, -0.9), (0.75, -0.62), (0.62, 0.35), (0.0, 0.95), (-0.62, 0.35), (-0.75, -0.62)]]
        }
        Category::Medicine => &[block!(-0.25, -0.75, 0.25, 0.75), block!(-0.75, -0.25, 0.75, 0.25)],
        Category::Cannon => {
            &[block!(-0.5, -0.9, -0.15, 0.2), block!(0.15, -0.9, 0.5, 0.2), block!(-0.75, 0.28, 0.75, 0.85)]
        }
        Category::Plating => &[
            &[(-0.6, -0.75), (0.9, -0.75), (0.6, -0.35), (-0.9, -0.35)],
            &[(-0.6, -0.2), (0.9, -0.2), (0.6, 0.2), (-0.9, 0.2)],
            &[(-0.6, 0.35), (0.9, 0.35), (0.6, 0.75), (-0.9, 0.75)],
        ],
        _ => &[
            &[(0.0, -0.35), (0.5, 0.15), (0.0, 0.65), (-0.5, 0.15)],
            block!(-0.95, -0.55, -0.2, -0.35),
            block!(0.2, -0.55, 0.95, -0.35),
        ],
    };
    draw(pen, at, Vec2::splat(radius), parts, colour);
}

pub(crate) fn resource(pen: &Pen, at: Pos2, radius: f32, resource: Resource) {
    let (parts, [red, green, blue]): (Pieces, _) = match resource {
        Resource::Timber => {
            (&[block!(-0.95, -0.7, 0.65, -0.1), block!(-0.65, 0.1, 0.95, 0.7)], [214, 158, 96])
        }
        Resource::Stone => (
            &[&[(-0.3, -0.7), (0.5, -0.55), (0.95, 0.3), (0.6, 0.75), (-0.9, 0.7), (-0.8, -0.1)]],
            [176, 184, 194],
        ),
        Resource::Fibre => (
            &[
                &[(0.0, -1.0), (0.25, 0.9), (-0.25, 0.9)],
                &[(0.95, -0.5), (0.4, 0.9), (0.05, 0.9)],
                &[(-0.95, -0.5), (-0.05, 0.9), (-0.4, 0.9)],
            ],
            [150, 220, 100],
        ),
        Resource::Ore => (&[&[(-0.55, -0.5), (0.55, -0.5), (1.0, 0.55), (-1.0, 0.55)]], [240, 130, 80]),
        Resource::Crystal => (&[&[(0.0, -1.0), (0.6, -0.25), (0.0, 1.0), (-0.6, -0.25)]], [130, 225, 255]),
        _ => (
            &[
                &[(-0.85, -0.6), (-0.6, -0.85), (0.85, 0.6), (0.6, 0.85)],
                &[(0.6, -0.85), (0.85, -0.6), (-0.6, 0.85), (-0.85, 0.6)],
                block!(-0.5, -0.65, 0.5, 0.65),
            ],
            [226, 196, 160],
        ),
    };
    draw(pen, at, Vec2::splat(radius), parts, Color32::from_rgb(red, green, blue));
}

pub(super) fn piece(pen: &Pen, at: Pos2, radius: f32, kind: PieceKind, colour: Color32) {
    let parts: Pieces = match kind {
        PieceKind::Foundation => {
            &[&[(-0.5, -0.2), (0.5, -0.2), (1.0, 0.3), (-1.0, 0.3)], block!(-1.0, 0.4, 1.0, 0.75)]
        }
        PieceKind::Wall => &[block!(-0.85, -0.75, 0.85, 0.75)],
        PieceKind::Window => &[
            block!(-0.85, -0.75, 0.85, -0.42),
            block!(-0.85, 0.2, 0.85, 0.75),
            block!(-0.85, -0.5, -0.45, 0.3),
            block!(0.45, -0.5, 0.85, 0.3),
        ],
        PieceKind::Door => &[
            block!(-0.85, -0.75, 0.85, -0.35),
            block!(-0.85, -0.5, -0.35, 0.75),
            block!(0.35, -0.5, 0.85, 0.75),
        ],
        PieceKind::Floor => &[
            &[(-0.5, -0.6), (0.5, -0.6), (1.0, -0.1), (-1.0, -0.1)],
            block!(-0.9, 0.0, -0.75, 0.75),
            block!(0.75, 0.0, 0.9, 0.75),
        ],
        PieceKind::Roof => &[&[(0.0, -0.6), (1.05, 0.5), (-1.05, 0.5)]],
        PieceKind::Stairs => {
            &[block!(-0.9, 0.25, 0.9, 0.75), block!(-0.3, -0.25, 0.9, 0.3), block!(0.3, -0.75, 0.9, -0.2)]
        }
        PieceKind::Light => {
            &[&[(0.0, -1.0), (0.42, -0.55), (0.0, -0.1), (-0.42, -0.55)], block!(-0.08, -0.1, 0.08, 0.85)]
        }
        _ => &[&[(-0.6, -0.55), (0.6, -0.55), (0.85, -0.12), (-0.85, -0.12)], block!(-0.85, 0.02, 0.85, 0.7)],
    };
    draw(pen, at, Vec2::splat(radius), parts, colour);
}

/// The colour of a piece's paint.
pub(super) fn paint(paint: u8) -> Color32 {
    shade(PAINTS[usize::from(paint) % PAINTS.len()])
}

pub(super) fn shade(colour: Colour) -> Color32 {
    let [red, green, blue] = (colour * 255.0).to_array().map(|part| part as u8);
    Color32::from_rgb(red, green, blue)
}

/// Each resource of a cost from `left` on, in red if `stock` has too little.
pub(crate) fn cost(pen: &Pen, mut left: Pos2, cost: Stock, stock: Stock) {
    for (kind, amount) in cost.iter() {
        resource(pen, left + Vec2::X * 7.0, 7.0, kind);
        let (words, colour) =
            (format!("{amount} {}", kind.name()), if stock[kind] < amount { FOE } else { TEXT });
        left.x = pen.text(left + Vec2::X * 19.0, Align2::LEFT_CENTER, &words, 13.0, colour).right() + 12.0;
    }
}

/// A star, whole or hollow.
pub(crate) fn star(pen: &Pen, at: Pos2, radius: f32, is_lit: bool) {
    let corner =
        |index: u8| at + clock(f32::from(index) / 10.0) * radius * [1.0, 0.45][usize::from(index % 2)];
    if is_lit {
        (0..5).for_each(|arm| {
            pen.shape(vec![at, corner(2 * arm + 9), corner(2 * arm), corner(2 * arm + 1)], NOTE, Stroke::NONE)
        });
    }
    pen.line((0..=10).map(corner).collect(), (1.0, NOTE.gamma_multiply(if is_lit { 1.0 } else { 0.5 })));
}

/// The mark of a quest's goal: a diamond with a dot, which no creature's is.
pub(crate) fn goal(pen: &Pen, at: Pos2, radius: f32) {
    pen.shape(polygon(at, radius, 4), NOTE, (1.5, INK));
    pen.disc(at, radius * 0.28, INK, Stroke::NONE);
}
