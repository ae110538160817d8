//! Trades the picture for frames, so that a slow machine keeps to 30 a second. First it smooths only the edges of the
//! nearest hull, and then it shrinks the scene.

use std::time::Duration;

/// The mean frame, in seconds, above which the scene shrinks, and below which it grows.
const SLOW: f32 = 0.0315;
const QUICK: f32 = 0.028;
/// Smoothing every edge is a larger step than the rest, and needs this much time in hand.
const AMPLE: f32 = 0.023;
/// Seconds of frames that are judged together.
const WINDOW: f32 = 0.5;
/// A longer frame counts as this long, so that one stall is not taken for a slow machine.
const LONGEST: f32 = 0.06;
/// Each step after the first takes this share from the scene's width and height.
const STEP: f32 = 0.05;
const MOST_STEPS: u8 = 9;

#[derive(Debug, Default)]
pub(crate) struct Pace {
    steps: u8,
    seconds: f32,
    frames: f32,
}

impl Pace {
    pub(crate) fn note(&mut self, frame: Duration) {
        (self.seconds, self.frames) = (self.seconds + frame.as_secs_f32().min(LONGEST), self.frames + 1.0);
        if self.seconds >= WINDOW {
            let mean = self.seconds / self.frames;
            // A step saves about a twentieth of a frame.
            let steps = match mean {
                SLOW.. => self.steps + (((mean / SLOW - 1.0) / STEP) as u8).min(3) + 1,
                ..AMPLE => self.steps.saturating_sub(1),
                ..QUICK if self.steps > 1 => self.steps - 1,
                _ => self.steps,
            };
            *self = Self { steps: steps.min(MOST_STEPS), ..Self::default() };
        }
    }

    pub(crate) fn smooths_all(&self) -> bool {
        self.steps == 0
    }

    /// The share of its width and height that the scene keeps.
    pub(crate) fn scale(&self) -> f32 {
        1.0 - f32::from(self.steps.saturating_sub(1)) * STEP
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scale over the last 100 of 400 frames, each of a fixed cost and one that goes with its pixels.
    fn settle(pace: &mut Pace, fixed_ms: f32, full_ms: f32) -> f32 {
        let mut frame = |_| {
            pace.note(Duration::from_secs_f32((fixed_ms + full_ms * pace.scale().powi(2)) / 1000.0));
            pace.scale()
        };
        let scales: Vec<_> = (0..400).map(&mut frame).collect();
        assert!(scales[300..].iter().all(|&scale| scale == scales[399]), "it hunts");
        scales[399]
    }

    #[test]
    fn it_gives_up_only_what_30_frames_a_second_need_and_takes_it_back() {
        let mut pace = Pace::default();
        let frame_ms = 15.0 + 30.0 * settle(&mut pace, 15.0, 30.0).powi(2);
        assert!((27.0..33.3).contains(&frame_ms), "{frame_ms}");
        assert_eq!(settle(&mut pace, 60.0, 60.0), 0.6);
        assert_eq!(settle(&mut pace, 5.0, 15.0), 1.0);
        assert!(pace.smooths_all());
    }

    #[test]
    fn a_pause_changes_nothing() {
        let mut pace = Pace::default();
        pace.note(Duration::from_secs(20));
        (0..30).for_each(|_| pace.note(Duration::from_millis(26)));
        assert!(pace.smooths_all());
    }
}
