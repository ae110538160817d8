//! Every camera that is not the pilot's: one that films the fighting by itself, one that follows a ship, and a
//! free one.

use std::f32::consts::FRAC_PI_2;

use beltfire_game::view::ShipView;
use beltfire_game::{PlayerId, View};
use beltfire_render::Camera;
use beltfire_sync::Arena;
use beltfire_world::{Position, Vicinity, World};
use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::eye::{Eye, Lens};
use crate::perch;
use crate::stage::ships;

/// Seconds between cuts, and for which the camera stays on the place where its subject blew up.
const CUT: f32 = 9.0;
const LINGER: f32 = 2.5;
/// Where on the screen a film keeps its subject, clear of a menu on the left.
const FRAMING: Vec2 = Vec2::new(0.36, -0.3);
/// Each angle's yaw from the line to the enemy and its drift in a second, both in radians, and its metres away.
const ANGLES: [(f32, f32, f32); 4] =
    [(0.1, -0.03, 30.0), (-0.5, 0.05, 38.0), (0.35, -0.05, 62.0), (-0.25, 0.04, 27.0)];
/// The free camera's metres a second, and how many times faster it can go.
const PACE: f32 = 110.0;
const HURRY: f32 = 4.0;
/// Metres that a camera keeps from an asteroid.
const CLEARANCE: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Shot {
    /// Picks fights, and cuts between them.
    #[default]
    Cinematic,
    Follow(PlayerId),
    Free,
}

/// What one frame asks of the camera.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Take {
    /// The frame's real length.
    pub(crate) seconds: f32,
    pub(crate) aspect: f32,
    pub(crate) lens: Lens,
    /// Right, up and forward, each from −1 to 1.
    pub(crate) travel: Vec3,
    /// Radians to the right and up.
    pub(crate) turn: Vec2,
    pub(crate) fast: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Director {
    pub(crate) shot: Shot,
    /// The ship that is shown, as it was last seen, and the seconds since then.
    subject: Option<(ShipView, f32)>,
    /// The way that the camera faces before its angle is applied. It follows the subject slowly.
    heading: Quat,
    orbit: Vec2,
    since_cut: f32,
    cuts: usize,
    last: Option<Eye>,
    around: Option<(World, Vicinity)>,
}

impl Director {
    /// Whose ship is shown.
    pub(crate) fn subject(&self) -> Option<PlayerId> {
        self.subject.filter(|_| self.shot != Shot::Free).map(|(ship, _)| ship.player)
    }

    /// Follows the ship that is `step` places on from the present one, in order of player.
    pub(crate) fn follow_next(&mut self, view: &View, step: i32) {
        let mut players: Vec<_> = ships(view).map(|ship| ship.player).collect();
        players.sort_unstable();
        let present = match self.shot {
            Shot::Follow(player) => player,
            _ => self.subject().unwrap_or(view.own.player),
        };
        let place = players.partition_point(|&player| player < present) as i32;
        self.shot = Shot::Follow(players[(place + step).rem_euclid(players.len() as i32) as usize]);
    }

    pub(crate) fn film(&mut self, view: &View, arena: &Arena, take: Take) -> Eye {
        if self.around.take_if(|(world, _)| *world != arena.world).is_some() {
            (self.subject, self.last) = (None, None);
        }
        let (world, mut around) =
            self.around.take().unwrap_or_else(|| (arena.world.clone(), Vicinity::new(&arena.world)));
        let camera = Camera { fov_y: take.lens.fov_y(), aspect: take.aspect, ..Camera::default() };
        let eye = match self.last.filter(|_| self.shot == Shot::Free) {
            Some(last) => fly(last, camera, &take, &mut around),
            None => self.watch(view, &world, camera, &take, &mut around),
        };
        self.around = Some((world, around));
        *self.last.insert(eye)
    }

    fn watch(
        &mut self,
        view: &View,
        world: &World,
        mut camera: Camera,
        take: &Take,
        around: &mut Vicinity,
    ) -> Eye {
        let (ship, lost) = self.cast(view, world, take.seconds);
        let is_film = self.shot == Shot::Cinematic;
        let foe = nearest_enemy(view, world, &ship).filter(|_| is_film);
        let ahead = foe.map_or(ship.pose * Vec3::NEG_Z, |foe| foe.position - ship.position);
        let lag = if is_film && world.belt().is_some() { 1.4 } else { 0.3 + 0.2 * f32::from(is_film) };
        let share = if self.since_cut == 0.0 { 1.0 } else { 1.0 - (-take.seconds / lag).exp() };
        if lost == 0.0 {
            self.heading = self.heading.slerp(level(ahead), share).normalize();
        }
        self.since_cut += take.seconds.max(1e-6);
        self.orbit += take.turn;
        self.orbit.y = self.orbit.y.clamp(-FRAC_PI_2, FRAC_PI_2);

        let (yaw, drift, metres) = if is_film { ANGLES[self.cuts % ANGLES.len()] } else { (0.0, 0.0, 30.0) };
        let framing = if is_film { FRAMING } else { Vec2::new(0.0, -0.35) };
        let yaw = yaw + drift * self.since_cut - self.orbit.x;
        camera.orientation = self.heading * Quat::from_euler(EulerRot::YXZ, yaw, self.orbit.y - 0.08, 0.0);
        // Backs away from an explosion.
        let boom = camera.ray(framing) * -(metres + 70.0 * (1.0 - (-4.0 * lost).exp()));
        around.follow(ship.position);
        let boom = match world.cavern() {
            Some(cavern) => perch::clear_boom(cavern, ship.position, boom),
            None => {
                boom * around.sweep(ship.position, boom, CLEARANCE).map_or(1.0, |hit| hit.fraction.max(0.3))
            }
        };
        let velocity = if lost == 0.0 { ship.velocity } else { Vec3::ZERO };
        Eye { position: ship.position + boom, camera, velocity }
    }

    /// The ship to show, and the seconds for which it has been gone.
    fn cast(&mut self, view: &View, world: &World, seconds: f32) -> (ShipView, f32) {
        let kept = self.subject.map(|(was, lost)| {
            let now = ships(view).find(|ship| (ship.player, ship.life) == (was.player, was.life));
            now.map_or((was, lost + seconds), |ship| (ship, 0.0))
        });
        let kept = kept.filter(|&(ship, lost)| match self.shot {
            Shot::Follow(player) => ship.player == player && lost < LINGER,
            _ => lost < LINGER && (self.since_cut < CUT || lost > 0.0),
        });
        let subject = kept.unwrap_or_else(|| {
            (self.since_cut, self.cuts, self.orbit) = (0.0, self.cuts + 1, Vec2::ZERO);
            let asked = ships(view).find(|ship| self.shot == Shot::Follow(ship.player));
            // In a cavern, any other ship is lost at the first corner that it turns.
            let seated = ships(view).find(|ship| world.cavern().is_some() && ship.player == view.own.player);
            let ship = asked.or(seated).unwrap_or_else(|| busiest(view));
            if let Shot::Follow(player) = &mut self.shot {
                *player = ship.player;
            }
            (ship, 0.0)
        });
        *self.subject.insert(subject)
    }
}

fn fly(last: Eye, mut camera: Camera, take: &Take, around: &mut Vicinity) -> Eye {
    let (yaw, pitch, _) = last.camera.orientation.to_euler(EulerRot::YXZ);
    let pitch = (pitch + take.turn.y).clamp(-1.5, 1.5);
    camera.orientation = Quat::from_euler(EulerRot::YXZ, yaw - take.turn.x, pitch, 0.0);
    let pace = if take.fast { PACE * HURRY } else { PACE };
    let wanted = camera.orientation * (take.travel * Vec3::new(1.0, 1.0, -1.0)).clamp_length_max(1.0) * pace;
    let velocity = wanted.lerp(last.velocity, (-take.seconds / 0.15).exp());
    let mut position = last.position + velocity * take.seconds;
    around.follow(position);
    // It slides around an asteroid or along a wall, and so is never stuck.
    let motion = position - last.position;
    if let Vicinity::Belt(around) = around {
        if let Some(hit) = around.sweep(last.position, motion, CLEARANCE) {
            let outward = (position - hit.asteroid.position).normalize_or(Vec3::Y);
            position = hit.asteroid.position + outward * (hit.asteroid.radius + CLEARANCE + 0.1);
        }
    } else {
        position = Vec3::AXES.map(|axis| axis * motion).into_iter().fold(last.position, |from, part| {
            from + part * around.sweep(from, part, perch::CLEARANCE).map_or(1.0, |wall| wall.fraction)
        });
    }
    Eye { position, camera, velocity }
}

/// Faces that way, with the horizon level.
pub(crate) fn level(ahead: Vec3) -> Quat {
    let ahead = ahead.normalize_or(Vec3::NEG_Z);
    Quat::from_euler(EulerRot::YXZ, (-ahead.x).atan2(-ahead.z), ahead.y.clamp(-0.7, 0.7).asin(), 0.0)
}

fn nearest_enemy(view: &View, world: &World, of: &ShipView) -> Option<ShipView> {
    let distance = |ship: &ShipView| ship.position.distance(of.position);
    let is_enemy = |ship: &ShipView| ship.team != of.team && !world.hides(of.position, ship.position);
    ships(view).filter(is_enemy).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The ship with the most enemies and gunfire around it. One far from the seat may soon be out of its sight.
fn busiest(view: &View) -> ShipView {
    let interest = |ship: &ShipView| {
        let near = |other: Position| (1.0 - other.distance(ship.position) / 400.0).max(0.0);
        let enemies = ships(view).filter(|other| other.team != ship.team).map(|other| near(other.position));
        let bolts = view.bolts.iter().map(|bolt| 0.2 * near(bolt.position));
        enemies.chain(bolts).sum::<f32>() + 0.01 * ship.velocity.length().min(50.0)
            - ship.position.distance(view.own.body.position) / 600.0
    };
    let rated = ships(view).map(|ship| (interest(&ship), ship));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ship)| ship).unwrap_or_default()
}

#[cfg(test)]
mod tests;
