//! Everything that can be chosen about a match on a simulated network, and its keys.

mod cavern;
mod classes;
mod hosts;
mod links;
mod parameters;
mod planets;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use beltfire_bots::{Goal, Skill};
use beltfire_game::cavern::{MAX_PILOTS, Tuning};
use beltfire_game::{PlayerId, Rules};
use beltfire_net::overlay::{OverlayConfig, Registry};
use beltfire_net::{Contact, Signer};
use beltfire_net_sim::{Access, Conditions, Transport, Unit};
use beltfire_sync::{Arena, Netcode};
use beltfire_world::belt::Belt;
use beltfire_world::cavern::Cavern;
use beltfire_world::planet::{Planet, PlanetId};
use beltfire_world::{Draw, Position};
pub use hosts::{Amount, Class, ClassLine, Traces};
pub(crate) use parameters::is_well_named;

use crate::Choreography;
use crate::keys::Keys;

/// The name of the network that is not an overlay.
const SERVER: &str = "server";
/// With no extent given, there is an upgrade point for each this many players.
const PLAYERS_PER_POINT: u32 = 16;

/// A kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// A team war over upgrade points in an asteroid belt.
    #[default]
    Belt,
    /// Duels and free-for-alls inside a mined-out asteroid.
    Cavern,
    /// Life on foot, in one lasting universe with a belt and caverns. Only a server can carry it.
    Planets,
}

/// What the players do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// Bots play the game.
    #[default]
    Bots,
    /// They go between random waypoints on a plane, at the cruising speed.
    Waypoint,
    /// They follow a replay or a mobility file, once it has been read into [`Settings::choreography`].
    File(PathBuf),
}

/// What the players tell each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Messages {
    /// All that the game does.
    Game,
    /// Only where they are.
    Positions,
}

/// Where the delays between hosts come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LatencySource {
    /// The built-in model of the world's cities.
    #[default]
    Geographic,
    /// One round trip between any two hosts.
    Constant(Duration),
    /// A matrix file, at [`Settings::path`].
    File(PathBuf),
}

/// The settings of a match. [`Settings::keys`] explains each and knows its limits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The kind of game.
    pub mode: Mode,
    /// What the players do. Only a scenario has a key for it.
    pub movement: Movement,
    /// What they tell each other; `None` is the game where bots play or played, and else positions. Only a scenario has a key for it.
    pub messages: Option<Messages>,
    /// What they do, if that is settled beforehand.
    pub choreography: Option<Arc<Choreography>>,
    /// Where bots go. Only a scenario has a key for it.
    pub goal: Goal,
    /// `server`, or the name of an overlay.
    pub net: String,
    /// How many players there are, a person included.
    pub players: u32,
    /// Fixes every random choice.
    pub seed: u64,
    /// The side of the square that has upgrade points, in metres; `None` grows with the players.
    pub extent: Option<f64>,
    /// The skill of every bot; `None` mixes them.
    pub bot_skill: Option<Skill>,
    /// The rules of a belt.
    pub rules: Rules,
    /// The rules of a cavern.
    pub cavern: Tuning,
    /// Tiles along a cavern's side; `None` grows with its pilots.
    pub cavern_size: Option<u8>,
    /// The rules of the planets.
    pub planets: beltfire_game::planets::Tuning,
    /// How many pieces of buildings a new world of planets starts with.
    pub pieces: u32,
    /// How many of the players share each cavern. Only a scenario has a key for it.
    pub pilots: u32,
    /// The skill of every second player's bot; `None` is as for the rest. Only a scenario has a key for it.
    pub rival_skill: Option<Skill>,
    /// What is added to every second player's round trips. Only a scenario has a key for it.
    pub rival_delay: Duration,
    /// Rates, smoothing and lag compensation.
    pub netcode: Netcode,
    /// The delays between hosts.
    pub latency: LatencySource,
    /// The unit of a matrix file; `None` takes milliseconds if that is plausible.
    pub latency_unit: Option<Unit>,
    /// For each key that a scenario, a sweep or a flag has given, the folder that a path in it starts from.
    pub folders: BTreeMap<String, PathBuf>,
    /// What happens to packets on the way.
    pub conditions: Conditions,
    /// The link of each player who is in no class.
    pub access: Access,
    /// What takes the place of that link's rates.
    pub traces: Traces,
    /// How many players are of each class.
    pub classes: Vec<(Class, Amount)>,
    /// The line of each of [`Class::ALL`].
    pub lines: [ClassLine; Class::ALL.len()],
    /// The name of the place of a server or hub; `None` is the most central.
    pub server_site: Option<String>,
    /// What the wire costs.
    pub transport: Transport,
    /// The overlays' parameters that differ from their defaults, by name.
    pub parameters: BTreeMap<String, f64>,
}

impl Default for Settings {
    fn default() -> Self {
        let (mode, movement, extent, bot_skill, rules, netcode, latency) = Default::default();
        let (latency_unit, folders, conditions, access, transport, parameters) = Default::default();
        let (cavern, cavern_size, rival_skill, rival_delay) = Default::default();
        let (net, players, seed) = (SERVER.to_owned(), 200, 1);
        Self {
            mode,
            movement,
            messages: None,
            choreography: None,
            goal: Goal::default(),
            net,
            players,
            seed,
            extent,
            bot_skill,
            rules,
            cavern,
            cavern_size,
            planets: Default::default(),
            pieces: 0,
            pilots: 2,
            rival_skill,
            rival_delay,
            netcode,
            latency,
            latency_unit,
            folders,
            conditions,
            access,
            traces: Traces::default(),
            classes: Vec::new(),
            lines: Class::ALL.map(Class::preset),
            server_site: None,
            transport,
            parameters,
        }
    }
}

impl Settings {
    /// Where the file is that a key names.
    pub fn path(&self, key: &str, named: &Path) -> PathBuf {
        self.folders.get(key).map_or_else(|| named.to_owned(), |folder| folder.join(named))
    }

    /// The rules and the world of a match that all the players are in, or of the planet that they start on.
    pub fn arena(&self) -> Arena {
        match self.mode {
            Mode::Belt => {
                let mut arena = Arena::new(self.rules.clone(), self.belt());
                arena.cast =
                    self.choreography.as_ref().map(|it| it.cast.clone()).filter(|cast| !cast.is_empty());
                arena
            }
            Mode::Planets => Arena::new(self.planets.rules(), Planet::new(self.seed, PlanetId::CAPITAL)),
            // More may come, so it has every colour.
            Mode::Cavern => Arena::new(
                self.cavern.rules(MAX_PILOTS as u32),
                self.cavern_arena(self.players, self.seed).world,
            ),
        }
    }

    /// The rules of a cavern for so many pilots, and the map of that seed.
    pub fn cavern_arena(&self, pilots: u32, seed: u64) -> Arena {
        let side = self.cavern_size.unwrap_or(Cavern::side_for(pilots.min(MAX_PILOTS as u32)));
        Arena::new(self.cavern.rules(pilots), Cavern::new(seed, side))
    }

    /// The belt that these settings give.
    pub fn belt(&self) -> Belt {
        if let Some((belt, _)) = self.choreography.as_ref().and_then(|it| it.war.as_ref()) {
            return belt.clone();
        }
        // Three points in a row jam once each can be held by more than a squad.
        let least = if self.players < 20 { 3 } else { 5 };
        let for_players = (self.players / PLAYERS_PER_POINT).max(least);
        Belt::new(self.seed, self.extent.map_or(for_players, Belt::points_in_extent))
    }

    /// Whether players tell each other only where they are.
    pub fn is_walking(&self) -> bool {
        let is_war = match self.movement {
            Movement::Bots => true,
            Movement::Waypoint => false,
            Movement::File(_) => self.choreography.as_ref().is_none_or(|it| it.war.is_some()),
        };
        self.messages.map_or(!is_war, |messages| messages == Messages::Positions)
    }

    /// What a player's own choices follow from.
    pub(crate) fn seed_of(&self, player: PlayerId) -> u64 {
        Draw::new(&[self.seed, player.0.into()]).bits()
    }

    /// The id of the first player to have a place.
    pub fn player_at(&self, place: u32) -> PlayerId {
        let stint = self.choreography.as_ref().and_then(|it| it.stints.get(place as usize));
        stint.map_or(PlayerId(place), |stint| stint.player)
    }

    /// The side of the plane of [`Movement::Waypoint`], in metres.
    pub fn plane_side(&self) -> f64 {
        self.extent.unwrap_or(1_200.0 * (f64::from(self.players) / 100.0).sqrt())
    }

    /// One peer's part in the overlay, as these settings have it: with the match's scale, a player's uplink, the
    /// transport's headers and the parameters. The arguments are those of [`OverlayConfig::new`].
    pub fn overlay_config(
        &self,
        contact: Contact,
        signer: Signer,
        bootstrap: Option<Contact>,
        seed: u64,
    ) -> OverlayConfig {
        let mut config = OverlayConfig::new(contact, signer, bootstrap, seed);
        config.scale = self.interest_range();
        (config.uplink, config.header_bytes) = (self.access.up_bytes_per_s, self.transport.header_bytes());
        config.parameters.clone_from(&self.parameters);
        config
    }

    /// How far away a player is told of others, in the units of a position. A walker's margin beyond its vision is what
    /// two can close in a round.
    pub(crate) fn interest_range(&self) -> u64 {
        let margin = 2.0 * self.rules.cruise_speed / f32::from(self.netcode.send_rate);
        if self.is_walking() {
            ((self.rules.vision + margin) * Position::UNITS_PER_METRE as f32) as u64
        } else {
            self.arena().overlay_scale()
        }
    }

    /// The keys, with the overlays in `registry` as choices of network. Their parameters come last. Only those and
    /// the keys that start with `cavern.`, `planets.` or a class's name have a dot in their names.
    pub fn keys(registry: &Registry) -> Keys<Self> {
        table::keys(registry)
    }
}
