//! Two channels of sound.

use super::Signal;

/// Left and right.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stereo(pub(crate) [Signal; 2]);

impl From<Signal> for Stereo {
    fn from(signal: Signal) -> Self {
        Self([signal.clone(), signal])
    }
}

impl Stereo {
    /// Adds a sound in the middle of both.
    pub(crate) fn with(self, gain: f32, signal: &Signal) -> Self {
        self.each(|mut side| {
            side.add(0.0, gain, signal);
            side
        })
    }

    pub(crate) fn each(self, change: impl Fn(Signal) -> Signal) -> Self {
        Self(self.0.map(change))
    }
}

impl Signal {
    /// Echoes pass from side to side, each duller than the last and `kept` times as strong.
    pub(crate) fn echo(self, seconds: f32, kept: f32) -> Stereo {
        let (mut stereo, mut echo) = (Stereo::from(self.clone()), self);
        for bounce in (1..).take_while(|&bounce| kept.powi(bounce) > 0.015) {
            echo = echo.lowpass(0.6, |_| 4500.0);
            stereo.0[bounce as usize % 2].add(bounce as f32 * seconds, kept.powi(bounce), &echo);
        }
        stereo
    }

    /// Spreads a loop, by giving each ear some of what the other will hear later.
    pub(crate) fn widen(self, width: f32) -> Stereo {
        let mut later = self.clone();
        later.0.rotate_left(self.0.len() * 3 / 7);
        let mut stereo = Stereo::from(self);
        stereo.0[0].add(0.0, width, &later);
        stereo.0[1].add(0.0, -width, &later);
        stereo
    }
}
