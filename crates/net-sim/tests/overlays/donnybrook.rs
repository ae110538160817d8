//! What `donnybrook` promises beyond the interfaces.

use beltfire_net::Key;
use beltfire_net_sim::HostId;
use beltfire_net_sim::conformance::{MAIN, Swarm};

use crate::swarm;

const STATE: &[u8] = &[1; 30];
const GUIDANCE: &[u8] = &[2; 20];

/// Plays 20 rounds a second, and keeps only what was heard in them.
fn play(swarm: &mut Swarm, hosts: &[HostId], seconds: usize, weigh: impl Fn(Key) -> f32) {
    hosts.iter().for_each(|&host| swarm.sim.node_mut(host).notes.multicasts.clear());
    for _ in 0..20 * seconds {
        for &host in hosts {
            swarm.call(host, |overlay| {
                overlay.attend(MAIN, &mut |neighbour| weigh(neighbour.peer));
                overlay.update(MAIN, STATE, &mut |_, guidance| guidance.extend(GUIDANCE)).unwrap();
            });
        }
        swarm.run(0.05);
    }
}

fn count(swarm: &Swarm, host: HostId, from: Key, payload: &[u8]) -> usize {
    swarm.notes(host).multicasts.iter().filter(|heard| heard.1 == from && heard.2 == payload).count()
}

#[test]
fn the_five_of_most_weight_send_every_update_and_the_rest_guidance_once_a_second() {
    let mut swarm = swarm("donnybrook", &[]);
    let hosts = swarm.gather::<16>();
    let keys = hosts.map(|host| swarm.key(host));
    let weigh = |peer| (1 << keys.iter().position(|&key| key == peer).unwrap()) as f32;
    play(&mut swarm, &hosts, 3, weigh);
    play(&mut swarm, &hosts, 5, weigh);
    let heard = keys.map(|key| [STATE, GUIDANCE].map(|payload| count(&swarm, hosts[0], key, payload)));
    assert_eq!((&heard[1..11], &heard[11..]), (&[[0, 5]; 10][..], &[[100, 0]; 5][..]));
}

/// What a player with room for five streams sends when 20 attend to it, and the fewest of 100 updates that any gets.
fn star(has_pool: bool) -> (u64, usize) {
    let mut swarm = swarm("donnybrook", &[("donnybrook.pool", f64::from(has_pool))]);
    swarm.uplink = Some(1_000_000);
    let fans = swarm.gather::<20>();
    swarm.uplink = Some(16_000);
    let [star] = swarm.gather();
    let (hosts, key) = ([&fans[..], &[star]].concat(), swarm.key(star));
    play(&mut swarm, &hosts, 8, |peer| f32::from(peer == key));
    let before = swarm.sim.counters(star).up.total();
    play(&mut swarm, &hosts, 5, |peer| f32::from(peer == key));
    let fewest = fans.iter().map(|&fan| count(&swarm, fan, key, STATE)).min().unwrap();
    ((swarm.sim.counters(star).up.total() - before) / 5, fewest)
}

#[test]
fn the_pool_serves_the_subscribers_that_a_narrow_uplink_cannot() {
    let [(upload, fewest), (upload_alone, fewest_alone)] = [true, false].map(star);
    assert!(upload <= 16_000 && fewest >= 95, "{upload} B/s, {fewest} heard");
    assert!(upload_alone <= 16_000 && fewest_alone < 50, "{upload_alone} B/s, {fewest_alone} heard");
}
