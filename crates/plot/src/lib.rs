//! Plots for a paper's column. One [`Figure`] is written as SVG, PDF and CSV, the same bytes every time.
//!
//! ```
//! use beltfire_plot::{Axis, Figure, Mark, Point, Series, Style, Value};
//!
//! let points = vec![Point::new(100.0, Value::within(12.0, 11.0, 13.0)), Point::new(1000.0, 15.0)];
//! let mut figure = Figure::new(Mark::Lines, Axis::new("Players", "").log(true), Axis::new("Error", "m"));
//! figure.series.push(Series::new("server", Style::nth(0), points));
//! assert!(figure.svg().contains("Error (m)"));
//! assert!(figure.pdf().starts_with(b"%PDF"));
//! ```

mod bars;
mod canvas;
mod data;
mod figure;
mod font;
mod frame;
mod labels;
mod layout;
mod legend;
mod marks;
mod pdf;
mod scale;
mod style;
mod svg;

pub use data::{column_name, spreadsheet_text};
pub use figure::{Axis, Figure, Grid, Mark, Point, Series, Value};
pub use style::Style;
