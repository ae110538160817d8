//! What the walls of a cavern hide from one pilot, so that it is not sent.
//!
//! By the time that a snapshot is on screen, both the pilot and the enemy have moved, and the camera is not where the ship
//! is. So each end is spread into a star of the places that it could have reached, and one clear line between the stars is
//! enough.

use std::f32::consts::FRAC_1_SQRT_2 as SLANT;

use beltfire_game::{Body, Rules, TICK_SECONDS};
use beltfire_world::Position;
use beltfire_world::cavern::Cavern;
use glam::Vec3;

/// How far a camera may be from its ship, in metres.
const CAMERA: f32 = 20.0;
/// A pilot that claims a longer round trip, in seconds, is shown no more for it.
const MAX_DELAY: f32 = 0.3;
/// A star has a place at least every so many metres along each ray, so that none skips a side passage.
const STRIDE: f32 = Cavern::TILE / 2.0;
const RAYS: [(f32, f32); 8] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 1.0),
    (0.0, -1.0),
    (SLANT, SLANT),
    (SLANT, -SLANT),
    (-SLANT, SLANT),
    (-SLANT, -SLANT),
];

#[derive(Debug)]
pub(super) struct Sightlines<'a> {
    cavern: &'a Cavern,
    eyes: Vec<Position>,
    /// The seconds that it looks ahead by, and the metres that an enemy's star reaches.
    pub(super) ahead: f32,
    margin: f32,
}

impl<'a> Sightlines<'a> {
    /// For a pilot who looks from these places, leads the server by so many ticks, and gets a snapshot each `gap` ticks.
    pub(super) fn new(
        cavern: &'a Cavern,
        from: impl Iterator<Item = Position>,
        (lead, gap): (u8, i64),
        rules: &Rules,
    ) -> Self {
        // One snapshot may be lost.
        let ahead = (2.0 * f32::from(lead) * TICK_SECONDS).min(MAX_DELAY) + 2.0 * gap as f32 * TICK_SECONDS;
        let flown = rules.top_speed() * ahead;
        let eyes = from.flat_map(|place| star(cavern, place, CAMERA + flown)).collect();
        Self { cavern, eyes, ahead, margin: Body::RADIUS + flown }
    }

    /// Whether the pilot may be about to see a ship that is here now.
    pub(super) fn reveal_ship(&self, position: Position) -> bool {
        star(self.cavern, position, self.margin).any(|place| self.reveal(place))
    }

    /// Whether it may be about to see this very place.
    pub(super) fn reveal(&self, place: Position) -> bool {
        self.eyes.iter().any(|&eye| self.cavern.sees(eye, place))
    }
}

/// Floors are flat, so height hides nothing and a level star will do.
fn star(cavern: &Cavern, centre: Position, reach: f32) -> impl Iterator<Item = Position> {
    let ray = move |(x, z): (f32, f32)| {
        let mut ray = Vec3::new(x, 0.0, z) * reach;
        ray *= cavern.sweep(centre, ray, 0.0).map_or(1.0, |contact| contact.fraction);
        let steps = (ray.length() / STRIDE) as u32 + 1;
        (1..=steps).map(move |step| centre + ray * (step as f32 / steps as f32))
    };
    [centre].into_iter().chain(RAYS.into_iter().flat_map(ray))
}

#[cfg(test)]
mod tests {
    use beltfire_game::cavern::Tuning;
    use beltfire_world::Draw;

    use super::*;

    #[test]
    fn ships_are_sent_before_they_can_be_seen_and_most_others_are_not() {
        let (rules, mut draw) = (Tuning::default().rules(2), Draw::new(&[1]));
        let (mut emerged, mut popped, mut sent, rounds) = (0, 0, 0, 6_000);
        for round in 0..rounds {
            let cavern = Cavern::new(round / 100, 13);
            let tiles = Vec::from_iter(cavern.open_tiles());
            let mut fly = |from: Position, metres: f32, radius| {
                let motion = (draw.direction() * Vec3::new(1.0, 0.0, 1.0)).normalize() * metres;
                from + motion * cavern.sweep(from, motion, radius).map_or(1.0, |contact| contact.fraction)
            };
            let [pilot, enemy] = [1, 2].map(|key| {
                fly(cavern.centre(tiles[Draw::new(&[round, key]).below(tiles.len())]), 17.0, Body::RADIUS)
            });
            let is_sent = Sightlines::new(&cavern, [pilot].into_iter(), (3, 3), &rules).reveal_ship(enemy);
            // A round trip of 100 ms and one snapshot later, at the top speed.
            let [pilot_then, enemy_then] =
                [pilot, enemy].map(|ship| fly(ship, 0.15 * rules.top_speed(), Body::RADIUS));
            let emerges = !cavern.sees(pilot, enemy) && cavern.sees(fly(pilot_then, CAMERA, 2.0), enemy_then);
            emerged += u32::from(emerges);
            popped += u32::from(emerges && !is_sent);
            sent += u64::from(is_sent);
        }
        assert!(emerged > 100 && popped == 0, "{popped} of {emerged}");
        assert!(sent < rounds * 6 / 10, "{sent} of {rounds}");
    }
}
