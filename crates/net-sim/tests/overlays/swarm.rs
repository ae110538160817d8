//! Peers of one overlay in a simulation.

use std::collections::BTreeSet;
use std::time::Duration;

use beltfire_net::overlay::{ObjectId, Overlay, OverlayConfig, Presence, Registry, Status};
use beltfire_net::{Contact, Key};
use beltfire_net_sim::{Access, Conditions, Config, HostConfig, HostId, Simulation};

use crate::peer::{MAIN, Notes, Peer};

pub(crate) const RANGE: u64 = 10_000;

/// Runs a test on each overlay.
pub(crate) fn check(test: impl Fn(Swarm)) {
    let registry = Registry::default();
    assert!(registry.names().next().is_some());
    for name in registry.names() {
        println!("overlay {name}");
        test(Swarm::new(name, Config::new(1)));
    }
}

/// A main presence on the x axis.
pub(crate) fn at(x: i64) -> Presence {
    Presence { id: MAIN, team: 0, position: [x, 0, 0], range: RANGE }
}

pub(crate) struct Swarm {
    pub sim: Simulation<Peer>,
    pub name: String,
}

impl Swarm {
    pub(crate) fn new(name: &str, config: Config) -> Self {
        Self { sim: Simulation::new(config), name: name.to_owned() }
    }

    pub(crate) fn add_with(&mut self, bootstrap: Option<Contact>, key: Option<Key>) -> HostId {
        let number = self.sim.hosts().len();
        let mut host = HostConfig::new(self.sim.latency().site(number), Access::default());
        host.key = key;
        self.sim.add_host(host, |contact| {
            let config = OverlayConfig::simulated(contact, bootstrap, number as u64);
            Peer::new(Registry::default().create(&self.name, &config).unwrap())
        })
    }

    /// Adds a peer that joins through the oldest member, or else founds the overlay.
    pub(crate) fn add(&mut self) -> HostId {
        let bootstrap = self.members().first().map(|&host| self.sim.contact(host));
        self.add_with(bootstrap, None)
    }

    /// Adds peers that are all within range of each other, and waits for them to join.
    pub(crate) fn gather<const N: usize>(&mut self) -> [HostId; N] {
        let hosts = [(); N].map(|()| self.add());
        hosts.iter().for_each(|&host| self.place(host, at(host.index() as i64)));
        self.run(5.0);
        assert!(hosts.iter().all(|host| self.members().contains(host)));
        hosts
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        self.sim.run_for(Duration::from_secs_f64(seconds));
    }

    /// Loses that share of packets, and duplicates, reorders and delays some.
    pub(crate) fn spoil(&mut self, loss: f64) {
        let mut conditions = Conditions::default();
        (conditions.loss, conditions.duplication, conditions.reordering) = (loss, 0.05, 0.05);
        conditions.jitter = Duration::from_millis(20);
        self.sim.set_conditions(conditions);
    }

    pub(crate) fn call<R>(&mut self, host: HostId, call: impl FnOnce(&mut dyn Overlay) -> R) -> R {
        let peer = self.sim.node_mut(host);
        let result = call(&mut *peer.overlay);
        peer.poll();
        result
    }

    pub(crate) fn place(&mut self, host: HostId, presence: Presence) {
        self.call(host, |overlay| overlay.place(presence)).unwrap();
    }

    pub(crate) fn watch(&mut self, host: HostId, object: ObjectId) {
        self.call(host, |overlay| overlay.watch(object)).unwrap();
    }

    pub(crate) fn leave(&mut self, host: HostId) {
        self.sim.with_node(host, |peer, now, out| {
            peer.overlay.leave(now, out);
            peer.poll();
        });
    }

    pub(crate) fn key(&self, host: HostId) -> Key {
        self.sim.contact(host).key
    }

    pub(crate) fn notes(&self, host: HostId) -> &Notes {
        &self.sim.node(host).notes
    }

    pub(crate) fn members(&self) -> Vec<HostId> {
        let is_member = |&host: &HostId| self.sim.node(host).overlay.status() == Status::Joined;
        self.sim.hosts().filter(|&host| self.sim.is_alive(host)).filter(is_member).collect()
    }

    /// The hosts whose main presence a host's own sees, on which its events and its interest set must agree.
    pub(crate) fn seen_by(&self, host: HostId) -> Vec<HostId> {
        let by_events = self.notes(host).in_range.iter().filter(|(observer, ..)| *observer == MAIN);
        let by_events: BTreeSet<_> = by_events.map(|&(_, peer, id)| (peer, id)).collect();
        let by_asking = self.sim.node(host).overlay.neighbours(MAIN);
        assert_eq!(by_events, by_asking.iter().map(|seen| (seen.peer, seen.presence.id)).collect());
        let mains = by_events.iter().filter(|(_, id)| *id == MAIN);
        let mut hosts: Vec<_> = mains.map(|(peer, _)| self.sim.host_of(peer).unwrap()).collect();
        hosts.sort();
        hosts
    }

    /// Checks that each member sees every other member, and nobody else.
    #[track_caller]
    pub(crate) fn assert_all_see_each_other(&self) {
        let members = self.members();
        for &host in &members {
            let others: Vec<_> = members.iter().copied().filter(|&other| other != host).collect();
            assert_eq!(self.seen_by(host), others, "as seen by {host:?}");
        }
    }

    pub(crate) fn coordinators(&self, object: ObjectId) -> Vec<HostId> {
        self.members().into_iter().filter(|&host| self.notes(host).running.contains_key(&object)).collect()
    }

    /// The one coordinator.
    #[track_caller]
    pub(crate) fn coordinator(&self, object: ObjectId) -> HostId {
        let coordinators = self.coordinators(object);
        assert_eq!(coordinators.len(), 1, "{object:?} is run by {coordinators:?}");
        coordinators[0]
    }

    pub(crate) fn write(&mut self, host: HostId, object: ObjectId, state: &[u8]) {
        self.call(host, |overlay| overlay.write(object, state)).unwrap();
    }

    /// The newest state that a watcher has been told of.
    pub(crate) fn watched(&self, host: HostId, object: ObjectId) -> Option<&[u8]> {
        self.notes(host).watched.get(&object).map(|(_, state)| &state[..])
    }
}
