//! The printed tables.

use crate::measure::Series;

/// What the median of a ratio should be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub fn heading(title: &str) {
    println!("\n{title}");
}

pub fn columns(unit: &str) {
    println!("\n  {unit:<58}{:>12}{:>12}{:>12}", "median", "least", "greatest");
}

pub fn row(label: &str, series: &Series) {
    println!("{}", cells(label, series));
}

pub fn judged(label: &str, ratio: &Series, target: Target) {
    let [median, ..] = ratio.spread();
    let (sign, bound, is_met) = match target {
        Target::AtLeast(bound) => (">=", bound, median >= bound),
        Target::AtMost(bound) => ("<=", bound, median <= bound),
    };
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("{}   target {sign} {}: {verdict}", cells(label, ratio), number(bound));
}

fn cells(label: &str, series: &Series) -> String {
    let [median, least, greatest] = series.spread().map(number);
    format!("    {label:<56}{median:>12}{least:>12}{greatest:>12}")
}

/// With at least three significant digits, down to a hundredth.
fn number(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0, 0.1].into_iter().filter(|&bound| value < bound).count();
    let text = format!("{value:.decimals$}");
    let mut grouped = text.clone();
    (1..text.len()).rev().skip(2).step_by(3).filter(|_| decimals == 0).for_each(|at| grouped.insert(at, ','));
    grouped
}
