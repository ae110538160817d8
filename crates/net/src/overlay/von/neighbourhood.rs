//! Who a presence's Voronoi neighbours are, and what it tells them of each other.

use std::time::Duration;

use super::diagram::{Diagram, Site};
use crate::Time;
use crate::overlay::stack::search::Search;
use crate::overlay::stack::{
    BySighting, Care, Core, Heard, Kind, PeerId, Sighting, SightingId, Speech, TICK,
};
use crate::overlay::{OverlayConfig, OverlayError, Parameter};

const GRACE: Parameter =
    Parameter::seconds("von.grace", 1.0, 0.0..=60.0, "How long a neighbour is kept after it is last needed.");
const REPEAT: Parameter = Parameter::seconds(
    "von.repeat",
    4.0,
    0.0..=600.0,
    "How often a notice of a neighbour is repeated. With 0 it is sent once, and not acknowledged.",
);
pub(in crate::overlay) const PARAMETERS: [Parameter; 2] = [GRACE, REPEAT];

/// The note on speech to a boundary or enclosing neighbour, which asks it for notices.
const ASKS: u8 = 1;
/// How long such a question stands.
const QUESTION_LIFE: Duration = Duration::from_millis(1_600);
/// The diagram is drawn at every tick, or in a crowd after this long for each presence in it.
const COST_PER_SITE: Duration = Duration::from_millis(2);
/// No notice is given of a presence within this share of the range, since it was told of on its way in, unless one
/// of the two has only been heard for so long.
const NEWS: Duration = Duration::from_secs(2);
const DOUBTFUL: f64 = 0.8;

/// What one of this peer's presences owes another presence.
#[derive(Clone, Copy, Debug, Default)]
struct Tie {
    until: Time,
    asks: bool,
}

/// A presence that has asked for notices.
#[derive(Debug, Default)]
struct Asker {
    until: Time,
    told: Vec<(SightingId, Time)>,
}

/// Whether, and what, a presence is to be sent.
#[derive(Clone, Copy, Debug)]
pub(in crate::overlay) struct Due {
    /// Whether it needs the payload, not only the position.
    pub is_near: bool,
    pub asks: bool,
}

impl Due {
    pub(in crate::overlay) fn shape<'a>(self, speech: Speech<'a>) -> Speech<'a> {
        let speech = if self.is_near { speech } else { speech.bare() };
        speech.noted(if self.asks { &[ASKS] } else { &[] })
    }
}

#[derive(Debug)]
pub(in crate::overlay) struct Neighbourhood {
    pub search: Search,
    pub notices: u64,
    /// How far, in ranges, a presence counts as near.
    reach: f64,
    grace: Duration,
    repeat: Duration,
    ties: BySighting<BySighting<Tie>>,
    askers: BySighting<Asker>,
    /// When each presence was first heard where it now is.
    came: BySighting<Time>,
    next_review: Time,
}

impl Neighbourhood {
    pub(in crate::overlay) fn new(config: &OverlayConfig, reach: f64, search: Search) -> Self {
        let (grace, repeat) = (config.duration(&GRACE), config.duration(&REPEAT));
        let (ties, askers, came) = Default::default();
        Self { search, notices: 0, reach, grace, repeat, ties, askers, came, next_review: Time::ZERO }
    }

    /// What one of this peer's presences owes another, if anything.
    pub(in crate::overlay) fn due(&mut self, core: &Core, own: &Sighting, other: &Sighting) -> Option<Due> {
        let (tie, now) = (self.ties.at(own.id).at(other.id), core.now());
        let is_near = core.space.are_near(&own.presence, &other.presence, self.reach);
        if is_near {
            tie.until = tie.until.max(now + self.grace);
        }
        (is_near || tie.until > now).then_some(Due { is_near, asks: tie.asks })
    }

    /// The peers that hold some presences, each once, with all that it is due.
    pub(in crate::overlay) fn by_peer(core: &mut Core, dues: Vec<(SightingId, Due)>) -> Vec<(PeerId, Due)> {
        let mut peers: Vec<_> =
            dues.into_iter().filter_map(|(other, due)| Some((core.reach(other)?, due))).collect();
        peers.sort_unstable_by_key(|&(peer, _)| peer);
        peers.dedup_by(|(peer, due), (same, kept)| {
            if peer == same {
                *kept = Due { is_near: kept.is_near || due.is_near, asks: kept.asks || due.asks };
            }
            peer == same
        });
        peers
    }

    /// Sends speech to every neighbour that needs it.
    pub(in crate::overlay) fn speak(
        &mut self,
        core: &mut Core,
        speech: Speech<'_>,
    ) -> Result<(), OverlayError> {
        let Some(own) = core.space.get(speech.speaker) else { return Ok(()) };
        if speech.kind == Kind::Gone {
            return core.say_to_all(&core.aware_of(own.id), &speech);
        }
        let is_event = speech.kind != Kind::Move && speech.care != Care::ONCE;
        let dues = core.space.others().filter_map(|other| Some((other.id, self.due(core, own, other)?)));
        let dues = dues.filter(|(_, due)| due.is_near || !is_event).collect();
        let peers = Self::by_peer(core, dues);
        core.links.check_room(peers.iter().map(|&(peer, _)| peer), speech.care)?;
        for (peer, due) in peers {
            core.say(peer, &due.shape(speech));
            if !due.is_near {
                core.links.set_turn(peer, 1.0);
            }
        }
        Ok(())
    }

    pub(in crate::overlay) fn arrived(&mut self, core: &mut Core, own: SightingId) {
        *self.ties.at(own) = BySighting::default();
        self.search.arrive(core, own);
    }

    pub(in crate::overlay) fn heard(&mut self, core: &mut Core, heard: Heard, speech: &Speech<'_>) {
        if heard.is_newcomer {
            self.askers.at(speech.speaker).told.clear();
            *self.came.at(speech.speaker) = core.now();
            self.search.greet(core, speech.speaker);
        }
        if heard.is_direct && speech.note.first().is_some_and(|note| note & ASKS != 0) {
            self.askers.at(speech.speaker).until = core.now() + QUESTION_LIFE;
        }
    }

    pub(in crate::overlay) fn tick(&mut self, core: &mut Core) {
        self.search.tick(core);
        let Some(origin) = core.space.own().next().map(|main| main.presence.position) else { return };
        if core.now() < self.next_review {
            return;
        }
        let site =
            |one: &Sighting| Site::new(one.id, core.space.offset(origin, one.presence.position), one.hash());
        let sites: Vec<_> = core.space.all().map(site).collect();
        let interval = COST_PER_SITE * sites.len() as u32;
        self.next_review = core.now() + interval;
        let (mut diagram, until) = (Diagram::new(sites), core.now() + interval.max(TICK) + self.grace);

        let mut own_and_enclosing = Vec::new();
        for (own, range) in core.space.own().map(|own| (own.id, own.presence.range)).collect::<Vec<_>>() {
            let enclosing = diagram.enclosing(own);
            self.ties.at(own).iter_mut().for_each(|(_, tie)| tie.asks = false);
            for other in diagram.boundary(own, range as f64 * self.reach) {
                self.ties.at(own).at(other).asks = true;
            }
            for &other in &enclosing {
                self.ties.at(own).at(other).asks = true;
                self.tie(core, own, other, until);
            }
            own_and_enclosing.extend(enclosing.into_iter().chain([own]));
        }
        let askers = self.askers.iter_mut().filter(|(_, asker)| asker.until > core.now()).map(|(id, _)| id);
        for asker in askers.collect::<Vec<_>>() {
            self.notify(core, asker, diagram.enclosing(asker), &own_and_enclosing, until);
        }
    }

    /// Keeps a presence as a neighbour, and greets it if it was not one.
    fn tie(&mut self, core: &mut Core, own: SightingId, other: SightingId, until: Time) {
        let tie = self.ties.at(own).at(other);
        if std::mem::replace(&mut tie.until, until) <= core.now()
            && core.space.get(other).is_some_and(Sighting::is_other)
            && let Some(peer) = core.reach(other)
        {
            core.greet(own, peer, if tie.asks { &[ASKS] } else { &[] });
        }
    }

    /// Tells an asker of the presences that have come to enclose it, and of those of `mine` that have come near it.
    fn notify(
        &mut self,
        core: &mut Core,
        id: SightingId,
        enclosing: Vec<SightingId>,
        mine: &[SightingId],
        until: Time,
    ) {
        let (Some(asker), now) = (core.space.get(id).filter(|asker| asker.is_other()), core.now()) else {
            return;
        };
        let gap = |own: &&Sighting| core.space.gap2(asker.presence.position, own.presence.position);
        let nearest = core.space.own().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let near = mine.iter().filter_map(|&other| core.space.get(other));
        let near = near.filter(|other| core.space.are_near(&asker.presence, &other.presence, self.reach));
        let mut subjects: Vec<_> =
            enclosing.iter().filter_map(|&other| core.space.get(other)).chain(near).chain(nearest).collect();
        subjects.retain(|other| other.contact.key != asker.contact.key && other.is_first_hand(now));

        let is_new = now - *self.came.at(id) < NEWS;
        subjects.retain(|other| {
            let is_doubtful = !core.space.are_near(&asker.presence, &other.presence, DOUBTFUL);
            other.is_own() || is_doubtful || is_new || now - *self.came.at(other.id) < NEWS
        });

        let told = &mut self.askers.at(id).told;
        told.retain(|&(other, at)| match self.repeat.is_zero() {
            true => subjects.iter().any(|subject| subject.id == other),
            false => now - at < self.repeat,
        });
        let (mut own, mut rumours) = (Vec::new(), Vec::new());
        for subject in subjects {
            if subject.is_own() {
                own.push(subject.id);
            } else if told.iter().all(|told| told.0 != subject.id) {
                told.push((subject.id, now));
                rumours.push(subject.rumour());
            }
        }
        own.into_iter().for_each(|own| self.tie(core, own, id, until));
        if let Some(peer) = (!rumours.is_empty()).then(|| core.reach(id)).flatten()
            && core.links.check_room([peer], Care::SURELY).is_ok()
        {
            self.notices += rumours.len() as u64;
            self.search.suggest(
                core,
                peer,
                if self.repeat.is_zero() { Care::ONCE } else { Care::SURELY },
                &rumours,
            );
        }
    }
}
