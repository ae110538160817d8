//! Finding out who is at an invite's address, before anything of the pilot's is sent there.

use std::fmt::Write;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use beltfire_net::{Contact, Key};
use beltfire_net_quic::{self as quic, Answer, Failure};
use thiserror::Error;

use crate::peers::KnownMatch;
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
    /// The key that it proved, and the address that answered first.
    pub contact: Contact,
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
        Self::among(invite, &invite.resolve()?, known.at(invite))
    }

    /// What it calls the match, or else its address.
    pub fn name(&self) -> String {
        if self.status.name.trim().is_empty() { self.invite.address() } else { self.status.name.clone() }
    }

    pub(super) fn among(
        invite: &Invite,
        addresses: &[SocketAddr],
        known: Option<&KnownMatch>,
    ) -> Result<Self, FindError> {
        let ((sender, answers), is_wanted) = (mpsc::sync_channel(2 * TRIED), Arc::new(()));
        let family = |is_v6| addresses.iter().filter(move |address| address.is_ipv6() == is_v6).take(TRIED);
        let named = family(true).chain(family(false)).map(|&address| (address, None));
        let others = known.iter().flat_map(|known| &known.peers).map(|peer| (peer.address, Some(peer.key)));
        for (address, stand_in) in named.chain(others) {
            let (sender, is_wanted) = (sender.clone(), Arc::downgrade(&is_wanted));
            let wait = stand_in.map_or(Duration::ZERO, |_| HEAD_START);
            thread::spawn(move || {
                thread::sleep(wait);
                if is_wanted.strong_count() > 0 {
                    _ = sender.send((address, stand_in, quic::query(address, TIMEOUT - wait)));
                }
            });
        }
        drop(sender);
        let (mut failures, mut stranger) = (Vec::new(), None);
        for (address, stand_in, answer) in answers {
            if let Some((key, known)) = stand_in.zip(known) {
                let answer = answer.ok().filter(|answer| answer.key == key);
                match answer.and_then(|answer| Self::stand_in(known, address, &answer)) {
                    Some(found) => return Ok(found),
                    None => continue,
                }
            }
            match answer.map(|answer| Self::judge(invite, address, &answer)) {
                Ok(Ok(found)) => return Ok(found),
                Ok(Err(error)) => stranger = Some(error),
                Err(error) => failures.push((address, error)),
            }
        }
        Err(stranger.unwrap_or(FindError::Unreachable { address: invite.address(), failures }))
    }

    fn judge(invite: &Invite, address: SocketAddr, answer: &Answer) -> Result<Self, FindError> {
        let status = Status::decode(&answer.status).map_err(|_| FindError::NotBeltfire(invite.address()))?;
        if let Some(invited) = invite.key.filter(|&key| key != answer.key) {
            return Err(FindError::WrongKey { address: invite.address(), invited, answered: answer.key });
        }
        let (contact, mut invite) = (Contact { key: answer.key, address }, invite.clone());
        invite.key = Some(answer.key);
        Ok(Self { contact, status, rtt: answer.rtt, is_stand_in: false, invite })
    }

    /// `None` if that peer is in another match by now.
    fn stand_in(known: &KnownMatch, address: SocketAddr, answer: &Answer) -> Option<Self> {
        let found = Self::judge(&address.into(), address, answer).ok().filter(|it| known.is(&it.status))?;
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
            both.contains("at 192.0.2.1, nothing answered") && both.ends_with("port 7 reaches it"),
            "{both}"
        );
    }
}
