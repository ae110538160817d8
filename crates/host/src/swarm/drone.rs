//! One bot of a swarm, and what has become of it.

use std::time::Duration;

use beltfire_assembly::Autopilot;
use beltfire_bots::Skill;
use beltfire_game::Name;
use beltfire_net::{Event, Key, Node, Outbox, Time};
use beltfire_sync::{Client, Seat, Standing};

use super::SwarmConfig;

/// Each team gets the same mix as in the laboratory.
const SKILLS: [Skill; 4] = [Skill::Normal, Skill::Easy, Skill::Normal, Skill::Hard];
/// A bot that has heard nothing for this long as the run ends counts as dropped, though its link has yet to time out.
const SILENCE: Duration = Duration::from_secs(3);

pub(super) struct Drone {
    pub(super) client: Client,
    autopilot: Autopilot,
    pub(super) has_joined: bool,
    /// Why it never got a seat.
    pub(super) refusal: Option<String>,
    /// Why it first lost its seat.
    loss: Option<String>,
}

impl Drone {
    pub(super) fn new(client: Client, index: usize, teams: usize, config: &SwarmConfig) -> Self {
        let name = Name::new(&format!("Swarm {}", index + 1)).unwrap_or_default();
        let seed = Key::from_seed(Key::from_seed(config.seed).digest() ^ index as u64).digest();
        let autopilot = Autopilot::new(SKILLS[index / teams.max(1) % SKILLS.len()], seed);
        Self { client: client.named(name).as_bot(), autopilot, has_joined: false, refusal: None, loss: None }
    }

    pub(super) fn is_joining(&self) -> bool {
        !self.has_joined && self.refusal.is_none()
    }

    pub(super) fn is_seated(&self) -> bool {
        self.client.standing() == Standing::Seated
    }

    pub(super) fn give_up(&mut self, cause: String) {
        self.refusal = Some(cause);
        self.client.leave();
    }

    /// Why it was dropped, if it ever was. Coming back does not undo that.
    pub(super) fn dropped(&self, now: Time) -> Option<String> {
        let is_silent = self.has_joined && self.client.vitals(now).silence > SILENCE;
        self.loss.clone().or(is_silent.then(|| "the server had gone silent".to_owned()))
    }
}

impl Node for Drone {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.client.handle(now, event, out);
        match self.client.standing() {
            Standing::Seated => self.has_joined |= self.refusal.is_none(),
            Standing::Refused(why) if self.is_joining() => self.give_up(why.to_string()),
            _ if !self.has_joined || self.loss.is_some() => {}
            Standing::Refused(why) => self.loss = Some(why.to_string()),
            _ => self.loss = Some("the link broke".to_owned()),
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.autopilot.think(now, &mut self.client);
        self.client.wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        self.client.next_wake()
    }
}
