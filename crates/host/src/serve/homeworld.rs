//! A person's own universe: a whole server with its store, on the simulated network.

use std::path::Path;
use std::time::{Duration, Instant};

use beltfire_assembly::{Game, Helm, Input, Link, Member, Mode, Settings};
use beltfire_game::planets::Destination;
use beltfire_game::{Name, Request, TICK_RATE, View};
use beltfire_net::{Event, Key, Node, Outbox, Time};
use beltfire_net_sim::{HostId, Simulation};
use beltfire_sync::{Arena, Client, Detail, Seat, Standing, Vitals};
use beltfire_world::planet::PlanetId;
use tracing::error;

use super::house::House;
use super::scribe::{Scribe, Shelf};
use super::warden::Warden;
use super::{ServeError, world};
use crate::store::{Lock, Store, StoreError};
use crate::{Date, ServerConfig, bots};

const STEP: Duration = Duration::from_micros(1_000_000u64.div_ceil(TICK_RATE as u64));
/// How far play may outrun the clock before it waits for a save. Frames never do, but skipping ahead does.
const HEAD_START: Duration = Duration::from_millis(300);
const BACKUPS_KEPT: u32 = 5;

/// The planets, played alone or with bots for neighbours, and kept in a folder. Its time passes only when it is told to.
///
/// It saves as a dedicated server does, on a thread of its own, and saves the rest when it is dropped.
pub struct Homeworld {
    net: Simulation<Party>,
    house: HostId,
    person: HostId,
    warden: Warden,
    scribe: Option<Scribe>,
    /// When the last batch went to the disk, in the game and by the clock.
    handed_over: (Time, Instant),
    inputs: Vec<Input>,
    helm: Option<Helm>,
    until_step: Duration,
    view: View,
}

enum Party {
    House(Box<House>),
    Person(Box<Client>),
    Neighbour(Member),
}

impl Homeworld {
    /// Opens the folder's world, or founds it. All but one of the settings' players are neighbours.
    ///
    /// A `seed` must be the saved world's. With none, a new world takes that of the settings.
    pub fn open(
        settings: &Settings,
        seed: Option<u64>,
        folder: &Path,
        name: Name,
    ) -> Result<Self, ServeError> {
        let mut config =
            ServerConfig { offences_before_ban: None, backups_kept: BACKUPS_KEPT, ..Default::default() };
        (config.game.settings, config.max_players) = (settings.clone(), settings.players);
        config.game.settings.mode = Mode::Planets;
        config.game.settings.check_network()?;
        let links = settings.links()?;

        let lock = Lock::take(folder, "a game").map_err(|error| match error {
            StoreError::InUse { folder, holder } => ServeError::OpenTwice { folder, holder },
            other => other.into(),
        });
        let mut store = Store::open(lock?)?;
        config.game.seed = seed.or((!store.has_world()?).then_some(settings.seed));
        let realm = world::open(&mut store, &mut config.game)?;
        let scribe =
            Scribe::start(Shelf::new(store, &config), config.backup_every).map_err(ServeError::Thread)?;

        let mut net = Simulation::new(links.config.clone());
        let centre = links.centre(0..settings.players);
        let house = net.add_host(centre, |_| Party::House(Box::new(House::new(&config, realm))));
        let server = net.contact(house);
        let mut join = |place: usize, party: &dyn Fn(Client) -> Party| {
            let mut host = links.player(place as u32, place as u32);
            host.key = Some(key(place));
            let client = Client::new(server, Destination::Planet(PlanetId::CAPITAL).zone(), settings.netcode);
            net.add_host(host, |_| party(client))
        };
        let person = join(0, &|client| Party::Person(Box::new(client.named(name.clone()))));
        for bot in 0..(settings.players as usize).saturating_sub(1) {
            let pilot =
                (settings.bot_skill.unwrap_or(bots::mixed(bot)), settings.seed ^ key(bot + 1).digest());
            let seat = |client: Client| Box::new(client.named(bots::colonist(bot)).as_bot());
            join(bot + 1, &|client| Party::Neighbour(Member::player(seat(client), Some(pilot))));
        }
        Ok(Self {
            net,
            house,
            person,
            warden: Warden::new(&config, Vec::new()),
            scribe: Some(scribe),
            handed_over: (Time::ZERO, Instant::now()),
            inputs: links.inputs,
            helm: None,
            until_step: STEP,
            view: View::default(),
        })
    }

    /// The seed of its world.
    pub fn seed(&self) -> u64 {
        let Party::House(house) = self.net.node(self.house) else { unreachable!("that host is the house") };
        house.seed()
    }

    /// The files that were read.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    fn client(&self) -> &Client {
        let Party::Person(client) = self.net.node(self.person) else {
            unreachable!("that host is the person")
        };
        client
    }

    fn steer(&mut self) {
        let now = self.net.local_time(self.person);
        if let (Party::Person(client), Some(helm)) = (self.net.node_mut(self.person), &mut self.helm)
            && client.view(now, Detail::Ships, &mut self.view)
            && let Some(arena) = client.arena()
        {
            let command = helm(&self.view, arena);
            client.command(command);
        }
    }

    fn tend(&mut self) {
        let now = self.net.local_time(self.house);
        let (Party::House(house), Some(scribe)) = (self.net.node_mut(self.house), &self.scribe) else {
            return;
        };
        let lead = (now - self.handed_over.0).saturating_sub(self.handed_over.1.elapsed() + HEAD_START);
        let saved = self.warden.ledger.is_saving().then(|| scribe.wait_for(lead)).flatten();
        self.warden.tend((now, Date::now()), house, saved);
        if let Some(batch) = self.warden.poll_batch(house) {
            scribe.save(batch);
            self.handed_over = (now, Instant::now());
        }
    }
}

/// The person's is the first. They never change, since the store knows each citizen by its key.
fn key(place: usize) -> Key {
    let mut bytes = [0x4b; 32];
    bytes[..8].copy_from_slice(&(place as u64).to_le_bytes());
    Key::from_bytes(bytes)
}

impl Game for Homeworld {
    fn steer_with(&mut self, helm: Helm) {
        self.helm = Some(helm);
    }

    fn advance(&mut self, mut time: Duration) {
        while time >= self.until_step {
            time -= self.until_step;
            self.net.run_for(std::mem::replace(&mut self.until_step, STEP));
            self.tend();
            self.steer();
        }
        self.net.run_for(time);
        self.until_step -= time;
    }

    fn view(&self, view: &mut View) -> Option<Arena> {
        let (now, client) = (self.net.local_time(self.person), self.client());
        client.view(now, Detail::All, view).then(|| client.arena().cloned())?
    }

    fn request(&mut self, request: Request) {
        if let Party::Person(client) = self.net.node_mut(self.person) {
            client.request(request);
        }
    }

    fn vitals(&self) -> Vitals {
        self.client().vitals(self.net.local_time(self.person))
    }

    fn link(&self) -> Link {
        match self.client().standing() {
            Standing::Connecting => Link::Connecting,
            Standing::Seated => Link::Seated,
            Standing::Refused(why) => Link::Over(why.to_string()),
            _ => Link::Reconnecting,
        }
    }

    fn server(&self) -> Option<&str> {
        None
    }
}

impl Drop for Homeworld {
    fn drop(&mut self) {
        let (Party::House(house), Some(scribe)) = (self.net.node_mut(self.house), self.scribe.take()) else {
            return;
        };
        // After a panic the realm may be halfway through a change.
        if !std::thread::panicking() {
            self.warden.close(house);
            _ = self.warden.save_all(house, &scribe).inspect_err(|cause| error!("{cause}"));
        }
        scribe.stop();
    }
}

impl Party {
    fn node(&mut self) -> &mut dyn Node {
        match self {
            Self::House(house) => house,
            Self::Person(client) => client,
            Self::Neighbour(member) => member,
        }
    }
}

impl Node for Party {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.node().handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.node().wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        match self {
            Self::House(house) => house.next_wake(),
            Self::Person(client) => client.next_wake(),
            Self::Neighbour(member) => member.next_wake(),
        }
    }
}
