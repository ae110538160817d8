//! Plays frames on the game's own stage, as the view of a pilot who has no ship and sees everything.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use beltfire_game::belt::{Platform, PointState};
use beltfire_game::view::{Bolt, Event, Happening, PointView, ShipView, Wreck};
use beltfire_game::{Launch, Life, Moment, PlayerId, Rules, TICK_RATE, Tick, Trajectory, View, ZoneId};
use beltfire_game::{cavern, planets};
use beltfire_render::Scene;
use beltfire_replay::{Deed, Place, Setting, Shot, Zone};
use beltfire_world::belt::{Cell, PointKind};
use beltfire_world::{Position, World};
use glam::Vec2;

use super::reel::{HISTORY, Reel};
use crate::eye::Eye;
use crate::news::News;
use crate::situation::Situation;
use crate::stage::Stage;

/// The stage is stepped at least once in so many ticks, so that trails are smooth at any speed.
const STEP: f64 = 4.0;
const MOST_BOLTS: usize = 4_096;
const MOST_LOSSES: usize = 4;

struct Flight {
    path: Trajectory,
    fired: f64,
    speed: f32,
}

/// A ship that was shot down or, with no killer, crashed.
pub(super) struct Loss {
    pub(super) tick: f64,
    pub(super) victim: PlayerId,
    pub(super) killer: Option<PlayerId>,
}

pub(super) struct Theatre {
    pub(super) view: View,
    /// The latest, oldest first.
    pub(super) losses: VecDeque<Loss>,
    setting: Setting,
    /// A plane has none.
    world: Option<World>,
    /// They only say how hard engines burn, and that a recorded bolt may fly as far as it did.
    rules: Rules,
    stage: Stage,
    flights: Vec<Flight>,
    /// A simulated pilot flies on until it hears that its ship was destroyed, but the ship is not shown.
    wrecked: BTreeMap<PlayerId, Life>,
    stepped: Option<(ZoneId, f64)>,
}

impl Theatre {
    pub(super) fn new(setting: Setting) -> Self {
        let mut rules = match setting.place {
            Place::Cavern { .. } => {
                let mut tuning = cavern::Tuning::default();
                (tuning.ricochet_range, tuning.corkscrew_range) = (2000.0, 600.0);
                tuning.rules(2)
            }
            Place::Planet { .. } => planets::Tuning::default().rules(),
            _ => Rules::default(),
        };
        (rules.teams, rules.vision) = (setting.teams, setting.vision);
        let (world, mut view) = (setting.world(), View::default());
        // The stage does not show a pilot who is waiting for a ship.
        (view.own.player, view.own.wreck) =
            (PlayerId(u32::MAX - 1), Some(Wreck { position: Position::ORIGIN, seconds_left: f32::MAX }));
        let stage = world.as_ref().map_or_else(Stage::open, Stage::new);
        let (losses, flights, wrecked, stepped) = Default::default();
        Self { view, losses, setting, world, rules, stage, flights, wrecked, stepped }
    }

    pub(super) fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// Plays on to a zone as it is at a tick. After a jump it starts a little before, and says that there was a cut.
    pub(super) fn advance(&mut self, reel: &Reel, zone: &Zone, tick: f64) -> bool {
        if zone.setting != self.setting {
            *self = Self::new(zone.setting);
        }
        let last =
            self.stepped.filter(|&(id, last)| id == zone.id && (0.0..=HISTORY).contains(&(tick - last)));
        let is_cut = self.stepped.is_none_or(|(id, last)| id != zone.id || (tick - last).abs() > HISTORY);
        if last.is_none() {
            self.stage.forget();
            (self.losses, self.flights, self.wrecked) = Default::default();
            self.view.ships.clear();
        }
        let mut from = last.map_or(tick - HISTORY, |(_, last)| last);
        while tick - from > STEP {
            let earlier = reel.zone_at(zone.id, from + STEP).filter(|it| it.setting == zone.setting);
            earlier.inspect(|earlier| self.step(reel, earlier, [from, from + STEP]));
            from += STEP;
        }
        if tick > from {
            self.step(reel, zone, [from, tick]);
        }
        self.stepped = Some((zone.id, tick));
        is_cut
    }

    fn step(&mut self, reel: &Reel, zone: &Zone, [from, to]: [f64; 2]) {
        self.view.now = Moment((to * Moment::PER_TICK as f64) as i64);
        // An event is in the first frame that is not before it.
        let frames = reel.after(zone.id, from).take_while(|&(tick, _)| (tick as f64) < to + HISTORY / 4.0);
        let events = frames.flat_map(|(_, zone)| &zone.events);
        let events = events.filter(|event| from < event.tick as f64 && event.tick as f64 <= to);
        let fresh = Vec::from_iter(events.filter_map(|it| {
            Some(Happening {
                serial: 0,
                at: Tick(it.tick).into(),
                event: self.take_in(it.tick as f64, it.deed)?,
            })
        }));
        self.wrecked.retain(|&player, life| zone.ship(player).is_some_and(|ship| ship.life == *life));
        self.view.ships.clear();
        self.view.ships.extend(zone.ships.iter().filter(|it| !self.wrecked.contains_key(&it.player)).map(
            |ship| {
                let mut shown = ShipView::default();
                (shown.player, shown.team, shown.life) = (ship.player, zone.team_of(ship.player), ship.life);
                (shown.position, shown.velocity, shown.pose) = (ship.position, ship.velocity, ship.pose);
                (shown.class, shown.health) = (ship.class, ship.health);
                (shown.boosting, shown.invulnerable) = (ship.boosting, ship.invulnerable);
                shown
            },
        ));
        self.view.scenery.looks =
            Arc::new(zone.ships.iter().filter_map(|it| Some((it.player, it.look?))).collect());
        self.fly(zone, to);
        self.stage.step(&self.view, &fresh);
    }

    /// What the stage is to be told of a deed. The view still has the ships as they were before it.
    fn take_in(&mut self, tick: f64, deed: Deed) -> Option<Event> {
        match deed {
            Deed::Fired(Shot { shooter, serial, origin, direction, weapon, speed, reach }) => {
                let launch =
                    Launch { shooter, tick: Tick(serial), origin, direction, reach, weapon, power: 0 };
                let world = self.world.as_ref().filter(|_| self.flights.len() < MOST_BOLTS)?;
                let path = Trajectory::new(launch, &self.rules, world);
                self.flights.push(Flight { path, fired: tick, speed: speed.max(1).into() });
                None
            }
            Deed::Hit { shooter, serial, victim } => {
                self.flights
                    .retain(|it| (it.path.launch.shooter, it.path.launch.tick.0) != (shooter, serial));
                Some(Event::Hit { shooter, victim, position: self.view.ship(victim)?.position })
            }
            Deed::Destroyed { victim, killer } => {
                self.losses.push_back(Loss { tick, victim, killer });
                self.losses.drain(..self.losses.len().saturating_sub(MOST_LOSSES));
                let &ShipView { life, position, velocity, .. } = self.view.ship(victim)?;
                self.wrecked.insert(victim, life);
                Some(Event::Destroyed { victim, killer, position, velocity })
            }
            Deed::Captured { point, team } => Some(Event::Captured { point, team }),
            _ => None,
        }
    }

    fn fly(&mut self, zone: &Zone, tick: f64) {
        let flown = |flight: &Flight| (tick - flight.fired) as f32 / TICK_RATE as f32 * flight.speed;
        self.flights.retain(|flight| flown(flight) < f32::from(flight.path.launch.reach));
        self.view.bolts.clear();
        self.view.bolts.extend(self.flights.iter().map(|flight| {
            let (mut bolt, launch, passage) =
                (Bolt::default(), &flight.path.launch, flight.path.at(flown(flight)));
            (bolt.shooter, bolt.team) = (launch.shooter, zone.team_of(launch.shooter));
            (bolt.position, bolt.direction, bolt.axis) = (passage.position, passage.direction, passage.axis);
            (bolt.bounces, bolt.straight) = (passage.bounces, passage.straight);
            (bolt.shot, bolt.weapon, bolt.flown) = (launch.tick, launch.weapon, flown(flight));
            bolt
        }));
    }

    pub(super) fn fill(&mut self, scene: &mut Scene, zone: &Zone, eye: Eye, is_from_above: bool) {
        let recorded = |id| zone.points.iter().find(|point| point.id == id);
        let near =
            self.world.iter().filter_map(World::belt).flat_map(|it| it.points_near(eye.position, Cell::SIDE));
        self.view.points.clear();
        self.view.points.extend(near.map(|(id, position)| {
            let mut state = PointState::default();
            if let Some(point) = recorded(id) {
                (state.owner, state.claimant) = (point.owner, point.claimant);
                for (place, recorded) in state.platforms.iter_mut().zip(&point.platforms) {
                    let platform =
                        place.insert(Platform::new(recorded.owner, recorded.offset, Tick(0), &self.rules));
                    platform.target = recorded.target;
                }
            }
            PointView { id, position, state }
        }));
        self.view.own.body.position = eye.position;
        self.stage.lens.shake = false;
        self.stage.follow(eye.position);
        let cavern = self.world.as_ref().and_then(World::cavern);
        let now = Situation {
            view: &self.view,
            rules: &self.rules,
            news: &News::default(),
            eye,
            cursor: Vec2::ZERO,
            target: None,
            is_show: true,
            cavern,
            is_in_cockpit: false,
        };
        self.stage.fill(scene, &now);
        scene.blur = 0.0;
        let upgrades = self.view.points.iter().filter(|point| point.id.kind() == PointKind::Upgrade);
        for (beacon, point) in scene.beacons.iter_mut().zip(upgrades) {
            beacon.progress = recorded(point.id).map_or(0.0, |point| point.progress);
        }
        if is_from_above && cavern.is_some() {
            // A cavern has a roof, so its plan is drawn instead.
            scene.clear();
        }
    }
}
