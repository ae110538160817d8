//! The quest log.

use beltfire_game::planets::{Action, Quest, QuestKind};
use egui::{Align2, Rect, Vec2, vec2};

use super::{GAP, ROW, Table};
use crate::afoot::planet_of;
use crate::desk::Orders;
use crate::hud::pen::{DIM, FRIEND, NOTE, TEXT};
use crate::hud::planet::pictures;
use crate::ui::{Ui, cut_bottom, cut_left, cut_right, cut_top};

pub(super) fn show(
    ui: &mut Ui<'_>,
    mut room: Rect,
    table: &Table<'_>,
    [first, chosen]: &mut [usize; 2],
    orders: &mut Orders,
) {
    let (quests, followed) = (&table.dossier.quests, table.outing.quest(table.dossier).map(|quest| quest.id));
    let width = room.width() * 0.38;
    let mut left = cut_left(&mut room, width, 24.0);
    let count = format!("{} under way, {} done", quests.len(), table.dossier.quests_done);
    ui.label(cut_top(&mut left, 16.0, GAP).left_center(), Align2::LEFT_CENTER, &count, 12.0, DIM);
    *chosen = (*chosen).min(quests.len().saturating_sub(1));
    ui.list(left, 50.0, quests.len(), first, |ui, index, row| {
        let quest = &quests[index];
        if ui.card(row, &quest.title, index == *chosen, true).clicked {
            *chosen = index;
        }
        let mut inside = row.shrink2(vec2(14.0, 6.0));
        if followed == Some(quest.id) {
            pictures::goal(ui, cut_right(&mut inside, 16.0, 4.0).center(), 8.0);
        }
        ui.line_in(cut_top(&mut inside, 20.0, 0.0), &quest.title, 15.0, TEXT);
        ui.line_in(inside, &quest.step, 12.0, DIM);
    });
    let Some(quest) = quests.get(*chosen) else {
        ui.paragraph(
            room,
            "You are on no quest. The Steward, by the fountain in the capital, always has work.",
            15.0,
            DIM,
        );
        return;
    };
    let mut buttons = cut_bottom(&mut room, ROW, 12.0);
    if ui.button_if(followed != Some(quest.id), cut_left(&mut buttons, 190.0, GAP), "Follow this quest") {
        orders.track = Some(quest.id);
    }
    let gives_up =
        ui.button_if(quest.kind != QuestKind::Opening, cut_right(&mut buttons, 130.0, 0.0), "Give up");
    orders.act(gives_up.then_some(Action::Abandon(quest.id)));
    tell(ui, room, quest);
}

fn tell(ui: &Ui<'_>, mut room: Rect, quest: &Quest) {
    ui.line_in(cut_top(&mut room, 28.0, 0.0), &quest.title, 22.0, NOTE);
    let planet =
        quest.marker.and_then(planet_of).map_or(String::new(), |planet| format!(" · {}", planet.name()));
    ui.label(
        cut_top(&mut room, 18.0, 10.0).left_center(),
        Align2::LEFT_CENTER,
        &format!("{:?}{planet}", quest.kind),
        11.0,
        DIM,
    );
    let (done, whole) = quest.progress;
    let step = if whole > 1 { format!("{}  ({done} / {whole})", quest.step) } else { quest.step.clone() };
    for (head, words, colour) in [
        ("", &quest.story, DIM.lerp_to_gamma(TEXT, 0.6)),
        ("Next", &step, TEXT),
        ("Reward", &quest.reward, FRIEND),
    ] {
        if !head.is_empty() && !words.is_empty() {
            ui.label(
                cut_top(&mut room, 16.0, 0.0).left_center() + Vec2::Y,
                Align2::LEFT_CENTER,
                head,
                11.0,
                DIM,
            );
        }
        room.min.y += ui.paragraph(room, words, 15.0, colour) + 14.0;
    }
}
