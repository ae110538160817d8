//! Where a peer listens, and where it dials to join.
//!
//! Peers pass on the address that they see a link come from. So a peer dials from the socket that it listens on,
//! and does not come in by the loopback if others could then not reach it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use beltfire_assembly::InputError;
use beltfire_net::Contact;

use super::Charter;
use crate::{DEFAULT_PORT, Found, invites};

const ANYWHERE: IpAddr = IpAddr::V6(Ipv6Addr::UNSPECIFIED);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub(crate) listen: SocketAddr,
    /// Whether any free port will do if that one is taken.
    pub(crate) takes_any_port: bool,
    /// `None` for a founder.
    pub(crate) entry: Option<Contact>,
    /// If the match has one, every link goes by it.
    pub(crate) relay: Option<SocketAddr>,
    pub(crate) maps_port: bool,
}

impl Route {
    pub(super) fn founding(listen: Option<SocketAddr>, relay: Option<SocketAddr>) -> Self {
        let listen = listen.unwrap_or((ANYWHERE, DEFAULT_PORT).into());
        Self { listen, takes_any_port: false, entry: None, relay, maps_port: false }
    }

    /// Into the match of the peer that was found.
    pub(crate) fn to(found: &Found, listen: Option<SocketAddr>) -> Result<Self, InputError> {
        let charter = Charter { relay: found.relay, ..found.status.peers.clone().unwrap_or_default() };
        Self::joining(found.contact, &charter, listen)
    }

    /// Into the match of a peer that gave this charter.
    pub(super) fn joining(
        peer: Contact,
        charter: &Charter,
        listen: Option<SocketAddr>,
    ) -> Result<Self, InputError> {
        Self::among(peer, charter, listen, &invites::interfaces())
    }

    /// The same way in for a bot, which leaves the usual port to people.
    pub(crate) fn for_a_bot(mut self) -> Self {
        self.listen.set_port(0);
        self.maps_port = false;
        self
    }

    /// `own` are this machine's addresses, but for the loopback.
    fn among(
        peer: Contact,
        charter: &Charter,
        listen: Option<SocketAddr>,
        own: &[IpAddr],
    ) -> Result<Self, InputError> {
        let mut entry = entry(peer, charter.hub);
        let is_shut_in = listen.is_some_and(|listen| listen.ip().to_canonical().is_loopback());
        let mut ip = charter.relay.map_or(entry.address, dialled).ip();
        if is_shut_in && !ip.is_loopback() {
            let cause = format!("a peer that listens on the loopback cannot play with the one at {ip}");
            return Err(InputError::new("--listen", cause));
        }
        let usual = match ip.is_loopback() {
            true if charter.is_local || is_shut_in => (ip, 0),
            true => {
                ip = own.iter().copied().find(IpAddr::is_ipv4).unwrap_or(ip);
                (ANYWHERE, 0)
            }
            false => (ANYWHERE, if own.contains(&ip) { 0 } else { DEFAULT_PORT }),
        };
        entry.address.set_ip(ip);
        Ok(Self {
            relay: charter.relay,
            maps_port: false,
            listen: listen.unwrap_or(usual.into()),
            takes_any_port: listen.is_none(),
            entry: Some(charter.relay.map_or(entry, |_| Contact::behind_relay(entry.key))),
        })
    }
}

/// The peer or its hub, at an address that can be dialled from here.
fn entry(peer: Contact, hub: Option<Contact>) -> Contact {
    let alone = Contact { address: dialled(peer.address), ..peer };
    hub.map_or(alone, |hub| Contact { address: seen_from(hub.address, peer.address), ..hub })
}

/// A wildcard, as a program on this machine reports it, means the loopback.
pub(super) fn dialled(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(match address.ip().to_canonical() {
        ANYWHERE => Ipv6Addr::LOCALHOST.into(),
        ip if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
        ip => ip,
    });
    address
}

/// A relay that listens everywhere on this machine is dialled at an address that others can use. Over the loopback, it would
/// tell its host that the loopback is its public address.
pub(super) fn outward(mut relay: SocketAddr) -> SocketAddr {
    if relay.ip().is_unspecified() {
        relay.set_ip(invites::interfaces().into_iter().find(IpAddr::is_ipv4).unwrap_or(relay.ip()));
    }
    relay
}

/// What an address means here, if the peer at `teller` told of it. Its loopback is its own machine, and never this one.
pub(crate) fn seen_from(mut address: SocketAddr, teller: SocketAddr) -> SocketAddr {
    let (ip, seen) = (address.ip().to_canonical(), dialled(teller).ip());
    let is_beside_teller = ip.is_unspecified() || ip.is_loopback() && !seen.is_loopback();
    address.set_ip(if is_beside_teller { seen } else { ip });
    address
}

#[cfg(test)]
mod tests {
    use beltfire_net::Key;

    use super::*;

    #[test]
    fn a_peer_comes_in_by_an_address_that_others_can_use() {
        let contact = |address: &str| Contact { key: Key::from_seed(1), address: address.parse().unwrap() };
        let route = |peer, hub: Option<&str>, is_local, listen: Option<&str>| {
            let charter = Charter { hub: hub.map(contact), is_local, ..Charter::default() };
            let (own, listen) = (["192.0.2.1".parse().unwrap()], listen.map(|text| text.parse().unwrap()));
            let route = Route::among(contact(peer), &charter, listen, &own).ok()?;
            Some(format!("{} to {}", route.listen, route.entry?.address))
        };
        for (peer, hub, is_local, listen, expected) in [
            ("127.0.0.1:7", None, true, None, Some("127.0.0.1:0 to 127.0.0.1:7")),
            ("[::ffff:127.0.0.1]:7", None, true, None, Some("127.0.0.1:0 to 127.0.0.1:7")),
            ("127.0.0.1:7", None, false, None, Some("[::]:0 to 192.0.2.1:7")),
            ("[::]:7", None, false, None, Some("[::]:0 to 192.0.2.1:7")),
            ("0.0.0.0:7", None, false, Some("127.0.0.1:8"), Some("127.0.0.1:8 to 127.0.0.1:7")),
            ("192.0.2.1:7", None, false, None, Some("[::]:0 to 192.0.2.1:7")),
            ("192.0.2.2:7", None, true, None, Some("[::]:23580 to 192.0.2.2:7")),
            ("192.0.2.2:7", Some("127.0.0.1:9"), false, None, Some("[::]:23580 to 192.0.2.2:9")),
            ("192.0.2.2:7", Some("192.0.2.3:9"), false, None, Some("[::]:23580 to 192.0.2.3:9")),
            ("192.0.2.2:7", None, false, Some("127.0.0.1:0"), None),
        ] {
            assert_eq!(route(peer, hub, is_local, listen).as_deref(), expected, "{peer} {hub:?} {listen:?}");
        }
    }
}
