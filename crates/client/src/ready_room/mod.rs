//! The panels of a cavern: a duel server's lobby, the ships, the scores, and the result.
//!
//! As in the war room, a panel answers a press only by adding to the frame's orders.

mod board;
mod ladder;
mod lobby;
mod result;
pub(crate) mod ships;
mod talk;

use beltfire_assembly::Link;
use beltfire_game::View;
use beltfire_game::cavern::{Bout, Stakes, Tuning};

use self::lobby::Lobby;
use self::result::Results;
pub(crate) use self::ships::class_name;
use self::talk::Talk;
use crate::chat::Log;
use crate::coach::Lesson;
use crate::desk::{Desk, Orders};
use crate::flight::Frame;
use crate::input::Action;
use crate::situation::Situation;
use crate::ui::Ui;

/// The cavern that a pilot is in, as far as a menu needs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Venue {
    pub(crate) tuning: Tuning,
    /// Whether it is a duel server's lobby, or else one of that server's matches.
    pub(crate) is_lobby: bool,
    pub(crate) is_room: bool,
    /// Whether leaving now loses a rated duel.
    pub(crate) is_at_stake: bool,
    /// The bout's number and map, and whether it is over.
    pub(crate) phase: Option<(u32, u64, bool)>,
}

impl Venue {
    pub(crate) fn of(view: &View, tuning: Tuning) -> Self {
        let is_at_stake =
            view.bout.as_ref().is_some_and(|bout| bout.stakes == Stakes::Rated && bout.verdict.is_none());
        let (has_hall, has_bout) = (view.hall.is_some(), view.bout.is_some());
        let phase = view.bout.as_ref().map(|bout| (bout.number, bout.map, bout.verdict.is_some()));
        Self { tuning, is_lobby: has_hall && !has_bout, is_room: has_hall && has_bout, is_at_stake, phase }
    }
}

/// What kind of bout it is, and what wins it.
pub(crate) fn terms(view: &View, tuning: &Tuning) -> String {
    let kind = match view.bout.as_deref() {
        Some(Bout { stakes: Stakes::Rated, .. }) => "Rated duel",
        Some(Bout { stakes: Stakes::Practice, .. }) => "Practice duel",
        Some(bout) if bout.entrants.len() <= 2 && view.hall.is_none() => "Duel",
        _ => "Free-for-all",
    };
    let kills = if tuning.kills == 1 { "kill" } else { "kills" };
    format!("{kind}  ·  first to {} {kills}", tuning.kills)
}

/// What every panel is drawn from.
#[derive(Clone, Copy)]
struct Table<'a> {
    now: Situation<'a>,
    venue: Venue,
    desk: &'a Desk,
    /// The server's name and its chat, if the match is online.
    online: Option<(&'a str, &'a Log)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Panel {
    Lobby,
    Ships,
    Result,
}

#[derive(Default)]
pub(crate) struct ReadyRoom {
    panel: Option<Panel>,
    /// Whether the pilot has put the lobby away, to fly.
    is_warming_up: bool,
    /// Whether there is a lobby, which goes on while a result shows.
    is_served: bool,
    lobby: Lobby,
    results: Results,
    talk: Talk,
}

impl ReadyRoom {
    pub(crate) fn is_open(&self) -> bool {
        self.panel.is_some()
    }

    pub(crate) fn holds_match(&self) -> bool {
        self.panel == Some(Panel::Result) && self.results.awaits_vote() && !self.is_served
    }

    pub(crate) fn show(&mut self, ui: &mut Ui<'_>, frame: &Frame<'_>, orders: &mut Orders) {
        let Some((now, tuning)) = frame.now.and_then(|now| Some((now, now.rules.cavern?))) else { return };
        // A universe that is played offline has a server's lobby all the same.
        let server = frame.server.or(now.rules.gates.then_some("The caverns"));
        let (venue, online) = (Venue::of(now.view, tuning), server.map(|name| (name, frame.log)));
        self.is_served = online.is_some();
        let table = &Table { now, venue, desk: frame.desk, online };
        // A panel would hide the banner that tells of a broken link.
        let panel = self.wanted(ui, table).filter(|_| *frame.link == Link::Seated);
        if std::mem::replace(&mut self.panel, panel) != panel {
            self.results = Results::default();
            orders.draft = panel.map_or_else(|| self.talk.take_draft(ui), |_| None);
            ui.refocus();
        }
        match panel {
            Some(Panel::Lobby) => self.is_warming_up = self.lobby.show(ui, table, &mut self.talk, orders),
            Some(Panel::Result) => self.results.show(ui, table, &mut self.talk, orders),
            Some(Panel::Ships) => {
                orders.learned.push(Lesson::Class.name());
                self.panel = panel.filter(|_| !ships::show(ui, table, orders));
            }
            None if table.desk.held(Action::Scoreboard) => board::overlay(ui, table),
            None => {}
        }
    }

    /// The match decides, and then the keys.
    fn wanted(&mut self, ui: &mut Ui<'_>, table: &Table<'_>) -> Option<Panel> {
        let (desk, was_choosing) = (table.desk, self.panel == Some(Panel::Ships));
        self.is_warming_up = table.venue.is_lobby && self.is_warming_up != desk.pressed(Action::Scoreboard);
        let is_closed = was_choosing && ui.back();
        match () {
            () if result::is_due(&table.now) => Some(Panel::Result),
            () if table.venue.is_lobby && !self.is_warming_up => Some(Panel::Lobby),
            () => (was_choosing != desk.pressed(Action::Hangar) && !is_closed).then_some(Panel::Ships),
        }
    }
}
