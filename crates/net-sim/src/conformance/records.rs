//! Records, which only their owners write.

use beltfire_net::overlay::{MAX_OBJECT, Record};
use beltfire_net::{Key, Scheme, Signature, Signer};

use super::Swarm;
use crate::HostId;

impl Swarm {
    /// Has a peer sign a record of its own and deposit it.
    pub(super) fn deposit(&mut self, owner: HostId, sequence: u64, state: &[u8]) -> Record {
        let record = Record::sign(&Signer::simulated(self.key(owner)), sequence, state).unwrap();
        self.call(owner, |overlay| overlay.deposit(&record)).unwrap();
        record
    }

    /// Checks that each of these peers, fetching a key's record, gets this one answer within 3 s.
    #[track_caller]
    pub(super) fn assert_fetch(&mut self, readers: &[HostId], owner: Key, expected: Option<&Record>) {
        for &reader in readers {
            self.sim.node_mut(reader).notes.fetched.clear();
            self.call(reader, |overlay| overlay.fetch(owner)).unwrap();
        }
        self.run(3.0);
        let expected = [(owner, expected.map(|record| record.as_bytes().to_vec()))];
        for &reader in readers {
            assert_eq!(self.notes(reader).fetched, expected, "fetched by {reader:?}");
        }
    }
}

pub(super) fn a_deposited_record_is_fetched_by_anyone_and_the_later_wins(mut swarm: Swarm) {
    let [owner, other, ..] = swarm.gather::<5>();
    let (key, readers) = (swarm.key(owner), swarm.members());
    swarm.assert_fetch(&readers, key, None);
    for (sequence, size) in [(1, 0), (2, MAX_OBJECT), (u64::MAX, 10)] {
        let record = swarm.deposit(owner, sequence, &vec![7; size]);
        swarm.run(2.0);
        swarm.assert_fetch(&readers, key, Some(&record));
    }
    swarm.assert_fetch(&readers, swarm.key(other), None);
}

pub(super) fn a_deposit_and_a_fetch_may_precede_joining_and_survive_loss(mut swarm: Swarm) {
    swarm.gather::<4>();
    swarm.spoil(0.2);
    let owner = swarm.add();
    let record = swarm.deposit(owner, 1, b"300 credits");
    swarm.run(20.0);
    swarm.spoil(0.0);
    let newcomer = swarm.add();
    swarm.assert_fetch(&[newcomer], record.owner(), Some(&record));
}

pub(super) fn a_record_is_there_after_its_owner_and_its_first_holders_have_gone(mut swarm: Swarm) {
    let elders = swarm.gather::<4>();
    let record = swarm.deposit(elders[0], 1, b"300 credits");
    for elder in elders {
        swarm.gather::<1>();
        if elder.index() % 2 == 0 {
            swarm.sim.crash(elder)
        } else {
            swarm.leave(elder)
        }
        swarm.run(6.0);
    }
    let returned = swarm.add_with(Some(swarm.sim.contact(swarm.members()[0])), Some(record.owner()));
    swarm.assert_fetch(&[returned], record.owner(), Some(&record));
}

/// Signs for a key whose secret it lacks.
struct Forger;

impl Scheme for Forger {
    fn sign(&self, _: &[u8]) -> Signature {
        [1; 64]
    }

    fn verify(&self, _: &Key, _: &[u8], _: &Signature) -> bool {
        true
    }
}

pub(super) fn a_forged_or_older_record_never_replaces_the_latest(mut swarm: Swarm) {
    let [owner, meddler, readers @ ..] = swarm.gather::<6>();
    let older = swarm.deposit(owner, 4, b"rich");
    let latest = swarm.deposit(owner, 5, b"poor");
    let forged = Record::sign(&Signer::new(latest.owner(), Forger), 6, b"richer").unwrap();
    swarm.run(2.0);
    for (host, record) in [(owner, &older), (meddler, &older), (meddler, &forged)] {
        // It may be refused here, or by those that it reaches.
        let _ = swarm.call(host, |overlay| overlay.deposit(record));
        swarm.run(2.0);
        swarm.assert_fetch(&readers, latest.owner(), Some(&latest));
    }
}
