//! Shots off a wall. A bolt that is aimed at a target's mirror image in the wall comes to the target.

use beltfire_game::{Direction, Launch, Trajectory, Weapon};
use beltfire_world::Position;
use beltfire_world::cavern::Cavern;
use glam::Vec3;

use super::Scene;
use super::guns::lead;

/// The walls within so many tiles of the target are tried.
const NEAR: i32 = 2;

/// From the muzzle to the nearest image whose bolt does come to the target, which is at `target` of the bolt's seconds in
/// flight.
pub(super) fn shot(scene: Scene<'_>, muzzle: Position, target: impl Fn(f32) -> Position) -> Option<Vec3> {
    let (Scene { view, rules, cavern, .. }, gun) = (scene, scene.view.own.gun);
    let (world, middle) = (cavern.clone().into(), cavern.centre(cavern.tile_at(target(0.0))));
    let walls = [Vec3::X, Vec3::Z].into_iter().flat_map(|normal| {
        (-NEAR..NEAR).map(move |line| (middle + normal * ((line as f32 + 0.5) * Cavern::TILE), normal))
    });
    let images = walls
        .map(|(wall, normal)| lead(muzzle, &gun, |flight| wall + (target(flight) - wall).reflect(normal)));
    let arrives = |offset: &Vec3| {
        let (metres, direction) = (offset.length(), Direction::new(*offset));
        let (shooter, tick, weapon) = (view.own.player, view.now.tick(), Weapon::Ricochet);
        let launch =
            Launch { shooter, tick, origin: muzzle, direction, reach: metres as u16 + 1, weapon, power: 0 };
        let end = Trajectory::new(launch, rules, &world).at(metres);
        end.bounces > 0 && end.position.within(target(metres / gun.speed), rules.hit_radius)
    };
    images.filter(arrives).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}
