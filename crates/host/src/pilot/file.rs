//! A TOML file that both the game and its user edit. The user's comments and order are kept.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::Path;

use beltfire_assembly::keys::{Quoted, decode, printable, suggestion};
use toml_edit::{Document, DocumentMut, Item, Table, Value};

use super::PilotError;
use crate::folders;

pub(super) const FORMAT: i64 = 1;
const MAX_BYTES: usize = 1 << 20;

pub(super) struct Sheet<'a> {
    path: &'a Path,
    /// As it was read, which knows the line of each value.
    read: Document<String>,
    changed: Option<DocumentMut>,
}

impl<'a> Sheet<'a> {
    /// A file that gives no format is taken to be of the first.
    pub(super) fn parse(bytes: &[u8], path: &'a Path) -> Result<Self, PilotError> {
        let whole = |cause: &str| PilotError::Damaged { path: path.to_owned(), line: 1, cause: cause.into() };
        if bytes.len() > MAX_BYTES {
            return Err(whole("the file is larger than 1 MiB"));
        }
        let text = decode(bytes).ok_or_else(|| whole("the file is not text"))?;
        let read = Document::parse(text.clone()).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = text.lines().nth(line_at(&text, offset) - 1).unwrap_or_default();
            let hint =
                if line.contains('=') && !line.contains('"') { " (text needs plain quotes)" } else { "" };
            let cause = format!("{} in {}{hint}", printable(error.message()), Quoted(line.trim()));
            PilotError::Damaged { path: path.to_owned(), line: line_at(&text, offset), cause }
        })?;
        let sheet = Self { path, read, changed: None };
        match sheet.read.get("format").map(|format| (number(format), format.span())) {
            None | Some((Some(FORMAT), _)) => Ok(sheet),
            Some((Some(format @ FORMAT..), _)) => Err(PilotError::Newer { path: path.to_owned(), format }),
            Some((_, span)) => Err(sheet.fault(span, format!("the format should be {FORMAT}"))),
        }
    }

    /// Runs `edit` on the file, or on `blank` if there is none, and saves any change whole or not at all.
    ///
    /// To change it, it takes a lock and starts again, so that no other program's change is lost. With nothing to
    /// change, it works in a folder that cannot be written to.
    pub(super) fn update<T>(
        path: &'a Path,
        blank: &str,
        edit: impl Fn(&mut Self) -> Result<T, PilotError>,
    ) -> Result<T, PilotError> {
        let attempt = || {
            let mut sheet = Self::load(path, blank)?;
            edit(&mut sheet).map(|outcome| (outcome, sheet.changed))
        };
        if let (outcome, None) = attempt()? {
            return Ok(outcome);
        }
        let failed = |cause| PilotError::Write { path: path.to_owned(), cause };
        let lock = File::create(path.with_file_name("editing.lock")).map_err(failed)?;
        lock.lock().map_err(failed)?;
        let (outcome, changed) = attempt()?;
        changed.map_or(Ok(()), |document| save(path, &document.to_string())).map_err(failed)?;
        Ok(outcome)
    }

    /// The file's one entry besides its format.
    pub(super) fn only(&self, name: &str) -> Result<Option<&Item>, PilotError> {
        match self.read.iter().find(|&(key, _)| key != name && key != "format") {
            Some((other, _)) => {
                let cause =
                    format!("there is no key {}{}", Quoted(other), suggestion(other, &[name, "format"]));
                Err(self.fault(self.read.key(other).and_then(|key| key.span()), cause.replace('?', "")))
            }
            None => Ok(self.read.get(name)),
        }
    }

    pub(super) fn text(&self) -> &str {
        self.read.raw()
    }

    pub(super) fn edit(&mut self) -> &mut Table {
        self.changed.get_or_insert_with(|| self.read.clone().into_mut())
    }

    pub(super) fn fault(&self, span: Option<Range<usize>>, cause: String) -> PilotError {
        let line = line_at(self.read.raw(), span.map_or(0, |span| span.start));
        PilotError::Damaged { path: self.path.to_owned(), line, cause }
    }

    fn load(path: &'a Path, blank: &str) -> Result<Self, PilotError> {
        match folders::read(path, MAX_BYTES + 1) {
            Ok(bytes) if !bytes.is_empty() => Self::parse(&bytes, path),
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(PilotError::Read { path: path.to_owned(), cause })
            }
            _ => Self::parse(blank.as_bytes(), path),
        }
    }
}

/// Sets a value, and keeps any comment beside it.
pub(super) fn replace(item: &mut Item, value: impl Into<Value>) {
    let mut value = value.into();
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn number(item: &Item) -> Option<i64> {
    item.as_integer().or_else(|| item.as_str()?.trim().parse().ok())
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn save(path: &Path, text: &str) -> io::Result<()> {
    if text.len() > MAX_BYTES {
        return Err(io::Error::other("it would be larger than 1 MiB"));
    }
    folders::replace(path, text)
}
