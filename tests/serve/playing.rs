//! A server with players on it.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpStream, UdpSocket};
use std::process::Command;

use beltfire_net::Key;
use beltfire_sync::Seat;
use serde_json::Value;
use tempfile::tempdir;

use crate::harness::{BINARY, Server, admin, admin_json, check, outcome, serve};
use crate::players::{Manner, Players};

#[test]
fn a_host_runs_an_evening_from_a_config_and_ends_it_with_sigterm() {
    let folder = tempdir().unwrap();
    let (config, data) = (folder.path().join("server.toml"), &folder.path().join("kept"));
    fs::write(
        &config,
        "name = 'Den 星'\npassword = 'hunter2'\nlisten = '127.0.0.1:0'\ndata = 'kept'\nbots = 4",
    )
    .unwrap();
    let mut command = Command::new(BINARY);
    command.arg("serve").arg(config);
    let server = Server::start(command);

    let mut players = Players::of(server.contact());
    let [ada, forger] =
        ["Ada", "x\" key=0 \\"].map(|name| players.join(name, Some("hunter2"), Manner::Honest));
    let guesser = players.join("admin", Some("hunter3"), Manner::Honest);
    for (player, standing) in [(ada, "seated"), (forger, "seated"), (guesser, "password is wrong")] {
        players.expect(player, standing);
    }
    players.play_until("two bots have made way", |_| admin_json(data, "status")["bots"] == 2);
    let status = admin_json(data, "status");
    let keys: Vec<_> = status["players"].as_array().unwrap().iter().map(|player| &player["key"]).collect();
    assert!(keys.len() == 2 && keys.contains(&&Value::from(players.key(ada))), "{status}");
    assert!(status["tick_ms"]["max"].as_f64() >= status["tick_ms"]["p99"].as_f64().or(Some(f64::MAX)));
    check(admin(data, "status"), 0, &["Den 星", "2 of 512", &players.key(ada)[..12]]);

    check(admin(data, "announce back in five"), 0, &["to 2 players"]);
    players.play_until("Ada hears it", |players| {
        players
            .view(ada)
            .chat
            .iter()
            .any(|line| line.speaker.is_none() && line.words.as_str() == "back in five")
    });
    check(admin(data, "kick nobody"), 2, &["no player here is `nobody`"]);
    check(admin(data, &format!("kick {} --reason cheek", &players.key(forger)[..6])), 0, &["Kicked"]);
    players.expect(forger, "kicked from the server: cheek");
    check(admin(data, "match --mode belt --seed 77 --set friendly_fire=true"), 0, &["seed 77"]);
    players.play_until("Ada is in the new match", |players| {
        let arena = players.network.node(ada).client.arena().unwrap();
        arena.world.seed() == 77 && arena.rules.friendly_fire
    });

    server.signal("TERM");
    players.expect(ada, "the server has shut down");
    let log = check(
        server.end(),
        0,
        &[r#"joined: name="x\" key=0 \\" key="#, "wrong password", "saved and stopped"],
    );
    assert!(!log.contains("hunter"), "{log}");
    let profiles = &admin_json(data, "profiles ada")["profiles"];
    assert!(
        profiles[0]["key"] == players.key(ada) && profiles[0]["played_ms"].as_u64() > Some(0),
        "{profiles}"
    );
    check(admin(data, "status"), 1, &["no server is running"]);
}

#[test]
fn offenders_get_a_timed_ban_that_outlasts_a_restart_while_another_plays_on() {
    let data = tempdir().unwrap();
    let (data, settings) =
        (data.path(), "--set offences_before_ban=2 --set messages_per_s=80 --set first_ban=1h");
    let server = Server::start(serve(data, settings));
    let mut players = Players::of(server.contact());
    let [ada, flooder] = ["Ada", "Flo"].map(|name| players.join(name, None, Manner::Honest));
    [ada, flooder].into_iter().for_each(|player| players.expect(player, "seated"));

    players.network.node_mut(flooder).manner = Manner::Flooding;
    let garbler = players.join("Gar", None, Manner::Garbling);
    players.join("New", None, Manner::Newer);
    players.play_until("both are banned", |players| {
        assert_eq!(players.standing(ada), "seated");
        server.log().matches("banned ").count() >= 2 && server.log().contains("protocol version 99")
    });
    players.expect(flooder, "for another 60 minutes: flooding");
    let bans = admin_json(data, "bans")["bans"].as_array().unwrap().clone();
    let mut banned: Vec<_> = bans.iter().map(|ban| ban["target"].as_str().unwrap().to_owned()).collect();
    banned.retain(|key| ![flooder, garbler].map(|player| players.key(player)).contains(key));
    assert!(bans.len() == 2 && banned.is_empty(), "{bans:?}");
    assert_eq!(admin_json(data, "status")["players"][0]["name"], "Ada");
    check(server.stop(), 0, &["offence (sending malformed messages)", "this server needs a newer Beltfire"]);

    let server = Server::start(serve(data, settings));
    let mut players = Players::of(server.contact());
    let garbler = players.join("Gar", None, Manner::Honest);
    players.expect(garbler, "minutes: sending malformed messages");
    assert_eq!(admin_json(data, "bans")["bans"], Value::from(bans));
    check(admin(data, "unban Flo"), 0, &["Lifted"]);
    let flooder = players.join("Flo", None, Manner::Honest);
    players.expect(flooder, "seated");
}

#[test]
fn a_crowd_of_strangers_cannot_fill_the_log() {
    let data = tempdir().unwrap();
    let server = Server::start(serve(data.path(), "--set password=x"));
    let mut players = Players::of(server.contact());
    let crowd: Vec<_> =
        (0..150).map(|number| players.join(&number.to_string(), None, Manner::Honest)).collect();
    crowd.into_iter().for_each(|stranger| players.expect(stranger, "password"));
    let log = check(server.stop(), 0, &["more lines about refusals"]);
    assert!((60..150).contains(&log.matches("refused (no password)").count()), "{log}");
}

#[test]
fn a_server_is_listed_and_measured() {
    let data = tempdir().unwrap();
    let server =
        Server::start(serve(data.path(), "--set name=Den --set password=x --set metrics=127.0.0.1:0"));
    let (invite, address) = (server.printed("invite: ").remove(0), server.contact().address.to_string());
    let servers = |arguments: &[&str]| outcome(Command::new(BINARY).arg("servers").args(arguments));
    let listed: Value =
        serde_json::from_str(&check(servers(&[&address, "--json", "--timeout=30s"]), 0, &[])).unwrap();
    let entry = &listed["servers"][0];
    assert!(
        entry["invite"] == *invite && entry["name"] == "Den" && entry["has_password"] == true,
        "{listed}"
    );
    check(
        servers(&[&format!("{}@{address}", Key::from_seed(1)), "--timeout=30s"]),
        1,
        &["not the one in the invite"],
    );
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    check(servers(&[&silent.local_addr().unwrap().to_string(), "--timeout=200ms"]), 1, &["nothing answered"]);
    check(servers(&["127.0.0.1:99999"]), 2, &["the port cannot be"]);

    let metrics = server.printed("metrics: http://").remove(0).replace("/metrics", "");
    let get = |request: &str| {
        let (mut stream, mut page) = (TcpStream::connect(&metrics).unwrap(), String::new());
        _ = stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_string(&mut page));
        page
    };
    let _idle = TcpStream::connect(&metrics).unwrap();
    assert_eq!(get(&format!("GET /metrics HTTP/1.1\r\nX: {}\r\n\r\n", "x".repeat(9_000))), "");
    assert!(get("GET /../server.key HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 404"));
    let page = get("GET /metrics HTTP/1.1\r\n\r\n");
    for part in ["200 OK", "beltfire_tick_seconds_bucket{le=\"+Inf\"}", "beltfire_players 0\n", "# EOF"] {
        assert!(page.contains(part), "{page}");
    }
}

#[test]
fn bad_settings_are_named_and_leave_nothing_behind() {
    let folder = tempdir().unwrap();
    let (data, config) = (folder.path().join("data"), folder.path().join("server.toml"));
    fs::write(&config, "name = 'Den'\nmax_player = 8\n").unwrap();
    for (arguments, said) in [
        (
            config.to_str().unwrap(),
            "server.toml, line 2: there is no key `max_player`; did you mean `max_players`?",
        ),
        ("--set listen=127.0.0.1:99999", "a port up to 65535"),
        ("--set bots=-1", "from 0 to 999"),
        ("--mode chess", "--mode: `mode` cannot be `chess`"),
    ] {
        check(outcome(&mut serve(&data, arguments)), 2, &[said]);
    }
    check(outcome(&mut serve(&data, "--print-config --seed 5")), 0, &["\nformat = 1\n", "\nseed = 5\n"]);
    check(admin(&data, "bans"), 1, &["none has used it"]);
    check(admin(&data, "ban Ada --for 3"), 2, &["`3min`, `3h` or `3d`"]);
    assert!(!data.exists());
}
