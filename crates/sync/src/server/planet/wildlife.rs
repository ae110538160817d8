//! Creatures appear around people, think, and go when nobody is near. Each has a seat with no link.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use beltfire_game::planets::{Look, Realm, Species, Threat, Wits, standing};
use beltfire_game::{PlayerId, Ship, TICK_RATE, Tick};
use beltfire_world::planet::{Planet, flat};
use beltfire_world::{Draw, Grid, Position};
use glam::Vec3;

use super::{Surface, is_sanctuary};
use crate::server::seats::Applicant;
use crate::server::zone::Zone;

/// The most on one planet.
const MAX_CREATURES: usize = 512;
/// How many ticks apart the creatures around one person are counted.
const CENSUS_GAP: i64 = TICK_RATE / 2;
/// They appear between these shares of the vision range from a person, and go beyond the third from everyone.
const RANGES: [f32; 3] = [0.35, 0.8, 1.3];
/// An id is not used again for so many ticks, so that every screen has seen its last creature fall.
const MOURNING: i64 = 4 * TICK_RATE;

#[derive(Debug)]
pub(super) struct Wildlife {
    minds: BTreeMap<PlayerId, Wits>,
    /// The ids of those that have gone, and when.
    gone: BTreeMap<PlayerId, Tick>,
    /// Only the people, who are far fewer.
    people: Grid<PlayerId>,
    draw: Draw,
}

impl Wildlife {
    pub(super) fn new(planet: &Planet) -> Self {
        let draw = Draw::new(&[planet.seed(), planet.id().index() as u64, 4]);
        Self { minds: BTreeMap::new(), gone: BTreeMap::new(), people: Grid::default(), draw }
    }

    /// A place for a new creature around someone, and its species, if the one place that is tried will do.
    fn scout(&mut self, planet: &Planet, around: Vec3, vision: f32) -> Option<(Vec3, Species)> {
        let (sin, cos) = libm::sincosf(self.draw.between(0.0, TAU));
        let feet = planet
            .below(around + Vec3::new(cos, 0.0, sin) * (vision * self.draw.between(RANGES[0], RANGES[1])));
        let out = flat(feet).length();
        let is_clear = feet.y > 0.5
            && out > planet.haven() + 10.0
            && planet.site_at(feet).is_none()
            && planet.props_near(feet, 2.5).next().is_none()
            && self.people.within(Position::at(feet), 0.9 * RANGES[0] * vision).next().is_none();
        let native = Species::ALL.iter().filter(|species| is_clear && species.remoteness() <= out);
        let lots: Vec<_> = native
            .flat_map(|&species| std::iter::repeat_n(species, species.weight(planet.id().biome()).into()))
            .collect();
        (!lots.is_empty()).then(|| (feet, lots[self.draw.below(lots.len())]))
    }

    fn free_id(&mut self, tick: Tick) -> PlayerId {
        self.gone.retain(|_, since| tick - *since < MOURNING);
        let is_free = |id: &PlayerId| !self.minds.contains_key(id) && !self.gone.contains_key(id);
        (1..).step_by(2).map(PlayerId).find(is_free).expect("ids beyond the last are free")
    }
}

impl Zone {
    pub(super) fn tend_wildlife(&mut self, tick: Tick, realm: &Realm) -> Option<()> {
        let (rules, Surface { land, wildlife, .. }) = (&self.arena.rules, &mut **self.surface.as_mut()?);
        let (planet, wanted) = (land.planet().clone(), rules.planets?.creatures as usize);
        let is_turn = |player: PlayerId, gap: i64| (tick.0 + i64::from(player.0 / 2)) % gap == 0;
        let people = || self.seats.iter().filter(|pilot| !Species::owns(pilot.ship.player));
        wildlife.people.fill(people().map(|pilot| (pilot.ship.body.position, pilot.ship.player)));
        let is_lonely =
            |place| self.ships.within(place, rules.vision).filter(|it| Species::owns(*it.1)).count() < wanted;
        let counted = people()
            .filter(|pilot| is_turn(pilot.ship.player, CENSUS_GAP))
            .map(|pilot| pilot.ship.body.position);
        let newcomers: Vec<_> = (counted.filter(|&place| is_lonely(place)))
            .filter_map(|place| wildlife.scout(&planet, place.place(), rules.vision))
            .collect();

        let (mut strays, is_barred) = (Vec::new(), |place| is_sanctuary(realm, &planet, place));
        for (&id, wits) in wildlife.minds.iter_mut().filter(|(id, _)| is_turn(**id, Wits::GAP)) {
            let Some(pilot) = self.seats.get(id) else { continue };
            let here = pilot.ship.body.position;
            let threat = |player, is_attacker| {
                let person =
                    self.seats.get(player).filter(|person| !person.ship.is_invulnerable(tick, rules))?;
                Some(Threat { feet: person.ship.body.feet(), is_attacker })
                    .filter(|threat| !is_barred(threat.feet))
            };
            let attacker = pilot
                .last_hit
                .filter(|&(at, _)| tick - at < 2 * TICK_RATE)
                .and_then(|(_, by)| threat(by, true));
            let near =
                wildlife.people.within(here, Wits::SIGHT).filter_map(|(_, &player)| threat(player, false));
            let distance = |threat: &Threat| threat.feet.distance_squared(here.place());
            let threat = attacker.or_else(|| near.min_by(|a, b| distance(a).total_cmp(&distance(b))));
            let command = wits.think(tick, &pilot.ship.body, threat, rules, is_barred);
            self.seats.get_mut(id).into_iter().for_each(|pilot| pilot.urge = Some(command));
            let is_stray =
                threat.is_none() && wildlife.people.within(here, RANGES[2] * rules.vision).next().is_none();
            strays.extend(is_stray.then_some(id));
        }
        strays.into_iter().for_each(|id| self.cull(tick, id));
        newcomers.into_iter().try_for_each(|(feet, species)| self.breed(tick, feet, species))
    }

    fn breed(&mut self, tick: Tick, feet: Vec3, species: Species) -> Option<()> {
        let wildlife =
            &mut self.surface.as_mut().filter(|it| it.wildlife.minds.len() < MAX_CREATURES)?.wildlife;
        let who = Applicant::creature(wildlife.free_id(tick));
        let (seat, mut draw) =
            (self.seats.find(&who, tick, &self.arena.rules), Draw::new(&[wildlife.draw.bits()]));
        let body = standing(feet, feet + draw.direction());
        wildlife.minds.insert(seat.0, Wits::new(species, feet, tick, draw));
        self.seats.take(
            who,
            Ship::walker(seat, body, Some(species), tick, &self.arena.rules),
            tick,
            &self.arena,
        );
        self.seats.dress(seat.0, Look::Creature(species));
        Some(())
    }

    pub(super) fn cull(&mut self, tick: Tick, creature: PlayerId) {
        self.seats.leave(creature, (self.standings.epoch, &self.arena.rules), None);
        if let Some(surface) = &mut self.surface {
            surface.wildlife.minds.remove(&creature);
            surface.wildlife.gone.insert(creature, tick);
        }
    }
}
