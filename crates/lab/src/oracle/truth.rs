//! Where every ship truly is: where its own pilot's view puts it.

use std::collections::BTreeMap;

use beltfire_game::view::{OwnShip, ShipView};
use beltfire_game::{Moment, PlayerId, View, ZoneId};
use beltfire_world::{Grid, Position, World};

use super::by_player::ByPlayer;

/// State older than this, in seconds, does not count as knowing a ship.
const FRESH: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct TrueShip {
    pub(super) own: OwnShip,
    /// Its pilot's present.
    pub(super) now: Moment,
    /// Its planet, since all planets have the same coordinates. It is the same for all in the other modes.
    pub(super) zone: ZoneId,
}

impl TrueShip {
    /// How a view shows this very ship, and not an earlier one of its player's.
    pub(super) fn in_view<'a>(&self, view: &'a View) -> Option<&'a ShipView> {
        view.ship(self.own.player).filter(|shown| shown.life == self.own.life)
    }

    /// The age of the newest state that is held of it, in seconds.
    pub(super) fn age(&self, shown: &ShipView) -> f32 {
        self.now.seconds_since(shown.newest)
    }

    pub(super) fn is_fresh(&self, shown: &ShipView) -> bool {
        self.age(shown) < FRESH
    }

    pub(super) fn is_known_to(&self, view: &View) -> bool {
        self.in_view(view).is_some_and(|shown| self.is_fresh(shown))
    }
}

/// The live players at one instant.
#[derive(Debug, Default)]
pub(super) struct Truth {
    ships: ByPlayer<TrueShip>,
    grid: Grid<PlayerId>,
    /// The present map of each cavern, and how many ids each has. There are none in a belt.
    pub(super) caverns: (BTreeMap<u32, World>, u32),
}

impl Truth {
    pub(super) fn fill(&mut self, ships: impl Iterator<Item = TrueShip>) {
        self.ships.clear();
        ships.for_each(|ship| *self.ships.slot(ship.own.player) = Some(ship));
        self.grid.fill(
            self.ships
                .values()
                .take_while(|_| self.caverns.0.is_empty())
                .map(|ship| (ship.own.body.position, ship.own.player)),
        );
    }

    pub(super) fn get(&self, player: PlayerId) -> Option<&TrueShip> {
        self.ships.get(player)
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &TrueShip> {
        self.ships.values()
    }

    /// Whether two players are live, and on different planets.
    pub(super) fn are_apart(&self, one: PlayerId, other: PlayerId) -> bool {
        self.get(one).zip(self.get(other)).is_some_and(|(one, other)| one.zone != other.zone)
    }

    /// The cavern that a player is in.
    pub(super) fn cavern_of(&self, player: PlayerId) -> Option<&World> {
        self.caverns.0.get(&player.0.checked_div(self.caverns.1)?)
    }

    /// Whether a place is within `range` of a ship, with no wall between.
    pub(super) fn is_in_range(&self, of: &OwnShip, place: Position, range: f32) -> bool {
        let here = of.body.position;
        place.within(here, range)
            && !self.cavern_of(of.player).is_some_and(|cavern| cavern.hides(here, place))
    }

    /// The other ships in range of one.
    pub(super) fn neighbours(&self, of: &OwnShip, range: f32) -> impl Iterator<Item = &TrueShip> {
        let stride = self.cavern_of(of.player).map_or(0, |_| self.caverns.1);
        let cavern = (0..stride).filter_map(move |id| self.get(PlayerId(of.player.0 / stride * stride + id)));
        let in_sight = cavern.filter(move |ship| {
            ship.own.player != of.player && self.is_in_range(of, ship.own.body.position, range)
        });
        let others = self
            .grid
            .within(of.body.position, range)
            .filter(move |(_, player)| **player != of.player && !self.are_apart(of.player, **player));
        others.filter_map(|(_, &player)| self.get(player)).chain(in_sight)
    }
}
