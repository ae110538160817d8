//! What lies on the ground: dropped by players, or left by the dead.

use beltfire_world::planet::{PlanetId, Slot, Spot, Tile};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::citizen::{count, is_on_island};
use super::design::{any_category, lucky};
use super::hoard::{Item, Thing};
use super::records::Key;
use super::{Actor, Realm};
use crate::planets::carpentry::Condition;
use crate::planets::{
    Category, CitizenId, Cue, Goods, Loot, LootId, REACH, Rarity, Refusal, Resource, Species, Temper,
};
use crate::{TICK_RATE, Tick};

/// The most things on a tile, and in all. Beyond that the oldest goes.
const MOST: [usize; 2] = [40, 6000];
/// Players cannot drop more where there are so many, so that nobody sweeps away another's things by dropping.
const CROWDED: [usize; 2] = [24, 4000];
/// By species: the hides that it leaves, its chance of leaving an item, and what it adds to the chance of a rarer one.
const SPOILS: [(u32, f32, f32); 6] =
    [(3, 0.2, 0.0), (2, 0.3, 0.05), (8, 0.9, 0.2), (1, 0.22, 0.0), (3, 0.5, 0.1), (2, 0.55, 0.15)];
/// A kill also counts for all who hit such a creature within so many ticks and are within so many metres.
const SHARED: (i64, f32) = (6 * TICK_RATE, 50.0);
/// The dead drop one in so many of each resource.
const FORFEIT: u32 = 4;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Litter {
    pub(super) planet: PlanetId,
    pub(super) at: Vec3,
    pub(super) since: i64,
    pub(super) thing: Thing,
}

impl Realm {
    /// A creature has been killed with its feet there. It drops its loot.
    pub fn slay(&mut self, killer: Option<CitizenId>, species: Species, place: (PlanetId, Vec3)) {
        if !is_on_island(place.1) {
            return;
        }
        let ((hides, chance, luck), mut draw) = (SPOILS[species as usize], self.roll());
        let hides = self.charter.books.make(Resource::Hide, hides);
        self.strew(place.0, self.resting_place(place), hides);
        if draw.unit() < chance {
            let rarity = lucky(Rarity::Common, 0.16 + 0.04 * place.0.index() as f32 + luck, &mut draw);
            let category = any_category(&mut draw);
            let design = self.charter.fate.find(place.0, category, rarity, &mut draw);
            let share = if category == Category::Medicine { 1.0 } else { draw.between(0.2, 0.95) };
            let item = self.charter.books.make_item(design, (share * Item::NEW as f32) as u32);
            self.strew(place.0, self.resting_place(place), item);
        }
        let is_hunter = |&id: &CitizenId| {
            let citizen = self.citizen(id);
            Some(id) != killer
                && citizen.planet == Some(place.0)
                && citizen.session.feet.distance(place.1) < SHARED.1
                && citizen
                    .session
                    .quarry
                    .is_some_and(|(it, when)| it == species && self.charter.clock - when < SHARED.0)
        };
        let helpers: Vec<_> = self.online.iter().copied().filter(is_hunter).collect();
        for id in killer.filter(|&id| self.knows(id)).into_iter().chain(helpers) {
            self.session(id).quarry = None;
            let tally = &mut self.edit(id).tally;
            let is_harmless = matches!(species.temper(), Temper::Placid | Temper::Shy);
            count(if is_harmless { &mut tally.harmless_slain } else { &mut tally.dangerous_slain }, 1);
            self.count_slain(id, species, place.0);
        }
    }

    /// A citizen has been killed with its feet there. It drops some of its resources.
    pub fn fell(&mut self, victim: CitizenId, killer: Option<CitizenId>, place: (PlanetId, Vec3)) {
        if !self.knows(victim) || !is_on_island(place.1) {
            return;
        }
        let mut has_dropped = false;
        for (resource, amount) in self.citizen(victim).pack.stock.iter() {
            if let Ok(thing) = self.surrender(victim, Goods::Resource(resource, amount / FORFEIT)) {
                self.strew(place.0, self.resting_place(place), thing);
                has_dropped = true;
            }
        }
        if has_dropped {
            self.note(victim, Cue::Lost, "A quarter of your resources lies where you fell.");
        }
        let session = self.session(victim);
        (session.talk, session.chest, session.dose) = (None, None, None);
        self.lose_cargo(victim);
        if let Some(id) = killer.filter(|&id| self.knows(id) && id != victim) {
            count(&mut self.edit_unseen(id).tally.people_slain, 1);
        }
    }

    pub(super) fn put_down(&mut self, actor: &Actor<'_>, goods: Goods) -> Result<(), Refusal> {
        let place = actor.ground()?;
        is_on_island(place.1).or_refuse(Refusal::TooFar)?;
        let (planet, at) = (place.0, self.resting_place(place));
        self.may_touch(actor.citizen, planet, at)?;
        let here = self.parcel((planet, Tile::of(at))).map_or(0, |parcel| parcel.loot.len());
        (here < CROWDED[0] && self.litter.len() < CROWDED[1]).or_refuse(Refusal::Littered)?;
        let thing = self.surrender(actor.citizen, goods)?;
        self.note(actor.citizen, Cue::Lost, format!("Dropped {}", thing.name()));
        self.strew(planet, at, thing);
        Ok(())
    }

    pub(super) fn pick_up(&mut self, actor: &Actor<'_>, loot: LootId) -> Result<(), Refusal> {
        let (id, (planet, _)) = (actor.citizen, actor.ground()?);
        let litter = self.litter.get(&loot).filter(|it| it.planet == planet).ok_or(Refusal::Gone)?;
        actor.reaches(litter.at, REACH)?;
        self.may_touch(id, planet, litter.at)?;
        self.has_room(id, litter.thing.goods())?;
        let thing = self.lift(loot).ok_or(Refusal::Gone)?;
        let gap = if matches!(thing, Thing::Item(..)) { " " } else { "" };
        self.note(id, Cue::Gained, format!("+{gap}{}", thing.name()));
        self.receive(id, thing);
        Ok(())
    }

    /// Ids rise with time, so the first is the oldest.
    pub(super) fn sweep(&mut self) {
        while let Some((&id, litter)) = self.litter.first_key_value()
            && self.charter.clock - litter.since >= Tick::count(self.tuning.litter_time)
        {
            self.scrap(id);
        }
    }

    /// Puts something where players see it.
    pub(super) fn lay(&mut self, id: LootId, litter: Litter) {
        let (item, resource) = match litter.thing {
            Thing::Item(_, ref item) => (Some((item.design.name(), item.design.category())), None),
            Thing::Resource(resource, amount) => (None, Some((resource, amount))),
        };
        let loot = Loot { at: litter.at, item, resource };
        self.edit_parcel((litter.planet, Tile::of(litter.at)), |parcel| _ = parcel.loot.insert(id, loot));
        self.litter.insert(id, litter);
    }

    /// What lies on an owned site is its owners'.
    fn may_touch(&self, id: CitizenId, planet: PlanetId, at: Vec3) -> Result<(), Refusal> {
        let site = self.planet(planet).site_at(at);
        site.is_none_or(|site| self.may_use(id, (planet, site.tile)) != Err(Refusal::NotYours))
            .or_refuse(Refusal::NotYours)
    }

    fn strew(&mut self, planet: PlanetId, at: Vec3, thing: Thing) {
        let here = self.parcel((planet, Tile::of(at))).map(|parcel| &parcel.loot);
        let oldest = match here.filter(|loot| loot.len() >= MOST[0]) {
            Some(loot) => loot.keys().next(),
            None => self.litter.keys().next().filter(|_| self.litter.len() >= MOST[1]),
        };
        oldest.copied().into_iter().for_each(|id| self.scrap(id));
        self.charter.loot_dropped += 1;
        let id = LootId(self.charter.loot_dropped);
        self.lay(id, Litter { planet, at, since: self.charter.clock, thing });
        self.unsaved.insert(Key::Loot(id));
    }

    fn lift(&mut self, id: LootId) -> Option<Thing> {
        let litter = self.litter.remove(&id)?;
        self.edit_parcel((litter.planet, Tile::of(litter.at)), |parcel| _ = parcel.loot.remove(&id));
        self.unsaved.insert(Key::Loot(id));
        Some(litter.thing)
    }

    fn scrap(&mut self, id: LootId) {
        self.lift(id).into_iter().for_each(|thing| self.charter.books.destroy(thing));
    }

    /// Where the next thing dropped from a place comes to lie: a little aside, on the floor, the pad or the ground.
    fn resting_place(&self, (id, feet): (PlanetId, Vec3)) -> Vec3 {
        // Each is turned from the last by the golden angle, so that a heap spreads.
        let (sin, cos) = libm::sincosf((self.charter.loot_dropped % 1000) as f32 * 2.4);
        let (planet, at) = (self.planet(id), feet + Vec3::new(cos, 0.0, sin) * 0.7);
        let floor = planet.site_at(at).and_then(|site| {
            let (building, spot) = (self.buildings(id).get(&site.tile)?, Spot::at(&site, at, Slot::Floor));
            let mut under = (0..=spot.level.max(0)).rev().map(|level| Spot { level, ..spot });
            Some(under.find(|spot| building.contains_key(spot))?.anchor(&site).y)
        });
        let pad = planet.fixtures()[0].solid();
        at.with_y(floor.or(pad.push(at, 0.0).map(|_| pad.high.y)).unwrap_or_else(|| planet.height(at)))
    }
}
