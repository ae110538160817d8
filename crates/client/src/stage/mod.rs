//! Turns a view into a scene, adding what a view does not hold: asteroids, trails and explosions.

mod blasts;
mod rocks;
mod trails;

use beltfire_game::view::{Bolt, Happening, PointView, ShipView};
use beltfire_game::{Moment, Team, View};
use beltfire_render::{self as render, Colour, Dust, Scene};
use beltfire_world::Position;
use beltfire_world::belt::{Belt, PointKind};
use glam::Vec3;

use self::blasts::Blasts;
use self::rocks::Rocks;
use self::trails::Trails;
use crate::eye::Lens;
use crate::situation::Situation;

/// The length of a bolt in metres.
const BOLT: f32 = 34.0;
/// Seconds for which a shield shows after damage.
const FLASH: f32 = 0.3;
const NEUTRAL: Colour = Colour::new(0.72, 0.76, 0.82);
const HEALING: Colour = Colour::new(0.25, 0.95, 0.55);

pub(crate) struct Stage {
    #[allow(dead_code, reason = "the settings are its writer")]
    pub(crate) lens: Lens,
    rocks: Rocks,
    trails: Trails,
    blasts: Blasts,
}

impl Stage {
    pub(crate) fn new(belt: &Belt) -> Self {
        Self {
            lens: Lens::default(),
            rocks: Rocks::new(belt),
            trails: Trails::default(),
            blasts: Blasts::default(),
        }
    }

    pub(crate) fn step(&mut self, view: &View, fresh: &[Happening]) {
        self.trails.step(view.now, ships(view));
        self.blasts.step(view.now, view.own.player, fresh);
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
        for ship in ships(view) {
            self.trails.fill(scene, &ship, view.now, eye);
            let ahead = ship.velocity.dot(ship.pose * Vec3::NEG_Z) / now.rules.cruise_speed;
            scene.ships.push(render::Ship {
                position: ship.position - eye,
                orientation: ship.pose,
                colour: colour(ship.team),
                thrust: if ship.boosting { 2.0 } else { ahead.clamp(0.0, 1.0) },
                shield: self.shield(&ship, now),
            });
        }
        scene.bolts.extend(view.bolts.iter().map(|shot| bolt(shot, eye)));
        view.points.iter().for_each(|seen| point(scene, seen, now));
    }

    /// The pilot has to see past their own shield, so it is fainter. It also shows a crash, which has no event.
    fn shield(&self, ship: &ShipView, now: &Situation<'_>) -> f32 {
        let steady = f32::from(ship.invulnerable) * 0.7;
        if ship.player == now.view.own.player {
            0.55 * now.news.hurt.and_then(|at| now.fading(at, FLASH)).unwrap_or(0.0).max(steady)
        } else {
            self.blasts.last_hit(ship.player).and_then(|at| now.fading(at, FLASH)).unwrap_or(0.0).max(steady)
        }
    }
}

/// Every ship, the pilot's own included.
pub(crate) fn ships(view: &View) -> impl Iterator<Item = ShipView> {
    let (own, mut ship) = (&view.own, ShipView::default());
    (ship.player, ship.team, ship.life) = (own.player, own.team, own.life);
    (ship.position, ship.velocity, ship.pose) = (own.body.position, own.body.velocity, own.body.pose());
    (ship.boosting, ship.invulnerable) = (own.boosting, own.invulnerable);
    view.ships.iter().copied().chain([ship])
}

fn colour(team: Team) -> Colour {
    Colour::from(team.colour().map(f32::from)) / 255.0
}

fn bolt(bolt: &Bolt, eye: Position) -> render::Bolt {
    let head = bolt.position - eye;
    render::Bolt { head, tail: head - bolt.direction * bolt.flown.min(BOLT), colour: colour(bolt.team) }
}

fn point(scene: &mut Scene, point: &PointView, now: &Situation<'_>) {
    let (position, radius) = (point.position - now.eye.position, point.id.kind().radius());
    match point.id.kind() {
        PointKind::Upgrade => scene.beacons.push(render::Beacon {
            position,
            radius,
            colour: point.state.owner.map_or(NEUTRAL, colour),
            progress: point.state.progress(now.rules),
            progress_colour: point.state.claimant.map_or(NEUTRAL, colour),
        }),
        _ => scene.bubbles.push(render::Bubble { position, radius, colour: HEALING }),
    }
}
