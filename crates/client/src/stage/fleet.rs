//! What each ship has lately done: where it has been, how hard its engines work, and when it fired or was hit.

use std::collections::{BTreeMap, VecDeque};

use beltfire_game::view::{Event, Happening, ShipView};
use beltfire_game::{Class, Moment, PlayerId, Rules, Tick, View};
use beltfire_render::{Hit, Joint, Ship, ShipKind};
use glam::Vec3;

use super::{burning, colour, ships};
use crate::situation::Situation;

/// Seconds between a trail's joints, and for which each lasts.
const SPACING: f32 = 0.07;
pub(super) const TRAIL: f32 = 1.4;
/// Seconds for which a shield ripples, and a muzzle flashes.
const RIPPLE: f32 = 0.45;
const FLASH: f32 = 0.1;
/// The pilot's new ship appears this many seconds before it can be flown, when the camera has come to it.
const APPEARS: f32 = 0.5;

/// A view does not say what keys another pilot holds, so engines are judged by how the ship's speed changes.
#[derive(Clone, Copy, Default)]
struct Engines {
    /// The forward speed that the ship is heading for.
    effort: f32,
    /// From 0 to 1.
    boost: f32,
}

impl Engines {
    fn step(&mut self, was: &ShipView, is: &ShipView, seconds: f32) {
        let heading_for = is.velocity + (is.velocity - was.velocity) * (1.3 / seconds);
        let effort = heading_for.dot(is.pose * Vec3::NEG_Z).clamp(0.0, 1.3 * is.velocity.length() + 80.0);
        let share = 1.0 - (-seconds / 0.12).exp();
        self.effort += (effort - self.effort) * share;
        self.boost += (f32::from(is.boosting) - self.boost) * share;
    }

    fn thrust(self, rules: &Rules) -> f32 {
        (self.effort / rules.cruise_speed).max(self.boost).min(1.0) + self.boost
    }
}

/// One life of one ship.
#[derive(Default)]
struct Track {
    ship: ShipView,
    engines: Engines,
    /// The newest is first.
    joints: VecDeque<(Moment, ShipView, Engines)>,
    laid: u32,
    hit: Option<(Moment, Vec3)>,
    /// When its newest shot was first seen.
    fired: Option<(Moment, Tick)>,
}

impl Track {
    fn step(&mut self, ship: ShipView, now: Moment, seconds: f32) {
        if seconds > 0.0 {
            self.engines.step(&self.ship, &ship, seconds);
        }
        // A crash and a platform's beam have no event.
        let is_quiet = self.hit.is_none_or(|(at, _)| now.seconds_since(at) > RIPPLE);
        if ship.health < self.ship.health - 0.002 && is_quiet {
            self.hit = Some((now, (self.ship.velocity - ship.velocity).normalize_or(Vec3::Y)));
        }
        self.joints.retain(|&(at, ..)| (0.0..TRAIL + SPACING).contains(&now.seconds_since(at)));
        if self.joints.front().is_none_or(|&(at, ..)| now.seconds_since(at) >= SPACING) {
            self.joints.push_front((now, ship, self.engines));
            self.laid = self.laid.wrapping_add(1);
        }
        self.ship = ship;
    }
}

#[derive(Default)]
pub(super) struct Fleet {
    tracks: BTreeMap<PlayerId, Track>,
    stepped: Moment,
}

impl Fleet {
    /// Returns the ships that have just come into being, rather than into sight.
    pub(super) fn step(&mut self, view: &View, fresh: &[Happening]) -> Vec<ShipView> {
        let seconds = view.now.seconds_since(std::mem::replace(&mut self.stepped, view.now));
        let (mut before, mut arrivals) = (std::mem::take(&mut self.tracks), Vec::new());
        let is_waiting = view.own.wreck.is_some_and(|wreck| wreck.seconds_left > APPEARS);
        for ship in ships(view).filter(|ship| ship.player != view.own.player || !is_waiting) {
            let known = before.remove(&ship.player);
            // A new life is a new trail, so none runs from a wreck to a spawn site.
            let is_reborn = known.as_ref().map_or(ship.invulnerable, |track| track.ship.life != ship.life);
            arrivals.extend(is_reborn.then_some(ship));
            let new = || Track { ship, laid: ship.player.0.wrapping_mul(7919), ..Track::default() };
            let mut track = known.filter(|_| !is_reborn).unwrap_or_else(new);
            track.step(ship, view.now, seconds);
            self.tracks.insert(ship.player, track);
        }
        fresh.iter().for_each(|happening| self.note_hit(happening));
        for bolt in &view.bolts {
            if let Some(track) = self.tracks.get_mut(&bolt.shooter)
                && track.fired.is_none_or(|(_, shot)| shot < bolt.shot)
            {
                track.fired = Some((view.now, bolt.shot));
            }
        }
        arrivals
    }

    fn note_hit(&mut self, happening: &Happening) {
        let Event::Hit { shooter, victim, position } = happening.event else { return };
        let gun = self.last_seen(shooter).map(|ship| ship.position);
        if let Some(track) = self.tracks.get_mut(&victim) {
            // The ship may be shown at another instant than it was hit at. Then the side of the gun is nearer the truth.
            let place = gun.filter(|_| !position.within(track.ship.position, 14.0)).unwrap_or(position);
            track.hit = Some((happening.at, (place - track.ship.position).normalize_or(Vec3::Y)));
        }
    }

    pub(super) fn last_seen(&self, player: PlayerId) -> Option<ShipView> {
        self.tracks.get(&player).map(|track| track.ship)
    }

    /// How a ship looks, if it has appeared.
    pub(super) fn drawn(&self, ship: &ShipView, now: &Situation<'_>) -> Option<Ship> {
        let (track, eye) = (self.tracks.get(&ship.player)?, now.eye.position);
        let wake = (0..).zip(&track.joints).map(|(back, (at, then, engines))| Joint {
            position: then.position - eye,
            orientation: then.pose,
            thrust: engines.thrust(now.rules),
            burning: burning(then.health),
            age: (now.view.now.seconds_since(*at) / TRAIL).clamp(0.0, 1.0),
            serial: track.laid.wrapping_sub(back),
        });
        Some(Ship {
            kind: match ship.class {
                Class::Scout => ShipKind::Scout,
                Class::Gunship => ShipKind::Gunship,
                _ if now.cavern.is_some() => ShipKind::Manticore,
                _ => ShipKind::Fighter,
            },
            position: ship.position - eye,
            orientation: ship.pose,
            colour: colour(ship.team),
            thrust: track.engines.thrust(now.rules),
            shield: f32::from(ship.invulnerable) * 0.6,
            hit: track.hit.and_then(|(at, toward)| Some(Hit { toward, age: 1.0 - now.fading(at, RIPPLE)? })),
            firing: track.fired.and_then(|(at, _)| now.fading(at, FLASH)).unwrap_or(0.0),
            burning: burning(ship.health),
            wake: wake.collect(),
        })
    }
}
