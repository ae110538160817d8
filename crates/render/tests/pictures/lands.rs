//! A planet's surface.

use std::sync::Arc;

use beltfire_render::land::{
    Arms, Beast, Body, Border, Burst, BurstKind, Figure, Island, Land, Loot, Piece, PieceKind, Prop,
    PropKind, Role, Shot, Structure, StructureKind, Terrain,
};
use beltfire_render::{Climate, PAINTS, Scene};
use glam::{Vec2, Vec3};

use crate::studio::{Picture, Studio, grey};

/// Where things are put, on the ground ahead of the eye.
const SPOT: Vec3 = Vec3::new(0.0, 10.0, -7.0);
const EYE: Vec3 = Vec3::new(0.0, 12.0, 0.0);

/// Level ground, with at most one prop.
#[derive(Debug)]
struct Plain(Option<Prop>);

impl Terrain for Plain {
    fn height(&self, _: Vec3) -> f32 {
        SPOT.y
    }

    fn rough_height(&self, _: Vec3) -> f32 {
        SPOT.y
    }

    fn props(&self, tile: [i32; 2]) -> Vec<Prop> {
        self.0.into_iter().filter(|_| tile == [0, 0]).collect()
    }

    fn is_cleared(&self, _: Vec3) -> bool {
        true
    }
}

fn plain(climate: Climate, prop: Option<Prop>, structures: Vec<Structure>) -> Land {
    Land::new(Arc::new(Island { climate, terrain: Box::new(Plain(prop)), structures }), EYE)
}

fn take(studio: &mut Studio, land: &Land, change: impl FnOnce(&mut Land)) -> Picture {
    let mut scene = Scene::default();
    change(scene.land.insert(land.clone()));
    studio.take(&scene)
}

pub(crate) fn each_climate_has_its_own_sky_and_ground_and_leaves_no_trace(studio: &mut Studio) {
    let (belt, mut seen) = (studio.take(&Scene::default()), Vec::<[Vec3; 2]>::new());
    for climate in [Climate::Meadow, Climate::Forest, Climate::Desert, Climate::Tundra, Climate::Volcanic] {
        let picture = take(studio, &plain(climate, None, Vec::new()), |_| {});
        let [sky, ground] = [0.1, -0.6].map(|up| picture.mean(Vec2::Y * up, 0.08));
        assert!(grey(sky) > 0.2 && grey(ground) > 0.15, "{climate:?} is dark");
        assert!(
            seen.iter().all(|other| other[0].distance(sky) + other[1].distance(ground) > 0.15),
            "{climate:?}"
        );
        seen.push([sky, ground]);
    }
    assert_eq!(studio.take(&Scene::default()).share_changed(&belt), 0.0);
}

pub(crate) fn a_tree_casts_a_shadow_and_looks_different_once_picked(studio: &mut Studio) {
    let empty = take(studio, &plain(Climate::Meadow, None, Vec::new()), |_| {});
    // It is behind the eye and toward the sun, so only its shadow is in the picture.
    let tree = Prop { kind: PropKind::Tree, at: SPOT + Vec3::new(-8.0, 0.0, 8.0), size: 1.4, seed: 1 };
    let shaded = take(studio, &plain(Climate::Meadow, Some(tree), Vec::new()), |_| {});
    let ground = |picture: &Picture| grey(picture.mean(Vec2::NEG_Y * 0.5, 0.4));
    assert!(ground(&shaded) < 0.95 * ground(&empty), "{} against {}", ground(&shaded), ground(&empty));
    for kind in [PropKind::Tree, PropKind::Bush, PropKind::Rock, PropKind::Ore, PropKind::Crystal] {
        let land = plain(Climate::Meadow, Some(Prop { kind, at: SPOT, ..tree }), Vec::new());
        let (whole, picked) =
            (take(studio, &land, |_| {}), take(studio, &land, |land| land.bare.push(([0, 0], 0))));
        assert!(whole.share_changed(&empty) > 0.003 && picked.share_changed(&whole) > 0.002, "{kind:?}");
    }
}

pub(crate) fn every_piece_figure_and_mark_shows(studio: &mut Studio) {
    let land = &plain(Climate::Desert, None, Vec::new());
    let (empty, mut last) = (take(studio, land, |_| {}), take(studio, land, |_| {}));
    let mut shows = |name: &str, change: &dyn Fn(&mut Land)| {
        let picture = take(studio, land, change);
        let (added, unlike) = (picture.share_changed(&empty), picture.share_changed(&last));
        assert!(
            (0.0003..0.4).contains(&added) && unlike > 0.0003,
            "{name}: {added}, and {unlike} from the last"
        );
        last = picture;
    };
    let piece = |kind| Piece { kind, at: SPOT + Vec3::Y * 0.3, turns: 0, colour: PAINTS[5] };
    use PieceKind::{Chest, Door, Floor, Foundation, Light, OpenDoor, Roof, Stairs, Wall, Window};
    for kind in [Foundation, Wall, Window, Door, OpenDoor, Floor, Roof, Stairs, Light, Chest] {
        shows(&format!("{kind:?}"), &|land| land.houses.push([piece(kind)].into()));
    }
    for is_allowed in [true, false] {
        shows("a preview", &|land| land.preview = Some((piece(Wall), is_allowed)));
    }
    let beasts =
        [Beast::Grazer, Beast::Strider, Beast::Tusker, Beast::Skitter, Beast::Prowler, Beast::Drifter];
    let roles = [Role::Steward, Role::Trader, Role::Registrar, Role::Smith, Role::Ranger];
    let person = Body::Person { colours: 1, arms: Some(Arms::Rifle), is_armoured: false };
    for body in beasts.map(Body::Beast).into_iter().chain(roles.map(Body::Townsfolk)).chain([person]) {
        shows(&format!("{body:?}"), &|land| land.figures.push(Figure::new(body, SPOT, Vec3::X)));
    }
    let poses: [fn(&mut Figure); 4] = [
        |figure| (figure.velocity, figure.strides) = (Vec3::X * 9.0, 0.25),
        |figure| figure.leap = 1.0,
        |figure| figure.aim = 1.0,
        |figure| figure.died = Some(1.0),
    ];
    for pose in poses {
        let mut figure = Figure::new(person, SPOT + Vec3::Z * 2.5, Vec3::X);
        pose(&mut figure);
        shows("a pose", &|land| land.figures.push(figure));
    }
    let (colour, above) = (Vec3::new(0.2, 0.6, 1.0), SPOT + Vec3::Y);
    shows("a border", &|land| land.borders.push(Border { centre: SPOT, half: 2.0, colour, cells: 0 }));
    shows("a highlight", &|land| land.highlight = Some([SPOT, SPOT + 2.5]));
    shows("loot", &|land| land.loot.push(Loot { at: SPOT, colour, arms: None, is_item: true }));
    shows("a shot", &|land| {
        land.shots.push(Shot { head: above, tail: above + Vec3::X * 4.0, radius: 0.07, colour })
    });
    for kind in [BurstKind::Sparks, BurstKind::Chips, BurstKind::Motes] {
        let burst = Burst { kind, at: above + Vec3::Z * 3.5, colour, age: 0.15, seed: 1 };
        shows(&format!("{kind:?}"), &|land| land.bursts.push(burst));
    }
    let size = Vec3::new(8.0, 4.0, 8.0);
    let home = Structure { kind: StructureKind::Home, at: SPOT - Vec3::Z * 15.0, turns: 2, size };
    shows("a home", &|land| *land = plain(Climate::Desert, None, vec![home]));
}

pub(crate) fn a_crowd_takes_no_more_draw_calls_and_nonsense_spoils_nothing(studio: &mut Studio) {
    let land = &plain(Climate::Tundra, None, Vec::new());
    let (empty, body) =
        (take(studio, land, |_| {}), Body::Person { colours: 0, arms: None, is_armoured: true });
    let [few, many] = [2, 1000].map(|count: u16| {
        let place = |index| SPOT + Vec3::new(f32::from(index % 20) - 10.0, 0.0, -f32::from(index / 20) - 5.0);
        take(studio, land, |land| {
            land.figures.extend((0..count).map(|index| Figure::new(body, place(index), Vec3::Z)))
        });
        studio.renderer.tally()
    });
    assert!(many.draw_calls == few.draw_calls && many.triangles > few.triangles, "{few:?} {many:?}");
    for at in [Vec3::NAN, Vec3::INFINITY, EYE] {
        let picture = take(studio, land, |land| {
            land.figures.push(Figure::new(body, at + Vec3::Z * 2.0, at));
            land.shots.push(Shot { head: at, tail: at, radius: 0.1, colour: Vec3::ONE });
            land.houses.push(
                [Piece { kind: PieceKind::Roof, at: at + Vec3::Z * 9.0, turns: 255, colour: at }].into(),
            );
        });
        assert!(picture.share_changed(&empty) < 0.1, "{at}");
        take(studio, land, |land| land.eye = at);
    }
    assert!(take(studio, land, |_| {}).share_changed(&empty) < 0.001);
}
