//! Grouped and stacked bars.

use std::collections::BTreeMap;

use crate::canvas::{Canvas, INK, Pen};
use crate::frame::Frame;
use crate::marks::whiskers;
use crate::{Figure, Mark, Point, Value};

/// The share of a category's slot that its bars fill.
const FILL: f64 = 0.8;
/// A part of a stack that is under this share of the axis would be hidden by its interval.
const THIN: f64 = 0.08;

/// Whether each series is one bar under its own name, so that it needs neither a legend nor a place in a group.
pub(crate) fn are_named_by_axis(figure: &Figure) -> bool {
    let name = |point: &Point| figure.x.categories.get(point.x.middle? as usize);
    figure.mark == Mark::Bars
        && figure
            .series
            .iter()
            .all(|series| series.points.iter().all(|point| name(point) == Some(&series.name)))
}

/// For each series, where each of its bars starts and ends.
pub(crate) fn stacked(figure: &Figure) -> Vec<Vec<(f64, Point)>> {
    let mut heights = BTreeMap::<u64, f64>::new();
    let mut raise = |point: &Point| {
        let height = heights.entry(point.x.middle?.to_bits()).or_default();
        let base = *height;
        *height += point.y.middle?;
        let y =
            point.y.interval.map_or((*height).into(), |[a, b]| Value::within(*height, base + a, base + b));
        Some((base, Point { y, ..*point }))
    };
    figure.series.iter().map(|series| series.points.iter().filter_map(&mut raise).collect()).collect()
}

pub(crate) fn draw(canvas: &mut Canvas, frame: &Frame, figure: &Figure) {
    let is_grouped = figure.mark == Mark::Bars && !are_named_by_axis(figure);
    let bars = match figure.mark {
        Mark::Stacked => stacked(figure),
        _ => figure
            .series
            .iter()
            .map(|series| series.points.iter().map(|&point| (0.0, point)).collect())
            .collect(),
    };
    let (count, mut intervals) = (figure.series.len() as f64, Vec::new());
    let width = if is_grouped && count > 1.0 { FILL / count } else { 0.75 * FILL };
    for (index, (series, bars)) in figure.series.iter().zip(bars).enumerate() {
        let place = index as f64 - (count - 1.0) / 2.0;
        for (base, point) in bars {
            let Some((x, y)) = frame.shown(&point) else { continue };
            let (x, half) = (if is_grouped { x + place * width } else { x }, 0.46 * width);
            series.style.draw_bar(canvas, frame.at(x - half, base), frame.at(x + half, y));
            // The intervals of a stack stand side by side, since they may overlap.
            let x = if figure.mark == Mark::Stacked { x + place * 0.5 * width / count } else { x };
            if figure.mark != Mark::Stacked || frame.y.along(y) - frame.y.along(base) >= THIN {
                intervals.extend(whiskers(frame, &Point { x: x.into(), ..point }));
            }
        }
    }
    canvas.lines(intervals, Pen::solid(INK, 0.55));
}
