//! The main menu and the pause menu, a page to a file.

mod boarding;
mod browser;
mod caverns;
mod controls;
mod front;
mod host;
mod hosted;
mod join;
mod logo;
mod notices;
mod pause;
mod pilot;
mod preferences;
mod set_up;

use std::path::PathBuf;

use beltfire_assembly::{Mode, Peers, Pilot};
use beltfire_game::Team;
use beltfire_host::{Homeworld, Invite, NoHome, Online};
use beltfire_world::planet::PlanetId;
use egui::Rect;

pub(crate) use self::hosted::Hosted;
use self::notices::Notices;
use crate::clipboard::Clipboard;
use crate::desk::Desk;
use crate::input::Button;
use crate::offline_settings;
use crate::ready_room::Venue;
use crate::settings::Folders;
use crate::ui::{Ui, cut_bottom, cut_left};

/// The height of a row of a form, and the gap under it.
const ROW: f32 = 38.0;
const GAP: f32 = 5.0;

/// A page of the menus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Page {
    /// The first.
    #[default]
    Main,
    /// Choosing an offline match.
    SetUp,
    /// The caverns' briefing, and choosing an offline match in one.
    Caverns,
    /// Starting a server or a peer-to-peer match.
    Host,
    /// Joining one.
    Join,
    /// The server browser.
    Servers,
    /// The settings.
    Settings,
    /// The pause menu, which needs a match.
    Pause,
    /// Why an online match has ended for the pilot.
    Over,
}

impl Page {
    /// Those that need no match.
    pub const MENU: [Self; 7] =
        [Self::Main, Self::SetUp, Self::Caverns, Self::Host, Self::Join, Self::Servers, Self::Settings];

    /// What flags and the telemetry call it.
    pub fn name(self) -> &'static str {
        ["main", "set-up", "caverns", "host", "join", "servers", "settings", "pause", "over"][self as usize]
    }

    /// The kind of battle that goes on behind it.
    pub(crate) fn setting(self) -> Mode {
        if self == Self::Caverns { Mode::Cavern } else { Mode::Belt }
    }
}

/// What the player has decided.
pub(crate) enum Choice {
    Offline(Pilot),
    Cavern(Pilot),
    /// The saved world.
    Planets(Box<Homeworld>),
    Join(Box<Online>),
    /// With its server, unless it is peer-to-peer.
    Host(Box<Online>, Option<Hosted>),
    Resume,
    Spectate,
    Team(Team),
    /// Out of a duel server's match.
    Lobby,
    /// To that planet's pad.
    Recall(PlanetId),
    Leave,
    Quit,
}

/// What a page leads to.
enum Step {
    Open(Page),
    Back,
    Choose(Choice),
    Homeworld,
}

/// The match that a menu is over.
pub(crate) struct Standing {
    pub(crate) server: Option<String>,
    pub(crate) is_on_foot: bool,
    /// The planet whose pad would fetch the player from where it stands.
    pub(crate) recall: Option<PlanetId>,
    /// `None` but in a cavern.
    pub(crate) venue: Option<Venue>,
    /// How many there are to choose from.
    pub(crate) teams: u8,
    pub(crate) team: Team,
    /// Of the server, if it is hosted here, or of the pilot as a peer.
    pub(crate) invites: Vec<Invite>,
    /// The pilot's part among peers, and how many links it has.
    pub(crate) peers: Option<(Peers, u32)>,
    /// `None` if the player has no ship.
    pub(crate) is_spectating: Option<bool>,
    /// Why it is over, if it is.
    pub(crate) ending: String,
}

pub(crate) struct Context<'a> {
    pub(crate) desk: &'a mut Desk,
    pub(crate) clipboard: &'a mut Clipboard,
    pub(crate) standing: Option<Standing>,
    /// In the offline purse.
    pub(crate) credits: u32,
}

pub(crate) struct Menu {
    /// The pages that lead to the one that shows, which is the last.
    trail: Vec<Page>,
    pub(crate) notices: Notices,
    pilot: pilot::PilotName,
    world: Option<PathBuf>,
    host: host::Form,
    join: join::Form,
    browser: browser::Browser,
    preferences: preferences::Tabs,
    /// Which of the pause menu's invites shows.
    invite: usize,
}

impl Menu {
    pub(crate) fn new(folders: Folders) -> Self {
        let (trail, notices, join, browser, preferences, invite) = Default::default();
        let (pilot, host) = (pilot::PilotName::new(folders.pilot), host::Form::new(folders.server));
        Self { world: folders.world, trail, notices, pilot, host, join, browser, preferences, invite }
    }

    pub(crate) fn open(&mut self, page: Page) {
        self.trail = vec![page];
        self.join.forget_last();
        self.preferences.controls.stop_listening();
    }

    pub(crate) fn page(&self) -> Page {
        self.trail.last().copied().unwrap_or_default()
    }

    /// What has gone wrong on the page that shows.
    pub(crate) fn error(&self) -> Option<String> {
        let error = match self.page() {
            Page::Host => self.host.error.as_deref(),
            Page::Join => self.join.error(),
            Page::Servers => self.browser.error(),
            _ => None,
        };
        error.map(sentence)
    }

    /// Whether the next button is for a binding.
    pub(crate) fn is_listening(&self) -> bool {
        self.preferences.controls.is_listening()
    }

    pub(crate) fn hear(&mut self, button: Button, desk: &mut Desk) {
        self.preferences.controls.hear(button, desk);
    }

    /// Gives the text back, unless a Paste button asked for it.
    pub(crate) fn take_pasted(&mut self, text: String) -> Option<String> {
        self.join.take_pasted(text)
    }

    /// Continues the saved world, or founds one.
    fn open_world(&self) -> Result<Homeworld, String> {
        let settings = offline_settings(Mode::Planets, Pilot::Person).map_err(|error| error.to_string())?;
        let name = self.pilot.open().map(|pilot| pilot.name().clone()).unwrap_or_default();
        let folder = self.world.as_ref().ok_or(NoHome.to_string())?;
        Homeworld::open(&settings, None, folder, name).map_err(|error| error.to_string())
    }

    pub(crate) fn show(&mut self, ui: &mut Ui<'_>, context: &mut Context<'_>) -> Option<Choice> {
        let step = match (self.page(), context.standing.take()) {
            (Page::SetUp, _) => set_up::show(ui, context.desk),
            (Page::Caverns, _) => caverns::show(ui, context.desk),
            (Page::Host, _) => self.host.show(ui, &mut self.pilot, &mut context.desk.preferences.relay),
            (Page::Join, _) => self.join.show(ui, context, &mut self.pilot),
            (Page::Servers, _) => self.browser.show(ui, context.desk, &mut self.join, &self.pilot),
            (Page::Settings, _) => {
                self.preferences.show(ui, context.desk, &mut self.pilot, &mut self.notices)
            }
            (Page::Pause, Some(standing)) => {
                pause::show(ui, context, &standing, &mut self.invite, &mut self.notices)
            }
            (Page::Over, Some(standing)) => pause::over(ui, &standing),
            _ => front::show(ui, context),
        };
        match step? {
            Step::Open(page) => self.trail.push(page),
            Step::Back => _ = self.trail.pop(),
            Step::Choose(choice) => return Some(choice),
            Step::Homeworld => match self.open_world() {
                Ok(world) => return Some(Choice::Planets(Box::new(world))),
                Err(trouble) => self.notices.tell(trouble),
            },
        }
        ui.refocus();
        None
    }
}

/// Takes a row for buttons off the bottom of a sheet, and puts the way back at its left. Gives the rest of the row,
/// and whether to go back.
fn way_back(ui: &mut Ui<'_>, inside: &mut Rect, label: &str) -> (Rect, bool) {
    let mut row = cut_bottom(inside, 42.0, 12.0);
    let is_back = ui.button(cut_left(&mut row, 130.0, 10.0), label);
    (row, is_back || ui.back())
}

fn key_hints(desk: &Desk) -> &'static str {
    if desk.uses_gamepad { "[A] select    [B] back" } else { "[Enter] select    [Esc] back" }
}

/// A message as a sentence.
fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
