//! Peers of one overlay in a simulation.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use beltfire_net::overlay::{Design, ObjectId, Overlay, OverlayConfig, Presence, Status};
use beltfire_net::{Contact, Key};

use super::{MAIN, Notes, Peer};
use crate::{Access, Conditions, Config, HostConfig, HostId, Simulation};

/// The usual range of a presence, and the overlay's `scale`.
pub const RANGE: u64 = 10_000;

/// A main presence on the x axis.
pub fn at(x: i64) -> Presence {
    Presence { id: MAIN, team: 0, position: [x, 0, 0], range: RANGE }
}

/// A simulation of [`Peer`]s, for tests: its methods panic when the overlay refuses or misbehaves.
#[non_exhaustive]
pub struct Swarm {
    /// The hosts.
    pub sim: Simulation<Peer>,
    /// What they run.
    pub design: Design,
    /// The [`OverlayConfig::parameters`] of peers that are added from now on.
    pub parameters: BTreeMap<String, f64>,
    /// Their [`OverlayConfig::uplink`].
    pub uplink: Option<u64>,
    starts: u64,
}

impl Swarm {
    /// A swarm with no peers.
    pub fn new(design: &Design, config: Config) -> Self {
        let (parameters, uplink, starts) = Default::default();
        Self { sim: Simulation::new(config), design: design.clone(), parameters, uplink, starts }
    }

    /// Another empty swarm of the same design.
    pub(super) fn anew(&self) -> Self {
        Self::new(&self.design, Config::new(1))
    }

    fn starter(&mut self, bootstrap: Option<Contact>) -> impl FnOnce(Contact) -> Peer + use<> {
        let (design, parameters, uplink) = (self.design.clone(), self.parameters.clone(), self.uplink);
        let seed = self.starts;
        self.starts += 1;
        move |contact| {
            let mut config = OverlayConfig::simulated(contact, bootstrap, seed);
            (config.scale, config.parameters, config.uplink) = (RANGE, parameters, uplink);
            Peer::new(design.create(&config))
        }
    }

    /// Adds a peer with that bootstrap contact, under that key or a new one.
    pub fn add_with(&mut self, bootstrap: Option<Contact>, key: Option<Key>) -> HostId {
        let mut host = HostConfig::new(self.sim.latency().site(self.sim.hosts().len()), Access::default());
        host.key = key;
        let start = self.starter(bootstrap);
        self.sim.add_host(host, start)
    }

    /// Adds a peer that joins through the oldest member, or else founds the overlay.
    pub fn add(&mut self) -> HostId {
        let bootstrap = self.members().first().map(|&host| self.sim.contact(host));
        self.add_with(bootstrap, None)
    }

    /// Crashes a peer, and starts it again under its key and address with nothing remembered.
    pub fn restart(&mut self, host: HostId, bootstrap: Option<Contact>) {
        let start = self.starter(bootstrap);
        self.sim.restart(host, start);
    }

    /// The founder, if the design makes it a hub.
    pub fn hub(&self) -> Option<HostId> {
        self.sim.hosts().next().filter(|_| self.design.has_hub)
    }

    /// Starts the hub, with no presence, if the design needs one and has none.
    pub(super) fn ensure_hub(&mut self) {
        if self.design.has_hub && self.hub().is_none() {
            self.add();
        }
    }

    /// That host, or a player in its place if it is the hub.
    pub(super) fn mortal(&self, host: HostId) -> HostId {
        if self.hub() == Some(host) { self.players()[0] } else { host }
    }

    /// Adds players that are all within range of each other, and waits for them to join. None of them is a hub.
    pub fn gather<const N: usize>(&mut self) -> [HostId; N] {
        self.ensure_hub();
        let hosts = [(); N].map(|()| self.add());
        hosts.iter().for_each(|&host| self.place(host, at(host.index() as i64)));
        self.run(5.0);
        let members = self.members();
        assert!(hosts.iter().all(|host| members.contains(host)), "only {members:?} have joined");
        hosts
    }

    /// Lets time pass.
    pub fn run(&mut self, seconds: f64) {
        self.sim.run_for(Duration::from_secs_f64(seconds));
    }

    /// Loses that share of packets, and duplicates, reorders and delays some.
    pub fn spoil(&mut self, loss: f64) {
        let (jitter, extra_delay) = (Duration::from_millis(20), Duration::ZERO);
        self.sim.set_conditions(Conditions {
            loss_burst: Duration::ZERO,
            loss,
            duplication: 0.05,
            reordering: 0.05,
            jitter,
            extra_delay,
        });
    }

    /// Calls a peer's overlay, and takes notes of what follows at once.
    pub fn call<R>(&mut self, host: HostId, call: impl FnOnce(&mut dyn Overlay) -> R) -> R {
        let peer = self.sim.node_mut(host);
        let result = call(&mut *peer.overlay);
        peer.poll();
        result
    }

    /// Places a presence.
    #[track_caller]
    pub fn place(&mut self, host: HostId, presence: Presence) {
        self.call(host, |overlay| overlay.place(presence)).unwrap();
        if presence.id == MAIN {
            self.sim.node_mut(host).main = Some(presence);
        }
    }

    /// Watches an object.
    #[track_caller]
    pub fn watch(&mut self, host: HostId, object: ObjectId) {
        self.call(host, |overlay| overlay.watch(object)).unwrap();
    }

    /// Writes an object.
    #[track_caller]
    pub fn write(&mut self, host: HostId, object: ObjectId, state: &[u8]) {
        self.call(host, |overlay| overlay.write(object, state)).unwrap();
        self.sim.node_mut(host).notes.running.insert(object, Some(state.into()));
    }

    /// Has a peer leave.
    pub fn leave(&mut self, host: HostId) {
        self.sim.with_node(host, |peer, now, out| {
            peer.overlay.leave(now, out);
            peer.poll();
        });
    }

    /// A peer's key.
    pub fn key(&self, host: HostId) -> Key {
        self.sim.contact(host).key
    }

    /// What a peer has been told.
    pub fn notes(&self, host: HostId) -> &Notes {
        &self.sim.node(host).notes
    }

    /// The live peers that have joined and not left, oldest first.
    pub fn members(&self) -> Vec<HostId> {
        let is_member = |&host: &HostId| self.sim.node(host).overlay.status() == Status::Joined;
        self.sim.hosts().filter(|&host| self.sim.is_alive(host)).filter(is_member).collect()
    }

    /// The members that [`place`](Self::place) has given a main presence.
    pub fn players(&self) -> Vec<HostId> {
        self.members().into_iter().filter(|&host| self.sim.node(host).main.is_some()).collect()
    }

    /// The hosts whose main presence a host's own sees, on which its events and its interest set must agree.
    #[track_caller]
    pub fn seen_by(&self, host: HostId) -> Vec<HostId> {
        let by_events = self.notes(host).in_range.iter().filter(|(observer, ..)| *observer == MAIN);
        let by_events: BTreeSet<_> = by_events.map(|&(_, peer, id)| (peer, id)).collect();
        let by_asking = self.sim.node(host).overlay.neighbours(MAIN);
        assert_eq!(by_events, by_asking.iter().map(|seen| (seen.peer, seen.presence.id)).collect());
        let mains = by_events.iter().filter(|(_, id)| *id == MAIN);
        let mut hosts: Vec<_> = mains.map(|(peer, _)| self.sim.host_of(peer).unwrap()).collect();
        hosts.sort();
        hosts
    }

    /// Checks that each player sees every other player, and nobody else.
    #[track_caller]
    pub fn assert_all_see_each_other(&self) {
        let players = self.players();
        for &host in &players {
            let others: Vec<_> = players.iter().copied().filter(|&other| other != host).collect();
            assert_eq!(self.seen_by(host), others, "as seen by {host:?}");
        }
    }

    /// The members that take themselves for an object's coordinator.
    pub fn coordinators(&self, object: ObjectId) -> Vec<HostId> {
        self.members().into_iter().filter(|&host| self.notes(host).running.contains_key(&object)).collect()
    }

    /// The one coordinator.
    #[track_caller]
    pub fn coordinator(&self, object: ObjectId) -> HostId {
        let coordinators = self.coordinators(object);
        assert_eq!(coordinators.len(), 1, "{object:?} is run by {coordinators:?}");
        coordinators[0]
    }

    /// The newest state that a watcher has been told of.
    pub fn watched(&self, host: HostId, object: ObjectId) -> Option<&[u8]> {
        self.notes(host).watched.get(&object).map(|(_, state)| &state[..])
    }
}
