//! Deciding whether the server that answered is the one that the pilot knows.

use std::io::{self, IsTerminal, Write};

use beltfire_host::{Found, Invite, PilotFolder, Recognition};
use beltfire_net::Key;

use super::bad_file;
use crate::failure::{Failure, remark};

pub(super) fn check(
    pilot: &PilotFolder,
    invite: &Invite,
    found: &Found,
    accepts_new: bool,
) -> Result<(), Failure> {
    let key = found.contact.key;
    match pilot.recognise_found(invite, found).map_err(bad_file)? {
        Recognition::New if invite.key.is_none() => {
            remark(&format!("First visit, so remembering this server's key: {key}"));
        }
        Recognition::New | Recognition::Known => {}
        Recognition::Changed(known) => {
            explain(invite, known, key);
            if !accepts_new && !agrees("Trust the new key, and join?") {
                return Err(Failure::other(
                    "the server's key has changed; to trust the new one, add --accept-new-key",
                ));
            }
            pilot.accept(invite, key).map_err(bad_file)?;
            remark(&format!("Remembering the new key in {}", pilot.servers_file().display()));
        }
    }
    Ok(())
}

fn explain(invite: &Invite, known: Key, key: Key) {
    remark(&format!("The server at {} has a different key than when you last joined it.", invite.address()));
    remark(&format!("  before: {known}"));
    remark(&format!("  now:    {key}"));
    remark("Its host may have set it up afresh, or the address may now be another server's.");
    remark("Or someone is posing as it, and would see the password and your chat. Neither has been sent.");
    remark(match invite.key {
        Some(_) => "The new key is the one in your invite, so it is safe if the invite came from the host.",
        None => "Ask the host which key is right: the server prints it in its invite, before the @.",
    });
}

pub(super) fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

fn agrees(question: &str) -> bool {
    let mut answer = String::new();
    has_terminal()
        && write!(io::stderr(), "{question} [y/N] ").and_then(|()| io::stdin().read_line(&mut answer)).is_ok()
        && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
