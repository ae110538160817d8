//! What needs a disk or a network of its own. Each test runs itself again in new namespaces.

use std::io::{self, Write};
use std::process::Command;
use std::{env, fs, thread};

use beltfire_net::Key;
use serde_json::Value;
use tempfile::tempdir;

use crate::harness::{BINARY, Server, admin, admin_json, check, outcome, serve, until};
use crate::players::{Manner, Players};
use crate::storing::banned;

const INSIDE: &str = "BELTFIRE_TEST_IS_ISOLATED";

fn isolated(test: impl FnOnce()) {
    if env::var_os(INSIDE).is_some() {
        shell("ip link set lo up");
        return test();
    }
    let unshare = || {
        let mut command = Command::new("unshare");
        let path = format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap_or_default());
        command.args(["--map-root-user", "--mount", "--net"]).env("PATH", path);
        command
    };
    let trial = "mount -t tmpfs none /run && ip netns add trial && ip link add type veth";
    if !unshare().args(["sh", "-c", trial]).output().is_ok_and(|output| output.status.success()) {
        // This is not captured, as `eprintln!` would be.
        return io::stderr().write_all(b"skipped: namespaces cannot be made here\n").unwrap();
    }
    let name = thread::current().name().unwrap().to_owned();
    let mut again = unshare();
    check(
        outcome(again.arg(env::current_exe().unwrap()).args(["--exact", &name]).env(INSIDE, "1")),
        0,
        &["1 passed"],
    );
}

fn shell(script: &str) {
    check(outcome(Command::new("sh").args(["-ec", script])), 0, &[]);
}

#[test]
fn a_full_disk_loses_nothing_that_was_confirmed() {
    isolated(|| {
        shell("mount -t tmpfs -o size=1m none /run");
        let (data, filler) = ("/run/data".as_ref(), "/run/filler");
        let fill = || assert!(fs::write(filler, vec![1; 1 << 20]).is_err());
        let ban = |seed| admin(data, &format!("ban {}", Key::from_seed(seed)));
        let server = Server::start(serve(data, ""));
        check(ban(1), 0, &[]);
        fill();
        check(ban(2), 1, &["disk is full", "saving is retried"]);
        check(admin(data, "backup"), 1, &["disk is full"]);
        let mut players = Players::of(server.contact());
        let ada = players.join("Ada", None, Manner::Honest);
        players.expect(ada, "seated");

        fs::remove_file(filler).unwrap();
        until("saving works", || admin_json(data, "status")["store_error"].is_null());
        fill();
        check(ban(3), 1, &[]);
        drop(server);
        let server = Server::start(serve(data, ""));
        let mut stored = banned(data);
        stored.retain(|key| ![1, 2].map(|seed| Key::from_seed(seed).to_string()).contains(key));
        assert_eq!((banned(data).len(), stored), (2, Vec::new()));
        check(admin(data, "profiles"), 0, &["Ada"]);

        fs::remove_file(filler).unwrap();
        check(server.stop(), 0, &[]);
        fill();
        let server = Server::start(serve(data, ""));
        assert_eq!(banned(data).len(), 2);
        check(ban(4), 1, &[]);
        check(server.stop(), 1, &["disk is full", "are lost"]);
        assert_eq!(banned(data).len(), 2);
    });
}

#[test]
fn one_address_is_limited_and_is_banned_when_fresh_keys_keep_offending() {
    isolated(|| {
        shell("ip addr add 10.0.0.1/32 dev lo");
        let data = tempdir().unwrap();
        let settings = "--set listen=10.0.0.1:0 --set max_per_address=2 --set offences_before_ban=1";
        let server = Server::start(serve(data.path(), settings));
        let mut players = Players::of(server.contact());
        let [ada, second] = ["Ada", "Bo"].map(|name| players.join(name, None, Manner::Honest));
        [ada, second].into_iter().for_each(|player| players.expect(player, "seated"));
        let third = players.join("Cy", None, Manner::Honest);
        players.play_until("the limit is logged", |_| server.log().contains("over max_per_address"));
        assert_eq!(players.standing(third), "connecting");
        [third, second].into_iter().for_each(|player| _ = players.network.remove_host(player));

        for (name, bans) in [("One", 1), ("Two", 2), ("Three", 4)] {
            let garbler = players.join(name, None, Manner::Garbling);
            players.play_until("it is banned", |_| banned(data.path()).len() == bans);
            players.network.remove_host(garbler);
        }
        let newcomer = players.join("Di", None, Manner::Honest);
        players.expect(newcomer, "repeated offences from this address");
        assert_eq!(players.standing(ada), "seated");
        check(admin(data.path(), "ban 10.0.0.1 --reason enough"), 0, &[]);
        players.expect(ada, "banned from this server: enough");
    });
}

#[test]
fn with_no_config_it_serves_both_families_and_is_announced_once_only_if_asked() {
    isolated(|| {
        shell(
            "mount -t tmpfs none /run; ip netns add far
             for n in 1 2; do
                 ip link add near$n type veth peer far$n netns far
                 ip addr add 10.0.$n.1/24 dev near$n; ip -n far addr add 10.0.$n.2/24 dev far$n
                 ip addr add fd00:$n::1/64 dev near$n nodad; ip -n far addr add fd00:$n::2/64 dev far$n nodad
                 ip link set near$n up; ip -n far link set far$n up
             done
             for try in $(seq 100); do [ $(ip link | grep -c 'state UP') = 2 ] && break; sleep 0.1; done",
        );
        let home = tempdir().unwrap();
        let beltfire = |arguments: &str| {
            let mut command = Command::new(BINARY);
            command.args(arguments.split(' ')).env("HOME", home.path()).env_remove("XDG_DATA_HOME");
            command
        };
        let seen_from_afar = |arguments: &str| {
            let mut command = Command::new("ip");
            command.args(["netns", "exec", "far", BINARY, "servers", "--json"]).args(arguments.split(' '));
            let listed: Value = serde_json::from_str(&check(outcome(&mut command), 0, &[])).unwrap();
            listed["servers"].as_array().unwrap().clone()
        };
        let sockets =
            || ["udp", "udp6", "tcp", "tcp6"].map(|kind| fs::read_to_string(format!("/proc/net/{kind}")));
        let sockets = || sockets().into_iter().map(|list| list.unwrap().lines().count() - 1).sum::<usize>();

        let server = Server::start(beltfire("serve"));
        assert_eq!((server.printed("listening on "), sockets()), (vec!["[::]:23580".to_owned()], 1));
        let invites = server.printed("invite: ");
        let addresses: Vec<_> = invites.iter().map(|invite| &invite[65..]).collect();
        assert_eq!(addresses, ["10.0.1.1:23580", "10.0.2.1:23580", "[fd00:1::1]:23580", "[fd00:2::1]:23580"]);
        assert_eq!(seen_from_afar("10.0.1.1 fd00:2::1 --timeout=30s").len(), 2);
        check(outcome(&mut beltfire("admin status")), 0, &["Beltfire server"]);
        check(server.stop(), 0, &[".local/share/beltfire/server"]);

        let server = Server::start(beltfire("serve --lan --set public_address=example.org"));
        assert_eq!(server.printed("invite: "), [format!("{}@example.org:23580", &invites[0][..64])]);
        until("it is found", || {
            let found = seen_from_afar("--lan");
            assert!(found.len() < 2 && found.iter().all(|one| one["key"] == invites[0][..64]), "{found:?}");
            !found.is_empty()
        });
    });
}
