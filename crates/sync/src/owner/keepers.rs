//! The upgrade points that this peer coordinates. It runs each from a presence at the point, wherever its own
//! ship is.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::belt::{Platform, PointState};
use beltfire_game::{PlayerId, Rules, Team, Tick};
use beltfire_net::Time;
use beltfire_net::overlay::ObjectId;
use beltfire_world::Position;
use beltfire_world::belt::{Belt, PointId, PointKind, Surroundings};

use super::io::Io;
use super::protocol::{CAPTURES, Nearby, Published, Role, StoredPoint, ToKeeper};
use crate::netcode::interval;
use crate::notice::Notice;
use crate::{Arena, Fact};

/// The presence reaches beyond the point, so that it sees ships leave.
const RANGE: f32 = PointKind::Upgrade.radius() + 280.0;
/// While it has platforms, it sees as far as they can.
const GUARDED_RANGE: f32 = Platform::REACH + Platform::RANGE + 40.0;
/// Mere progress is written once in this many ticks.
const WRITE_GAP: i64 = 15;
const MAX_VISITORS: usize = 4_096;

#[derive(Debug)]
struct Keeper {
    position: Position,
    stored: StoredPoint,
    written: (Tick, StoredPoint),
    /// The vulnerable ships in range: when each was last heard, and where it was.
    visitors: BTreeMap<PlayerId, (Time, Position)>,
    /// What its platforms can be hidden behind, while it has any.
    around: Option<Surroundings>,
}

impl Keeper {
    /// Aims the platforms, if there are any.
    fn guard(&mut self, point: PointId, tick: Tick, Arena { rules, belt }: &Arena, io: &mut Io) {
        let state = &mut self.stored.state;
        state.expire_platforms(tick);
        let is_guarded = state.platforms().next().is_some();
        if is_guarded != self.around.is_some() {
            self.around = is_guarded.then(|| Surroundings::new(belt));
            let range = if is_guarded { GUARDED_RANGE } else { RANGE };
            _ = io.overlay.place(Role::Point(point).at(self.position, range, Team::default()));
        }
        let Some(around) = &mut self.around else { return };
        around.follow(self.position);
        for platform in state.platforms.iter_mut().flatten() {
            platform.aim(
                self.position,
                self.visitors.iter().map(|(&player, &(_, at))| (player, at)),
                rules,
                around,
            );
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Keepers(BTreeMap<PointId, Keeper>);

impl Keepers {
    pub(super) fn take_over(&mut self, point: PointId, stored: StoredPoint, belt: &Belt, io: &mut Io) {
        if belt.has(point) && point.kind() == PointKind::Upgrade {
            let position = belt.position_of(point);
            _ = io.overlay.place(Role::Point(point).at(position, RANGE, Team::default()));
            let written = (Tick::default(), stored);
            self.0
                .insert(point, Keeper { position, stored, written, visitors: BTreeMap::new(), around: None });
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

    pub(super) fn points(&self) -> impl Iterator<Item = PointId> {
        self.0.keys().copied()
    }

    pub(super) fn state(&self, point: PointId) -> Option<PointState> {
        self.0.get(&point).map(|keeper| keeper.stored.state)
    }

    pub(super) fn hear(&mut self, now: Time, point: PointId, message: &Nearby) {
        let Some(keeper) = self.0.get_mut(&point) else { return };
        let place = match message {
            Nearby::State(_, anchor, entry) => {
                (!entry.packed.is_invulnerable()).then(|| entry.packed.position(*anchor))
            }
            Nearby::Notice(Notice::Destroyed { .. } | Notice::Jumped { .. }) => None,
            Nearby::Notice(_) => return,
        };
        match place.filter(|_| keeper.visitors.len() < MAX_VISITORS) {
            Some(place) => keeper.visitors.insert(message.subject(), (now, place)),
            None => keeper.visitors.remove(&message.subject()),
        };
    }

    pub(super) fn obey(&mut self, point: PointId, request: ToKeeper, tick: Tick, rules: &Rules) {
        let Some(Keeper { stored: StoredPoint { state, .. }, .. }) = self.0.get_mut(&point) else { return };
        match request {
            ToKeeper::Deploy(platform) if platform.is_new(tick, rules) => _ = state.deploy(platform),
            ToKeeper::Deploy(_) => {}
            ToKeeper::Strike(platform, launch) => state.damage_platform(&platform, launch.damage(rules)),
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
            keeper.visitors.retain(|_, &mut (heard, _)| now - heard < silence);
            if tick.0 % Platform::AIM_GAP == 0 {
                keeper.guard(point, tick, arena, io);
            }
            let inside = keeper
                .visitors
                .iter()
                .filter(|(_, (_, at))| at.within(keeper.position, PointKind::Upgrade.radius()));
            let present = inside.map(|(&player, _)| arena.rules.team_of(player)).collect();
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
