//! Reading a sweep's file, and the names of its runs.

use std::path::Path;

use beltfire_net::overlay::Registry;
use beltfire_world::Draw;

use super::{Plan, Sweep};
use crate::Scenario;

const SAMPLE: &str = r#"format = 1
title = "Scaling"
seeds = 2
[set]
duration = "20s"
[grid]
uplink = ["1000kbit/s", "unlimited"]
net = ["server", "mesh"]
[grid.psense]
sectors = 6
[[case]]
name = "../slow one"
latency = "300ms"
[[exclude]]
net = "mesh"
uplink = ["1Mbit/s"]
[[plot]]
name = "upload"
x = "uplink"
y = "cost.upload_bytes_per_s.mean"
by = "net"
only = { psense.sectors = 6, net = ["MESH"] }
"#;

fn parse(bytes: impl AsRef<[u8]>) -> Result<Sweep, String> {
    Sweep::parse(bytes.as_ref(), "f", &Scenario::keys(&Registry::default()))
        .map_err(|error| error.to_string())
}

fn plan(bytes: impl AsRef<[u8]>) -> Plan {
    Plan::of(&parse(bytes).unwrap(), Path::new("f"), &Registry::default()).unwrap()
}

#[test]
fn every_combination_is_run_in_the_files_order() {
    let study = plan(SAMPLE).study;
    assert_eq!(study.factors, ["uplink", "net", "psense.sectors", "case"]);
    let runs = study.runs.iter().map(|run| format!("{} {} {}", run.levels[0], run.levels[1], run.seed));
    let expected = "1Mbit/s server 1, 1Mbit/s server 2, unlimited server 1, unlimited server 2, unlimited mesh 1, \
                    unlimited mesh 2";
    assert_eq!(Vec::from_iter(runs).join(", "), expected);
    // From `printf '../slow one' | sha256sum`.
    assert_eq!(
        study.runs[1].folder,
        "runs/case=slow-one-b92cfbd6/net=server/psense.sectors=6/uplink=1Mbps/seed=2"
    );
    let only = &study.plots[0].only;
    assert!(only["net"] == ["mesh"] && only["psense.sectors"] == ["6"], "{only:?}");
}

#[test]
fn it_is_read_as_windows_saves_it() {
    let saved = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let wide = Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!([plan(saved).study, plan(wide).study], [plan(SAMPLE).study, plan(SAMPLE).study]);
}

#[test]
fn a_slip_is_named_with_its_line() {
    for (text, message) in [
        ("", "f: the file is empty"),
        ("title = 'x'", "nothing is varied"),
        ("colour = 1\nformat = 2", "line 2: the file is of format `2`"),
        ("[gird]", "did you mean `grid`?"),
        ("players = [1]", "line 1: `players` goes under [set] or [grid]"),
        ("[grid]\nteams = [2]\nseeds = 3", "line 3: `seeds` goes at the top"),
        ("[set]\nduration = 20s", "line 2: text needs plain quotes"),
        ("[grid]\nnet = [\n'mesh',\n'psens']", "line 4: `net` cannot be `psens`"),
        ("[grid]\njitter = ['1s', '1000ms']", "line 2: `jitter` has `1s` twice"),
        ("[grid]\nteams = []", "line 2: `teams` needs from 1"),
        ("seeds = 0", "line 1: `seeds` is a count"),
        ("seeds = 2\n[grid]\nseed = [5]", "line 3: the seeds are given twice"),
        ("seeds = 5001\n[grid]\nteams = [2, 3]", "10002 runs, and a sweep has 10000 at most"),
        ("[set]\nteams = 2\n[grid]\nteams = [3]", "line 4: `teams` is given twice"),
        ("[[case]]\nteams = 2", "line 1: this [[case]] needs a `name`"),
        ("[[case]]\nname = 'a'\n[[case]]\nname = 'A'", "line 4: there is already a case"),
        ("grid.teams = [2]\n[[case]]\nname = 'a'\nteams = 3", "line 4: the sweep varies `teams`"),
        ("grid.teams = [2]\n[[exclude]]\nteam = 2", "line 3: the sweep does not vary `team`"),
        ("grid.teams = [2]\n[[exclude]]\nteams = 3", "line 3: the sweep has no run whose teams is `3`"),
        ("grid.teams = [2]\n[[exclude]]", "line 2: this [[exclude]] is empty"),
        ("grid.teams = [2]\n[[plot]]\nname = '../a'", "line 3: a plot's name"),
        ("grid.teams = [2]\n[[plot]]\nx = 'players'", "line 3: the sweep does not vary `players`"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_in_one_printable_line() {
    let (mut draw, keys) = (Draw::new(&[8]), Scenario::keys(&Registry::default()));
    let mut refused = 0;
    for _ in 0..3_000 {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for _ in 0..=draw.bits() % 3 {
            let [at, from] = [(); 2].map(|()| draw.bits() as usize % bytes.len());
            bytes[at] = if draw.bits().is_multiple_of(2) { bytes[from] } else { draw.bits() as u8 };
        }
        if let Err(error) = Sweep::parse(&bytes, "f", &keys) {
            assert!(!error.to_string().contains(char::is_control), "{error}");
            refused += 1;
        }
    }
    assert!((1_000..3_000).contains(&refused), "{refused}");
}
