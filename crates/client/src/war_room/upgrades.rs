//! Allotting the marks that the team's level gives.

use beltfire_game::{Branch, Spread, Upgrade};
use egui::{Align2, Rect, Vec2, vec2};

use crate::hud::pen::{DIM, ENERGY, FRIEND, NOTE, Pen, TEXT, TRACK};
use crate::situation::Situation;
use crate::ui::{Ui, columns, cut_bottom, cut_right, cut_top};

/// The marks as the pilot has placed them since the hangar opened, of which some may be unspent, and for what level.
#[derive(Default)]
pub(super) struct Plan(Option<(u8, Spread)>);

impl Plan {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        mut room: Rect,
        weights: &mut Spread,
        now: &Situation<'_>,
    ) {
        let earned = now.view.standings.level(now.view.own.team).max(now.view.own.level);
        // A team with no level yet plans its first.
        let level = earned.max(1);
        let mut marks =
            self.0.filter(|&(was, _)| was == level).map_or(weights.marks(level), |(_, marks)| marks);
        let (before, budget) = (marks, u32::from(level * Spread::MARKS_PER_LEVEL));

        let head = cut_top(&mut room, 14.0, 5.0);
        ui.label(head.left_center(), Align2::LEFT_CENTER, "Upgrades", 11.0, DIM);
        ui.label(head.right_center(), Align2::RIGHT_CENTER, &format!("Team level {earned}"), 11.0, TEXT);
        let (words, colour) = match budget - marks.total() {
            0 if earned == 0 => {
                ("Points that your team holds give marks. Plan your first three.".into(), DIM)
            }
            0 => (format!("All {budget} marks are spent. New ones follow this spread."), DIM),
            spare => (format!("{spare} to spend. Left alone, they go to the faint places."), NOTE),
        };
        ui.paragraph(cut_top(&mut room, 34.0, 0.0), &words, 12.0, colour);
        let reset = cut_bottom(&mut room, 28.0, 6.0);
        let pitch = (room.height() - 3.0 * 22.0) / Upgrade::ALL.len() as f32;
        for (&branch, colour) in Branch::ALL.iter().zip([NOTE, ENERGY, FRIEND]) {
            ui.label(
                cut_top(&mut room, 22.0, 0.0).left_bottom(),
                Align2::LEFT_BOTTOM,
                branch.name(),
                11.0,
                colour,
            );
            for &upgrade in Upgrade::ALL.iter().filter(|upgrade| upgrade.branch() == branch) {
                let mut row = cut_top(&mut room, pitch, 0.0).shrink2(Vec2::Y * (pitch - 28.0).max(2.0) / 2.0);
                let (more, less) = (cut_right(&mut row, 28.0, 4.0), cut_right(&mut row, 28.0, 10.0));
                gauge(ui, row, upgrade, [marks, marks.marks(level)], colour);
                if step(ui, less, upgrade, "−", marks[upgrade] > 0) {
                    marks[upgrade] -= 1;
                }
                let raised = raised(marks, upgrade, budget).unwrap_or(marks);
                if step(ui, more, upgrade, "+", raised != marks) {
                    marks = raised;
                }
            }
        }
        if marks != before {
            (self.0, *weights) = (Some((level, marks)), marks);
        }
        if ui.button(reset, "Default spread") {
            (self.0, *weights) = (None, Spread::default());
        }
    }
}

/// With one more mark on an upgrade. If none is unspent, it comes from the fullest of the others.
fn raised(mut marks: Spread, upgrade: Upgrade, budget: u32) -> Option<Spread> {
    if marks.total() >= budget {
        let others = Upgrade::ALL.iter().copied().filter(|&other| other != upgrade && marks[other] > 0);
        let fullest = others.max_by_key(|&other| marks[other])?;
        marks[fullest] -= 1;
    }
    marks[upgrade] += 1;
    Some(marks).filter(|marks| marks[upgrade] <= Spread::MAX_MARKS)
}

fn step(ui: &mut Ui<'_>, rect: Rect, upgrade: Upgrade, sign: &str, enabled: bool) -> bool {
    let response = ui.card(rect, &format!("{} {sign}", upgrade.name()), false, enabled);
    ui.stamp(rect.center(), sign, 15.0, if enabled { TEXT } else { DIM.gamma_multiply(0.5) });
    response.clicked
}

fn gauge(pen: &Pen, row: Rect, upgrade: Upgrade, [placed, dealt]: [Spread; 2], colour: egui::Color32) {
    let count = f32::from(dealt[upgrade]);
    let effect = match upgrade {
        Upgrade::Regeneration => format!("+{:.1}/s", count * Upgrade::HEALING),
        _ => format!("+{:.0}%", count * Upgrade::STEP * 100.0),
    };
    pen.text(row.left_top(), Align2::LEFT_TOP, upgrade.name(), 13.0, TEXT);
    pen.text(
        row.right_top(),
        Align2::RIGHT_TOP,
        &effect,
        13.0,
        if count > 0.0 { colour } else { DIM.gamma_multiply(0.6) },
    );
    let pips = Rect::from_min_size(row.left_bottom() - Vec2::Y * 8.0, vec2(row.width(), 7.0));
    for (mark, pip) in (0..).zip(columns(pips, Spread::MAX_MARKS.into(), 3.0)) {
        let fill = match (mark < placed[upgrade], mark < dealt[upgrade]) {
            (true, _) => colour,
            (_, true) => colour.gamma_multiply(0.35),
            _ => TRACK + TRACK,
        };
        pen.slab(pip, 0.4, fill);
    }
}
