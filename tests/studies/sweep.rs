//! Grids, and what is kept of earlier ones.

use crate::desk::{Desk, QUICK, SET, check};

#[test]
fn each_run_is_what_sim_gives_and_paths_start_from_the_files_folder() {
    let desk = Desk::new();
    desk.write("in/pings.txt", "0 40 90\n40 0 60\n90 60 0\n");
    desk.write("in/base/mine.toml", "latency = '../pings.txt'\nloss = '0.7%'");
    let grid =
        "[grid]\nnet = ['psense', 'server']\npsense.sectors = 5\n[[exclude]]\nnet = 'server'\nseed = 9";
    desk.write("in/grid.toml", &format!("scenario = 'base/mine.toml'\nseeds = [9, 4]\n{SET}{grid}"));
    desk.run("sweep in/grid.toml --dry-run", 0, &["3 runs, with 3 to do"]);
    assert!(!desk.path("results").exists());

    desk.run("sweep in/grid.toml", 0, &["3 hosts", "3 of 3 runs, 100%", "results/grid/report.html"]);
    desk.run(
        &format!("sim in/base/mine.toml {QUICK} --net psense --set psense.sectors=5 --seed 4 --out one"),
        0,
        &[],
    );
    desk.assert_same_run("results/grid/runs/net=psense/psense.sectors=5/seed=4", "one");
    let study = desk.json("results/grid/study.json");
    let runs =
        study["runs"].as_array().unwrap().iter().map(|run| format!("{} {}", run["levels"][0], run["seed"]));
    assert_eq!(Vec::from_iter(runs), ["\"psense\" 9", "\"psense\" 4", "\"server\" 4"]);
    assert_eq!(desk.read("results/grid/runs.csv").lines().count(), 1 + 3);

    desk.write("in/pings.txt", "0 41 90\n41 0 60\n90 60 0\n");
    desk.run("sweep in/grid.toml", 2, &["the file of `latency` has changed", "--force"]);
}

#[test]
fn a_grown_grid_keeps_what_is_whole_and_redoes_what_is_not() {
    let desk = Desk::new();
    let run = |loss: &str| format!("out/runs/loss={loss}pct/seed=1");
    desk.write("grid.toml", &format!("{SET}[grid]\nloss = ['0%', '1%', '2%']"));
    desk.run("sweep grid.toml --out out", 0, &[]);
    let files = ["1", "2"].map(|loss| format!("{}/summary.json", run(loss)));
    let (kept, whole) = (desk.stamp(&run("0")), files.each_ref().map(|file| desk.read(file)));
    desk.write(&files[0], &whole[0][..whole[0].len() - 5]);
    desk.write(&files[1], &whole[1].replace("\"partial\": false", "\"partial\": true"));

    desk.write("grid.toml", &format!("{SET}[grid]\nloss = ['3%', '2.0%', '1%', 0]"));
    desk.run("sweep grid.toml --out out", 0, &["1 kept from before, 3 to do"]);
    assert_eq!((desk.stamp(&run("0")), files.map(|file| desk.read(&file))), (kept, whole));
}

#[test]
fn other_results_are_overwritten_only_by_force() {
    let desk = Desk::new();
    let (run, summary) = ("out/runs/seed=1", "out/runs/seed=1/summary.json");
    desk.write("grid.toml", &format!("seeds = 1\n{SET}"));
    desk.run("sweep grid.toml --out out", 0, &[]);
    let before = (desk.stamp(run), desk.read("out/study.json"));
    desk.write("lossy.toml", &format!("seeds = 2\n{SET}loss = '5%'"));
    desk.run("sweep lossy.toml --out out", 2, &["its `loss` is 0%, not 5%", "--force"]);
    desk.write("other.toml", &format!("{SET}[grid]\nnet = ['mesh']"));
    desk.run("sweep other.toml --out out", 2, &["other results", "--force"]);
    assert_eq!((desk.stamp(run), desk.read("out/study.json")), before);

    desk.run("sweep lossy.toml --out out --force", 0, &[]);
    assert_eq!(desk.json(summary)["scenario"]["loss"], "5%");
    desk.write(summary, &desk.read(summary).replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    desk.run("sweep lossy.toml --out out", 2, &["version 0.0.1"]);
    desk.run(&format!("sweep grid.toml --out {run}"), 2, &["other results"]);
}

#[test]
fn what_cannot_be_is_left_out_and_said() {
    let desk = Desk::new();
    desk.write(
        "grid.toml",
        "[grid]\nnet = ['server', 'mesh']\nmode = ['belt', 'planets']\nplayers = [4, 1100]",
    );
    let parts =
        ["net = mesh, mode = belt, players = 1100: ", "1024 players at most", "needs the server", "5 runs"];
    check(desk.command("sweep grid.toml --dry-run").env("BELTFIRE_MEMORY", "unlimited"), 0, &parts);
}

#[test]
fn a_bad_file_is_refused_before_any_run() {
    let desk = Desk::new();
    desk.run("sweep grid.toml", 2, &["grid.toml: the file cannot be read"]);
    for (text, message) in [
        ("[grid]\nplayer = [4]", "grid.toml, line 2: there is no key `player`; did you mean `players`?"),
        ("[grid]\nlatency = ['80ms', 'pings.csv']", "grid.toml, line 2: pings.csv: "),
        ("[grid]\nmovement = ['bots', 'a.replay']", "grid.toml, line 2: a.replay: there is no such file"),
        ("seeds = 2\nscenario = 'belt_war'", "grid.toml, line 2: belt_war: no such scenario"),
        ("[grid]\nnet = 'mesh'\nplayers = 5000", "no run is left"),
        ("[grid]\nnet = 'mesh'\n[[plot]]\nname = 'a'\ny = 'quality.recal'", "quality.recal"),
    ] {
        desk.write("grid.toml", text);
        desk.run("sweep grid.toml --dry-run", 2, &[message]);
    }
}

#[test]
fn without_sbatch_it_says_so() {
    let desk = Desk::new();
    desk.write("grid.toml", &format!("seeds = 1\n{SET}"));
    check(
        desk.command("sweep grid.toml --slurm").env("PATH", desk.path("none")),
        2,
        &["no sbatch on the PATH"],
    );
    desk.run("sweep grid.toml --slurm --slurm-option short", 2, &["not an option of sbatch"]);
}
