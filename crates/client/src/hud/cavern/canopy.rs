//! The cockpit's frame. It is fixed to the ship, so it trails a quick turn of the view, and it catches the light of
//! the tunnel and of the guns.

use egui::{Color32, Mesh, Pos2, Vec2, vec2};
use glam::Vec3;

use super::gauges;
use crate::hud::pen::{BOLTS, FOE, Pen};
use crate::situation::Situation;

const METAL: Color32 = Color32::from_rgb(38, 45, 58);
const SHADOW: Color32 = Color32::from_rgb(5, 7, 12);
/// The most points by which the frame trails the view.
const SWAY: f32 = 22.0;
/// The right half of each part. A corner is a share of half the page's width from its middle, and points from its foot or its top.
const DASH: [(f32, f32); 7] =
    [(0.0, 46.0), (0.2, 46.0), (0.26, 30.0), (0.4, 36.0), (0.52, 112.0), (0.6, 130.0), (1.1, 152.0)];
const BROW: [(f32, f32); 5] = [(0.0, 12.0), (0.45, 12.0), (0.56, 24.0), (0.7, 30.0), (1.1, 128.0)];

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, tint: Color32) {
    let (page, to_view) = (pen.page, now.eye.camera.orientation.inverse());
    let (nose, drift) = (to_view * now.view.own.body.forward(), to_view * now.view.own.body.velocity);
    let lag: Vec3 = (nose * 1.6 - drift * 0.25 / now.rules.cruise_speed).clamp(Vec3::NEG_ONE, Vec3::ONE);
    let shift = vec2(lag.x, -0.5 * lag.y) * SWAY;
    let hurt = now.news.hurt.and_then(|at| now.fading(at, 0.5)).unwrap_or(0.0);
    let flash = (1.0 - 4.0 * gauges::charges(now)[0]).max(0.0);
    let light = tint.lerp_to_gamma(BOLTS[0], flash).lerp_to_gamma(FOE, hurt);
    for side in [-1.0, 1.0] {
        let x = |share: f32| page.center().x + side * share * page.width() / 2.0;
        let low = |(share, up): (f32, f32)| Pos2::new(x(share), page.bottom() - up) + shift;
        let high = |(share, down): (f32, f32)| Pos2::new(x(share), page.top() + down) + shift;
        let pillar = [
            low((0.6, 110.0)),
            low((0.8, 0.52 * page.height())),
            high((0.8, 0.3 * page.height())),
            high((0.67, 16.0)),
        ];
        beam(pen, &pillar, vec2(24.0 * side, 0.0), light);
        beam(pen, &BROW.map(high), Vec2::Y * -150.0, light);
        beam(pen, &DASH.map(low), Vec2::Y * 180.0, light);
        for lamp in [0.03, 0.075, 0.12] {
            pen.line_segment(
                [low((lamp, 27.0)), low((lamp + 0.03, 27.0))],
                (3.0, light.gamma_multiply(0.75)),
            );
        }
    }
}

/// A part that runs along an edge, and reaches so far away from the glass: a lit bevel, a seam, and then shadow.
fn beam(pen: &Pen, edge: &[Pos2], depth: Vec2, light: Color32) {
    let (mut mesh, away) = (Mesh::default(), depth.normalized());
    let (bevel, face) = (METAL.lerp_to_gamma(light, 0.3), METAL.lerp_to_gamma(light, 0.06));
    let bands = [
        (Vec2::ZERO, bevel),
        (away * 7.0, METAL),
        (away * 8.0, SHADOW),
        (away * 10.0, face),
        (away * depth.length().min(64.0), SHADOW.lerp_to_gamma(face, 0.25)),
        (depth, SHADOW),
    ];
    let count = bands.len() as u32;
    for (corner, &at) in (0u32..).zip(edge) {
        bands.iter().for_each(|&(offset, colour)| mesh.colored_vertex(at + offset, colour));
        for here in (corner * count + 1..(corner + 1) * count).filter(|_| corner > 0) {
            mesh.add_triangle(here, here - 1, here - count);
            mesh.add_triangle(here - 1, here - count, here - count - 1);
        }
    }
    pen.add(mesh);
    // A mesh has jagged edges, and a line does not.
    pen.line(edge.to_vec(), (1.5, METAL.lerp_to_gamma(light, 0.6)));
    pen.line(edge.iter().map(|&at| at + depth).collect(), (1.5, SHADOW));
}
