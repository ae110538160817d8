//! What a client may do, and how often. Whatever goes beyond it has no effect; the worst is also an offence.

use std::collections::BTreeMap;
use std::fmt;
use std::net::IpAddr;
use std::time::Duration;

use beltfire_game::TICK_RATE;
use beltfire_net::{Contact, Time, household};

/// Commands that are stamped further ahead of the server than this are of no use to an honest client.
const FAR_AHEAD: i64 = 2 * TICK_RATE;
/// A lead that is that great, and grows by a tenth of the time that passes, at so many looks running, is a fast clock.
const LOOK: Duration = Duration::from_secs(2);
const GAIN: i64 = 2 * TICK_RATE / 10;
const LOOKS: u32 = 5;
/// After a break in the path, this many seconds of messages may arrive at once.
const BURST_S: u32 = 10;

/// Something that no honest client does, however bad its connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offence {
    /// It kept sending more messages than the limit.
    Flooding,
    /// It sent bytes that are no message.
    Garbage,
    /// Its commands ran ever further ahead of the server's clock.
    Speeding,
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flooding => "flooding the server with messages",
            Self::Garbage => "sending malformed messages",
            Self::Speeding => "running its clock too fast",
        })
    }
}

/// Allows a burst of something, and then one each `gap`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    gap: Duration,
    burst: u32,
    paid_until: Time,
}

impl Allowance {
    fn new(burst: u32, gap_ms: u64) -> Self {
        Self { gap: Duration::from_millis(gap_ms), burst, paid_until: Time::ZERO }
    }

    /// Five lines at once, and then one each two seconds.
    pub(crate) fn chat() -> Self {
        Self::new(5, 2_000)
    }

    pub(crate) fn signals() -> Self {
        Self::new(8, 500)
    }

    pub(crate) fn queries() -> Self {
        Self::new(12, 200)
    }

    /// With room for the bursts that a network makes of an honest sender's messages.
    pub(crate) fn lenient(self) -> Self {
        Self { burst: 2 * self.burst, ..self }
    }

    /// Whether none is used up.
    pub(crate) fn is_whole(&self, now: Time) -> bool {
        self.paid_until <= now
    }

    /// Uses one up, if one is left.
    pub(crate) fn take(&mut self, now: Time) -> bool {
        let is_left = self.paid_until - now <= self.gap * (self.burst - 1);
        self.charge(now, is_left.into());
        is_left
    }

    /// Uses some up, whether or not they are left.
    pub(super) fn charge(&mut self, now: Time, count: u32) {
        self.paid_until = self.paid_until.max(now) + self.gap * count;
    }
}

/// The chat of each address, since connecting again gives a client a new allowance of its own.
#[derive(Debug, Default)]
pub(super) struct Households(BTreeMap<IpAddr, Allowance>);

impl Households {
    /// Twenty lines at once, and then two a second. Only those who have chatted in the last 10 s are remembered.
    pub(super) fn may_chat(&mut self, now: Time, contact: Contact) -> bool {
        self.0.retain(|_, allowance| !allowance.is_whole(now));
        self.0.entry(household(contact.address.ip())).or_insert(Allowance::new(20, 500)).take(now)
    }
}

#[derive(Debug)]
pub(super) struct Conduct {
    pub(super) messages: Allowance,
    pub(super) signals: Allowance,
    /// Teleports, purchases and the like.
    pub(super) orders: Allowance,
    /// Charts and scoreboards.
    pub(super) queries: Allowance,
    pub(super) chat: Allowance,
    /// Each change of seat gives a new ship, so it must not be a way out of every fight.
    pub(super) moves: Allowance,
    pub(super) journeys: Allowance,
    /// What is asked of the realm.
    pub(super) actions: Allowance,
    pub(super) reports: Allowance,
    /// When its lead was last looked at, what it was, and for how many looks running it had grown.
    lead: (Time, i64, u32),
}

impl Conduct {
    pub(super) fn new(messages_per_s: u32) -> Self {
        let rate = messages_per_s.clamp(1, 100_000);
        Self {
            messages: Allowance { gap: Duration::from_secs(1) / rate, ..Allowance::new(BURST_S * rate, 0) },
            signals: Allowance::signals(),
            orders: Allowance::new(10, 250),
            queries: Allowance::queries(),
            chat: Allowance::chat(),
            moves: Allowance::new(3, 10_000),
            journeys: Allowance::new(4, 2_000),
            actions: Allowance::new(24, 100),
            reports: Allowance::new(1, 1_000),
            lead: (Time::ZERO, 0, 0),
        }
    }

    /// Notes by how many ticks its commands are ahead. An honest client that is far ahead, as when a long delay has
    /// ended, soon slows down.
    pub(super) fn is_speeding(&mut self, now: Time, lead: i64) -> bool {
        let (looked, was, looks) = self.lead;
        if now - looked < LOOK {
            return false;
        }
        let is_gaining = lead > FAR_AHEAD && lead.saturating_sub(was) >= GAIN;
        self.lead = (now, lead, if is_gaining { looks.saturating_add(1) } else { 0 });
        self.lead.2 >= LOOKS
    }

    /// The server's own clock has stood still, which puts every client ahead.
    pub(super) fn excuse(&mut self) {
        self.lead.2 = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_keys_and_addresses_of_one_home_share_their_chat() {
        let mut households = Households::default();
        let mut may_chat = |home: u16, host: u16| {
            let address = ([0x2001, 0xdb8, 0, home, 0, 0, 0, host], host).into();
            households
                .may_chat(Time::ZERO, Contact { key: beltfire_net::Key::from_seed(host.into()), address })
        };
        assert_eq!((0..100).filter(|&host| may_chat(1, host)).count(), 20);
        assert!(may_chat(2, 0));
    }

    #[test]
    fn an_allowance_gives_its_burst_and_then_its_rate() {
        let mut chat = Allowance::chat();
        let taken = (0..=1_000).filter(|&step| chat.take(Time::from_millis(10 * step))).count();
        assert_eq!(taken, 5 + 5);
    }
}
