//! The hidden numbers of each design, and which designs turn up where.

use beltfire_world::Draw;
use beltfire_world::planet::PlanetId;

use super::fate::{Fate, Purpose};
use crate::planets::{Category, DesignId, Rarity, Stat};

/// How many designs of one category and rarity are usual on a planet. They are few, so that finds repeat.
const USUAL: [u64; 5] = [2, 1, 1, 1, 1];
/// The share of finds that are of any design at all.
const STRAYS: f32 = 0.2;

/// What all items of one name are like.
#[derive(Clone, Copy, Debug)]
pub(super) struct Design {
    pub(super) rarity: Rarity,
    stats: [(Stat, f32); 4],
}

impl Design {
    /// In the order in which they are found out.
    pub(super) fn stats(&self) -> &[(Stat, f32)] {
        &self.stats[..[2, 3, 3, 4, 4][self.rarity as usize]]
    }

    /// One of them, or 0.
    pub(super) fn stat(&self, stat: Stat) -> f32 {
        self.stats().iter().find(|it| it.0 == stat).map_or(0.0, |it| it.1)
    }
}

impl Fate {
    pub(super) fn design(self, id: DesignId) -> Design {
        let bytes = self.bytes(Purpose::Design, [id.0, 0]);
        let rarity = Rarity::ALL[[100, 165, 210, 240].into_iter().filter(|&from| bytes[0] >= from).count()];
        let (main, extras) = pattern(id.category());
        let extra = |nth: usize| extras[(usize::from(bytes[1]) + nth) % extras.len()];
        let mut stats = [main[0], main[1], extra(0), extra(1)];
        for (index, (_, value)) in stats.iter_mut().enumerate() {
            let spread = if index == 0 { 0.12 } else { 0.35 };
            let luck = 1.0 + spread * (f32::from(bytes[2 + index]) / 127.5 - 1.0);
            *value *= luck * [1.0, 1.15, 1.33, 1.55, 1.85][rarity as usize];
        }
        Design { rarity, stats }
    }

    /// Any design of a category and a rarity.
    pub(super) fn invent(self, category: Category, rarity: Rarity, draw: &mut Draw) -> DesignId {
        // One in sixteen is of the rarest kind, so the bound is never met.
        let mut tries = (0..2000).map(|_| DesignId::any(category, draw));
        tries.find(|&id| self.design(id).rarity == rarity).unwrap_or(DesignId(category as u64))
    }

    /// The designs of a category and a rarity that are usual on a planet.
    pub(super) fn usual(
        self,
        planet: PlanetId,
        category: Category,
        rarity: Rarity,
    ) -> impl Iterator<Item = DesignId> {
        let shelf = (planet.index() as u64) << 16 | (category as u64) << 8 | rarity as u64;
        (0..USUAL[rarity as usize])
            .map(move |nth| self.invent(category, rarity, &mut self.draw(Purpose::Catalogue, [shelf, nth])))
    }

    /// A design that turns up on a planet.
    pub(super) fn find(
        self,
        planet: PlanetId,
        category: Category,
        rarity: Rarity,
        draw: &mut Draw,
    ) -> DesignId {
        let nth = (draw.unit() >= STRAYS).then(|| draw.below(USUAL[rarity as usize] as usize));
        let usual = nth.and_then(|nth| self.usual(planet, category, rarity).nth(nth));
        usual.unwrap_or_else(|| self.invent(category, rarity, draw))
    }
}

/// A rarity from `least` up, where each step up has that chance.
pub(super) fn lucky(least: Rarity, chance: f32, draw: &mut Draw) -> Rarity {
    let steps = (least as usize + 1..Rarity::ALL.len()).take_while(|_| draw.unit() < chance).count();
    Rarity::ALL[least as usize + steps]
}

pub(super) fn any_category(draw: &mut Draw) -> Category {
    Category::ALL[draw.below(Category::ALL.len())]
}

type Usual = (Stat, f32);

/// The two stats that all of a category have, and those that the rarer ones may, with a common design's mean values.
fn pattern(category: Category) -> ([Usual; 2], &'static [Usual]) {
    use Stat::{Critical, Damage, Durability, Firepower, Guard, Healing, Hunting, Leech, Mending, Yield};
    const WEAPON: &[Usual] = &[(Critical, 10.0), (Leech, 7.0), (Hunting, 20.0)];
    match category {
        Category::Pistol => ([(Damage, 10.0), (Durability, 700.0)], WEAPON),
        Category::Rifle => ([(Damage, 30.0), (Durability, 260.0)], WEAPON),
        Category::Scattergun => ([(Damage, 26.0), (Durability, 300.0)], WEAPON),
        Category::Blade => ([(Damage, 23.0), (Durability, 400.0)], WEAPON),
        Category::Tool => {
            ([(Yield, 50.0), (Durability, 350.0)], &[(Hunting, 10.0), (Mending, 0.4), (Guard, 4.0)])
        }
        Category::Armour => {
            ([(Guard, 20.0), (Durability, 220.0)], &[(Mending, 0.7), (Yield, 12.0), (Critical, 5.0)])
        }
        Category::Medicine => {
            ([(Healing, 40.0), (Mending, 1.2)], &[(Guard, 12.0), (Critical, 15.0), (Hunting, 25.0)])
        }
        Category::Cannon => ([(Firepower, 8.0), (Durability, 2500.0)], &[(Guard, 2.0), (Mending, 0.2)]),
        Category::Plating => ([(Guard, 8.0), (Durability, 1500.0)], &[(Firepower, 2.0), (Mending, 0.2)]),
        Category::Drone => ([(Mending, 0.9), (Durability, 1500.0)], &[(Guard, 2.0), (Firepower, 2.0)]),
    }
}
