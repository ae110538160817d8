//! The head-up display. It is laid out in points, on a page that is scaled to fill the screen.

mod banners;
mod chat;
mod cross_hair;
mod damage;
mod feed;
mod link;
mod net_graph;
mod pause;
mod pen;
mod points;
mod radar;
mod score;
mod ships;
mod status;

use beltfire_assembly::Link;
use beltfire_game::Team;
use egui::{Painter, Pos2, Rect, Vec2};

use self::pen::Pen;
use crate::desk::Mode;
use crate::flight::Frame;

/// The least page, in points, that everything fits on.
const PAGE: Vec2 = Vec2::new(960.0, 720.0);

/// Pixels to a point, so that the HUD takes the same share of any screen.
pub(crate) fn scale(pixels: Vec2) -> f32 {
    (pixels / PAGE).min_elem().max(0.1)
}

fn page(pixels: glam::Vec2) -> (Rect, f32) {
    let pixels = Vec2::new(pixels.x, pixels.y);
    (Rect::from_min_size(Pos2::ZERO, pixels / scale(pixels)), scale(pixels))
}

/// The team whose button, on an online match's pause panel, is at a screen position.
pub(crate) fn team_at(pointer: glam::Vec2, pixels: glam::Vec2, teams: u8) -> Option<Team> {
    let (page, _) = page(pixels);
    let mut buttons = pause::buttons(page, teams);
    buttons.find(|(_, button)| button.contains(pen::place(page, pointer))).map(|(team, _)| team)
}

/// Where chat is written, in pixels.
pub(crate) fn typing_area(pixels: glam::Vec2) -> Rect {
    let (page, scale) = page(pixels);
    chat::typing_area(page) * scale
}

pub(crate) fn draw(painter: Painter, frame: &Frame<'_>) {
    let (pen, mode) = (&Pen::new(painter), frame.desk.mode);
    if let Link::Over(reason) = frame.link {
        return link::over(pen, reason);
    }
    if let Some(now) = &frame.now {
        if now.is_flying() {
            points::draw(pen, now);
            ships::draw(pen, now);
            damage::draw(pen, now);
            radar::draw(pen, now);
            status::draw(pen, now);
        }
        score::draw(pen, now);
        feed::draw(pen, now);
        frame.pulse.trouble().into_iter().for_each(|trouble| link::warning(pen, trouble));
        if frame.desk.net_graph {
            net_graph::draw(pen, frame.pulse);
        }
    }
    chat::draw(pen, frame.log, (mode == Mode::Typing).then_some(&frame.desk.draft));
    let is_playing = mode == Mode::Flying && *frame.link == Link::Seated;
    if is_playing && frame.server.is_some() && frame.log.lines().next().is_none() {
        chat::hint(pen, frame.age);
    }
    if mode == Mode::Paused {
        pause::draw(pen, frame);
    } else if !link::banner(pen, frame)
        && let Some(now) = &frame.now
    {
        banners::draw(pen, now, frame.prompt.filter(|_| mode == Mode::Flying));
        cross_hair::draw(pen, now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_grows_with_the_screen_and_always_fits() {
        assert_eq!(scale(Vec2::new(1280.0, 720.0)), 1.0);
        assert_eq!(scale(Vec2::new(3840.0, 2160.0)), 3.0);
        assert_eq!(scale(Vec2::new(480.0, 1000.0)), 0.5);
    }

    #[test]
    fn a_click_finds_the_same_team_at_any_size() {
        for pixels in [glam::Vec2::new(1280.0, 720.0), glam::Vec2::new(3840.0, 2160.0)] {
            let at = |x, y| team_at(glam::Vec2::new(x, y), pixels, 2).map(Team::index);
            assert_eq!(
                [at(-0.09, 0.32), at(0.09, 0.32), at(0.3, 0.32), at(0.09, 0.0)],
                [Some(0), Some(1), None, None]
            );
        }
    }
}
