//! Turns a view into a scene, adding what a view does not hold: asteroids, trails, explosions and the camera's shake.

mod blasts;
mod fleet;
mod rocks;
mod shake;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use beltfire_game::view::{Bolt, Happening, PointView, ShipView};
use beltfire_game::{Moment, Team, View, Weapon};
use beltfire_render::{self as render, BlastKind, BoltKind, Colour, Dust, Scene};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, PointKind};
use glam::Vec3;

use self::blasts::Blasts;
use self::fleet::Fleet;
use self::rocks::Rocks;
use crate::eye::Lens;
use crate::situation::Situation;

const NEUTRAL: Colour = Colour::new(0.66, 0.7, 0.78);
const HEALING: Colour = Colour::new(0.25, 0.95, 0.55);
/// The share of its health under which a ship or a platform burns.
const BURNS_UNDER: f32 = 0.4;

pub(crate) struct Stage {
    pub(crate) lens: Lens,
    rocks: Rocks,
    fleet: Fleet,
    blasts: Blasts,
    /// The bolts of the last step, for telling which have ended.
    bolts: Vec<Bolt>,
}

impl Stage {
    pub(crate) fn new(belt: &Belt) -> Self {
        let (lens, fleet, blasts, bolts) = Default::default();
        Self { lens, rocks: Rocks::new(belt), fleet, blasts, bolts }
    }

    pub(crate) fn step(&mut self, view: &View, fresh: &[Happening]) {
        self.blasts.step(view, fresh, |player| self.fleet.last_seen(player));
        for ship in self.fleet.step(view, fresh) {
            self.blasts.add(BlastKind::Warp, view.now, ship.position, Vec3::ZERO, colour(ship.team));
        }
        let flying: BTreeSet<_> = view.bolts.iter().map(|bolt| (bolt.shooter, bolt.shot)).collect();
        for bolt in self.bolts.iter().filter(|bolt| !flying.contains(&(bolt.shooter, bolt.shot))) {
            if let Some(place) = self.rocks.struck_by(bolt) {
                self.blasts.add(
                    BlastKind::Sparks,
                    view.now,
                    place,
                    bolt.direction * -10.0,
                    colour(bolt.team),
                );
            }
        }
        self.bolts.clone_from(&view.bolts);
    }

    /// Gets ready to be seen from here.
    pub(crate) fn follow(&mut self, eye: Position) {
        self.rocks.follow(eye);
    }

    pub(crate) fn fill(&self, scene: &mut Scene, now: &Situation<'_>) {
        let (view, eye) = (now.view, now.eye.position);
        scene.clear();
        scene.camera = now.eye.camera;
        scene.time = (view.now.0 as f64 / Moment::PER_SECOND as f64).rem_euclid(Scene::PERIOD.into()) as f32;
        let offset = Vec3::from(eye.metres().map(|metres| metres.rem_euclid(Dust::PERIOD.into()) as f32));
        scene.dust = Dust { offset, velocity: now.eye.velocity };
        self.rocks.fill(scene, eye);
        self.blasts.fill(scene, view.now, eye);
        scene.ships.extend(ships(view).filter_map(|ship| self.fleet.drawn(&ship, now)));
        scene.bolts.extend(view.bolts.iter().map(|shot| bolt(shot, eye)));
        view.points.iter().for_each(|seen| point(scene, seen, now));
        let rush = rush(now);
        scene.blur = if self.lens.blur { rush } else { 0.0 };
        if self.lens.shake {
            scene.camera.orientation *= shake::of(scene, rush);
        }
    }
}

/// Every ship, the pilot's own included.
pub(crate) fn ships(view: &View) -> impl Iterator<Item = ShipView> {
    let (own, mut ship) = (&view.own, ShipView::default());
    (ship.player, ship.team, ship.life, ship.class) = (own.player, own.team, own.life, own.outfit.class);
    (ship.position, ship.velocity, ship.pose) = (own.body.position, own.body.velocity, own.body.pose());
    (ship.boosting, ship.invulnerable, ship.health) = (own.boosting, own.invulnerable, own.health / own.full);
    view.ships.iter().copied().chain([ship])
}

/// How fast the eye moves the way that it looks: 0 up to what any ship cruises at, and 1 near full boost.
fn rush(now: &Situation<'_>) -> f32 {
    let ahead = now.eye.velocity.dot(now.eye.camera.orientation * Vec3::NEG_Z);
    let (from, full) = (1.3 * now.rules.cruise_speed, 0.9 * now.rules.boost_speed);
    ((ahead - from) / (full - from).max(20.0)).clamp(0.0, 1.0)
}

fn colour(team: Team) -> Colour {
    Colour::from(team.colour().map(f32::from)) / 255.0
}

/// How fiercely something burns that has this share of its health.
fn burning(health: f32) -> f32 {
    if health < BURNS_UNDER { 1.0 - 0.75 * health.max(0.0) / BURNS_UNDER } else { 0.0 }
}

fn bolt(bolt: &Bolt, eye: Position) -> render::Bolt {
    let kind = match bolt.weapon {
        Weapon::Lance => BoltKind::Lance,
        Weapon::Flak => BoltKind::Flak,
        _ => BoltKind::Pulse,
    };
    let Bolt { direction, flown, .. } = *bolt;
    render::Bolt { kind, head: bolt.position - eye, direction, flown, colour: colour(bolt.team) }
}

fn point(scene: &mut Scene, point: &PointView, now: &Situation<'_>) {
    let (eye, state) = (now.eye.position, &point.state);
    let (position, radius) = (point.position - eye, point.id.kind().radius());
    match point.id.kind() {
        PointKind::Upgrade => scene.beacons.push(render::Beacon {
            position,
            radius,
            colour: state.owner.map_or(NEUTRAL, colour),
            progress: state.progress(now.rules),
            progress_colour: state.claimant.map_or(NEUTRAL, colour),
        }),
        _ => scene.bubbles.push(render::Bubble { position, radius, colour: HEALING }),
    }
    scene.platforms.extend(state.platforms.iter().flatten().map(|platform| render::Platform {
        position: platform.position(point.position) - eye,
        colour: colour(platform.team()),
        target:
            ships(now.view).find(|ship| Some(ship.player) == platform.target).map(|ship| ship.position - eye),
        burning: burning(platform.health()),
    }));
}
