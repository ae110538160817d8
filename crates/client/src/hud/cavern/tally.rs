//! The clock, the kills of the pilot and its best rival, and the countdown. In a lobby, how the search stands.

use beltfire_game::cavern::{Bout, Entrant, Hall, Tuning};
use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use crate::desk::Desk;
use crate::hud::pen::{DIM, FOE, NOTE, PANEL, Pen, TEXT, arrival, team_colour, time_text};
use crate::hud::score::{self, CLOCK, HEIGHT, TOP};
use crate::input::Action;
use crate::ready_room::terms;
use crate::situation::Situation;

const CELL: f32 = 168.0;
/// With more kills to win than this, they are a bar.
const PIPS: u8 = 20;
/// Seconds for which the word to start shows.
const START: f32 = 0.8;

pub(super) fn area(page: Rect) -> Rect {
    Align2::CENTER_TOP
        .anchor_size(page.center_top() + Vec2::Y * TOP, vec2(CLOCK + 2.0 * CELL + 16.0, HEIGHT + 36.0))
}

pub(super) fn draw(pen: &Pen, now: &Situation<'_>, desk: &Desk) {
    let centre = pos2(pen.page.center().x, TOP + HEIGHT / 2.0);
    match (now.view.bout.as_deref().zip(now.rules.cavern), now.view.hall.as_deref()) {
        (Some((bout, tuning)), _) => {
            standing(pen, centre, bout, &tuning, now);
            countdown(pen, bout, &tuning, now);
        }
        (None, Some(hall)) => warm_up(pen, centre, hall, now, desk),
        (None, None) => {}
    }
}

fn standing(pen: &Pen, centre: Pos2, bout: &Bout, tuning: &Tuning, now: &Situation<'_>) {
    let time = bout.verdict.map_or(now.view.now, |verdict| verdict.at.into()).max(bout.starts.into());
    let ends = bout.ends(tuning);
    let seconds = ends.map_or(time.seconds_since(bout.starts), |ends| (-time.seconds_since(ends)).ceil());
    score::clock(pen, centre, seconds as u32, ends.is_some());
    let is_own = |entrant: &Entrant| entrant.player == now.view.own.player;
    for (side, wanted) in [(-1.0, true), (1.0, false)] {
        let frame =
            Rect::from_center_size(centre + Vec2::X * side * (CLOCK + CELL) / 2.0, vec2(CELL - 3.0, HEIGHT));
        let entrant = bout.entrants.iter().find(|entrant| is_own(entrant) == wanted);
        entrant.into_iter().for_each(|entrant| cell(pen, frame, side, entrant, tuning.kills, now));
    }
    if let Some(place) = bout.entrants.iter().position(is_own).filter(|_| bout.entrants.len() > 2) {
        let words = format!("Place {} of {}", place + 1, bout.entrants.len());
        pen.ribbon(Rect::from_center_size(
            centre + Vec2::Y * 42.0,
            vec2(pen.label_width(&words, 11.0), 20.0),
        ));
        pen.label(
            centre + Vec2::Y * 42.0,
            Align2::CENTER_CENTER,
            &words,
            11.0,
            if place == 0 { NOTE } else { TEXT },
        );
    }
}

/// A name and its kills, over a pip for each kill that it takes to win. They fill outward from the clock.
fn cell(pen: &Pen, frame: Rect, side: f32, entrant: &Entrant, goal: u8, now: &Situation<'_>) {
    let (colour, lean) = (team_colour(now.rules.team_of(entrant.player)), 0.375 * side);
    pen.slab(frame, lean, PANEL);
    let (inner, outer) = match side < 0.0 {
        true => (Align2::RIGHT_CENTER, Align2::LEFT_CENTER),
        false => (Align2::LEFT_CENTER, Align2::RIGHT_CENTER),
    };
    let (room, is_about_to_win) =
        (frame.shrink2(vec2(14.0, 0.0)), entrant.kills + 1 >= goal.into() && entrant.kills > 0);
    let kills = pen.heading(
        inner.pos_in_rect(&room),
        inner,
        &entrant.kills.to_string(),
        21.0,
        if is_about_to_win { NOTE } else { TEXT },
    );
    let name = pen.shortened(&now.name(entrant.player), 13.0, room.width() - kills.width() - 10.0);
    pen.words(
        outer.pos_in_rect(&room),
        outer,
        &name,
        13.0,
        if entrant.is_away { DIM } else { colour.lerp_to_gamma(TEXT, 0.3) },
    );

    let pips = if goal <= PIPS { goal } else { 1 };
    let (pitch, lit) =
        (frame.width() / f32::from(pips), entrant.kills as f32 / f32::from(goal) * f32::from(pips));
    let start = inner.pos_in_rect(&frame).x - side * 8.5;
    for pip in (0..pips).map(f32::from) {
        let from = start + side * pitch * pip;
        let part = |share: f32| {
            Rect::from_two_pos(
                pos2(from, frame.bottom() + 3.0),
                pos2(from + side * (pitch - 3.0) * share, frame.bottom() + 10.0),
            )
        };
        pen.slab(part(1.0), lean, PANEL);
        pen.slab(part(1.0), lean, colour.gamma_multiply(0.22));
        pen.slab(part((lit - pip).clamp(0.0, 1.0)), lean, colour);
    }
}

fn countdown(pen: &Pen, bout: &Bout, tuning: &Tuning, now: &Situation<'_>) {
    let (left, at) = (-now.view.now.seconds_since(bout.starts), pen.page.center() - Vec2::Y * 84.0);
    if left > 0.0 {
        let age = left.ceil() - left;
        let number = pen.faded(1.0 - 0.6 * age);
        number.heading(
            at - Vec2::Y * 14.0 * arrival(age),
            Align2::CENTER_CENTER,
            &format!("{:.0}", left.ceil()),
            76.0,
            TEXT,
        );
        let (below, terms) = (pen.page.center() + Vec2::Y * 76.0, terms(now.view, tuning));
        pen.ribbon(Rect::from_center_size(below, vec2(pen.label_width(&terms, 15.0), 34.0)));
        pen.label(below, Align2::CENTER_CENTER, &terms, 15.0, NOTE);
    } else if left > -START {
        pen.faded(2.0 * (1.0 + left / START)).label(at, Align2::CENTER_CENTER, "Fight", 60.0, FOE);
    }
}

fn warm_up(pen: &Pen, centre: Pos2, hall: &Hall, now: &Situation<'_>, desk: &Desk) {
    let doing = hall.search.map_or("Warming up alone".into(), |search| {
        let offer = if search.offer.is_some() { ". A bot is on offer" } else { "" };
        format!("Finding a duel: {}{offer}", time_text(now.view.now.seconds_since(search.since) as u32))
    });
    let line = format!("{doing}     [{}] Lobby", desk.label(Action::Scoreboard));
    let room = Rect::from_center_size(centre + Vec2::Y * 8.0, vec2(pen.keyed_width(&line, 16.0), HEIGHT));
    pen.ribbon(room);
    pen.keyed(room.left_center(), &line, 16.0, if hall.search.is_some() { NOTE } else { TEXT });
}
