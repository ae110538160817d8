//! The plotting area: where a value lands, and the axes around it.

use crate::canvas::{Anchor, Canvas, Colour, FAINT, INK, LARGE, MARGIN, Pen, SMALL, Spot, WIDTH};
use crate::marks::FEW;
use crate::scale::Scale;
use crate::{Axis, Figure, Mark, Point, Value, bars, font};

const HEIGHT: f64 = 128.0;
const RULE: Colour = [229, 233, 239];
const TICK: f64 = 2.5;
const LINE: f64 = 1.2 * SMALL;
/// The room for a category's name beside the axis.
const NAME: f64 = 84.0;
/// A page is no taller.
const MAX_HEIGHT: f64 = 640.0;

#[derive(Debug)]
pub(crate) struct Frame {
    pub(crate) x: Scale,
    pub(crate) y: Scale,
    /// The top left and the bottom right.
    pub(crate) corners: [Spot; 2],
    /// Whether `x` runs down the side, as it does when its names are too long to stand in a row.
    is_turned: bool,
}

impl Frame {
    /// Lays out the axes below what is on the canvas.
    pub(crate) fn new(figure: &Figure, top: f64) -> Self {
        let (xs, ys) = values(figure);
        let pad = match figure.mark {
            _ if figure.grid.is_some() => [0.0; 2],
            Mark::Scatter if figure.x.categories.is_empty() => [0.1; 2],
            Mark::Curves => [0.01, 0.04],
            _ => [0.04, 0.06],
        };
        let names = &figure.x.categories;
        let mut x =
            if names.is_empty() { Scale::new(&figure.x, &xs, pad[0]) } else { Scale::slots(names.len()) };
        let y_axis = if figure.has_bars() { figure.y.clone().covering(0.0) } else { figure.y.clone() };
        let mut y = Scale::new(&y_axis, &ys, if figure.has_bars() && y_axis.is_log { 0.2 } else { pad[1] });

        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|text| font::width(text, SMALL)).fold(0.0, f64::max)
        };
        let beside =
            |axis: &Axis, height| MARGIN + 1.25 * LARGE * upright(axis, height).len() as f64 + TICK + 4.0;
        let mut left = beside(&figure.y, HEIGHT) + widest(&mut y.ticks.iter().map(|tick| &tick.1));
        let right = WIDTH - MARGIN - 3.0;
        let slot = (right - left) / names.len().max(1) as f64;
        let is_grouped = figure.mark == Mark::Bars && !bars::are_named_by_axis(figure);
        let abreast = if is_grouped { figure.series.len() as f64 } else { 1.0 };
        let is_cut = |name: &String| font::wrap(name, SMALL, slot - 3.0, 2).concat().contains('…');
        let is_turned = !names.is_empty() && (names.iter().any(is_cut) || slot < 4.5 * abreast);

        let mut height = match figure.mark {
            _ if figure.grid.is_some() => right - left,
            Mark::Scatter if names.is_empty() => 1.2 * HEIGHT,
            _ => HEIGHT,
        };
        if is_turned {
            let lines: Vec<_> = names.iter().map(|name| font::wrap(name, SMALL, NAME, 2)).collect();
            let tallest = lines.iter().map(Vec::len).max().unwrap_or(1) as f64 * LINE + 4.0;
            height = (tallest.max(6.0 * abreast + 4.0) * names.len() as f64).clamp(HEIGHT, MAX_HEIGHT);
            left = beside(&figure.x, height) + widest(&mut lines.iter().flatten());
            y.thin(right - left);
        } else if names.is_empty() {
            if figure.mark == Mark::Lines
                && xs.iter().all(|x| x.interval.is_none() && x.middle.is_some_and(is_round))
            {
                x.tick_at(&xs, right - left);
            }
            x.thin(right - left);
        }
        Self { x, y, corners: [[left, top], [right, top + height]], is_turned }
    }

    /// Where a pair of values is, or the nearest place inside the frame.
    pub(crate) fn at(&self, x: f64, y: f64) -> Spot {
        let ([[left, top], [right, bottom]], x, y) = (self.corners, self.x.along(x), self.y.along(y));
        let (across, down) = if self.is_turned { (y, x) } else { (x, 1.0 - y) };
        [left + across * (right - left), top + down * (bottom - top)]
    }

    /// A point's values, if it can be drawn.
    pub(crate) fn shown(&self, point: &Point) -> Option<(f64, f64)> {
        Some((point.x.middle?, point.y.middle?)).filter(|&(x, y)| self.x.shows(x) && self.y.shows(y))
    }

    /// Draws the rules that lie behind the data.
    pub(crate) fn draw_rules(&self, canvas: &mut Canvas, figure: &Figure) {
        let (least, most) = (f64::MIN, f64::MAX);
        let level = self.y.ticks.iter().map(|tick| vec![self.at(least, tick.0), self.at(most, tick.0)]);
        let plumb = self.x.ticks.iter().map(|tick| vec![self.at(tick.0, least), self.at(tick.0, most)]);
        canvas.lines(level.chain(plumb).filter(|_| figure.grid.is_none()).collect(), Pen::solid(RULE, 0.4));
    }

    /// Draws the axes, and makes the canvas tall enough for them.
    pub(crate) fn draw_axes(&self, canvas: &mut Canvas, figure: &Figure) {
        let [[left, top], [right, bottom]] = self.corners;
        let (x, y) = ((&self.x, &figure.x), (&self.y, &figure.y));
        let (below, beside) = if self.is_turned { (y, x) } else { (x, y) };
        let across = |value| left + below.0.along(value) * (right - left);
        let down = |value| {
            let along = beside.0.along(value);
            top + (bottom - top) * if self.is_turned { along } else { 1.0 - along }
        };
        let mut strokes = vec![vec![[left, top], [left, bottom], [right, bottom]]];
        strokes
            .extend(ticks(below.0).map(|(at, long)| vec![[across(at), bottom], [across(at), bottom + long]]));
        strokes.extend(ticks(beside.0).map(|(at, long)| vec![[left - long, down(at)], [left, down(at)]]));
        canvas.lines(strokes, Pen::solid(FAINT, 0.5));

        let slot = (right - left) / below.1.categories.len().max(1) as f64;
        let mut rows = 1;
        for (value, lines) in labels(below, slot - 3.0, 2) {
            rows = rows.max(lines.len());
            for (row, line) in lines.iter().enumerate() {
                let middle = across(value).min(WIDTH - 1.0 - font::width(line, SMALL) / 2.0);
                canvas.text(
                    [middle, bottom + TICK + LINE * (row + 1) as f64],
                    line,
                    SMALL,
                    Anchor::Middle,
                    INK,
                );
            }
        }
        let slot = (bottom - top) / beside.1.categories.len().max(1) as f64;
        let names = labels(beside, NAME, if slot < 2.0 * LINE { 1 } else { 2 });
        for (value, lines) in names.into_iter().step_by((LINE / slot).ceil() as usize) {
            let first = down(value) + 0.36 * SMALL - LINE * (lines.len() as f64 - 1.0) / 2.0;
            for (row, line) in lines.iter().enumerate() {
                canvas.text([left - TICK - 2.0, first + LINE * row as f64], line, SMALL, Anchor::End, INK);
            }
        }

        for (row, line) in upright(beside.1, bottom - top).iter().enumerate() {
            let at = [MARGIN + LARGE * (0.75 + 1.25 * row as f64), (top + bottom) / 2.0];
            canvas.text(at, line, LARGE, Anchor::Upright, INK);
        }
        canvas.height = bottom + TICK + LINE * rows as f64 + 2.0;
        for line in font::wrap(&below.1.title(), LARGE, right - left, 2) {
            canvas.height += 1.25 * LARGE;
            canvas.text([(left + right) / 2.0, canvas.height], &line, LARGE, Anchor::Middle, INK);
        }
        canvas.height += 2.0;
    }
}

/// Whether a value looks chosen, and not measured.
fn is_round(value: f64) -> bool {
    format!("{value:.3e}").parse() == Ok(value)
}

/// What each axis must cover.
fn values(figure: &Figure) -> (Vec<Value>, Vec<Value>) {
    let is_whole = |point: &&Point| point.x.middle.and(point.y.middle).is_some();
    let points = match figure.mark {
        Mark::Stacked => bars::stacked(figure).into_iter().flatten().map(|(_, top)| top).collect(),
        _ => figure.points().copied().collect::<Vec<_>>(),
    };
    // Many bands would leave little room for their lines.
    let is_crowded = figure.mark == Mark::Curves && figure.series.len() > FEW;
    let y = |point: &Point| if is_crowded { point.y.middle.into() } else { point.y };
    (points.iter().map(|point| point.x).collect(), points.iter().filter(is_whole).map(y).collect())
}

fn upright(axis: &Axis, height: f64) -> Vec<String> {
    font::wrap(&axis.title(), LARGE, height + 4.0, 3)
}

/// Each tick and its length.
fn ticks(scale: &Scale) -> impl Iterator<Item = (f64, f64)> {
    scale.ticks.iter().map(|tick| (tick.0, TICK)).chain(scale.minor.iter().map(|&tick| (tick, TICK / 2.0)))
}

fn labels((scale, axis): (&Scale, &Axis), room: f64, most: usize) -> Vec<(f64, Vec<String>)> {
    let numbers = scale.ticks.iter().map(|(value, label)| (*value, vec![label.clone()]));
    let names = axis.categories.iter().enumerate().filter(|_| scale.ticks.is_empty());
    numbers.chain(names.map(|(index, name)| (index as f64, font::wrap(name, SMALL, room, most)))).collect()
}
