//! Walking on a planet, and what creatures do.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_game::planets::{Species, Threat, Tuning, WIDTH, Wits, may_harm, standing};
use beltfire_game::{Axis, Command, Direction, Launch, Life, PlayerId, Rules, Ship, Tick};
use beltfire_world::planet::{
    Building, Facing, Piece, PieceKind, Planet, PlanetId, PropKind, Site, Slot, Spot, flat,
};
use beltfire_world::{Draw, Position, Vicinity};
use glam::Vec3;

struct Walker {
    planet: Planet,
    site: Site,
    rules: Rules,
    around: Vicinity,
    ship: Ship,
    tick: Tick,
}

impl Walker {
    /// In the middle of the southern row of a house plot with these pieces.
    fn among(pieces: &[(PieceKind, [i8; 3], Slot)], is_open: bool) -> Self {
        let (planet, rules) = (Planet::new(1, PlanetId::ALL[1]), Tuning::default().rules());
        let (site, mut around) = (planet.sites()[0], Vicinity::new(&planet.clone().into()));
        let building: Building = (pieces.iter())
            .map(|&(kind, [x, z, level], slot)| {
                let mut piece = Piece::new(kind, Facing::North, 0);
                piece.is_open = is_open;
                (Spot { x, z, level, slot }, piece)
            })
            .collect();
        around.furnish(&Arc::new(BTreeMap::from([(site.tile, Arc::new(building))])));
        let feet = site.origin() + Vec3::new(10.0, 0.0, 22.0);
        let ship =
            Ship::walker((PlayerId(0), Life(0)), standing(feet, feet + Vec3::NEG_Z), None, Tick(0), &rules);
        Self { planet, site, rules, around, ship, tick: Tick(0) }
    }

    fn step(&mut self, command: &Command) -> Option<Launch> {
        self.tick = self.tick + 1;
        self.ship.step(self.tick, command, &self.rules, &mut self.around)
    }

    /// Goes north, and gives the highest that its feet came above the site.
    fn go(&mut self, seconds: f32, press: impl Fn(&mut Command)) -> f32 {
        let mut command = Command::default();
        command.thrust = Axis::new(1.0);
        press(&mut command);
        let heights = (0..(seconds * 60.0) as u32).map(|_| {
            self.step(&command);
            self.offset().y
        });
        heights.fold(f32::MIN, f32::max)
    }

    /// From the site's north-west corner.
    fn offset(&self) -> Vec3 {
        self.ship.body.feet() - self.site.origin()
    }
}

#[track_caller]
fn near(value: f32, wanted: f32, within: f32) {
    assert!((value - wanted).abs() <= within, "{value} is not {wanted}");
}

#[test]
fn it_walks_runs_and_jumps_as_the_rules_say_and_then_is_quite_still() {
    let mut walker = Walker::among(&[], false);
    walker.go(1.0, |_| {});
    near(walker.ship.body.velocity.z, -5.0, 0.01);
    walker.go(1.0, |command| (command.boost, command.strafe) = (true, Axis::new(1.0)));
    near(walker.ship.body.velocity.length(), 9.5, 0.02);
    assert!(walker.ship.body.velocity.x > 6.0, "right is east, and a diagonal is no faster");
    // 7 m/s against 20 m/s², by steps of a tick.
    near(
        walker.go(0.6, |command| (command.thrust, command.lift) = (Axis(0), Axis(127))),
        7.0 * 7.0 / 40.0 + 0.06,
        0.02,
    );
    walker.go(2.0, |command| command.thrust = Axis(0));
    let still = walker.ship;
    walker.go(1.0, |command| command.thrust = Axis(0));
    assert_eq!((walker.ship.body, still.body.velocity), (still.body, Vec3::ZERO));
}

#[test]
fn a_wall_or_a_closed_door_stops_a_runner_and_a_bullet_and_an_open_door_stops_neither() {
    for (kind, is_open, stops) in
        [(PieceKind::Wall, false, true), (PieceKind::Door, false, true), (PieceKind::Door, true, false)]
    {
        let mut walker = Walker::among(&[(kind, [2, 3, 0], Slot::North)], is_open);
        walker.ship.wield(beltfire_game::Weapon::Scattergun);
        let mut fire = Command::default();
        fire.fire = true;
        assert_eq!(walker.step(&fire).unwrap().reach, if stops { 10 } else { 22 });
        walker.go(2.0, |command| (command.boost, command.lift) = (true, Axis(127 * i8::from(stops))));
        assert_eq!(
            (walker.offset().z - (12.0 + Spot::SLAB / 2.0 + WIDTH / 2.0)).abs() < 0.01,
            stops,
            "{kind:?}"
        );
    }
}

#[test]
fn no_shot_passes_between_a_wall_and_the_one_that_stands_on_it() {
    for (kind, is_open) in [(PieceKind::Wall, false), (PieceKind::Door, true)] {
        let walker = Walker::among(
            &[(kind, [2, 3, 0], Slot::North), (PieceKind::Wall, [2, 3, 1], Slot::North)],
            is_open,
        );
        for tenths in 28..60 {
            let from = walker.site.origin() + Vec3::new(10.0, tenths as f32 / 10.0 + 0.05, 14.0);
            assert!(
                walker.around.sweep(Position::at(from), Vec3::NEG_Z * 4.0, 0.0).is_some(),
                "{kind:?} at {tenths}"
            );
        }
    }
}

#[test]
fn stairs_lead_to_the_next_floor_and_a_ceiling_ends_a_jump() {
    use PieceKind::{Floor, Foundation, Stairs, Wall};
    let mut pieces = vec![
        (Stairs, [2, 3, 0], Slot::Middle),
        (Floor, [2, 2, 1], Slot::Floor),
        (Wall, [2, 2, 1], Slot::North),
        (Wall, [2, 3, 0], Slot::North),
    ];
    pieces.extend([2, 3, 4].map(|z| (Foundation, [2, z, 0], Slot::Floor)));
    for boost in [false, true] {
        let mut walker = Walker::among(&pieces, false);
        walker.go(4.0, |command| command.boost = boost);
        near(walker.offset().y, Spot::STOREY + Spot::SLAB, 0.01);
        near(walker.offset().z, 8.55, 0.01);
        walker.go(2.5, |command| command.thrust = Axis::new(-1.0));
        assert!(walker.offset().y < 0.31 && walker.ship.body.velocity.y == 0.0, "{}", walker.offset());
    }
    let mut walker =
        Walker::among(&[(Foundation, [2, 5, 0], Slot::Floor), (Floor, [2, 5, 1], Slot::Floor)], false);
    near(
        walker.go(2.0, |command| (command.thrust, command.lift) = (Axis(0), Axis(127))),
        Spot::STOREY - 1.8,
        0.01,
    );
}

#[test]
fn no_run_of_commands_leaves_a_closed_room() {
    use PieceKind::{Chest, Foundation, Light, Roof, Stairs, Wall};
    let mut pieces = vec![
        (Chest, [2, 5, 0], Slot::Middle),
        (Light, [2, 5, 0], Slot::Corner),
        (Stairs, [3, 5, 0], Slot::Middle),
    ];
    for x in [2, 3] {
        pieces.extend([(Foundation, [x, 5, 0], Slot::Floor), (Roof, [x, 5, 2], Slot::Floor)]);
        for level in [0, 1] {
            pieces.extend([(Wall, [x, 5, level], Slot::North), (Wall, [x, 6, level], Slot::North)]);
            pieces.push((Wall, [2 * x - 2, 5, level], Slot::West));
        }
    }
    for seed in 0..20 {
        let (mut walker, mut draw) = (Walker::among(&pieces, false), Draw::new(&[seed]));
        for _ in 0..200 {
            let (aim, lift) = (Direction::new(draw.direction()), Axis::new(draw.between(-1.0, 1.0)));
            walker.go(0.4, |command| (command.aim, command.boost, command.lift) = (aim, true, lift));
            let at = walker.offset();
            assert!(
                (8.0..16.0).contains(&at.x) && (20.0..24.0).contains(&at.z) && at.y < 5.0,
                "{at} by {seed}"
            );
        }
    }
}

#[test]
fn a_long_ramble_stays_on_the_ground_out_of_trees_and_out_of_the_sea() {
    for seed in 0..4 {
        let (mut walker, mut draw) = (Walker::among(&[], false), Draw::new(&[seed]));
        let outward = draw.direction().with_y(0.0).normalize();
        for _ in 0..600 {
            let aim = Direction::new(outward + draw.direction() * 1.2);
            walker.go(0.5, |command| (command.aim, command.boost) = (aim, true));
            let (feet, planet) = (walker.ship.body.feet(), &walker.planet);
            assert!(
                walker.ship.is_valid(&walker.rules) && feet.y >= planet.height(feet) - 0.01 && feet.y >= -1.3,
                "{feet}"
            );
            let mut trees = planet.props_near(feet, 3.0).filter(|prop| prop.kind == PropKind::Tree);
            assert!(!trees.any(|tree| walker.ship.body.is_in(&tree.bulk())), "{feet}");
        }
        assert!(flat(walker.ship.body.feet()).length() > 250.0, "{}", walker.ship.body.feet());
    }
}

#[test]
fn a_walker_wades_into_water_and_stops_short_of_lava() {
    for (id, lowest) in [(PlanetId::ALL[1], -1.0), (PlanetId::ALL[4], 0.15)] {
        let (mut walker, planet) = (Walker::among(&[], false), Planet::new(1, id));
        let inland = (0..1_480).rev().map(|metres| planet.below(Vec3::NEG_Z * metres as f32));
        (walker.ship.body, walker.around) = (
            standing({ inland }.find(|place| place.y > 0.25).unwrap(), Vec3::NEG_Z * 2e3),
            Vicinity::new(&planet.into()),
        );
        walker.go(8.0, |_| {});
        near(walker.ship.body.feet().y, lowest + 0.03, 0.035);
    }
}

/// How far a creature ends from someone who stands 10 m away, and how often it attacked.
fn encounter(species: Species, is_attacker: bool, is_barred: impl Fn(Vec3) -> bool) -> (f32, usize) {
    let mut it = Walker::among(&[], false);
    let (feet, mut command, mut attacks) = (it.ship.body.feet(), Command::default(), 0);
    it.ship = Ship::walker((PlayerId(1), Life(0)), it.ship.body, Some(species), Tick(0), &it.rules);
    let (mut wits, person) = (Wits::new(species, feet, Tick(0), Draw::new(&[1])), feet + Vec3::NEG_Z * 10.0);
    while it.tick.0 < 360 {
        if it.tick.0 % Wits::GAP == 0 {
            let threat = Some(Threat { feet: person, is_attacker });
            command =
                wits.think(it.tick, &it.ship.body, threat, &it.rules, |place| is_barred(place - person));
        }
        attacks += it.step(&command).into_iter().count();
    }
    (it.ship.body.feet().distance(person), attacks)
}

#[test]
fn each_temper_wanders_flees_or_hunts() {
    let meet = |species, is_attacker| encounter(species, is_attacker, |_| false);
    for fierce in [(Species::Prowler, false), (Species::Skitter, false), (Species::Tusker, true)] {
        let (distance, attacks) = meet(fierce.0, fierce.1);
        assert!(distance < 2.2 && attacks >= 2, "{fierce:?}: {distance} {attacks}");
    }
    for afraid in [(Species::Strider, false), (Species::Grazer, true)] {
        let (distance, attacks) = meet(afraid.0, afraid.1);
        assert!(distance > 25.0 && attacks == 0, "{afraid:?}: {distance}");
    }
    for calm in [Species::Grazer, Species::Tusker] {
        let (distance, attacks) = meet(calm, false);
        assert!(distance != 10.0 && distance < 22.0 && attacks == 0, "{calm:?}: {distance}");
    }
    let (distance, attacks) = meet(Species::Drifter, false);
    assert!(distance > 9.0 && attacks >= 3, "it spits from where it is");
    let (distance, attacks) = encounter(Species::Prowler, false, |offset| offset.length() < 6.0);
    assert!(distance > 6.0 && attacks == 0, "it keeps out of a sanctuary: {distance}");
}

#[test]
fn people_hurt_each_other_only_on_a_colony_and_outside_sanctuaries() {
    let [capital, colony] = [0, 1].map(|index| Planet::new(1, PlanetId::ALL[index]));
    let [people, hunt] = [[0, 2], [0, 1]].map(|pair| pair.map(PlayerId));
    assert!(may_harm(&colony, people, [false; 2]) && may_harm(&capital, hunt, [false; 2]));
    assert!(!may_harm(&capital, people, [false; 2]));
    assert!(!may_harm(&colony, people, [true, false]) && !may_harm(&colony, people, [false, true]));
    let rules = Tuning::default().rules();
    assert_eq!(
        [(0, 2), (1, 2), (1, 3), (2, 2)].map(|(a, b)| rules.can_hit(PlayerId(a), PlayerId(b))),
        [true, true, false, false]
    );
}
