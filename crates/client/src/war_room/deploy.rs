//! After a death: where the next ship starts. It launches by itself unless the pilot takes an interest.

use beltfire_game::Request;
use beltfire_game::view::Wreck;
use beltfire_world::belt::Cell;
use egui::{Align2, Pos2, Rect, Vec2, vec2};

use super::chart::Survey;
use super::place::Place;
use super::{DOORS, TITLES, Tab, Table, map, plot};
use crate::desk::Orders;
use crate::hud::pen::{DIM, INK, MARGIN, NOTE, TEXT, arrival};
use crate::ui::{Ui, columns, cut_bottom, cut_top};

const SIZE: Vec2 = vec2(300.0, 392.0);
/// Seconds before the panel comes, so that the fight's last presses miss it.
const GRACE: f32 = 0.6;
/// Seconds for which pointing at the panel keeps the ship waiting.
const ATTENTION: f32 = 3.0;

#[derive(Default)]
pub(super) struct Deploy {
    wait: Option<Wait>,
    /// What was last asked for on the pilot's behalf. Any other standing choice is the pilot's own.
    suggested: Place,
    survey: Survey,
}

/// One death.
#[derive(Default)]
struct Wait {
    age: f32,
    /// Seconds for which the ship should yet be held. A press makes it endless.
    interest: f32,
    is_held: bool,
    is_launched: bool,
    /// As of the last frame.
    pointer: Option<Pos2>,
    pointed: Option<Place>,
}

impl Deploy {
    pub(super) fn is_open(&self) -> bool {
        self.wait.as_ref().is_some_and(|wait| wait.age > GRACE && !wait.is_launched)
    }

    /// Notices a death, and holds the new ship for as long as the pilot is interested or `is_busy` elsewhere.
    pub(super) fn follow(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, is_busy: bool, orders: &mut Orders) {
        let Some(wreck) = table.now.view.own.wreck else { return self.wait = None };
        let standing = Place::from(table.now.view.own.respawn_at);
        if self.wait.is_none() && (standing == self.suggested || standing.respawn(table).is_none()) {
            self.suggested = nearest_the_fight(&wreck, table);
            orders.requests.extend(self.suggested.respawn(table).filter(|_| self.suggested != standing));
        }
        let (was_open, wait) = (self.is_open(), self.wait.get_or_insert_default());
        (wait.age, wait.interest) = (wait.age + ui.seconds(), wait.interest - ui.seconds());
        if is_busy {
            (wait.interest, wait.is_launched) = (f32::INFINITY, false);
        }
        if wait.is_held != (wait.interest > 0.0) {
            wait.is_held ^= true;
            orders.requests.push(if wait.is_held { Request::Hold } else { Request::Launch });
        }
        if self.is_open() && !was_open && !is_busy {
            ui.refocus();
        }
    }

    /// Gives the tab that the pilot asks for, if any.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, table: &Table<'_>, orders: &mut Orders) -> Option<Tab> {
        let (is_open, wait) = (self.is_open(), self.wait.as_mut()?);
        let chosen = Place::from(table.now.view.own.respawn_at);
        let chosen = if chosen.respawn(table).is_some() { chosen } else { Place::Base };
        let corner =
            ui.page.right_bottom() - Vec2::splat(MARGIN) + Vec2::X * MARGIN * arrival(wait.age - GRACE);
        let frame = Some(Align2::RIGHT_BOTTOM.anchor_size(corner, SIZE)).filter(|_| is_open)?;
        ui.plate(frame, INK.gamma_multiply(0.92), (1.0, DIM.gamma_multiply(0.3)));
        let mut room = frame.shrink(14.0);
        let head = cut_top(&mut room, 24.0, 2.0);
        ui.label(head.left_center(), Align2::LEFT_CENTER, "Deploy at", 12.0, DIM);
        ui.heading(head.right_center(), Align2::RIGHT_CENTER, &chosen.name(), 18.0, NOTE);
        let advice = if wait.is_held {
            "Pick the base, or a point that your team holds"
        } else {
            "Point here to wait and choose another place"
        };
        ui.line_in(cut_top(&mut room, 18.0, 6.0), advice, 12.0, TEXT);

        let (launch, doors) = (cut_bottom(&mut room, 40.0, 8.0), cut_bottom(&mut room, 30.0, 10.0));
        let mut launches = ui.primary(launch, "Launch") || ui.back();
        if !wait.is_held {
            let left = table.now.view.own.wreck.map_or(0.0, |wreck| wreck.seconds_left)
                / table.now.rules.death_camera;
            ui.bar(
                Rect::from_min_max(launch.left_bottom() + vec2(12.0, -7.0), launch.max - vec2(14.0, 5.0)),
                1.0 - left,
                NOTE,
            );
        }
        let mut tab = None;
        for (rect, (door, ..)) in columns(doors, DOORS.len(), 6.0).zip(DOORS) {
            tab = ui.button(rect, TITLES[door as usize]).then_some(door).or(tab);
        }
        let chart = map::overview(room, table);
        orders.requests.extend(self.survey.next(&chart, table.belt, ui.seconds()));
        let pointed = plot::draw(ui, &chart, table, chosen, |place| place.respawn(table).is_some());
        wait.attend(ui, frame, pointed.map(|(place, _)| place));
        if let Some((place, _)) = pointed.filter(|(_, response)| response.clicked) {
            // A second press on the same place is a launch.
            launches |= place == chosen && wait.interest.is_infinite();
            orders.requests.extend(place.respawn(table));
            wait.interest = f32::INFINITY;
        }
        if launches {
            (wait.interest, wait.is_launched) = (0.0, true);
        }
        tab
    }
}

impl Wait {
    /// Moving the pointer over the panel, or the focus among its places, shows interest.
    fn attend(&mut self, ui: &Ui<'_>, frame: Rect, pointed: Option<Place>) {
        let before = self.pointer.replace(ui.mouse());
        let is_moving =
            before.is_some_and(|before| before.distance(ui.mouse()) > 0.5) && frame.contains(ui.mouse());
        let is_new = std::mem::replace(&mut self.pointed, pointed) != pointed;
        if is_moving || is_new && !ui.is_by_mouse() {
            self.interest = self.interest.max(ATTENTION);
        }
    }
}

/// Of the places that are open, the one that is nearest to the wreck and the party's members together.
fn nearest_the_fight(wreck: &Wreck, table: &Table<'_>) -> Place {
    let view = table.now.view;
    let way = |place: &Place| {
        let fights = view.party.mates.iter().map(|mate| mate.position).chain([wreck.position]);
        fights.map(|fight| fight.distance(place.position(table)) as u64).sum::<u64>()
    };
    let points = table.belt.upgrade_points_in(Cell::of(wreck.position).around(2)).map(Place::Point);
    points
        .chain([Place::Base])
        .filter(|place| place.respawn(table).is_some())
        .min_by_key(way)
        .unwrap_or_default()
}
