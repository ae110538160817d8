//! A ship's end: a flash, a shock wave, a fireball that cools into smoke, and six burning fragments.

use glam::{Quat, Vec3};

use super::blasts::shower;
use super::{FLAME, clear_of_eye, coasted, left, star};
use crate::Blast;
use crate::dice::Dice;
use crate::hulls::{Form, Hull};
use crate::scene::linear;
use crate::sketch::{Puff, Sketch, knot};

/// The fireball's radius in metres, and the time constant with which it loses the ship's speed.
const FIREBALL: f32 = 20.0;
const DRIFT: f32 = 0.3;
/// The seconds for which a fragment burns, and the time constant with which it slows.
const BURN: f32 = 3.4;
const GLIDE: f32 = 1.7;
/// Besides the ship's velocity, each fragment is thrown one of these ways.
const THROWS: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];

pub(super) fn explosion(sketch: &mut Sketch, blast: &Blast) {
    let reach = 130.0 + blast.velocity.length() * GLIDE;
    let Some(size) = sketch.size(blast.position, reach).map(|size| size * FIREBALL / reach) else { return };
    let centre = blast.position + blast.velocity * coasted(blast.age, DRIFT);
    let (flash, glow) = (left(blast.age, 0.3).powi(2), left(blast.age, 1.8).powi(2));
    star(sketch, centre, FIREBALL * 1.1, (FLAME + 0.3) * 7.0 * flash);
    sketch.lamp(centre, 210.0, (FLAME + 0.3 * flash) * (14.0 * flash + 7.0 * glow));
    shock_wave(sketch, blast, centre);
    fireball(sketch, blast, if size > 12.0 { 14 } else { 7 });
    shower(sketch, blast, centre, (size as u32).min(36), 130.0, 1.3);
    for index in 0..THROWS.len() {
        fragment(sketch, blast, index, size);
    }
}

fn shock_wave(sketch: &mut Sketch, blast: &Blast, centre: Vec3) {
    let (left, radius) = (left(blast.age, 1.1), 4.0 + 200.0 * coasted(blast.age, 0.45));
    // Tilted toward the eye, so that it is never seen edge-on.
    let pole = Vec3::Y + Dice::new(blast.seed, 99).scatter() * 0.35 - centre.normalize_or_zero() * 0.55;
    let plane = Quat::from_rotation_arc(Vec3::Y, pole.normalize_or(Vec3::Y));
    let rings = [(1.0, 1.5, Vec3::new(2.2, 2.6, 4.0)), (0.94, 7.0, Vec3::new(1.3, 0.5, 0.16))];
    for (share, width, light) in rings.into_iter().filter(|_| left > 0.0) {
        let lit = |at| knot(at, width, light * left.powi(3) * clear_of_eye(at, 15.0, 70.0));
        sketch.arc(centre, plane, radius * share, [0.0, 1.0], lit);
    }
}

fn fireball(sketch: &mut Sketch, blast: &Blast, billows: u32) {
    let age = blast.age;
    for billow in 0..billows {
        let mut dice = Dice::new(blast.seed, 100 + billow);
        let (out, carried) = (dice.scatter(), dice.between(0.5, 1.5));
        let grown = coasted(age, 0.22) / 0.22 + age * 0.07;
        let lasts = blast.kind.seconds() * if billow < 7 { 1.0 } else { 0.35 };
        sketch.puff(Puff {
            position: blast.position
                + blast.velocity * coasted(age, DRIFT) * carried
                + out * FIREBALL * 0.62 * grown,
            radius: FIREBALL * dice.between(0.55, 0.85) * (0.25 + 0.75 * grown),
            heat: (1.45 - 0.42 * out.length()) * (-age / dice.between(0.8, 1.8)).exp(),
            opacity: (left(age, lasts) * 1.3).min(0.95),
            roll: coasted(age, 2.0) * 0.7,
            seed: blast.seed.wrapping_mul(31).wrapping_add(billow),
        });
    }
}

/// Where a fragment is at an age.
fn flight(blast: &Blast, index: usize) -> impl Fn(f32) -> Vec3 {
    let turn = Quat::from_scaled_axis(Dice::new(blast.seed, 200).scatter() * 3.0);
    let mut dice = Dice::new(blast.seed, 201 + index as u32);
    let velocity = blast.velocity + turn * (THROWS[index] + dice.scatter() * 0.3) * dice.between(42.0, 64.0);
    let start = blast.position;
    move |age| start + velocity * coasted(age, GLIDE)
}

fn fragment(sketch: &mut Sketch, blast: &Blast, index: usize, size: f32) {
    let (path, age, seed) =
        (flight(blast, index), blast.age, blast.seed.wrapping_mul(6).wrapping_add(index as u32));
    let (position, burning) = (path(age), (left(age, BURN) * 2.5).min(1.0));
    if size > 10.0 {
        let tumble = Quat::from_scaled_axis(Dice::new(seed, 1).direction() * (4.0 * age + index as f32));
        let scale = (left(age, BURN + 1.5) * 4.0).min(1.0) * 1.2;
        sketch.hull(
            Form::Fragment,
            Hull { scale, scorch: burning, ..Hull::new(position, tumble, linear(blast.colour)) },
        );
    }
    let radius = 1.9 + position.length() * 0.002;
    sketch.ball(knot(path((age - 0.03).max(0.0)), radius * 1.3, FLAME * 5.0 * burning).hot(1.5 * burning));
    sketch.ribbon([0.0f32, 0.3, 0.65, 1.0].map(|back| {
        knot(
            path((age - back * 0.5).max(0.0)),
            radius * (1.0 - 0.5 * back),
            FLAME * 3.0 * burning * (1.0 - back).powi(2),
        )
    }));
    // The trail is laid in puffs that stay where they were left. They are evenly spaced, so ever more seldom.
    let puffs = if size > 25.0 {
        26
    } else if size > 10.0 {
        13
    } else {
        0
    };
    for puff in 1..puffs {
        let laid = -GLIDE * (1.0 - 0.84 * puff as f32 / puffs as f32).ln();
        let (since, seed) = (age - laid, seed.wrapping_mul(64).wrapping_add(puff * 26 / puffs));
        if since > 0.0 {
            sketch.puff(Puff {
                position: path(laid) + Dice::new(seed, 2).scatter() * (0.5 + since),
                radius: (3.6 + 3.8 * coasted(since, 1.2)) * (26.0 / puffs as f32).sqrt(),
                heat: 0.95 * (-since / 0.5).exp(),
                opacity: (since * 14.0).min(0.85) * left(since, 3.0),
                roll: since,
                seed,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BlastKind, Scene};

    fn after(age: f32) -> Sketch {
        let (position, velocity) = (Vec3::new(-60.0, 0.0, -250.0), Vec3::X * 80.0);
        let mut sketch = Sketch::default();
        sketch.begin(&Scene { sight: 1000.0, ..Scene::default() }, [1280, 720], 1.0);
        explosion(
            &mut sketch,
            &Blast { kind: BlastKind::Explosion, position, velocity, colour: Vec3::ONE, age, seed: 5 },
        );
        sketch
    }

    #[test]
    fn six_fragments_part_and_fly_on_as_the_ship_did() {
        let places = |age| after(age).hulls.iter().map(|(_, hull)| hull.position).collect::<Vec<_>>();
        let (early, late) = (places(0.05), places(0.15));
        assert_eq!(late.len(), 6);
        let velocity = (late.iter().sum::<Vec3>() - early.iter().sum::<Vec3>()) / 6.0 / 0.1;
        assert!(velocity.distance(Vec3::X * 80.0) < 15.0, "{velocity}");
        let last = places(2.0);
        assert!((0..6).all(|i| (0..i).all(|k| last[i].distance(last[k]) > 15.0)));
    }

    #[test]
    fn smoke_outlasts_the_fire() {
        let mut late = after(5.0);
        assert!(late.glows.is_empty());
        assert!(
            late.sorted_puffs()
                .iter()
                .filter(|quad| quad[0].shape.z < 0.05 && quad[0].colour.w > 0.2)
                .count()
                > 4
        );
    }
}
