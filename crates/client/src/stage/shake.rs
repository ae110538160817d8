//! The camera's shake. It follows from what is near the eye, so it works for any camera, and it turns only the
//! scene: the aim and the HUD stay still.

use beltfire_render::{BlastKind, Scene};
use glam::{Quat, Vec3};

/// The widest swing, in radians.
const MOST: f32 = 0.022;
/// A hit is felt if the ship is within this many metres of the eye, and an explosion within the second.
const HIT_REACH: f32 = 45.0;
const BLAST_REACH: f32 = 260.0;
const BLAST_SECONDS: f32 = 0.9;

/// `rush` is from 0 to 1, at full boost.
pub(super) fn of(scene: &Scene, rush: f32) -> Quat {
    let near = scene.ships.iter().filter(|ship| ship.position.length() < HIT_REACH);
    let hits = near.filter_map(|ship| ship.hit).map(|hit| 0.45 * (1.0 - hit.age).powi(2));
    let blasts = scene.blasts.iter().filter(|blast| blast.kind == BlastKind::Explosion).map(|blast| {
        (1.0 - blast.position.length() / BLAST_REACH).max(0.0)
            * (1.0 - blast.age / BLAST_SECONDS).max(0.0).powi(2)
    });
    let strength = (hits.chain(blasts).sum::<f32>() + 0.06 * rush).min(1.0);
    // Slow enough to show at 30 frames a second.
    let wave = |fast: f32, slow: f32| 0.6 * (scene.time * fast).sin() + 0.4 * (scene.time * slow).sin();
    Quat::from_scaled_axis(Vec3::new(wave(67.0, 29.0), wave(59.0, 37.0), wave(43.0, 23.0)) * strength * MOST)
}
