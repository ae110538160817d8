//! A house and its warden on the simulated network, with a disk that the test controls.

use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use beltfire_assembly::Autopilot;
use beltfire_bots::Skill;
use beltfire_game::{Name, TICK_RATE, Team, ZoneId};
use beltfire_net::{Event, Key, Node, Outbox, Time};
use beltfire_net_sim::{Access, Config, HostConfig, HostId, Latency, Simulation};
use beltfire_sync::{Client, Netcode, Seat, Standing};
use tempfile::TempDir;

use crate::admin::{self, Order, Reply};
use crate::serve::house::{House, ZONE};
use crate::serve::ledger::{Batch, Outcome};
use crate::serve::orders::Errand;
use crate::serve::warden::Warden;
use crate::serve::world;
use crate::store::{Lock, Store, StoreError};
use crate::{Date, ServerConfig};

const TICK: Duration = Duration::from_micros(1_000_000 / TICK_RATE as u64);

pub(super) enum Party {
    House(Box<House>),
    Player(Box<Client>, Option<Box<Autopilot>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disk {
    Works,
    Hangs,
    IsFull,
}

pub(super) struct Rig {
    pub(super) net: Simulation<Party>,
    pub(super) warden: Warden,
    pub(super) store: Store,
    pub(super) disk: Disk,
    host: HostId,
    batch: Option<Batch>,
    folder: TempDir,
}

impl Rig {
    pub(super) fn new(settings: &[&str]) -> Self {
        Self::with(settings, tempfile::tempdir().unwrap())
    }

    /// Another run on the same data. What this one had not saved is lost.
    pub(super) fn crash(self, settings: &[&str]) -> Self {
        drop(self.store);
        Self::with(settings, self.folder)
    }

    fn with(settings: &[&str], folder: TempDir) -> Self {
        let (mut config, mut links) = (ServerConfig::default(), Config::new(1));
        for setting in ["seed=1"].iter().chain(settings) {
            ServerConfig::keys().assign(&mut config, setting, "test").unwrap();
        }
        links.latency = Latency::constant(Duration::from_millis(40));
        let mut net = Simulation::new(links);
        let place = HostConfig::new(net.latency().site(0), Access::UNLIMITED);
        let mut store = Store::open(Lock::take(folder.path(), "a test").unwrap()).unwrap();
        let realm = world::open(&mut store, &mut config.game).unwrap();
        let host = net.add_host(place, |_| Party::House(Box::new(House::new(&config, realm))));

        let warden = Warden::new(&config, Vec::new());
        Self { net, warden, store, disk: Disk::Works, host, batch: None, folder }
    }

    pub(super) fn house(&mut self) -> &mut House {
        self.net.node_mut(self.host).house()
    }

    /// Each player has an address of its own.
    pub(super) fn join(&mut self, key: u64, name: &str, team: u8) -> HostId {
        self.join_in(ZONE, key, name, team)
    }

    pub(super) fn join_in(&mut self, zone: ZoneId, key: u64, name: &str, team: u8) -> HostId {
        let client = Client::new(self.net.contact(self.host), zone, Netcode::default());
        let client = client.named(Name::new(name).unwrap()).on_team(Team::from(team));
        let mut place = HostConfig::new(self.net.latency().site(1), Access::UNLIMITED);
        place.key = Some(Key::from_seed(key));
        self.net.add_host(place, |_| {
            Party::Player(Box::new(client), Some(Box::new(Autopilot::new(Skill::Easy, key))))
        })
    }

    /// Takes the bot out of a player's seat.
    pub(super) fn let_go(&mut self, player: HostId) {
        if let Party::Player(client, pilot) = self.net.node_mut(player) {
            *pilot = None;
            client.command(Default::default());
        }
    }

    pub(super) fn leave(&mut self, player: HostId) {
        self.net.with_node(player, |party, _, _| party.client().leave());
    }

    /// `seated`, `connecting`, or what the player was told.
    pub(super) fn standing(&mut self, player: HostId) -> String {
        match self.net.node_mut(player).client().standing() {
            Standing::Refused(refusal) => refusal.to_string(),
            other => format!("{other:?}").to_lowercase(),
        }
    }

    pub(super) fn order(&mut self, order: Order) -> Receiver<Reply> {
        let ((admin, reply), known) = (sync_channel(1), admin::known(&self.store, &order).unwrap());
        self.warden.obey(Errand { order, known, admin }, self.net.node_mut(self.host).house());
        reply
    }

    pub(super) fn close(&mut self) {
        self.warden.close(self.net.node_mut(self.host).house());
    }

    pub(super) fn run(&mut self, seconds: i64) {
        (0..seconds * TICK_RATE).for_each(|_| self.tick());
    }

    pub(super) fn tick(&mut self) {
        self.net.run_for(TICK);
        let (now, date) = (self.net.local_time(self.host), Date::default() + (self.net.now() - Time::ZERO));
        let saved = self.batch.take_if(|_| self.disk != Disk::Hangs).map(|batch| self.save(batch));
        self.warden.tend((now, date), self.net.node_mut(self.host).house(), saved);
        self.batch = self.warden.poll_batch(self.net.node_mut(self.host).house()).or(self.batch.take());
    }

    fn save(&mut self, batch: Batch) -> Outcome {
        let commit = match self.disk {
            Disk::IsFull => {
                Err(StoreError::Disk { path: "store".into(), action: "save", cause: "full".into() })
            }
            _ => self.store.commit(&batch.changes),
        };
        batch.conclude(commit, &self.store)
    }
}

impl Party {
    fn house(&mut self) -> &mut House {
        let Self::House(house) = self else { panic!("that is a player") };
        house
    }

    pub(super) fn client(&mut self) -> &mut Client {
        let Self::Player(client, _) = self else { panic!("that is the house") };
        client
    }

    fn node(&mut self) -> &mut dyn Node {
        match self {
            Self::House(house) => house,
            Self::Player(client, _) => client,
        }
    }
}

impl Node for Party {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.node().handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if let Self::Player(client, Some(pilot)) = self {
            pilot.think(now, client.as_mut());
        }
        self.node().wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        match self {
            Self::House(house) => house.next_wake(),
            Self::Player(client, _) => client.next_wake(),
        }
    }
}
