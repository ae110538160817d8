//! Numbers as people write them: with either decimal mark, grouped digits, or a word for "missing".

use super::{TextError, excerpt};

const MISSING: [&str; 13] = ["", "-", "–", "—", "?", "*", "nan", "na", "n/a", "#n/a", "null", "none", "inf"];

pub(crate) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn is_grouping(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\'' | '’')
}

/// Whether a cell is a number under either decimal mark.
pub(crate) fn is_number(cell: &str) -> bool {
    DecimalMark::Point.read(cell).is_some() || DecimalMark::Comma.read(cell).is_some()
}

/// What sets a number's decimals apart. The other mark may group its digits, as spaces and apostrophes may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl DecimalMark {
    /// The mark of a file with these lines and cells. One cell that reads only one way settles it for all.
    pub fn of<'a>(
        cells: impl Iterator<Item = (usize, &'a str)>,
        delimiter: Option<char>,
    ) -> Result<Self, TextError> {
        let ambiguous = |(line, cell)| TextError::AmbiguousNumber { line, cell: excerpt(cell) };
        let (mut settled, mut doubt) = (None, None);
        for (line, cell) in cells.filter(|(_, cell)| cell.contains(['.', ','])) {
            let mark = match (Self::Point.read(cell), Self::Comma.read(cell)) {
                (Some(_), None) => Self::Point,
                (None, Some(_)) => Self::Comma,
                // `1.234` is a decimal, except where semicolons hint at a locale that groups with points.
                (Some(_), Some(_)) if cell.contains(',') || delimiter == Some(';') => {
                    doubt.get_or_insert((line, cell));
                    continue;
                }
                _ => continue,
            };
            if *settled.get_or_insert(mark) != mark {
                return Err(ambiguous((line, cell)));
            }
        }
        match (settled, doubt) {
            (None, Some(doubt)) => Err(ambiguous(doubt)),
            _ => Ok(settled.unwrap_or(Self::Point)),
        }
    }

    /// A cell's number, which is finite.
    pub fn read(self, cell: &str) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        if let Ok(value) = cell.parse::<f64>()
            && (self == Self::Point || !cell.contains(other))
        {
            return value.is_finite().then_some(value);
        }
        let unsigned = cell.strip_prefix(['-', '−', '+']).unwrap_or(cell);
        let sign = if cell.starts_with(['-', '−']) { "-" } else { "" };
        let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
        let groups: Vec<&str> = whole.split(|c| c == other || is_grouping(c)).collect();
        if let [first, rest @ ..] = &groups[..]
            && !rest.is_empty()
            && (!(1..=3).contains(&first.len())
                || first.starts_with('0')
                || rest.iter().any(|group| group.len() != 3))
        {
            return None;
        }
        format!("{sign}{}.{fraction}", groups.concat()).parse().ok().filter(|value: &f64| value.is_finite())
    }
}
