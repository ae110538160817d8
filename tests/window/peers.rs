//! A match with no server, between two machines.

use std::io::{self, Write};

use crate::desktop::{self, Desktop, Input};
use crate::game::BELTFIRE;
use crate::lan::Machine;
use crate::menu::{click, shows, widget};
use crate::number;

#[test]
fn a_match_that_is_hosted_from_the_menu_goes_on_and_can_be_joined_after_its_founder_quits() {
    let Some(machine) = Machine::first() else {
        _ = writeln!(io::stderr(), "SKIPPED: peer-to-peer play, as network namespaces cannot be made here");
        return;
    };
    let (_turn, neighbour) = (desktop::turn(), machine.neighbour(1, 0));
    let mut founder = Desktop::start(machine.command(BELTFIRE).args(["--page", "host"]));
    click(&mut founder, &["Bots"]);
    founder.tap(&["Left"; 99].join(" "));
    founder.tap("Right Right");
    shows(&mut founder, "Bots", "2");
    // The middle of the row is by the arrow that steps back.
    for net in ["Von", "Simmud", "Relay", "Psense"] {
        click(&mut founder, &["Network"]);
        shows(&mut founder, "Network", net);
    }
    click(&mut founder, &["Start match"]);
    let paused = founder.until("the invite", |frame| !widget(frame, "Copy invite").is_null());
    let invite = widget(&paused, "Copy invite")["value"].as_str().unwrap();

    // The founder's bots are on its machine, and must be reached from this other one too.
    let mut guest = Desktop::start(neighbour.command(BELTFIRE).args(["join", invite, "--net-graph"]));
    guest.until("links to all three", |frame| {
        frame["net"]["network"] == "psense" && frame["net"]["links"] == 3
    });
    click(&mut founder, &["Quit"]);
    assert!(founder.exit_status().success());
    guest.until("solitude", |frame| frame["net"]["links"] == 0);
    guest.hold(&[Input::Key("w")]);
    guest.until("thrust", |frame| frame["link"] == "seated" && number(&frame["speed"]) > 60.0);
    guest.hold(&[]);

    let mut newcomer = Desktop::start(machine.command(BELTFIRE).args(["join", "10.0.1.2"]));
    let joined = newcomer.until("a ship", |frame| frame["flying"] == true && frame["net"]["links"] == 1);
    assert!(number(&joined["time_s"]) > number(&paused["time_s"]) + 1.0, "the match began again");
}
