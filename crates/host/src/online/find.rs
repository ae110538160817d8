//! Finding out who is at an invite's address, before anything of the pilot's is sent there.

use std::fmt::Write;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use beltfire_net::{Contact, Key};
use beltfire_net_quic::{self as quic, Answer, Config, Failure, Identity};
use thiserror::Error;

use crate::knock::Knock;
use crate::peers::{KnownMatch, seen_from};
use crate::{Invite, KnownMatches, ResolveError, Status};

const TIMEOUT: Duration = Duration::from_secs(8);
/// The most addresses of each family that are tried.
const TRIED: usize = 4;
/// The address that was named has this long to answer before other peers of its match are asked.
const HEAD_START: Duration = Duration::from_secs(1);

/// A server or a peer that has answered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The key that it proved, and the address that answered first; or its contact behind the relay.
    pub contact: Contact,
    /// The relay by which it is joined, if it is.
    pub relay: Option<SocketAddr>,
    /// What it says of itself.
    pub status: Status,
    /// The round trip to it.
    pub rtt: Duration,
    /// Whether it is not at the address that was named, but another peer of the match that was last joined there.
    pub is_stand_in: bool,
    /// What was named, with the key that is or was there.
    pub(crate) invite: Invite,
}

/// There is no server or peer to join at an invite's address.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum FindError {
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    #[error("cannot reach {address}: {}", explain(failures))]
    Unreachable { address: String, failures: Vec<(SocketAddr, quic::Error)> },
    #[error("what answered at {0} is not a Beltfire server")]
    NotBeltfire(String),
    #[error("the server at {address} is not the one that the invite is for")]
    WrongKey { address: String, invited: Key, answered: Key },
}

impl Found {
    /// Asks every address of an invite at once, IPv4 and IPv6 alike, and takes the first server to answer that has
    /// the invite's key, if it gives one. With no answer, it takes 8 s.
    pub fn at(invite: &Invite) -> Result<Self, FindError> {
        Self::again(invite, &KnownMatches::default())
    }

    /// The same, but if a peer-to-peer match was joined there before and the address is now silent, any other peer of
    /// that match will do.
    pub fn again(invite: &Invite, known: &KnownMatches) -> Result<Self, FindError> {
        Self::among(invite, &Knock::all(invite)?, known.at(invite))
    }

    /// The transport's settings for a client of it.
    pub(crate) fn client(&self, identity: Identity) -> Config {
        match self.relay {
            Some(relay) => Config::client_via(identity, relay),
            None => Config::client(identity, self.contact.address),
        }
    }

    /// What it calls the match, or else its address.
    pub fn name(&self) -> String {
        if self.status.name.trim().is_empty() { self.invite.address() } else { self.status.name.clone() }
    }

    pub(super) fn among(
        invite: &Invite,
        knocks: &[Knock],
        known: Option<&KnownMatch>,
    ) -> Result<Self, FindError> {
        let ((sender, answers), is_wanted) = (mpsc::sync_channel(2 * TRIED), Arc::new(()));
        let family = |is_v6| knocks.iter().filter(move |knock| knock.address.is_ipv6() == is_v6).take(TRIED);
        let named = family(true).chain(family(false)).map(|&knock| (knock, None));
        let others = known
            .iter()
            .flat_map(|it| it.peers.iter().map(|&peer| (Knock::at(peer, it.relay), Some(peer.key))));
        for (knock, stand_in) in named.chain(others) {
            let (sender, is_wanted) = (sender.clone(), Arc::downgrade(&is_wanted));
            let wait = stand_in.map_or(Duration::ZERO, |_| HEAD_START);
            thread::spawn(move || {
                thread::sleep(wait);
                if is_wanted.strong_count() > 0 {
                    _ = sender.send((knock, stand_in, knock.ask(TIMEOUT - wait)));
                }
            });
        }
        drop(sender);
        let (mut failures, mut stranger) = (Vec::new(), None);
        for (knock, stand_in, answer) in answers {
            if let Some((key, known)) = stand_in.zip(known) {
                let answer = answer.ok().filter(|answer| answer.key == key);
                match answer.and_then(|answer| Self::stand_in(known, knock, &answer)) {
                    Some(found) => return Ok(found),
                    None => continue,
                }
            }
            match answer.map(|answer| Self::judge(invite, knock, &answer)) {
                Ok(Ok(found)) => return Ok(found),
                Ok(Err(error)) => stranger = Some(error),
                Err(error) => failures.push((knock.address, error)),
            }
        }
        Err(stranger.unwrap_or(FindError::Unreachable { address: invite.address(), failures }))
    }

    fn judge(invite: &Invite, knock: Knock, answer: &Answer) -> Result<Self, FindError> {
        let status = Status::decode(&answer.status).map_err(|_| FindError::NotBeltfire(invite.address()))?;
        if let Some(invited) = invite.key.filter(|&key| key != answer.key) {
            return Err(FindError::WrongKey { address: invite.address(), invited, answered: answer.key });
        }
        let (key, address, mut invite) = (answer.key, knock.address, invite.clone());
        invite.key = Some(key);
        // All the peers of a match that has a relay link by it, however they came to know of the match.
        let named = status.peers.as_ref().and_then(|charter| charter.relay);
        let relay = knock.behind.map(|_| address).or(named.map(|relay| seen_from(relay, address)));
        let contact = relay.map_or(Contact { key, address }, |_| Contact::behind_relay(key));
        Ok(Self { contact, relay, status, rtt: answer.rtt, is_stand_in: false, invite })
    }

    /// `None` if that peer is in another match by now.
    fn stand_in(known: &KnownMatch, knock: Knock, answer: &Answer) -> Option<Self> {
        let found =
            Self::judge(&knock.invite(answer.key), knock, answer).ok().filter(|it| known.is(&it.status))?;
        Some(Self { is_stand_in: true, invite: known.invite.clone(), ..found })
    }
}

/// What became of each address, and what to try.
fn explain(failures: &[(SocketAddr, quic::Error)]) -> String {
    let family = |is_v6| if is_v6 { "IPv6" } else { "IPv4" };
    let (mut text, mut silent, mut unroutable) = (String::new(), Vec::new(), None);
    for (address, error) in failures {
        let cause = match error {
            quic::Error::Query { failure: Failure::NoAnswer, .. } => {
                silent.push(address);
                "nothing answered".into()
            }
            quic::Error::NoIpv6(_)
            | quic::Error::Query { failure: Failure::Family | Failure::Unreachable(_), .. } => {
                unroutable = Some(address);
                format!("this machine has no {} route to it", family(address.is_ipv6()))
            }
            quic::Error::Query { failure, .. } => failure.to_string(),
            error => error.to_string(),
        };
        let place = if failures.len() > 1 { format!("at {}, ", address.ip()) } else { String::new() };
        _ = write!(text, "{}{place}{cause}", if text.is_empty() { "" } else { "; " });
    }
    let is_one_family = failures.windows(2).all(|pair| pair[0].0.is_ipv6() == pair[1].0.is_ipv6());
    if let Some(address) = silent.first() {
        _ = write!(
            text,
            ". Check the address, that the server or peer is running, and that UDP port {} reaches it",
            address.port()
        );
    }
    if silent.iter().any(|address| !address.ip().is_loopback()) {
        text += ". If it is behind a home router, its host must forward that port, or host through a relay";
    }
    if let Some(address) =
        silent.first().copied().or(unroutable).filter(|it| is_one_family && !it.ip().is_loopback())
    {
        let [tried, other] = [address.is_ipv6(), !address.is_ipv6()].map(family);
        _ = write!(text, ". That address is {tried} only, so try the server's {other} address if it has one");
    }
    text
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;

    #[test]
    fn the_advice_fits_what_went_wrong() {
        let failed = |address: &str, failure| {
            let address = address.parse().unwrap();
            (address, quic::Error::Query { address, failure })
        };
        let no_route = || failed("[2001:db8::1]:7", Failure::Unreachable(ErrorKind::NetworkUnreachable));
        let alone = explain(&[no_route()]);
        assert!(alone.contains("no IPv6 route") && alone.contains("try the server's IPv4"), "{alone}");
        let both = explain(&[no_route(), failed("192.0.2.1:7", Failure::NoAnswer)]);
        assert!(
            both.contains("at 192.0.2.1, nothing answered")
                && both.contains("port 7 reaches it. If it is behind"),
            "{both}"
        );
    }
}
