//! A duel server.

use std::fs;
use std::process::Command;

use beltfire_game::Request;
use beltfire_game::cavern::{Challenge, Rank};
use beltfire_net_quic::HostId;
use beltfire_sync::Seat;
use serde_json::json;
use tempfile::tempdir;

use crate::harness::{BINARY, Server, admin, admin_json, check, map, outcome, serve, until};
use crate::players::{Manner, Players};

/// It must stay text in the log, in tables and in SQL.
const WINNER: &str = "Åsa\"'); --";

fn rank(players: &Players, player: HostId) -> Option<Rank> {
    players.view(player).hall.map(|hall| hall.rank)
}

fn duel(server: &Server) -> (Players, [HostId; 2]) {
    let mut players = Players::of(server.contact());
    let pair = [WINNER, "Bo"].map(|name| players.join(name, None, Manner::Honest));
    for player in pair {
        players.expect(player, "seated");
        players.ask(player, Request::Enter(Challenge::Rated));
    }
    players.play_until("they meet", |players| pair.iter().all(|&player| players.view(player).bout.is_some()));
    (players, pair)
}

#[test]
fn a_rating_that_was_shown_outlasts_sigkill() {
    let folder = tempdir().unwrap();
    let data = folder.path();
    let server = Server::start(serve(data, "--mode cavern"));
    check(admin(data, "ladder"), 0, &["Nobody has fought"]);
    let (mut players, [winner, loser]) = duel(&server);
    let status = admin_json(data, "status");
    assert_eq!(json!([status["rooms"]["duels"], status["players"][1]["room"]]), json!([1, "duel-1"]));
    check(admin(data, "kick #0"), 2, &["no player here"]);

    players.ask(loser, Request::Withdraw);
    players.play_until("it is rated", |players| rank(players, winner).is_some_and(|it| it.change.is_some()));
    server.signal("KILL");
    let shown = rank(&players, winner).unwrap().rating;
    drop(server);

    let ladder = &admin_json(data, "ladder")["ladder"];
    let line = |at: usize| json!(["place", "name", "rating", "wins", "losses"].map(|key| &ladder[at][key]));
    assert!(shown > 1_500);
    assert_eq!([line(0), line(1)], [json!([1, WINNER, shown, 1, 0]), json!([2, "Bo", 3_000 - shown, 0, 1])]);
    assert_eq!(admin_json(data, "profiles Bo")["profiles"][0]["rating"], 3_000 - shown);

    let server = Server::start(serve(data, "--mode cavern"));
    let mut players = Players::of(server.contact());
    let again = players.join(WINNER, None, Manner::Honest);
    players.expect(again, "seated");
    players.play_until("it is told", |players| rank(players, again).is_some_and(|it| it.rating == shown));
    check(admin(data, "ladder"), 0, &[WINNER, &shown.to_string()]);
    check(admin(data, "status"), 0, &["lobby", &shown.to_string()]);
}

#[test]
fn a_kick_forfeits_a_duel_and_a_shutdown_voids_one() {
    for (is_kicked, rated) in [(true, 2), (false, 0)] {
        let folder = tempdir().unwrap();
        let (data, server) = (folder.path(), Server::start(serve(folder.path(), "--mode cavern")));
        let (mut players, [winner, _]) = duel(&server);
        if is_kicked {
            check(admin(data, "kick Bo"), 0, &["Kicked"]);
            players.play_until("it is logged", |_| {
                server.log().contains(r#"rated (forfeit): name="Åsa\"'); --""#)
            });
        }
        server.signal("TERM");
        players.play_until("they are told", |players| players.standing(winner) != "seated");
        check(server.end(), 0, &["saved and stopped"]);
        assert_eq!(admin_json(data, "ladder")["ladder"].as_array().unwrap().len(), rated);
    }
}

#[test]
fn a_config_gives_the_map_that_is_printed_and_the_admin_changes_it_and_the_mode() {
    let folder = tempdir().unwrap();
    let (data, config) = (folder.path().join("data"), folder.path().join("server.toml"));
    fs::write(&config, "mode = 'cavern'\nseed = 5\n[cavern]\nsize = 11\nkills = 3\n").unwrap();
    let server = Server::start(serve(&data, config.to_str().unwrap()));
    assert_eq!(server.map(), map("--seed 5 --size 11"));

    let mut players = Players::of(server.contact());
    let ada = players.join("Ada", None, Manner::Honest);
    let flown = |players: &Players| {
        let arena = players.network.node(ada).client.arena()?;
        Some(arena.world.cavern().map_or("belt".to_owned(), ToString::to_string))
    };
    players.play_until("Ada has that map", |players| flown(players) == Some(server.map()));

    check(admin(&data, "match --mode belt --bots 3"), 0, &["a new belt match"]);
    players.play_until("Ada is in a belt", |players| flown(players).as_deref() == Some("belt"));
    players.play_until("bots have come", |_| admin_json(&data, "status")["bots"] == 3);
    check(admin(&data, "status"), 0, &["#0", "by team"]);

    check(admin(&data, "match --mode cavern --seed 6 --set cavern.size=auto"), 0, &["a new cavern match"]);
    let next = map("--seed 6");
    players.play_until("Ada has the next map", |players| flown(players).as_ref() == Some(&next));
    until("it is logged", || server.log().contains(&next));
}

#[test]
fn a_swarm_duels_in_pairs_and_is_not_rated() {
    let folder = tempdir().unwrap();
    let (data, out) = (folder.path().join("data"), folder.path().join("out"));
    let server = Server::start(serve(&data, "--mode cavern"));
    let mut swarm = Command::new(BINARY);
    swarm.args(["swarm", &server.contact().address.to_string(), "--players", "4", "--duration", "1s"]);
    check(outcome(swarm.arg("--out").arg(out)), 0, &["4 of 4"]);
    let log = check(server.stop(), 0, &["room=duel-1", "room=duel-2"]);
    assert!(!log.contains("rated") && admin_json(&data, "ladder")["ladder"] == json!([]), "{log}");
}
