//! One scenario on several networks.

use crate::desk::{Desk, QUICK, check};

#[test]
fn each_network_and_seed_is_what_sim_gives() {
    let desk = Desk::new();
    let compare = format!("compare {QUICK} --net server,von --seed 7 --threads 2 --out all");
    desk.run(&format!("{compare} --seeds 2"), 0, &["4 of 4 runs", "all/report.html"]);
    for (flags, run) in [("--net server --seed 7", "all/server"), ("--net von --seed 8", "all/von/seed-8")] {
        desk.run(&format!("sim {QUICK} {flags} --out one --force"), 0, &[]);
        desk.assert_same_run(run, "one");
    }
    desk.run(&compare, 0, &["4 kept from before, 2 to do"]);
    let report = desk.read("all/report.html");
    desk.run(&format!("{compare} --loss 1%"), 2, &["--force"]);
    desk.run(&format!("compare {QUICK} --net von --seed 7 --out all"), 2, &["--force"]);
    desk.run(&format!("compare {QUICK} --out one"), 2, &["--force"]);
    assert!(desk.read("all/report.html") == report);
}

#[test]
fn networks_that_do_not_fit_are_left_out_unless_they_are_named() {
    let desk = Desk::new();
    desk.run(&format!("compare colony {QUICK} --seeds 1"), 0, &["Left out mesh: ", "needs the server"]);
    assert_eq!(desk.json("results/compare-1/study.json")["runs"].as_array().unwrap().len(), 1);
    desk.run("compare --net server,mesh --players 1100", 2, &["--net mesh: ", "1024 players at most"]);
    desk.run("compare --net server,psens", 2, &["did you mean `psense`?"]);
    desk.run("compare --net von,VON", 2, &["named twice"]);
    desk.run("compare --seed 18446744073709551615", 2, &["--seeds"]);
    assert!(!desk.path("results/compare-2").exists());
}

#[test]
fn with_identical_every_network_follows_one_recording_and_no_result_names_the_folder() {
    let desk = Desk::new();
    let compare = format!("compare {QUICK} --net server,mesh --seeds 2 --loss 3% --identical --out");
    desk.run(&format!("{compare} all"), 0, &["Recording the movement"]);
    assert_eq!(desk.json("all/movement/seed-2/summary.json")["scenario"]["loss"], "0%");
    let [first, second, other] = ["server", "server/seed-2", "mesh/seed-2"].map(|run| {
        let summary = desk.json(&format!("all/{run}/summary.json"));
        assert_eq!(summary["scenario"]["loss"], "3%");
        summary["scenario"]["movement_sha256"].as_str().unwrap().to_owned()
    });
    assert!(first != second && second == other);

    let flags = "--net mesh --seed 2 --loss 3% --movement movement/seed-2/match.replay --set baseline=false";
    check(desk.command(&format!("sim {QUICK} {flags} --out ../one")).current_dir(desk.path("all")), 0, &[]);
    desk.assert_same_run("all/mesh/seed-2", "one");
    std::fs::rename(desk.path("all"), desk.path("moved")).unwrap();
    desk.run(&format!("{compare} moved"), 0, &["4 kept from before, 0 to do"]);
    desk.run(&format!("compare duel {QUICK} --identical"), 2, &["--identical: only a belt's"]);
}
