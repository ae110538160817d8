//! The units in which figures are shown.

use beltfire_plot::{Axis, Value};

use super::stats::Estimate;

/// What a number in a summary measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    /// From 0 to 1.
    Share,
    /// Bytes a second.
    Rate,
    Bytes,
    /// Shown as it is, with this unit.
    Of(&'static str),
    /// A plain number that may be below zero.
    Signed,
}

/// A unit that suits some numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shown {
    pub(super) name: &'static str,
    factor: f64,
}

impl Unit {
    /// A rate is in kbit/s until the greatest would need five digits.
    pub(super) fn suiting(self, values: impl IntoIterator<Item = f64>) -> Shown {
        let most = values.into_iter().fold(0.0, f64::max);
        let (name, factor) = match self {
            Self::Share => ("%", 100.0),
            Self::Rate if most >= 1.25e6 => ("Mbit/s", 8e-6),
            Self::Rate => ("kbit/s", 8e-3),
            Self::Bytes if most >= 1e7 => ("MB", 1e-6),
            Self::Bytes if most >= 1e4 => ("kB", 1e-3),
            Self::Bytes => ("B", 1.0),
            Self::Of(name) => (name, 1.0),
            Self::Signed => ("", 1.0),
        };
        Shown { name, factor }
    }

    /// One value, with its unit.
    pub(super) fn show(self, value: Option<f64>) -> String {
        value.map_or("–".to_owned(), |value| self.suiting([value.abs()]).text(value))
    }

    /// An axis for these values. It starts at zero, but for a logarithmic one and for shares that are all high.
    pub(super) fn axis(self, label: &str, values: &[f64], is_log: bool) -> (Axis, Shown) {
        let shown = self.suiting(values.iter().copied());
        let (axis, least) =
            (Axis::new(label, shown.name).log(is_log), values.iter().fold(1.0, |a, &b| b.min(a)));
        let axis = match self {
            Self::Share if least >= 0.5 => axis.at_most(100.0).covering(100.0).covering(99.0),
            Self::Share => axis.at_most(100.0).covering(0.0),
            _ => axis.covering(0.0),
        };
        (axis, shown)
    }
}

impl Shown {
    pub(super) fn scaled(self, value: f64) -> f64 {
        value * self.factor
    }

    pub(super) fn value(self, estimate: Option<Estimate>) -> Value {
        match estimate {
            Some(Estimate { mean, interval: Some([low, high]), .. }) => {
                Value::within(self.scaled(mean), self.scaled(low), self.scaled(high))
            }
            other => other.map(|estimate| self.scaled(estimate.mean)).into(),
        }
    }

    /// Three digits, or hundredths of a percent.
    pub(super) fn number(self, value: f64) -> String {
        let value = self.scaled(value) + 0.0;
        let decimals = match value.abs() {
            0.0 => 0,
            _ if self.name == "%" => 2,
            size if self.name.is_empty() && size.fract() == 0.0 => 0,
            size => [99.95, 9.995, 0.9995, 0.09995].iter().take_while(|&&bound| size < bound).count(),
        };
        if value.abs() < 1e15 { format!("{value:.decimals$}") } else { format!("{value:.2e}") }
    }

    pub(super) fn text(self, value: f64) -> String {
        let gap = if matches!(self.name, "" | "%") { "" } else { " " };
        format!("{}{gap}{}", self.number(value), self.name)
    }

    pub(super) fn interval(self, [low, high]: [f64; 2]) -> String {
        format!("{} to {}", self.number(low), self.number(high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_in_bits_and_shares_in_percent() {
        assert_eq!(Unit::Rate.show(Some(27_367.0)), "219 kbit/s");
        assert_eq!(Unit::Rate.show(Some(2.5e6)), "20.0 Mbit/s");
        assert_eq!(Unit::Share.show(Some(0.98766)), "98.77%");
        assert_eq!(Unit::Of("m").show(Some(0.01234)), "0.0123 m");
        assert_eq!(Unit::Of("m").show(None), "–");
    }
}
