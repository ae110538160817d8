//! The ribbons that engines leave, which show where a distant ship is heading.

use std::collections::{BTreeMap, VecDeque};

use beltfire_game::view::ShipView;
use beltfire_game::{Life, Moment, PlayerId};
use beltfire_render::{Scene, Trail};
use beltfire_world::Position;
use glam::Vec3;

/// Seconds between a trail's joints, and for which each lasts.
const SPACING: f32 = 0.12;
const LIFETIME: f32 = 1.3;

#[derive(Default)]
pub(super) struct Trails {
    /// The newest joint is first. A new life is a new trail, so none runs from a wreck to a spawn site.
    joints: BTreeMap<(PlayerId, u8), VecDeque<(Moment, Position)>>,
}

impl Trails {
    pub(super) fn step(&mut self, now: Moment, ships: impl Iterator<Item = ShipView>) {
        for ship in ships {
            let joints = self.joints.entry(key(&ship)).or_default();
            if joints.front().is_none_or(|&(at, _)| now.seconds_since(at) >= SPACING) {
                joints.push_front((now, stern(&ship)));
            }
        }
        self.joints.retain(|_, joints| {
            joints.retain(|&(at, _)| (0.0..LIFETIME + SPACING).contains(&now.seconds_since(at)));
            !joints.is_empty()
        });
    }

    pub(super) fn fill(&self, scene: &mut Scene, ship: &ShipView, now: Moment, eye: Position) {
        let brightest = if ship.boosting { 0.9 } else { 0.55 };
        let mut last = (stern(ship) - eye, brightest);
        for &(at, position) in self.joints.get(&key(ship)).into_iter().flatten() {
            let next = (position - eye, brightest * (1.0 - now.seconds_since(at) / LIFETIME).max(0.0));
            if next.0.distance_squared(last.0) > 0.25 {
                let colour = super::colour(ship.team);
                scene.trails.push(Trail { ends: [last.0, next.0], strength: [last.1, next.1], colour });
                last = next;
            }
        }
    }
}

fn key(&ShipView { player, life: Life(life), .. }: &ShipView) -> (PlayerId, u8) {
    (player, life)
}

fn stern(ship: &ShipView) -> Position {
    ship.position + ship.pose * Vec3::Z * 6.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{at, moment, ship};

    #[test]
    fn a_trail_covers_the_last_moments_of_one_life() {
        let (mut trails, mut flier) = (Trails::default(), ship(1, Position::ORIGIN, Vec3::ZERO));
        for tick in 0..=300u16 {
            flier.position = at(f32::from(tick), 0.0, 0.0);
            trails.step(moment(f32::from(tick) / 60.0), [flier].into_iter());
        }
        let length = |ship: &ShipView| {
            let mut scene = Scene::default();
            trails.fill(&mut scene, ship, moment(5.0), Position::ORIGIN);
            scene.trails.iter().map(|trail| trail.ends[0].distance(trail.ends[1])).sum::<f32>()
        };
        assert!((length(&flier) / 60.0 - LIFETIME).abs() <= SPACING);
        flier.life = flier.life.next();
        assert_eq!(length(&flier), 0.0);
        trails.step(moment(7.0), [].into_iter());
        assert!(trails.joints.is_empty());
    }
}
