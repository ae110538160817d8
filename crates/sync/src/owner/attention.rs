//! Which ships hold a pilot's attention, for an overlay that sends every update of only a few.
//!
//! It is Donnybrook's sum of proximity, aim and recency of interaction, weighted 1 : 1 : 1.5, with each term from 0
//! to 1.

use beltfire_game::{Moment, PlayerId, Ship};
use beltfire_net::overlay::Neighbour;
use beltfire_world::Position;
use glam::Vec3;

use super::io::Io;
use super::names::Role;
use crate::picture::{Picture, When};

const RECENCY_WEIGHT: f32 = 1.5;
/// A hit either way counts for this many seconds, and fades by a factor of e in each.
const RECENT: f32 = 3.0;
const MAX_RECENT: usize = 32;
/// In a crowd: the sine of the angle from the aim within which a foe counts, the metres by which it may be elsewhere, and
/// those within which it counts wherever it is.
const CONE: f32 = 0.35;
const DOUBT: f32 = 15.0;
const CLOSE: f32 = 100.0;
/// The seconds ahead that this is judged for, and the radians a second up to which an aim is taken to sweep on.
const FORESIGHT: f32 = 0.45;
const MAX_SWEEP: f32 = 1.5;

#[derive(Debug, Default)]
pub(super) struct Attention {
    /// Those that the pilot has hit or been hit by, and when.
    recent: Vec<(PlayerId, Moment)>,
    is_stirred: bool,
    aimed: Option<(Moment, Vec3)>,
}

impl Attention {
    /// Notes a hit on a player or by one.
    pub(super) fn note(&mut self, at: Moment, player: PlayerId) {
        self.is_stirred |= self.recent.extract_if(.., |(other, _)| *other == player).count() == 0;
        if self.recent.len() < MAX_RECENT {
            self.recent.push((player, at));
        }
    }

    /// Whether a new opponent calls for the set to be picked at once.
    pub(super) fn is_stirred(&self) -> bool {
        self.is_stirred
    }

    /// Where the aim is expected to be by the time that a ship which is attended to now is shown well.
    fn lead(&mut self, now: Moment, aim: Vec3) -> Vec3 {
        let Some((then, before)) = self.aimed.replace((now, aim)) else { return aim };
        let sweep = (aim - before) / now.seconds_since(then).max(0.1);
        // A swifter change is a new target, and will not go on.
        if sweep.length() > MAX_SWEEP { aim } else { (aim + sweep * FORESIGHT).normalize_or(aim) }
    }

    /// Has the overlay pick the attention sets of the ship, and of the wreck that its pilot may be watching.
    pub(super) fn attend(&mut self, when: When, (ship, aim): (&Ship, Vec3), picture: &Picture, io: &mut Io) {
        let (rules, is_paced) = (&picture.arena.rules, io.overlay.paces());
        let reach = ship.gun(rules).range;
        let aim = self.lead(when.present, aim);
        self.is_stirred = false;
        self.recent.retain(|&(_, at)| when.present.seconds_since(at) < RECENT);
        let eyes = [
            Some((
                Role::Ship(ship.player),
                ship.body.position,
                if is_paced { aim } else { ship.body.forward() },
            )),
            ship.wreck.map(|wreck| (Role::Wreck, wreck, Vec3::ZERO)),
        ];
        for (role, eye, nose) in eyes.into_iter().flatten() {
            io.overlay.attend(role.id(), &mut |Neighbour { presence, .. }| {
                let Some(Role::Ship(player)) = Role::of(presence.id) else { return 0.0 };
                let is_out_of_reach = || !eye.within(Position::from_units(presence.position), reach + 150.0);
                if is_paced && (!rules.are_foes(ship.player, player) || is_out_of_reach()) {
                    return 0.0;
                }
                let shown = picture.ships.view(when, player, &picture.arena.rules);
                let position = shown.map_or(Position::from_units(presence.position), |ship| ship.position);
                let closing = shown.map_or(Vec3::ZERO, |other| other.velocity - ship.body.velocity);
                let hit = self.recent.iter().find(|(other, _)| *other == player);
                let since_hit = hit.map(|&(_, at)| when.present.seconds_since(at));
                match is_paced {
                    true => urgency(position - eye + closing * FORESIGHT, nose, since_hit, reach),
                    false => weight(position - eye, nose, since_hit, picture.arena.interest_range()),
                }
            });
        }
    }
}

/// It is never 0, so that a set with room takes any ship in range.
fn weight(offset: Vec3, nose: Vec3, since_hit: Option<f32>, range: f32) -> f32 {
    let (distance, curve) = (offset.length().max(1.0), |share: f32| share.max(0.0) * share.max(0.0).sqrt());
    let ahead = offset.dot(nose) / distance;
    // Far ships count for more here, since an aim that stays on one is less likely to be chance.
    let aim = match ahead > std::f32::consts::FRAC_1_SQRT_2 {
        true => {
            let angle = libm::acosf(ahead.min(1.0)) / std::f32::consts::FRAC_PI_4;
            curve(1.0 - angle) * libm::logf(distance) / libm::logf(range)
        }
        false => 0.0,
    };
    let recency = since_hit.map_or(0.0, |seconds| libm::expf(-seconds));
    (curve(1.0 - distance / range) + aim + RECENCY_WEIGHT * recency).max(f32::MIN_POSITIVE)
}

/// The weight of a foe in a crowd. It is 0 unless the foe is near the aim and the gun's reach, close by, or in a fight
/// with the pilot.
fn urgency(offset: Vec3, aim: Vec3, since_hit: Option<f32>, reach: f32) -> f32 {
    let distance = offset.length().max(1.0);
    // The foe is known only roughly, which widens the cone most where it is near.
    let astray = ((offset - aim * offset.dot(aim).max(0.0)).length() - DOUBT).max(0.0) / distance;
    let aimed = if distance < reach + DOUBT { (1.0 - astray / CONE).max(0.0) } else { 0.0 };
    let recency = since_hit.map_or(0.0, |seconds| libm::expf(-seconds));
    aimed + 0.5 * (1.0 - distance / CLOSE).max(0.0) + 0.5 * recency
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attacker_outweighs_a_target_and_that_a_bystander() {
        let at = |x: f32, z: f32, since_hit| weight(Vec3::new(x, 0.0, z), Vec3::Z, since_hit, 1000.0);
        let expected = [
            (at(0.0, -750.0, Some(0.0)), 0.125 + 1.5),
            (at(0.0, 1000.0, None), 1.0),
            (at(0.0, -750.0, Some(1.0)), 0.125 + 0.552),
            (at(360.0, 0.0, None), 0.512),
            (at(0.0, -1100.0, None), 0.0),
        ];
        assert!(
            expected.iter().all(|(got, wanted)| (got - wanted).abs() < 1e-3 && *got > 0.0),
            "{expected:?}"
        );
        assert!(at(100.0, 400.0, None) > at(300.0, 283.0, None) + 0.4);
    }
}
