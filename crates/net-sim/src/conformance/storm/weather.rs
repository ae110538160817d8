//! The faults.

use std::time::Duration;

use beltfire_net::Peer;
use beltfire_net::overlay::ChannelId;

use super::{CHANNELS, Life, OBJECTS, PLAYERS, Storm};
use crate::HostId;

/// The channel that a player subscribes to.
pub(super) fn channel_of(host: HostId) -> ChannelId {
    CHANNELS[host.index() % CHANNELS.len()]
}

impl Storm {
    /// One fault, which spares the hub.
    pub(super) fn strike(&mut self) {
        let mut players = self.swarm.players();
        players.retain(|&host| self.swarm.sim.is_running(host));
        if players.len() <= PLAYERS / 2 {
            return self.join(None);
        }
        self.world.random.shuffle(&mut players);
        let (victim, now) = (players[0], self.now());
        let fault = match self.world.random.bits() % 10 {
            0 => {
                self.crash(victim);
                "crashes".into()
            }
            1 => {
                self.swarm.leave(victim);
                self.life(victim).ended = Some(now);
                "leaves".into()
            }
            2 => return self.join(Some(victim)),
            3 => {
                let stall = self.world.random.up_to(Duration::from_secs(6));
                self.swarm.sim.freeze(victim, stall);
                self.life(victim).woke = now + stall;
                format!("stalls for {stall:?}")
            }
            4 => {
                players.truncate(1 + self.world.random.bits() as usize % (players.len() / 2));
                self.swarm.sim.partition(&players);
                format!("is cut off with {:?}", &players[1..])
            }
            5 => {
                self.swarm.sim.heal();
                "and all others can reach each other".into()
            }
            6 | 7 => {
                self.swarm.place(victim, self.world.anywhere());
                "teleports".into()
            }
            _ => return self.join(None),
        };
        self.tell(&format!("{victim:?} {fault}"));
    }

    /// Starts a player through any other member: a new one, or one in place of a host's present peer.
    pub(super) fn join(&mut self, replaced: Option<HostId>) {
        let mut members = self.swarm.members();
        members.retain(|&member| Some(member) != replaced);
        let bootstrap = (!members.is_empty()).then(|| self.world.pick(&members));
        let contact = bootstrap.map(|host| self.swarm.sim.contact(host));
        let host = match replaced {
            Some(host) => {
                self.swarm.restart(host, contact);
                host
            }
            None => self.swarm.add_with(contact, None),
        };
        let verb = if replaced.is_some() { "restarts" } else { "starts" };
        self.tell(&format!("{host:?} {verb} from {bootstrap:?}"));
        self.begin_life(host, bootstrap);
        self.swarm.place(host, self.world.anywhere());
        OBJECTS.into_iter().for_each(|object| self.swarm.watch(host, object));
        self.swarm.call(host, |overlay| overlay.subscribe(channel_of(host))).unwrap();
    }

    pub(super) fn begin_life(&mut self, host: HostId, bootstrap: Option<HostId>) {
        self.lives.insert(
            host,
            Life { bootstrap, began: self.now(), ended: None, woke: self.now(), ears: Default::default() },
        );
    }

    /// Stops the peers that cannot join, since the only one that they know of has gone.
    pub(super) fn give_up_on_dead_bootstraps(&mut self) {
        let members = self.swarm.members();
        while let Some(host) = self.living().into_iter().find(|host| {
            let is_gone = |bootstrap| self.lives[&bootstrap].ended.is_some();
            !members.contains(host) && self.lives[host].bootstrap.is_some_and(is_gone)
        }) {
            self.crash(host);
        }
    }

    pub(super) fn stop_those_that_left(&mut self) {
        for (&host, life) in &self.lives {
            if self.swarm.sim.is_alive(host)
                && life.ended.is_some_and(|ended| ended + Peer::FAREWELL <= self.now())
            {
                self.swarm.sim.crash(host);
            }
        }
    }

    fn crash(&mut self, host: HostId) {
        self.swarm.sim.crash(host);
        self.life(host).ended = Some(self.now());
    }

    pub(super) fn life(&mut self, host: HostId) -> &mut Life {
        self.lives.get_mut(&host).expect("every host has one")
    }
}
