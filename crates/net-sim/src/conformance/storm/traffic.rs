//! What the players do meanwhile, and the ledger of it.

use std::time::Duration;

use beltfire_net::overlay::{ChannelId, ObjectId, Overlay, OverlayError, Record, Version};
use beltfire_net::{Delivery, Signer, Time, Traffic};

use super::{CHANNELS, OBJECTS, RELIC, SETTLED, Storm, TRANSIT};
use crate::HostId;
use crate::conformance::MAIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Multicast { may_be_hint: bool },
    Direct(HostId),
    Publication(ChannelId),
    Request(ObjectId),
    State(ObjectId),
    Record,
}

#[derive(Debug)]
pub(super) struct Sent {
    pub kind: Kind,
    pub by: HostId,
    pub at: Time,
    /// Whether things had settled, and stayed so until it had arrived.
    pub is_sure: bool,
    /// Those that must hear it if so.
    pub audience: Vec<HostId>,
    /// A state's.
    pub version: Option<Version>,
    pub hearings: usize,
}

impl Storm {
    /// One step's calls.
    pub(super) fn chatter(&mut self) {
        let mut players = self.swarm.players();
        players.retain(|&host| self.swarm.sim.is_running(host));
        for &host in &players {
            self.send(host, Kind::Multicast { may_be_hint: true }, Vec::new(), |overlay, payload| {
                overlay.update(MAIN, payload, &mut |_, _| {})
            });
        }
        if !players.is_empty() {
            let host = self.world.pick(&players);
            self.speak(host);
        }
        let object = self.world.pick(&OBJECTS);
        for host in self.swarm.coordinators(object) {
            if self.swarm.sim.is_running(host) && self.world.random.chance(0.5) {
                self.write(host, object);
            }
        }
    }

    fn speak(&mut self, host: HostId) {
        let (object, channel) = (self.world.pick(&OBJECTS), self.world.pick(&CHANNELS));
        let (mut players, seen) = (self.swarm.players(), self.swarm.seen_by(host));
        let other = self.world.pick(&Vec::from_iter(self.lives.keys().copied()));
        match self.world.random.bits() % 8 {
            0 | 1 => {
                let timely = Delivery::Until(self.swarm.sim.local_time(host) + Duration::from_secs(2));
                let delivery = self.world.pick(&[timely, Delivery::Reliable]);
                let (kind, near) =
                    (Kind::Multicast { may_be_hint: false }, self.swarm.truly_near(host, &players, 98));
                self.send(host, kind, near, |overlay, payload| overlay.multicast(MAIN, delivery, payload));
            }
            2 if seen.is_empty() => {}
            2 => {
                let to = self.world.pick(&seen);
                let key = self.swarm.key(to);
                self.send(host, Kind::Direct(to), vec![to], |overlay, payload| {
                    overlay.send(key, Traffic::Area, Delivery::Reliable, payload)
                });
            }
            3 | 4 => {
                players.retain(|&player| super::weather::channel_of(player) == channel);
                let kind = Kind::Publication(channel);
                self.send(host, kind, players, |overlay, payload| overlay.publish(channel, payload));
            }
            5 => {
                let (kind, coordinators) = (Kind::Request(object), self.swarm.coordinators(object));
                self.send(host, kind, coordinators, |overlay, payload| overlay.request(object, payload));
            }
            6 => {
                let (signer, sequence) = (Signer::simulated(self.swarm.key(host)), self.ledger.len() as u64);
                self.send(host, Kind::Record, Vec::new(), |overlay, payload| {
                    overlay.deposit(&Record::sign(&signer, sequence, payload)?)
                });
            }
            _ => {
                let owner = self.swarm.key(other);
                let asked =
                    self.swarm.call(host, |overlay| overlay.retrieve(object).and(overlay.fetch(owner)));
                self.excuse(host, asked);
            }
        }
    }

    /// Makes a call with the next payload, and enters it in the ledger unless it is refused.
    #[track_caller]
    fn send(
        &mut self,
        by: HostId,
        kind: Kind,
        audience: Vec<HostId>,
        call: impl FnOnce(&mut dyn Overlay, &[u8]) -> Result<(), OverlayError>,
    ) {
        let payload = (self.ledger.len() as u32).to_le_bytes();
        match self.swarm.call(by, |overlay| call(overlay, &payload)) {
            Ok(()) => {
                let at = self.now();
                let is_sure = self.settled.is_some_and(|since| at + TRANSIT <= since + SETTLED);
                self.ledger.push(Sent { kind, by, at, is_sure, audience, version: None, hearings: 0 });
            }
            refusal => self.excuse(by, refusal),
        }
    }

    #[track_caller]
    fn excuse(&self, host: HostId, outcome: Result<(), OverlayError>) {
        let is_passing = matches!(outcome, Err(OverlayError::NoRoute | OverlayError::Full));
        assert!(outcome.is_ok() || is_passing && self.settled.is_none(), "{host:?} was refused: {outcome:?}");
    }

    fn write(&mut self, host: HostId, object: ObjectId) {
        let (mut version, index) = (None, self.ledger.len());
        self.send(host, Kind::State(object), Vec::new(), |overlay, state| {
            overlay.write(object, state).map(|written| version = Some(written))
        });
        if let Some(sent) = self.ledger.get_mut(index) {
            sent.version = version;
        }
    }

    /// Checks that the relic is as the last calm left it, writes it again, and leaves it alone.
    pub(super) fn renew_relic(&mut self) {
        let last = self.ledger.iter().rposition(|sent| sent.kind == Kind::State(RELIC));
        let last = last.map(|index| (index as u32).to_le_bytes().to_vec());
        let watcher = self.world.pick(&self.swarm.players());
        self.swarm.watch(watcher, RELIC);
        self.pass(TRANSIT, |_| {});
        let coordinator = self.swarm.coordinator(RELIC);
        assert_eq!(self.swarm.notes(coordinator).running[&RELIC], last, "a state with no watcher was lost");
        self.write(coordinator, RELIC);
        self.pass(TRANSIT, |_| {});
        self.swarm.call(watcher, |overlay| overlay.unwatch(RELIC));
    }
}
