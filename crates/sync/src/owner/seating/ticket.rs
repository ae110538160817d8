//! A pilot's own seat: applying for one, keeping it, and giving way when another key turns out to have it.

use std::time::Duration;

use beltfire_game::{Name, PlayerId, Rules, Team};
use beltfire_net::Time;

use super::page::{Holder, Page, RENEWAL};
use super::roster::Roster;
use crate::owner::io::Io;
use crate::owner::names::Object;
use crate::owner::protocol::{ToClerk, ToReferee};

const RETRY: Duration = Duration::from_millis(500);
/// A pilot in flight gives its seat up only when the page has named another for this long, and so is not just out of
/// date.
const DISPUTE: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(in crate::owner) struct Ticket {
    pub(in crate::owner) team: Option<Team>,
    pub(in crate::owner) name: Option<Name>,
    pub(in crate::owner) is_bot: bool,
    /// The id to fly under: one that was wished for, or else the last that was granted.
    pub(in crate::owner) player: Option<PlayerId>,
    /// The seat that it holds or is asking for, whose page it watches.
    claim: Option<PlayerId>,
    is_refused: bool,
    asked: Option<Time>,
    disputed: Option<Time>,
}

impl Ticket {
    /// Takes the match's coordinator's suggestion, if it is waiting for one.
    pub(in crate::owner) fn offered(&mut self, player: PlayerId, name: Option<Name>, io: &mut Io) {
        if self.claim.is_none() && io.watch(page(player)) {
            (self.claim, self.asked, self.disputed) = (Some(player), None, None);
            self.name = self.name.take().map(|own| name.unwrap_or(own));
        }
    }

    pub(in crate::owner) fn step(&mut self, now: Time, roster: &Roster, rules: &Rules, io: &mut Io) {
        if let Some(wish) = self.player.filter(|_| !self.is_refused) {
            self.offered(wish, None, io);
        }
        let Some(player) = self.claim else {
            let request = ToReferee::Apply(self.team, self.name.clone());
            return self.ask(now, RETRY, Object::Match, &request, io);
        };
        let (name, is_bot, holder) = (self.name.clone(), self.is_bot, roster.holder(player));
        let is_granted = holder == Some(&Holder { key: io.key, name: name.clone(), is_bot, is_away: false });
        let is_taken = holder.is_some_and(|holder| holder.key != io.key);
        self.disputed = is_taken.then(|| self.disputed.unwrap_or(now));
        if is_granted {
            self.player = Some(player);
        }
        if self.disputed.is_some_and(|since| self.player != Some(player) || now - since >= DISPUTE) {
            io.unwatch(page(player));
            (self.claim, self.asked, self.is_refused) = (None, None, true);
            self.team = self.player.map(|flown| rules.team_of(flown)).or(self.team);
        } else {
            let gap = if is_granted { RENEWAL } else { RETRY };
            self.ask(now, gap, page(player), &ToClerk::Sit { player, name, is_bot }, io);
        }
    }

    pub(in crate::owner) fn give_up(&self, io: &mut Io) {
        self.claim.into_iter().for_each(|player| _ = io.request(page(player), &ToClerk::Rise));
    }

    fn ask(
        &mut self,
        now: Time,
        gap: Duration,
        object: Object,
        request: &impl serde::Serialize,
        io: &mut Io,
    ) {
        if self.asked.is_none_or(|asked| now - asked >= gap) && io.request(object, request) {
            self.asked = Some(now);
        }
    }
}

fn page(player: PlayerId) -> Object {
    Object::Page(Page::place(player).0)
}
