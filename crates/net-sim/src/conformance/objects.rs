//! Active objects.

use beltfire_net::Traffic;
use beltfire_net::overlay::{MAX_OBJECT, ObjectId, OverlayError};

use super::Swarm;

const FLAG: ObjectId = ObjectId(42);

pub(super) fn a_watched_object_has_one_coordinator_which_alone_writes_it(mut swarm: Swarm) {
    let hosts = swarm.gather::<6>();
    assert_eq!(swarm.coordinators(FLAG), []);
    hosts.iter().for_each(|&host| swarm.watch(host, FLAG));
    swarm.run(2.0);
    let coordinator = swarm.coordinator(FLAG);
    assert_eq!(swarm.notes(coordinator).running[&FLAG], None);
    assert!(swarm.hub().is_none_or(|hub| hub == coordinator), "a hub coordinates everything");
    for host in swarm.members() {
        assert_eq!(swarm.sim.node(host).overlay.coordinator(FLAG), Some(swarm.key(coordinator)));
        let refusal = swarm.call(host, |overlay| overlay.write(FLAG, &[1; MAX_OBJECT])).err();
        assert_eq!(refusal, (host != coordinator).then_some(OverlayError::NotCoordinator));
    }
    let too_large = swarm.call(coordinator, |overlay| overlay.write(FLAG, &[2; MAX_OBJECT + 1]));
    assert!(matches!(too_large, Err(OverlayError::TooLarge { .. })));
    swarm.run(1.0);
    assert!(hosts.iter().all(|&host| swarm.watched(host, FLAG) == Some(&[1; MAX_OBJECT])));
    assert!(swarm.sim.counters(coordinator).up[Traffic::Object] > MAX_OBJECT as u64);
}

pub(super) fn a_request_made_right_after_watching_reaches_the_coordinator(mut swarm: Swarm) {
    swarm.gather::<3>();
    let (askers, objects) = (swarm.members(), || (0..12).map(ObjectId));
    for &asker in &askers {
        assert_eq!(swarm.call(asker, |overlay| overlay.request(FLAG, b"")), Err(OverlayError::NoRoute));
        for object in objects() {
            swarm.watch(asker, object);
            swarm.call(asker, |overlay| overlay.request(object, b"mine")).unwrap();
        }
    }
    swarm.run(2.0);
    for (object, &asker) in objects().flat_map(|object| askers.iter().map(move |asker| (object, asker))) {
        let requests = swarm.notes(swarm.coordinator(object)).requests.iter();
        let request = (object, swarm.key(asker), b"mine".into());
        assert_eq!(requests.filter(|&heard| *heard == request).count(), 1, "{request:?}");
    }
}

pub(super) fn hundreds_of_retrievals_at_once_are_each_answered(mut swarm: Swarm) {
    swarm.gather::<3>();
    let newcomer = swarm.add();
    (0..500).for_each(|id| swarm.call(newcomer, |overlay| overlay.retrieve(ObjectId(id))).unwrap());
    swarm.run(5.0);
    let mut answers = swarm.notes(newcomer).retrieved.clone();
    answers.sort();
    assert!(answers.into_iter().eq((0..500).map(|id| (ObjectId(id), None))));
}

pub(super) fn state_outlives_its_watchers_and_every_peer_that_saw_it_written(mut swarm: Swarm) {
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
    let mut answers = swarm.notes(newcomer).retrieved.clone();
    answers.sort();
    assert_eq!(answers, [(ObjectId(1), None), (FLAG, Some(b"red".into()))]);
    swarm.watch(newcomer, FLAG);
    swarm.run(2.0);
    assert_eq!(swarm.watched(newcomer, FLAG), Some(&b"red"[..]));
    assert_eq!(swarm.notes(swarm.coordinator(FLAG)).running[&FLAG], Some(b"red".into()));
}

pub(super) fn joining_and_leaving_hand_objects_over_without_losing_a_write(mut swarm: Swarm) {
    let watcher = swarm.add();
    let objects = || (0..16).map(ObjectId);
    objects().for_each(|object| swarm.watch(watcher, object));
    swarm.sim.node_mut(watcher).is_writing = true;
    let guests = [(); 4].map(|()| {
        let guest = swarm.add();
        swarm.sim.node_mut(guest).is_writing = true;
        swarm.run(3.0);
        guest
    });
    assert_eq!(guests.iter().any(|&guest| swarm.sim.node(guest).writes > 0), swarm.hub().is_none());
    for guest in guests {
        swarm.leave(guest);
        swarm.run(1.0);
    }
    swarm.sim.node_mut(watcher).is_writing = false;
    swarm.run(1.0);
    let writes: usize = swarm.sim.hosts().map(|host| swarm.sim.node(host).writes).sum();
    assert_eq!(objects().map(|object| swarm.watched(watcher, object).unwrap().len()).sum::<usize>(), writes);
}

pub(super) fn a_newcomer_gets_a_large_store_before_it_runs_any_of_it(mut swarm: Swarm) {
    let founder = swarm.add();
    (0..200).for_each(|number| swarm.watch(founder, ObjectId(number)));
    swarm.run(1.0);
    for number in 0..200 {
        swarm.write(founder, ObjectId(number), &[number as u8; MAX_OBJECT]);
    }
    let newcomer = swarm.add();
    swarm.run(30.0);
    let running = &swarm.notes(newcomer).running;
    assert_eq!(running.len() > 20, swarm.hub().is_none());
    assert!(swarm.notes(newcomer).watched.is_empty());
    assert!(running.iter().all(|(id, state)| *state == Some(vec![id.0 as u8; MAX_OBJECT])));
}
