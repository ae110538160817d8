//! One frame: the scene, the HUD over it, and a panel or a menu over that.

use beltfire_game::Scope;
use beltfire_render::Scene;
use egui::{Align2, Color32, Painter, vec2};
use glam::Vec2;
use serde_json::{Value, json};

use super::{Shell, spectator};
use crate::desk::{Mode, Orders};
use crate::hud::pen::{NOTE, Pen};
use crate::input::Pad;
use crate::menu::{Choice, Context};
use crate::ui::{Motion, Ui};
use crate::{hud, telemetry};

impl Shell {
    /// Gives the frame's telemetry, if that is wanted and there is a seat or a menu.
    pub(crate) fn show(
        &mut self,
        scene: &mut Scene,
        painter: Painter,
        pixels: Option<Vec2>,
    ) -> Option<Value> {
        let (pen, mut kit) = (Pen::new(painter), std::mem::take(&mut self.kit));
        let stick = self.desk.hands.stick(Pad::RightStick);
        let motion = Motion {
            seconds: self.seconds,
            pointer: pen.place(self.desk.pointer),
            stick: egui::vec2(stick.x, -stick.y),
            uses_gamepad: self.desk.uses_gamepad,
            triggers: self.desk.hands.pad(Pad::RightTrigger) - self.desk.hands.pad(Pad::LeftTrigger),
        };
        let (mut orders, page) = (Orders::default(), self.desk.mode.has_menu().then(|| self.menu.page()));
        let (line, choice) = kit.show(&pen, motion, |ui| {
            let line = self.show_match(ui, scene, &mut orders, pixels);
            (line, self.show_menu(ui))
        });
        self.kit = kit;
        let line = pixels.and_then(|pixels| {
            let mut line = line.or(page.map(|_| json!({})))?;
            telemetry::describe_desk(&self.desk, page, self.menu.notices.shown(), &mut line);
            line["widgets"] = telemetry::describe_widgets(&self.kit, pixels.y / pen.page.height());
            line["error"] = json!(page.and_then(|_| self.menu.error()));
            Some(line)
        });
        self.desk.presses.clear();
        self.carry_out(orders);
        choice.into_iter().for_each(|choice| self.obey(choice));
        line
    }

    fn show_match(
        &mut self,
        ui: &mut Ui<'_>,
        scene: &mut Scene,
        orders: &mut Orders,
        pixels: Option<Vec2>,
    ) -> Option<Value> {
        let Some(session) = &mut self.session else {
            match &mut self.backdrop.flight {
                Some(flight) => flight.frame(&self.desk, Vec2::ZERO).fill(scene),
                None => scene.clear(),
            }
            if !self.backdrop.is_ready() {
                ui.rect_filled(ui.page, 0.0, Color32::BLACK.gamma_multiply(self.backdrop.darkness()));
            }
            return None;
        };
        let (mode, pace) = (self.desk.mode, session.pace(&self.desk));
        let mut cursor = session.flight.helm.lock().input.cursor;
        if self.desk.is_in_cavern || self.desk.is_on_foot {
            cursor = Vec2::ZERO;
        } else if self.is_unattended {
            // A bot has no cursor, so the cross-hair goes where a person would have it: on the lead circle.
            let target = session.flight.frame(&self.desk, cursor).now.and_then(|now| now.target);
            cursor = target.map_or(cursor, |target| target.circle);
        }
        let frame = session.flight.frame(&self.desk, cursor);
        frame.fill(scene);
        if !(mode.has_menu() || mode == Mode::Panel && session.panels.covers_hud()) {
            hud::draw(Painter::clone(ui), &frame);
        }
        if matches!(mode, Mode::Flying | Mode::Panel) && frame.now.is_some() {
            session.panels.show(ui, &frame, orders);
        }
        let mut line = pixels.and_then(|pixels| telemetry::describe(&frame, pixels));
        if let Some(line) = &mut line {
            (line["pace"], line["watching"]) = (json!(pace), json!(session.flight.subject_name()));
        }
        if mode == Mode::Spectating {
            spectator::caption(ui, &session.flight, &self.desk, &session.standing());
        }
        if pace > 1 {
            let at = ui.page.center_bottom() - vec2(0.0, 108.0);
            ui.text(at, Align2::CENTER_CENTER, &format!("FAST-FORWARD ×{pace}"), 18.0, NOTE);
        }
        line
    }

    fn show_menu(&mut self, ui: &mut Ui<'_>) -> Option<Choice> {
        let choice = self.desk.mode.has_menu().then(|| {
            let standing = self.session.as_ref().map(|session| session.standing());
            let (desk, clipboard) = (&mut self.desk, &mut self.clipboard);
            self.menu
                .show(ui, &mut Context { desk, clipboard, standing, credits: self.store.purse.get().credits })
        });
        self.menu.notices.show(ui);
        choice.flatten()
    }

    fn carry_out(&mut self, orders: Orders) {
        let (preferences, Some(session)) = (&mut self.desk.preferences, &mut self.session) else { return };
        preferences.outfit = orders.outfit.unwrap_or(preferences.outfit);
        preferences.cavern_class = orders.class.unwrap_or(preferences.cavern_class);
        preferences.learned.extend(orders.learned.into_iter().map(str::to_owned));
        session.flight.outing.tracked = orders.track.or(session.flight.outing.tracked);
        orders.outfit.into_iter().for_each(|outfit| session.flight.wear(outfit));
        orders.requests.into_iter().for_each(|request| session.flight.request(request));
        if orders.leave {
            self.obey(Choice::Leave);
        } else if orders.pause {
            self.pause();
        } else if let Some(text) = orders.draft {
            self.start_line(Scope::All);
            self.desk.draft.insert(&text);
        } else if matches!(self.desk.mode, Mode::Flying | Mode::Panel | Mode::Spectating)
            && session.mode() != self.desk.mode
        {
            self.resume();
        }
    }
}
