//! Reads the settings and the offline purse, and saves each change of them without holding up a frame.

use std::path::PathBuf;

use beltfire_game::Purse;
use beltfire_host::{KeptFile, PilotError, config_folder, pilot_folder, server_folder, world_folder};

use super::{Preferences, SETTINGS_FILE, keys};
use crate::job::Job;

/// With no folder, nothing is read or kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    pub(crate) config: Option<PathBuf>,
    pub(crate) pilot: Option<PathBuf>,
    /// For a server that is hosted from the menu.
    pub(crate) server: Option<PathBuf>,
    /// For the planets that are played offline.
    pub(crate) world: Option<PathBuf>,
}

impl Folders {
    /// The user's, with another pilot's if one is named.
    pub(crate) fn usual(pilot: Option<PathBuf>) -> Self {
        Self {
            config: config_folder().ok(),
            pilot: pilot.or(pilot_folder().ok()),
            server: server_folder().ok(),
            world: world_folder().ok(),
        }
    }
}

pub(super) fn settings_file(path: PathBuf) -> KeptFile<Preferences> {
    let heading =
        "# Beltfire's settings. The game keeps your comments, and a key that is left out has its default.\n";
    KeptFile::new(path, heading, keys::preferences)
}

pub(crate) struct Store {
    pub(crate) preferences: Kept<Preferences>,
    pub(crate) purse: Kept<Purse>,
}

impl Store {
    pub(crate) fn open(folders: &Folders) -> Self {
        let heading = "# What the pilot has earned offline. Each server keeps a purse of its own.\n";
        let purse = |folder: &PathBuf| KeptFile::new(folder.join("purse.toml"), heading, keys::purse);
        Self {
            preferences: Kept::open(
                folders.config.as_ref().map(|folder| settings_file(folder.join(SETTINGS_FILE))),
            ),
            purse: Kept::open(folders.pilot.as_ref().map(purse)),
        }
    }
}

/// A value and its file. Dropping it saves what is left to save.
pub(crate) struct Kept<T: Keepable> {
    /// `None` if it could not be read, so that it is never overwritten.
    file: Option<KeptFile<T>>,
    value: T,
    /// What the file has, and what is on its way there.
    saved: T,
    saving: Option<(T, Job<Result<(), PilotError>>)>,
    /// The last value that could not be saved, which is not tried again until the end.
    refused: Option<T>,
    trouble: Option<String>,
}

pub(crate) trait Keepable: Clone + Default + PartialEq + Send + 'static {}

impl<T: Clone + Default + PartialEq + Send + 'static> Keepable for T {}

impl<T: Keepable> Kept<T> {
    fn open(file: Option<KeptFile<T>>) -> Self {
        let read = file.as_ref().map(KeptFile::read).transpose();
        let trouble = read.as_ref().err().map(|error| {
            format!("{error}. The file is left as it is, so the defaults apply and changes are not saved")
        });
        let (file, value) = (file.filter(|_| read.is_ok()), read.ok().flatten().unwrap_or_default());
        Self { file, saved: value.clone(), value, saving: None, refused: None, trouble }
    }

    pub(crate) fn get(&self) -> &T {
        &self.value
    }

    /// Why the file could not be read, or the last change not saved.
    pub(crate) fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub(crate) fn set(&mut self, value: &T) {
        if self.value != *value {
            self.value = value.clone();
        }
    }

    /// Starts to save any change, unless the one before is still being saved.
    pub(crate) fn flush(&mut self) {
        if let Some(outcome) = self.saving.as_mut().and_then(|(_, job)| job.poll()) {
            self.settle(outcome);
        }
        let is_due =
            self.saving.is_none() && self.value != self.saved && self.refused.as_ref() != Some(&self.value);
        if let Some(file) = self.file.as_ref().filter(|_| is_due).cloned() {
            let (before, after) = (self.saved.clone(), self.value.clone());
            self.saving = Some((after.clone(), Job::start(move |_| file.change(&before, &after))));
        }
    }

    fn settle(&mut self, outcome: Result<(), PilotError>) {
        let Some((value, _)) = self.saving.take() else { return };
        match outcome {
            Ok(()) => (self.saved, self.refused, self.trouble) = (value, None, None),
            Err(error) => (self.refused, self.trouble) = (Some(value), Some(format!("Not saved: {error}"))),
        }
    }
}

impl<T: Keepable> Drop for Kept<T> {
    fn drop(&mut self) {
        if let Some(outcome) = self.saving.as_mut().and_then(|(_, job)| job.wait()) {
            self.settle(outcome);
        }
        if let Some(file) = self.file.as_ref().filter(|_| self.value != self.saved) {
            _ = file.change(&self.saved, &self.value);
        }
    }
}
