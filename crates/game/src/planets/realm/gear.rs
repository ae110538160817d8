//! What equipment and medicine do, and how they wear.

use std::ops::Range;

use super::citizen::{Citizen, count};
use super::hoard::Item;
use super::{Actor, Edge, Realm};
use crate::planets::carpentry::Condition;
use crate::planets::{Category, CitizenId, Cue, Goods, ItemId, Look, Refusal, Species, Stat};
use crate::{TICK_RATE, Weapon};

// The places for equipment.
pub(super) const HAND: usize = 0;
pub(super) const TOOL: usize = 1;
const ARMOUR: usize = 2;
const CANNON: usize = 3;
const PLATING: usize = 4;
const DRONE: usize = 5;
pub(super) const ON_FOOT: Range<usize> = HAND..CANNON;
pub(super) const ON_SHIP: Range<usize> = CANNON..DRONE + 1;

/// The damage of a fist, and of a shot whose gun has been put away meanwhile.
const FIST: f32 = 8.0;
/// The health that anyone regains each second.
const REST: f32 = 0.8;
/// No armour stops a greater percentage.
const GUARD: f32 = 70.0;
/// The ticks for which a medicine's other stats work.
const DOSE: i64 = 20 * TICK_RATE;

pub(super) fn place_of(category: Category) -> Option<usize> {
    match category {
        Category::Pistol | Category::Rifle | Category::Scattergun | Category::Blade => Some(HAND),
        Category::Tool => Some(TOOL),
        Category::Armour => Some(ARMOUR),
        Category::Medicine => None,
        Category::Cannon => Some(CANNON),
        Category::Plating => Some(PLATING),
        Category::Drone => Some(DRONE),
    }
}

impl Citizen {
    pub(super) fn gear(&self, place: usize) -> Option<&Item> {
        self.pack.items.get(&self.equipped[place]?)
    }

    pub(super) fn look(&self, id: CitizenId) -> Look {
        Look::Person {
            colours: (id.0 as u8).wrapping_mul(37),
            holds: self.gear(HAND).map(|item| item.design.category()),
            is_armoured: self.gear(ARMOUR).is_some(),
        }
    }
}

/// The sum of each stat over some equipment.
#[derive(Default)]
pub(super) struct Totals([f32; 10]);

impl Totals {
    fn of(&self, stat: Stat) -> f32 {
        self.0[stat as usize]
    }

    /// A percentage, as a share.
    pub(super) fn share(&self, stat: Stat) -> f32 {
        self.of(stat) / 100.0
    }

    fn exposure(&self) -> f32 {
        1.0 - self.of(Stat::Guard).min(GUARD) / 100.0
    }
}

impl Realm {
    /// What a citizen's equipment does. It changes only when the citizen is among the [`changes`](Self::changes).
    pub fn edge(&self, citizen: CitizenId) -> Edge {
        let known = self.citizens.get(citizen.0 as usize);
        let [body, ship] =
            [ON_FOOT, ON_SHIP].map(|places| known.map(|it| self.totals(it, places)).unwrap_or_default());
        let held = known.and_then(|it| it.gear(HAND)?.design.category().weapon());
        let nobody = Look::Person { colours: 0, holds: None, is_armoured: false };
        Edge {
            weapon: held.unwrap_or(Weapon::Melee),
            look: known.map_or(nobody, |it| it.look(citizen)),
            mending: REST + body.of(Stat::Mending),
            firepower: 1.0 + ship.share(Stat::Firepower),
            exposure: ship.exposure(),
            repair: ship.of(Stat::Mending),
        }
    }

    /// A citizen's shot or blow with that weapon has landed on a creature, or with `None` on a person. Gives its damage,
    /// and the health that the attacker gets back.
    pub fn strike(&mut self, citizen: CitizenId, weapon: Weapon, victim: Option<Species>) -> (f32, f32) {
        let Some(attacker) = self.citizens.get_mut(citizen.0 as usize) else { return (FIST, 0.0) };
        attacker.session.quarry = victim.map(|species| (species, self.charter.clock));
        let held = attacker.gear(HAND);
        let category = held.map(|item| item.design.category()).filter(|it| it.weapon() == Some(weapon));
        let Some(category) = category else { return (FIST, 0.0) };
        let totals = self.totals(self.citizen(citizen), ON_FOOT);
        let critical = if self.roll().unit() < totals.share(Stat::Critical) { 2.0 } else { 1.0 };
        let hunting = 1.0 + victim.map_or(0.0, |_| totals.share(Stat::Hunting));
        let damage = totals.of(Stat::Damage) * critical * hunting;
        let worth = self.wear(citizen, HAND);
        count(&mut self.edit_unseen(citizen).tally.practice[category as usize], worth);
        (damage, damage * totals.share(Stat::Leech))
    }

    /// A citizen on foot has been hit for so much. Gives what gets through its armour.
    pub fn absorb(&mut self, citizen: CitizenId, damage: f32) -> f32 {
        if !self.knows(citizen) {
            return damage;
        }
        let exposure = self.totals(self.citizen(citizen), ON_FOOT).exposure();
        self.wear(citizen, ARMOUR);
        damage * exposure
    }

    /// A citizen's ship has hit another in the belt, or else been hit, which is a use of its fitted parts.
    pub fn fly_with(&mut self, citizen: CitizenId, is_shooter: bool) {
        if self.knows(citizen) {
            for &place in if is_shooter { &[CANNON][..] } else { &[PLATING, DRONE] } {
                self.wear(citizen, place);
            }
        }
    }

    /// Below half its condition, an item loses up to a quarter of its effect.
    pub(super) fn totals(&self, citizen: &Citizen, places: Range<usize>) -> Totals {
        let dose = citizen.session.dose.filter(|_| places == ON_FOOT).map(|(design, _)| (design, 1.0));
        let items = places.filter_map(|place| citizen.gear(place));
        let parts = items.map(|item| (item.design, (0.75 + f32::from(item.percent()) / 200.0).min(1.0)));
        let mut totals = Totals::default();
        for (design, soundness) in parts.chain(dose) {
            let scale = soundness * self.skill(citizen, design);
            for &(stat, value) in self.charter.fate.design(design).stats() {
                totals.0[stat as usize] += value * scale;
            }
        }
        totals
    }

    /// One use of what is in a place, if anything is. Gives the experience.
    pub(super) fn wear(&mut self, id: CitizenId, place: usize) -> u32 {
        let citizen = self.citizen(id);
        let Some((held, item)) = citizen.equipped[place].zip(citizen.gear(place)) else { return 0 };
        let (design, before) = (item.design, item.percent());
        let uses = self.charter.fate.design(design).stat(Stat::Durability) * self.skill(citizen, design);
        let Some(item) = self.edit_unseen(id).pack.items.get_mut(&held) else { return 0 };
        item.condition = item.condition.saturating_sub((Item::NEW as f32 / uses) as u32 + 1);
        let after = item.percent();
        if after != before && self.insight(self.citizen(id), design).sees_condition {
            self.edit(id);
        } else if after != before {
            // Its edge is duller, but a new revision would tell of the wear.
            self.changes.citizens.insert(id);
        }
        if after == 0 {
            self.edit(id).equipped[place] = None;
            self.note(id, Cue::Lost, format!("Your {} has broken. Repair it from your pack.", design.name()));
        }
        self.practise(id, design)
    }

    pub(super) fn equip(&mut self, id: CitizenId, held: ItemId) -> Result<(), Refusal> {
        let item = self.carried(id, held)?;
        let place = place_of(item.design.category()).ok_or(Refusal::NotEquipment)?;
        (item.condition > 0).or_refuse(Refusal::Broken)?;
        self.edit(id).equipped[place] = Some(held);
        Ok(())
    }

    pub(super) fn unequip(&mut self, id: CitizenId, held: ItemId) -> Result<(), Refusal> {
        self.carried(id, held)?;
        if let Some(place) = self.citizen(id).equipped.iter().position(|&it| it == Some(held)) {
            self.edit(id).equipped[place] = None;
        }
        Ok(())
    }

    pub(super) fn take_medicine(&mut self, actor: &mut Actor<'_>, held: ItemId) -> Result<(), Refusal> {
        let id = actor.citizen;
        let design = self.carried(id, held)?.design;
        (design.category() == Category::Medicine).or_refuse(Refusal::NotMedicine)?;
        actor.ground()?;
        (*actor.health < 100.0).or_refuse(Refusal::Unhurt)?;
        let healing =
            self.charter.fate.design(design).stat(Stat::Healing) * self.skill(self.citizen(id), design);
        let dose = self.surrender(id, Goods::Item(held))?;
        self.charter.books.destroy(dose);
        *actor.health = (*actor.health + healing).min(100.0);
        self.session(id).dose = Some((design, self.charter.clock + DOSE));
        self.note(id, Cue::Healed, format!("You took the {}.", design.name()));
        self.practise(id, design);
        Ok(())
    }

    pub(super) fn wear_off(&mut self, id: CitizenId) {
        if self.citizen(id).session.dose.is_some_and(|(_, until)| until <= self.charter.clock) {
            self.session(id).dose = None;
        }
    }
}
