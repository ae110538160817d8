//! Lists servers by asking each for its status. These calls block, so a menu makes them on a thread.

use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use beltfire_net::Key;
use beltfire_net_quic::Failure;
use thiserror::Error;

use crate::knock::Knock;
use crate::{Invite, KnownMatches, LanError, ResolveError, Status, UnreadableStatus, lan};

/// The most servers that are asked at once.
const AT_ONCE: usize = 32;
const MAX_ADDRESSES: usize = 8;
/// Each of a server's addresses is tried this long after the one before, unless one has answered.
const HEAD_START: Duration = Duration::from_millis(150);

/// A server that answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// How to join it, with the key that it proved.
    pub invite: Invite,
    /// The round trip to it.
    pub rtt: Duration,
    /// What it says of itself.
    pub status: Status,
}

/// Why a server is not listed.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ListingError {
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    #[error(transparent)]
    Query(#[from] Failure),
    #[error(transparent)]
    Socket(beltfire_net_quic::Error),
    #[error("its key is not the one in the invite, but {0}")]
    OtherKey(Key),
    #[error(transparent)]
    Unreadable(#[from] UnreadableStatus),
}

/// Asks each server, giving each `timeout` to answer. The results are in the same order. For a known match whose
/// address is silent, some of its other peers are asked.
pub fn look_up(
    invites: &[Invite],
    known: &KnownMatches,
    timeout: Duration,
) -> Vec<Result<Listing, ListingError>> {
    each(invites, |invite| {
        let stand_in = || {
            let known = known.at(invite)?;
            let others: Vec<_> = known.peers.iter().map(|&peer| Knock::at(peer, known.relay)).collect();
            let listing = ask(&others, timeout).ok().filter(|listing| known.is(&listing.status))?;
            Some(Listing { invite: invite.clone(), ..listing })
        };
        look_at(invite, timeout).or_else(|error| stand_in().ok_or(error))
    })
}

fn look_at(invite: &Invite, timeout: Duration) -> Result<Listing, ListingError> {
    let mut listing = ask(&Knock::all(invite)?, timeout)?;
    let key = listing.invite.key;
    if let Some(other) = key.filter(|&key| invite.key.is_some_and(|expected| expected != key)) {
        return Err(ListingError::OtherKey(other));
    }
    listing.invite = invite.clone();
    listing.invite.key = key;
    Ok(listing)
}

/// Listens for announcements on the local network for `time`, and lists the servers that then answer within that
/// time. Each is listed once, however many addresses it has.
pub fn search_lan(time: Duration) -> Result<Vec<Listing>, LanError> {
    let answers = each(&lan::discover(time)?, |addresses| {
        ask(&Vec::from_iter(addresses.iter().copied().map(Knock::from)), time)
    });
    let mut listings: Vec<_> = answers.into_iter().flatten().collect();
    listings.sort_by_key(|listing| listing.invite.key);
    listings.dedup_by_key(|listing| listing.invite.key);
    listings.sort_by(|a, b| a.status.name.cmp(&b.status.name));
    Ok(listings)
}

fn each<T: Sync, R: Send>(all: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let at_once = |some: &[T]| {
        thread::scope(|scope| {
            let threads: Vec<_> = some.iter().map(|one| scope.spawn(|| work(one))).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().expect("asking does not panic"))
                .collect::<Vec<_>>()
        })
    };
    all.chunks(AT_ONCE).flat_map(at_once).collect()
}

/// The first answer from any of one server's addresses. The other queries end by themselves.
fn ask(knocks: &[Knock], timeout: Duration) -> Result<Listing, ListingError> {
    let ((sender, outcomes), mut outcome) = (channel(), Err(Failure::NoAnswer.into()));
    for &knock in knocks.iter().take(MAX_ADDRESSES) {
        let sender = sender.clone();
        thread::spawn(move || _ = sender.send(ask_one(knock, timeout)));
        outcome = outcomes.recv_timeout(HEAD_START).unwrap_or(outcome);
        if outcome.is_ok() {
            return outcome;
        }
    }
    drop(sender);
    while outcome.is_err()
        && let Ok(later) = outcomes.recv()
    {
        outcome = later;
    }
    outcome
}

fn ask_one(knock: Knock, timeout: Duration) -> Result<Listing, ListingError> {
    let answer = knock.ask(timeout).map_err(|error| match error {
        beltfire_net_quic::Error::Query { failure, .. } => failure.into(),
        other => ListingError::Socket(other),
    })?;
    Ok(Listing { invite: knock.invite(answer.key), rtt: answer.rtt, status: Status::decode(&answer.status)? })
}
