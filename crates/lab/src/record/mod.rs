//! Records a run as a replay.
#![allow(clippy::disallowed_types, reason = "this is where a replay is written")]

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use beltfire_assembly::recording::WarObserver;
use beltfire_assembly::{InputError, War};
use beltfire_game::Tick;
use beltfire_replay::{Error, Header, Writer};

use crate::Scenario;

/// How many players' beliefs are recorded at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Beliefs(pub(crate) usize);

impl Default for Beliefs {
    fn default() -> Self {
        Self(200)
    }
}

impl FromStr for Beliefs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "all" => Ok(Self(usize::MAX)),
            "none" => Ok(Self(0)),
            _ => text.parse().map(Self).map_err(|_| "give a number of players, `all` or `none`"),
        }
    }
}

/// An observer of a run, and the header of what it sees. `title` is the scenario's name or file.
pub(crate) fn observe(
    title: &Path,
    scenario: &Scenario,
    war: &War,
    beliefs: Beliefs,
) -> (WarObserver, Header) {
    let observer = WarObserver::new(war, &scenario.settings, beliefs.0);
    let title = title.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let header = Header { title, warmup: Tick::count(scenario.warmup.as_secs_f32()), ..observer.header() };
    (observer, header)
}

/// Writes a replay as a run goes on. If the file fails, the run goes on without it.
pub(crate) struct Recorder {
    path: PathBuf,
    observer: WarObserver,
    writer: Result<Writer<File>, Error>,
}

impl Recorder {
    /// Refuses a file that is there already, unless `force` is set.
    pub(crate) fn check(path: &Path, force: bool) -> Result<(), InputError> {
        let cause = match () {
            () if path.is_dir() => "it is a folder; name a file for the replay",
            () if path.exists() && !force => {
                "it is there already; choose another file, or add --force to overwrite it"
            }
            () => return Ok(()),
        };
        Err(InputError::new(&path.to_string_lossy(), cause))
    }

    /// Makes the file, for what [`observe`] gives.
    pub(crate) fn create(
        path: &Path,
        force: bool,
        (observer, header): (WarObserver, Header),
    ) -> Result<Self, InputError> {
        Self::check(path, force)?;
        let file = if force { File::create(path) } else { File::create_new(path) };
        let writer =
            file.map_err(Error::from).and_then(|file| Writer::new(file, &header)).map_err(|error| {
                let cause = match error {
                    Error::Io(error) if error.kind() == ErrorKind::NotFound => {
                        "its folder does not exist".to_owned()
                    }
                    error => error.to_string(),
                };
                InputError::new(
                    &path.to_string_lossy(),
                    format!("the replay cannot be written there: {cause}"),
                )
            })?;
        Ok(Self { path: path.to_owned(), observer, writer: Ok(writer) })
    }

    /// Call it from [`Run::follow`](crate::Run::follow).
    pub(crate) fn look(&mut self, war: &War) {
        if let Ok(writer) = &mut self.writer
            && let Some(Err(error)) = self.observer.look(war).map(|frame| writer.push(&frame))
        {
            self.writer = Err(error);
        }
    }

    /// Ends the file, and gives its path or else what to tell the user.
    pub(crate) fn finish(self, is_partial: bool) -> Result<PathBuf, String> {
        match self.writer.and_then(|writer| writer.finish(is_partial)) {
            Ok(_) => Ok(self.path),
            Err(error) => Err(format!(
                "{}: the replay stops early, at its last whole chunk: {error}. The results are not harmed",
                self.path.display()
            )),
        }
    }
}

#[cfg(test)]
mod tests;
