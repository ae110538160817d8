//! The planets' ground, sites and collision queries, and a belt's gates.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_world::belt::{Belt, GateKind, Surroundings};
use beltfire_world::planet::{
    Building, Facing, Land, Piece, PieceKind, Planet, PlanetId, PropKind, SiteKind, Slot, Spot, Tile, Touched,
};
use beltfire_world::{Draw, Position};
use glam::Vec3;

fn colonies(seed: u64) -> impl Iterator<Item = Planet> {
    PlanetId::ALL[1..].iter().map(move |&id| Planet::new(seed, id))
}

#[test]
fn a_seed_fixes_every_bit_of_the_ground() {
    let checksum = |seed| {
        let planets = PlanetId::ALL.map(|id| Planet::new(seed, id));
        let grounds =
            planets.iter().flat_map(|planet| Tile::MIDDLE.around(3).filter_map(|tile| planet.ground(tile)));
        let words = grounds.flat_map(|ground| {
            let props =
                ground.props().iter().flat_map(|prop| [prop.at.x.to_bits(), prop.kind as u32, prop.shape]);
            ground.heights().iter().map(|height| height.to_bits()).chain(props)
        });
        Draw::new(&words.map(u64::from).collect::<Vec<_>>()).bits()
    };
    // Buildings are stored by tile and spot, so a change here would move the ground from under them.
    assert_eq!(checksum(1), 7_202_946_212_580_305_379);
    assert_ne!(checksum(2), checksum(1));
}

#[test]
fn a_place_is_on_the_tile_whose_middle_is_nearest() {
    let tile = |x: f32| Tile::of(Vec3::new(x, 0.0, -x));
    assert_eq!([31.9, 32.1, -96.1].map(|x| (tile(x).x, tile(x).z)), [(0, 0), (1, -1), (-2, 2)]);
    let planet = Planet::new(1, PlanetId::CAPITAL);
    for beyond in [1e4, -1e9, f32::INFINITY, f32::NAN] {
        assert!(
            planet.ground(tile(beyond)).is_none() && planet.height(Vec3::splat(beyond)) < 0.0,
            "{beyond}"
        );
    }
}

#[test]
fn the_ground_has_no_step_between_tiles_and_the_island_ends_in_the_sea() {
    for planet in colonies(3) {
        let mut draw = Draw::new(&[1]);
        for _ in 0..200 {
            let edge = Vec3::new(32.0 + 64.0 * draw.below(8) as f32, 0.0, draw.between(-300.0, 300.0));
            assert!(
                (planet.height(edge - Vec3::X * 0.01) - planet.height(edge + Vec3::X * 0.01)).abs() < 0.1
            );
            assert!(planet.rough_height(draw.direction().with_y(0.0).normalize() * Planet::RADIUS) < -5.0);
        }
    }
}

#[test]
fn every_colony_has_level_sites_of_both_kinds_and_the_capital_has_none() {
    for seed in 0..6 {
        let capital = Planet::new(seed, PlanetId::CAPITAL);
        assert!(capital.sites().is_empty() && capital.ruins().count() >= 5);
        for planet in colonies(seed) {
            let sites = planet.sites();
            let count = |kind| sites.iter().filter(|site| site.kind == kind).count();
            assert!(
                count(SiteKind::House) >= 150 && count(SiteKind::Claim) >= 30,
                "{planet:?}: {}",
                sites.len()
            );
            assert!(sites[0].centre().distance(planet.pad()) < 130.0, "{planet:?}");
            for site in &sites[..12] {
                let mut draw = Draw::new(&[seed]);
                let place = site.centre() + draw.direction() * site.kind.half();
                assert!(
                    (planet.height(place) - site.level).abs() < 1e-3 && planet.site_at(place) == Some(*site)
                );
                let inside = planet.props_near(site.centre(), 40.0).filter(|prop| site.holds(prop.at));
                let rich: Vec<_> =
                    inside.map(|prop| (prop.is_rich, Spot::at(site, prop.at, Slot::Floor).z)).collect();
                assert_eq!(rich, vec![(true, 0); if site.kind == SiteKind::Claim { 4 } else { 0 }]);
            }
        }
    }
}

#[test]
fn a_newcomer_finds_every_resource_near_the_town() {
    for seed in 0..20 {
        let planet = Planet::new(seed, PlanetId::CAPITAL);
        for (kind, range) in [
            (PropKind::Tree, 130.0),
            (PropKind::Bush, 130.0),
            (PropKind::Rock, 130.0),
            (PropKind::Ore, 160.0),
        ] {
            assert!(planet.props_near(Vec3::ZERO, range).any(|prop| prop.kind == kind), "{kind:?} of {seed}");
        }
    }
}

/// A site that is full of random pieces.
fn clutter(planet: &Planet) -> (Land, Building) {
    let (site, mut draw, mut building) = (planet.sites()[0], Draw::new(&[2]), Building::new());
    for _ in 0..150 {
        let kind = PieceKind::ALL[draw.below(PieceKind::ALL.len())];
        let ([x, z, level], slot) =
            ([6, 6, 3].map(|most| draw.below(most) as i8), kind.slots()[draw.below(kind.slots().len())]);
        let mut piece = Piece::new(kind, Facing::ALL[draw.below(4)], 0);
        piece.is_open = draw.unit() < 0.5;
        building.insert(Spot { x, z, level, slot }, piece);
    }
    let mut land = Land::new(planet);
    land.furnish(&Arc::new(BTreeMap::from([(site.tile, Arc::new(building.clone()))])));
    (land, building)
}

#[test]
fn a_line_meets_what_a_slow_walk_along_it_finds() {
    let planet = Planet::new(1, PlanetId::ALL[1]);
    let (site, (land, building), mut draw) = (planet.sites()[0], clutter(&planet), Draw::new(&[3]));
    let pieces = building.iter().flat_map(|(&spot, piece)| piece.solids(spot, &site));
    let props =
        planet.props_near(site.centre(), 120.0).filter(|prop| prop.is_solid()).map(|prop| prop.bulk());
    let solids: Vec<_> = pieces.chain(props).chain(planet.fixtures().iter().map(|it| it.solid())).collect();
    // So many metres inside something, or with a negative depth that near it.
    let is_inside = |place: Vec3, depth: f32| {
        place.y < planet.height(place) - 5.0 * depth
            || solids.iter().any(|solid| {
                (solid.low.y + depth..solid.top(place) - depth).contains(&place.y)
                    && solid.push(place, -depth).is_some()
            })
    };
    let mut met = [0; 3];
    for _ in 0..300 {
        let from = planet.below(site.centre() + draw.direction() * 30.0) + Vec3::Y * draw.between(0.5, 8.0);
        let motion = (draw.direction() * Vec3::new(1.0, 0.2, 1.0)).normalize() * 40.0;
        let touch = land.trace(from, motion);
        let clear = touch.map_or(1.0, |touch| touch.fraction);
        assert!(
            (0..(clear * 400.0) as u32).all(|step| !is_inside(from + motion * (step as f32 / 400.0), 0.03))
        );
        if let Some(touch) = touch {
            assert!(is_inside(from + motion * clear, -0.03), "{touch:?}");
            met[match touch.what {
                Touched::Piece(..) => 0,
                Touched::Prop(_) => 1,
                _ => 2,
            }] += 1;
        }
    }
    assert!(met.iter().all(|&count| count > 3), "{met:?}");
}

#[test]
fn gates_are_in_the_open_and_every_place_has_both_kinds_near() {
    let (belt, mut draw) = (Belt::new(1, 9), Draw::new(&[4]));
    let mut around = Surroundings::new(&belt);
    for _ in 0..5 {
        let here = Position::ORIGIN + draw.direction().with_y(0.0) * 5_000.0;
        around.follow(here);
        let gates: Vec<_> = belt.gates_near(here, 2_000.0).collect();
        assert!(
            [GateKind::Station, GateKind::Mouth]
                .iter()
                .all(|&kind| gates.iter().any(|gate| gate.kind == kind))
        );
        for gate in gates {
            assert_eq!(belt.gates_near(gate.position + Vec3::X * 50.0, 51.0).next(), Some(gate));
            let inward = around.sweep(gate.position + gate.outward * 5.0, gate.outward * -10.0, 0.0);
            assert_eq!(
                inward.map(|impact| (impact.fraction * 10.0).round()),
                (gate.kind == GateKind::Mouth).then_some(5.0)
            );
        }
    }
}
