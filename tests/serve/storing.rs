//! The data folder, through crashes and damage.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::thread;
use std::time::Duration;

use beltfire_host::admin::{self as orders, Order};
use beltfire_net::Key;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::tempdir;

use crate::harness::{Server, admin, admin_json, check, outcome, serve};

pub(crate) fn banned(data: &Path) -> Vec<String> {
    let bans = admin_json(data, "bans");
    bans["bans"].as_array().unwrap().iter().map(|ban| ban["target"].as_str().unwrap().to_owned()).collect()
}

/// Bans fresh keys, with a backup now and then, until an order fails. Gives those that were confirmed.
fn ban_until_killed(data: &Path, first: u64) -> Vec<String> {
    let is_confirmed = |&seed: &u64| {
        let ban = Order::Ban {
            who: Key::from_seed(seed).to_string(),
            reason: None,
            seconds: None,
            with_address: false,
        };
        // A ban also works on a stopped server, so a status is what shows that this one is dead.
        let backup = (seed % 3 == 0).then_some(Order::Backup);
        [Order::Status, ban].iter().chain(&backup).all(|order| orders::send(data, order).is_ok())
    };
    (first..first + 1_000).take_while(is_confirmed).map(|seed| Key::from_seed(seed).to_string()).collect()
}

#[test]
fn no_confirmed_ban_is_lost_to_sigkill() {
    let (data, mut random, mut confirmed) = (tempdir().unwrap(), ChaCha8Rng::seed_from_u64(1), Vec::new());
    let data = data.path();
    for round in 0..200 {
        let mut starting =
            serve(data, "--set log_level=off").stdout(std::process::Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
        starting.kill().and_then(|()| starting.wait()).unwrap();

        let server = Server::start(serve(data, "--set backups_kept=2"));
        let stored = banned(data);
        assert!(confirmed.iter().all(|key| stored.contains(key)), "round {round}");
        if round >= 8 && confirmed.len() >= 30 {
            return;
        }
        thread::scope(|scope| {
            let admins = [0, 1, 2]
                .map(|admin| scope.spawn(move || ban_until_killed(data, 1_000 * (3 * round + admin))));
            thread::sleep(Duration::from_micros(random.random_range(0..400_000)));
            drop(server);
            confirmed.extend(admins.into_iter().flat_map(|admin| admin.join().unwrap()));
        });
    }
    panic!("too few bans were confirmed to show anything");
}

#[test]
fn a_folder_with_a_long_path_has_one_server_and_only_its_owner_as_admin() {
    let folder = tempdir().unwrap();
    let data = &folder.path().join("a long name ".repeat(12)).join("données");
    let server = Server::start(serve(data, ""));
    check(outcome(&mut serve(data, "")), 1, &["in use by a server", &format!("process {}", server.id())]);
    check(admin(data, "status"), 0, &["0 of 512"]);
    check(admin(data, "restore"), 1, &["in use by a server"]);
    for name in ["", "admin", "server.key", "store.sqlite", "store.sqlite-wal"] {
        assert_eq!(data.join(name).metadata().unwrap().mode() & 0o077, 0, "{name}");
    }
    let (key, port) = (server.contact().key, server.contact().address.port());
    let other = folder.path().join("other");
    check(
        outcome(&mut serve(&other, &format!("--set listen=127.0.0.1:{port}"))),
        1,
        &["using UDP port", "--listen"],
    );

    drop(server);
    check(admin(data, "kick 0"), 1, &["no server is running"]);
    assert_eq!(Server::start(serve(data, "")).contact().key, key);
}

#[test]
fn a_truncated_store_stops_the_server_until_it_is_restored() {
    let data = tempdir().unwrap();
    let (data, store) = (data.path(), data.path().join("store.sqlite"));
    let server = Server::start(serve(data, ""));
    check(admin(data, "ban 192.0.2.1 --for 2h"), 0, &["for 2h"]);
    check(server.stop(), 0, &[]);
    check(admin(data, "ban 2001:db8::1"), 0, &["2001:db8::/64 for good"]);
    let backup = check(admin(data, "backup"), 0, &[]).replace("Backed up to ", "");
    let bans = admin_json(data, "bans");

    let cut = fs::read(&store).unwrap()[..5_000].to_vec();
    fs::write(&store, &cut).unwrap();
    let said = [
        store.to_str().unwrap(),
        backup.trim(),
        &format!("beltfire admin --data {} restore", data.display()),
    ];
    check(outcome(&mut serve(data, "")), 2, &said);
    check(admin(data, "bans"), 2, &said);
    assert!(fs::read(&store).unwrap() == cut);

    check(admin(data, "restore"), 0, &[backup.trim()]);
    let _server = Server::start(serve(data, ""));
    assert_eq!(admin_json(data, "bans"), bans);
    assert_eq!(banned(data).len(), 2);
}
