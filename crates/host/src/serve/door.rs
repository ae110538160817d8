//! Checks passwords, and makes guessing slow.
//!
//! After a few wrong guesses, everyone from that place waits in line for a verdict. Right and wrong ones wait alike,
//! so hanging up on a slow answer teaches nothing.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_game::Name;
use beltfire_net::{Contact, Key, Time};

use super::recent::Recent;
use crate::Password;
use crate::store::Place;

const FREE_GUESSES: u32 = 3;
const GUESS_GAP: Duration = Duration::from_secs(2);

pub(super) struct Knock {
    pub(super) contact: Contact,
    pub(super) name: Name,
    /// Whether it gave the right password; `None` if one is needed and it gave none.
    pub(super) is_right: Option<bool>,
}

pub(super) struct Door {
    password: Option<Password>,
    /// One for each connection at most.
    line: VecDeque<Knock>,
    /// When each place's wrong guesses are paid for.
    paid_until: Recent<Place, Time>,
}

impl Door {
    pub(super) fn new(password: Option<Password>) -> Self {
        Self { password, line: VecDeque::new(), paid_until: Recent::default() }
    }

    pub(super) fn knock(&mut self, contact: Contact, name: Name, guess: Option<&str>) {
        let is_right = self.password.as_ref().map_or(Some(true), |password| Some(password.is(guess?)));
        self.line.push_back(Knock { contact, name, is_right });
    }

    pub(super) fn forget(&mut self, key: Key) {
        self.line.retain(|knock| knock.contact.key != key);
    }

    /// The knocks whose turn has come.
    pub(super) fn answer(&mut self, now: Time) -> Vec<Knock> {
        let mut answered = Vec::new();
        for knock in std::mem::take(&mut self.line) {
            let paid_until = self.paid_until.touch(now, knock.contact.address.ip().into());
            if knock.is_right.is_some() && *paid_until - now > GUESS_GAP * (FREE_GUESSES - 1) {
                self.line.push_back(knock);
                continue;
            }
            if knock.is_right == Some(false) {
                *paid_until = now.max(*paid_until) + GUESS_GAP;
            }
            answered.push(knock);
        }
        answered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_from_one_place_wait_their_turn_and_hold_up_no_other() {
        let mut door = Door::new(Some(Password::new("sesame")));
        let guesses = ["a", "b", "c", "d", "e", "sesame"].map(|guess| ("192.0.2.1:1", guess));
        for (seed, (address, guess)) in (0..).zip(guesses.into_iter().chain([("192.0.2.2:1", " sesame")])) {
            let contact = Contact { key: Key::from_seed(seed), address: address.parse().unwrap() };
            door.knock(contact, Name::default(), Some(guess));
        }
        let verdicts =
            |second| door.answer(Time::from_secs(second)).iter().flat_map(|k| k.is_right).collect();
        let verdicts: Vec<Vec<_>> = (0..7).map(verdicts).collect();
        assert_eq!(verdicts, [&[false, false, false, true][..], &[], &[false], &[], &[false], &[], &[true]]);
    }
}
