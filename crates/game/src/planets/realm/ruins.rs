//! Ruins, and the secret quest on each planet that leads from one to the next.

use std::f32::consts::TAU;

use beltfire_world::planet::{PlanetId, flat};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::design::{any_category, lucky};
use super::{Actor, Realm};
use crate::planets::carpentry::Condition;
use crate::planets::{
    Category, CitizenId, Cue, Goods, ItemId, Marker, Quest, QuestId, QuestKind, REACH, Rarity, Refusal,
    Resource,
};

/// The inscriptions on a trail. The last opens the vault.
const SIGNS: u8 = 3;
/// The id of the capital's trail. The other planets' follow.
const FIRST: u32 = 50;

/// One citizen's way among one planet's ruins.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Trail {
    /// The next one, by its place among the planet's.
    ruin: u8,
    signs: u8,
    /// Whether the Ranger has shown where it is.
    is_marked: bool,
}

/// Such as "350 m north-east".
pub(super) fn bearing(way: Vec3) -> String {
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    let point = (libm::atan2f(way.x, -way.z) / TAU * 8.0 + 8.5) as usize % 8;
    format!("{} m {}", (flat(way).length() / 10.0 + 0.5) as u32 * 10, POINTS[point])
}

impl Realm {
    /// Each ruin has a cache for each citizen, and the first that one searches on a planet begins its trail.
    pub(super) fn search(&mut self, actor: &Actor<'_>) -> Result<(), Refusal> {
        let (id, (planet, _)) = (actor.citizen, actor.ground()?);
        let ruins = || self.planet(planet).ruins();
        let ruin =
            ruins().position(|it| actor.reaches(it.at, REACH + 2.0).is_ok()).ok_or(Refusal::NoRuin)? as u8;
        let (citizen, count) = (self.citizen(id), ruins().count());
        let trail =
            citizen.trails.get(&planet).copied().unwrap_or(Trail { ruin, signs: 0, is_marked: false });
        let is_next = trail.signs == 0 || trail.signs < SIGNS && trail.ruin == ruin;
        let is_fresh = !citizen.searched.contains(&(planet, ruin));
        (is_next || is_fresh).or_refuse(Refusal::Searched)?;
        self.has_room(id, Goods::Item(ItemId::default()))?;

        let (fate, mut draw) = (self.charter.fate, self.roll());
        if is_fresh {
            self.edit(id).searched.insert((planet, ruin));
            let crystal = self.grant(id, Resource::Crystal, 2 + u32::from(ruin) / 2);
            self.note(id, Cue::Gained, format!("A cache under the stone: +{crystal} Crystal"));
            let rarity = lucky(Rarity::Uncommon, 0.2 + 0.03 * f32::from(ruin), &mut draw);
            self.award(id, fate.find(planet, any_category(&mut draw), rarity, &mut draw));
        }
        if is_next {
            let next = (usize::from(ruin) + 1 + draw.below(3.min(count.max(2) - 1))) % count;
            let trail = Trail { ruin: next as u8, signs: trail.signs + 1, is_marked: false };
            self.edit(id).trails.insert(planet, trail);
            if let Some(quest) = self.trail_quest(planet, trail) {
                self.note(id, Cue::QuestStep, format!("An inscription glows. {}.", quest.step));
            } else {
                self.finish_quest(id, &title(planet), 300);
                // Never a medicine, which would be gone in one use.
                let category = Category::ALL[draw.below(6)];
                self.award(id, fate.invent(category, lucky(Rarity::Epic, 0.4, &mut draw), &mut draw));
            }
        }
        Ok(())
    }

    /// The Ranger marks the next ruin of a planet's trail, or the nearest if that has not begun. Gives its words.
    pub(super) fn mark_trail(&mut self, id: CitizenId, planet: PlanetId) -> String {
        let trail = self.citizen(id).trails.get(&planet).copied();
        let trail =
            Trail { is_marked: true, ..trail.unwrap_or(Trail { ruin: 0, signs: 0, is_marked: true }) };
        let Some(quest) = self.trail_quest(planet, trail) else {
            return format!(
                "{} has no more to tell you, though other ruins there may have caches.",
                planet.name()
            );
        };
        self.edit(id).trails.insert(planet, trail);
        self.note(id, Cue::QuestStep, &quest.step);
        format!("{}. I have marked it for you. Look closely at the stone.", quest.step)
    }

    pub(super) fn abandon_trail(&mut self, id: CitizenId, quest: QuestId) -> Result<(), Refusal> {
        let mut trails = self.citizen(id).trails.iter();
        let open = trails
            .find(|&(&planet, &trail)| self.trail_quest(planet, trail).is_some_and(|it| it.id == quest));
        let planet = *open.ok_or(Refusal::Gone)?.0;
        self.edit(id).trails.remove(&planet);
        Ok(())
    }

    /// Nothing, once the trail has been followed to its end.
    pub(super) fn trail_quest(&self, id: PlanetId, trail: Trail) -> Option<Quest> {
        let planet = self.planet(id);
        let ruin = planet.ruins().nth(trail.ruin.into()).filter(|_| trail.signs < SIGNS)?;
        Some(Quest {
            id: QuestId(FIRST + id.index() as u32),
            kind: QuestKind::Secret,
            title: title(id),
            story: "Someone was here before us, and left stones that point to one another. The Ranger can read them.".into(),
            step: format!("Search the ruin {} of the pad on {}", bearing(ruin.at - planet.pad()), id.name()),
            progress: (trail.signs.into(), SIGNS.into()),
            reward: "Whatever they hid".into(),
            marker: trail.is_marked.then(|| Marker::Place(id, ruin.before(2.0))),
        })
    }
}

fn title(planet: PlanetId) -> String {
    format!("The old stones of {}", planet.name())
}
