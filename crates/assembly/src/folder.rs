//! The folder that results go to. It is claimed before a run, so that no run ends with nowhere to write.
#![allow(clippy::disallowed_methods, reason = "this is where results are written")]

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, process};

use thiserror::Error;

use crate::InputError;

/// A result could not be written.
#[derive(Debug, Error)]
#[error("{}: cannot be written: {source}", path.display())]
pub struct OutputError {
    path: PathBuf,
    source: io::Error,
}

/// A folder for one run's `N` files, which are named in the order of writing.
#[derive(Debug)]
pub struct ResultsFolder<const N: usize> {
    files: [&'static str; N],
    folder: PathBuf,
    force: bool,
}

impl<const N: usize> ResultsFolder<N> {
    /// That folder, which is made if need be. It must hold no results, unless `force` is set.
    pub fn at(folder: &Path, files: [&'static str; N], force: bool) -> Result<Self, InputError> {
        let output = Self { files, folder: folder.to_owned(), force };
        if let Some(file) = output.earlier_result() {
            let cause =
                format!("it already has a {file}; choose another folder, or add --force to overwrite it");
            return Err(InputError::new(&folder.to_string_lossy(), cause));
        }
        let probe = output.temporary("probe");
        let tried = fs::create_dir_all(folder)
            .and_then(|()| fs::write(&probe, ""))
            .and_then(|()| fs::remove_file(&probe));
        tried.map(|()| output).map_err(|error| unusable(folder, &error))
    }

    /// A new folder inside `parent`, named `stem` and the first free number.
    pub fn numbered(parent: &Path, stem: &str, files: [&'static str; N]) -> Result<Self, InputError> {
        fs::create_dir_all(parent).map_err(|error| unusable(parent, &error))?;
        let mut number = 0_u64;
        loop {
            number += 1;
            let folder = parent.join(format!("{stem}-{number}"));
            match fs::create_dir(&folder) {
                Ok(()) => return Ok(Self { files, folder, force: false }),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(unusable(&folder, &error)),
            }
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Writes the files, and gives the folder that they are in. None replaces an old one until all are on disk.
    ///
    /// If another run has meanwhile put its results in the folder, these go to a new one inside it.
    pub fn write(self, contents: [String; N]) -> Result<PathBuf, OutputError> {
        self.write_with(&[], contents)
    }

    /// The same, with `others` first: files whose names, such as `plots/map.svg`, are known only now.
    pub fn write_with(
        self,
        others: &[(String, Vec<u8>)],
        contents: [String; N],
    ) -> Result<PathBuf, OutputError> {
        if self.earlier_result().is_some() {
            let inside = Self::numbered(&self.folder, "run", self.files);
            return inside
                .map_err(|error| OutputError { path: self.folder, source: io::Error::other(error) })?
                .write_with(others, contents);
        }
        let blame = |file: &str, source| OutputError { path: self.folder.join(file), source };
        let others = others.iter().map(|(file, bytes)| (file.as_str(), &bytes[..]));
        let files = others.chain(self.files.into_iter().zip(contents.iter().map(String::as_bytes)));
        let written = files.clone().try_for_each(|(file, bytes)| {
            let path = self.temporary(file);
            let made = fs::create_dir_all(path.parent().unwrap_or(&self.folder));
            made.and_then(|()| fs::write(path, bytes)).map_err(|error| blame(file, error))
        });
        let rename = |(file, _)| {
            fs::rename(self.temporary(file), self.folder.join(file)).map_err(|error| blame(file, error))
        };
        let done = written.and_then(|()| files.clone().try_for_each(rename));
        if done.is_err() {
            files.for_each(|(file, _)| _ = fs::remove_file(self.temporary(file)));
        }
        done.map(|()| self.folder)
    }

    fn earlier_result(&self) -> Option<&'static str> {
        self.files.into_iter().rfind(|file| !self.force && self.folder.join(file).exists())
    }

    fn temporary(&self, file: &str) -> PathBuf {
        let name = file.rsplit('/').next().unwrap_or(file);
        self.folder.join(file).with_file_name(format!(".{name}.{}", process::id()))
    }
}

fn unusable(folder: &Path, error: &io::Error) -> InputError {
    let cause = if folder.is_file() { "it is a file".to_owned() } else { error.to_string() };
    InputError::new(&folder.to_string_lossy(), format!("it cannot be a folder for results: {cause}"))
}
