//! A zone's side of a planet: where people start, what a hit does, and who falls.

mod wildlife;

use beltfire_game::planets::{self, CitizenId, Edge, Look, Realm, Species};
use beltfire_game::{Body, Harm, Launch, Life, PlayerId, Rules, Ship, TICK_SECONDS, Tick};
use beltfire_net::Time;
use beltfire_world::planet::{Land, Planet, Touched};
use beltfire_world::{Draw, Position};
use glam::Vec3;
use wildlife::Wildlife;

use super::bullets::Bullet;
use super::seats::{Applicant, Pilot};
use super::zone::Zone;
use crate::Fact;
use crate::notice::Notice;

/// What a zone knows of a pilot who is a citizen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Papers {
    pub(super) citizen: CitizenId,
    pub(super) edge: Edge,
    /// Where its feet stand again on this planet; `None` for the pad.
    pub(super) home: Option<Vec3>,
}

/// A death that the realm has yet to hear of.
#[derive(Debug)]
struct Fall {
    victim: Result<CitizenId, Species>,
    killer: Option<CitizenId>,
    feet: Vec3,
}

#[derive(Debug)]
pub(super) struct Surface {
    land: Land,
    wildlife: Wildlife,
    falls: Vec<Fall>,
}

impl Surface {
    pub(super) fn new(planet: &Planet) -> Self {
        Self { land: Land::new(planet), wildlife: Wildlife::new(planet), falls: Vec::new() }
    }

    /// Whether a bullet that meets a walker does harm, given where each of them is then.
    fn admits(&self, realm: &Realm, launch: &Launch, victim: &Pilot, [bullet, body]: [Position; 2]) -> bool {
        let (planet, [muzzle, bullet, body]) =
            (self.land.planet(), [launch.origin, bullet, body].map(Position::place));
        let are_sheltered = [muzzle, victim.ship.body.feet()].map(|place| is_sanctuary(realm, planet, place));
        // A burst may reach over the brow of a hill, but not through a wall.
        planets::may_harm(planet, [launch.shooter, victim.ship.player], are_sheltered)
            && self.land.trace(muzzle, bullet - muzzle).is_none()
            && self.land.trace(bullet, body - bullet).is_none_or(|touch| touch.what == Touched::Ground)
    }

    /// Tells the realm of those who have died.
    fn mourn(&mut self, realm: &mut Realm) {
        for Fall { victim, killer, feet } in self.falls.drain(..) {
            // What was killed in the air drops its loot on whatever is under it.
            let (from, down) = (feet + Vec3::Y * 0.5, Vec3::NEG_Y * 40.0);
            let floor = self.land.trace(from, down).map_or(feet, |touch| from + down * touch.fraction);
            match (victim, self.land.planet().id()) {
                (Ok(citizen), planet) => realm.fell(citizen, killer, (planet, floor)),
                (Err(species), planet) => realm.slay(killer, species, (planet, floor)),
            }
        }
    }
}

fn is_sanctuary(realm: &Realm, planet: &Planet, place: Vec3) -> bool {
    let is_owned = |tile| realm.parcels(planet.id()).get(&tile).is_some_and(|parcel| parcel.deed.is_some());
    planets::is_sanctuary(planet, place, is_owned)
}

/// With its feet there, or else on the pad.
fn site(planet: &Planet, feet: Option<Vec3>, player: PlayerId, tick: Tick) -> Body {
    match feet {
        Some(feet) => planets::standing(feet, feet + Vec3::NEG_Z),
        None => planets::landing_site(planet, &mut Draw::new(&[tick.0 as u64, player.0.into()])),
    }
}

impl Zone {
    /// A newcomer's body, where its citizen was last.
    pub(super) fn walker(
        &self,
        planet: &Planet,
        who: &Applicant,
        (player, life): (PlayerId, Life),
        tick: Tick,
    ) -> Ship {
        let body = site(planet, who.whereabouts.and_then(|was| was.feet), player, tick);
        let mut ship = Ship::walker((player, life), body, None, tick, &self.arena.rules);
        ship.health = who.whereabouts.map_or(ship.health, |was| was.health.max(1.0).min(ship.health));
        who.papers.iter().for_each(|papers| ship.wield(papers.edge.weapon));
        ship
    }

    /// Brings a pilot in line with what the realm now says of its citizen.
    pub(super) fn present(&mut self, player: PlayerId, papers: Papers) -> Option<()> {
        if self.surface.is_some() {
            self.seats.dress(player, papers.edge.look);
        }
        let pilot = self.seats.get_mut(player)?;
        if self.surface.is_some() && pilot.ship.outfit.weapon != papers.edge.weapon {
            pilot.ship.wield(papers.edge.weapon);
            pilot.mispredicted = true;
        }
        pilot.papers = Some(papers);
        Some(())
    }

    /// Like [`forfeit`](Self::forfeit), for a zone of a universe. One who has reached a sanctuary is out of the fight.
    pub(super) fn forfeit_in(&mut self, realm: &mut Realm, now: Time, tick: Tick, player: PlayerId) {
        let place = self.arena.world.planet().zip(self.seats.get(player));
        if !place.is_some_and(|(planet, pilot)| is_sanctuary(realm, planet, pilot.ship.body.feet())) {
            self.forfeit(now, tick, player);
            self.surface.iter_mut().for_each(|surface| surface.mourn(realm));
        }
    }

    /// Runs a tick, if this is a planet.
    pub(super) fn step_on_foot(&mut self, now: Time, tick: Tick, realm: &mut Realm) -> Option<()> {
        let surface = self.surface.as_mut()?;
        let buildings = realm.buildings(surface.land.planet().id());
        surface.land.furnish(buildings);
        self.seats.iter_mut().for_each(|pilot| pilot.around.furnish(buildings));
        self.fly_ships(now, tick);
        self.ships.fill(self.seats.iter().map(|pilot| (pilot.ship.body.position, pilot.ship.player)));
        self.land_blows(now, tick, realm);
        self.mend();
        self.tend_wildlife(tick, realm);
        self.surface.as_mut().map(|surface| surface.mourn(realm))
    }

    /// All of a tick's hits land before anyone falls, as in space.
    fn land_blows(&mut self, now: Time, tick: Tick, realm: &mut Realm) {
        let (Some(surface), mut hits) = (&self.surface, Vec::new()) else { return };
        self.bullets.retain_mut(|bullet: &mut Bullet| {
            let (rules, launch) = (&self.arena.rules, bullet.path.launch);
            // Connecting gives a shield anywhere, which must not make for a safe ambush.
            let is_shielded = self.seats.get(launch.shooter).is_some_and(|Pilot { ship, .. }| {
                ship.released <= launch.tick && ship.is_invulnerable(launch.tick, rules)
            });
            let admits = |victim: &Pilot, places| {
                !(is_shielded && victim.papers.is_some()) && surface.admits(realm, &launch, victim, places)
            };
            let hit = bullet.fly(tick, &self.ships, &self.seats, rules, admits);
            hits.extend(hit.map(|(victim, metres)| (launch, victim, bullet.path.point_at(metres))));
            hit.is_none() && !bullet.is_spent(rules)
        });
        hits.retain(|&(launch, victim, at)| {
            self.wound(now, tick, realm, (launch, victim, at)) == Some(Harm::Killed)
        });
        hits.into_iter()
            .for_each(|(launch, victim, _)| self.destroy(now, tick, victim, Some(launch.shooter)));
    }

    /// A shot whose shooter has gone does nothing, since its damage was that of an item or a species.
    fn wound(
        &mut self,
        now: Time,
        tick: Tick,
        realm: &mut Realm,
        hit: (Launch, PlayerId, Position),
    ) -> Option<Harm> {
        let (Launch { shooter, tick: shot, weapon, .. }, victim, position) = hit;
        let attacker = self.seats.get(shooter).filter(|attacker| attacker.seated <= shot)?;
        let target = self.seats.get(victim).filter(|target| !target.ship.is_destroyed())?;
        let (prey, defender) = (target.species(), target.papers);
        let (damage, leeched) = match attacker.papers {
            Some(papers) => realm.strike(papers.citizen, weapon, prey),
            None => (attacker.species()?.damage(), 0.0),
        };
        // A walker's health is a percentage, whatever its species has.
        let damage = match defender {
            Some(papers) => realm.absorb(papers.citizen, damage),
            None => damage * 100.0 / prey?.health(),
        };
        self.notices.push(Notice::Hit { shooter, shot, victim, position });
        let is_duel = prey.is_none() && !Species::owns(shooter);
        is_duel.then(|| self.journal.note(now, Fact::Hit { shooter, shot, victim }));
        let (rules, attacker) = (&self.arena.rules, self.seats.get_mut(shooter)?);
        attacker.foes.add(victim, tick);
        attacker.heal(leeched, rules);
        let target = self.seats.get_mut(victim)?;
        target.foes.add(shooter, tick);
        // A link that breaks in a fight with a creature costs no life.
        target.last_hit = Some((tick, shooter)).filter(|_| !Species::owns(shooter)).or(target.last_hit);

        Some(target.ship.damage(damage, tick, rules, &target.around))
    }

    /// Heals citizens as their equipment does, on foot and in the belt.
    pub(super) fn mend(&mut self) {
        for pilot in self.seats.iter_mut() {
            let Some(Papers { edge, .. }) = pilot.papers else { continue };
            let rate = if self.surface.is_some() { edge.mending } else { edge.repair };
            pilot.heal(rate * TICK_SECONDS, &self.arena.rules);
        }
    }

    /// Notes a death for the realm. A creature is then gone, and a person is given the body that it rises in.
    pub(super) fn fell(&mut self, tick: Tick, victim: PlayerId, killer: Option<PlayerId>) -> Option<Ship> {
        let (pilot, surface) = (self.seats.get(victim)?, self.surface.as_mut()?);
        let (mut ship, papers) = (pilot.ship, pilot.papers);
        let citizen = killer.and_then(|killer| Some(self.seats.get(killer)?.papers?.citizen));
        let who = papers.map(|papers| Ok(papers.citizen)).or(pilot.species().map(Err));
        surface.falls.extend(who.map(|victim| Fall { victim, killer: citizen, feet: ship.body.feet() }));
        if Species::owns(victim) {
            let notice = Notice::destroyed(&ship, killer);
            self.notices.push(notice);
            self.urgent.extend(pilot.foes.at(tick).map(|foe| (foe, notice)));
            self.cull(tick, victim);
            return None;
        }
        ship.rise(
            site(surface.land.planet(), papers.and_then(|papers| papers.home), victim, tick),
            tick,
            &self.arena.rules,
        );
        Some(ship)
    }
}

impl Pilot {
    pub(super) fn species(&self) -> Option<Species> {
        if let Some(Look::Creature(species)) = self.look { Some(species) } else { None }
    }

    fn heal(&mut self, amount: f32, rules: &Rules) {
        if amount > 0.0 && !self.ship.is_destroyed() {
            self.ship.health = (self.ship.health + amount).min(self.ship.full(rules));
        }
    }
}
