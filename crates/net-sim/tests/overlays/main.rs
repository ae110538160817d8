//! The conformance suite on every overlay of the default registry, and then what is particular to each.

#[path = "donnybrook.rs"]
mod only_donnybrook;
#[path = "flock.rs"]
mod only_flock;
#[path = "mesh.rs"]
mod only_mesh;
#[path = "psense.rs"]
mod only_psense;
#[path = "relay.rs"]
mod only_relay;
#[path = "simmud.rs"]
mod only_simmud;
#[path = "von.rs"]
mod only_von;

use beltfire_net::overlay::{Design, Presence, Registry};
use beltfire_net_sim::conformance::{RANGE, Swarm, at};
use beltfire_net_sim::{Config, HostId};

fn design(name: &str) -> Design {
    Registry::default().design(name).unwrap().clone()
}

fn swarm(name: &str, parameters: &[(&str, f64)]) -> Swarm {
    let mut swarm = Swarm::new(&design(name), Config::new(1));
    for &(name, value) in parameters {
        assert!(swarm.design.parameters.iter().any(|parameter| parameter.name == name), "{name}");
        swarm.parameters.insert(name.to_owned(), value);
    }
    swarm
}

/// A main presence in the plane, by hundredths of the range.
fn spot(x: i64, z: i64) -> Presence {
    Presence { position: [x, 0, z].map(|axis| axis * RANGE as i64 / 100), ..at(0) }
}

/// Adds a player that multicasts in every round.
fn add_talker(swarm: &mut Swarm, presence: Presence) -> HostId {
    let host = swarm.add();
    swarm.place(host, presence);
    swarm.sim.node_mut(host).chatter = Some(vec![0; 30]);
    host
}

fn counter(swarm: &Swarm, host: HostId, name: &str) -> u64 {
    swarm.sim.node(host).overlay.counters().into_iter().find(|counter| counter.0 == name).expect(name).1
}

/// Forgets what has been heard, runs, and gives the bytes a second that each host sent meanwhile.
fn uploads(swarm: &mut Swarm, hosts: &[HostId], seconds: u64) -> Vec<u64> {
    for &host in hosts {
        let notes = &mut swarm.sim.node_mut(host).notes;
        notes.multicasts.clear();
        notes.hints.clear();
    }
    let before = Vec::from_iter(hosts.iter().map(|&host| swarm.sim.counters(host).up.total()));
    swarm.run(seconds as f64);
    hosts
        .iter()
        .zip(before)
        .map(|(&host, before)| (swarm.sim.counters(host).up.total() - before) / seconds.max(1))
        .collect()
}

/// How many of one player's multicasts another has heard.
fn heard(swarm: &Swarm, host: HostId, from: HostId) -> usize {
    swarm.notes(host).multicasts.iter().filter(|(_, peer, _)| *peer == swarm.key(from)).count()
}

/// Flies a player through a field of 48 at half its range a second, and checks that it sees all that are well within
/// range, and they it.
fn assert_traveller_meets_all(mut swarm: Swarm) {
    let places = Vec::from_iter((0..48).map(|n| (n / 4 * 90 + n * 37 % 40, n % 4 * 90 - 135 + n * 53 % 30)));
    let field = Vec::from_iter(places.iter().map(|&(x, z)| add_talker(&mut swarm, spot(x, z))));
    let traveller = add_talker(&mut swarm, spot(0, 0));
    swarm.run(10.0);
    for x in (0..1_000).step_by(5) {
        swarm.place(traveller, spot(x, 0));
        swarm.run(0.1);
        for (&host, _) in
            field.iter().zip(&places).filter(|(_, at)| (at.0 - x).pow(2) + at.1.pow(2) < 60 * 60)
        {
            assert!(swarm.seen_by(traveller).contains(&host), "at {x}, it has not found {host:?}");
            assert!(swarm.seen_by(host).contains(&traveller), "at {x}, {host:?} has not noticed it");
        }
    }
}

macro_rules! built_in {
    ($($name:ident),*) => {
        const TESTED: &[&str] = &[$(stringify!($name)),*];
        $(beltfire_net_sim::conformance!($name, design(stringify!($name)));)*
    };
}

built_in!(donnybrook, flock, mesh, psense, relay, simmud, von);

#[test]
fn no_overlay_is_left_out() {
    for name in Registry::default().names() {
        assert!(TESTED.contains(&name), "add `{name}` to `built_in!`");
    }
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    let error = Registry::default().design("mash").unwrap_err();
    assert!(error.to_string().contains("`mash`") && error.known.contains(&"mesh".to_owned()));
}
