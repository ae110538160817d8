//! The end of a bout: who won, what that did to the pilot's rating, and the vote on the next.

use beltfire_game::Request;
use beltfire_game::cavern::{Bout, Stakes, Verdict, Vote};
use egui::{Align2, Rect, Vec2, vec2};

use super::talk::{self, Talk};
use super::{Table, board, ladder, terms};
use crate::desk::Orders;
use crate::hud;
use crate::hud::pen::{DIM, INK, NOTE, TEXT, TRACK};
use crate::situation::Situation;
use crate::ui::{Ui, columns, cut_bottom, cut_right, cut_top};

/// Seconds after the verdict in which the last explosion is still watched.
const AFTERMATH: f32 = 1.2;
/// Seconds before the buttons come, so that the fight's last presses miss them.
const GRACE: f32 = 0.7;

pub(super) fn is_due(now: &Situation<'_>) -> bool {
    let verdict = now.view.bout.as_ref().and_then(|bout| bout.verdict);
    verdict.is_some_and(|verdict| now.view.now.seconds_since(verdict.at) > AFTERMATH)
}

#[derive(Default)]
pub(super) struct Results {
    /// Seconds for which the screen has been up.
    age: f32,
    has_voted: bool,
}

impl Results {
    pub(super) fn awaits_vote(&self) -> bool {
        self.age > GRACE && !self.has_voted
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, talk: &mut Talk, orders: &mut Orders) {
        let now = &table.now;
        let Some((bout, verdict)) = now.view.bout.as_deref().and_then(|bout| Some((bout, bout.verdict?)))
        else {
            return;
        };
        let was_ready = self.age > GRACE;
        self.age += ui.seconds();
        let pen = &ui.faded(self.age / 0.3);
        pen.rect_filled(ui.page, 0.0, INK.gamma_multiply(0.86));
        let height =
            (270.0 + 40.0 * bout.entrants.len() as f32).max(if table.online.is_some() { 500.0 } else { 0.0 });
        let size = vec2(if table.online.is_some() { 960.0 } else { 720.0 }, height.min(640.0));
        let mut room = Rect::from_center_size(ui.page.center(), size.min(ui.page.size() - Vec2::splat(40.0)));
        let is_won = verdict.winner.map(|winner| winner == now.view.own.player);
        hud::verdict(pen, cut_top(&mut room, 104.0, 16.0), is_won, &story(bout, verdict, table), self.age);
        let (wait, buttons) = (cut_bottom(&mut room, 22.0, 8.0), cut_bottom(&mut room, 44.0, 16.0));
        if let Some((_, log)) = table.online {
            let mut right = cut_right(&mut room, talk::WIDTH, 24.0);
            stakes(ui, cut_top(&mut right, 64.0, 10.0), bout, table);
            if was_ready {
                talk.show(ui, right, log, orders);
            }
        }
        board::draw(pen, room, &bout.entrants, now);
        if was_ready {
            self.vote(ui, buttons, bout, table, orders);
            ui.text(wait.center(), Align2::CENTER_CENTER, &prospect(bout, verdict, table), 14.0, DIM);
        }
    }

    fn vote(&mut self, ui: &mut Ui<'_>, row: Rect, bout: &Bout, table: &Table<'_>, orders: &mut Orders) {
        let cast = bout.entrant(table.now.view.own.player).and_then(|entrant| entrant.vote);
        let places: Vec<_> =
            columns(Rect::from_center_size(row.center(), vec2(660.0, row.height())), 3, 12.0).collect();
        let is_open = !is_deserted(bout);
        for ((vote, label), &place) in
            [(Vote::Rematch, "Rematch"), (Vote::NewMap, "New map")].into_iter().zip(&places)
        {
            if ui.card(place, label, cast == Some(vote), is_open).clicked {
                orders.requests.push(Request::Vote(vote));
                self.has_voted = true;
            }
            ui.suggest(is_open);
            ui.caption(
                place,
                label,
                if !is_open {
                    DIM.gamma_multiply(0.6)
                } else if cast == Some(vote) {
                    NOTE
                } else {
                    TEXT
                },
            );
        }
        self.has_voted |= cast.is_some();
        let leaves =
            ui.button(places[2], if table.venue.is_room { "Back to the lobby" } else { "Leave the match" });
        ui.suggest(!is_open);
        orders.requests.extend((leaves && table.venue.is_room).then_some(Request::Withdraw));
        (orders.leave, orders.pause) = (leaves && !table.venue.is_room, ui.back());
    }
}

/// Whether it is a duel whose other pilot has gone.
fn is_deserted(bout: &Bout) -> bool {
    bout.stakes != Stakes::Open && bout.entrants.iter().filter(|entrant| !entrant.is_away).count() < 2
}

fn story(bout: &Bout, verdict: Verdict, table: &Table<'_>) -> String {
    let (now, best) = (&table.now, bout.entrants.first().map_or(0, |best| best.kills));
    let how = match () {
        () if verdict.is_forfeit => " by forfeit",
        () if best < table.venue.tuning.kills.into() => " on time",
        () => "",
    };
    match verdict.winner {
        Some(winner) if now.is_player(winner) => format!("You take the cavern{how}"),
        Some(winner) => format!("{} takes the cavern{how}", now.name(winner)),
        None => "Time ran out with nobody ahead".into(),
    }
}

fn stakes(ui: &Ui<'_>, plate: Rect, bout: &Bout, Table { now, venue, .. }: &Table<'_>) {
    if let Some(hall) = now.view.hall.as_deref().filter(|_| bout.stakes == Stakes::Rated) {
        return ladder::record(ui, plate, &hall.rank, now.news.cavern.rating_change(&hall.rank));
    }
    ui.plate(plate, TRACK, egui::Stroke::NONE);
    ui.heading(plate.center() - Vec2::Y * 10.0, Align2::CENTER_CENTER, "Unrated", 20.0, TEXT);
    ui.text(
        plate.center() + Vec2::Y * 14.0,
        Align2::CENTER_CENTER,
        &terms(now.view, &venue.tuning),
        13.0,
        DIM,
    );
}

/// What happens next, and when.
fn prospect(bout: &Bout, verdict: Verdict, table: &Table<'_>) -> String {
    let due = verdict.at + Bout::INTERVAL[usize::from(!bout.is_agreed())];
    let seconds = (-table.now.view.now.seconds_since(due)).ceil().max(1.0);
    match () {
        () if is_deserted(bout) => format!("Your opponent has left. Back to the lobby in {seconds} s"),
        () if bout.is_agreed() => format!("The next bout starts in {seconds} s"),
        () if table.online.is_none() => "The same map again, or a new one?".into(),
        () if bout.stakes == Stakes::Open => {
            format!("The next bout starts in {seconds} s, or once all have voted")
        }
        () => format!("Another duel needs both votes. Back to the lobby in {seconds} s"),
    }
}
