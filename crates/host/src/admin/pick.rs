//! Finding the player that an admin means.
//!
//! A player may take any name, also another's seat number or key. So what fits two players is refused, and `#SEAT`
//! and a whole key are never read as names.

use std::net::IpAddr;

use beltfire_assembly::keys::Quoted;
use beltfire_game::Name;
use beltfire_net::Key;
use beltfire_sync::Guest;

use super::{Denial, SHORT_KEY};
use crate::parse_key;

/// Anything shorter is more likely a seat or a name than the start of a key.
const MIN_KEY_DIGITS: usize = 4;
const MAX_LISTED: usize = 8;

/// A pilot who is here, or has been.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub(crate) key: Key,
    pub(crate) name: Option<String>,
    /// Its seat and address, if it is here. On a duel server a seat names nobody, since each room numbers its own.
    pub(crate) here: Option<(Option<u32>, IpAddr)>,
}

impl From<Guest> for Candidate {
    fn from(Guest { contact, name, whereabouts, player, .. }: Guest) -> Self {
        let seat = whereabouts.is_none().then_some(player.0);
        Self { key: contact.key, name: Some(name.into()), here: Some((seat, contact.address.ip())) }
    }
}

impl Candidate {
    fn fits(&self, typed: &str) -> bool {
        let is_in = |seat: u32| self.here.is_some_and(|here| here.0 == Some(seat));
        if let Some(seat) = typed.strip_prefix('#').and_then(|seat| seat.parse().ok()) {
            return is_in(seat);
        }
        if let Ok(key) = parse_key(typed) {
            return key == self.key;
        }
        let names = self.name.as_deref().and_then(|name| Name::new(name).ok()).zip(Name::new(typed).ok());
        let is_key = typed.len() >= MIN_KEY_DIGITS && self.key.to_string().starts_with(&typed.to_lowercase());
        is_key || typed.parse().is_ok_and(is_in) || names.is_some_and(|(name, typed)| name.looks_like(&typed))
    }

    /// Its name, seat and key, for a message.
    pub(crate) fn describe(&self) -> String {
        let key = format!("key {:.SHORT_KEY$}", self.key.to_string());
        let seat = self.here.and_then(|(seat, _)| Some(format!("seat {}, ", seat?))).unwrap_or_default();
        self.name.as_ref().map(|name| format!("{} ({seat}{key})", Quoted(name))).unwrap_or(key)
    }
}

/// The one pilot that `typed` stands for, if there is any.
pub(crate) fn pick<'a>(typed: &str, among: &'a [Candidate]) -> Result<Option<&'a Candidate>, Denial> {
    let fitting: Vec<_> = among.iter().filter(|candidate| candidate.fits(typed.trim())).collect();
    if fitting.len() < 2 {
        return Ok(fitting.first().copied());
    }
    let listed: Vec<_> = fitting.iter().take(MAX_LISTED).map(|candidate| candidate.describe()).collect();
    let more = if fitting.len() > MAX_LISTED { " or others" } else { "" };
    let (typed, listed) = (Quoted(typed), listed.join(" or "));
    Err(Denial::Input(format!("{typed} could be {listed}{more}; give more of the key, or a seat as '#3'")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_turn_an_order_on_someone_else() {
        let player = |seat: u8, name: &str| Candidate {
            key: Key::from_bytes([0xa0 + seat; 32]),
            name: Some(name.to_owned()),
            here: Some((Some(seat.into()), [192, 0, 2, seat].into())),
        };
        let all =
            [player(0, "Åsa"), player(1, "0"), player(2, "#0"), player(3, "a0a0"), player(4, "Åsa (2)")];
        let seat =
            |typed: &str| pick(typed, &all).map(|found| found.and_then(|one| one.here.unwrap().0)).ok();
        for typed in ["åsa", "#0", "A0A0A", &all[0].key.to_string()] {
            assert_eq!(seat(typed), Some(Some(0)), "{typed}");
        }
        assert_eq!([seat("0"), seat("a0a0")], [None, None]);
        assert_eq!(
            [seat("4"), seat("a4"), seat("Ås"), seat("")],
            [Some(Some(4)), Some(None), Some(None), Some(None)]
        );
    }
}
