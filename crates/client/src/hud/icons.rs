//! Small pictures of the classes, the weapons and the wares. Each is a few convex pieces within a unit square.

use beltfire_game::{Class, Ware, Weapon};
use egui::{Color32, Pos2, Stroke, vec2};

use super::pen::Pen;

pub(super) type Pieces = &'static [&'static [(f32, f32)]];

/// Seen from above, nose up.
pub(crate) fn class(pen: &Pen, at: Pos2, radius: f32, class: Class, colour: Color32) {
    let half: Pieces = match class {
        Class::Scout => &[
            &[(0.0, -1.0), (0.13, -0.2), (0.13, 0.55), (0.0, 0.7), (-0.13, 0.55), (-0.13, -0.2)],
            &[(0.19, 0.0), (0.62, 0.72), (0.58, 0.92), (0.19, 0.52)],
        ],
        Class::Gunship => &[
            &[(0.16, -0.75), (0.3, -0.4), (0.3, 0.75), (-0.3, 0.75), (-0.3, -0.4), (-0.16, -0.75)],
            &[(0.36, -0.15), (0.62, 0.0), (0.62, 0.45), (0.36, 0.55)],
            &[(0.68, -0.55), (0.84, -0.55), (0.98, -0.1), (0.98, 0.8), (0.68, 0.8)],
        ],
        _ => &[
            &[(0.0, -0.95), (0.18, -0.3), (0.18, 0.62), (-0.18, 0.62), (-0.18, -0.3)],
            &[(0.24, -0.12), (0.84, 0.34), (0.84, 0.56), (0.24, 0.5)],
            &[(0.89, -0.2), (0.98, 0.2), (0.98, 0.66), (0.89, 0.66)],
            &[(0.24, 0.56), (0.42, 0.58), (0.4, 0.82), (0.26, 0.82)],
        ],
    };
    draw(pen, at, vec2(radius, radius), half, colour);
    draw(pen, at, vec2(-radius, radius), &half[1..], colour);
}

/// The same for the ship that is a cavern's fighter: two claws, and a tail.
pub(crate) fn manticore(pen: &Pen, at: Pos2, radius: f32, colour: Color32) {
    let half: Pieces = &[
        &[(0.0, -0.62), (0.22, -0.2), (0.2, 0.3), (0.0, 1.0), (-0.2, 0.3), (-0.22, -0.2)],
        &[(0.28, -0.05), (0.74, -0.1), (0.9, 0.2), (0.26, 0.45)],
        &[(0.5, -0.95), (0.86, -0.5), (0.92, 0.1), (0.7, -0.2)],
        &[(0.26, 0.52), (0.48, 0.43), (0.44, 0.74), (0.26, 0.74)],
    ];
    draw(pen, at, vec2(radius, radius), half, colour);
    draw(pen, at, vec2(-radius, radius), &half[1..], colour);
}

/// Its shots, flying to the right.
pub(crate) fn weapon(pen: &Pen, at: Pos2, radius: f32, weapon: Weapon, colour: Color32) {
    let pieces: Pieces = match weapon {
        Weapon::Lance => &[
            &[(-1.0, 0.0), (0.5, -0.14), (1.0, 0.0), (0.5, 0.14)],
            &[(-0.5, -0.42), (0.1, -0.34), (0.3, -0.22)],
            &[(-0.5, 0.42), (0.3, 0.22), (0.1, 0.34)],
        ],
        Weapon::Flak => &[
            &[(0.0, -0.2), (0.3, -0.36), (0.62, -0.2), (0.72, 0.0), (0.62, 0.2), (0.3, 0.36), (0.0, 0.2)],
            &[(-0.9, 0.0), (-0.15, -0.12), (-0.15, 0.12)],
            &[(-0.6, -0.3), (0.1, -0.7), (0.16, -0.5)],
            &[(-0.6, 0.3), (0.16, 0.5), (0.1, 0.7)],
        ],
        _ => &[
            &[(-0.95, -0.42), (-0.1, -0.54), (0.15, -0.42), (-0.1, -0.3)],
            &[(-0.15, 0.0), (0.7, -0.12), (0.95, 0.0), (0.7, 0.12)],
            &[(-0.7, 0.42), (0.15, 0.3), (0.4, 0.42), (0.15, 0.54)],
        ],
    };
    draw(pen, at, vec2(radius, radius), pieces, colour);
}

pub(crate) fn ware(pen: &Pen, at: Pos2, radius: f32, ware: Ware, colour: Color32) {
    let pieces: Pieces = match ware {
        Ware::Plating => &[
            &[(-0.06, -0.9), (-0.06, 0.92), (-0.62, 0.35), (-0.76, -0.62)],
            &[(0.06, -0.9), (0.76, -0.62), (0.62, 0.35), (0.06, 0.92)],
        ],
        Ware::Overcharge => {
            &[&[(0.3, -1.0), (0.08, 0.16), (-0.6, 0.16)], &[(-0.08, -0.16), (0.6, -0.16), (-0.3, 1.0)]]
        }
        Ware::Afterburner => &[
            &[(0.0, -0.95), (0.6, -0.15), (-0.6, -0.15)],
            &[(-0.14, 0.02), (0.14, 0.02), (0.0, 1.0)],
            &[(-0.55, 0.02), (-0.29, 0.02), (-0.42, 0.65)],
            &[(0.29, 0.02), (0.55, 0.02), (0.42, 0.65)],
        ],
        Ware::Nanites => return pen.cross(at, radius * 0.8, colour),
        _ => &[
            &[(-0.5, 0.25), (0.5, 0.25), (0.85, 0.8), (-0.85, 0.8)],
            &[(-0.42, 0.15), (-0.36, -0.25), (0.0, -0.42), (0.36, -0.25), (0.42, 0.15)],
            &[(0.1, -0.3), (0.75, -0.9), (0.9, -0.74), (0.26, -0.12)],
        ],
    };
    draw(pen, at, vec2(radius, radius), pieces, colour);
}

pub(super) fn draw(pen: &Pen, at: Pos2, stretch: egui::Vec2, pieces: Pieces, colour: Color32) {
    for piece in pieces {
        let mut corners: Vec<_> = piece.iter().map(|&(x, y)| at + vec2(x, y) * stretch).collect();
        // Edges are smoothed outward only if the corners run clockwise.
        if stretch.x < 0.0 {
            corners.reverse();
        }
        pen.shape(corners, colour, Stroke::NONE);
    }
}
