//! Finished sounds, each made once for the whole process.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fundsp::math::db_amp;
use kira::{Frame, interpolate_frame};

use crate::catalogue::Profile;
use crate::synth::{Dice, RATE, Signal, Stereo};
use crate::{Cue, Loop, Recording};

/// How far each variant is from the written pitch, in cents.
const DETUNE: [f32; 4] = [0.0, 35.0, -30.0, -65.0];

static SHELVES: [Shelf; Cue::ALL.len() + Loop::ALL.len()] =
    [const { Shelf { clips: OnceLock::new(), is_awaited: AtomicBool::new(false) } }; _];

struct Shelf {
    clips: OnceLock<Vec<Clip>>,
    is_awaited: AtomicBool,
}

/// Makes every sound, and first whichever is being waited for.
pub(crate) fn make_all() {
    let missing = || Name::all().filter(|name| name.shelf().clips.get().is_none());
    while let Some(name) = missing().min_by_key(|name| !name.shelf().is_awaited.load(Ordering::Relaxed)) {
        name.make();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Once(Cue),
    Looped(Loop),
}

impl Name {
    /// The quickest to make come first.
    fn all() -> impl Iterator<Item = Self> {
        Cue::ALL.iter().copied().map(Self::Once).chain(Loop::ALL.iter().copied().map(Self::Looped))
    }

    pub(crate) fn profile(self) -> Profile {
        match self {
            Self::Once(cue) => cue.profile(),
            Self::Looped(sound) => sound.profile(),
        }
    }

    /// Its variants, if they have been made. If not, they are made soon.
    pub(crate) fn ready(self) -> Option<&'static [Clip]> {
        self.shelf().is_awaited.store(true, Ordering::Relaxed);
        self.shelf().clips.get().map(Vec::as_slice)
    }

    /// Its variants, made now if need be.
    pub(crate) fn make(self) -> &'static [Clip] {
        self.shelf().clips.get_or_init(|| {
            let (profile, mut dice) = (self.profile(), Dice::default());
            let clip = |&cents| Clip::new((profile.recipe)(&mut dice), self, cents);
            DETUNE.iter().take(profile.variants).map(clip).collect()
        })
    }

    fn shelf(self) -> &'static Shelf {
        match self {
            Self::Once(cue) => &SHELVES[cue as usize],
            Self::Looped(sound) => &SHELVES[Cue::ALL.len() + sound as usize],
        }
    }
}

#[derive(Debug)]
pub(crate) struct Clip {
    /// With one frame from before the start and two from after the end, for interpolation.
    frames: Vec<[i16; 2]>,
    /// What brings them to the profile's loudness.
    pub(crate) gain: f32,
    /// Frames a second.
    pub(crate) rate: f32,
    pub(crate) is_looped: bool,
}

impl Clip {
    fn new(sound: Stereo, name: Name, cents: f32) -> Self {
        let is_looped = matches!(name, Name::Looped(_));
        let length = sound.0[0].0.len().max(sound.0[1].0.len());
        let Stereo([left, right]) = if is_looped { sound } else { sound.each(|side| finish(side, length)) };
        let sound = Recording::new(RATE, left.0.into_iter().zip(right.0).map(Into::into).collect());
        let (frames, scale) = (sound.frames(), f32::from(i16::MAX) / db_amp(sound.peak()));
        let (before, after) = if is_looped {
            (&frames[length - 1..], &frames[..2])
        } else {
            (&[[0.0; 2]][..], &[[0.0; 2]; 2][..])
        };
        let padded = before.iter().chain(frames).chain(after);
        Self {
            frames: padded.map(|frame| frame.map(|sample| (sample * scale) as i16)).collect(),
            gain: db_amp(name.profile().loudness - sound.loudest()) / scale,
            rate: RATE * (cents / 1200.0).exp2(),
            is_looped,
        }
    }

    /// In frames.
    pub(crate) fn length(&self) -> f64 {
        (self.frames.len() - 3) as f64
    }

    /// The sound at a place before its length, without its gain.
    #[inline]
    pub(crate) fn at(&self, place: f64) -> Frame {
        let whole = place as u32;
        let near = &self.frames[whole as usize..][..4];
        let frame = |index: usize| Frame::new(near[index][0].into(), near[index][1].into());
        interpolate_frame(frame(0), frame(1), frame(2), frame(3), (place - f64::from(whole)) as f32)
    }
}

/// Takes out what is too low to hear, and makes sure of silence at both ends.
fn finish(mut side: Signal, length: usize) -> Signal {
    side.0.resize(length, 0.0);
    side.highpass(28.0).swell(0.0005, 0.01)
}

#[cfg(test)]
mod tests;
