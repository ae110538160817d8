//! A duel server's lobby: the ways into a match at the left, and the ladder and the chat at the right.

use beltfire_game::cavern::{Challenge, Hall, Search};
use beltfire_game::planets::Destination;
use beltfire_game::{Request, Skill};
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::talk::{self, Talk};
use super::{Table, ladder, ships};
use crate::desk::Orders;
use crate::hud::pen::{DIM, NOTE, TEXT, TRACK, time_text};
use crate::input::Action;
use crate::ui::{Ui, cut_bottom, cut_left, cut_right, cut_top};

const ROW: f32 = 36.0;
const GAP: f32 = 6.0;

#[derive(Default)]
pub(super) struct Lobby {
    /// Of the bot to duel, as a place in [`Skill::ALL`].
    skill: usize,
    first_rung: usize,
    was_searching: bool,
}

impl Lobby {
    /// Says whether the pilot has put it away, to fly.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        table: &Table<'_>,
        talk: &mut Talk,
        orders: &mut Orders,
    ) -> bool {
        let (view, desk) = (table.now.view, table.desk);
        let Some((hall, (server, log))) = view.hall.as_deref().zip(table.online) else { return false };
        let mut left = ui.sheet(&ui.shortened(server, 22.0, 300.0), vec2(1040.0, 620.0));
        ui.text(left.right_top() - Vec2::Y * 36.0, Align2::RIGHT_CENTER, &counts(hall), 13.0, DIM);
        let (select, menu) = if desk.uses_gamepad { ("A", "B") } else { ("Enter", "Esc") };
        ui.footer(&format!("[{select}] select    [{}] fly    [{menu}] menu", desk.label(Action::Scoreboard)));
        let (width, height) = ((left.width() / 2.0).max(talk::WIDTH), left.height() * 0.4);
        let mut right = cut_right(&mut left, width, 20.0);
        talk.show(ui, cut_bottom(&mut right, height, 12.0), log, orders);

        ladder::record(ui, cut_top(&mut left, 64.0, GAP), &hall.rank, hall.rank.change);
        let queue = cut_top(&mut left, 96.0, 2.0 * GAP);
        if std::mem::replace(&mut self.was_searching, hall.search.is_some()) != self.was_searching
            && ui.focused() != talk::LABEL
        {
            ui.refocus();
        }
        let asked = match hall.search {
            Some(search) => searching(ui, queue, &search, table),
            None => invitation(ui, queue),
        };
        orders.requests.extend(asked);
        orders.requests.extend(self.unrated(ui, &mut left).map(Request::Enter));
        let mut foot = cut_bottom(&mut left, ROW, 2.0 * GAP);
        orders.class = ships::cards(ui, left, desk.preferences.cavern_class, &table.venue.tuning);
        orders.pause = ui.button(cut_left(&mut foot, 100.0, GAP), "Menu") || ui.back();
        if table.now.rules.gates && ui.button(cut_left(&mut foot, 140.0, GAP), "Back to the belt") {
            orders.requests.push(Request::Travel(Destination::Belt));
        }
        let flies = ui.button(foot, "Fly while you wait");
        ladder::show(ui, right, hall, &table.now.name(view.own.player), &mut self.first_rung);
        flies
    }

    fn unrated(&mut self, ui: &mut Ui<'_>, room: &mut Rect) -> Option<Challenge> {
        let mut row = cut_top(room, ROW, GAP);
        let width = row.width() * 0.4;
        let duels = ui.button(cut_left(&mut row, width, GAP), "Duel a bot");
        ui.chooser(row, "Skill", &["Easy", "Normal", "Hard"], &mut self.skill);
        let brawls = ui.button(cut_top(room, ROW, 2.0 * GAP), "Join a free-for-all");
        duels.then(|| Challenge::Bot(Skill::ALL[self.skill])).or(brawls.then_some(Challenge::FreeForAll))
    }
}

fn counts(Hall { online, queued, duelling, brawling, .. }: &Hall) -> String {
    format!("{online} online  ·  {queued} waiting  ·  {duelling} in duels  ·  {brawling} in free-for-alls")
}

fn invitation(ui: &mut Ui<'_>, mut room: Rect) -> Option<Request> {
    let note = cut_bottom(&mut room, 38.0, 6.0);
    ui.paragraph(note, "You meet a pilot near your rating. Leaving a rated duel loses it. Bots and free-for-alls are unrated.", 13.0, DIM);
    ui.primary(room, "Find a rated duel").then_some(Request::Enter(Challenge::Rated))
}

fn searching(ui: &mut Ui<'_>, plate: Rect, search: &Search, table: &Table<'_>) -> Option<Request> {
    ui.plate(plate, TRACK, (1.0, NOTE));
    let (mut room, view) = (plate.shrink2(vec2(14.0, 8.0)), table.now.view);
    let head = cut_top(&mut room, 20.0, 0.0);
    ui.text(head.left_center(), Align2::LEFT_CENTER, "Finding a duel", 16.0, TEXT);
    let waited = time_text(view.now.seconds_since(search.since) as u32);
    ui.heading(head.right_center(), Align2::RIGHT_CENTER, &waited, 16.0, NOTE);
    let rating = view.hall.as_ref().map_or(0, |hall| i64::from(hall.rank.rating));
    let [low, high] = [-1, 1].map(|way| (rating + way * i64::from(search.reach)).max(0));
    ui.line_in(cut_top(&mut room, 20.0, 2.0), &format!("Ratings {low} to {high}, and widening"), 13.0, DIM);
    let (track, along) = (cut_top(&mut room, 2.0, 5.0), ui.clock() / 1.4 % 1.0);
    let runner = Rect::from_center_size(track.lerp_inside(vec2(along * 1.3 - 0.15, 0.5)), vec2(140.0, 2.0));
    ui.wash(runner.intersect(track), &[Color32::TRANSPARENT, NOTE]);
    let cancels = ui.button(cut_right(&mut room, 84.0, GAP), "Cancel");
    ui.suggest(true);
    let article = |skill| if skill == Skill::Easy { "an" } else { "a" };
    let offer = search
        .offer
        .filter(|&skill| ui.primary(room, &format!("Duel {} {} bot instead", article(skill), skill.name())));
    offer.map(|skill| Request::Enter(Challenge::Bot(skill))).or(cancels.then_some(Request::Withdraw))
}
