//! Orders for a server, from whoever has access to its data folder.
//!
//! A running server takes them through a local socket. For one that is stopped, those that concern only the store are
//! carried out here, under the folder's lock. No player, whatever its name or key, can give one.

mod audit;
mod banning;
#[cfg(any(test, not(unix)))]
mod loopback;
mod message;
mod pick;
mod socket;
#[cfg(unix)]
mod unix;

use std::path::Path;

pub use audit::Audit;
pub(crate) use audit::Books;
pub(crate) use banning::Banning;
use beltfire_game::cavern::Rank;
pub(crate) use message::Reply;
pub use message::{Answer, Career, Contender, Denial, Order, Overview, Player, Rooms, Side, Spread};
pub(crate) use pick::{Candidate, pick};
pub(crate) use socket::Socket;

use crate::bans::Bans;
use crate::store::{self, Changes, Lock, Source, Store, StoreError};
use crate::{Colonist, Date};

/// How many digits of a key are shown where the whole is not needed.
pub const SHORT_KEY: usize = 12;
/// The most profiles, or lines of the ladder, that are listed.
pub const MAX_PROFILES: usize = 100;
const HOLDER: &str = "an admin command";
/// Each try waits a second for the lock, which a server has before it takes orders and after.
const TRIES: u32 = 5;

/// Has the folder's server carry out an order, or does so here if the order needs no running server.
pub fn send(folder: &Path, order: &Order) -> Result<Answer, Denial> {
    let needs_server =
        matches!(order, Order::Status | Order::Kick { .. } | Order::Announce(_) | Order::Match(_));
    let mut tries = 1..TRIES;
    loop {
        if let Some(reply) = socket::ask(folder, order) {
            return reply;
        }
        if !Store::is_in(folder) {
            let cause = "no server is running with this data folder, and none has used it; name the server's with --data";
            return Err(Denial::Failed(format!("{}: {cause}", folder.display())));
        }
        if needs_server {
            return Err(Denial::Failed(format!(
                "{}: no server is running with this data folder",
                folder.display()
            )));
        }
        #[cfg(unix)]
        check_owner(folder)?;
        match Lock::take(folder, HOLDER) {
            Err(StoreError::InUse { .. }) if tries.next().is_some() => {}
            lock => return obey_stopped(Store::open(lock?)?, order),
        }
    }
}

/// Audits a stopped server's world, and holds it against what a swarm's bots were told.
pub fn audit_against(folder: &Path, told: &[Colonist]) -> Result<Answer, Denial> {
    if !Store::is_in(folder) {
        return Err(Denial::Input(format!("{}: no server has used this data folder", folder.display())));
    }
    #[cfg(unix)]
    check_owner(folder)?;
    Ok(Answer::Audit(Books::read(&Store::open(Lock::take(folder, HOLDER)?)?)?.audit(told)))
}

/// Replaces a stopped server's store.
pub fn restore(folder: &Path, source: Source) -> Result<Answer, Denial> {
    if !Store::is_in(folder) && !matches!(source, Source::File(_)) {
        return Err(Denial::Input(format!("{}: no server has used this data folder", folder.display())));
    }
    #[cfg(unix)]
    check_owner(folder)?;
    let done = store::restore(&Lock::take(folder, HOLDER)?, source)?;
    let from =
        done.from.map_or("Made an empty store.".to_owned(), |path| format!("Restored {}.", path.display()));
    let aside = done.set_aside.map(|path| format!(" What it replaced is in {}.", path.display()));
    Ok(Answer::Done(from + &aside.unwrap_or_default()))
}

/// Files that root left in a service's folder would lock the service out.
#[cfg(unix)]
fn check_owner(folder: &Path) -> Result<(), Denial> {
    if let Ok(owner) =
        folder.join(store::LOCK_FILE).metadata().map(|lock| std::os::unix::fs::MetadataExt::uid(&lock))
        && owner != nix::unistd::geteuid().as_raw()
    {
        let advice = format!("run this as the server's user, as with: sudo -u '#{owner}' beltfire admin …");
        return Err(Denial::Failed(format!(
            "{}: the data belongs to another user; {advice}",
            folder.display()
        )));
    }
    Ok(())
}

fn obey_stopped(mut store: Store, order: &Order) -> Reply {
    let (mut bans, mut changes, known) =
        (Bans::new(store.bans()?), Changes::default(), known(&store, order)?);
    let banning =
        Banning { bans: &mut bans, changes: &mut changes, now: Date::now(), present: &[], known: &known };
    let answer = match (banning.obey(order), order) {
        (Some(reply), _) => reply?,
        (None, Order::Profiles { who }) => careers(&store, who)?,
        (None, Order::Ladder) => ladder(&store)?,
        (None, Order::Audit) => Answer::Audit(Books::read(&store)?.audit(&[])),
        // Only a server's config says how many to keep, so it does the rotating.
        (None, _) => backed_up(&store.back_up(usize::MAX)?),
    };
    store.commit(&changes)?;
    Ok(answer)
}

/// The profiles that an order may mean.
pub(crate) fn known(store: &Store, order: &Order) -> Result<Vec<Candidate>, StoreError> {
    let Order::Ban { who, .. } = order else { return Ok(Vec::new()) };
    let profiles = store.profiles(who.trim(), MAX_PROFILES)?.into_iter();
    Ok(profiles.map(|(key, profile)| Candidate { key, name: Some(profile.name), here: None }).collect())
}

pub(crate) fn careers(store: &Store, who: &str) -> Reply {
    let careers = store.profiles(who.trim(), MAX_PROFILES)?.into_iter().map(|(key, profile)| {
        let store::Profile { name, first_seen, last_seen, played, kills, deaths, captures, purse } = profile;
        let credits = purse.unwrap_or_default().credits;
        let rating = Some(store.rank(key)?).filter(|rank| rank.place.is_some()).map(|rank| rank.rating);
        let (key, played_ms) = (key.to_string(), played.as_millis() as u64);
        Ok(Career { key, name, first_seen, last_seen, played_ms, kills, deaths, captures, credits, rating })
    });
    Ok(Answer::Profiles(careers.collect::<Result<_, StoreError>>()?))
}

pub(crate) fn ladder(store: &Store) -> Reply {
    let contenders = store.ladder(MAX_PROFILES)?.into_iter().map(|(key, name, rank)| {
        let Rank { rating, place, wins, losses, draws, .. } = rank;
        Contender {
            place: place.unwrap_or_default(),
            key: key.to_string(),
            name,
            rating,
            wins,
            losses,
            draws,
        }
    });
    Ok(Answer::Ladder(contenders.collect()))
}

pub(crate) fn backed_up(path: &Path) -> Answer {
    Answer::Done(format!("Backed up to {}", path.display()))
}
