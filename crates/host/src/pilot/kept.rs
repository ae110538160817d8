//! A file of keys that both the game and its user change.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use beltfire_assembly::InputError;
use beltfire_assembly::keys::Keys;
use serde_json::Value;

use super::PilotError;
use super::file::{self, Sheet};
use crate::folders;

/// Where a `T` is kept as TOML.
#[derive(Clone, Debug)]
pub struct KeptFile<T> {
    path: PathBuf,
    heading: &'static str,
    keys: fn() -> Keys<T>,
}

impl<T: Default> KeptFile<T> {
    /// A new file will start with `heading`, which should be lines of comment.
    pub fn new(path: PathBuf, heading: &'static str, keys: fn() -> Keys<T>) -> Self {
        Self { path, heading, keys }
    }

    /// Where it is, or will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives the defaults for whatever the file leaves out, and if there is no file.
    pub fn read(&self) -> Result<T, InputError> {
        let mut value = T::default();
        if !self.path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            (self.keys)().read_file(&mut value, &self.path)?;
        }
        Ok(value)
    }

    /// A file that gives every key, each under its explanation.
    pub fn text(&self, value: &T) -> String {
        [self.heading, &(self.keys)().write_toml(value)].concat()
    }

    /// Saves the keys that differ between the two, all or none. The rest stay as the user or another game left them,
    /// and so do comments. A file that cannot be read is not touched.
    pub fn change(&self, before: &T, after: &T) -> Result<(), PilotError> {
        let keys = (self.keys)();
        let (old, mut changed) = (keys.values(before), keys.values(after));
        changed.retain(|name, value| old[name] != *value);
        let failed = |cause| PilotError::Write { path: self.path.clone(), cause };
        folders::create_private(folders::parent(&self.path)).map_err(failed)?;
        Sheet::update(&self.path, &self.text(before), |sheet| {
            keys.read_toml(&mut T::default(), sheet.text().as_bytes(), &self.path.to_string_lossy())?;
            changed.iter().for_each(|(name, value)| file::replace(&mut sheet.edit()[name], toml(value)));
            Ok(())
        })
    }
}

fn toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(toml).collect(),
        other => other.to_string().parse().unwrap_or_else(|_| other.to_string().into()),
    }
}
