//! The widgets of the menus and of a match's panels, for mouse, keyboard and gamepad alike.
//!
//! A page calls one method of [`Ui`] for each widget on every frame, and gives its place in points. The [`Kit`]
//! remembers the last frame's widgets, which is how it knows what is under the pointer and where an arrow leads.

mod buttons;
mod dressing;
mod field;
mod focus;
mod gesture;
mod keyboard;
mod layout;
mod list;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Deref;

use egui::{Pos2, Rect, Vec2};

pub(crate) use self::field::Field;
use self::focus::Id;
pub(crate) use self::focus::{Role, Widget};
pub(crate) use self::gesture::{Gesture, Way};
pub(crate) use self::layout::{columns, cut_bottom, cut_left, cut_right, cut_top, rows};
use crate::hud::pen::Pen;

/// Something that a widget did, which has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Hover,
    Click,
    Back,
    Denied,
    /// A slider or a chooser moved by a step.
    Tick,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Response {
    /// It is under the pointer, or has the focus of keys and gamepad.
    pub(crate) hot: bool,
    pub(crate) clicked: bool,
}

/// What moves by degrees, during one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    pub(crate) seconds: f32,
    pub(crate) pointer: Pos2,
    /// The right one, with Y down.
    pub(crate) stick: Vec2,
    /// The right trigger less the left.
    pub(crate) triggers: f32,
    pub(crate) uses_gamepad: bool,
}

/// What lasts from one frame to the next.
#[derive(Debug, Default)]
pub(crate) struct Kit {
    /// A frame takes one, so that each meets the page that the one before has led to.
    gesture: Option<Gesture>,
    widgets: Vec<Widget>,
    focus: Option<Widget>,
    hovered: Option<Id>,
    /// While the left button is down: the widget that it went down on, if any.
    grip: Option<Option<Id>>,
    is_by_mouse: bool,
    /// The page has changed, and its widgets are not known yet.
    is_blind: bool,
    pointer: Pos2,
    page: Option<Rect>,
    seconds: f32,
    keyboard: Option<keyboard::Keyboard>,
    pub(crate) cues: Vec<Cue>,
}

impl Kit {
    /// Keeps a gesture for the next frame, or gives it back if that has one already.
    pub(crate) fn offer(&mut self, gesture: Gesture) -> Option<Gesture> {
        let is_typing = self.typing_area().is_some();
        match (&mut self.gesture, gesture) {
            (Some(Gesture::Text(text)), Gesture::Text(more)) if is_typing => text.push_str(&more),
            (Some(Gesture::Wheel(sum)), Gesture::Wheel(notches)) => *sum += notches,
            (Some(_), gesture) => return Some(gesture),
            (slot, gesture) => *slot = Some(gesture),
        }
        None
    }

    /// Notches and letters add up, so that neither falls behind when frames are slow.
    pub(crate) fn is_busy(&self) -> bool {
        match self.gesture {
            None | Some(Gesture::Wheel(_)) => self.is_blind,
            Some(Gesture::Text(_)) => self.is_blind || self.typing_area().is_none(),
            Some(_) => true,
        }
    }

    /// Forgets the page.
    pub(crate) fn restart(&mut self) {
        (self.widgets, self.focus, self.grip, self.is_blind) = (Vec::new(), None, None, true);
    }

    /// The last frame's widgets, each with whether it has the focus.
    pub(crate) fn widgets(&self) -> impl Iterator<Item = (&Widget, bool)> {
        self.widgets.iter().map(|widget| (widget, self.has_focus(&widget.id)))
    }

    /// The text field that has the focus, if one does.
    pub(crate) fn typing_area(&self) -> Option<Rect> {
        self.focus.as_ref().filter(|focus| focus.role == Role::Field).map(|focus| focus.rect)
    }

    /// Draws one frame's widgets.
    pub(crate) fn show<T>(&mut self, pen: &Pen, motion: Motion, page: impl FnOnce(&mut Ui<'_>) -> T) -> T {
        let travel = motion.pointer - self.pointer;
        self.cues.clear();
        self.seconds += motion.seconds;
        self.follow_pointer(motion.pointer, pen.page);
        self.work_keyboard(motion.uses_gamepad);
        let mut ui = Ui { pen, kit: self, motion, travel, widgets: Vec::new(), is_new_page: false };
        let outcome = page(&mut ui);
        ui.show_keyboard();
        let Ui { widgets, is_new_page, .. } = ui;
        self.settle(widgets);
        if is_new_page {
            // News from a server can change a page in the middle of a click, which still counts if its button stays.
            let grip = self.grip.take().filter(Option::is_some);
            self.restart();
            self.grip = grip;
        }
        outcome
    }

    fn has_focus(&self, id: &Id) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.id == *id)
    }
}

/// One frame of a page.
pub(crate) struct Ui<'a> {
    pub(crate) pen: &'a Pen,
    kit: &'a mut Kit,
    motion: Motion,
    travel: Vec2,
    widgets: Vec<Widget>,
    is_new_page: bool,
}

impl Deref for Ui<'_> {
    type Target = Pen;

    fn deref(&self) -> &Pen {
        self.pen
    }
}

impl Ui<'_> {
    /// Something to point at and press, which the caller draws. Of two that overlap, the later is on top.
    pub(crate) fn widget(&mut self, rect: Rect, label: &str, enabled: bool) -> Response {
        self.add(rect, label, enabled, Role::Plain).1
    }

    /// Whether Esc or the gamepad's B was pressed.
    pub(crate) fn back(&mut self) -> bool {
        let is_back = self.take(|gesture| *gesture == Gesture::Back);
        self.cue_if(is_back, Cue::Back)
    }

    /// Whether Enter was pressed in a text field. Asked first, it keeps that from the page's main button.
    pub(crate) fn entered(&mut self) -> bool {
        let is_typing = self.kit.typing_area().is_some();
        self.take(|gesture| is_typing && *gesture == Gesture::Confirm)
    }

    /// Whether the key with this letter or digit on it was pressed, outside a text field.
    pub(crate) fn shortcut(&mut self, key: &str) -> bool {
        let is_free = self.kit.typing_area().is_none();
        self.take(|gesture| {
            is_free && matches!(gesture, Gesture::Text(text) if text.eq_ignore_ascii_case(key))
        })
    }

    /// Says that the page has changed, so the focus starts afresh.
    pub(crate) fn refocus(&mut self) {
        self.is_new_page = true;
    }

    /// Makes the last widget the one that a new page's focus starts on.
    pub(crate) fn suggest(&mut self, is_suggested: bool) {
        self.widgets.last_mut().into_iter().for_each(|widget| widget.is_suggested = is_suggested);
    }

    /// The label of the widget that had the focus in the last frame.
    pub(crate) fn focused(&self) -> &str {
        self.kit.focus.as_ref().map_or("", Widget::label)
    }

    pub(crate) fn mouse(&self) -> Pos2 {
        self.motion.pointer
    }

    /// Whether the mouse was used more lately than the keys and the gamepad.
    pub(crate) fn is_by_mouse(&self) -> bool {
        self.kit.is_by_mouse
    }

    /// Whether the left button is down.
    pub(crate) fn is_pressing(&self) -> bool {
        self.kit.grip.is_some()
    }

    /// How far the pointer has moved in this frame with the left button down.
    pub(crate) fn drag(&self) -> Vec2 {
        let is_down = self.kit.grip.is_some() && self.kit.gesture != Some(Gesture::Press);
        if is_down { self.travel } else { Vec2::ZERO }
    }

    /// Notches of the wheel, up being positive. The triggers turn it too.
    pub(crate) fn wheel(&self) -> f32 {
        let notches = if let Some(Gesture::Wheel(notches)) = self.kit.gesture { notches } else { 0.0 };
        notches + 8.0 * self.motion.triggers * self.motion.seconds
    }

    /// The right stick.
    pub(crate) fn stick(&self) -> Vec2 {
        self.motion.stick
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.motion.seconds
    }

    /// Seconds for which frames have been shown, for what blinks or slides.
    pub(crate) fn clock(&self) -> f32 {
        self.kit.seconds
    }

    fn add(&mut self, rect: Rect, label: &str, enabled: bool, role: Role) -> (Id, Response) {
        let id = (label.to_owned(), self.widgets.iter().filter(|other| other.id.0 == label).count());
        self.widgets.push(Widget { id: id.clone(), rect, enabled, role, value: None, is_suggested: false });
        let (is_hovered, has_focus) = (self.kit.hovered.as_ref() == Some(&id), self.kit.has_focus(&id));
        // Enter in a text field presses the page's main button.
        let is_default = has_focus || role == Role::Primary && self.kit.typing_area().is_some();
        let is_gripped = self.is_gripped(&id);
        let pressed = self.take(|gesture| match gesture {
            Gesture::Release => is_hovered && is_gripped,
            _ if role == Role::Field => false,
            Gesture::Confirm => is_default,
            Gesture::Text(text) => has_focus && text == " ",
            _ => false,
        });
        if pressed {
            self.kit.grip = None;
            self.kit.cues.push(if enabled { Cue::Click } else { Cue::Denied });
        }
        let hot = if self.kit.is_by_mouse { is_hovered } else { has_focus };
        (id, Response { hot, clicked: pressed && enabled })
    }

    fn is_gripped(&self, id: &Id) -> bool {
        self.kit.grip.as_ref().is_some_and(|grip| grip.as_ref() == Some(id))
    }

    /// Says what the last widget shows, for the telemetry.
    pub(crate) fn tell(&mut self, value: &str) {
        self.widgets.last_mut().into_iter().for_each(|widget| widget.value = Some(value.to_owned()));
    }

    fn take(&mut self, wanted: impl FnOnce(&Gesture) -> bool) -> bool {
        self.kit.gesture.take_if(|gesture| wanted(gesture)).is_some()
    }

    fn cue_if(&mut self, happened: bool, cue: Cue) -> bool {
        self.kit.cues.extend(happened.then_some(cue));
        happened
    }
}
