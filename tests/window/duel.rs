//! A person and a duel server, on the loopback.

use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use beltfire_assembly::Game;
use beltfire_bots::Bot;
use beltfire_game::cavern::Challenge;
use beltfire_game::{Name, Request, Skill, View};
use beltfire_host::{Boarding, Found, KnownMatches, Online, PilotFolder};
use serde_json::Value;

use crate::desktop::{self, Desktop};
use crate::game::BELTFIRE;
use crate::menu::{click, shows, widget};
use crate::number;
use crate::server::Server;

/// One hit wins, on the smallest map.
const DUELS: &str =
    "serve --mode cavern --set seed=1 --set cavern.kills=1 --set cavern.size=9 --set cavern.damage=30";

fn serve(address: &str, data: &Path) -> Server {
    Server::start(
        Command::new(BELTFIRE).args(DUELS.split(' ')).args(["--listen", address, "--data"]).arg(data),
    )
}

/// A bot that passes for a person, since one that says what it is gets no rated duel.
struct Rival {
    online: Online,
    command: Arc<Mutex<beltfire_game::Command>>,
    bot: Option<Bot>,
    view: View,
}

impl Rival {
    fn join(address: &str, folder: &Path) -> Self {
        let pilot = PilotFolder::open(folder, Name::new("Rival").ok()).unwrap();
        let server = Found::again(&address.parse().unwrap(), &KnownMatches::default()).unwrap();
        let (mut online, command) =
            (Online::join(&pilot, &server, Boarding::default()).unwrap(), Arc::default());
        let held: Arc<Mutex<_>> = Arc::clone(&command);
        online.steer_with(Box::new(move |_, _| *held.lock().unwrap()));
        Self { online, command, bot: None, view: View::default() }
    }

    /// Queues, and hunts until there is a verdict.
    fn fight(&mut self) {
        for _ in 0..1_200 {
            std::thread::sleep(Duration::from_millis(50));
            self.online.advance(Duration::from_millis(50));
            let Some(arena) = self.online.view(&mut self.view) else { continue };
            match &self.view.bout {
                None => self.online.request(Request::Enter(Challenge::Rated)),
                Some(bout) if bout.verdict.is_some() => return,
                Some(_) => {
                    let bot =
                        self.bot.get_or_insert_with(|| Bot::new(Skill::Hard, 1, &arena.rules, &arena.world));
                    *self.command.lock().unwrap() = bot.think(&self.view).command;
                }
            }
        }
        panic!("no verdict within a minute: {:?}", self.view.bout);
    }
}

fn rating(frame: &Value) -> &Value {
    &frame["cavern"]["hall"]["rating"]
}

#[test]
fn from_the_menu_through_the_queue_to_a_rating_that_outlasts_a_restart() {
    let (_turn, folder) = (desktop::turn(), tempfile::tempdir().unwrap());
    let server = serve("127.0.0.1:0", &folder.path().join("server"));
    let (address, mut desktop) = (server.address.clone(), Desktop::start(&mut Command::new(BELTFIRE)));
    click(&mut desktop, &["Join", "Address"]);
    desktop.write(&address);
    shows(&mut desktop, "Address", &address);
    click(&mut desktop, &["Join", "Find a rated duel", "Fly while you wait"]);
    let waiting = desktop
        .until("flight", |frame| frame["mode"] == "flying" && frame["cavern"]["hall"]["searching"] == true);
    assert_eq!(rating(&waiting), 1500);

    // A count of the mouse is 2 milliradians, and goes on counting past the window's edge.
    desktop.frame();
    desktop.slide([0, -500]);
    let climb = |frame: &Value| number(&frame["cavern"]["gaze"][1]).asin();
    let turned = desktop.until("the view to turn", |frame| climb(frame) > 0.5);
    assert!((climb(&desktop.frame()) - 1.0).abs() < 0.05, "{turned}");

    let mut rival = Rival::join(&address, &folder.path().join("rival"));
    rival.fight();
    let result = desktop.until("the result", |frame| {
        !widget(frame, "Rematch").is_null() && frame["cavern"]["hall"]["change"].is_number()
    });
    let (bout, hall) = (&result["cavern"]["bout"], &result["cavern"]["hall"]);
    assert!(bout["stakes"] == "rated" && bout["winner"] == "Rival" && result["deaths"] == 1, "{result}");
    assert!(
        number(&hall["change"]) < 0.0 && number(rating(&result)) == 1500.0 + number(&hall["change"]),
        "{hall}"
    );
    click(&mut desktop, &["Back to the lobby"]);
    desktop.until("the ladder", |frame| !widget(frame, "Place 2").is_null());

    drop(rival);
    server.stop();
    desktop.until("word of it", |frame| frame["link"] == "closed");
    let _server = serve(&address, &folder.path().join("server"));
    let line = format!("{}; {}", result["name"].as_str().unwrap(), rating(&result));
    desktop.tap("Escape");
    click(&mut desktop, &["Leave the server", "Servers", &address]);
    desktop.until("the same rating", |frame| {
        rating(frame) == rating(&result) && widget(frame, "Place 2")["value"] == *line
    });
}
