//! Bans and unbans, which work alike whether or not the server runs.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_assembly::keys::Quoted;

use super::pick::{Candidate, pick};
use super::{Answer, Denial, Order, Reply};
use crate::bans::Bans;
use crate::store::{Ban, Changes, Place, Target};
use crate::{Date, Roughly};

const BY_RELAY: &str = "a player who came by the relay has no address here, so nothing was banned; ban the player without its address";

pub(crate) struct Banning<'a> {
    pub(crate) bans: &'a mut Bans,
    pub(crate) changes: &'a mut Changes,
    pub(crate) now: Date,
    /// Those who are playing.
    pub(crate) present: &'a [Candidate],
    /// The profiles that the order may mean.
    pub(crate) known: &'a [Candidate],
}

impl Banning<'_> {
    /// Carries out an order, if it is about bans.
    pub(crate) fn obey(mut self, order: &Order) -> Option<Reply> {
        Some(match order {
            Order::Ban { who, reason, seconds, with_address } => {
                let reason = reason.clone().map(String::from);
                self.ban(who.trim(), reason, seconds.map(Duration::from_secs), *with_address)
            }
            Order::Unban { who } => self.unban(who.trim()),
            Order::Bans => {
                let mut bans: Vec<_> = self.bans.in_force(self.now).cloned().collect();
                bans.sort_by_key(|ban| ban.since);
                Ok(Answer::Bans(bans))
            }
            _ => return None,
        })
    }

    fn ban(
        &mut self,
        who: &str,
        reason: Option<String>,
        length: Option<Duration>,
        with_address: bool,
    ) -> Reply {
        let (since, until) = (self.now, length.map(|length| self.now + length));
        let ban = |target| Ban { reason: reason.clone(), until, ..Ban::new(target, since) };
        let term = length.map_or("for good".to_owned(), |length| format!("for {}", Roughly(length)));
        let stranger = match who.parse() {
            Ok(Target::Place(place)) if place.is_behind_relay() => {
                return Err(Denial::Input(BY_RELAY.to_owned()));
            }
            Ok(place @ Target::Place(_)) => {
                self.bans.add(ban(place), self.changes);
                return Ok(Answer::Done(format!("Banned everyone from {place} {term}.")));
            }
            Ok(Target::Key(key)) => Some(Candidate { key, name: None, here: None }),
            Err(_) => None,
        };
        let player = match pick(who, self.present)? {
            Some(player) => player,
            None => pick(who, self.known)?.or(stranger.as_ref()).ok_or_else(|| {
                let advice =
                    "give a seat, a name, the start of a key that has played here, a whole key or an address";
                Denial::Input(format!("no player is known as {}; {advice}", Quoted(who)))
            })?,
        };
        let (key, name, mut whom) = (Target::Key(player.key), &player.name, player.describe());
        if with_address {
            let absent = || Denial::Input(format!("{whom} is not playing, so its address is not known"));
            let place = Place::from(player.here.ok_or_else(absent)?.1);
            if place.is_behind_relay() {
                return Err(Denial::Input(BY_RELAY.to_owned()));
            }
            let place = Target::Place(place);
            self.bans.add(Ban { key: Some(key), name: name.clone(), ..ban(place) }, self.changes);
            whom += &format!(" and everyone from {place}");
        }
        self.bans.add(Ban { name: name.clone(), ..ban(key) }, self.changes);
        Ok(Answer::Done(format!("Banned {whom} {term}.")))
    }

    fn unban(&mut self, who: &str) -> Reply {
        let in_force = || self.bans.in_force(self.now);
        let players = in_force().filter_map(|ban| match ban.key.unwrap_or(ban.target) {
            Target::Key(key) => Some((key, Candidate { key, name: ban.name.clone(), here: None })),
            Target::Place(_) => None,
        });
        let players: Vec<_> = players.collect::<BTreeMap<_, _>>().into_values().collect();
        let (target, mut whom) = match who.parse() {
            Ok(place @ Target::Place(_)) => (Some(place), Vec::new()),
            _ => pick(who, &players)?
                .map_or((None, Vec::new()), |one| (Some(Target::Key(one.key)), vec![one.describe()])),
        };
        let is_meant =
            |ban: &&Ban| target.is_some_and(|target| ban.target == target || ban.key == Some(target));
        let lifted: Vec<_> = in_force().filter(is_meant).map(|ban| ban.target).collect();
        if lifted.is_empty() {
            return Err(Denial::Input(format!("no ban is in force for {}; `bans` lists them", Quoted(who))));
        }
        for target in lifted {
            self.bans.lift(target, self.changes);
            whom.extend(matches!(target, Target::Place(_)).then(|| target.to_string()));
        }
        Ok(Answer::Done(format!("Lifted the ban on {}.", whom.join(" and "))))
    }
}
