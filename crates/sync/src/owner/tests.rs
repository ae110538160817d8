//! Peers that cheat, on every overlay. Player 1 is the cheat, and 0 its victim.

use std::time::Duration;

use beltfire_game::view::ShipView;
use beltfire_game::{Direction, Launch, PlayerId, Rules, Scope, Ship, View, Weapon, Words};
use beltfire_net::overlay::{Neighbour, OverlayConfig, OverlayEvent, Registry};
use beltfire_net::{Delivery, Key, Time};
use beltfire_net_sim::{Access, Config, HostConfig, HostId, Latency, Simulation};
use beltfire_world::belt::Belt;
use glam::Vec3;

use super::Peer;
use super::beacon::{Beacon, Nearby};
use super::names::{EVERYONE, Role};
use super::protocol::{Claim, Direct, Published, Shot};
use crate::notice::Notice;
use crate::state::Packed;
use crate::{Arena, Detail, Netcode, Seat};

/// Ships that start inside one upgrade point, in sight of each other.
struct Ring {
    net: String,
    simulation: Simulation<Peer>,
    hosts: Vec<HostId>,
    arena: Arena,
}

fn on_every_overlay(test: impl Fn(Ring)) {
    for net in Registry::default().names() {
        println!("on {net}");
        let (mut rules, mut config) = (Rules::default(), Config::new(1));
        (rules.bases, config.latency) = (false, Latency::constant(Duration::from_millis(60)));
        let (simulation, arena) = (Simulation::new(config), Arena::new(rules, Belt::new(1, 1)));
        let mut ring = Ring { net: net.to_owned(), simulation, hosts: Vec::new(), arena };
        (0..4).for_each(|player| ring.join(player));
        ring.run(6.0);
        test(ring);
    }
}

impl Ring {
    fn join(&mut self, player: u32) {
        let entry = self.hosts.first().map(|&host| self.simulation.contact(host));
        let host = HostConfig::new(self.simulation.latency().site(0), Access::default());
        self.hosts.push(self.simulation.add_host(host, |contact| {
            let mut config = OverlayConfig::simulated(contact, entry, player.into());
            config.scale = self.arena.overlay_scale();
            let overlay = Registry::default().create(&self.net, &config).unwrap();
            Peer::new(overlay, config.signer, self.arena.clone(), Netcode::default())
                .wishing(PlayerId(player))
        }));
    }

    fn run(&mut self, seconds: f32) {
        self.simulation.run_for(Duration::from_secs_f32(seconds));
    }

    fn key(&self, index: usize) -> Key {
        self.simulation.contact(self.hosts[index]).key
    }

    fn with(&mut self, index: usize, act: impl FnOnce(&mut Peer, Time)) {
        self.simulation.with_node(self.hosts[index], |peer, now, _| act(peer, now));
    }

    fn ship(&mut self, index: usize) -> &mut Ship {
        &mut self.simulation.node_mut(self.hosts[index]).flight.as_mut().unwrap().own.ship
    }

    fn view(&self, index: usize) -> View {
        let (host, mut view) = (self.hosts[index], View::default());
        assert!(self.simulation.node(host).view(self.simulation.local_time(host), Detail::All, &mut view));
        view
    }

    fn shown(&self, player: u32) -> Option<ShipView> {
        self.view(0).ship(PlayerId(player)).copied()
    }

    /// A shot by a player straight at the victim, so many ticks ago.
    fn claim(&self, shooter: usize, ago: i64) -> Claim {
        let (own, victim) = (self.view(shooter).own, self.view(0));
        let (origin, tick) = (own.body.position, victim.now.tick() + -ago);
        let way = victim.own.body.position - origin;
        let (direction, weapon) = (Direction::new(way), Weapon::Pulse);
        let launch = Launch { shooter: own.player, tick, origin, direction, reach: 700, weapon, power: 0 };
        let shot = Shot { launch, life: own.life };
        Claim { shot, metres: way.length() as u16, life: victim.own.life, shown: tick.into() }
    }

    /// Has the cheat send claims, and gives how many of them hurt.
    fn hits(&mut self, claims: impl IntoIterator<Item = Claim>) -> f32 {
        let (before, victim) = (self.view(0).own.health, self.key(0));
        self.with(1, |peer, _| {
            claims
                .into_iter()
                .for_each(|claim| peer.io.send(victim, Delivery::Reliable, &Direct::Claim(claim)))
        });
        self.run(1.0);
        (before - self.view(0).own.health) / self.arena.rules.shot_damage
    }

    fn rejected(&self, kind: &str) -> u64 {
        let mut rejections = self.simulation.node(self.hosts[0]).io.journal.rejections();
        rejections.find(|(name, _)| name.ends_with(kind)).unwrap().1
    }
}

#[test]
fn a_hit_counts_once_and_no_faster_than_a_gun_fires() {
    on_every_overlay(|mut ring| {
        let claim = ring.claim(1, 10);
        assert_eq!(ring.hits([claim, claim]), 1.0);
        let gap = Weapon::Pulse.least_gap(&ring.arena.rules);
        assert_eq!(ring.hits(Vec::from_iter((0..3 * gap).map(|ago| ring.claim(1, ago)))), 3.0);
        assert_eq!(ring.rejected("shots"), 1 + 3 * gap as u64 - 3);
        assert_eq!(ring.hits([ring.claim(1, -120), ring.claim(1, 600)]), 0.0, "shots stored up or borrowed");
    });
}

#[test]
fn a_shot_must_leave_from_the_ship_that_was_seen_and_pass_its_victim() {
    on_every_overlay(|mut ring| {
        let mut claims = [100, 10, 20].map(|ago| ring.claim(1, ago));
        let launch = &mut claims[0].shot.launch;
        (launch.origin, launch.direction) =
            (ring.view(0).own.body.position + Vec3::Y * 400.0, Direction::new(-Vec3::Y));
        claims[0].metres = 400;
        claims[1].shot.life = claims[1].shot.life.next();
        claims[2].metres += 200;
        assert_eq!((ring.hits(claims), ring.hits([]), ring.hits([])), (0.0, 0.0, 0.0));
        assert_eq!((ring.rejected("shots"), ring.rejected("hits")), (2, 1));
    });
}

#[test]
fn nobody_can_shoot_chat_or_die_for_another_player() {
    on_every_overlay(|mut ring| {
        assert_eq!(ring.hits([ring.claim(3, 5)]), 0.0);
        let (say, other) = (
            |player| Published::Chat(PlayerId(player), Scope::All, Words::new("Hi").unwrap()),
            *ring.ship(3),
        );
        ring.with(1, |peer, now| {
            [3, 1].into_iter().for_each(|player| peer.io.publish(EVERYONE, &say(player)));
            let end = Nearby::Notice(Notice::destroyed(&other, None)).encode(&mut Vec::new()).to_vec();
            peer.io.overlay.multicast(Role::Ship(PlayerId(1)).id(), Notice::delivery(now), &end).unwrap();
        });
        ring.run(0.5);
        let view = ring.view(0);
        assert_eq!(Vec::from_iter(view.chat.iter().map(|line| line.speaker.as_ref().unwrap().player.0)), [1]);
        assert_eq!((ring.shown(3).is_some(), ring.rejected("names") >= 3), (true, true));
    });
}

#[test]
fn a_flood_of_chat_is_cut_off() {
    on_every_overlay(|mut ring| {
        let line = Published::Chat(PlayerId(1), Scope::All, Words::new("Spam").unwrap());
        ring.with(1, |peer, _| (0..40).for_each(|_| peer.io.publish(EVERYONE, &line)));
        ring.run(1.0);
        assert_eq!(ring.view(0).chat.len(), 10);
    });
}

#[test]
fn a_second_key_under_a_players_id_is_not_seen_as_it_and_gets_a_seat_of_its_own() {
    on_every_overlay(|mut ring| {
        let real = ring.ship(3).body.position;
        ring.join(3);
        for _ in 0..80 {
            ring.run(0.1);
            assert!(ring.shown(3).unwrap().position.within(real, 0.1));
        }
        let own = ring.view(4).own;
        assert_eq!((own.player, ring.view(3).own.player), (PlayerId(5), PlayerId(3)));
        assert!(ring.shown(5).unwrap().position.within(own.body.position, 0.1));
    });
}

#[test]
fn a_ship_is_not_followed_beyond_the_top_speed_nor_to_a_new_life_in_open_space() {
    on_every_overlay(|mut ring| {
        let (start, top) = (ring.ship(1).body.position, ring.arena.rules.top_speed());
        // States that are aimed ahead have more slack, which lasts a few ticks.
        let followed = if ring.net == "flock" { 60.0 } else { 0.1 };
        for tick in 0..30 {
            ring.ship(1).body.position += Vec3::Y * (2.0 * top / 60.0);
            ring.run(1.0 / 60.0);
            assert!(ring.shown(1).unwrap().position.within(start, followed), "at tick {tick}");
        }
        ring.run(4.0);
        let (seen, ship) = (ring.shown(1).unwrap(), ring.ship(1));
        assert!(seen.position.within(ship.body.position, 0.1), "by now it could have flown there");

        (ship.life, ship.body.position) = (ship.life.next(), ship.body.position + Vec3::Y * 600.0);
        ring.run(0.8);
        assert_eq!(ring.shown(1).map(|ship| ship.life), Some(seen.life));
    });
}

#[test]
fn a_forwarder_can_neither_end_a_ship_nor_discredit_it() {
    on_every_overlay(|mut ring| {
        let (mut ship, tick, rules) = (*ring.ship(3), ring.view(3).now.tick(), ring.arena.rules.clone());
        let (peer, forwarder, start) = (ring.key(3), Some(ring.key(1)), ship.body.position);
        let end = Nearby::Notice(Notice::destroyed(&ship, None));
        ship.body.position += Vec3::Y * 700.0;
        let packed = Packed::new(&ship, tick, &rules);
        let leap = Nearby::Beacon(Beacon { tick, life: ship.life, packed, guidance: None });
        ring.with(0, |victim, now| {
            let presence = Role::Ship(ship.player).at(ship.body.position, 1200.0, rules.team_of(ship.player));
            let (observer, from) = (Role::Ship(PlayerId(0)).id(), Neighbour { peer, presence });
            for hint in [end, leap] {
                let payload = &hint.encode(&mut Vec::new()).to_vec();
                victim.hear(now, OverlayEvent::Multicast { observer, from, forwarder, payload });
            }
        });
        for _ in 0..10 {
            assert!(ring.shown(3).unwrap().position.within(start, 0.1));
            ring.run(0.1);
        }
        assert_eq!(ring.rejected("moves"), 0);
    });
}

#[test]
fn rounding_does_not_add_up_to_speed_nor_a_moments_shield_to_a_teleport() {
    on_every_overlay(|mut ring| {
        let mut ship = *ring.ship(1);
        let (rules, tick) = (ring.arena.rules.clone(), ring.view(0).now.tick() + 5);
        let (peer, site) = (
            ring.key(1),
            ring.arena.world.belt().unwrap().position_of(ring.arena.world.belt().unwrap().upgrade_point(0)),
        );
        let before = ring.rejected("moves");
        ring.with(0, |victim, now| {
            let step = if victim.io.overlay.paces() { 13.5 } else { 1.5 };
            let mut hear = |ship: &Ship, tick| {
                let packed = Packed::new(ship, tick, &rules);
                let state = Nearby::Beacon(Beacon { tick, life: ship.life, packed, guidance: None });
                let presence =
                    Role::Ship(ship.player).at(ship.body.position, 1200.0, rules.team_of(ship.player));
                let (observer, from) = (Role::Ship(PlayerId(0)).id(), Neighbour { peer, presence });
                let payload = &state.encode(&mut Vec::new()).to_vec();
                victim.hear(now, OverlayEvent::Multicast { observer, from, forwarder: None, payload });
            };

            // Each of these is within the slack of the one before.
            for _ in 0..4 {
                hear(&ship, tick);
                ship.body.position += Vec3::X * step;
            }
            (ship.life, ship.released, ship.body.position) = (ship.life.next(), tick, site);
            hear(&ship, tick + 1);
            ship.released = tick + -1_000;
            hear(&ship, tick + 2);
        });
        assert_eq!(ring.rejected("moves") - before, 2 + 1);
    });
}

#[test]
fn a_ship_with_no_seat_captures_nothing() {
    on_every_overlay(|mut ring| {
        let (point, outside) = (ring.arena.world.belt().unwrap().upgrade_point(0), Vec3::Y * 200.0);
        for _ in 0..60 {
            (0..4).for_each(|index| ring.ship(index).body.position += outside / 40.0);
            ring.run(1.0 / 60.0);
        }
        let (mut ghost, rules) = (*ring.ship(1), ring.arena.rules.clone());
        (ghost.player, ghost.body.position) =
            (PlayerId(1_000_001), ring.arena.world.belt().unwrap().position_of(point));
        for _ in 0..120 {
            let tick = ring.view(1).now.tick();
            let packed = Packed::new(&ghost, tick, &rules);
            let state = Nearby::Beacon(Beacon { tick, life: ghost.life, packed, guidance: None });
            ring.with(1, |peer, _| {
                let presence =
                    Role::Ship(ghost.player).at(ghost.body.position, 1200.0, rules.team_of(ghost.player));
                peer.io.overlay.place(presence).unwrap();
                let from = super::names::Role::Ship(ghost.player).id();
                _ = peer.io.overlay.update(from, state.encode(&mut Vec::new()), &mut |_, _| {});
            });
            ring.run(0.1);
        }
        assert!(ring.shown(1_000_001).is_some());
        assert_eq!(ring.view(0).point_state(point), Some(Default::default()));
    });
}
