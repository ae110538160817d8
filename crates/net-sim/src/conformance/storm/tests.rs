//! The checks notice what they are meant to.

use beltfire_net::overlay::Registry;

use super::traffic::Kind;
use super::*;
use crate::conformance::{MAIN, Notes};

/// Alters a peer's notes after a calm, and checks again. `alter` also gets an update that the peer has heard.
fn check_altered(alter: impl FnOnce(&mut Notes, beltfire_net::Key, Vec<u8>)) {
    let mut storm = Storm::new(Registry::default().design("mesh").unwrap(), 1, 1);
    storm.pass(SETTLING, |_| {});
    storm.settled = Some(storm.now());
    storm.check();
    let host = storm.living()[0];
    let is_update = |&&index: &&usize| storm.ledger[index].kind == Kind::Multicast { may_be_hint: true };
    let index = *storm.lives[&host].ears.heard.iter().find(is_update).unwrap();
    let sender = storm.swarm.key(storm.ledger[index].by);
    alter(&mut storm.swarm.sim.node_mut(host).notes, sender, (index as u32).to_le_bytes().into());
    storm.check();
}

#[test]
#[should_panic(expected = "twice")]
fn a_repeat() {
    check_altered(|notes, sender, update| notes.multicasts.push((MAIN, sender, update)));
}

#[test]
#[should_panic(expected = "misheard")]
fn a_message_of_the_wrong_kind() {
    check_altered(|notes, sender, update| notes.directs.push((sender, None, update)));
}

#[test]
#[should_panic(expected = "never sent")]
fn an_invention() {
    check_altered(|notes, sender, _| notes.multicasts.push((MAIN, sender, vec![255; 4])));
}

#[test]
#[should_panic(expected = "is run by")]
fn a_second_coordinator() {
    check_altered(|notes, _, _| notes.running.extend(OBJECTS.map(|object| (object, None))));
}
