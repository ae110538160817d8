//! How a bot gets about on foot: straight where it can, along what is in the way, and somewhere else when that fails.

use beltfire_game::planets::{HEIGHT, WIDTH};
use beltfire_game::{Axis, Command};
use beltfire_world::Draw;
use beltfire_world::planet::{Land, flat};
use glam::{Vec2, Vec3};

use crate::THINK_SECONDS;

/// The cosine and sine of the 30° by which each way that it tries is turned from the last.
const TURN: Vec2 = Vec2::new(0.866_025_4, 0.5);
/// The metres ahead at which it looks for room.
const PROBES: [f32; 2] = [0.7, 1.5];
/// It tries another way after so many seconds without getting nearer, and gives up after so many tries.
const PATIENCE: f32 = 4.0;
const TRIES: u8 = 5;

#[derive(Debug, Default)]
pub(super) struct Legs {
    /// Where it is going, and the nearest that it has been.
    goal: Option<(Vec3, f32)>,
    stalled: f32,
    tries: u8,
    goes_left: bool,
    /// The way that it last went round something.
    skirting: Option<Vec2>,
    /// A way that it takes instead, and for how many more seconds.
    detour: (Vec2, f32),
}

impl Legs {
    pub(super) fn is_lost(&self) -> bool {
        self.tries >= TRIES
    }

    pub(super) fn rest(&mut self) -> Vec2 {
        *self = Self { goes_left: self.goes_left, ..Self::default() };
        Vec2::ZERO
    }

    /// Gives the unit vector to go along, on a map.
    pub(super) fn steer(
        &mut self,
        command: &mut Command,
        land: &mut Land,
        feet: Vec3,
        to: Vec3,
        draw: &mut Draw,
    ) -> Vec2 {
        let (distance, straight) = (flat(to - feet).length(), flat(to - feet).normalize_or(Vec2::X));
        match self.goal.filter(|(goal, _)| goal.distance(to) < 5.0) {
            Some((_, nearest)) if distance > nearest - 1.0 => self.stalled += THINK_SECONDS,
            _ => (self.goal, self.stalled, self.tries) = (Some((to, distance)), 0.0, 0),
        }
        if self.stalled > PATIENCE {
            // Each detour is longer than the last, to get out of ever larger dead ends.
            let seconds = 1.5 * f32::from(self.tries + 1);
            (self.goes_left, self.tries, self.stalled) =
                (!self.goes_left, (self.tries + 1).min(TRIES), -2.0 * seconds);
            let aside = straight.perp() * if self.goes_left { -1.0 } else { 1.0 };
            (self.detour, self.skirting) = (((aside - straight * draw.unit()).normalize(), seconds), None);
            command.lift = Axis::new(1.0);
        }
        self.detour.1 -= THINK_SECONDS;
        let wanted = if self.detour.1 > 0.0 { self.detour.0 } else { straight };
        let turn = if self.goes_left { TURN.with_y(-TURN.y) } else { TURN };
        let ways = std::iter::successors(Some(wanted), |way| Some(turn.rotate(*way))).take(12);
        // It does not double back along a wall, which would keep it in a corner.
        let skirting = self.skirting;
        let mut ways = ways.filter(|way| skirting.is_none_or(|last| way.dot(last) > -0.6));
        let way =
            ways.find(|&way| PROBES.into_iter().all(|ahead| has_room(land, feet, way * ahead.min(distance))));
        self.skirting = way.filter(|&way| way != wanted);
        way.unwrap_or(wanted)
    }
}

fn has_room(land: &mut Land, feet: Vec3, step: Vec2) -> bool {
    let place = feet + Vec3::new(step.x, 0.0, step.y);
    let (here, there) = (land.planet().height(feet), land.planet().height(place));
    let is_passable = there - here < 1.15 * step.length() && (there > -0.7 || there > here);
    is_passable
        && land.close_to(feet).iter().all(|solid| {
            let is_level =
                solid.top(place) > feet.y.max(there) + 0.5 && solid.low.y < feet.y.max(there) + HEIGHT;
            !is_level || solid.push(place, WIDTH / 2.0 - 0.02).is_none()
        })
}
