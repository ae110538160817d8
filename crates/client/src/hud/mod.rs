//! The head-up display. It is laid out in points, on a page that is scaled to fill the screen.
//!
//! What has a fixed place is drawn first and notes the room that it takes. Lists move down out of its way, and the
//! words on ships and places go only where there is room left.

mod banners;
mod cavern;
mod chat;
mod cross_hair;
mod damage;
pub(crate) mod emblems;
mod feed;
mod gates;
pub(crate) mod icons;
mod lettering;
mod link;
mod net_graph;
mod party;
pub(crate) mod pen;
pub(crate) mod planet;
mod points;
mod purse;
mod radar;
mod score;
mod ships;
mod status;
#[cfg(test)]
mod tests;

use beltfire_assembly::Link;
use egui::{Painter, Rect, Vec2};

pub(crate) use self::banners::{verdict, wording};
pub(crate) use self::chat::{history, typing_area};
use self::pen::Pen;
pub(crate) use self::score::LISTED_POINTS;
use crate::afoot::Outing;
use crate::coach::{Lesson, Prompt};
use crate::desk::{Desk, Mode};
use crate::flight::Frame;
use crate::input::{Action, Realm};
use crate::pulse::Pulse;
use crate::situation::Situation;

/// The page, in points, at the usual UI scale: this, or wider or higher to suit the screen.
const PAGE: Vec2 = Vec2::new(960.0, 720.0);

/// Pixels to a point, so that the HUD takes the same share of any screen.
pub(crate) fn scale(pixels: Vec2) -> f32 {
    (pixels / PAGE).min_elem().max(0.1)
}

pub(crate) fn draw(painter: Painter, frame: &Frame<'_>) {
    let (pen, desk) = (&Pen::new(painter), frame.desk);
    if let Some(now) = &frame.now {
        // A ship starts beside a station, and a newcomer must hear how to fly before how to land.
        let at_gate =
            gates::prompt(frame.outing, desk).filter(|_| frame.prompt != Some(Prompt::Of(Lesson::Thrust)));
        let prompt =
            at_gate.or(frame.prompt.map(|prompt| prompt.text(desk))).filter(|_| *frame.link == Link::Seated);
        match now.cavern {
            Some(_) => cavern::instruments(pen, now, (desk, frame.pulse), frame.tints(), prompt.as_deref()),
            None if now.rules.planets.is_some() => planet::instruments(pen, now, frame),
            None => instruments(pen, now, (desk, frame.pulse), frame.outing, prompt.as_deref()),
        }
    }
    chat::draw(
        pen,
        frame.log,
        (desk.mode == Mode::Typing).then_some(&desk.draft),
        desk.realm() == Realm::Belt,
    );
    let is_playing = desk.mode == Mode::Flying && *frame.link == Link::Seated;
    if is_playing && frame.server.is_some() && frame.log.lines().next().is_none() {
        chat::hint(pen, frame.age, desk);
    }
    link::banner(pen, frame);
}

fn instruments(
    pen: &Pen,
    now: &Situation<'_>,
    (desk, pulse): (&Desk, &Pulse),
    outing: &Outing,
    prompt: Option<&str>,
) {
    let (is_watching, taken) =
        (desk.mode == Mode::Spectating, &mut vec![score::area(pen.page, now.rules.teams)]);
    let is_flying = now.is_flying() && !is_watching;
    score::draw(pen, now);
    tidings(pen, now, (desk, pulse), prompt, taken);
    if is_flying {
        party::draw(pen, now, taken);
        status::draw(pen, now);
        radar::draw(pen, now);
        taken.extend([status::area(pen.page), purse::draw(pen, now, desk)]);
        damage::draw(pen, now);
        planet::toasts::draw(pen, &outing.toasts, taken);
    }
    if is_flying && desk.mode != Mode::Panel {
        taken.extend(ships::target_area(pen, now));
        points::draw(pen, now, taken);
        gates::draw(pen, now, outing, taken);
        ships::draw(pen, now, taken);
        cross_hair::draw(pen, now);
    } else if is_watching {
        ships::draw(pen, now, taken);
    }
}

/// The words at the top, which every kind of match has.
fn tidings(
    pen: &Pen,
    now: &Situation<'_>,
    (desk, pulse): (&Desk, &Pulse),
    prompt: Option<&str>,
    taken: &mut Vec<Rect>,
) {
    if desk.mode != Mode::Spectating && !desk.held(Action::Scoreboard) {
        banners::draw(pen, now, prompt, taken);
    }
    pulse.trouble().into_iter().for_each(|trouble| link::warning(pen, trouble, taken));
    if desk.net_graph {
        net_graph::draw(pen, pulse, taken);
    } else {
        feed::draw(pen, now, taken);
    }
}

/// Takes the first room from `wanted` downward that is free.
fn claim(mut wanted: Rect, taken: &mut Vec<Rect>) -> Rect {
    while let Some(other) = taken.iter().find(|other| other.intersects(wanted)) {
        wanted = wanted.translate(Vec2::Y * (other.bottom() + 2.0 - wanted.top()));
    }
    taken.push(wanted);
    wanted
}
