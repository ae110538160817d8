//! Whole runs.

mod colony;
mod duels;
mod flock;
mod metrics;
mod movement;
mod outside;
mod scenarios;
mod timeline;

use beltfire_lab::{Results, Run, Scenario};
use beltfire_net::overlay::Registry;
use serde_json::Value;

/// These keys, which are separated by commas, in `belt-war` or in the built-in scenario that comes first.
fn scenario(keys: &str, registry: &Registry) -> Scenario {
    let mut keys = keys.split(',').peekable();
    let mut scenario =
        Scenario::built_in(keys.next_if(|first| !first.contains('=')).unwrap_or("belt-war")).unwrap();
    keys.for_each(|key| Scenario::keys(registry).assign(&mut scenario, key, "test").unwrap());
    scenario
}

fn results(keys: &str, threads: usize) -> Results {
    let registry = Registry::default();
    Run::new(&scenario(keys, &registry), &registry, threads).unwrap().finish(|_| {})
}

/// `server` and every overlay.
fn networks() -> Vec<&'static str> {
    ["server"].into_iter().chain(Registry::default().designs().map(|design| design.name)).collect()
}

/// One column of `series.csv`.
fn column(results: &Results, name: &str) -> Vec<f64> {
    let series = results.series_csv();
    let index = series.lines().next().unwrap().split(',').position(|heading| heading == name).unwrap();
    series.lines().skip(1).map(|row| row.split(',').nth(index).unwrap().parse().unwrap()).collect()
}

struct Summary(Value);

impl Summary {
    fn of(keys: &str) -> Self {
        Self::read(&results(keys, 1))
    }

    fn read(results: &Results) -> Self {
        Self(serde_json::from_str(&results.summary_json()).unwrap())
    }

    #[track_caller]
    fn get(&self, path: &str) -> f64 {
        let value = self.0.pointer(&format!("/{}", path.replace('.', "/")));
        value.and_then(Value::as_f64).unwrap_or_else(|| panic!("{path} is {value:?}"))
    }

    #[track_caller]
    fn assert_near(&self, path: &str, expected: f64, tolerance: f64) {
        assert!(
            (self.get(path) - expected).abs() <= tolerance,
            "{path} is {} on {}, not {expected}",
            self.get(path),
            self.0["scenario"]["net"]
        );
    }

    #[track_caller]
    fn assert_within(&self, path: &str, range: std::ops::RangeInclusive<f64>) {
        let (value, net) = (self.get(path), &self.0["scenario"]["net"]);
        assert!(range.contains(&value), "{path} is {value} on {net}, not within {range:?}");
    }
}
