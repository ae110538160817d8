//! A figure from top to bottom: title, legend, plot, and what must be said about it. Each part has a strip of its
//! own, so none covers another.

use std::borrow::Cow;

use crate::canvas::{Canvas, FAINT, INK, MARGIN};
use crate::frame::Frame;
use crate::{Figure, Mark, Series, bars, labels, legend, marks};

const TITLE: f64 = 9.0;
const NOTE: f64 = 6.5;

pub(crate) fn draw(figure: &Figure, is_titled: bool) -> Canvas {
    let figure = &*dodged(figure);
    let mut canvas = Canvas { height: MARGIN, ..Canvas::default() };
    if is_titled && !figure.title.is_empty() {
        canvas.paragraph(&figure.title, TITLE, INK);
        canvas.height += 3.0;
    }
    // The scales do not depend on where the frame is.
    let trial = Frame::new(figure, 0.0);
    let is_drawn = |series: &&Series| series.points.iter().any(|point| trial.shown(point).is_some());
    let drawn: Vec<_> = figure.series.iter().filter(is_drawn).collect();
    let is_labelled = figure.mark == Mark::Scatter
        && figure.grid.is_none()
        && drawn.iter().all(|series| series.points.len() == 1)
        && labels::place(&trial, &drawn).is_some();
    if !is_labelled && (figure.series.len() > 1 || figure.grid.is_some()) && !bars::are_named_by_axis(figure)
    {
        legend::draw(&mut canvas, figure.mark, &drawn);
    }

    let frame = Frame::new(figure, canvas.height + 4.0);
    frame.draw_rules(&mut canvas, figure);
    marks::draw_background(&mut canvas, &frame, figure);
    if figure.has_bars() {
        bars::draw(&mut canvas, &frame, figure);
    }
    frame.draw_axes(&mut canvas, figure);
    if !figure.has_bars() {
        marks::draw(&mut canvas, &frame, figure.mark, &drawn);
    }
    if is_labelled {
        labels::place(&trial, &drawn)
            .iter()
            .flatten()
            .for_each(|label| label.draw(&mut canvas, frame.corners[0][1]));
    }

    let caption = Some(figure.caption.clone()).filter(|caption| is_titled && !caption.is_empty());
    for note in omissions(figure, &frame).into_iter().chain(caption) {
        canvas.height += 2.0;
        canvas.paragraph(&note, NOTE, FAINT);
    }
    canvas.height = (canvas.height + MARGIN).ceil();
    canvas
}

/// Markers of one category stand side by side, so that each interval can be seen.
fn dodged(figure: &Figure) -> Cow<'_, Figure> {
    let mut figure = Cow::Borrowed(figure);
    if !figure.has_bars() && !figure.x.categories.is_empty() {
        let count = figure.series.len() as f64;
        let step = if figure.mark == Mark::Lines { 0.06 } else { 0.12_f64 }.min(0.7 / count);
        for (index, series) in figure.to_mut().series.iter_mut().enumerate() {
            let shift = step * (index as f64 - (count - 1.0) / 2.0);
            series.points.iter_mut().for_each(|point| point.x = point.x.middle.map(|x| x + shift).into());
        }
    }
    figure
}

/// What a reader would look for and not find.
fn omissions(figure: &Figure, frame: &Frame) -> Vec<String> {
    if figure.is_empty() {
        return vec!["Nothing was measured.".to_owned()];
    }
    let note = |start: &str, applies: &dyn Fn(&Series) -> bool| {
        let names: Vec<_> = figure.series.iter().filter(|s| applies(s)).map(|s| s.name.as_str()).collect();
        let list = if figure.series.len() > 1 { format!(": {}", names.join("; ")) } else { String::new() };
        (!names.is_empty()).then(|| format!("{start}{list}."))
    };
    let measured =
        |series: &Series| series.points.iter().filter(|p| p.x.middle.and(p.y.middle).is_some()).count();
    let shown = |series: &Series| series.points.iter().filter_map(|point| frame.shown(point)).count();
    let is_log = (frame.x.is_log || frame.y.is_log) && figure.mark != Mark::Stacked;
    let zeros =
        note("The logarithmic axis leaves out zeros", &|series| is_log && shown(series) < measured(series));
    let nulls = note("Not measured", &|series| measured(series) == 0 && figure.grid.is_none());
    zeros.into_iter().chain(nulls).collect()
}
