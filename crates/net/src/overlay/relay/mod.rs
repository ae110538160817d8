//! `relay`: the founder is a hub, which forwards what each presence says to the peers that have it in range. The
//! others link only to it. It sends what it has gathered at its own flushes.

use super::stack::{self, BySighting, Core, Heard, PeerId, Shape, Sighting, SightingId, Speech, Topology};
use super::{Design, OverlayConfig, OverlayError, Parameter, Presence};

const MARGIN: Parameter = Parameter::number(
    "relay.margin",
    0.08,
    0.0..=1.0,
    "How far beyond a peer's range, as a share of it, the hub forwards. It looks again four times a second.",
);

pub(super) fn design() -> Design {
    let summary = "A hub forwards each peer's messages to those in range, and hosts channels and objects.";
    stack::design::<Relay>("relay", summary).with_parameters([MARGIN])
}

/// The peers that hear a presence, and where it was when they were picked.
#[derive(Debug, Default)]
struct Audience {
    from: Option<[i64; 3]>,
    peers: Vec<PeerId>,
}

#[derive(Debug)]
struct Relay {
    reach: f64,
    audiences: BySighting<Audience>,
    forwarded: u64,
}

fn peer_of(core: &Core, sighting: &Sighting) -> Option<PeerId> {
    core.links.find(&sighting.contact.key)
}

impl Relay {
    /// Who is to get some speech. If it comes from somewhere new, those at the old place are told too.
    fn hearers(&mut self, core: &Core, speech: &Speech<'_>) -> Vec<PeerId> {
        let Some(speaker) = core.space.get(speech.speaker) else { return Vec::new() };
        let (audience, here) =
            (self.audiences.at(speaker.id), Presence { position: speech.position, ..speaker.presence });
        if audience.from.is_some_and(|from| core.space.reaches(&here, from, self.reach - 1.0)) {
            return audience.peers.clone();
        }
        let observers = core.space.others().filter(|other| {
            other.contact.key != speaker.contact.key
                && core.space.reaches(&other.presence, here.position, self.reach)
        });
        let found = distinct(observers.filter_map(|observer| peer_of(core, observer)).collect());
        let before =
            std::mem::replace(audience, Audience { from: Some(here.position), peers: found.clone() });
        distinct([found, before.peers].concat())
    }

    /// Lets a presence that is new somewhere hear those around it at once.
    fn welcome(&mut self, core: &Core, observer: SightingId, peer: PeerId) {
        let Some(observer) = core.space.get(observer) else { return };
        for speaker in core.space.all().filter(|speaker| speaker.contact.key != observer.contact.key) {
            let peers = &mut self.audiences.at(speaker.id).peers;
            if core.space.reaches(&observer.presence, speaker.presence.position, self.reach)
                && !peers.contains(&peer)
            {
                peers.push(peer);
            }
        }
    }
}

fn distinct(mut peers: Vec<PeerId>) -> Vec<PeerId> {
    peers.sort_unstable();
    peers.dedup();
    peers
}

impl Topology for Relay {
    const SHAPE: Shape = Shape::Star;
    const SIGNS: bool = true;

    fn new(config: &OverlayConfig, _: &mut Core) -> Self {
        Self { reach: 1.0 + config.number(&MARGIN), audiences: BySighting::default(), forwarded: 0 }
    }

    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        let hearers = match core.ring.is_spoke() {
            true => core.ring.members().iter().map(|hub| hub.1).collect(),
            false => self.hearers(core, &speech),
        };
        core.say_to_all(&hearers, &speech)
    }

    fn heard(&mut self, core: &mut Core, heard: Heard, speech: Speech<'_>) {
        if core.ring.is_spoke() || !heard.is_direct {
            return;
        }
        if heard.is_newcomer {
            self.welcome(core, speech.speaker, heard.from);
        }
        for peer in self.hearers(core, &speech) {
            self.forwarded += u64::from(core.say(peer, &speech.noted(&[])).is_some());
        }
    }

    fn met(&mut self, core: &mut Core, hub: PeerId) {
        core.greet_with_all(hub);
    }

    fn arrived(&mut self, core: &mut Core, own: SightingId, _: Option<[i64; 3]>) {
        if !core.ring.is_spoke() {
            core.take_leave(own);
        }
    }

    /// Picks every audience afresh, by a sweep along one axis.
    fn tick(&mut self, core: &mut Core) {
        if core.ring.is_spoke() {
            return;
        }
        let along = |sighting: &Sighting| core.space.flat(sighting.presence.position)[0];
        let speakers =
            core.space.all().map(|one| (along(one), one.presence.position, one.id, peer_of(core, one)));
        let mut speakers: Vec<_> = speakers.collect();
        speakers.sort_unstable();
        for &(_, position, speaker, _) in &speakers {
            let audience = self.audiences.at(speaker);
            audience.from = Some(position);
            audience.peers.clear();
        }
        for &(centre, _, observer, peer) in &speakers {
            let (Some(observer), Some(peer)) = (core.space.get(observer), peer) else { continue };
            let width = (observer.presence.range as f64 * self.reach) as i64;
            let first = speakers.partition_point(|speaker| speaker.0 < centre.saturating_sub(width));
            let strip =
                speakers[first..].iter().take_while(|speaker| speaker.0 <= centre.saturating_add(width));
            for &(_, position, speaker, owner) in strip {
                if owner != Some(peer) && core.space.reaches(&observer.presence, position, self.reach) {
                    self.audiences.at(speaker).peers.push(peer);
                }
            }
        }
        for (_, audience) in self.audiences.iter_mut() {
            audience.peers = distinct(std::mem::take(&mut audience.peers));
        }
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![("relay.forwarded", self.forwarded)]
    }
}
