//! Finding the presences around a place, for topologies in which neighbours know each other.
//!
//! A `Seek` is routed greedily to the peer nearest the seeker's position, and whoever on the way knows presences
//! there that the seeker lacks tells it. That is how a presence joins, and how it finds its way after a jump.
//! Repeating it now and then, from a random peer, finds what was missed and merges parts that have lost each other.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{BySighting, Care, Core, PeerId, Rumour, Sighting, SightingId};
use crate::identity::mix;
use crate::overlay::{OverlayConfig, Parameter};
use crate::{Key, Time};

const PERIOD: Parameter = Parameter::seconds(
    "search.period",
    2.0,
    0.0..=600.0,
    "How often a presence asks others for neighbours that it lacks. 0 asks only after a join or a jump.",
);
const SHORTCUTS: Parameter = Parameter::switch(
    "search.shortcuts",
    true,
    "Whether searches may cross the world on the ring's links, whose pings then carry positions.",
);
pub(in crate::overlay) const PARAMETERS: [Parameter; 2] = [PERIOD, SHORTCUTS];

const MAX_HOPS: u8 = 48;
/// The waits after the first searches from a new place.
const FIRST_GAPS: [Duration; 3] =
    [Duration::from_millis(600), Duration::from_millis(900), Duration::from_secs(1)];
/// A landmark that is older may be far out.
const LANDMARK_LIFE: Duration = Duration::from_secs(8);
/// How many presences beyond its range a seeker is told of, if they are nearer than the third nearest that it knows.
const SURROUNDINGS: usize = 6;
const HORIZON_RANK: usize = 3;
/// The most presences in one answer, that are told of a newcomer, and that a seeker lists.
const MAX_SUGGESTIONS: usize = 256;
const MAX_INTRODUCTIONS: usize = 48;
const MAX_KNOWN: usize = 8_192;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::overlay) enum Message {
    Seek(Seek),
    Suggest(Vec<Rumour>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::overlay) struct Seek {
    seeker: Rumour,
    hops_left: u8,
    /// Whether it has just come, so that those around it should be told too.
    is_new: bool,
    /// The square of the distance within which it wants to hear of any presence.
    horizon: f32,
    /// Short hashes of the presences that it knows, and if it is thorough of their peers. They differ with the salt.
    salt: u8,
    known: Vec<[u8; 2]>,
}

impl Seek {
    fn short(&self, sighting: &Sighting) -> [u8; 2] {
        self.shorten(sighting.hash())
    }

    fn shorten(&self, hash: u64) -> [u8; 2] {
        (mix(hash ^ u64::from(self.salt)) as u16).to_le_bytes()
    }
}

#[derive(Debug, Default)]
struct Schedule {
    due: Time,
    searches: usize,
}

#[derive(Debug)]
pub(in crate::overlay) struct Search {
    /// How far, in ranges, a presence counts as near.
    reach: f64,
    period: Duration,
    schedules: BySighting<Schedule>,
    /// Wraps a message as the topology sends it.
    send: fn(&mut Core, PeerId, Care, Message),
    pub hops: u64,
    /// Whether a presence that is heard of is greeted. Otherwise `has_news` is set, for the topology to see to it.
    pub greets: bool,
    pub has_news: bool,
    /// Whether a search passes only through peers that the seeker does not know, and the first from a new place also
    /// start from a random peer. The members of a group would otherwise find only each other.
    pub is_thorough: bool,
}

impl Search {
    pub(in crate::overlay) fn new(
        config: &OverlayConfig,
        core: &mut Core,
        reach: f64,
        send: fn(&mut Core, PeerId, Care, Message),
    ) -> Self {
        core.space.shares_landmark = config.is_on(&SHORTCUTS);
        let (period, schedules) = (config.duration(&PERIOD), BySighting::default());
        Self { reach, period, schedules, send, hops: 0, greets: true, has_news: false, is_thorough: false }
    }

    /// Starts searching from a new place, and tells those at the old one.
    pub(in crate::overlay) fn arrive(&mut self, core: &mut Core, own: SightingId) {
        core.take_leave(own);
        *self.schedules.at(own) = Schedule::default();
        self.seek(core, own, 1);
    }

    pub(in crate::overlay) fn tick(&mut self, core: &mut Core) {
        self.tick_slowly(core, |_| Some(1));
    }

    /// The same, where `slowness` says how many periods a presence waits, or that it does not search.
    pub(in crate::overlay) fn tick_slowly(
        &mut self,
        core: &mut Core,
        slowness: impl Fn(SightingId) -> Option<u32>,
    ) {
        let due = core.space.own().map(|own| own.id).filter(|&own| self.schedules.at(own).due <= core.now());
        for (own, slowness) in due.filter_map(|own| Some((own, slowness(own)?))).collect::<Vec<_>>() {
            self.seek(core, own, slowness);
        }
    }

    /// Tells a peer of some presences.
    pub(in crate::overlay) fn suggest(&self, core: &mut Core, to: PeerId, care: Care, rumours: &[Rumour]) {
        // So many always fit a datagram.
        let batch = if care == Care::SURELY { MAX_SUGGESTIONS } else { 8 };
        rumours.chunks(batch).for_each(|batch| (self.send)(core, to, care, Message::Suggest(batch.to_vec())));
    }

    /// Follows a message, and greets the presences that it brings which are near one of this peer's.
    pub(in crate::overlay) fn obey(&mut self, core: &mut Core, from: PeerId, message: Message) {
        match message {
            Message::Seek(seek) if seek.known.len() <= 2 * MAX_KNOWN => self.answer(core, from, seek),
            Message::Seek(_) => {}
            Message::Suggest(rumours) => {
                rumours.iter().take(MAX_SUGGESTIONS).for_each(|rumour| self.believe(core, rumour))
            }
        }
    }

    fn believe(&mut self, core: &mut Core, rumour: &Rumour) {
        if rumour.contact.key != core.me.key
            && let Some(other) = core.space.believe(rumour, core.links.now)
        {
            self.has_news = true;
            if self.greets {
                self.greet(core, other);
            }
        }
    }

    /// Has each of this peer's presences that is near another say so to it.
    pub(in crate::overlay) fn greet(&self, core: &mut Core, other: SightingId) {
        let Some(presence) =
            core.space.get(other).filter(|other| other.is_other()).map(|other| other.presence)
        else {
            return;
        };
        let near = core.space.own().filter(|own| core.space.are_near(&own.presence, &presence, self.reach));
        for own in near.map(|own| own.id).collect::<Vec<_>>() {
            core.reach(other).into_iter().for_each(|peer| core.greet(own, peer, &[]));
        }
    }

    fn seek(&mut self, core: &mut Core, own: SightingId, slowness: u32) {
        let (Some(seeker), now) = (core.space.own_at(own).map(Sighting::rumour), core.now()) else { return };
        let searches = self.schedules.at(own).searches;
        let is_near = |other: &&Sighting| core.space.are_near(&seeker.presence, &other.presence, self.reach);
        let neighbour =
            core.dice.pick(core.space.others().filter(is_near).filter(|other| other.is_first_hand(now)));
        let (first, hops_left) =
            match (searches, neighbour.and_then(|other| core.links.find(&other.contact.key))) {
                (0, _) => (next_hop(core, &seeker, (None, f64::INFINITY), |_| true), MAX_HOPS),
                (_, Some(neighbour)) if searches % 2 == 1 => (Some(neighbour), 0),
                _ => (None, MAX_HOPS),
            };
        let Some(first) = first.or_else(|| core.dice.pick(core.links.live()).map(|peer| peer.id)) else {
            return;
        };

        let mut gaps: Vec<_> = core.space.others().map(|other| gap2(core, &seeker, other)).collect();
        let horizon = match gaps.len() {
            0..HORIZON_RANK => f64::INFINITY,
            _ => *gaps.select_nth_unstable_by(HORIZON_RANK - 1, f64::total_cmp).1,
        };
        let (is_new, salt) = (searches == 0, core.dice.bits() as u8);
        let mut seek = Seek { seeker, hops_left, is_new, horizon: horizon as f32, salt, known: Vec::new() };
        seek.known = core.space.others().take(MAX_KNOWN).map(|other| seek.short(other)).collect();
        if self.is_thorough && hops_left > 0 {
            let peers: Vec<_> =
                core.space.others().take(MAX_KNOWN).map(|other| seek.shorten(other.place)).collect();
            seek.known.extend(peers);
        }
        if self.is_thorough
            && searches <= FIRST_GAPS.len()
            && let Some(other) =
                core.dice.pick(core.links.live().filter(|peer| peer.is_responsive())).map(|peer| peer.id)
        {
            self.send_now(
                core,
                other,
                Message::Seek(Seek { hops_left: MAX_HOPS, is_new: false, ..seek.clone() }),
            );
        }
        self.send_now(core, first, Message::Seek(seek));

        let is_lonely = gaps.is_empty().then_some(FIRST_GAPS[2]);
        let period = Some(self.period * slowness).filter(|period| !period.is_zero());
        let gap = FIRST_GAPS.get(searches).copied().or(is_lonely).or(period).unwrap_or(Duration::MAX);
        *self.schedules.at(own) = Schedule { due: now + gap, searches: searches + 1 };
    }

    fn answer(&mut self, core: &mut Core, from: PeerId, mut seek: Seek) {
        let (seeker, now) = (seek.seeker, core.now());
        if seeker.contact.key == core.me.key {
            return;
        }
        let mine = core.space.own().map(|own| gap2(core, &seeker, own)).fold(f64::INFINITY, f64::min);
        seek.known.sort_unstable();
        let is_stranger =
            |key: &Key| !self.is_thorough || seek.known.binary_search(&seek.shorten(key.digest())).is_err();
        let mine = if is_stranger(&core.me.key) { mine } else { f64::INFINITY };
        let next =
            (seek.hops_left > 0).then(|| next_hop(core, &seeker, (Some(from), mine), is_stranger)).flatten();

        let is_news = |other: &&Sighting| {
            other.is_first_hand(now)
                && other.contact.key != seeker.contact.key
                && seek.known.binary_search(&seek.short(other)).is_err()
        };
        let is_near = |other: &&Sighting| core.space.are_near(&seeker.presence, &other.presence, 1.0);
        let (mut news, mut farther): (Vec<_>, Vec<_>) = core.space.all().filter(is_news).partition(is_near);
        news.truncate(MAX_SUGGESTIONS);
        let strangers = news.iter().take(MAX_INTRODUCTIONS).filter(|_| seek.is_new);
        let mut strangers: Vec<_> =
            strangers.filter_map(|other| core.links.find(&other.contact.key)).collect();
        if next.is_none() {
            farther.retain(|other| gap2(core, &seeker, other) < seek.horizon.into());
            farther.sort_by(|a, b| gap2(core, &seeker, a).total_cmp(&gap2(core, &seeker, b)));
            news.extend(farther.into_iter().take(SURROUNDINGS));
        }
        let (shorts, rumours): (Vec<_>, Vec<_>) =
            news.iter().map(|other| (seek.short(other), other.rumour())).unzip();

        strangers.sort_unstable();
        strangers.dedup();
        strangers.into_iter().for_each(|peer| self.send_now(core, peer, Message::Suggest(vec![seeker])));
        if let Some(peer) = (!rumours.is_empty()).then(|| core.links.open(seeker.contact)).flatten() {
            self.suggest(core, peer, Care::SURELY, &rumours);
            core.links.hurry(peer);
            self.believe(core, &seeker);
        }
        if let Some(next) = next {
            seek.known.extend(shorts);
            (seek.hops_left, self.hops) = (seek.hops_left.min(MAX_HOPS) - 1, self.hops + 1);
            self.send_now(core, next, Message::Seek(seek));
        }
    }

    fn send_now(&self, core: &mut Core, to: PeerId, message: Message) {
        if core.links.takes_more(to) {
            (self.send)(core, to, Care::SURELY, message);
            core.links.hurry(to);
        }
    }
}

fn gap2(core: &Core, seeker: &Rumour, other: &Sighting) -> f64 {
    core.space.gap2(seeker.presence.position, other.presence.position)
}

/// The linked peer that seems nearest the seeker, if it is nearer than `mine`. Neither the seeker's own peer nor the
/// one that a search came from is any use.
fn next_hop(
    core: &Core,
    seeker: &Rumour,
    (from, mine): (Option<PeerId>, f64),
    is_allowed: impl Fn(&Key) -> bool,
) -> Option<PeerId> {
    let (now, target) = (core.now(), seeker.presence.position);
    let heard = core.space.others().filter(|other| other.is_first_hand(now));
    let heard = heard.map(|other| (gap2(core, seeker, other), other.contact.key));
    let marked = core.links.live().filter_map(|peer| {
        let (landmark, at) = peer.landmark;
        let place =
            core.space.place_of(landmark).filter(|_| now - at < LANDMARK_LIFE && peer.is_responsive())?;
        Some((core.space.gap2(target, place), peer.contact.key))
    });
    let from = from.and_then(|from| core.links.get(from)).map(|peer| peer.contact.key);
    // A landmark is coarse, so a step has to gain something.
    let steps = heard.chain(marked).filter(|&(gap, key)| {
        gap < 0.8 * mine && key != seeker.contact.key && Some(key) != from && is_allowed(&key)
    });
    let (_, key) = steps.min_by(|a, b| a.0.total_cmp(&b.0))?;
    core.links.find(&key)
}
