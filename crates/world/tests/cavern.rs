//! Caverns, through their public queries.

use beltfire_world::cavern::{Cavern, Routes, Tile};
use beltfire_world::{Draw, Position};
use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Peers of different builds and platforms must agree on the world, so a change here is a change of protocol.
#[test]
fn a_map_is_pinned() {
    let map = "\
        @@@@@@@@@@@@@\n\
        @...........@\n\
        @...%.%.%%%.@\n\
        @...%.%.....@\n\
        @...%.%.%.%.@\n\
        @.....%...%.@\n\
        @.%.%.%.%%%.@\n\
        @...%.......@\n\
        @.%.%.%%%...@\n\
        @.....%#%...@\n\
        @.%.%%%#%...@\n\
        @...%###%...@\n\
        @@@@@@@@@@@@@\n";
    assert_eq!(Cavern::new(1, 13).to_string(), map);
}

#[test]
fn maps_have_chambers_loops_and_unused_rock() {
    let mut with_unused = 0;
    for seed in 0..100 {
        let cavern = Cavern::new(seed, 15);
        let (tiles, is_open) = (Vec::from_iter(cavern.open_tiles()), |x, z| cavern.is_open(Tile { x, z }));
        let squares = tiles
            .iter()
            .filter(|&&Tile { x, z }| is_open(x + 1, z) && is_open(x, z + 1) && is_open(x + 1, z + 1));
        let squares = squares.count();
        let joints =
            tiles.iter().flat_map(|tile| tile.beside()).filter(|&next| cavern.is_open(next)).count() / 2;
        // By Euler's formula, each cycle is either a square of four open tiles or goes round rock.
        assert!(squares >= 4 && joints + 1 - tiles.len() > squares, "{cavern}");
        with_unused += u32::from(cavern.to_string().contains('#'));
    }
    assert!(with_unused > 80, "{with_unused}");
}

/// Whether a box overlaps rock, by looking at each of its corners. It is smaller than a tile.
fn is_buried(cavern: &Cavern, centre: Position, radius: f32) -> bool {
    let corner = |at: u32| {
        Vec3::from_array([at & 1, at >> 1 & 1, at >> 2].map(|bit| (2.0 * bit as f32 - 1.0) * radius))
    };
    (0..8).any(|at| !cavern.contains(centre + corner(at)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_open_tile_can_be_reached_and_the_map_says_what_each_is(seed: u64, side in Cavern::SIDES) {
        let cavern = Cavern::new(seed, side);
        let goal = cavern.open_tiles().next().unwrap();
        let routes = Routes::to(&cavern, [goal]);
        prop_assert!(cavern.open_tiles().all(|tile| routes.steps(tile).is_some()));
        let last = cavern.open_tiles().last().unwrap();
        prop_assert_eq!((routes.way(last).last(), routes.way(last).count()), (Some(goal), routes.steps(last).unwrap().into()));

        let (map, side) = (cavern.to_string(), usize::from(side));
        let lines: Vec<_> = map.lines().map(str::as_bytes).collect();
        prop_assert!(lines.len() == side && lines.iter().all(|line| line.len() == side));
        for (x, z) in (0..side).flat_map(|x| (0..side).map(move |z| (x, z))) {
            let expected = if x % (side - 1) == 0 || z % (side - 1) == 0 {
                b'@'
            } else if cavern.contains(cavern.centre(Tile { x: x as i32, z: z as i32 })) {
                b'.'
            } else if lines[z - 1..=z + 1].iter().any(|line| line[x - 1..=x + 1].contains(&b'.')) {
                b'%'
            } else {
                b'#'
            };
            prop_assert_eq!(lines[z][x], expected);
        }
    }

    #[test]
    fn a_sweep_stops_at_the_first_rock_and_no_sooner(seed: u64, is_ship: bool) {
        let (cavern, mut draw) = (Cavern::new(seed, 13), Draw::new(&[seed]));
        let (mut at, radius) = (cavern.centre(cavern.open_tiles().next().unwrap()), if is_ship { 6.0 } else { 0.0 });
        for round in 0..40 {
            // Half of the moves are aimed exactly at where tiles meet, from a millimetre to 100 km long.
            let near = cavern.tile_at(at + draw.direction() * 60.0);
            let corner = cavern.centre(near) + Vec3::new(18.0 + radius, 0.0, 18.0 - radius) - at;
let way = match round % 4 {
0 => { at = cavern.centre(cavern.tile_at(at)); draw.direction().signum().with_y(0.0) }
1 => corner.normalize_or(Vec3::X),
_ => draw.direction(),
};
            let motion = way * libm::powf(10.0, draw.between(-3.0, 5.0));
            let contact = cavern.sweep(at, motion, radius);
            let moved = motion * contact.map_or(1.0, |contact| contact.fraction);
            let steps = (moved.length() * 4.0) as u32 + 1;
            let inner = (radius - 0.002).max(0.0);
            prop_assert!((0..=steps).all(|step| !is_buried(&cavern, at + moved * (step as f32 / steps as f32), inner)));
            at += moved;
            if let Some(contact) = contact {
                prop_assert!(contact.normal.dot(motion) < 0.0 && is_buried(&cavern, at, radius + 0.03));
            }
        }
    }
}
