//! One bot of a swarm, and what has become of it.

use std::time::Duration;

use beltfire_assembly::Autopilot;
use beltfire_game::Name;
use beltfire_net::{Event, Forecast, Key, Node, Outbox, Time};
use beltfire_sync::{Client, Standing};

use super::SwarmConfig;
use crate::berth::Berth;
use crate::peers::Overflow;
use crate::{TermsError, bots};

/// A bot that has heard nothing for this long as the run ends counts as dropped, though its link has yet to time out.
const SILENCE: Duration = Duration::from_secs(3);
const ALONE: Duration = Duration::from_secs(1);

pub(super) struct Drone {
    pub(super) berth: Berth,
    autopilot: Autopilot,
    pub(super) has_joined: bool,
    /// Why it never got a seat.
    pub(super) refusal: Option<String>,
    /// Why it first lost its seat.
    loss: Option<String>,
    /// When a peer last had a link.
    linked: Time,
    overflow: Overflow,
}

impl Drone {
    pub(super) fn name(index: usize) -> Name {
        Name::new(&format!("Swarm {}", index + 1)).unwrap_or_default()
    }

    pub(super) fn new(berth: Berth, index: usize, teams: usize, config: &SwarmConfig) -> Self {
        let seed = Key::from_seed(Key::from_seed(config.seed).digest() ^ index as u64).digest();
        let autopilot = Autopilot::new(bots::mixed(index / teams.max(1)), seed);
        Self {
            berth,
            autopilot,
            has_joined: false,
            refusal: None,
            loss: None,
            linked: Time::ZERO,
            overflow: Overflow::default(),
        }
    }

    pub(super) fn is_joining(&self) -> bool {
        !self.has_joined && self.refusal.is_none()
    }

    pub(super) fn is_seated(&self) -> bool {
        match self.berth.client() {
            Some(client) => client.standing() == Standing::Seated,
            None => self.has_joined && self.berth.overlay().is_some_and(|it| !it.linked_peers().is_empty()),
        }
    }

    /// A peer has nobody to take its seat away, so it is dropped by being alone, or one too many.
    pub(super) fn check_company(&mut self, now: Time) {
        if self.loss.is_none() && self.berth.peer().is_some_and(|peer| self.overflow.is_over(now, peer)) {
            self.loss = Some(TermsError::CavernFull.to_string());
            self.berth.leave();
        }
        if self.berth.peer().is_none() || !self.has_joined || self.is_seated() {
            self.linked = now;
        } else if now - self.linked > ALONE {
            self.loss.get_or_insert_with(|| "it lost its link to every other peer".to_owned());
        }
    }

    pub(super) fn give_up(&mut self, cause: String) {
        self.refusal = Some(cause);
        self.berth.leave();
    }

    /// Why it was dropped, if it ever was. Coming back does not undo that.
    pub(super) fn dropped(&self, now: Time) -> Option<String> {
        let is_silent = self.has_joined && self.berth.vitals(now).silence > SILENCE;
        self.loss.clone().or(is_silent.then(|| "the other end had gone silent".to_owned()))
    }
}

impl Node for Drone {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.berth.handle(now, event, out);
        let Some(standing) = self.berth.client().map(Client::standing) else {
            return self.has_joined |= self.refusal.is_none() && self.berth.arena().is_some();
        };
        match standing {
            Standing::Seated => self.has_joined |= self.refusal.is_none(),
            Standing::Refused(why) if self.is_joining() => self.give_up(why.to_string()),
            _ if !self.has_joined || self.loss.is_some() => {}
            Standing::Refused(why) => self.loss = Some(why.to_string()),
            _ => self.loss = Some("the link broke".to_owned()),
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.autopilot.think(now, &mut *self.berth);
        self.berth.wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        self.berth.next_wake()
    }

    fn prefetch(&self, forecast: Forecast) {
        self.berth.prefetch(forecast);
    }
}
