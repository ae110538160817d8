//! Chat: the line that is being written, and those that were heard.

mod draft;

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_game::view::Remark;
pub(crate) use draft::{Draft, Edit};

/// The most lines that are kept.
const KEPT: usize = 24;
/// Seconds for which a player's line and the server's are shown, and for how many of those they fade.
const SHOWN: [f32; 2] = [14.0, 24.0];
const FADE: f32 = 2.0;

/// The latest lines, oldest first. They age by the frames' clock, since the match's starts anew with each seat.
#[derive(Debug, Default)]
pub(crate) struct Log(VecDeque<(Duration, Remark)>);

impl Log {
    pub(crate) fn step(&mut self, time: Duration, heard: &[Remark]) {
        self.0.iter_mut().for_each(|(age, _)| *age += time);
        let newest = self.0.back().map_or(0, |(_, remark)| remark.serial);
        let fresh = heard.iter().filter(|remark| remark.serial > newest);
        self.0.extend(fresh.map(|remark| (Duration::ZERO, remark.clone())));
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    /// Each line, with what is left of it, from 1 down to 0.
    pub(crate) fn lines(&self) -> impl DoubleEndedIterator<Item = (&Remark, f32)> {
        self.0.iter().map(|(age, remark)| {
            let seconds_left = SHOWN[usize::from(remark.speaker.is_none())] - age.as_secs_f32();
            (remark, (seconds_left / FADE).clamp(0.0, 1.0))
        })
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::{Moment, Scope, Words};

    use super::*;

    #[test]
    fn each_line_is_kept_once_and_fades_by_its_own_age() {
        let words = Words::new("hello").unwrap();
        let line =
            |serial| Remark { serial, at: Moment(0), speaker: None, scope: Scope::All, words: words.clone() };
        let (mut log, heard) = (Log::default(), (1..=40).map(line).collect::<Vec<_>>());
        for (seconds, count) in [(0, 1), (10, 2), (13, 3), (10, 3)] {
            log.step(Duration::from_secs(seconds), &heard[..count]);
        }
        assert_eq!(log.lines().map(|(_, left)| left).collect::<Vec<_>>(), [0.0, 0.5, 1.0]);
        log.step(Duration::ZERO, &heard);
        assert!(log.lines().map(|(remark, _)| remark.serial).eq(17..=40));
    }
}
