//! Tells from a device's errors whether it is broken, short of time, or has only stumbled.

use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::ErrorKind;

/// Errors that are closer together than this are one stumble.
const RUN: Duration = Duration::from_millis(100);
/// After a mere underrun PulseAudio gives hundreds of I/O errors, and then plays on. So they must last this long.
const PATIENCE: Duration = Duration::from_millis(500);
/// So many stumbles, each within this time of the last, show that the buffer is too short.
const STARVED: (u32, Duration) = (5, Duration::from_secs(5));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Broken,
    Starved,
}

#[derive(Default)]
pub(super) struct Trouble {
    /// When the latest stumble began, and when its last error came.
    latest: Option<(Instant, Instant)>,
    stumbles: u32,
}

impl Trouble {
    pub(super) fn judge(&mut self, kind: ErrorKind, now: Instant) -> Option<Fault> {
        match kind {
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => return None,
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => return Some(Fault::Broken),
            _ => {}
        }
        if let Some((began, last)) = self.latest.as_mut().filter(|(_, last)| now - *last < RUN) {
            *last = now;
            return (now - *began > PATIENCE).then_some(Fault::Broken);
        }
        let is_soon = self.latest.replace((now, now)).is_some_and(|(_, last)| now - last < STARVED.1);
        self.stumbles = if is_soon { self.stumbles.saturating_add(1) } else { 1 };
        (self.stumbles == STARVED.0).then_some(Fault::Starved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first verdict on a device that gives such errors at these milliseconds.
    fn verdict(kind: ErrorKind, mut times_ms: impl Iterator<Item = u64>) -> Option<Fault> {
        let (start, mut trouble) = (Instant::now(), Trouble::default());
        times_ms.find_map(|ms| trouble.judge(kind, start + Duration::from_millis(ms)))
    }

    #[test]
    fn a_device_that_stumbles_now_and_then_is_kept() {
        assert_eq!(verdict(ErrorKind::BackendError, (0..100_000).filter(|ms| ms % 8000 < 100)), None);
        assert_eq!(verdict(ErrorKind::DeviceChanged, 0..1000), None);
    }

    #[test]
    fn one_that_stumbles_often_is_starved() {
        assert_eq!(verdict(ErrorKind::Xrun, (0..5000).step_by(1000)), Some(Fault::Starved));
    }

    #[test]
    fn one_that_is_gone_or_only_fails_is_broken() {
        assert_eq!(verdict(ErrorKind::BackendError, 0..600), Some(Fault::Broken));
        assert_eq!(verdict(ErrorKind::DeviceNotAvailable, 0..1), Some(Fault::Broken));
    }
}
