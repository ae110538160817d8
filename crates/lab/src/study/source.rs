//! The values in a sweep's file, each with its line.

use std::collections::BTreeSet;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::{Keys, Quoted, flatten};
use toml::de::{DeTable, DeValue};

use crate::Scenario;

/// A value for a scenario's key, and where it was given.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: String,
    pub(crate) text: String,
    pub(crate) origin: String,
}

/// A value under its name, which may have dots.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) key: String,
    pub(super) value: &'a DeValue<'a>,
    pub(super) origin: String,
}

impl Entry<'_> {
    pub(super) fn error(&self, cause: impl ToString) -> InputError {
        InputError::new(&self.origin, cause)
    }

    /// The value, which must be a single one.
    pub(super) fn text(&self) -> Result<String, InputError> {
        let text = flatten(self.value).filter(|_| !self.value.is_array() && !self.value.is_table());
        text.ok_or_else(|| self.error(format!("{} takes one value here", Quoted(&self.key))))
    }
}

pub(super) struct Source<'a> {
    name: &'a str,
    line_ends: Vec<usize>,
    keys: &'a Keys<Scenario>,
}

impl<'a> Source<'a> {
    pub(super) fn new(name: &'a str, text: &str, keys: &'a Keys<Scenario>) -> Self {
        Self { name, line_ends: text.match_indices('\n').map(|(at, _)| at).collect(), keys }
    }

    pub(super) fn is_key(&self, name: &str) -> bool {
        self.keys.0.iter().any(|key| key.name() == name)
    }

    /// What is directly in a table, in the file's order.
    pub(super) fn entries<'v>(&self, table: &'v DeTable<'v>) -> Vec<Entry<'v>> {
        let mut pairs = Vec::from_iter(table.iter());
        pairs.sort_by_key(|(key, _)| key.span().start);
        let entries = pairs.into_iter();
        entries.map(|(key, value)| self.entry(key.get_ref(), value.get_ref(), key.span().start)).collect()
    }

    /// What is in a table and in those inside it, under dotted names and in the file's order.
    pub(super) fn table<'v>(&self, entry: &Entry<'v>) -> Result<Vec<Entry<'v>>, InputError> {
        let cause = || entry.error(format!("{} must be one table, with keys in it", Quoted(&entry.key)));
        let mut all = Vec::new();
        self.gather("", entry.value.as_table().ok_or_else(cause)?, &mut all);
        all.sort_by_key(|&(start, _)| start);
        Ok(all.into_iter().map(|(_, entry)| entry).collect())
    }

    /// Each table of a list, and what is in it. One table by itself is a list of one.
    pub(super) fn tables<'v>(
        &self,
        entry: &Entry<'v>,
        most: usize,
    ) -> Result<Vec<(Entry<'v>, Vec<Entry<'v>>)>, InputError> {
        let open = |item: Entry<'v>| match item.value {
            DeValue::Table(_) => self.table(&item).map(|entries| (item, entries)),
            _ => Err(item.error(format!("each `{0}` is a table under the heading [[{0}]]", item.key))),
        };
        self.items(entry, most)?.into_iter().map(open).collect()
    }

    /// The items of a list. A single value is a list of one.
    pub(super) fn items<'v>(&self, entry: &Entry<'v>, most: usize) -> Result<Vec<Entry<'v>>, InputError> {
        match entry.value.as_array() {
            None => Ok(vec![entry.clone()]),
            Some(items) if (1..=most).contains(&items.len()) => Ok(items
                .iter()
                .map(|item| self.entry(&entry.key, item.get_ref(), item.span().start))
                .collect()),
            Some(_) => Err(entry.error(format!("{} needs from 1 to {most} items", Quoted(&entry.key)))),
        }
    }

    /// The entry as a scenario's key: its value as the scenario prints it, and as it was typed.
    pub(super) fn setting(&self, entry: &Entry<'_>) -> Result<(String, Setting), InputError> {
        let cause = || entry.error(format!("{} cannot be a table", Quoted(&entry.key)));
        let text = flatten(entry.value).ok_or_else(cause)?;
        let mut scratch = Scenario::default();
        self.keys.set(&mut scratch, &entry.key, &text, &entry.origin)?;
        let level = self.keys.text(&scratch, &entry.key).unwrap_or_default();
        Ok((level, Setting { key: entry.key.clone(), text, origin: entry.origin.clone() }))
    }

    /// The [`setting`](Self::setting) of each item, of which no two may be the same.
    pub(super) fn levels(
        &self,
        entry: &Entry<'_>,
        most: usize,
    ) -> Result<Vec<(String, Setting)>, InputError> {
        let mut seen = BTreeSet::new();
        let level = |item: &Entry<'_>| {
            let (level, setting) = self.setting(item)?;
            if !seen.insert(level.clone()) {
                return Err(item.error(format!("`{}` has {} twice", item.key, Quoted(&level))));
            }
            Ok((level, setting))
        };
        self.items(entry, most)?.iter().map(level).collect()
    }

    fn gather<'v>(&self, prefix: &str, table: &'v DeTable<'v>, all: &mut Vec<(usize, Entry<'v>)>) {
        for (key, value) in table.iter() {
            let (name, start) = (format!("{prefix}{}", key.get_ref()), key.span().start);
            match value.get_ref() {
                // No key is that long, and a name is copied for all that is under it.
                DeValue::Table(inner) if name.len() < 64 && !self.is_key(&name) => {
                    self.gather(&(name + "."), inner, all);
                }
                value => all.push((start, self.entry(&name, value, start))),
            }
        }
    }

    fn entry<'v>(&self, key: &str, value: &'v DeValue<'v>, offset: usize) -> Entry<'v> {
        let line = 1 + self.line_ends.partition_point(|&end| end < offset);
        Entry { key: key.chars().take(200).collect(), value, origin: format!("{}, line {line}", self.name) }
    }
}
