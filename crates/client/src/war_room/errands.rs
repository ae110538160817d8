//! What is asked for now and then, with no panel open.

use beltfire_game::Request;
use beltfire_world::belt::Cell;

use super::Table;
use crate::desk::Orders;
use crate::hud::LISTED_POINTS;

/// Seconds between two rounds.
const GAP: f32 = 2.0;

#[derive(Default)]
pub(super) struct Errands {
    due: f32,
}

impl Errands {
    pub(super) fn run(&mut self, table: &Table<'_>, seconds: f32, orders: &mut Orders) {
        self.due -= seconds;
        if self.due > 0.0 {
            return;
        }
        self.due = GAP;
        // The HUD lists all the points of a small war, of which some are beyond the survey.
        if table.belt.upgrade_points() as usize <= LISTED_POINTS {
            orders.requests.push(Request::Chart(Cell { x: 0, z: 0 }));
        }
        // A server names those that the pilot has met, and those on the scoreboard, which has the party.
        let (now, view, own) = (&table.now, table.now.view, &table.now.view.own);
        let is_named = |player| view.name_of(player).is_some();
        if is_named(own.player) && !view.party.mates.iter().all(|mate| is_named(mate.player)) {
            orders.requests.push(Request::Scores);
        }
        // An outfit that was chosen in flight is fitted at the first open point.
        if own.outfit != own.next_outfit && now.inside().is_some_and(|point| now.is_secure(point)) {
            orders.requests.push(Request::Refit(orders.outfit.unwrap_or(table.desk.preferences.outfit)));
        }
    }
}
