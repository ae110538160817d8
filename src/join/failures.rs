//! Why a pilot could not join, with what to do about it.

use beltfire_host::{FindError, Found, OnlineError, PilotError};
use beltfire_sync::Refusal;

use super::PASSWORD_VARIABLE;
use crate::failure::{Failure, remark};

pub(super) fn bad_file(error: PilotError) -> Failure {
    if error.is_bad_input() { Failure::input(error) } else { Failure::other(error) }
}

pub(super) fn not_started(error: OnlineError) -> Failure {
    match error {
        OnlineError::Peer(error) => crate::peer::failure(error),
        error => Failure::other(error),
    }
}

pub(super) fn not_found(error: FindError) -> Failure {
    match error {
        FindError::Resolve(error) => Failure::input(error),
        FindError::WrongKey { invited, answered, .. } => {
            remark(&format!("The invite's key:      {invited}"));
            remark(&format!("The key that answered: {answered}"));
            Failure::other(format!(
                "{error}. The invite may be old, or someone may be posing as the server; ask its host for a new one"
            ))
        }
        _ => Failure::other(error),
    }
}

pub(super) fn refused(
    refusal: Option<Refusal>,
    reason: String,
    server: &Found,
    has_password: bool,
) -> Failure {
    let status = &server.status;
    match refusal {
        Some(Refusal::Password) if has_password => Failure::input("the password is wrong"),
        Some(Refusal::Password) => Failure::input(format!(
            "this server needs a password; give --password, or set {PASSWORD_VARIABLE}"
        )),
        Some(Refusal::Version(_)) => Failure::other(format!(
            "{reason} (it runs Beltfire {}, and this is {})",
            status.version,
            env!("CARGO_PKG_VERSION")
        )),
        Some(Refusal::Full(_)) => {
            Failure::other(format!("{reason}: it seats {}; try again later", status.max_players))
        }
        _ => Failure::other(reason),
    }
}
