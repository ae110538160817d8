//! The match's coordinator's view of the whole roll, from which it counts heads and suggests seats: the pilot's
//! own if it is still kept, or else the first free one of the smallest team.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::{MAX_TEAMS, Name, PlayerId, Rules, Team};
use beltfire_net::{Key, Time};
use serde::{Deserialize, Serialize};

use super::page::{Holder, Page};
use super::roster::Roster;
use crate::owner::io::Io;
use crate::owner::names::Object;
use crate::owner::protocol::Direct;

const MAX_PAGES: usize = 2_048;
const MAX_PROMISES: usize = 4_096;
/// A seat that was suggested is not suggested to another for this long. An empty page is watched for as long.
const PROMISE: Duration = Duration::from_secs(8);

/// The pilots who are there, by team, and how many of them all are bots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::owner) struct Heads(pub(in crate::owner) [u32; MAX_TEAMS], pub(in crate::owner) u32);

#[derive(Debug, Default)]
pub(in crate::owner) struct Usher {
    /// The pages that it watches, and when each was last of use.
    pages: BTreeMap<u32, Time>,
    promises: BTreeMap<PlayerId, (Holder, Time)>,
}

impl Usher {
    pub(in crate::owner) fn watch(&mut self, now: Time, number: u32, io: &mut Io) {
        if self.pages.contains_key(&number)
            || (self.pages.len() < MAX_PAGES && io.watch(Object::Page(number)))
        {
            self.pages.insert(number, now);
        }
    }

    pub(in crate::owner) fn tidy(&mut self, now: Time, roster: &Roster, io: &mut Io) {
        self.promises.retain(|&player, (_, made)| now - *made < PROMISE && roster.holder(player).is_none());
        let is_idle = |&number: &u32, used: &mut Time| {
            now - *used > PROMISE && roster.page(number).is_none_or(Page::is_empty)
        };
        self.pages.extract_if(.., is_idle).for_each(|(number, _)| io.unwatch(Object::Page(number)));
    }

    pub(in crate::owner) fn retire(self, io: &mut Io) {
        self.pages.into_keys().for_each(|number| io.unwatch(Object::Page(number)));
    }

    pub(in crate::owner) fn heads(&self, roster: &Roster, rules: &Rules) -> Heads {
        count(self.seated(roster), rules)
    }

    pub(in crate::owner) fn offer(
        &mut self,
        (now, key): (Time, Key),
        (team, name): (Option<Team>, Option<Name>),
        (roster, rules): (&Roster, &Rules),
        io: &mut Io,
    ) -> Option<Direct> {
        let promised = self.promises.iter().map(|(&player, (holder, _))| (player, holder));
        let taken: BTreeMap<_, _> = promised.chain(self.seated(roster)).collect();
        let others =
            || taken.iter().map(|(&player, &holder)| (player, holder)).filter(|(_, other)| other.key != key);
        let team = team.filter(|team| team.index() < rules.teams.into());
        let own = taken.iter().find(|&(&player, holder)| {
            holder.key == key && team.is_none_or(|team| team == rules.team_of(player))
        });
        let player = own.map(|(&player, _)| player).or_else(|| {
            let Heads(heads, _) = count(others(), rules);
            let team = team.or(rules.all_teams().min_by_key(|team| heads[team.index()]))?;
            let ids = (team.index() as u32..).step_by(rules.teams.into()).map(PlayerId);
            { ids }.find(|player| !taken.contains_key(player))
        })?;
        let names = || others().flat_map(|(_, other)| &other.name);
        let name =
            name.and_then(|name| name.unused(player.0, |name| names().any(|other| other.looks_like(name))));
        self.promises.retain(|_, (holder, _)| holder.key != key);
        (self.promises.len() < MAX_PROMISES).then(|| {
            let holder = Holder { key, name: name.clone(), is_bot: false, is_away: false };
            self.promises.insert(player, (holder, now));
            self.watch(now, Page::place(player).0, io);
            Direct::Offer(player, name)
        })
    }

    /// The seats that are held or kept.
    pub(in crate::owner) fn seated<'a>(
        &self,
        roster: &'a Roster,
    ) -> impl Iterator<Item = (PlayerId, &'a Holder)> {
        let seats = self.pages.keys().filter_map(|&number| Some(roster.page(number)?.seats(number)));
        seats.flatten().filter_map(|(player, holder)| Some((player, holder?)))
    }
}

fn count<'a>(seats: impl Iterator<Item = (PlayerId, &'a Holder)>, rules: &Rules) -> Heads {
    let mut heads = Heads::default();
    for (player, holder) in seats.filter(|(_, holder)| !holder.is_away) {
        heads.0[rules.team_of(player).index()] += 1;
        heads.1 += u32::from(holder.is_bot);
    }
    heads
}
