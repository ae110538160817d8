//! `psense` (Schmieg, Stieler, Jeckel, Kabus, Kemme and Buchmann, 2008): a presence sends its updates to the *near*
//! ones, in its range, and to one *sensor* just outside it in each sector. Each update lists its recipients, and they
//! forward it to any that the list lacks.
//!
//! An update's note is its hop budget, a mask of the sectors that the receiver is asked about in 2 bytes, and then
//! 2 bytes for each recipient. One with no note is not forwarded.

mod budget;
mod sensors;

use std::time::Duration;

use smallvec::SmallVec;

use self::budget::Budget;
use self::sensors::{Sectors, Sensors};
use super::stack::search::{self, Search};
use super::stack::{
    self, BySighting, Care, Core, Few, Heard, Kind, PeerId, Sighting, SightingId, Speech, Topology,
    Violation, decode,
};
use super::{Design, OverlayConfig, OverlayError, Parameter, Presence};
use crate::{Connection, Time};

const SECTORS: Parameter =
    Parameter::count("psense.sectors", 8, 3..=16, "How many sensors a presence keeps.");
const HOPS: Parameter = Parameter::count(
    "psense.hops",
    3,
    1..=16,
    "How many hops an update may take. 1 switches forwarding off.",
);
const ROUND: Parameter = Parameter::seconds(
    "psense.round",
    0.2,
    0.01..=10.0,
    "How often sensors are picked, and asked for better ones.",
);
const BUDGET: Parameter = Parameter::number(
    "psense.budget",
    1.0,
    0.01..=10.0,
    "The share of its uplink above which a peer drops updates, for others to forward.",
);
const MARGIN: Parameter = Parameter::number(
    "psense.margin",
    0.03,
    0.0..=1.0,
    "How far beyond the range, as a share of it, a presence still counts as near, so that it is seen to leave.",
);

const NOTE_HEAD: usize = 3;

pub(super) fn design() -> Design {
    let summary =
        "Peers send to those in range and to a few sensors beyond it, which forward to any that were missed.";
    let design = stack::design::<PSense>("psense", summary);
    design.with_parameters([SECTORS, HOPS, ROUND, BUDGET, MARGIN]).with_parameters(search::PARAMETERS)
}

#[derive(Debug, Default)]
struct Watch {
    sensors: Sensors,
    next_round: Time,
}

#[derive(Debug)]
struct PSense {
    sectors: Sectors,
    hops: u8,
    round: Duration,
    budget: Budget,
    search: Search,
    watches: BySighting<Watch>,
    forwarded: u64,
    dropped: u64,
    suggested: u64,
}

/// A peer's name in a list of recipients.
fn listed(place: u64) -> [u8; 2] {
    (place as u16).to_le_bytes()
}

fn place_of(core: &Core, peer: PeerId) -> u64 {
    core.links.get(peer).map_or(0, |peer| peer.place)
}

impl PSense {
    /// Each sensor's peer, and the sectors to ask it about if a round is due. A sector with none is asked of another.
    fn sensors(&mut self, core: &mut Core, own: SightingId, presence: &Presence) -> Few<(PeerId, u16)> {
        let watch = self.watches.at(own);
        let is_round = core.now() >= watch.next_round;
        if is_round {
            // Updates do not come exactly on time.
            watch.next_round = core.now() + self.round * 7 / 8;
            watch.sensors = self.sectors.pick(core, presence, core.space.others());
        }
        let mut sensors: Few<(PeerId, u16)> = Few::new();
        for (sector, sensor) in watch.sensors.iter().enumerate() {
            let is_near =
                |other: &&Sighting| core.space.are_near(presence, &other.presence, self.sectors.reach);
            let is_addressed = |other: &&Sighting| is_near(other) || watch.sensors.contains(&Some(other.id));
            let scout =
                || self.sectors.scout(core, (presence, sector), core.space.others().filter(is_addressed));
            let sensor = sensor.or_else(|| is_round.then(scout).flatten());
            let (Some(peer), mask) =
                (sensor.and_then(|sensor| core.reach(sensor)), u16::from(is_round) << sector)
            else {
                continue;
            };
            match sensors.iter_mut().find(|known| known.0 == peer) {
                Some(known) => known.1 |= mask,
                None => sensors.push((peer, mask)),
            }
        }
        sensors
    }

    /// Drops as many of the recipients, at random, as the budget cannot pay for.
    fn ration(&mut self, core: &mut Core, peers: &mut Few<PeerId>, size: usize) {
        let afforded = self.budget.afford(core, peers.len(), size + Speech::HEADER + core.links.overhead());
        while peers.len() > afforded {
            peers.swap_remove(core.dice.below(peers.len()));
            self.dropped += 1;
        }
    }

    /// Tells a presence of the best sensors that this peer knows for some of its sectors.
    fn advise(&mut self, core: &mut Core, peer: PeerId, asker: &Presence, mask: u16) {
        let Some(place) = core.links.get(peer).map(|peer| peer.place) else { return };
        let known = core.space.all().filter(|other| other.is_first_hand(core.now()) && other.place != place);
        let best = self.sectors.pick(core, asker, known).into_iter().enumerate();
        let best =
            best.filter(|(sector, _)| mask >> sector & 1 == 1).filter_map(|(_, best)| core.space.get(best?));
        let (own, others): (Few<_>, Few<_>) = best.partition(|best| best.is_own());
        let gap = |own: &&Sighting| core.space.gap2(asker.position, own.presence.position);
        let nearest = core.space.own().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let mut own: Few<_> = own.into_iter().chain(nearest).map(|own| own.id).collect();
        let rumours: SmallVec<[_; 4]> = others.into_iter().map(Sighting::rumour).collect();
        if !core.links.is_crowded() {
            self.suggested += rumours.len() as u64;
            self.search.suggest(core, peer, Care::ONCE, &rumours);
        }
        own.dedup();
        // The asker needs to know where its sensor is, whether or not that is still the best.
        for own in own {
            if !core.has_told(own, peer, self.round * 2)
                && let Some(speech) = core.utter(own, Kind::Move, Care::ONCE)
            {
                core.say(peer, &speech);
            }
        }
    }

    /// Passes an update on to those in its sender's range that it has not reached, or else towards them.
    fn forward(&mut self, core: &mut Core, speech: Speech<'_>, hops: u8, list: &[[u8; 2]]) {
        let Some(speaker) = core.space.get(speech.speaker) else { return };
        core.space.prefetch_all();
        let (presence, now) = (speaker.presence, core.now());
        let is_near = |other: &&Sighting| core.space.are_near(&presence, &other.presence, 1.0);
        let is_other = |other: &&Sighting| other.place != speaker.place && other.is_first_hand(now);
        let is_unlisted = |other: &&Sighting| !list.contains(&listed(other.place));
        let near = core.space.others().filter(is_near).filter(is_other);
        let mut targets: Few<_> = near.filter(is_unlisted).map(|other| other.id).collect();
        if targets.is_empty() && !core.space.all().filter(is_near).any(|other| is_other(&other)) {
            let gap = |other: &&Sighting| core.space.gap2(presence.position, other.presence.position);
            let nearest = core.space.all().filter(is_other).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            targets.extend(
                nearest.filter(|nearest| !nearest.is_own()).filter(is_unlisted).map(|nearest| nearest.id),
            );
        }
        if targets.is_empty() {
            return;
        }
        let mut peers = core.reach_all(targets);
        self.ration(core, &mut peers, speech.words.len() + speech.note.len() + Speech::LONG_HEADER / 2);
        let recipients = list.iter().copied().chain(peers.iter().map(|&peer| listed(place_of(core, peer))));
        let note = note(hops, recipients, speech.words);
        for peer in peers {
            self.forwarded += u64::from(core.say(peer, &speech.noted(&note)).is_some());
        }
    }
}

/// A note that asks about no sector. If its list would not fit a datagram, it allows no more hops.
fn note(hops: u8, recipients: impl Iterator<Item = [u8; 2]>, words: &[u8]) -> SmallVec<[u8; 128]> {
    let mut note: SmallVec<_> = [hops, 0, 0].into_iter().chain(recipients.flatten()).collect();
    if hops == 0 || note.len() + words.len() + Speech::LONG_HEADER > Connection::MAX_MESSAGE {
        note.truncate(NOTE_HEAD);
        note[0] = 0;
    }
    note
}

impl Topology for PSense {
    fn new(config: &OverlayConfig, core: &mut Core) -> Self {
        let reach = 1.0 + config.number(&MARGIN);
        Self {
            sectors: Sectors { count: config.count(&SECTORS), reach },
            hops: config.count(&HOPS) as u8,
            round: config.duration(&ROUND),
            budget: Budget::new(config.uplink.map(|uplink| uplink as f64 * config.number(&BUDGET))),
            search: Search::new(config, core, reach, |core, to, care, message| {
                core.confide(to, care, &message)
            }),
            watches: BySighting::default(),
            forwarded: 0,
            dropped: 0,
            suggested: 0,
        }
    }

    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        let Some(presence) = core.space.get(speech.speaker).map(|own| own.presence) else { return Ok(()) };
        core.space.prefetch_all();
        let near = core
            .space
            .others()
            .filter(|other| core.space.are_near(&presence, &other.presence, self.sectors.reach));
        let others: Few<_> = near.map(|other| other.id).collect();
        let mut near = core.reach_all(others.iter().copied());
        if speech.kind == Kind::Gone {
            return core.say_to_all(&core.aware_of(speech.speaker), &speech);
        } else if speech.kind != Kind::Move && speech.care != Care::ONCE {
            return core.say_to_all(&near, &speech);
        }
        let sensors = self.sensors(core, speech.speaker, &presence);
        sensors.iter().for_each(|sensor| core.links.set_turn(sensor.0, 1.0));
        for other in others {
            let gap2 = core
                .space
                .get(other)
                .map_or(0.0, |it| core.space.gap2(presence.position, it.presence.position));
            let turn = gap2.sqrt() / (2.0 * presence.range as f64);
            core.reach(other).into_iter().for_each(|peer| core.links.set_turn(peer, turn));
        }
        near.retain(|&mut peer| sensors.iter().all(|sensor| sensor.0 != peer));
        if speech.care == Care::ONCE {
            // Those that are still being dialled are left for others to reach.
            near.retain(|&mut peer| core.links.is_live(peer));
            let size = speech.words.len() + NOTE_HEAD + 2 * (near.len() + sensors.len());
            self.budget.afford(core, sensors.len(), size + Speech::HEADER + core.links.overhead());
            self.ration(core, &mut near, size);
        }
        let recipients: Few<_> = near.into_iter().map(|peer| (peer, 0)).chain(sensors).collect();
        let reached = recipients
            .iter()
            .filter(|recipient| speech.care != Care::ONCE || core.links.is_live(recipient.0));
        let mut note =
            note(self.hops - 1, reached.map(|recipient| listed(place_of(core, recipient.0))), speech.words);
        for (peer, mask) in recipients {
            note[1..NOTE_HEAD].copy_from_slice(&mask.to_le_bytes());
            core.say(peer, &speech.noted(&note));
        }
        Ok(())
    }

    fn arrived(&mut self, core: &mut Core, own: SightingId, _: Option<[i64; 3]>) {
        self.watches.at(own).next_round = Time::ZERO;
        self.search.arrive(core, own);
    }

    fn heard(&mut self, core: &mut Core, heard: Heard, speech: Speech<'_>) {
        if heard.is_newcomer {
            self.search.greet(core, speech.speaker);
        }
        let Some((&[hops, low, high], list)) = speech.note.split_first_chunk().filter(|_| heard.is_newest)
        else {
            return;
        };
        if let (true, mask @ 1.., Some(asker)) =
            (heard.is_direct, u16::from_le_bytes([low, high]), core.space.get(speech.speaker))
        {
            self.advise(core, heard.from, &asker.presence.clone(), mask);
        }
        // What is dropped is forwarded by several, so peers that forwarded while full would keep each other full.
        if hops > 0 && !core.links.is_crowded() && (speech.care == Care::ONCE || speech.kind == Kind::Move) {
            self.forward(core, speech, hops.min(self.hops) - 1, list.as_chunks().0);
        }
    }

    fn obey(&mut self, core: &mut Core, from: PeerId, message: &[u8]) -> Result<(), Violation> {
        self.search.obey(core, from, decode(message)?);
        Ok(())
    }

    fn tick(&mut self, core: &mut Core) {
        self.search.tick(core);
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![
            ("psense.forwarded", self.forwarded),
            ("psense.dropped", self.dropped),
            ("psense.suggested", self.suggested),
            ("search.hops", self.search.hops),
        ]
    }
}
