//! A sweep's file.

use std::path::PathBuf;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::{Keys, Quoted, decode, suggestion};
use toml::de::DeTable;

use super::Wanted;
use super::source::{Entry, Setting, Source};
use crate::Scenario;

/// The most runs in a study, before any is left out.
const MAX_RUNS: usize = 10_000;
const MAX_FACTORS: usize = 16;
/// The most `[[exclude]]` tables, and the most `[[plot]]` tables.
const MAX_TABLES: usize = 200;
const KEYS: [&str; 9] = ["format", "title", "scenario", "seeds", "set", "grid", "case", "exclude", "plot"];
/// The factor that the `[[case]]` tables make.
const CASE: &str = "case";

/// A grid of runs, as a file gives it.
#[derive(Debug, Default)]
pub struct Sweep {
    pub(crate) title: Option<String>,
    /// With where it was given.
    pub(crate) scenario: Option<(PathBuf, String)>,
    /// With none, the scenario's own.
    pub(crate) seeds: Vec<u64>,
    pub(crate) set: Vec<Setting>,
    pub(crate) factors: Vec<Factor>,
    pub(crate) excluded: Vec<Selection>,
    pub(crate) plots: Vec<Wanted>,
}

/// One thing that is varied.
#[derive(Debug)]
pub(crate) struct Factor {
    pub(crate) name: String,
    /// The name of each, and what it sets.
    pub(crate) levels: Vec<(String, Vec<Setting>)>,
}

/// Factors, each with some of its levels.
pub(crate) type Selection = Vec<(String, Vec<String>)>;

impl Sweep {
    /// Reads a file's bytes, and checks each key and value by itself. `name` is what messages call the file.
    pub fn parse(bytes: &[u8], name: &str, keys: &Keys<Scenario>) -> Result<Self, InputError> {
        let text = decode(bytes).unwrap_or_default();
        let Some(table) = DeTable::parse(&text).ok().filter(|_| !text.is_empty()) else {
            // The reader of scenarios explains slips in TOML.
            keys.read_toml(&mut Scenario::default(), bytes, name)?;
            return Err(InputError::new(name, "the file is empty"));
        };
        let source = Source::new(name, &text, keys);
        let mut entries = source.entries(table.get_ref());
        // Each part may refer to those before it, and a newer format explains whatever else seems wrong.
        entries.sort_by_key(|entry| KEYS.iter().position(|key| *key == entry.key).map_or(1, |at| 2 * at));
        let mut sweep = Self::default();
        for entry in &entries {
            sweep.take(entry, &source)?;
        }
        if sweep.factors.is_empty() && sweep.seeds.is_empty() {
            return Err(InputError::new(name, "nothing is varied; give a [grid], a [[case]] or seeds"));
        }
        let sizes = sweep.factors.iter().map(|factor| factor.levels.len());
        let runs = sizes.fold(sweep.seeds.len().max(1), usize::saturating_mul);
        if runs > MAX_RUNS {
            let count = if runs == usize::MAX { "too many".to_owned() } else { runs.to_string() };
            let cause = format!("the grid has {count} runs, and a sweep has {MAX_RUNS} at most");
            return Err(InputError::new(name, cause));
        }
        Ok(sweep)
    }

    fn take(&mut self, entry: &Entry<'_>, source: &Source<'_>) -> Result<(), InputError> {
        match entry.key.as_str() {
            "format" if entry.text()? == "1" => {}
            "format" => {
                let format = entry.text()?;
                let cause =
                    format!("the file is of format {}, and this Beltfire reads format 1", Quoted(&format));
                return Err(entry.error(cause));
            }
            "title" => self.title = Some(entry.text()?),
            "scenario" => self.scenario = Some((entry.text()?.into(), entry.origin.clone())),
            "seeds" if entry.value.is_array() => self.take_seeds(entry, source)?,
            "seeds" => {
                let count = entry.text()?.parse().ok().filter(|count| (1..=MAX_RUNS as u64).contains(count));
                let cause = format!("`seeds` is a count from 1 to {MAX_RUNS}, or a list such as [11, 12]");
                self.seeds = (1..=count.ok_or_else(|| entry.error(cause))?).collect();
            }
            "set" => source.table(entry)?.iter().try_for_each(|entry| self.take_set(entry, source))?,
            "grid" => source.table(entry)?.iter().try_for_each(|entry| self.take_factor(entry, source))?,
            "case" => self.take_cases(entry, source)?,
            "exclude" => {
                for (table, entries) in source.tables(entry, MAX_TABLES)? {
                    if entries.is_empty() {
                        return Err(table.error("this [[exclude]] is empty, so it would leave out every run"));
                    }
                    self.excluded.push(self.selection(&entries, true, source)?);
                }
            }
            "plot" => {
                for (table, entries) in source.tables(entry, MAX_TABLES)? {
                    self.plots.push(self.plot(&table, &entries, source)?);
                }
            }
            key if source.is_key(key) => {
                return Err(entry.error(format!("{} goes under [set] or [grid]", Quoted(key))));
            }
            key => {
                let (known, hint) = (KEYS.join(", "), suggestion(key, &KEYS));
                return Err(entry.error(format!("a sweep has no {}, only {known}{hint}", Quoted(key))));
            }
        }
        Ok(())
    }

    fn take_seeds(&mut self, entry: &Entry<'_>, source: &Source<'_>) -> Result<(), InputError> {
        if !self.seeds.is_empty() {
            return Err(entry.error("the seeds are given twice; keep `seeds`, at the top of the file"));
        }
        let levels = source.levels(&Entry { key: "seed".to_owned(), ..entry.clone() }, MAX_RUNS)?;
        self.seeds = levels.iter().filter_map(|(level, _)| level.parse().ok()).collect();
        Ok(())
    }

    fn take_set(&mut self, entry: &Entry<'_>, source: &Source<'_>) -> Result<(), InputError> {
        refuse_misplaced(entry, source)?;
        if entry.key == "seed" {
            return self.take_seeds(entry, source);
        }
        self.set.push(source.setting(entry)?.1);
        Ok(())
    }

    fn take_factor(&mut self, entry: &Entry<'_>, source: &Source<'_>) -> Result<(), InputError> {
        refuse_misplaced(entry, source)?;
        if entry.key == "seed" {
            return self.take_seeds(entry, source);
        } else if self.set.iter().any(|setting| setting.key == entry.key) || self.factor(&entry.key).is_some()
        {
            return Err(
                entry.error(format!("{} is given twice in [set] and [grid]; keep one", Quoted(&entry.key)))
            );
        } else if self.factors.len() == MAX_FACTORS {
            return Err(entry.error(format!("a grid has {MAX_FACTORS} keys at most")));
        }
        let levels =
            source.levels(entry, MAX_RUNS)?.into_iter().map(|(level, setting)| (level, vec![setting]));
        self.factors.push(Factor { name: entry.key.clone(), levels: levels.collect() });
        Ok(())
    }

    fn take_cases(&mut self, entry: &Entry<'_>, source: &Source<'_>) -> Result<(), InputError> {
        let mut levels: Vec<(String, _)> = Vec::new();
        for (table, entries) in source.tables(entry, MAX_RUNS)? {
            let named = entries.iter().find(|entry| entry.key == "name");
            let named = named.ok_or_else(|| table.error("this [[case]] needs a `name`"))?;
            let name = named.text()?.trim().to_owned();
            if !(1..=100).contains(&name.chars().count()) || name.contains(char::is_control) {
                return Err(named.error("a case's name is one line of 1 to 100 characters"));
            } else if levels.iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(&name)) {
                return Err(named.error(format!("there is already a case {}", Quoted(&name))));
            }
            let settings = entries.iter().filter(|entry| entry.key != "name").map(|entry| {
                refuse_misplaced(entry, source)?;
                if entry.key == "seed" || self.factor(&entry.key).is_some() {
                    return Err(entry
                        .error(format!("the sweep varies {}, so a case cannot set it", Quoted(&entry.key))));
                }
                Ok(source.setting(entry)?.1)
            });
            levels.push((name, settings.collect::<Result<_, _>>()?));
        }
        if !levels.is_empty() {
            self.factors.push(Factor { name: CASE.to_owned(), levels });
        }
        Ok(())
    }

    pub(super) fn factor(&self, name: &str) -> Option<&Factor> {
        self.factors.iter().find(|factor| factor.name == name)
    }

    /// The factor that `entry` names as `name`.
    pub(super) fn varied(&self, name: &str, entry: &Entry<'_>) -> Result<&Factor, InputError> {
        self.factor(name).ok_or_else(|| {
            let names = Vec::from_iter(self.factors.iter().map(|factor| factor.name.as_str()));
            let varied = if names.is_empty() { "the seed".to_owned() } else { names.join(", ") };
            let hint = suggestion(name, &names);
            entry.error(format!("the sweep does not vary {}, only {varied}{hint}", Quoted(name)))
        })
    }

    /// A level that the grid lacks is refused, since a slip in one would silently select nothing.
    pub(super) fn selection(
        &self,
        entries: &[Entry<'_>],
        with_seeds: bool,
        source: &Source<'_>,
    ) -> Result<Selection, InputError> {
        let select = |entry: &Entry<'_>| {
            let known: Vec<_> = if with_seeds && entry.key == "seed" {
                self.seeds.iter().map(u64::to_string).collect()
            } else {
                self.varied(&entry.key, entry)?.levels.iter().map(|(level, _)| level.clone()).collect()
            };
            let level = |item: &Entry<'_>| {
                let level = if entry.key == CASE { item.text()? } else { source.setting(item)?.0 };
                if known.contains(&level) {
                    return Ok(level);
                }
                let (key, hint) =
                    (&entry.key, suggestion(&level, &Vec::from_iter(known.iter().map(|it| &**it))));
                Err(item.error(format!("the sweep has no run whose {key} is {}{hint}", Quoted(&level))))
            };
            let levels = source.items(entry, MAX_RUNS)?.iter().map(level).collect::<Result<_, _>>()?;
            Ok((entry.key.clone(), levels))
        };
        entries.iter().map(select).collect()
    }
}

/// In TOML, a key that is added at the end of a file falls into its last table.
fn refuse_misplaced(entry: &Entry<'_>, source: &Source<'_>) -> Result<(), InputError> {
    if KEYS[..4].contains(&entry.key.as_str()) && !source.is_key(&entry.key) {
        return Err(entry.error(format!("`{}` goes at the top of the file, before any table", entry.key)));
    }
    Ok(())
}
