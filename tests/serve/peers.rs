//! Peer-to-peer matches. Each test runs on every network at once.

use std::fs;
use std::net::UdpSocket;
use std::path::Path;
use std::process::Command;
use std::thread;

use beltfire_assembly::{Game, Link};
use beltfire_game::{Purse, TICK_RATE, Team, View};
use beltfire_host::{Boarding, Found, Invite, Online, PilotFolder};
use beltfire_net::overlay::{Design, Registry};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::harness::{BINARY, Server, check, map, outcome, serve, until};

/// A pilot starts inside the only point, and takes it in a second.
const QUICK_CAPTURE: &str = "--set bases=false --set extent=2km --set capture_time=1s";

fn on_every_network(test: impl Fn(&Design, &Path) + Sync) {
    let registry = Registry::default();
    thread::scope(|scope| {
        for design in registry.designs() {
            let run = || test(design, tempdir().unwrap().path());
            thread::Builder::new().name(design.name.into()).spawn_scoped(scope, run).unwrap();
        }
    });
}

fn beltfire(home: &Path, words: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(words.split_whitespace()).current_dir(home).env("XDG_DATA_HOME", home);
    command
}

fn peer_command(home: &Path, flags: &str) -> Command {
    beltfire(home, &format!("peer --listen 127.0.0.1:0 {flags}"))
}

fn peer(home: &Path, flags: &str) -> Server {
    let peer = Server::start(peer_command(home, flags));
    until("the peer is in", || peer.log().contains("in the match"));
    peer
}

/// A person who touches nothing, and knows only the address.
fn join(pilot: &Path, by: &Server) -> Online {
    let (pilot, mut boarding) = (PilotFolder::open(pilot, None).unwrap(), Boarding::default());
    boarding.team = Some(Team::from(0));
    let found = Found::again(&Invite::from(by.contact().address), &pilot.known_matches()).unwrap();
    let online = Online::join(&pilot, &found, boarding).unwrap();
    until("there is a verdict", || online.link() != Link::Connecting);
    assert_eq!(online.link(), Link::Seated);
    online
}

fn view(online: &Online) -> View {
    let mut view = View::default();
    online.view(&mut view).unwrap();
    view
}

fn sees(online: &Online, name: &str) -> bool {
    let view = view(online);
    view.ships.iter().filter_map(|ship| view.name_of(ship.player)).any(|it| it.as_str().starts_with(name))
}

#[test]
fn a_cavern_has_its_founders_map_and_rules_for_a_pilot_and_a_swarm() {
    on_every_network(|design, home| {
        let flags = format!("--net {} --mode cavern --seed 4 --bots 2 --set cavern.kills=3", design.name);
        let founder = peer(home, &flags);
        assert_eq!(founder.map(), map("--seed 4 --players 3"));
        let (address, pilot) = (founder.contact().address, join(&home.join("pilot"), &founder));
        let arena = pilot.view(&mut View::default()).unwrap();
        assert_eq!(arena.world.cavern().unwrap().to_string(), founder.map());
        assert_eq!(arena.rules.cavern.unwrap().kills, 3);
        until("all three are in the bout", || view(&pilot).bout.is_some_and(|bout| bout.entrants.len() == 3));

        let swarm =
            |players| beltfire(home, &format!("swarm {address} --players {players} --duration 1s --out out"));
        check(outcome(&mut swarm(17)), 2, &["--players", "a cavern holds 16"]);
        check(outcome(&mut swarm(2)), 0, &["2 of 2"]);
        check(outcome(&mut beltfire(home, &format!("servers {address}"))), 0, &["cavern", "/16"]);
    });
}

#[test]
fn a_seventeenth_ship_is_kept_out_of_a_cavern() {
    let folder = tempdir().unwrap();
    let (home, too_many) = (folder.path(), "--net mesh --mode cavern --bots 16 --fly");
    check(outcome(&mut peer_command(home, too_many)), 2, &["--bots", "16 ships, not 17"]);
    let founder = peer(home, "--net mesh --mode cavern");
    let (by, pilot) = (founder.contact().address, PilotFolder::open(&home.join("pilot"), None).unwrap());
    let while_empty = Found::again(&Invite::from(by), &pilot.known_matches()).unwrap();
    let by = format!("--bootstrap {by}");
    let _bots = peer(home, &format!("{by} --bots 16"));
    until("the bots are in", || founder.log().contains("pilots=16 bots=16"));
    check(outcome(&mut peer_command(home, &format!("{by} --fly"))), 1, &["the match is full", "16 pilots"]);
    check(peer(home, &by).stop(), 0, &["mode=cavern"]);

    let late = Online::join(&pilot, &while_empty, Boarding::default()).unwrap();
    until("it is told", || matches!(late.link(), Link::Over(why) if why.contains("the match is full")));
}

#[test]
fn bots_a_swarm_and_a_pilot_meet_and_the_match_outlives_a_founder_that_is_no_hub() {
    on_every_network(|design, home| {
        // With no bases and one point, all start in sight of each other.
        let rules = "--set bases=false --set extent=2km --set teams=3 --set shot_damage=1";
        let founder = peer(home, &format!("--net {} --bots 1 {rules}", design.name));
        let second = peer(home, &format!("--bootstrap {}", founder.contact().address));
        let (address, mut first) = (second.contact().address, join(&home.join("first"), &second));
        until("the founder's bot shows", || sees(&first, "[bot]"));
        assert_eq!(first.view(&mut View::default()).unwrap().rules.teams, 3);

        let mut swarm = beltfire(home, &format!("swarm {address} --players 2 --duration 2s --out out"));
        thread::scope(|scope| {
            scope.spawn(|| check(outcome(&mut swarm), 0, &["2 of 2"]));
            until("the swarm shows", || sees(&first, "Swarm"));
        });
        let report: Value = serde_json::from_slice(&fs::read(home.join("out/swarm.json")).unwrap()).unwrap();
        assert_eq!(json!([report["net"], report["joined"], report["dropped"]]), json!([design.name, 2, 0]));
        for path in ["/by_traffic/area", "/links/mean", "/download_bytes_per_s/mean"] {
            assert!(report["cost"].pointer(path).and_then(Value::as_f64) > Some(0.0), "{path} in {report}");
        }
        let listed = format!("peer-to-peer on {}", design.name);
        check(outcome(&mut beltfire(home, &format!("servers {address}"))), 0, &[&listed]);

        founder.signal("KILL");
        if design.has_hub {
            check(second.end(), 1, &["ends with its host"]);
            return until("the pilot is told", || matches!(first.link(), Link::Over(_)));
        }
        let newcomer = join(&home.join("newcomer"), &second);
        let players = [&first, &newcomer].map(|pilot| view(pilot).own.player);
        until("the two see each other", || {
            view(&first).ship(players[1]).is_some() && view(&newcomer).ship(players[0]).is_some()
        });
        // The first pilot comes back by an address where nobody is any more.
        drop(first);
        second.signal("TERM");
        until("the second peer has left", || second.log().contains(" left"));
        first = join(&home.join("first"), &second);
        until("it is back", || view(&newcomer).ship(view(&first).own.player).is_some());
        check(second.end(), 0, &["linked: key="]);
    });
}

#[test]
fn a_returning_pilot_has_its_credits_from_the_peers_or_its_own_copy_but_not_on_a_server() {
    on_every_network(|design, home| {
        let (net, pilot) = (format!("--net {}", design.name), home.join("pilot"));
        let founder = peer(home, &format!("{net} {QUICK_CAPTURE}"));
        let (online, copy) = (join(&pilot, &founder), pilot.join("peers/profile.txt"));
        until("a capture is paid for", || view(&online).purse.credits > 0);
        let purse = view(&online).purse;
        drop(online);

        fs::remove_file(&copy).unwrap();
        let online = join(&pilot, &founder);
        until("the peers give it back", || view(&online).purse == purse);
        drop((online, founder));

        let elsewhere = peer(home, &net);
        let online = join(&pilot, &elsewhere);
        until("the copy is brought in", || view(&online).purse == purse);
        drop(online);

        let server = Server::start(serve(&home.join("server"), ""));
        let online = join(&pilot, &server);
        let seated = view(&online).now.tick();
        until("a second has been played", || view(&online).now.tick() - seated > TICK_RATE);
        assert_eq!(view(&online).purse, Purse::default());
    });
}

#[test]
fn a_capture_outlives_its_captor_its_coordinator_and_the_founder() {
    on_every_network(|design, home| {
        if design.has_hub {
            return;
        }
        let mut peers = vec![peer(home, &format!("--net {} {QUICK_CAPTURE}", design.name))];
        let bootstrap = format!("--bootstrap {}", peers[0].contact().address);
        peers.extend([(); 2].map(|()| peer(home, &bootstrap)));
        let online = join(&home.join("pilot"), &peers[0]);
        until("a capture is paid for", || view(&online).purse.credits > 0);
        drop(online);

        let survivor = (1..peers.len()).find(|&index| !peers[index].log().contains("captured: point=A"));
        let survivor = peers.remove(survivor.expect("only one peer runs a point"));
        peers.iter().for_each(|peer| peer.signal("KILL"));
        until("the survivor knows that it is alone", || survivor.log().contains("linked to nobody"));

        // Had the capture been lost, this pilot would make it again, and be paid.
        let newcomer = join(&home.join("newcomer"), &survivor);
        until("the point is held", || view(&newcomer).standings.held[0] == 1);
        until("it could have been captured again", || !view(&newcomer).own.invulnerable);
        let held = view(&newcomer).now.tick();
        until("two seconds have been played", || view(&newcomer).now.tick() - held > 2 * TICK_RATE);
        let view = view(&newcomer);
        assert!(view.points.iter().any(|point| point.state.owner == Some(Team::from(0))));
        assert_eq!(view.purse.credits, 0);
    });
}

#[test]
fn a_bootstrap_that_is_silent_or_a_port_that_is_taken_is_named() {
    let (home, silent) = (tempdir().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = silent.local_addr().unwrap();
    let mut taken = beltfire(home.path(), &format!("peer --net mesh --listen {address}"));
    check(outcome(&mut taken), 1, &[&address.port().to_string(), "--listen"]);
    let mut joining = peer_command(home.path(), &format!("--bootstrap {address}"));
    check(outcome(&mut joining), 1, &[&format!("cannot reach {address}: nothing answered")]);
}

#[test]
fn a_peer_keeps_its_key_and_those_that_run_at_once_have_their_own() {
    let home = tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| peer(home.path(), "--net mesh"));
    let key = first.contact().key;
    assert_ne!(key, second.contact().key);
    check(first.stop(), 0, &["founds", "coordinates the match", " left"]);
    assert_eq!(peer(home.path(), "--net mesh").contact().key, key);
    check(
        outcome(&mut peer_command(home.path(), "--net mesh --data beltfire/peer/2")),
        1,
        &["in use by a peer"],
    );
}

#[test]
fn a_match_is_on_flock_unless_another_network_is_named() {
    let home = tempdir().unwrap();
    let founder = peer(home.path(), "");
    let flags = format!("--bootstrap {} --net von", founder.contact().address);
    check(outcome(&mut peer_command(home.path(), &flags)), 2, &["is on the network `flock`"]);
}

#[test]
fn what_does_not_fit_the_match_is_named() {
    let home = tempdir().unwrap();
    let founder = peer(home.path(), "--net mesh --set teams=3");
    let server = Server::start(serve(&home.path().join("server"), ""));
    let [peer, server] = [&founder, &server].map(|it| format!("--bootstrap {}", it.contact().address));
    for (flags, told) in [
        ("--net mehs".into(), "did you mean `mesh`"),
        ("--net mesh --set latency=1ms".into(), "no key `latency`"),
        ("--bootstrap 127.0.0.1:99999".into(), "--bootstrap"),
        (format!("{peer} --set teams=4"), "the match has `teams` at 3"),
        (format!("{peer} --net von"), "is on the network `mesh`"),
        (server, "that is a server"),
    ] {
        check(outcome(&mut peer_command(home.path(), &flags)), 2, &[told]);
    }
}

#[test]
fn a_pilot_is_in_one_match_at_a_time_and_a_damaged_profile_is_left_alone() {
    let home = tempdir().unwrap();
    let (founder, folder) = (peer(home.path(), "--net mesh"), home.path().join("pilot"));
    let (pilot, found) =
        (PilotFolder::open(&folder, None).unwrap(), Found::at(&founder.contact().into()).unwrap());
    let refusal = || Online::join(&pilot, &found, Boarding::default()).err().unwrap().to_string();
    let online = join(&folder, &founder);
    assert!(refusal().contains("already in a peer-to-peer match"));
    drop(online);
    let copy = folder.join("peers/profile.txt");
    fs::write(&copy, "beltfire-profile 1 01").unwrap();
    assert!(refusal().contains("profile.txt"));
    assert_eq!(fs::read_to_string(copy).unwrap(), "beltfire-profile 1 01");
}
