//! A peer's settings, as text. Text can gain keys without changing any struct that a program was compiled with.

use std::net::{SocketAddr, ToSocketAddrs};

use beltfire_net::overlay::Registry;
use beltfire_net::{Key, PeerConfig};

const KEYS: &str = "net, scale, vertical, listen, bootstrap, bootstrap_key, relay, secret and uplink";
const USUAL_SCALE: u64 = 1_000;

/// Reads `KEY=VALUE` pairs with spaces between them.
pub(crate) fn parse(text: &str) -> Result<PeerConfig, String> {
    let registry = Registry::default();
    let design = |name| registry.design(name).map_err(|unknown| unknown.to_string());
    let mut config = PeerConfig::new(design(Registry::USUAL)?, USUAL_SCALE);
    for pair in text.split_whitespace() {
        // The pair is not shown, since it may be a secret.
        let (key, value) = pair.split_once('=').ok_or("settings are KEY=VALUE, with spaces between them")?;
        let refuse = |form: &str| format!("`{key}` must be {form}");
        let whole = || value.parse::<u64>().map_err(|_| refuse("a whole number"));
        let digits = || hex::FromHex::from_hex(value).map_err(|_| refuse("64 hexadecimal digits"));
        let address =
            || resolve(value).map(Some).map_err(|cause| format!("{}: {cause}", refuse("HOST:PORT")));
        match key {
            "net" => config.design = design(value)?.clone(),
            "scale" => config.scale = whole()?,
            "vertical" => config.vertical = whole()?.try_into().unwrap_or(usize::MAX),
            "uplink" => config.uplink = Some(whole()?),
            "listen" => config.listen = address()?,
            "bootstrap" => config.bootstrap = address()?,
            "relay" => config.relay = address()?,
            "bootstrap_key" => config.bootstrap_key = Some(Key::from_bytes(digits()?)),
            "secret" => config.secret = Some(digits()?),
            _ if key.contains('.') => {
                config.parameters.insert(key.to_owned(), value.parse().map_err(|_| refuse("a number"))?);
            }
            _ => {
                return Err(format!(
                    "there is no setting `{key:.40}`; there are {KEYS}, and an overlay's parameters"
                ));
            }
        }
    }
    Ok(config)
}

/// IPv4 comes first, since a peer listens there unless it is told otherwise.
fn resolve(text: &str) -> std::io::Result<SocketAddr> {
    text.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).ok_or(std::io::ErrorKind::NotFound.into())
}
