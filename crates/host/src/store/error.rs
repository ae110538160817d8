//! Why a store cannot be used.

use std::path::{Path, PathBuf};

use thiserror::Error;

/// A data folder or its store cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum StoreError {
    #[error("{}: the data folder is in use by {holder}; stop it first, or name another folder with --data", folder.display())]
    InUse { folder: PathBuf, holder: String },
    #[error("{}: {harm}. Nothing was changed. {}", path.display(), remedy(path, backup.as_deref()))]
    Damaged { path: PathBuf, harm: String, backup: Option<PathBuf> },
    #[error(
        "{}: a newer Beltfire wrote this store (version {found}; this one reads up to {known}). \
         Nothing was changed. Run the newer Beltfire, or name another folder with --data",
        path.display()
    )]
    Newer { path: PathBuf, found: usize, known: usize },
    #[error("{}: this backup cannot be restored: {harm}", path.display())]
    BadBackup { path: PathBuf, harm: String },
    #[error("{}: the data folder cannot be a file", folder.display())]
    NotAFolder { folder: PathBuf },
    #[error("{}: there is no sound backup to restore", folder.display())]
    NoBackup { folder: PathBuf },
    #[error("{}: cannot {action}: {cause}", path.display())]
    Disk { path: PathBuf, action: &'static str, cause: String },
}

impl StoreError {
    /// Whether it is a file that is at fault, so that trying again cannot help.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::InUse { .. } | Self::Disk { .. })
    }
}

/// Turns a cause into the error for failing to do `action` to `path`.
pub(super) fn cannot<E: ToString>(action: &'static str, path: &Path) -> impl Fn(E) -> StoreError {
    move |cause| StoreError::Disk { path: path.to_owned(), action, cause: cause.to_string() }
}

fn remedy(path: &Path, backup: Option<&Path>) -> String {
    let folder = crate::folders::parent(path).to_string_lossy();
    let is_plain = folder.chars().all(|c| c.is_alphanumeric() || "/\\:._-".contains(c));
    let folder = if is_plain { folder.into_owned() } else { format!("\"{folder}\"") };
    match backup {
        Some(backup) => format!(
            "The newest sound backup is {}; to go back to it, run: beltfire admin --data {folder} restore",
            backup.display()
        ),
        None => format!(
            "There is no sound backup; to start with no profiles, bans or world, run: beltfire admin --data {folder} restore --empty"
        ),
    }
}
