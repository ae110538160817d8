//! Counts offences, across connections, toward a ban.

use beltfire_net::{Contact, Key, Time};

use super::recent::Recent;
use crate::store::{Place, Target};

/// A place may be a whole household or campus, so it is banned only once this many keys have offended from it, as
/// often in all as would ban each.
const KEYS_BEFORE_PLACE: usize = 3;

#[derive(Default)]
struct Record {
    count: u32,
    keys: Vec<Key>,
}

#[derive(Default)]
pub(super) struct Offenders(Recent<Target, Record>);

impl Offenders {
    /// Notes an offence. Gives whatever has now earned a ban, whose count starts again.
    pub(super) fn note(&mut self, now: Time, contact: Contact, limit: u32) -> Vec<Target> {
        let place = Some(Place::from(contact.address.ip())).filter(|place| !place.is_loopback());
        let place = place.map(|place| (Target::Place(place), KEYS_BEFORE_PLACE));
        let mut earned = Vec::new();
        for (target, keys) in [(Target::Key(contact.key), 1)].into_iter().chain(place) {
            let record = self.0.touch(now, target);
            record.count = record.count.saturating_add(1);
            if record.keys.len() < keys && !record.keys.contains(&contact.key) {
                record.keys.push(contact.key);
            }
            if record.keys.len() == keys && record.count >= limit * keys as u32 {
                self.0.forget(&target);
                earned.push(target);
            }
        }
        earned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn banned(address: &str, seeds: impl Iterator<Item = u64>) -> Vec<String> {
        let (mut offenders, address) = (Offenders::default(), address.parse().unwrap());
        let contacts = seeds.map(|seed| Contact { key: Key::from_seed(seed), address });
        let earned = contacts.flat_map(|contact| offenders.note(Time::ZERO, contact, 5));
        earned.map(|target| target.to_string()).collect()
    }

    #[test]
    fn one_key_never_gets_its_place_banned_and_fresh_keys_do() {
        assert_eq!(banned("192.0.2.1:1", [7; 4].into_iter()), [""; 0]);
        assert_eq!(banned("192.0.2.1:1", [7; 50].into_iter()), vec![Key::from_seed(7).to_string(); 10]);
        assert_eq!(banned("192.0.2.1:1", 0..14), [""; 0]);
        assert_eq!(banned("[::ffff:192.0.2.1]:1", 0..15), ["192.0.2.1"]);
        assert_eq!(banned("[2001:db8::5]:1", 0..15), ["2001:db8::/64"]);
        assert_eq!(banned("127.0.0.1:1", 0..100), [""; 0]);
    }
}
