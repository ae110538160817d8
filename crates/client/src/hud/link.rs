//! How the pilot stands with the server: a warning in the corner, and a banner while there is no seat.

use beltfire_assembly::Link;
use egui::{Align2, Rect, pos2, vec2};

use super::pen::{DIM, FOE, MARGIN, NOTE, Pen, TEXT, TRACK};
use crate::flight::Frame;
use crate::pulse::Trouble;

/// Signal bars, fewer as the link gets worse, and a word on why.
pub(super) fn warning(pen: &Pen, trouble: Trouble, taken: &mut Vec<Rect>) {
    let (text, bars, colour) = match trouble {
        Trouble::Silence(time) => (format!("NO SIGNAL {} s", time.as_secs()), 0, FOE),
        Trouble::Alone => ("NO OTHER PEERS".to_owned(), 0, NOTE),
        Trouble::Loss(share) => (format!("LOSS {:.0}%", share * 100.0), 2, NOTE),
        Trouble::LagMs(lag) => (format!("LAG {:.0} ms", (lag / 10.0).round() * 10.0), 2, NOTE),
    };
    let size = vec2(pen.text_width(&text, 13.0) + 52.0, 28.0);
    let frame = super::claim(Rect::from_min_size(pen.page.left_top() + vec2(MARGIN, MARGIN), size), taken);
    pen.panel(frame, (1.5, colour));
    for bar in 0..4u8 {
        let foot = frame.left_bottom() + vec2(11.0 + 6.0 * f32::from(bar), -7.0);
        let rect = Align2::LEFT_BOTTOM.anchor_size(foot, vec2(4.0, 5.0 + 3.0 * f32::from(bar)));
        pen.rect_filled(rect, 0.0, if bar < bars { colour } else { DIM.gamma_multiply(0.35) });
    }
    pen.text(frame.right_center() - vec2(11.0, 0.0), Align2::RIGHT_CENTER, &text, 13.0, colour);
}

/// Says what is being waited for, if anything is.
pub(super) fn banner(pen: &Pen, frame: &Frame<'_>) {
    let (title, colour, detail) = match (frame.link, frame.server) {
        (Link::Connecting, None) => ("JOINING THE MATCH", TEXT, ""),
        (Link::Connecting, Some(server)) => ("CONNECTING", TEXT, server),
        (Link::Reconnecting, _) if frame.pulse.peers.is_some() => {
            ("THE HOST IS GONE", FOE, "Trying to reach it")
        }
        (Link::Reconnecting, _) => ("CONNECTION LOST", FOE, "Reconnecting"),
        (Link::Closed, _) => ("THE SERVER HAS SHUT DOWN", NOTE, "You will rejoin if it comes back"),
        _ => return,
    };
    let centre = pos2(pen.page.center().x, if frame.now.is_some() { 210.0 } else { pen.page.center().y });
    let width = pen.words_width(detail, 16.0).max(340.0) + 60.0;
    pen.panel(Rect::from_center_size(centre, vec2(width, 128.0)), (1.5, colour));
    pen.text(centre - vec2(0.0, 36.0), Align2::CENTER_CENTER, title, 24.0, colour);
    pen.words(centre - vec2(0.0, 6.0), Align2::CENTER_CENTER, detail, 16.0, TEXT);
    let (track, along) = (
        Rect::from_center_size(centre + vec2(0.0, 18.0), vec2(220.0, 4.0)),
        frame.age.as_secs_f32() / 1.6 % 1.0,
    );
    pen.rect_filled(track, 0.0, TRACK);
    let runner = Rect::from_center_size(track.lerp_inside(vec2(along * 1.3 - 0.15, 0.5)), vec2(66.0, 4.0));
    pen.rect_filled(runner.intersect(track), 0.0, colour);
    pen.text(centre + vec2(0.0, 42.0), Align2::CENTER_CENTER, "Esc for the menu", 13.0, DIM);
}
