//! Choosing a target, shooting at it with lead, and not being shot.

use beltfire_game::belt::Platform;
use beltfire_game::view::ShipView;
use beltfire_game::{Axis, Command, Moment, PlayerId, Rules, View, Weapon, aim};
use beltfire_world::belt::{PointKind, Surroundings};
use beltfire_world::{Draw, Position, sweep_sphere};
use glam::Vec3;

use super::navigate::Course;
use crate::skill::{Reflexes, Tremor};
use crate::{Skill, THINK_SECONDS};

/// A bot fires at what a person would have on screen: within about 37° of the nose.
const ON_SCREEN: f32 = 0.8;
/// The share of the weapon's range at which a bot opens fire.
const OPEN_FIRE: f32 = 0.7;
/// A bot with a lance backs away from an enemy that is nearer than this many metres.
const STAND_OFF: f32 = 150.0;
/// After this many seconds on one target without a hit, the bot breaks off for `BREAK_OFF` seconds.
const STALEMATE: f32 = 7.0;
const BREAK_OFF: f32 = 1.6;

#[derive(Debug)]
pub(crate) struct Fight {
    skill: Skill,
    target: Option<Target>,
    tremor: Tremor,
    /// Whether the bot is holding fire until its energy is back.
    resting: bool,
    attacker: Option<PlayerId>,
    /// Seconds for which bolts have been coming close. It runs down when they stop.
    alarm: f32,
    jink: f32,
    breaking_off: f32,
}

#[derive(Clone, Copy, Debug)]
struct Target {
    player: PlayerId,
    noticed: Moment,
    /// When it was noticed or last hit.
    progress: Moment,
    /// Its velocity as the bot believes it, which trails the real one by the reaction time.
    velocity: Vec3,
}

impl Fight {
    pub(crate) fn new(skill: Skill) -> Self {
        Self {
            skill,
            target: None,
            tremor: Tremor::default(),
            resting: false,
            attacker: None,
            alarm: 0.0,
            jink: 1.0,
            breaking_off: 0.0,
        }
    }

    pub(crate) fn skill(&self) -> Skill {
        self.skill
    }

    pub(crate) fn note_hit(&mut self, shooter: PlayerId, victim: PlayerId, view: &View) {
        if victim == view.own.player {
            self.attacker = Some(shooter);
        } else if shooter == view.own.player
            && let Some(target) = &mut self.target
        {
            target.progress = view.now;
        }
    }

    /// Works the guns, and gives the course that the fight calls for, if it calls for one. A bot with a `post`
    /// to hold prefers enemies at it, and is not drawn far from it.
    pub(crate) fn engage(
        &mut self,
        command: &mut Command,
        view: &View,
        post: Option<Position>,
        rules: &Rules,
        around: &Surroundings,
        draw: &mut Draw,
    ) -> Option<Course> {
        let body = &view.own.body;
        if self.breaking_off > 0.0 {
            self.breaking_off -= THINK_SECONDS;
            return Some(Course { heading: body.forward() * 300.0, thrust: 1.0, boost: true });
        }
        let enemy = self.pick(view, post, rules);
        if let Some(offset) = platform_in_range(view).filter(|offset| {
            enemy.is_none_or(|enemy| enemy.position.distance(body.position) > 1.5 * offset.length())
        }) {
            self.shoot(command, view, offset, around, draw);
            let thrust = if offset.length() > 0.8 * view.own.gun.range { 0.6 } else { 0.0 };
            return Some(Course { heading: offset, thrust, boost: false })
                .filter(|_| around.sweep(body.position, offset, 0.0).is_none());
        }
        let target = self.track(enemy, view.now)?;
        let enemy = enemy.filter(|_| view.now.seconds_since(target.noticed) >= self.skill.reaction())?;
        if view.now.seconds_since(target.progress) > STALEMATE {
            (self.target, self.breaking_off) = (None, BREAK_OFF);
        }
        // The command stands until the next thought, so it is aimed for the middle of that time.
        let ahead = THINK_SECONDS / 2.0 + view.delay;
        let offset = enemy.position - body.position + (target.velocity - body.velocity) * ahead;
        let lead = aim::intercept(offset, target.velocity, &view.own.gun);
        if let Some(lead) = lead {
            self.shoot(command, view, lead, around, draw);
        }

        let distance = offset.length();
        let strayed = post.is_some_and(|post| !post.within(body.position, 2.5 * PointKind::Upgrade.radius()));
        let fleeing = target.velocity.dot(offset) > 1.2 * rules.cruise_speed * distance;
        let worth_turning = distance < 200.0 || !(strayed || fleeing && post.is_none());
        let closest = if view.own.outfit.weapon == Weapon::Lance { STAND_OFF } else { 45.0 };
        let thrust = if distance < closest { -0.6 } else { 0.45 + distance / 300.0 };
        let boost = distance > view.own.gun.range && body.forward().dot(offset) > ON_SCREEN * distance;
        worth_turning.then(|| Course { heading: lead.unwrap_or(offset), thrust, boost })
    }

    /// Jinks sideways once bolts have been coming close for the reaction time.
    pub(crate) fn dodge(&mut self, command: &mut Command, view: &View, rules: &Rules, draw: &mut Draw) {
        let here = view.own.body.position;
        let threatened = view.bolts.iter().any(|bolt| {
            rules.can_hit(bolt.shooter, view.own.player)
                && sweep_sphere(
                    here - bolt.position,
                    bolt.direction * (bolt.weapon.gun(rules).range - bolt.flown),
                    40.0,
                )
                .is_some()
        });
        let change = if threatened { THINK_SECONDS } else { -THINK_SECONDS / 2.0 };
        self.alarm = (self.alarm + change).clamp(0.0, self.skill.reaction() + 0.5);
        if self.alarm > self.skill.reaction() && command.strafe == Axis::default() {
            if draw.unit() < 0.1 {
                self.jink = -self.jink;
            }
            (command.strafe, command.roll) = (Axis::new(self.jink), Axis::new(self.jink * 0.3));
        }
    }

    fn pick<'a>(&self, view: &'a View, post: Option<Position>, rules: &Rules) -> Option<&'a ShipView> {
        let body = &view.own.body;
        let reach = (view.own.gun.range.max(rules.weapon_range) * OPEN_FIRE).min(rules.vision);
        let nose = body.forward();
        let cost = |ship: &ShipView| {
            let (toward, distance) = (ship.position - body.position).normalize_and_length();
            let favour = |metres: f32, applies: bool| if applies { metres } else { 0.0 };
            distance + 150.0 * (1.0 - nose.dot(toward) + ship.health)
                - favour(150.0, self.target.is_some_and(|target| target.player == ship.player))
                - favour(100.0, self.attacker == Some(ship.player))
                - favour(
                    150.0,
                    post.is_some_and(|post| post.within(ship.position, PointKind::Upgrade.radius())),
                )
        };
        let healing = |ship: &ShipView| {
            let mut regenerators =
                view.points.iter().filter(|point| point.id.kind() == PointKind::Regenerator);
            ship.velocity.length_squared() < 900.0
                && regenerators
                    .any(|point| point.position.within(ship.position, PointKind::Regenerator.radius()))
        };
        (view.ships.iter())
            .filter(|ship| {
                ship.team != view.own.team && !ship.invulnerable && ship.position.within(body.position, reach)
            })
            .filter(|ship| !healing(ship))
            .map(|ship| (cost(ship), ship))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, ship)| ship)
    }

    fn track(&mut self, enemy: Option<&ShipView>, now: Moment) -> Option<Target> {
        self.target = enemy.map(|enemy| match self.target {
            Some(known) if known.player == enemy.player => Target {
                velocity: known.velocity.lerp(enemy.velocity, THINK_SECONDS / self.skill.reaction()),
                ..known
            },
            _ => Target { player: enemy.player, noticed: now, progress: now, velocity: enemy.velocity },
        });
        self.target
    }

    fn shoot(
        &mut self,
        command: &mut Command,
        view: &View,
        lead: Vec3,
        around: &Surroundings,
        draw: &mut Draw,
    ) {
        let toward = lead.normalize_or_zero();
        command.aim = self.tremor.aim(toward, self.skill, draw);

        let least = if self.resting { 0.3 * view.own.full_energy } else { view.own.gun.energy };
        self.resting = view.own.energy < least;
        command.fire = !self.resting
            && view.own.body.forward().dot(toward) > ON_SCREEN
            && around.sweep(view.own.body.position, lead, 0.0).is_none();
    }
}

/// The way to the nearest enemy platform that the guns reach.
fn platform_in_range(view: &View) -> Option<Vec3> {
    let offsets = view.points.iter().flat_map(|point| {
        let hostile = point.state.platforms().filter(|platform| platform.team() != view.own.team);
        hostile.map(|platform| platform.position(point.position) - view.own.body.position)
    });
    let reach = view.own.gun.range.min(1.5 * Platform::RANGE);
    offsets
        .filter(|offset| offset.length() < reach)
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}
