//! Who gets what a presence says that is not a paced state.

use super::hearer::Bond;
use super::note::Haste;
use super::pacing::{POSITION_GAP, SLIGHT};
use super::voice::Voice;
use crate::overlay::OverlayError;
use crate::overlay::stack::{Care, Core, Kind, Speech};

/// A hearer with this much concern gets details with all the care that the game asks for.
const KEEN: f32 = 2.0;

impl Voice {
    pub(super) fn speak(&mut self, core: &mut Core, mut speech: Speech<'_>) -> Result<(), OverlayError> {
        if speech.kind == Kind::Gone {
            self.share(core, speech, Haste::Now);
            return core.say_to_all(&core.aware_of(speech.speaker), &speech);
        }
        if speech.care == Care::SURELY {
            // What passes through a carrier could be lost with it, or overtaken.
            let peers = core.reach_all(self.members.iter().map(|member| member.id));
            return core.say_to_all(&peers, &speech.unsealed());
        }
        let is_event = speech.kind != Kind::Move && speech.care != Care::ONCE;
        let is_repeat =
            speech.kind == Kind::Move && self.rested_at.replace(speech.position) == Some(speech.position);
        if self.carriers.is_empty() {
            speech = speech.unsealed();
        }
        let now = core.now();
        for hearer in &mut self.hearers {
            let is_far = hearer.bond < Bond::Near;
            if is_far && (is_event || speech.care == Care::ONCE && hearer.told.age(now) < POSITION_GAP / 2) {
                continue;
            }
            // On a good link, if the last repeat arrived, this one may go missing.
            let Some(peer) = core.links.get(hearer.peer) else { continue };
            let mut speech = speech;
            if is_repeat
                && peer.has_arrived(std::mem::replace(&mut hearer.repeated_in, peer.next_datagram()))
                && !peer.is_lossy()
            {
                speech.care = Care::ONCE;
            }
            if hearer.tell(core, speech) && is_far {
                hearer.told.set(now, &[]);
            }
        }
        if is_repeat && self.is_in_crowd() {
            speech.care = Care::ONCE;
        }
        self.share(core, speech, if is_event || !self.is_in_crowd() { Haste::Now } else { Haste::Soon });
        Ok(())
    }

    /// Sends a detail to those who have enough concern.
    pub(super) fn detail(&mut self, core: &mut Core, speech: Speech<'_>) -> Result<(), OverlayError> {
        let is_in_crowd = self.is_in_crowd();
        if speech.care == Care::SURELY && !is_in_crowd {
            return self.speak(core, speech);
        }
        let hearers = self.hearers.iter().filter(|hearer| {
            hearer.bond == Bond::Attending || hearer.bond == Bond::Near && hearer.concern >= SLIGHT
        });
        core.links.check_room(hearers.clone().map(|hearer| hearer.peer), speech.care)?;
        let mut once = speech;
        once.care = Care::ONCE;
        // Without concern to go by, every hearer counts as keen.
        let is_paced = self.next_weighing > core.now();
        for hearer in hearers {
            let is_keen = speech.care == Care::SURELY || !is_paced || !is_in_crowd && hearer.concern >= KEEN;
            hearer.tell(core, if is_keen { speech } else { once });
        }
        if !is_in_crowd {
            self.share(core, once, Haste::Now);
        }
        Ok(())
    }
}
