//! What the tracked quest points at from where the player is: a place to go, or a key to press.

use beltfire_game::View;
use beltfire_game::planets::{Look, Marker, Resource};
use beltfire_game::view::ShipView;
use beltfire_world::planet::{Planet, PlanetId};
use glam::Vec3;

use super::reach::is_bare;
use crate::input::Action;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    /// The ground there, how far above it to mark, and what to call it.
    Place(Vec3, f32, String),
    /// With what the key is for.
    Key(Action, String),
}

impl Goal {
    pub(super) fn of(marker: Marker, view: &View, planet: &Planet) -> Option<Self> {
        let feet = view.own.body.feet();
        if let Some(elsewhere) = planet_of(marker).filter(|&there| there != planet.id()) {
            return Some(by_pad(planet, feet, elsewhere.name()));
        }
        Some(match marker {
            Marker::Character(who) => Self::Place(who.post(planet)?.0, 3.1, who.name().into()),
            Marker::Place(_, place) => Self::Place(planet.below(place), 2.0, String::new()),
            Marker::Resource(resource) => match nearest_prop(view, planet, resource) {
                Some(prop) => Self::Place(prop, 2.2, resource.name().into()),
                None => quarry(view, planet, |_| resource == Resource::Hide),
            },
            Marker::Creature(wanted) => quarry(view, planet, |look| {
                wanted.is_none_or(|species| look == Some(Look::Creature(species)))
            }),
            Marker::Pack => Self::Key(Action::Pack, "open your pack".into()),
            Marker::Crafting => Self::Key(Action::Crafting, "craft".into()),
            Marker::Building(_, tile) => match planet.site(tile)? {
                site if site.holds(feet) => Self::Key(Action::Build, "build".into()),
                site => Self::Place(site.centre(), 2.0, "Your land".into()),
            },
            Marker::Belt => by_pad(planet, feet, "the belt"),
            _ => return None,
        })
    }
}

/// The planet that a marker is on, if it can be on only one.
pub(crate) fn planet_of(marker: Marker) -> Option<PlanetId> {
    match marker {
        Marker::Character(_) => Some(PlanetId::CAPITAL),
        Marker::Place(planet, _) | Marker::Building(planet, _) => Some(planet),
        _ => None,
    }
}

fn by_pad(planet: &Planet, feet: Vec3, to: &str) -> Goal {
    match feet.distance(planet.pad()) < Planet::PAD_RADIUS {
        true => Goal::Key(Action::Interact, format!("travel to {to}")),
        false => Goal::Place(planet.pad(), 2.5, format!("Pad to {to}")),
    }
}

/// One on land that somebody owns may not be the player's to take.
fn nearest_prop(view: &View, planet: &Planet, resource: Resource) -> Option<Vec3> {
    let feet = view.own.body.feet();
    [40.0, 120.0, 260.0].into_iter().filter(|_| resource != Resource::Hide).find_map(|range| {
        let props = planet.props_near(feet, range).filter(|prop| Resource::of(prop.kind) == resource);
        let places = props.filter(|prop| !prop.is_rich && !is_bare(view, prop.id)).map(|prop| prop.at);
        places.min_by_key(|place| (place.distance(feet) * 16.0) as u32)
    })
}

/// The nearest creature that will do. With none in sight, it is the way further out from the town.
fn quarry(view: &View, planet: &Planet, will_do: impl Fn(Option<Look>) -> bool) -> Goal {
    let (feet, look) = (view.own.body.feet(), |it: &ShipView| view.scenery.looks.get(&it.player).copied());
    let found = view.creatures.iter().filter(|it| will_do(look(it)));
    match found.min_by_key(|it| (it.position.place().distance(feet) * 16.0) as u32) {
        Some(it) => Goal::Place(planet.below(it.position.place()), 3.0, "Hunt".into()),
        None => {
            let level = feet.with_y(0.0);
            let out =
                level.normalize_or(Vec3::Z) * (level.length() + 60.0).clamp(planet.haven() + 40.0, 600.0);
            Goal::Place(planet.below(out), 2.0, "Search the wild".into())
        }
    }
}
