//! `flock`, the project's own overlay.
//!
//! | Part | Its job |
//! |---|---|
//! | `witness`, `horizon` | Neighbours are introduced by the peers between them, in three dimensions. |
//! | `voice`, `hearer`, `former` | Who hears each presence, and who lately did. |
//! | `pacing` | A hearer is sent a state when its guess would be wrong, by as much as matters to it. |
//! | `carriers`, `bundles` | In a crowd, or on a narrow uplink, a presence speaks through others. |
//! | `attention` | In a crowd, the few that matter most are asked to speak directly. |
//! | `uplink` | A peer keeps within its uplink. Speech is flagged while it has room to carry for others. |

mod attention;
mod bundles;
mod carriers;
mod former;
mod hearer;
mod hearing;
mod horizon;
mod note;
mod pacing;
mod settings;
mod speaking;
mod uplink;
mod voice;
mod witness;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::attention::{Attention, LEASE};
use self::bundles::Bundles;
use self::former::Former;
use self::hearing::Acquaintance;
use self::horizon::Horizon;
use self::note::Haste;
use self::pacing::{Clocked, Offer, Totals};
use self::settings::Settings;
use self::uplink::Uplink;
use self::voice::{Context, Voice};
use self::witness::Witness;
use super::spatial::within;
use super::stack::search::{self, Search};
use super::stack::{
    self, BySighting, Care, Core, Heard, Kind, PeerId, Rumour, SightingId, Speech, Topology, Violation,
    decode,
};
use super::{Design, Neighbour, OverlayConfig, OverlayError, Presence, PresenceId, Subject};
use crate::Time;

/// A presence that has spoken this lately will soon speak again, and need not greet a newcomer.
const TALKATIVE: Duration = Duration::from_millis(150);
/// How far a hint may run ahead of direct speech: two seconds of updates at every tick, and their details.
const MAX_LEAD: i16 = 256;
/// A presence waits one more period between searches for each so many that are near it.
const CALM: usize = 64;
/// The most peers that may attend to one presence.
const MAX_ATTENDING: usize = 64;

pub(super) fn design() -> Design {
    let summary =
        "Each neighbour is updated when its guess goes wrong, and crowds pass each other's updates on.";
    let design = stack::design::<Flock>("flock", summary).with_parameters(settings::parameters());
    design.with_parameters(search::PARAMETERS)
}

#[derive(Debug, Serialize, Deserialize)]
enum Message {
    Search(search::Message),
    /// Asks one of the receiver's presences to speak to the sender directly, for a while.
    Attend(PresenceId),
    /// The far presences that the sender is tied to.
    Ties(Vec<Rumour>),
    /// From a carrier: when its next bundle leaves, and the ticks between them.
    Timetable {
        wait_ms: u16,
        ticks: u8,
    },
}

#[derive(Debug)]
struct Flock {
    settings: Settings,
    search: Search,
    witness: Witness,
    horizon: Horizon,
    uplink: Uplink,
    bundles: Bundles,
    attention: Attention,
    /// One for each of this peer's presences.
    voices: BTreeMap<SightingId, Voice>,
    known: BySighting<Acquaintance>,
    former: Former,
    totals: Totals,
    /// When the hearers were last worked out, and whether there has been news since.
    reviewed: (Time, bool),
}

impl Flock {
    /// Works out who hears a presence, and has it greet the new ones unless it is about to speak anyway.
    fn review(&mut self, core: &mut Core, own: SightingId) {
        let Some(voice) = self.voices.get_mut(&own).filter(|voice| !voice.is_mute) else { return };
        let mut cx = Context { settings: &self.settings, uplink: &self.uplink, known: &mut self.known };
        voice.review(core, own, &mut cx);
        if voice.spoke.is_none_or(|at| core.now() - at > TALKATIVE) {
            for hearer in voice.hearers.iter_mut().filter(|hearer| !hearer.is_greeted) {
                core.greet(own, hearer.peer, hearer.note().write(&mut [0; 2]));
            }
        }
        voice.hearers.iter_mut().for_each(|hearer| hearer.is_greeted = true);
    }

    /// However much news one datagram brings, it costs one review now, and one more before the next speech.
    fn review_all(&mut self, core: &mut Core) {
        let is_repeat = self.reviewed.0 == core.now();
        self.reviewed = (core.now(), is_repeat);
        if is_repeat {
            return;
        }
        for own in core.space.own().map(|own| own.id).collect::<Vec<_>>() {
            self.review(core, own);
        }
    }

    /// A further presence that has nothing to say is not worth a crowd's bytes, if the main one hears the same crowd.
    fn is_mute(&self, core: &Core, own: SightingId) -> bool {
        let main = core.space.own().next().filter(|main| main.id != own);
        // One that sees as far is a second viewpoint, which may miss its far side. A smaller one has to lie within.
        let slack = |main: &Presence, other: &Presence| match main.range.saturating_sub(other.range) {
            0 => main.range / 2,
            spare => spare,
        };
        main.zip(core.space.own_at(own)).is_some_and(|(main, other)| {
            self.voices.get(&main.id).is_some_and(Voice::is_in_crowd)
                && self.voices.get(&own).is_none_or(|voice| voice.spoke.is_none())
                && within(
                    main.presence.position,
                    other.presence.position,
                    slack(&main.presence, &other.presence),
                )
                && other.presence.range <= main.presence.range
        })
    }

    /// Readies a presence that the game has given something to say.
    fn prompt(&mut self, core: &mut Core, own: SightingId, is_state: bool) {
        if self.reviewed.1 {
            self.review_all(core);
        }
        let Some(voice) = self.voices.get_mut(&own) else { return };
        let before = voice.spoke.replace(core.now());
        voice.gap = before.map(|at| core.now() - at).filter(|gap| !gap.is_zero()).unwrap_or(voice.gap);
        if std::mem::take(&mut voice.is_mute) || !is_state {
            self.review(core, own);
        }
    }

    fn pace(&mut self, core: &mut Core, own: SightingId, offer: Offer<'_>) -> Result<(), OverlayError> {
        self.prompt(core, own, true);
        let Some(voice) = self.voices.get_mut(&own) else { return Ok(()) };
        voice.pace(core, offer, (&self.settings, &self.uplink), &mut self.totals)
    }
}

impl Topology for Flock {
    const SIGNS: bool = true;

    fn new(config: &OverlayConfig, core: &mut Core) -> Self {
        let settings = Settings::new(config);
        (core.space.is_solid, core.space.doubts_reliable_hints, core.space.max_lead) = (true, true, MAX_LEAD);
        let send = |core: &mut Core, to, care, message| core.confide(to, care, &Message::Search(message));
        let mut search = Search::new(config, core, settings.reach, send);
        (search.greets, search.is_thorough) = (false, true);
        let (witness, bundles, attention, voices, known, former, totals) = Default::default();
        let uplink = Uplink::new(config.uplink, settings.budget);
        let (horizon, reviewed) = Default::default();
        Self {
            settings,
            search,
            witness,
            horizon,
            reviewed,
            uplink,
            bundles,
            attention,
            voices,
            known,
            former,
            totals,
        }
    }

    fn paces(&self) -> bool {
        self.settings.paces
    }

    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        match speech.kind {
            Kind::Move | Kind::Gone => {}
            Kind::Words | Kind::Sealed(_) => self.prompt(core, speech.speaker, speech.care == Care::ONCE),
        }
        let voice =
            self.voices.get_mut(&speech.speaker).filter(|voice| !voice.is_mute || speech.kind == Kind::Gone);
        voice.map_or(Ok(()), |voice| voice.speak(core, speech.flagged(self.uplink.is_strong)))
    }

    fn update(
        &mut self,
        core: &mut Core,
        speech: Speech<'_>,
        guide: &mut dyn FnMut(Duration, &mut Vec<u8>),
    ) -> Result<(), OverlayError> {
        let (own, subject) = (speech.speaker, &mut Clocked { state: speech.words, guide });
        self.pace(core, own, Offer::new((own, self.uplink.is_strong), subject, Some(speech.header())))
    }

    fn offer(
        &mut self,
        core: &mut Core,
        own: SightingId,
        subject: &mut dyn Subject,
    ) -> Result<(), OverlayError> {
        self.pace(core, own, Offer::new((own, self.uplink.is_strong), subject, None))
    }

    fn detail(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        self.prompt(core, speech.speaker, true);
        let voice = self.voices.get_mut(&speech.speaker);
        voice.map_or(Ok(()), |voice| voice.detail(core, speech.flagged(self.uplink.is_strong)))
    }

    fn attend(&mut self, core: &mut Core, own: SightingId, weigh: &mut dyn FnMut(&Neighbour) -> f32) {
        let (Some(observer), now) = (core.space.own_at(own).map(|own| own.presence.id), core.now()) else {
            return;
        };

        let seen = core.space.others().filter(|other| other.is_seen_by(observer)).map(|other| other.id);
        let candidates: Vec<_> = seen.filter(|&id| self.known.at(id).carried_until > now).collect();
        self.attention.choose(core, (candidates, self.settings.attention), weigh);
    }

    fn arrived(&mut self, core: &mut Core, own: SightingId, _: Option<[i64; 3]>) {
        let is_mute = self.is_mute(core, own);
        let voice = self.voices.entry(own).or_default();
        if let Some(speech) =
            (!voice.carriers.is_empty()).then(|| core.utter(own, Kind::Move, Care::ONCE)).flatten()
        {
            voice.share(core, speech, Haste::Now);
        }
        voice.jump();
        voice.is_mute = is_mute;
        if !is_mute {
            self.search.arrive(core, own);
            self.review(core, own);
        }
    }

    fn heard(&mut self, core: &mut Core, heard: Heard, speech: Speech<'_>) {
        self.hear(core, heard, speech);
    }

    fn obey(&mut self, core: &mut Core, from: PeerId, message: &[u8]) -> Result<(), Violation> {
        match decode(message)? {
            Message::Search(message) => {
                self.search.obey(core, from, message);
                if std::mem::take(&mut self.search.has_news) {
                    self.review_all(core);
                }
            }
            Message::Timetable { wait_ms, ticks } => {
                let wait = Duration::from_millis(wait_ms.into());
                self.voices.values_mut().for_each(|voice| voice.follow(core, from, wait, ticks));
            }
            Message::Ties(ties) => self.horizon.hear(core.now(), &ties),
            Message::Attend(presence) => {
                let own = core.space.find(core.me.key, presence).and_then(|own| self.voices.get_mut(&own.id));
                if let Some(voice) = own.filter(|voice| voice.is_in_crowd()) {
                    voice.be_attended(from, core.now() + LEASE, MAX_ATTENDING);
                }
            }
        }
        Ok(())
    }

    fn met(&mut self, core: &mut Core, peer: PeerId) {
        self.attention.met(core, peer);
        if self.former.is_missed(core, peer) {
            let speaking = self.voices.iter().filter(|(_, voice)| !voice.is_mute);
            speaking.for_each(|(&own, _)| core.greet(own, peer, &[]));
        }
    }

    fn tick(&mut self, core: &mut Core) {
        self.uplink.tick(core);
        self.voices.retain(|&own, _| core.space.own_at(own).is_some());
        for own in core.space.own().map(|own| own.id).collect::<Vec<_>>() {
            let is_mute = self.is_mute(core, own);
            let voice = self.voices.entry(own).or_default();
            if std::mem::replace(&mut voice.is_mute, is_mute) && !is_mute {
                self.search.arrive(core, own);
            }
            if is_mute {
                *voice = Voice::mute();
            } else if let Some(sighting) = core.space.own_at(own) {
                voice.tie(core, sighting, &self.settings);
            }
            self.review(core, own);
        }
        let voices = &self.voices;
        self.search.tick_slowly(core, |own| {
            voices
                .get(&own)
                .filter(|voice| !voice.is_mute)
                .map(|voice| 1 + (voice.members.len() / CALM) as u32)
        });
        self.witness.tick(core, (&self.settings, &self.search), |id| self.known.at(id).came);
        for voice in self.voices.values_mut().filter(|_| self.settings.witnesses > 0) {
            self.horizon.tick(core, voice, &self.search);
        }
        let around = &mut self.bundles.around;
        around.clear();
        around.extend(self.voices.values().flat_map(|voice| &voice.members).map(|it| (it.place, it.id)));
        around.sort();
        around.dedup();
        let ticks = self.voices.values().map(|voice| voice.ticks(&self.settings)).max();
        self.bundles.tick(core, ticks.unwrap_or(1), self.settings.reach);
        self.former.tick(core, self.voices.values().flat_map(|voice| &voice.hearers), self.settings.linger);
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("flock.updates", self.totals.updates),
            ("flock.guidance", self.totals.guidance),
            ("flock.shared", self.totals.shared),
            ("flock.forwarded", self.bundles.forwarded),
            ("flock.requests", self.attention.requests),
            ("flock.introductions", self.witness.introductions + self.horizon.introductions),
            ("search.hops", self.search.hops),
        ]
    }
}
