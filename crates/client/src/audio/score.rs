//! Follows one seat in one match, and hears what has changed since the last frame.

use beltfire_game::view::{Event, Happening, OwnShip, PointView};
use beltfire_game::{Class, Moment, PlayerId, Rules, View};
use beltfire_sound::{Cue, Delivery};
use beltfire_world::{Position, World};
use glam::Vec3;

use super::Earshot;
use super::afoot::Afoot;
use super::bout::Umpire;
use super::crashes::Crashes;
use super::engines::Engines;
use super::events::Events;
use super::guns::Guns;
use super::notes::Notes;
use super::points::Points;
use super::sheet::Sheet;
use super::warnings::Warnings;

/// An event that is older than this many seconds is past playing.
const STALE: f32 = 2.0;

/// One frame, as each part of the score is given it.
pub(super) struct Now<'a> {
    pub(super) view: &'a View,
    pub(super) rules: &'a Rules,
    pub(super) world: &'a World,
    /// Where the listener is, and how it moves.
    pub(super) ear: Position,
    pub(super) velocity: Vec3,
    pub(super) is_pilot: bool,
    pub(super) lock: Option<PlayerId>,
    /// The match's seconds since the last frame.
    pub(super) seconds: f32,
    /// The pilot's ship in the last frame.
    pub(super) before: OwnShip,
    pub(super) fresh: &'a [Happening],
}

/// A ship, as far as it is heard.
#[derive(Clone, Copy, Debug)]
pub(super) struct Craft {
    pub(super) player: PlayerId,
    pub(super) class: Class,
    pub(super) position: Position,
    pub(super) velocity: Vec3,
    pub(super) boosting: bool,
}

impl Now<'_> {
    /// The ship that the listener is flying.
    pub(super) fn flown(&self) -> Option<&OwnShip> {
        Some(&self.view.own).filter(|own| self.is_pilot && own.wreck.is_none())
    }

    pub(super) fn is_listener(&self, player: PlayerId) -> bool {
        self.is_pilot && player == self.view.own.player
    }

    /// Whether the listener is flying within so many of a point's radii.
    pub(super) fn is_within(&self, point: &PointView, radii: f32) -> bool {
        self.flown()
            .is_some_and(|own| own.body.position.within(point.position, radii * point.id.kind().radius()))
    }

    /// Whether a sound there is heard. Nothing is through a wall, since it would give an enemy away.
    pub(super) fn hears(&self, position: Position) -> bool {
        !self.world.hides(self.ear, position)
    }

    /// The ships that are heard within a range of the listener, the pilot's included.
    pub(super) fn crafts(&self, range: f32) -> impl Iterator<Item = Craft> {
        let own = Some(&self.view.own).filter(|own| own.wreck.is_none()).map(|own| Craft {
            player: own.player,
            class: own.outfit.class,
            position: own.body.position,
            velocity: own.body.velocity,
            boosting: own.boosting,
        });
        let others = self.view.ships.iter().map(|ship| Craft {
            player: ship.player,
            class: ship.class,
            position: ship.position,
            velocity: ship.velocity,
            boosting: ship.boosting,
        });
        others
            .chain(own)
            .filter(move |craft| craft.position.within(self.ear, range) && self.hears(craft.position))
    }

    /// Whether `gap` seconds have passed since `last`, which then becomes now.
    pub(super) fn is_due(&self, last: &mut Option<Moment>, gap: f32) -> bool {
        let is_due = last.is_none_or(|last| !(0.0..gap).contains(&self.view.now.seconds_since(last)));
        last.take_if(|_| is_due);
        last.get_or_insert(self.view.now);
        is_due
    }
}

pub(super) struct Score {
    world: World,
    events_seen: u64,
    heard: Moment,
    own: OwnShip,
    engines: Engines,
    guns: Guns,
    crashes: Crashes,
    events: Events,
    points: Points,
    umpire: Umpire,
    warnings: Warnings,
    afoot: Afoot,
    notes: Notes,
}

impl Score {
    /// The first frame of a seat only shows how things stand: none of that is news.
    pub(super) fn hear(score: &mut Option<Self>, earshot: Earshot<'_>) -> Sheet {
        score.take_if(|score| score.world != *earshot.world || score.has_moved(earshot.view));
        let is_first = score.is_none();
        let mut sheet = score.get_or_insert_with(|| Self::new(&earshot)).step(&earshot);
        if is_first {
            sheet.cues = vec![(Cue::Launch, Delivery::HERE)];
        }
        sheet
    }

    fn new(&Earshot { view, world, .. }: &Earshot<'_>) -> Self {
        let (engines, guns, events, points, umpire, warnings, afoot, notes) = Default::default();
        let crashes = Crashes::new(world);
        Self {
            world: world.clone(),
            events_seen: 0,
            heard: view.now,
            own: view.own,
            engines,
            guns,
            crashes,
            events,
            points,
            umpire,
            warnings,
            afoot,
            notes,
        }
    }

    /// Whether the pilot has a new seat, or may have.
    fn has_moved(&self, view: &View) -> bool {
        let fresh = view.events_after(&mut { self.events_seen });
        view.own.player != self.own.player
            || fresh.iter().any(|happening| matches!(happening.event, Event::Arrived(_)))
            || view.now.seconds_since(self.heard).abs() > 2.0 * STALE
    }

    fn step(&mut self, &Earshot { view, rules, world, eye, is_pilot, lock }: &Earshot<'_>) -> Sheet {
        let fresh = view.events_after(&mut self.events_seen);
        let now = &Now {
            view,
            rules,
            world,
            ear: eye.position,
            velocity: eye.velocity,
            is_pilot,
            lock,
            seconds: view.now.seconds_since(std::mem::replace(&mut self.heard, view.now)).max(0.0),
            before: std::mem::replace(&mut self.own, view.own),
            fresh: &fresh[fresh.partition_point(|happening| view.now.seconds_since(happening.at) > STALE)..],
        };
        let biome = world.planet().map(|planet| planet.id().biome());
        let mut sheet = Sheet { is_underground: world.cavern().is_some(), biome, ..Sheet::default() };
        self.notes.step(now, &mut sheet);
        if biome.is_some() {
            self.guns.step(now, &mut sheet);
            self.afoot.step(now, &mut sheet);
            self.events.step(now, &mut sheet);
            return sheet;
        }
        self.engines.step(now, &mut sheet);
        self.guns.step(now, &mut sheet);
        self.crashes.step(now, &mut sheet);
        self.events.step(now, &mut sheet);
        self.points.step(now, &mut sheet);
        self.umpire.step(now, &mut sheet);
        self.warnings.step(now, &mut sheet);
        sheet
    }
}
