//! A match against bots, for one person, over the simulated network.

use std::time::Duration;

use beltfire_game::{Purse, Request, TICK_RATE, View};
use beltfire_net::Time;
use beltfire_net::overlay::Registry;
use beltfire_sync::{Arena, Detail, Seat, Vitals};

use crate::{Game, Helm, Input, InputError, Link, Mode, Settings, War};

const STEP: Duration = Duration::from_micros(1_000_000u64.div_ceil(TICK_RATE as u64));
/// The time over which the bots start, after the person, on a network of peers.
const OPENING: Duration = Duration::from_secs(1);

/// Who flies a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// Whoever calls [`Game::steer_with`].
    Person,
    /// A bot. A helm still sees every tick, but is not obeyed.
    Bot,
}

/// A whole match, seen from the first player's seat. Its time passes only when it is told to.
pub struct Offline {
    war: War,
    pilot: Pilot,
    helm: Option<Helm>,
    until_step: Duration,
    view: View,
}

impl Offline {
    /// Builds the match. The seat joins it after a few round trips. All the players share one cavern.
    pub fn new(settings: &Settings, registry: &Registry, pilot: Pilot) -> Result<Self, InputError> {
        let pilots = if settings.mode == Mode::Cavern { settings.players } else { settings.pilots };
        let war = War::new(&Settings { pilots, ..settings.clone() }, registry, pilot, OPENING, 1)?;
        Ok(Self { war, pilot, helm: None, until_step: STEP, view: View::default() })
    }

    /// Gives the pilot the purse that it has saved. Call it before any time has passed.
    pub fn with_purse(mut self, purse: Purse) -> Self {
        let War { simulation, players, centres, .. } = &mut self.war;
        let key = simulation.contact(players[0]).key;
        centres.iter().chain(&players[..1]).for_each(|&host| simulation.node_mut(host).endow(key, purse));
        self
    }

    /// The files that were read.
    pub fn inputs(&self) -> &[Input] {
        &self.war.inputs
    }

    fn step(&mut self) {
        let (now, seat) = (self.now(), self.war.simulation.node_mut(self.war.players[0]).seat_mut());
        if let Some((seat, helm)) = seat.zip(self.helm.as_mut())
            && seat.view(now, Detail::Ships, &mut self.view)
            && let Some(arena) = seat.arena()
        {
            let command = helm(&self.view, arena);
            if self.pilot == Pilot::Person {
                seat.command(command);
            }
        }
    }

    fn now(&self) -> Time {
        self.war.simulation.local_time(self.war.players[0])
    }

    fn seat(&self) -> &dyn Seat {
        self.war.simulation.node(self.war.players[0]).seat().expect("a player's node is a seat")
    }
}

impl Game for Offline {
    fn steer_with(&mut self, helm: Helm) {
        self.helm = Some(helm);
    }

    fn advance(&mut self, mut time: Duration) {
        while time >= self.until_step {
            time -= self.until_step;
            self.war.run_for(std::mem::replace(&mut self.until_step, STEP));
            self.step();
        }
        self.war.run_for(time);
        self.until_step -= time;
    }

    fn view(&self, view: &mut View) -> Option<Arena> {
        self.seat().view(self.now(), Detail::All, view).then(|| self.seat().arena().cloned())?
    }

    fn request(&mut self, request: Request) {
        if let Some(seat) = self.war.simulation.node_mut(self.war.players[0]).seat_mut() {
            seat.request(request);
        }
    }

    fn vitals(&self) -> Vitals {
        self.seat().vitals(self.now())
    }

    fn link(&self) -> Link {
        if self.seat().arena().is_some() { Link::Seated } else { Link::Connecting }
    }

    fn server(&self) -> Option<&str> {
        None
    }
}
