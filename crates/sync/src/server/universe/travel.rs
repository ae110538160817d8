//! How citizens come to a universe, move between its zones, and leave.

use beltfire_game::planets::{Destination, Exit, Realm, Whereabouts};
use beltfire_game::view::Event;
use beltfire_game::{Name, ZoneId};
use beltfire_net::Link;
use beltfire_world::planet::PlanetId;

use super::Resident;
use crate::server::Server;
use crate::server::planet::Papers;
use crate::server::protocol::{ToClient, Wish};
use crate::server::visitor::Visitor;

impl Server {
    /// Makes a citizen of a pilot who is about to get its first seat, and gives the zone of that seat: for any planet's,
    /// that of the planet that it was on last. The host's bots in the belt and the caverns are no citizens.
    pub(in crate::server) fn naturalise(&mut self, link: Link, wanted: ZoneId) -> Option<ZoneId> {
        let (realm, visitor) = (&mut self.universe.as_mut()?.realm, self.visitors.get_mut(link)?);
        let is_planet = usize::from(wanted.0) < PlanetId::ALL.len();
        (is_planet || !visitor.is_beyond_limit).then_some(())?;
        let citizen =
            realm.arrive(*visitor.contact.key.as_bytes(), visitor.name.as_ref().unwrap_or(&Name::default()));
        visitor.resident = Some(Box::new(Resident::new(citizen, visitor.account.purse)));
        is_planet.then(|| Destination::Planet(realm.whereabouts(citizen).planet).zone())
    }

    /// What a zone should know of a pilot, and where on that planet it was last, if it was there.
    pub(in crate::server) fn papers(
        &self,
        link: Link,
        zone: ZoneId,
    ) -> (Option<Papers>, Option<Whereabouts>) {
        let Some((realm, resident)) =
            self.realm().zip(self.visitors.get(link).and_then(|it| it.resident.as_ref()))
        else {
            return (None, None);
        };
        let (planet, was) =
            (PlanetId::ALL.get(usize::from(zone.0)).copied(), realm.whereabouts(resident.citizen));
        (Some(resident.papers(realm, planet)), Some(was).filter(|was| Some(was.planet) == planet))
    }

    /// Takes a pilot from the exit that it is at. From any owned site it can also be fetched to that planet's pad, so
    /// that nobody can be walled in.
    pub(in crate::server) fn travel(&mut self, link: Link, to: Destination) -> Option<()> {
        let (here, player) = self.visitors.get(link)?.seat()?;
        let (zone, realm) = (&self.zones[usize::from(here.0)], self.realm());
        let (arena, ship) = (&zone.arena, zone.seats.get(player)?.ship);
        let exit = Exit::at(ship.body.position, &arena.rules, &arena.world).filter(|_| zone.bout.is_none());
        let is_fetched = realm.zip(arena.world.planet()).is_some_and(|(realm, planet)| {
            let parcel =
                planet.site_at(ship.body.feet()).and_then(|site| realm.parcels(planet.id()).get(&site.tile));
            to.zone() == here && parcel.is_some_and(|parcel| parcel.deed.is_some())
        });
        let is_open = realm.is_some()
            && (is_fetched || exit.is_some_and(|exit| exit.destinations().any(|it| it == to)));
        if !is_open
            || !self.visitors.get_mut(link)?.conduct.journeys.take(self.now)
            || self.set_out(link, to).is_none()
        {
            self.visitors.get_mut(link)?.answer(&ToClient::Told(Event::MoveRefused(to.zone())));
        }
        Some(())
    }

    fn set_out(&mut self, link: Link, to: Destination) -> Option<()> {
        self.forfeit(link);
        self.locate(link);
        let (realm, visitor) = (&mut self.universe.as_mut()?.realm, self.visitors.get(link)?);
        let (citizen, (here, player)) = (visitor.resident.as_ref()?.citizen, visitor.seat()?);
        let was = realm.whereabouts(citizen);
        let planet = if let Destination::Planet(planet) = to { planet } else { was.planet };
        realm.locate(citizen, Whereabouts { planet, feet: None, ..was });
        let is_on_foot =
            self.zones[usize::from(here.0)].surface.is_some() && matches!(to, Destination::Planet(_));
        self.transfer(link, to.zone(), if is_on_foot { Wish::Same(player) } else { Wish::Any })
    }

    /// Has the realm save where a citizen is, if it is on a planet and that is news.
    pub(super) fn locate(&mut self, link: Link) -> Option<()> {
        let (realm, visitor): (&mut Realm, &Visitor) =
            (&mut self.universe.as_mut()?.realm, self.visitors.get(link)?);
        let (citizen, (zone, player)) = (visitor.resident.as_ref()?.citizen, visitor.seat()?);
        let zone = &self.zones[usize::from(zone.0)];
        let (planet, ship) = (zone.arena.world.planet()?.id(), &zone.seats.get(player)?.ship);
        let now = Whereabouts { planet, feet: Some(ship.body.feet()), health: ship.health };
        (now != realm.whereabouts(citizen)).then(|| realm.locate(citizen, now))
    }

    /// Call it as a pilot leaves, before it loses its seat.
    pub(in crate::server) fn emigrate(&mut self, link: Link) -> Option<()> {
        self.locate(link);
        let (universe, visitor) = (self.universe.as_mut()?, self.visitors.get_mut(link)?);
        let resident = visitor.resident.take()?;
        universe.realm.depart(resident.citizen);
        let purse = visitor.account.balance();
        universe
            .departed
            .extend((universe.is_saved && purse != resident.saved).then_some((visitor.contact.key, purse)));
        Some(())
    }
}
