//! The command `report`.

use std::io;
use std::path::{Component, Path, PathBuf};

use beltfire_assembly::keys::printable;
use beltfire_assembly::{InputError, ResultsFolder};
use clap::Args;

use super::{Failure, print};
use crate::report::study::{self, FILES};

#[derive(Args)]
pub struct Report {
    /// The folder of a comparison or a sweep, or folders with finished runs in or under them
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the report [default: a study's own, or else a new one in results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite an earlier report in that folder
    #[arg(long)]
    force: bool,
}

impl Report {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let own = match &self.folders[..] {
            [folder] => study::planned(folder)?.map(|study| (study, folder.as_path())),
            _ => None,
        };
        let is_planned = own.is_some();
        let (mut study, base) =
            own.map_or_else(|| study::gather(&self.folders).map(|study| (study, Path::new("."))), Ok)?;
        let whole = |path: &Path| path.canonicalize().map_err(|error| unusable(path, &error));
        let out = match self.out {
            Some(out) if is_planned && whole(&out) == whole(base) => out,
            None if is_planned => base.to_owned(),
            Some(out) => {
                if let Some(file) =
                    ["summary.json", crate::study::FILE].iter().find(|file| out.join(file).exists())
                {
                    let cause = format!(
                        "it has a {file}, so its report is that of other results; choose another folder"
                    );
                    return Err(InputError::new(&out.to_string_lossy(), cause).into());
                }
                ResultsFolder::at(&out, FILES, self.force)?;
                out
            }
            None => ResultsFolder::numbered(Path::new("results"), "report", [])?
                .write([])
                .map_err(Failure::other)?,
        };
        let (from, base) = (whole(&out)?, whole(base)?);
        for run in study.runs.iter_mut().filter(|_| !is_planned || from != base) {
            let folder = base.join(&run.folder);
            run.folder = relative(&from, &folder.canonicalize().unwrap_or(folder));
        }
        print(&study::write(&out, &study)?)?;
        print(&format!("\nReport: {}\n", printable(&out.join("report.html").to_string_lossy())))
    }
}

fn unusable(path: &Path, error: &io::Error) -> InputError {
    InputError::new(&path.to_string_lossy(), format!("the folder cannot be read: {error}"))
}

/// The way from one absolute path to another, so that links survive a move of both.
fn relative(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_string_lossy().into_owned();
    }
    let way =
        from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared));
    way.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
