//! Settings as a TOML file: reading one, and writing one to edit.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use beltfire_net_sim::text;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use super::{Keys, Quoted, plain, printable, suggestion};
use crate::InputError;

/// The version of the file format. A file that gives none is taken to be of the first.
const FORMAT: u32 = 1;

/// Where a file gave each key, and the value that it gave.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origins {
    lines: BTreeMap<String, String>,
    values: Map<String, Value>,
}

impl Origins {
    /// The keys that the file gave.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.lines.keys().map(String::as_str)
    }

    /// Adds the file and line to an error about a key, unless the key's value in `values` came from elsewhere.
    pub fn locate(&self, error: InputError, values: &Map<String, Value>) -> InputError {
        let is_as_given = |&key: &&str| self.values.get(key) == values.get(key);
        match error.key.filter(is_as_given).and_then(|key| self.lines.get(key)) {
            Some(line) => error.at(line),
            None => error,
        }
    }
}

impl<T> Keys<T> {
    /// Sets every key that a file's bytes give. `name` is what messages call the file.
    pub fn read_toml(&self, target: &mut T, bytes: &[u8], name: &str) -> Result<Origins, InputError> {
        let text = decode(bytes).ok_or_else(|| InputError::new(name, "the file is not text"))?;
        let line = |offset: usize| {
            format!("{name}, line {}", 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
        };
        let table = DeTable::parse(&text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let (faulty, message) = (line_at(&text, offset), printable(error.message()));
            let cause = match self.secret_in(faulty) {
                Some(name) => format!("{message}; give it once and in quotes, as in `{name} = '…'`"),
                None => explain(&message, faulty),
            };
            InputError::new(&line(offset), cause)
        })?;
        let mut entries = Vec::new();
        self.gather("", table.get_ref(), &mut entries);
        // A newer format is the cause of whatever else seems wrong, so it is checked first.
        entries.sort_by_key(|(key, start, _)| (key != "format", *start));
        let mut lines = BTreeMap::new();
        for (key, start, value) in entries {
            let items = value.as_array().into_iter().flat_map(|items| items.iter());
            let (origin, key) = (line(start), key.as_str());
            if let Some((_, name)) = key.split_once('.').filter(|(_, name)| !self.has(key) && self.has(name))
            {
                let cause = format!("{} goes at the top of the file, before any table", Quoted(name));
                return Err(InputError::new(&origin, cause));
            }
            let Some(value) = flatten(value) else {
                return Err(InputError::new(&origin, self.stray_table(key)));
            };
            if key != "format" {
                if let Err(error) = self.set(target, key, &value, &origin) {
                    // In a list, the first item that is wrong by itself is to blame. Finding a line reads the
                    // file from its start, so it is done for that item alone.
                    for (text, item) in items.filter_map(|item| Some((flatten(item.get_ref())?, item))) {
                        self.set(target, key, &text, "")
                            .or_else(|_| self.set(target, key, &text, &line(item.span().start)))?;
                    }
                    return Err(error);
                }
                lines.insert(key.to_owned(), origin);
            } else if value != FORMAT.to_string() {
                let cause = format!(
                    "the file is of format {}, and this Beltfire reads format {FORMAT}",
                    Quoted(&value)
                );
                return Err(InputError::new(&origin, cause));
            }
        }
        Ok(Origins { lines, values: self.values(target) })
    }

    /// Each value under its dotted name, with where that starts. A table that holds no known group of keys stays whole.
    fn gather<'a>(
        &self,
        prefix: &str,
        table: &'a DeTable<'a>,
        all: &mut Vec<(String, usize, &'a DeValue<'a>)>,
    ) {
        for (key, value) in table.iter() {
            let name = format!("{prefix}{}", key.get_ref());
            match value.get_ref() {
                DeValue::Table(inner) if self.groups().contains(&name.as_str()) => {
                    self.gather(&(name + "."), inner, all)
                }
                value => all.push((name, key.span().start, value)),
            }
        }
    }

    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|key| key.name == name)
    }

    /// What comes before the dot, in the names that have one.
    fn groups(&self) -> Vec<&'static str> {
        let groups = self.0.iter().filter_map(|key| Some(key.name.split_once('.')?.0));
        BTreeSet::from_iter(groups).into_iter().collect()
    }

    fn stray_table(&self, name: &str) -> String {
        let (table, groups) = (Quoted(name), self.groups());
        if groups.is_empty() {
            return format!("{table} is a table, but all keys go at the top of the file");
        }
        format!(
            "{table} is a table, but the only tables are {}{}",
            groups.join(", "),
            suggestion(name, &groups)
        )
    }

    /// A file that gives every key, each under its explanation.
    pub fn write_toml(&self, target: &T) -> String {
        self.0.iter().fold(format!("format = {FORMAT}\n"), |mut file, key| {
            let value = match (key.get)(target) {
                // TOML's integers stop at 2⁶³.
                Value::Number(number) if number.is_u64() && !number.is_i64() => {
                    Value::String(number.to_string())
                }
                value => value,
            };
            let value = if value.is_string() {
                toml::Value::String(plain(value)).to_string()
            } else {
                value.to_string()
            };
            _ = write!(file, "\n# {}\n{} = {value}\n", key.help.replace('\n', "\n# "), key.name);
            file
        })
    }
}

/// Text as editors save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252, with any line ends.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = text::decode(bytes).ok()?;
    // Text that is copied from a web page often has no-break spaces between its words.
    let is_pasted = text.contains('\u{a0}') && DeTable::parse(&text).is_err();
    Some(if is_pasted { text.replace('\u{a0}', " ") } else { text.into_owned() })
}

/// The text that a quoted string or a list stands for, if `typed` is one.
pub(super) fn unquoted(typed: &str) -> Option<String> {
    flatten(DeValue::parse(typed).ok().filter(|_| typed.starts_with(['"', '[']))?.get_ref())
}

/// A value as it would be typed after `--set`. The items of a list are joined by semicolons.
pub fn flatten(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string()),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => {
            items.iter().map(|item| flatten(item.get_ref())).collect::<Option<Vec<_>>>()?.join("; ")
        }
        DeValue::Table(_) => return None,
    })
}

fn line_at(text: &str, offset: usize) -> &str {
    let start = text.as_bytes()[..offset.min(text.len())]
        .iter()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |end| end + 1);
    text[start..].lines().next().unwrap_or_default()
}

/// The commonest slip is a value with a unit and no quotes.
fn explain(message: &str, line: &str) -> String {
    let assignment = line.split('#').next().and_then(|line| line.split_once('='));
    match assignment.map(|(key, value)| (key.trim(), value.trim())) {
        Some((key, value))
            if !value.is_empty()
                && !value.contains(['"', '\'', '[', '{'])
                && DeValue::parse(value).is_err() =>
        {
            let value = value.trim_matches(['“', '”', '‘', '’']);
            format!("text needs plain quotes, as in {}", Quoted(&format!("{key} = \"{value}\"")))
        }
        _ => format!("{message} in {}", Quoted(line.trim())),
    }
}
