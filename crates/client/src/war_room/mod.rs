//! The panels of a match: the map, the hangar, the shop, the party, the scores, deploying, and the end.
//!
//! A panel reads the [`Table`], draws its widgets, and answers a press by adding to the frame's orders. It changes
//! nothing else, so what it shows is always what the match has said.

mod board;
mod chart;
mod deploy;
mod ending;
mod errands;
mod hangar;
mod map;
mod party;
mod place;
mod plot;
mod shop;
mod signals;
#[cfg(test)]
mod tests;
mod upgrades;

use beltfire_game::Request;
use beltfire_world::belt::Belt;
use egui::{Align2, Rect, Vec2, vec2};

use self::deploy::Deploy;
use self::ending::Ending;
use self::errands::Errands;
use self::map::Map;
use self::party::Parties;
use self::signals::Wheel;
use self::upgrades::Plan;
use crate::coach::Lesson;
use crate::desk::{Desk, Orders};
use crate::flight::Frame;
use crate::hud::pen::{FOE, NOTE};
use crate::hud::{emblems, wording};
use crate::input::Action;
use crate::situation::Situation;
use crate::ui::Ui;

/// What every panel is drawn from.
#[derive(Clone, Copy)]
struct Table<'a> {
    now: Situation<'a>,
    belt: &'a Belt,
    desk: &'a Desk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Map,
    Hangar,
    Shop,
    Party,
    Scores,
}

const TABS: [Tab; 5] = [Tab::Map, Tab::Hangar, Tab::Shop, Tab::Party, Tab::Scores];
const TITLES: [&str; 5] = ["Map", "Hangar", "Shop", "Party", "Scores"];
/// The tabs that have a key of their own.
const DOORS: [(Tab, Action, Lesson); 3] = [
    (Tab::Map, Action::Map, Lesson::Map),
    (Tab::Hangar, Action::Hangar, Lesson::Hangar),
    (Tab::Shop, Action::Shop, Lesson::Shop),
];

#[derive(Default)]
pub(crate) struct WarRoom {
    tab: Option<Tab>,
    wheel: Option<Wheel>,
    deploy: Deploy,
    ending: Ending,
    map: Map,
    plan: Plan,
    parties: Parties,
    errands: Errands,
    /// Seconds until the scores may be asked for again.
    scores_due: f32,
}

impl WarRoom {
    /// Whether a panel needs the pointer.
    pub(crate) fn is_open(&self) -> bool {
        self.tab.is_some() || self.wheel.is_some() || self.deploy.is_open() || self.ending.is_open()
    }

    /// Whether a panel fills the page, so that there is no use in drawing the HUD.
    pub(crate) fn covers_hud(&self) -> bool {
        self.tab.is_some() || self.ending.is_open()
    }

    /// Whether an offline match should stand still.
    pub(crate) fn holds_match(&self) -> bool {
        self.ending.holds_match()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui<'_>, frame: &Frame<'_>, orders: &mut Orders) {
        if let Some((now, belt)) = frame.now.zip(frame.belt) {
            self.run(ui, &Table { now, belt, desk: frame.desk }, frame.server.is_some(), orders);
        }
    }

    fn run(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, is_online: bool, orders: &mut Orders) {
        self.scores_due -= ui.seconds();
        self.deploy.follow(ui, table, self.tab.is_some(), orders);
        if self.ending.show(ui, table, is_online, orders) {
            (self.tab, self.wheel) = (None, None);
        } else {
            self.panels(ui, table, orders);
        }
        self.errands.run(table, ui.seconds(), orders);
    }

    fn panels(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, orders: &mut Orders) {
        self.obey_keys(ui, table, orders);
        if let Some(tab) = self.tab {
            self.sheet(ui, table, tab, orders);
        } else if table.desk.held(Action::Scoreboard) {
            self.ask_scores(orders);
            board::overlay(ui, &table.now);
        } else if let Some(wheel) = &mut self.wheel {
            let is_done = wheel.show(ui, table, orders);
            self.wheel.take_if(|_| is_done);
        } else if let Some(tab) = self.deploy.show(ui, table, orders) {
            self.open(ui, table, Some(tab));
        }
    }

    fn obey_keys(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, orders: &mut Orders) {
        for (tab, ..) in DOORS.into_iter().filter(|&(_, action, _)| table.desk.pressed(action)) {
            self.open(ui, table, Some(tab).filter(|&tab| self.tab != Some(tab)));
        }
        if table.desk.pressed(Action::Signals) && self.tab.is_none() && table.now.is_flying() {
            self.wheel = self.wheel.is_none().then(|| Wheel::new(&table.now));
            ui.refocus();
        }
        for (kind, _) in signals::KEYS.into_iter().filter(|&(_, action)| table.desk.pressed(action)) {
            let chosen = (self.tab == Some(Tab::Map)).then(|| self.map.chosen.position(table));
            signals::send(kind, chosen.unwrap_or_else(|| signals::place(kind, &table.now)), orders);
            self.wheel = None;
        }
    }

    fn open(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, tab: Option<Tab>) {
        (self.tab, self.wheel, self.plan) = (tab, None, Plan::default());
        self.map.reopen(table);
        ui.refocus();
    }

    fn sheet(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, tab: Tab, orders: &mut Orders) {
        let inside = ui.sheet("", vec2(1180.0, 660.0));
        let head = Rect::from_min_size(inside.min - Vec2::Y * 56.0, vec2(inside.width(), 41.0));
        let mut stays = true;
        match tab {
            Tab::Map => stays = self.map.show(ui, inside, table, orders),
            Tab::Hangar => hangar::show(ui, inside, table, &mut self.plan, orders),
            Tab::Shop => shop::show(ui, inside, table, orders),
            Tab::Party => self.parties.show(ui, inside, table, orders),
            Tab::Scores => board::draw(ui, inside, &table.now.view.board, &table.now),
        }
        if matches!(tab, Tab::Party | Tab::Scores) {
            self.ask_scores(orders);
        }
        orders.learned.extend(DOORS.iter().filter(|door| door.0 == tab).map(|door| door.2.name()));

        let mut index = tab as usize;
        let has_turned =
            ui.tabs(head.with_max_x(head.left() + (head.width() - 230.0).min(600.0)), &TITLES, &mut index);
        let close = Align2::RIGHT_CENTER.anchor_size(head.right_center() - Vec2::Y * 3.0, vec2(76.0, 30.0));
        let credits = table.now.view.purse.credits.to_string();
        let figure =
            ui.heading(close.left_center() - Vec2::X * 20.0, Align2::RIGHT_CENTER, &credits, 17.0, NOTE);
        emblems::coin(ui, figure.left_center() - Vec2::X * 14.0, 7.0);
        footer(ui, table, tab);
        if ui.button(close, "Close") || ui.back() || !stays {
            self.open(ui, table, None);
        } else if has_turned {
            self.open(ui, table, Some(TABS[index]));
        }
    }

    fn ask_scores(&mut self, orders: &mut Orders) {
        if self.scores_due <= 0.0 {
            orders.requests.push(Request::Scores);
            self.scores_due = 1.0;
        }
    }
}

/// The match goes on behind the sheet, so what happens there comes before the keys.
fn footer(ui: &Ui<'_>, table: &Table<'_>, tab: Tab) {
    let now = &table.now;
    let notice = now.news.notice.as_ref().filter(|(at, _)| now.fading(*at, 3.0).is_some());
    let alarm = now.news.blows.first().and_then(|blow| now.fading(blow.at, 1.5)).filter(|_| now.is_flying());
    let alarm = alarm.map(|_| (format!("You are under fire. Hull {:.0}", now.view.own.health.ceil()), FOE));
    if let Some((words, colour)) = alarm.or(notice.map(|(_, notice)| wording(notice, now.view.own.team))) {
        let room = Rect::from_center_size(
            ui.page.center_bottom() - Vec2::Y * 19.0,
            vec2(ui.text_width(&words, 16.0), 28.0),
        );
        ui.ribbon(room);
        ui.text(room.center(), Align2::CENTER_CENTER, &words, 16.0, colour);
        return;
    }
    ui.footer(match (tab, table.desk.uses_gamepad) {
        (Tab::Map, true) => "[A] Choose    [R stick] Pan    [LT] [RT] Zoom    [LB] [RB] Tabs    [B] Close",
        (Tab::Map, false) => "[Click] Choose    [Drag] Pan    [Wheel] Zoom    [Esc] Close",
        (_, true) => "[A] Choose    [LB] [RB] Tabs    [B] Close",
        (_, false) => "[Enter] Choose    [Page Up] [Page Down] Tabs    [Esc] Close",
    });
}
