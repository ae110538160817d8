//! The planets, past the first quests: dealing, mending, fists, ruins and doors.

use beltfire_game::planets::Dossier;
use beltfire_world::planet::{Facing, Piece};
use tempfile::tempdir;

use super::online::has;
use super::walker::{list, place};
use super::*;

impl Player {
    fn view(&mut self) -> beltfire_game::View {
        let flight = &mut self.shell.session.as_mut().unwrap().flight;
        flight.frame(&Default::default(), Vec2::ZERO).now.unwrap().view.clone()
    }

    fn dossier(&mut self) -> Dossier {
        Dossier::clone(&self.view().dossier.unwrap())
    }

    fn pieces(&mut self) -> Vec<Piece> {
        self.view().scenery.buildings.values().flat_map(|building| building.values().copied()).collect()
    }
}

#[test]
fn a_claim_and_giving_land_up_each_take_a_second_press() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &["planets.plot_price=0", "planets.claim_price=0"]);
    ada.use_at(|_| [17.5, 14.0, 5.0], "Talk to the Land Registrar");
    ada.until("the talk", has("Goodbye"));
    let mut titles = |key| {
        ada.key(key);
        ada.wait(0.5);
        list(&ada.seen["dossier"]["titles"]).count()
    };
    // The first answer is a house plot, and then a claim. The fifth gives up the plot.
    let [first, fifth] = [KeyCode::Digit1, KeyCode::Digit5];
    assert_eq!([first, first, fifth, first, first, fifth, fifth].map(&mut titles), [1, 1, 1, 1, 2, 2, 1]);
}

#[test]
fn the_pack_repairs_the_trader_buys_and_a_ruin_begins_a_quest_that_can_be_followed() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &["planets.bounty=10"]);
    ["Timber", "Ore"].into_iter().for_each(|resource| ada.stock_up(resource, 10));
    let pistol = ada.item("Pistol");
    ada.key(KeyCode::KeyI);
    [&pistol, "Repair"].into_iter().for_each(|label| ada.click(label));
    ada.wait(0.5);
    assert_eq!(ada.dossier().items.values().find(|card| card.name == pistol).unwrap().condition, Some(100));
    ada.escape();

    let planet = ada.shell.session.as_ref().unwrap().flight.outing.planet().unwrap().clone();
    let ruin = planet.ruins().next().unwrap().at;
    ada.use_at(|_| ruin.into(), "Search the ruin");
    ada.told("An inscription glows");
    let secret = ada.dossier().quests.pop().unwrap().title;
    ada.key(KeyCode::KeyJ);
    for title in [&secret, "A new arrival"] {
        [title, "Follow this quest"].into_iter().for_each(|label| ada.click(label));
        ada.until("the tracker", |seen| seen["dossier"]["quest"]["title"] == title);
    }
    ada.escape();

    ada.use_at(|_| [-17.5, 14.0, 5.0], "Talk to the Trader");
    ada.until("the talk", has("Let's trade"));
    let (credits, dossier) = (ada.view().purse.credits, ada.dossier());
    let talk = dossier.talk.unwrap();
    let is_on_sale =
        |name: &str| talk.offers.iter().flat_map(|offer| &offer.card).any(|card| card.name == name);
    let (id, card) = dossier.items.into_iter().find(|(_, card)| !is_on_sale(&card.name)).unwrap();
    ["Let's trade", &card.name, "Sell"].into_iter().for_each(|label| ada.click(label));
    ada.until("the pay", |seen| seen["dossier"]["credits"] == credits + talk.bids[&id]);
    assert!(!ada.dossier().items.contains_key(&id));
}

#[test]
fn fists_kill_a_creature_that_is_ahead() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &["planets.creatures=12"]);
    ada.key(KeyCode::KeyI);
    ada.click("Put away");
    ada.escape();
    let skitter = |seen: &Value| {
        let skitters = list(&seen["planet"]["creatures"]).filter(|it| it["name"] == "Skitter");
        skitters
            .min_by_key(|it| it["distance"].as_f64().unwrap() as u32)
            .map_or([0.0, 14.0, 150.0], |it| place(&it["at"]))
    };
    ada.run(skitter, |seen| seen["health"].as_f64() < Some(100.0));
    ada.hold(LEFT);
    for _ in 0..300 {
        ada.face(skitter(&ada.seen));
    }
    assert!(!ada.item("Pistol").is_empty() && ada.dossier().items.values().all(|card| !card.is_equipped));
    assert!(ada.number("kills") >= 1.0, "{}", ada.seen);
}

#[test]
fn pieces_are_turned_and_painted_a_door_opens_and_a_chest_gives_back() {
    let home = tempdir().unwrap();
    let mut ada = Player::on_foot(home.path(), &["planets.plot_price=0", "planets.bounty=20"]);
    let origin = ada.settle();
    ["Timber", "Stone", "Fibre"].into_iter().for_each(|resource| ada.stock_up(resource, 20));
    let at = |east: f32, up: f32| [origin[0] + east, origin[1] + up, origin[2] + 14.0];
    let go = |ada: &mut Player, east: f32| {
        let (feet, to) = (|seen: &Value| glam::Vec3::from(place(&seen["planet"]["feet"])), at(east, 0.0));
        ada.run(|_| to, |seen| feet(seen).distance(to.into()) < 1.5);
    };
    go(&mut ada, 10.0);
    ada.key(KeyCode::KeyB);
    let steps: [(&[KeyCode], _); 3] = [
        (&[KeyCode::Digit1], at(18.0, 0.0)),
        (&[KeyCode::Digit9, KeyCode::KeyR, KeyCode::KeyF], at(18.0, 0.3)),
        (&[KeyCode::Digit4], at(16.4, 0.3)),
    ];
    for (count, (keys, place)) in (1..).zip(steps) {
        keys.iter().for_each(|&key| ada.key(key));
        (0..12).for_each(|_| ada.face(place));
        ada.tap(LEFT, Some(Gesture::Press));
        ada.until("a piece", |seen| list(&seen["planet"]["pieces"]).count() == count);
    }
    ada.key(KeyCode::KeyB);
    let [foundation, door, chest] = ada.pieces()[..] else { panic!("{}", ada.seen) };
    assert_eq!((foundation.paint, door.paint, chest.paint, chest.facing), (0, 1, 1, Facing::East.turned()));

    ada.use_at(|_| at(16.0, 0.0), "Open the door");
    ada.wait(0.5);
    assert!(ada.pieces()[1].is_open);
    go(&mut ada, 18.0);
    ada.use_at(|_| [origin[0] + 18.0, origin[1], origin[2] + 15.3], "Open the chest");
    ada.until("the chest", has("Store"));
    let stock = ada.seen["dossier"]["stock"].clone();
    ["Timber", "All", "Store"].into_iter().for_each(|label| ada.click(label));
    ada.until("no timber", |seen| seen["dossier"]["stock"]["Timber"].is_null());
    ["Timber", "All", "Take"].into_iter().for_each(|label| ada.click(label));
    ada.until("it back", |seen| seen["dossier"]["stock"] == stock);
}
