//! Seats in a universe, walked by hand.

use beltfire_game::planets::{
    Action, Actor, Category, CitizenId, Destination, Dossier, EYES, Realm, Resource, Species, Tuning,
};
use beltfire_game::view::{Event, ShipView};
use beltfire_game::{Axis, Direction, Request, Rules, View, aim, cavern};
use beltfire_sync::{Arena, Netcode, Server, Venues};
use beltfire_world::belt::Belt;
use beltfire_world::cavern::Cavern;
use beltfire_world::planet::{Planet, PlanetId, flat};
use glam::Vec3;

use crate::table::{Setup, Table};

pub(crate) const COLONY: PlanetId = PlanetId::ALL[2];

impl Setup {
    /// A universe with no creatures, unless they are asked for.
    pub(crate) fn on_foot(players: u32, change: impl FnOnce(&mut Tuning)) -> Self {
        let (mut setup, mut tuning) = (Self::on("server", players), Tuning::default());
        tuning.creatures = 0.0;
        change(&mut tuning);
        setup.rules = tuning.rules();
        setup
    }
}

pub(crate) fn universe(realm: Realm, netcode: Netcode, capacity: u32) -> Server {
    let duel = Arena::new(cavern::Tuning::default().rules(2), Cavern::new(1, 13));
    Server::universe(
        realm,
        Arena::new(Rules::default(), Belt::new(1, 1)),
        Venues::new(duel.clone(), duel, 0),
        netcode,
        capacity,
    )
}

/// Has a citizen find an item of a category on a creature, and equip it.
pub(crate) fn equip(realm: &mut Realm, citizen: CitizenId, category: Category) {
    let place = (PlanetId::CAPITAL, realm.planet(PlanetId::CAPITAL).below(Vec3::Z * 80.0));
    let act = |realm: &mut Realm, action| {
        let (credits, health, others, is_in_the_way) = (&mut 0, &mut 100.0, &|_| None, &|_: &_| false);
        realm
            .act(Actor { citizen, place: Some(place), credits, health, others, is_in_the_way }, &action)
            .unwrap();
    };
    let loot = (0..500).find_map(|_| {
        realm.slay(None, Species::Tusker, place);
        let mut all = realm.parcels(place.0).values().flat_map(|parcel| &parcel.loot);
        all.find(|(_, loot)| loot.item.as_ref().is_some_and(|item| item.1 == category)).map(|(&id, _)| id)
    });
    act(realm, Action::PickUp(loot.unwrap()));
    let item = *realm.dossier(citizen).items.iter().find(|(_, card)| card.category == category).unwrap().0;
    act(realm, Action::Equip(item));
}

impl Table {
    pub(crate) fn planet(&mut self, index: usize) -> Planet {
        self.seat(index).arena().unwrap().world.planet().unwrap().clone()
    }

    pub(crate) fn dossier(&self, index: usize) -> Dossier {
        Dossier::clone(&self.view(index).dossier.unwrap())
    }

    pub(crate) fn act(&mut self, index: usize, action: Action) {
        self.seat(index).request(Request::Act(action));
        self.run(0.8, |_| {});
    }

    /// Says whether it got there.
    pub(crate) fn travel(&mut self, index: usize, to: Destination) -> bool {
        let arrivals = |table: &Self| table.told(index, |event| *event == Event::Arrived(to.zone()));
        let before = arrivals(self);
        self.seat(index).request(Request::Travel(to));
        self.run(2.0, |_| {});
        arrivals(self) > before
    }

    /// Runs to within so many metres of a place, a little askew so as to slide round what is in the way.
    pub(crate) fn walk(&mut self, index: usize, place: Vec3, within: f32) {
        let mut detour = 0;
        self.until(90.0, |table| {
            let body = table.view(index).own.body;
            let way = (place - body.feet()).with_y(0.0);
            detour = if detour < -30 && flat(body.velocity).length() < 2.0 { 40 } else { detour - 1 };
            table.press(index, |command| {
                (command.aim, command.boost) = (Direction::new(way + Vec3::Y * 0.01), way.length() > 4.0);
                (command.thrust, command.strafe) =
                    (Axis::new(1.0), Axis::new(if detour > 0 { 2.0 } else { 0.1 }));
            });
            way.length() < within
        });
        self.press(index, |_| {});
        self.run(0.6, |_| {});
    }

    /// Walks to a place, and creeps to within 10 cm of it.
    pub(crate) fn stand(&mut self, index: usize, place: Vec3) {
        self.walk(index, place, 1.5);
        self.until(10.0, |table| {
            let way = (place - table.view(index).own.body.feet()).with_y(0.0);
            table.press(index, |it| {
                (it.aim, it.thrust) = (Direction::new(way + Vec3::Y * 0.001), Axis::new(0.15))
            });
            way.length() < 0.1
        });
        self.press(index, |_| {});
        self.run(0.6, |_| {});
    }

    /// Gathers at least so much, from the nearest props that give it.
    pub(crate) fn harvest(&mut self, index: usize, resource: Resource, amount: u32) {
        let (planet, feet) = (self.planet(index), self.view(index).own.body.feet());
        let mut props: Vec<_> =
            planet.props_near(feet, 250.0).filter(|it| Resource::of(it.kind) == resource).collect();
        props.sort_by(|a, b| a.at.distance(feet).total_cmp(&b.at.distance(feet)));
        for prop in props {
            if self.dossier(index).stock[resource] >= amount {
                return;
            }
            self.walk(index, prop.at, 3.0);
            self.act(index, Action::Gather(prop.id));
        }
        panic!("there is too little {resource:?}");
    }

    /// Fires at where someone is shown, with perfect lead.
    pub(crate) fn aim_at(&mut self, index: usize, target: &ShipView) {
        let View { own, delay, .. } = self.view(index);
        let offset = target.position - own.body.position - Vec3::Y * EYES + target.velocity * delay;
        let lead = aim::intercept(offset, target.velocity, &own.gun).unwrap_or(offset);
        self.press(index, |command| (command.aim, command.fire) = (Direction::new(lead), true));
    }
}
