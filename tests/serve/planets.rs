//! A universe on a real server, under a swarm of colonists.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use tempfile::tempdir;

use crate::harness::{BINARY, Server, admin, admin_json, check, outcome, serve, until};

const BOTS: usize = 6;

/// It stops by itself soon after its server has gone.
fn swarm(server: &Server, out: &Path) -> Child {
    let (mut command, log) = (Command::new(BINARY), out.with_extension("log"));
    command
        .args(["swarm", &server.printed("invite: ")[0], "--players", &BOTS.to_string(), "--force", "--out"])
        .arg(out);
    let swarm = command.stdout(Stdio::null()).stderr(File::create(&log).unwrap()).spawn().unwrap();
    until("the swarm has joined", || std::fs::read_to_string(&log).unwrap().contains("Warming up"));
    swarm
}

fn resources(audit: &Value) -> u64 {
    audit["resources"].as_object().unwrap().values().filter_map(Value::as_u64).sum()
}

#[test]
fn nothing_that_colonists_were_told_is_lost_to_sigkill() {
    let (folder, mut random) = (tempdir().unwrap(), ChaCha8Rng::seed_from_u64(1));
    let (data, out) = (&folder.path().join("data"), &folder.path().join("swarm"));
    let against = format!("audit --swarm {}", out.join("swarm.json").display());
    let mut early = None;
    for _ in 0..3 {
        let server = Server::start(serve(data, "--mode planets --seed 3"));
        let mut swarm = swarm(&server, out);
        let backup = || check(admin(data, "backup"), 0, &[]).trim().replace("Backed up to ", "");
        early.get_or_insert_with(backup);
        let first = admin_json(data, "audit");
        until("the colonists have gathered something", || {
            sleep(Duration::from_millis(200));
            resources(&admin_json(data, "audit")) != resources(&first)
        });
        sleep(Duration::from_millis(random.random_range(200..1_500)));
        drop(server);
        check(outcome(Command::new("sh").args(["-c", &format!("kill -TERM {}", swarm.id())])), 0, &[]);
        swarm.wait().unwrap();

        let audit = admin_json(data, &against);
        assert!(audit["citizens"] == BOTS && audit["bots_checked"] == BOTS, "{audit}");
        assert_eq!(audit["credits_in_purses"], audit["credits_in_books"]);
    }
    check(admin(data, &format!("restore {}", early.unwrap())), 0, &[]);
    check(admin(data, &against), 1, &["FAULT", "it was told of revision"]);
}

#[test]
fn a_world_keeps_its_seed_and_says_where_its_players_are() {
    let folder = tempdir().unwrap();
    let data = &folder.path().join("data");
    let server = Server::start(serve(data, "--mode planets --set planets.pieces=300"));
    let mut swarm = swarm(&server, &folder.path().join("swarm"));
    let status = admin_json(data, "status");
    assert_eq!((&status["mode"], status["players"].as_array().unwrap().len()), (&"planets".into(), BOTS));
    check(admin(data, "status"), 0, &["ROOM", status["players"][0]["room"].as_str().unwrap()]);
    check(admin(data, "match --mode belt"), 2, &["restart it"]);
    check(server.stop(), 0, &["saved and stopped"]);
    swarm.kill().and_then(|()| swarm.wait()).unwrap();

    let (seed, audit) = (status["seed"].as_u64().unwrap(), admin_json(data, "audit"));
    assert!(audit["seed"] == seed && audit["pieces"].as_u64() >= Some(300), "{audit}");
    let other = format!("--mode planets --seed {}", seed + 1);
    check(outcome(&mut serve(data, &other)), 2, &[&format!("has the seed {seed}"), "Nothing was changed"]);
    let _server = Server::start(serve(data, "--mode planets --set planets.pieces=900"));
    assert_eq!(admin_json(data, "audit"), audit);
}
