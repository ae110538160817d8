//! What a study varies.

use std::collections::BTreeSet;

use beltfire_assembly::keys::units::{duration, length, rate, share};
use beltfire_plot::{Axis, Style, column_name};

/// Each network's place in the palette, the same in every plot of every report.
const NETWORKS: [(&str, usize); 8] = [
    ("server", 0),
    ("relay", 5),
    ("mesh", 7),
    ("psense", 1),
    ("von", 2),
    ("donnybrook", 3),
    ("simmud", 4),
    ("flock", 6),
];
/// Keys whose times are in seconds, whatever their levels are. All others are in milliseconds.
const LONG: [&str; 8] = ["duration", "warmup", "churn", "length", "time", "limit", "gap", "shield"];

#[derive(Clone, Debug)]
pub(super) struct Factor {
    pub(super) name: String,
    /// In rising order if they are quantities, and else as they first came.
    pub(super) levels: Vec<String>,
    /// The unit and each level's value, if all are quantities.
    pub(super) scale: Option<(&'static str, Vec<f64>)>,
}

impl Factor {
    pub(super) fn new<'a>(name: &str, levels: impl Iterator<Item = &'a String>) -> Self {
        let mut seen = BTreeSet::new();
        let mut levels: Vec<_> = levels.filter(|&level| seen.insert(level)).cloned().collect();
        let quantities = levels.iter().map(|level| quantity(name, level)).collect::<Option<Vec<_>>>();
        let scale = quantities.filter(|_| name != "case").and_then(|quantities| {
            let unit = quantities.iter().map(|quantity| quantity.0).max()?;
            let mut pairs: Vec<_> =
                quantities.iter().map(|quantity| quantity.1).zip(levels.clone()).collect();
            pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
            quantities.iter().all(|&(own, value)| own == unit || own.is_empty() && value == 0.0).then(|| {
                levels = pairs.iter().map(|pair| pair.1.clone()).collect();
                (unit, pairs.iter().map(|pair| pair.0).collect())
            })
        });
        Self { name: name.to_owned(), levels, scale }
    }

    /// The level that a user's text means, however the quantity is spelled.
    pub(super) fn level_of(&self, text: &str) -> Option<usize> {
        let wanted = quantity(&self.name, text);
        let is_same = |level: &String| match (quantity(&self.name, level), wanted) {
            (Some(own), Some(wanted)) => own == wanted || own.1 == 0.0 && wanted.1 == 0.0,
            _ => false,
        };
        self.levels.iter().position(|level| level == text || is_same(level))
    }

    pub(super) fn label(&self) -> String {
        let words = match self.name.as_str() {
            "net" => "network".to_owned(),
            "latency" if self.scale.is_some() => "round trip".to_owned(),
            name if name.contains('.') => return name.to_owned(),
            name => name.replace('_', " "),
        };
        let mut characters = words.chars();
        characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
    }

    /// A level in a legend, where `true` or `4` would mean nothing alone.
    pub(super) fn entry(&self, level: usize) -> String {
        let (name, level) = (&self.name, &self.levels[level]);
        match name.as_str() {
            "players" | "teams" => format!("{level} {name}"),
            _ if self.scale.is_some() || level.parse::<bool>().is_ok() => format!("{name} {level}"),
            _ => level.clone(),
        }
    }

    pub(super) fn style(&self, level: usize) -> Style {
        let place =
            |name: &String| NETWORKS.iter().find(|network| network.0 == name).map(|network| network.1);
        if self.name != "net" {
            return Style::nth(level);
        }
        let strangers = self.levels[..level].iter().filter(|name| place(name).is_none()).count();
        let mut free = (0..).filter(|&index| !self.levels.iter().any(|name| place(name) == Some(index)));
        Style::nth(place(&self.levels[level]).or_else(|| free.nth(strangers)).unwrap_or(level))
    }

    /// A level's place on the [`axis`](Self::axis).
    pub(super) fn position(&self, level: usize) -> f64 {
        self.scale.as_ref().map_or(level as f64, |scale| scale.1[level])
    }

    /// With no wish, it is logarithmic if the levels grow by multiplying.
    pub(super) fn axis(&self, is_log: Option<bool>) -> Axis {
        let Some((unit, values)) = &self.scale else {
            return Axis::categories(&self.label(), self.levels.clone());
        };
        let (least, middle, most) = (values[0], values[(values.len() - 1) / 2], values[values.len() - 1]);
        let is_geometric = values.len() > 2 && least > 0.0 && most >= 8.0 * least && middle < 0.36 * most;
        Axis::new(&self.label(), unit).log(is_log.unwrap_or(is_geometric))
    }

    /// Its header in a CSV, with the unit.
    pub(super) fn column(&self) -> String {
        column_name(&format!("{} {}", self.name, self.scale.as_ref().map_or("", |scale| scale.0)))
    }
}

/// Where a network comes in a list.
pub(super) fn network_order(name: &str) -> usize {
    NETWORKS.iter().position(|network| network.0 == name).unwrap_or(NETWORKS.len())
}

/// A level's unit and its value in that unit.
fn quantity(key: &str, text: &str) -> Option<(&'static str, f64)> {
    let plain = |suffix: &'static str| Some((suffix, text.strip_suffix(suffix)?.parse::<f64>().ok()?));
    let time = || {
        let micros = duration().read(text).ok()?.as_micros() as f64;
        Some(if LONG.iter().any(|end| key.ends_with(end)) {
            ("s", micros / 1e6)
        } else {
            ("ms", micros / 1e3)
        })
    };
    // `700m` is a length here, though it could be minutes.
    (plain("").or_else(|| plain("m/s")).or_else(|| plain("deg/s")))
        .or_else(|| Some(("m", length().read(text).ok()?)))
        .or_else(|| Some(("%", (share().read(text).ok()? * 1e11).round() / 1e9)))
        .or_else(|| Some(("Mbit/s", rate().read(text).ok()? as f64 / 125e3)))
        .or_else(time)
        .filter(|quantity| quantity.1.abs() < 1e30)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn factor(name: &str, levels: &[&str]) -> Factor {
        Factor::new(name, levels.iter().map(|&level| level.to_owned()).collect::<Vec<_>>().iter())
    }

    #[test]
    fn quantities_become_numbers_in_a_named_unit() {
        let read = |name, levels| {
            Some(factor(name, levels)).map(|f| (f.column(), f.scale.map(|scale| scale.1))).unwrap()
        };
        assert_eq!(
            read("latency", &["1.5s", "0s", "80ms"]),
            ("latency_ms".into(), Some(vec![0.0, 80.0, 1500.0]))
        );
        assert_eq!(read("duration", &["2min", "30s"]), ("duration_s".into(), Some(vec![30.0, 120.0])));
        assert_eq!(read("loss", &["7%", "0.5%"]), ("loss_percent".into(), Some(vec![0.5, 7.0])));
        assert_eq!(
            read("uplink", &["256kbit/s", "2Mbit/s"]),
            ("uplink_mbit_s".into(), Some(vec![0.256, 2.0]))
        );
        assert_eq!(read("vision", &["700m", "20km"]), ("vision_m".into(), Some(vec![700.0, 20_000.0])));
        assert_eq!(read("latency", &["80ms", "geographic"]), ("latency".into(), None));
        assert_eq!(factor("latency", &["20ms", "1s"]).level_of("1000ms"), Some(1));
    }

    #[test]
    fn a_network_keeps_its_style_and_a_stranger_takes_a_free_one() {
        let (one, other) = (factor("net", &["flood", "server", "von"]), factor("net", &["von"]));
        assert_eq!(one.style(2), other.style(0));
        assert!(one.style(0) != one.style(1) && one.style(0) != one.style(2));
    }
}
