//! The pages of the roll that a peer has looked up, and the messages that wait for one.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::PlayerId;
use beltfire_net::{Key, Time};

use super::page::{Holder, KEPT, Page};
use crate::owner::io::Io;
use crate::owner::names::Object;
use crate::owner::protocol::Said;

const MAX_PAGES: usize = 4_096;
/// A page is asked for no more often than this.
const ASK_GAP: Duration = Duration::from_millis(1_500);
/// One that is in use is asked for again at this age, and one that is not is forgotten at twice that.
const STALE: Duration = Duration::from_secs(120);
const MAX_WAITING: usize = 1_024;
const MAX_WAITING_OF_ONE: usize = 32;
const PATIENCE: Duration = Duration::from_secs(10);

/// Whether a key may speak for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::owner) enum Verdict {
    /// The roll says so.
    Yes,
    /// The page has not come yet, the seat is empty, or it may have changed hands since the page came.
    Unproven,
    /// Another key has the seat.
    No,
}

#[derive(Debug, Default)]
struct Copy {
    page: Option<Box<Page>>,
    came: Time,
    asked: Option<Time>,
}

#[derive(Debug, Default)]
pub(in crate::owner) struct Roster {
    copies: BTreeMap<u32, Copy>,
    waiting: Vec<(Time, Key, Said)>,
}

impl Roster {
    pub(in crate::owner) fn learn(&mut self, now: Time, number: u32, page: Page) {
        if let Some(copy) = self.copy(number) {
            (copy.page, copy.came) = (Some(Box::new(page)), now);
        }
    }

    pub(in crate::owner) fn page(&self, number: u32) -> Option<&Page> {
        self.copies.get(&number)?.page.as_deref()
    }

    pub(in crate::owner) fn pages(&self) -> impl Iterator<Item = (u32, &Page)> {
        self.copies.iter().filter_map(|(&number, copy)| Some((number, copy.page.as_deref()?)))
    }

    pub(in crate::owner) fn holder(&self, player: PlayerId) -> Option<&Holder> {
        let (number, place) = Page::place(player);
        self.page(number)?.0[place].as_ref()
    }

    /// The holder as far as it is known. The page is asked for if it names nobody, or is old.
    pub(in crate::owner) fn look_up(&mut self, now: Time, player: PlayerId, io: &mut Io) -> Option<Key> {
        let key = self.holder(player).map(|holder| holder.key);
        self.refresh(now, player, key.is_none(), io);
        key
    }

    /// Judges by what is known, and asks for the page unless that settles it.
    pub(in crate::owner) fn check(&mut self, now: Time, player: PlayerId, key: Key, io: &mut Io) -> Verdict {
        // A seat cannot pass from a pilot who is there to another in less time than it is kept for.
        let is_recent = || now - self.copies[&Page::place(player).0].came < KEPT;
        let verdict = match self.holder(player) {
            Some(holder) if holder.key == key => Verdict::Yes,
            Some(holder) if !holder.is_away && is_recent() => Verdict::No,
            _ => Verdict::Unproven,
        };
        self.refresh(now, player, verdict != Verdict::Yes, io);
        verdict
    }

    /// Forgets a player's page, unless that is watched and so up to date.
    pub(in crate::owner) fn doubt(&mut self, player: PlayerId, io: &Io) {
        let (number, _) = Page::place(player);
        if !io.watches(Object::Page(number)) {
            self.copies.remove(&number);
        }
    }

    /// Holds a message back until its sender is proven.
    pub(in crate::owner) fn hold(&mut self, now: Time, key: Key, said: Said) {
        let of_one = self.waiting.iter().filter(|(_, other, _)| *other == key).count();
        if self.waiting.len() < MAX_WAITING && of_one < MAX_WAITING_OF_ONE {
            self.waiting.push((now, key, said));
        }
    }

    /// The messages whose senders are now proven, in the order of their coming.
    pub(in crate::owner) fn release(&mut self, now: Time, io: &mut Io) -> Vec<(Key, Said)> {
        let mut proven = Vec::new();
        for (since, key, said) in std::mem::take(&mut self.waiting) {
            match said.player().map(|player| self.check(now, player, key, io)) {
                Some(Verdict::Yes) => proven.push((key, said)),
                Some(Verdict::Unproven) if now - since < PATIENCE => self.waiting.push((since, key, said)),
                _ => {}
            }
        }
        proven
    }

    /// Forgets the pages that are neither used nor watched.
    pub(in crate::owner) fn tidy(&mut self, now: Time, io: &Io) {
        self.copies.retain(|&number, copy| {
            now - copy.came.max(copy.asked.unwrap_or_default()) < 2 * STALE
                || io.watches(Object::Page(number))
        });
    }

    fn refresh(&mut self, now: Time, player: PlayerId, is_in_doubt: bool, io: &mut Io) {
        let (number, _) = Page::place(player);
        let Some(copy) = self.copy(number) else { return };
        if io.watches(Object::Page(number)) {
            copy.came = now;
        } else if (is_in_doubt || now - copy.came > STALE)
            && copy.asked.is_none_or(|asked| now - asked >= ASK_GAP)
            && io.retrieve(Object::Page(number))
        {
            copy.asked = Some(now);
        }
    }

    /// When there is no room, a page that never came makes way.
    fn copy(&mut self, number: u32) -> Option<&mut Copy> {
        if self.copies.len() >= MAX_PAGES && !self.copies.contains_key(&number) {
            self.copies.extract_if(.., |_, copy| copy.page.is_none()).next()?;
        }
        Some(self.copies.entry(number).or_default())
    }
}
