//! What a peer makes of speech: who is new, who is tied to it, who is weak, and what it is to carry.

use std::time::Duration;

use super::Flock;
use super::note::{Haste, Note};
use crate::Time;
use crate::overlay::stack::{Care, Core, Heard, Kind, Speech};

/// How long a tie, or speech through a carrier, is remembered.
const MEMORY: Duration = Duration::from_secs(2);

/// What this peer has gathered of another's presence.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Acquaintance {
    /// When it was first heard where it now is, and when last.
    pub came: Time,
    pub heard: Time,
    /// Until when it counts as speaking through carriers, and as wanting a tie.
    pub carried_until: Time,
    pub tied_until: Time,
    pub is_weak: bool,
}

impl Flock {
    pub(super) fn hear(&mut self, core: &mut Core, heard: Heard, speech: Speech<'_>) {
        let (known, now) = (self.known.at(speech.speaker), core.now());
        let note = if heard.is_direct { Note::read(speech.note) } else { Note::None };
        // A greeting has no flag, and says nothing of its sender's uplink.
        if heard.is_newest && speech.kind == Kind::Words {
            known.is_weak = !speech.flag;
        }
        let has_jumped = heard.has_jumped || speech.kind == Kind::Gone;
        if heard.has_jumped || heard.is_newest && now - known.heard > MEMORY {
            known.came = now;
        }
        known.heard = if heard.is_newest { now } else { known.heard };
        let is_new = known.came == now || note == Note::Tie && known.tied_until <= now;
        match note {
            Note::None if heard.is_direct => {}
            Note::Tie => known.tied_until = now + MEMORY,
            Note::None => known.carried_until = now + MEMORY,
            Note::Carry(column, haste) => {
                if haste == Haste::Timed {
                    self.bundles.correct(core, heard.from);
                }
                known.carried_until = now + MEMORY;
                // Anything else could not be proved, or would be out of order.
                let is_fit = match speech.kind {
                    Kind::Words => speech.care == Care::ONCE,
                    _ => speech.care != Care::SURELY,
                };
                if is_fit
                    && self.bundles.admits(heard.from, &speech)
                    && (!self.bundles.hold(speech, column, has_jumped) || haste == Haste::Now)
                {
                    self.bundles.send(core, self.settings.reach);
                }
            }
        }
        if has_jumped
            && let Some(peer) = core.space.get(speech.speaker).and_then(|it| core.links.find(&it.contact.key))
        {
            self.voices.values_mut().for_each(|voice| voice.distrust(peer));
        }
        if is_new || has_jumped {
            self.review_all(core);
        }
    }
}
