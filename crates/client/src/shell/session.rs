//! One match that the player is in.

use std::time::Duration;

use beltfire_assembly::{Game, Link, Pilot};
use beltfire_game::{Outfit, Purse, Weapon};

use super::panels::Panels;
use super::spectator;
use crate::desk::{Desk, Mode};
use crate::flight::Flight;
use crate::input::{Action, Input};
use crate::menu::{Hosted, Standing};
use crate::text::SystemFonts;

/// Offline, a longer stall than this is skipped, since the pilot could not have flown through it.
pub(super) const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// How many times faster fast-forward is, for a pilot and for a spectator.
const FAST: [u32; 2] = [4, 8];

pub(super) struct Session {
    pub(super) flight: Flight,
    pub(super) panels: Panels,
    /// It comes after the flight, so that the pilot has left before the server stops.
    pub(super) hosted: Option<Hosted>,
    /// With a bot in the seat, the player can only watch.
    pilot: Pilot,
    is_spectating: bool,
}

impl Session {
    pub(super) fn new(game: Box<dyn Game>) -> Self {
        if game.server().is_some() {
            SystemFonts::prepare();
        }
        let (panels, hosted, is_spectating) = Default::default();
        Self { flight: Flight::new(game), panels, hosted, pilot: Pilot::Person, is_spectating }
    }

    pub(super) fn hosting(self, hosted: Option<Hosted>) -> Self {
        Self { hosted, ..self }
    }

    pub(super) fn flown_by(mut self, pilot: Pilot) -> Self {
        self.flight.is_show = pilot == Pilot::Bot;
        Self { pilot, is_spectating: pilot == Pilot::Bot, ..self }
    }

    /// With a bot flying, the player still sees the pilot's own screen.
    pub(super) fn on_autopilot(self, is_on: bool) -> Self {
        self.flight.helm.lock().gaze.is_passenger = is_on;
        self
    }

    /// Leaves, and gives any server that is now stopping.
    pub(super) fn end(self) -> Option<Hosted> {
        drop(self.flight);
        self.hosted.inspect(Hosted::stop)
    }

    /// The mode that it is in with no menu up.
    pub(super) fn mode(&self) -> Mode {
        match (self.is_spectating, self.panels.is_open()) {
            (true, _) => Mode::Spectating,
            (false, true) => Mode::Panel,
            (false, false) => Mode::Flying,
        }
    }

    pub(super) fn toggle_spectating(&mut self) {
        self.is_spectating = !self.is_spectating || self.pilot == Pilot::Bot;
    }

    pub(super) fn standing(&self) -> Standing {
        let ((teams, team), peers) = (self.flight.teams(), self.flight.peers());
        let own = peers.iter().flat_map(|(peers, _)| &peers.invites).filter_map(|invite| invite.parse().ok());
        Standing {
            server: self.flight.server().map(str::to_owned),
            is_on_foot: self.flight.is_on_foot(),
            recall: self.flight.recall(),
            venue: self.flight.venue(),
            teams,
            team,
            invites: self.hosted.as_ref().map_or_else(|| own.collect(), |hosted| hosted.invites.clone()),
            peers: peers.map(|(peers, links)| (peers.clone(), links)),
            is_spectating: (self.pilot == Pilot::Person).then_some(self.is_spectating),
            ending: if let Link::Over(reason) = self.flight.link() { reason.clone() } else { String::new() },
        }
    }

    /// What there is to keep, if a person is earning it offline.
    pub(super) fn offline_purse(&self) -> Option<Purse> {
        self.flight.purse().filter(|_| self.pilot == Pilot::Person && !self.flight.is_online())
    }

    /// How many times faster than real time the match runs.
    pub(super) fn pace(&self, desk: &Desk) -> u32 {
        match desk.mode {
            _ if self.flight.is_online() => 1,
            Mode::Paused => 0,
            Mode::Panel if self.panels.holds_match() => 0,
            _ if desk.held(Action::FastForward) && !desk.is_on_foot => FAST[usize::from(self.is_spectating)],
            _ => 1,
        }
    }

    /// Forgets what was pressed, and takes up what still is.
    pub(super) fn let_go(&self, desk: &Desk) {
        self.flight.helm.lock().input = Input::default();
        self.steer(desk);
    }

    pub(super) fn steer(&self, desk: &Desk) {
        if desk.mode == Mode::Flying {
            desk.work(&mut self.flight.helm.lock().input);
        }
    }

    pub(super) fn advance(&mut self, time: Duration, aspect: f32, desk: &Desk) {
        self.flight.helm.lock().aspect = aspect;
        if self.pilot == Pilot::Person {
            let in_cavern = Outfit::new(desk.preferences.cavern_class, Weapon::default());
            self.flight.wear(if self.flight.is_in_cavern() { in_cavern } else { desk.preferences.outfit });
        }
        let time = if self.flight.is_online() { time } else { time.min(LONGEST_FRAME) };
        let phase = self.flight.venue().and_then(|venue| venue.phase);
        (0..self.pace(desk)).for_each(|_| self.flight.advance(time));
        // A spectator sees no panels, and would miss a result, a lobby or the start of a duel.
        if self.flight.venue().is_some_and(|venue| venue.is_lobby || venue.phase != phase) {
            self.is_spectating = self.pilot == Pilot::Bot;
        }
        self.is_spectating &= !self.flight.is_on_foot();
        self.panels.suit(self.flight.world());
        self.flight.roam(desk, time.as_secs_f32().min(LONGEST_FRAME.as_secs_f32()));
        if self.is_spectating {
            spectator::direct(&mut self.flight, desk, time.as_secs_f32(), aspect);
        } else {
            self.flight.stop_filming();
        }
    }
}
