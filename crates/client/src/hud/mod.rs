//! The head-up display. It is laid out in points, on a page that is scaled to fill the screen.

mod banners;
mod cross_hair;
mod damage;
mod pause;
mod pen;
mod points;
mod radar;
mod score;
mod ships;
mod status;

use egui::{Align2, Painter, Vec2};

use self::pen::{Pen, TEXT};
use crate::flight::Frame;

/// The least page, in points, that everything fits on.
const PAGE: Vec2 = Vec2::new(960.0, 720.0);

/// Pixels to a point, so that the HUD takes the same share of any screen.
pub(crate) fn scale(pixels: Vec2) -> f32 {
    (pixels / PAGE).min_elem().max(0.1)
}

pub(crate) fn draw(painter: Painter, frame: Option<&Frame<'_>>, paused: bool) {
    let pen = &Pen::new(painter);
    if let Some(Frame { now, prompt, .. }) = frame {
        if now.is_flying() {
            points::draw(pen, now);
            ships::draw(pen, now);
            damage::draw(pen, now);
            radar::draw(pen, now);
            status::draw(pen, now);
        }
        score::draw(pen, now);
        if !paused {
            banners::draw(pen, now, *prompt);
            cross_hair::draw(pen, now);
        }
    } else if !paused {
        pen.text(pen.page.center(), Align2::CENTER_CENTER, "JOINING THE MATCH", 22.0, TEXT);
    }
    if paused {
        pause::draw(pen);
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
