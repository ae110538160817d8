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

#[cfg(test)]
#[allow(clippy::disallowed_methods, reason = "the results are files")]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_report_links_to_its_runs_and_replaces_another_only_by_force() {
        let top = tempfile::tempdir().unwrap();
        for (name, net, loss) in [("a b", "von", "1%"), ("c", "mesh", "1%"), ("d", "von", "2%")] {
            let scenario = serde_json::json!({ "net": net, "seed": 1, "loss": loss });
            let summary = serde_json::json!({ "format": 1, "scenario": scenario, "quality": { "recall": 1 }, "cost": {} });
            fs::create_dir(top.path().join(name)).unwrap();
            fs::write(top.path().join(name).join("summary.json"), summary.to_string()).unwrap();
        }
        let out = top.path().join("out");
        let report = |names: [&str; 2], out: &Path, force| {
            Report {
                folders: names.map(|name| top.path().join(name)).into(),
                out: Some(out.to_owned()),
                force,
            }
            .run()
        };
        report(["a b", "d"], &out, false).unwrap();
        assert!(
            fs::read_to_string(out.join("report.html")).unwrap().contains("href=\"../a%20b/report.html\"")
        );
        fs::write(out.join("plots/mine.svg"), "").unwrap();

        assert!(
            matches!(report(["a b", "c"], &out, false), Err(Failure::Input(cause)) if cause.contains("--force"))
        );
        assert!(matches!(report(["a b", "c"], &top.path().join("c"), true), Err(Failure::Input(_))));
        assert!(out.join("plots/recall.pdf").exists());
        report(["a b", "c"], &out, true).unwrap();
        assert!(!out.join("plots/recall.pdf").exists() && out.join("plots/mine.svg").exists());
    }
}
