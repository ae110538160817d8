//! A figure's data as CSV.

use crate::{Axis, Figure, Point, Value};

/// What pandas and R both read as missing.
const MISSING: &str = "NA";

/// A header that pandas and R take unchanged: `Upload (kbit/s)` becomes `upload_kbit_s`.
pub fn column_name(text: &str) -> String {
    let text = text.to_lowercase().replace('%', " percent ").replace('+', " plus ");
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("_");
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("x{name}") }
}

/// Text for a cell, on one line, that a spreadsheet does not run as a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}

pub(crate) fn csv(figure: &Figure) -> String {
    let has = |what: fn(&Point) -> bool| figure.points().any(what);
    let intervals = [has(|point| point.x.interval.is_some()), has(|point| point.y.interval.is_some())];
    let (has_counts, axes) = (has(|point| point.count.is_some()), [&figure.x, &figure.y]);

    let mut header = vec!["series".to_owned()];
    for (axis, has_interval) in axes.into_iter().zip(intervals) {
        let mut name = if axis.label.is_empty() { "category".to_owned() } else { column_name(&axis.title()) };
        while header.contains(&name) || name == "n" {
            name += "_2";
        }
        let ends = ["", "_low", "_high"].into_iter().take(if has_interval { 3 } else { 1 });
        header.extend(ends.map(|end| format!("{name}{end}")));
    }
    header.extend((has_counts || figure.grid.is_some()).then(|| "n".to_owned()));

    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut write =
        |row: &[String]| writer.write_record(row).expect("rows are equally long, and go to memory");
    write(&header);
    let squares = figure.grid.iter().flat_map(|grid| {
        grid.squares.iter().map(|&([x, y], count)| (&grid.name, Point::new(x, y).of(count as usize)))
    });
    let points =
        figure.series.iter().flat_map(|series| series.points.iter().map(|&point| (&series.name, point)));
    for (name, point) in points.chain(squares) {
        let mut row = vec![spreadsheet_text(name)];
        row.extend(cells(axes[0], point.x, intervals[0]).chain(cells(axes[1], point.y, intervals[1])));
        row.extend((row.len() < header.len()).then(|| number(point.count.map(|count| count as f64))));
        write(&row);
    }
    String::from_utf8_lossy(&writer.into_inner().expect("the rows go to memory")).into_owned()
}

fn cells(axis: &Axis, value: Value, has_interval: bool) -> impl Iterator<Item = String> {
    let category = value.middle.and_then(|index| axis.categories.get(index as usize));
    let ends = [0, 1].map(|end| number(value.interval.map(|ends| ends[end])));
    let middle = category.map_or_else(|| number(value.middle), |name| spreadsheet_text(name));
    [middle].into_iter().chain(ends.into_iter().filter(move |_| has_interval))
}

/// To nine digits, which hides the noise of a change of unit.
fn number(value: Option<f64>) -> String {
    let rounded = value.and_then(|value| format!("{value:.8e}").parse::<f64>().ok());
    rounded.map_or(MISSING.to_owned(), |value| (value + 0.0).to_string())
}
