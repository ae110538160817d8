//! The HUD's colours, and the strokes that its parts share.

use std::f32::consts::TAU;
use std::ops::{Deref, Range};

use beltfire_game::Team;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

pub(crate) const TEXT: Color32 = Color32::from_rgb(236, 243, 250);
pub(crate) const DIM: Color32 = Color32::from_rgb(158, 176, 198);
pub(crate) const FRIEND: Color32 = Color32::from_rgb(112, 236, 178);
pub(crate) const FOE: Color32 = Color32::from_rgb(255, 84, 72);
pub(crate) const NOTE: Color32 = Color32::from_rgb(255, 204, 88);
pub(crate) const PARTY: Color32 = Color32::from_rgb(200, 250, 110);
pub(crate) const ENERGY: Color32 = Color32::from_rgb(104, 208, 255);
/// A cavern's two bolts.
pub(crate) const BOLTS: [Color32; 2] = [Color32::from_rgb(255, 78, 58), Color32::from_rgb(255, 216, 64)];
pub(crate) const INK: Color32 = Color32::from_rgb(7, 12, 22);
pub(crate) const PANEL: Color32 = Color32::from_rgba_premultiplied(4, 9, 17, 185);
pub(crate) const TRACK: Color32 = Color32::from_rgba_premultiplied(30, 36, 46, 110);
/// The gap between a panel and the edge of the page, which leaves room for the marks of unseen ships.
pub(crate) const MARGIN: f32 = 24.0;

pub(crate) fn team_colour(team: Team) -> Color32 {
    let [red, green, blue] = team.colour();
    Color32::from_rgb(red, green, blue)
}

/// The corners of a regular polygon, clockwise from the top.
pub(crate) fn polygon(centre: Pos2, radius: f32, sides: u8) -> Vec<Pos2> {
    (0..sides).map(|corner| centre + clock(f32::from(corner) / f32::from(sides)) * radius).collect()
}

/// The unit vector that is so many turns clockwise from straight up.
pub(crate) fn clock(turns: f32) -> Vec2 {
    Vec2::angled((turns - 0.25) * TAU)
}

pub(crate) fn place(page: Rect, screen: glam::Vec2) -> Pos2 {
    page.center() + vec2(screen.x, -screen.y) * page.size() / 2.0
}

pub(crate) fn distance_text(metres: f32) -> String {
    if metres < 995.0 {
        format!("{:.0} m", (metres / 10.0).round() * 10.0)
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}

/// Minutes and seconds.
pub(crate) fn time_text(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// How strongly to draw something that is `age` seconds into its `life`: it comes quickly and goes slowly.
pub(crate) fn presence(age: f32, life: f32) -> f32 {
    (0.3 + age / 0.15).min((life - age) / 0.5).clamp(0.0, 1.0)
}

/// What is left of a slide into place, from 1 down to 0.
pub(crate) fn arrival(age: f32) -> f32 {
    (1.0 - age / 0.25).clamp(0.0, 1.0).powi(3)
}

pub(crate) struct Pen {
    painter: Painter,
    pub(crate) page: Rect,
}

impl Deref for Pen {
    type Target = Painter;

    fn deref(&self) -> &Painter {
        &self.painter
    }
}

impl Pen {
    pub(crate) fn new(painter: Painter) -> Self {
        Self { page: painter.clip_rect(), painter }
    }

    /// The same pen, drawing more faintly.
    pub(crate) fn faded(&self, strength: f32) -> Self {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(strength);
        Self { painter, page: self.page }
    }

    /// The same pen, with a page that is only a part of this one.
    pub(crate) fn within(&self, page: Rect) -> Self {
        Self { painter: self.with_clip_rect(page), page }
    }

    /// Whether a room is on the page, and clear of those that are taken.
    pub(crate) fn is_free(&self, room: Rect, taken: &[Rect]) -> bool {
        self.page.contains_rect(room) && !taken.iter().any(|other| other.intersects(room))
    }

    /// A screen position's place on the page.
    pub(crate) fn place(&self, screen: glam::Vec2) -> Pos2 {
        place(self.page, screen)
    }

    /// Points in so many halves of the picture's height.
    pub(crate) fn length(&self, half_heights: f32) -> f32 {
        half_heights * self.page.height() / 2.0
    }

    /// Part of a circle, in turns clockwise from the top.
    pub(crate) fn arc(&self, centre: Pos2, radius: f32, turns: Range<f32>, stroke: impl Into<Stroke>) {
        let span = turns.end - turns.start;
        let pieces = (span.abs() * 5.0 * (radius * self.pixels_per_point()).sqrt()).ceil().max(2.0) as u8;
        let along =
            |piece| centre + clock(turns.start + span * f32::from(piece) / f32::from(pieces)) * radius;
        self.line((0..=pieces).map(along).collect(), stroke.into());
    }

    pub(crate) fn shape(&self, corners: Vec<Pos2>, fill: Color32, stroke: impl Into<Stroke>) {
        self.add(Shape::convex_polygon(corners, fill, stroke.into()));
    }

    /// A circle with as few sides as look round. egui's have several times as many, and a software device pays
    /// for each.
    pub(crate) fn disc(&self, centre: Pos2, radius: f32, fill: Color32, stroke: impl Into<Stroke>) {
        let sides = (4.5 * (radius * self.pixels_per_point()).sqrt()).max(6.0) as u8;
        self.shape(polygon(centre, radius, sides), fill, stroke);
    }

    pub(crate) fn ring(&self, centre: Pos2, radius: f32, stroke: impl Into<Stroke>) {
        self.disc(centre, radius, Color32::TRANSPARENT, stroke);
    }

    /// An arrowhead with its base at `at`.
    pub(crate) fn pointer(&self, at: Pos2, toward: Vec2, size: f32, colour: Color32) {
        let side = toward.rot90() * size * 0.42;
        self.shape(vec![at + side, at + toward * size, at - side], colour, Stroke::NONE);
    }

    pub(crate) fn cross(&self, at: Pos2, arm: f32, colour: Color32) {
        for along in [Vec2::X, Vec2::Y] {
            self.line_segment([at - along * arm, at + along * arm], (arm * 0.65, colour));
        }
    }

    /// A gauge that is filled from the left.
    pub(crate) fn bar(&self, rect: Rect, share: f32, colour: Color32) {
        let end = rect.left() + rect.width() * share.clamp(0.0, 1.0);
        self.wash(rect, &[TRACK; 2]);
        self.wash(rect.with_max_x(end), &[colour; 2]);
    }

    /// A band whose colour runs evenly through these, from left to right.
    pub(crate) fn wash(&self, rect: Rect, colours: &[Color32]) {
        let mut mesh = Mesh::default();
        for (stop, &colour) in (0u32..).zip(colours) {
            let x = rect.left() + rect.width() * stop as f32 / (colours.len() - 1) as f32;
            [rect.top(), rect.bottom()]
                .into_iter()
                .for_each(|y| mesh.colored_vertex(Pos2::new(x, y), colour));
            if let Some(first) = (2 * stop).checked_sub(2) {
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first + 1, first + 2, first + 3);
            }
        }
        self.add(mesh);
    }

    /// A dark band behind words, which fades out at both ends.
    pub(crate) fn ribbon(&self, rect: Rect) {
        let (clear, dark) = (Color32::TRANSPARENT, PANEL);
        self.wash(rect.expand2(vec2(rect.width() / 5.0, 0.0)), &[clear, dark, dark, dark, dark, clear]);
    }

    /// A rectangle that leans to the right, or to the left if `lean` is negative.
    pub(crate) fn slab(&self, rect: Rect, lean: f32, fill: Color32) {
        let shift = Vec2::X * lean * rect.height() / 2.0;
        let corners = [rect.left_top() + shift, rect.right_top() + shift];
        let feet = [rect.right_bottom() - shift, rect.left_bottom() - shift];
        if rect.width() > 0.5 {
            self.shape([corners, feet].concat(), fill, Stroke::NONE);
        }
    }

    /// A dark plate with two corners cut off.
    pub(crate) fn panel(&self, rect: Rect, border: impl Into<Stroke>) {
        self.plate(rect, PANEL, border);
    }

    pub(crate) fn plate(&self, rect: Rect, fill: Color32, border: impl Into<Stroke>) {
        let cut = (rect.height() / 4.0).min(12.0);
        let corners = vec![
            rect.left_top() + Vec2::Y * cut,
            rect.left_top() + Vec2::X * cut,
            rect.right_top(),
            rect.right_bottom() - Vec2::Y * cut,
            rect.right_bottom() - Vec2::X * cut,
            rect.left_bottom(),
        ];
        self.shape(corners, fill, border);
    }
}
