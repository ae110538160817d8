//! Who hears one of this peer's presences: directly, or through carriers.

use std::time::Duration;

use super::bundles::EARLY;
use super::carriers::{self, Carrier, Member, Need};
use super::hearer::{Bond, Hearer, Told};
use super::hearing::Acquaintance;
use super::note::Haste;
use super::settings::Settings;
use super::uplink::Uplink;
use super::witness::{Site, are_tied, gap2};
use crate::Time;
use crate::overlay::stack::{BySighting, Core, PeerId, Sighting, SightingId, Speech, TICK, Watch};

/// How long a presence is still spoken to after it was last near, or tied.
const NEAR_GRACE: Duration = Duration::from_millis(750);
const TIE_GRACE: Duration = Duration::from_secs(2);
const MAX_TIES: usize = 24;
/// How often carriers are picked afresh.
const PLAN_GAP: Duration = Duration::from_millis(450);
/// The most ticks between two states in a crowd.
const MAX_TICKS: u8 = 5;
/// A peer this sparing asks for help, and keeps it for at least so long.
const DISTRESS: f32 = 3.0;
const HELP_TIME: Duration = Duration::from_secs(10);
/// The updates a second that a hearer is expected to need.
const USUAL_RATE: f64 = 12.0;

/// Until when a presence is spoken to, and until when as a tie.
#[derive(Clone, Copy, Debug, Default)]
struct Lease {
    until: Time,
    tied_until: Time,
}

/// What a voice goes by.
pub(super) struct Context<'a> {
    pub settings: &'a Settings,
    pub uplink: &'a Uplink,
    pub known: &'a mut BySighting<Acquaintance>,
}

#[derive(Debug, Default)]
pub(super) struct Voice {
    /// In order of peer.
    pub hearers: Vec<Hearer>,
    pub need: Option<Need>,
    pub carriers: Vec<Carrier>,
    /// What the carriers were last given, and when they may next be given something out of turn.
    pub shared: Told,
    pub next_alarm: Time,
    /// When it next tells its neighbours of its ties.
    pub next_gossip: Time,
    /// The presences that are near, in order of place.
    pub members: Vec<Member>,
    /// The peers that attend to it, and until when.
    pub attending: Vec<(PeerId, Time)>,
    /// When the game last gave it something to say, and how long that was after the time before.
    pub spoke: Option<Time>,
    pub gap: Duration,
    /// When its hearers' concern is next asked for.
    pub next_weighing: Time,
    /// Where it last said that it was, with nothing else to say.
    pub rested_at: Option<[i64; 3]>,
    /// Whether it keeps quiet, and listens through this peer's main presence.
    pub is_mute: bool,
    leases: BySighting<Lease>,

    next_plan: Time,
    helped_until: Time,
}

impl Voice {
    pub(super) fn mute() -> Self {
        Self { is_mute: true, ..Self::default() }
    }

    pub(super) fn is_in_crowd(&self) -> bool {
        matches!(self.need, Some(Need::Crowd(_)))
    }

    /// The ticks between two states for each carrier, in a crowd.
    pub(super) fn ticks(&self, settings: &Settings) -> u8 {
        let seconds = self.members.len() as f64 / settings.crowd_rate;
        ((seconds / TICK.as_secs_f64() + 0.8) as u8).clamp(1, MAX_TICKS)
    }

    pub(super) fn period(&self, settings: &Settings) -> Duration {
        TICK * self.ticks(settings).into()
    }

    /// Follows a carrier's word that its next bundle leaves after `wait`, and then every so many ticks.
    pub(super) fn follow(&mut self, core: &Core, peer: PeerId, wait: Duration, ticks: u8) {
        let round_trip = core.links.get(peer).and_then(|peer| peer.round_trip()).unwrap_or_default();
        let period = TICK * ticks.clamp(1, MAX_TICKS).into();
        for carrier in self.carriers.iter_mut().filter(|carrier| carrier.peer == peer) {
            let due = core.now() + wait.min(period) - (round_trip + EARLY + self.gap / 2);
            let due = if due > core.now() { due } else { due + period };
            (carrier.due, carrier.period) = (due, Some(period));
        }
    }

    /// Forgets the old place.
    pub(super) fn jump(&mut self) {
        (self.leases, self.next_plan, self.rested_at) = Default::default();
        self.hearers.iter_mut().for_each(|hearer| (hearer.told.at, hearer.is_greeted) = (None, false));
    }

    /// Has carriers picked afresh if that peer is one.
    pub(super) fn distrust(&mut self, peer: PeerId) {
        if self.carriers.iter().any(|carrier| carrier.peer == peer) {
            self.next_plan = Time::ZERO;
        }
    }

    /// Finds the far presences that nobody stands between.
    pub(super) fn tie(&mut self, core: &Core, own: &Sighting, settings: &Settings) {
        let origin = own.presence.position;
        let is_far = |other: &&Sighting| !core.space.are_near(&own.presence, &other.presence, settings.reach);
        let nearest_first = |sites: &mut Vec<Site>| {
            sites.sort_by(|a, b| gap2(a.at, [0.0; 3]).total_cmp(&gap2(b.at, [0.0; 3])))
        };
        let mut far: Vec<_> =
            core.space.others().filter(is_far).map(|other| Site::new(origin, other)).collect();
        if far.is_empty() {
            return;
        }
        // The nearest are likeliest to be in the way.
        let mut sites: Vec<_> = core.space.all().map(|other| Site::new(origin, other)).collect();
        [&mut far, &mut sites].into_iter().for_each(nearest_first);
        let tied = far.into_iter().filter(|&other| are_tied([Site::new(origin, own), other], &sites));
        for other in tied.take(MAX_TIES) {
            self.leases.at(other.id).tied_until = core.now() + TIE_GRACE;
        }
    }

    /// Works out who hears it now. In a crowd, that is only done now and then.
    pub(super) fn review(&mut self, core: &mut Core, own: SightingId, cx: &mut Context<'_>) {
        let (Some(own), now) = (core.space.own_at(own).map(|own| own.presence), core.now()) else { return };
        if self.is_in_crowd() && now < self.next_plan {
            return;
        }
        core.space.prefetch_all();
        let (mut bonds, patience) = (
            Vec::with_capacity(self.hearers.len() + 8),
            self.period(cx.settings) + Duration::from_millis(700),
        );
        self.members.clear();
        for other in core.space.others() {
            let (lease, known) = (self.leases.at(other.id), cx.known.at(other.id));
            if core.space.are_near(&own, &other.presence, cx.settings.reach) {
                lease.until = now + NEAR_GRACE;
                let is_fit = !known.is_weak && other.silence(now) < patience;
                self.members.push(Member { place: other.place, id: other.id, is_fit });
            } else if lease.tied_until > now {
                bonds.push((other.id, Bond::Tie));
            } else if known.tied_until > now || lease.until > now && self.need.is_none() {
                bonds.push((other.id, Bond::Far));
            }
        }
        self.members.sort_unstable_by_key(|member| (member.place, member.id));
        self.choose_need(core, cx);
        self.next_plan = now + PLAN_GAP;
        let uncovered = match self.need {
            Some(need) => carriers::plan(core, need, &self.members, &mut self.carriers),
            None => {
                self.carriers.clear();
                self.members.iter().map(|member| member.id).collect()
            }
        };
        self.carriers.iter().for_each(|carrier| core.links.hold(carrier.peer, Watch::Loose));
        bonds.extend(uncovered.into_iter().map(|id| (id, Bond::Near)));
        self.hearers.iter().for_each(|hearer| core.links.prefetch(hearer.peer));
        let bonds = bonds.into_iter().filter_map(|(id, bond)| Some((core.reach(id)?, bond, Some(id))));
        let mut bonds: Vec<_> = bonds.collect();
        let is_in_crowd = self.is_in_crowd();
        self.attending.retain(|&(_, until)| until > now && is_in_crowd);
        bonds.extend(self.attending.iter().map(|&(peer, _)| (peer, Bond::Attending, None)));
        self.bind(bonds);
    }

    /// Has a peer hear it directly until then, unless `most` others do.
    pub(super) fn be_attended(&mut self, peer: PeerId, until: Time, most: usize) {
        self.attending.retain(|other| other.0 != peer);
        if self.attending.len() >= most {
            return;
        }
        self.attending.push((peer, until));
        let index = self.hearers.binary_search_by_key(&peer, |hearer| hearer.peer).unwrap_or_else(|index| {
            self.hearers.insert(index, Hearer::new(peer));
            index
        });
        self.hearers[index].bond = Bond::Attending;
    }

    fn choose_need(&mut self, core: &Core, cx: &Context<'_>) {
        let (near, now) = (self.members.chunk_by(|a, b| a.place == b.place).count(), core.now());
        let bits = if let Some(Need::Crowd(bits)) = self.need { Some(bits) } else { None };
        let unhelped = near as f64 * USUAL_RATE * (core.links.overhead() + 30) as f64;
        if cx.uplink.thrift >= DISTRESS || self.need == Some(Need::Help) && cx.uplink.spare() < unhelped {
            self.helped_until = now + HELP_TIME;
        }
        self.need = if near >= cx.settings.crowd || bits.is_some() && 4 * near >= 3 * cx.settings.crowd {
            Some(Need::Crowd(carriers::column_bits(near, bits)))
        } else {
            (cx.settings.has_help && now < self.helped_until).then_some(Need::Help)
        };
    }

    /// Makes the hearers match a list, and keeps what is known of those that stay.
    fn bind(&mut self, mut bonds: Vec<(PeerId, Bond, Option<SightingId>)>) {
        bonds.sort_unstable();
        let mut before = std::mem::take(&mut self.hearers).into_iter().peekable();
        self.hearers.reserve_exact(bonds.chunk_by(|a, b| a.0 == b.0).count());
        for bonds in bonds.chunk_by(|a, b| a.0 == b.0) {
            let (peer, bond, _) = bonds[bonds.len() - 1];
            while before.next_if(|old| old.peer < peer).is_some() {}
            let mut hearer = before.next_if(|old| old.peer == peer).unwrap_or_else(|| Hearer::new(peer));
            if hearer.bond < Bond::Near && bond >= Bond::Near {
                (hearer.told.at, hearer.is_greeted, self.next_weighing) = (None, false, Time::ZERO);
            }
            hearer.bond = bond;
            hearer.presences.clear();
            hearer.presences.extend(bonds.iter().filter(|other| other.1 == bond).filter_map(|other| other.2));
            self.hearers.push(hearer);
        }
    }

    /// Gives speech to every carrier.
    pub(super) fn share(&self, core: &mut Core, speech: Speech<'_>, haste: Haste) {
        self.carriers.iter().for_each(|carrier| _ = carrier.give(core, speech, haste));
    }
}
