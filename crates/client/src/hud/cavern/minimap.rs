//! The cavern from above, in the colours of its lights, with −Z up as on a printed map. A large one scrolls.

use beltfire_render::Colour;
use beltfire_world::Position;
use beltfire_world::cavern::{Cavern, Tile};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Stroke, Vec2, vec2};
use glam::Vec3;

use super::paint;
use crate::hud::emblems;
use crate::hud::pen::{DIM, FOE, INK, MARGIN, Pen, TEXT, polygon};
use crate::news::MEMORY;
use crate::situation::{Side, Situation};

const SIDE: f32 = 164.0;
/// The most tiles across.
const SPAN: f32 = 17.0;

pub(super) fn area(page: Rect) -> Rect {
    Align2::RIGHT_BOTTOM.anchor_size(page.right_bottom() - Vec2::splat(MARGIN), Vec2::splat(SIDE))
}

/// The colour of the lights around the eye.
pub(super) fn tint_at(now: &Situation<'_>, tints: &[Colour]) -> Option<Colour> {
    tint(now.cavern?, now.cavern?.tile_at(now.eye.position), tints)
}

fn tint(cavern: &Cavern, Tile { x, z }: Tile, tints: &[Colour]) -> Option<Colour> {
    tints.get(usize::try_from(z * i32::from(cavern.side()) + x).ok()?).copied()
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, tints: &[Colour]) {
    let (Some(cavern), frame) = (now.cavern, area(pen.page)) else { return };
    pen.plate(frame, INK.gamma_multiply(0.85), (1.0, DIM.gamma_multiply(0.45)));
    let (room, open) = (frame.shrink(9.0), f32::from(cavern.side()) - 2.0);
    let (cell, spare) = (room.width() / open.min(SPAN), (open - SPAN).max(0.0) / 2.0);
    let tiles = |position: Position| {
        let offset = (position - Position::ORIGIN) / Cavern::TILE;
        vec2(offset.x, offset.z)
    };
    let middle = tiles(now.view.own.body.position).clamp(Vec2::splat(-spare), Vec2::splat(spare));
    let place = |position| room.center() + (tiles(position) - middle) * cell;
    pen.add(floor(cavern, room, cell, tints, place));

    let pen = &pen.within(frame);
    for (&player, &(at, position)) in &now.news.cavern.sightings {
        let left = now.fading(at, MEMORY).filter(|_| !now.ships().any(|(ship, _)| ship.player == player));
        if let Some(left) = left {
            pen.shape(
                polygon(place(position), 4.5, 4),
                Color32::TRANSPARENT,
                (1.5, FOE.gamma_multiply(left)),
            );
        }
    }
    now.ships().for_each(|(ship, _)| emblems::ship(pen, room.clamp(place(ship.position)), 4.2, Side::Foe));
    pilot(pen, place(now.view.own.body.position), now);
}

/// The open tiles, with a bright line along each wall.
fn floor(cavern: &Cavern, room: Rect, cell: f32, tints: &[Colour], place: impl Fn(Position) -> Pos2) -> Mesh {
    let mut mesh = Mesh::default();
    let mut add = |rect: Rect, colour| {
        let shown = Some(rect.intersect(room.expand(0.5))).filter(Rect::is_positive);
        shown.into_iter().for_each(|shown| mesh.add_colored_rect(shown, colour));
    };
    for tile in cavern.open_tiles() {
        let (centre, colour) = (place(cavern.centre(tile)), tint(cavern, tile, tints).map_or(DIM, paint));
        add(Rect::from_center_size(centre, Vec2::splat(cell)), INK.lerp_to_gamma(colour, 0.3));
        for rock in tile.beside().into_iter().filter(|&beside| !cavern.is_open(beside)) {
            let outward = vec2((rock.x - tile.x) as f32, (rock.z - tile.z) as f32);
            let size = outward.abs() * 1.2 + outward.rot90().abs() * cell;
            add(
                Rect::from_center_size(centre + outward * (cell / 2.0 - 0.6), size),
                INK.lerp_to_gamma(colour, 0.8),
            );
        }
    }
    mesh
}

/// An arrow, and a wedge for what the picture takes in.
fn pilot(pen: &Pen, at: Pos2, now: &Situation<'_>) {
    let (ahead, up) = (now.eye.camera.orientation * Vec3::NEG_Z, now.eye.camera.orientation * Vec3::Y);
    // Straight up or down, the top of the picture still has a bearing.
    let way = if ahead.y.abs() < 0.98 { ahead } else { up * -ahead.y };
    let (way, half) = (vec2(way.x, way.z).normalized(), now.eye.camera.half_extent().x.atan());
    let mut wedge = Mesh::default();
    wedge.colored_vertex(at, TEXT.gamma_multiply(0.45));
    for turn in [-half, 0.0, half] {
        wedge.colored_vertex(at + Vec2::angled(way.angle() + turn) * 30.0, Color32::TRANSPARENT);
    }
    [1, 2].into_iter().for_each(|corner| wedge.add_triangle(0, corner, corner + 1));
    pen.add(wedge);
    let side = way.rot90() * 4.6;
    pen.shape(
        vec![at - way * 4.0 + side, at + way * 7.5, at - way * 4.0 - side],
        TEXT,
        Stroke::new(1.0, INK),
    );
}
