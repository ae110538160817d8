//! Billows of fire and smoke.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::{Sketch, is_in_picture};
use crate::dice::Dice;
use crate::sprites::{Corner, Quad};

/// How many times over puffs may cover the picture, at a detail of 1.
const MOST_COVER: f32 = 5.0;

/// The share of its tile's width that a billow takes.
const FILLED: f32 = 0.82;

#[derive(Clone, Copy)]
pub(crate) struct Puff {
    pub(crate) position: Vec3,
    pub(crate) radius: f32,
    /// 0 for smoke, about 0.5 for red flame and 1 for yellow.
    pub(crate) heat: f32,
    pub(crate) opacity: f32,
    /// How far it has rolled, in radians.
    pub(crate) roll: f32,
    /// Picks its shape.
    pub(crate) seed: u32,
}

impl Sketch {
    pub(crate) fn puff(&mut self, puff: Puff) {
        let Some(disc) = self.disc(puff.position, puff.radius) else { return };
        let opacity = puff.opacity * disc.strength * (disc.radius_px - 0.8).min(1.0);
        if opacity < 0.02 {
            return;
        }
        let mut dice = Dice::new(puff.seed, 0);
        let turn = Vec2::from_angle(dice.unit() * TAU + puff.roll * dice.between(-1.0, 1.0))
            * disc.radius_px
            * FILLED;
        let tile = Vec2::new(dice.unit(), dice.unit()).round() * 0.5 + 0.25;
        let colour = (Vec3::new(0.1, 0.088, 0.088) * dice.between(0.6, 1.3)).extend(opacity.min(1.0));
        let quad = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from).map(|corner| {
            let uv = tile + corner * 0.25 * FILLED;
            let place = self.place(disc.centre_px + turn.rotate(corner), disc.depth);
            Corner { place, shape: Vec4::new(uv.x, uv.y, puff.heat, disc.radius_px), colour }
        });
        if is_in_picture(&quad) {
            self.puffs.push(quad);
        }
    }

    /// From far to near. Where there is too much to shade, the largest thin out and go.
    pub(crate) fn sorted_puffs(&mut self) -> &[Quad] {
        let allowed = MOST_COVER * self.detail.powi(2) * self.half_size_px.element_product();
        self.puffs.sort_by(|a, b| a[0].shape.w.total_cmp(&b[0].shape.w));
        let mut covered = 0.0;
        self.puffs.retain_mut(|quad| {
            covered += quad[0].shape.w.powi(2);
            let kept = ((1.0 - covered / allowed) * 3.0).min(1.0);
            quad.iter_mut().for_each(|corner| corner.colour.w *= kept);
            kept > 0.0
        });
        self.puffs.sort_by(|a, b| a[0].place.z.total_cmp(&b[0].place.z));
        &self.puffs
    }
}
