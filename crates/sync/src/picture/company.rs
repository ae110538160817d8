//! The names and looks that a pilot knows, and the chat that it has heard. Views share them, so a look copies nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_game::planets::Look;
use beltfire_game::view::{Remark, Speaker};
use beltfire_game::{Moment, Name, PlayerId, Scope, View, Words};

const MAX_REMARKS: usize = 64;
const MAX_NAMES: usize = 1 << 16;

#[derive(Debug, Default)]
pub(crate) struct Company {
    chat: Arc<Vec<Remark>>,
    names: Arc<BTreeMap<PlayerId, Name>>,
    looks: Arc<BTreeMap<PlayerId, Look>>,
}

impl Company {
    pub(crate) fn hear(&mut self, at: Moment, speaker: Option<Speaker>, scope: Scope, words: Words) {
        let chat = Arc::make_mut(&mut self.chat);
        let serial = chat.last().map_or(1, |last| last.serial + 1);
        if chat.len() == MAX_REMARKS {
            chat.remove(0);
        }
        chat.push(Remark { serial, at, speaker, scope, words });
    }

    pub(crate) fn name(&mut self, player: PlayerId, name: Option<Name>) {
        if self.names.get(&player) != name.as_ref() {
            let names = Arc::make_mut(&mut self.names);
            names.remove(&player);
            names.extend(name.filter(|_| names.len() < MAX_NAMES).map(|name| (player, name)));
        }
    }

    pub(crate) fn dress(&mut self, player: PlayerId, look: Look) {
        if self.looks.get(&player).map_or(self.looks.len() < MAX_NAMES, |&known| known != look) {
            Arc::make_mut(&mut self.looks).insert(player, look);
        }
    }

    pub(crate) fn name_of(&self, player: PlayerId) -> Option<&Name> {
        self.names.get(&player)
    }

    /// The same chat, for a seat whose clock is `shift` ahead of this one's.
    pub(super) fn carried_over(&self, shift: i64) -> Self {
        let chat = self.chat.iter().map(|remark| Remark { at: remark.at + shift, ..remark.clone() });
        Self { chat: Arc::new(chat.collect()), ..Self::default() }
    }

    pub(super) fn fill(&self, view: &mut View) {
        (view.chat, view.names) = (self.chat.clone(), self.names.clone());
        view.scenery.looks.clone_from(&self.looks);
    }
}
