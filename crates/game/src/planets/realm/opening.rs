//! The chain of quests that teaches the mode.
//!
//! Each step asks whether something has ever been done, so one who runs ahead is not made to do it again.

use beltfire_world::planet::{PieceKind, PlanetId};

use super::Realm;
use super::citizen::count;
use super::gear::{HAND, ON_SHIP};
use super::hoard::{Item, Thing};
use crate::planets::{
    Category, Character, CitizenId, Cue, DesignId, Marker, Quest, QuestId, QuestKind, Rarity, Resource,
    Stock, Title, cost_of,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lesson {
    Report,
    Gather,
    Hunt,
    Learn,
    Craft,
    Trade,
    Claim,
    Emigrate,
    Build,
    Fit,
    Launch,
}

/// Each with its title, its story, its step, its credits and what else it pays.
#[rustfmt::skip]
const CHAIN: [(Lesson, &str, &str, &str, u32, &str); 11] = [
    (Lesson::Report, "A new arrival", "Concord is governed by a computer, the Steward. It likes to meet everyone who lands.", "Talk to the Steward at the fountain", 20, ""),
    (Lesson::Gather, "Living off the land", "Trees give timber, rocks stone and bushes fibre. Everything you make starts with them.", "Gather timber outside the town", 20, ""),
    (Lesson::Hunt, "First blood", "Creatures roam beyond the town, and leave hides and lost gear. Your pistol is worn, but it works.", "Kill a creature", 30, ""),
    (Lesson::Learn, "Know your tools", "Use a thing for long enough and you will see how it is made. Examining one in good condition is quicker, but takes it apart.", "Keep hunting with your pistol, or examine an item", 30, "materials to craft with"),
    (Lesson::Craft, "Made by hand", "A blueprint is yours for good. With the resources, you can craft from it anywhere.", "Craft an item from a blueprint", 30, ""),
    (Lesson::Trade, "An honest price", "The Trader buys anything, and has new wares every ten minutes.", "Sell or buy something at the Trader", 120, ""),
    (Lesson::Claim, "A place of your own", "Nobody builds on Concord, but every citizen may have one cheap house plot on a colony.", "Get a house plot from the Land Registrar", 20, "materials for a house"),
    (Lesson::Emigrate, "Outward bound", "Launch pads link the planets, free of charge. On the colonies, only pads and house plots are safe.", "Fly from the launch pad to your colony", 20, ""),
    (Lesson::Build, "Four walls and a roof", "Lay a foundation on your plot, put three walls and a door round it, and roof it. Whatever you take down is refunded.", "Build", 100, "a ship part's blueprint and materials"),
    (Lesson::Fit, "Fit for the belt", "There is a war in the belt. Parts that you craft down here make your ship stronger up there.", "Craft a ship part, then equip it", 50, ""),
    (Lesson::Launch, "To the stars", "Your credits and your parts go with you. Dock at a station to come back down.", "Fly from a launch pad to the belt", 200, "a blueprint"),
];

/// A first house.
const HOUSE: [(PieceKind, u32, &str); 4] = [
    (PieceKind::Foundation, 1, "Lay a foundation on your plot"),
    (PieceKind::Wall, 3, "Put up three walls on its edges"),
    (PieceKind::Door, 1, "Put a door on the last edge"),
    (PieceKind::Roof, 1, "Put a roof on the walls"),
];

impl Realm {
    pub(super) fn outfit_newcomer(&mut self, id: CitizenId) {
        for (category, percent) in [(Category::Pistol, 60), (Category::Medicine, 100)] {
            let design = self.standard_issue(category);
            let Thing::Item(held, mut item) = self.charter.books.make_item(design, Item::NEW / 100 * percent)
            else {
                continue;
            };
            item.is_handled = true;
            self.edit(id).pack.items.insert(held, item);
            if category == Category::Pistol {
                self.edit(id).equipped[HAND] = Some(held);
                // It has been carried for years, which leaves three creatures' worth of hits to learn it by.
                self.lore(id, design).familiarity = 46.0;
            }
        }
    }

    fn standard_issue(&self, category: Category) -> DesignId {
        let mut usual = self.charter.fate.usual(PlanetId::CAPITAL, category, Rarity::Common);
        usual.next().unwrap_or(DesignId(category as u64))
    }

    pub(super) fn lesson(&self, id: CitizenId) -> Option<Lesson> {
        CHAIN.get(usize::from(self.citizen(id).lesson)).map(|step| step.0)
    }

    pub(super) fn advance_lessons(&mut self, id: CitizenId) {
        while let Some(&(lesson, title, .., credits, _)) = CHAIN.get(usize::from(self.citizen(id).lesson))
            && let (done, needed) = self.progress(id, lesson)
            && done >= needed
        {
            self.edit(id).lesson += 1;
            self.finish_quest(id, title, credits);
            self.reward(id, lesson);
            if let Some(next) = self.opening_quest(id) {
                self.note(id, Cue::QuestStep, next.step);
            }
        }
    }

    pub(super) fn finish_quest(&mut self, id: CitizenId, title: &str, credits: u32) {
        count(&mut self.edit(id).tally.quests_done, 1);
        self.note(id, Cue::QuestDone, format!("Quest done: {title}"));
        self.pay(id, credits);
    }

    fn progress(&self, id: CitizenId, lesson: Lesson) -> (u32, u32) {
        let (citizen, tally) = (self.citizen(id), &self.citizen(id).tally);
        let is_done = match lesson {
            Lesson::Gather => return (tally.gathered.min(9), 9),
            Lesson::Build => return (self.house(id).iter().sum(), HOUSE.iter().map(|part| part.1).sum()),
            Lesson::Report => tally.has_reported,
            Lesson::Hunt => tally.harmless_slain > 0 || tally.dangerous_slain > 0,
            Lesson::Learn => !citizen.blueprints.is_empty(),
            Lesson::Craft => tally.has_crafted,
            Lesson::Trade => tally.has_traded,
            Lesson::Claim => self.titles(id).any(|title| title.is_owner),
            Lesson::Emigrate => self.titles(id).any(|title| Some(title.planet) == citizen.planet),
            Lesson::Fit => tally.has_crafted_part && citizen.equipped[ON_SHIP].iter().any(Option::is_some),
            Lesson::Launch => citizen.planet.is_none(),
        };
        (is_done.into(), 1)
    }

    fn homestead(&self, id: CitizenId) -> Option<Title> {
        self.titles(id).filter(|title| title.is_owner).min_by_key(|title| title.kind)
    }

    /// How many of each part of [`HOUSE`] stand on a citizen's land. A window is a wall.
    fn house(&self, id: CitizenId) -> [u32; 4] {
        let building = self.homestead(id).and_then(|title| self.building((title.planet, title.tile)));
        HOUSE.map(|(kind, needed, _)| {
            let kinds = building.into_iter().flat_map(|it| it.values()).map(|piece| piece.kind);
            let alike = kinds.filter(|&it| it == kind || (it, kind) == (PieceKind::Window, PieceKind::Wall));
            alike.take(needed as usize).count() as u32
        })
    }

    /// What a step pays besides credits: all that the next one needs.
    fn reward(&mut self, id: CitizenId, lesson: Lesson) {
        use Resource::{Fibre, Ore, Stone, Timber};
        let materials = match lesson {
            Lesson::Learn => self.next_recipe(id, |_| true).unwrap_or_default(),
            Lesson::Claim => Stock::of(&[(Timber, 36), (Stone, 12), (Fibre, 6), (Ore, 1)]),
            Lesson::Build => {
                let design = self.standard_issue(Category::Plating);
                self.teach(id, design, "A housewarming gift from the Steward");
                self.cost(self.citizen(id), design)
            }
            Lesson::Launch => {
                let (fate, mut draw) = (self.charter.fate, self.roll());
                self.teach(
                    id,
                    fate.invent(Category::Rifle, Rarity::Uncommon, &mut draw),
                    "The Steward is proud",
                );
                return;
            }
            _ => return,
        };
        for (resource, amount) in materials.iter() {
            let amount = self.grant(id, resource, amount);
            self.note(id, Cue::Gained, format!("+{amount} {}", resource.name()));
        }
    }

    /// The cost of the blueprint of some categories that the least is lacking for.
    fn next_recipe(&self, id: CitizenId, wanted: impl Fn(Category) -> bool) -> Option<Stock> {
        let citizen = self.citizen(id);
        let lacking = |cost: &Stock| -> u32 {
            cost.iter().map(|(resource, amount)| amount.saturating_sub(citizen.pack.stock[resource])).sum()
        };
        let designs = citizen.blueprints.iter().filter(|design| wanted(design.category()));
        designs.map(|&design| self.cost(citizen, design)).min_by_key(lacking)
    }

    pub(super) fn opening_quest(&self, id: CitizenId) -> Option<Quest> {
        let citizen = self.citizen(id);
        let &(lesson, title, story, step, credits, besides) = CHAIN.get(usize::from(citizen.lesson))?;
        // A step that lacks materials points at those first.
        let supplied = |cost: Option<Stock>, step: &str, marker| match citizen
            .pack
            .stock
            .lacks(cost.unwrap_or_default())
        {
            Some((resource, more)) => {
                (format!("{step}: you need {more} more {}", resource.name()), source(resource))
            }
            None => (step.to_owned(), marker),
        };
        let has_part = citizen.pack.items.values().any(|item| item.design.category().is_ship_part());
        let (step, marker) = match (lesson, self.homestead(id)) {
            (Lesson::Report, _) => (step.into(), Marker::Character(Character::Steward)),
            (Lesson::Gather, _) => (step.into(), Marker::Resource(Resource::Timber)),
            (Lesson::Hunt | Lesson::Learn, _) => (step.into(), Marker::Creature(None)),
            (Lesson::Craft, _) => supplied(self.next_recipe(id, |_| true), step, Marker::Crafting),
            (Lesson::Trade, _) => (step.into(), Marker::Character(Character::Trader)),
            (Lesson::Claim, _) | (Lesson::Emigrate | Lesson::Build, None) => {
                (CHAIN[Lesson::Claim as usize].3.into(), Marker::Character(Character::Registrar))
            }
            (Lesson::Emigrate, Some(Title { planet, .. })) => (
                format!("Fly from the launch pad to {}", planet.name()),
                Marker::Place(planet, self.planet(planet).pad()),
            ),
            (Lesson::Build, Some(title)) => {
                let next = HOUSE.into_iter().zip(self.house(id)).find(|(part, built)| *built < part.1);
                let (kind, _, step) = next.map_or(HOUSE[3], |(part, _)| part);
                supplied(Some(cost_of(kind)), step, Marker::Building(title.planet, title.tile))
            }
            (Lesson::Fit, _) if has_part && citizen.tally.has_crafted_part => {
                ("Equip the ship part from your pack".into(), Marker::Pack)
            }
            (Lesson::Fit, _) => {
                supplied(self.next_recipe(id, Category::is_ship_part), step, Marker::Crafting)
            }
            (Lesson::Launch, _) => (step.into(), Marker::Belt),
        };
        Some(Quest {
            id: QuestId(citizen.lesson.into()),
            kind: QuestKind::Opening,
            title: title.into(),
            story: story.into(),
            step,
            progress: self.progress(id, lesson),
            reward: format!("{credits} credits{}{besides}", if besides.is_empty() { "" } else { " and " }),
            marker: Some(marker),
        })
    }
}

/// Where a resource comes from.
fn source(resource: Resource) -> Marker {
    if resource == Resource::Hide { Marker::Creature(None) } else { Marker::Resource(resource) }
}
