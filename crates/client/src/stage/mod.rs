//! Turns a view into a scene, adding what a view does not hold: rock, trails, explosions and the camera's shake.

mod blasts;
mod fleet;
pub(crate) mod planet;
mod rocks;
mod shake;
#[cfg(test)]
mod tests;
mod tunnels;

use std::collections::BTreeMap;

use beltfire_game::view::{Bolt, Happening, PointView, ShipView};
use beltfire_game::{Moment, Team, View, Weapon};
use beltfire_render::{self as render, BlastKind, BoltKind, Colour, Dust, Scene};
use beltfire_world::belt::PointKind;
use beltfire_world::{Position, World};
use glam::Vec3;

use self::blasts::Blasts;
use self::fleet::Fleet;
use self::planet::Country;
use self::rocks::Rocks;
use self::tunnels::Tunnels;
use crate::eye::Lens;
use crate::situation::Situation;

const NEUTRAL: Colour = Colour::new(0.66, 0.7, 0.78);
const HEALING: Colour = Colour::new(0.25, 0.95, 0.55);
/// The share of its health under which a ship or a platform burns.
const BURNS_UNDER: f32 = 0.4;
/// In a cavern a bolt has its weapon's colour, whoever fired it.
const RED: Colour = Colour::new(1.0, 0.16, 0.1);
const YELLOW: Colour = Colour::new(1.0, 0.82, 0.16);
/// A ship or a bolt within so many metres of the eye would only blind it.
const TOO_NEAR: f32 = 7.0;
/// So would the pilot's own ship, whose tail covers the cross-hair once a wall has pushed the camera in this far.
const IN_THE_WAY: f32 = 12.5;

enum Ground {
    /// Empty space.
    Open,
    Belt(Rocks),
    Cavern(Tunnels),
    Planet(Box<Country>),
}

pub(crate) struct Stage {
    pub(crate) lens: Lens,
    pub(crate) pointing: planet::Pointing,
    ground: Ground,
    fleet: Fleet,
    blasts: Blasts,
    /// The bolts of the last step, for telling which have ended or bounced.
    bolts: Vec<Bolt>,
}

impl Stage {
    pub(crate) fn new(world: &World) -> Self {
        let ground = match world {
            World::Belt(belt) => Ground::Belt(Rocks::new(belt)),
            World::Cavern(cavern) => Ground::Cavern(Tunnels::new(cavern)),
            World::Planet(planet) => Ground::Planet(Box::new(Country::new(planet))),
        };
        Self::on(ground)
    }

    /// One with no world, for players who only move on a plane.
    pub(crate) fn open() -> Self {
        Self::on(Ground::Open)
    }

    fn on(ground: Ground) -> Self {
        let (lens, pointing, fleet, blasts, bolts) = Default::default();
        Self { lens, pointing, ground, fleet, blasts, bolts }
    }

    /// Forgets all that has happened, as after a jump in time.
    pub(crate) fn forget(&mut self) {
        (self.fleet, self.blasts, self.bolts) = Default::default();
        if let Ground::Planet(country) = &mut self.ground {
            country.forget();
        }
    }

    pub(crate) fn tints(&self) -> &[Colour] {
        if let Ground::Cavern(tunnels) = &self.ground { &tunnels.tints } else { &[] }
    }

    pub(crate) fn step(&mut self, view: &View, fresh: &[Happening]) {
        let flying: BTreeMap<_, _> =
            view.bolts.iter().map(|bolt| ((bolt.shooter, bolt.shot), bolt)).collect();
        if let Ground::Planet(country) = &mut self.ground {
            country.step(
                view,
                fresh,
                self.bolts.iter().filter(|was| !flying.contains_key(&(was.shooter, was.shot))),
            );
            return self.bolts.clone_from(&view.bolts);
        }
        self.blasts.step(view, fresh, |player| self.fleet.last_seen(player));
        let is_seen = |ship: &ShipView| match &self.ground {
            Ground::Open | Ground::Belt(_) | Ground::Planet(_) => true,
            Ground::Cavern(tunnels) => {
                ship.player != view.own.player && tunnels.cavern.sees(view.own.body.position, ship.position)
            }
        };
        for ship in self.fleet.step(view, fresh).into_iter().filter(is_seen) {
            self.blasts.add(BlastKind::Warp, view.now, ship.position, Vec3::ZERO, colour(ship.team));
        }
        for was in &self.bolts {
            let splash = match (flying.get(&(was.shooter, was.shot)), &self.ground) {
                (None, Ground::Belt(rocks)) => {
                    rocks.struck_by(was).map(|place| (BlastKind::Sparks, place, was.direction * -10.0))
                }
                (Some(bolt), _) if bolt.bounces > was.bounces => {
                    Some((BlastKind::Bounce, last_bounce(bolt), bolt.direction))
                }
                _ => None,
            };
            if let Some((kind, place, velocity)) = splash {
                self.blasts.add(kind, view.now, place, velocity, look(was).1);
            }
        }
        self.bolts.clone_from(&view.bolts);
    }

    /// Gets ready to be seen from here.
    pub(crate) fn follow(&mut self, eye: Position) {
        if let Ground::Belt(rocks) = &mut self.ground {
            rocks.follow(eye);
        }
    }

    pub(crate) fn fill(&self, scene: &mut Scene, now: &Situation<'_>) {
        let eye = now.eye.position;
        scene.clear();
        scene.camera = now.eye.camera;
        scene.time =
            (now.view.now.0 as f64 / Moment::PER_SECOND as f64).rem_euclid(Scene::PERIOD.into()) as f32;
        match &self.ground {
            Ground::Open => {
                self.fill_flight(scene, now);
                scene.sight = rocks::SIGHT;
            }
            Ground::Belt(rocks) => {
                self.fill_flight(scene, now);
                self.shake(scene, now);
                rocks.fill(scene, eye);
                if now.rules.gates {
                    scene.gates.extend(rocks.gates(eye));
                }
            }
            Ground::Cavern(tunnels) => {
                self.fill_flight(scene, now);
                tunnels.hide(scene, eye);
                self.shake(scene, now);
                // This comes last, since a hit on the ship that the eye is in must still shake it.
                clear_the_eye(scene, (!now.is_show).then_some(now.view.own.body.position - eye));
                tunnels.fill(scene, eye);
            }
            Ground::Planet(country) => country.fill(scene, now, self.pointing),
        }
    }

    fn fill_flight(&self, scene: &mut Scene, now: &Situation<'_>) {
        let (view, eye) = (now.view, now.eye.position);
        let offset = Vec3::from(eye.metres().map(|metres| metres.rem_euclid(Dust::PERIOD.into()) as f32));
        scene.dust = Dust { offset, velocity: now.eye.velocity };
        self.blasts.fill(scene, view.now, eye);
        scene.ships.extend(ships(view).filter_map(|ship| self.fleet.drawn(&ship, now)));
        scene.bolts.extend(view.bolts.iter().map(|shot| bolt(shot, eye)));
        view.points.iter().for_each(|seen| point(scene, seen, now));
    }

    fn shake(&self, scene: &mut Scene, now: &Situation<'_>) {
        let rush = rush(now);
        scene.blur = if self.lens.blur { rush } else { 0.0 };
        if self.lens.shake {
            scene.camera.orientation *= shake::of(scene, rush);
        }
    }
}

/// Takes out the ships and bolts that would blind an eye in a cavern. `own` is where the pilot's ship is.
fn clear_the_eye(scene: &mut Scene, own: Option<Vec3>) {
    let least = |position| if Some(position) == own { IN_THE_WAY } else { TOO_NEAR };
    scene.ships.retain(|ship| ship.position.length() > least(ship.position));
    scene.bolts.retain(|bolt| bolt.head.length() > TOO_NEAR);
    // Nor may the tail of one that is leaving reach back to the eye.
    for bolt in scene.bolts.iter_mut().filter(|bolt| bolt.head.dot(bolt.direction) > 0.0) {
        bolt.flown = bolt.flown.min(bolt.head.length() - TOO_NEAR);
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

/// Where a bolt last bounced, or else where it was fired.
pub(crate) fn last_bounce(bolt: &Bolt) -> Position {
    bolt.position + bolt.direction * -bolt.straight
}

fn look(bolt: &Bolt) -> (BoltKind, Colour) {
    match bolt.weapon {
        Weapon::Lance => (BoltKind::Lance, colour(bolt.team)),
        Weapon::Flak => (BoltKind::Flak, colour(bolt.team)),
        Weapon::Ricochet => (BoltKind::Ricochet, RED),
        Weapon::Corkscrew => (BoltKind::Corkscrew, YELLOW),
        _ => (BoltKind::Pulse, colour(bolt.team)),
    }
}

fn bolt(bolt: &Bolt, eye: Position) -> render::Bolt {
    let ((kind, colour), flown) = (look(bolt), if bolt.bounces > 0 { bolt.straight } else { bolt.flown });
    render::Bolt { kind, head: bolt.position - eye, direction: bolt.direction, flown, colour }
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
