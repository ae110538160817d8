//! The bans in force, in memory, so that checking one never waits for a disk.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::Words;
use beltfire_net::Contact;
use beltfire_sync::Refusal;

use crate::Date;
use crate::config::LONGEST_BAN;
use crate::store::{Ban, Changes, Target};

/// Beyond this many automatic bans, the one that ends first makes way.
const MAX_AUTOMATIC: usize = 10_000;
/// How long after its end an automatic ban still makes the next one longer.
const REMEMBERED_FOR: Duration = LONGEST_BAN;
const GROWTH: u32 = 4;

/// Each change is also added to the [`Changes`] that it is given, for the store.
pub(crate) struct Bans(BTreeMap<Target, Ban>);

impl Bans {
    pub(crate) fn new(stored: Vec<Ban>) -> Self {
        Self(stored.into_iter().map(|ban| (ban.target, ban)).collect())
    }

    pub(crate) fn in_force(&self, now: Date) -> impl Iterator<Item = &Ban> {
        self.0.values().filter(move |ban| ban.holds(now))
    }

    /// The bans that keep someone out.
    pub(crate) fn all_against(&self, contact: Contact, now: Date) -> impl Iterator<Item = &Ban> {
        let targets = [Target::Place(contact.address.ip().into()), Target::Key(contact.key)];
        targets.into_iter().filter_map(|target| self.0.get(&target)).filter(move |ban| ban.holds(now))
    }

    /// Of those, the one that ends last.
    pub(crate) fn against(&self, contact: Contact, now: Date) -> Option<&Ban> {
        self.all_against(contact, now).max_by_key(|ban| (ban.until.is_none(), ban.until))
    }

    pub(crate) fn add(&mut self, ban: Ban, changes: &mut Changes) {
        changes.ban(ban.clone());
        self.0.insert(ban.target, ban);
    }

    pub(crate) fn lift(&mut self, target: Target, changes: &mut Changes) {
        changes.unban(target);
        self.0.remove(&target);
    }

    /// Makes `ban` a timed one: of `first`, or longer if its target has had others. One in force is left alone.
    pub(crate) fn strike(&mut self, mut ban: Ban, first: Duration, changes: &mut Changes) -> Option<Ban> {
        let earlier = self.0.get(&ban.target);
        if earlier.is_some_and(|earlier| earlier.holds(ban.since)) {
            return None;
        }
        let strikes = earlier.map_or(0, |earlier| earlier.strikes);
        ban.until = Some(ban.since + first.saturating_mul(GROWTH.saturating_pow(strikes)).min(LONGEST_BAN));
        ban.strikes = strikes.saturating_add(1);
        let automatic = || self.0.values().filter(|ban| ban.strikes > 0);
        if automatic().count() >= MAX_AUTOMATIC {
            self.lift(automatic().min_by_key(|ban| ban.until)?.target, changes);
        }
        self.add(ban.clone(), changes);
        Some(ban)
    }

    /// Drops the bans that no longer matter.
    pub(crate) fn prune(&mut self, now: Date, changes: &mut Changes) {
        let is_forgotten =
            |_: &Target, ban: &mut Ban| ban.until.is_some_and(|end| end + REMEMBERED_FOR < now);
        self.0.extract_if(.., is_forgotten).for_each(|(target, _)| changes.unban(target));
    }
}

/// What a banned player is told.
pub(crate) fn refusal(ban: &Ban, now: Date) -> Refusal {
    let reason = ban.reason.as_deref().and_then(|reason| Words::new(reason).ok());
    Refusal::Banned { reason, seconds_left: ban.until.map(|until| (until - now).as_secs()) }
}

#[cfg(test)]
mod tests {
    use beltfire_net::Key;

    use super::*;

    #[test]
    fn an_automatic_ban_grows_until_it_is_forgotten_and_never_cuts_an_admins_short() {
        let (mut bans, changes) = (Bans::new(Vec::new()), &mut Changes::default());
        let (target, day) = (Target::Key(Key::from_seed(1)), Duration::from_secs(86_400));
        let mut days_from = |bans: &mut Bans, start: u32| {
            let now = Date::default() + day * start;
            bans.prune(now, changes);
            Some((bans.strike(Ban::new(target, now), day, changes)?.until? - now).as_secs() / day.as_secs())
        };
        let lengths = [0, 1, 2, 5, 21, 82].map(|start| days_from(&mut bans, start));
        assert_eq!(lengths, [Some(1), Some(4), None, Some(16), Some(30), Some(1)]);
        bans.add(Ban::new(target, Date::default()), &mut Changes::default());
        assert_eq!(days_from(&mut bans, 900), None);
    }
}
