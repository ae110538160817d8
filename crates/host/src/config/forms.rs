//! How a server's own values are written and read.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::Form;
use beltfire_game::Words;
use directories::BaseDirs;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tracing::level_filters::LevelFilter;

use crate::status::MAX_NAME_CHARS;
use crate::{DEFAULT_RELAY_PORT, Invite};

const MAX_PASSWORD_CHARS: usize = 64;
/// Stands for the password in a printed config. It is refused, so that saving the print cannot open the server.
const HIDDEN: &str = "(hidden)";

/// What players must give. Only its hash is kept, so it cannot be shown.
#[derive(Clone, PartialEq, Eq)]
pub struct Password([u8; 32]);

impl Password {
    /// Spaces at its ends do not count.
    pub fn new(text: &str) -> Self {
        Self(Sha256::digest(text.trim()).into())
    }

    /// Whether a guess is right. How long that takes says nothing about the password.
    pub fn is(&self, guess: &str) -> bool {
        self.0.ct_eq(&Self::new(guess).0).into()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(HIDDEN)
    }
}

pub(crate) fn password() -> Form<Option<Password>> {
    let read = |text: &str| match text {
        "" => Ok(None),
        HIDDEN => Err("a printed config hides the password, so put the real one back".to_owned()),
        _ if text.chars().count() > MAX_PASSWORD_CHARS => {
            Err(format!("it is longer than {MAX_PASSWORD_CHARS} characters"))
        }
        _ => Ok(Some(Password::new(text))),
    };
    Form::new(|password: &Option<Password>| password.as_ref().map_or("", |_| HIDDEN), read)
}

pub(crate) fn name() -> Form<String> {
    Form::new(String::clone, |text| match Words::new(text) {
        _ if text.chars().count() > MAX_NAME_CHARS => {
            Err(format!("it is longer than {MAX_NAME_CHARS} characters"))
        }
        Ok(words) => Ok(words.into()),
        Err(error) => Err(error.to_string()),
    })
}

/// An address, a port or both. What is left out is as in `default`.
pub(crate) fn socket(default: SocketAddr) -> Form<SocketAddr> {
    let read = move |text: &str| {
        let text = text.replace("localhost", &Ipv4Addr::LOCALHOST.to_string());
        let port = || text.strip_prefix(':').unwrap_or(&text).parse().map(|port| (default.ip(), port).into());
        let address = || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| (ip, default.port()).into());
        text.parse().ok().or(port().ok()).or(address().ok()).ok_or_else(|| {
            format!("give an IP address of this machine, a port up to 65535, or both, as in `{default}`")
        })
    };
    Form::new(SocketAddr::to_string, read)
}

pub(crate) fn public_address() -> Form<String> {
    Form::new(String::clone, |text| {
        let address = text.parse::<Invite>().map_err(|why| why.to_string())?.address();
        match address.parse::<SocketAddr>() {
            Ok(address) if address.ip().is_unspecified() => {
                Err("nobody can reach that; give the address that players use".into())
            }
            _ => Ok(text.to_owned()),
        }
    })
}

pub(crate) const VIA: &str = "The address of a relay, by which players get past home routers; or off. Any reachable machine can \
                              be one,\nwith `beltfire peer --offer-relay`. Its port is 23582 unless one is given.";
pub(crate) const PORT_MAPPING: &str =
    "Whether to ask the router to forward the UDP port, by UPnP, NAT-PMP or PCP.";

/// How a setting names a relay: by its address, by any invite that goes by it, or as `off`.
pub fn relay_form() -> Form<Option<Invite>> {
    let parse = |text: &str| {
        let bare = ["http://", "via:"].iter().find_map(|start| text.strip_prefix(start));
        Invite::parse(bare.filter(|rest| rest.parse::<u16>().is_err()).unwrap_or(text), DEFAULT_RELAY_PORT)
    };
    let read = move |text: &str| match parse(text).map_err(|why| why.to_string())? {
        invite if invite.host().parse().is_ok_and(|ip: IpAddr| ip.is_unspecified()) => {
            Err("nobody can reach that; give the address that the relay printed".to_owned())
        }
        invite if invite.key != invite.key_at_relay() => {
            Err("that is an invite to a match with no relay; give the address that the relay printed"
                .to_owned())
        }
        invite => Ok(invite.at_port(invite.port())),
    };
    Form::new(Invite::address, read).or("off")
}

pub(crate) fn resolve_via(via: Option<&Invite>) -> Result<Option<SocketAddr>, InputError> {
    via.map(Invite::resolve_relay).transpose().map_err(|cause| InputError::new("via", cause))
}

pub(crate) fn folder() -> Form<PathBuf> {
    let read = |text: &str| match text.strip_prefix("~/").zip(BaseDirs::new()) {
        _ if text.is_empty() => Err("name a folder".to_owned()),
        Some((rest, folders)) => Ok(folders.home_dir().join(rest)),
        None => Ok(text.into()),
    };
    Form::new(|path: &PathBuf| path.to_string_lossy().into_owned(), read)
}

pub(crate) fn log_level() -> Form<LevelFilter> {
    let levels =
        [LevelFilter::OFF, LevelFilter::ERROR, LevelFilter::WARN, LevelFilter::INFO, LevelFilter::DEBUG];
    Form::choice(levels.map(|level| (level.to_string(), level)))
}
