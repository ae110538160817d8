//! What must be true of a picture.

use std::time::Duration;

use beltfire_render::{Beacon, BlastKind, BoltKind, Bubble, Camera, Hit, Platform, Quality, Ship, ShipKind};
use glam::{Quat, Vec2, Vec3};

use crate::scenes::{
    BLUE, ORANGE, PLANET, SHIP_KINDS, SUN, ahead, blast, bolt, crowd, looking, rock, ship, with,
};
use crate::studio::{SIZE, Studio, grey};

pub(crate) const MIDDLE: Vec2 = Vec2::ZERO;

#[track_caller]
pub(crate) fn within(what: &str, value: f32, range: impl std::ops::RangeBounds<f32> + std::fmt::Debug) {
    assert!(range.contains(&value), "{what} is {value}, not in {range:?}");
}

pub(crate) fn the_sky_has_a_nebula_stars_a_sun_and_a_planet(studio: &mut Studio) {
    for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let sky = studio.take(&looking(way));
        within("the sky's brightness", grey(sky.mean(MIDDLE, 1.0)), 0.02..0.45);
        let is_star = |three: &&[Vec3]| grey(three[1]) - grey(three[0]).max(grey(three[2])) > 0.05;
        within("stars", sky.lines().flat_map(|row| row.windows(3)).filter(is_star).count() as f32, 30.0..);
    }
    let sky = studio.take(&with(|_| {}));
    let coloured = sky.pixels.iter().filter(|rgb| rgb.z - rgb.min_element() > 0.12).count();
    within("the nebula's share", coloured as f32 / sky.pixels.len() as f32, 0.1..);
    within("the sun", grey(studio.take(&looking(SUN)).mean(MIDDLE, 0.02)), 0.93..);
    let planet = studio.take(&looking(PLANET)).mean(MIDDLE, 0.05);
    within("the planet's warmth", planet.x - planet.z, 0.08..);
}

pub(crate) fn asteroids_are_textured_and_lit_by_the_sun_near_and_far(studio: &mut Studio) {
    for reach in [0.8, 0.2, 0.04] {
        let radius = 100.0 * reach * Camera::default().half_extent().y;
        let picture = studio.take(&with(|scene| scene.rocks.push(rock(ahead(100.0), radius))));
        let sunward = Vec2::new(-0.55 * 9.0 / 16.0, 0.28) * reach;
        let [day, night] = [sunward, -sunward].map(|at| grey(picture.mean(at, reach * 0.2)));
        within("an asteroid's day over its night", day / night, 1.5..);
        within("its roughness", picture.roughness(sunward, reach * 0.2), 0.006..);
    }
}

pub(crate) fn ships_differ_in_outline_and_wear_their_colour(studio: &mut Studio) {
    let sky = studio.take(&with(|_| {}));
    let mut take = |kind, metres, colour| {
        studio.take(&with(|scene| scene.ships.push(ship(kind, ahead(metres), colour))))
    };
    let outlines = SHIP_KINDS.map(|kind| take(kind, 18.0, ORANGE).changed(&sky));
    for (one, other) in [(0, 1), (1, 2), (2, 0), (3, 0), (3, 1), (3, 2)] {
        let count = |test: fn(bool, bool) -> bool| {
            outlines[one].iter().zip(&outlines[other]).filter(|&(&a, &b)| test(a, b)).count() as f32
        };
        within(
            "the share of two outlines that differs",
            count(|a, b| a != b) / count(|a, b| a || b),
            0.25..0.9,
        );
    }
    for metres in [18.0, 150.0] {
        let [blue, orange] =
            [BLUE, ORANGE].map(|colour| take(ShipKind::Fighter, metres, colour).mean(MIDDLE, 9.0 / metres));
        within("how much redder an orange ship is", (orange - blue).x - (orange - blue).z, 0.05..);
    }
}

/// An asteroid stands dark against the sun's glow. Few columns of pixels should cross its edge in a single step.
pub(crate) fn edges_are_smooth(studio: &mut Studio) {
    let mut scene = looking(SUN);
    scene.rocks.push(rock(scene.camera.orientation * ahead(100.0), 16.0));
    let picture = studio.take(&scene);
    let rows: Vec<_> = picture.lines().collect();
    let steepest = |x: usize| {
        let red: Vec<_> = rows.iter().map(|row| row[x].x).collect();
        let step = |y: usize| (red[y + 1] - red[y]).abs();
        let y = (1..red.len() - 2).max_by(|&a, &b| step(a).total_cmp(&step(b))).unwrap();
        step(y) / (step(y - 1) + step(y) + step(y + 1))
    };
    within("the steepest step's share of an edge", (220..260).map(steepest).sum::<f32>() / 40.0, ..0.84);
}

pub(crate) fn bright_light_blooms_and_falls_on_what_is_near(studio: &mut Studio) {
    let sky = studio.take(&with(|_| {}));
    // The ball reaches 0.25 from the middle, and has nothing near it to light.
    let ball = studio.take(&with(|scene| scene.bolts.push(bolt(BoltKind::Flak, ahead(24.0)))));
    let beside = Vec2::new(0.2, 0.0);
    within("the bloom beside a light", ball.mean(beside, 0.03).x - sky.mean(beside, 0.03).x, 0.012..0.4);

    let mut scene = with(|scene| scene.rocks.push(rock(ahead(100.0), 40.0)));
    let night = Vec2::new(0.25, -0.15);
    let dark = studio.take(&scene).mean(night, 0.05);
    scene.blasts.push(blast(BlastKind::Explosion, Vec3::new(110.0, -20.0, -30.0), 1.2));
    within(
        "the light of a fire outside the picture",
        studio.take(&scene).mean(night, 0.05).x - dark.x,
        0.03..,
    );
}

pub(crate) fn boost_blurs_the_edges_and_leaves_the_middle_sharp(studio: &mut Studio) {
    let mut scene = looking(-SUN);
    scene.rocks.push(rock(-SUN * 135.0, 100.0));
    let sharp = studio.take(&scene);
    scene.blur = 1.0;
    let blurred = studio.take(&scene);
    let kept = |at| blurred.roughness(at, 0.12) / sharp.roughness(at, 0.12);
    within("detail kept in the middle", kept(MIDDLE), 0.95..1.05);
    within("detail kept at the side", kept(Vec2::new(0.9, 0.3)), ..0.6);
    within(
        "the change in brightness",
        grey(blurred.mean(MIDDLE, 2.0) - sharp.mean(MIDDLE, 2.0)).abs(),
        ..0.03,
    );
}

pub(crate) fn every_effect_shows_and_none_floods_the_picture(studio: &mut Studio) {
    let fighter = || ship(ShipKind::Fighter, ahead(50.0), BLUE);
    let beacon = Beacon {
        position: ahead(300.0),
        radius: 120.0,
        colour: BLUE,
        progress: 0.0,
        progress_colour: ORANGE,
    };
    let platform = Platform { position: ahead(120.0), colour: BLUE, target: None, burning: 0.0 };
    let of_ship = |ship: Ship| with(|scene| scene.ships.push(ship));
    let of_bolt = |kind| with(|scene| scene.bolts.push(bolt(kind, ahead(70.0))));
    let of_blast = |kind, metres, age| with(|scene| scene.blasts.push(blast(kind, ahead(metres), age)));
    let of_beacon = |progress| with(|scene| scene.beacons.push(Beacon { progress, ..beacon }));
    let of_platform = |target| with(|scene| scene.platforms.push(Platform { target, ..platform }));
    let (sky, idle) = (with(|_| {}), of_ship(fighter()));
    let pairs = [
        ("flames", &idle, of_ship(Ship { thrust: 2.0, ..fighter() })),
        ("a muzzle flash", &idle, of_ship(Ship { firing: 1.0, ..fighter() })),
        ("a fire", &idle, of_ship(Ship { burning: 1.0, ..fighter() })),
        ("a hit", &idle, of_ship(Ship { hit: Some(Hit { toward: Vec3::Z, age: 0.2 }), ..fighter() })),
        ("a pulse", &sky, of_bolt(BoltKind::Pulse)),
        ("a lance", &of_bolt(BoltKind::Pulse), of_bolt(BoltKind::Lance)),
        ("flak", &of_bolt(BoltKind::Pulse), of_bolt(BoltKind::Flak)),
        ("an explosion", &sky, of_blast(BlastKind::Explosion, 150.0, 0.5)),
        ("smoke", &sky, of_blast(BlastKind::Explosion, 150.0, 4.0)),
        ("sparks", &sky, of_blast(BlastKind::Sparks, 100.0, 0.05)),
        ("a warp", &sky, of_blast(BlastKind::Warp, 100.0, 0.2)),
        ("a capture", &sky, of_blast(BlastKind::Capture, 500.0, 0.5)),
        ("a point", &sky, of_beacon(0.0)),
        ("its progress", &of_beacon(0.3), of_beacon(0.8)),
        (
            "a regenerator",
            &sky,
            with(|scene| scene.bubbles.push(Bubble { position: ahead(300.0), radius: 60.0, colour: BLUE })),
        ),
        ("a platform", &sky, of_platform(None)),
        ("its beam", &of_platform(None), of_platform(Some(Vec3::new(90.0, 0.0, -120.0)))),
    ];
    for (what, without, with) in pairs {
        within(what, studio.take(&with).share_changed(&studio.take(without)), 0.0005..0.25);
    }
}

/// A value that is not a number would otherwise be spread over the picture by the bloom.
pub(crate) fn nonsense_spoils_nothing(studio: &mut Studio) {
    let sky = studio.take(&with(|_| {}));
    for position in [Vec3::NAN, Vec3::ZERO, Vec3::Y * 100.0, Vec3::INFINITY] {
        let scene = with(|scene| {
            scene.ships.push(Ship {
                burning: 1.0,
                shield: 1.0,
                orientation: Quat::NAN,
                ..ship(ShipKind::Scout, position, BLUE)
            });
            scene.bolts.push(bolt(BoltKind::Lance, position));
            scene.blasts.extend([BlastKind::Sparks, BlastKind::Warp].map(|kind| blast(kind, position, 0.3)));
            scene.platforms.push(Platform {
                position: position + Vec3::Z * 30.0,
                colour: BLUE,
                target: Some(position),
                burning: 1.0,
            });
            scene.rocks.push(rock(position + Vec3::Z * 50.0, 10.0));
        });
        within("the share spoiled", studio.take(&scene).share_changed(&sky), ..0.15);
    }
}

pub(crate) fn draw_calls_do_not_grow_with_ships_or_asteroids(studio: &mut Studio) {
    let [few, many] = [(20, 20), (1000, 5000)].map(|(ships, rocks)| {
        studio.take(&crowd(ships, rocks));
        let tally = studio.renderer.tally();
        assert_eq!((tally.ships, tally.rocks), (ships as u32, rocks as u32));
        tally
    });
    assert_eq!(few.draw_calls, many.draw_calls);
    assert!(many.triangles > few.triangles && many.draw_calls <= 50, "{many:?}");
}

pub(crate) fn any_size_and_pace_give_the_same_scene(studio: &mut Studio) {
    let scene = with(|scene| scene.rocks.push(rock(ahead(100.0), 30.0)));
    let spots = [MIDDLE, Vec2::new(-0.7, 0.6), Vec2::new(0.6, -0.6)];
    let usual = studio.take(&scene);
    assert_eq!(studio.take_at(&scene, [1, 1]).pixels.len(), 1);
    let odd = studio.take_at(&scene, [333, 187]);
    (0..100).for_each(|_| studio.renderer.pace(Duration::from_millis(50)));
    let hurried = studio.take(&scene);
    assert_eq!(studio.renderer.tally().size != SIZE, studio.renderer.quality() == Quality::Low);
    for (picture, at) in [&odd, &hurried].into_iter().flat_map(|picture| spots.map(|at| (picture, at))) {
        within("the change in colour", picture.mean(at, 0.2).distance(usual.mean(at, 0.2)), ..0.04);
    }
}
