//! A ship's rules, from commands to state.

use beltfire_game::belt::{Theatre, home_point, spawn_site};
use beltfire_game::{
    Axis, Body, Class, Command, Direction, Harm, Launch, Life, PlayerId, Rules, Ship, Tick, Trajectory, aim,
};
use beltfire_world::belt::{Asteroid, Belt, PointKind, Surroundings};
use beltfire_world::{Draw, Position, Vicinity};
use glam::{Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// High above the belt, where there is nothing to hit.
const OPEN_SPACE: Position = Position::from_metres(0, 5000, 0);

struct Flight {
    ship: Ship,
    tick: Tick,
    rules: Rules,
    around: Vicinity,
}

impl Flight {
    /// A ship past its spawn shield, facing −Z.
    fn at(position: Position) -> Self {
        let (rules, belt) = (Rules::default(), Belt::new(1, 5));
        let mut ship = Ship::spawn(PlayerId(0), Life(0), Tick(0), 0, &rules, &belt);
        ship.body = Body::new(position, Quat::IDENTITY);
        let mut around = Vicinity::new(&belt.into());
        around.follow(position);
        Self { ship, tick: Tick(1000), rules, around }
    }

    /// Facing a large asteroid from 60 m off its surface, with nothing between.
    fn facing_a_rock() -> (Self, Asteroid) {
        let around = Self::at(Position::ORIGIN).rocks().clone();
        let start = |rock: &Asteroid| rock.position + Vec3::Z * (rock.radius + 60.0);
        let clear = |rock: &&Asteroid| {
            around
                .sweep(start(rock) + Vec3::Z * 40.0, Vec3::Z * -110.0, 10.0)
                .is_some_and(|hit| hit.asteroid == **rock)
        };
        let rock = *around.asteroids().filter(|rock| rock.radius > 50.0).find(clear).unwrap();
        (Self::at(start(&rock)), rock)
    }

    fn fly(&mut self, seconds: f32, set: impl Fn(&mut Command, &Ship)) -> Vec<Launch> {
        let step = |_| {
            let mut command = Command::default();
            set(&mut command, &self.ship);
            self.tick = self.tick + 1;
            self.ship.step(self.tick, &command, &self.rules, &mut self.around)
        };
        (0..Tick::count(seconds)).filter_map(step).collect()
    }

    fn rocks(&self) -> &Surroundings {
        let Vicinity::Belt(around) = &self.around else { unreachable!() };
        around
    }

    fn path(&self, shot: Launch) -> Trajectory {
        Trajectory::new(shot, &self.rules, &self.rocks().belt().clone().into())
    }

    fn hit(&mut self, amount: f32) -> Harm {
        self.ship.damage(amount, self.tick, &self.rules, &self.around)
    }
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not {expected}");
}

#[test]
fn each_control_reaches_its_top_speed_with_inertia() {
    type Press = fn(&mut Command, &Ship);
    let cases: [(Press, Vec3); 4] = [
        (|c, _| c.thrust = Axis::new(1.0), Vec3::Z * -80.0),
        (|c, _| c.thrust = Axis::new(-1.0), Vec3::Z * 40.0),
        (|c, _| c.strafe = Axis::new(1.0), Vec3::X * 52.0),
        (|c, _| c.boost = true, Vec3::Z * -200.0),
    ];
    for (control, top) in cases {
        let mut flight = Flight::at(OPEN_SPACE);
        flight.fly(0.3, control);
        assert_near(flight.ship.body.velocity, top * 0.63, top.length() * 0.02);
        flight.fly(4.0, control);
        assert_near(flight.ship.body.velocity, top, 0.01);
        flight.fly(1.5, |_, _| {});
        assert_near(flight.ship.body.velocity, top * 0.37, top.length() * 0.01);
    }
}

#[test]
fn turns_at_eighty_degrees_a_second_the_way_it_is_told() {
    for (yaw, pitch, toward) in [(1.0, 0.0, Vec3::X), (0.0, 1.0, Vec3::Y)] {
        let mut flight = Flight::at(OPEN_SPACE);
        flight.fly(90.0 / 80.0, |c, _| (c.yaw, c.pitch) = (Axis::new(yaw), Axis::new(pitch)));
        flight.fly(1.0, |_, _| {});
        assert_near(flight.ship.body.forward(), toward, 0.02);
    }
}

#[test]
fn rolls_on_command_and_slowly_back_level_even_from_upside_down() {
    for seconds in [0.7, 1.5] {
        let mut flight = Flight::at(OPEN_SPACE);
        flight.fly(seconds, |c, _| c.roll = Axis::new(1.0));
        let right_wing = |flight: &Flight| flight.ship.body.attitude * Vec3::X;
        assert!(right_wing(&flight).y < 0.0);
        flight.fly(0.5, |_, _| {});
        assert!(right_wing(&flight).x < 0.7, "levelling is slow");
        flight.fly(12.0, |_, _| {});
        assert_near(right_wing(&flight), Vec3::X, 0.01);
    }
}

#[test]
fn guns_drain_energy_and_boost_stops_the_recharge() {
    let mut flight = Flight::at(OPEN_SPACE);
    assert_eq!(flight.fly(1.0, |c, _| (c.fire, c.boost) = (true, true)).len(), 6);
    assert_eq!(flight.fly(9.0, |c, _| (c.fire, c.boost) = (true, true)).len(), 19);
    assert_eq!(flight.ship.energy, 0.0);
    flight.fly(2.0, |_, _| {});
    assert!((flight.ship.energy - 24.0).abs() < 0.01);
}

#[test]
fn guns_follow_the_aim_up_to_seventy_degrees_off_the_nose() {
    for (wanted, got) in [(0.0f32, 0.0f32), (55.0, 55.0), (120.0, 70.0)] {
        let direction = |degrees: f32| Quat::from_rotation_y(degrees.to_radians()) * Vec3::NEG_Z;
        let shots = Flight::at(OPEN_SPACE)
            .fly(0.1, |c, _| (c.fire, c.aim) = (true, Direction::new(direction(wanted))));
        assert_near(shots[0].direction.vector(), direction(got), 1e-3);
        assert_eq!(shots[0].reach, 700);
    }
}

#[test]
fn an_asteroid_stops_bullets() {
    let (mut flight, rock) = Flight::facing_a_rock();
    let shot = flight.fly(0.1, |c, _| c.fire = true)[0];
    assert!((59..=60).contains(&shot.reach));
    let shot = flight.path(shot);
    let strikes = |at: Position| shot.strikes([0.0, 1.0], [at; 2], Class::Fighter, &flight.rules);
    assert_eq!(strikes(shot.point_at(40.0)).map(f32::round), Some(31.0));
    assert_eq!(strikes(rock.position + Vec3::Z * -(rock.radius + 20.0)), None);
}

#[test]
fn a_ship_bounces_off_an_asteroid_and_is_hurt() {
    let (mut flight, _) = Flight::facing_a_rock();
    flight.ship.body.velocity = Vec3::Z * -80.0;
    while flight.ship.body.velocity.z < 0.0 {
        flight.fly(1.0 / 60.0, |c, _| c.thrust = Axis::new(1.0));
    }
    assert_near(flight.ship.body.velocity, Vec3::Z * 44.0, 0.1);
    assert!((flight.ship.health - (100.0 - 65.0 * 0.22)).abs() < 0.1);
}

#[test]
fn the_lock_brings_nose_and_bullets_onto_a_crossing_target() {
    let mut flight = Flight::at(OPEN_SPACE);
    let (start, velocity) = (OPEN_SPACE + Vec3::new(300.0, 100.0, -300.0), Vec3::X * -80.0);
    let target = |tick: Tick| start + velocity * ((tick - Tick(1000)) as f32 / 60.0);
    let mut shots = Vec::new();
    for _ in 0..180 {
        let lead = aim::intercept(
            target(flight.tick + 1) - flight.ship.body.position,
            velocity,
            &flight.ship.gun(&flight.rules),
        )
        .unwrap();
        shots.extend(flight.fly(1.0 / 60.0, |c, ship| {
            aim::lock(c, ship.body.attitude, lead);
            c.fire = true;
        }));
    }
    assert_eq!(shots.len(), 18);
    assert!(shots.iter().all(|s| {
        flight
            .path(*s)
            .strikes([0.0, 1.0], [target(s.tick), target(s.tick + 60)], Class::Fighter, &flight.rules)
            .is_some()
    }));
    assert!(flight.ship.body.forward().dot(shots[17].direction.vector()) > 0.99);
}

#[test]
fn a_regenerator_outheals_five_attackers() {
    let belt = Belt::new(1, 5);
    let (_, inside) = belt
        .points_near(Position::ORIGIN, 1000.0)
        .find(|(id, _)| id.kind() == PointKind::Regenerator)
        .unwrap();
    let mut flight = Flight::at(inside);
    flight.ship.health = 10.0;
    for _ in 0..120 {
        assert_eq!(flight.hit(5.0 * 5.0), Harm::Hurt);
        flight.fly(1.0 / 6.0, |_, _| {});
    }
    assert_eq!(flight.ship.health, 100.0);

    let mut outside = Flight::at(OPEN_SPACE);
    assert_eq!((0..).position(|_| outside.hit(5.0) == Harm::Killed), Some(19));
}

#[test]
fn a_new_ship_waits_out_the_death_camera_and_is_shielded_a_while_longer() {
    let mut flight = Flight::at(OPEN_SPACE);
    let (rules, belt) = (&flight.rules, &Belt::new(1, 5));
    flight.ship.respawn(&Theatre { tick: flight.tick, rules, belt, level: 3, state_of: &|_| None });
    let site = flight.ship.body.position;
    assert_eq!((flight.ship.wreck, flight.ship.life), (Some(OPEN_SPACE), Life(1)));
    assert_eq!((flight.ship.health.round(), flight.ship.energy.round()), (115.0, 115.0));

    assert!(flight.fly(2.9, |c, _| (c.boost, c.fire) = (true, true)).is_empty());
    assert_eq!((flight.ship.body.position, flight.hit(500.0)), (site, Harm::None));
    flight.ship.body = Body::new(OPEN_SPACE, Quat::IDENTITY);
    flight.fly(3.0, |c, _| c.boost = true);
    assert_near(flight.ship.body.velocity, Vec3::Z * -230.0, 0.1);
    assert_eq!(flight.hit(500.0), Harm::None);
    flight.fly(0.1, |_, _| {});
    assert_eq!(flight.hit(500.0), Harm::Killed);
}

#[test]
fn teams_start_out_of_each_others_sight_facing_their_point() {
    for teams in 2..=8 {
        let (mut rules, belt) = (Rules::default(), Belt::new(u64::from(teams), 13));
        rules.teams = teams;
        let sites: Vec<_> =
            (0..200).map(PlayerId).map(|p| (p, spawn_site(p, Life(3), &rules, &belt))).collect();
        for &(player, body) in &sites {
            let to_home = belt.position_of(home_point(player, &rules, &belt)) - body.position;
            assert_near(body.forward(), to_home.normalize(), 1e-4);
            assert!(rules.members(rules.squad_of(player)).any(|member| member == player));
            assert!(
                sites.iter().all(|(other, b)| !rules.can_hit(player, *other)
                    || b.position.distance(body.position) > 1500.0)
            );
        }
    }
}

fn random_command(draw: &mut Draw) -> Command {
    let mut command = Command::default();
    [command.thrust, command.strafe, command.roll, command.yaw, command.pitch] =
        [(); 5].map(|()| Axis(draw.bits() as i8));
    (command.boost, command.fire, command.aim) =
        (draw.unit() < 0.6, draw.unit() < 0.5, Direction::new(draw.direction()));
    command
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_flight_ends_up_inside_an_asteroid(seed: u64) {
        let (mut flight, rock) = Flight::facing_a_rock();
        let mut draw = Draw::new(&[seed]);
        for _ in 0..60 {
            let command = random_command(&mut draw);
            flight.fly(0.2, |c, ship| {
                *c = command;
                aim::steer(c, ship.body.attitude, rock.position - ship.body.position);
            });
            let body = flight.ship.body;
            prop_assert!(body.is_valid());
            prop_assert!(flight.rocks().asteroids().all(|a| a.position.distance(body.position) > a.radius + Body::RADIUS - 0.05));
        }
    }

    #[test]
    fn flight_is_the_same_ten_thousand_kilometres_out(seed: u64) {
        let starts = [OPEN_SPACE, Position::from_metres(10_000_000, 5000, -10_000_000)];
        let [near, far] = starts.map(|start| {
            let (mut flight, mut draw) = (Flight::at(start), Draw::new(&[seed]));
            for _ in 0..20 {
                let command = random_command(&mut draw);
                flight.fly(0.5, |c, _| *c = command);
            }
            (flight.ship.body.position - start, flight.ship.body.velocity, flight.ship.body.attitude)
        });
        prop_assert_eq!(near, far);
    }
}
