//! A cavern's bout: that it has been found, its start and its verdict.

use beltfire_sound::{Cue, Delivery};

use super::score::Now;
use super::sheet::Sheet;

#[derive(Debug, Default)]
pub(super) struct Umpire {
    /// Whether a frame has been heard. The cues of a seat's first are dropped, so the bout waits for the second.
    is_seated: bool,
    /// Whether the bout had its verdict in the last frame, if there was a bout.
    was_over: Option<bool>,
}

impl Umpire {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let is_seated = std::mem::replace(&mut self.is_seated, true);
        let Some(bout) = now.view.bout.as_deref().filter(|_| is_seated && now.is_pilot) else { return };
        let left = -now.view.now.seconds_since(bout.starts);
        let cue = match (self.was_over.replace(bout.verdict.is_some()), bout.verdict) {
            (None, None) if now.view.hall.is_some() && bout.number == 0 => Cue::MatchFound,
            (Some(false), Some(verdict)) => match verdict.winner {
                Some(winner) if winner == now.view.own.player => Cue::Victory,
                Some(_) => Cue::Defeat,
                None => Cue::Draw,
            },
            _ if left <= -1.0 || (left + now.seconds).ceil() == left.ceil() => return,
            _ if left > 0.0 => Cue::Countdown,
            _ => Cue::Fight,
        };
        sheet.play(cue, Delivery::HERE);
    }
}
