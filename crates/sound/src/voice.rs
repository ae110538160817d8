//! One clip as it plays. It costs a few multiplications a sample: all else is worked out once a block.

use std::convert::Infallible;
use std::f32::consts::TAU;

use fundsp::shared::Shared;
use kira::Frame;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::clip::Clip;
use crate::space::Aim;

/// The time constant with which pitch and brightness follow, in seconds. It hides the steps between frames.
const GLIDE: f32 = 0.04;
/// A voice that has been let go ends at this gain.
const FAINT: f32 = 0.001;

/// The audio thread's half.
pub(crate) struct Voice {
    clip: &'static Clip,
    /// `None` means that the voice has been let go.
    orders: CommandReader<Option<Aim>>,
    progress: Shared,
    wanted: Aim,
    aim: Aim,
    ease: f32,
    is_let_go: bool,
    /// Seconds until it starts.
    wait: f32,
    /// In frames of the clip.
    place: f64,
    poles: [Frame; 2],
}

/// The game's half. Dropping it fades the voice out.
pub(crate) struct Rein {
    orders: CommandWriter<Option<Aim>>,
    progress: Shared,
}

impl Voice {
    /// A loop fades in, from a share `start` of the way through.
    pub(crate) fn new(clip: &'static Clip, wanted: Aim, ease: f32, wait: f32, start: f32) -> (Self, Rein) {
        let ((writer, orders), progress) = (command_writer_and_reader(), Shared::new(0.0));
        let aim = if clip.is_looped { Aim { gains: [0.0; 2], ..wanted } } else { wanted };
        let (place, poles) = (f64::from(start) * clip.length(), [Frame::ZERO; 2]);
        let rein = Rein { orders: writer, progress: progress.clone() };
        (Self { clip, orders, progress, wanted, aim, ease, is_let_go: false, wait, place, poles }, rein)
    }

    /// Moves the aim toward what is wanted.
    fn follow(&mut self, seconds: f32) {
        let step = |now: &mut f32, wanted: f32, ease: f32| {
            let gap = (*now - wanted) * (-seconds / ease).exp();
            *now = wanted + if gap.abs() > 1e-6 { gap } else { 0.0 };
        };
        for (now, wanted) in self.aim.gains.iter_mut().zip(self.wanted.gains) {
            step(now, wanted, self.ease);
        }
        step(&mut self.aim.cutoff_hz, self.wanted.cutoff_hz, GLIDE);
        step(&mut self.aim.pitch, self.wanted.pitch, GLIDE);
    }

    fn gains(&self) -> Frame {
        Frame::new(self.aim.gains[0], self.aim.gains[1]) * self.clip.gain
    }
}

impl Sound for Voice {
    fn on_start_processing(&mut self) {
        match self.orders.read() {
            Some(Some(aim)) => self.wanted = aim,
            Some(None) => (self.wanted.gains, self.is_let_go) = ([0.0; 2], true),
            None => {}
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let (seconds, mut gains) = (dt as f32 * out.len() as f32, self.gains());
        self.follow(seconds);
        out.fill(Frame::ZERO);
        if self.wait > 0.0 {
            self.wait -= seconds;
            return;
        }
        let ramp = (self.gains() - gains) / out.len() as f32;
        let (stride, length) = (f64::from(self.clip.rate * self.aim.pitch) * dt, self.clip.length());
        let openness = 1.0 - (-TAU * self.aim.cutoff_hz * dt as f32).exp();
        let (mut place, [mut first, mut second]) = (self.place, self.poles);
        for frame in out {
            if place >= length {
                if !self.clip.is_looped {
                    break;
                }
                place -= length;
            }
            // The offset keeps the filter clear of subnormal numbers, which are slow.
            first += (self.clip.at(place) + Frame::from_mono(1e-10) - first) * openness;
            second += (first - second) * openness;
            gains += ramp;
            *frame = Frame::new(second.left * gains.left, second.right * gains.right);
            place += stride;
        }
        (self.place, self.poles) = (place, [first, second]);
        self.progress.set((place / length) as f32);
    }

    fn finished(&self) -> bool {
        (self.is_let_go && self.aim.strength() < FAINT)
            || (!self.clip.is_looped && self.place >= self.clip.length())
    }
}

impl SoundData for Voice {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Rein {
    pub(crate) fn steer(&mut self, aim: Aim) {
        self.orders.write(Some(aim));
    }

    /// The share of the clip that has been played.
    pub(crate) fn progress(&self) -> f32 {
        self.progress.value()
    }
}

impl Drop for Rein {
    fn drop(&mut self) {
        self.orders.write(None);
    }
}
