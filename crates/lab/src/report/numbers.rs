//! The numbers of a summary, each under its path.

use serde_json::Value;

/// A summary has a few hundred.
pub(super) const MAX_NUMBERS: usize = 10_000;
const MAX_PATH: usize = 200;

/// In the summary's order. A team goes by its name, an outfit by its class and weapon, and any other item of a list
/// by its place, from 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbers(pub(super) Vec<(String, Option<f64>)>);

impl Numbers {
    pub(super) fn of(summary: &Value) -> Self {
        let mut numbers = Self::default();
        let sections = summary.as_object().into_iter().flatten();
        for (name, value) in sections.filter(|(name, _)| !["format", "scenario"].contains(&name.as_str())) {
            numbers.add(name.clone(), value);
        }
        numbers
    }

    fn add(&mut self, path: String, value: &Value) {
        match value {
            _ if self.0.len() > MAX_NUMBERS || path.len() > MAX_PATH => {}
            Value::Number(number) => {
                self.0.push((path, number.as_f64().filter(|number| number.abs() < 1e30)))
            }
            // A whole part that is absent, such as the colony, is no figure.
            Value::Null if super::figures::find(&path).is_some() => self.0.push((path, None)),
            Value::Object(members) => {
                for (name, member) in members {
                    let name = if path == "counters" { name.clone() } else { name.replace(['.', '*'], "_") };
                    self.add(format!("{path}.{name}"), member);
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    let names: Vec<_> =
                        ["name", "class", "weapon"].iter().filter_map(|key| item[key].as_str()).collect();
                    let name = if names.is_empty() {
                        (index + 1).to_string()
                    } else {
                        names.join("_").to_lowercase()
                    };
                    self.add(format!("{path}.{name}"), item);
                }
            }
            _ => {}
        }
    }

    pub(super) fn get(&self, path: &str) -> Option<f64> {
        self.0.iter().find(|number| number.0 == path)?.1
    }

    /// What the `*` of a pattern stands for.
    pub(super) fn matches(&self, pattern: &str) -> Vec<String> {
        self.0.iter().filter_map(|number| star(pattern, &number.0)).map(str::to_owned).collect()
    }
}

/// The part of `path` that the `*` of `pattern` matches.
pub(super) fn star<'a>(pattern: &str, path: &'a str) -> Option<&'a str> {
    let (start, end) = pattern.split_once('*')?;
    path.strip_prefix(start)?.strip_suffix(end).filter(|part| !part.contains('.'))
}
