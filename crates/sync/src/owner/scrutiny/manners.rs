//! How often a pilot may talk and ask. A peer holds itself to a server's limits, and each other peer to twice the burst.

use beltfire_net::Time;

use crate::server::Allowance;

#[derive(Clone, Copy, Debug)]
pub(in crate::owner) struct Manners {
    pub(in crate::owner) chat: Allowance,
    pub(in crate::owner) signals: Allowance,
    pub(in crate::owner) queries: Allowance,
}

impl Manners {
    pub(in crate::owner) fn own() -> Self {
        Self { chat: Allowance::chat(), signals: Allowance::signals(), queries: Allowance::queries() }
    }

    pub(super) fn of_another() -> Self {
        let Self { chat, signals, queries } = Self::own();
        Self { chat: chat.lenient(), signals: signals.lenient(), queries: queries.lenient() }
    }

    /// Whether it is as good as new.
    pub(super) fn is_rested(&self, now: Time) -> bool {
        [self.chat, self.signals, self.queries].iter().all(|allowance| allowance.is_whole(now))
    }
}
