//! What classes, weapons, upgrades and wares do to a ship.

use beltfire_game::belt::Theatre;
use beltfire_game::{
    Axis, Body, Class, Command, Launch, Life, Outfit, PlayerId, Request, Rules, Ship, Spread, Tick, Upgrade,
    Ware, Weapon,
};
use beltfire_world::Position;
use beltfire_world::Vicinity;
use beltfire_world::belt::Belt;
use glam::{Quat, Vec3};

/// A ship of that level in open space.
fn fitted(outfit: Outfit, level: u8, rules: &Rules) -> Ship {
    let belt = &Belt::new(1, 1);
    let mut ship = Ship::spawn(PlayerId(0), Life(0), Tick(0), level, rules, belt);
    ship.obey(&Request::Refit(outfit), &Theatre { tick: Tick(0), rules, belt, level, state_of: &|_| None })
        .unwrap();
    ship.body = Body::new(Position::from_metres(0, 5000, 0), Quat::IDENTITY);
    ship
}

/// A fighter with nine marks in one upgrade, which is 45%.
fn upgraded(upgrade: Upgrade) -> Ship {
    let mut outfit = Outfit::default();
    outfit.spread = Spread::evenly(&[upgrade]);
    fitted(outfit, 3, &Rules::default())
}

fn fly(ship: &mut Ship, seconds: i64, rules: &Rules, press: impl Fn(&mut Command)) -> Vec<Launch> {
    let (mut around, mut command) = (Vicinity::new(&Belt::new(1, 1).into()), Command::default());
    press(&mut command);
    (0..60 * seconds).filter_map(|tick| ship.step(Tick(1000 + tick), &command, rules, &mut around)).collect()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 0.005 * expected, "{actual} is not {expected}");
}

#[test]
fn each_upgrade_adds_its_share() {
    let rules = &Rules::default();
    let after = |upgrade, seconds, press: fn(&mut Command)| {
        let mut ship = upgraded(upgrade);
        ship.health = 50.0;
        (fly(&mut ship, seconds, rules, press), ship)
    };
    assert_near(after(Upgrade::Damage, 1, |c| c.fire = true).0[0].damage(rules), 5.0 * 1.45);
    assert_eq!(after(Upgrade::FireRate, 5, |c| c.fire = true).0.len(), (5.0 * 6.0 * 1.45) as usize + 1);
    assert_near(upgraded(Upgrade::Energy).energy, 145.0);
    assert_near(after(Upgrade::Boost, 4, |c| c.boost = true).1.body.velocity.length(), 290.0);
    assert_near(
        after(Upgrade::Agility, 2, |c| c.pitch = Axis::new(1.0)).1.body.spin.x.to_degrees(),
        80.0 * 1.45,
    );
    assert_near(upgraded(Upgrade::Health).health, 145.0);
    assert_near(after(Upgrade::Regeneration, 10, |_| {}).1.health, 50.0 + 10.0 * 9.0 * 0.3);
}

#[test]
fn each_weapon_kills_a_fighter_in_three_to_five_seconds_on_one_charge() {
    let rules = &Rules::default();
    for &weapon in Weapon::BELT {
        let shots =
            fly(&mut fitted(Outfit::new(Class::Fighter, weapon), 0, rules), 6, rules, |c| c.fire = true);
        let last = shots[(100.0 / shots[0].damage(rules)).ceil() as usize - 1];
        assert!((180..300).contains(&(last.tick - shots[0].tick)), "{weapon:?}");
    }
}

#[test]
fn a_larger_ship_and_a_bursting_shell_are_hit_from_further_off() {
    let rules = &Rules::default();
    let widest_miss = |weapon, class| {
        let shot =
            fly(&mut fitted(Outfit::new(Class::Fighter, weapon), 0, rules), 1, rules, |c| c.fire = true)[0];
        let shot = beltfire_game::Trajectory::new(shot, rules, &Belt::new(1, 1).into());
        (0..30u8).rfind(|&off| {
            shot.strikes([0.0, 1.0], [shot.point_at(200.0) + Vec3::X * f32::from(off); 2], class, rules)
                .is_some()
        })
    };
    let pairs =
        [(Weapon::Pulse, Class::Scout), (Weapon::Lance, Class::Gunship), (Weapon::Flak, Class::Fighter)];
    assert_eq!(pairs.map(|(weapon, class)| widest_miss(weapon, class)), [Some(7), Some(10), Some(13)]);
}

#[test]
fn the_best_ship_under_the_wildest_rules_is_still_valid_and_fits_the_wire() {
    let mut rules = Rules::default();
    (rules.boost_speed, rules.cruise_speed, rules.turn_rate, rules.weapon_range) =
        (320.0, 160.0, 360.0, 2000.0);
    for (&class, &upgrade) in
        Class::ALL.iter().flat_map(|class| Upgrade::ALL.iter().map(move |upgrade| (class, upgrade)))
    {
        let mut outfit = Outfit::new(class, Weapon::Lance);
        outfit.spread = Spread::evenly(&[upgrade]);
        let mut ship = fitted(outfit, 10, &rules);
        Ware::ALL.iter().for_each(|&ware| ship.grant(ware, &rules));
        fly(&mut ship, 3, &rules, |c| c.boost = true);
        assert!(ship.is_valid(&rules) && ship.body.velocity.length() < 500.0);
        ship.energy = ship.full_energy();
        let shot = fly(&mut ship, 1, &rules, |c| (c.fire, c.yaw) = (true, Axis::new(1.0)))[0];
        assert!(ship.is_valid(&rules) && shot.reach < 1 << 14);
        assert_near(shot.damage(&rules), ship.gun(&rules).damage);
    }
}
