//! Tables and sentences for a terminal.

use beltfire_assembly::keys::printable;
use unicode_width::UnicodeWidthStr;

use crate::report::page::{Cell, Table};

const WIDTH: usize = 100;

/// A table in columns. Those whose heading `has_interval` holds of show their intervals.
pub(super) fn table(table: &Table, has_interval: impl Fn(&str) -> bool) -> String {
    let text = |(cell, head): (&Cell, &Cell)| match cell.small.split_once(" to ") {
        Some((low, high)) if has_interval(&head.text) => format!("{} [{low}, {high}]", cell.text),
        _ => format!("{}{}", cell.text, if cell.is_bad { "!" } else { "" }),
    };
    let mut rows: Vec<Vec<_>> =
        vec![table.head.iter().map(|head| head.text.replace(" per player", "")).collect()];
    rows.push(table.head.iter().map(|head| head.small.clone()).collect());
    rows.extend(table.rows.iter().map(|row| row.iter().zip(&table.head).map(text).collect()));
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table.head.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
            let gap = " ".repeat(width - text.width());
            if column < table.names { format!("{text}{gap}  ") } else { format!("{gap}{text}  ") }
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Text broken between words, its later lines indented.
pub(super) fn paragraph(text: &str) -> String {
    let (mut all, mut used) = (String::new(), 0);
    for word in printable(text).split_whitespace() {
        let gap = if used == 0 {
            ""
        } else if used + 1 + word.width() > WIDTH {
            "\n  "
        } else {
            " "
        };
        used = word.width() + if gap.len() > 1 { 2 } else { used + gap.len() };
        all.extend([gap, word]);
    }
    all + "\n"
}
