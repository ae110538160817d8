//! The planets, offline: from the menu through the opening quests to the belt and back.

use tempfile::tempdir;

use super::online::has;
use super::walker::{E, list, marker, place};
use super::*;

#[test]
fn the_menu_opens_a_world_that_is_there_the_next_time_and_leaves_the_offline_purse_alone() {
    let home = tempdir().unwrap();
    let mut ada = Player::at_menu(home.path());
    ada.click("Planets");
    ada.until("the first quest", |seen| seen["dossier"]["quest"]["title"] == "A new arrival");
    assert_eq!(ada.shell.grip(), Grip::Captured);
    assert!(ada.seen["prompt"].as_str().unwrap().contains("[W][A][S][D]"), "{}", ada.seen);
    ada.use_at(marker, "Talk to the Steward");
    ada.until("the pay", |seen| seen["dossier"]["quests_done"] == 1 && has("Goodbye")(seen));
    assert_eq!(ada.shell.grip(), Grip::Free);
    ada.key(E);
    ada.until("the talk to end", |seen| seen["mode"] == "flying" && seen["dossier"]["talk"].is_null());
    let credits = ada.seen["dossier"]["credits"].clone();
    assert!(credits.as_u64() > Some(0));

    // These belong to ships.
    [KeyCode::KeyV, KeyCode::KeyH, KeyCode::KeyT].into_iter().for_each(|key| ada.key(key));
    assert_eq!(ada.seen["mode"], "flying");
    ada.escape();
    assert!(!has("Azure")(&ada.seen) && !has("Spectate")(&ada.seen));
    ada.click("Leave the world");
    ada.click("Planets");
    ada.until("the same world", |seen| {
        seen["dossier"]["quests_done"] == 1 && seen["dossier"]["credits"] == credits
    });
    assert_eq!(ada.shell.store.purse.get().credits, 0);
}

#[test]
fn holding_the_key_empties_a_tree_and_the_pack_drops_examines_and_looks_up() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &[]);
    ada.use_at(marker, "Talk to the Steward");
    ada.until("the talk", has("Goodbye"));
    ada.click("Goodbye");
    ada.use_at(marker, "Gather timber");
    ada.hold(Button::Key(E));
    ada.until("a bare tree", |seen| seen["planet"]["reach"] == "No timber left here for now");
    ada.send(Event::Button(Button::Key(E), 0.0, None));
    // A tree has five loads of three, and none was asked for too soon.
    assert_eq!(ada.seen["dossier"]["stock"]["Timber"], 15);
    assert!(list(&ada.seen["dossier"]["notes"]).all(|note| note != "Not so fast."));

    ada.key(KeyCode::KeyI);
    ["Timber", "10", "Drop"].into_iter().for_each(|label| ada.click(label));
    ada.until("less timber", |seen| seen["dossier"]["stock"]["Timber"] == 5);
    let medicine = ada.item("Medicine");
    [&medicine, "Examine"].into_iter().for_each(|label| ada.click(label));
    ada.until("its blueprint", |seen| seen["dossier"]["blueprints"][0]["name"] == *medicine);
    assert!(!has("Examine")(&ada.seen), "nothing else is chosen in its place");

    ada.key(KeyCode::KeyC);
    ada.click("Seek a blueprint");
    [KeyCode::KeyI, KeyCode::KeyC, KeyCode::KeyE].into_iter().for_each(|key| ada.key(key));
    assert_eq!(ada.value("Seek a blueprint"), "ice", "keys that are bound still write");
    ada.fill("Seek a blueprint", "Moon cheese");
    ada.tap(Button::Key(KeyCode::Enter), Some(Gesture::Confirm));
    ada.until("an answer", |seen| {
        seen["dossier"]["answer"].as_str().is_some_and(|it| it.starts_with("No such"))
    });
    ada.escape();
    ada.until("the dropped timber", |seen| seen["planet"]["reach"] == "Pick up 10 timber");
    ada.key(E);
    ada.until("it back", |seen| seen["dossier"]["stock"]["Timber"] == 15);
}

#[test]
fn a_gamepad_works_the_pack_the_quick_keys_and_the_view() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &[]);
    let is_armed = |seen: &Value| list(&seen["dossier"]["items"]).any(|item| item["equipped"] == true);
    ada.pad(&[Pad::Y]);
    ada.wait(0.1);
    assert_eq!(ada.focus(), "Put away");
    ada.pad(&[Pad::A]);
    ada.until("bare hands", |seen| !is_armed(seen));
    ada.pad(&[Pad::RightBumper; 3]);
    ada.wait(0.1);
    assert!(has("Island")(&ada.seen), "{}", ada.seen);
    ada.pad(&[Pad::B]);
    assert!(ada.seen["mode"] == "flying" && ada.seen["planet"]["build"].is_null());
    ada.pad(&[Pad::RightBumper]);
    ada.until("the pistol", is_armed);
    ada.pad(&[Pad::Cross(crate::ui::Way::Up)]);
    ada.told("You are not hurt");
    let before = pair(&ada.seen["planet"]["gaze"]);
    ada.send(Event::pad(Pad::RightStick(crate::ui::Way::Right), 1.0));
    ada.wait(0.2);
    assert!(pair(&ada.seen["planet"]["gaze"]).x > before.x + 0.3);
}

#[test]
fn build_mode_says_why_not_builds_without_firing_opens_a_chest_and_refunds() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &["planets.plot_price=0", "planets.bounty=20"]);
    let origin = ada.settle();
    assert_eq!(ada.seen["planet"]["place"], "Your plot");
    ada.key(KeyCode::KeyB);
    let floor = [origin[0] + 18.0, origin[1], origin[2] + 14.0];
    let aim = |ada: &mut Player, up: f32| (0..12).for_each(|_| ada.face([floor[0], floor[1] + up, floor[2]]));
    aim(&mut ada, 0.0);
    assert!(ada.seen["planet"]["build"]["refusal"].as_str().unwrap().starts_with("You need"), "{}", ada.seen);
    ada.key(KeyCode::KeyB);
    ["Timber", "Stone", "Fibre", "Ore"].into_iter().for_each(|resource| ada.stock_up(resource, 20));
    let stand = [floor[0] - 6.0, floor[1], floor[2]];
    ada.run(
        |_| stand,
        |seen| {
            (place(&seen["planet"]["feet"])[0] - stand[0]).hypot(place(&seen["planet"]["feet"])[2] - stand[2])
                < 1.5
        },
    );
    let stock = ada.seen["dossier"]["stock"].clone();

    ada.key(KeyCode::KeyB);
    for (key, up, count) in [(KeyCode::Digit1, 0.0, 1), (KeyCode::Digit9, 0.3, 2)] {
        ada.key(key);
        aim(&mut ada, up);
        ada.tap(LEFT, Some(Gesture::Press));
        ada.until("a piece", |seen| list(&seen["planet"]["pieces"]).count() == count);
    }
    assert!(
        ada.seen["planet"]["pieces"][0] == serde_json::json!(["Foundation", [4, 3, 0, "floor"]])
            && ada.seen["energy"] == 100.0
    );
    ada.key(KeyCode::KeyB);
    ada.use_at(|_| floor, "Open the chest");
    ada.until("the chest", has("Store"));
    ["Timber", "All", "Store"].into_iter().for_each(|label| ada.click(label));
    ada.until("no timber", |seen| seen["dossier"]["stock"]["Timber"].is_null());
    ada.escape();

    ada.key(KeyCode::KeyB);
    for count in [1, 0] {
        let outing = &ada.shell.session.as_ref().unwrap().flight.outing;
        let chest = outing
            .reach
            .as_ref()
            .and_then(|reach| reach.at)
            .map_or([floor[0], floor[1] + 0.3, floor[2]], Into::into);
        (0..20).for_each(|_| ada.face(chest));
        ada.key(KeyCode::KeyX);
        ada.until("one piece fewer", |seen| list(&seen["planet"]["pieces"]).count() == count);
    }
    ada.until("all of it back", |seen| seen["dossier"]["stock"] == stock);
    ada.escape();
    assert!(
        ada.seen["mode"] == "flying" && ada.seen["planet"]["build"].is_null(),
        "Esc only ends build mode"
    );
    ada.key(E);
    ada.click("Return to the pad");
    ada.until("the pad", |seen| seen["planet"]["place"] == "Tanglewood pad");
}

#[test]
fn a_pad_leads_to_the_belt_a_mouth_to_the_lobby_and_a_station_back_down() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &[]);
    ada.key(E);
    assert!(!has("Concord")(&ada.seen) && !has("The caverns")(&ada.seen));
    ada.click("The belt");
    ada.until("a ship", |seen| seen["planet"].is_null() && seen["gates"][0]["kind"] == "station");
    assert_eq!(ada.shell.grip(), Grip::Confined);
    ada.key(KeyCode::KeyI);
    assert_eq!(widget(&ada.seen, "Drop").unwrap()["enabled"], false);
    ada.key(KeyCode::KeyI);
    ada.dock("mouth");
    ada.click("The caverns");
    ada.until("the lobby", has("Back to the belt"));
    ada.click("Back to the belt");
    ada.until("a ship again", |seen| seen["gates"][0].is_object() && seen["mode"] == "flying");
    ada.dock("station");
    ada.click("Sere");
    ada.until("the desert", |seen| seen["planet"]["name"] == "Sere" && seen["mode"] == "flying");
    assert_eq!(ada.shell.store.purse.get().credits, 0);
}

#[test]
fn on_a_world_that_is_hosted_from_the_menu_one_player_gives_to_another() {
    let homes = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut ada, mut bob] = homes.each_ref().map(|home| Player::at_menu(home.path()));
    ["Host", "Game"].into_iter().for_each(|label| ada.click(label));
    ada.fill("Your name", "Ada");
    ada.fill("Port", "127.0.0.1:0");
    assert_eq!(ada.value("Game"), "Planets");
    ada.click("Start server");
    ada.until("the invite", has("Copy invite"));
    bob.click("Join");
    bob.fill("Address", ada.value("Copy invite"));
    bob.fill("Your name", "[Bob]");
    bob.click("Join");
    ada.click("Resume");
    let feet = |seen: &Value| glam::Vec3::from(place(&seen["planet"]["feet"]));
    for (player, south) in [(&mut bob, 18.0), (&mut ada, 23.0)] {
        player.until("a marker", |seen| seen["planet"]["goal"].is_object());
        player.run(|seen| [0.0, feet(seen).y, 0.0], |seen| feet(seen).z < south);
    }
    bob.frame();
    ada.use_at(|_| feet(&bob.seen).into(), "Give to [Bob]");
    let medicine = ada.item("Medicine");
    [&medicine, "Give"].into_iter().for_each(|label| ada.click(label));
    bob.until("the gift", |seen| {
        list(&seen["dossier"]["items"]).filter(|it| it["name"] == *medicine).count() == 2
    });
    ada.until("it to be gone", |seen| list(&seen["dossier"]["items"]).count() == 1);
}

#[test]
fn creatures_kill_one_who_stands_in_the_wild_and_it_rises_at_the_pad_with_its_items() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &["planets.creatures=30"]);
    ada.key(E);
    ada.click("Cinder");
    ada.until("the colony", |seen| seen["planet"]["name"] == "Cinder");
    let items = ada.seen["dossier"]["items"].clone();
    let hunter = |seen: &Value| {
        let hunters = list(&seen["planet"]["creatures"]).filter(|it| it["name"] == "Skitter");
        hunters
            .min_by_key(|it| it["distance"].as_f64().unwrap() as u32)
            .map_or([200.0, 0.0, 0.0], |it| place(&it["at"]))
    };
    ada.run(hunter, |seen| seen["health"].as_f64() < Some(90.0));
    ada.key(KeyCode::KeyI);
    ada.until("death", |seen| {
        seen["flying"] == false && seen["killer"].is_string() && seen["mode"] == "flying"
    });
    let killers = beltfire_game::planets::Species::ALL.iter().map(|species| species.name());
    assert!(killers.into_iter().any(|name| ada.seen["killer"] == name), "{}", ada.seen["killer"]);
    ada.until("a new life", |seen| seen["flying"] == true);
    assert!(
        ada.seen["planet"]["place"] == "Cinder pad" && ada.seen["dossier"]["items"] == items,
        "{}",
        ada.seen
    );
}

#[test]
fn a_visitor_cannot_build_but_rates_and_the_honours_board_lists_that() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &["planets.pieces=400"]);
    ada.key(E);
    ada.click("Tanglewood");
    ada.until("the colony", |seen| seen["planet"]["name"] == "Tanglewood");
    ada.wait(1.0);
    let flight = &mut ada.shell.session.as_mut().unwrap().flight;
    let (planet, desk) = (flight.outing.planet().unwrap().clone(), Default::default());
    let built = flight.frame(&desk, Vec2::ZERO).now.unwrap().view.scenery.buildings.clone();
    let site = planet.sites().into_iter().find(|site| built.contains_key(&site.tile)).unwrap();
    ada.use_at(|_| site.centre().into(), "Rate");
    ada.click("4 stars");
    ada.told("4 of 5");
    ada.key(KeyCode::KeyB);
    assert!(
        ada.seen["planet"]["build"]["refusal"].as_str().unwrap().contains("someone else"),
        "{}",
        ada.seen
    );
    (0..2).for_each(|_| ada.escape());
    ada.click("Return to the pad");
    ada.until("the pad", |seen| seen["exit"] == "pad");

    ada.key(E);
    ada.click("Concord");
    ada.until("the capital", |seen| seen["planet"]["name"] == "Concord");
    ada.use_at(|_| [10.0, 14.0, 17.0], "Read the honours board");
    ada.until("the list", has("Place 1"));
}
