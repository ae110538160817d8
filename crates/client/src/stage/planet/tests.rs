use beltfire_game::planets::{CitizenId, Dossier, Look, Note, Parcel, Refusal, Tuning, standing};
use beltfire_game::{PlayerId, Tick};
use beltfire_render::land::{Beast, Body};
use beltfire_world::planet::{Facing, PieceKind, PlanetId, PropKind, Site, Slot};
use beltfire_world::{Position, World};

use super::*;
use crate::eye::Eye;
use crate::fixture::{moment, ship, situation, square_eye, tell};
use crate::news::News;
use crate::stage::Stage;

/// A player in the middle of a colony's site, seen from 4 m behind.
struct Set {
    stage: Stage,
    planet: Planet,
    site: Site,
    view: View,
    behind: f32,
    seen: u64,
}

impl Set {
    fn new() -> Self {
        let (planet, mut view) = (Planet::new(1, PlanetId::ALL[1]), View::default());
        let site = planet.sites()[0];
        (view.own.body, view.dossier) = (standing(site.centre(), Vec3::ZERO), Some(Arc::default()));
        let mut set = Self {
            stage: Stage::new(&World::Planet(planet.clone())),
            planet,
            site,
            view,
            behind: 4.0,
            seen: 0,
        };
        set.at(0.0);
        set
    }

    fn at(&mut self, seconds: f32) -> land::Land {
        self.view.now = moment(seconds);
        self.stage.step(&self.view, self.view.events_after(&mut self.seen));
        let (view, rules, news) = (&self.view, &Tuning::default().rules(), &News::default());
        let eye =
            Eye { position: view.own.body.position + Vec3::new(0.0, EYES, self.behind), ..square_eye() };
        let mut scene = Scene::default();
        self.stage.fill(&mut scene, &Situation { eye, ..situation(view, rules, news) });
        assert!(scene.ships.is_empty() && scene.bolts.is_empty() && scene.blasts.is_empty());
        scene.land.unwrap()
    }
}

#[test]
fn the_renderer_and_the_rules_agree_on_tiles_and_paints() {
    assert_eq!((Island::TILE, beltfire_render::PAINTS.len()), (Tile::SIDE, Piece::PAINTS.into()));
    let mut set = Set::new();
    let (tile, terrain) = (Tile { x: -2, z: 3 }, &set.at(0.1).island.terrain);
    let drawn: Vec<_> = terrain.props([-2, 3]).iter().map(|prop| prop.at).collect();
    assert!(
        !drawn.is_empty()
            && drawn.iter().eq(set.planet.ground(tile).unwrap().props().iter().map(|prop| &prop.at))
    );
    assert!(terrain.props([300, 0]).is_empty());
}

#[test]
fn the_own_body_stands_on_the_ground_and_is_hidden_from_close_by() {
    let mut set = Set::new();
    assert!(set.at(0.1).figures[0].feet.distance(set.site.centre()) < 0.01);
    set.behind = 0.5;
    assert!(set.at(0.2).figures.is_empty());
}

#[test]
fn a_building_is_baked_again_only_when_it_changes() {
    let mut set = Set::new();
    let (spot, door) =
        (Spot { x: 1, z: 2, level: 0, slot: Slot::West }, Piece::new(PieceKind::Door, Facing::North, 3));
    let building = Arc::new(Building::from([(spot, door)]));
    set.view.scenery.buildings = Arc::new([(set.site.tile, building.clone())].into());
    let first = set.at(0.1).houses.remove(0);
    assert_eq!(
        (first[0].kind, first[0].at, first[0].turns % 2),
        (land::PieceKind::Door, spot.anchor(&set.site), 1)
    );
    set.view.scenery.buildings = Arc::new([(set.site.tile, building)].into());
    assert!(Arc::ptr_eq(&first, &set.at(0.2).houses[0]));
    let mut open = door;
    open.is_open = true;
    set.view.scenery.buildings = Arc::new([(set.site.tile, Arc::new([(spot, open)].into()))].into());
    assert_eq!(set.at(0.3).houses[0][0].kind, land::PieceKind::OpenDoor);
}

#[test]
fn a_border_says_whose_the_site_is_and_has_a_grid_while_building() {
    let mut set = Set::new();
    let border = |set: &mut Set| {
        let border = set.at(0.1).borders.into_iter().find(|border| border.centre == set.site.centre());
        border.map(|border| (border.colour, border.cells))
    };
    assert_eq!(border(&mut set), Some((FREE, 0)));
    set.stage.pointing.is_building = true;
    for (CitizenId(owner), colour) in [(CitizenId::default(), OWN), (CitizenId(7), TAKEN)] {
        let deed = serde_json::json!({"owner": [owner, ""], "sharers": [], "stars": 0.0, "ratings": 0});
        let mut parcel = Parcel::default();
        parcel.deed = Some(serde_json::from_value(deed).unwrap());
        set.view.scenery.parcels = Arc::new([(set.site.tile, Arc::new(parcel))].into());
        assert_eq!(border(&mut set), Some((colour, set.site.kind.cells() as u8)));
    }
}

#[test]
fn a_creature_shows_once_it_is_known_and_lies_a_while_where_it_died() {
    let mut set = Set::new();
    let (victim, position) = (PlayerId(1), set.view.own.body.position + Vec3::X * 5.0);
    set.view.creatures.push(ship(1, position, Vec3::ZERO));
    let beasts = |land: land::Land| -> Vec<_> {
        land.figures
            .iter()
            .filter(|it| it.body == Body::Beast(Beast::Tusker))
            .map(|it| it.died.is_some())
            .collect()
    };
    assert_eq!(set.at(0.1).figures.len(), 1);
    set.view.scenery.looks = Arc::new([(victim, Look::Creature(Species::Tusker))].into());
    assert_eq!(beasts(set.at(0.2)), [false]);
    tell(&mut set.view, Event::Destroyed { victim, killer: None, position, velocity: Vec3::ZERO });
    assert_eq!(beasts(set.at(0.3)), [true]);
    set.view.creatures.clear();
    assert_eq!([1.0, 2.0, 3.0, 4.0].map(|seconds| beasts(set.at(seconds)).len()), [1, 1, 1, 0]);
}

#[test]
fn a_shot_raises_the_gun_and_a_blow_is_a_swing_and_no_bolt() {
    let (mut set, mut bolt) = (Set::new(), Bolt::default());
    (bolt.position, bolt.direction, bolt.flown) = (set.view.own.body.position, Vec3::Y, 2.0);
    for (shot, weapon, drawn) in [(1, Weapon::Pistol, 1), (2, Weapon::Melee, 0)] {
        (bolt.shot, bolt.weapon) = (Tick(shot), weapon);
        set.view.bolts = vec![bolt];
        let land = set.at(0.1 * shot as f32);
        assert_eq!((land.shots.len(), land.figures[0].attacked, land.figures[0].aim), (drawn, 0.0, 1.0));
    }
}

#[test]
fn chips_fly_once_from_what_was_gathered() {
    let (mut set, mut dossier, mut note) = (Set::new(), Dossier::default(), Note::refusal(Refusal::TooFar));
    let tree = set.planet.props_near(Vec3::ZERO, 200.0).find(|prop| prop.kind == PropKind::Tree).unwrap().at;
    set.view.own.body.position = Position::at(tree + Vec3::new(1.2, HEIGHT / 2.0, 0.0));
    note.cue = Cue::Gathered(Resource::Timber);
    dossier.notes.insert(1, note);
    set.view.dossier = Some(Arc::new(dossier));
    for seconds in [0.1, 0.2] {
        let bursts = set.at(seconds).bursts;
        assert!(bursts.len() == 1 && bursts[0].kind == BurstKind::Chips && bursts[0].at.distance(tree) < 1.5);
    }
}
