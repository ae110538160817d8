//! How a colonist follows a quest's marker, and finds what it points at.

use beltfire_game::Request;
use beltfire_game::planets::{Action, Destination, Dossier, Marker, QuestKind, REACH, Resource, Species};
use beltfire_world::planet::{Planet, PlanetId, Prop, Tile, flat};
use glam::Vec3;

use super::{Colonist, Errand, Object, Scene, pack};

/// It turns aside for loot that is so near, in metres.
const GREED: f32 = 20.0;

impl Colonist {
    pub(super) fn plan(&mut self, scene: Scene<'_>) -> Errand {
        let lesson = scene.dossier.quests.first().filter(|quest| quest.kind == QuestKind::Opening);
        let errand = lesson.and_then(|quest| self.follow(scene, quest.marker?));
        errand.or_else(|| self.live(scene)).unwrap_or_else(|| self.wander(scene))
    }

    /// Nothing, if the marker is of the belt or leaves nothing to do.
    pub(super) fn follow(&mut self, scene: Scene<'_>, marker: Marker) -> Option<Errand> {
        let here = Errand::go(scene.feet, 1.0);
        match marker {
            Marker::Character(character) => self.call_on(scene, character),
            Marker::Place(planet, place) => Some(travel(scene, planet).unwrap_or(Errand::go(place, 6.0))),
            Marker::Resource(resource) => Some(self.gather(scene, resource)),
            Marker::Creature(species) => Some(self.hunt(scene, species)),
            Marker::Crafting => Some(here.then(pack::craft(scene.dossier, true)?)),
            // Equipping is a chore, which comes first anyway.
            Marker::Pack => Some(here),
            Marker::Building(..) => self.build(scene),
            _ => None,
        }
    }

    pub(super) fn hunt(&mut self, scene: Scene<'_>, species: Option<Species>) -> Errand {
        self.fight.hunt(scene, species).unwrap_or_else(|| self.wander(scene))
    }

    /// Goes on with a prop that it has begun, until that is bare.
    pub(super) fn finish_gathering(&mut self, scene: Scene<'_>) -> Option<Errand> {
        let prop = self.prop.and_then(|id| scene.planet.prop(id)).filter(|prop| self.is_ripe(scene, prop));
        self.prop =
            prop.filter(|it| scene.dossier.stock[Resource::of(it.kind)] < pack::PLENTY).map(|it| it.id);
        self.object = self.prop.map(Object::Prop);
        Some(Errand::go(prop?.at, REACH - 1.5).then(Action::Gather(self.prop?)))
    }

    pub(super) fn gather(&mut self, scene: Scene<'_>, resource: Resource) -> Errand {
        if resource == Resource::Hide {
            return self.hunt(scene, None);
        }
        let gives = |prop: &&Prop| Resource::of(prop.kind) == resource;
        let has_one = self.prop.and_then(|id| scene.planet.prop(id)).filter(gives).is_some();
        // Looking round is dear, so one that has found nothing does it only now and then.
        if !has_one && (self.stroll.is_none() || self.draw.unit() < 0.1) {
            // Each bot measures from a place a little off, so that a crowd spreads out.
            let from = scene.feet + self.draw.direction() * 8.0;
            let distance = |prop: &Prop| flat(prop.at - from).length_squared();
            self.prop = [30.0, 120.0].into_iter().find_map(|range| {
                let ripe =
                    scene.planet.props_near(from, range).filter(gives).filter(|it| self.is_ripe(scene, it));
                Some(ripe.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.id)
            });
        } else if !has_one {
            self.prop = None;
        }
        let errand = self.finish_gathering(scene);
        self.stroll.take_if(|_| errand.is_some());
        errand.unwrap_or_else(|| self.wander(scene))
    }

    fn is_ripe(&self, scene: Scene<'_>, prop: &Prop) -> bool {
        let parcel = scene.view.scenery.parcels.get(&prop.id.tile);
        let is_own =
            || parcel.and_then(|it| it.deed.as_ref()).is_some_and(|it| it.admits(scene.dossier.citizen));
        parcel.is_none_or(|parcel| !parcel.bare.contains(&prop.id.index))
            && (!prop.is_rich || is_own())
            && !self.grudges.contains(&Object::Prop(prop.id))
    }

    pub(super) fn scavenge(&mut self, scene: Scene<'_>) -> Option<Errand> {
        let Scene { view, dossier, planet, feet } = scene;
        let parcels = Tile::near(feet, GREED).filter_map(|tile| view.scenery.parcels.get(&tile));
        let all = parcels.flat_map(|parcel| parcel.loot.iter().map(move |loot| (parcel, loot)));
        let wanted = all.filter(|&(parcel, (&id, loot))| {
            let is_free = parcel.deed.as_ref().is_none_or(|it| it.admits(dossier.citizen))
                || planet.site_at(loot.at).is_none();
            let has_room = match loot.resource {
                Some((resource, amount)) => amount > 1 && dossier.stock[resource] < pack::PLENTY,
                None => dossier.items.len() < Dossier::PACK - 8,
            };
            let is_near = loot.at.distance(feet) < GREED && (loot.at.y - planet.height(loot.at)).abs() < 2.0;
            is_free && has_room && is_near && !self.grudges.contains(&Object::Loot(id))
        });
        let (_, (&id, loot)) =
            wanted.min_by(|a, b| a.1.1.at.distance(feet).total_cmp(&b.1.1.at.distance(feet)))?;
        self.object = Some(Object::Loot(id));
        Some(Errand::go(loot.at, REACH - 2.0).then(Action::PickUp(id)))
    }

    /// To some dry place in the wild, not too far from the pad.
    pub(super) fn wander(&mut self, scene: Scene<'_>) -> Errand {
        self.stroll.take_if(|goal| flat(*goal - scene.feet).length() < 8.0);
        if self.stroll.is_none() {
            let goal = scene.feet + self.draw.direction().with_y(0.0).normalize_or(Vec3::X) * 90.0;
            let goal = goal.with_y(0.0).clamp_length_max((flat(scene.feet).length() - 30.0).max(330.0));
            let is_wild =
                goal.length() > scene.planet.haven() + 25.0 && scene.planet.rough_height(goal) > 1.0;
            self.stroll = is_wild.then_some(goal);
        }
        Errand::go(self.stroll.unwrap_or(scene.feet), 4.0)
    }
}

/// The way to another planet, or nothing if the bot is on it.
pub(super) fn travel(scene: Scene<'_>, to: PlanetId) -> Option<Errand> {
    let request = Some(Request::Travel(Destination::Planet(to)));
    (scene.planet.id() != to)
        .then(|| Errand { request, ..Errand::go(scene.planet.pad(), Planet::PAD_RADIUS - 2.0) })
}
