//! A whole match on the simulated network, and who is in it.

use std::ops::Range;
use std::time::Duration;

use beltfire_bots::Goal;
use beltfire_game::PlayerId;
use beltfire_game::cavern::MAX_PILOTS;
use beltfire_net::Time;
use beltfire_net::overlay::{Design, Registry};
use beltfire_net_sim::{Glance, HostId, Simulation};
use beltfire_sync::{Arena, Smoothing};
use beltfire_world::Draw;

use crate::settings::is_well_named;
use crate::shipyard::Shipyard;
use crate::{Input, InputError, Links, Member, Mode, Movement, Pilot, Settings};

/// A simulation with a host for each player, and one for the server or hub if there is one.
#[non_exhaustive]
pub struct War {
    /// The network and its nodes. Run it with [`War::run_until`], which starts the players as they are due.
    pub simulation: Simulation<Member>,
    /// The players' hosts so far, in the order in which they started.
    pub players: Vec<HostId>,
    /// The host of the server, or of the overlay's hub. Caverns share a server, but each has an overlay of its own.
    pub centres: Vec<HostId>,
    /// The rules and the world, or the first cavern as it began, or the capital planet.
    pub arena: Arena,
    /// The files that were read.
    pub inputs: Vec<Input>,
    /// The names of the classes of host, if the settings give any.
    pub classes: Vec<String>,
    links: Links,
    shipyard: Shipyard,
    /// The places of the first players who have yet to start; the next is last.
    waiting: Vec<(Time, u32)>,
    /// By host.
    stays: Vec<Stay>,
    /// Picks the peers that others join through.
    draw: Draw,
}

/// One host's time in a [`War`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stay {
    /// Whose host it is; `None` for a server or hub.
    pub player: Option<PlayerId>,
    /// The place that it has among the players.
    pub place: u32,
    /// Which cavern it is in, counting from 0. It is 0 in the other modes, and for a server.
    pub cavern: usize,
    /// Which of [`War::classes`] it is of.
    pub class: Option<usize>,
    /// The one host that it was told of.
    pub entry: Option<HostId>,
    /// When it started.
    pub from: Time,
    /// When it left or crashed.
    pub until: Option<Time>,
}

impl War {
    /// Builds the match, with `first` flying the first player's ship and bots flying the rest.
    ///
    /// The first player starts at once, as do all of a server's. Peers start over the `opening`, their number
    /// growing geometrically, so that each finds an overlay to join.
    pub fn new(
        settings: &Settings,
        registry: &Registry,
        first: Pilot,
        opening: Duration,
        threads: usize,
    ) -> Result<Self, InputError> {
        let design = check(settings, registry)?;
        let mut links = settings.links()?;
        links.config.threads = threads;
        links.inputs.extend(settings.movement_input());
        let shipyard = Shipyard::new(settings, design.cloned(), first);
        let opening = if design.is_some() { opening } else { Duration::ZERO };
        let start = |place| (Time::ZERO + opening.mul_f64(lateness(place, settings.players)), place);
        let mut war = Self {
            simulation: Simulation::new(links.config.clone()),
            players: Vec::new(),
            centres: Vec::new(),
            arena: shipyard.arenas[0].clone(),
            inputs: links.inputs.clone(),
            classes: links.classes().map(str::to_owned).collect(),
            links,
            shipyard,
            waiting: (0..settings.players).rev().map(start).collect(),
            stays: Vec::new(),
            draw: Draw::new(&[settings.seed, u64::MAX - 1]),
        };
        let (players, caverns) = (settings.players, war.shipyard.arenas.len());
        match design {
            Some(design) if !design.has_hub => {}
            Some(_) if caverns > 1 => (0..players)
                .step_by(settings.pilots as usize)
                .for_each(|first| war.start_centre(first..players.min(first + settings.pilots))),
            _ => war.start_centre(0..players),
        }
        while let Some((_, place)) = war.waiting.pop_if(|(at, _)| *at == Time::ZERO) {
            war.start_first(place);
        }
        Ok(war)
    }

    /// Runs up to and including `end`.
    pub fn run_until(&mut self, end: Time) {
        while let Some((at, place)) = self.waiting.pop_if(|(at, _)| *at <= end) {
            self.simulation.run_until(at);
            self.start_first(place);
        }
        self.simulation.run_until(end);
    }

    /// When the next of the first players starts.
    pub fn next_start(&self) -> Time {
        self.waiting.last().map_or(Time::MAX, |&(at, _)| at)
    }

    /// Runs up to `end` as [`Simulation::run_watched`] does. `look` gets the index of the time, and what it would in a
    /// [survey](Self::survey). It does not run beyond the [next start](Self::next_start), so no time may be later.
    pub fn run_watched<T: Send>(
        &mut self,
        (end, times): (Time, &[Time]),
        notes: &mut [T],
        look: impl Fn(&mut T, usize, (&Member, Time), Stay, &Arena) + Sync,
    ) {
        let (end, stays, arena) = (end.min(self.next_start()), &self.stays, &self.arena);
        self.simulation.run_watched(end, times, notes, |note, Glance { index, host, node, now, .. }| {
            look(note, index, (node, now), stays[host.index()], arena)
        });
    }

    /// Runs on for that long.
    pub fn run_for(&mut self, duration: Duration) {
        self.run_until(self.simulation.now() + duration);
    }

    /// Reads every node on all threads, as [`Simulation::survey`] does, with its stay and the match's arena.
    pub fn survey<T: Send>(
        &mut self,
        notes: &mut [T],
        look: impl Fn(&mut T, (&Member, Time), Stay, &Arena) + Sync,
    ) {
        let (stays, arena) = (&self.stays, &self.arena);
        self.simulation
            .survey(notes, |note, host, node, now| look(note, (node, now), stays[host.index()], arena));
    }

    /// Starts a player now, in a place that is new or that another had. It knows only the server or hub, or else
    /// `sponsor`, which must be of that place's cavern; with neither it founds an overlay.
    pub fn join(&mut self, (place, player): (u32, PlayerId), sponsor: Option<HostId>) -> HostId {
        let (simulation, (cavern, _)) = (&mut self.simulation, self.shipyard.seat(place, player));
        let entry = self.centres.get(cavern).or(self.centres.first()).copied().or(sponsor);
        let mut config = self.links.player(place, player.0);
        let delay = self.shipyard.settings.rival_delay * u32::from(self.shipyard.is_rival((place, player)));
        (config.site, config.hub) =
            (config.site.delayed(delay), entry.filter(|_| self.shipyard.has_server()));
        let (now, uplink) = (simulation.now(), config.access.up_bytes_per_s);
        let known = entry.map(|host| simulation.contact(host));
        let host = simulation
            .add_host(config, |contact| self.shipyard.player((place, player), (now, contact), known, uplink));
        self.stays.push(Stay {
            player: Some(player),
            place,
            cavern,
            class: self.links.class(place),
            entry,
            from: simulation.now(),
            until: None,
        });
        self.players.push(host);
        host
    }

    /// The cavern of a place, as in [`Stay::cavern`].
    pub fn cavern_of(&self, place: u32) -> usize {
        self.shipyard.seat(place, PlayerId(place)).0
    }

    /// Changes where a player's bot goes.
    pub fn pursue(&mut self, host: HostId, goal: Goal) {
        self.simulation.node_mut(host).pursue(goal);
    }

    /// Has a player say goodbye. Its host runs on, so that the word gets out, until it is [cleared](Self::clear).
    pub fn leave(&mut self, host: HostId) {
        self.simulation.node_mut(host).leave();
        self.stays[host.index()].until.get_or_insert(self.simulation.now());
    }

    /// Stops a host without a word.
    pub fn crash(&mut self, host: HostId) {
        self.simulation.crash(host);
        self.stays[host.index()].until.get_or_insert(self.simulation.now());
    }

    /// Stops a host, and frees all of its node but the totals.
    pub fn clear(&mut self, host: HostId) {
        self.crash(host);
        self.simulation.node_mut(host).dismantle();
    }

    /// Who a host is, and when it came and went.
    pub fn stay(&self, host: HostId) -> Stay {
        self.stays[host.index()]
    }

    /// Whether a host has neither left nor crashed.
    pub fn is_online(&self, host: HostId) -> bool {
        self.stay(host).until.is_none()
    }

    /// The hosts of the players who are online, in the order in which they started.
    pub fn online(&self) -> impl Iterator<Item = HostId> {
        self.players.iter().copied().filter(|&host| self.is_online(host))
    }

    fn start_centre(&mut self, places: Range<u32>) {
        let (cavern, config) = (self.cavern_of(places.start), self.links.centre(places));
        self.centres.push(self.simulation.add_host(config, |contact| self.shipyard.centre(cavern, contact)));
        self.stays.push(Stay {
            player: None,
            place: 0,
            cavern,
            class: None,
            entry: None,
            from: Time::ZERO,
            until: None,
        });
    }

    /// One of the first players joins through any earlier one, since always the same would be a central node.
    fn start_first(&mut self, place: u32) {
        let count = self.players.len();
        let first = (self.draw.bits() % count.max(1) as u64) as usize;
        let mut earlier = (first..first + count).map(|index| self.players[index % count]);
        let sponsor =
            earlier.find(|&host| self.is_online(host) && self.stay(host).cavern == self.cavern_of(place));
        self.join((place, self.shipyard.settings.player_at(place)), sponsor);
    }
}

/// How far into the opening a player starts, from 0 to 1.
fn lateness(player: u32, players: u32) -> f64 {
    libm::log(f64::from(player + 1)) / libm::log(f64::from(players.max(2)))
}

/// Settings that came through their keys pass; a program may have set the fields to anything. Gives the overlay,
/// unless the network is a server.
fn check<'a>(settings: &Settings, registry: &'a Registry) -> Result<Option<&'a Design>, InputError> {
    let keys = Settings::keys(registry);
    let mut values = keys.values(settings);
    values.insert("net".to_owned(), settings.net.clone().into());
    for (name, &value) in &settings.parameters {
        values.entry(name).or_insert(value.into());
    }
    keys.check(&values, "settings")?;
    settings.check_network()?;
    if settings.movement != Movement::Bots
        && settings.is_walking()
        && settings.netcode.smoothing != Smoothing::Off
    {
        let cause = "players who tell only their positions are shown at their newest, so it must be off; or set messages=game";
        return Err(InputError::new("smoothing", cause).about("smoothing"));
    }
    if settings.movement == Movement::Bots && settings.is_walking() {
        return Err(InputError::new(
            "messages",
            "bots need the game's; record a run, and give that as the movement",
        )
        .about("messages"));
    } else if settings.mode != Mode::Belt && settings.movement != Movement::Bots {
        return Err(InputError::new(
            "mode",
            "movement by waypoints or from a file is in open space, so it must be belt",
        )
        .about("mode"));
    } else if !(1..=MAX_PILOTS as u32).contains(&settings.pilots) {
        let cause =
            format!("it holds {MAX_PILOTS} pilots at most, so ask for {} bots or fewer", MAX_PILOTS - 1);
        return Err(InputError::new("cavern", cause));
    }
    let Ok(design) = registry.design(&settings.net) else { return Ok(None) };
    if let Some(parameter) = design.parameters.iter().find(|parameter| !is_well_named(parameter)) {
        let cause = format!("its parameter `{}` needs a name like `{}.fanout`", parameter.name, design.name);
        return Err(InputError::new(design.name, cause));
    }
    match design.capacity.map(|peers| peers.saturating_sub(design.has_hub.into())) {
        Some(most) if settings.mode == Mode::Belt && settings.players as usize > most => {
            let cause = format!("{} holds {most} players at most", settings.net);
            Err(InputError::new("players", cause).about("players"))
        }
        _ => Ok(Some(design)),
    }
}

impl Settings {
    /// Whether the settings go together. It reads no file.
    pub fn check(&self, registry: &Registry) -> Result<(), InputError> {
        check(self, registry).map(drop)
    }

    /// What [`War::inputs`] would be, without building the match.
    pub fn inputs(&self) -> Result<Vec<Input>, InputError> {
        Ok(self.links()?.inputs.into_iter().chain(self.movement_input()).collect())
    }

    fn movement_input(&self) -> Option<Input> {
        self.choreography.as_ref()?.input.clone()
    }
}
