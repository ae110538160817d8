//! Point lights. Any number may be offered, and the few that matter most are lit.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::Sketch;
use crate::quality::MOST_LAMPS;

/// Mirrors `Lamp` in `frame.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lamp {
    position: Vec3,
    /// One over the square of the distance at which its light ends.
    falloff: f32,
    light: Vec3,
    padding: f32,
}

impl Sketch {
    pub(crate) fn lamp(&mut self, position: Vec3, reach: f32, light: Vec3) {
        let (position, scale) = self.shrink(position, 1.0);
        let (reach, light) = (reach * scale, light * scale * self.visibility(position));
        let share = reach / position.length().max(reach);
        let weight = light.element_sum() * share * share;
        if weight > 0.002 && self.size(position, reach).is_some() {
            self.lamps.push((weight, Lamp { position, falloff: reach.powi(-2), light, padding: 0.0 }));
        }
    }

    /// Leaves out the lamps whose places fail a test.
    pub(crate) fn keep_lamps(&mut self, is_kept: impl Fn(Vec3) -> bool) {
        self.lamps.retain(|(_, lamp)| is_kept(lamp.position));
    }

    /// The rest of the array is dark. A lamp dims as it nears being left out, so that none pops.
    pub(crate) fn strongest_lamps(&mut self, count: usize) -> [Lamp; MOST_LAMPS] {
        self.lamps.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let cut = self.lamps.get(count).map_or(0.0, |&(weight, _)| weight);
        let mut lit = [Lamp::zeroed(); MOST_LAMPS];
        for (slot, &(weight, lamp)) in lit.iter_mut().zip(self.lamps.iter().take(count)) {
            *slot = Lamp { light: lamp.light * ((1.0 - cut / weight) * 3.0).min(1.0), ..lamp };
        }
        lit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;

    #[test]
    fn of_many_lamps_the_nearest_in_view_are_lit() {
        let mut sketch = Sketch::default();
        sketch.begin(&Scene { sight: 1000.0, ..Scene::default() }, [160, 90], 1.0);
        for z in [-700.0, 90.0, -50.0, -400.0, -100.0, -200.0] {
            sketch.lamp(Vec3::Z * z, 30.0, Vec3::ONE);
        }
        let lit = sketch.strongest_lamps(3).into_iter().filter(|lamp| lamp.light != Vec3::ZERO);
        assert_eq!(lit.map(|lamp| lamp.position.z).collect::<Vec<_>>(), [-50.0, -100.0, -200.0]);
    }
}
