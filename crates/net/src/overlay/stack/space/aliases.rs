//! Short names for presences on one link.
//!
//! A sender calls a presence by the slot of its own sighting, and adds the presence's card to the first messages
//! under that name, and to any that may be resent. A receiver that has missed the card asks for it again.

use std::time::Duration;

use smallvec::SmallVec;

use super::{Sighting, SightingId};
use crate::Time;

/// How many messages in a row carry the card.
const INTRODUCTIONS: u8 = 2;
/// After this long the receiver may have forgotten a presence.
const MEMORY: Duration = Duration::from_millis(2_500);
const MAX_NAMES: usize = 8_192;

#[derive(Clone, Copy, Debug)]
struct Told {
    id: SightingId,
    edition: u8,
    introductions: u8,
    at: Time,
}

#[derive(Debug, Default)]
pub(in crate::overlay::stack) struct Aliases {
    /// Both are in order of handle.
    told: SmallVec<[Told; 1]>,
    heard: SmallVec<[(u32, u8, SightingId); 2]>,
}

impl Aliases {
    /// Notes that a presence is spoken of, and says whether its card should go too.
    pub(super) fn tell(&mut self, sighting: &Sighting, now: Time) -> bool {
        let new = Told { id: sighting.id, edition: sighting.edition, introductions: 0, at: now };
        let index =
            self.told.binary_search_by_key(&new.id.slot, |told| told.id.slot).unwrap_or_else(|index| {
                self.told.insert(index, new);
                index
            });
        let told = &mut self.told[index];
        if (told.id, told.edition) != (new.id, new.edition) || now - told.at > MEMORY {
            *told = new;
        }
        (told.at, told.introductions) = (now, told.introductions.saturating_add(1));
        told.introductions <= INTRODUCTIONS
    }

    /// When the other end was last told of a presence, if it still remembers.
    pub(super) fn last_told(&self, id: SightingId, now: Time) -> Option<Time> {
        let told = self.told[self.told.binary_search_by_key(&id.slot, |told| told.id.slot).ok()?];
        (told.id == id && now - told.at <= MEMORY).then_some(told.at)
    }

    pub(in crate::overlay::stack) fn retell(&mut self, handle: u32) {
        if let Ok(index) = self.told.binary_search_by_key(&handle, |told| told.id.slot) {
            self.told[index].introductions = 0;
        }
    }

    pub(super) fn learn(&mut self, handle: u32, edition: u8, id: SightingId) {
        match self.heard.binary_search_by_key(&handle, |heard| heard.0) {
            Ok(index) => self.heard[index] = (handle, edition, id),
            Err(index) if self.heard.len() < MAX_NAMES => self.heard.insert(index, (handle, edition, id)),
            Err(_) => {}
        }
    }

    pub(super) fn resolve(&self, handle: u32, edition: u8) -> Option<SightingId> {
        let (_, known, id) = self.heard[self.heard.binary_search_by_key(&handle, |heard| heard.0).ok()?];
        (known == edition).then_some(id)
    }

    /// The presence that the other end speaks of most, as a rule.
    pub(super) fn first_heard(&self) -> Option<SightingId> {
        self.heard.first().map(|heard| heard.2)
    }

    /// Drops the names that are out of use, if there are enough to matter.
    pub(super) fn tidy(&mut self, now: Time, is_kept: impl Fn(SightingId) -> bool) {
        if self.told.len() + self.heard.len() > 8 {
            self.told.retain(|told| now - told.at <= MEMORY);
            self.heard.retain(|heard| is_kept(heard.2));
        }
    }
}
