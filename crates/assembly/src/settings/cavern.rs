//! The keys of the cavern mode.

use beltfire_game::cavern::DIALS;
use beltfire_world::cavern::Cavern;

use super::Settings;
use super::table::{dial_key, limit};
use crate::key;
use crate::keys::Key;
use crate::keys::units::whole;

pub(super) fn keys() -> Vec<Key<Settings>> {
    let own = [
        key!(
            Settings,
            "cavern.size",
            cavern_size,
            whole(Cavern::SIDES).or("auto"),
            "Tiles of 36 m along each side of a cavern's map, from 9 to 55.\nauto is 13 for a duel, and grows to 27 for sixteen pilots."
        ),
        key!(Settings, "cavern.kills", cavern.kills, whole(1..=u8::MAX), "The kills that win in a cavern."),
        key!(
            Settings,
            "cavern.time_limit",
            cavern.time_limit,
            limit(),
            "When whoever has the most kills wins, in whole seconds, or unlimited."
        ),
    ];
    let dials =
        DIALS.iter().map(dial_key).map(|key| key.inside(|it: &Settings| &it.cavern, |it| &mut it.cavern));
    own.into_iter().chain(dials).collect()
}
