//! Where ships spent their time, seen from above, with the points on top.

use std::collections::BTreeMap;

use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell, PointKind};
use plotters::prelude::*;

use super::chart::{INK, font, svg};
use crate::Results;
use crate::oracle::DENSITY_STEP;
use crate::results::table::is_war;

/// The map has at most this many squares along a side, and this many pixels.
const SQUARES: i64 = 150;
const PIXELS: u32 = 640;
/// Regenerators are left out of a map that is wider than this, in metres.
const REGENERATORS_UP_TO: f64 = 24_000.0;
const SPACE: RGBColor = RGBColor(13, 17, 32);
/// From the emptiest square to the fullest. It has no hue to confuse with a team's.
const RAMP: [[f64; 3]; 3] = [[24.0, 30.0, 50.0], [98.0, 108.0, 134.0], [250.0, 250.0, 245.0]];

pub(super) fn density(results: &Results, belt: &Belt) -> String {
    let reach = results.density.keys().map(|&(x, z)| x.abs().max(z.abs()) + 4).max().unwrap_or(0).max(16);
    let step = (2 * reach + SQUARES - 1) / SQUARES;
    let mut squares = BTreeMap::<_, u64>::new();
    for (&(x, z), count) in &results.density {
        *squares.entry((x.div_euclid(step), z.div_euclid(step))).or_default() += count;
    }
    let fullest = squares.values().copied().max().unwrap_or(1);
    let (side, half) = (step as f64 * DENSITY_STEP / 1e3, (reach + step) as f64 * DENSITY_STEP / 1e3);

    svg((PIXELS + 60, PIXELS + 50), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(6)
            .margin_right(6)
            .x_label_area_size(44)
            .y_label_area_size(54)
            .build_cartesian_2d(-half..half, -half..half)?;
        let label = |value: &f64| (value + 0.0).to_string();
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh()
            .axis_style(INK.mix(0.4))
            .label_style(font())
            .x_label_formatter(&label)
            .y_label_formatter(&label);
        mesh.x_desc("x (km)").y_desc("z (km)").draw()?;
        chart.draw_series([Rectangle::new([(-half, -half), (half, half)], SPACE.filled())])?;
        chart.draw_series(squares.iter().map(|(&(x, z), &count)| {
            let corners = [0, 1].map(|far| ((x + far) as f64 * side, (z + far) as f64 * side));
            Rectangle::new(
                corners,
                shade(f64::from(count.ilog2() + 1) / f64::from(fullest.ilog2() + 1)).filled(),
            )
        }))?;

        let pixels_per_metre = f64::from(PIXELS) / (2e3 * half);
        for point in Cell::near(Position::ORIGIN, (half * 1e3) as f32).flat_map(|cell| belt.points_in(cell)) {
            let [x, _, z] = belt.position_of(point).metres().map(|metres| metres / 1e3);
            let radius = (f64::from(point.kind().radius()) * pixels_per_metre) as i32;
            match point.kind() {
                _ if x.abs().max(z.abs()) > half || !is_war(results) => {}
                PointKind::Upgrade => {
                    let [red, green, blue] =
                        results.owners.get(&point).map_or([255; 3], |team| team.colour());
                    chart.draw_series([Circle::new(
                        (x, z),
                        radius.max(4) + 3,
                        RGBColor(red, green, blue).stroke_width(2),
                    )])?;
                }
                _ if 2e3 * half <= REGENERATORS_UP_TO => {
                    chart.draw_series([Cross::new(
                        (x, z),
                        radius.clamp(2, 4),
                        RGBColor(70, 210, 140).stroke_width(1),
                    )])?;
                }
                _ => {}
            }
        }
        Ok(())
    })
}

/// The colour for a share from 0 to 1.
fn shade(share: f64) -> RGBColor {
    let (from, to, along) =
        if share < 0.6 { (RAMP[0], RAMP[1], share / 0.6) } else { (RAMP[1], RAMP[2], (share - 0.6) / 0.4) };
    let [red, green, blue] =
        [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * along) as u8);
    RGBColor(red, green, blue)
}
