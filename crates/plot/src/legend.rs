//! The legend, in columns above the plot.

use crate::canvas::{Anchor, Canvas, FAINT, INK, MARGIN, SMALL, WIDTH};
use crate::marks::RADIUS;
use crate::{Mark, Series, font};

const MAX_ENTRIES: usize = 64;
const ROW: f64 = 9.5;
const GAP: f64 = 7.0;
const ROOM: f64 = WIDTH - 2.0 * MARGIN;

pub(crate) fn draw(canvas: &mut Canvas, mark: Mark, all: &[&Series]) {
    let listed = &all[..all.len().min(MAX_ENTRIES)];
    let key = if matches!(mark, Mark::Lines | Mark::Curves) { 19.0 } else { 9.0 };
    let names: Vec<_> =
        listed.iter().map(|series| font::fit(&series.name, SMALL, ROOM - key - 3.0)).collect();
    let widths: Vec<_> = names.iter().map(|name| key + 3.0 + font::width(name, SMALL) + GAP).collect();
    let columns = |count: usize| -> Vec<f64> {
        (0..count)
            .map(|column| widths.iter().skip(column).step_by(count).fold(0.0, |a, &b| b.max(a)))
            .collect()
    };
    // The fewest rows that fit, filled evenly.
    let mut choices = (1..=names.len()).map(|rows| columns(names.len().div_ceil(rows)));
    let columns =
        choices.find(|columns| columns.iter().sum::<f64>() - GAP <= ROOM).unwrap_or(vec![ROOM + GAP]);
    let start = WIDTH - MARGIN - (columns.iter().sum::<f64>() - GAP);
    let start = start.min((start + MARGIN) / 2.0 + 12.0).max(MARGIN);

    for (index, (series, name)) in listed.iter().zip(&names).enumerate() {
        let x = start + columns[..index % columns.len()].iter().sum::<f64>();
        let y = canvas.height + ROW * ((index / columns.len()) as f64 + 0.5);
        match mark {
            Mark::Bars | Mark::Stacked => series.style.draw_bar(canvas, [x, y - 3.2], [x + key, y + 3.2]),
            Mark::Scatter => {}
            Mark::Lines | Mark::Curves => canvas.lines(vec![vec![[x, y], [x + key, y]]], series.style.pen()),
        }
        if crate::marks::has_markers(mark, all.len()) {
            series.style.draw_marker(canvas, [x + key / 2.0, y], RADIUS);
        }
        canvas.text([x + key + 3.0, y + 0.36 * SMALL], name, SMALL, Anchor::Start, INK);
    }
    canvas.height += ROW * names.len().div_ceil(columns.len()) as f64 + 1.0;
    if all.len() > listed.len() {
        canvas.paragraph(&format!("and {} more, named in the CSV", all.len() - listed.len()), SMALL, FAINT);
    }
}
