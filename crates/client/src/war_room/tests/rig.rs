//! A war room with no window, worked as a player would.

use std::sync::Arc;

use beltfire_game::belt::Outcome;
use beltfire_game::view::Wreck;
use beltfire_game::{Request, Rules, View};
use beltfire_world::belt::{Belt, PointId};
use egui::Pos2;

use crate::desk::{Desk, Orders};
use crate::fixture::{Easel, PAGES, battle, situation};
use crate::input::Action;
use crate::news::News;
use crate::ui::{Gesture, Kit, Motion};
use crate::war_room::{Table, WarRoom};

/// A pilot inside point A of three, at ten frames a second.
pub(super) struct Rig {
    pub(super) room: WarRoom,
    pub(super) view: View,
    pub(super) rules: Rules,
    pub(super) desk: Desk,
    pub(super) kit: Kit,
    pub(super) easel: Easel,
    pub(super) pointer: Pos2,
    pub(super) orders: Orders,
}

impl Rig {
    pub(super) fn new(page: [f32; 2]) -> Self {
        let (room, rules, desk, kit, pointer, orders) = Default::default();
        Self { room, view: battle(30), rules, desk, kit, easel: Easel::new(page), pointer, orders }
    }

    /// The pilot's team holds the points of these ranks.
    pub(super) fn holding(ranks: &[usize]) -> (Self, [PointId; 3]) {
        let mut rig = Self::new(PAGES[1]);
        ranks.iter().for_each(|&rank| rig.view.points[rank].state.owner = Some(0.into()));
        let ids = [0, 1, 2].map(|rank| rig.view.points[rank].id);
        (rig, ids)
    }

    pub(super) fn wait(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            let (news, belt) = (News::default(), Belt::new(1, 3));
            let table =
                Table { now: situation(&self.view, &self.rules, &news), belt: &belt, desk: &self.desk };
            let motion = Motion { seconds: 0.1, pointer: self.pointer, ..Motion::default() };
            self.easel.paint(|pen| {
                self.kit.show(pen, motion, |ui| self.room.run(ui, &table, false, &mut self.orders))
            });
            self.desk.preferences.outfit = self.orders.outfit.take().unwrap_or(self.desk.preferences.outfit);
            self.desk.presses.clear();
        }
        self
    }

    pub(super) fn key(&mut self, action: Action) -> &mut Self {
        self.desk.presses.push(action);
        self.wait(2)
    }

    pub(super) fn gestures(&mut self, gestures: &[Gesture]) -> &mut Self {
        for gesture in gestures {
            self.kit.offer(gesture.clone());
            self.wait(2);
        }
        self
    }

    pub(super) fn find(&self, label: &str) -> Option<Pos2> {
        self.kit.widgets().find(|(widget, _)| widget.label() == label).map(|(widget, _)| widget.rect.center())
    }

    #[track_caller]
    pub(super) fn click(&mut self, label: &str) -> &mut Self {
        self.pointer = self.find(label).expect(label);
        self.wait(1).gestures(&[Gesture::Press, Gesture::Release])
    }

    /// Those since the last call, but for the fetching of maps and scores.
    pub(super) fn requests(&mut self) -> Vec<Request> {
        self.orders
            .requests
            .drain(..)
            .filter(|request| !matches!(request, Request::Chart(_) | Request::Scores))
            .collect()
    }

    pub(super) fn die(&mut self, at: usize) -> &mut Self {
        self.view.own.wreck = Some(Wreck { position: self.view.points[at].position, seconds_left: 3.0 });
        self.view.party.mates.clear();
        self.wait(9)
    }

    pub(super) fn end(&mut self) -> &mut Self {
        let mut outcome = Outcome::default();
        (outcome.winner, outcome.scores, outcome.rows) =
            (Some(1.into()), [123_456; 8], self.view.board.clone());
        self.view.outcome = Some(Arc::new(outcome));
        self.wait(15)
    }
}
