//! Billows of fire and smoke.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::{Sketch, is_in_picture};
use crate::dice::Dice;
use crate::sprites::{Corner, Quad};

/// How many times over puffs may cover the picture, at a detail of 1.
const MOST_COVER: f32 = 4.4;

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
            Corner { place, shape: Vec4::new(uv.x, uv.y, puff.heat, disc.radius_px * FILLED), colour }
        });
        if is_in_picture(&quad) {
            self.puffs.push((opacity * (0.15 + puff.heat) * puff.radius, quad));
        }
    }

    /// From far to near. Where there is too much to shade, wisps and smoke thin out and go, and fireballs stay.
    pub(crate) fn sorted_puffs(&mut self) -> Vec<Quad> {
        let allowed = MOST_COVER * self.detail.powi(2) * self.half_size_px.element_product();
        self.puffs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut covered = 0.0;
        let thinned = self.puffs.iter().map_while(|&(_, quad)| {
            let kept = ((1.0 - covered / allowed) * 4.0).min(1.0);
            covered += quad[0].shape.w.powi(2);
            let thin = |corner: Corner| Corner { colour: corner.colour * Vec4::ONE.with_w(kept), ..corner };
            (kept > 0.0).then(|| quad.map(thin))
        });
        let mut quads: Vec<_> = thinned.collect();
        quads.sort_by(|a, b| a[0].place.z.total_cmp(&b[0].place.z));
        quads
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;

    #[test]
    fn too_much_smoke_is_thinned_and_the_fireball_in_it_is_not() {
        let mut sketch = Sketch::default();
        sketch.begin(&Scene { sight: 1000.0, ..Scene::default() }, [1280, 720], 0.5);
        let smoke =
            Puff { position: Vec3::NEG_Z * 100.0, radius: 8.0, heat: 0.0, opacity: 1.0, roll: 0.0, seed: 0 };
        (0..500).for_each(|_| sketch.puff(smoke));
        sketch.puff(Puff { radius: 30.0, heat: 1.0, ..smoke });
        let quads = sketch.sorted_puffs();
        let cover: f32 = quads
            .iter()
            .map(|quad| quad[0].place.distance(quad[1].place) * quad[1].place.distance(quad[2].place) / 4.0)
            .sum();
        assert!((1.0..1.4).contains(&cover), "{cover}");
        assert!(quads.iter().any(|quad| (quad[0].shape.z, quad[0].colour.w) == (1.0, 1.0)));
    }
}
