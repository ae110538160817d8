//! What a colonist does with itself once it has a house.

use beltfire_game::planets::{Action, Goods, QuestKind, REACH, Resource};
use beltfire_game::view::ShipView;
use beltfire_world::planet::{PieceKind, PlanetId, Tile};

use super::errands::travel;
use super::house::yard;
use super::{Colonist, Errand, Scene, pack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whim {
    Build,
    Hunt,
    Gather(Resource),
    Craft,
    /// Puts something in its chest, or takes something out.
    Tidy,
    /// Rates a neighbour's building.
    Admire(Option<Tile>),
    Give,
    Drop,
    Work,
    Shop,
}

/// Each with how often it comes, and the most seconds that it lasts.
const WHIMS: [(Whim, usize, f32); 11] = [
    (Whim::Build, 9, 60.0),
    (Whim::Hunt, 3, 35.0),
    (Whim::Gather(Resource::Ore), 1, 25.0),
    (Whim::Gather(Resource::Fibre), 1, 20.0),
    (Whim::Craft, 3, 2.0),
    (Whim::Tidy, 4, 30.0),
    (Whim::Admire(None), 3, 40.0),
    (Whim::Give, 3, 15.0),
    (Whim::Drop, 2, 2.0),
    (Whim::Work, 2, 120.0),
    (Whim::Shop, 1, 90.0),
];

impl Colonist {
    pub(super) fn live(&mut self, scene: Scene<'_>) -> Option<Errand> {
        if scene.planet.id().is_capital()
            && let Some(call) = self.go_round(scene)
        {
            return Some(call);
        }
        let home = scene.home().map_or(scene.planet.id(), |title| title.planet);
        // A whim that comes to nothing is soon followed by another.
        for _ in 0..4 {
            let whim = self.whim.filter(|_| self.patience > 0.0).unwrap_or_else(|| self.fancy(scene, home));
            let errand = self.indulge(scene, whim);
            if errand.is_some() {
                return errand;
            }
            self.whim = None;
        }
        None
    }

    /// Away from home, it does the work that it has there, or else goes back.
    fn fancy(&mut self, scene: Scene<'_>, home: PlanetId) -> Whim {
        let mut lot = self.draw.below(WHIMS.iter().map(|it| it.1).sum());
        let drawn = WHIMS.into_iter().find(|it| {
            let is_it = lot < it.1;
            lot = lot.saturating_sub(it.1);
            is_it
        });
        let (whim, _, seconds) = match drawn {
            Some(drawn) if scene.planet.id() == home => drawn,
            _ if self.draw.unit() < 0.6 => (Whim::Work, 0, 120.0),
            _ => (Whim::Build, 0, 120.0),
        };
        (self.whim, self.patience, self.prop) = (Some(whim), seconds, None);
        whim
    }

    fn indulge(&mut self, scene: Scene<'_>, whim: Whim) -> Option<Errand> {
        let (dossier, here) = (scene.dossier, Errand::go(scene.feet, 1.0).last());
        let trifle =
            dossier.stock.iter().max_by_key(|it| it.1).map(|(resource, _)| Goods::Resource(resource, 1));
        match whim {
            Whim::Build => self.build(scene),
            Whim::Hunt => Some(self.hunt(scene, None)),
            Whim::Gather(resource) => Some(self.gather(scene, resource)),
            Whim::Craft => Some(here.then(pack::craft(dossier, self.draw.unit() < 0.03)?)),
            Whim::Tidy => self.tidy(scene, pack::surplus(dossier).or(trifle)),
            Whim::Admire(tile) => self.admire(scene, tile),
            Whim::Give => {
                let distance = |it: &ShipView| it.position.place().distance(scene.feet);
                let near = scene.view.ships.iter().filter(|it| distance(it) < 70.0);
                let friend = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
                let alms = Some(Goods::Credits(5))
                    .filter(|_| scene.view.purse.credits > 50 && self.draw.unit() < 0.3);
                let gift = alms.or(pack::surplus(dossier)).or(trifle)?;
                Some(
                    Errand::go(friend.position.place(), REACH - 1.5)
                        .then(Action::Give(friend.player, gift))
                        .last(),
                )
            }
            Whim::Drop => Some(here.then(Action::Drop(pack::surplus(dossier).or(trifle)?))),
            Whim::Work => {
                let job = dossier
                    .quests
                    .iter()
                    .find(|it| !matches!(it.kind, QuestKind::Opening | QuestKind::Secret));
                self.follow(scene, job?.marker?)
            }
            Whim::Shop => travel(scene, PlanetId::CAPITAL),
        }
    }

    fn tidy(&mut self, scene: Scene<'_>, surplus: Option<Goods>) -> Option<Errand> {
        let site = scene.planet.site(scene.home().filter(|home| home.planet == scene.planet.id())?.tile)?;
        let building = scene.view.scenery.buildings.get(&site.tile)?;
        let (&spot, _) = building.iter().find(|(_, piece)| piece.kind == PieceKind::Chest)?;
        let errand = Errand::go(yard(&site, spot), 1.2);
        let Some(chest) = &scene.dossier.chest else {
            return Some(errand.then(Action::Open(site.tile, spot)));
        };
        let item = chest.items.keys().next().map(|&id| Goods::Item(id));
        let stored =
            item.or(chest.stock.iter().next().map(|(resource, amount)| Goods::Resource(resource, amount)));
        let taken = stored.filter(|_| self.draw.unit() < 0.4).map(Action::Take);
        Some(errand.then(taken.or(surplus.map(Action::Store))?).last())
    }

    /// The more there is of a building, the better it likes it.
    fn admire(&mut self, scene: Scene<'_>, tile: Option<Tile>) -> Option<Errand> {
        let buildings = &scene.view.scenery.buildings;
        let tile = tile.or_else(|| {
            let is_own = |tile: Tile| {
                scene.dossier.titles.iter().any(|it| (it.planet, it.tile) == (scene.planet.id(), tile))
            };
            let others: Vec<_> =
                buildings.iter().filter(|&(&tile, it)| it.len() >= 6 && !is_own(tile)).collect();
            Some(*others.get(self.draw.below(others.len().max(1)))?.0)
        })?;
        self.whim = Some(Whim::Admire(Some(tile)));
        let stars = (1 + buildings.get(&tile)?.len().isqrt() / 3 + self.draw.below(2)).min(5) as u8;
        let site = scene.planet.site(tile)?;
        let within = if site.holds(scene.feet + (scene.feet - site.centre()).normalize_or_zero() * 0.2) {
            100.0
        } else {
            0.0
        };
        Some(Errand::go(site.centre(), within).then(Action::Rate(tile, stars)).last())
    }
}
