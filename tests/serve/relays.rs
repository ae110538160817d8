//! Peers and servers that go by a relay on the loopback.

use std::path::Path;
use std::process::Command;

use beltfire_assembly::{Game, Link};
use beltfire_host::{Boarding, Found, Online, PilotFolder};
use tempfile::tempdir;

use crate::harness::{BINARY, Server, admin, check, outcome, serve, until};

fn peer(data: &Path, flags: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args("peer --listen 127.0.0.1:0 --data".split(' ')).arg(data).args(flags.split_whitespace());
    command
}

#[test]
fn a_relay_that_restarts_comes_back_to_its_match() {
    let home = tempdir().unwrap();
    let relay = Server::start(peer(&home.path().join("relay"), "--offer-relay 127.0.0.1:0"));
    let (invite, address) = (relay.printed("invite: ").remove(0), relay.printed("relay: ").remove(0));
    // A plain address leads to the relay too.
    let plain = relay.printed("listening on ").remove(0);
    let guest = Server::start(peer(&home.path().join("guest"), &format!("--fly --bootstrap {plain}")));
    until("the guest is in", || guest.log().contains("in the match") && relay.log().contains("pilots=1"));
    assert!(guest.printed("invite: ")[0].ends_with(&format!("@via:{address}")));
    check(relay.stop(), 0, &["left"]);
    let back = Server::start(peer(
        &home.path().join("relay"),
        &format!("--offer-relay {address} --bootstrap {invite}"),
    ));
    until("it is back", || back.log().contains("in the match") && back.log().contains("linked: "));
}

#[test]
fn a_player_who_came_by_the_relay_is_banned_by_key_alone() {
    let (home, relay) =
        (tempdir().unwrap(), beltfire_net_quic::Relay::start(([127, 0, 0, 1], 0).into()).unwrap());
    let data = home.path().join("server");
    let server = Server::start(serve(&data, &format!("--via via:{}", relay.address())));
    let found = Found::at(&server.printed("invite: ")[0].parse().unwrap()).unwrap();
    let pilot = PilotFolder::open(&home.path().join("pilot"), None).unwrap();
    let online = Online::join(&pilot, &found, Boarding::default()).unwrap();
    until("a seat", || online.link() == Link::Seated);
    for order in [format!("ban {} --address", found.contact.address), "ban #0 --address".to_owned()] {
        check(admin(&data, &order), 2, &["came by the relay"]);
    }
    check(admin(&data, "ban #0"), 0, &["Banned"]);
    until("the end", || matches!(online.link(), Link::Over(_)));
    check(server.stop(), 0, &["works only on this machine"]);
}

#[test]
fn a_relay_that_cannot_work_is_refused() {
    let home = tempdir().unwrap();
    let plain_invite = format!("--via {}@127.0.0.1", "0".repeat(64));
    for (flags, cause) in
        [("--via 0.0.0.0", "nobody can reach that"), (&plain_invite, "a match with no relay")]
    {
        check(outcome(&mut serve(home.path(), flags)), 2, &["--via", cause]);
    }
    let flags = "--offer-relay 127.0.0.1:7 --set listen=127.0.0.1:7";
    check(outcome(&mut peer(home.path(), flags)), 2, &["its relay needs another"]);
}
