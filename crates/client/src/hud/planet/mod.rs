//! The instruments of someone on foot.

mod bar;
mod gauges;
pub(crate) mod minimap;
pub(crate) mod pictures;
mod tags;
pub(crate) mod toasts;
mod tracker;

use beltfire_game::view::Wreck;
use beltfire_world::Position;
use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use glam::{Quat, Vec3};

pub(crate) use self::gauges::whereabouts;
use super::pen::{DIM, ENERGY, FOE, NOTE, Pen, TEXT, TRACK};
use super::{banners, cross_hair, damage, feed, link, net_graph};
use crate::afoot::{Goal, Outing, Reach, Thing, bearing};
use crate::desk::Desk;
use crate::flight::Frame;
use crate::input::Action;
use crate::news::Loss;
use crate::situation::{LOW, Situation};

pub(super) fn instruments(pen: &Pen, now: &Situation<'_>, frame: &Frame<'_>) {
    let (desk, outing, taken) = (frame.desk, frame.outing, &mut Vec::new());
    let Some((land, dossier)) = outing.land.as_ref().zip(now.view.dossier.as_deref()) else { return };
    let goal = outing
        .goal
        .as_ref()
        .filter(|goal| !(outing.mason.is_on && matches!(goal, Goal::Key(Action::Build, _))));
    let tracked = outing.quest(dossier).map(|quest| tracker::draw(pen, quest, goal, desk));
    taken.extend(tracked);
    frame.pulse.trouble().into_iter().for_each(|trouble| link::warning(pen, trouble, taken));
    if desk.net_graph {
        net_graph::draw(pen, frame.pulse, taken);
    } else {
        feed::draw(pen, now, taken);
    }
    if let Some(wreck) = now.view.own.wreck {
        death(pen, &wreck, now);
        return toasts::draw(pen, &outing.toasts, taken);
    }
    taken.extend([gauges::draw(pen, now, dossier), minimap::draw(pen, now, outing, desk)]);
    taken.push(gauges::place(pen, now, land.planet()));
    taken.push(match outing.mason.is_on {
        true => bar::pieces(pen, &outing.mason, dossier, desk),
        false => bar::weapons(pen, dossier, desk),
    });
    goal.into_iter().filter(|_| !outing.mason.is_on).for_each(|goal| tracker::marker(pen, now, goal, taken));
    tags::draw(pen, now, land, taken);
    let advised = pos2(pen.page.center().x, pen.page.bottom() - 170.0);
    taken.extend(outing.advice.iter().map(|advice| banners::advice(pen, advised, advice)));
    taken.extend(banners::notice(pen, advised - Vec2::Y * 40.0, now));
    toasts::draw(pen, &outing.toasts, taken);
    // Seen from above, so that what is ahead is at the top and what is behind at the bottom.
    let (mut overhead, heading) = (*now, bearing(now.eye.camera.orientation * Vec3::NEG_Z));
    overhead.eye.camera.orientation =
        Quat::from_rotation_y(-heading) * Quat::from_rotation_x(-90f32.to_radians());
    damage::draw(pen, &overhead);
    sight(pen, now);
    prompt(pen, now, outing, desk);
}

fn sight(pen: &Pen, now: &Situation<'_>) {
    let (own, centre) = (&now.view.own, pen.page.center());
    cross_hair::marks(pen, &Situation { target: None, ..*now });
    if now.target.is_some_and(|target| target.lead.length() <= own.gun.range + 1.0) {
        pen.ring(centre, 17.0, (1.6, FOE));
    }
    let share = own.energy / own.full_energy;
    if share < 0.95 {
        cross_hair::gauge(
            pen,
            centre,
            1.0,
            share,
            if share < LOW { FOE } else { ENERGY.gamma_multiply(0.8) },
        );
    }
}

/// Names what the interact key would do, and rings the thing.
fn prompt(pen: &Pen, now: &Situation<'_>, outing: &Outing, desk: &Desk) {
    let is_wanted = |reach: &&Reach| reach.at.is_some() || !outing.mason.is_on;
    let Some(reach) = outing.reach.as_ref().filter(is_wanted) else { return };
    let spot = reach.at.map(|at| now.eye.spot(Position::at(at)));
    if let Some(spot) = spot.filter(|spot| spot.on_screen && reach.thing != Thing::Idle) {
        let at = pen.place(spot.at);
        pen.disc(at, 4.0, TEXT, (1.5, Color32::from_black_alpha(160)));
        if let Some(effort) = outing.effort() {
            pen.ring(at, 13.0, (4.0, TRACK));
            pen.arc(at, 13.0, 0.0..effort, (4.0, NOTE));
        }
    }
    let key = match reach.thing {
        Thing::Idle => String::new(),
        Thing::Prop(_) => format!("Hold [{}]  ", desk.label(Action::Interact)),
        _ => format!("[{}] ", desk.label(Action::Interact)),
    };
    // A name is a person's own text, so it is kept apart from the line whose brackets are keys.
    let (words, size) = (pen.shortened(&reach.words, 16.0, 320.0), 16.0);
    let widths = [pen.keyed_width(&key, size), pen.words_width(&words, size)];
    let centre = match reach.at {
        Some(_) => pen.page.center() + vec2(70.0 + (widths[0] + widths[1]) / 2.0, 44.0),
        None => pos2(pen.page.center().x, pen.page.bottom() - 130.0),
    };
    let room = Rect::from_center_size(centre, vec2(widths[0] + widths[1], 30.0));
    pen.ribbon(room);
    pen.keyed(room.left_center(), &key, size, TEXT);
    pen.words(
        room.right_center(),
        Align2::RIGHT_CENTER,
        &words,
        size,
        if key.is_empty() { DIM } else { TEXT },
    );
}

fn death(pen: &Pen, wreck: &Wreck, now: &Situation<'_>) {
    let (cause, who) = match now.news.death.as_ref().filter(|_| now.news.is_death_fresh) {
        Some(Loss { killer: Some(killer), .. }) => ("Killed by", pen.shortened(&killer.name, 26.0, 260.0)),
        _ => ("", "You have fallen".into()),
    };
    let at = pen.page.center_bottom() - Vec2::Y * 130.0;
    pen.rect_filled(pen.page, 0.0, FOE.gamma_multiply(0.08));
    pen.ribbon(Rect::from_center_size(at, vec2(340.0, 90.0)));
    pen.label(at - Vec2::Y * 28.0, Align2::CENTER_CENTER, cause, 12.0, FOE);
    pen.words(at - Vec2::Y * 4.0, Align2::CENTER_CENTER, &who, 26.0, TEXT);
    let wait = format!("You keep your items, and stand again in {:.0}", wreck.seconds_left.ceil().max(1.0));
    pen.text(at + Vec2::Y * 26.0, Align2::CENTER_CENTER, &wait, 13.0, DIM);
}
