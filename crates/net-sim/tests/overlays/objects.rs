//! Active objects.

use beltfire_net::Traffic;
use beltfire_net::overlay::{MAX_OBJECT, ObjectId, OverlayError};

use crate::swarm::check;

const FLAG: ObjectId = ObjectId(42);

#[test]
fn a_watched_object_has_one_coordinator_which_alone_writes_it() {
    check(|mut swarm| {
        let hosts = swarm.gather::<6>();
        assert_eq!(swarm.coordinators(FLAG), []);
        hosts.iter().for_each(|&host| swarm.watch(host, FLAG));
        swarm.run(2.0);
        let coordinator = swarm.coordinator(FLAG);
        assert_eq!(swarm.notes(coordinator).running[&FLAG], None);
        for (host, key) in hosts.map(|host| (host, swarm.key(coordinator))) {
            assert_eq!(swarm.sim.node(host).overlay.coordinator(FLAG), Some(key));
            let refusal = swarm.call(host, |overlay| overlay.write(FLAG, &[1; MAX_OBJECT])).err();
            assert_eq!(refusal, (host != coordinator).then_some(OverlayError::NotCoordinator));
        }
        let too_large = swarm.call(coordinator, |overlay| overlay.write(FLAG, &[2; MAX_OBJECT + 1]));
        assert!(matches!(too_large, Err(OverlayError::TooLarge { .. })));
        swarm.run(1.0);
        assert!(hosts.iter().all(|&host| swarm.watched(host, FLAG) == Some(&[1; MAX_OBJECT])));
        assert!(swarm.sim.counters(coordinator).up[Traffic::Object] > MAX_OBJECT as u64);
    });
}

#[test]
fn a_request_made_right_after_watching_reaches_the_coordinator() {
    check(|mut swarm| {
        let [asker, ..] = swarm.gather::<3>();
        let objects = || (0..12).map(ObjectId);
        assert_eq!(swarm.call(asker, |overlay| overlay.request(FLAG, b"")), Err(OverlayError::NoRoute));
        for object in objects() {
            swarm.watch(asker, object);
            swarm.call(asker, |overlay| overlay.request(object, b"mine")).unwrap();
        }
        swarm.run(2.0);
        for object in objects() {
            let requests = &swarm.notes(swarm.coordinator(object)).requests;
            assert!(requests.contains(&(object, swarm.key(asker), b"mine".into())));
        }
        assert!((1..12).contains(&swarm.notes(asker).requests.len()), "some go to the asker itself");
    });
}

#[test]
fn hundreds_of_retrievals_at_once_are_each_answered() {
    check(|mut swarm| {
        swarm.gather::<3>();
        let newcomer = swarm.add();
        (0..500).for_each(|id| swarm.call(newcomer, |overlay| overlay.retrieve(ObjectId(id))).unwrap());
        swarm.run(5.0);
        let mut answers = swarm.notes(newcomer).retrieved.clone();
        answers.sort();
        assert!(answers.into_iter().eq((0..500).map(|id| (ObjectId(id), None))));
    });
}

#[test]
fn state_outlives_its_watchers_and_every_peer_that_saw_it_written() {
    check(|mut swarm| {
        let elders = swarm.gather::<3>();
        swarm.watch(elders[0], FLAG);
        swarm.run(2.0);
        swarm.write(swarm.coordinator(FLAG), FLAG, b"red");
        swarm.call(elders[0], |overlay| overlay.unwatch(FLAG));
        swarm.run(2.0);
        assert_eq!(swarm.coordinators(FLAG), []);
        for elder in elders {
            swarm.gather::<1>();
            swarm.leave(elder);
        }

        let newcomer = swarm.add();
        swarm.call(newcomer, |overlay| overlay.retrieve(FLAG).and(overlay.retrieve(ObjectId(1)))).unwrap();
        swarm.run(3.0);
        assert_eq!(swarm.notes(newcomer).retrieved, [(FLAG, Some(b"red".into())), (ObjectId(1), None)]);
        swarm.watch(newcomer, FLAG);
        swarm.run(2.0);
        assert_eq!(swarm.watched(newcomer, FLAG), Some(&b"red"[..]));
        assert_eq!(swarm.notes(swarm.coordinator(FLAG)).running[&FLAG], Some(b"red".into()));
    });
}

#[test]
fn joining_and_leaving_hand_objects_over_without_losing_a_write() {
    check(|mut swarm| {
        let [watcher] = swarm.gather();
        let objects = || (0..16).map(ObjectId);
        objects().for_each(|object| swarm.watch(watcher, object));
        swarm.sim.node_mut(watcher).is_writing = true;
        let guests = [(); 4].map(|()| {
            let guest = swarm.add();
            swarm.sim.node_mut(guest).is_writing = true;
            swarm.run(3.0);
            guest
        });
        for guest in guests {
            assert!(swarm.sim.node(guest).writes > 0);
            swarm.leave(guest);
            swarm.run(1.0);
        }
        let writes: usize = swarm.sim.hosts().map(|host| swarm.sim.node(host).writes).sum();
        assert_eq!(
            objects().map(|object| swarm.watched(watcher, object).unwrap().len()).sum::<usize>(),
            writes
        );
    });
}

#[test]
fn a_newcomer_gets_a_large_store_before_it_runs_any_of_it() {
    check(|mut swarm| {
        let [founder] = swarm.gather();
        for number in 0..200 {
            swarm.watch(founder, ObjectId(number));
            swarm.write(founder, ObjectId(number), &[number as u8; MAX_OBJECT]);
        }
        let newcomer = swarm.add();
        swarm.run(30.0);
        let running = &swarm.notes(newcomer).running;
        assert!(running.len() > 20 && swarm.notes(newcomer).watched.is_empty());
        assert!(running.iter().all(|(id, state)| *state == Some(vec![id.0 as u8; MAX_OBJECT])));
    });
}
