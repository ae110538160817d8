//! Which ships a client is sent when its budget does not hold them all.

use arrayvec::ArrayVec;
use beltfire_game::{PlayerId, Rules, Tick};
use glam::Vec3;

use crate::server::seats::Pilot;

/// The cosine of 15°, within which a ship counts as aimed at.
const AIM_CONE: f32 = 0.966;
/// Ships nearer than this many metres all matter about the same.
const NEAR: f32 = 150.0;
/// Each ship that is sent at all is sent about this often, in seconds, or better. A client forgets one after two.
const SLOWEST: f32 = 0.8;

/// A ship in range of a client.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) player: PlayerId,
    /// From where the pilot is looking.
    pub(super) offset: Vec3,
    /// Snapshots since it was last sent, or came into range.
    pub(super) waited: u16,
    pub(super) weight: f32,
    /// Its place in the client's records.
    pub(super) record: u32,
}

/// Gives each ship a weight: more if it is near, aimed at, or has lately traded a hit with the pilot.
pub(super) fn weigh(ships: &mut [Candidate], pilot: &Pilot, tick: Tick, rules: &Rules) {
    let aim = pilot.inputs.aim().within_arc(&pilot.ship.body).vector();
    let foes: ArrayVec<_, 4> = pilot.foes.at(tick).collect();
    for ship in ships {
        let distance = ship.offset.length();
        let is_aimed_at = ship.offset.dot(aim) > AIM_CONE * distance
            && distance < rules.weapon_range
            && rules.can_hit(pilot.ship.player, ship.player);
        let factor = match () {
            () if foes.contains(&ship.player) => 64.0,
            () if is_aimed_at => 8.0,
            () if distance > rules.vision => 0.5,
            () => 1.0,
        };
        ship.weight = factor * NEAR / (NEAR + distance);
    }
}

/// Puts first the ships to send, if about `room` fit a snapshot, and drops those that must wait.
///
/// A third of the room goes to the weightiest ships every time. The others take turns, by weight and by how long
/// they have waited. Those too slight to get a turn in time get none, so that they do not flicker in and out.
pub(super) fn choose(ships: &mut Vec<Candidate>, room: usize, send_rate: u8) {
    let focus = room.div_ceil(3);
    let horizon = room.max(focus + ((room - focus) as f32 * SLOWEST * f32::from(send_rate)) as usize);
    let by_weight = |a: &Candidate, b: &Candidate| b.weight.total_cmp(&a.weight);
    keep_best(ships, horizon, by_weight);
    if ships.len() <= focus {
        return ships.sort_unstable_by(by_weight);
    }
    let (first, _, _) = ships.select_nth_unstable_by(focus, by_weight);
    first.iter_mut().for_each(|ship| ship.weight *= 1e12);
    for ship in &mut ships[focus..] {
        let waited = f32::from(ship.waited);
        ship.weight *= waited * waited;
    }
    // Some spares, in case the ships are cheaper than was thought.
    keep_best(ships, room + room / 2, by_weight);
    ships.sort_unstable_by(by_weight);
}

fn keep_best<T>(things: &mut Vec<T>, count: usize, order: impl Fn(&T, &T) -> std::cmp::Ordering) {
    if things.len() > count {
        things.select_nth_unstable_by(count, order);
        things.truncate(count);
    }
}

/// The last few players that a pilot has hit or been hit by.
#[derive(Debug, Default)]
pub(in crate::server) struct Foes([Option<(Tick, PlayerId)>; 4]);

impl Foes {
    const REMEMBERED: i64 = 3 * beltfire_game::TICK_RATE;

    pub(in crate::server) fn add(&mut self, player: PlayerId, tick: Tick) {
        let same_or_oldest =
            self.0.iter_mut().min_by_key(|foe| (foe.is_none_or(|foe| foe.1 != player), **foe));
        same_or_oldest.into_iter().for_each(|foe| *foe = Some((tick, player)));
    }

    #[inline]
    pub(in crate::server) fn at(&self, tick: Tick) -> impl Iterator<Item = PlayerId> {
        self.0.iter().flatten().filter(move |&&(at, _)| tick - at < Self::REMEMBERED).map(|&(_, foe)| foe)
    }
}
