//! The planets mode: its keys, and the parts of its universe.

use beltfire_game::cavern::MAX_PILOTS;
use beltfire_game::planets::{DIALS, Knowledge, Realm};
use beltfire_sync::{Arena, Venues};
use beltfire_world::cavern::Cavern;

use super::table::dial_key;
use super::{Mode, SERVER, Settings};
use crate::keys::units::whole;
use crate::keys::{Form, Key, Quoted};
use crate::{InputError, key};

const MAX_PIECES: u32 = 200_000;

pub(super) fn keys() -> Vec<Key<Settings>> {
    let knowledge = [
        ("growth", Knowledge::Growth),
        ("names", Knowledge::Names),
        ("first-use", Knowledge::FirstUse),
        ("secrets", Knowledge::Secrets),
    ];
    let own = [
        key!(
            Settings,
            "planets.knowledge",
            planets.knowledge,
            Form::choice(knowledge),
            "What a player gets to know of an item.\n  growth: One stat after another as it is used, which also improves them.\n  names: Its name and category only.\n  first-use: All of it, once it has been used.\n  secrets: Some stats from the start, and the others never."
        ),
        key!(
            Settings,
            "planets.pieces",
            pieces,
            whole(0..=MAX_PIECES),
            "How many pieces of buildings the colonies of a new world start with, owned by citizens who never come."
        ),
    ];
    let dials =
        DIALS.iter().map(dial_key).map(|key| key.inside(|it: &Settings| &it.planets, |it| &mut it.planets));
    own.into_iter().chain(dials).collect()
}

impl Settings {
    /// Refuses a mode that the network cannot carry.
    pub fn check_network(&self) -> Result<(), InputError> {
        if self.mode != Mode::Planets || self.net == SERVER {
            return Ok(());
        }
        let cause = format!(
            "planets needs the {SERVER} network, since one machine must keep everyone's items and land; on {} play \
             belt or cavern",
            Quoted(&self.net)
        );
        Err(InputError::new("mode", cause).about("mode"))
    }

    /// A new world of planets. With the seed, the secret fixes its items.
    pub fn realm(&self, secret: u64) -> Realm {
        let mut realm = Realm::new(self.seed, secret, self.planets);
        if self.pieces > 0 {
            realm.settle(self.pieces as usize);
        }
        realm
    }

    /// The belt above the planets, which has stations and the mouths of caverns.
    pub fn belt_above(&self) -> Arena {
        self.gated(Arena::new(self.rules.clone(), self.belt()))
    }

    /// What a duel lobby plays in. A free-for-all's map suits the usual `crowd`, and its rules a full one; bots fill it up
    /// to `bots` ships.
    pub fn venues(&self, crowd: u32, bots: u32) -> Venues {
        let side = self.cavern_size.unwrap_or(Cavern::side_for(crowd.min(MAX_PILOTS as u32)));
        let free_for_all = Arena::new(self.cavern.rules(MAX_PILOTS as u32), Cavern::new(self.seed, side));
        Venues::new(self.gated(self.cavern_arena(2, self.seed)), self.gated(free_for_all), bots)
    }

    fn gated(&self, Arena { mut rules, world, .. }: Arena) -> Arena {
        rules.gates = self.mode == Mode::Planets;
        Arena::new(rules, world)
    }
}
