//! What a player is told of its items, quests and land, anywhere in a universe.

use beltfire_game::planets::{self, Resource};
use beltfire_sound::{Cue, Delivery};

use super::score::Now;
use super::sheet::Sheet;

/// Notes that come together are heard so many seconds apart.
const APART: f32 = 0.18;

#[derive(Debug, Default)]
pub(super) struct Notes {
    /// The serial of the newest. Those in the first dossier are old.
    heard: Option<u64>,
}

impl Notes {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let Some(dossier) = now.view.dossier.as_ref().filter(|_| now.is_pilot) else { return };
        let newest = dossier.notes.keys().next_back().copied().unwrap_or(0);
        let (heard, mut played) = (self.heard.replace(newest).unwrap_or(newest), Vec::new());
        for (_, note) in dossier.notes.iter().filter(|&(&serial, _)| serial > heard) {
            let (cue, pitch) = sound(note.cue);
            if !played.contains(&cue) {
                sheet.play(cue, Delivery::HERE.pitch(pitch).after(APART * played.len() as f32));
                played.push(cue);
            }
        }
    }
}

/// With its pitch.
fn sound(cue: planets::Cue) -> (Cue, f32) {
    use planets::Cue as About;
    let cue = match cue {
        About::Gathered(Resource::Ore) => return (Cue::Chip, 1.2),
        About::Gathered(Resource::Crystal) => return (Cue::Chip, 1.7),
        About::Gathered(Resource::Stone) => Cue::Chip,
        About::Gathered(Resource::Timber) => Cue::Chop,
        About::Gathered(_) => Cue::Rustle,
        About::Refused(_) => Cue::Denied,
        About::Gained => Cue::Gain,
        About::Lost => Cue::Loss,
        About::Paid => Cue::Pay,
        About::Crafted => Cue::Purchase,
        About::Healed => Cue::Repaired,
        About::Built => Cue::Build,
        About::Demolished => Cue::Demolish,
        About::Revealed => Cue::Reveal,
        About::Unlocked => Cue::LevelUp,
        About::QuestStep => Cue::CaptureStep,
        About::QuestDone => Cue::PointGained,
        About::Land => Cue::SignalDefend,
        _ => Cue::Chat,
    };
    (cue, 1.0)
}
