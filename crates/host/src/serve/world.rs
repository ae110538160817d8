//! Finds the world that a store holds, or founds its first.

use beltfire_assembly::Mode;
use beltfire_game::planets::Realm;
use beltfire_world::planet::PlanetId;

use super::ServeError;
use crate::MatchConfig;
use crate::store::{Changes, Store};

/// The realm to serve, if the mode has one. A new one is on the disk before anyone sees it. `game` gets its seed.
pub(super) fn open(store: &mut Store, game: &mut MatchConfig) -> Result<Option<Realm>, ServeError> {
    if game.settings.mode != Mode::Planets {
        return Ok(None);
    }
    let realm = match store.realm(game.settings.planets)? {
        Some(realm) => realm,
        None => found(store, game)?,
    };
    let stored = realm.planet(PlanetId::CAPITAL).seed();
    match game.seed.replace(stored).filter(|&asked| asked != stored) {
        Some(asked) => Err(ServeError::Seed { folder: store.lock().folder().to_owned(), stored, asked }),
        None => Ok(Some(realm)),
    }
}

fn found(store: &mut Store, game: &MatchConfig) -> Result<Realm, ServeError> {
    let secret = getrandom::u64().map_err(|cause| ServeError::Secret(cause.to_string()))?;
    let (mut realm, mut changes) = (game.settled(0).realm(secret), Changes::default());
    realm.records().into_iter().for_each(|record| changes.keep(record));
    store.commit(&changes)?;
    Ok(realm)
}
