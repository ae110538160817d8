//! The controls of the spectator's camera, which are those of a ship.

use egui::{Align2, vec2};
use glam::Vec3;

use crate::desk::{Desk, Mode};
use crate::director::{Shot, Take};
use crate::flight::Flight;
use crate::hud::pen::{DIM, TEXT};
use crate::input::{Action, Input};
use crate::menu::Standing;
use crate::ui::Ui;

/// The fastest turn, in radians a second.
const TURN: f32 = 1.8;

pub(super) fn direct(flight: &mut Flight, desk: &Desk, seconds: f32, aspect: f32) {
    let mut input = Input::default();
    if desk.mode == Mode::Spectating {
        desk.work(&mut input);
    }
    let travel = Vec3::new(
        input.axis(Action::StrafeLeft, Action::StrafeRight),
        input.axis(Action::RollLeft, Action::RollRight),
        input.axis(Action::Reverse, Action::Thrust),
    );
    if desk.pressed(Action::Fire) {
        flight.follow_next();
    } else if desk.pressed(Action::Map) {
        flight.director.shot = Shot::Cinematic;
    } else if travel != Vec3::ZERO {
        flight.director.shot = Shot::Free;
    }
    let turn = input.turn(aspect) * TURN * seconds * f32::from(flight.director.shot != Shot::Cinematic);
    flight.film(Take {
        seconds,
        aspect,
        lens: desk.preferences.lens(),
        travel,
        turn,
        fast: input.is_on(Action::Boost),
    });
}

/// Says what is shown, and what the buttons do.
pub(super) fn caption(ui: &Ui<'_>, flight: &Flight, desk: &Desk, standing: &Standing) {
    let plate =
        Align2::CENTER_BOTTOM.anchor_size(ui.page.center_bottom() - vec2(0.0, 36.0), vec2(460.0, 54.0));
    ui.ribbon(plate.shrink2(vec2(60.0, 0.0)));
    let subject = flight.subject_name().map(|name| ui.shortened(&name, 20.0, 300.0));
    let title = subject.map_or("Free camera".into(), |name| format!("Watching {name}"));
    let is_seated = standing.is_spectating.is_some();
    ui.words(
        plate.center() - vec2(0.0, 9.0 * f32::from(is_seated)),
        Align2::CENTER_CENTER,
        &title,
        20.0,
        TEXT,
    );
    if is_seated {
        let warning = "Your ship waits where you left it, and can be shot";
        ui.text(plate.center() + vec2(0.0, 14.0), Align2::CENTER_CENTER, warning, 13.0, DIM);
    }
    let keys = [
        (Action::Fire, "next ship", true),
        (Action::Thrust, "fly free", true),
        (Action::Map, "auto", true),
        (Action::FastForward, "hold for faster", standing.server.is_none()),
        (Action::Spectate, "your ship", is_seated),
    ];
    let keys = keys
        .into_iter()
        .filter(|key| key.2)
        .map(|(action, does, _)| format!("[{}] {does}", desk.label(action)));
    ui.footer(&keys.collect::<Vec<_>>().join("    "));
}
