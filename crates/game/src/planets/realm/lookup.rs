//! The answer to "is there a blueprint of this name?"

use beltfire_world::planet::PlanetId;

use super::Realm;
use super::craft::LEGIBLE;
use crate::planets::{Category, CitizenId, DesignId};

impl Realm {
    /// A part of a name will do for a design that the citizen carries or can make.
    pub(super) fn look_up(&self, id: CitizenId, words: &str) -> String {
        let (citizen, wanted) = (self.citizen(id), words.to_lowercase());
        let mut own =
            citizen.pack.items.values().map(|item| item.design).chain(citizen.blueprints.iter().copied());
        let design =
            DesignId::named(words).or_else(|| own.find(|it| it.name().to_lowercase().contains(&wanted)));
        let category = Category::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(words));
        match (design, category) {
            (Some(design), _) if citizen.blueprints.contains(&design) => {
                format!("You have the blueprint of the {}.", design.name())
            }
            (Some(design), _) => format!("Not discovered yet: {}. {}", design.name(), self.hint(id, design)),
            (None, Some(category)) => format!(
                "{} is a category, with countless designs. Find one on a creature or at the Trader, then use or examine it.",
                category.name()
            ),
            (None, None) => "No such design exists. A full name is a maker, a trait and a model.".into(),
        }
    }

    fn hint(&self, id: CitizenId, design: DesignId) -> String {
        let fate = self.charter.fate;
        let is_usual_on = |&planet: &PlanetId| {
            fate.usual(planet, design.category(), fate.design(design).rarity).any(|it| it == design)
        };
        if self.citizen(id).pack.items.values().any(|item| item.design == design) {
            format!("You carry one: keep using it, or examine an unrepaired one at {LEGIBLE}% or better.")
        } else if self.shelf.iter().any(|ware| ware.design == design) {
            "The Trader has one for sale just now. Use it or examine it.".into()
        } else if let Some(planet) = PlanetId::ALL.into_iter().find(is_usual_on) {
            format!("Creatures on {} drop it now and then. Use one or examine it.", planet.name())
        } else {
            "It is seldom seen. Ruins, quests and other players are your best hope of one to examine.".into()
        }
    }
}
