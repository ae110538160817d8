//! The pilot's party, and the others of its team that it could join.

use std::collections::BTreeMap;

use beltfire_game::{PlayerId, Request};
use egui::{Align2, Rect, Vec2, vec2};

use super::Table;
use crate::desk::Orders;
use crate::hud::emblems;
use crate::hud::pen::{DIM, NOTE, PARTY, TEXT, TRACK, distance_text};
use crate::situation::{Side, Situation};
use crate::ui::{Field, Ui, cut_bottom, cut_left, cut_right, cut_top, rows};

pub(super) struct Parties {
    first: usize,
    /// In a large war, a friend's party may not be on the board.
    number: Field,
}

impl Default for Parties {
    fn default() -> Self {
        Self { first: 0, number: Field::new("1", "") }
    }
}

/// People count parties from 1.
pub(super) fn party_text(number: u32) -> String {
    (u64::from(number) + 1).to_string()
}

impl Parties {
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, mut room: Rect, table: &Table<'_>, orders: &mut Orders) {
        let (now, width) = (&table.now, room.width() * 0.42);
        members(ui, cut_left(&mut room, width, 28.0), now);
        ui.label(
            cut_top(&mut room, 14.0, 8.0).left_center(),
            Align2::LEFT_CENTER,
            "Other parties of your team",
            11.0,
            DIM,
        );
        let mut foot = cut_bottom(&mut room, 36.0, 10.0);
        let others: Vec<_> = others(now).into_iter().collect();
        if others.is_empty() {
            ui.paragraph(room, "None is on the scoreboard.", 14.0, DIM);
        }
        ui.list(room, 52.0, others.len(), &mut self.first, |ui, index, card| {
            let (number, players) = &others[index];
            let name = format!("Party {}", party_text(*number));
            if ui.card(card, &name, false, true).clicked {
                orders.requests.push(Request::JoinParty(*number));
            }
            let mut inside = card.shrink2(vec2(16.0, 6.0));
            ui.label(
                cut_right(&mut inside, 44.0, 8.0).right_center(),
                Align2::RIGHT_CENTER,
                "Join",
                12.0,
                NOTE,
            );
            ui.heading(cut_top(&mut inside, 22.0, 0.0).left_center(), Align2::LEFT_CENTER, &name, 15.0, TEXT);
            let names: Vec<_> = players.iter().map(|&player| now.name(player)).collect();
            ui.line_in(inside, &names.join(", "), 12.0, DIM);
        });
        let button = cut_right(&mut foot, 90.0, 8.0);
        for (sign, step) in [("+", 1), ("−", -1)] {
            if ui.button(cut_right(&mut foot, 36.0, 4.0), sign) {
                self.number.set(&party_text(self.wanted().unwrap_or(0).saturating_add_signed(step)));
            }
        }
        ui.field(foot, "Party no.", &mut self.number);
        let wanted = self.wanted().filter(|&number| number != now.view.party.number);
        if ui.button_if(wanted.is_some(), button, "Join") {
            orders.requests.extend(wanted.map(Request::JoinParty));
        }
    }

    fn wanted(&self) -> Option<u32> {
        self.number.text().trim().parse::<u32>().ok()?.checked_sub(1)
    }
}

/// Those on the board and the pilot's own squad, which it can always go back to, with their known members.
fn others(now: &Situation<'_>) -> BTreeMap<u32, Vec<PlayerId>> {
    let own = &now.view.own;
    let mut parties = BTreeMap::from([(now.rules.squad_of(own.player).number, Vec::new())]);
    for row in now
        .view
        .board
        .iter()
        .filter(|row| now.rules.team_of(row.player) == own.team && row.player != own.player)
    {
        parties.entry(row.party).or_default().push(row.player);
    }
    parties.remove(&now.view.party.number);
    parties
}

fn members(ui: &Ui<'_>, mut room: Rect, now: &Situation<'_>) {
    let (own, party) = (&now.view.own, &now.view.party);
    let title = format!("You are in party {}", party_text(party.number));
    ui.heading(cut_top(&mut room, 24.0, 4.0).left_center(), Align2::LEFT_CENTER, &title, 19.0, PARTY);
    let about = "Members share quick messages, and see each other on the map.";
    ui.paragraph(cut_top(&mut room, 38.0, 8.0), about, 13.0, DIM);
    let mates = party
        .mates
        .iter()
        .map(|mate| (now.name(mate.player), mate.health, distance_text(now.distance(mate.position))));
    let all = [(now.name(own.player), own.health / own.full, String::new())].into_iter().chain(mates);
    for ((name, health, whereabouts), row) in
        all.zip(rows(room, 36.0, 4.0)).take_while(|(_, row)| row.bottom() <= room.bottom())
    {
        ui.rect_filled(row, 0.0, TRACK.gamma_multiply(0.6));
        emblems::ship(ui, row.left_center() + Vec2::X * 18.0, 5.5, Side::Mate);
        ui.line_in(
            Rect::from_min_max(row.min + vec2(38.0, 4.0), row.max - vec2(76.0, 12.0)),
            &name,
            14.0,
            TEXT,
        );
        ui.bar(Rect::from_min_size(row.min + vec2(38.0, 27.0), vec2(120.0, 3.0)), health, PARTY);
        ui.text(row.right_center() - Vec2::X * 12.0, Align2::RIGHT_CENTER, &whereabouts, 13.0, DIM);
    }
}
