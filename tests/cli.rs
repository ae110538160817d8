//! The command line, as a script sees it.
#![allow(clippy::disallowed_methods, reason = "these tests read what the binary wrote")]

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::tempdir;

const QUICK: &str = "--players 6 --warmup 1s --duration 2s";

/// The exit status, standard output and standard error.
fn beltfire(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beltfire"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn sim_prints_a_table_and_writes_its_files_with_every_promised_key() {
    let folder = tempdir().unwrap();
    let (status, out, progress) = beltfire(folder.path(), &format!("sim {QUICK}"));
    assert!(status == 0 && out.contains("Recall") && progress.contains("50%"), "{out}{progress}");

    let results = folder.path().join("results/server-6-1");
    assert_eq!(fs::read_dir(&results).unwrap().count(), 6);
    assert_eq!(fs::read_to_string(results.join("series.csv")).unwrap().lines().count(), 1 + 2);
    let (summary, timing) = (json(&results.join("summary.json")), json(&results.join("timing.json")));
    let keys = "format version scenario/seed links/rtt_ms/p99 quality/neighbours quality/recall quality/precision \
        quality/position_error/max quality/target_error/missing quality/target_error/p50 quality/update_age_ms/p95 \
        quality/stalled_frames quality/hit_agreement quality/discovery_ms/mean quality/recovery_s quality/team_delivery \
        quality/objects_lost quality/largest_component cost/upload_bytes_per_s/mean cost/download_bytes_per_s/mean \
        cost/server_upload_bytes_per_s cost/by_traffic/area cost/by_traffic/team cost/by_traffic/object \
        cost/by_traffic/upkeep cost/bytes_per_ship_update cost/datagrams cost/links/mean game/kills game/captures \
        game/shots game/hits game/teams/1/kills game/team_kills game/collision_deaths \
        quality/whole_s quality/objects_forked quality/discovery_by_cause_ms/teleport/count counters \
        population/player_seconds";
    for key in keys.split(' ') {
        assert!(summary.pointer(&format!("/{key}")).is_some(), "{key}");
    }
    assert!(["wall_s", "cpu_s", "peak_rss_bytes", "threads"].iter().all(|key| timing.get(key).is_some()));
}

#[test]
fn earlier_results_are_overwritten_only_by_force() {
    let folder = tempdir().unwrap();
    let run = |flags: &str| beltfire(folder.path(), &format!("sim {QUICK} {flags}"));
    let seed = |path: &str| json(&folder.path().join(path).join("summary.json"))["scenario"]["seed"].as_u64();
    fs::create_dir(folder.path().join("empty")).unwrap();
    assert_eq!(run("--out empty").0, 0);
    let (status, _, message) = run("--out empty --seed 2");
    assert!(status == 2 && message.contains("--force") && seed("empty") == Some(1), "{message}");
    assert_eq!((run("--out empty --seed 2 --force").0, seed("empty")), (0, Some(2)));

    fs::create_dir_all(folder.path().join("mine/plots")).unwrap();
    assert_eq!(run("--out mine").0, 2);
    assert_eq!(run("--out played --record").0, 0);
    let replay = fs::read(folder.path().join("played/match.replay")).unwrap();
    let (status, _, message) = run("--out played --force --record --movement played");
    assert!(status == 2 && message.contains("own movement"), "{message}");
    let (status, _, message) = run("--out played --force --movement played");
    assert!(status == 0 && message.contains("is of an earlier run"), "{message}");
    assert_eq!(fs::read(folder.path().join("played/match.replay")).unwrap(), replay);

    assert_eq!([run("--seed 3").0, run("--seed 4").0], [0, 0]);
    assert_eq!([seed("results/server-6-1"), seed("results/server-6-2")], [Some(3), Some(4)]);
}

#[test]
fn a_printed_scenario_runs_as_the_built_in_one_does() {
    let folder = tempdir().unwrap();
    let list = beltfire(folder.path(), "scenario").1;
    let names = Vec::from_iter(list.lines().filter_map(|line| line.split(' ').next()));
    assert_eq!(names, ["belt-war", "waypoint", "furball", "churn", "duel", "colony"]);
    for name in names {
        fs::write(folder.path().join("mine.toml"), beltfire(folder.path(), &format!("scenario {name}")).1)
            .unwrap();
        let flags = if name == "churn" { "--players 3" } else { QUICK };
        assert_eq!(
            beltfire(folder.path(), &format!("sim mine.toml {flags} --out a --force --threads 1")).0,
            0
        );
        assert_eq!(beltfire(folder.path(), &format!("sim {name} {flags} --out b --force --threads 2")).0, 0);
        let [a, b] = ["a", "b"].map(|name| fs::read(folder.path().join(name).join("summary.json")).unwrap());
        assert!(a == b, "{name}");
    }
}

#[test]
fn a_matrix_is_found_beside_its_scenario_and_its_name_stays_text() {
    let folder = tempdir().unwrap();
    let (inner, name) = (folder.path().join("study"), if cfg!(unix) { "<b>&.csv" } else { "&.csv" });
    fs::create_dir(&inner).unwrap();
    fs::write(inner.join(name), "0,0.06\n0.06,0\n").unwrap();
    fs::write(inner.join("s.toml"), format!("latency = '{name}'\nplayers = 2\nduration = '1s'")).unwrap();

    let (status, _, message) = beltfire(folder.path(), "sim study/s.toml --out a");
    assert!(
        status == 2 && message.contains("--latency-unit s") && !folder.path().join("a").exists(),
        "{message}"
    );
    let (status, _, message) = beltfire(folder.path(), "sim study/s.toml --out a --latency-unit s");
    assert!(status == 0 && message.contains("2 hosts, in s, median round trip 60 ms"), "{message}");
    let summary = json(&folder.path().join("a/summary.json"));
    assert_eq!(summary["links"]["rtt_ms"]["mean"], 60.0);
    assert_eq!(summary["scenario"]["latency_sha256"].as_str().map(str::len), Some(64));
    let report = fs::read_to_string(folder.path().join("a/report.html")).unwrap();
    assert!(report.contains(".csv") && !report.contains(name));

    let from_here = format!("sim study/s.toml --out b --latency-unit s --latency study/{name}");
    assert_eq!(beltfire(folder.path(), &from_here).0, 0);
}

#[test]
fn bad_input_exits_with_two_and_names_its_place() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.toml"), "seed = 1\nduraton = '5s'\n").unwrap();
    fs::write(folder.path().join("huge.toml"), vec![b'#'; 2 << 20]).unwrap();
    fs::write(
        folder.path().join("list.toml"),
        "timeline = [\n'crash 1% at 1s',\n'partiton 1% at 1s for 1s',\n]",
    )
    .unwrap();
    fs::write(folder.path().join("late.toml"), "latency = 'x.csv'\ntimeline = ['crash 1% at 90s']").unwrap();
    let cases = [
        ("sim list.toml", "list.toml, line 3: `timeline` cannot be `partiton 1% at 1s for 1s`"),
        ("sim list.toml", "did you mean `partition`?"),
        ("sim late.toml", "late.toml, line 2: timeline: `crash 1% at 90s` comes after"),
        ("sim late.toml --set timeline=[]", "late.toml, line 1: x.csv: there is no such file"),
        ("sim late.toml --set timeline=\"none\" --latency y.csv", "error: y.csv: there is no such file"),
        ("sim bad.toml", "bad.toml, line 2: there is no key `duraton`; did you mean `duration`?"),
        ("sim huge.toml", "huge.toml: the file is larger than 1 MiB"),
        ("sim missing.toml", "missing.toml: the file cannot be read"),
        ("sim beltwar", "did you mean `belt-war`?"),
        ("scenario nothing", "nothing: no such scenario"),
        ("sim --players 0", "--players: `players` cannot be `0`"),
        ("sim --duration 60", "--duration: `duration` cannot be `60`: it needs a unit"),
        ("sim --loss -1%", "--loss: `loss` cannot be `-1%`: it must not be negative"),
        ("sim --latency nowhere", "nowhere: there is no such file"),
        ("sim --latency bad.toml", "bad.toml: "),
        ("sim --set smoothing", "--set: `smoothing` is not of the form KEY=VALUE"),
        ("sim --set timeline=meteor", "an item is like"),
        ("sim --out bad.toml", "bad.toml: it cannot be a folder for results: it is a file"),
        ("sim --threads 0", "--threads"),
    ];
    for (arguments, expected) in cases {
        let (status, out, message) = beltfire(folder.path(), arguments);
        assert!(status == 2 && out.is_empty() && message.contains(expected), "{arguments}: {message}");
    }
    assert!(!folder.path().join("results").exists());
}

#[test]
fn map_prints_only_a_map_of_the_seed_and_size() {
    let folder = tempdir().unwrap();
    let map = |flags: &str| {
        let (status, out, remarks) = beltfire(folder.path(), &format!("map {flags}"));
        let is_square = out.lines().all(|line| line.len() == out.lines().count());
        assert!(status == 0 && remarks.is_empty() && is_square, "{out}{remarks}");
        assert!(out.contains('.') && out.chars().all(|tile| "@%#.\n".contains(tile)), "{out}");
        out
    };
    assert_eq!(map("--mode cavern --seed 7"), map("--seed 7 --players 2"));
    assert_ne!(map("--seed 7"), map("--seed 8"));
    assert_eq!(map("--size 21"), map("--players 16 --set cavern.size=21"));
    assert_eq!(map("--size 21").lines().count(), 21);
    assert!(map("--players 16").len() > map("--players 2").len());

    for (flags, told) in [
        ("--mode belt", "--mode: only a cavern has a map"),
        ("--mode cavren", "cavern"),
        ("--seed -1", "--seed"),
        ("--size 8", "--size"),
        ("--size 56", "from 9 to 55"),
        ("--players 17", "16 pilots at most"),
        ("--set cavern.sise=9", "cavern.size"),
    ] {
        let (status, out, message) = beltfire(folder.path(), &format!("map {flags}"));
        assert!(status == 2 && out.is_empty() && message.contains(told), "{flags}: {message}");
    }
}

#[test]
fn completions_and_man_pages_know_the_commands_and_their_flags() {
    let folder = tempdir().unwrap();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (status, script, _) = beltfire(folder.path(), &format!("completions {shell}"));
        assert!(status == 0 && script.contains("offer-relay") && script.contains("latency-unit"), "{shell}");
    }
    assert!(beltfire(folder.path(), "man").1.contains("beltfire\\-serve(1)"));
    assert_eq!(beltfire(folder.path(), "man --out pages").0, 0);
    assert!(
        fs::read_to_string(folder.path().join("pages/beltfire-admin-ban.1")).unwrap().contains(".SH OPTIONS")
    );
    let (status, _, message) = beltfire(folder.path(), "man --out pages/beltfire.1");
    assert!(status == 2 && message.contains("cannot write there"), "{message}");
}
