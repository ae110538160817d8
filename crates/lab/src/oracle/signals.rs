//! Whether squad signals arrive.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::{PlayerId, Signal};
use beltfire_net::Time;

use crate::spread::Ratio;

/// A recipient has stayed online if it is still there this long after the signal, or at the end.
const STAY: Duration = Duration::from_secs(5);

/// One recipient's copy of a signal.
#[derive(Debug)]
struct Letter {
    sent: Time,
    /// The sender and the signal, until it arrives.
    awaited: Option<(PlayerId, Signal)>,
}

#[derive(Debug, Default)]
pub(crate) struct Signals {
    /// By recipient, oldest first.
    letters: BTreeMap<PlayerId, Vec<Letter>>,
    /// Of the recipients who have gone.
    settled: Ratio,
}

impl Signals {
    pub(super) fn sent(&mut self, now: Time, signal: (PlayerId, Signal), to: impl Iterator<Item = PlayerId>) {
        to.for_each(|mate| {
            self.letters.entry(mate).or_default().push(Letter { sent: now, awaited: Some(signal) })
        });
    }

    pub(super) fn heard(&mut self, to: PlayerId, from: PlayerId, signal: Signal) {
        let mut letters = self.letters.get_mut(&to).into_iter().flatten();
        if let Some(letter) = letters.rfind(|letter| letter.awaited == Some((from, signal))) {
            letter.awaited = None;
        }
    }

    /// What was sent to a player just before it went counts neither way.
    pub(super) fn part(&mut self, now: Time, player: PlayerId) {
        let letters = self.letters.remove(&player).into_iter().flatten();
        letters
            .filter(|letter| now - letter.sent >= STAY)
            .for_each(|letter| self.settled.count(letter.awaited.is_none()));
    }

    pub(super) fn delivery(&self) -> Ratio {
        let mut delivery = self.settled;
        self.letters.values().flatten().for_each(|letter| delivery.count(letter.awaited.is_none()));
        delivery
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::SignalKind;
    use beltfire_world::Position;

    use super::*;

    #[test]
    fn each_copy_counts_once_and_only_for_those_who_stayed() {
        let (mut signals, [a, b, c, gone]) = (Signals::default(), [0, 2, 4, 6].map(PlayerId));
        let signal = |kind| Signal { kind, at: Position::ORIGIN };
        signals.sent(Time::from_secs(1), (a, signal(SignalKind::Help)), [b, c, gone].into_iter());
        signals.sent(Time::from_secs(4), (a, signal(SignalKind::Capture)), [b, c, gone].into_iter());
        for (to, kind) in [
            (b, SignalKind::Help),
            (b, SignalKind::Help),
            (b, SignalKind::Capture),
            (c, SignalKind::Capture),
            (c, SignalKind::Defend),
        ] {
            signals.heard(to, a, signal(kind));
        }
        // It stayed long enough for the first signal, and not for the second.
        signals.part(Time::from_secs(7), gone);
        assert_eq!(signals.delivery(), Ratio { part: 3, whole: 5 });
    }
}
