//! Where ships spent their time, seen from above, with the points on top.

use std::collections::BTreeMap;

use beltfire_plot::{Axis, Figure, Grid, Mark, Point, Series, Style};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Cell, PointKind};

use super::team_style;
use crate::Results;
use crate::oracle::DENSITY_STEP;
use crate::report::page::Plot;
use crate::results::table::is_war;

/// The map has at most this many squares along a side.
const SQUARES: i64 = 120;
/// Regenerators are left out of a map that is wider than this, in kilometres.
const REGENERATORS_UP_TO: f64 = 12.0;

pub(super) fn density(results: &Results, belt: &Belt) -> Plot {
    let reach = results.density.keys().map(|&(x, z)| x.abs().max(z.abs()) + 4).max().unwrap_or(0).max(16);
    let step = (2 * reach + SQUARES - 1) / SQUARES;
    let mut squares = BTreeMap::<_, u64>::new();
    for (&(x, z), count) in &results.density {
        *squares.entry([x, z].map(|index| index.div_euclid(step))).or_default() += count;
    }
    let (side, half) = (step as f64 * DENSITY_STEP / 1e3, (reach + step) as f64 * DENSITY_STEP / 1e3);
    let axis = |name| Axis::new(name, "km").covering(-half).covering(half);
    let mut figure = Figure::new(Mark::Scatter, axis("x"), axis("z"));
    let squares = squares.into_iter().map(|(at, count)| (at.map(|index| (index as f64 + 0.5) * side), count));
    figure.grid = Some(Grid::new("sightings", side, squares.collect()));
    figure.title = "Where ships spent their time".to_owned();
    figure.caption = "Darker is more crowded, on a logarithmic scale.".to_owned();

    let mut kinds = BTreeMap::<String, Series>::new();
    for point in Cell::near(Position::ORIGIN, (half * 1e3) as f32).flat_map(|cell| belt.points_in(cell)) {
        let [x, _, z] = belt.position_of(point).metres().map(|metres| metres / 1e3);
        let (name, style) = match (point.kind(), results.owners.get(&point)) {
            _ if x.abs().max(z.abs()) > half || !is_war(results) => continue,
            (PointKind::Upgrade, Some(&team)) => (format!("{}'s point", team.name()), team_style(team)),
            (PointKind::Upgrade, None) => ("free point".to_owned(), Style::nth(4).variant(1)),
            _ if 2.0 * half <= REGENERATORS_UP_TO => ("regenerator".to_owned(), Style::nth(2).variant(8)),
            _ => continue,
        };
        let series = kinds.entry(name).or_insert_with_key(|name| Series::new(name, style, Vec::new()));
        series.points.push(Point::new(x, z));
    }
    figure.series = kinds.into_values().collect();
    Plot::new("map", figure)
}
