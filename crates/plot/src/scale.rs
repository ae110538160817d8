//! An axis's range and ticks.

use crate::canvas::SMALL;
use crate::{Axis, Value, font};

/// On a logarithmic axis, anything less counts as zero.
const TINY: f64 = 1e-100;
/// How far an interval may stretch a logarithmic axis below the data.
const LOG_REACH: f64 = 3.0;

#[derive(Clone, Debug)]
pub(crate) struct Scale {
    /// The ends: logarithms, on a logarithmic axis.
    ends: [f64; 2],
    pub(crate) is_log: bool,
    pub(crate) ticks: Vec<(f64, String)>,
    pub(crate) minor: Vec<f64>,
}

impl Scale {
    /// A scale that covers `values`, with room of `pad` times its length at each end that the axis does not fix.
    pub(crate) fn new(axis: &Axis, values: &[Value], pad: f64) -> Self {
        let middles = || values.iter().filter_map(|value| value.middle);
        let is_log = axis.is_log && middles().any(|value| value > TINY);
        let is_shown = |value: &f64| value.abs() < 1e120 && (!is_log || *value > TINY);
        let floor =
            if is_log { middles().filter(is_shown).fold(f64::MAX, f64::min) / LOG_REACH } else { f64::MIN };
        let ends = values.iter().filter_map(|value| value.interval).flatten().filter(is_shown);
        let data = middles().filter(is_shown).chain(ends.map(|end| end.max(floor)));
        let covered = || axis.covers.iter().copied().filter(is_shown);
        let (least, most) =
            data.chain(covered()).fold((f64::MAX, f64::MIN), |(a, b), v| (a.min(v), b.max(v)));
        let (least, most) = if least > most { (0.0, 1.0) } else { (least, most) };

        let [mut low, mut high] = [least, most].map(|end| if is_log { libm::log10(end) } else { end });
        if high - low <= 1e-9 * high.abs().max(1e-3) {
            let reach = if is_log {
                0.35
            } else if most.abs() < 1e-9 {
                1.0
            } else {
                most.abs() / 10.0
            };
            (low, high) = (if least == 0.0 { 0.0 } else { low - reach }, high + reach);
        }
        let (room, is_fixed) = (pad * (high - low), |end: f64| covered().any(|value| value == end));
        low -= if is_fixed(least) { 0.0 } else { room };
        low = if !is_log && least >= 0.0 { low.max(0.0) } else { low };
        high += if is_fixed(most) && most != axis.ceiling { 0.0 } else { room };

        let (ticks, minor) =
            if is_log { log_ticks(low, high) } else { (linear_ticks(low, high), Vec::new()) };
        let is_whole = !is_log && axis.unit.is_empty() && middles().all(|value| value.fract() == 0.0);
        let is_wanted = |&tick: &f64| tick <= axis.ceiling.max(most) && !(is_whole && tick.fract() != 0.0);
        let ticks = ticks.into_iter().filter(is_wanted).map(|tick| (tick, number(tick))).collect();
        Self { ends: [low, high], is_log, ticks, minor }
    }

    /// A slot for each of so many categories.
    pub(crate) fn slots(count: usize) -> Self {
        Self { ends: [-0.5, count as f64 - 0.5], is_log: false, ticks: Vec::new(), minor: Vec::new() }
    }

    /// Puts the ticks at the values that were tried, if those are few and their labels fit along `length`.
    pub(crate) fn tick_at(&mut self, values: &[Value], length: f64) {
        let mut levels: Vec<_> = values.iter().filter_map(|v| v.middle).filter(|&v| self.shows(v)).collect();
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        let ticks: Vec<_> = levels.into_iter().take(10).map(|level| (level, number(level))).collect();
        if (2..10).contains(&ticks.len()) && self.have_room(&ticks, length) {
            self.ticks = ticks;
        }
    }

    /// Drops every other label until those of a horizontal axis fit.
    pub(crate) fn thin(&mut self, length: f64) {
        while !self.have_room(&self.ticks, length) {
            self.ticks = self.ticks.iter().step_by(2).cloned().collect();
        }
    }

    fn have_room(&self, ticks: &[(f64, String)], length: f64) -> bool {
        ticks.windows(2).all(|pair| {
            let needed = (font::width(&pair[0].1, SMALL) + font::width(&pair[1].1, SMALL)) / 2.0 + 4.0;
            (self.along(pair[1].0) - self.along(pair[0].0)) * length >= needed
        })
    }

    /// Whether the value lies on the axis.
    pub(crate) fn shows(&self, value: f64) -> bool {
        (-1e-6..=1.0 + 1e-6).contains(&self.unbounded(value))
    }

    /// How far along the axis a value is, from 0 to 1.
    pub(crate) fn along(&self, value: f64) -> f64 {
        let along = self.unbounded(value);
        if along.is_nan() { 0.0 } else { along.clamp(0.0, 1.0) }
    }

    fn unbounded(&self, value: f64) -> f64 {
        let value = if self.is_log { libm::log10(value) } else { value };
        (value - self.ends[0]) / (self.ends[1] - self.ends[0])
    }
}

/// `digits` times a power of ten, as near as a float gets.
fn decimal(digits: i64, power: i64) -> f64 {
    format!("{digits}e{power}").parse().unwrap_or(0.0)
}

/// Three to seven multiples of 1, 2 or 5 times a power of ten.
fn linear_ticks(low: f64, high: f64) -> Vec<f64> {
    let least_step = (high - low) / 6.5;
    let power = libm::log10(least_step).floor() as i64;
    let digit = [1, 2, 5].into_iter().find(|&digit| decimal(digit, power) >= least_step).unwrap_or(10);
    let step = decimal(digit, power);
    let multiples = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
    multiples.take(10).map(|multiple| decimal(multiple.saturating_mul(digit), power)).collect()
}

/// The labelled ticks and the others, between two logarithms.
fn log_ticks(low: f64, high: f64) -> (Vec<f64>, Vec<f64>) {
    let within = |digits: &[i64], stride: i64| -> Vec<f64> {
        let powers = (low.floor() as i64..=high.ceil() as i64).filter(|power| power % stride == 0);
        let all = powers.flat_map(|power| digits.iter().map(move |&digit| decimal(digit, power)));
        all.filter(|&tick| (low - 1e-9..=high + 1e-9).contains(&libm::log10(tick))).collect()
    };
    let stride = ((high - low) / 7.0).ceil().max(1.0) as i64;
    let choices = [within(&[1], stride), within(&[1, 2, 5], 1)];
    let major = choices.into_iter().find(|ticks| ticks.len() >= 3);
    let minor = if stride == 1 { within(&[1, 2, 3, 4, 5, 6, 7, 8, 9], 1) } else { Vec::new() };
    (major.unwrap_or_else(|| linear_ticks(libm::exp10(low), libm::exp10(high))), minor)
}

/// A tick's label: `2,000`, `0.25`, or `1e9` where digits would take too much room.
fn number(value: f64) -> String {
    let size: f64 = format!("{:.10e}", value.abs()).parse().unwrap_or(0.0);
    let mut text =
        if size == 0.0 || (1e-4..1e8).contains(&size) { size.to_string() } else { format!("{size:e}") };
    if (1e3..1e8).contains(&size) {
        let whole = text.find('.').unwrap_or(text.len());
        (1..=(whole - 1) / 3).for_each(|group| text.insert(whole - 3 * group, ','));
    }
    if value < 0.0 { format!("−{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, values: &[f64]) -> String {
        let values: Vec<_> = values.iter().map(|&value| value.into()).collect();
        Scale::new(&axis, &values, 0.05).ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round() {
        let axis = || Axis::new("", "m");
        assert_eq!(labels(axis().covering(0.0), &[0.31]), "0 0.1 0.2 0.3");
        assert_eq!(labels(axis(), &[-1200.0, 3100.0]), "−1,000 0 1,000 2,000 3,000");
        assert_eq!(labels(axis().log(true), &[0.0, 100.0, 2000.0]), "100 200 500 1,000 2,000");
        assert_eq!(labels(axis().log(true), &[0.1, 2000.0]), "0.1 1 10 100 1,000");
        assert_eq!(labels(axis().at_most(100.0), &[100.0]), "90 95 100");
        assert_eq!(labels(Axis::new("Kills", ""), &[0.0, 2.0]), "0 1 2");
    }
}
