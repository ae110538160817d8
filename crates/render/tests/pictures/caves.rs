//! What must be true of a picture in a cave.

use beltfire_render::{Blast, BlastKind, Bolt, BoltKind, Cave, Colour, Scene, Ship, ShipKind};
use glam::{Vec2, Vec3};

use crate::checks::{MIDDLE, within};
use crate::scenes::{ORANGE, SUN, ahead, blast, bolt, looking, ship, with};
use crate::studio::{Studio, grey};

const TILE: f32 = 36.0;
const RED: Colour = Colour::new(1.0, 0.2, 0.15);
/// A long corridor along Z, and two short ones along X with one wall between them.
const ROWS: [&str; 9] = [
    "#########",
    "#.#...###",
    "#.#######",
    "#.#...###",
    "#.#######",
    "#.#######",
    "#.#######",
    "#.#######",
    "#########",
];
const CORRIDOR: [usize; 2] = [1, 7];
/// Here the wall is 18 m ahead, and the next corridor begins at 54 m.
const AT_WALL: [usize; 2] = [4, 3];

/// With the eye in the middle of a tile.
fn cave([x, z]: [usize; 2]) -> Cave {
    let open = ROWS.concat().chars().map(|tile| tile == '.').collect();
    let corner = -(Vec3::new(x as f32, 0.0, z as f32) + 0.5) * TILE;
    Cave { seed: 1, side: ROWS.len(), open, tile: TILE, height: TILE, corner }
}

fn inside(tile: [usize; 2], add: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = with(add);
    scene.cave = Some(cave(tile));
    scene
}

/// The picture starts black, and all that is drawn has some fog before it.
pub(crate) fn a_cave_hides_the_sky_and_leaves_no_trace(studio: &mut Studio) {
    let sky = studio.take(&looking(SUN));
    for way in [SUN, Vec3::NEG_Z, Vec3::NEG_ONE, Vec3::ONE] {
        let mut scene = looking(way);
        scene.cave = Some(cave(CORRIDOR));
        let picture = studio.take(&scene);
        within("the darkest pixel", picture.pixels.iter().copied().map(grey).fold(1.0, f32::min), 0.006..);
        within("the brightness where the sun would be", grey(picture.mean(MIDDLE, 0.1)), 0.04..0.6);
    }
    assert!(studio.take(&looking(SUN)).pixels == sky.pixels);
}

pub(crate) fn walls_are_textured_and_lit_in_their_regions_colour(studio: &mut Studio) {
    within("a wall's roughness", studio.take(&inside(AT_WALL, |_| {})).roughness(MIDDLE, 0.6), 0.004..);
    for seed in [0, 2, 3] {
        let cave = Cave { seed, ..cave(AT_WALL) };
        let light = cave.landmarks().into_iter().find(|light| light.tile == [3, 3]).unwrap();
        assert_eq!(light.colour, cave.colour_at(AT_WALL));
        let mut scene = looking(Vec3::NEG_X);
        scene.cave = Some(cave);
        let tint = |colour: Vec3| (colour - grey(colour)).normalize();
        within(
            "the tints' likeness",
            tint(studio.take(&scene).mean(MIDDLE, 1.0)).dot(tint(light.colour)),
            0.7..,
        );
    }
}

pub(crate) fn a_wall_hides_a_ship_that_stands_out_in_the_open(studio: &mut Studio) {
    let manticore = Ship { thrust: 1.0, ..ship(ShipKind::Manticore, ahead(72.0), ORANGE) };
    let mut pair = |tile| {
        [0, 1].map(|count| studio.take(&inside(tile, |scene| scene.ships.resize(count, manticore.clone()))))
    };
    let [without, with] = pair(AT_WALL);
    within("what shows of a ship behind a wall", with.share_changed(&without), ..=0.0);
    let [without, with] = pair(CORRIDOR);
    within("how much brighter a ship is", grey(with.mean(MIDDLE, 0.06) - without.mean(MIDDLE, 0.06)), 0.2..);
}

pub(crate) fn fire_lights_the_wall_near_it_and_none_passes_through(studio: &mut Studio) {
    let mut reddening = |add: &dyn Fn(&mut Scene)| {
        let [dark, lit] = [inside(AT_WALL, |_| {}), inside(AT_WALL, add)].map(|scene| studio.take(&scene));
        (lit.mean(MIDDLE, 0.8) - dark.mean(MIDDLE, 0.8)).x
    };
    // Each is behind the eye, so only its light shows.
    let behind = Vec3::Z * 2.0;
    let dart = Bolt { colour: RED, ..bolt(BoltKind::Ricochet, behind) };
    within("a bolt's light", reddening(&|scene| scene.bolts.push(dart)), 0.05..);
    let bounce = Blast { colour: RED, ..blast(BlastKind::Bounce, behind, 0.0) };
    within("a bounce's light", reddening(&|scene| scene.blasts.push(bounce)), 0.01..);
    let gunner = Ship { firing: 1.0, ..ship(ShipKind::Manticore, Vec3::Z * 10.0, RED) };
    within("a muzzle's light", reddening(&|scene| scene.ships.push(gunner.clone())), 0.01..);

    // An explosion reaches further than a wall is thick.
    let mut along = |position| {
        let mut scene = looking(Vec3::X);
        scene.cave = Some(cave([3, 3]));
        let dark = studio.take(&scene).mean(MIDDLE, 2.0);
        scene.blasts.push(blast(BlastKind::Explosion, position, 0.05));
        (studio.take(&scene).mean(MIDDLE, 2.0) - dark).x
    };
    within("an explosion's light", along(Vec3::NEG_X * 14.0), 0.04..);
    within("its light through a wall", along(Vec3::new(40.0, 0.0, -56.0)).abs(), ..0.001);
}

pub(crate) fn bolts_show_from_near_and_far_and_not_before_their_bounce(studio: &mut Studio) {
    let mut take = |bolt: Option<Bolt>| studio.take(&inside(CORRIDOR, |scene| scene.bolts.extend(bolt)));
    let empty = take(None);
    for kind in [BoltKind::Ricochet, BoltKind::Corkscrew] {
        for metres in [5.0, 200.0] {
            let coming = take(Some(Bolt { direction: Vec3::Z, ..bolt(kind, ahead(metres)) }));
            within(
                "a bolt that comes head on",
                (coming.mean(MIDDLE, 0.015) - empty.mean(MIDDLE, 0.015)).x,
                0.3..,
            );
        }
    }
    let [long, short] =
        [50.0, 1.0].map(|flown| take(Some(Bolt { flown, ..bolt(BoltKind::Ricochet, ahead(40.0)) })));
    let tail = Vec2::new(-0.17, 0.0);
    within("the tail that a bounce cuts off", (long.mean(tail, 0.015) - short.mean(tail, 0.015)).x, 0.2..);
}

pub(crate) fn a_cave_that_makes_no_sense_is_drawn_all_the_same(studio: &mut Studio) {
    let strays = [Vec3::NAN, Vec3::INFINITY, Vec3::splat(1e20), Vec3::ZERO]
        .map(|corner| Cave { corner, ..cave(CORRIDOR) });
    let broken = [
        Cave { side: 0, ..cave(CORRIDOR) },
        Cave { side: 55, ..cave(CORRIDOR) },
        Cave { tile: 0.0, ..cave(CORRIDOR) },
    ];
    for cave in strays.into_iter().chain(broken) {
        let mut scene = with(|scene| scene.ships.push(ship(ShipKind::Manticore, Vec3::NAN, ORANGE)));
        scene.cave = Some(cave);
        within("the picture's brightness", grey(studio.take_at(&scene, [64, 36]).mean(MIDDLE, 1.0)), ..0.5);
    }
}
