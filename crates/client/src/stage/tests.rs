use beltfire_game::view::{Event, Wreck};
use beltfire_game::{Class, PlayerId, Rules, Tick};
use beltfire_render::ShipKind;
use beltfire_world::belt::Belt;
use glam::Quat;

use super::*;
use crate::eye::Eye;
use crate::fixture::{around, at, destroyed, moment, ship, situation, square_eye, tell};
use crate::news::News;

/// The pilot, who is at the eye, and one enemy 200 m ahead.
struct Set {
    stage: Stage,
    view: View,
    seen: u64,
}

impl Set {
    fn new() -> Self {
        let mut set = Self { stage: Stage::new(&Belt::new(1, 3).into()), view: View::default(), seen: 0 };
        set.view.ships.push(ship(1, at(0.0, 0.0, -200.0), Vec3::ZERO));
        set.stage.follow(Position::ORIGIN);
        set.at(0.0);
        set
    }

    fn at(&mut self, seconds: f32) -> Scene {
        self.view.now = moment(seconds);
        self.stage.step(&self.view, self.view.events_after(&mut self.seen));
        let (view, rules, news) = (&self.view, &Rules::default(), &News::default());
        let eye = Eye { velocity: view.own.body.velocity, ..square_eye() };
        let mut scene = Scene::default();
        self.stage.fill(&mut scene, &Situation { eye, ..situation(view, rules, news) });
        scene
    }

    /// Flies the enemy at a speed that changes with time.
    fn fly(&mut self, from: f32, seconds: f32, speed: impl Fn(f32) -> f32) -> render::Ship {
        for tick in 1..=(seconds * 60.0) as u16 {
            let (enemy, time) = (&mut self.view.ships[0], f32::from(tick) / 60.0);
            enemy.velocity = Vec3::NEG_Z * speed(time);
            enemy.position += enemy.velocity / 60.0;
            self.at(from + time);
        }
        self.at(from + seconds).ships.remove(0)
    }
}

fn kinds(scene: &Scene) -> Vec<BlastKind> {
    scene.blasts.iter().map(|blast| blast.kind).collect()
}

#[test]
fn a_trail_covers_the_last_moments_of_one_life_and_the_next_begins_with_a_flash() {
    let mut set = Set::new();
    let enemy = set.fly(0.0, 3.0, |_| 60.0);
    let seconds = enemy.position.distance(enemy.wake.last().unwrap().position) / 60.0;
    assert!((seconds - fleet::TRAIL).abs() < 0.1, "{seconds}");
    set.view.ships[0].life = set.view.ships[0].life.next();
    let scene = set.at(3.1);
    assert_eq!((scene.ships[0].wake.len(), kinds(&scene)), (1, vec![BlastKind::Warp]));
}

#[test]
fn flames_follow_thrust_and_not_speed() {
    let (mut set, rules) = (Set::new(), Rules::default());
    let starting = set.fly(0.0, 0.25, |time| 80.0 * (1.0 - (-time / rules.thrust_time).exp()));
    let cruising = set.fly(0.25, 2.0, |_| 80.0);
    let coasting = set.fly(2.25, 0.4, |time| 80.0 * (-time / rules.coast_time).exp());
    set.view.ships[0].boosting = true;
    let boosting = set.fly(2.65, 1.0, |_| 200.0);
    let thrusts = [starting, cruising, coasting, boosting].map(|ship| ship.thrust);
    assert_eq!(thrusts.map(f32::round), [1.0, 1.0, 0.0, 2.0], "{thrusts:?}");
}

#[test]
fn a_shield_flashes_where_it_is_hit_and_a_badly_damaged_ship_burns() {
    let mut set = Set::new();
    set.view.ships[0].health = 0.6;
    tell(
        &mut set.view,
        Event::Hit { shooter: PlayerId(0), victim: PlayerId(1), position: at(9.0, 0.0, -200.0) },
    );
    let enemy = set.at(0.1).ships.remove(0);
    assert!(enemy.hit.unwrap().toward.abs_diff_eq(Vec3::X, 1e-3) && enemy.burning == 0.0);
    assert!(set.at(1.0).ships[0].hit.is_none());
    set.view.ships[0].health = 0.2;
    let enemy = set.at(1.1).ships.remove(0);
    assert!(enemy.hit.is_some() && enemy.burning > 0.5, "damage with no event shows too");
}

#[test]
fn a_shot_flashes_once_at_the_muzzle_and_sparks_on_an_asteroid() {
    let rock = *around().asteroids().find(|rock| rock.position.within(Position::ORIGIN, 500.0)).unwrap();
    let (mut set, mut bolt) = (Set::new(), Bolt::default());
    (bolt.shooter, bolt.shot, bolt.weapon) = (PlayerId(1), Tick::default(), Weapon::Flak);
    (bolt.position, bolt.direction) = (rock.position + Vec3::Y * (rock.radius + 8.0), Vec3::NEG_Y);
    set.view.ships[0].class = Class::Gunship;
    set.view.bolts.push(bolt);
    let scene = set.at(0.1);
    assert_eq!(
        (scene.ships[0].kind, scene.ships[0].firing, scene.bolts[0].kind),
        (ShipKind::Gunship, 1.0, BoltKind::Flak)
    );
    assert_eq!(set.at(0.3).ships[0].firing, 0.0);
    set.view.bolts.clear();
    assert_eq!(kinds(&set.at(0.35)), [BlastKind::Sparks]);
}

#[test]
fn the_pilot_explodes_and_the_new_ship_appears_when_the_camera_comes_to_it() {
    let mut set = Set::new();
    tell(&mut set.view, destroyed(0, Some(1)));
    (set.view.own.life, set.view.own.invulnerable) = (set.view.own.life.next(), true);
    let shown = [2.9, 0.3].map(|seconds_left| {
        set.view.own.wreck = Some(Wreck { position: Position::ORIGIN, seconds_left });
        let scene = set.at(3.0 - seconds_left);
        (scene.ships.len(), kinds(&scene))
    });
    assert_eq!(shown, [(1, vec![BlastKind::Explosion]), (2, vec![BlastKind::Explosion, BlastKind::Warp])]);
    assert_eq!(kinds(&set.at(8.0)), []);
}

#[test]
fn only_boost_blurs_and_a_near_explosion_shakes_unless_they_are_switched_off() {
    let mut set = Set::new();
    set.view.own.body.velocity = Vec3::NEG_Z * 80.0;
    let calm = set.at(0.1);
    assert_eq!((calm.blur, calm.camera.orientation), (0.0, Quat::IDENTITY));
    set.view.own.body.velocity = Vec3::NEG_Z * 200.0;
    tell(&mut set.view, destroyed(3, None));
    let wild = set.at(0.2);
    assert!(wild.blur == 1.0 && wild.camera.orientation.xyz().length() > 0.002);
    set.stage.lens = Lens { blur: false, shake: false, ..Lens::default() };
    let still = set.at(0.2);
    assert_eq!((still.blur, still.camera.orientation), (0.0, Quat::IDENTITY));
}

#[test]
fn a_cavern_has_splashes_where_bolts_bounce_and_no_ship_or_blast_that_rock_hides() {
    let (cavern, start, _) = crate::fixture::corridor();
    let hidden = cavern.centre(cavern.open_tiles().last().unwrap());
    let (mut stage, mut view, mut bolt) =
        (Stage::new(&cavern.clone().into()), View::default(), Bolt::default());
    (bolt.weapon, bolt.position, bolt.direction) =
        (Weapon::Corkscrew, start + Vec3::new(0.0, 14.0, -50.0), Vec3::NEG_Y);
    (view.own.body.position, view.bolts) = (start, vec![bolt]);
    view.ships = vec![ship(1, start + Vec3::NEG_Z * 100.0, Vec3::ZERO), ship(2, hidden, Vec3::ZERO)];
    stage.step(&view, &[]);
    stage.blasts.add(BlastKind::Explosion, view.now, hidden, Vec3::ZERO, RED);
    (view.bolts[0].bounces, view.bolts[0].straight) = (1, 4.0);
    stage.step(&view, &[]);
    let (mut scene, rules, news) = <(Scene, Rules, News)>::default();
    let eye = Eye { position: start, ..square_eye() };
    stage.fill(&mut scene, &Situation { eye, cavern: Some(&cavern), ..situation(&view, &rules, &news) });
    assert!(scene.cave.is_some() && scene.rocks.is_empty());
    assert_eq!(Vec::from_iter(scene.ships.iter().map(|ship| ship.kind)), [ShipKind::Manticore]);
    let [splash] = scene.blasts[..] else { panic!("{:?}", scene.blasts) };
    assert_eq!(
        (splash.kind, splash.colour, splash.position),
        (BlastKind::Bounce, YELLOW, Vec3::new(0.0, 18.0, -50.0))
    );
}

#[test]
fn a_belt_shows_its_gates_only_when_it_is_part_of_a_universe() {
    let (set, news) = (Set::new(), &News::default());
    for gates in [false, true] {
        let (mut rules, mut scene) = (Rules::default(), Scene::default());
        rules.gates = gates;
        set.stage.fill(&mut scene, &situation(&set.view, &rules, news));
        for gate in Belt::new(1, 3).gates_near(Position::ORIGIN, 1300.0) {
            assert_eq!(
                scene.gates.iter().any(|drawn| drawn.position == gate.position - Position::ORIGIN),
                gates
            );
        }
        assert_eq!(scene.gates.is_empty(), !gates);
    }
}
