//! The whole game but its window: it takes events and time, and gives a scene and an overlay.

mod backdrop;
mod panels;
mod routing;
mod session;
mod showing;
mod sounding;
mod spectator;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_assembly::{Game, Link, Pilot};
use beltfire_game::Request;
use beltfire_game::planets::Destination;
use beltfire_render::Quality;
use glam::Vec2;

use self::backdrop::Backdrop;
pub(crate) use self::routing::Event;
use self::session::Session;
use crate::Options;
use crate::clipboard::Clipboard;
use crate::desk::{Desk, Mode};
use crate::input::Hands;
use crate::menu::{Choice, Hosted, Menu, Page};
use crate::settings::{Folders, Store};
use crate::skirmish::Skirmish;
use crate::ui::Kit;

/// Radians that one count of a mouse turns the view by, at the usual sensitivity.
const LOOK: f32 = 0.002;

/// What the window does with the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grip {
    #[default]
    Free,
    /// It is hidden and kept in the window, where its place is the cross-hair's.
    Confined,
    /// It is hidden, and only the mouse's motion counts.
    Captured,
}

pub(crate) struct Shell {
    pub(crate) desk: Desk,
    pub(crate) kit: Kit,
    menu: Menu,
    session: Option<Session>,
    backdrop: Backdrop,
    /// A server that was hosted here, until it has saved and stopped.
    closing: Option<Hosted>,
    store: Store,
    clipboard: Clipboard,
    /// Events that came while a page was yet to answer an earlier one.
    queue: VecDeque<Event>,
    /// Seconds until a direction that is held on a gamepad counts again.
    until_repeat: f32,
    /// The preset that was asked for at the start, until the player picks one.
    quality: Option<Quality>,
    is_focused: bool,
    is_done: bool,
    is_unattended: bool,
    /// The last frame's length in seconds, and the screen's width over its height.
    seconds: f32,
    aspect: f32,
}

impl Shell {
    /// With no game, it starts at the menu.
    pub(crate) fn new(game: Option<Box<dyn Game>>, options: &Options, folders: Folders) -> Self {
        let store = Store::open(&folders);
        let mut shell = Self {
            desk: Desk {
                preferences: store.preferences.get().clone(),
                mode: Mode::Menu,
                ..Desk::new(options)
            },
            kit: Kit::default(),
            menu: Menu::new(folders),
            session: None,
            backdrop: Backdrop::default(),
            closing: None,
            store,
            clipboard: Clipboard::default(),
            queue: VecDeque::new(),
            until_repeat: 0.0,
            quality: options.quality,
            is_focused: false,
            is_done: false,
            is_unattended: false,
            seconds: 0.0,
            aspect: options.size.0 as f32 / options.size.1 as f32,
        };
        match game {
            Some(game) => shell.begin(Session::new(game).on_autopilot(options.autopilot)),
            None => shell.open_menu(options.page),
        }
        shell
    }

    /// For a screenshot: with the default settings, nothing saved, and the menu's battle there from the start.
    pub(crate) fn unattended(game: Option<Box<dyn Game>>, options: &Options) -> Self {
        let mut shell = Self::new(game, &Options { autopilot: true, ..options.clone() }, Folders::default());
        shell.desk.preferences.cockpit = false;
        shell.backdrop.wait();
        shell.is_unattended = true;
        shell
    }

    /// How the pilot stands with the match, if there is one.
    pub(crate) fn link(&self) -> Option<&Link> {
        self.session.as_ref().map(|session| session.flight.link())
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done || self.link() == Some(&Link::Left)
    }

    /// Whether the match runs in real time, whatever it is told.
    pub(crate) fn is_online(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.flight.is_online())
    }

    /// Whether there is a match to see, the player's or the menu's.
    pub(crate) fn has_picture(&self) -> bool {
        self.session.as_ref().map_or(self.backdrop.is_ready(), |session| session.flight.is_seated())
    }

    /// Whether a few frames a second would do.
    pub(crate) fn is_idle(&self) -> bool {
        !self.is_focused && self.desk.mode.has_menu()
    }

    pub(crate) fn grip(&self) -> Grip {
        match self.is_focused && matches!(self.desk.mode, Mode::Flying | Mode::Typing | Mode::Spectating) {
            true if self.desk.has_mouse_look() => Grip::Captured,
            true => Grip::Confined,
            false => Grip::Free,
        }
    }

    /// Takes the mouse's own motion, in counts to the right and toward the player.
    pub(crate) fn look(&mut self, counts: Vec2) {
        let (feel, is_looking) = (self.desk.preferences.feel, self.grip() == Grip::Captured);
        if let Some(session) = self.session.as_ref().filter(|_| is_looking && self.desk.mode == Mode::Flying)
        {
            let up = if feel.inverts_mouse { 1.0 } else { -1.0 };
            self.desk.uses_gamepad = false;
            session.steer(&self.desk);
            session.flight.helm.lock().turn(counts * Vec2::new(1.0, up) * feel.look * LOOK);
        }
    }

    /// `None` leaves it to the device.
    pub(crate) fn quality(&self) -> Option<Quality> {
        self.quality.or(self.desk.preferences.quality)
    }

    /// Lets a frame's time pass, on a screen of this many pixels.
    pub(crate) fn advance(&mut self, time: Duration, pixels: Vec2) {
        (self.seconds, self.aspect) = (time.as_secs_f32(), pixels.x / pixels.y);
        self.drain();
        self.repeat_direction();
        match &mut self.session {
            Some(session) => session.advance(time, self.aspect, &self.desk),
            None => {
                self.backdrop.suit(self.menu.page().setting());
                self.backdrop.advance(time, self.aspect, &self.desk);
            }
        }
        self.desk.is_in_cavern = self.session.as_ref().is_some_and(|session| session.flight.is_in_cavern());
        self.desk.is_on_foot = self.session.as_ref().is_some_and(|session| session.flight.is_on_foot());
        if matches!(self.link(), Some(Link::Over(_))) && self.desk.mode != Mode::Over {
            self.menu.open(Page::Over);
            self.enter(Mode::Over);
        }
        self.tidy();
    }

    /// Saves what has changed, and hears from what runs on other threads.
    fn tidy(&mut self) {
        if self.desk.preferences.quality != self.store.preferences.get().quality {
            self.quality = None;
        }
        self.store.preferences.set(&self.desk.preferences);
        self.session.iter().filter_map(Session::offline_purse).for_each(|purse| self.store.purse.set(&purse));
        self.store.preferences.flush();
        self.store.purse.flush();
        let among_peers =
            self.session.as_ref().and_then(|session| session.flight.peers()?.0.trouble.as_deref());
        self.menu.notices.track([self.store.preferences.trouble(), self.store.purse.trouble(), among_peers]);
        if let Some(outcome) = self.closing.as_mut().and_then(Hosted::poll) {
            self.closing = None;
            outcome.unwrap_or_else(|error| self.menu.notices.tell(error));
        }
        match self.clipboard.poll() {
            Some(Ok(text)) => self.pasted(text),
            Some(Err(trouble)) => self.menu.notices.tell(trouble),
            None => {}
        }
    }

    /// Nothing stays held, since the release of a key may go to another window or to the chat. But a panel that
    /// is held open needs its key, and the keys that fly the ship work again as soon as it closes.
    fn enter(&mut self, mode: Mode) {
        if !matches!((self.desk.mode, mode), (Mode::Flying, Mode::Panel) | (Mode::Panel, Mode::Flying)) {
            self.desk.hands = Hands::default();
        }
        self.desk.mode = mode;
        if self.grip() != Grip::Free {
            self.desk.pointer = Vec2::ZERO;
        }
        self.kit.restart();
        self.session.iter().for_each(|session| session.let_go(&self.desk));
    }

    fn pause(&mut self) {
        self.menu.open(Page::Pause);
        self.enter(Mode::Paused);
    }

    fn resume(&mut self) {
        self.enter(self.session.as_ref().map_or(Mode::Menu, Session::mode));
    }

    fn resume_with(&mut self, request: Request) {
        if let Some(session) = &mut self.session {
            session.flight.request(request);
        }
        self.resume();
    }

    fn open_menu(&mut self, page: Page) {
        self.closing = self.session.take().and_then(Session::end).or(self.closing.take());
        self.backdrop.prepare(page.setting());
        self.menu.open(page);
        self.enter(Mode::Menu);
    }

    fn begin(&mut self, session: Session) {
        self.session = Some(session);
        self.resume();
    }

    fn obey(&mut self, choice: Choice) {
        match choice {
            Choice::Offline(pilot) => self.begin_offline(&self.desk.preferences.skirmish.clone(), pilot),
            Choice::Cavern(pilot) => self.begin_offline(&self.desk.preferences.cavern.clone(), pilot),
            Choice::Planets(world) => self.begin(Session::new(world)),
            Choice::Join(online) => self.begin(Session::new(online)),
            Choice::Host(online, hosted) => {
                self.session = Some(Session::new(online).hosting(hosted));
                // A host's first need is the invite, which is on the pause menu.
                self.pause();
            }
            Choice::Resume => self.resume(),
            Choice::Spectate => {
                self.session.iter_mut().for_each(Session::toggle_spectating);
                self.resume();
            }
            Choice::Team(team) => self.resume_with(Request::JoinTeam(team)),
            Choice::Lobby => self.resume_with(Request::Withdraw),
            Choice::Recall(planet) => self.resume_with(Request::Travel(Destination::Planet(planet))),
            Choice::Leave => self.open_menu(Page::Main),
            Choice::Quit => self.is_done = true,
        }
    }

    fn begin_offline(&mut self, skirmish: &Skirmish, pilot: Pilot) {
        match skirmish.start(pilot, *self.store.purse.get()) {
            Ok(game) => self.begin(Session::new(Box::new(game)).flown_by(pilot)),
            Err(error) => self.menu.notices.tell(error.to_string()),
        }
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.store.preferences.set(&self.desk.preferences);
    }
}
