//! A match against bots, for one person, over the simulated network.

use std::time::Duration;

use beltfire_game::{Command, Request, Rules, View};
use beltfire_net::overlay::Registry;
use beltfire_sync::{Detail, Seat};
use beltfire_world::belt::Belt;

use crate::{InputError, MatrixFile, Settings, War};

/// Who flies a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// Whoever calls [`Offline::command`].
    Person,
    /// A bot.
    Bot,
}

/// A whole match, seen from the first player's seat. Its time passes only when it is told to.
pub struct Offline(War);

impl Offline {
    /// Builds the match. The seat joins it after a few round trips.
    pub fn new(settings: &Settings, registry: &Registry, pilot: Pilot) -> Result<Self, InputError> {
        War::new(settings, registry, pilot, 1).map(Self)
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.0.arena.rules
    }

    /// The world.
    pub fn belt(&self) -> &Belt {
        &self.0.arena.belt
    }

    /// The latency matrix, if one was read.
    pub fn matrix(&self) -> Option<&MatrixFile> {
        self.0.matrix.as_ref()
    }

    /// Sets the controls, which every tick uses until they are set again.
    pub fn command(&mut self, command: Command) {
        self.seat().into_iter().for_each(|seat| seat.command(command));
    }

    /// Asks for something that must happen once.
    pub fn request(&mut self, request: Request) {
        if let Some(seat) = self.seat() {
            seat.request(request);
        }
    }

    /// Runs the network and every bot for that long.
    pub fn advance(&mut self, duration: Duration) {
        self.0.simulation.run_for(duration);
    }

    /// Fills `view` with what the pilot knows now. Returns false until the seat has joined.
    pub fn view(&self, view: &mut View) -> bool {
        let (simulation, host) = (&self.0.simulation, self.0.players[0]);
        simulation
            .node(host)
            .seat()
            .is_some_and(|seat| seat.view(simulation.local_time(host), Detail::All, view))
    }

    fn seat(&mut self) -> Option<&mut dyn Seat> {
        self.0.simulation.node_mut(self.0.players[0]).seat_mut()
    }
}
