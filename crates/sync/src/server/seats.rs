//! Who sits where in a zone.

use beltfire_game::{Life, PlayerId, Ship, TICK_RATE, Tick};
use beltfire_net::{Key, Link};
use beltfire_world::belt::{Belt, Surroundings};

use super::inputs::Inputs;
use crate::trail::Trail;

/// A pilot whose connection broke gets the same seat back within this many ticks.
const RESERVED_FOR: i64 = 60 * TICK_RATE;

/// A player with a ship in the zone.
#[derive(Debug)]
pub(super) struct Pilot {
    pub(super) link: Link,
    pub(super) ship: Ship,
    pub(super) around: Surroundings,
    pub(super) inputs: Inputs,
    pub(super) trail: Trail,
    /// When this ship appeared.
    pub(super) born: Tick,
    /// Whether the client's prediction is known or bound to be wrong.
    pub(super) mispredicted: bool,
    /// The most that this pilot's shots are rewound, in parts of a tick.
    pub(super) max_rewind: i64,
}

impl Pilot {
    pub(super) fn new(link: Link, ship: Ship, tick: Tick, belt: &Belt) -> Self {
        Self {
            link,
            ship,
            around: Surroundings::new(belt),
            inputs: Inputs::new(tick),
            trail: Trail::new(tick, ship.body.position),
            born: tick,
            mispredicted: false,
            max_rewind: 0,
        }
    }

    /// Gives the pilot a new ship.
    pub(super) fn board(&mut self, ship: Ship, tick: Tick) {
        (self.ship, self.born, self.mispredicted) = (ship, tick, true);
        self.trail = Trail::new(tick, ship.body.position);
    }
}

#[derive(Debug, Default)]
struct Slot {
    pilot: Option<Pilot>,
    /// Lives run on from one occupant to the next, so that no ship is taken for an earlier one.
    next_life: Life,
    reserved: Option<(Key, Tick)>,
}

/// A seat's number is its player's id.
#[derive(Debug, Default)]
pub(super) struct Seats(Vec<Slot>);

impl Seats {
    /// Seats whoever `pilot` makes: where that key sat last, or else where it wishes, or else at the first free
    /// seat below `limit`.
    pub(super) fn take(
        &mut self,
        (key, wish): (Key, Option<PlayerId>),
        tick: Tick,
        limit: u32,
        pilot: impl FnOnce(PlayerId, Life) -> Pilot,
    ) -> Option<&Pilot> {
        let is_free =
            |slot: &Slot| slot.pilot.is_none() && slot.reserved.is_none_or(|(_, until)| until < tick);
        let own = self.0.iter().position(|slot| slot.reserved.is_some_and(|(holder, _)| holder == key));
        let wish = wish.filter(|wish| wish.0 < limit).map(|wish| wish.0 as usize);
        let wish = wish.filter(|&index| self.0.get(index).is_none_or(is_free));
        let index = own.or(wish).or_else(|| self.0.iter().position(is_free)).unwrap_or(self.0.len());
        if index >= limit as usize {
            return None;
        }
        self.0.resize_with(self.0.len().max(index + 1), Slot::default);
        let slot = &mut self.0[index];
        slot.reserved = None;
        Some(slot.pilot.insert(pilot(PlayerId(index as u32), slot.next_life)))
    }

    /// Frees a seat, keeping it for a while if a key is given.
    pub(super) fn leave(&mut self, player: PlayerId, tick: Tick, keep_for: Option<Key>) {
        if let Some(slot) = self.0.get_mut(player.0 as usize)
            && let Some(pilot) = slot.pilot.take()
        {
            (slot.next_life, slot.reserved) =
                (pilot.ship.life.next(), keep_for.map(|key| (key, tick + RESERVED_FOR)));
        }
    }

    pub(super) fn get(&self, player: PlayerId) -> Option<&Pilot> {
        self.0.get(player.0 as usize)?.pilot.as_ref()
    }

    pub(super) fn get_mut(&mut self, player: PlayerId) -> Option<&mut Pilot> {
        self.0.get_mut(player.0 as usize)?.pilot.as_mut()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Pilot> {
        self.0.iter().filter_map(|slot| slot.pilot.as_ref())
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pilot> {
        self.0.iter_mut().filter_map(|slot| slot.pilot.as_mut())
    }
}
