//! Getting out of the way of the bolts that a bot has had time to see.

use beltfire_game::view::Bolt;
use beltfire_game::{Body, Moment, PlayerId, Tick, Weapon};
use beltfire_world::{Position, sweep_sphere};
use glam::Vec3;

use super::Scene;
use crate::skill::Reflexes;

/// A bot looks so many steps of so many seconds ahead.
const STEPS: usize = 7;
const STEP: f32 = 0.1;
/// Metres that it likes to be missed by, and more for a corkscrew, of which it follows only the axis.
const MARGIN: f32 = 2.0;
const TWIST: f32 = 3.0;

/// Where something is after each step, from now.
type Forecast = [Position; STEPS + 1];

/// The bolts in sight, each with when it was first seen.
#[derive(Debug, Default)]
pub(super) struct Dodge(Vec<((PlayerId, Tick), Moment)>);

impl Dodge {
    /// The wanted thrust if that is safe, and else the one that is least dangerous.
    pub(super) fn around_bolts(&mut self, scene: Scene<'_>, wanted: Vec3) -> Vec3 {
        let threats = self.watch(scene);
        let danger = |thrust: Vec3| -> f32 {
            let ship = own_way(scene, thrust);
            threats.iter().map(|(bolt, radius)| peril(bolt, &ship, *radius)).sum()
        };
        if threats.is_empty() || danger(wanted) == 0.0 {
            return wanted;
        }
        let ways =
            (0..27).map(|at| Vec3::from_array([at % 3, at / 3 % 3, at / 9].map(|part| part as f32 - 1.0)));
        let costs =
            ways.map(Vec3::normalize_or_zero).map(|way| (danger(way) + 0.05 * way.distance(wanted), way));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(wanted, |(_, way)| way)
    }

    /// Gives the way of each bolt that it has had time to react to, and how far to keep from it.
    fn watch(&mut self, scene: Scene<'_>) -> Vec<(Forecast, f32)> {
        let (view, before, mut threats) = (scene.view, std::mem::take(&mut self.0), Vec::new());
        let is_seen = |bolt: &&Bolt| bolt.shooter != view.own.player && scene.sees(bolt.position);
        for bolt in view.bolts.iter().filter(is_seen) {
            let name = (bolt.shooter, bolt.shot);
            let since =
                before.iter().find(|&&(known, _)| known == name).map_or(view.now, |&(_, since)| since);
            self.0.push((name, since));
            // Thoughts come a little early or late.
            if view.now.seconds_since(since) > scene.skill.reaction() - STEP / 2.0 {
                let twist = if bolt.weapon == Weapon::Corkscrew { TWIST } else { 0.0 };
                let radius = scene.rules.hit_radius * view.own.outfit.class.hull().size + MARGIN + twist;
                let velocity = bolt.axis * bolt.weapon.gun(scene.rules).speed;
                threats.push((forecast(scene, (bolt.position, velocity), 0.0, |velocity| velocity), radius));
            }
        }
        threats
    }
}

fn own_way(scene: Scene<'_>, thrust: Vec3) -> Forecast {
    let (own, rules) = (&scene.view.own, scene.rules);
    let wanted = thrust * rules.cruise_speed * own.outfit.class.hull().speed;
    let steer = |velocity: Vec3| velocity.lerp(wanted, STEP / (rules.thrust_time + STEP));
    forecast(scene, (own.body.position, own.body.velocity), Body::RADIUS - 0.5, steer)
}

/// A thing of that radius, which bounces off walls, and whose velocity `steer` changes before each step.
fn forecast(
    scene: Scene<'_>,
    (mut at, mut velocity): (Position, Vec3),
    radius: f32,
    steer: impl Fn(Vec3) -> Vec3,
) -> Forecast {
    std::array::from_fn(|_| {
        let from = at;
        velocity = steer(velocity);
        let contact = scene.cavern.sweep(at, velocity * STEP, radius);
        at += velocity * (STEP * contact.map_or(1.0, |contact| contact.fraction));
        velocity = contact.map_or(velocity, |contact| velocity.reflect(contact.normal));
        from
    })
}

/// From 0 for a clean miss to 3 for a hit dead centre.
fn peril(bolt: &Forecast, ship: &Forecast, radius: f32) -> f32 {
    let comes_within = |radius: f32| {
        (0..STEPS).any(|step| {
            let [from, to] = [step, step + 1].map(|step| ship[step] - bolt[step]);
            sweep_sphere(from, from - to, radius).is_some()
        })
    };
    [radius, radius - MARGIN, radius / 2.0].into_iter().take_while(|&radius| comes_within(radius)).count()
        as f32
}
