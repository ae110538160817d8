//! What a peer carries for others.
//!
//! A carrier sends its column one bundle in each period, and tells its senders when. They time their states to come just
//! before, so a state hardly waits and each hearer gets a whole row in one datagram. What comes at another time leaves
//! at the next tick.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::Message;
use super::note::Column;
use crate::Time;
use crate::overlay::MAX_MESSAGE;
use crate::overlay::stack::{Care, Core, Kind, PeerId, SightingId, Speech, TICK};

/// With this many bytes held, a bundle leaves early.
const MAX_BYTES: usize = 32 * 1_024;
/// The most bytes that are carried for one peer in a tick, and what each message counts as beyond its payload.
const QUOTA: usize = 2_048;
const POSTAGE: usize = 64;
/// Those who were told of a presence within this time are told where it has jumped to, or that it has gone.
const MEMORY: Duration = Duration::from_secs(3);
/// A state should come so long before its bundle. Its sender is corrected if that is out by three quarters.
pub(super) const EARLY: Duration = Duration::from_millis(40);

#[derive(Debug)]
struct Parcel {
    speech: Speech<'static>,
    words: Range<usize>,
    column: Column,
    has_left: bool,
}

#[derive(Debug, Default)]
pub(super) struct Bundles {
    parcels: Vec<Parcel>,
    words: Vec<u8>,
    /// The bytes that each peer has handed in since the last tick.
    taken: BTreeMap<PeerId, usize>,
    /// When the next regular bundle leaves, and the ticks from each to the next.
    next: Time,
    ticks: u8,
    /// The presences that are near one of this peer's, in order of place.
    pub around: Vec<(u64, SightingId)>,
    pub forwarded: u64,
}

impl Bundles {
    /// Whether a sender is within its quota, which bounds what it can make this peer send.
    pub(super) fn admits(&mut self, sender: PeerId, speech: &Speech<'_>) -> bool {
        let taken = self.taken.entry(sender).or_default();
        *taken += speech.words.len() + POSTAGE;
        *taken <= QUOTA && speech.words.len() <= MAX_MESSAGE
    }

    /// Holds speech for a column, and says whether there is room for more. `has_left` if its speaker has jumped or gone.
    pub(super) fn hold(&mut self, speech: Speech<'_>, column: Column, has_left: bool) -> bool {
        let words = self.words.len()..self.words.len() + speech.words.len();
        self.words.extend_from_slice(speech.words);
        let mut speech = speech.header();
        // The reliable stream sends one copy where a deadline sends two. A position is soon replaced.
        let is_event = speech.care != Care::ONCE && speech.kind != Kind::Move;
        speech.care = if is_event { Care::SURELY } else { Care::ONCE };
        self.parcels.push(Parcel { speech, words, column, has_left });
        self.words.len() + self.parcels.len() * Speech::HEADER < MAX_BYTES
    }

    /// Tells a sender when the bundles leave, unless its state has come at about the right time.
    pub(super) fn correct(&self, core: &mut Core, sender: PeerId) {
        let wait = self.next - core.now();
        if !(EARLY / 4..2 * EARLY).contains(&wait) && self.ticks > 0 {
            let message = Message::Timetable { wait_ms: wait.as_millis() as u16, ticks: self.ticks };
            core.confide(sender, Care::ONCE, &message);
            core.links.hurry(sender);
        }
    }

    /// Sends what is held, and keeps to a period of so many ticks.
    pub(super) fn tick(&mut self, core: &mut Core, ticks: u8, reach: f64) {
        let left = ((self.next - core.now()) + TICK / 2).div_duration_f32(TICK) as u32;
        self.ticks = ticks;
        self.taken.clear();
        self.next = core.now() + TICK * if left == 0 { ticks.into() } else { left };
        self.send(core, reach);
    }

    /// Sends all that is held to those in each column who are near its speaker.
    pub(super) fn send(&mut self, core: &mut Core, reach: f64) {
        let mut copies = Vec::new();
        for (index, &Parcel { speech, column, has_left, .. }) in self.parcels.iter().enumerate() {
            let Some(speaker) = core.space.get(speech.speaker) else { continue };
            if speech.care == Care::ONCE && core.links.is_crowded() {
                continue;
            }
            let (origin, places) = (speaker.place, column.places());
            let mut presence = speaker.presence;
            presence.position = speech.position;
            let start = self.around.partition_point(|member| member.0 < *places.start());
            for &(place, id) in self.around[start..].iter().take_while(|member| member.0 <= *places.end()) {
                let Some(other) = core.space.get(id).filter(|other| other.is_other() && place != origin)
                else {
                    continue;
                };
                let was_told = |peer| core.has_told(speech.speaker, peer, MEMORY);
                if core.space.are_near(&presence, &other.presence, reach)
                    || has_left && core.links.find(&other.contact.key).is_some_and(was_told)
                {
                    copies.extend(core.reach(id).map(|peer| (peer, index)));
                }
            }
        }
        copies.sort_unstable();
        copies.dedup();
        for copies in copies.chunk_by(|a, b| a.0 == b.0) {
            let parcels = copies.iter().map(|&(_, index)| &self.parcels[index]);
            let speeches: Vec<_> =
                parcels.map(|it| it.speech.saying(&self.words[it.words.clone()])).collect();
            self.forwarded += core.pass(copies[0].0, &speeches) as u64;
            core.links.hurry(copies[0].0);
        }
        self.parcels.clear();
        self.words.clear();
    }
}
