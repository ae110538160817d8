//! A seeded run of faults, with everything in use and every invariant checked ten times a second.
//!
//! Storms and calms take turns. Some things must hold throughout, and more once it has been calm for [`SETTLING`].

mod hearing;
mod invariants;
#[cfg(test)]
mod tests;
mod traffic;
mod weather;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use beltfire_net::Time;
use beltfire_net::overlay::{ChannelId, Design, ObjectId};

use self::hearing::Ears;
use self::traffic::Sent;
use super::Swarm;
use super::world::World;
use crate::{Conditions, Config, HostId};

const PLAYERS: usize = 14;
const STEP: Duration = Duration::from_millis(100);
const STORM: Duration = Duration::from_secs(20);
const SETTLING: Duration = Duration::from_secs(15);
const SETTLED: Duration = Duration::from_secs(10);
/// How long anything takes to arrive once things have settled.
const TRANSIT: Duration = Duration::from_secs(3);
/// Every player watches these, and their coordinators keep writing them.
const OBJECTS: [ObjectId; 3] = [ObjectId(0), ObjectId(1), ObjectId(2)];
/// Nobody watches this one during a storm, so it is up to its replicas.
const RELIC: ObjectId = ObjectId(3);
const CHANNELS: [ChannelId; 2] = [ChannelId(0), ChannelId(1)];

/// One peer, from its start until it goes.
struct Life {
    bootstrap: Option<HostId>,
    began: Time,
    ended: Option<Time>,
    /// When it started, or last came out of a stall.
    woke: Time,
    ears: Ears,
}

struct Storm {
    swarm: Swarm,
    world: World,
    lives: BTreeMap<HostId, Life>,
    /// Everything that was sent or stored. Each payload is its own index here.
    ledger: Vec<Sent>,
    /// Since when things have been settled, if they are.
    settled: Option<Time>,
    story: Story,
}

/// What has happened, which is printed if an invariant breaks.
struct Story(Vec<String>);

impl Drop for Story {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.0.join("\n"));
        }
    }
}

impl Storm {
    fn new(design: &Design, seed: u64, threads: usize) -> Self {
        let mut swarm = Swarm::new(design, Config { threads, ..Config::new(seed) });
        swarm.ensure_hub();
        let (lives, ledger) = Default::default();
        let story = Story(vec![format!("That was `{}` in the storm with seed {seed}:", design.name)]);
        let world = World::for_players(PLAYERS, seed);
        let mut storm = Self { swarm, world, lives, ledger, settled: None, story };
        if let Some(hub) = storm.swarm.hub() {
            storm.begin_life(hub, None);
        }
        (0..PLAYERS).for_each(|_| storm.join(None));
        storm
    }

    fn run(mut self) -> Swarm {
        self.calm(STORM / 4);
        for _ in 0..2 {
            self.swarm.spoil(0.1);
            self.pass(STORM, |storm| {
                if storm.world.random.chance(0.15) {
                    storm.strike();
                }
            });
            self.swarm.sim.heal();
            self.tell("the storm is over");
            self.swarm.sim.set_conditions(Conditions::default());
            self.give_up_on_dead_bootstraps();
            self.calm(SETTLING);
        }
        self.swarm
    }

    fn calm(&mut self, settling: Duration) {
        self.pass(settling, |_| {});
        self.settled = Some(self.now());
        self.tell("things have settled");
        self.renew_relic();
        self.pass(SETTLED - 2 * TRANSIT, |_| {});
        self.settled = None;
    }

    /// Lets time pass in steps, each of which starts with `act`.
    fn pass(&mut self, duration: Duration, mut act: impl FnMut(&mut Self)) {
        for _ in 0..duration.as_millis() / STEP.as_millis() {
            act(self);
            self.chatter();
            self.stop_those_that_left();
            self.swarm.sim.run_for(STEP);
            self.check();
        }
    }

    fn check(&mut self) {
        for host in Vec::from_iter(self.lives.keys().copied()) {
            self.check_hearing(host);
            self.check_peer(host);
        }
        if let Some(since) = self.settled {
            self.check_agreement(since);
        }
    }

    fn tell(&mut self, news: &str) {
        self.story.0.push(format!("{:?}: {news}", self.now() - Time::ZERO));
    }

    fn now(&self) -> Time {
        self.swarm.sim.now()
    }

    /// The peers that have neither crashed nor left.
    fn living(&self) -> Vec<HostId> {
        self.lives.iter().filter(|(_, life)| life.ended.is_none()).map(|(&host, _)| host).collect()
    }
}

/// Runs the fault test with one seed, and panics at the first invariant that breaks. It then prints what led there.
///
/// Peers join, leave, crash, restart, stall, teleport and are partitioned, on links that lose a tenth of their
/// packets, while they use every call of the interfaces.
///
/// - **Throughout:** events come in a sensible order; nothing is heard that was not sent, under the wrong peer,
///   or twice (but for a hint and then its original); publications keep their order; versions never go back; a peer that has gone is nobody's neighbour
///   after 8 s, and nobody's link after 13 s.
/// - **After 15 s of calm:** everyone has joined; interest sets are true; each object has one coordinator, which
///   its watchers know; all that is reliable arrives; and no state that a live peer has seen, or that was stored
///   in an earlier calm, is lost.
pub fn storm(design: &Design, seed: u64) {
    Storm::new(design, seed, 1).run();
}

pub(super) fn invariants_hold_throughout(swarm: Swarm) {
    (0..3).for_each(|seed| storm(&swarm.design, seed));
}

pub(super) fn invariants_hold_throughout_with_a_hundred_more_seeds(swarm: Swarm) {
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| storm(&swarm.design, seed))).is_err();
    assert_eq!(Vec::from_iter((3..103).filter(fails)), [0u64; 0], "these seeds fail");
}

pub(super) fn it_costs_the_same_bytes_on_any_number_of_threads(swarm: Swarm) {
    let [one, two] = [1, 2].map(|threads| {
        let sim = Storm::new(&swarm.design, 1, threads).run().sim;
        Vec::from_iter(sim.hosts().map(|host| *sim.counters(host)))
    });
    assert_eq!(one, two);
}
