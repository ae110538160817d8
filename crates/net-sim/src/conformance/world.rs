//! A world much wider than anyone sees, and the truth about who is near whom.

use beltfire_net::overlay::Presence;

use super::{RANGE, Swarm, at};
use crate::HostId;
use crate::random::{Purpose, Random};

/// A square in which players are scattered.
pub(super) struct World {
    pub side: i64,
    pub random: Random,
}

impl World {
    /// One in which each of that many players has about five others in range.
    pub(super) fn for_players(players: usize, seed: u64) -> Self {
        let side = (players as u64 * RANGE * RANGE * 5 / 9).isqrt() as i64;
        Self { side, random: Random::new(seed, Purpose::Tests) }
    }

    /// A main presence anywhere in it. The origin is in its middle.
    pub(super) fn anywhere(&mut self) -> Presence {
        let sides = [self.side, RANGE as i64 / 10, self.side];
        Presence { position: sides.map(|side| ((self.random.unit() - 0.5) * side as f64) as i64), ..at(0) }
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.bits() as usize % items.len()]
    }

    /// Scatters that many players, each of which joins through any member, and lets them settle.
    pub(super) fn settle(swarm: &mut Swarm, players: usize, seed: u64) -> (Self, Vec<HostId>) {
        let mut world = Self::for_players(players, seed);
        swarm.ensure_hub();
        for _ in 0..players {
            world.add(swarm);
            swarm.run(0.05);
        }
        swarm.run(8.0);
        let hosts = swarm.players();
        assert_eq!(hosts.len(), players, "some have not joined");
        (world, hosts)
    }

    /// Adds a player anywhere, which joins through any member.
    pub(super) fn add(&mut self, swarm: &mut Swarm) -> HostId {
        let members = swarm.members();
        let bootstrap = (!members.is_empty()).then(|| swarm.sim.contact(self.pick(&members)));
        let host = swarm.add_with(bootstrap, None);
        swarm.place(host, self.anywhere());
        host
    }
}

impl Swarm {
    pub(super) fn main(&self, host: HostId) -> Presence {
        self.sim.node(host).main.expect("a player")
    }

    /// The players that truly are within that share of a player's range, in percent.
    pub(super) fn truly_near(&self, host: HostId, players: &[HostId], percent: u64) -> Vec<HostId> {
        let observer = Presence { range: self.main(host).range * percent / 100, ..self.main(host) };
        let others = players.iter().copied().filter(|&other| other != host);
        others.filter(|&other| observer.sees(self.main(other).position)).collect()
    }

    /// Checks every player's interest set, but for those within 2% of its edge.
    #[track_caller]
    pub(super) fn assert_interest_sets_are_true(&self) {
        let players = self.players();
        for &host in &players {
            let [must, may] = [98, 102].map(|percent| self.truly_near(host, &players, percent));
            let seen = self.seen_by(host);
            let is_true = must.iter().all(|o| seen.contains(o)) && seen.iter().all(|o| may.contains(o));
            assert!(is_true, "at {:?}, {host:?} sees {seen:?} and not {must:?}", self.sim.now());
        }
    }
}
