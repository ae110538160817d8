//! The seam between a pilot and the network.

use std::sync::Arc;

use beltfire_game::belt::{Cast, Script};
use beltfire_game::{Command, PlayerId, Purse, Request, Rules, Tick, View};
use beltfire_net::overlay::Overlay;
use beltfire_net::{Node, Time};
use beltfire_world::World;
use beltfire_world::cavern::Cavern;

use crate::{Vitals, Witness};

/// The most requests that wait to be sent. Any more are dropped.
pub(crate) const MAX_REQUESTS: usize = 64;

/// What a match is played by and in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arena {
    /// The rules.
    pub rules: Rules,
    /// The world.
    pub world: World,
    /// The ships that follow a script, in an experiment. It never crosses the network.
    pub cast: Option<Arc<Cast>>,
}

impl Arena {
    /// A match with these rules in this world. A cavern's rules must come from a [`Tuning`](beltfire_game::cavern::Tuning).
    pub fn new(rules: Rules, world: impl Into<World>) -> Self {
        Self { rules, world: world.into(), cast: None }
    }

    /// The script that a player's ship follows at a tick, if any.
    #[inline]
    pub fn script(&self, player: PlayerId, tick: Tick) -> Option<&Arc<Script>> {
        self.cast.as_ref()?.get(&player).filter(|script| script.governs(tick))
    }

    /// The same cavern match on the map of another seed.
    pub(crate) fn on_map(&self, seed: u64) -> Self {
        let cavern = self.world.cavern().map(|cavern| Cavern::new(seed, cavern.side()).into());
        Self::new(self.rules.clone(), cavern.unwrap_or_else(|| self.world.clone()))
    }

    /// How far away a player is sent ships, so that they are already known when they come into sight.
    pub(crate) fn interest_range(&self) -> f32 {
        1.2 * self.rules.vision
    }

    /// The [`scale`](beltfire_net::overlay::OverlayConfig::scale) of an overlay for this match.
    pub fn overlay_scale(&self) -> u64 {
        (self.interest_range() * beltfire_world::Position::UNITS_PER_METRE as f32) as u64
    }
}

/// How much of a [`View`] to work out. The rest is left empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// The time and the pilot's own ship.
    Own,
    /// Other ships too, and on a planet the creatures, the buildings and the dossier.
    Ships,
    /// Everything.
    All,
}

/// One player's place in a match. People and bots get exactly the same one.
pub trait Seat: Node + Witness {
    /// Sets the controls, which every tick uses until they are set again.
    fn command(&mut self, command: Command);

    /// The controls as they were last set.
    fn controls(&self) -> Command;

    /// Asks for something that must happen once. It is dropped if the seat is not in a match.
    fn request(&mut self, request: Request);

    /// Gives the pilot's purse to a seat that keeps its own. One at a server ignores it.
    fn bring(&mut self, _purse: Purse) {}

    /// Leaves the match for good, at the next wake-up, which is due at once.
    fn leave(&mut self);

    /// The overlay of a seat among peers.
    fn overlay(&self) -> Option<&dyn Overlay> {
        None
    }

    /// Fills `view` with what the pilot knows at `now`, on the node's clock. Looking changes nothing.
    ///
    /// Returns false, and leaves `view` alone, until the seat has first joined a match.
    fn view(&self, now: Time, detail: Detail, view: &mut View) -> bool;

    /// The match that the seat is in.
    fn arena(&self) -> Option<&Arena>;

    /// How its connection is doing.
    fn vitals(&self, now: Time) -> Vitals;
}
