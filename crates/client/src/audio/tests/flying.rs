//! Engines, guns, crashes and alarms.

use beltfire_game::view::{Bolt, Wreck};
use beltfire_game::{Body, Class, Tick, Weapon};
use glam::Vec3;

use super::*;
use crate::fixture::{around, at, ship};

/// It flies along +Z.
fn bolt(shooter: u32, weapon: Weapon, muzzle: Vec3, flown: f32) -> Bolt {
    let mut bolt = Bolt::default();
    (bolt.shooter, bolt.team) = (PlayerId(shooter), Rules::default().team_of(PlayerId(shooter)));
    (bolt.weapon, bolt.direction, bolt.flown) = (weapon, Vec3::Z, flown);
    bolt.position = at(muzzle.x, muzzle.y, muzzle.z + flown);
    bolt
}

#[test]
fn the_engine_rises_with_thrust_and_boost_and_is_of_the_ships_class() {
    let rig = &mut Rig::new();
    let mut settled = |speed: f32, boosting| {
        (rig.view.own.body.velocity, rig.view.own.boosting) = (Vec3::NEG_Z * speed, boosting);
        let cues = rig.cues_for(1);
        (rig.held(Loop::MediumEngine)[0], rig.held(Loop::Boost).len(), cues)
    };
    let [idle, cruise, boost, after] = [(0.0, false), (80.0, false), (200.0, true), (80.0, false)]
        .map(|(speed, boosting)| settled(speed, boosting));
    assert!(
        idle.0.gain < 0.5 * cruise.0.gain
            && idle.0.pitch < 0.8 * cruise.0.pitch
            && cruise.0.pitch < 0.85 * boost.0.pitch
    );
    assert_eq!([cruise.1, boost.1, after.1], [0, 1, 0]);
    assert_eq!([cruise.2, boost.2, after.2], [vec![], vec![Cue::Ignite], vec![Cue::Vent]]);
    rig.view.own.outfit.class = Class::Gunship;
    assert_eq!([Loop::MediumEngine, Loop::HeavyEngine].map(|engine| rig.held(engine).len()), [0, 1]);
}

#[test]
fn only_the_four_nearest_other_engines_are_heard_each_with_its_motion() {
    let rig = &mut Rig::new();
    rig.view.ships =
        (1..10).map(|id| ship(id, at(300.0 - 20.0 * id as f32, 0.0, 0.0), Vec3::Y * 80.0)).collect();
    let places: Vec<_> = rig.held(Loop::MediumEngine).iter().map(|engine| engine.place).collect();
    let passing = |x| Place::At { position: [x, 0.0, 0.0].into(), velocity: Some(Vec3::Y * 80.0) };
    assert_eq!(places, [passing(120.0), passing(140.0), passing(160.0), passing(180.0), Place::Here]);
}

#[test]
fn a_ship_that_keeps_station_is_much_quieter_than_one_that_passes() {
    let [wingman, passer] = [-80.0, 80.0].map(|speed| {
        let rig = &mut Rig::new();
        rig.view.own.body.velocity = Vec3::NEG_Z * 80.0;
        rig.view.ships = vec![ship(2, at(30.0, 0.0, 0.0), Vec3::Z * speed)];
        rig.held(Loop::MediumEngine)[0].gain
    });
    assert!(passer > 3.0 * wingman);
}

#[test]
fn a_shot_sounds_once_from_its_muzzle_and_whizzes_if_it_is_hostile_and_close() {
    for (shooter, x, whizzes) in [(1, 20.0, true), (1, 90.0, false), (2, 20.0, false)] {
        let rig = &mut Rig::new();
        let mut fly = |flown| {
            rig.view.bolts = vec![bolt(shooter, Weapon::Lance, Vec3::new(x, 0.0, -200.0), flown)];
            rig.frame().cues.iter().map(|&(cue, delivery)| (cue, delivery.place)).collect::<Vec<_>>()
        };
        assert_eq!([fly(30.0), fly(190.0)], [vec![(Cue::Lance, placed(x.into(), 0.0, -200.0))], vec![]]);
        let whiz = Vec::from_iter(whizzes.then_some((Cue::Whiz, placed(x.into(), 0.0, 0.0))));
        assert_eq!([fly(230.0), fly(270.0)], [whiz, vec![]]);
    }
}

#[test]
fn the_pilots_shot_sounds_once_whether_its_bolt_its_cost_or_both_are_seen() {
    let rig = &mut Rig::new();
    for (shot, (costs, is_seen)) in [(true, true), (true, false), (false, true)].into_iter().enumerate() {
        rig.view.own.energy -= if costs { rig.view.own.gun.energy } else { 0.0 };
        let mut cues = rig.cues();
        rig.view.bolts = Vec::from_iter(is_seen.then(|| bolt(0, Weapon::Pulse, Vec3::ZERO, 10.0)));
        rig.view.bolts.iter_mut().for_each(|bolt| bolt.shot = Tick(shot as i64));
        cues.extend(rig.cues_for(1));
        assert_eq!(cues, [Cue::Pulse]);
    }
}

#[test]
fn a_bounce_is_a_crash_only_at_a_rock_and_louder_when_harder() {
    let rock = *around().asteroids().max_by(|a, b| a.radius.total_cmp(&b.radius)).unwrap();
    let bounce = |position, speed: f32| {
        let rig = &mut Rig::new();
        (rig.view.own.body.position, rig.view.own.body.velocity) = (position, Vec3::NEG_Y * speed);
        rig.frame();
        rig.view.own.body.velocity *= -0.55;
        rig.frame().cues.iter().find(|(cue, _)| *cue == Cue::Crash).map(|(_, delivery)| delivery.gain)
    };
    let above = rock.position + Vec3::Y * (rock.radius + Body::RADIUS + 1.0);
    assert!(bounce(above, 80.0).unwrap() > 2.0 * bounce(above, 12.0).unwrap());
    assert_eq!([bounce(above, 3.0), bounce(at(0.0, 0.0, 0.0), 80.0)], [None, None]);
}

#[test]
fn a_wreck_has_no_engine_and_a_new_ship_launches_or_teleports() {
    let rig = &mut Rig::new();
    let leap = |rig: &mut Rig| {
        rig.view.own.life = rig.view.own.life.next();
        rig.view.own.body.position += Vec3::X * 2000.0;
    };
    leap(rig);
    rig.view.own.wreck = Some(Wreck { position: at(0.0, 0.0, 0.0), seconds_left: 3.0 });
    assert!(rig.cues().is_empty() && rig.held(Loop::MediumEngine).is_empty());
    rig.view.own.wreck = None;
    assert_eq!(rig.cues(), [Cue::Launch]);
    leap(rig);
    assert_eq!(rig.cues_for(1), [Cue::Teleport]);
}

#[test]
fn alarms_sound_once_and_the_heartbeat_dies_away() {
    let rig = &mut Rig::new();
    rig.view.own.health = 20.0;
    assert_eq!(rig.cues_for(30), [&[Cue::LowHealth][..], &[Cue::Heartbeat; 8]].concat());
    let alarms = [20.0, 30.0, 20.0, 60.0, 20.0].map(|energy| {
        rig.view.own.energy = energy;
        rig.cues().contains(&Cue::LowEnergy)
    });
    assert_eq!(alarms, [true, false, false, false, true]);
    let locks = [Some(1), Some(3), None].map(|lock| {
        rig.lock = lock.map(PlayerId);
        rig.cues()
    });
    assert_eq!(locks, [vec![Cue::Lock], vec![], vec![]]);
}

#[test]
fn the_pulse_comes_with_an_enemy_and_outlasts_it_a_while() {
    let rig = &mut Rig::new();
    let pulses = [(Some(2), 1), (Some(1), 1), (None, 3), (None, 4)].map(|(player, seconds)| {
        rig.view.ships = Vec::from_iter(player.map(|id| ship(id, at(0.0, 0.0, -300.0), Vec3::ZERO)));
        rig.cues_for(seconds);
        rig.held(Loop::Tension).len()
    });
    assert_eq!(pulses, [0, 1, 1, 0]);
}
