//! The panels of a universe: the pack, crafting, quests and the map, and those that something in reach opens.
//!
//! As in the war room, a panel answers a press only by adding to the frame's orders. A talk and a chest show for as
//! long as the dossier has one.

mod cards;
mod chart;
mod crafting;
mod dealing;
mod land;
mod pack;
mod quests;
mod stalls;
mod talk;
mod travel;

use beltfire_assembly::Link;
use beltfire_game::planets::{self, Dossier};
use beltfire_game::{PlayerId, Request};
use beltfire_world::planet::Tile;
use egui::{Align2, Rect, Vec2, vec2};

use self::chart::Chart;
use self::crafting::Crafting;
use self::stalls::Stalls;
use crate::afoot::{Outing, Thing};
use crate::desk::{Desk, Orders};
use crate::flight::Frame;
use crate::hud::emblems;
use crate::hud::pen::{FOE, NOTE};
use crate::hud::planet::toasts;
use crate::input::Action;
use crate::situation::Situation;
use crate::ui::Ui;

const SHEET: Vec2 = vec2(1040.0, 600.0);
/// The height of a button, and the gap between two.
const ROW: f32 = 36.0;
const GAP: f32 = 6.0;

/// What every panel is drawn from.
#[derive(Clone, Copy)]
struct Table<'a> {
    now: Situation<'a>,
    dossier: &'a Dossier,
    outing: &'a Outing,
    desk: &'a Desk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Panel {
    Pack,
    Crafting,
    Quests,
    Map,
    Travel,
    Talk,
    Trade,
    Chest,
    Give(PlayerId),
    Honours,
    Site(Tile),
}

/// The keys that open a panel, and close it again.
const DOORS: [(Action, Panel); 6] = [
    (Action::Pack, Panel::Pack),
    (Action::Crafting, Panel::Crafting),
    (Action::Quests, Panel::Quests),
    (Action::Map, Panel::Map),
    (Action::Cargo, Panel::Pack),
    (Action::Dock, Panel::Travel),
];

#[derive(Default)]
pub(crate) struct FieldBook {
    panel: Option<Panel>,
    /// Whether the dossier's talk or chest has been closed here, and the server is yet to agree.
    is_dismissed: bool,
    stalls: Stalls,
    crafting: Crafting,
    chart: Chart,
    /// The first row that shows of a panel's one list, and the one that is chosen.
    list: [usize; 2],
}

impl Orders {
    fn act(&mut self, action: Option<planets::Action>) {
        self.requests.extend(action.map(Request::Act));
    }
}

impl FieldBook {
    pub(crate) fn is_open(&self) -> bool {
        self.panel.is_some()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui<'_>, frame: &Frame<'_>, orders: &mut Orders) {
        // A panel would hide a death, and the banner that tells of a broken link.
        let now = frame.now.filter(|now| now.is_flying() && *frame.link == Link::Seated);
        let Some((now, dossier)) = now.and_then(|now| Some((now, now.view.dossier.as_deref()?))) else {
            return self.panel = None;
        };
        let table = &Table { now, dossier, outing: frame.outing, desk: frame.desk };
        let wanted = self.wanted(table);
        self.turn_to(ui, wanted, table, orders);
        if let Some(panel) = self.panel {
            let next = self.page(ui, panel, table, orders).filter(|_| !ui.back());
            self.turn_to(ui, next, table, orders);
        }
    }

    /// The keys decide, and then the dossier.
    fn wanted(&mut self, table: &Table<'_>) -> Option<Panel> {
        let (desk, dossier) = (table.desk, table.dossier);
        let is_engaged = dossier.talk.is_some() || dossier.chest.is_some();
        self.is_dismissed &= is_engaged && !(self.panel.is_none() && desk.pressed(Action::Interact));
        let mut doors = DOORS.into_iter().filter(|&(_, panel)| panel != Panel::Map || desk.is_on_foot);
        if let Some((_, panel)) = doors.find(|&(key, _)| desk.pressed(key)) {
            return Some(panel).filter(|&panel| self.panel != Some(panel));
        }
        if desk.pressed(Action::Interact) {
            return match table.outing.reach.as_ref().filter(|_| self.panel.is_none())?.thing {
                Thing::Pad => Some(Panel::Travel),
                Thing::Board => Some(Panel::Honours),
                Thing::Person(player) => Some(Panel::Give(player)),
                Thing::Site(tile) => Some(Panel::Site(tile)),
                _ => None,
            };
        }
        match self.panel {
            Some(Panel::Talk | Panel::Trade) => self.panel.filter(|_| dossier.talk.is_some()),
            Some(Panel::Chest) => self.panel.filter(|_| dossier.chest.is_some()),
            None if is_engaged && !self.is_dismissed => {
                Some(if dossier.talk.is_some() { Panel::Talk } else { Panel::Chest })
            }
            panel => panel,
        }
    }

    fn turn_to(&mut self, ui: &mut Ui<'_>, panel: Option<Panel>, table: &Table<'_>, orders: &mut Orders) {
        let engages = |panel| matches!(panel, Some(Panel::Talk | Panel::Trade | Panel::Chest));
        let was = std::mem::replace(&mut self.panel, panel);
        if engages(was) && !engages(panel) && (table.dossier.talk.is_some() || table.dossier.chest.is_some())
        {
            orders.act(Some(planets::Action::Close));
            self.is_dismissed = true;
        }
        if was != panel {
            (self.stalls, self.list) = Default::default();
            ui.refocus();
        }
    }

    /// Shows a panel, and gives the one for the next frame.
    fn page(
        &mut self,
        ui: &mut Ui<'_>,
        panel: Panel,
        table: &Table<'_>,
        orders: &mut Orders,
    ) -> Option<Panel> {
        let tabs = [
            Panel::Pack,
            Panel::Crafting,
            Panel::Quests,
            if table.desk.is_on_foot { Panel::Map } else { Panel::Travel },
        ];
        let (title, size) = match panel {
            Panel::Talk => return talk::show(ui, table, &mut self.list, orders),
            _ if tabs.contains(&panel) => (String::new(), SHEET),
            Panel::Give(player) => (format!("Give to {}", table.now.name(player)), SHEET),
            Panel::Site(_) => (land::title(table), vec2(640.0, 470.0)),
            Panel::Honours => ("THE FINEST BUILDS".into(), vec2(720.0, 560.0)),
            Panel::Travel => ("LAUNCH PAD".into(), vec2(720.0, 480.0)),
            _ => (format!("{panel:?}").to_uppercase(), SHEET),
        };
        let inside = ui.sheet(&ui.shortened(&title, 22.0, 380.0), size);
        let (stalls, mut next) = (&mut self.stalls, Some(panel));
        match panel {
            Panel::Pack => orders.act(pack::show(ui, inside, table, stalls)),
            Panel::Crafting => orders.act(self.crafting.show(ui, inside, table, stalls)),
            Panel::Quests => quests::show(ui, inside, table, &mut self.list, orders),
            Panel::Map => self.chart.show(ui, inside, table),
            Panel::Travel => next = next.filter(|_| !travel::show(ui, inside, table, orders)),
            Panel::Trade => orders.act(dealing::trade(ui, inside, table, stalls)),
            Panel::Chest => orders.act(dealing::chest(ui, inside, table, stalls)),
            Panel::Give(player) => orders.act(dealing::give(ui, inside, table, stalls, player)),
            Panel::Honours => land::honours(ui, inside, table, &mut self.list[0]),
            Panel::Site(tile) => {
                next = next.filter(|_| !land::site(ui, inside, table, (tile, &mut self.list), orders))
            }
            Panel::Talk => {}
        }
        let head = Rect::from_min_size(inside.min - Vec2::Y * 56.0, vec2(inside.width(), 41.0));
        if let Some(mut index) = tabs.iter().position(|&tab| tab == panel) {
            let titles = tabs.map(|tab| format!("{tab:?}"));
            let row = head.with_max_x(head.left() + (head.width() - 200.0).min(520.0));
            if ui.tabs(row, &titles.each_ref().map(String::as_str), &mut index) {
                next = Some(tabs[index]);
            }
        }
        let close = Align2::RIGHT_CENTER.anchor_size(head.right_center() - Vec2::Y * 3.0, vec2(76.0, 30.0));
        let credits = table.now.view.purse.credits.to_string();
        let figure =
            ui.heading(close.left_center() - Vec2::X * 20.0, Align2::RIGHT_CENTER, &credits, 17.0, NOTE);
        emblems::coin(ui, figure.left_center() - Vec2::X * 14.0, 7.0);
        footer(ui, table, tabs.contains(&panel));
        next.filter(|_| !ui.button(close, "Close"))
    }
}

/// Life goes on behind the sheet, so what happens there comes before the keys.
fn footer(ui: &Ui<'_>, table: &Table<'_>, has_tabs: bool) {
    let (now, told) = (&table.now, &table.outing.toasts);
    let alarm = now.news.blows.first().and_then(|blow| now.fading(blow.at, 1.5));
    let alarm =
        alarm.map(|_| (format!("You are under attack. Health {:.0}", now.view.own.health.ceil()), FOE));
    let latest =
        told.small.back().into_iter().chain(told.banners.front()).min_by(|a, b| a.age.total_cmp(&b.age));
    if let Some((words, colour)) =
        alarm.or(latest.map(|toast| (toast.text(), toasts::colour(toast.note.cue))))
    {
        let words = ui.shortened(&words, 16.0, ui.page.width() - 60.0);
        let room = Rect::from_center_size(
            ui.page.center_bottom() - Vec2::Y * 19.0,
            vec2(ui.words_width(&words, 16.0), 28.0),
        );
        ui.ribbon(room);
        ui.words(room.center(), Align2::CENTER_CENTER, &words, 16.0, colour);
        return;
    }
    let [choose, tabs, close] = match table.desk.uses_gamepad {
        true => ["[A] Choose", "    [LB] [RB] Tabs", "    [B] Close"],
        false => ["[Enter] Choose", "    [Page Up] [Page Down] Tabs", "    [Esc] Close"],
    };
    ui.footer(&[choose, if has_tabs { tabs } else { "" }, close].concat());
}
