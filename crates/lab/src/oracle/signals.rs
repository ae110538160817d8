//! Whether squad signals arrive.

use std::collections::BTreeMap;

use beltfire_game::{PlayerId, Signal};

use crate::spread::Ratio;

#[derive(Debug, Default)]
struct Mailbox {
    delivered: u64,
    /// Each with its sender, oldest first.
    awaited: Vec<(PlayerId, Signal)>,
}

/// By recipient.
#[derive(Debug, Default)]
pub(crate) struct Signals(BTreeMap<PlayerId, Mailbox>);

impl Signals {
    pub(super) fn sent(&mut self, from: PlayerId, signal: Signal, to: impl Iterator<Item = PlayerId>) {
        to.for_each(|mate| self.0.entry(mate).or_default().awaited.push((from, signal)));
    }

    pub(super) fn heard(&mut self, to: PlayerId, from: PlayerId, signal: Signal) {
        if let Some(mailbox) = self.0.get_mut(&to)
            && let Some(index) = mailbox.awaited.iter().rposition(|&awaited| awaited == (from, signal))
        {
            mailbox.awaited.remove(index);
            mailbox.delivered += 1;
        }
    }

    /// Over the recipients who are still online.
    pub(super) fn delivery(&self, is_online: impl Fn(PlayerId) -> bool) -> Ratio {
        let mut delivery = Ratio::default();
        for (_, mailbox) in self.0.iter().filter(|&(&player, _)| is_online(player)) {
            delivery +=
                Ratio { part: mailbox.delivered, whole: mailbox.delivered + mailbox.awaited.len() as u64 };
        }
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
        signals.sent(a, signal(SignalKind::Help), [b, c, gone].into_iter());
        signals.sent(a, signal(SignalKind::Capture), [b, c, gone].into_iter());
        for (to, kind) in [
            (b, SignalKind::Help),
            (b, SignalKind::Help),
            (b, SignalKind::Capture),
            (c, SignalKind::Capture),
            (c, SignalKind::Defend),
        ] {
            signals.heard(to, a, signal(kind));
        }
        assert_eq!(signals.delivery(|player| player != gone), Ratio { part: 3, whole: 4 });
    }
}
