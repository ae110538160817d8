//! The game's name, in letters of its own.

use egui::{Color32, Mesh, Painter, Pos2, Shape, vec2};

/// A bar of a letter, as its left, top, right and bottom, on a grid that is 10 high.
#[derive(Clone, Copy)]
enum Bar {
    Upright([f32; 4]),
    /// With its top right corner cut off, or its bottom right.
    TopCut([f32; 4]),
    FootCut([f32; 4]),
    /// Its foot is this much further right than its head.
    Leaning([f32; 4], f32),
}

use Bar::{FootCut, Leaning, TopCut, Upright};

pub(super) const FLAME: Color32 = Color32::from_rgb(255, 106, 26);
const SPARK: Color32 = Color32::from_rgb(255, 224, 120);
const STEEL: Color32 = Color32::from_rgb(150, 178, 214);
const SLANT: f32 = 0.2;
const CUT: f32 = 1.7;

const STEM: Bar = Upright([0.0, 0.0, 2.2, 10.0]);
const BOWL: [Bar; 3] =
    [TopCut([2.2, 0.0, 8.4, 1.9]), Upright([6.2, 1.9, 8.4, 4.0]), FootCut([2.2, 4.0, 8.4, 5.9])];
const ARMS: [Bar; 2] = [FootCut([2.2, 0.0, 8.2, 1.9]), FootCut([2.2, 4.0, 7.2, 5.9])];
const FOOT: Bar = TopCut([2.2, 8.1, 8.2, 10.0]);
const E: &[Bar] = &[STEM, ARMS[0], ARMS[1], FOOT];
/// Each letter's bars, and its width with the gap after it.
const LETTERS: [(&[Bar], f32); 8] = [
    (&[STEM, BOWL[0], BOWL[1], BOWL[2], TopCut([6.2, 4.6, 8.6, 8.1]), FootCut([2.2, 8.1, 8.6, 10.0])], 9.9),
    (E, 9.3),
    (&[STEM, FOOT], 6.6),
    (&[FootCut([0.0, 0.0, 9.0, 1.9]), Upright([3.2, 1.9, 5.4, 10.0])], 10.0),
    (&[STEM, ARMS[0], ARMS[1]], 9.2),
    (&[STEM], 3.7),
    (&[STEM, BOWL[0], BOWL[1], BOWL[2], Leaning([3.8, 5.9, 6.3, 10.0], 2.4)], 9.9),
    (E, 9.3),
];

/// From the top left corner.
pub(super) fn draw(painter: &Painter, corner: Pos2, height: f32) {
    let (mut mesh, mut left, unit) = (Mesh::default(), 0.0, height / 10.0);
    let mut outlines = Vec::new();
    for (index, (bars, width)) in LETTERS.into_iter().enumerate() {
        let (top, foot) = if index < 4 { (Color32::WHITE, STEEL) } else { (SPARK, FLAME) };
        let shade = move |at: Pos2| top.lerp_to_gamma(foot, ((at.y - corner.y) / height).clamp(0.0, 1.0));
        for bar in bars {
            let place = |[x, y]: [f32; 2]| corner + vec2(left + x + (10.0 - y) * SLANT, y) * unit;
            let (corners, first) =
                (bar.corners().into_iter().map(place).collect::<Vec<_>>(), mesh.vertices.len() as u32);
            corners.iter().for_each(|&at| mesh.colored_vertex(at, shade(at)));
            (2..corners.len() as u32)
                .for_each(|next| mesh.add_triangle(first, first + next - 1, first + next));
            // A mesh has jagged edges, and a line does not.
            outlines.push(Shape::closed_line(
                corners,
                egui::epaint::PathStroke::new_uv(1.0, move |_, at| shade(at)),
            ));
        }
        left += width;
    }
    painter.add(mesh);
    painter.extend(outlines);
}

impl Bar {
    fn corners(self) -> Vec<[f32; 2]> {
        let (Upright([l, t, r, b]) | TopCut([l, t, r, b]) | FootCut([l, t, r, b]) | Leaning([l, t, r, b], _)) =
            self;
        match self {
            Upright(_) => vec![[l, t], [r, t], [r, b], [l, b]],
            TopCut(_) => vec![[l, t], [r - CUT, t], [r, t + CUT], [r, b], [l, b]],
            FootCut(_) => vec![[l, t], [r, t], [r, b - CUT], [r - CUT, b], [l, b]],
            Leaning(_, by) => vec![[l, t], [r, t], [r + by, b], [l + by, b]],
        }
    }
}
