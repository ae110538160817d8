//! The ground around the walker from above, with ahead at the top; and beside it the credits and the panels' keys.

use beltfire_game::planets::Character;
use beltfire_world::planet::{FixtureKind, Planet, Tile, flat};
use egui::{Color32, Mesh, Pos2, Rect, Stroke, Vec2};
use glam::Vec3;

use super::{pictures, tags};
use crate::afoot::{Goal, Outing, bearing};
use crate::desk::Desk;
use crate::hud::pen::{DIM, ENERGY, FRIEND, INK, Pen, TEXT, clock, polygon};
use crate::hud::{purse, radar};
use crate::input::Action;
use crate::situation::Situation;
use crate::stage::planet::map_colour;

/// Metres from the middle to the rim.
const RANGE: f32 = 80.0;
/// The ground is coloured at so many rings and spokes.
const RINGS: u32 = 5;
const SPOKES: u32 = 24;

/// The colour of the ground or the sea at a place, lit from the north-west over a slope of `step` metres.
pub(crate) fn ground_colour(planet: &Planet, place: Vec3, step: f32) -> Color32 {
    let height = planet.rough_height(place);
    let fall = (height - planet.rough_height(place - Vec3::new(step, 0.0, step))) / step;
    let light = if height > 0.0 { (0.72 + 0.55 * fall).clamp(0.4, 1.0) } else { 0.6 };
    pictures::shade(map_colour(planet.id().biome(), height) * light)
}

/// Gives the room that it takes.
pub(super) fn draw(pen: &Pen, now: &Situation<'_>, outing: &Outing, desk: &Desk) -> Rect {
    let (area, view, feet) = (radar::area(pen.page), now.view, now.view.own.body.feet());
    let Some(planet) = outing.planet() else { return area };
    let (centre, radius) = (area.center(), area.width() / 2.0);
    let turn = glam::Vec2::from_angle(-bearing(now.eye.camera.orientation * Vec3::NEG_Z));
    let offset = |place: Vec3| Vec2::from(turn.rotate(flat(place - feet)).to_array()) * radius / RANGE;
    let at = |place: Vec3| centre + offset(place) * ((radius - 3.0) / offset(place).length()).min(1.0);
    let is_inside = |place: Vec3| flat(place - feet).length() < RANGE - 4.0;
    let square = |middle: Vec3, half: glam::Vec2| -> Vec<Pos2> {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        corners.map(|(x, z)| at(middle + Vec3::new(x * half.x, 0.0, z * half.y))).into()
    };
    ground(pen, planet, feet, |place| centre + offset(place));
    for site in
        Tile::near(feet, RANGE).filter_map(|tile| planet.site(tile)).filter(|site| is_inside(site.centre()))
    {
        let colour = match view.scenery.parcels.get(&site.tile).and_then(|parcel| parcel.deed.as_ref()) {
            Some(deed) if view.dossier.as_ref().is_some_and(|own| deed.admits(own.citizen)) => FRIEND,
            Some(_) => ENERGY,
            None => TEXT.gamma_multiply(0.4),
        };
        pen.shape(
            square(site.centre(), glam::Vec2::splat(site.border())),
            colour.gamma_multiply(0.2),
            (1.0, colour),
        );
    }
    for fixture in planet.fixtures().iter().filter(|it| is_inside(it.at) && it.kind != FixtureKind::Lamp) {
        let solid = fixture.solid();
        match fixture.kind {
            FixtureKind::Pad => pen.disc(at(fixture.at), 6.0, INK, (1.5, ENERGY)),
            _ => pen.shape(
                square(fixture.at, (flat(solid.high - solid.low) / 2.0).max(glam::Vec2::splat(1.5))),
                DIM,
                Stroke::NONE,
            ),
        }
    }
    let posts = Character::ALL.iter().filter_map(|who| who.post(planet)).filter(|post| is_inside(post.0));
    posts.for_each(|(post, _)| pen.disc(at(post), 2.6, FRIEND, (1.0, INK)));
    for (others, sides) in [(&view.creatures, 3), (&view.ships, 6)] {
        for other in others.iter().filter(|other| is_inside(other.position.place())).take(24) {
            pen.shape(polygon(at(other.position.place()), 3.6, sides), tags::colour(view, other), (0.8, INK));
        }
    }
    pen.ring(centre, radius, (2.0, INK));
    pen.ring(centre, radius + 1.0, (1.0, DIM));
    let north = at(feet + Vec3::NEG_Z * 2.0 * RANGE);
    pen.disc(north, 7.5, INK, Stroke::NONE);
    pen.stamp(north, "N", 10.0, TEXT);
    if let Some(Goal::Place(place, ..)) = outing.goal {
        pictures::goal(pen, at(place), 7.0);
    }
    pen.pointer(centre + Vec2::Y * 6.5, -Vec2::Y, 15.0, INK);
    pen.pointer(centre + Vec2::Y * 5.0, -Vec2::Y, 11.0, TEXT);
    let keys = [
        (Action::Build, "Build"),
        (Action::Pack, "Pack"),
        (Action::Crafting, "Craft"),
        (Action::Quests, "Quests"),
        (Action::Map, "Map"),
    ];
    purse::with_keys(pen, now, desk, &keys[usize::from(planet.id().is_capital())..])
}

fn ground(pen: &Pen, planet: &Planet, feet: Vec3, at: impl Fn(Vec3) -> Pos2) {
    let mut mesh = Mesh::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let way = clock(spoke as f32 / SPOKES as f32) * RANGE * ring as f32 / RINGS as f32;
        let place = feet + Vec3::new(way.x, 0.0, way.y);
        mesh.colored_vertex(
            at(place),
            ground_colour(planet, place, 10.0).lerp_to_gamma(INK, 0.35).gamma_multiply(0.92),
        );
        if ring > 0 {
            let [this, next] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
            mesh.add_triangle(this, next, this - SPOKES);
            mesh.add_triangle(next, next - SPOKES, this - SPOKES);
        }
    }
    pen.add(mesh);
}
