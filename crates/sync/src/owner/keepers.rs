//! The upgrade points that this peer coordinates. It runs each from a presence at the point, wherever its own
//! ship is.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::belt::PointState;
use beltfire_game::{PlayerId, Team, Tick};
use beltfire_net::Time;
use beltfire_net::overlay::ObjectId;
use beltfire_world::Position;
use beltfire_world::belt::{Belt, PointId, PointKind};

use super::io::Io;
use super::protocol::{CAPTURES, Nearby, Published, Role, StoredPoint};
use crate::netcode::interval;
use crate::notice::Notice;
use crate::{Arena, Fact};

/// The presence reaches beyond the point, so that it sees ships leave.
const RANGE: f32 = PointKind::Upgrade.radius() + 280.0;
/// Mere progress is written once in this many ticks.
const WRITE_GAP: i64 = 15;
const MAX_VISITORS: usize = 4_096;

#[derive(Debug)]
struct Keeper {
    position: Position,
    stored: StoredPoint,
    written: (Tick, StoredPoint),
    /// The ships inside, and when each last said so.
    visitors: BTreeMap<PlayerId, Time>,
}

#[derive(Debug, Default)]
pub(super) struct Keepers(BTreeMap<PointId, Keeper>);

impl Keepers {
    pub(super) fn take_over(&mut self, point: PointId, stored: StoredPoint, belt: &Belt, io: &mut Io) {
        if belt.has(point) && point.kind() == PointKind::Upgrade {
            let position = belt.position_of(point);
            _ = io.overlay.place(Role::Point(point).at(position, RANGE, Team::default()));
            let written = (Tick::default(), stored);
            self.0.insert(point, Keeper { position, stored, written, visitors: BTreeMap::new() });
        }
    }

    pub(super) fn release(&mut self, point: PointId, io: &mut Io) {
        if self.0.remove(&point).is_some() {
            io.overlay.withdraw(Role::Point(point).id());
        }
    }

    /// Goes on from a state that was written elsewhere.
    pub(super) fn supersede(&mut self, point: PointId, stored: StoredPoint) {
        if let Some(keeper) = self.0.get_mut(&point).filter(|keeper| keeper.written.1 != stored) {
            (keeper.stored, keeper.written.1) = (stored, stored);
        }
    }

    pub(super) fn state(&self, point: PointId) -> Option<PointState> {
        self.0.get(&point).map(|keeper| keeper.stored.state)
    }

    pub(super) fn hear(&mut self, now: Time, point: PointId, message: &Nearby) {
        let Some(keeper) = self.0.get_mut(&point) else { return };
        let is_inside = match message {
            Nearby::State(_, anchor, entry) => {
                entry.packed.position(*anchor).within(keeper.position, PointKind::Upgrade.radius())
            }
            Nearby::Notice(Notice::Destroyed { .. }) => false,
            Nearby::Notice(_) => return,
        };
        if is_inside && keeper.visitors.len() < MAX_VISITORS {
            keeper.visitors.insert(message.subject(), now);
        } else {
            keeper.visitors.remove(&message.subject());
        }
    }

    /// Runs one tick of every point, in the match that this peer knows to be on.
    pub(super) fn step(
        &mut self,
        now: Time,
        (epoch, tick): (u32, Tick),
        arena: &Arena,
        send_rate: u8,
        io: &mut Io,
    ) {
        let silence = Duration::from_millis(400 + 34 * interval(send_rate) as u64);
        for (&point, keeper) in &mut self.0 {
            keeper.stored = keeper.stored.in_match(epoch);
            keeper.visitors.retain(|_, &mut heard| now - heard < silence);
            let present = keeper.visitors.keys().map(|&player| arena.rules.team_of(player)).collect();
            let (epoch, from) = (keeper.stored.epoch, keeper.stored.state.owner);
            let captured = keeper.stored.state.step(present, &arena.rules);
            if let Some(team) = captured {
                io.journal.note(now, Fact::Captured { epoch, point, from, team });
                io.publish(CAPTURES, &Published::Capture { epoch, point, from, team });
            }
            if keeper.stored != keeper.written.1
                && (captured.is_some() || tick - keeper.written.0 >= WRITE_GAP)
            {
                keeper.written = (tick, keeper.stored);
                io.write(ObjectId(point.bits()), &keeper.stored);
            }
        }
    }
}
