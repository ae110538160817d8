//! Lines, markers, intervals and shading.

use crate::canvas::{Canvas, Colour, Pen, Spot, VEIL};
use crate::frame::Frame;
use crate::{Figure, Mark, Point, Series};

pub(crate) const RADIUS: f64 = 2.1;
const CAP: f64 = 1.6;
const SPAN: Colour = [110, 110, 110];
/// From the emptiest square to the fullest. It has no hue to confuse with a series'.
const RAMP: [f64; 2] = [238.0, 30.0];
/// So many curves are told apart by their dashes alone.
pub(crate) const FEW: usize = 3;
/// How many markers a curve has.
const SPARSE: usize = 4;

pub(crate) fn has_markers(mark: Mark, series: usize) -> bool {
    matches!(mark, Mark::Lines | Mark::Scatter) || mark == Mark::Curves && series > FEW
}

pub(crate) fn draw_background(canvas: &mut Canvas, frame: &Frame, figure: &Figure) {
    for &(from, to) in figure.spans.iter().filter(|span| frame.x.shows(span.0) || frame.x.shows(span.1)) {
        let (low, high) = (frame.at(from, f64::MIN), frame.at(to, f64::MAX));
        if high[0] - low[0] < 1.0 {
            canvas.lines(
                vec![vec![low, [low[0], high[1]]]],
                Pen { colour: SPAN, width: 0.6, dash: &[2.0, 1.5] },
            );
        } else {
            canvas.rectangles([(low, high)], SPAN, VEIL);
        }
    }
    let Some(grid) = &figure.grid else { return };
    let level = |count: u64| count.checked_ilog2().map_or(0, |log| log + 1);
    let (top, half) = (grid.squares.iter().map(|square| level(square.1)).max().unwrap_or(0), grid.side / 2.0);
    for shade in 1..=top {
        let squares = grid.squares.iter().filter(|square| level(square.1) == shade);
        let corners =
            squares.map(|&([x, y], _)| (frame.at(x - half, y - half), frame.at(x + half, y + half)));
        let depth = f64::from(shade) / f64::from(top);
        canvas.rectangles(corners, [(RAMP[0] + (RAMP[1] - RAMP[0]) * depth * depth) as u8; 3], 1.0);
    }
}

/// All intervals go under all lines, and those under all markers.
pub(crate) fn draw(canvas: &mut Canvas, frame: &Frame, mark: Mark, all: &[&Series]) {
    for series in all {
        if mark == Mark::Curves {
            let pale = |channel: u8| if all.len() > FEW { 255 - (255 - channel) / 2 } else { channel };
            canvas.areas(bands(frame, series), series.style.colour().map(pale), VEIL);
        } else {
            let bars = series.points.iter().flat_map(|point| whiskers(frame, point)).collect();
            canvas.lines(bars, Pen::solid(series.style.colour(), 0.55));
        }
    }
    for series in all.iter().filter(|_| mark != Mark::Scatter) {
        canvas
            .lines(runs(frame, series).into_iter().filter(|run| run.len() > 1).collect(), series.style.pen());
    }
    for (index, series) in all.iter().enumerate() {
        for run in runs(frame, series) {
            let spots = match mark {
                Mark::Curves if run.len() == 1 => run,
                Mark::Curves if !has_markers(mark, all.len()) => Vec::new(),
                Mark::Curves => sparse(&run, (index as f64 + 0.5) / all.len() as f64),
                _ => run,
            };
            let radius =
                if mark == Mark::Scatter && series.points.len() == 1 { 1.25 * RADIUS } else { RADIUS };
            spots.into_iter().for_each(|spot| series.style.draw_marker(canvas, spot, radius));
        }
    }
}

/// The stretches of a series between its gaps.
fn runs(frame: &Frame, series: &Series) -> Vec<Vec<Spot>> {
    let spots: Vec<_> = series.points.iter().map(|p| frame.shown(p).map(|(x, y)| frame.at(x, y))).collect();
    spots
        .split(Option::is_none)
        .filter(|run| !run.is_empty())
        .map(|run| run.iter().flatten().copied().collect())
        .collect()
}

/// A few points of a curve. Each series has its own phase, so that curves that coincide all show.
fn sparse(run: &[Spot], phase: f64) -> Vec<Spot> {
    (0..SPARSE)
        .map(|index| run[((index as f64 + phase) / SPARSE as f64 * run.len() as f64) as usize])
        .collect()
}

fn bands(frame: &Frame, series: &Series) -> Vec<Vec<Spot>> {
    let ends = |point: &Point| Some((frame.shown(point)?.0, point.y.interval?));
    let ends: Vec<_> = series.points.iter().map(ends).collect();
    let outline = |run: &[Option<(f64, [f64; 2])>]| {
        let edge = |side: usize| run.iter().flatten().map(move |(x, ends)| frame.at(*x, ends[side]));
        edge(0).chain(edge(1).rev()).collect()
    };
    ends.split(Option::is_none).filter(|run| run.len() > 1).map(outline).collect()
}

/// A point's intervals. An end that is off the axis has no cap.
pub(crate) fn whiskers(frame: &Frame, point: &Point) -> Vec<Vec<Spot>> {
    let Some((x, y)) = frame.shown(point) else { return Vec::new() };
    let along_x = point.x.interval.map(|ends| ends.map(|end| (frame.at(end, y), frame.x.shows(end))));
    let along_y = point.y.interval.map(|ends| ends.map(|end| (frame.at(x, end), frame.y.shows(end))));
    let mut lines = Vec::new();
    for ends @ [(from, _), (to, _)] in
        along_x.into_iter().chain(along_y).filter(|ends| ends[0].0 != ends[1].0)
    {
        let [wide, tall] = if from[0] == to[0] { [CAP, 0.0] } else { [0.0, CAP] };
        lines.push(vec![from, to]);
        let capped = ends.into_iter().filter(|end| end.1);
        lines.extend(capped.map(|([x, y], _)| vec![[x - wide, y - tall], [x + wide, y + tall]]));
    }
    lines
}
