//! The dossier's notes, kept for as long as they show.

use std::collections::{BTreeMap, VecDeque};

use beltfire_game::planets::{Cue, Note};

/// The most small ones that show, and the most banners that wait.
const MOST: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Toast {
    pub(crate) note: Note,
    /// How often it came in a row.
    pub(crate) times: u32,
    /// In seconds.
    pub(crate) age: f32,
}

impl Toast {
    /// Seconds for which it shows: long enough to read.
    pub(crate) fn life(&self) -> f32 {
        (2.5 + 0.045 * self.note.text.len() as f32).min(9.0)
    }

    pub(crate) fn text(&self) -> String {
        match self.times {
            1 => self.note.text.clone(),
            _ if matches!(self.note.cue, Cue::Refused(_)) => self.note.text.clone(),
            times => format!("{}  ×{times}", self.note.text),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Toasts {
    /// The serial of the last note that was taken.
    seen: Option<u64>,
    /// Oldest first.
    pub(crate) small: VecDeque<Toast>,
    /// Great news shows one at a time, from the first.
    pub(crate) banners: VecDeque<Toast>,
    /// The answer to the last look-up, which the crafting page shows.
    pub(crate) answer: Option<String>,
}

impl Toasts {
    pub(super) fn step(&mut self, notes: &BTreeMap<u64, Note>, seconds: f32) {
        let hurry = if self.banners.len() > 1 { 1.6 } else { 1.0 };
        self.small.iter_mut().for_each(|toast| toast.age += seconds);
        self.banners.front_mut().into_iter().for_each(|toast| toast.age += seconds * hurry);
        for toasts in [&mut self.small, &mut self.banners] {
            toasts.retain(|toast| toast.age < toast.life());
        }
        let Some(&last) = notes.keys().next_back() else { return };
        // A new connection counts afresh.
        let seen = self.seen.replace(last).filter(|&seen| seen <= last);
        notes.iter().filter(|&(&serial, _)| Some(serial) > seen).for_each(|(_, note)| self.add(note));
    }

    fn add(&mut self, note: &Note) {
        let toasts = match note.cue {
            Cue::Answer => return self.answer = Some(note.text.clone()),
            Cue::QuestDone | Cue::Unlocked | Cue::Land => &mut self.banners,
            _ => &mut self.small,
        };
        let times =
            toasts.pop_back_if(|last| last.note == *note).map_or(1, |last| last.times.saturating_add(1));
        if toasts.len() == MOST {
            toasts.pop_front();
        }
        toasts.push_back(Toast { note: note.clone(), times, age: if times > 1 { 0.25 } else { 0.0 } });
    }
}
