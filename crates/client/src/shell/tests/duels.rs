//! A duel server that is hosted from the menu, on the loopback.

use tempfile::tempdir;

use super::online::has;
use super::*;
use crate::menu::Choice;

const QUEUE: &str = "Find a rated duel";

/// Gives the invite.
fn host(player: &mut Player) -> String {
    ["Host", "Game", "Game"].into_iter().for_each(|label| player.click(label));
    player.fill("Your name", "Ada");
    player.fill("Port", "127.0.0.1:0");
    assert_eq!((player.value("Game"), player.value("Map size")), ("Cavern", "To suit"));
    player.click("Start server");
    player.until("the invite", has("Copy invite"));
    let invite = player.value("Copy invite").to_owned();
    player.click("Resume");
    player.until("the lobby", has(QUEUE));
    invite
}

fn is_in(stakes: &str) -> impl Fn(&Value) -> bool {
    move |seen| seen["cavern"]["bout"]["stakes"] == stakes && seen["mode"] == "flying"
}

#[test]
fn the_lobby_chats_queues_lets_a_pilot_fly_and_leads_to_bots_and_back() {
    let home = tempdir().unwrap();
    let mut ada = Player::at_menu(home.path());
    host(&mut ada);
    ada.click("Chat");
    for (code, letter) in [(KeyCode::KeyH, "h"), (KeyCode::KeyM, "m")] {
        ada.shell.handle(Event::Button(Button::Key(code), 1.0, Some(Gesture::Text(letter.into()))));
    }
    ada.frame();
    assert_eq!(ada.value("Chat"), "hm", "keys that are bound still write, and within a frame");
    ada.tap(Button::Key(KeyCode::Enter), Some(Gesture::Confirm));
    ada.until("the line", |seen| seen["chat"].as_array().unwrap().iter().any(|line| line["words"] == "hm"));
    assert!(ada.value("Chat").is_empty() && has(QUEUE)(&ada.seen));

    ada.click(QUEUE);
    ada.until("the search", has("Cancel"));
    (0..2).for_each(|_| ada.frame());
    assert_eq!(ada.focus(), "Cancel");
    ada.click("Fly while you wait");
    ada.until("flight", |seen| seen["mode"] == "flying" && seen["cavern"]["hall"]["searching"] == true);
    ada.tap(Button::Key(KeyCode::Tab), Some(Gesture::Cycle(1)));
    ada.until("the lobby", has("Cancel"));
    ["Cancel", "Scout"].into_iter().for_each(|label| ada.click(label));
    for (way_in, stakes) in [("Duel a bot", "practice"), ("Join a free-for-all", "open")] {
        ada.until("the lobby", has(QUEUE));
        ada.click(way_in);
        ada.until(stakes, |seen| is_in(stakes)(seen) && seen["cavern"]["class"] == "Scout");
        ada.escape();
        ada.click("Back to the lobby");
    }
    ada.until("the lobby", has(QUEUE));
}

#[test]
fn a_forfeit_is_warned_of_and_moves_both_ratings_and_the_ladder() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut ada, mut guest] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    let invite = host(&mut ada);
    guest.click("Servers");
    guest.fill("Add a server", &invite);
    guest.click("Add");
    let address = invite.split_once('@').unwrap().1;
    guest.until("the mode", |seen| {
        widget(seen, address)
            .and_then(|row| row["value"].as_str())
            .is_some_and(|row| row.contains("; Cavern; "))
    });
    guest.click(address);
    guest.until("the lobby", has(QUEUE));
    guest.click(QUEUE);
    guest.until("the search", has("Cancel"));
    guest.fill("Chat", "good lu");
    ada.click(QUEUE);
    ada.until("a duel", is_in("rated"));
    guest.until("the line to go on", |seen| seen["mode"] == "typing");
    assert_eq!(guest.shell.desk.draft.parts()[0], "good lu");
    guest.escape();
    for player in [&mut ada, &mut guest] {
        player.until("a duel", |seen| is_in("rated")(seen) && seen["cavern"]["bout"]["started"] == true);
    }
    ada.shell.obey(Choice::Spectate);
    ada.until("the camera", |seen| seen["mode"] == "spectating");
    guest.escape();
    guest.click("Forfeit, back to the lobby");
    ada.until("the result", |seen| {
        has("Rematch")(seen) && seen["cavern"]["hall"]["change"].as_i64() > Some(0)
    });
    assert!(
        ada.seen["cavern"]["bout"]["winner"] == "Ada"
            && widget(&ada.seen, "Rematch").unwrap()["enabled"] == false
    );
    guest.until("the ladder", |seen| {
        has("Place 2")(seen) && seen["cavern"]["hall"]["rating"].as_i64() < Some(1500)
    });
    assert!(guest.value("Place 1").starts_with("Ada; "));
}
