//! The planet around the eye.

mod island;
#[cfg(test)]
mod tests;
mod walkers;

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_game::planets::{Cue, EYES, HEIGHT, Loot, REACH, Resource, Scenery, Species};
use beltfire_game::view::{Bolt, Event, Happening};
use beltfire_game::{Moment, View, Weapon};
use beltfire_render::land::{self, Border, Burst, BurstKind, Figure, Island, Shot};
use beltfire_render::{Colour, Scene};
use beltfire_world::planet::{Biome, Building, Land, Piece, Spot, Tile, Touched};
use beltfire_world::planet::{Planet, Solid};
use glam::Vec3;

use self::walkers::Walkers;
pub(crate) use self::walkers::stride_rate;

use crate::situation::Situation;

/// The borders of a site that is free, the player's, or another's.
const FREE: Colour = Colour::new(0.85, 0.92, 1.0);
const OWN: Colour = Colour::new(0.3, 1.0, 0.5);
const TAKEN: Colour = Colour::new(1.0, 0.55, 0.2);
const SPARK: Colour = Colour::new(1.0, 0.7, 0.3);
const SPIRIT: Colour = Colour::new(0.45, 0.85, 1.0);
/// The player's own body is hidden while its head is within so many metres of the eye.
const IN_THE_WAY: f32 = 1.0;
const MOST_BURSTS: usize = 96;

/// What the player is about to act on, which the scene marks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pointing {
    /// The piece that would be set down, and whether it may be.
    pub(crate) preview: Option<(Tile, Spot, Piece, bool)>,
    /// The prop or the piece that is pointed at.
    pub(crate) target: Option<Touched>,
    /// Whether the grid of the site underfoot shows.
    pub(crate) is_building: bool,
}

/// The colour on a map of ground at a height, or of the sea over it.
pub(crate) fn map_colour(biome: Biome, height: f32) -> Colour {
    island::climate(biome).ground(height)
}

/// A building as the view has it, and as it is drawn.
type House = (Arc<Building>, Arc<[land::Piece]>);

pub(super) struct Country {
    land: Land,
    island: Arc<Island>,
    houses: BTreeMap<Tile, House>,
    walkers: Walkers,
    bursts: Vec<(Moment, Burst)>,
    /// The serial of the newest note that has been seen.
    noted: Option<u64>,
}

impl Country {
    pub(super) fn new(planet: &Planet) -> Self {
        let (houses, walkers, bursts, noted) = Default::default();
        Self { land: Land::new(planet), island: island::island(planet), houses, walkers, bursts, noted }
    }

    pub(super) fn forget(&mut self) {
        (self.walkers, self.bursts) = Default::default();
    }

    /// `ended` are the bolts that the view has just lost.
    pub(super) fn step<'a>(
        &mut self,
        view: &View,
        fresh: &[Happening],
        ended: impl Iterator<Item = &'a Bolt>,
    ) {
        self.furnish(&view.scenery);
        self.bursts.retain(|(at, _)| (0.0..Burst::SECONDS).contains(&view.now.seconds_since(*at)));
        for feet in self.walkers.step(view, fresh) {
            self.add(view.now, BurstKind::Motes, feet + Vec3::Y * 0.6, SPIRIT);
        }
        for happening in fresh {
            if let Event::Hit { position, .. } = happening.event {
                self.add(view.now, BurstKind::Sparks, position.place(), Colour::new(1.0, 0.4, 0.2));
            }
        }
        for bolt in ended.filter(|bolt| bolt.weapon != Weapon::Melee) {
            let (from, path) = (bolt.position.place(), bolt.direction * 8.0);
            if let Some(touch) = self.land.trace(from, path) {
                self.add(
                    view.now,
                    BurstKind::Sparks,
                    from + path * touch.fraction + touch.normal * 0.1,
                    SPARK,
                );
            }
        }
        self.chip(view);
    }

    /// A building that has not changed keeps its address, and so its mesh.
    fn furnish(&mut self, scenery: &Scenery) {
        self.land.furnish(&scenery.buildings);
        self.houses
            .retain(|tile, (was, _)| scenery.buildings.get(tile).is_some_and(|is| Arc::ptr_eq(was, is)));
        for (&tile, building) in scenery.buildings.iter() {
            let Some(site) = self.land.planet().site(tile) else { continue };
            let pieces = building.iter().map(|(&spot, &piece)| island::piece(&site, spot, piece));
            self.houses.entry(tile).or_insert_with(|| (building.clone(), pieces.collect()));
        }
    }

    /// Chips fly from the prop that the player has just gathered from.
    fn chip(&mut self, view: &View) {
        let Some(dossier) = &view.dossier else { return };
        let newest = dossier.notes.keys().next_back().copied().unwrap_or(0);
        let (seen, feet) = (self.noted.replace(newest).unwrap_or(newest), view.own.body.feet());
        for (_, note) in dossier.notes.iter().filter(|&(&serial, _)| serial > seen) {
            let Cue::Gathered(resource) = note.cue else { continue };
            let props = self
                .land
                .planet()
                .props_near(feet, REACH + 1.0)
                .filter(|prop| Resource::of(prop.kind) == resource);
            if let Some(&prop) = props.min_by(|a, b| a.at.distance(feet).total_cmp(&b.at.distance(feet))) {
                let out = (feet - prop.at).with_y(0.0).normalize_or_zero() * (prop.bulk().high.x - prop.at.x);
                self.add(view.now, BurstKind::Chips, prop.at + out + Vec3::Y, resource_colour(resource));
            }
        }
    }

    fn add(&mut self, now: Moment, kind: BurstKind, at: Vec3, colour: Colour) {
        if self.bursts.len() < MOST_BURSTS {
            self.bursts
                .push((now, Burst { kind, at, colour, age: 0.0, seed: now.0 as u32 ^ at.x.to_bits() }));
        }
    }

    pub(super) fn fill(&self, scene: &mut Scene, now: &Situation<'_>, pointing: Pointing) {
        let (view, planet, eye) = (now.view, self.land.planet(), now.eye.position.place());
        let mut land = land::Land::new(self.island.clone(), eye);
        for (tile, parcel) in view.scenery.parcels.iter() {
            land.bare.extend(parcel.bare.iter().map(|&index| ([tile.x.into(), tile.z.into()], index)));
            land.loot.extend(parcel.loot.values().map(loot));
        }
        land.houses.extend(self.houses.values().map(|(_, pieces)| pieces.clone()));
        land.borders.extend(self.borders(view, pointing));
        land.preview = pointing.preview.and_then(|(tile, spot, piece, is_allowed)| {
            Some((island::piece(&planet.site(tile)?, spot, piece), is_allowed))
        });
        land.highlight = pointing.target.and_then(|target| self.bounds(target));
        let is_in_the_way =
            |figure: &Figure| (figure.feet + Vec3::Y * (HEIGHT / 2.0 + EYES)).distance(eye) < IN_THE_WAY;
        let figures = self
            .walkers
            .figures()
            .filter(|(player, figure)| *player != Some(view.own.player) || !is_in_the_way(figure));
        land.figures.extend(
            figures.map(|(_, figure)| figure).chain(walkers::townsfolk(planet, view.own.body.feet())),
        );
        land.shots.extend(view.bolts.iter().filter_map(shot));
        land.bursts.extend(
            self.bursts.iter().map(|&(at, burst)| Burst { age: view.now.seconds_since(at), ..burst }),
        );
        scene.land = Some(land);
    }

    /// Of the sites whose owners the player is told of.
    fn borders(&self, view: &View, pointing: Pointing) -> impl Iterator<Item = Border> {
        let (own, citizen) =
            (Tile::of(view.own.body.feet()), view.dossier.as_ref().map(|dossier| dossier.citizen));
        own.around(Scenery::REACH - 1).filter_map(|tile| self.land.planet().site(tile)).map(move |site| {
            let colour = match view.scenery.parcels.get(&site.tile).and_then(|parcel| parcel.deed.as_ref()) {
                Some(deed) if citizen.is_some_and(|citizen| deed.admits(citizen)) => OWN,
                Some(_) => TAKEN,
                None => FREE,
            };
            let cells = if pointing.is_building && site.tile == own { site.kind.cells() as u8 } else { 0 };
            Border { centre: site.centre(), half: site.border(), colour, cells }
        })
    }

    /// The corners of the box around a piece, or the foot of a prop.
    fn bounds(&self, target: Touched) -> Option<[Vec3; 2]> {
        let (planet, corners) = (self.land.planet(), |solid: Solid| [solid.low, solid.high]);
        match target {
            Touched::Prop(id) => {
                let prop = planet.prop(id)?;
                let [low, high] = corners(prop.bulk());
                Some([low.with_y(prop.at.y + 0.3), high.with_y(high.y.min(prop.at.y + 2.2))])
            }
            Touched::Piece(tile, spot) => {
                let solids = self.houses.get(&tile)?.0.get(&spot)?.solids(spot, &planet.site(tile)?);
                solids.map(corners).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            }
            _ => None,
        }
    }
}

fn resource_colour(resource: Resource) -> Colour {
    match resource {
        Resource::Timber => Colour::new(0.75, 0.55, 0.3),
        Resource::Stone => Colour::new(0.68, 0.68, 0.7),
        Resource::Fibre => Colour::new(0.5, 0.78, 0.3),
        Resource::Ore => Colour::new(0.95, 0.6, 0.22),
        Resource::Crystal => Colour::new(0.35, 0.8, 1.0),
        _ => Colour::new(0.8, 0.45, 0.32),
    }
}

fn loot(loot: &Loot) -> land::Loot {
    let colour =
        loot.resource.map_or(Colour::new(1.0, 0.85, 0.35), |(resource, _)| resource_colour(resource));
    let arms = loot.item.as_ref().and_then(|&(_, category)| walkers::arms(category));
    land::Loot { at: loot.at, colour, arms, is_item: loot.item.is_some() }
}

/// A bolt leaves its shooter's eyes, so it is drawn from the muzzle and joins its true line a little way on.
fn shot(bolt: &Bolt) -> Option<Shot> {
    let (radius, length, colour) = match bolt.weapon {
        Weapon::Melee => return None,
        _ if Species::owns(bolt.shooter) => (0.2, 1.5, Colour::new(0.55, 1.0, 0.2)),
        Weapon::Rifle => (0.06, 16.0, Colour::new(0.35, 0.8, 1.0)),
        Weapon::Scattergun => (0.24, 2.0, Colour::new(1.0, 0.42, 0.18)),
        _ => (0.07, 4.5, SPARK),
    };
    let (barrel, right) = (-Figure::MUZZLE.z, bolt.direction.cross(Vec3::Y).normalize_or_zero());
    let aside = right * Figure::MUZZLE.x + Vec3::Y * (Figure::MUZZLE.y - HEIGHT / 2.0 - EYES);
    let after = |flown: f32| {
        bolt.position.place() + bolt.direction * (flown - bolt.flown) + aside * (1.0 - flown / 12.0).max(0.0)
    };
    (bolt.flown > barrel).then(|| Shot {
        head: after(bolt.flown),
        tail: after((bolt.flown - length).max(barrel)),
        radius,
        colour,
    })
}
