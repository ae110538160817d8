//! What a store holds, and changes to it.

use std::collections::BTreeMap;
use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use beltfire_game::cavern::Rank;
use beltfire_game::planets::Record;
use beltfire_game::{Name, Purse};
use beltfire_net::Key;
use serde::{Deserialize, Serialize};

use super::world::Records;
use crate::{Date, parse_key};

/// An IPv4 address, or the /64 of an IPv6 address, which is what one home or machine is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(IpAddr);

impl Place {
    /// Whether it is this machine.
    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }

    /// Whether it only stands for a key at a relay.
    pub(crate) fn is_behind_relay(self) -> bool {
        beltfire_net::is_behind_relay(self.0)
    }
}

impl From<IpAddr> for Place {
    fn from(address: IpAddr) -> Self {
        Self(beltfire_net::household(address))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_network = self.0.is_ipv6() && !self.is_loopback() && !self.is_behind_relay();
        write!(f, "{}{}", self.0, if is_network { "/64" } else { "" })
    }
}

/// What a ban keeps out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Target {
    /// One pilot, from anywhere.
    Key(Key),
    /// Anyone from there.
    Place(Place),
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(f),
            Self::Place(place) => place.fmt(f),
        }
    }
}

impl FromStr for Target {
    type Err = &'static str;

    /// Reads a whole key, or an address with or without its port.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare = text.strip_suffix("/64").filter(|_| text.contains(':')).unwrap_or(text);
        let address = bare.trim_matches(['[', ']']).parse::<IpAddr>();
        match address.or_else(|_| text.parse().map(|address: std::net::SocketAddr| address.ip())) {
            Ok(address) => Ok(Self::Place(address.into())),
            Err(_) => parse_key(text).map(Self::Key).map_err(|_| "it is neither a key nor an address"),
        }
    }
}

impl From<Target> for String {
    fn from(target: Target) -> Self {
        target.to_string()
    }
}

impl TryFrom<String> for Target {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// A key or a place that may not join.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ban {
    /// What is kept out.
    pub target: Target,
    /// The key of the player for whose sake a place is banned.
    pub key: Option<Target>,
    /// What the player was called.
    pub name: Option<String>,
    /// What the player is told.
    pub reason: Option<String>,
    /// When it began.
    pub since: Date,
    /// When it ends, if it does.
    pub until: Option<Date>,
    /// Which automatic ban of this target it is, from 1; or 0 if an admin made it.
    pub strikes: u32,
}

impl Ban {
    /// An admin's ban that never ends.
    pub fn new(target: Target, since: Date) -> Self {
        Self { target, key: None, name: None, reason: None, since, until: None, strikes: 0 }
    }

    /// Whether it is in force.
    pub fn holds(&self, now: Date) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

/// What a pilot has done on a server: in all, or since it was last saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The name that it last used.
    pub name: String,
    /// When it first came.
    pub first_seen: Date,
    /// When it was last here.
    pub last_seen: Date,
    /// How long it has had a seat.
    pub played: Duration,
    /// Enemies destroyed.
    pub kills: u64,
    /// Ships lost.
    pub deaths: u64,
    /// Points captured.
    pub captures: u64,
    /// Its credits and timed wares, whole. A change that has none leaves them as they are.
    pub purse: Option<Purse>,
}

impl Profile {
    /// A pilot who is here now, and has done nothing more.
    pub fn seen(name: &str, now: Date) -> Self {
        Self { name: name.to_owned(), first_seen: now, last_seen: now, ..Self::default() }
    }

    fn add(&mut self, later: Self) {
        (self.name, self.last_seen) = (later.name, later.last_seen);
        self.played += later.played;
        self.kills += later.kills;
        self.deaths += later.deaths;
        self.captures += later.captures;
        self.purse = later.purse.or(self.purse);
    }
}

/// How a rated duel ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duel {
    /// The winner, and then the loser.
    pub pilots: [(Key, Name); 2],
    /// Whether neither won after all.
    pub is_draw: bool,
    /// Whether the loser quit.
    pub is_forfeit: bool,
    /// When it ended.
    pub at: Date,
}

/// A duel that is on the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rated {
    /// How it ended.
    pub duel: Duel,
    /// What that made of its pilots' records, in the same order.
    pub ranks: [Rank; 2],
}

/// What is to be committed together. Changes to one row are merged, so they do not pile up while a disk is full.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub(super) profiles: BTreeMap<Key, Profile>,
    pub(super) bans: BTreeMap<Target, Option<Ban>>,
    /// Oldest first, since each builds on the ratings before it.
    pub(super) duels: Vec<Duel>,
    /// Those that the realm has changed, which are newer than any in `profiles`. They and the records are bounded by the realm,
    /// and none is ever dropped.
    pub(super) purses: BTreeMap<Key, Purse>,
    pub(super) records: Records,
}

impl Changes {
    /// The most profiles that wait to be saved. Bans are bounded by the list that they come from.
    pub const MAX_PROFILES: usize = 100_000;
    /// The most duels that wait to be saved.
    pub const MAX_DUELS: usize = 100_000;

    /// Adds to a pilot's profile, unless [`Self::MAX_PROFILES`] others are waiting.
    pub fn credit(&mut self, key: Key, more: Profile) {
        if let Some((kept, newer)) = self.purses.get_mut(&key).zip(more.purse) {
            *kept = newer;
        }
        if let Some(profile) = self.profiles.get_mut(&key) {
            profile.add(more);
        } else if self.profiles.len() < Self::MAX_PROFILES {
            self.profiles.insert(key, more);
        }
    }

    /// The purse that these changes give a pilot, if any.
    pub fn purse(&self, key: Key) -> Option<Purse> {
        self.purses.get(&key).copied().or_else(|| self.profiles.get(&key)?.purse)
    }

    /// Replaces a pilot's purse, however many others are waiting.
    pub fn endow(&mut self, key: Key, purse: Purse) {
        self.purses.insert(key, purse);
    }

    /// Writes or removes a part of the world.
    pub fn keep(&mut self, Record { kind, id, bytes }: Record) {
        self.records.insert((kind, id), bytes);
    }

    /// Has a duel change both its pilots' ratings, unless [`Self::MAX_DUELS`] others are waiting.
    pub fn rate(&mut self, duel: Duel) {
        if self.duels.len() < Self::MAX_DUELS {
            self.duels.push(duel);
        }
    }

    /// Makes or replaces a ban.
    pub fn ban(&mut self, ban: Ban) {
        self.bans.insert(ban.target, Some(ban));
    }

    /// Removes a ban.
    pub fn unban(&mut self, target: Target) {
        self.bans.insert(target, None);
    }

    /// Adds changes that were made after these.
    pub fn extend(&mut self, later: Self) {
        later.profiles.into_iter().for_each(|(key, more)| self.credit(key, more));
        self.purses.extend(later.purses);
        self.records.extend(later.records);
        self.bans.extend(later.bans);
        later.duels.into_iter().for_each(|duel| self.rate(duel));
    }

    /// How many profiles, purses, bans, duels and records there are.
    pub fn len(&self) -> usize {
        self.profiles.len() + self.bans.len() + self.duels.len() + self.purses.len() + self.records.len()
    }

    /// Whether nothing changes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
