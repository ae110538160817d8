//! The belt, through its public queries.

use beltfire_world::belt::{Asteroid, Belt, Cell, PointId, PointKind, Surroundings};
use beltfire_world::{Draw, Position, sweep_sphere};
use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn around(belt: &Belt, viewer: Position) -> Surroundings {
    let mut surroundings = Surroundings::new(belt);
    surroundings.follow(viewer);
    surroundings
}

fn checksum(seed: u64, viewer: Position) -> u64 {
    let belt = Belt::new(seed, 9);
    let mut keys = Vec::new();
    for asteroid in around(&belt, viewer).asteroids() {
        keys.extend(asteroid.position.units().map(|units| units as u64));
        keys.extend([u64::from(asteroid.radius.to_bits()), u64::from(asteroid.shape)]);
    }
    keys.extend(belt.points_near(viewer, 3000.0).flat_map(|(_, at)| at.units().map(|units| units as u64)));
    Draw::new(&keys).bits()
}

/// Peers of different builds and platforms must agree on the world, so a change here is a change of protocol.
#[test]
fn worlds_are_pinned() {
    let far = Position::from_metres(10_000_000, 0, -10_000_000);
    let sums = [checksum(1, Position::ORIGIN), checksum(2, Position::ORIGIN), checksum(1, far)];
    assert_eq!(sums, [13773485369359742761, 9621522238369510642, 5349556459412271047]);
}

#[test]
fn cells_exist_only_while_someone_can_see_them() {
    let belt = Belt::new(1, Belt::points_in_extent(Belt::MAX_EXTENT));
    assert_eq!(belt.upgrade_points(), 20_000 * 20_000 + 1);
    assert!(belt.has(belt.upgrade_point(399_999_999)));
    assert_eq!(belt.live_cells(), 0);

    let mut first = around(&belt, Position::ORIGIN);
    let before: Vec<Asteroid> = first.asteroids().copied().collect();
    let second = around(&belt, Position::from_metres(2000, 0, 0));
    assert_eq!(belt.live_cells(), 12, "six cells are shared");
    drop(second);
    for km in 1..40 {
        first.follow(Position::from_metres(km * 1000, 0, 0));
        assert_eq!(belt.live_cells(), 9);
    }
    first.follow(Position::ORIGIN);
    assert!(first.asteroids().eq(&before), "a dropped cell comes back the same");
}

#[test]
fn there_are_dense_fields_open_gaps_and_many_sizes() {
    let surroundings = around(&Belt::new(3, 9), Position::ORIGIN);
    let mut per_square = [0; 144];
    for asteroid in surroundings.asteroids() {
        let [x, _, z] = asteroid.position.metres().map(|metres| ((metres + 3000.0) / 500.0) as usize);
        per_square[z * 12 + x] += 1;
    }
    per_square.sort_unstable();
    assert!(per_square[14] * 8 < per_square[129], "{per_square:?}");
    for size in [5.0..8.0, 8.0..20.0, 20.0..50.0, 50.0..141.0] {
        assert!(surroundings.asteroids().filter(|a| size.contains(&a.radius)).count() > 20, "{size:?}");
    }
}

#[test]
fn points_and_corners_are_clear_of_asteroids() {
    for seed in 0..4 {
        let belt = Belt::new(seed, 9);
        let surroundings = around(&belt, Position::ORIGIN);
        let mut places: Vec<_> =
            belt.points_near(Position::ORIGIN, 4500.0).map(|(id, at)| (at, id.kind().radius())).collect();
        places.extend(Cell::near(Position::ORIGIN, 2000.0).map(|cell| (cell.corner(), 200.0)));
        for (place, room) in places {
            assert!(surroundings.asteroids().all(|a| a.position.distance(place) > a.radius + room));
        }
    }
}

#[test]
fn an_id_gives_cell_index_kind_and_position() {
    let belt = Belt::new(7, 4);
    assert_eq!(belt.upgrade_points(), 5);
    let upgrades =
        belt.points_near(Position::ORIGIN, 20_000.0).filter(|(id, _)| id.kind() == PointKind::Upgrade);
    assert_eq!(upgrades.count(), 5);
    for cell in [Cell { x: 0, z: -1 }, Cell { x: -5000, z: 4999 }] {
        for id in belt.points_in(cell) {
            let received = PointId::from_bits(id.bits());
            assert_eq!(received.cell(), cell);
            assert_eq!(Cell::of(belt.position_of(received)), cell);
        }
        let last = belt.points_in(cell).last().unwrap();
        assert_eq!((last.kind(), last.index()), (PointKind::Regenerator, 1));
    }
    assert!(!belt.has(Belt::new(7, 9).upgrade_point(8)));
    assert!(!belt.has(PointId::from_bits(u64::MAX)));
    assert_eq!(belt.live_cells(), 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_sweep_finds_what_testing_every_asteroid_finds(seed: u64, km in -10_000i64..10_000) {
        let viewer = Position::from_metres(km * 1000, 0, km * -700);
        let belt = Belt::new(seed, 9);
        let (near, elsewhere) = (around(&belt, viewer), Surroundings::new(&belt));
        let mut draw = Draw::new(&[seed]);
        for _ in 0..60 {
            let from = viewer + draw.direction() * Vec3::new(1000.0, 200.0, 1000.0);
            let (motion, radius) = (draw.direction() * draw.between(0.0, 900.0), draw.between(0.0, 30.0));
            let expected = near
                .asteroids()
                .filter(|a| (a.position - from).dot(motion) > 0.0)
                .filter_map(|a| sweep_sphere(a.position - from, motion, a.radius + radius))
                .min_by(f32::total_cmp);
            prop_assert_eq!(near.sweep(from, motion, radius).map(|impact| impact.fraction), expected);
            prop_assert_eq!(elsewhere.sweep(from, motion, radius).map(|impact| impact.fraction), expected);
        }
    }
}
