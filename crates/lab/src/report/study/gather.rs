//! A study of runs that were not planned together.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use beltfire_assembly::InputError;
use beltfire_assembly::keys::plain;

use super::factor::network_order;
use super::read::{self, Absence, MAX_RUNS, read_file};
use crate::report::page::{counted, listed};
use crate::study::{self, Kind, Planned, Study};

/// How far below a folder runs are looked for.
const MAX_DEPTH: usize = 4;
const MAX_FOLDERS: usize = 2 * MAX_RUNS;

struct Found {
    folder: PathBuf,
    seed: u64,
    keys: BTreeMap<String, String>,
}

/// The study in a folder, if it has one.
pub(crate) fn planned(folder: &Path) -> Result<Option<Study>, InputError> {
    let path = folder.join(study::FILE);
    let read = || read_file(&path).map_err(|error| error.to_string()).and_then(|bytes| read::study(&bytes));
    path.exists().then(read).transpose().map_err(|cause| InputError::new(&path.to_string_lossy(), cause))
}

/// The finished runs in and under `folders`, whose paths the study gives as they were found. Its factors are the keys
/// in which they differ.
pub(crate) fn gather(folders: &[PathBuf]) -> Result<Study, InputError> {
    let (mut runs, mut skipped, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
    for top in folders {
        let blame = |cause: String| InputError::new(&top.to_string_lossy(), cause);
        let mut found = Vec::new();
        search(top, 0, &mut found, &mut 0).map_err(blame)?;
        if found.is_empty() {
            return Err(blame(
                "there is no summary.json in or under it, so it holds no finished run".to_owned(),
            ));
        }
        for folder in
            found.into_iter().filter(|folder| seen.insert(folder.canonicalize().unwrap_or(folder.clone())))
        {
            match read::summary(read_file(&folder.join("summary.json"))) {
                Ok(summary) => {
                    let mut keys: BTreeMap<_, _> =
                        summary.scenario.into_iter().map(|(key, value)| (key, plain(value))).collect();
                    // Each seed of a comparison has a recording of its own, and together they are one setting.
                    if keys.get("movement") == Some(&study::recorded_movement(summary.seed)) {
                        keys.retain(|key, _| key != "movement_sha256" && key != "baseline");
                        keys.insert("movement".to_owned(), "identical".to_owned());
                    }
                    runs.push(Found { folder, seed: summary.seed, keys });
                }
                Err(absence @ Absence::Unreadable(_)) if folder == *top => {
                    return Err(blame(absence.reason()));
                }
                Err(absence) => {
                    skipped.push(format!("{} is left out: {}.", folder.display(), absence.reason()))
                }
            }
        }
    }
    if runs.is_empty() {
        let cause = skipped.first().map_or("", |line| line.trim_end_matches('.'));
        return Err(InputError::new("no run can be used", cause));
    }
    runs.sort_by_key(|run| (run.keys.get("net").map(|net| network_order(net)), run.seed));

    let factors = factors(&runs);
    let (mut planned, mut first) = (Vec::new(), BTreeMap::new());
    for Found { folder, seed, keys } in &runs {
        let level = |key: &String| keys.get(key).map_or("unset".to_owned(), |level| short(key, level));
        let levels: Vec<_> = factors.iter().map(level).collect();
        match first.entry((levels.clone(), seed)).or_insert(folder) {
            same if *same == folder => {
                planned.push(Planned { folder: folder.to_string_lossy().into(), levels, seed: *seed })
            }
            other => skipped.push(format!(
                "{} is left out: it has the scenario and seed of {}.",
                folder.display(),
                other.display()
            )),
        }
    }
    let is_comparison = factors == ["net"] && planned.iter().any(|run| run.levels != planned[0].levels);
    let (kind, title) = match is_comparison {
        true => (Kind::Compare, "Networks compared".to_owned()),
        false => (
            Kind::Sweep,
            format!("{} by {}", counted(planned.len(), "run"), listed(&factors[..factors.len().min(4)])),
        ),
    };
    Ok(Study { format: study::FORMAT, kind, title, factors, runs: planned, skipped, plots: Vec::new() })
}

fn search(folder: &Path, depth: usize, found: &mut Vec<PathBuf>, visited: &mut usize) -> Result<(), String> {
    *visited += 1;
    if *visited > MAX_FOLDERS {
        return Err(format!("it has over {MAX_FOLDERS} folders; name those that hold the runs"));
    }
    // A study's folder can hold other runs than its own: those that recorded its movement, or that it no longer has.
    if let Ok(Some(study)) = planned(folder) {
        found.extend(study.runs.iter().map(|run| folder.join(&run.folder)));
        return Ok(());
    }
    // The top folder of a network in a comparison is its first seed, and holds the others.
    found.extend(folder.join("summary.json").exists().then(|| folder.to_owned()));
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(_) if depth > 0 => return Ok(()),
        Err(_) if folder.is_file() => {
            return Err("it is a file; name the folder of a run or a study".to_owned());
        }
        Err(error) => return Err(format!("the folder cannot be read: {error}")),
    };
    let is_open =
        |entry: &fs::DirEntry| depth < MAX_DEPTH && !entry.file_name().to_string_lossy().starts_with('.');
    let inside: BTreeSet<_> =
        entries.flatten().filter(is_open).map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    inside.iter().try_for_each(|inner| search(inner, depth + 1, found, visited))
}

/// The keys that differ, or else the network alone.
fn factors(runs: &[Found]) -> Vec<String> {
    let settles = |known: &str, key: &str| {
        let mut levels = BTreeMap::new();
        runs.iter()
            .all(|run| *levels.entry(run.keys.get(known)).or_insert(run.keys.get(key)) == run.keys.get(key))
    };
    let seeds: BTreeSet<_> = runs.iter().map(|run| run.seed).collect();
    let is_factor = |key: &&String| {
        // A key that some runs lack, as those of an older version do, is no difference in itself.
        let levels: BTreeSet<_> = runs.iter().filter_map(|run| run.keys.get(*key)).collect();
        // A comparison with identical movement has a recording for each seed.
        let is_recording = key.starts_with("movement") && seeds.len() < runs.len() && settles("seed", key);
        let is_implied = key.strip_suffix("_sha256").is_some_and(|file| settles(file, key));

        *key != "seed" && levels.len() > 1 && !is_recording && !is_implied
    };
    let keys: BTreeSet<_> = runs.iter().flat_map(|run| run.keys.keys()).collect();
    let mut factors: Vec<_> = keys.into_iter().filter(is_factor).cloned().collect();
    factors.sort_by_key(|key| (key != "net", key != "players"));
    if factors.is_empty() { vec!["net".to_owned()] } else { factors }
}

fn short(key: &str, level: &str) -> String {
    if key.ends_with("_sha256") {
        format!("#{}", level.chars().take(12).collect::<String>())
    } else {
        level.to_owned()
    }
}

#[cfg(test)]
#[allow(clippy::disallowed_methods, reason = "the runs are files")]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn gathered(scenarios: &[Value]) -> Study {
        let top = tempfile::tempdir().unwrap();
        // Each is inside the one before, as the seeds of a comparison are inside its first.
        let mut folder = top.path().to_owned();
        for scenario in scenarios {
            folder.push("run");
            fs::create_dir(&folder).unwrap();
            let summary = json!({ "format": 1, "scenario": scenario, "quality": {}, "cost": {} });
            fs::write(folder.join("summary.json"), summary.to_string()).unwrap();
        }
        gather(&[top.path().to_owned()]).unwrap()
    }

    #[test]
    fn runs_that_differ_only_in_network_and_seed_are_a_comparison() {
        let run = |net, seed| json!({ "net": net, "seed": seed, "players": 9, "movement": format!("{seed}.replay") });
        let study = gathered(&[run("von", 1), run("server", 2), run("von", 2), run("von", 1)]);
        assert_eq!(
            (study.kind, &study.factors[..], study.runs.len()),
            (Kind::Compare, &["net".to_owned()][..], 3)
        );
        assert!(study.skipped[0].contains("it has the scenario and seed of"), "{:?}", study.skipped);
    }

    #[test]
    fn identical_movement_is_one_level_beside_reacting_bots() {
        let run = |seed, movement: &str| json!({ "net": "von", "seed": seed, "movement": movement });
        let study = gathered(
            &[1, 2].map(|seed| [run(seed, "bots"), run(seed, &study::recorded_movement(seed))]).concat(),
        );
        let levels = BTreeSet::from_iter(study.runs.iter().map(|run| run.levels.join(" ")));
        assert_eq!(Vec::from_iter(levels), ["bots", "identical"]);
    }

    #[test]
    fn any_other_key_that_differs_is_a_factor_and_so_is_a_changed_file() {
        let run = |loss, hash| json!({ "net": "von", "seed": 1, "loss": loss, "latency": "a.csv", "latency_sha256": hash });
        assert_eq!(gathered(&[run("1%", "aa"), run("2%", "aa")]).factors, ["loss"]);
        let study = gathered(&[run("1%", "aa"), run("1%", "bb")]);
        assert_eq!((study.kind, &study.runs[1].levels[..]), (Kind::Sweep, &["#bb".to_owned()][..]));
    }
}
