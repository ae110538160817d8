//! A pilot's credits and timed wares, as a record that only its key can write.
//!
//! The record's state is a format number (1), the credits in 4 bytes, and the seconds left of the afterburner and of
//! the nanites in 2 each, all little-endian.

use std::time::Duration;

use beltfire_game::Purse;
use beltfire_net::overlay::{Overlay, Record};
use beltfire_net::{Signer, Time};

const FORMAT: u8 = 1;
/// A ware's running down is signed for this often, and a change in credits at the next step.
const TIMER_GAP: Duration = Duration::from_secs(10);
const DEPOSIT_GAP: Duration = Duration::from_secs(5);
/// The stored record is asked for twice, since the first answer may come from a peer that has just joined too.
const FETCHES: u8 = 2;
const FETCH_GAP: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub(super) struct Profile {
    signer: Signer,
    /// The latest that the pilot has signed or been given.
    pub(super) record: Option<Record>,
    /// The purse that play began from, and its sequence number. The pilot has earned and spent the rest since.
    opening: (Purse, Option<u64>),
    /// How often the overlay has been asked for the stored record, and has answered.
    fetches: u8,
    answers: u8,
    deposited: Option<u64>,
    signed_at: Time,
    deposit_at: Time,
    fetch_at: Time,
}

impl Profile {
    pub(super) fn new(signer: Signer) -> Self {
        let (record, opening, fetches, answers, deposited, signed_at, deposit_at, fetch_at) =
            Default::default();
        Self { signer, record, opening, fetches, answers, deposited, signed_at, deposit_at, fetch_at }
    }

    /// Takes a purse as the one that play begins from.
    pub(super) fn open(&mut self, purse: Purse) {
        self.opening.0 = purse;
    }

    /// Goes on from a record of the pilot's, if it is later than the one that play began from.
    pub(super) fn adopt(&mut self, record: Record, purse: &mut Purse) {
        let (opening, sequence) = self.opening;
        if record.owner() != self.signer.key() || Some(record.sequence()) <= sequence {
            return;
        }
        if let Some(stored) = decode(record.state()) {
            let timer = |of: fn(&Purse) -> u16| {
                if of(purse) > of(&opening) { of(purse).max(of(&stored)) } else { of(&stored) }
            };
            let timers = (timer(|purse| purse.afterburner_s), timer(|purse| purse.nanites_s));
            (purse.afterburner_s, purse.nanites_s) = timers;
            purse.credits = stored.credits.saturating_add(purse.credits).saturating_sub(opening.credits);
            self.opening.0 = stored;
        }
        self.opening.1 = Some(record.sequence());
        let held = self.sequence();
        self.record = Some(record);
        if held >= self.sequence() {
            self.sign(held, purse);
        }
    }

    /// Takes in the overlay's answer.
    pub(super) fn fetched(&mut self, bytes: Option<&[u8]>, purse: &mut Purse) {
        self.answers = self.answers.saturating_add(1);
        let stored = bytes.and_then(|bytes| Record::from_bytes(bytes, &self.signer).ok());
        // Once it has deposited, a record that is no later is its own.
        if let Some(stored) = stored.filter(|stored| Some(stored.sequence()) > self.deposited) {
            self.adopt(stored, purse);
        }
    }

    /// Fetches, signs and deposits, as each is due. A pilot who is leaving waits for nothing.
    pub(super) fn step(&mut self, now: Time, purse: &Purse, is_leaving: bool, overlay: &mut dyn Overlay) {
        let is_due = self.fetches < FETCHES && self.answers >= self.fetches && self.fetch_at <= now;
        if is_due && overlay.fetch(self.signer.key()).is_ok() {
            (self.fetches, self.fetch_at) = (self.fetches + 1, now + FETCH_GAP);
        }
        let signed = self.record.as_ref().map_or(Some(Purse::default()), |record| decode(record.state()));
        let is_due = |signed: Purse| {
            is_leaving || signed.credits != purse.credits || now - self.signed_at >= TIMER_GAP
        };
        if signed.is_some_and(|signed| signed != *purse && is_due(signed)) {
            self.signed_at = now;
            self.sign(self.sequence(), purse);
        }
        // A deposit before the first answer could bury a later record from another machine.
        let is_due = self.answers > 0 && (is_leaving || self.deposit_at <= now);
        let unsent = self.record.as_ref().filter(|record| is_due && Some(record.sequence()) > self.deposited);
        if unsent.is_some_and(|record| overlay.deposit(record).is_ok()) {
            (self.deposited, self.deposit_at) = (self.sequence(), now + DEPOSIT_GAP);
        }
    }

    fn sequence(&self) -> Option<u64> {
        self.record.as_ref().map(Record::sequence)
    }

    /// A record in a later version's format is never written over.
    fn sign(&mut self, after: Option<u64>, purse: &Purse) {
        if self.record.as_ref().is_none_or(|record| decode(record.state()).is_some()) {
            let [afterburner, nanites] = [purse.afterburner_s, purse.nanites_s].map(u16::to_le_bytes);
            let state = [&[FORMAT][..], &purse.credits.to_le_bytes(), &afterburner, &nanites].concat();
            self.record = Record::sign(&self.signer, after.unwrap_or(0).saturating_add(1), &state).ok();
        }
    }
}

fn decode(state: &[u8]) -> Option<Purse> {
    let &[FORMAT, a, b, c, d, e, f, g, h] = state else { return None };
    let mut purse = Purse::default();
    purse.credits = u32::from_le_bytes([a, b, c, d]);
    (purse.afterburner_s, purse.nanites_s) = (u16::from_le_bytes([e, f]), u16::from_le_bytes([g, h]));
    Some(purse)
}

#[cfg(test)]
mod tests {
    use beltfire_net::Key;

    use super::*;

    fn signer(seed: u64) -> Signer {
        Signer::simulated(Key::from_seed(seed))
    }

    fn record(seed: u64, sequence: u64, credits: u8) -> Record {
        Record::sign(&signer(seed), sequence, &[1, credits, 0, 0, 0, 44, 1, 0, 0]).unwrap()
    }

    /// Starts from a copy with 100 credits and number 5, earns 25 three times, and is then given this.
    fn after_fetching(stored: &Record) -> (Purse, Record) {
        let (mut profile, mut purse) = (Profile::new(signer(1)), Purse::default());
        profile.adopt(record(1, 5, 100), &mut purse);
        assert_eq!((purse.credits, purse.afterburner_s), (100, 300));
        for _ in 0..3 {
            purse.earn(25);
            profile.sign(profile.sequence(), &purse);
        }
        (0..2).for_each(|_| profile.fetched(Some(stored.as_bytes()), &mut purse));
        (purse, profile.record.unwrap())
    }

    #[test]
    fn the_later_copy_wins_and_what_was_earned_meanwhile_is_added() {
        for (stored, credits, sequence) in [
            (record(1, 4, 200), 175, 8),
            (record(1, 6, 200), 275, 9),
            (record(1, 20, 10), 85, 20),
            (record(2, 20, 200), 175, 8),
        ] {
            let (purse, latest) = after_fetching(&stored);
            assert_eq!((purse.credits, latest.sequence()), (credits, sequence));
        }
    }

    #[test]
    fn a_later_versions_record_is_left_as_it_is() {
        let future = Record::sign(&signer(1), 6, &[2, 9, 9]).unwrap();
        assert_eq!(after_fetching(&future).1, future);
    }
}
