//! A realm with the little that a server and a store add to it.

use std::collections::BTreeMap;

use beltfire_game::planets::{
    Action, Actor, Card, Category, Character, CitizenId, Cue, Dossier, Goods, ItemId, LoadError, LootId,
    Realm, Record, Refusal, Resource, Species, Tuning, standing,
};
use beltfire_game::{Name, PlayerId};
use beltfire_world::planet::{Facing, Piece, PieceKind, PlanetId, Prop, Site, SiteKind, Slot, Solid, Spot};
use glam::Vec3;

pub(crate) const ANN: usize = 0;
pub(crate) const BOB: usize = 1;
pub(crate) const CAT: usize = 2;
pub(crate) const CAPITAL: PlanetId = PlanetId::CAPITAL;
pub(crate) const COLONY: PlanetId = PlanetId::ALL[1];

pub(crate) type Store = BTreeMap<(u8, u64), Vec<u8>>;

#[derive(Clone, Copy)]
pub(crate) struct Person {
    pub(crate) place: Option<(PlanetId, Vec3)>,
    pub(crate) credits: u32,
    pub(crate) health: f32,
}

pub(crate) struct World {
    pub(crate) realm: Realm,
    /// Each one's place here is both its citizen's and its player's number.
    pub(crate) people: [Person; 3],
    pub(crate) store: Store,
}

pub(crate) fn id(who: usize) -> CitizenId {
    CitizenId(who as u32)
}

pub(crate) fn player(who: usize) -> PlayerId {
    PlayerId(who as u32)
}

pub(crate) fn spot(x: i8, z: i8, level: i8, slot: Slot) -> Spot {
    Spot { x, z, level, slot }
}

pub(crate) fn piece(kind: PieceKind) -> Piece {
    Piece::new(kind, Facing::North, 0)
}

pub(crate) fn tuning(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = Tuning::default();
    change(&mut tuning);
    tuning
}

pub(crate) fn load(tuning: Tuning, store: &Store) -> Result<Realm, LoadError> {
    let records =
        store.iter().rev().map(|(&(kind, id), bytes)| Record { kind, id, bytes: Some(bytes.clone()) });
    Realm::load(tuning, records)
}

impl World {
    pub(crate) fn new() -> Self {
        Self::with(7, Tuning::default())
    }

    pub(crate) fn with(secret: u64, tuning: Tuning) -> Self {
        let realm = Realm::new(1, secret, tuning);
        let person =
            Person { place: Some((CAPITAL, realm.planet(CAPITAL).pad())), credits: 0, health: 100.0 };
        let mut world = Self { realm, people: [person; 3], store: Store::new() };
        world.connect();
        world
    }

    fn connect(&mut self) {
        for (who, name) in ["Ann", "Bob", "Cat"].into_iter().enumerate() {
            assert_eq!(self.realm.arrive([who as u8; 32], &Name::new(name).unwrap()), id(who));
        }
    }

    fn as_actor<T>(&mut self, who: usize, call: impl FnOnce(&mut Realm, Actor<'_>) -> T) -> T {
        let (people, me) = (self.people, &mut self.people[who]);
        let here = me.place.map(|place| place.0);
        let feet = |person: &Person| person.place.filter(|place| Some(place.0) == here).map(|place| place.1);
        let others = |player: PlayerId| Some((CitizenId(player.0), feet(people.get(player.0 as usize)?)?));
        let own = feet(me);
        let is_in_the_way = |solid: &Solid| own.is_some_and(|feet| standing(feet, Vec3::ZERO).is_in(solid));
        let (credits, health) = (&mut me.credits, &mut me.health);
        let actor = Actor {
            citizen: id(who),
            place: me.place,
            credits,
            health,
            others: &others,
            is_in_the_way: &is_in_the_way,
        };
        call(&mut self.realm, actor)
    }

    pub(crate) fn act(&mut self, who: usize, action: Action) -> Result<(), Refusal> {
        self.as_actor(who, |realm, actor| realm.act(actor, &action))
    }

    pub(crate) fn visit(&mut self, who: usize) {
        self.as_actor(who, |realm, actor| realm.visit(actor));
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.realm.step());
    }

    pub(crate) fn go(&mut self, who: usize, planet: PlanetId, feet: Vec3) {
        self.people[who].place = Some((planet, feet));
        self.visit(who);
    }

    pub(crate) fn meet(&mut self, who: usize, character: Character) {
        self.go(who, CAPITAL, character.post(self.realm.planet(CAPITAL)).unwrap().0);
        self.act(who, Action::Talk(character)).unwrap();
    }

    pub(crate) fn dossier(&self, who: usize) -> Dossier {
        self.realm.dossier(id(who))
    }

    pub(crate) fn last_note(&self, who: usize) -> (Cue, String) {
        let note = self.dossier(who).notes.pop_last().unwrap().1;
        (note.cue, note.text)
    }

    /// The newest in the pack.
    pub(crate) fn item(&self, who: usize, category: Category) -> (ItemId, Card) {
        self.dossier(who).items.into_iter().rfind(|(_, card)| card.category == category).unwrap()
    }

    pub(crate) fn loot(&self, planet: PlanetId) -> Vec<LootId> {
        self.realm.parcels(planet).values().flat_map(|parcel| parcel.loot.keys().copied()).collect()
    }

    /// The nearest of a planet's common props that gives a resource and is not bare.
    pub(crate) fn prop(&self, planet: PlanetId, resource: Resource) -> Prop {
        let parcels = self.realm.parcels(planet);
        let is_bare =
            |prop: &Prop| parcels.get(&prop.id.tile).is_some_and(|it| it.bare.contains(&prop.id.index));
        let props = self.realm.planet(planet).props_near(Vec3::ZERO, 260.0);
        let ripe =
            props.filter(|prop| Resource::of(prop.kind) == resource && !prop.is_rich && !is_bare(prop));
        *ripe.min_by_key(|prop| prop.at.length() as u32).unwrap()
    }

    pub(crate) fn gather(&mut self, who: usize, resource: Resource) {
        let prop = self.prop(CAPITAL, resource);
        self.go(who, CAPITAL, prop.at + Vec3::X * 2.0);
        self.wait(Action::GATHER_SECONDS);
        self.act(who, Action::Gather(prop.id)).unwrap();
    }

    pub(crate) fn shoot(&mut self, who: usize, hits: u32) -> f32 {
        let weapon = self.realm.edge(id(who)).weapon;
        (0..hits).map(|_| self.realm.strike(id(who), weapon, None).0).sum()
    }

    pub(crate) fn slay(&mut self, who: usize, species: Species) {
        self.realm.slay(Some(id(who)), species, self.people[who].place.unwrap());
        self.visit(who);
    }

    /// Gives credits as the belt would, and spends some on 500 of each resource.
    pub(crate) fn enrich(&mut self, who: usize) {
        self.people[who].credits += 1_000_000;
        self.meet(who, Character::Trader);
        for offer in self.dossier(who).talk.unwrap().offers.iter().filter(|offer| offer.resource.is_some()) {
            self.act(who, Action::Buy(offer.number, 500)).unwrap();
        }
    }

    pub(crate) fn buy(&mut self, who: usize, category: Category, times: u32) -> (ItemId, Card) {
        loop {
            self.meet(who, Character::Trader);
            let offers = self.dossier(who).talk.unwrap().offers;
            if let Some(offer) =
                offers.iter().find(|it| it.card.as_ref().is_some_and(|it| it.category == category))
            {
                self.act(who, Action::Buy(offer.number, times)).unwrap();
                return self.item(who, category);
            }
            self.wait(600.0);
        }
    }

    /// Makes someone rich, and leaves them at the gate of a new site.
    pub(crate) fn settle(&mut self, who: usize, kind: SiteKind) -> Site {
        self.enrich(who);
        let before = self.dossier(who).titles;
        self.meet(who, Character::Registrar);
        self.act(who, Action::Claim(COLONY, kind)).unwrap();
        let title = self.dossier(who).titles.into_iter().find(|title| !before.contains(title)).unwrap();
        let site = self.realm.planet(COLONY).site(title.tile).unwrap();
        self.go(who, COLONY, site.gate());
        site
    }

    /// From 3 m to the south-east.
    pub(crate) fn build(
        &mut self,
        who: usize,
        site: &Site,
        spot: Spot,
        kind: PieceKind,
    ) -> Result<(), Refusal> {
        self.go(who, COLONY, spot.anchor(site) + Vec3::new(3.0, 0.0, 3.0));
        self.act(who, Action::Build(site.tile, spot, piece(kind)))
    }

    /// One cell at 2, 2, with its door to the south.
    pub(crate) fn hut(&mut self, who: usize, site: &Site) {
        let floor = spot(2, 2, 0, Slot::Floor);
        self.build(who, site, floor, PieceKind::Foundation).unwrap();
        for side in Facing::ALL {
            let kind = if side == Facing::South { PieceKind::Door } else { PieceKind::Wall };
            self.build(who, site, floor.edge(side), kind).unwrap();
        }
        self.build(who, site, Spot { level: 1, ..floor }, PieceKind::Roof).unwrap();
    }

    pub(crate) fn fill_pack(&mut self, who: usize) {
        self.buy(who, Category::Medicine, (Dossier::PACK - self.dossier(who).items.len()) as u32);
    }

    /// Buys and examines each new design until no more blueprints can be kept.
    pub(crate) fn fill_library(&mut self, who: usize) {
        self.enrich(who);
        while self.dossier(who).blueprints.len() < 200 {
            self.wait(600.0);
            for offer in self.dossier(who).talk.unwrap().offers {
                let known = self.dossier(who).blueprints;
                if let Some(card) =
                    offer.card.filter(|it| known.len() < 200 && !known.contains_key(&it.design))
                {
                    self.act(who, Action::Buy(offer.number, 1)).unwrap();
                    self.act(who, Action::Examine(self.item(who, card.category).0)).unwrap();
                }
            }
        }
    }

    pub(crate) fn pistol(&self, who: usize) -> Goods {
        Goods::Item(self.item(who, Category::Pistol).0)
    }

    pub(crate) fn save(&mut self) {
        for Record { kind, id, bytes } in self.realm.records() {
            match bytes {
                Some(bytes) => self.store.insert((kind, id), bytes),
                None => self.store.remove(&(kind, id)),
            };
        }
    }

    /// Goes back to what was saved.
    pub(crate) fn crash(&mut self) {
        self.realm = load(*self.realm.tuning(), &self.store).unwrap();
        self.connect();
    }

    #[track_caller]
    pub(crate) fn balance(&self) {
        assert_eq!(self.realm.audit().faults, [""; 0]);
    }
}
