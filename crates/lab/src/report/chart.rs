//! Plots over time, as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub(super) const PALETTE: [[u8; 3]; 4] = [[0, 114, 178], [230, 159, 0], [0, 158, 115], [204, 121, 167]];
pub(super) const INK: RGBColor = RGBColor(84, 94, 110);
const RULE: RGBColor = RGBColor(229, 233, 239);
/// Longer runs are averaged down to this many points.
const MAX_POINTS: usize = 600;

pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) struct Line {
    pub(super) name: &'static str,
    pub(super) colour: [u8; 3],
    /// Seconds and values. A line breaks where it has no value.
    pub(super) points: Vec<(f64, Option<f64>)>,
}

/// What the vertical axis must show, besides the lines.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    FromZero,
    /// From at most 95% up to 100%.
    Percent,
    /// Whole numbers, around zero.
    Count,
}

pub(super) fn svg(
    size: (u32, u32),
    draw: impl FnOnce(&DrawingArea<SVGBackend<'_>, Shift>) -> Drawn,
) -> String {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area()).expect("the drawing goes to memory");
    svg
}

pub(super) fn font() -> TextStyle<'static> {
    ("sans-serif", 15).into_font().color(&INK)
}

/// Draws lines over `seconds`, with the spans of `faults` shaded.
pub(super) fn lines(lines: &[Line], unit: &str, axis: Axis, seconds: f64, faults: &[(f64, f64)]) -> String {
    let values = || lines.iter().flat_map(|line| &line.points).filter_map(|point| point.1);
    let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
    let range = match axis {
        Axis::FromZero => 0.0..(most * 1.1).max(1.0),
        Axis::Percent => (least - 0.1 * (100.0 - least)).clamp(0.0, 95.0)..100.2,
        Axis::Count => (least * 1.1).min(0.0)..(most * 1.1).max(5.0),
    };
    svg((520, 270), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(8)
            .margin_right(14)
            .x_label_area_size(42)
            .y_label_area_size(58)
            .build_cartesian_2d(0.0..seconds, range.clone())?;
        let label = |value: &f64| ((value * 1e3).round() / 1e3 + 0.0).to_string();
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(RULE)
            .axis_style(INK.mix(0.4))
            .label_style(font())
            .x_labels(8)
            .y_labels(6)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_desc("seconds after the warm-up")
            .y_desc(unit)
            .draw()?;
        chart.draw_series(faults.iter().map(|&(from, to)| {
            let corners = [(from, range.start), (to.max(from + seconds / 200.0).min(seconds), range.end)];
            Rectangle::new(corners, RGBColor(213, 94, 0).mix(0.16).filled())
        }))?;
        for line in lines {
            let [red, green, blue] = line.colour;
            let (style, points) = (RGBColor(red, green, blue).stroke_width(2), averaged(&line.points));
            for run in points.split(|point| point.1.is_none()) {
                let series = LineSeries::new(run.iter().filter_map(|&(x, y)| Some((x, y?))), style.filled());
                chart.draw_series(series.point_size(if run.len() == 1 { 3 } else { 0 }))?;
            }
        }
        Ok(())
    })
}

fn averaged(points: &[(f64, Option<f64>)]) -> Vec<(f64, Option<f64>)> {
    let mean = |chunk: &[(f64, Option<f64>)]| {
        let (sum, count) = chunk
            .iter()
            .filter_map(|point| point.1)
            .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
        (chunk[chunk.len() / 2].0, (count > 0.0).then_some(sum / count))
    };
    points.chunks(points.len().div_ceil(MAX_POINTS).max(1)).map(mean).collect()
}
