//! Real peers, on the loopback.

use beltfire_net::overlay::Registry;
use tempfile::tempdir;

use super::online::has;
use super::*;
use crate::ui::Way;

/// Gives the invite.
fn found(player: &mut Player, game: &str, net: &str) -> String {
    player.click("Host");
    while player.value("Game") != game {
        player.click("Game");
    }
    player.fill("Port", "127.0.0.1:0");
    player.click("Network");
    while !player.value("Network").eq_ignore_ascii_case(net) {
        player.click("Network");
    }
    player.click("Bots");
    (0..100).for_each(|_| player.send(Event::Gesture(Gesture::Go(Way::Left))));
    assert_eq!((player.value("Match name"), player.value("Bots")), ("Beltfire match", "0"));
    player.click("Start match");
    invite(player)
}

fn invite(player: &mut Player) -> String {
    player.until("the invite", has("Copy invite"));
    player.value("Copy invite").to_owned()
}

fn join(player: &mut Player, invite: &str) {
    player.click("Join");
    player.fill("Address", invite);
    player.click("Join");
    player
        .until("a ship and a link", |seen| seen["flying"] == true && seen["net"]["links"].as_u64() > Some(0));
}

#[test]
fn a_founder_leaves_and_rejoins_by_another_peer_and_the_browser_still_lists_the_match() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut ada, mut guest] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    let first = found(&mut ada, "Belt", "mesh");
    join(&mut guest, &first);
    assert_eq!(guest.seen["net"]["network"], "mesh");
    ada.click("Leave the match");
    guest.until("solitude", |seen| seen["net"]["links"] == 0 && seen["net"]["warning"] == true);
    assert_eq!(guest.seen["link"], "seated");

    let address = first.split_once('@').unwrap().1;
    ada.click("Servers");
    ada.fill("Add a server", &first);
    ada.click("Add");
    ada.until("the listing", |seen| {
        let row = widget(seen, address).and_then(|row| row["value"].as_str());
        row.is_some_and(|row| row.starts_with("Beltfire match; ") && row.ends_with("peer-to-peer on mesh"))
    });
    ["Back", "Join", "Rejoin last peer match"].into_iter().for_each(|label| ada.click(label));
    ada.until("the other pilot", |seen| seen["flying"] == true && seen["net"]["links"] == 1);
    assert!(!homes[0].path().join("pilot/purse.toml").exists());
}

#[test]
fn a_match_with_a_hub_is_rejoined_by_it_and_ends_with_it() {
    for design in Registry::default().designs().filter(|design| design.has_hub) {
        let homes = [tempdir().unwrap(), tempdir().unwrap(), tempdir().unwrap()];
        let [mut ada, mut guest, mut third] = homes.each_ref().map(|home| Player::at_menu(home.path()));
        join(&mut guest, &found(&mut ada, "Belt", design.name));
        guest.escape();
        join(&mut third, &invite(&mut guest));
        // The third joined by a guest, and comes back by the hub.
        guest.click("Leave the match");
        third.escape();
        ["Leave the match", "Join", "Rejoin last peer match"]
            .into_iter()
            .for_each(|label| third.click(label));
        third.until("the hub", |seen| seen["flying"] == true && seen["net"]["links"] == 1);
        ada.click("End the match and leave");
        third.until("the end", |seen| {
            seen["reason"].as_str().is_some_and(|why| why.contains("ends with its host"))
        });
    }
}

#[test]
fn a_cavern_is_founded_from_the_menu_and_joined() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut ada, mut guest] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    join(&mut guest, &found(&mut ada, "Cavern", "mesh"));
    guest.until("both pilots", |seen| seen["cavern"]["bout"]["pilots"][1].is_object());
    assert!(guest.seen["cavern"]["hall"].is_null() && guest.seen["mode"] == "flying");
}

#[test]
fn a_server_and_peers_are_hosted_through_a_relay_with_one_invite_and_the_relay_is_remembered() {
    let relay = beltfire_net_quic::Relay::start(([127, 0, 0, 1], 0).into()).unwrap();
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut ada, mut guest] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    ada.click("Host");
    ada.fill("Port", "127.0.0.1:0");
    ada.fill("Relay", "no such thing");
    ada.click("Start server");
    assert!(ada.seen["error"].as_str().unwrap().starts_with("Relay: "), "{}", ada.seen["error"]);
    ada.fill("Relay", &format!("relay: {}", relay.address()));
    ada.click("Start server");
    let first = invite(&mut ada);
    assert!(first.ends_with(&format!("@via:{}", relay.address())), "{first}");
    guest.click("Join");
    guest.fill("Address", &first);
    guest.click("Join");
    guest.until("a direct link", |seen| seen["flying"] == true && seen["net"]["paths"] == "DIRECT LINK");
    drop((ada, guest));

    let [mut ada, mut guest] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    let first = found(&mut ada, "Belt", "flock");
    assert!(first.contains("@via:"), "{first}");
    join(&mut guest, &first);
    guest.until("a direct link", |seen| seen["net"]["paths"] == "1 DIRECT, 0 RELAYED");
    ["Leave the match", "Join", "Rejoin last peer match"].into_iter().for_each(|label| ada.click(label));
    ada.until("the other pilot", |seen| seen["flying"] == true && seen["net"]["links"] == 1);
}
