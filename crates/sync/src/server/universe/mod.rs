//! A server that hosts planets, a belt and caverns together, around one [`Realm`].
//!
//! The realm changes at once, in memory. What players should hear of that is worked out when the host takes a [`Cut`],
//! and sent when the host says that the cut is on the disk.

mod bulletin;
mod gazette;
mod resident;
mod saving;
mod travel;

use beltfire_game::planets::{Action, Actor, Destination, Realm, Refusal};
use beltfire_game::{Purse, TICK_RATE};
use beltfire_net::{Key, Link};
use beltfire_world::planet::{PlanetId, Solid};
pub(super) use gazette::Gazette;
pub(super) use resident::Resident;
pub use saving::Cut;

use super::{Server, Venues};
use crate::{Arena, Netcode};

/// How many ticks apart the realm looks at each citizen, and saves where it is.
const VISIT_GAP: i64 = TICK_RATE / 4;
const LOCATE_GAP: i64 = 2 * TICK_RATE;

#[derive(Debug)]
pub(super) struct Universe {
    pub(super) realm: Realm,
    /// Whether a host saves it.
    is_saved: bool,
    /// Whether a cut is with the host, and whether the last could not be saved.
    is_awaited: bool,
    is_failing: bool,
    /// The purses of those who have left since the last cut.
    departed: Vec<(Key, Purse)>,
}

impl Server {
    /// A server with a realm's planets, a belt and a duel lobby, in the zones that [`Destination::zone`] gives. It seats
    /// `max_players` in all.
    pub fn universe(
        realm: Realm,
        mut belt: Arena,
        caverns: Venues,
        netcode: Netcode,
        max_players: u32,
    ) -> Self {
        belt.rules.gates = true;
        let planets = PlanetId::ALL.map(|id| Arena::new(realm.tuning().rules(), realm.planet(id).clone()));
        let mut server =
            Self::new(planets.into_iter().chain([belt, caverns.duel.clone()]), netcode, max_players);
        let (is_saved, is_awaited, is_failing, departed) = Default::default();
        server.universe = Some(Universe { realm, is_saved, is_awaited, is_failing, departed });
        server.open_hall(Destination::Caverns.zone(), caverns);
        server
    }

    /// Its realm, if it hosts a universe.
    pub fn realm(&self) -> Option<&Realm> {
        Some(&self.universe.as_ref()?.realm)
    }

    /// Call it after each tick.
    pub(super) fn tend_realm(&mut self) -> Option<()> {
        self.universe.as_mut()?.realm.step();
        let residents = self.visitors.iter().filter(|visitor| visitor.resident.is_some());
        let phase = |link: Link| self.tick.0 + link.index() as i64;
        let due =
            residents.map(|visitor| visitor.connection.link()).filter(|&link| phase(link) % VISIT_GAP == 0);
        for (link, is_located) in Vec::from_iter(due.map(|link| (link, phase(link) % LOCATE_GAP == 0))) {
            self.with_actor(link, Realm::visit);
            is_located.then(|| self.locate(link));
        }
        Some(())
    }

    pub(super) fn act(&mut self, link: Link, action: &Action) -> Option<()> {
        let (universe, visitor) = (self.universe.as_mut()?, self.visitors.get_mut(link)?);
        let citizen = visitor.resident.as_ref()?.citizen;
        if !visitor.conduct.actions.take(self.now) {
            // Answering each of a flood would be a way to keep the server busy.
            visitor.conduct.queries.take(self.now).then(|| universe.realm.refuse(citizen, Refusal::TooFast))
        } else if universe.is_failing {
            visitor.resident.as_mut().map(|resident| resident.is_owed_excuse = true)
        } else {
            self.with_actor(link, |realm, actor| _ = realm.act(actor, action))
        }
    }

    /// Lets the realm do something for a seated citizen, and takes over what that does to its credits and health.
    fn with_actor(&mut self, link: Link, deed: impl FnOnce(&mut Realm, Actor<'_>)) -> Option<()> {
        let (universe, visitor) = (self.universe.as_mut()?, self.visitors.get_mut(link)?);
        let ((zone, player), citizen) = (visitor.seat()?, visitor.resident.as_ref()?.citizen);
        let zone = &mut self.zones[usize::from(zone.0)];
        let (ship, planet) =
            (&zone.seats.get(player)?.ship, zone.arena.world.planet().map(|planet| planet.id()));
        let (had, place) = (visitor.account.spendable(), planet.map(|planet| (planet, ship.body.feet())));
        let (mut credits, mut health) = (had, planet.map_or(100.0, |_| ship.health));
        let others = &|player| {
            let other = zone.seats.get(player).filter(|_| planet.is_some())?;
            Some((other.papers?.citizen, other.ship.body.feet()))
        };
        let is_in_the_way = &|solid: &Solid| ship.body.is_in(solid);
        deed(
            &mut universe.realm,
            Actor { citizen, place, credits: &mut credits, health: &mut health, others, is_in_the_way },
        );
        visitor.account.trade(i64::from(credits) - i64::from(had));
        let ship = &mut zone.seats.get_mut(player).filter(|_| planet.is_some())?.ship;
        ship.health = health.min(100.0).max(ship.health);
        Some(())
    }
}
