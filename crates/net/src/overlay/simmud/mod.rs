//! `simmud` (Knutsson, Lu, Xu and Hopkins, 2004): the world is a grid of regions, each with a Scribe tree.
//!
//! A peer joins the trees of the regions that its presences see into. What a presence says goes to the root of its
//! own region's tree, and from there down to every member. Speech is flagged on the way down.

use std::collections::BTreeSet;

use super::stack::{self, Care, Core, Heard, Hop, Kind, PeerId, SightingId, Speech, Topic, Topology, decode};
use super::{Design, OverlayConfig, OverlayError, Parameter, Presence};

const REGION: Parameter =
    Parameter::number("simmud.region", 1.0, 0.25..=64.0, "The side of a region, in vision ranges.");
const LEAVE: Parameter = Parameter::number(
    "simmud.leave",
    1.5,
    1.0..=8.0,
    "A peer leaves a region's tree when the region is this many of its ranges away.",
);
const CHILDREN: Parameter = Parameter::count(
    "simmud.children",
    8,
    0..=1_024,
    "The most children that a peer has in a region's tree. It moves the others down. 0 is no limit.",
);

/// A presence joins the regions up to this many from its own, however far it sees.
const MAX_SPAN: i64 = 12;

pub(super) fn design() -> Design {
    let summary = "The world is a grid of regions, and each has a multicast tree on a Pastry ring.";
    stack::design::<SimMud>("simmud", summary).with_parameters([REGION, LEAVE, CHILDREN])
}

type Region = [i64; 2];

#[derive(Debug)]
struct SimMud {
    side: i64,
    leave: f64,
    joined: BTreeSet<Region>,
    forwarded: u64,
    shed: u64,
}

impl SimMud {
    fn region_of(&self, core: &Core, position: [i64; 3]) -> Region {
        core.space.flat(position).map(|axis| axis.div_euclid(self.side))
    }

    /// The regions within `reach` ranges of a presence.
    fn around(&self, core: &Core, presence: &Presence, reach: f64) -> impl Iterator<Item = Region> + use<> {
        let (own, side) = (self.region_of(core, presence.position), self.side as f64);
        let inside = core.space.flat(presence.position).map(|axis| axis.rem_euclid(self.side) as f64 / side);
        let radius = presence.range as f64 * reach / side;
        let span = (radius.ceil() as i64).min(MAX_SPAN);
        let gap = move |axis: usize, step: i64| {
            (step as f64 - inside[axis]).max(inside[axis] - 1.0 - step as f64).max(0.0)
        };
        let steps = (-span..=span).flat_map(move |x| (-span..=span).map(move |y| [x, y]));
        steps
            .filter(move |&[x, y]| gap(0, x) * gap(0, x) + gap(1, y) * gap(1, y) <= radius * radius)
            .map(move |[x, y]| [own[0].saturating_add(x), own[1].saturating_add(y)])
    }

    fn join_around(&mut self, core: &mut Core, presence: &Presence) {
        for region in self.around(core, presence, 1.0) {
            if !self.joined.contains(&region) && core.join_tree(Topic::Region(region)).is_ok() {
                self.joined.insert(region);
            }
        }
    }

    /// The tree that some speech is for: that of its position, unless its note names another.
    fn topic_of(&self, core: &Core, speech: &Speech<'_>) -> Topic {
        Topic::Region(decode(speech.note).unwrap_or_else(|_| self.region_of(core, speech.position)))
    }

    /// The peers that get speech which is on its way up, and the speech as they get it.
    ///
    /// It goes straight to the root if that is known. Reliable speech keeps to the route, and so to its order.
    fn climb<'a>(&self, core: &mut Core, speech: Speech<'a>, may_dial: bool) -> (Vec<PeerId>, Speech<'a>) {
        let topic = self.topic_of(core, &speech);
        match core.hop_up(topic) {
            Hop::Here => (core.trees.children(topic).collect(), speech.flagged(true)),
            Hop::Via(next) => {
                let root = core.trees.head(topic).filter(|_| may_dial && speech.care != Care::SURELY);
                let root = root.and_then(|root| core.links.open(root));
                let root = root.filter(|&root| core.links.get(root).is_some_and(|root| root.is_responsive()));
                (vec![root.unwrap_or(next)], speech)
            }
            Hop::Nowhere => (Vec::new(), speech),
        }
    }
}

impl Topology for SimMud {
    const SIGNS: bool = true;

    fn new(config: &OverlayConfig, core: &mut Core) -> Self {
        core.trees.fan_out = Some(config.count(&CHILDREN)).filter(|&most| most > 0);
        let side = ((config.scale as f64 * config.number(&REGION)) as i64).max(1);
        Self { side, leave: config.number(&LEAVE), joined: BTreeSet::new(), forwarded: 0, shed: 0 }
    }

    fn speak(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        let (peers, speech) = self.climb(core, speech, true);
        core.say_to_all(&peers, &speech)
    }

    fn arrived(&mut self, core: &mut Core, own: SightingId, origin: Option<[i64; 3]>) {
        let Some(presence) = core.space.get(own).map(|own| own.presence) else { return };
        self.join_around(core, &presence);
        if let Some(origin) = origin
            && let Some(speech) = core.utter(own, Kind::Move, Care::AWHILE)
            && let Ok(note) = postcard::to_allocvec(&self.region_of(core, origin))
        {
            let _ = self.speak(core, speech.noted(&note));
        }
    }

    fn heard(&mut self, core: &mut Core, heard: Heard, speech: Speech<'_>) {
        let (peers, speech) = match self.topic_of(core, &speech) {
            _ if !speech.flag => self.climb(core, speech, false),
            topic if core.trees.is_above(heard.from, topic) => (core.trees.children(topic).collect(), speech),
            _ => return,
        };
        for peer in peers {
            self.forwarded += u64::from(core.say(peer, &speech).is_some());
        }
    }

    fn tick(&mut self, core: &mut Core) {
        let own: Vec<_> = core.space.own().map(|own| own.presence).collect();
        let kept: BTreeSet<_> =
            own.iter().flat_map(|presence| self.around(core, presence, self.leave)).collect();
        for region in self.joined.extract_if(.., |region| !kept.contains(region)) {
            core.leave_tree(Topic::Region(region));
        }
        own.iter().for_each(|presence| self.join_around(core, presence));
        self.shed = core.trees.shed;
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![("simmud.forwarded", self.forwarded), ("simmud.children_moved", self.shed)]
    }
}
