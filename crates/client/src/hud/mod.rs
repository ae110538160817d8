//! The head-up display. It is laid out in points, on a page that is scaled to fill the screen.

mod banners;
mod chat;
mod cross_hair;
mod damage;
mod feed;
mod link;
mod net_graph;
pub(crate) mod pen;
mod points;
mod radar;
mod score;
mod ships;
mod status;

use beltfire_assembly::Link;
use egui::{Painter, Vec2};

pub(crate) use self::chat::typing_area;
use self::pen::Pen;
use crate::desk::Mode;
use crate::flight::Frame;

/// The least page, in points, that everything fits on.
const PAGE: Vec2 = Vec2::new(960.0, 720.0);

/// Pixels to a point, so that the HUD takes the same share of any screen.
pub(crate) fn scale(pixels: Vec2) -> f32 {
    (pixels / PAGE).min_elem().max(0.1)
}

pub(crate) fn draw(painter: Painter, frame: &Frame<'_>) {
    let (pen, mode) = (&Pen::new(painter), frame.desk.mode);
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
    if !link::banner(pen, frame)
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
}
