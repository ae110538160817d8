//! Numbers with units. A number that needs a unit is never taken without one, except for zero.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde_json::Value;

use super::Form;

/// A whole number in a range.
pub fn whole<V: FromStr + Copy + PartialOrd + Display + Into<u64> + 'static>(
    range: RangeInclusive<V>,
) -> Form<V> {
    let read = move |text: &str| {
        let digits = text.replace('_', "");
        digits.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            let kind = if is_whole { "" } else { "a whole number " };
            format!("it must be {kind}from {} to {}", range.start(), range.end())
        })
    };
    Form::new(|&value: &V| value.into(), read)
}

/// `true` or `false`.
pub fn flag() -> Form<bool> {
    Form::new(|&value: &bool| value, |text| text.parse().map_err(|_| "use true or false".to_owned()))
}

/// A span of time, such as `80ms`, `1.5s` or `2min`, to the microsecond.
pub fn duration() -> Form<Duration> {
    let write = |span: &Duration| match span.as_micros() {
        micros if micros > 0 && micros % 86_400_000_000 == 0 => format!("{}d", micros / 86_400_000_000),
        micros if micros > 0 && micros % 3_600_000_000 == 0 => format!("{}h", micros / 3_600_000_000),
        micros if micros >= 120_000_000 && micros % 60_000_000 == 0 => format!("{}min", micros / 60_000_000),
        micros if micros == 0 || micros >= 1_000_000 => format!("{}s", micros as f64 / 1e6),
        micros => format!("{}ms", micros as f64 / 1e3),
    };
    Form::new(write, |text| match humantime::parse_duration(text) {
        Ok(span) => Ok(span - Duration::from_nanos((span.subsec_nanos() % 1000).into())),
        // A bare number is a delay in milliseconds as often as a length in seconds.
        Err(_) if text.parse::<u32>().is_ok() => {
            Err(format!("it needs a unit, as in `{text}ms` or `{text}s`"))
        }
        Err(_) => Err(expected(text, "a time", &["s", "ms", "min"], 60)),
    })
}

/// A share, such as `1%`, as a number from 0 to 1.
pub fn share() -> Form<f64> {
    let read = |text: &str| match split(text) {
        (Some(share), "") if share > 0.0 && share < 1.0 => {
            Err(format!("it needs a unit, as in `{}%` or `{share}%`", (share * 1e11).round() / 1e9))
        }
        _ => scaled(text, "a share", &[("%", 1.0)], 1).map(|percent| percent / 100.0),
    };
    Form::new(|share: &f64| format!("{}%", (share * 1e11).round() / 1e9), read).within(0.0..=1.0)
}

/// A rate, such as `1Mbit/s`, in bytes a second.
pub fn rate() -> Form<u64> {
    const UNITS: [(&str, f64); 11] = [
        ("Mbit/s", 1e6),
        ("kbit/s", 1e3),
        ("Gbit/s", 1e9),
        ("bit/s", 1.0),
        ("Kbit/s", 1e3),
        ("Mbps", 1e6),
        ("kbps", 1e3),
        ("Gbps", 1e9),
        ("MB/s", 8e6),
        ("kB/s", 8e3),
        ("B/s", 8.0),
    ];
    let write = |&bytes: &u64| match bytes as f64 * 8.0 {
        bits if bits >= 1e6 => format!("{}Mbit/s", bits / 1e6),
        bits => format!("{}kbit/s", bits / 1e3),
    };
    Form::new(write, |text| Ok((scaled(text, "a rate", &UNITS, 10)? / 8.0).round() as u64))
}

/// The rate of a link, or `unlimited`.
pub fn link_rate() -> Form<Option<u64>> {
    rate().within(125..=125_000_000_000).or("unlimited")
}

/// A length, such as `700m` or `20km`, in metres.
pub fn length() -> Form<f64> {
    let write = |&metres: &f64| {
        if metres >= 1e4 && metres % 1e3 == 0.0 {
            format!("{}km", metres / 1e3)
        } else {
            format!("{metres}m")
        }
    };
    Form::new(write, |text| scaled(text, "a length", &METRES, 500))
}

pub(crate) const METRES: [(&str, f64); 2] = [("m", 1.0), ("km", 1e3)];

/// A number of the first of `units`, or a plain one if there are none.
pub(crate) fn measure(kind: &'static str, units: &'static [(&str, f64)]) -> Form<f32> {
    let write = |value: &f32| match units.first() {
        Some((unit, _)) => format!("{value}{unit}").into(),
        None => value.to_string().parse().unwrap_or(Value::Null),
    };
    Form::new(write, move |text| match units {
        [] => text.parse().map_err(|_| "it must be a number".to_owned()),
        _ => Ok(scaled(text, kind, units, 80)? as f32),
    })
}

fn scaled(text: &str, kind: &str, units: &[(&str, f64)], example: u32) -> Result<f64, String> {
    let (number, unit) = split(text);
    let factor = units.iter().find(|known| known.0 == unit).map(|known| known.1);
    match (number, factor) {
        (Some(number), Some(factor)) if number < 0.0 && factor > 0.0 => {
            Err("it must not be negative".to_owned())
        }
        (Some(number), Some(factor)) => Ok(number.abs() * factor),
        (Some(0.0), None) if unit.is_empty() => Ok(0.0),
        _ => Err(expected(text, kind, &units.iter().map(|known| known.0).collect::<Vec<_>>(), example)),
    }
}

fn split(text: &str) -> (Option<f64>, &str) {
    let end = text.find(|c: char| !matches!(c, '0'..='9' | '.' | '-' | '+')).unwrap_or(text.len());
    (text[..end].parse().ok().filter(|number: &f64| number.is_finite()), text[end..].trim_start())
}

/// Says what is wanted, with the user's own number where there is one.
fn expected(text: &str, kind: &str, units: &[&str], example: impl Display) -> String {
    match split(text) {
        (Some(number), _) if number < 0.0 => "it must not be negative".to_owned(),
        (Some(number), "") => format!("it needs a unit, as in `{number}{}`", units[0]),
        (Some(_), unit) if unit.starts_with(',') => "write the decimal mark as a point".to_owned(),
        (Some(number), unit) if !units.contains(&unit) => {
            let likeness =
                |known: &&&str| strsim::normalized_levenshtein(&known.to_lowercase(), &unit.to_lowercase());
            let nearest =
                units.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&units[0]);
            format!("it must be {kind}; did you mean `{number}{nearest}`?")
        }
        _ => format!("it must be {kind}, such as `{example}{}`", units[0]),
    }
}
