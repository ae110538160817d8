//! Ties between groups that nobody knows both of.
//!
//! A group's ties to two others are mostly held by different members, so neither member is a witness of that pair. Each
//! therefore tells its neighbours of its ties, and tells its ties of those among the neighbours' that they should have.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Message;
use super::hearer::Bond;
use super::voice::Voice;
use super::witness::{REPEAT, Site, are_tied};
use crate::Time;
use crate::overlay::PresenceId;
use crate::overlay::stack::search::Search;
use crate::overlay::stack::{Care, Core, Rumour, SightingId};

/// How often ties are told of, and how long that is remembered.
const GAP: Duration = Duration::from_secs(2);
const LIFE: Duration = Duration::from_secs(3);
/// The most ties in one message, and that are remembered.
const MAX_TOLD: usize = 8;
const MAX_KEPT: usize = 64;

/// A presence, by its peer's place.
type Name = (u64, PresenceId);

#[derive(Debug, Default)]
pub(super) struct Horizon {
    /// The neighbours' ties. They are passed on once, and never believed here, so that no rumour can circle.
    beyond: BTreeMap<Name, (Rumour, Time)>,
    told: BTreeMap<(SightingId, Name), Time>,
    pub introductions: u64,
}

impl Horizon {
    pub(super) fn hear(&mut self, now: Time, ties: &[Rumour]) {
        for &tie in ties.iter().take(MAX_TOLD) {
            let name = (tie.contact.key.digest(), tie.presence.id);
            if self.beyond.len() < MAX_KEPT || self.beyond.contains_key(&name) {
                self.beyond.insert(name, (tie, now));
            }
        }
    }

    pub(super) fn tick(&mut self, core: &mut Core, voice: &mut Voice, search: &Search) {
        let now = core.now();
        self.beyond.retain(|_, (_, at)| now - *at < LIFE);
        self.told.retain(|_, at| now - *at < REPEAT);
        let ties = voice.hearers.iter().filter(|hearer| hearer.bond == Bond::Tie);
        let ties = ties.filter_map(|hearer| Some((hearer.peer, core.space.get(*hearer.presences.first()?)?)));
        let ties: Vec<_> = ties.filter(|(_, tie)| tie.is_fresh(now)).take(MAX_TOLD).collect();
        let Some(origin) = ties.first().map(|(_, tie)| tie.presence.position) else { return };

        let beyond = self.beyond.values().map(|(rumour, _)| Site::at(origin, rumour.presence.position));
        let sites: Vec<_> = core.space.all().map(|known| Site::new(origin, known)).chain(beyond).collect();
        let mut letters = Vec::new();
        for (&(peer, tie), (&name, (rumour, _))) in
            ties.iter().flat_map(|tie| self.beyond.iter().map(move |it| (tie, it)))
        {
            let pair = [Site::new(origin, tie), Site::at(origin, rumour.presence.position)];
            // A pair that this peer hears both of has it as a witness.
            let is_heard = || core.space.find(rumour.contact.key, name.1).is_some_and(|it| it.is_fresh(now));
            if name.0 != tie.place
                && !self.told.contains_key(&(tie.id, name))
                && !is_heard()
                && are_tied(pair, &sites)
            {
                self.told.insert((tie.id, name), now);
                letters.push((peer, *rumour));
            }
        }
        let message = Message::Ties(ties.iter().map(|(_, tie)| tie.rumour()).collect());
        for (peer, rumour) in letters {
            self.introductions += 1;
            search.suggest(core, peer, Care::ONCE, &[rumour]);
        }
        if now >= voice.next_gossip {
            voice.next_gossip = now + GAP;
            for hearer in voice.hearers.iter().filter(|hearer| hearer.bond == Bond::Near) {
                core.confide(hearer.peer, Care::ONCE, &message);
            }
        }
    }
}
