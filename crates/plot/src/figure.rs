//! What a figure shows, apart from how it is drawn.

use crate::{Style, data, layout, pdf, svg};

/// Numbers beyond this count as missing, so that no sum or difference of two overflows.
const HUGE: f64 = 1e100;

/// A plot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// What it is of.
    pub title: String,
    /// How to read it, such as what the intervals are.
    pub caption: String,
    /// How the series are drawn.
    pub mark: Mark,
    /// What is varied.
    pub x: Axis,
    /// What is measured.
    pub y: Axis,
    /// The data.
    pub series: Vec<Series>,
    /// Stretches of `x` to shade. One of no length is a line.
    pub spans: Vec<(f64, f64)>,
    /// Squares to shade behind the series, which makes the plot square.
    pub grid: Option<Grid>,
}

/// How series are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Joined markers, with intervals as bars.
    Lines,
    /// Lines of many points, such as time series and distributions, with intervals as bands.
    Curves,
    /// Markers with intervals both ways. A series of one point is labelled where it is.
    Scatter,
    /// Bars side by side, a group for each category of `x`.
    Bars,
    /// Bars end to end. An interval is that of the bar's own length, drawn at its end unless the bar is thin.
    Stacked,
}

/// One of a figure's axes.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(crate) label: String,
    pub(crate) unit: String,
    pub(crate) is_log: bool,
    pub(crate) categories: Vec<String>,
    pub(crate) covers: Vec<f64>,
    pub(crate) ceiling: f64,
}

impl Axis {
    /// A linear axis that covers the data. A count has an empty unit.
    pub fn new(label: &str, unit: &str) -> Self {
        let (label, unit) = (label.to_owned(), unit.to_owned());
        Self { label, unit, is_log: false, categories: Vec::new(), covers: Vec::new(), ceiling: f64::MAX }
    }

    /// An `x` axis of names. A point's `x` is the index of its name.
    pub fn categories(label: &str, categories: Vec<String>) -> Self {
        Self { categories, ..Self::new(label, "") }
    }

    /// Logarithmic, or not. Values of zero or less are then left out, and the figure says so.
    pub fn log(self, is_log: bool) -> Self {
        Self { is_log, ..self }
    }

    /// Also covers this value, if it can.
    pub fn covering(mut self, value: f64) -> Self {
        self.covers.push(value);
        self
    }

    /// Has no tick above this value, such as 100%, unless the data go there.
    pub fn at_most(self, ceiling: f64) -> Self {
        Self { ceiling, ..self }
    }

    pub(crate) fn title(&self) -> String {
        if self.unit.is_empty() { self.label.clone() } else { format!("{} ({})", self.label, self.unit) }
    }
}

/// Points that belong together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series {
    /// For the legend.
    pub name: String,
    /// How it is told from others.
    pub style: Style,
    /// In the order in which a line joins them.
    pub points: Vec<Point>,
}

impl Series {
    /// A series.
    pub fn new(name: &str, style: Style, points: Vec<Point>) -> Self {
        Self { name: name.to_owned(), style, points }
    }
}

/// A point. A line breaks at one that lacks a value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Point {
    /// Along the first axis.
    pub x: Value,
    /// Along the second.
    pub y: Value,
    /// How many measurements it stands for. Only the CSV has this.
    pub count: Option<usize>,
}

impl Point {
    /// A point.
    pub fn new(x: impl Into<Value>, y: impl Into<Value>) -> Self {
        Self { x: x.into(), y: y.into(), count: None }
    }

    /// The same, standing for `count` measurements.
    pub fn of(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }
}

/// A number that may be missing, and may have an interval.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub(crate) middle: Option<f64>,
    pub(crate) interval: Option<[f64; 2]>,
}

impl Value {
    /// A number in an interval.
    pub fn within(middle: f64, low: f64, high: f64) -> Self {
        let middle = Self::from(middle).middle;
        let is_sound = middle.is_some() && low.abs() < HUGE && high.abs() < HUGE && low <= high;
        Self { middle, interval: is_sound.then_some([low, high]) }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self { middle: (number.abs() < HUGE).then_some(number), interval: None }
    }
}

impl From<Option<f64>> for Value {
    fn from(number: Option<f64>) -> Self {
        number.map(Self::from).unwrap_or_default()
    }
}

/// Counts in squares, shaded on a logarithmic scale.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) name: String,
    pub(crate) side: f64,
    pub(crate) squares: Vec<([f64; 2], u64)>,
}

impl Grid {
    /// Squares of one size, each given by its middle, that count `name`.
    pub fn new(name: &str, side: f64, squares: Vec<([f64; 2], u64)>) -> Self {
        Self { name: name.to_owned(), side, squares }
    }
}

impl Figure {
    /// A figure with no data yet.
    pub fn new(mark: Mark, x: Axis, y: Axis) -> Self {
        let (title, caption) = Default::default();
        Self { title, caption, mark, x, y, series: Vec::new(), spans: Vec::new(), grid: None }
    }

    /// Whether there is no point to draw.
    pub fn is_empty(&self) -> bool {
        self.grid.is_none() && !self.points().any(|point| point.x.middle.and(point.y.middle).is_some())
    }

    /// An SVG that stands alone, with the title and the caption.
    pub fn svg(&self) -> String {
        svg::write(&layout::draw(self, true), &self.title)
    }

    /// An SVG without them, for a page that has its own.
    pub fn bare_svg(&self) -> String {
        svg::write(&layout::draw(self, false), &self.title)
    }

    /// A PDF 3.5 inches wide, with its font embedded. A paper has its own captions, so the title and the caption
    /// are only in the document's properties.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::write(&layout::draw(self, false), &self.title, &self.caption)
    }

    /// The data, a row for each point, in the units of the axes.
    pub fn csv(&self) -> String {
        data::csv(self)
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    pub(crate) fn has_bars(&self) -> bool {
        matches!(self.mark, Mark::Bars | Mark::Stacked)
    }
}
