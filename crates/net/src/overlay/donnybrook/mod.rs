//! `donnybrook` (Bharambe, Douceur, Lorch, Moscibroda, Pang, Seshan and Zhuang, 2008): a presence gets every update
//! of the few that hold its attention, and only *guidance*, once a second, from the rest.
//!
//! Those in range are found as in `von`, which rides on the guidance. Speech is flagged while its peer is in the
//! forwarding pool.

mod attention;
mod pool;
mod uplink;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::attention::Attention;
use self::pool::Pool;
use self::uplink::Uplink;
use super::stack::search::{self, Search};
use super::stack::{
    self, BySighting, Care, Core, Heard, PeerId, Sighting, SightingId, Speech, Topology, Violation, decode,
};
use super::von::neighbourhood::{self, Neighbourhood};
use super::{Design, MAX_MESSAGE, Neighbour, OverlayConfig, OverlayError, Parameter, PresenceId};
use crate::{Contact, Time};

const ATTENTION: Parameter = Parameter::count(
    "donnybrook.attention",
    5,
    0..=1_024,
    "How many neighbours a presence gets every update of.",
);
const GUIDANCE: Parameter = Parameter::seconds(
    "donnybrook.guidance",
    1.0,
    0.05..=1.5,
    "How often the others in range are sent guidance.",
);
const POOL: Parameter = Parameter::switch(
    "donnybrook.pool",
    true,
    "Whether peers with upload to spare forward for those with too little.",
);
const MARGIN: Parameter = Parameter::number(
    "donnybrook.margin",
    0.1,
    0.0..=1.0,
    "How far beyond the range, as a share of it, a presence is sought and sent guidance.",
);

/// The note on an update that its receiver is to pass on.
const PASS_ON: u8 = 2;

pub(super) fn design() -> Design {
    let summary =
        "Each player gets every update of the five that hold its attention, and one a second from the rest.";
    let design = stack::design::<Donnybrook>("donnybrook", summary)
        .with_parameters([ATTENTION, GUIDANCE, POOL, MARGIN]);
    design.with_parameters(neighbourhood::PARAMETERS).with_parameters(search::PARAMETERS)
}

#[derive(Debug, Serialize, Deserialize)]
enum Message {
    Search(search::Message),
    /// Subscribes to one of the receiver's presences, or renews that.
    Attend(PresenceId),
    Ignore(PresenceId),
    /// Asks the receiver to pass the sender's updates on.
    Delegate {
        presence: PresenceId,
        recipients: Vec<Contact>,
        bytes_per_s: u32,
    },
    /// It has room for only the first so many of them.
    Decline {
        presence: PresenceId,
        taken: u8,
    },
}

#[derive(Debug, Default)]
struct Totals {
    state_bytes: u64,
    updates: u64,
    guidance: u64,
    forwarded: u64,
}

#[derive(Debug)]
struct Donnybrook {
    period: Duration,
    has_pool: bool,
    neighbourhood: Neighbourhood,
    attention: Attention,
    pool: Pool,
    uplink: Uplink,
    /// For each of this peer's presences, when each other is next due guidance.
    dues: BySighting<BySighting<Option<Time>>>,
    is_in_pool: BySighting<bool>,
    totals: Totals,
}

impl Donnybrook {
    /// How many streams each of this peer's presences can afford.
    fn streams(&self) -> usize {
        self.uplink.for_streams().map_or(usize::MAX, |bytes| (bytes / self.uplink.one_stream()) as usize)
    }

    /// Sends speech to a presence's subscribers, and gives them and its cost.
    fn stream(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(Vec<PeerId>, usize), OverlayError> {
        let Some(presence) = core.space.get(speech.speaker).map(|own| own.presence.id) else {
            return Ok((Vec::new(), 0));
        };
        let subscribers = self.attention.subscribers(presence);
        let recipients = match speech.care {
            Care::ONCE => self.pool.recipients(presence, &subscribers, self.streams()),
            // What passes through a member could be lost with it.
            Care::SURELY => subscribers.iter().map(|&peer| (peer, false)).collect(),
            _ => self.pool.recipients(presence, &subscribers, usize::MAX),
        };
        core.links.check_room(recipients.iter().map(|recipient| recipient.0), speech.care)?;
        let say = |(peer, passes_on)| core.say(peer, &speech.noted(if passes_on { &[PASS_ON] } else { &[] }));
        Ok((subscribers, recipients.into_iter().filter_map(say).sum()))
    }

    /// The presences whose turn for guidance has come, with what each is due.
    fn take_turns(&mut self, core: &mut Core, own: SightingId) -> Vec<(SightingId, neighbourhood::Due)> {
        let (Some(speaker), now) = (core.space.get(own), core.now()) else { return Vec::new() };
        let mut turns = Vec::new();
        for (id, due) in self.dues.at(own).iter_mut().filter(|(_, due)| due.is_some_and(|due| due <= now)) {
            let Some(other) = core.space.get(id).filter(|other| other.is_other()) else {
                *due = None;
                continue;
            };
            turns.extend(self.neighbourhood.due(core, speaker, other).map(|owed| (id, owed)));
            // A newcomer's next turn comes at random, which spreads a crowd's over the period.
            *due = due
                .map(|due| due + self.period)
                .filter(|&next| next > now)
                .or_else(|| Some(now + self.period.mul_f64((core.dice.bits() % 1_024 + 1) as f64 / 1_024.0)));
        }
        turns
    }

    fn make_due(&mut self, core: &Core, other: SightingId, is_urgent: bool) {
        for own in core.space.own() {
            let due = self.dues.at(own.id).at(other);
            *due = due.filter(|_| !is_urgent).or(Some(Time::ZERO));
        }
    }
}

impl Topology for Donnybrook {
    fn new(config: &OverlayConfig, core: &mut Core) -> Self {
        let reach = 1.0 + config.number(&MARGIN);
        let send = |core: &mut Core, to, care, message| core.confide(to, care, &Message::Search(message));
        Self {
            period: config.duration(&GUIDANCE),
            has_pool: config.is_on(&POOL),
            neighbourhood: Neighbourhood::new(config, reach, Search::new(config, core, reach, send)),
            attention: Attention::new(config.count(&ATTENTION)),
            pool: Pool::default(),
            uplink: Uplink::new(config.uplink),
            dues: BySighting::default(),
            is_in_pool: BySighting::default(),
            totals: Totals::default(),
        }
    }

    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        self.neighbourhood.speak(core, speech.flagged(self.has_pool && self.uplink.has_spare()))
    }

    fn update(
        &mut self,
        core: &mut Core,
        speech: Speech<'_>,
        guide: &mut dyn FnMut(Duration, &mut Vec<u8>),
    ) -> Result<(), OverlayError> {
        let speech = speech.flagged(self.has_pool && self.uplink.has_spare());
        let (subscribers, bytes) = self.stream(core, speech)?;
        self.uplink.counted.streams += bytes as f64;
        self.uplink.counted.one_stream +=
            (speech.words.len() + Speech::HEADER + core.links.overhead()) as f64;
        self.totals.updates += subscribers.len() as u64;
        self.totals.state_bytes += bytes as u64;

        let turns = self.take_turns(core, speech.speaker);
        let (mut guidance, mut turns) = (Vec::new(), Neighbourhood::by_peer(core, turns));
        for (peer, due) in &mut turns {
            due.is_near &= subscribers.binary_search(peer).is_err();
        }
        if turns.iter().any(|(_, due)| due.is_near) {
            guide(self.period, &mut guidance);
            OverlayError::check_size(&guidance, MAX_MESSAGE)?;
        }
        let guidance = if guidance.is_empty() { speech } else { speech.saying(&guidance) };
        for (peer, due) in turns {
            if due.asks || subscribers.binary_search(&peer).is_err() {
                let bytes = core.say(peer, &due.shape(guidance)).filter(|_| due.is_near);
                self.totals.guidance += u64::from(bytes.is_some());
                self.totals.state_bytes += bytes.unwrap_or(0) as u64;
            }
        }
        Ok(())
    }

    fn detail(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        self.stream(core, speech.flagged(self.has_pool && self.uplink.has_spare())).map(drop)
    }

    fn attend(&mut self, core: &mut Core, own: SightingId, weigh: &mut dyn FnMut(&Neighbour) -> f32) {
        self.attention.choose(core, own, weigh);
    }

    fn arrived(&mut self, core: &mut Core, own: SightingId, _: Option<[i64; 3]>) {
        for other in core.space.others() {
            *self.dues.at(own).at(other.id) = Some(Time::ZERO);
        }
        self.neighbourhood.arrived(core, own);
    }

    fn heard(&mut self, core: &mut Core, heard: Heard, speech: Speech<'_>) {
        self.neighbourhood.heard(core, heard, &speech);
        if heard.is_newcomer {
            self.make_due(core, speech.speaker, true);
        }
        if !heard.is_direct {
            return;
        }
        if heard.is_newest {
            *self.is_in_pool.at(speech.speaker) = speech.flag;
        }
        if speech.note.first().is_some_and(|note| note & PASS_ON != 0)
            && let Some(presence) = core.space.get(speech.speaker).map(|speaker| speaker.presence.id)
        {
            for peer in self.pool.duty(core, heard.from, presence) {
                let bytes = core.say(peer, &speech.noted(&[])).unwrap_or(0);
                core.links.hurry(peer);
                self.uplink.counted.streams += bytes as f64;
                self.totals.forwarded += 1;
                self.totals.state_bytes += if speech.care == Care::ONCE { bytes as u64 } else { 0 };
            }
        }
    }

    fn obey(&mut self, core: &mut Core, from: PeerId, message: &[u8]) -> Result<(), Violation> {
        match decode(message)? {
            Message::Search(message) => self.neighbourhood.search.obey(core, from, message),
            Message::Attend(presence) => self.attention.note(core, from, presence, true),
            Message::Ignore(presence) => {
                self.attention.note(core, from, presence, false);
                // Its last update would otherwise have to do until its next turn.
                let key = core.links.get(from).map(|peer| peer.contact.key);
                let other = key.and_then(|key| {
                    core.space.of_peer(key).find(|&id| core.space.get(id).is_some_and(Sighting::is_other))
                });
                if let Some((own, other)) = core.space.find(core.me.key, presence).zip(other) {
                    *self.dues.at(own.id).at(other) = Some(Time::ZERO);
                }
            }
            Message::Delegate { presence, recipients, bytes_per_s } => {
                let own = core.space.own().map(|own| self.attention.subscribers(own.presence.id).len()).sum();
                let idle = Uplink::default();
                let uplink = if self.has_pool { &self.uplink } else { &idle };
                self.pool.serve(core, (from, presence), (recipients, bytes_per_s.into()), (uplink, own));
            }
            Message::Decline { presence, taken } => {
                self.pool.declined(core.now(), from, presence, taken.into())
            }
        }
        Ok(())
    }

    fn tick(&mut self, core: &mut Core) {
        self.neighbourhood.tick(core);
        self.attention.tick(core);
        self.uplink.tick(core);
        self.pool.tick(core);
        core.space.others().for_each(|other| self.make_due(core, other.id, false));
        let budget = (self.streams(), self.uplink.one_stream());
        for presence in
            core.space.own().map(|own| own.presence.id).filter(|_| self.has_pool).collect::<Vec<_>>()
        {
            let members = |core: &Core| {
                let members = core
                    .space
                    .others()
                    .filter(|other| other.is_first_hand(core.now()) && *self.is_in_pool.at(other.id));
                let mut members: Vec<_> =
                    members.filter_map(|member| core.links.find(&member.contact.key)).collect();
                members.sort_unstable();
                members.dedup();
                members
            };
            self.pool.plan(core, (presence, &self.attention.subscribers(presence)), budget, members);
        }
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("donnybrook.state_bytes", self.totals.state_bytes),
            ("donnybrook.updates", self.totals.updates),
            ("donnybrook.guidance", self.totals.guidance),
            ("donnybrook.forwarded", self.totals.forwarded),
            ("donnybrook.subscriptions", self.attention.changes),
            ("von.notices", self.neighbourhood.notices),
            ("search.hops", self.neighbourhood.search.hops),
        ]
    }
}
