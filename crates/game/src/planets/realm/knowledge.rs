//! What a citizen knows of a design, and how it comes to know more.
//!
//! All that a client is told of an item goes through [`Realm::insight`], prices and costs included.

use serde::{Deserialize, Serialize};

use super::Realm;
use super::citizen::{Citizen, count};
use super::hoard::Item;
use crate::planets::{Card, CitizenId, Cue, DesignId, Knowledge, Rarity, Stat};

/// The familiarity that unlocks a blueprint, by rarity. A pistol's hit is worth 1.
const MASTERED: [f32; 5] = [60.0, 150.0, 360.0, 800.0, 1800.0];
/// What being the first to hold an item, or repairing one, is worth.
const HANDLING: f32 = 8.0;
/// The experience at which each stat shows, under [`Knowledge::Growth`].
const REVEALED: [u32; 4] = [1, 15, 45, 100];
/// The most percent that use adds.
const MASTERY: u32 = 20;
/// The most designs that a citizen remembers using.
pub(super) const LORE: usize = 320;
/// The most blueprints that it keeps.
pub(super) const LIBRARY: usize = 200;

/// One citizen's past with one design.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Lore {
    /// From use alone.
    pub(super) experience: u32,
    /// From use and handling, at the server's rate of learning. It is never shown.
    pub(super) familiarity: f32,
}

/// How much of a design a citizen sees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Insight {
    pub(super) rarity: Option<Rarity>,
    pub(super) sees_condition: bool,
    stats: usize,
    mastery: u8,
}

impl Realm {
    pub(super) fn insight(&self, citizen: &Citizen, id: DesignId) -> Insight {
        let (design, experience) = (self.charter.fate.design(id), experience(citizen, id));
        let (all, is_used) = (design.stats().len(), experience > 0);
        // A blueprint's cost goes by rarity, so whoever has one is told that.
        let is_studied = is_used || citizen.blueprints.contains(&id);
        let (sees_rarity, sees_condition, stats) = match self.tuning.knowledge {
            Knowledge::Names => (false, false, 0),
            Knowledge::FirstUse => (is_studied, is_used, if is_used { all } else { 0 }),
            Knowledge::Secrets => (true, true, all.div_ceil(2)),
            Knowledge::Growth => {
                (is_studied, true, REVEALED.into_iter().take(all).filter(|&at| experience >= at).count())
            }
        };
        let mastery = self.mastery(citizen, id);
        Insight { rarity: sees_rarity.then_some(design.rarity), sees_condition, stats, mastery }
    }

    /// The percentage by which use has improved a design in a citizen's hands.
    fn mastery(&self, citizen: &Citizen, id: DesignId) -> u8 {
        match self.tuning.knowledge {
            Knowledge::Growth => (experience(citizen, id) / 5).isqrt().min(MASTERY) as u8,
            _ => 0,
        }
    }

    /// What a design's stats are multiplied by in a citizen's hands.
    pub(super) fn skill(&self, citizen: &Citizen, id: DesignId) -> f32 {
        1.0 + f32::from(self.mastery(citizen, id)) / 100.0
    }

    /// What a citizen knows of an item, or without one of its design.
    pub(super) fn card(&self, citizen: &Citizen, id: DesignId, item: Option<&Item>) -> Card {
        let (design, insight, skill) =
            (self.charter.fate.design(id), self.insight(citizen, id), self.skill(citizen, id));
        let known = design.stats()[..insight.stats].iter();
        Card {
            design: id,
            name: id.name(),
            category: id.category(),
            rarity: insight.rarity,
            condition: item.filter(|_| insight.sees_condition).map(Item::percent),
            stats: known.map(|&(stat, value)| (stat, value * skill)).collect(),
            has_unknowns: insight.stats < design.stats().len(),
            mastery: insight.mastery,
            is_equipped: false,
        }
    }

    /// A citizen has used a design once. Gives the experience, which is more for what is used less often.
    pub(super) fn practise(&mut self, id: CitizenId, design: DesignId) -> u32 {
        let worth = [1, 3, 3, 2, 1, 3, 16, 1, 1, 1][design.category() as usize];
        let before = self.insight(self.citizen(id), design);
        count(&mut self.lore(id, design).experience, worth);
        let after = self.insight(self.citizen(id), design);
        if after != before {
            self.edit(id);
            let card = self.card(self.citizen(id), design, None);
            let show = |&(stat, value): &(Stat, f32)| format!("{} {}", stat.name(), stat.show(value));
            let rarity = after.rarity.filter(|_| before.rarity.is_none()).map(|it| it.name().to_owned());
            let mut news: Vec<_> =
                rarity.into_iter().chain(card.stats[before.stats..].iter().map(show)).collect();
            if after.mastery / 5 > before.mastery / 5 {
                news.push(format!("{}% better in your hands", after.mastery));
            }
            if !news.is_empty() {
                self.note(id, Cue::Revealed, format!("{}: {}", card.name, news.join(", ")));
            }
        }
        self.familiarise(id, design, worth as f32);
        worth
    }

    pub(super) fn handle(&mut self, id: CitizenId, design: DesignId) {
        self.familiarise(id, design, HANDLING);
    }

    fn familiarise(&mut self, id: CitizenId, design: DesignId, worth: f32) {
        let (gain, rarity) = (worth * self.tuning.learning, self.charter.fate.design(design).rarity);
        let lore = self.lore(id, design);
        lore.familiarity += gain;
        if lore.familiarity >= MASTERED[rarity as usize] {
            self.teach(id, design, "You know it inside out");
        }
    }

    /// Adds a blueprint, unless the citizen has it or can keep no more.
    pub(super) fn teach(&mut self, id: CitizenId, design: DesignId, how: &str) {
        let blueprints = &self.citizen(id).blueprints;
        if blueprints.len() < LIBRARY && !blueprints.contains(&design) {
            self.edit(id).blueprints.insert(design);
            self.note(id, Cue::Unlocked, format!("Blueprint unlocked: {}. {how}.", design.name()));
        }
    }

    /// To make room, the least used design that is not in the pack is forgotten.
    pub(super) fn lore(&mut self, id: CitizenId, design: DesignId) -> &mut Lore {
        let citizen = self.citizen(id);
        if citizen.lore.len() >= LORE && !citizen.lore.contains_key(&design) {
            let is_carried = |design| citizen.pack.items.values().any(|item| item.design == design);
            let idle = citizen.lore.iter().filter(|&(&design, _)| !is_carried(design));
            if let Some((&least, _)) = idle.min_by_key(|(_, lore)| lore.experience) {
                self.edit(id).lore.remove(&least);
            }
        }
        self.edit_unseen(id).lore.entry(design).or_default()
    }
}

fn experience(citizen: &Citizen, design: DesignId) -> u32 {
    citizen.lore.get(&design).map_or(0, |lore| lore.experience)
}
