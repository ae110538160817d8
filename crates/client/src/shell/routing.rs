//! Where an event goes: to the ship, the chat, a page, or a binding that is waiting for one.

use beltfire_game::{Request, Scope};
use glam::Vec2;
use winit::keyboard::KeyCode;

use super::Shell;
use crate::chat::Draft;
use crate::desk::Mode;
use crate::input::{Action, Button, Hands, Layout, Pad, Realm};
use crate::menu::Choice;
use crate::ui::Gesture;

const MAX_QUEUED: usize = 4_096;
/// Seconds until a direction that is held on a gamepad repeats, and from then on.
const REPEAT: [f32; 2] = [0.4, 0.09];
/// A pointer that moves less than this across the screen may have been moved by the game, or by a knock.
const NUDGE: f32 = 0.01;

#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// A screen position.
    Pointer(Vec2),
    Focus(bool),
    /// How far in it is, from 0 to 1, and what it would mean to a menu.
    Button(Button, f32, Option<Gesture>),
    /// A key that is held repeats.
    Repeat(Button, Gesture),
    /// One that comes of no button, such as an input method's.
    Gesture(Gesture),
    Unplugged,
}

impl Event {
    pub(crate) fn pad(pad: Pad, level: f32) -> Self {
        Self::Button(Button::Pad(pad), level, meaning(pad))
    }
}

fn meaning(pad: Pad) -> Option<Gesture> {
    Some(match pad {
        Pad::A => Gesture::Confirm,
        Pad::B | Pad::Start => Gesture::Back,
        Pad::Cross(way) | Pad::LeftStick(way) => Gesture::Go(way),
        Pad::LeftBumper => Gesture::Turn(-1),
        Pad::RightBumper => Gesture::Turn(1),
        _ => return None,
    })
}

impl Shell {
    pub(crate) fn handle(&mut self, event: Event) {
        if matches!((self.queue.back(), &event), (Some(Event::Pointer(_)), Event::Pointer(_))) {
            self.queue.pop_back();
        } else if self.queue.len() >= MAX_QUEUED {
            self.queue.clear();
            self.enter(self.desk.mode);
        }
        self.queue.push_back(event);
        self.drain();
    }

    /// Goes on until a page has something to answer.
    pub(super) fn drain(&mut self) {
        while !self.kit.is_busy()
            && let Some(event) = self.queue.pop_front()
        {
            let unanswered = self.route(event).and_then(|gesture| self.offer(gesture));
            self.session.iter().for_each(|session| session.steer(&self.desk));
            if let Some(gesture) = unanswered {
                return self.queue.push_front(Event::Gesture(gesture));
            }
        }
    }

    pub(super) fn repeat_direction(&mut self) {
        let held = self.desk.hands.down().find_map(|button| match button {
            Button::Pad(pad) => meaning(pad).filter(|gesture| matches!(gesture, Gesture::Go(_))),
            _ => None,
        });
        self.until_repeat =
            if held.is_some() { self.until_repeat - self.seconds.min(REPEAT[1]) } else { REPEAT[0] };
        if let Some(gesture) = held.filter(|_| self.until_repeat < 0.0 && !self.menu.is_listening()) {
            self.until_repeat = REPEAT[1];
            self.handle(Event::Gesture(gesture));
        }
    }

    pub(super) fn pasted(&mut self, text: String) {
        if let Some(text) = self.menu.take_pasted(text) {
            self.handle(Event::Gesture(Gesture::Text(text)));
        }
    }

    /// Gives what is left for the chat or a page.
    fn route(&mut self, event: Event) -> Option<Gesture> {
        match event {
            Event::Pointer(at) => {
                self.desk.uses_gamepad &= at.length() < NUDGE || at.distance(self.desk.pointer) < NUDGE;
                self.desk.pointer = at;
            }
            Event::Focus(is_focused) if is_focused != self.is_focused => {
                self.is_focused = is_focused;
                self.interrupt(!is_focused);
            }
            Event::Focus(_) => {}
            Event::Unplugged => self.interrupt(self.desk.uses_gamepad),
            Event::Button(button, level, gesture) => return self.button(button, level, gesture),
            // A key that was already down when the chat opened must not fill it.
            Event::Repeat(button, gesture) => {
                let is_held = self.desk.hands.down().any(|down| down == button);
                let repeats =
                    !matches!(gesture, Gesture::Confirm | Gesture::Back) && !self.menu.is_listening();
                return (is_held && repeats).then_some(gesture);
            }
            Event::Gesture(gesture) => return Some(gesture),
        }
        None
    }

    /// Lets go of everything. A half-written line waits for the pilot to come back, and so does a page.
    fn interrupt(&mut self, pauses: bool) {
        self.desk.hands = Hands::default();
        match self.desk.mode {
            Mode::Flying | Mode::Panel if pauses => self.pause(),
            Mode::Flying | Mode::Spectating => self.enter(self.desk.mode),
            _ => {}
        }
    }

    fn button(&mut self, button: Button, level: f32, gesture: Option<Gesture>) -> Option<Gesture> {
        // A gamepad is heard by every program at once.
        if button.is_pad() && !self.is_focused {
            return None;
        }
        if !self.desk.hands.set(button, level) {
            return gesture.filter(|gesture| *gesture == Gesture::Release);
        }
        self.desk.uses_gamepad = button.is_pad();
        if self.menu.is_listening() {
            self.menu.hear(button, &mut self.desk);
            return None;
        }
        let is_writing = self.kit.typing_area().is_some();
        let is_bound = !is_writing && self.desk.actions(button).next().is_some();
        let is_building = self.session.as_ref().is_some_and(|session| session.flight.outing.mason.is_on);
        match (self.desk.mode, gesture) {
            (Mode::Flying, _) if button == Button::Key(KeyCode::Escape) && is_building => {
                self.desk.presses.push(Action::Build)
            }
            (Mode::Flying | Mode::Spectating, _) if button.is_reserved() => self.pause(),
            (Mode::Panel, _) if button == Button::Pad(Pad::Start) => self.pause(),
            (Mode::Flying | Mode::Spectating, _) | (_, None) => self.act(button),
            // The keys that open panels are mostly letters, and Tab.
            (Mode::Panel, Some(Gesture::Text(text))) if is_bound && text != " " => self.act(button),
            (Mode::Panel, Some(Gesture::Cycle(_))) if is_bound => self.act(button),
            // Shortcuts go by what is printed on a key, which on some layouts is not what it gives.
            (Mode::Paused | Mode::Over, Some(Gesture::Text(text)))
                if text != " " && self.kit.typing_area().is_none() =>
            {
                let label = self.desk.layout.label(button);
                return Some(Gesture::Text(if label.is_ascii() {
                    label
                } else {
                    Layout::default().label(button)
                }));
            }
            (_, gesture) => {
                self.desk.hands.spend(button);
                return gesture;
            }
        }
        None
    }

    fn act(&mut self, button: Button) {
        let is_playing = matches!(self.desk.mode, Mode::Flying | Mode::Spectating);
        let may_chat = is_playing && self.is_online();

        for action in self.desk.actions(button).collect::<Vec<_>>() {
            match action {
                Action::FullScreen => self.desk.preferences.full_screen ^= true,
                Action::NetGraph => self.desk.net_graph ^= true,
                Action::ChatAll if may_chat => self.start_line(Scope::All),
                Action::ChatTeam if may_chat => self.start_line(Scope::Team),
                Action::ChatParty if may_chat => self.start_line(Scope::Party),
                Action::View if self.desk.mode == Mode::Flying => {
                    self.desk.preferences.cockpit ^= true;
                }
                Action::Spectate if is_playing => self.obey(Choice::Spectate),
                _ if is_playing || self.desk.mode == Mode::Panel => self.desk.presses.push(action),
                _ => {}
            }
        }
    }

    /// Gives it back if the page has another to answer first.
    fn offer(&mut self, gesture: Gesture) -> Option<Gesture> {
        match self.desk.mode {
            Mode::Flying | Mode::Spectating => {}
            _ if gesture == Gesture::Paste => self.clipboard.paste(),
            Mode::Typing => self.write(&gesture),
            _ => return self.kit.offer(gesture),
        }
        None
    }

    pub(super) fn start_line(&mut self, scope: Scope) {
        self.desk.draft = Draft::new(scope);
        self.enter(Mode::Typing);
    }

    fn write(&mut self, gesture: &Gesture) {
        let (has_teams, draft) = (self.desk.realm() == Realm::Belt, &mut self.desk.draft);
        match gesture {
            Gesture::Confirm => {
                if let Some((session, words)) = self.session.as_mut().zip(draft.words()) {
                    session.flight.request(Request::Say(draft.scope, words));
                }
                self.resume();
            }
            Gesture::Back => self.resume(),
            Gesture::Cycle(_) if has_teams => draft.next_scope(),
            _ => _ = draft.obey(gesture),
        }
    }
}
