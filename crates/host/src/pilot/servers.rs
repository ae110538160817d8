//! `servers.toml`: the key that each server had when it was first joined.

use std::collections::BTreeMap;
use std::path::Path;

use beltfire_assembly::keys::Quoted;
use beltfire_net::Key;

use super::PilotError;
use super::file::{self, Sheet};
use crate::{Invite, parse_key};

pub(super) const BLANK: &str = "\
# The key of each server that this pilot has joined. Delete a line to forget a server.
format = 1

[servers]
";

/// What a pilot makes of the key that answered at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recognition {
    /// It has not been there before, and has now kept the key.
    New,
    /// It is the same as before.
    Known,
    /// It was this other one before, which is still the one that is kept.
    Changed(Key),
}

/// Reads the bytes of a `servers.toml`, into keys by [`Invite::address`]. `path` is what messages call it.
pub fn read_known_servers(bytes: &[u8], path: &Path) -> Result<BTreeMap<String, Key>, PilotError> {
    get(&Sheet::parse(bytes, path)?)
}

pub(super) fn get(sheet: &Sheet<'_>) -> Result<BTreeMap<String, Key>, PilotError> {
    let mut known = BTreeMap::new();
    let Some(item) = sheet.only("servers")? else { return Ok(known) };
    let table = item.as_table_like();
    let table =
        table.ok_or_else(|| sheet.fault(item.span(), "servers go under a line `[servers]`".into()))?;
    for (address, value) in table.iter() {
        let place = table.key(address).and_then(|key| key.span());
        let fault = |cause: String| sheet.fault(place.clone(), format!("{}: {cause}", Quoted(address)));
        let text =
            value.as_str().ok_or_else(|| fault("a server's line is \"HOST:PORT\" = \"KEY\"".into()))?;
        let server = address.parse::<Invite>().map_err(|error| fault(error.to_string()))?;
        let key = parse_key(text).map_err(|error| fault(error.to_string()))?;
        if known.insert(server.address(), key).is_some_and(|other| other != key) {
            return Err(fault("the same server has another key above".into()));
        }
    }
    Ok(known)
}

/// The address may already be there in other spellings.
pub(super) fn set(sheet: &mut Sheet<'_>, server: &Invite, key: Key) {
    let servers = sheet.edit().entry("servers").or_insert_with(toml_edit::table);
    let Some(table) = servers.as_table_like_mut() else { return };
    let (address, key, mut is_there) = (server.address(), key.to_string(), false);
    for (spelling, value) in table.iter_mut() {
        if spelling.get().parse::<Invite>().is_ok_and(|other| other.address() == address) {
            file::replace(value, &key);
            is_there = true;
        }
    }
    if !is_there {
        table.insert(&address, toml_edit::value(key));
    }
}
