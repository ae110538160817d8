//! Who has lately shot whom down, of the ships in sight.

use egui::{Align2, Stroke, vec2};

use super::pen::{DIM, MARGIN, PANEL, Pen, TEXT, team_colour};
use crate::news::Who;
use crate::situation::Situation;

const SECONDS: f32 = 7.0;
const TOP: f32 = 120.0;
const SIZE: f32 = 13.0;

pub(super) fn draw(pen: &Pen, now: &Situation<'_>) {
    let mut corner = pen.page.left_top() + vec2(MARGIN, TOP);
    for loss in &now.news.losses {
        let Some(left) = now.fading(loss.at, SECONDS) else { continue };
        let strength = (left * 6.0).min(1.0);
        let name = |who: &Who| (pen.shortened(&who.name, SIZE, 160.0), team_colour(who.team));
        let parts = match &loss.killer {
            Some(killer) => vec![name(killer), (" shot down ".into(), DIM), name(&loss.victim)],
            None => vec![name(&loss.victim), (" crashed".into(), DIM)],
        };
        let width: f32 = parts.iter().map(|(part, _)| pen.words_width(part, SIZE)).sum();
        let frame = Align2::LEFT_TOP.anchor_size(corner, vec2(width + 20.0, 21.0));
        let is_own = loss.killer.iter().chain([&loss.victim]).any(|who| who.player == now.view.own.player);
        let border =
            if is_own { Stroke::new(1.0, TEXT.gamma_multiply(0.6 * strength)) } else { Stroke::NONE };
        pen.rect(frame, 0.0, PANEL.gamma_multiply(strength), border, egui::StrokeKind::Inside);
        let mut at = frame.left_center() + vec2(10.0, 0.0);
        for (part, colour) in &parts {
            at.x += pen.words(at, Align2::LEFT_CENTER, part, SIZE, colour.gamma_multiply(strength)).width();
        }
        corner.y += 23.0;
    }
}
