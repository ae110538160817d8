//! A person's first hour in a served universe, by real keys and mouse, and what is left of it after a restart.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::desktop::{self, Desktop, Input};
use crate::game::BELTFIRE;
use crate::menu::{click, widget};
use crate::number;
use crate::server::Server;
use crate::walker::{Legs, Place, aim_at, distance, look_at, place};

/// The first hit teaches the pistol's blueprint, and one load of timber is enough.
const UNIVERSE: &str = "serve --mode planets --bots 0 --listen 127.0.0.1:0 --set seed=1 --set planets.learning=50 \
                        --set planets.bounty=4 --data";

/// A server and a window on it, which keep what they save in `folder`.
fn start(folder: &Path) -> (Server, Desktop) {
    let server = Server::start(Command::new(BELTFIRE).args(UNIVERSE.split(' ')).arg(folder.join("server")));
    let mut game = Command::new(BELTFIRE);
    game.args(["join", &server.address, "--quality", "low"]).env("XDG_DATA_HOME", folder.join("pilot"));
    let mut desktop = Desktop::start(&mut game);
    desktop.until("a place on a planet", |frame| frame["planet"].is_object() && frame["dossier"].is_object());
    (server, desktop)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

struct Settler {
    desktop: Desktop,
    legs: Legs,
}

impl Settler {
    /// Follows the quest's marker until the prompt begins with these words, and gives that frame.
    fn approach(&mut self, prompt: &str) -> Value {
        loop {
            let frame = self.desktop.frame();
            let planet = &frame["planet"];
            let is_there = planet["reach"].as_str().is_some_and(|reach| reach.starts_with(prompt));
            if is_there || !planet["goal"]["at"].is_array() {
                self.desktop.hold(&[]);
            } else {
                self.legs.stride(&mut self.desktop, &frame, place(&planet["goal"]["at"]));
            }
            if is_there && frame["speed"] == 0.0 {
                return frame;
            }
        }
    }

    fn interact(&mut self, prompt: &str, buttons: &[&str]) {
        self.approach(prompt);
        self.desktop.tap("e");
        click(&mut self.desktop, buttons);
    }

    fn reach_quest(&mut self, title: &str) -> Value {
        eprintln!("waiting for the quest {title}");
        self.desktop.until(title, |frame| frame["dossier"]["quest"]["title"] == title)
    }

    fn close(&mut self, button: &str) {
        click(&mut self.desktop, &[button]);
        self.desktop.until("the panel to close", |frame| frame["mode"] == "flying");
    }

    /// Shoots at the nearest creature until one has died of it. Nothing can be hurt from inside the town.
    fn hunt(&mut self) {
        loop {
            let frame = self.desktop.frame();
            let planet = &frame["planet"];
            if frame["kills"] != 0 {
                return self.desktop.hold(&[]);
            }
            let prey =
                list(&planet["creatures"]).filter(|it| it["name"] != "Tusker" && it["name"] != "Strider");
            match prey.min_by_key(|it| number(&it["distance"]) as u32) {
                _ if frame["flying"] == false => self.desktop.hold(&[]),
                Some(prey) if number(&prey["distance"]) < 22.0 && planet["safety"] != "Safe" => {
                    let is_near = look_at(&mut self.desktop, &frame, place(&prey["at"])) < 0.25;
                    self.desktop.hold(if is_near { &[Input::LeftButton] } else { &[] });
                }
                prey => {
                    self.legs.stride(&mut self.desktop, &frame, place(&prey.unwrap_or(&planet["goal"])["at"]))
                }
            }
        }
    }

    /// Crafts from a blueprint of a category, and gives its name.
    fn craft(&mut self, category: &str) -> String {
        let is_ready = |it: &&Value| it["lacks"].is_null() && it["category"] == category;
        let frame = self
            .desktop
            .until("a blueprint", |frame| list(&frame["dossier"]["blueprints"]).any(|it| is_ready(&it)));
        let name = list(&frame["dossier"]["blueprints"]).find(is_ready).unwrap()["name"].as_str().unwrap();
        let count =
            |frame: &Value| list(&frame["dossier"]["items"]).filter(|item| item["name"] == name).count();
        self.desktop.tap("c");
        click(&mut self.desktop, &[name, "Craft"]);
        self.desktop.until("the new item", |now| count(now) == count(&frame) + 1);
        self.close("Close");
        name.to_owned()
    }

    /// One room, two cells from where the builder stands, from its far wall forward. Gives where that was.
    fn build(&mut self) -> Place {
        let middle = place(
            &self.desktop.until("the plot's marker", |frame| frame["planet"]["goal"]["at"].is_array())["planet"]
                ["goal"]["at"],
        );
        self.legs.go(&mut self.desktop, middle, 4.0);
        let planet = &self.desktop.frame()["planet"];
        let (origin, feet) = (place(&planet["site"]), place(&planet["feet"]));
        let cell = |axis: usize| origin[axis] + ((feet[axis] - origin[axis]) / 4.0).floor() * 4.0 + 2.0;
        let away = if feet[0] < middle[0] { 1.0 } else { -1.0 };
        let floor = [cell(0) + 8.0 * away, origin[1] + 0.3, cell(2)];
        let side = if feet[2] < floor[2] { 1.5 } else { -1.5 };
        self.desktop.tap("b");
        let pieces = [
            ("1", [0.0, -0.3, 0.0]),
            ("2", [1.5, 0.0, 0.0]),
            ("2", [0.0, 0.0, side]),
            ("2", [0.0, 0.0, -side]),
            ("4", [-1.5, 0.0, 0.0]),
            ("6", [-2.15, 1.5, 0.0]),
        ];
        for (built, (key, [ahead, up, across])) in (1..).zip(pieces) {
            self.desktop.tap(key);
            aim_at(&mut self.desktop, [floor[0] + ahead * away, floor[1] + up, floor[2] + across]);
            self.desktop.until("a preview that is allowed", |frame| {
                frame["planet"]["build"]["spot"].is_array() && frame["planet"]["build"]["refusal"].is_null()
            });
            self.desktop.click(1);
            self.desktop.until("the piece", |frame| list(&frame["planet"]["pieces"]).count() == built);
        }
        self.desktop.tap("b");
        feet
    }
}

#[test]
fn a_quest_a_kill_a_blueprint_a_house_and_the_belt_outlast_a_killed_server() {
    let (_turn, folder) = (desktop::turn(), tempfile::tempdir().unwrap());
    let (server, desktop) = start(folder.path());
    let mut ada = Settler { desktop, legs: Legs::default() };
    let new = ada.reach_quest("A new arrival");
    assert!(new["dossier"]["quests_done"] == 0 && list(&new["dossier"]["blueprints"]).count() == 0, "{new}");
    ada.interact("Talk to the Steward", &[]);
    assert_eq!(ada.reach_quest("Living off the land")["dossier"]["quests_done"], 1);
    ada.close("Goodbye");
    ada.interact("Gather timber", &[]);
    ada.reach_quest("First blood");
    ada.hunt();
    ada.reach_quest("Made by hand");
    let pistol = ada.craft("Pistol");

    ada.reach_quest("An honest price");
    ada.interact("Talk to the Trader", &["Let's trade", "Timber", "Buy"]);
    ada.reach_quest("A place of your own");
    ada.close("Close");
    ada.interact("Talk to the Land Registrar", &["A house plot on Tanglewood (forest): 100 credits"]);
    ada.reach_quest("Outward bound");
    ada.close("Goodbye");
    ada.interact("Travel", &["Tanglewood"]);
    ada.desktop.until("the colony", |frame| frame["planet"]["name"] == "Tanglewood");
    ada.reach_quest("Four walls and a roof");
    let yard = ada.build();
    let house = ada.reach_quest("Fit for the belt")["planet"]["pieces"].clone();
    let mut kinds = Vec::from_iter(list(&house).map(|piece| piece[0].as_str().unwrap()));
    kinds.sort_unstable();
    assert_eq!(kinds, ["Door", "Foundation", "Roof", "Wall", "Wall", "Wall"]);

    let plating = ada.craft("Ship plating");
    ada.desktop.tap("i");
    click(&mut ada.desktop, &[&plating, "Fit to the ship"]);
    ada.reach_quest("To the stars");
    ada.close("Close");
    ada.interact("Travel", &["The belt"]);
    let aloft = ada.desktop.until("the belt", |frame| {
        frame["planet"].is_null()
            && frame["dossier"]["quests_done"] == 11
            && list(&frame["gates"]).count() > 0
    });
    ada.desktop.tap("i");
    ada.desktop.until("the pack", |frame| !widget(frame, &pistol).is_null());

    // Both are killed, so all that the new window shows has come from the store.
    drop((server, ada));
    let (_server, mut desktop) = start(folder.path());
    let back = desktop.frame();
    for key in ["credits", "stock", "items", "blueprints", "quests_done", "titles"] {
        assert_eq!(back["dossier"][key], aloft["dossier"][key], "{key}");
    }
    assert_eq!(back["planet"]["name"], "Tanglewood");
    Legs::default().go(&mut desktop, yard, 8.0);
    let home = desktop.until("the house", |frame| frame["planet"]["pieces"] == house);
    assert!(
        home["planet"]["place"] == "Your plot" && distance(place(&home["planet"]["feet"]), yard) < 9.0,
        "{home}"
    );
}
