//! Real servers, on the loopback.

use std::fs;

use tempfile::tempdir;

use super::*;

pub(super) fn has(label: &str) -> impl Fn(&Value) -> bool {
    move |seen| widget(seen, label).is_some()
}

/// Gives the invite.
fn host(player: &mut Player, port: &str, password: &str) -> String {
    player.click("Host");
    for (label, text) in
        [("Server name", "Den"), ("Your name", "Ada"), ("Port", port), ("Password", password)]
    {
        player.fill(label, text);
    }
    player.click("Start server");
    player.until("the invite", has("Copy invite"));
    player.value("Copy invite").to_owned()
}

#[test]
fn one_hosts_and_another_finds_the_server_gives_the_password_and_joins() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut ada, mut guest] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    let invite = host(&mut ada, "127.0.0.1:0", "sesame");
    let address = invite.split_once('@').unwrap().1;

    guest.click("Servers");
    guest.fill("Add a server", &format!("“{invite}”"));
    guest.click("Add");
    let is_listed =
        |row: &str| row.starts_with("Den; 1 / ") && row.contains(" ms; ") && row.ends_with("password");
    guest.until("the listing", |seen| {
        widget(seen, address).and_then(|row| row["value"].as_str()).is_some_and(is_listed)
    });
    guest.click(address);
    for (password, complaint) in [("", "This server needs a password"), ("barley", "The password is wrong")] {
        if !password.is_empty() {
            guest.fill("Password", password);
            guest.click("Join");
        }
        guest.until(complaint, |seen| seen["error"] == complaint && has("Password")(seen));
        assert_eq!(guest.focus(), "Password");
    }
    guest.fill("Your name", "星の子");
    guest.fill("Password", "sesame");
    assert_eq!(guest.value("Password"), "••••••");
    guest.click("Join");
    guest.until("a ship", |seen| seen["name"] == "星の子" && seen["mode"] == "flying");

    ada.click("Stop the server and leave");
    assert_eq!(ada.seen["page"], "main");
    guest.until("word of it", |seen| seen["link"] == "closed");
}

#[test]
fn a_changed_key_is_asked_about_before_anything_is_sent() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut ada, mut guest] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    let invite = host(&mut ada, "127.0.0.1:0", "");
    let ((key, address), path) =
        (invite.split_once('@').unwrap(), homes[1].path().join("pilot/servers.toml"));
    guest.click("Join");
    let known = format!("[servers]\n\"{address}\" = \"{}\"\n", "ab".repeat(32));
    fs::write(&path, &known).unwrap();
    guest.fill("Address", address);
    for answer in ["Cancel", "Trust the new key"] {
        guest.click("Join");
        guest.until("the question", has("Trust the new key"));
        assert_eq!((guest.focus(), fs::read_to_string(&path).unwrap()), ("Cancel", known.clone()));
        guest.click(answer);
    }
    guest.until("a ship", |seen| seen["flying"] == true);
    assert!(fs::read_to_string(path).unwrap().contains(key));
    assert_eq!(guest.shell.desk.preferences.servers, [address.parse().unwrap()]);
}

#[test]
fn a_port_in_use_is_explained_and_a_silent_server_can_be_given_up_on() {
    let (home, silent) = (tempdir().unwrap(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let (mut player, address) = (Player::at_menu(home.path()), silent.local_addr().unwrap().to_string());
    player.click("Host");
    player.fill("Port", &address);
    player.click("Start server");
    player.until("the cause", |seen| {
        seen["error"].as_str().is_some_and(|error| error.contains(&address)) && has("Back")(seen)
    });
    ["Back", "Join"].into_iter().for_each(|label| player.click(label));
    player.fill("Address", &address);
    ["Join", "Cancel"].into_iter().for_each(|label| player.click(label));
    assert_eq!(player.value("Address"), address);
}
