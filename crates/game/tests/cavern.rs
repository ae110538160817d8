//! A cavern's rules, from commands to state.

use beltfire_game::cavern::{Bout, Stakes, Tuning, Vote, opening_site, spawn_site};
use beltfire_game::{
    Axis, Body, Class, Command, Direction, Harm, Launch, Life, Outfit, PlayerId, Purse, Rules, Ship, Tick,
    Trajectory, Weapon,
};
use beltfire_world::cavern::{Cavern, Routes, Tile};
use beltfire_world::{Draw, Position, Vicinity, World};
use glam::{Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

struct Flight {
    ship: Ship,
    tick: Tick,
    rules: Rules,
    cavern: Cavern,
}

impl Flight {
    /// A ship past its shield, facing −Z, in the middle of the first tile that has `ahead` open tiles and then rock before it.
    fn with_room(ahead: i32, tuning: Tuning) -> Self {
        let (cavern, rules) = (Cavern::new(1, 55), tuning.rules(2));
        let room =
            |tile: &Tile| (1..).take_while(|far| cavern.is_open(Tile { z: tile.z - far, ..*tile })).count();
        let tile = cavern.open_tiles().find(|tile| room(tile) as i32 == ahead).unwrap();
        let ship = Ship::new(
            PlayerId(0),
            Life(0),
            Body::new(cavern.centre(tile), Quat::IDENTITY),
            Tick(0),
            0,
            &rules,
        );
        Self { ship, tick: Tick(1000), rules, cavern }
    }

    fn fly(&mut self, seconds: f32, set: impl Fn(&mut Command)) -> Vec<Trajectory> {
        let (mut command, world) = (Command::default(), World::from(self.cavern.clone()));
        set(&mut command);
        let step = |_| {
            self.tick = self.tick + 1;
            let launch = self.ship.step(self.tick, &command, &self.rules, &mut Vicinity::new(&world))?;
            Some(Trajectory::new(launch, &self.rules, &world))
        };
        (0..Tick::count(seconds)).filter_map(step).collect()
    }
}

const FULL: Axis = Axis(127);

#[test]
fn thrusts_add_up_to_the_top_speed_and_the_ship_brakes_by_itself() {
    let mut flight = Flight::with_room(8, Tuning::default());
    flight.fly(0.5, |c| (c.thrust, c.strafe, c.lift, c.boost) = (FULL, FULL, FULL, true));
    // One time constant toward 57 m/s, shared evenly by the three axes.
    let share = 57.0 * 0.638 / 3f32.sqrt();
    assert!(
        flight.ship.body.velocity.abs_diff_eq(Vec3::new(share, share, -share), 0.1),
        "{:?}",
        flight.ship.body
    );

    let mut flight = Flight::with_room(8, Tuning::default());
    flight.fly(4.0, |c| c.thrust = FULL);
    assert!((flight.ship.body.velocity.length() - 57.0).abs() < 0.1);
    flight.fly(7.0, |_| {});
    assert_eq!(flight.ship.body.velocity, Vec3::ZERO);
}

#[test]
fn a_ship_bounces_off_a_wall_unharmed_and_slides_along_an_edge() {
    let mut flight = Flight::with_room(0, Tuning::default());
    flight.ship.body.velocity = Vec3::NEG_Z * 57.0;
    flight.fly(0.35, |_| {});
    assert!(flight.ship.body.velocity.z > 10.0 && flight.ship.health == 30.0);

    let mut flight = Flight::with_room(8, Tuning::default());
    let start = flight.ship.body.position;
    flight.fly(3.0, |c| (c.thrust, c.strafe, c.lift) = (FULL, Axis(-127), FULL));
    assert!((flight.ship.body.position - start).z < -60.0);
}

#[test]
fn ships_that_meet_part_alike() {
    let body = |z: f32, speed: f32| {
        let mut body = Body::new(Position::ORIGIN + Vec3::Z * z, Quat::IDENTITY);
        body.velocity = Vec3::Z * speed;
        body
    };
    let change = |one: Body, other: Body| one.rebound(other.position, other.velocity);
    let (rammer, victim) = (body(0.0, 40.0), body(11.5, 0.0));
    assert_eq!((change(rammer, victim), change(victim, rammer)), (Vec3::Z * -31.0, Vec3::Z * 31.0));
    assert_eq!(change(rammer, body(12.5, 0.0)), Vec3::ZERO, "they are apart");
    assert_eq!(change(body(0.0, -40.0), victim), Vec3::ZERO, "they are parting");
}

#[test]
fn three_hits_of_either_weapon_kill_a_manticore() {
    for (class, hits) in [(Class::Scout, 2), (Class::Fighter, 3), (Class::Gunship, 4)] {
        for is_red in [true, false] {
            let mut flight = Flight::with_room(0, Tuning::default());
            flight.ship.choose(Outfit::new(class, Weapon::Lance), Tick(0), &flight.rules);
            let mut purse = Purse::default();
            purse.nanites_s = 100;
            flight.ship.follow(&purse, &flight.rules);
            let shot = flight.fly(0.1, |c| (c.fire, c.alt_fire) = (is_red, true))[0].launch;
            assert_eq!(shot.weapon, if is_red { Weapon::Ricochet } else { Weapon::Corkscrew });
            let around = Vicinity::new(&flight.cavern.clone().into());
            let mut hit = || {
                flight.fly(2.0, |_| {});
                let damage = Launch { power: 14, ..shot }.damage(&flight.rules);
                flight.ship.damage(damage, flight.tick, &flight.rules, &around)
            };
            assert_eq!((1..9).find(|_| hit() == Harm::Killed), Some(hits));
        }
    }
}

#[test]
fn a_red_bolt_flies_straight_bounces_and_expires() {
    let mut flight = Flight::with_room(4, Tuning::default());
    let shots = flight.fly(5.0, |c| c.fire = true);
    let (shot, muzzle) = (&shots[0], flight.ship.body.position);
    assert_eq!((shots.len(), shot.launch.reach), (7, 400));
    // The wall is four and a half tiles away.
    assert!(shot.point_at(100.0).within(muzzle + Vec3::NEG_Z * 100.0, 0.05));
    let back = shot.at(200.0);
    assert!(back.position.within(muzzle + Vec3::NEG_Z * 124.0, 0.05) && back.direction.z > 0.999);
    assert_eq!((back.bounces, back.straight.round()), (1, 38.0));
    let met = shot.strikes([1.2, 3.0], [muzzle + Vec3::NEG_Z * 50.0; 2], Class::Fighter, &flight.rules);
    assert_eq!(met.map(f32::round), Some(2.0 * 162.0 - 50.0 - 6.0));
    assert!(
        !flight.rules.can_hit(PlayerId(0), PlayerId(0)) && flight.rules.can_hit(PlayerId(0), PlayerId(2))
    );

    let steep = &flight.fly(1.0, |c| (c.fire, c.aim) = (true, Direction::new(Vec3::new(0.0, 1.0, -1.0))))[0];
    assert_eq!([20.0, 40.0, 90.0].map(|metres| steep.at(metres).direction.y.signum()), [1.0, -1.0, 1.0]);
}

#[test]
fn yellow_bolts_are_rapid_wind_about_the_aim_and_run_out() {
    let mut flight = Flight::with_room(8, Tuning::default());
    let burst = flight.fly(1.0, |c| c.alt_fire = true);
    assert_eq!(burst.len(), 5);
    let off_axis = |metres: f32| (burst[0].point_at(metres) - flight.ship.body.position).truncate();
    assert!((off_axis(60.0).length() - 5.2).abs() < 0.1);
    assert!(off_axis(60.0).normalize().dot(off_axis(78.0).normalize()) < -0.99, "half a turn on");
    flight.fly(2.0, |c| c.alt_fire = true);
    assert_eq!(flight.fly(10.0, |c| c.alt_fire = true).len(), 10, "as fast as energy comes back");
}

#[test]
fn ships_start_whole_at_random_and_away_from_enemies() {
    let (cavern, rules) = (Cavern::new(3, 13), Tuning::default().rules(2));
    let mut sites = std::collections::BTreeSet::new();
    for (round, enemy) in (0..).zip(cavern.open_tiles()) {
        let (mut ship, enemies) = (Flight::with_room(0, Tuning::default()).ship, [cavern.centre(enemy)]);
        ship.health = 0.0;
        ship.respawn_in(&cavern, &enemies, Tick(round), &rules);
        let site = cavern.tile_at(ship.body.position);
        assert!(
            Routes::to(&cavern, [enemy]).steps(site).unwrap() >= 6
                && !cavern.sees(enemies[0], ship.body.position)
        );
        assert!(
            ship.health == 30.0
                && cavern.sees(ship.body.position, ship.body.position + ship.body.forward() * 30.0)
        );
        sites.insert(site);
    }
    assert!(sites.len() > 25, "{}", sites.len());

    let (smallest, bout) = (Cavern::new(3, 9), Bout::new(1, 3, Stakes::Open, Tick(0)));
    let openings =
        (0..16).map(|player| smallest.tile_at(opening_site(&smallest, &bout, PlayerId(player)).position));
    assert_eq!(std::collections::BTreeSet::from_iter(openings).len(), 16);
}

/// A duel in which the first pilot has so many kills and the second so many.
fn duel(kills: [u32; 2]) -> Bout {
    let mut bout = Bout::new(0, 7, Stakes::Rated, Tick(0));
    (0..).zip(kills).for_each(|(player, kills)| bout.enter(PlayerId(player), (kills, 0), Tick(0)));
    bout
}

#[test]
fn the_first_to_ten_kills_wins_and_a_dead_heat_plays_on() {
    let (tuning, [first, second]) = (Tuning::default(), [0, 1].map(PlayerId));
    let mut bout = duel([9, 9]);
    assert_eq!(bout.judge(Tick(500), &tuning), None);
    bout.count(first, Some(second));
    bout.count(second, Some(first));
    assert_eq!(bout.judge(Tick(501), &tuning), None);
    bout.count(first, Some(second));
    assert_eq!(bout.judge(Tick(502), &tuning).unwrap().winner, Some(second));
    bout.count(second, Some(first));
    assert_eq!(
        (bout.entrant(first).unwrap().kills, bout.judge(Tick(503), &tuning), bout.forfeit(second, Tick(504))),
        (10, None, None)
    );

    let end = Tick(180 + 600 * 60);
    let at = |kills, tick| duel(kills).judge(tick, &tuning).map(|verdict| verdict.winner);
    assert_eq!(
        [at([3, 2], end + -1), at([3, 2], end), at([3, 3], end)],
        [None, Some(Some(first)), Some(None)]
    );
}

#[test]
fn time_does_not_run_out_in_an_empty_cavern() {
    let (mut bout, tuning, late) = (Bout::new(0, 7, Stakes::Open, Tick(0)), Tuning::default(), Tick(100_000));
    assert_eq!(bout.judge(late, &tuning), None);
    bout.enter(PlayerId(0), (0, 0), late);
    assert_eq!((bout.judge(late, &tuning), bout.ends(&tuning)), (None, Some(late + 36_000)));
}

#[test]
fn the_vote_settles_the_next_map_and_when_it_comes() {
    let sequel = |votes: &[Vote], seconds: i64| {
        let mut bout = duel([10, 0]);
        bout.judge(Tick(0), &Tuning::default());
        (0..).zip(votes).for_each(|(player, &vote)| bout.vote(PlayerId(player), vote));
        bout.sequel(Tick(60 * seconds)).map(|next| (next.number, next.map == 7))
    };
    assert_eq!(sequel(&[Vote::Rematch, Vote::Either], 2), None);
    assert_eq!(sequel(&[Vote::Rematch, Vote::Either], 3), Some((1, true)));
    assert_eq!(sequel(&[Vote::Rematch, Vote::NewMap], 3), Some((1, false)));
    assert_eq!([sequel(&[Vote::Rematch], 29), sequel(&[Vote::Rematch], 30)], [None, Some((1, true))]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_passes_through_a_wall_at_any_speed(seed: u64, speed in 1.0f32..7.0) {
        let (mut draw, mut flight) = (Draw::new(&[seed]), Flight::with_room(0, Tuning::default()));
        let cavern = Cavern::new(seed, 9 + draw.below(10) as u8);
        (flight.ship.body, flight.cavern) = (spawn_site(&cavern, &[], &mut draw), cavern.clone());
        // Each step of a way is checked, since both ends of a long one could be in the open.
        let is_open_between = |from: Position, to: Position| {
            let steps = from.distance(to) as u32 + 1;
            (0..=steps).all(|step| cavern.contains(from + (to - from) * (step as f32 / steps as f32)))
        };
        for _ in 0..40 {
            let corner = cavern.centre(cavern.tile_at(flight.ship.body.position)) + draw.direction().signum() * 18.0;
            let way = if draw.unit() < 0.5 { (corner - flight.ship.body.position).normalize() } else { draw.direction() };
            // Up to 10,000 km/s, which is far beyond what the rules allow.
            (flight.ship.body.velocity, flight.ship.energy) = (way * libm::powf(10.0, speed), 100.0);
            flight.ship.body.attitude = Quat::from_rotation_arc(Vec3::NEG_Z, way).normalize();
            let is_red = draw.unit() < 0.5;
            flight.tick = flight.tick + 60;
            let shots = flight.fly(1.0 / 60.0, |c| (c.fire, c.alt_fire, c.aim) = (is_red, true, Direction::new(way)));
            let body = flight.ship.body.position;
            prop_assert!([Vec3::X, Vec3::Y, Vec3::Z].into_iter().all(|axis| is_open_between(body + axis * -5.99, body + axis * 5.99)));
            let reach = f32::from(shots[0].launch.reach);
            let places: Vec<_> = (0..=(reach * 4.0) as u32).map(|step| shots[0].point_at(step as f32 / 4.0)).collect();
            prop_assert!(places.iter().all(|&place| cavern.contains(place)));
            prop_assert!(places.windows(2).all(|pair| pair[0].within(pair[1], 0.6)), "it never jumps");
        }
    }
}
