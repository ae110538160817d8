//! What a host gives to players: `KEY@HOST:PORT`, where the key and the port may be left out, or `KEY@via:HOST:PORT`
//! for one that is found at that relay.

use std::fmt;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV6, ToSocketAddrs};
use std::str::FromStr;

use beltfire_assembly::keys::Quoted;
use beltfire_net::{Contact, Key};
use thiserror::Error;

/// The UDP port of a server that is given none.
pub const DEFAULT_PORT: u16 = 23_580;
/// The TCP and UDP port of a relay that is given none.
pub const DEFAULT_RELAY_PORT: u16 = 23_582;
const VIA: &str = "via:";
const MAX_BYTES: usize = 1_024;
const MAX_HOST_BYTES: usize = 253;

/// Where a server is, and perhaps its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// The key that the server must prove. With none, a client has to trust whoever answers first.
    pub key: Option<Key>,
    /// A host name in lower case, or an address in its shortest form and without brackets.
    host: String,
    port: u16,
    /// Whether the address is that of a relay, at which the key is found.
    is_via: bool,
}

/// Why some text is not an invite.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum InviteError {
    #[error("there is no address; give an invite as the server printed it, or HOST, or HOST:PORT")]
    NoAddress,
    #[error("that is a key alone; an invite goes on with @ and an address")]
    KeyAlone,
    #[error("an invite by a relay begins with its host's key and @; was all of it copied?")]
    ViaAlone,
    #[error("it is too long to be an invite")]
    TooLong,
    #[error("a key has 64 digits, and this one has {0}; was all of it copied?")]
    KeyLength(usize),
    #[error("a key is made of 0 to 9 and a to f, and this one has {}", Quoted(&.0.to_string()))]
    KeyDigit(char),
    #[error("the port cannot be {}: it must be a number from 1 to 65535", Quoted(.0))]
    Port(String),
    #[error("{} is neither a host name nor an IP address", Quoted(.0))]
    Host(String),
    #[error("{} is not an IPv6 address; with a port, write one as in [::1]:{DEFAULT_PORT}", Quoted(.0))]
    Ipv6(String),
}

/// A host name has no address.
#[derive(Debug, Error)]
#[error("the address of {} cannot be found: {cause}", Quoted(host))]
pub struct ResolveError {
    host: String,
    cause: io::Error,
}

impl Invite {
    /// The address or host name, with no brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The UDP port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The key to ask for, if the address is that of a relay.
    pub fn key_at_relay(&self) -> Option<Key> {
        self.key.filter(|_| self.is_via)
    }

    /// `HOST:PORT`, the same however it was typed, so it suits a list of known servers. Many share a relay, so there it
    /// begins with the start of the key, and `via`.
    pub fn address(&self) -> String {
        self.key_at_relay().map(|key| format!("{key:.8} via ")).unwrap_or_default() + &self.host_and_port()
    }

    pub(crate) fn host_and_port(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }

    /// The invite to that key, at the relay whose address this is.
    pub(crate) fn leading_to(&self, key: Key) -> Self {
        Self { key: Some(key), is_via: true, ..self.clone() }
    }

    /// Its host alone, with that port.
    pub(crate) fn at_port(&self, port: u16) -> Self {
        Self { key: None, host: self.host.clone(), port, is_via: false }
    }

    /// The one address to use for a relay. IPv4 comes first, since that is where routers are in the way.
    pub(crate) fn resolve_relay(&self) -> Result<SocketAddr, ResolveError> {
        let addresses = self.resolve()?;
        Ok(addresses.iter().copied().find(SocketAddr::is_ipv4).unwrap_or(addresses[0]))
    }

    /// The addresses to try, best first; there is at least one. For a host name it asks the system, which may take
    /// seconds.
    pub fn resolve(&self) -> Result<Vec<SocketAddr>, ResolveError> {
        if let Ok(address) = self.host_and_port().parse() {
            return Ok(vec![address]);
        }
        let failed = |cause| ResolveError { host: self.host.clone(), cause };
        let mut addresses = Vec::new();
        for address in (self.host(), self.port).to_socket_addrs().map_err(failed)? {
            if !addresses.contains(&address) {
                addresses.push(address);
            }
        }
        if addresses.is_empty() { Err(failed(io::ErrorKind::NotFound.into())) } else { Ok(addresses) }
    }

    /// Reads an invite, with `port` for one that gives none.
    pub(crate) fn parse(pasted: &str, port: u16) -> Result<Self, InviteError> {
        if pasted.len() > MAX_BYTES {
            return Err(InviteError::TooLong);
        }
        let (key, address) = match unwrapped(pasted) {
            text if parse_key(&text).is_ok() => return Err(InviteError::KeyAlone),
            text => match text.split_once('@') {
                Some((key, address)) => (Some(parse_key(key)?), address.trim().to_owned()),
                None => (None, text),
            },
        };
        // `via:23580` is a host and a port.
        let relay = address.strip_prefix(VIA).map(str::trim).filter(|rest| rest.parse::<u16>().is_err());
        let (is_via, port) = (relay.is_some(), relay.map_or(port, |_| DEFAULT_RELAY_PORT));
        if is_via && key.is_none() {
            return Err(InviteError::ViaAlone);
        }
        let (host, given) = split(relay.unwrap_or(&address))?;
        let port = given.map_or(Ok(port), |text| {
            text.parse().ok().filter(|&port| port > 0).ok_or_else(|| InviteError::Port(text.to_owned()))
        })?;
        Ok(Self { key, host, port, is_via })
    }
}

/// Reads a key as [`Key`] displays it, in either case, and also if it was broken over lines.
pub fn parse_key(text: &str) -> Result<Key, InviteError> {
    let digits: String = text.split_whitespace().collect();
    if let Some(other) = digits.chars().find(|c| !c.is_ascii_hexdigit()) {
        return Err(InviteError::KeyDigit(other));
    }
    hex::FromHex::from_hex(&digits).map(Key::from_bytes).map_err(|_| InviteError::KeyLength(digits.len()))
}

/// Takes off what chat programs, sentences and the server's own line put around an invite.
fn unwrapped(pasted: &str) -> String {
    let is_unseen = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`<>()“”„‘’«».,;!/".contains(c);
    let seen = pasted.chars().filter(|c| !is_unseen(c)).collect::<String>().to_ascii_lowercase();
    let mut text = seen.trim_matches(is_wrapping);
    for start in ["invite:", "relay:", "beltfire://", "udp://", "beltfire ", "run ", "join "] {
        // `invite:23580` is a host and a port.
        let rest = text.strip_prefix(start).filter(|rest| rest.parse::<u16>().is_err());
        text = rest.unwrap_or(text).trim_matches(is_wrapping);
    }
    text.to_owned()
}

/// The host, and the port's text if there is one.
fn split(address: &str) -> Result<(String, Option<&str>), InviteError> {
    let not_ipv6 = || InviteError::Ipv6(address.to_owned());
    if let Some(inside) = address.strip_prefix('[') {
        let (host, rest) = inside.split_once(']').ok_or_else(not_ipv6)?;
        let port = rest.trim().strip_prefix(':').map(str::trim);
        let host = ipv6(host.trim()).filter(|_| port.is_some() || rest.is_empty());
        return Ok((host.ok_or_else(not_ipv6)?, port));
    }
    if let Some(host) = ipv6(address) {
        return Ok((host, None));
    }
    let (host, port) = address.rsplit_once(':').map_or((address, None), |(host, port)| (host, Some(port)));
    let (host, port) = (host.trim(), port.map(str::trim));
    match host {
        "" => Err(InviteError::NoAddress),
        _ if host.contains(':') => Ok((ipv6(host).ok_or_else(not_ipv6)?, port)),
        _ if host.parse::<Ipv4Addr>().is_ok() || is_host_name(host) => {
            Ok((host.trim_end_matches('.').to_owned(), port))
        }
        _ => Err(InviteError::Host(host.to_owned())),
    }
}

/// An IPv6 address in its shortest form, with its interface if it names one.
fn ipv6(text: &str) -> Option<String> {
    let (address, zone) = text.split_once('%').map_or((text, None), |(address, zone)| (address, Some(zone)));
    let address = *format!("[{address}]:0").parse::<SocketAddrV6>().ok()?.ip();
    match zone {
        None => Some(address.to_canonical().to_string()),
        Some(zone) => is_label(zone).then(|| format!("{address}%{zone}")),
    }
}

/// A name that ends in a number is a mistyped IPv4 address, which resolvers would read in surprising ways.
fn is_host_name(host: &str) -> bool {
    let host = host.strip_suffix('.').unwrap_or(host);
    let last = host.rsplit('.').next().unwrap_or_default();
    let is_number = last.bytes().all(|byte| byte.is_ascii_digit());
    host.len() <= MAX_HOST_BYTES && host.split('.').all(is_label) && !is_number
}

fn is_label(label: &str) -> bool {
    (1..64).contains(&label.len())
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(pasted: &str) -> Result<Self, InviteError> {
        Self::parse(pasted, DEFAULT_PORT)
    }
}

impl From<SocketAddr> for Invite {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V6(address) if address.scope_id() != 0 => {
                format!("{}%{}", address.ip(), address.scope_id())
            }
            _ => address.ip().to_canonical().to_string(),
        };
        Self { key: None, host, port: address.port(), is_via: false }
    }
}

impl From<Contact> for Invite {
    fn from(contact: Contact) -> Self {
        Self { key: Some(contact.key), ..contact.address.into() }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key.iter().try_for_each(|key| write!(f, "{key}@"))?;
        write!(f, "{}{}", self.key_at_relay().map_or("", |_| VIA), self.host_and_port())
    }
}
