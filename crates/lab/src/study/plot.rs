//! A `[[plot]]` in a sweep's file.

use beltfire_assembly::InputError;
use beltfire_assembly::keys::{Quoted, suggestion};

use super::source::{Entry, Source};
use super::{Sweep, Wanted};

const KEYS: [&str; 7] = ["name", "title", "x", "y", "by", "only", "log"];

impl Sweep {
    /// Checks all but the figures' names, which only the results can tell.
    pub(super) fn plot(
        &self,
        table: &Entry<'_>,
        entries: &[Entry<'_>],
        source: &Source<'_>,
    ) -> Result<Wanted, InputError> {
        let (name, title, x, y, by, only, log) = Default::default();
        let mut plot = Wanted { name, title, x, y, by, only, log };
        for entry in entries {
            match entry.key.as_str() {
                "name" => plot.name = self.plot_name(entry)?,
                "title" => plot.title = Some(entry.text()?),
                "y" => plot.y = entry.text()?,
                "x" => {
                    let x = entry.text()?;
                    if source.is_key(&x) || !x.contains(['.', '_']) {
                        self.varied(&x, entry)?;
                    }
                    plot.x = Some(x);
                }
                "by" if entry.value.as_array().is_some_and(|items| items.is_empty()) => {
                    plot.by = Some(Vec::new())
                }
                "by" => {
                    let name = |item: &Entry<'_>| Ok(self.varied(&item.text()?, item)?.name.clone());
                    let items = source.items(entry, self.factors.len().max(1))?;
                    plot.by = Some(items.iter().map(name).collect::<Result<_, InputError>>()?);
                }
                "log" => {
                    let log =
                        Some(entry.text()?).filter(|log| ["x", "y", "xy", "none"].contains(&log.as_str()));
                    plot.log = Some(log.ok_or_else(|| entry.error("`log` is one of x, y, xy, none"))?);
                }
                "only" => return Err(entry.error("`only` is a table, such as { net = \"mesh\" }")),
                key if let Some(factor) = key.strip_prefix("only.") => {
                    let entry = Entry { key: factor.to_owned(), ..entry.clone() };
                    plot.only.extend(self.selection(&[entry], false, source)?);
                }
                key => {
                    let (known, hint) = (KEYS.join(", "), suggestion(key, &KEYS));
                    return Err(entry.error(format!("a plot has no {}, only {known}{hint}", Quoted(key))));
                }
            }
        }
        if plot.name.is_empty() || plot.y.is_empty() {
            return Err(table.error("this [[plot]] needs a `name`, and a `y` such as \"quality.recall\""));
        }
        Ok(plot)
    }

    fn plot_name(&self, entry: &Entry<'_>) -> Result<String, InputError> {
        let name = entry.text()?;
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if !is_plain || !(1..=64).contains(&name.len()) {
            Err(entry.error("a plot's name is that of its files: up to 64 letters, digits, - and _"))
        } else if self.plots.iter().any(|plot| plot.name.eq_ignore_ascii_case(&name)) {
            Err(entry.error(format!("there is already a plot {}", Quoted(&name))))
        } else {
            Ok(name)
        }
    }
}
