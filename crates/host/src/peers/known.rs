//! `matches.toml`: other peers of the matches that were joined, to come back by when the first one has gone.

use std::collections::BTreeMap;
use std::fmt;
use std::net::SocketAddr;
use std::path::Path;

use beltfire_assembly::keys::{Form, Keys, Quoted};
use beltfire_assembly::{InputError, key};
use beltfire_net::Contact;

use crate::knock::Knock;
use crate::{Invite, KeptFile, Status};

const MAX_MATCHES: usize = 8;
const MAX_PEERS: usize = 32;
const HEADING: &str = "# Delete this file to forget these matches.\n";

/// The peer-to-peer matches that a pilot or a peer has been in, the latest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownMatches {
    matches: Vec<KnownMatch>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KnownMatch {
    /// Where it was joined.
    pub(crate) invite: Invite,
    pub(crate) fingerprint: u64,
    /// The relay that its peers are behind, if they are.
    pub(crate) relay: Option<SocketAddr>,
    pub(crate) peers: Vec<Contact>,
}

impl KnownMatches {
    /// Reads the bytes of a `matches.toml`. `name` is what messages call it.
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self, InputError> {
        let mut known = Self::default();
        Self::keys().read_toml(&mut known, bytes, name).map(|_| known)
    }

    /// Where the latest was joined.
    pub fn latest(&self) -> Option<&Invite> {
        self.matches.first().map(|known| &known.invite)
    }

    /// None are known if the file cannot be read. Saving then says why.
    pub(crate) fn read(folder: &Path) -> Self {
        Self::file(folder).read().unwrap_or_default()
    }

    pub(super) fn file(folder: &Path) -> KeptFile<Self> {
        KeptFile::new(folder.join("matches.toml"), HEADING, Self::keys)
    }

    /// The match that was last joined there. An invite for another key is to another match.
    pub(crate) fn at(&self, invite: &Invite) -> Option<&KnownMatch> {
        let known = self.matches.iter().find(|known| known.invite.address() == invite.address())?;
        invite.key.is_none_or(|key| known.invite.key == Some(key)).then_some(known)
    }

    /// Puts a match first. Its peers of now go before those that were known of it.
    pub(super) fn note(&mut self, mut seen: KnownMatch) {
        seen.peers = spread(&seen.peers);
        let is_same = |known: &&KnownMatch| known.fingerprint == seen.fingerprint;
        for &peer in self.matches.iter().filter(is_same).flat_map(|known| &known.peers) {
            if seen.peers.iter().all(|other| other.key != peer.key) {
                seen.peers.push(peer);
            }
        }
        seen.peers.truncate(MAX_PEERS);
        if !seen.peers.is_empty() {
            self.matches.retain(|known| known.invite.address() != seen.invite.address());
            self.matches.insert(0, seen);
            self.matches.truncate(MAX_MATCHES);
        }
    }

    fn keys() -> Keys<Self> {
        let form = Form::new(
            |matches: &Vec<KnownMatch>| Vec::from_iter(matches.iter().map(ToString::to_string)),
            |text| text.split_terminator(';').take(MAX_MATCHES).map(KnownMatch::parse).collect(),
        );
        let help =
            "For each match: where it was joined, its fingerprint, and the invites of its other peers.";
        Keys(vec![key!(Self, "matches", matches, form, help)])
    }
}

/// One from each address before a second from any, since a machine's bots all go at once.
fn spread(peers: &[Contact]) -> Vec<Contact> {
    let mut counts = BTreeMap::new();
    let mut rank =
        |peer: &Contact| *counts.entry(peer.address.ip()).and_modify(|count| *count += 1).or_insert(0);
    let mut ranked: Vec<_> = peers.iter().map(|peer| (rank(peer), *peer)).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, peer)| peer).collect()
}

impl KnownMatch {
    /// Whether a status is that of one of its peers.
    pub(crate) fn is(&self, status: &Status) -> bool {
        status.peers.as_ref().is_some_and(|charter| charter.fingerprint == self.fingerprint)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let invite = |word: &str| word.parse::<Invite>().map_err(|why| why.to_string());
        let mut relay = None;
        let peer = |word: &str| {
            let invite = invite(word)?;
            let contact = invite.key.zip(invite.host_and_port().parse().ok());
            relay = contact.zip(invite.key_at_relay()).map(|((_, address), _)| address);
            let contact = contact
                .map(|(key, address)| relay.map_or(Contact { key, address }, |_| Contact::behind_relay(key)));
            contact.ok_or_else(|| format!("{} is not a key and an IP address", Quoted(word)))
        };
        let mut words = text.split_whitespace();
        let invite = invite(words.next().unwrap_or_default())?;
        let fingerprint = words.next().and_then(|word| u64::from_str_radix(word, 16).ok());
        let fingerprint = fingerprint.ok_or("a fingerprint in hexadecimal follows each match's address")?;
        let peers = words.take(MAX_PEERS).map(peer).collect::<Result<_, _>>()?;
        Ok(Self { invite, fingerprint, relay, peers })
    }
}

impl fmt::Display for KnownMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:016x}", self.invite, self.fingerprint)?;
        self.peers.iter().try_for_each(|&peer| write!(f, " {}", Knock::at(peer, self.relay).invite(peer.key)))
    }
}

#[cfg(test)]
mod tests {
    use beltfire_net::Key;

    use super::*;

    fn seen(host: &str, fingerprint: u64, peers: impl IntoIterator<Item = (u8, u16)>) -> KnownMatch {
        let contact = |(machine, port): (u8, u16)| Contact {
            key: Key::from_seed(port.into()),
            address: ([192, 0, 2, machine], port).into(),
        };
        let peers = peers.into_iter().map(contact).collect();
        KnownMatch { invite: host.parse().unwrap(), fingerprint, relay: None, peers }
    }

    #[test]
    fn one_machines_bots_crowd_nobody_out_and_the_file_reads_back() {
        let (folder, mut known) = (tempfile::tempdir().unwrap(), KnownMatches::default());
        known.note(seen("first", 1, (1..100).map(|port| (1, port)).chain([(2, 200)])));
        let (relay, peers) = ("192.0.2.9:7".parse().ok(), vec![Contact::behind_relay(Key::from_seed(1))]);
        known.note(KnownMatch { relay, peers, ..seen("relayed", 4, []) });
        known.note(seen("second", 2, [(3, 300)]));
        known.note(seen("second", 2, [(4, 400)]));
        known.note(seen("empty", 3, []));
        KnownMatches::file(folder.path()).change(&KnownMatches::default(), &known).unwrap();
        assert_eq!(KnownMatches::read(folder.path()), known);

        let ports = |host: &str| {
            Some(Vec::from_iter(known.at(&host.parse().unwrap())?.peers.iter().map(|it| it.address.port())))
        };
        assert!(ports("first").is_some_and(|ports| ports.len() == MAX_PEERS && ports[..2].contains(&200)));
        assert_eq!((ports("second"), ports("empty")), (Some(vec![400, 300]), None));
        assert_eq!(ports(&format!("{}@second", Key::from_seed(9))), None);
        assert_eq!(known.latest().unwrap().host(), "second");
    }
}
